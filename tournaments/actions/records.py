"""Loading a record as the game of a new event."""

from dataclasses import replace
from datetime import datetime
from pathlib import PurePath

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring import AdjustPoints
from tournaments.access import Actor
from tournaments.actions.changing import changing
from tournaments.actions.events import create_event
from tournaments.actions.players import register
from tournaments.actions.writer import Writer
from tournaments.game_settings import MOST_PLAYERS
from tournaments.log.entries import Logged, Rename
from tournaments.log.snapshot import Snapshot
from tournaments.models import Event, Player, Role
from tournaments.records.reading import BadRecord, Record
from tournaments.records.replay import replay
from tournaments.rosters.names import LONGEST_NAME, tidy_name


def load_record(organizer: User, record: Record, file_name: str, time_zone: str = "UTC") -> Event:
    """Raises `BadRecord`, and creates nothing, unless the whole record is legal."""
    replay(record)
    if len(record.keys) > MOST_PLAYERS:
        raise BadRecord(_("it has more than %(most)d players") % {"most": MOST_PLAYERS})
    players = [Player(name=_name(record, key)) for key in record.keys]
    title = tidy_name(record.shape.event or PurePath(file_name).stem)[:LONGEST_NAME] or _("Grand Melee")
    event = create_event(organizer, title, record.settings, time_zone)
    try:
        with changing(event.pk):
            ids = {key: player.pk for key, player in zip(record.keys, register(event, players), strict=True)}
        # A long record takes seconds to play, so the lock is left free for live games meanwhile.
        writer = _play(event, record, ids, Actor(Role.ORGANIZER, organizer.get_username()))
        with changing(event.pk):
            writer.save()
    except Exception:
        event.delete()
        raise
    return event


def _name(record: Record, key: str) -> str:
    name = tidy_name((record.shape.names or {}).get(key, key))
    if not 0 < len(name) <= LONGEST_NAME:
        words = {"key": key[:LONGEST_NAME], "most": LONGEST_NAME}
        raise BadRecord(_('the name of player "%(key)s" must have 1 to %(most)d characters') % words)
    return name


def _play(event: Event, record: Record, ids: dict[str, int], actor: Actor) -> Writer:
    def in_zone(moment: datetime) -> datetime:
        return moment if timezone.is_aware(moment) else moment.replace(tzinfo=event.zone)

    game, steps = event.current_game(), list(record.steps(ids))
    game.uses_tables, game.seed = record.shape.floor is not None, record.shape.seed
    kept: dict[int, Snapshot] = {}
    writer = Writer(game, kept.__getitem__)
    at = in_zone(record.shape.started or next((step.at for step in steps if step.at), timezone.now()))
    writer.append(record.start(ids), actor, at)
    for step in steps:
        if step.position - 1 in record.rewind_targets:
            kept[step.position] = game.snapshot
        at = in_zone(step.at or at)
        writer.append(_tidied(step.action), actor, at, undoes=step.undoes)
    return writer


def _tidied(action: Logged) -> Logged:
    if isinstance(action, Rename):
        return replace(action, was=tidy_name(action.was), name=tidy_name(action.name))
    return replace(action, reason=tidy_name(action.reason)) if isinstance(action, AdjustPoints) else action
