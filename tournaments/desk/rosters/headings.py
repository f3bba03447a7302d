"""What the headings of other tools' exports mean."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tournaments.names import EMAIL_ADDRESS, search_key

Use = Literal["name", "first", "last", "email", "status", "-"]
"""What a column is used for. A dash leaves it out."""

KNOWN: dict[Use, str] = {
    "name": "name names fullname yourname yourfullname player players playername playernames attendee "
    "attendeename participant participants participantname entrant competitor guestname "
    "spieler spielername teilnehmer nom joueur nombre nombrecompleto jugador nome naam",
    "first": "first firstname givenname forename attendeefirstname playerfirstname vorname prenom voornaam",
    "last": "last lastname surname familyname attendeelastname playerlastname "
    "nachname familienname nomdefamille apellido apellidos cognome achternaam",
    "email": "email emails emailaddress mail attendeeemail playeremail emailadresse courriel correo",
    "status": "status attendeestatus orderstatus ticketstatus paymentstatus registrationstatus playerstatus "
    "refundstatus refund refunded cancelled canceled dropped",
}
USES = {heading: use for use, headings in KNOWN.items() for heading in headings.split()}
HANDLES = {"displayname", "nickname", "screenname", "username", "handle", "gamertag", "alias"}
OTHER_PEOPLES = {"deck", "event", "team", "ticket", "buyer", "file", "store", "commander", "contact", "item"}
MOST_LINES_ABOVE = 30
MOST_LINES_ABOVE_A_LIST = 3


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]


def _words(heading: str) -> list[str]:
    return re.findall("[a-z0-9]+", search_key(heading[:200])) if not heading[:1].isdigit() else []


def use_of(heading: str) -> Use:
    return USES.get("".join(_words(heading)), "-")


def may_be_names(heading: str) -> bool:
    """A handle, or a form's question such as "What is your name?"."""
    words = _words(heading)
    return "".join(words) in HANDLES or ("name" in words and not OTHER_PEOPLES & set(words))


def header_score(row: Row) -> int:
    """Nought unless the row heads a column of names."""
    uses = [use_of(cell) for cell in row.cells]
    named = {"name", "first", "last"} & set(uses)
    if named or (len(row.filled) > 1 and any(map(may_be_names, row.cells))):
        return len(uses) - uses.count("-") + bool(named) + (len(row.filled) > 1)
    return 0


def find_header(rows: Sequence[Row]) -> Row | None:
    """The likeliest heading row near the top. In a plain list, a Player far down is someone's name."""
    best = None
    for above, row in enumerate(rows[:MOST_LINES_ABOVE]):
        if len(row.filled) > 1 and any(EMAIL_ADDRESS.fullmatch(cell.strip()[:300]) for cell in row.cells):
            if best or above > MOST_LINES_ABOVE_A_LIST:
                break
            continue
        near_enough = len(row.filled) > 1 or above <= MOST_LINES_ABOVE_A_LIST
        if near_enough and header_score(row) > (header_score(best) if best else 0):
            best = row
    return best
