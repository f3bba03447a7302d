"""Several games, with the points added up."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from scoring.melee import Melee
from scoring.standings import standings
from seating import PlayerId


@dataclass(frozen=True)
class Total:
    place: int
    player: PlayerId
    points: Decimal
    boosters: int
    by_game: tuple[Decimal | None, ...]
    """None for a game that they sat out."""


def totals(games: Sequence[Melee]) -> list[Total]:
    """One game keeps its own places. Over several, most points come first, and a tie is shared."""
    tables = [{standing.player: standing for standing in standings(game)} for game in games]
    rows = []
    for player in dict.fromkeys(player for table in tables for player in table):
        played = [table[player] for table in tables if player in table]
        by_game = tuple(table[player].points if player in table else None for table in tables)
        points = sum((standing.points for standing in played), Decimal())
        rows.append((points, player, played, by_game))
    if len(games) > 1:
        rows.sort(key=lambda row: -row[0])
    places: dict[Decimal, int] = {}
    return [
        Total(
            places.setdefault(points, place) if len(games) > 1 else played[0].place,
            player,
            points,
            sum(standing.boosters for standing in played),
            by_game,
        )
        for place, (points, player, played, by_game) in enumerate(rows, start=1)
    ]
