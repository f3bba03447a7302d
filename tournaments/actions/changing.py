"""The frame around every change: lock, transact, and tell the screens afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

from django.db import transaction
from django.db.models import F
from django.dispatch import Signal
from django.utils.translation import gettext as _

from tournaments.errors import Gone, Refused
from tournaments.models import Event

# SQLite has one writer anyway. Queueing here is fairer and quicker than its own sleep-and-retry.
write_lock = RLock()

event_changed = Signal()
"""Sent with `event_id` after the commit, on whichever thread made the change. Receivers must not wait."""


@contextmanager
def changing(event_id: int) -> Iterator[Event]:
    """Gives the event, locked and freshly read."""
    with locking(event_id):
        change_layout(event := Event.objects.get(pk=event_id))
        yield event


@contextmanager
def locking(event_id: int) -> Iterator[None]:
    """The same for a tap, which reads what it needs and calls `change_layout` only if that is due."""
    with write_lock, transaction.atomic():
        if not Event.objects.filter(pk=event_id).update(version=F("version") + 1):
            raise Gone
        yield
    transaction.on_commit(lambda: event_changed.send(Event, event_id=event_id), robust=True)


def change_layout(event: Event) -> None:
    """This change does more than pass markers on, so screens may keep nothing that they worked out before."""
    event.layout_version = event.version
    Event.objects.filter(pk=event.pk).update(layout_version=F("version"))


def refuse_archived(event: Event) -> None:
    """Nobody's code works in an archived event, so nothing may begin in one."""
    if event.archived:
        raise Refused(_("This event is archived. Bring it back first, under Event."))
