"""One judge's part of a scene."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from seating import LEFT
from tournaments.models import Judge
from tournaments.screens.cards import TurnCard
from tournaments.screens.roll_call import CalledTable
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
    connected: bool = False
    first_holders: Sequence[tuple[int, str, str]] = ()
    """Whom they are to give a real marker."""
    to_call: Sequence[CalledTable] = ()
    """Their share of the roll call."""

    @property
    def duty(self) -> str:
        return self.zone or marker_words([card.number for card in self.cards])


def post_of(scene: Scene, judge_id: int | None) -> Post:
    """With no judge, it is the post of the organizer or the table."""
    judge = scene.judges_by_id.get(judge_id or 0)
    if not scene.started:
        return Post(judge, [], [], "", judge_id in scene.connected, to_call=_to_call(scene, judge))
    if judge is None:
        return Post(None, [], [], "")
    cards = list(scene.cards_by_judge.get(judge.pk, []))
    zone, floor = "", scene.floor
    if floor and scene.zones:
        zone = zone_words([post for post, holder in scene.zones.items() if holder == judge], floor)
        cards.sort(key=lambda card: floor.position.get(floor.chairs[card.flag_at], 0))
    dropped = [number for number in scene.circle.dropped if scene.followers.get(number) == judge]
    give = [seat for seat in scene.first_holders if not zone or seat[0] in players_near(scene, judge.pk)]
    return Post(judge, cards, dropped, zone, judge.pk in scene.connected, give)


def _to_call(scene: Scene, judge: Judge | None) -> list[CalledTable]:
    on_duty, tables = [each for each in scene.judges if not each.resting], scene.roll_call
    return [
        table
        for n, table in enumerate(tables)
        if on_duty and on_duty[n * len(on_duty) // len(tables)] == judge
    ]


def players_near(scene: Scene, judge_id: int | None) -> list[int]:
    """Those at that judge's tables, or else around their markers."""
    cards = scene.cards_by_judge.get(judge_id or 0, [])
    return scene.players_by_judge.get(judge_id or 0) or around(scene, [card.flag_at for card in cards])


def around(scene: Scene, players: Iterable[int]) -> list[int]:
    """Each of them, and those whom their marker reaches next."""
    ring, spacing = scene.circle.ring, scene.circle.rules.spacing
    near = (each for player in players for each in [player, *islice(ring.living(player, LEFT), spacing)])
    return [player for player in dict.fromkeys(near) if ring.is_living(player)]
