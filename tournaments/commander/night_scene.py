"""All of an event's games of Commander MELEE at one version, for the projector and the organizer."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Self

from django.urls import reverse

from seating.pods import FEWEST_PLAYERS, small_games
from tournaments.commander.attendance import free_players
from tournaments.commander.night import Night
from tournaments.commander.night_actions import stopped_by_the_call
from tournaments.commander.scene import PodScene
from tournaments.commander.snapshot import COMMANDER_MELEE
from tournaments.commander.watch_codes import WHOLE_NIGHT, watch_code
from tournaments.commander.words import knockout_lines, outcome_lines
from tournaments.models import Award, Event, Game, Pass, Player
from tournaments.models.reading import existing
from tournaments.screens.event_scene import EventScene, database_property
from tournaments.screens.series import Prize

FEED_LENGTH = 8
SMALL_HALL = 8
"""As many pods as a projector shows in its largest type."""


@dataclass(frozen=True)
class News:
    at: datetime
    id: str
    game: int
    knockouts: str
    outcome: str


class NightScene(EventScene):
    """Its `game` only fills the place of one. It has no log of its own."""

    @classmethod
    def read(
        cls,
        event: Event,
        game_id: int | None = None,
        *,
        public: bool = False,
        earlier: EventScene | None = None,
    ) -> Self:
        """It inherits nothing, since its games change under one layout."""
        return super().read(event, existing(event.games.order_by("pk").only("event")).pk, public=public)

    @database_property
    def games(self) -> list[Game]:
        return list(self.event.side_games(COMMANDER_MELEE))

    @database_property
    def table_passes(self) -> dict[int | None, Pass]:
        return {held.game_id: held for held in self.event.passes.filter(game__format=COMMANDER_MELEE)}

    @database_property
    def free(self) -> list[Player]:
        return free_players(self.event)

    @database_property
    def awards(self) -> list[Award]:
        return list(self.event.awards.order_by("number", "pk"))

    @database_property
    def has_a_grand_melee(self) -> bool:
        """Then the event's awards are that game's."""
        return self.event.series().exclude(started_at=None).exists()

    @property
    def path(self) -> str:
        return reverse("pods-games", args=[self.event.code])

    @property
    def watch_code(self) -> str:
        return watch_code(self.event, WHOLE_NIGHT)

    @cached_property
    def scenes(self) -> list[PodScene]:
        scenes = [PodScene(self.event, game, self.public) for game in self.games]
        for scene in scenes:
            scene.layout_cache = self.layout_cache
            scene.from_database = {
                "registered": self.registered,
                "table_pass": self.table_passes.get(scene.game.pk),
            }
        return scenes

    @cached_property
    def running(self) -> list[PodScene]:
        return [scene for scene in self.scenes if not scene.state.over]

    @property
    def running_first(self) -> list[PodScene]:
        return self.running + [scene for scene in reversed(self.scenes) if scene.state.over]

    @property
    def is_crowded(self) -> bool:
        return sum(len(scene.pods) for scene in self.running) > SMALL_HALL

    @property
    def until(self) -> int | None:
        return next((scene.until for scene in self.running if scene.until), None)

    @property
    def time_called(self) -> bool:
        """And knockouts are still being finished."""
        return bool(self.running) and all(scene.state.time_called for scene in self.running)

    @property
    def can_call_off(self) -> bool:
        return bool(stopped_by_the_call(self.games))

    @property
    def free_names(self) -> list[str]:
        return [self.names[player.pk] for player in self.free]

    @property
    def can_deal(self) -> bool:
        return len(self.free) >= FEWEST_PLAYERS

    @property
    def small_games(self) -> list[str]:
        return [str(size) for size in small_games(len(self.free))]

    @cached_property
    def night(self) -> Night:
        return Night(self.event, self.games, self.awards, self.names)

    @property
    def prizes(self) -> list[Prize]:
        return [] if self.has_a_grand_melee else self.night.prizes

    @property
    def feed(self) -> list[News]:
        """The latest relocations, newest first."""
        news = []
        for scene in self.scenes:
            for number, (entry, at) in list(scene.relocation_entries.items())[:FEED_LENGTH]:
                relocation = scene.state.relocations[number]
                out = " ".join(knockout_lines(relocation.action.out, self.names))
                outcome = " ".join(outcome_lines(relocation, self.names))
                news.append(News(at, f"{scene.game.pk}-{entry}", scene.game.number, out, outcome))
        return sorted(news, key=lambda each: each.at, reverse=True)[:FEED_LENGTH]
