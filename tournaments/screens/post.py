"""One judge's part of a scene."""

from dataclasses import dataclass

from tournaments.models import Judge
from tournaments.screens.calls import OpenCall
from tournaments.screens.cards import TurnCard
from tournaments.screens.scene import Scene
from tournaments.words.floor import zone_words
from tournaments.words.phrases import marker_words


@dataclass(frozen=True)
class Post:
    judge: Judge | None
    cards: list[TurnCard]
    dropped: list[int]
    """Their markers that have gone."""
    zone: str
    calls: list[OpenCall]
    """The one that they are answering comes first."""
    connected: bool = False

    @property
    def duty(self) -> str:
        return self.zone or marker_words([card.number for card in self.cards])


def post_of(scene: Scene, judge_id: int | None) -> Post:
    """With no judge, it is the post of the organizer or the table, who get every call."""
    judge = next((judge for judge in scene.judges if judge.pk == judge_id), None)
    if not scene.started:
        return Post(judge, [], [], "", [], judge_id in scene.connected)
    if judge is None:
        return Post(None, [], [], "", scene.calls)
    cards = list(scene.cards_by_judge.get(judge.pk, []))
    calls = [call for call in scene.calls if call.judge == judge or (call.escalated and not judge.resting)]
    zone, floor = "", scene.floor
    if floor and scene.zones:
        zone = zone_words([post for post, holder in scene.zones.items() if holder == judge], floor)
        cards.sort(key=lambda card: floor.position.get(floor.chairs[card.flag_at], 0))
    dropped = [number for number in scene.circle.dropped if scene.followers.get(number) == judge]
    calls.sort(key=lambda call: not call.claimed)
    return Post(judge, cards, dropped, zone, calls, judge.pk in scene.connected)
