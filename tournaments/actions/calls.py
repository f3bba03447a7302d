"""Calls for a judge, and the notes that judges make."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone
from django.utils.translation import gettext as _

from seating import reach
from tournaments.actions.changing import changing
from tournaments.actions.taps import Tap
from tournaments.errors import Refused
from tournaments.models import Call, Note
from tournaments.models.reading import existing
from tournaments.presence import connected
from tournaments.words.log import who_words


def call_judge(tap: Tap, player: int) -> None:
    """It stops the clocks of the turns that the player is in range of. A player has one call at a time."""
    with changing(tap.event_id) as event:
        game, now = existing(event.games.filter(pk=tap.game_id)), timezone.now()
        if not game.started_at or game.ended_at or player not in game.snapshot.melee.circle.seats:
            raise Refused(_("You are not in a running game. Raise your hand instead."))
        own = game.calls.filter(player=player)
        if own.filter(closed=None).exists() or own.filter(key=tap.key).exists():
            return
        circle = game.snapshot.melee.circle
        seen = reach(circle, player)
        stops = [player, *seen.in_range, *seen.entering]
        game.calls.create(
            player_id=player, key=tap.key, opened_at=now, opened=game.game_time(now), stops=stops
        )


def claim_call(tap: Tap, call_id: int) -> None:
    with _open_call(tap, call_id) as call:
        if call is None:
            raise Refused(_("That call is over already."))
        abandoned = call.judge_id is not None and not connected([call.judge_id])
        if call.claimed and call.judge_id != tap.actor.judge_id and not abandoned:
            raise Refused(_("%(judge)s is on the way already.") % {"judge": call.judge or _("Someone")})
        call.claimed, call.judge_id = True, tap.actor.judge_id
        call.save()


def close_call(tap: Tap, call_id: int) -> None:
    """Staff resolve any call, and a player withdraws their own."""
    with _open_call(tap, call_id) as call:
        if call and tap.actor.player_id in (None, call.player_id):
            call.closed = call.game.game_time(timezone.now())
            call.save()


def add_note(tap: Tap, player: int, kind: str, text: str) -> None:
    with changing(tap.event_id) as event:
        author = who_words(tap.actor.role, tap.actor.name)
        details = {"player_id": player, "kind": kind, "text": text, "author": author}
        Note.objects.get_or_create(event=event, key=tap.key, defaults=details)


def withdraw_note(tap: Tap, note_id: int) -> None:
    with changing(tap.event_id) as event:
        event.notes.filter(pk=note_id).delete()


@contextmanager
def _open_call(tap: Tap, call_id: int) -> Iterator[Call | None]:
    with changing(tap.event_id):
        yield Call.objects.filter(pk=call_id, game=tap.game_id, closed=None).first()
