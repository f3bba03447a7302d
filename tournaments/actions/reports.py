"""What players report from their own phones, and how others accept or reject it."""

from django.utils import timezone
from django.utils.translation import gettext as _

from seating import LEFT
from seating.actions import Depart, Seen
from tournaments.actions.catching_up import FEW_TURNS, see, weigh
from tournaments.actions.changing import change_layout, changing, locking
from tournaments.actions.departures import SAME_NEWS, decide_departure, refuse_second_departure
from tournaments.actions.play import perform, refuse_judges_work
from tournaments.actions.taps import Decision, Receipt, Tap, entry_with_key, refusals_in_words
from tournaments.errors import Moot, Refused
from tournaments.models import Event, Game, PlayerReport
from tournaments.models.reading import existing
from tournaments.stored.entries import Logged

OUT, PLAYING = PlayerReport.Kind.OUT, PlayerReport.Kind.PLAYING


def report_out(tap: Tap, player: int, by: int | None) -> Receipt | None:
    """Of themselves or their left neighbour. It counts at once if the other has reported the same."""
    with changing(tap.event_id) as event:
        game, reporter = _running(event, tap), tap.actor.player_id or 0
        circle = game.snapshot.melee.circle
        if game.reports.filter(key=tap.key).exists():
            return None
        if not entry_with_key(game.pk, tap.key):
            refuse_second_departure(game, [player])
            if not circle.ring.is_living(reporter) or player not in (
                reporter,
                circle.ring.neighbour(reporter, LEFT),
            ):
                raise Refused(_("You can report only yourself or your left neighbour. Call a judge."))
        earlier = game.reports.filter(kind=OUT, player=player).order_by("closed", "-pk").first()
        by = by if by in circle.seats else None
        if earlier and entry_with_key(game.pk, tap.key):
            return accept(tap, earlier.pk)
        if not (earlier and earlier.is_open(circle)):
            _file(game, tap, OUT, player, by)
        elif earlier.other_player(circle) == reporter:
            if by == earlier.by_id:
                return accept(tap, earlier.pk)
            game.reports.filter(pk=earlier.pk).update(disputed=True)
        return None


def report_playing(tap: Tap, sure: bool) -> Receipt | None:
    """A small catch-up applies at once. None if it waits for the staff. Raises `Unsure` to ask the player."""
    player = tap.actor.player_id or 0
    with locking(tap.event_id):
        game = _running(existing(Event.objects.filter(pk=tap.event_id)), tap)
        refuse_judges_work(game, tap.actor)
        circle = game.snapshot.melee.circle
        with refusals_in_words(game):
            catch_up = weigh(circle, player)
        small = catch_up.turns <= FEW_TURNS and not catch_up.goes_far and not sure
        if small or not catch_up.turns or (catch_up.has_just_played and not sure):
            return see(tap, player)
        earlier = game.reports.filter(kind=PLAYING, player=player)
        if not any(each.key == tap.key or each.is_open(circle) for each in earlier):
            _file(game, tap, PLAYING, player)
            change_layout(game.event)
        return None


def accept(tap: Tap, report_id: int, sure_of: int | None = None) -> Receipt:
    """By the staff, or by the other player. A departure keeps the time of its report.

    `sure_of` is how many turns the screen said that a catch-up would end.
    """

    def decide(game: Game) -> Decision[Logged]:
        report = _open_report(game, report_id)
        if tap.actor.player_id not in (None, report.other_player(game.snapshot.melee.circle)):
            raise Refused(_("Somebody else has to agree to that."))
        if report.kind == OUT:
            return decide_departure(game, Depart((report.player_id,), report.by_id), report.at)
        if sure_of is not None and weigh(game.snapshot.melee.circle, report.player_id).turns > sure_of:
            raise Refused(_("That would now end more turns. Check it and accept again."))
        game.reports.filter(pk=report.pk).update(closed=True)
        change_layout(game.event)
        return Decision(Seen(report.player_id))

    return perform(tap, decide)


def reject(tap: Tap, report_id: int) -> bool:
    """The staff and its reporter close it. False if the other player leaves it to the staff."""
    with changing(tap.event_id) as event:
        game = _running(event, tap)
        report = _open_report(game, report_id)
        if tap.actor.player_id in (None, report.reporter_id):
            report.closed = True
        elif tap.actor.player_id == report.other_player(game.snapshot.melee.circle):
            report.disputed = True
        else:
            raise Refused(_("That report is not about you."))
        report.save()
        return report.closed


def _running(event: Event, tap: Tap) -> Game:
    game = existing(event.series().filter(pk=tap.game_id))
    if not game.started_at:
        raise Refused(_("The game has not started yet."))
    return game


def _open_report(game: Game, report_id: int) -> PlayerReport:
    report = game.reports.filter(pk=report_id).first()
    if report is None or not report.is_open(game.snapshot.melee.circle):
        raise Moot(_("That report has been dealt with already."))
    return report


def _file(game: Game, tap: Tap, kind: str, player: int, by: int | None = None) -> None:
    at = min(tap.at or timezone.now(), game.ended_at or timezone.now())
    if game.ended_at and timezone.now() > game.ended_at + SAME_NEWS:
        raise Refused(_("That game is over."))
    taken = game.snapshot.melee.circle.tally(player).taken
    game.reports.create(
        kind=kind,
        player_id=player,
        reporter_id=tap.actor.player_id or 0,
        by_id=by,
        turns_taken=taken,
        key=tap.key,
        at=at,
    )
