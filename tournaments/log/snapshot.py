"""A game's present state, and the step from one state to the next."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

import scoring
from scoring import Melee, Outcome
from seating import PlayerId
from tournaments.log.entries import Logged, Rename, Rewind, Start


@dataclass(frozen=True)
class Snapshot:
    melee: Melee
    began: Mapping[int, float] = field(default_factory=dict)
    """The game time at which each turn began, for turns that are running or could be reopened."""
    left_in: Mapping[PlayerId, int] = field(default_factory=dict)
    """The number of the entry in which each departed player left."""
    format: Literal[1] = 1


def begin(start: Start, game_time: float) -> tuple[Snapshot, list[Outcome]]:
    melee, outcomes = scoring.start(start.settings.rules, start.settings.scoring, start.seats)
    return _follow(Snapshot(melee), melee, 1, game_time), outcomes


def advance(
    snapshot: Snapshot, action: Logged, number: int, game_time: float, after_entry: Callable[[int], Snapshot]
) -> tuple[Snapshot, list[Outcome]]:
    """The snapshot after entry `number`. `after_entry` gives an earlier one, for a rewind."""
    if isinstance(action, Start):
        raise ValueError("a game starts once")
    if isinstance(action, Rename):
        return snapshot, []
    if isinstance(action, Rewind):
        earlier = after_entry(action.to)
        return replace(earlier, melee=scoring.rewind(snapshot.melee, earlier.melee)), []
    melee, outcomes = scoring.apply(snapshot.melee, action)
    return _follow(snapshot, melee, number, game_time), outcomes


def _follow(before: Snapshot, melee: Melee, number: int, game_time: float) -> Snapshot:
    circle = melee.circle
    turns = [marker.turn for marker in circle.markers.values()] + [e.turn for e in circle.ended.values()]
    return Snapshot(
        melee,
        began={turn.id: before.began.get(turn.id, game_time) for turn in turns if turn},
        left_in={player: before.left_in.get(player, number) for player in melee.departures},
    )
