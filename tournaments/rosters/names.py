"""One person's name."""

import unicodedata

LONGEST_NAME = 80

# Zero-width spaces, the byte order mark, and direction overrides. Joiners stay: scripts and emoji need them.
INVISIBLE = {chr(point) for point in (0x200B, 0xFEFF, *range(0x202A, 0x202F), *range(0x2066, 0x206A))}


def tidy_name(text: str) -> str:
    """One line of printable text with single spaces. It may come out empty."""
    spaced = " ".join(text.split())
    kept = (c for c in spaced if c not in INVISIBLE and unicodedata.category(c) not in ("Cc", "Cs"))
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))
