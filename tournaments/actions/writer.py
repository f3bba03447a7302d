"""The one place that appends to a game's log and keeps its other rows in step."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import TypeVar

from django.db.models import Q

from tournaments.access import Actor
from tournaments.actions.changing import change_layout
from tournaments.actions.cover import rebalance
from tournaments.actions.seats import write_seats
from tournaments.log import codec
from tournaments.log.entries import Logged, Start
from tournaments.log.history import History
from tournaments.log.patches import back_patch
from tournaments.log.snapshot import Snapshot, advance, begin
from tournaments.models import Elimination, Game, LogEntry, Player

A = TypeVar("A")
H = TypeVar("H")


def next_entry(
    game: Game,
    kinds: codec.Kinds[A, H],
    action: A,
    happened: Iterable[H],
    snapshots: tuple[object | None, object],
    actor: Actor,
    at: datetime,
    key: str,
    undoes: int | None,
) -> LogEntry:
    """Unsaved, for a game of either format. `snapshots` are those before and after it."""
    before, after = snapshots
    game.version += 1
    return LogEntry(
        game=game,
        number=game.version,
        at=at,
        role=actor.role,
        actor=actor.name,
        judge_id=actor.judge_id,
        key=key,
        kind=kinds.names[type(action)],
        action_data=codec.dump(action),
        outcome_data=kinds.dump_outcomes(happened),
        back_patch=[] if before is None else back_patch(before, after),
        undoes=undoes,
    )


class Writer:
    """`append` works in memory. `save` writes everything, and must be called inside `changing`."""

    def __init__(self, game: Game, after_entry: Callable[[int], Snapshot] | None = None) -> None:
        self.game = game
        self.after_entry = after_entry or History(game).after_entry
        self.saved = game.snapshot if game.started_at else None
        self.entries: list[LogEntry] = []

    def append(
        self, action: Logged, actor: Actor, at: datetime, key: str = "", undoes: int | None = None
    ) -> LogEntry:
        """Raises the engine's `Refusal` if the action is illegal."""
        game, before = self.game, None
        if isinstance(action, Start):
            after, happened = begin(action, game.game_time(at))
            game.started_at = at
        else:
            before = game.snapshot
            after, happened = advance(before, action, game.version + 1, game.game_time(at), self.after_entry)
        game.snapshot = after
        self._keep_time(at)
        self.entries.append(
            next_entry(game, codec.KINDS, action, happened, (before, after), actor, at, key, undoes)
        )
        return self.entries[-1]

    def save(self) -> None:
        game, before, after = self.game, self.saved, self.game.snapshot
        game.snapshot_data = codec.dump_snapshot(after)
        if (
            before
            and all(entry.kind == "done" for entry in self.entries)
            and _layout(before) == _layout(after)
        ):
            game.save(update_fields=["snapshot_data", "version"])
        else:
            game.save()
            change_layout(game.event)
        LogEntry.objects.bulk_create(self.entries)
        circle = after.melee.circle
        if before is None or before.melee.circle.seats != circle.seats:
            write_seats(game, circle.seats)
            Player.objects.filter(Q(played=False) | Q(pods_only=True), seats__game=game).update(
                played=True, checked_in=True, waiting=False, pods_only=False
            )
        if before is None or _posts(before) != _posts(after):
            rebalance(game)
        self._write_eliminations(before, after)
        self.saved, self.entries = after, []

    def _keep_time(self, at: datetime) -> None:
        game, circle = self.game, self.game.snapshot.melee.circle
        game.ended_at = (game.ended_at or at) if circle.over else None
        if game.paused_at and not circle.paused:
            game.paused_for += (at - game.paused_at).total_seconds()
        game.paused_at = (game.paused_at or at) if circle.paused else None

    def _write_eliminations(self, before: Snapshot | None, after: Snapshot) -> None:
        if before and before.melee.departures is after.melee.departures:
            return
        old, new = _departures(before), _departures(after)
        if stale := [player for player in old if old[player] != new.get(player)]:
            self.game.eliminations.filter(player__in=stale).update(stands=False)
        fresh = [after.melee.departures[player] for player in new if new[player] != old.get(player)]
        if not fresh:
            return
        entries = self.game.log.filter(number__in={after.left_in[departure.player] for departure in fresh})
        entry_ids = dict(entries.values_list("number", "pk"))
        Elimination.objects.bulk_create(
            (
                Elimination(
                    game=self.game,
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
