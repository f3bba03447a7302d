"""Game records in the `commander-melee/1` format, which docs/records.md describes."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Annotated, Any, Literal

from pydantic import Field

from scoring import commander
from scoring.commander import HouseRules
from scoring.commander.actions import Counter
from scoring.commander.counters import STARTING_LIFE
from scoring.commander.game import HAND, Gift, PodWinner
from seating import Refusal
from tournaments.commander.log import KINDS, Start, action_of, advance
from tournaments.commander.log import Step as Action
from tournaments.log import codec
from tournaments.log.entries import Rewind
from tournaments.models import Game
from tournaments.records import format as shapes
from tournaments.records.format import Count, Shape, translate_players
from tournaments.records.reading import BadRecord, Step, read_steps, refuse_repeats, validate
from tournaments.records.writing import record_text, record_time
from tournaments.words.refusals import refusal_words

FORMAT = "commander-melee/1"
MOST_ACTIONS = 50_000
MOST_CHANGE = 9999


class RulesShape(Shape):
    gift: Gift = HouseRules.gift
    least_life: Annotated[Count, Field(ge=1, le=STARTING_LIFE)] = HouseRules.least_life
    least_hand: Annotated[Count, Field(ge=0, le=HAND)] = HouseRules.least_hand
    pod_winner: PodWinner = HouseRules.pod_winner


class RecordShape(shapes.HeadShape):
    format: Literal["commander-melee/1"]
    rules: RulesShape | None = None
    pods: list[list[str]]
    actions: Annotated[list[Any], Field(max_length=MOST_ACTIONS)] = []


class KnockoutShape(Shape):
    player: str
    by: str | None = None
    give: bool = False


class RelocateShape(shapes.ActionShape):
    turns: list[str]
    out: list[KnockoutShape]
    drawn: list[str] = []
    plays_now: bool = False
    combos: list[str] = []
    by_die: bool = False


class ReportShape(shapes.ActionShape):
    turn: str
    out: list[KnockoutShape]
    combo: bool = False


class CountShape(shapes.PlayerShape):
    counter: Counter
    change: Annotated[Count, Field(ge=-MOST_CHANGE, le=MOST_CHANGE)]
    by: str | None = None
    partner: bool = False


ACTION_SHAPES: dict[str, type[shapes.ActionShape]] = {
    "relocate": RelocateShape,
    "report": ReportShape,
    "take-back-relocation": shapes.ActionShape,
    "play-now": shapes.PlayerShape,
    "turn": shapes.PlayerShape,
    "count": CountShape,
    **{kind: shapes.ACTION_SHAPES[kind] for kind in ("end", "call-off-time", "rename", "rewind")},
}
PLAYER_FIELDS = {"player", "by", "turn", "turns", "drawn", "combos"}


class PodRecord:
    def __init__(self, data: object) -> None:
        self.shape = validate(RecordShape, data)
        self.rules = HouseRules(**(self.shape.rules or RulesShape()).model_dump())
        self.keys = [key for pod in self.shape.pods for key in pod]
        refuse_repeats(self.keys)

    def start(self, ids: Mapping[str, int]) -> Start:
        return Start(self.rules, tuple(tuple(ids[key] for key in pod) for pod in self.shape.pods))

    def steps(self, ids: Mapping[str, int]) -> Iterator[Step[Action]]:
        return read_steps(self.shape.actions, ids, ACTION_SHAPES, PLAYER_FIELDS, _action)

    def replay(self) -> list[commander.Game]:
        """The game at the start and after each action. Players' ids are their places in `keys`."""
        ids, states = {key: index for index, key in enumerate(self.keys)}, list[commander.Game]()
        try:
            states.append(commander.start(self.rules, self.start(ids).pods))
            for step in self.steps(ids):
                states.append(advance(states[-1], step.action, lambda entry: states[entry - 1])[0])
        except Refusal as refusal:
            raise BadRecord(refusal_words(refusal, dict(enumerate(self.keys))), len(states)) from None
        return states

    def summary(self) -> dict[str, Any]:
        """What `melee replay` prints."""
        game, keys = self.replay()[-1], self.keys
        winners = [keys[player] for player in commander.winners(game)]
        return {
            "over": game.over,
            "winner": winners[0] if len(winners) == 1 else None,
            "pods": [] if game.over else [[keys[player] for player in pod.upcoming] for pod in game.pods],
            "emblems": {keys[player]: held for player, held in game.emblems.items() if held},
            **({"winners": winners} if len(winners) > 1 else {}),
        }


def write_record(game: Game) -> str:
    first, *entries = game.log.defer("back_patch", "outcome_data").order_by("number")
    start, keys = action_of(first), game.event.player_names()
    assert isinstance(start, Start)
    names = game.event.players.filter(seats__game=game).values_list("pk", "name")
    head = {
        "format": FORMAT,
        "event": game.event.name,
        "started": record_time(first.at, game),
        "rules": asdict(start.rules),
        "pods": [[keys[player] for player in pod] for pod in start.pods],
        "names": {keys[player]: name for player, name in names if keys[player] != name},
    }
    actions = []
    for entry in entries:
        action = action_of(entry)
        data = translate_players(codec.dump(action), keys.__getitem__, PLAYER_FIELDS)
        data = {"to": action.to - 1} if isinstance(action, Rewind) else data
        undoes = {"undoes": entry.undoes - 1} if entry.undoes else {}
        actions.append({"do": entry.kind, **data, **undoes, "at": record_time(entry.at, game)})
    return record_text(head, actions)


def _action(kind: str, values: dict[str, Any]) -> Action:
    action = KINDS.action(kind, values)
    assert not isinstance(action, Start)
    return action
