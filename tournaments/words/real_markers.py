"""What the room must do with its real markers, by names and chairs."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from seating import Floor
from seating.circle import MarkerOrder
from tournaments.words.floor import chair_words
from tournaments.words.phrases import Names, listed


def order_words(order: MarkerOrder, names: Names, floor: Floor | None) -> str:
    words = {
        "player": _with_chair(order.seat, names, floor),
        "after": "" if order.after is None else _with_chair(order.after, names, floor),
        "count": abs(order.change),
    }
    if order.change > 0:
        sentence = ngettext(
            "A marker comes back: put it in the widest gap near %(player)s.",
            "%(count)d markers come back: put them in the widest gaps near %(player)s.",
            order.change,
        )
    elif order.change == 0:
        sentence = _("No marker goes for %(player)s.")
    elif order.after is None:
        sentence = ngettext(
            "A marker goes: the first to the right of %(player)s, when its turn ends.",
            "%(count)d markers go: the first %(count)d to the right of %(player)s, when their turns end.",
            -order.change,
        )
    else:
        sentence = ngettext(
            "A marker goes: the first to the right of %(player)s. It plays on, "
            "and goes after the turn of %(after)s.",
            "%(count)d markers go: the first %(count)d to the right of %(player)s. Each plays on, "
            "and goes after the turn of %(after)s.",
            -order.change,
        )
    return sentence % words


def count_words(count: int) -> str:
    return ngettext("There should be %(count)d marker.", "There should be %(count)d markers.", count) % {
        "count": count
    }


def holders_words(holders: Sequence[int], names: Names, floor: Floor | None, most: int | None = None) -> str:
    who = listed((_with_chair(player, names, floor) for player in holders), most)
    return _("Give a marker to %(players)s.") % {"players": who}


def _with_chair(player: int, names: Names, floor: Floor | None) -> str:
    chair = floor.chairs.get(player) if floor else None
    return f"{names[player]} ({chair_words(chair, floor)})" if floor and chair else names[player]
