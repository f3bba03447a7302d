"""An event at one version, read from the database at most once however many screens show it."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

import scoring
from scoring import Melee, Standing
from seating import Circle
from tournaments.game_settings import GameSettings
from tournaments.log.history import History
from tournaments.models import Event, Game, Judge, LogEntry, Pass
from tournaments.screens.cards import TurnCard, turn_cards
from tournaments.screens.notices import Notice, notices
from tournaments.words.log import entry_words, who_and_when
from tournaments.words.phrases import CAUSES
from tournaments.words.rules import head_count_words

FEED_LENGTH = 12
RECENT_ENTRIES = 6


@dataclass(frozen=True)
class PlayerRow:
    id: int
    name: str
    seat: int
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


@dataclass(frozen=True)
class LogLine:
    entry: LogEntry
    who: str
    what: str
    undone: bool


class Scene:
    def __init__(self, event: Event, game: Game | None = None) -> None:
        self.event = event
        self.game = game or event.current_game()
        self.started = self.game.started_at is not None
        self.rendered: dict[object, str] = {}

    @cached_property
    def settings(self) -> GameSettings:
        return self.game.settings

    @cached_property
    def names(self) -> dict[int, str]:
        return self.event.player_names()

    @cached_property
    def seats(self) -> list[int]:
        return list(self.circle.seats) if self.started else self.game.seat_order()

    @cached_property
    def seating(self) -> list[tuple[int, str]]:
        return [(player, self.names[player]) for player in self.seats if player in self.names]

    @property
    def head_count(self) -> str:
        return head_count_words(self.settings, len(self.seats))

    @cached_property
    def judges(self) -> list[Judge]:
        return list(self.event.judges.select_related("entry_pass"))

    @cached_property
    def table_pass(self) -> Pass | None:
        return self.game.passes.first()

    @cached_property
    def pass_ids(self) -> set[int]:
        return set(self.event.passes.values_list("pk", flat=True))

    @cached_property
    def cover(self) -> dict[int, Judge]:
        judges = {judge.pk: judge for judge in self.judges}
        covers = self.game.covers.values_list("marker", "judge")
        return {marker: judges[judge] for marker, judge in covers if judge in judges}

    @property
    def running(self) -> bool:
        return self.started and not self.circle.over

    @property
    def over(self) -> bool:
        return self.started and self.circle.over

    # The rest is only for a game that has started.

    @property
    def melee(self) -> Melee:
        return self.game.snapshot.melee

    @property
    def circle(self) -> Circle:
        return self.melee.circle

    def seat(self, player: int) -> int:
        return self.circle.ring.position[player] + 1

    @cached_property
    def points(self) -> dict[int, Decimal]:
        return scoring.points(self.melee)

    @cached_property
    def standings(self) -> list[PlayerRow]:
        table = scoring.standings(self.melee)
        return [PlayerRow(s.player, self.names[s.player], self.seat(s.player), s) for s in table]

    @property
    def leaders(self) -> list[PlayerRow]:
        return [row for row in self.standings if row.standing.points > 0]

    @property
    def listed(self) -> list[PlayerRow]:
        """By seat, with those who are still in first. Once the game is over, by place."""
        if self.over:
            return self.standings
        return sorted(self.standings, key=lambda row: (row.standing.departure is not None, row.seat))

    @property
    def first_prize(self) -> list[PlayerRow]:
        return [row for row in self.standings if row.standing.place == 1]

    @property
    def second_prize(self) -> list[PlayerRow]:
        """Empty when first place is shared, since those players share both prizes."""
        return [row for row in self.standings if row.standing.place == 2]

    @property
    def survivors(self) -> list[PlayerRow]:
        survivors = set(scoring.survivors(self.melee))
        return [row for row in self.standings if row.id in survivors]

    @cached_property
    def cards(self) -> list[TurnCard]:
        return turn_cards(self)

    @property
    def playing(self) -> list[TurnCard]:
        """The running turns, the longest first."""
        return sorted((card for card in self.cards if card.turn), key=lambda card: card.began)

    @property
    def flags_up(self) -> int:
        return sum(card.state == "up" for card in self.cards)

    @property
    def flags_due(self) -> int:
        return sum(card.state in ("up", "playing") for card in self.cards)

    @property
    def in_waves(self) -> bool:
        return self.settings.rules.markers and self.settings.rules.pace == "wave"

    @cached_property
    def notices(self) -> list[Notice]:
        return list(notices(self))

    @cached_property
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

    def log_lines(self, entries: list[LogEntry]) -> Iterator[LogLine]:
        undone = History(self.game).undone(entries)
        for entry in entries:
            who = who_and_when(entry, self.event.zone)
            yield LogLine(entry, who, entry_words(entry, self.names), entry.number in undone)
