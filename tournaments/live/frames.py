"""What a screen is sent: only the regions that changed, and of those only the pieces that did.

static/js/frames.js reads them.
"""

import json
import time
import zlib
from collections.abc import Mapping
from functools import lru_cache
from hashlib import blake2b

Regions = Mapping[str, str]
Change = str | dict[int, str]
"""A whole region, or its changed pieces by position."""

CUT = ' id="'
"""A region is cut into pieces wherever this stands."""
WORTH_ZIPPING = 400


def frame(version: int, regions: Mapping[str, Change], have: str | None = None) -> dict[str, object]:
    """`now` sets the screen's clocks by the server's, and `have` names what it then shows."""
    known = {} if have is None else {"have": have}
    return {"version": version, "now": round(time.time() * 1000), "regions": regions, **known}


def encode(content: object, zipped: bool) -> str | bytes:
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    return zlib.compress(text.encode(), 9) if zipped and len(text) > WORTH_ZIPPING else text


def digests(regions: Regions) -> str:
    """A screen sends these back when it connects or polls, to be spared what it shows already."""
    return ".".join(_digest(name, html) for name, html in regions.items())


def unknown(regions: Regions, have: str) -> dict[str, str]:
    known = set(have.split("."))
    return {name: html for name, html in regions.items() if _digest(name, html) not in known}


def change(old: str, new: str) -> Change:
    before, after = old.split(CUT), new.split(CUT)
    if len(before) != len(after) or len(after) == 1:
        return new
    return {index: piece for index, piece in enumerate(after) if piece != before[index]}


@lru_cache(maxsize=64)
def _digest(name: str, html: str) -> str:
    return blake2b(f"{name} {html}".encode(), digest_size=5).hexdigest()
