"""What ticket sellers and tournament tools write in a status column."""

from typing import Literal

Status = Literal["registered", "checked-in", "waiting", "gone"]

WORDS: dict[Status, str] = {
    "gone": "refunded refund fullyrefunded cancelled canceled notattending declined withdrawn dropped "
    "deleted void voided transferred inactive noshow storniert erstattet",
    "waiting": "waitinglist waitlist waitlisted",
    "checked-in": "checkedin",
    "registered": "registered attending active confirmed paid unpaid complete completed going valid approved "
    "enrolled pending notcheckedin notrefunded partiallyrefunded",
}
STATUSES = {word: status for status, words in WORDS.items() for word in words.split()}
NO = {"no", "n", "false", "0", "0.00", "0,00", "-", "nein", "non"}
FLAGS = {"yes", "y", "true", "x", "ja", "oui", *NO}


def status_of(cell: str, heading: str = "") -> Status | None:
    """None for a word that is not known. Under a heading such as Refunded, anything but a no means yes."""
    status = STATUSES.get("".join(filter(str.isalpha, cell[:100].casefold())))
    if status is None and heading and status_of(heading) == "gone":
        return "registered" if cell.casefold().strip("$€£ ") in NO else "gone"
    return status
