"""What is to be handed to each player, and what has been."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from scoring import prizes
from tournaments.names import search_key
from tournaments.screens.scene import Scene
from tournaments.screens.series import Series
from tournaments.words.prizes import award_words


@dataclass(frozen=True)
class Item:
    key: str
    words: str
    given: bool
    due: bool


@dataclass(frozen=True)
class Bundle:
    """Everything for one player."""

    player: int
    name: str
    items: list[Item]

    @property
    def outstanding(self) -> list[Item]:
        return [item for item in self.items if not item.given]

    @property
    def flagged(self) -> bool:
        return not all(item.due for item in self.items)


def bundles(scene: Scene) -> list[Bundle]:
    """By name, with those that need attention first."""
    due, given = dict(_due(scene)), dict.fromkeys(scene.handed_out)
    items: dict[int, list[Item]] = {}
    for player, key in {**due, **given}:
        words = due.get((player, key)) or _item_words(scene.series, key)
        items.setdefault(player, []).append(Item(key, words, (player, key) in given, (player, key) in due))
    found = [Bundle(player, scene.names[player], its) for player, its in items.items()]
    return sorted(found, key=lambda bundle: (not bundle.flagged, search_key(bundle.name)))


def _due(scene: Scene) -> Iterator[tuple[tuple[int, str], str]]:
    series = scene.series
    for prize in series.prizes:
        words = f"{prize.title}: {prize.award.prize}" if prize.award.prize else prize.title
        yield from (((player, prize.item), words) for player in prize.winners)
    for game in series.games:
        melee = game.snapshot.melee
        boosters = {player: d.scorer for player, d in melee.departures.items() if d.scorer is not None}
        for kind, takers in [("booster", boosters), ("ante", prizes.ante(melee) if scene.event.ante else {})]:
            for departed, taker in takers.items():
                key = f"{kind}-{game.number}-{departed}"
                yield (taker, key), _item_words(series, key)


def _item_words(series: Series, key: str) -> str:
    kind, game, row = key.split("-")
    if kind == "award":
        award = next((award for award in series.awards if award.pk == int(row)), None)
        return series.in_game(award_words(award, series.names) if award else _("An award"), int(game))
    sentence = _("Booster for %(player)s") if kind == "booster" else _("%(player)s's ante")
    return series.in_game(sentence % {"player": series.names.get(int(row), "?")}, int(game))
