"""An event's games together: summed standings, and who has won which award."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from scoring import Melee, Total, prizes, survivors, totals
from tournaments.models import Award, Game
from tournaments.words.phrases import Names, named
from tournaments.words.prizes import award_words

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


class Series:
    def __init__(self, games: list[Game], awards: list[Award], names: Names) -> None:
        self.games, self.awards, self.names = games, awards, names
        self.is_series = len(self.games) > 1

    @cached_property
    def totals(self) -> list[Total]:
        return totals([game.snapshot.melee for game in self.games])

    @property
    def rows(self) -> list[tuple[str, Total]]:
        return [(self.names[total.player], total) for total in self.totals]

    @cached_property
    def prizes(self) -> list[Prize]:
        """The awards that have been decided."""
        return [prize for award in self.awards for prize in self._prizes(award) if prize.winners]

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
            self.in_game(title, game.number if game else None),
            winners,
            named(winners, self.names, MOST_NAMED),
            total,
        )

    def in_game(self, words: str, number: int | None) -> str:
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
