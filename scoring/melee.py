"""A whole game: the circle, and the ledger from which points are worked out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

import seating
from scoring.ledger import Departure, Ledger, Rescored, Reseating, moved_back, recount, scorer_of
from scoring.rules import Scoring
from seating import RIGHT, Circle, PlayerId, Reason, Refusal, Rules
from seating.actions import Cause, Depart, Reinstate, SeatLatecomer, SwapSeats, Unseat
from seating.play import exchange_departed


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
class LateDeparture(Depart):
    """One that is recorded after things that came later, which may include the game's end on time."""

    before: PlayerId | None = None
    """The first player to have left since."""
    reseatings: int | None = None
    """How many swaps and latecomers there had been, if not as many as at `before`'s departure, or as now."""


@dataclass(frozen=True)
class LeftEarlier:
    """The player left sooner than the ledger says: when these fields say, as in `LateDeparture`."""

    player: PlayerId
    before: PlayerId | None = None
    reseatings: int | None = None
    together: bool = False
    """At the same moment as `before`."""


@dataclass(frozen=True)
class SomeoneElseLeft:
    """It was not the player who left then, but another. If the other is out too, they were mixed up."""

    player: PlayerId
    really: PlayerId


@dataclass(frozen=True)
class Melee:
    circle: Circle
    scoring: Scoring
    departures: Mapping[PlayerId, Departure] = field(default_factory=dict)
    adjustments: tuple[AdjustPoints, ...] = ()
    reseatings: tuple[Reseating, ...] = ()

    @property
    def ledger(self) -> Ledger:
        return Ledger(self.departures, self.circle.seats, self.reseatings)


Action = (
    seating.actions.Action | AdjustPoints | AmendDeparture | LateDeparture | LeftEarlier | SomeoneElseLeft
)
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
    if isinstance(action, LateDeparture):
        return _depart_late(melee, action)
    if isinstance(action, LeftEarlier):
        _require_departed(melee, action.player)
        return _move_back(melee, [action.player], action.before, action.together, action.reseatings)
    if isinstance(action, SomeoneElseLeft):
        return _exchange(melee, action)
    circle, outcomes = seating.apply(melee.circle, action)
    after = replace(melee, circle=circle)
    scored: Sequence[Outcome] = ()
    match action:
        case Depart():
            scored = left = _score(melee, action)
            after = replace(after, departures={**melee.departures, **{each.player: each for each in left}})
        case Reinstate(rescore=True, fully=True):
            departures = {p: each for p, each in melee.departures.items() if p not in action.players}
            after, scored = _recounted(melee, replace(after, departures=departures), ())
        case Reinstate():
            departures, scored = _take_back(melee, action)
            after = replace(after, departures=departures)
        case SwapSeats(first, second):
            after = replace(after, reseatings=(*melee.reseatings, Reseating(first, second)))
        case SeatLatecomer(player):
            after = replace(after, reseatings=(*melee.reseatings, Reseating(player)))
        case Unseat(player):
            _require_untouched(melee, player)
            after, scored = _recounted(
                melee, after, [p for p, d in melee.departures.items() if d.neighbour == player]
            )
    return after, [*scored, *outcomes]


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
    reseatings = melee.departures[player].reseatings if player in melee.departures else len(melee.reseatings)
    departure = Departure(player, order, neighbour, None, how.by, how.cause, how.scores, reseatings)
    return replace(departure, scorer=scorer_of(departure, melee.scoring.credit))


def _require_departed(melee: Melee, player: PlayerId) -> None:
    if player not in melee.departures:
        raise Refusal(Reason.STILL_IN, player)


def _require_untouched(melee: Melee, player: PlayerId) -> None:
    """Nothing in the ledger may need them, apart from who sat next to whom."""
    named = {each.by for each in melee.departures.values()} | {each.player for each in melee.adjustments}
    swapped = {
        one for each in melee.reseatings if each.other is not None for one in (each.player, each.other)
    }
    if player in named | swapped:
        raise Refusal(Reason.HAS_PLAYED, player)


def _recounted(before: Melee, after: Melee, changed: Sequence[PlayerId]) -> tuple[Melee, list[Outcome]]:
    departures, rescored = recount(before.ledger, after.ledger, changed, before.scoring.credit)
    return replace(after, departures=departures), [*(departures[player] for player in changed), *rescored]


def _move_back(
    melee: Melee, players: Sequence[PlayerId], before: PlayerId | None, together: bool, reseatings: int | None
) -> tuple[Melee, list[Outcome]]:
    count = None if reseatings is None else max(0, min(reseatings, len(melee.reseatings)))
    departures = moved_back(melee.departures, players, before, together, count)
    orders = sorted(each.order for each in departures.values())
    if not melee.circle.ring.living_count and orders[-1] != orders[-2]:
        raise Refusal(Reason.NOBODY_LEFT_AFTER)
    return _recounted(melee, replace(melee, departures=departures), players)


def _depart_late(melee: Melee, action: LateDeparture) -> tuple[Melee, list[Outcome]]:
    on_time = melee.circle.ending == "time"
    running = replace(melee, circle=replace(melee.circle, ending=None)) if on_time else melee
    after, outcomes = apply(running, Depart(action.players, action.by, action.cause, action.scores))
    if on_time:
        after, outcomes = (
            replace(after, circle=replace(after.circle, ending=after.circle.ending or "time")),
            [],
        )
    after, scored = _move_back(after, action.players, action.before, False, action.reseatings)
    return after, [*scored, *(each for each in outcomes if not isinstance(each, Departure))]


def _exchange(melee: Melee, action: SomeoneElseLeft) -> tuple[Melee, list[Outcome]]:
    _require_departed(melee, action.player)
    if action.player == action.really:
        raise Refusal(Reason.NAMED_TWICE, action.player)
    other = {action.player: action.really, action.really: action.player}
    departures = {
        other.get(p, p): replace(each, player=other.get(p, p)) for p, each in melee.departures.items()
    }
    circle, outcomes = melee.circle, list[seating.outcomes.Outcome]()
    if action.really not in melee.departures:
        circle, outcomes = exchange_departed(circle, action.player, action.really)
    changed = [player for player in (action.really, action.player) if player in departures]
    after, scored = _recounted(melee, replace(melee, circle=circle, departures=departures), changed)
    return after, [*scored, *outcomes]


def _take_back(before: Melee, action: Reinstate) -> tuple[dict[PlayerId, Departure], list[Rescored]]:
    """It goes by today's seats, which is right only if nobody has swapped. See `Reinstate.fully`."""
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
