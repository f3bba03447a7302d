"""Judges, their passes, and the markers that they cover."""

from collections.abc import Sequence
from itertools import count, islice

from django.utils import timezone
from django.utils.translation import gettext as _

from seating import share_markers
from tournaments.actions.changing import changing
from tournaments.errors import Refused
from tournaments.models import Cover, Event, Game, Judge, Pass, Role

MOST_JUDGES = 2000


def add_judges(event_id: int, names: Sequence[str]) -> None:
    with changing(event_id) as event:
        taken = {judge.name.casefold() for judge in event.judges.all()}
        for name in names:
            if name.casefold() in taken:
                raise Refused(_("Two judges would be called %(name)s. Add an initial.") % {"name": name})
            taken.add(name.casefold())
        _appoint(event, names)


def fill_judges(event_id: int, wanted: int) -> None:
    """Add judges known only by a number, until there are that many in all."""
    with changing(event_id) as event:
        taken = {judge.name for judge in event.judges.all()}
        free = (str(number) for number in count(len(taken) + 1) if str(number) not in taken)
        _appoint(event, list(islice(free, max(0, wanted - len(taken)))))


def remove_judge(event_id: int, judge: int) -> None:
    with changing(event_id) as event:
        event.judges.filter(pk=judge).delete()
        cover_markers(event.current_game())


def replace_pass(event_id: int, pass_id: int) -> None:
    """Revoke a code, and issue a new one in its place."""
    with changing(event_id) as event:
        if old := event.passes.filter(pk=pass_id).first():
            old.delete()
            event.passes.create(role=old.role, judge_id=old.judge_id, game_id=old.game_id)


def note_pass_used(held: Pass) -> None:
    if held.used_at is None:
        with changing(held.event_id) as event:
            event.passes.filter(pk=held.pk).update(used_at=timezone.now())


def cover_markers(game: Game) -> None:
    """Give every marker a judge, disturbing as few as possible. Call it inside `changing`."""
    if not game.started_at:
        return
    circle = game.snapshot.melee.circle
    markers = sorted(circle.markers, key=lambda number: circle.ring.position[circle.markers[number].player])
    judges = list(Judge.objects.filter(event=game.event_id).values_list("pk", flat=True))
    cover = dict(game.covers.values_list("marker", "judge"))
    moved = {m: judge for m, judge in share_markers(markers, judges, cover).items() if cover.get(m) != judge}
    game.covers.filter(marker__in=moved).delete()
    Cover.objects.bulk_create(Cover(game=game, marker=m, judge_id=judge) for m, judge in moved.items())


def _appoint(event: Event, names: Sequence[str]) -> None:
    if event.judges.count() + len(names) > MOST_JUDGES:
        raise Refused(_("An event can have at most %(most)d judges.") % {"most": MOST_JUDGES})
    judges = Judge.objects.bulk_create(Judge(event=event, name=name) for name in names)
    Pass.objects.bulk_create(Pass(event=event, role=Role.JUDGE, judge=judge) for judge in judges)
    cover_markers(event.current_game())
