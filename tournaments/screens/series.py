"""An event's games together: summed standings, who has won which award, and what is to be handed out."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from scoring import Melee, Total, prizes, survivors, totals
from tournaments.models import Award, Game
from tournaments.rosters.names import search_key
from tournaments.words.phrases import named
from tournaments.words.prizes import award_words

if TYPE_CHECKING:
    from tournaments.screens.scene import Scene

MOST_NAMED = 8


@dataclass(frozen=True)
class Prize:
    item: str
    award: Award
    game: Game | None
    """None for a place, which is won over the whole series."""
    title: str
    winners: list[int]
    who: str
    total: Total | None = None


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


class Series:
    def __init__(self, scene: "Scene") -> None:
        self.event, self.names = scene.event, scene.names
        self.games = list(self.event.series().exclude(started_at=None))
        self.is_series = len(self.games) > 1

    @cached_property
    def totals(self) -> list[Total]:
        return totals([game.snapshot.melee for game in self.games])

    @property
    def rows(self) -> list[tuple[str, Total]]:
        return [(self.names[total.player], total) for total in self.totals]

    @cached_property
    def awards(self) -> list[Award]:
        kinds = Award.Kind.values
        return sorted(self.event.awards.all(), key=lambda a: (kinds.index(a.kind), a.number, a.pk))

    @cached_property
    def prizes(self) -> list[Prize]:
        """The awards that have been decided."""
        return [prize for award in self.awards for prize in self._prizes(award) if prize.winners]

    @cached_property
    def bundles(self) -> list[Bundle]:
        """By name, with those that need attention first."""
        due = dict(self._due())
        given = dict.fromkeys(self.event.handouts.order_by("pk").values_list("player", "item"))
        items: dict[int, list[Item]] = {}
        for player, key in {**due, **given}:
            words = due.get((player, key)) or self._item_words(key)
            items.setdefault(player, []).append(
                Item(key, words, (player, key) in given, (player, key) in due)
            )
        bundles = [Bundle(player, self.names[player], its) for player, its in items.items()]
        return sorted(bundles, key=lambda bundle: (not bundle.flagged, search_key(bundle.name)))

    def _prizes(self, award: Award) -> Iterator[Prize]:
        if award.kind != Award.Kind.PLACE:
            for game in self.games:
                yield self._prize(award, game, _winners(award, game.snapshot.melee))
        elif self.games and all(game.ended_at for game in self.games):
            yield self._prize(award, None, prizes.at_place(self.totals, award.number))

    def _prize(self, award: Award, game: Game | None, winners: list[int]) -> Prize:
        title = award_words(award, self.names)
        if len(winners) > (award.number if award.kind == Award.Kind.LAST_STANDING else 1):
            title = _("%(award)s, shared") % {"award": title}
        total = self.totals[award.number - 1] if winners and game is None else None
        item = f"award-{game.number if game else 0}-{award.pk}"
        return Prize(
            item,
            award,
            game,
            self._in_game(title, game.number if game else None),
            winners,
            named(winners, self.names, MOST_NAMED),
            total,
        )

    def _due(self) -> Iterator[tuple[tuple[int, str], str]]:
        for prize in self.prizes:
            words = f"{prize.title}: {prize.award.prize}" if prize.award.prize else prize.title
            yield from (((player, prize.item), words) for player in prize.winners)
        for game in self.games:
            melee = game.snapshot.melee
            boosters = {player: d.scorer for player, d in melee.departures.items() if d.scorer is not None}
            for kind, takers in [
                ("booster", boosters),
                ("ante", prizes.ante(melee) if self.event.ante else {}),
            ]:
                for departed, taker in takers.items():
                    key = f"{kind}-{game.number}-{departed}"
                    yield (taker, key), self._item_words(key)

    def _item_words(self, key: str) -> str:
        kind, game, row = key.split("-")
        if kind == "award":
            award = next((award for award in self.awards if award.pk == int(row)), None)
            return self._in_game(award_words(award, self.names) if award else _("An award"), int(game))
        sentence = _("Booster for %(player)s") if kind == "booster" else _("%(player)s's ante")
        return self._in_game(sentence % {"player": self.names.get(int(row), "?")}, int(game))

    def _in_game(self, words: str, number: int | None) -> str:
        if self.is_series and number:
            return _("%(what)s, game %(number)d") % {"what": words, "number": number}
        return words


def _winners(award: Award, melee: Melee) -> list[int]:
    match award.kind:
        case Award.Kind.LAST_STANDING:
            return prizes.last_standing(melee, award.number)
        case Award.Kind.FIRST_KILL:
            return prizes.first_kill(melee)
        case Award.Kind.BOUNTY:
            return prizes.bounty(melee, award.target_id or 0)
    return survivors(melee)
