"""Everyone who is registered, and whether they have a place and are here."""

from dataclasses import dataclass

from tournaments.models import Player
from tournaments.names import search_key


@dataclass(frozen=True)
class Attendee:
    player: Player
    name: str


class Attendance:
    def __init__(self, registered: list[Player], names: dict[int, str], cap: int | None) -> None:
        rows = [Attendee(player, names[player.pk]) for player in registered]
        self.waiting = [row for row in rows if row.player.waiting]
        self.in_side_games = [row for row in rows if row.player.side_games_only]
        self.placed = sorted(
            (row for row in rows if not (row.player.waiting or row.player.side_games_only)),
            key=lambda row: search_key(row.name),
        )
        self.absentees = [row for row in self.placed if not row.player.checked_in]
        self.absent = len(self.absentees)
        self.present = len(self.placed) - self.absent
        self.is_full = bool(self.waiting) or (cap is not None and len(self.placed) >= cap)

    @property
    def rows(self) -> list[Attendee]:
        return self.placed + self.waiting + self.in_side_games
