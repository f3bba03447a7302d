"""Loading a record as the game of a new event."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import PurePath
from typing import Any

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.access import Actor
from tournaments.actions.changing import changing, write_lock
from tournaments.actions.events import create_event
from tournaments.actions.players import register
from tournaments.actions.writer import Writer
from tournaments.game_settings import MOST_PLAYERS, for_new_event
from tournaments.history.records.reading import BadRecord
from tournaments.history.records.record import Record, RecordedAction
from tournaments.live.lanes import give_way
from tournaments.log.kinds import A, S
from tournaments.models import Event, Game, Player, Role
from tournaments.names import LONGEST_NAME, tidy_name

ENTRIES_AT_A_TIME = 25


def load_record(organizer: User, record: Record[Any, Any], file_name: str, time_zone: str = "UTC") -> Game:
    """Raises `BadRecord`, and creates nothing, unless the whole record is legal."""
    record.replay()
    if len(record.keys) > MOST_PLAYERS:
        raise BadRecord(_("it has more than %(most)d players") % {"most": MOST_PLAYERS})
    players = [Player(name=_name(record, key)) for key in record.keys]
    title = tidy_name(record.shape.event or PurePath(file_name).stem)[:LONGEST_NAME] or _("Grand Melee")
    event = create_event(organizer, title, for_new_event("radcon"), time_zone)
    try:
        with changing(event.pk):
            ids = {key: player.pk for key, player in zip(record.keys, register(event, players), strict=True)}
            event.short_names = record.shape.short_names
            event.save(update_fields=["short_names"])
            game = record.set_up(event, list(ids.values()))
        # A long record takes seconds to play, so the lock is left free for live games meanwhile.
        writer = _play(game, record, ids, Actor(Role.ORGANIZER, organizer.get_username()))
        while len(writer.entries) > ENTRIES_AT_A_TIME:
            give_way()
            with write_lock:
                writer.save_early(ENTRIES_AT_A_TIME)
        with changing(event.pk):
            writer.save()
    except Exception:
        event.delete()
        raise
    return game


def _play(game: Game, record: Record[A, S], ids: dict[str, int], actor: Actor) -> Writer[A, S]:
    actions, after_entry = list(record.actions(ids)), dict[int, Any]()
    writer = Writer[A, S](record.format, game, after_entry.__getitem__)
    times = _times(game.event, record.shape.started, actions)
    writer.append(record.start(ids), actor, next(times))
    for each, at in zip(actions, times, strict=True):
        give_way()
        if each.position - 1 in record.rewind_targets:
            after_entry[each.position] = writer.snapshot
        writer.append(each.action, actor, at, undoes=each.undoes)
    return writer


def _name(record: Record[Any, Any], key: str) -> str:
    name = tidy_name((record.shape.names or {}).get(key, key))
    if not 0 < len(name) <= LONGEST_NAME:
        words = {"key": key[:LONGEST_NAME], "most": LONGEST_NAME}
        raise BadRecord(_('the name of player "%(key)s" must have 1 to %(most)d characters') % words)
    return name


def _times(
    event: Event, started: datetime | None, actions: Sequence[RecordedAction[Any]]
) -> Iterator[datetime]:
    """The start's, and then each action's. One without a time has that of the one before."""
    at = started or next((each.at for each in actions if each.at), timezone.now())
    for moment in [at, *(each.at for each in actions)]:
        at = moment or at
        yield at if timezone.is_aware(at) else at.replace(tzinfo=event.zone)
