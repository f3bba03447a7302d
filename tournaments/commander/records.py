"""Game records in the `commander-melee/1` format, which docs/records.md describes."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Annotated, Any, Literal

from pydantic import Field

from scoring import commander
from scoring.commander import HouseRules
from scoring.commander.counters import STARTING_LIFE
from scoring.commander.game import HAND, Gift, NobodyFree, PodWinner
from tournaments.commander.format import PODS
from tournaments.commander.snapshot import PodAction, PodSnapshot, PodStart
from tournaments.commander.starting import add_game
from tournaments.history.records.reading import refuse_repeats, validate
from tournaments.history.records.record import Record
from tournaments.history.records.shapes import Count, HeadShape, Shape
from tournaments.models import Event, Game

MOST_ACTIONS = 50_000


class HouseRulesShape(Shape):
    gift: Gift = HouseRules.gift
    least_life: Annotated[Count, Field(ge=1, le=STARTING_LIFE)] = HouseRules.least_life
    least_hand: Annotated[Count, Field(ge=0, le=HAND)] = HouseRules.least_hand
    pod_winner: PodWinner = HouseRules.pod_winner
    nobody_free: NobodyFree = HouseRules.nobody_free


class PodShape(HeadShape):
    format: Literal["commander-melee/1"]
    rules: HouseRulesShape | None = None
    pods: list[list[str]]
    actions: Annotated[list[Any], Field(max_length=MOST_ACTIONS)] = []


class PodRecord(Record[PodAction, PodSnapshot]):
    name = "commander-melee/1"
    format = PODS
    writes_nulls = True
    shape: PodShape

    def __init__(self, data: object) -> None:
        self.shape = validate(PodShape, data)
        self.rules = HouseRules(**(self.shape.rules or HouseRulesShape()).model_dump())
        self.keys = [key for pod in self.shape.pods for key in pod]
        refuse_repeats(self.keys)
        latecomers = (key for key in self.values("join", "player") if isinstance(key, str))
        self.keys = list(dict.fromkeys([*self.keys, *latecomers]))

    def start(self, ids: Mapping[str, int]) -> PodStart:
        return PodStart(self.rules, tuple(tuple(ids[key] for key in pod) for pod in self.shape.pods))

    def set_up(self, event: Event, players: list[int]) -> Game:
        return add_game(event, players, self.rules)

    @classmethod
    def head(cls, game: Game, start: PodAction, keys: Mapping[int, str]) -> dict[str, object]:
        assert isinstance(start, PodStart)
        return {
            "rules": asdict(start.rules),
            "pods": [[keys[player] for player in pod] for pod in start.pods],
        }

    def summary(self) -> dict[str, Any]:
        game, keys = self.replay().game, self.keys
        winners = [keys[player] for player in commander.winners(game)]
        return {
            "over": game.over,
            "winner": winners[0] if len(winners) == 1 else None,
            "pods": []
            if game.over
            else [[keys[player] for player in pod.upcoming] for pod in game.pods if pod.order],
            "emblems": {keys[player]: held for player, held in game.emblems.items() if held},
            **({"winners": winners} if len(winners) > 1 else {}),
            **({"gone": [keys[player] for player in game.gone]} if game.gone else {}),
        }
