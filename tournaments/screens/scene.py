"""A Grand Melee at one version, as its screens show it."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from math import ceil

from django.db.models import Q
from django.utils import timezone

import scoring
from scoring import Standing
from seating import turns_at_risk
from seating.moves import MovePlayers
from seating.outlook import turns_until_each
from tournaments.live.presence import connected
from tournaments.log.history import History
from tournaments.log.snapshot import basis_of
from tournaments.models import Call, LogEntry
from tournaments.planning.finish import seconds_left
from tournaments.screens.calls import OpenCall, escalates_at, open_call
from tournaments.screens.cards import TurnCard, turn_cards
from tournaments.screens.event_scene import LogLine, steady
from tournaments.screens.hall_scene import HallScene
from tournaments.screens.notices import Notice, notices
from tournaments.screens.plans import Step, plan_title, proposal, steps
from tournaments.screens.series import Prize, Series
from tournaments.words.log import entry_words
from tournaments.words.phrases import CAUSES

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

    def entry_words(self, entry: LogEntry) -> str:
        return entry_words(entry, self.names)

    def is_current(self) -> bool:
        """A scene also goes out of date by itself: as judges come and go, and when a deadline passes."""
        due = [
            self.game.stop_at,
            *(escalates_at(call) for call in (self.clock_calls if self.started else [])),
        ]
        passed = any(moment and self.now < moment <= timezone.now() for moment in due)
        return super().is_current() and not passed and self.connected == connected(j.pk for j in self.judges)

    @steady
    def series(self) -> Series:
        return Series(self)

    @property
    def stop_passed(self) -> bool:
        """The hard stop has come, and time has not been called."""
        stop = self.game.stop_at
        return stop is not None and stop <= self.now and self.running and self.circle.final_turns is None

    @cached_property
    def finish(self) -> list[str]:
        """When the game may end, on the hall's clocks: soon, likely and late."""
        game, clocks = self.game, self.game.snapshot.clocks.values() if self.running else ()
        if not clocks or not game.started_at:
            return []
        latest = max(clock.began for clock in clocks)
        ends = [
            latest + game.paused_for + left
            for left in seconds_left(self.circle, latest - game.started_at.timestamp()) or ()
        ]
        return [f"{datetime.fromtimestamp(300 * ceil(end / 300), self.event.zone):%H:%M}" for end in ends]

    @steady
    def clock_calls(self) -> list[Call]:
        """The calls that are open, or recent enough to have held up a running turn."""
        clocks = self.game.snapshot.clocks
        oldest = min((clocks[turn.id].began for turn in self.circle.running), default=self.now.timestamp())
        return list(self.game.calls.filter(Q(closed=None) | Q(closed__gt=oldest)))

    @cached_property
    def calls(self) -> list[OpenCall]:
        return [open_call(self, call) for call in self.clock_calls if call.closed is None and self.running]

    @steady
    def basis(self) -> str:
        return basis_of(self.game.snapshot)

    @steady
    def due_plan(self) -> MovePlayers | None:
        return proposal(self.floor, self.circle.living, self.basis) if self.floor and self.running else None

    @property
    def proposal(self) -> str:
        """The due plan in a few words, unless it has been postponed."""
        if self.floor and self.due_plan and self.game.postponed != self.basis:
            return plan_title(self.due_plan, self.floor)
        return ""

    @cached_property
    def moving(self) -> list[Step]:
        return steps(self, self.floor, self.floor.moving) if self.floor and self.running else []

    @cached_property
    def at_risk(self) -> dict[int, int]:
        return turns_at_risk(self.circle) if self.started else {}

    @property
    def uncovered(self) -> list[TurnCard]:
        """Markers with no judge, or whose judge's phone is not connected."""
        return [card for card in self.cards if not (card.judge and card.judge.pk in self.connected)]

    @steady
    def rows(self) -> dict[int, PlayerRow]:
        return {row.id: row for row in self.standings}

    @steady
    def points(self) -> dict[int, Decimal]:
        return scoring.points(self.melee)

    @steady
    def standings(self) -> list[PlayerRow]:
        table = scoring.standings(self.melee)
        return [
            PlayerRow(
                s.player, self.names[s.player], self.seat_numbers[s.player], self.short_place(s.player), s
            )
            for s in table
        ]

    @steady
    def leaders(self) -> list[PlayerRow]:
        return [row for row in self.standings if row.standing.points > 0]

    @property
    def listed(self) -> list[PlayerRow]:
        """By seat, with those who are still in first. Once the game is over, by place."""
        if self.over:
            return self.standings
        return sorted(self.standings, key=lambda row: (row.standing.departure is not None, row.seat))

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
        """The running turns, the slowest first."""
        timed = [(c.clock.began + 1000 * (c.clock.limit or 0), c.number, c) for c in self.cards if c.clock]
        return [card for _due, _number, card in sorted(timed)]

    @property
    def flags_up(self) -> int:
        return sum(card.state == "up" for card in self.cards)

    @property
    def flags_due(self) -> int:
        return sum(card.state in ("up", "playing") for card in self.cards)

    @steady
    def in_waves(self) -> bool:
        return self.settings.rules.markers and self.settings.rules.pace == "wave"

    @cached_property
    def notices(self) -> list[Notice]:
        return list(notices(self))

    @steady
    def feed(self) -> list[FeedItem]:
        rows = self.game.eliminations.filter(stands=True).order_by("-entry__number", "pk")
        return [
            FeedItem(
                player, f"{at.astimezone(self.event.zone):%H:%M}", self.names[player], self.names.get(by)
            )
            for player, by, at in rows.values_list("player", "scorer", "entry__at")[:FEED_LENGTH]
        ]

    @property
    def recent(self) -> list[LogLine]:
        entries = History(self.game).entries().filter(number__lte=self.game.version)
        return list(self.log_lines(list(entries[:RECENT_ENTRIES])))
