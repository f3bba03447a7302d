"""From the bytes of a file that someone saved to its text."""

from dataclasses import dataclass

from charset_normalizer import from_bytes

USUAL_ENCODINGS = {
    "utf_8": "UTF-8",
    **dict.fromkeys(("utf_16", "utf_16_le", "utf_16_be"), "UTF-16"),
    "cp1252": "Windows-1252",
}
"""Given every encoding to choose from, the library reads Muñoz in a short list as Muńoz."""
MOST_MESS = 0.5
"""The library's default suits prose, and turns down a report that is mostly figures and rules."""


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    """As users know it."""


def decode(content: bytes) -> Decoded | None:
    """None if it is not text."""
    match = from_bytes(content, cp_isolation=list(USUAL_ENCODINGS), threshold=MOST_MESS).best()
    return None if match is None else Decoded(str(match), USUAL_ENCODINGS[match.encoding])
