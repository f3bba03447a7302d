"""What a Commander MELEE game's log and snapshot hold. The kind names here are stored."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from scoring import commander
from scoring.commander import HouseRules, Outcome, Relocation, actions
from scoring.commander.counters import Counted
from seating import PlayerId
from seating.actions import CallOffTime, EndGame
from tournaments.log import codec
from tournaments.log.entries import Rename, Rewind
from tournaments.models import Game, LogEntry


@dataclass(frozen=True)
class Start:
    rules: HouseRules
    pods: tuple[tuple[PlayerId, ...], ...]


@dataclass(frozen=True)
class Snapshot:
    game: commander.Game
    format: Literal[1] = 1


Step = actions.Action | Rewind | Rename
Logged = Start | Step

KINDS: codec.Kinds[Logged, Outcome] = codec.Kinds(
    {
        "start": Start,
        "report": actions.Report,
        "relocate": actions.Relocate,
        "take-back-relocation": actions.TakeBackRelocation,
        "play-now": actions.PlayNow,
        "turn": actions.GiveTurn,
        "count": actions.Count,
        "end": EndGame,
        "call-off-time": CallOffTime,
        "rename": Rename,
        "rewind": Rewind,
    },
    {"relocation": Relocation, "counted": Counted},
)


def state_of(game: Game) -> commander.Game:
    return codec.load_snapshot(Snapshot, game.snapshot_data).game


def action_of(entry: LogEntry) -> Logged:
    return KINDS.action(entry.kind, entry.action_data)


def outcomes_of(entry: LogEntry) -> list[Outcome]:
    return KINDS.load_outcomes(entry.outcome_data)


def advance(
    state: commander.Game, action: Step, after_entry: Callable[[int], commander.Game]
) -> tuple[commander.Game, list[Outcome]]:
    """`after_entry` gives an earlier state, for a rewind."""
    if isinstance(action, Rewind):
        return after_entry(action.to), []
    return (state, []) if isinstance(action, Rename) else commander.apply(state, action)
