"""One judge's part of a scene."""

from dataclasses import dataclass

from tournaments.models import Judge
from tournaments.screens.cards import TurnCard
from tournaments.screens.scene import Scene


@dataclass(frozen=True)
class Post:
    judge: Judge | None
    cards: list[TurnCard]
    dropped: list[int]
    """Their markers that have gone."""


def post_of(scene: Scene, judge_id: int | None) -> Post:
    judge = next((judge for judge in scene.judges if judge.pk == judge_id), None)
    if not scene.started or judge is None:
        return Post(judge, [], [])
    dropped = [number for number in scene.circle.dropped if scene.cover.get(number) == judge]
    return Post(judge, [card for card in scene.cards if card.judge == judge], dropped)
