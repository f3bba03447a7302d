"""What each player is owed. An item's key names what earned it, and stays with a hand-out."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import pairwise

from django.utils.translation import gettext as _

from scoring import prizes
from scoring.goods import Goods
from tournaments.models import Award, Game
from tournaments.screens.series import Prize, Series
from tournaments.words.prizes import award_words, goods_words


def awards_owed(series: Series) -> dict[int, dict[str, str]]:
    """All but what is won for each kill."""
    owed: dict[int, dict[str, str]] = {}
    for prize in series.prizes:
        for player in prize.winners:
            owed.setdefault(player, {}).update(_items(series, prize))
    for player in series.eligible if series.goods_for(Award.Kind.TAKING_PART) else ():
        owed.setdefault(player, {})["part-0-0"] = item_words(series, "part-0-0")
    return owed


def winnings(series: Series) -> dict[int, dict[str, str]]:
    """By player, each item's key and words."""
    owed = awards_owed(series)
    for game in series.games:
        melee = game.snapshot.melee
        kills = {
            p: d.scorer for p, d in melee.departures.items() if d.scorer is not None and series.kill_prize
        }
        for kind, takers in [("booster", kills), ("ante", prizes.ante(melee) if series.event.ante else {})]:
            for departed, taker in takers.items():
                key = f"{kind}-{game.number}-{departed}"
                owed.setdefault(taker, {})[key] = item_words(series, key)
    return owed


def item_words(series: Series, key: str) -> str:
    """Also for one that was handed out, and is no longer owed."""
    kind, game, row, *amounts = key.split("-")
    words = {"player": series.names.get(int(row), "?"), "goods": series.kill_prize}
    if kind == "goods":
        sentence = goods_words(Goods(int(amounts[0]), Decimal(amounts[1]) / 100))
    elif kind == "award":
        award = next((award for award in series.awards if award.pk == int(row)), None)
        sentence = award_words(award, series.names) if award else _("An award")
    elif kind == "part":
        sentence = _titled(_("Taking part"), goods_words(series.goods_for(Award.Kind.TAKING_PART)))
    elif kind == "ante":
        sentence = _("%(player)s's ante") % words
    elif series.gives_boosters or not series.kill_prize:
        sentence = _("Booster for %(player)s") % words
    else:
        sentence = _("For %(player)s: %(goods)s") % words
    return series.in_game(sentence, int(game))


def _items(series: Series, prize: Prize) -> Iterator[tuple[str, str]]:
    """Packs and credit are one item, whose key changes with the amount, so that a correction shows."""
    game, ways = prize.game.number if prize.game else 0, len(prize.winners)
    things = [(award, times) for award, times in prize.stake if award.prize]
    for award, times in things:
        thing = award.prize if times >= ways else _("%(goods)s cannot be split") % {"goods": award.prize}
        yield f"award-{game}-{award.pk}", _titled(prize.title, thing)
    if amounts := Goods(prize.each.packs, prize.each.credit):
        row = 0 if prize.total else next(award.pk for award, _times in prize.stake if award.unit)
        key = f"goods-{game}-{row}-{amounts.packs}-{int(amounts.credit * 100)}"
        yield key, _titled(prize.title, goods_words(amounts))
    elif not things:
        yield f"award-{game}-{prize.stake[0][0].pk}", prize.title


def _titled(title: str, goods: str) -> str:
    return f"{title}: {goods}" if goods else title


def once_shared(series: Series) -> set[tuple[int, str]]:
    """Version 0.1.0 had an item for every place that a tie used up. Handing those out was no mistake."""
    ties = (tied for tied in series.ties if len(tied) > 1 and all(game.ended_at for game in series.games))
    return {
        (t.player, f"award-0-{a.pk}") for tied in ties for t in tied for a, _times in series.stake_of(tied)
    }


def owed_between_games(
    games: list[Game], won_in: Callable[[list[Game]], dict[int, dict[str, str]]]
) -> dict[tuple[int, str], str]:
    """What was rightly handed out after an earlier game, before anyone knew that another would follow."""
    owed = {}
    for played, (game, following) in enumerate(pairwise(games), start=1):
        if following.started_at and not (game.ended_at and game.ended_at <= following.started_at):
            continue  # They were played side by side.
        for player, items in won_in(games[:played]).items():
            for key, words in items.items():
                owed[player, key] = _("%(what)s, given after game %(number)d") % {
                    "what": words,
                    "number": game.number,
                }
    return owed
