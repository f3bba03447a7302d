"""Loading a record as the game of a new event."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, TypeVar

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.commander import Game as PodGame
from tournaments.access import Actor
from tournaments.actions.changing import changing
from tournaments.actions.events import create_event
from tournaments.actions.players import register
from tournaments.actions.pods import PodWriter, add_game
from tournaments.actions.writer import Writer
from tournaments.commander.records import PodRecord
from tournaments.game_settings import MOST_PLAYERS, for_new_event
from tournaments.log.snapshot import Snapshot
from tournaments.models import Event, Player, Role
from tournaments.records.circle import Record
from tournaments.records.reading import BadRecord, Step
from tournaments.rosters.names import LONGEST_NAME, tidy_name

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

A = TypeVar("A", bound="DataclassInstance")


def load_record(organizer: User, record: Record | PodRecord, file_name: str, time_zone: str = "UTC") -> Event:
    """Raises `BadRecord`, and creates nothing, unless the whole record is legal."""
    record.replay()
    if len(record.keys) > MOST_PLAYERS:
        raise BadRecord(_("it has more than %(most)d players") % {"most": MOST_PLAYERS})
    players = [Player(name=_name(record, key)) for key in record.keys]
    title = tidy_name(record.shape.event or PurePath(file_name).stem)[:LONGEST_NAME] or _("Grand Melee")
    settings = record.settings if isinstance(record, Record) else for_new_event("radcon")
    event = create_event(organizer, title, settings, time_zone)
    try:
        with changing(event.pk):
            ids = {key: player.pk for key, player in zip(record.keys, register(event, players), strict=True)}
        # A long record takes seconds to play, so the lock is left free for live games meanwhile.
        actor = Actor(Role.ORGANIZER, organizer.get_username())
        writer = (
            _play(event, record, ids, actor)
            if isinstance(record, Record)
            else _play_pods(event, record, ids, actor)
        )
        with changing(event.pk):
            writer.save()
    except Exception:
        event.delete()
        raise
    return event


def _name(record: Record | PodRecord, key: str) -> str:
    name = tidy_name((record.shape.names or {}).get(key, key))
    if not 0 < len(name) <= LONGEST_NAME:
        words = {"key": key[:LONGEST_NAME], "most": LONGEST_NAME}
        raise BadRecord(_('the name of player "%(key)s" must have 1 to %(most)d characters') % words)
    return name


def _play(event: Event, record: Record, ids: dict[str, int], actor: Actor) -> Writer:
    game, steps = event.current_game(), list(record.steps(ids))
    game.uses_tables, game.seed = record.shape.floor is not None, record.shape.seed
    kept: dict[int, Snapshot] = {}
    writer, times = Writer(game, kept.__getitem__), _times(event, record.shape.started, steps)
    writer.append(record.start(ids), actor, next(times))
    for step, at in zip(steps, times, strict=True):
        if step.position - 1 in record.rewind_targets:
            kept[step.position] = game.snapshot
        writer.append(_tidied(step.action), actor, at, undoes=step.undoes)
    return writer


def _play_pods(event: Event, record: PodRecord, ids: dict[str, int], actor: Actor) -> PodWriter:
    with changing(event.pk):
        game = add_game(event, list(ids.values()), record.rules)
    steps, kept = list(record.steps(ids)), dict[int, PodGame]()
    writer, times = PodWriter(game, kept.__getitem__), _times(event, record.shape.started, steps)
    writer.append(record.start(ids), actor, next(times))
    for step, at in zip(steps, times, strict=True):
        assert writer.state is not None
        kept[step.position] = writer.state
        writer.append(_tidied(step.action), actor, at, undoes=step.undoes)
    return writer


def _times(event: Event, started: datetime | None, steps: Sequence[Step[Any]]) -> Iterator[datetime]:
    """The start's, and then each step's. One without a time has that of the one before."""
    at = started or next((step.at for step in steps if step.at), timezone.now())
    for moment in [at, *(step.at for step in steps)]:
        at = moment or at
        yield at if timezone.is_aware(at) else at.replace(tzinfo=event.zone)


def _tidied(action: A) -> A:
    """With any text that the file gave made fit to show."""
    texts = {name: getattr(action, name) for name in ("was", "name", "reason") if hasattr(action, name)}
    return replace(action, **{name: tidy_name(text) for name, text in texts.items()})
