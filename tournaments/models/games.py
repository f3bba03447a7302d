from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any

from django.db import models
from django.utils import timezone

from seating import Floor
from seating.chart import NUMBERED_SEATS, Chart
from seating.floor import set_out
from tournaments.game_settings import GameSettings
from tournaments.models.staff import Judge, Role
from tournaments.room.tables import suggested_room
from tournaments.stored import codec
from tournaments.stored.snapshot import Snapshot

GRAND_MELEE = "grand-melee"
JUST_PASSED = timedelta(hours=4)
"""A stop time that long ago, or less, is today's and not tomorrow's."""


class Game(models.Model):
    """The circle's game, or a side game of another format. The typed properties are the circle's."""

    event = models.ForeignKey("Event", models.CASCADE, related_name="games")
    number = models.PositiveIntegerField(default=1)
    format = models.CharField(max_length=32, default=GRAND_MELEE)
    follows = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    """The game of which it is the rematch."""
    settings_data = models.JSONField()
    arranged = models.BooleanField(default=False)
    """The seats have been drawn, or set by hand."""
    seed = models.PositiveIntegerField(null=True)
    seats_registered = models.BooleanField(default=False)
    """Players who have a place get a chair before they check in."""
    chart_data = models.JSONField(null=True)
    """The seating, once it is published. After the start, only a game without tables needs it."""
    uses_tables = models.BooleanField(default=True)
    room_data = models.JSONField(null=True)
    """The room as described. Without one, the tables are whatever suits the head count."""
    earlier_rooms = models.JSONField(default=list)
    """For the editor's Undo: what `uses_tables` and `room_data` were, the latest last."""
    postponed = models.CharField(max_length=16, blank=True)
    """The seating whose table plan has been put off."""
    frees_tables_early = models.BooleanField(default=False)
    """Tables must be handed back, although that takes more moves."""
    zones = models.BooleanField(null=True)
    own_turns = models.BooleanField(null=True)
    """Players may end their own turns. Null, here and in `zones`, leaves it to the number of judges."""
    found_holders = models.JSONField(null=True)
    """While the organizer asks who holds a real marker: the players that each judge has found, by judge."""
    stop_time = models.TimeField(null=True)
    stop_set_at = models.DateTimeField(null=True)
    planned_minutes = models.PositiveIntegerField(null=True)
    """Without a stop time, the start sets one that much later."""
    building_until = models.DateTimeField(null=True)

    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    paused_at = models.DateTimeField(null=True)
    paused_for = models.FloatField(default=0)
    """Seconds, over all finished pauses."""
    version = models.PositiveIntegerField(default=0)
    """The number of the latest log entry."""
    snapshot_data = models.TextField(blank=True)
    """JSON, kept as text so that reading it costs nothing when it is remembered."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "format", "number"], name="games_are_numbered")
        ]

    def __str__(self) -> str:
        return f"game {self.number}"

    @property
    def settings(self) -> GameSettings:
        return codec.load(GameSettings, self.settings_data)

    @cached_property
    def snapshot(self) -> Snapshot:
        """Only a game that has started has one."""
        return codec.load_snapshot(Snapshot, self.snapshot_data)

    @property
    def set_up(self) -> dict[str, Any]:
        """The fields that a following game, or a clone, starts with."""
        return {
            name: getattr(self, name)
            for name in ("settings_data", "uses_tables", "room_data", "frees_tables_early")
        }

    def game_time(self, moment: datetime) -> float:
        """Seconds on a clock that stands still during pauses."""
        return (self.paused_at or moment).timestamp() - self.paused_for

    @property
    def stop_at(self) -> datetime | None:
        """When the hall's clocks read the stop time, around the start or, if later, when it was set."""
        if self.stop_time is None or self.stop_set_at is None:
            return None
        after = max(self.started_at or timezone.now(), self.stop_set_at) - JUST_PASSED
        zone = self.event.zone
        days = (after.astimezone(zone).date() + timedelta(days=later) for later in (0, 1))
        stops = (datetime.combine(day, self.stop_time, zone).astimezone(UTC) for day in days)
        return next(stop for stop in stops if stop > after)

    @property
    def chart(self) -> Chart | None:
        return codec.load(Chart, self.chart_data) if self.chart_data else None

    def room(self, players: int) -> Floor:
        if self.room_data:
            return codec.load(Floor, self.room_data)
        return suggested_room(players, chart.tables if (chart := self.chart) else 1)

    def chart_room(self, players: int) -> Floor:
        """The room that its chart's places are in."""
        return self.room(players) if self.uses_tables else NUMBERED_SEATS

    def starting_floor(self, seats: Sequence[int]) -> Floor | None:
        """None if the game has no tables, or the players do not fit."""
        if not self.uses_tables:
            return None
        if (chart := self.chart) is None:
            return set_out(self.room(len(seats)), seats)
        floor = chart.floor(self.room(len(seats)))
        return replace(floor, chairs={player: floor.chairs[player] for player in seats})

    def seat_numbers(self, seats: Sequence[int]) -> dict[int, int]:
        """Counted from 1, unless they were published for a game without tables."""
        if self.uses_tables or (chart := self.chart) is None:
            return {player: number for number, player in enumerate(seats, start=1)}
        reseatings = self.snapshot.melee.reseatings if self.started_at else ()
        return chart.seat_numbers(seats, [(r.player, r.other) for r in reseatings if r.other is not None])

    def staffing(self, judges: int, markers: int) -> tuple[bool, bool]:
        """Whether judges have zones, and whether players end their own turns. Both, if judges are few."""
        few = 0 < judges < markers
        zones = (few or not markers) if self.zones is None else self.zones
        return zones and self.uses_tables, few if self.own_turns is None else self.own_turns

    def first_game(self) -> "Game":
        """Of a run of rematches."""
        return self.follows.first_game() if self.follows else self

    def with_rematches(self) -> list["Game"]:
        """Itself, its rematch, that one's rematch, and so on."""
        following = Game.objects.filter(follows=self).first()
        return [self, *(following.with_rematches() if following else [])]

    def seat_order(self) -> list[int]:
        return list(self.seats.values_list("player_id", flat=True))


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    player = models.ForeignKey("Player", models.CASCADE, related_name="seats")
    position = models.PositiveIntegerField()
    """From 1, leftward."""

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["game", "player"], name="one_seat_for_a_player"),
            models.UniqueConstraint(fields=["game", "position"], name="one_player_in_a_seat"),
        ]

    def __str__(self) -> str:
        return f"seat {self.position}"


