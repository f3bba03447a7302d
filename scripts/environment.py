"""Makes the checkout's virtual environment, for the other scripts. It needs only Python itself."""

from __future__ import annotations

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 11)


def ensure(*extras: str) -> str:
    """The environment's Python. Installs only if the dependencies have changed, so it works offline."""
    folder = ROOT / ".venv"
    python = str(folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
    pins = ROOT / "constraints.txt"
    wanted = hashlib.sha256(
        (ROOT / "pyproject.toml").read_bytes() + pins.read_bytes() + bytes(ROOT)
    ).hexdigest()
    stamps = [folder / f"installed-{part}" for part in ("app", *extras)]
    if not _runs([python, "-c", "import pip"] if not stamps[0].exists() else [python, "-c", ""]):
        _create(folder)
    if all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return python
    print("Installing Grand Melee. This needs the internet, once.", flush=True)
    target = f"{ROOT}[{','.join(extras)}]" if extras else str(ROOT)
    pip = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # A laptop has no compiler, and some have no wheel of the tested versions, but of older ones.
    install = [*pip, "--only-binary", ":all:", "--editable", target]
    if subprocess.run([*install, "--constraint", str(pins)], capture_output=True).returncode != 0:
        print(
            "The tested versions could not be installed. Trying others that suit this computer.", flush=True
        )
        second = subprocess.run(install, capture_output=True, text=True, errors="replace")
        if second.returncode != 0:
            sys.exit(f"{second.stderr[-2000:]}\nThe installation failed. {why_it_failed(second.stderr)}")
    for stamp in stamps:
        stamp.write_text(wanted)
    return python


def why_it_failed(pip_said: str) -> str:
    if "No space left" in pip_said:
        return "The disk is full."
    if re.search(
        "NewConnectionError|ProxyError|SSLError|CERTIFICATE_VERIFY|timed out|ConnectionError", pip_said
    ):
        return "Python's package index cannot be reached. Check the internet connection, and run this again."
    if re.search("No matching distribution|ResolutionImpossible", pip_said):
        return (
            f"A package has no ready-made build for this Python on {platform.system()} {platform.machine()}. "
            "Install Python 3.13, delete the .venv folder, and run this again with it."
        )
    return "The cause is above."


def become(command: list[str]) -> NoReturn:
    """Run a command in place of this script, so that signals reach it."""
    sys.stdout.flush()
    if os.name == "posix":
        os.execv(command[0], command)
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(130)


def _create(folder: Path) -> None:
    candidates = [sys.executable, *(shutil.which(f"python3.{minor}") for minor in range(11, 20))]
    check = f"import sys; sys.exit(sys.version_info < {OLDEST_PYTHON})"
    python = next((each for each in candidates if each and _runs([each, "-c", check])), None)
    if python is None:
        sys.exit("Grand Melee needs Python 3.11 or newer: https://www.python.org/downloads/")
    if subprocess.call([python, "-m", "venv", "--clear", str(folder)]) != 0:
        sys.exit("Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")


def _runs(command: list[str]) -> bool:
    try:
        return subprocess.call(command, stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False
