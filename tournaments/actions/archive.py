"""What becomes of an event afterwards: a copy for next time, the archive, or nothing at all."""

import re
from itertools import count

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.dispatch import Signal

from tournaments.actions.changing import changing, write_lock
from tournaments.actions.events import create_event
from tournaments.actions.judges import add_judges
from tournaments.actions.players import register
from tournaments.errors import Refused
from tournaments.log.formats import format_of
from tournaments.models import Event, Game, Player
from tournaments.names import LONGEST_NAME

erased = Signal()
"""Sent by a model with the `lookup` of its deleted rows, for whoever keeps copies of them."""


def clone_event(source: Event, organizer: User, name: str, people: bool) -> Event:
    """Its rules, room and awards, and with `people` its players and judges, who get new codes."""
    with write_lock, transaction.atomic():
        last = source.current_game()
        event = create_event(organizer, name, last.settings, source.time_zone)
        event.games.update(**last.set_up)
        copied = (
            "short_names",
            "ante",
            "pool_packs",
            "pool_credit",
            "cap",
            "venue",
            "details",
            "address",
            "reached_address",
            "check_skipped",
        )
        Event.objects.filter(pk=event.pk).update(**{field: getattr(source, field) for field in copied})
        old = list(source.players.order_by("pk")) if people else []
        copies = [
            Player(
                name=p.name,
                email=p.email,
                waiting=p.waiting,
                side_games_only=p.side_games_only,
                pinned_seat=p.pinned_seat,
                friends=p.friends,
            )
            for p in old
        ]
        ids = {was.pk: now.pk for was, now in zip(old, register(event, copies), strict=True)}
        event.awards.all().delete()
        for award in source.awards.filter(**{} if people else {"target": None}).order_by("pk"):
            award.pk, award.event, award.target_id = None, event, ids.get(award.target_id or 0)
            award.save()
        add_judges(event.pk, [judge.name for judge in source.judges.all() if people])
    event.refresh_from_db()
    return event


def name_for_a_copy(event: Event, organizer: User) -> str:
    """Friday becomes Friday 2, and then Friday 3."""
    taken = set(organizer.events.values_list("name", flat=True))
    stem, number = (
        numbered.groups()
        if (numbered := re.fullmatch(r"(.*[ #])(\d{1,2})", event.name))
        else (f"{event.name} ", "1")
    )
    names = (f"{stem[: LONGEST_NAME - len(str(n))]}{n}" for n in count(int(number) + 1))
    return next(name for name in names if name not in taken | {event.name})


def set_archived(event_id: int, archived: bool) -> None:
    with changing(event_id) as event:
        if archived and (running := event.games.exclude(started_at=None).filter(ended_at=None)):
            raise Refused(" ".join(format_of(game).still_running(game) for game in running))
        event.archived, event.sign_up_open = archived, False
        event.save(update_fields=["archived", "sign_up_open"])


def delete_event(event: Event) -> None:
    """With its rehearsal."""
    _erase(event, Event, code=event.code)


def delete_game(game: Game) -> None:
    """With its rematches. The games before it stay, and an event goes with its last game."""
    with write_lock:
        event, going = game.event, [each.number for each in game.with_rematches()]
        if event.games.count() == len(going):
            delete_event(event)
        else:
            _erase(event, Game, event__code=event.code, format=game.format, number__in=going)


def _erase(event: Event, model: type[Event | Game], **lookup: object) -> None:
    """`lookup` uses no ids: in a backup from before a restore, those may be another event's."""
    with changing(event.pk):
        model.objects.filter(**lookup).delete()
    transaction.on_commit(lambda: erased.send(model, lookup=lookup), robust=True)
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        # The database overwrites what it deletes, but its write-ahead log still holds the old pages.
        with write_lock, connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
