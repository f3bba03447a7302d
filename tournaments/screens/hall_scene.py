"""Who is where in a Grand Melee: seats, chairs and judges, before the start as well as after."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from functools import cached_property

from django.conf import settings as site_settings
from django.db.models import Q
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from scoring import Melee
from seating import LEFT, RIGHT, Circle, Floor, reach, start, turns_at_risk
from seating.chart import Chart
from seating.circle import RealMarkers
from seating.table_plans import leaves_a_hole
from tournaments.actions.seats import spread_out
from tournaments.game_settings import GameSettings
from tournaments.models import Call, Cover, Event, Judge, PlayerReport
from tournaments.names import search_key
from tournaments.presence import connected
from tournaments.screens.attendance import Attendance
from tournaments.screens.event_scene import EventScene, database_property, layout_property
from tournaments.screens.roll_call import CalledTable, roll_call
from tournaments.stored.snapshot import without_lapsed_steps
from tournaments.words.floor import chair_words, place_words, tables_words
from tournaments.words.real_markers import count_words, order_words
from tournaments.words.rules import head_count_words, house_rule_words
from tournaments.words.time_calls import laps_title, real_laps_words


class HallScene(EventScene):
    @cached_property
    def started(self) -> bool:
        return self.game.started_at is not None

    @layout_property
    def attendance(self) -> Attendance:
        return Attendance(self.registered, self.names, self.event.cap)

    @database_property
    def rehearsal_code(self) -> str | None:
        return Event.objects.filter(rehearsal_of=self.event).values_list("code", flat=True).first()

    @database_property
    def real_game_has_begun(self) -> bool:
        """Since this rehearsal did."""
        if self.event.rehearsal_of_id is None:
            return False
        return self.event.real.series().filter(started_at__gt=self.event.created_at, ended_at=None).exists()

    @property
    def has_simulated_judges(self) -> bool:
        """They stand in for any judge who is not connected."""
        return self.event.rehearsal_of_id is not None or bool(site_settings.DEMO)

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

    @property
    def starters_count(self) -> str:
        return head_count_words(self.settings, len(self.starters))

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
        if not (floor := self.checklist) or not floor.clearing:
            return ""
        tables = tables_words(floor.clearing, floor)
        with_them = replace(floor, gone=tuple(table for table in floor.gone if table not in floor.clearing))
        slide = _("%(tables)s, and slide the others together") % {"tables": tables}
        return slide if leaves_a_hole(with_them, floor.clearing) else tables

    @property
    def tables_to_fetch(self) -> str:
        floor = self.checklist
        return tables_words(floor.fetching, floor) if floor and floor.fetching and floor.moving else ""

    @layout_property
    def seat_numbers(self) -> dict[int, int]:
        return self.game.seat_numbers(self.seats)

    @layout_property
    def starters(self) -> list[int]:
        """Those who have a seat and are here."""
        here = {player.pk for player in self.registered if player.checked_in}
        return [player for player in self.seats if self.started or player in here]

    @property
    def awaited(self) -> int:
        """How many have a chair, and are not checked in."""
        return len(self.seats) - len(self.starters)

    @layout_property
    def chart(self) -> Chart | None:
        """Drawn seats before the start, as they are or would be published."""
        if self.started or not self.game.arranged:
            return None
        return self.game.chart or spread_out(self.game, self.seats)

    @property
    def published(self) -> bool:
        return self.game.chart_data is not None

    @layout_property
    def changed_places(self) -> list[tuple[int, str, str]]:
        """Each player who has yet to be told their place, with their name and the place that they know."""
        chart = self.chart
        rows = [(p, self.names[p], place_words(chart.told.get(p))) for p in chart.changed] if chart else []
        return sorted(rows, key=lambda row: search_key(row[1]))

    @property
    def reseated(self) -> list[tuple[int, str, str]]:
        """Those of them who know another place."""
        return [row for row in self.changed_places if row[2]]

    @layout_property
    def roll_call(self) -> list[CalledTable]:
        room = self.game.chart_room(len(self.seats)) if self.chart else None
        return roll_call(self.chart, room, self.names, set(self.starters)) if self.chart and room else []

    @property
    def tables_ready(self) -> int:
        return sum(table.ready for table in self.roll_call)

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
        return self.running and (stop := self.game.stop_at) is not None and stop <= self.now

    def clock_time(self, moment: datetime) -> str:
        """On the hall's clocks."""
        return f"{moment.astimezone(self.event.zone):%H:%M}"

    @property
    def time_call(self) -> str:
        """The correction that takes the game towards its end."""
        if self.circle.time_called:
            return "end"
        return "last-laps" if self.settings.last_laps else "end" if self.real_markers else "call-time"

    @property
    def laps_title(self) -> str:
        return laps_title(self.circle.laps) if self.running and self.circle.laps else ""

    @property
    def real_laps(self) -> list[str]:
        return (
            real_laps_words(self.circle.laps)
            if self.real_markers and self.started and self.circle.laps
            else []
        )

    @layout_property
    def house_rules(self) -> list[str]:
        return house_rule_words(self.settings)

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
        if rules.markers or self.over or len(self.starters) < 2:
            return None
        return (self.circle if self.started else start(rules, self.starters)[0]).real_markers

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
