"""Several games as one night: points for each place, added up."""

from collections.abc import Sequence
from decimal import Decimal

from scoring.commander.game import Game
from scoring.commander.standings import Standing, standings
from scoring.series import Total
from seating import PlayerId

POINTS_BY_PLACE = {1: 7, 2: 5, 3: 4, 4: 3, 5: 2}
POINTS_FOR_STAYING = 1


def points(standing: Standing) -> Decimal:
    return Decimal(0 if standing.went_home else POINTS_BY_PLACE.get(standing.place, POINTS_FOR_STAYING))


def night_totals(games: Sequence[Game]) -> list[Total]:
    """Most points, then the fewest emblems, then the most knockouts, which `boosters` counts."""
    tables = [{standing.player: standing for standing in standings(game)} for game in games]
    played: dict[PlayerId, list[Standing]] = {}
    for table in tables:
        for player, standing in table.items():
            played.setdefault(player, []).append(standing)
    merit = {
        player: (-sum(map(points, own)), sum(s.emblems for s in own), -sum(s.knockouts for s in own))
        for player, own in played.items()
    }
    ranked = sorted(merit.values())
    return [
        Total(
            ranked.index(merit[player]) + 1,
            player,
            sum(map(points, played[player]), Decimal()),
            sum(standing.knockouts for standing in played[player]),
            tuple(points(table[player]) if player in table else None for table in tables),
        )
        for player in sorted(merit, key=merit.__getitem__)
    ]
