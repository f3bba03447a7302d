"""Everyone who is registered, as the desk sees them."""

from dataclasses import dataclass

from tournaments.models import Event, Player
from tournaments.rosters.names import search_key


@dataclass(frozen=True)
class DeskRow:
    player: Player
    name: str


class Desk:
    def __init__(self, event: Event, names: dict[int, str]) -> None:
        rows = [DeskRow(player, names.get(player.pk, player.name)) for player in event.players.order_by("pk")]
        self.waiting = [row for row in rows if row.player.waiting]
        self.in_pods = [row for row in rows if row.player.pods_only]
        self.placed = sorted(
            (row for row in rows if not (row.player.waiting or row.player.pods_only)),
            key=lambda row: search_key(row.name),
        )
        self.absent = sum(not row.player.checked_in for row in self.placed)
        self.present = len(self.placed) - self.absent
        self.is_full = bool(self.waiting) or (event.cap is not None and len(self.placed) >= event.cap)
        self.players = {row.player.pk: row.player for row in rows}

    @property
    def rows(self) -> list[DeskRow]:
        return self.placed + self.waiting + self.in_pods
