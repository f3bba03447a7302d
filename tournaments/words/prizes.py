"""What an award is called, and what comes with it."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.goods import Goods
from tournaments.models import Award
from tournaments.words.phrases import Names, listed, number


def place_title(place: int) -> str:
    titles = {1: _("First prize"), 2: _("Second prize"), 3: _("Third prize")}
    return titles.get(place, _("Place %(number)d") % {"number": place})


def award_words(award: Award, names: Names) -> str:
    if award.kind == Award.Kind.PLACE and len(award.places) == 1:
        return place_title(award.number)
    words = {
        Award.Kind.PLACE: _("Places %(number)d to %(last)d"),
        Award.Kind.SURVIVOR: _("Survivor's award"),
        Award.Kind.LAST_STANDING: _("Last %(number)d standing"),
        Award.Kind.FIRST_KILL: _("First kill"),
        Award.Kind.BOUNTY: _("Bounty on %(player)s"),
        Award.Kind.KILL: _("Each kill"),
        Award.Kind.TAKING_PART: _("Taking part"),
    }[Award.Kind(award.kind)]
    return words % {"number": award.number, "last": award.last, "player": names.get(award.target_id or 0)}


def goods_words(goods: Goods) -> str:
    credit = number(goods.credit) if goods.credit % 1 == 0 else f"{goods.credit:.2f}"
    parts = [
        goods.packs and ngettext("%(n)d pack", "%(n)d packs", goods.packs) % {"n": goods.packs},
        goods.credit and _("%(credit)s in store credit") % {"credit": credit},
        *(name if n == 1 else _("%(thing)s (%(n)d)") % {"thing": name, "n": n} for name, n in goods.things),
    ]
    return listed(part for part in parts if isinstance(part, str))


def offer_words(award: Award, pool: Goods) -> str:
    """What one winner gets, unless they tie."""
    words = goods_words(award.goods(pool)) or (_("nothing") if award.unit else "")
    if award.unit == Award.Unit.POOL:
        words = _("%(share)s%% of the pool, now %(goods)s") % {"share": number(award.amount), "goods": words}
    several = len(award.places) > 1 or (award.kind == Award.Kind.LAST_STANDING and award.number > 1)
    return _("%(goods)s each") % {"goods": words} if words and several else words
