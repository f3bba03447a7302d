"""Points, places and prizes, always derived from the ledger."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from math import inf

from scoring.ledger import Departure
from scoring.melee import Melee
from seating import PlayerId


@dataclass(frozen=True)
class Standing:
    place: int
    """Players who share a place use up the following ones: 1, 1, 3."""
    player: PlayerId
    points: Decimal
    boosters: int
    departure: Departure | None


def boosters(melee: Melee) -> Counter[PlayerId]:
    """One for each departure that a player scored."""
    return Counter(d.scorer for d in melee.departures.values() if d.scorer is not None)


def survivors(melee: Melee) -> list[PlayerId]:
    """Who takes or shares the survivor's award. Nobody while the game runs, or if the last left together."""
    still_in = melee.circle.living if melee.circle.over else []
    if melee.scoring.time_award == "shared" or not still_in:
        return still_in
    totals = points(melee)
    most = max(totals[player] for player in still_in)
    return [player for player in still_in if totals[player] == most]


def points(melee: Melee) -> dict[PlayerId, Decimal]:
    """Every player's points, in seat order."""
    scoring, scored = melee.scoring, boosters(melee)
    totals = {player: scoring.kill_points * scored[player] for player in melee.circle.seats}
    for player in melee.circle.living if melee.circle.over else ():
        totals[player] += scoring.time_points if melee.circle.ending == "time" else scoring.survivor_points
    for adjustment in melee.adjustments:
        totals[adjustment.player] += adjustment.points
    return totals


def standings(melee: Melee) -> list[Standing]:
    """Most points first, and then whoever left later; by survival, the other way round. A tie is shared."""
    totals, scored = points(melee), boosters(melee)

    def merit(player: PlayerId) -> tuple[Decimal | float, ...]:
        departure = melee.departures.get(player)
        by_points = totals[player], departure.order if departure else inf
        return by_points if melee.scoring.ranking == "points" else by_points[::-1]

    table: list[Standing] = []
    for place, player in enumerate(sorted(totals, key=merit, reverse=True), start=1):
        if table and merit(table[-1].player) == merit(player):
            place = table[-1].place
        table.append(Standing(place, player, totals[player], scored[player], melee.departures.get(player)))
    return table
