"""Screens and phones without browsers: they speak to a server as the pages' scripts do."""

import asyncio
import json
import secrets
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from hall import Held
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from tournaments.live.frames import CUT

CSRF = "c" * 32


@dataclass(frozen=True)
class Device:
    """Which screen a device shows, and with which pass."""

    screen: str
    cookie: str = ""
    wide: bool = False


def devices_of(held: Held, role: str, paths: list[str] | None = None) -> list[Device]:
    """One for each judge or player, or for those whose codes lead to these paths."""
    paths = paths or (held.judge_paths() if role == "judge" else held.player_paths())
    return [Device(role, f"melee_{role}_{held.path.split('/')[2]}={path.split('/')[2]}") for path in paths]


async def fetch(
    port: int, path: str, cookie: str = "", version: str = "1.0", **fields: Any
) -> tuple[int, bytes]:
    """A POST if it has fields. One connection for each, and little work for the measuring process."""
    body = urlencode(fields, doseq=True)
    head = [
        f"{'POST' if fields else 'GET'} {path} HTTP/{version}",
        f"Host: 127.0.0.1:{port}",
        "Accept: application/json",
        f"Cookie: melee_csrf={CSRF}; {cookie}",
        f"X-CSRFToken: {CSRF}",
        *(
            ["Content-Type: application/x-www-form-urlencoded", f"Content-Length: {len(body)}"]
            if fields
            else []
        ),
    ]
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        writer.write("\r\n".join([*head, "", body]).encode())
        top, blank, content = (await reader.read()).partition(b"\r\n\r\n")
    finally:
        writer.close()
    if not blank:
        raise ConnectionResetError
    return int(top.split()[1]), content


def new_key() -> str:
    return secrets.token_hex(16)


class Screen:
    """It notes when each frame came, acknowledges it, and reads it only when asked what it shows."""

    def __init__(self, port: int, path: str, device: Device, digests: str = "") -> None:
        self.port, self.device, self.digests = port, device, digests
        self.path = f"{path}live/{device.screen}/?{'wide=1&' if device.wide else ''}"
        self.frames: list[tuple[float, str | bytes]] = []
        self.regions: dict[str, str] = {}
        self.read = 0
        self.heard = asyncio.Event()
        self.socket: ClientConnection | None = None

    async def open(self) -> None:
        """It has had its first frame when this returns."""
        self.heard.clear()
        self.socket = await connect(
            f"ws://127.0.0.1:{self.port}{self.path}zip=1&have={self.digests}",
            additional_headers={"Cookie": self.device.cookie},
            proxy=None,
            compression=None,
            ping_interval=None,
            open_timeout=60,
            max_size=None,
        )
        self.listening = asyncio.create_task(self._listen(self.socket))
        await asyncio.wait_for(self.heard.wait(), 60)

    def drop(self) -> None:
        if self.socket:
            self.socket.transport.abort()

    def shows(self) -> dict[str, str]:
        for _at, data in self.frames[self.read :]:
            frame = json.loads(zlib.decompress(data) if isinstance(data, bytes) else data)
            self.digests = frame.get("have", self.digests)
            for name, change in frame["regions"].items():
                if not isinstance(change, str):
                    pieces = enumerate(self.regions[name].split(CUT))
                    change = CUT.join(change.get(str(index), piece) for index, piece in pieces)
                self.regions[name] = change
        self.read = len(self.frames)
        return self.regions

    def forget_frames(self) -> None:
        self.shows()
        self.frames, self.read = [], 0

    async def _listen(self, socket: ClientConnection) -> None:
        with suppress(WebSocketException):
            async for data in socket:
                if isinstance(data, bytes) or '"regions":{}' not in data:
                    self.frames.append((time.perf_counter(), data))
                self.heard.set()
                await socket.send("ok")
        self.heard.set()


async def wrong_screens(screens: list[Screen]) -> list[Screen]:
    """Those that do not show what the server gives a page that has just been opened."""
    truth: dict[Device, dict[str, str]] = {}
    for screen in screens:
        if screen.device not in truth:
            _status, body = await fetch(screen.port, screen.path, screen.device.cookie)
            truth[screen.device] = json.loads(body)["regions"]
    return [screen for screen in screens if screen.shows() != truth[screen.device]]


async def all_right(screens: list[Screen], seconds: float = 30) -> None:
    """Raises `TimeoutError` unless they all come to show the server's state."""
    async with asyncio.timeout(seconds):
        while await wrong_screens(screens):
            await asyncio.sleep(0.1)
