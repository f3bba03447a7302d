"""What scripts/test-windows runs: a game, a backup, a restore and a full hall, from the download itself."""

import asyncio
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from crowd import Device, Screen, all_right, devices_of
from hall import PASSWORD, Held, Organizer, Server, Visitor, found
from windows_bundle import build

from tournaments.practice.names import JUDGES, PLAYERS

SCREENS = 600
WORKBOOK = Path(__file__).parent.parent / "tests/rosters/workbooks/players.xls"
"""The app reads it in a second Python process."""
THROUGH_PIPES = ("bash", "-o", "pipefail", "-c", 'true | "$@" 2>&1 | cat', "bash")
"""Under Wine 8, Python does not start with a file as one of its standard streams."""
PROGRAMS = {"wine": ["wine", "wine64"], "x86_64-w64-mingw32-ld": ["binutils-mingw-w64-x86-64"]}


class Windows:
    """A new Wine prefix with the download unzipped in it, in a folder with a space in its name."""

    def __init__(self, folder: Path, bundle: Path) -> None:
        self.folder = folder
        self.environment = {
            "WINEPREFIX": str(folder / "wine"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree=;mshtml=",
        }
        self.run("wine", "winecfg", "-v", "win10")
        shutil.unpack_archive(bundle, downloads := folder / "wine/drive_c/My Downloads")
        (launcher,) = downloads.glob("*/*.cmd")
        self.melee = (
            *THROUGH_PIPES,
            "wine",
            "cmd",
            "/c",
            f"C:\\My Downloads\\{launcher.parent.name}\\{launcher.name}",
        )
        self._add_process_prng()

    def run(self, *command: str | Path) -> str:
        done = subprocess.run(
            command,
            env=os.environ | self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
            errors="replace",
        )
        expect(done.returncode == 0, f"{command}: {done.stdout}{done.stderr}")
        return done.stdout

    def serve(self) -> Server:
        """With the data folder that a double click would use."""
        server = Server(self.folder / "server", (*self.melee, "serve"), **self.environment)
        del server.command[-2:]
        return server.start()

    def switch_off(self) -> None:
        for option in ("--kill", "--wait"):
            subprocess.run(["wineserver", option], env=os.environ | self.environment)

    def _add_process_prng(self) -> None:
        """Windows 10 has it, and Wine 8 does not."""
        library = self.folder / "wine/drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            (self.folder / "prng.def").write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
            self.run("x86_64-w64-mingw32-ld", "--shared", "--entry=0", "-o", library, "prng.def")


def expect(holds: bool, otherwise: str) -> None:
    if not holds:
        raise RuntimeError(otherwise)


async def hold_a_hall(held: Held, port: int) -> None:
    staff = devices_of(held, "judge")
    screens = [
        Screen(port, held.path, each) for each in [*staff, *[Device("watch")] * (SCREENS - len(staff))]
    ]
    for start in range(0, SCREENS, 50):
        await asyncio.gather(*(screen.open() for screen in screens[start : start + 50]))
    for _wave in range(2):
        await asyncio.to_thread(held.done)
        await all_right(screens, 60)
    for screen in screens:
        screen.drop()


def try_out(windows: Windows) -> None:
    shutil.copy(WORKBOOK, windows.folder)
    expect("Dara O'Keefe" in windows.run(*windows.melee, "roster", WORKBOOK.name), "A workbook was misread.")
    server = windows.serve()
    sam: Visitor = (organizer := Organizer(server))
    held = organizer.hold(PLAYERS, JUDGES).start()
    style = sam.http.get(found(r'href="(/static/[^"]+css)"', sam.get(held.path))[0])
    expect(style.headers["Content-Type"].startswith("text/css"), "The stylesheet is not served as one.")
    asyncio.run(hold_a_hall(held, server.port))
    held.out(*PLAYERS[20:])
    played = held.actions()
    windows.run(*windows.melee, "backup", "tonight.sqlite3")
    expect("Traceback" not in server.output, server.output)
    windows.switch_off()

    (database,) = (windows.folder / "wine/drive_c/users").glob("*/AppData/Local/grand-melee/melee.sqlite3")
    for part in database.parent.glob("melee.sqlite3*"):
        part.write_bytes(b"damaged" * 1000)
    expect("damaged-" in windows.run(*windows.melee, "restore", "tonight.sqlite3"), "Nothing was set aside.")
    held.organizer = sam = Visitor(server := windows.serve())
    sam.get("/sign-in/")
    sam.post("/sign-in/", username="sam", password=PASSWORD)
    expect(held.actions() == played, "The restored game differs.")
    held.correct("last-laps", laps=1)
    while held.turns():
        held.done()
    expect("First prize" in sam.get(f"{held.path}results/"), "The game has no result.")
    sam.get(f"{held.path}replay/")
    expect("Traceback" not in server.output, server.output)


def main() -> None:
    missing = [
        each for program, packages in PROGRAMS.items() if not shutil.which(program) for each in packages
    ]
    if missing and shutil.which("apt-get") and os.geteuid() == 0:
        quietly = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        for command in (["update"], ["install", "--yes", "--no-install-recommends", *missing]):
            subprocess.run(["apt-get", "-qq", *command], stdout=subprocess.DEVNULL, env=quietly)
    if not all(map(shutil.which, [*PROGRAMS, "micromamba"])):
        sys.exit(f"Not tried: this needs micromamba and Debian's {', '.join(missing) or 'wine'}.")
    with TemporaryDirectory() as scratch:
        bundle = build(Path(scratch))
        windows, size = Windows(Path(scratch), bundle), bundle.stat().st_size / 1e6
        try:
            try_out(windows)
        finally:
            windows.switch_off()
    print(
        f"Passed under Wine: a download of {size:.0f} MB, a game, {SCREENS} screens, a backup and a restore."
    )


if __name__ == "__main__":
    main()
