"""Who is where in a Grand Melee: seats, chairs and judges, before the start as well as after."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from django.db.models import Q
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from scoring import Melee
from seating import LEFT, RIGHT, Circle, Floor, reach, start, turns_at_risk
from seating.circle import RealMarkers
from tournaments.game_settings import GameSettings
from tournaments.models import Call, Cover, Event, Judge, PlayerReport
from tournaments.names import search_key
from tournaments.presence import connected
from tournaments.screens.attendance import Attendance
from tournaments.screens.event_scene import EventScene, database_property, layout_property
from tournaments.stored.snapshot import without_lapsed_steps
from tournaments.words.floor import chair_words, tables_words
from tournaments.words.real_markers import count_words, order_words
from tournaments.words.rules import head_count_words


class HallScene(EventScene):
    @cached_property
    def started(self) -> bool:
        return self.game.started_at is not None

    @layout_property
    def attendance(self) -> Attendance:
        return Attendance(self.registered, self.names, self.event.cap)

    @database_property
    def has_rehearsal(self) -> bool:
        return Event.objects.filter(rehearsal_of=self.event).exists()

    @layout_property
    def settings(self) -> GameSettings:
        """With the rules as they stand, since the organizer may have switched to or from real markers."""
        return replace(self.game.settings, rules=self.circle.rules) if self.started else self.game.settings

    @database_property
    def seats(self) -> list[int]:
        return list(self.circle.seats) if self.started else self.game.seat_order()

    @layout_property
    def seating(self) -> list[tuple[int, str, str]]:
        """Each player's id, name and short place."""
        return [(player, self.names[player], self.short_place(player)) for player in self.seats]

    @layout_property
    def living_seats(self) -> list[tuple[int, str, str]]:
        return [seat for seat in self.seating if self.circle.ring.is_living(seat[0])]

    @layout_property
    def roster(self) -> SafeString:
        """The same as list items, which a template takes too long over."""
        return format_html_join("\n", '<li value="{0}" title="{2}">{1}</li>', self.living_seats)

    @layout_property
    def marker_count(self) -> str:
        return count_words(self.real_markers.count) if self.real_markers else ""

    @layout_property
    def by_name(self) -> list[tuple[int, str, str]]:
        """The same, for those who are still in, in the order of the alphabet."""
        seats = (seat for seat in self.seating if not self.running or self.circle.ring.is_living(seat[0]))
        return sorted(seats, key=lambda seat: search_key(seat[1]))

    @property
    def head_count(self) -> str:
        return head_count_words(self.settings, len(self.seats))

    @database_property
    def judges(self) -> list[Judge]:
        return list(self.event.judges.select_related("entry_pass"))

    @layout_property
    def judges_by_id(self) -> dict[int, Judge]:
        return {judge.pk: judge for judge in self.judges}

    @cached_property
    def connected(self) -> frozenset[int]:
        return connected(judge.pk for judge in self.judges)

    @database_property
    def covers(self) -> list[tuple[Cover, Judge]]:
        return [(cover, self.judges_by_id[cover.judge_id]) for cover in self.game.covers.all()]

    @layout_property
    def followers(self) -> dict[int, Judge]:
        """By marker, dropped ones included."""
        return {cover.marker: judge for cover, judge in self.covers if cover.marker}

    @layout_property
    def zones(self) -> dict[tuple[int, int], Judge]:
        """By table and side."""
        return {(cover.table, cover.side): judge for cover, judge in self.covers if cover.table}

    def zone_judge(self, player: int) -> Judge | None:
        """For a departed player whose table has gone, it is their right-hand neighbour's."""
        if not (self.zones and self.floor):
            return None
        chair = self.floor.chairs[player]
        if chair.table in self.floor.gone:
            chair = self.floor.chairs[self.circle.ring.neighbour(player, RIGHT)]
        return self.zones.get((chair.table, self.floor.side(chair)))

    @layout_property
    def floor(self) -> Floor | None:
        return self.game.snapshot.floor if self.started else self.game.starting_floor(self.seats)

    @cached_property
    def checklist(self) -> Floor | None:
        """The floor, while it has steps that are neither ticked off nor lapsed."""
        if not self.running:
            return None
        floor = without_lapsed_steps(self.game.snapshot, self.game.game_time(self.now)).floor
        return floor if floor and (floor.moving or floor.clearing) else None

    @property
    def tables_to_clear(self) -> str:
        floor = self.checklist
        return tables_words(floor.clearing, floor) if floor and floor.clearing else ""

    @layout_property
    def seat_numbers(self) -> dict[int, int]:
        return {player: number for number, player in enumerate(self.seats, start=1)}

    def place(self, player: int) -> str:
        """Where to find them."""
        if player not in self.seat_numbers:
            return ""
        if self.floor:
            return chair_words(self.floor.chairs[player], self.floor)
        return _("Seat %(seat)d") % {"seat": self.seat_numbers[player]}

    def short_place(self, player: int) -> str:
        """Their table's label and their chair, as in 201·3, or else their seat's number."""
        if self.floor is None:
            return str(self.seat_numbers[player])
        chair = self.floor.chairs[player]
        return f"{self.floor.table(chair.table).label}·{chair.number}"

    def player_choices(self, players: Iterable[int]) -> list[tuple[int, str]]:
        choices = [(player, f"{self.names[player]} ({self.short_place(player)})") for player in players]
        return sorted(choices, key=lambda choice: choice[1].casefold())

    @property
    def building_until(self) -> int | None:
        """In the server's milliseconds."""
        until = self.game.building_until
        return round(until.timestamp() * 1000) if until and not self.started else None

    @layout_property
    def running(self) -> bool:
        return self.started and not self.circle.over

    @property
    def over(self) -> bool:
        return self.started and self.circle.over

    @property
    def melee(self) -> Melee:
        return self.game.snapshot.melee

    @property
    def circle(self) -> Circle:
        return self.melee.circle

    @layout_property
    def in_waves(self) -> bool:
        return self.settings.rules.markers and self.settings.rules.pace == "wave"

    @cached_property
    def at_risk(self) -> dict[int, int]:
        return turns_at_risk(self.circle) if self.started else {}

    @database_property
    def clock_calls(self) -> list[Call]:
        """The calls that are open, or recent enough to have held up a running turn."""
        if not self.started:
            return []
        clocks = self.game.snapshot.clocks
        oldest = min((clocks[turn.id].began for turn in self.circle.running), default=self.now.timestamp())
        return list(self.game.calls.filter(Q(closed=None) | Q(closed__gt=oldest)))

    @property
    def stop_passed(self) -> bool:
        """The hard stop has come, and time has not been called."""
        stop = self.game.stop_at
        return stop is not None and stop <= self.now and self.running and self.circle.final_turns is None

    @database_property
    def unclosed_reports(self) -> list[PlayerReport]:
        return list(self.game.reports.filter(closed=False))

    @cached_property
    def reports(self) -> list[PlayerReport]:
        return [report for report in self.unclosed_reports if report.is_open(self.circle)]

    @layout_property
    def real_markers(self) -> RealMarkers | None:
        """Before the start, as they will be."""
        rules = self.settings.rules
        if rules.markers or self.over or len(self.seats) < 2:
            return None
        return (self.circle if self.started else start(rules, self.seats)[0]).real_markers

    @layout_property
    def marker_orders(self) -> list[str]:
        """The latest, and then earlier ones that changed the count, which may still be outstanding."""
        orders = [
            order
            if order.after is None
            else replace(order, after=self.circle.ring.neighbour(order.seat, RIGHT))
            for order in (self.real_markers.orders if self.real_markers else ())
        ]
        return [order_words(order, self.names, self.floor) for order in reversed(orders)]

    @layout_property
    def first_holders(self) -> list[tuple[int, str, str]]:
        """Those who are to be given a real marker, as in `seating`."""
        holders = set(self.real_markers.holders if self.real_markers else ())
        return [seat for seat in self.seating if seat[0] in holders]

    @property
    def found_holders(self) -> list[int]:
        found = (player for players in (self.game.found_holders or {}).values() for player in players)
        return [player for player in dict.fromkeys(found) if self.circle.ring.is_living(player)]

    def can_attack(self, player: int) -> bool:
        """Under the modern rules, not while their left neighbour is still entering range."""
        circle = self.circle
        if self.settings.preset != "modern" or not circle.gaps:
            return True
        return circle.ring.neighbour(player, LEFT) not in reach(circle, player).entering

    @layout_property
    def players_by_judge(self) -> dict[int, list[int]]:
        """Those who are still in at each zone's tables, in the order of the circle."""
        zones: dict[int, list[int]] = {}
        for player in self.circle.living if self.started else []:
            if judge := self.zone_judge(player):
                zones.setdefault(judge.pk, []).append(player)
        return zones
