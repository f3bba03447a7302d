"""Who has won each kind of award, and where the ante goes. An award not yet decided has no winners."""

from collections.abc import Sequence
from math import inf

from scoring.melee import Melee
from scoring.series import Total
from seating import PlayerId


def at_place(table: Sequence[Total], place: int) -> list[PlayerId]:
    """Players who tie share every place that they use up."""
    return [total.player for total in table if place <= len(table) and total.place == table[place - 1].place]


def last_standing(melee: Melee, count: int) -> list[PlayerId]:
    """Those who left together with the last of them share it, as do all who are in at time."""
    circle = melee.circle
    if not circle.over and len(circle.living) > count:
        return []
    lasted = {player: d.order if (d := melee.departures.get(player)) else inf for player in circle.seats}
    cut = sorted(lasted.values(), reverse=True)[:count][-1]
    return sorted((player for player in lasted if lasted[player] >= cut), key=lambda player: -lasted[player])


def first_kill(melee: Melee) -> list[PlayerId]:
    scored = [(d.order, d.scorer) for d in melee.departures.values() if d.scorer is not None]
    return list(dict.fromkeys(scorer for order, scorer in scored if order == min(scored)[0]))


def bounty(melee: Melee, target: PlayerId) -> list[PlayerId]:
    """It goes to whoever scores the departure."""
    departure = melee.departures.get(target)
    return [] if departure is None or departure.scorer is None else [departure.scorer]


def ante(melee: Melee) -> dict[PlayerId, PlayerId]:
    """Who takes each departed player's ante. A departure that scores for nobody gives nobody anything."""
    return {player: departure.neighbour for player, departure in melee.departures.items() if departure.scores}
