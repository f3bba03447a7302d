"""An event's games together: summed standings, and who has won what."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import groupby

from django.utils.translation import gettext as _

from scoring import Melee, Total, prizes, survivors, totals
from scoring.goods import Goods
from tournaments.models import Award, Event, Game
from tournaments.words.phrases import Names, named
from tournaments.words.prizes import award_words, goods_words, place_title

MOST_NAMED = 8
A_BOOSTER = Goods(packs=1)
"""For each kill, unless an award says otherwise."""
Stake = list[tuple[Award, int]]
"""Awards, each with how many times over it is won."""


@dataclass(frozen=True)
class Prize:
    game: Game | None
    """None for a place, which is won over the whole series."""
    title: str
    winners: list[int]
    who: str
    stake: Stake
    each: Goods
    unsplit: Goods
    total: Total | None = None

    @property
    def goods(self) -> str:
        each, unsplit = {"goods": goods_words(self.each)}, {"goods": goods_words(self.unsplit)}
        shares = _("%(goods)s each") % each if self.each and len(self.winners) > 1 else each["goods"]
        return "; ".join(
            filter(None, [shares, _("%(goods)s cannot be split") % unsplit if self.unsplit else ""])
        )


class Series:
    def __init__(
        self, event: Event, games: list[Game], awards: list[Award], names: Names, expected: int
    ) -> None:
        """`expected` is the head count until a game has started."""
        self.event, self.games, self.awards, self.names = event, games, awards, names
        self.is_series = len(self.games) > 1
        self.head_count = len(self.took_part) if games else expected
        self.pool = event.pool(self.head_count)

    def of_games(self, games: list[Game], awards: list[Award] | None = None) -> "Series":
        return Series(
            self.event, games, self.awards if awards is None else awards, self.names, self.head_count
        )

    @cached_property
    def totals(self) -> list[Total]:
        return totals([game.snapshot.melee for game in self.games])

    @property
    def rows(self) -> list[tuple[str, Total]]:
        return [(self.names[total.player], total) for total in self.totals]

    @cached_property
    def took_part(self) -> set[int]:
        melees = [game.snapshot.melee for game in self.games]
        no_shows = [
            {p for p, each in melee.departures.items() if each.cause == "no-show"} for melee in melees
        ]
        return {
            p
            for melee, away in zip(melees, no_shows, strict=True)
            for p in melee.circle.seats
            if p not in away
        }

    def of_kind(self, kind: Award.Kind) -> list[Award]:
        return [award for award in self.awards if award.kind == kind]

    def goods_for(self, kind: Award.Kind) -> Goods:
        return sum((award.goods(self.pool) for award in self.of_kind(kind)), Goods())

    @property
    def gives_boosters(self) -> bool:
        return not self.of_kind(Award.Kind.KILL)

    @property
    def kill_prize(self) -> str:
        return _("a booster") if self.gives_boosters else goods_words(self.goods_for(Award.Kind.KILL))

    @property
    def last_prize_place(self) -> int:
        return max((award.places[-1] for award in self.of_kind(Award.Kind.PLACE)), default=0)

    @property
    def pool_given(self) -> Decimal:
        """Per cent."""
        shares = (award for award in self.awards if award.unit == Award.Unit.POOL)
        return sum((award.amount * len(award.places) * _times_won(award) for award in shares), Decimal())

    @property
    def purse(self) -> Goods:
        """The most that one game hands out."""
        players, kills = self.head_count, max(0, self.head_count - 1)
        times = {Award.Kind.KILL.value: kills, Award.Kind.TAKING_PART.value: players}
        purse = A_BOOSTER.times(kills if self.gives_boosters else 0)
        for award in self.awards:
            won = (
                min(_times_won(award), players)
                if award.kind != Award.Kind.PLACE
                else _among(award, 1, players)
            )
            purse += award.goods(self.pool).times(times.get(award.kind, won))
        return purse

    @cached_property
    def prizes(self) -> list[Prize]:
        """The awards that have been decided, apart from those for each kill and for taking part."""
        return [prize for prize in [*self._places(), *self._in_each_game()] if prize.winners and prize.stake]

    def in_game(self, words: str, number: int | None) -> str:
        if self.is_series and number:
            return _("%(what)s, game %(number)d") % {"what": words, "number": number}
        return words

    @cached_property
    def eligible(self) -> set[int]:
        """For places and for taking part."""
        departures = (each for game in self.games for each in game.snapshot.melee.departures.values())
        return self.took_part - {each.player for each in departures if each.cause == "disqualified"}

    @cached_property
    def ties(self) -> list[list[Total]]:
        """Each place that somebody has, with all who have it."""
        return [list(tied) for _place, tied in groupby(self.totals, lambda total: total.place)]

    def is_a_crowd(self, tied: list[Total]) -> bool:
        """They tie on no points, and are more than the prizes that are left. Such a tie wins nothing."""
        outlasted_all = tied[0].place == 1 and self.games[-1].settings.scoring.ranking == "survival"
        too_many = len(tied) > 1 and tied[0].place + len(tied) - 1 > self.last_prize_place
        return too_many and tied[0].points <= 0 and not outlasted_all

    def stake_of(self, tied: list[Total]) -> Stake:
        """Players who tie pool the places that they use up."""
        stake = ((award, _among(award, tied[0].place, len(tied))) for award in self.of_kind(Award.Kind.PLACE))
        return [(award, times) for award, times in stake if times]

    def winners_of(self, award: Award, game: Game) -> list[int]:
        return _winners(award, game.snapshot.melee)

    def _places(self) -> Iterator[Prize]:
        for tied in self.ties if all(game.ended_at for game in self.games) else ():
            if not self.is_a_crowd(tied):
                winners = [total.player for total in tied if total.player in self.eligible]
                yield self._prize(None, place_title(tied[0].place), winners, self.stake_of(tied), 1, tied[0])

    def _in_each_game(self) -> Iterator[Prize]:
        alike: dict[object, list[Award]] = {}
        for award in self.awards:
            alike.setdefault((award.kind, award.number, award.target_id), []).append(award)
        for first, *others in alike.values():
            for game in self.games:
                winners = self.winners_of(first, game)
                stake = [(award, min(_times_won(first), len(winners))) for award in (first, *others)]
                yield self._prize(game, award_words(first, self.names), winners, stake, _times_won(first))

    def _prize(
        self,
        game: Game | None,
        title: str,
        winners: Sequence[int],
        stake: Stake,
        usual: int,
        total: Total | None = None,
    ) -> Prize:
        title = _("%(award)s, shared") % {"award": title} if len(winners) > usual else title
        goods = sum((award.goods(self.pool).times(times) for award, times in stake), Goods())
        who, title = (
            named(winners, self.names, MOST_NAMED),
            self.in_game(title, game.number if game else None),
        )
        return Prize(game, title, list(winners), who, stake, *goods.split(max(1, len(winners))), total)


def _among(award: Award, first: int, count: int) -> int:
    """How many of that many places it is for."""
    return len(range(max(first, award.number), min(first + count, award.places.stop)))


def _times_won(award: Award) -> int:
    return award.number if award.kind == Award.Kind.LAST_STANDING else 1


def _winners(award: Award, melee: Melee) -> list[int]:
    match award.kind:
        case Award.Kind.LAST_STANDING:
            return prizes.last_standing(melee, award.number)
        case Award.Kind.FIRST_KILL:
            return prizes.first_kill(melee)
        case Award.Kind.BOUNTY:
            return prizes.bounty(melee, award.target_id or 0)
        case Award.Kind.SURVIVOR:
            return survivors(melee)
    return []
