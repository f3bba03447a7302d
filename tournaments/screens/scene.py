"""A Grand Melee at one version, as its screens show it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cached_property
from math import ceil

from django.utils import timezone

import scoring
from scoring import Standing
from seating.moves import MovePlayers
from seating.outlook import turns_until_each
from tournaments.backup_trouble import troubles
from tournaments.log.formats import format_of
from tournaments.log.history import History
from tournaments.models import Award, Game, Judge, Role
from tournaments.pace import seconds_left
from tournaments.presence import connected
from tournaments.screens.calls import ESCALATE_AFTER, OpenCall, escalates_at, open_calls
from tournaments.screens.cards import TurnCard, turn_cards
from tournaments.screens.event_scene import LogLine, database_property, layout_property
from tournaments.screens.finish_by import FinishBy, finish_by, time_to_end
from tournaments.screens.hall_scene import HallScene
from tournaments.screens.hold_ups import overdue_at
from tournaments.screens.needs import Need, needs
from tournaments.screens.notices import Notice, notices
from tournaments.screens.plans import Step, plan_title, proposal, steps
from tournaments.screens.series import Prize, Series
from tournaments.screens.winnings import winnings
from tournaments.stored.snapshot import STEPS_LAPSE_AFTER, seating_fingerprint
from tournaments.words.phrases import CAUSES, named
from tournaments.words.prizes import goods_words
from tournaments.words.story import story_words

FEED_LENGTH = 12
RECENT_ENTRIES = 6


@dataclass(frozen=True)
class PlayerRow:
    id: int
    name: str
    seat: int
    short_place: str
    standing: Standing

    @property
    def fate(self) -> str:
        departure = self.standing.departure
        return str(CAUSES[departure.cause]) if departure else ""


@dataclass(frozen=True)
class FeedItem:
    id: int
    time: str
    player: str
    scorer: str | None


class Scene(HallScene):
    """Most of what this adds to the hall, which is turns, calls and points, needs a game that has started."""

    def is_current(self) -> bool:
        """A scene also goes out of date by itself: as judges come and go, and when a deadline passes."""
        passed = self.next_deadline is not None and self.next_deadline <= timezone.now()
        same = self.connected == connected(j.pk for j in self.judges) and self.backup_troubles == troubles()
        return super().is_current() and not passed and same

    @cached_property
    def backup_troubles(self) -> tuple[str, ...]:
        return troubles()

    @cached_property
    def next_deadline(self) -> datetime | None:
        due = [
            self.game.stop_at,
            *((plan.warn_at, plan.call_at) if (plan := self.finish_by) else ()),
            self.checklist
            and datetime.fromtimestamp(
                self.game.snapshot.moves_asked_at + STEPS_LAPSE_AFTER + self.game.paused_for, self.event.zone
            ),
            *map(escalates_at, self.clock_calls),
            *(report.at + ESCALATE_AFTER for report in self.reports),
            *map(overdue_at, self.cards if self.started else []),
        ]
        return min((moment for moment in due if moment and moment > self.now), default=None)

    @cached_property
    def needs(self) -> list[Need]:
        return needs(self, self.cards, self.calls, self.proposal) if self.started else []

    def needs_of(self, role: Role, judge: Judge | None = None) -> list[Need]:
        if role == Role.JUDGE:
            return [need for need in self.needs if judge and need.is_for(judge)]
        return [need for need in self.needs if (need.at_table if role == Role.TABLE else need.on_console)]

    @database_property
    def played_games(self) -> list[Game]:
        return list(self.event.series().exclude(started_at=None))

    @database_property
    def side_games_alone(self) -> list[Game]:
        """Until a Grand Melee has started, the awards are theirs."""
        return [] if self.played_games else list(self.event.games.exclude(started_at=None).order_by("number"))

    @database_property
    def still_in_side_games(self) -> str:
        """Names those whom the start would seat although they are in a running game of another format."""
        if self.started:
            return ""
        running = self.event.games.exclude(started_at=None).filter(ended_at=None)
        busy = {player for game in running for player in format_of(game).playing(game)}
        return named((p.pk for p in self.registered if p.checked_in and p.pk in busy), self.names, 6)

    @database_property
    def awards(self) -> list[Award]:
        kinds = Award.Kind.values
        return sorted(self.event.awards.all(), key=lambda a: (kinds.index(a.kind), a.number, a.pk))

    @database_property
    def handed_out(self) -> list[tuple[int, str]]:
        """Each player and item, the earliest first."""
        return list(self.event.handouts.order_by("pk").values_list("player", "item"))

    @layout_property
    def series(self) -> Series:
        expected = len(self.seats) or len(self.attendance.placed)
        return Series(self.event, self.played_games, self.awards, self.names, expected)

    @layout_property
    def winnings(self) -> dict[int, dict[str, str]]:
        if games := self.side_games_alone:
            return format_of(games[0]).winnings(games, self.awards, self.names)
        return winnings(self.series)

    @property
    def purse(self) -> str:
        return goods_words(self.series.purse)

    @cached_property
    def finish(self) -> list[str]:
        """When the game may end, on the hall's clocks: soon, likely and late."""
        game, clocks = self.game, self.game.snapshot.clocks.values() if self.running else ()
        if not clocks or not game.started_at:
            return []
        if self.circle.time_called:
            return [self.clock_time(self.now + timedelta(seconds=time_to_end(self).likely))] * 3
        latest = max(clock.began for clock in clocks)
        ends = [
            latest + game.paused_for + left
            for left in seconds_left(self.circle, latest - game.started_at.timestamp()) or ()
        ]
        return [f"{datetime.fromtimestamp(300 * ceil(end / 300), self.event.zone):%H:%M}" for end in ends]

    @cached_property
    def finish_by(self) -> FinishBy | None:
        return finish_by(self)

    @property
    def call_time_at(self) -> str:
        plan = self.finish_by
        return self.clock_time(plan.call_at) if plan and plan.call_at > self.now else ""

    @property
    def turns_to_come(self) -> int:
        """In tracked last laps, with those that are running."""
        circle = self.circle
        return len(circle.running) + sum(circle.due(player) or 0 for player in circle.living)

    @cached_property
    def calls(self) -> list[OpenCall]:
        return open_calls(self, self.cards) if self.running else []

    @layout_property
    def fingerprint(self) -> str:
        return seating_fingerprint(self.game.snapshot)

    @layout_property
    def due_plan(self) -> MovePlayers | None:
        return (
            proposal(self.floor, self.circle.living, self.fingerprint, self.game.frees_tables_early)
            if self.floor and self.running
            else None
        )

    @property
    def proposal(self) -> str:
        """The due plan in a few words, unless it has been postponed."""
        if self.floor and self.due_plan and self.game.postponed != self.fingerprint:
            return plan_title(self.due_plan, self.floor)
        return ""

    @cached_property
    def moving(self) -> list[Step]:
        return steps(self, self.checklist, self.checklist.moving) if self.checklist else []

    @cached_property
    def step_of(self) -> dict[int, Step]:
        return {step.moved.player: step for step in self.moving}

    @layout_property
    def rows(self) -> dict[int, PlayerRow]:
        return {row.id: row for row in self.standings}

    @layout_property
    def points(self) -> dict[int, Decimal]:
        return scoring.points(self.melee)

    @layout_property
    def standings(self) -> list[PlayerRow]:
        table = scoring.standings(self.melee)
        return [
            PlayerRow(
                s.player, self.names[s.player], self.seat_numbers[s.player], self.short_place(s.player), s
            )
            for s in table
        ]

    @layout_property
    def leaders(self) -> list[PlayerRow]:
        return [row for row in self.standings if row.standing.points > 0]

    @property
    def listed(self) -> list[PlayerRow]:
        """By seat. Once the game is over, by place."""
        if self.over:
            return self.standings
        return sorted(self.standings, key=lambda row: row.seat)

    @property
    def story(self) -> str:
        return story_words(self.melee, self.names, self.clock_time(self.game.started_at or self.now))

    @property
    def winners(self) -> list[PlayerRow]:
        return [row for row in self.standings if row.standing.place == 1]

    @property
    def prizes(self) -> list[Prize]:
        """This game's, and the places over the series so far."""
        return [prize for prize in self.series.prizes if prize.game in (None, self.game)]

    @cached_property
    def cards(self) -> list[TurnCard]:
        return turn_cards(self)

    @cached_property
    def cards_by_judge(self) -> dict[int, list[TurnCard]]:
        cards: dict[int, list[TurnCard]] = {}
        for card in self.cards if self.started else []:
            if card.judge:
                cards.setdefault(card.judge.pk, []).append(card)
        return cards

    @cached_property
    def turns_until(self) -> dict[int, int | None]:
        return turns_until_each(self.circle) if self.running else {}

    @cached_property
    def card_of(self) -> dict[int, TurnCard]:
        """By the player who holds the marker."""
        return {card.player: card for card in self.cards} if self.started else {}

    @cached_property
    def playing(self) -> list[TurnCard]:
        """The running turns, the slowest first, and last those whose length is not known."""
        timed = [
            ((c.clock.inferred, c.clock.began + 1000 * (c.clock.limit or 0)), c.number, c)
            for c in self.cards
            if c.clock
        ]
        return [card for _due, _number, card in sorted(timed)]

    @property
    def flags_up(self) -> int:
        return sum(card.state == "up" for card in self.cards)

    @property
    def flags_due(self) -> int:
        return sum(card.state in ("up", "playing") for card in self.cards)

    @cached_property
    def notices(self) -> list[Notice]:
        return list(notices(self, self.cards))

    @database_property
    def latest_departures(self) -> list[tuple[int, int | None, datetime]]:
        """Who left, who scored, and when."""
        departures = self.melee.departures.values() if self.started else ()
        latest = sorted(departures, key=lambda departure: -departure.order)[:FEED_LENGTH]
        rows = self.game.eliminations.filter(stands=True, player__in=[each.player for each in latest])
        found = {row[0]: row for row in rows.values_list("player", "scorer", "entry__at")}
        return [found[each.player] for each in latest]

    @layout_property
    def feed(self) -> list[FeedItem]:
        zone, names = self.event.zone, self.names
        return [
            FeedItem(player, f"{at.astimezone(zone):%H:%M}", names[player], names.get(scorer or 0))
            for player, scorer, at in self.latest_departures
        ]

    @property
    def recent(self) -> list[LogLine]:
        return list(self.log_lines(list(History(self.game).entries()[:RECENT_ENTRIES])))
