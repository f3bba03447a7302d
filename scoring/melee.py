"""A whole game: the circle, and the ledger from which points are worked out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

import seating
from scoring.rules import Scoring
from seating import RIGHT, Circle, PlayerId, Reason, Refusal, Rules
from seating.actions import Cause, Depart, Reinstate


@dataclass(frozen=True)
class Departure:
    player: PlayerId
    order: int
    """Higher is later. Players who left together share it."""
    neighbour: PlayerId
    """On their right, just before they left."""
    scorer: PlayerId | None
    by: PlayerId | None
    cause: Cause
    scores: bool = True
    """False if it was marked as scoring for nobody."""


@dataclass(frozen=True)
class Rescored:
    """A departure now counts for the neighbour that it really had."""

    player: PlayerId
    scorer: PlayerId


@dataclass(frozen=True)
class AdjustPoints:
    player: PlayerId
    points: Decimal
    reason: str


@dataclass(frozen=True)
class AmendDeparture:
    """The player did leave, and when the ledger says, but not like that."""

    player: PlayerId
    by: PlayerId | None = None
    cause: Cause = "killed"
    scores: bool = True


@dataclass(frozen=True)
class Melee:
    circle: Circle
    scoring: Scoring
    departures: Mapping[PlayerId, Departure] = field(default_factory=dict)
    adjustments: tuple[AdjustPoints, ...] = ()


Action = seating.actions.Action | AdjustPoints | AmendDeparture
Outcome = seating.outcomes.Outcome | Departure | Rescored


def start(rules: Rules, scoring: Scoring, seats: Sequence[PlayerId]) -> tuple[Melee, list[Outcome]]:
    circle, outcomes = seating.start(rules, seats)
    return Melee(circle, scoring), [*outcomes]


def apply(melee: Melee, action: Action) -> tuple[Melee, list[Outcome]]:
    """The game after an action, and what happened. Raises `Refusal` if it is illegal."""
    if isinstance(action, AdjustPoints):
        if action.player not in melee.circle.seats:
            raise Refusal(Reason.NOT_SEATED, action.player)
        return replace(melee, adjustments=(*melee.adjustments, action)), []
    if isinstance(action, AmendDeparture):
        amended = _amend(melee, action)
        return replace(melee, departures={**melee.departures, action.player: amended}), [amended]
    circle, outcomes = seating.apply(melee.circle, action)
    departures = melee.departures
    scored: Sequence[Outcome] = ()
    if isinstance(action, Depart):
        scored = left = _score(melee, action)
        departures = {**departures, **{departure.player: departure for departure in left}}
    elif isinstance(action, Reinstate):
        departures, scored = _take_back(melee, action)
    return replace(melee, circle=circle, departures=departures), [*scored, *outcomes]


def rewind(melee: Melee, earlier: Melee) -> Melee:
    return replace(earlier, circle=seating.rewind(melee.circle, earlier.circle))


def _score(before: Melee, action: Depart) -> list[Departure]:
    order = 1 + max((departure.order for departure in before.departures.values()), default=0)
    return [
        _departure(before, action, player, order, before.circle.ring.neighbour(player, RIGHT))
        for player in action.players
    ]


def _amend(melee: Melee, action: AmendDeparture) -> Departure:
    if action.by is not None and action.by not in melee.circle.seats:
        raise Refusal(Reason.NOT_SEATED, action.by)
    if (old := melee.departures.get(action.player)) is None:
        raise Refusal(Reason.STILL_IN, action.player)
    return _departure(melee, action, old.player, old.order, old.neighbour)


def _departure(
    melee: Melee, how: Depart | AmendDeparture, player: PlayerId, order: int, neighbour: PlayerId
) -> Departure:
    credited = neighbour if melee.scoring.credit == "neighbour" else how.by
    scorer = credited if how.scores and credited != player else None
    return Departure(player, order, neighbour, scorer, how.by, how.cause, how.scores)


def _take_back(before: Melee, action: Reinstate) -> tuple[dict[PlayerId, Departure], list[Rescored]]:
    departures = {p: departure for p, departure in before.departures.items() if p not in action.players}
    rescored = []
    for player, departure in departures.items() if action.rescore else ():
        passed_over = before.circle.ring.between(departure.neighbour, player)
        missed = [
            seat
            for seat in passed_over
            if seat in action.players and before.departures[seat].order < departure.order
        ]
        if not missed:
            continue
        departures[player] = replace(departure, neighbour=missed[-1])
        if departure.scorer is not None and before.scoring.credit == "neighbour":
            departures[player] = replace(departures[player], scorer=missed[-1])
            rescored.append(Rescored(player, missed[-1]))
    return departures, rescored
