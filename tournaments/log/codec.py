"""Typed data to and from JSON. The kind names here are stored, so they never change."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from scoring import AdjustPoints, AmendDeparture, Departure, Rescored
from seating import actions, outcomes
from seating.floor import Moved
from seating.moves import MovePlayers
from tournaments.log.entries import AddTime, Happened, Logged, Rename, Rewind, Start, TakeMinute

T = TypeVar("T")
A = TypeVar("A")
H = TypeVar("H")

SNAPSHOTS_REMEMBERED = 8

_ACTIONS: dict[str, type[Logged]] = {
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
_OUTCOMES: dict[str, type[Happened]] = {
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


def dump_snapshot(snapshot: object) -> str:
    shape: type = type(snapshot)
    text = _adapter(shape).dump_json(snapshot).decode()
    _remember(shape, text, snapshot)
    return text


def load_snapshot(shape: type[T], text: str) -> T:
    """Snapshots are immutable, so the next tap and the screens share the one that was just stored."""
    plain: type = shape
    snapshot: T | None = _remembered.get((plain, text))
    if snapshot is None:
        _remember(plain, text, snapshot := _adapter(plain).validate_json(text))
    return snapshot


_remembered: dict[tuple[type, str], Any] = {}


def _remember(shape: type, text: str, snapshot: object) -> None:
    _remembered[shape, text] = snapshot
    for oldest in list(_remembered)[:-SNAPSHOTS_REMEMBERED]:
        _remembered.pop(oldest, None)


class Kinds(Generic[A, H]):
    """The names under which one format stores its actions and their outcomes."""

    def __init__(self, actions: Mapping[str, type[A]], outcomes: Mapping[str, type[H]]) -> None:
        self.actions, self.outcomes = actions, outcomes
        self.names: dict[type, str] = {shape: kind for kind, shape in [*actions.items(), *outcomes.items()]}

    def action(self, kind: str, data: object) -> A:
        return load(self.actions[kind], data)

    def dump_outcomes(self, happened: Iterable[H]) -> list[dict[str, Any]]:
        return [{"is": self.names[type(outcome)], **dump(outcome)} for outcome in happened]

    def load_outcomes(self, data: Iterable[dict[str, Any]]) -> list[H]:
        return [load(self.outcomes[item["is"]], item) for item in data]


KINDS = Kinds(_ACTIONS, _OUTCOMES)
"""Grand Melee's."""
