"""A real PostgreSQL and Redis on loopback, for tests and benchmarks. Neither keeps anything."""

import os
import shutil
import socket
import subprocess
import time
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from hall import free_port


def _postgres_program(name: str) -> str | None:
    """Debian keeps them off the path."""
    return shutil.which(name) or next(
        map(str, sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))), None
    )


def missing() -> str:
    """Empty if both are installed."""
    programs = {"PostgreSQL": _postgres_program("initdb"), "Redis": shutil.which("redis-server")}
    return " and ".join(name for name, path in programs.items() if not path)


class Postgres:
    def __init__(self) -> None:
        self.folder, self.port, self.databases = Path(mkdtemp(prefix="melee-postgres-")), free_port(), 0
        self.as_user: dict[str, Any] = {}
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # It refuses to run as root.
            shutil.chown(self.folder, "nobody")
            self.as_user = {"user": "nobody"}
        self._run(
            "initdb",
            "--auth=trust",
            "--username=melee",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
            "data",
        )
        self.start()

    def start(self) -> None:
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self._run("pg_ctl", "start", "--wait", "-D", "data", "-l", "log", "-o", options)

    def stop(self) -> None:
        self._run("pg_ctl", "stop", "--wait", "-D", "data", "-m", "immediate")

    def new_database(self) -> str:
        """Its URL."""
        self.databases += 1
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "melee", f"hall{self.databases}")
        return f"postgres://melee@127.0.0.1:{self.port}/hall{self.databases}"

    def remove(self) -> None:
        self.stop()
        shutil.rmtree(self.folder)

    def _run(self, program: str, *arguments: str) -> None:
        command = [_postgres_program(program) or program, *arguments]
        subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **self.as_user)


class Redis:
    def __init__(self) -> None:
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.start()

    def start(self) -> None:
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        while self.process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.02)
        raise RuntimeError("Redis did not start")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
