"""From the bytes of a file that someone saved to its text."""

from dataclasses import dataclass

import chardet

USUAL_ENCODINGS = {
    **dict.fromkeys(("ascii", "utf-8", "utf-8-sig"), "UTF-8"),
    **dict.fromkeys(("utf-16", "utf-16-le", "utf-16-be"), "UTF-16"),
    "cp1252": "Windows-1252",
}
"""A short list of names is too little to tell other encodings apart by."""


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    """As users know it."""


def decode(content: bytes) -> Decoded | None:
    """None if it is not text. A byte that the encoding lacks is shown as the replacement character."""
    found = chardet.detect(
        content, include_encodings=USUAL_ENCODINGS, max_bytes=len(content) + 1, compat_names=False
    )["encoding"]
    return None if found is None else Decoded(content.decode(found, "replace"), USUAL_ENCODINGS[found])
