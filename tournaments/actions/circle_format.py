"""Grand Melee as a format: its engine, and the rows that follow its snapshot."""

from collections.abc import Callable, Sequence
from datetime import datetime

from django.db.models import Q
from django.utils.translation import gettext_noop

from seating import Circle
from tournaments.actions.cover import rebalance
from tournaments.actions.seats import write_seats
from tournaments.log.circle import KINDS
from tournaments.log.formats import Format
from tournaments.log.kinds import Telling
from tournaments.models import GRAND_MELEE, Elimination, Game, Player, PlayerReport
from tournaments.stored import snapshot as circle_game
from tournaments.stored.entries import Logged, Start
from tournaments.stored.snapshot import Snapshot
from tournaments.words.log import consequence_words
from tournaments.words.refusals import SENTENCES


class CircleFormat(Format[Logged, Snapshot]):
    name = GRAND_MELEE
    snapshot = Snapshot
    kinds = KINDS
    refusals = SENTENCES
    too_late_to_undo = gettext_noop(
        "Play has gone on too far to undo that alone. The organizer can rewind, or set the flags."
    )

    def begin(self, start: Start, game_time: float) -> tuple[Snapshot, Sequence[object]]:
        return circle_game.begin(start, game_time)

    def advance(
        self,
        snapshot: Snapshot,
        action: Logged,
        number: int,
        game_time: float,
        snapshot_after: Callable[[int], Snapshot],
    ) -> tuple[Snapshot, Sequence[object]]:
        return circle_game.advance(snapshot, action, number, game_time, snapshot_after)

    def is_over(self, snapshot: Snapshot) -> bool:
        return snapshot.melee.circle.over

    def follow(self, game: Game, snapshot: Snapshot, at: datetime) -> None:
        game.snapshot, paused = snapshot, snapshot.melee.circle.paused
        if snapshot.melee.circle.rules.markers or snapshot.melee.circle.over:
            game.found_holders = None
        if game.paused_at and not paused:
            game.paused_for += (at - game.paused_at).total_seconds()
        game.paused_at = (game.paused_at or at) if paused else None

    def same_layout(self, before: Snapshot, after: Snapshot) -> bool:
        return _layout(before) == _layout(after)

    def save_rows(self, game: Game, before: Snapshot | None, after: Snapshot) -> None:
        seats = after.melee.circle.seats
        if before is None or before.melee.circle.seats != seats:
            write_seats(game, seats)
            newly_seated = set(seats).difference(before.melee.circle.seats) if before else ()
            unseated = set(before.melee.circle.seats).difference(seats) if before else ()
            Player.objects.filter(pk__in=unseated).update(checked_in=False)
            Player.objects.filter(
                Q(played=False) | Q(side_games_only=True) | Q(checked_in=False, pk__in=newly_seated),
                seats__game=game,
            ).update(played=True, checked_in=True, waiting=False, side_games_only=False)
        if before is None or _posts(before) != _posts(after):
            rebalance(game)
        _write_eliminations(game, before, after)
        if before:
            _close_reports(game, before.melee.circle, after.melee.circle)

    def consequences(self, told: Telling) -> list[str]:
        return consequence_words(told.outcomes, told.names, told.entry.game.snapshot.floor)

    def snapshot_of(self, game: Game) -> Snapshot:
        return game.snapshot


CIRCLE = CircleFormat()


def _close_reports(game: Game, before: Circle, after: Circle) -> None:
    """Those about players who have just left, or whose turn has just been reopened."""
    was_running = {turn.id for turn in before.running}
    reopened = [
        turn.player for turn in after.running if turn.id < before.next_turn and turn.id not in was_running
    ]
    left = after.ring.departed - before.ring.departed
    if left or reopened:
        settled = Q(player__in=left) | Q(player__in=reopened, kind=PlayerReport.Kind.PLAYING)
        game.reports.filter(settled, closed=False).update(closed=True)


def _write_eliminations(game: Game, before: Snapshot | None, after: Snapshot) -> None:
    if before and before.melee.departures is after.melee.departures:
        return
    old, new = _departures(before), _departures(after)
    if stale := [player for player in old if old[player] != new.get(player)]:
        game.eliminations.filter(player__in=stale).update(stands=False)
    fresh = [after.melee.departures[player] for player in new if new[player] != old.get(player)]
    if not fresh:
        return
    entries = game.log.filter(number__in={after.left_in[departure.player] for departure in fresh})
    entry_ids = dict(entries.values_list("number", "pk"))
    Elimination.objects.bulk_create(
        (
            Elimination(
                game=game,
                entry_id=entry_ids[after.left_in[departure.player]],
                player_id=departure.player,
                neighbour_id=departure.neighbour,
                scorer_id=departure.scorer,
                cause=departure.cause,
            )
            for departure in fresh
        ),
        update_conflicts=True,
        unique_fields=["entry", "player"],
        update_fields=["neighbour", "scorer", "cause", "stands"],
    )


def _departures(snapshot: Snapshot | None) -> dict[int, object]:
    if snapshot is None:
        return {}
    return {
        player: (number, snapshot.melee.departures[player]) for player, number in snapshot.left_in.items()
    }


def _posts(snapshot: Snapshot) -> object:
    return snapshot.melee.circle.markers.keys(), snapshot.floor and snapshot.floor.gone


def _layout(snapshot: Snapshot) -> object:
    """What the end of a turn can change besides the markers' places."""
    circle = snapshot.melee.circle
    departed_holders = {marker.player for marker in circle.markers.values()}.intersection(circle.departed)
    return circle.markers.keys(), circle.gaps, circle.ending, departed_holders, snapshot.floor
