"""Choosing the awards, and ticking off what has been handed out."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournaments.actions.changing import changing
from tournaments.desk.handouts import bundles
from tournaments.errors import Refused
from tournaments.models import Handout
from tournaments.screens.scene import Scene

MOST_AWARDS = 100


def add_award(event_id: int, kind: str, number: int, target: int | None, prize: str) -> None:
    """Adding an award that is there already changes its prize."""
    with changing(event_id) as event:
        if event.awards.count() >= MOST_AWARDS:
            raise Refused(_("An event can have at most %(most)d awards.") % {"most": MOST_AWARDS})
        event.awards.update_or_create(kind=kind, number=number, target_id=target, defaults={"prize": prize})


def remove_award(event_id: int, award: int) -> None:
    with changing(event_id) as event:
        event.awards.filter(pk=award).delete()


def set_ante(event_id: int, ante: bool) -> None:
    with changing(event_id) as event:
        event.ante = ante
        event.save(update_fields=["ante"])


def hand_out(event_id: int, player: int, items: Sequence[str], given: bool) -> None:
    with changing(event_id) as event:
        if not given:
            event.handouts.filter(player=player, item__in=items).delete()
            return
        theirs = (bundle for bundle in bundles(Scene.read(event)) if bundle.player == player)
        if not set(items) <= {item.key for bundle in theirs for item in bundle.items}:
            raise Refused(_("That is no longer due to them, so nothing was ticked off."))
        rows = (Handout(event=event, player_id=player, item=item) for item in items)
        Handout.objects.bulk_create(rows, ignore_conflicts=True)
