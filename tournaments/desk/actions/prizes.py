"""Choosing the awards, and ticking off what has been handed out."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from tournaments.actions.changing import changing
from tournaments.desk.handouts import bundles
from tournaments.errors import Refused
from tournaments.models import Award, Handout
from tournaments.screens.scene import Scene

MOST_AWARDS = 100


def add_award(event_id: int, target: int | None, amount: Decimal, prize: str, **award: Any) -> None:
    """Adding an award that is there already changes it, unless it is in another unit and has a prize."""
    with changing(event_id) as event:
        if event.awards.count() >= MOST_AWARDS:
            raise Refused(_("An event can have at most %(most)d awards.") % {"most": MOST_AWARDS})
        if not event.awards.filter(target=target, **award).exists():
            once_offered = Award._base_manager.filter(event=event, target=target, **award)
            once_offered.filter(pk__in=once_offered.order_by("-pk").values("pk")[:1]).update(removed=False)
        alike = event.awards.filter(target=target, **{k: v for k, v in award.items() if k != "unit"})
        if not alike.filter(unit=award["unit"]).exists():
            alike.filter(unit="", prize="").update(unit=award["unit"])
        event.awards.update_or_create(target_id=target, defaults={"amount": amount, "prize": prize}, **award)


def set_pool(event_id: int, pool_packs: Decimal | None, pool_credit: Decimal | None) -> None:
    with changing(event_id) as event:
        event.pool_packs, event.pool_credit = pool_packs or 0, pool_credit or 0
        event.save(update_fields=["pool_packs", "pool_credit"])


def remove_award(event_id: int, award: int) -> None:
    with changing(event_id) as event:
        event.awards.filter(pk=award).update(removed=True)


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
