"""Typed data to and from JSON. The kind names here are stored, so they never change."""

from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from scoring import AdjustPoints, AmendDeparture, Departure, Rescored
from seating import actions, outcomes
from seating.floor import Moved
from seating.moves import MovePlayers
from tournaments.log.entries import AddTime, Happened, Logged, Rename, Rewind, Start, TakeMinute

T = TypeVar("T")

ACTIONS: dict[str, type[Logged]] = {
    "start": Start,
    "done": actions.EndTurns,
    "out": actions.Depart,
    "extra": actions.GainExtraTurn,
    "call-time": actions.CallTime,
    "end": actions.EndGame,
    "pause": actions.Pause,
    "resume": actions.Resume,
    "reopen": actions.ReopenTurns,
    "reinstate": actions.Reinstate,
    "take-back-extra": actions.TakeBackExtraTurn,
    "call-off-time": actions.CallOffTime,
    "place-markers": actions.PlaceMarkers,
    "latecomer": actions.SeatLatecomer,
    "swap": actions.SwapSeats,
    "add-marker": actions.AddMarker,
    "remove-marker": actions.RemoveMarker,
    "restore-marker": actions.RestoreMarker,
    "amend": AmendDeparture,
    "adjust": AdjustPoints,
    "move": MovePlayers,
    "add-time": AddTime,
    "minute": TakeMinute,
    "rename": Rename,
    "rewind": Rewind,
}
OUTCOMES: dict[str, type[Happened]] = {
    "turn-began": outcomes.TurnBegan,
    "turn-ended": outcomes.TurnEnded,
    "turn-taken-back": outcomes.TurnTakenBack,
    "turn-lost": outcomes.TurnLost,
    "wave-began": outcomes.WaveBegan,
    "marker-retiring": outcomes.MarkerRetiring,
    "marker-dropped": outcomes.MarkerDropped,
    "marker-added": outcomes.MarkerAdded,
    "game-ended": outcomes.GameEnded,
    "departure": Departure,
    "rescored": Rescored,
    "moved": Moved,
}
KINDS: dict[type, str] = {shape: kind for kind, shape in [*ACTIONS.items(), *OUTCOMES.items()]}


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def dump(value: object) -> Any:
    shape: type = type(value)
    return _adapter(shape).dump_python(value, mode="json")


def load(shape: type[T], data: object) -> T:
    plain: type = shape
    value: T = _adapter(plain).validate_python(data)
    return value


def load_action(kind: str, data: object) -> Logged:
    return load(ACTIONS[kind], data)


def dump_outcomes(happened: Iterable[Happened]) -> list[dict[str, Any]]:
    return [{"is": KINDS[type(outcome)], **dump(outcome)} for outcome in happened]


def load_outcomes(data: Iterable[dict[str, Any]]) -> list[Happened]:
    return [load(OUTCOMES[item["is"]], item) for item in data]