class LogEntry(models.Model):
    """Never changed once written."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="log")
    number = models.PositiveIntegerField()
    at = models.DateTimeField()
    role = models.CharField(max_length=16, choices=Role)
    actor = models.CharField(max_length=150, blank=True)
    judge = models.ForeignKey(Judge, models.SET_NULL, null=True, related_name="+")
    key = models.CharField(max_length=64, blank=True)
    """Chosen by the screen that tapped, so that a retry is applied once."""
    kind = models.CharField(max_length=32)
    action_data = models.JSONField()
    outcome_data = models.JSONField()
    back_patch = models.JSONField()
    """Turns the snapshot after this entry into the one before it."""
    undoes = models.PositiveIntegerField(null=True)
    """The number of the entry that this one puts right."""

    class Meta:
        indexes = [models.Index(fields=["game", "kind", "number"]), models.Index(fields=["game", "undoes"])]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="entries_are_numbered"),
            models.UniqueConstraint(
                fields=["game", "key"], condition=~models.Q(key=""), name="a_tap_counts_once"
            ),
        ]

    def __str__(self) -> str:
        return f"entry {self.number}: {self.kind}"


class Elimination(models.Model):
    """A departure. One that was undone stays, with `stands` false."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="eliminations")
    entry = models.ForeignKey(LogEntry, models.CASCADE, related_name="eliminations")
    player = models.ForeignKey("Player", models.RESTRICT, related_name="+")
    neighbour = models.ForeignKey("Player", models.RESTRICT, related_name="+")
    scorer = models.ForeignKey("Player", models.RESTRICT, null=True, related_name="+")
    cause = models.CharField(max_length=16)
    stands = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "player"], name="a_player_leaves_once")]

    def __str__(self) -> str:
        return f"player {self.player_id} left"
