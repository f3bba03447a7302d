"""A game of Commander MELEE at one version, as its screens show it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from django.urls import reverse

from scoring import commander
from scoring.commander import Relocation, Standing
from scoring.commander.emblems import fewest_emblems, free_of_emblems
from scoring.commander.pauses import open_pauses, stopped_pods
from seating.pods import FEWEST_PLAYERS
from tournaments.commander.pod_views import PauseView, PodView, pause_view, pod_view
from tournaments.commander.resets import Resets
from tournaments.commander.snapshot import COMMANDER_MELEE, state_of
from tournaments.commander.watch_codes import watch_code
from tournaments.commander.words import letter, relocation_lines, reseating_lines, traded_words
from tournaments.log.formats import undoing_words
from tournaments.log.history import History
from tournaments.log.kinds import REWIND
from tournaments.models import Game, LogEntry
from tournaments.screens.event_scene import EventScene, LogLine, database_property
from tournaments.words.phrases import named

KEYS_SHOWN = 12
"""For each two pods."""
MOST_NAMED = 12


@dataclass(frozen=True)
class Chapter:
    number: int
    lines: list[str]
    cells: list[tuple[str, int, bool]]
    """For each player in the standings: their pod afterwards, their emblems, and whether they went out."""


@dataclass(frozen=True)
class Latest:
    """What last changed the seats of one pod, or of any."""

    pod: PodView | None
    words: str = ""
    relocation: int | None = None
    entry: int | None = None
    """The one that made that relocation. It differs if that is undone and made again."""


class PodScene(EventScene):
    @cached_property
    def state(self) -> commander.Game:
        return state_of(self.game)

    @property
    def path(self) -> str:
        """Of its spectators' page."""
        return reverse("pods-watch", args=[self.event.code, self.game.number])

    @property
    def watch_code(self) -> str:
        return watch_code(self.event, self.game.number)

    @cached_property
    def pod_at(self) -> dict[int, PodView]:
        """Those that have players, by index."""
        stopped = stopped_pods(self.state)
        return {i: pod_view(self.state, i, self.names, i in stopped) for i in self.state.in_play}

    @property
    def pods(self) -> list[PodView]:
        return list(self.pod_at.values())

    @cached_property
    def pauses(self) -> list[PauseView]:
        return [pause_view(self.state, pause, self.pod_at) for pause in open_pauses(self.state)]

    @property
    def waiting(self) -> list[PodView]:
        """Those with a knockout for which no second pod is free."""
        paired = {pod.index for pause in self.pauses for pod in pause.pods}
        return [pod for pod in self.pods if pod.stopped and pod.index not in paired]

    @property
    def all_stopped(self) -> bool:
        return all(pod.stopped for pod in self.pods)

    @property
    def seating(self) -> str:
        """It differs whenever a counter would be somewhere else, or someone else's."""
        return "" if self.state.over else " ".join("-".join(map(str, pod.seated)) for pod in self.state.pods)

    @property
    def free(self) -> int:
        return len(free_of_emblems(self.state.emblems))

    @property
    def leaders(self) -> list[str]:
        """Those with the fewest emblems, which is usually none."""
        return [self.names[player] for player in fewest_emblems(self.state.emblems)]

    @property
    def until(self) -> int | None:
        """When the night's clock runs out, in milliseconds."""
        stop = None if self.state.over else self.game.stop_at
        return int(stop.timestamp() * 1000) if stop else None

    @property
    def started(self) -> str:
        """On the hall's clocks, to the second, which tells two games of the same players apart."""
        return f"{(self.game.started_at or self.now).astimezone(self.event.zone):%H:%M:%S}"

    @property
    def latest_keys(self) -> str:
        """Those of the taps that this scene shows, so that a phone can stop adding them on."""
        entries = History(self.game).entries()
        return " ".join(entries.values_list("key", flat=True)[: KEYS_SHOWN * len(self.state.pods) // 2])

    @cached_property
    def relocation_entries(self) -> dict[int, tuple[int, datetime]]:
        """By the relocation's number, newest first: the entry that made it, and when."""
        history, found = History(self.game), dict[int, tuple[int, datetime]]()
        made = (
            history.entries().filter(kind="relocate").values_list("outcome_data__0__number", "number", "at")
        )
        for number, entry, at in made if self.state.relocations else ():
            if number in self.state.relocations and not history.is_rewound(entry):
                found.setdefault(number, (entry, at))
        return found

    @cached_property
    def latest(self) -> list[Latest]:
        """For a phone that shows every pod, and then for each pod's. None once the game is over."""
        return [] if self.state.over else [self._latest(pod) for pod in (None, *self.pods)]

    @cached_property
    def standings(self) -> list[tuple[str, Standing]]:
        return [(self.names[each.player], each) for each in commander.standings(self.state)]

    @property
    def winners(self) -> list[str]:
        return [self.names[player] for player in commander.winners(self.state)]

    @property
    def players(self) -> str:
        return named(self.state.emblems, self.names, MOST_NAMED)

    @property
    def can_play_again(self) -> bool:
        return len(self.state.emblems) >= FEWEST_PLAYERS and not self.state.time_called

    @database_property
    def rematch(self) -> Game | None:
        return self.event.games.filter(follows=self.game).only("event", "number").first()

    @database_property
    def is_one_of_several(self) -> bool:
        return self.event.side_games(COMMANDER_MELEE).count() > 1

    @property
    def has_chart(self) -> bool:
        """A column for each player fits a phone only in a game of six."""
        return len(self.standings) == FEWEST_PLAYERS

    @cached_property
    def story(self) -> list[Chapter]:
        return [
            self._chapter(n, self.state.relocations[key])
            for n, key in enumerate(sorted(self.state.relocations), 1)
        ]

    @property
    def chapters(self) -> list[Chapter]:
        """The latest first, until the game is over."""
        return self.story if self.state.over else self.story[::-1]

    def log_lines(self, entries: list[LogEntry]) -> Iterator[LogLine]:
        resets = Resets(self.game)
        for line in super().log_lines(entries):
            if line.entry.kind == REWIND and line.entry.undoes:
                line = replace(line, what=undoing_words(line.entry, self.names))
            yield replace(line, undone=line.undone or resets.dropped(line.entry))

    def _latest(self, pod: PodView | None) -> Latest:
        state, latest = self.state, Latest(pod)
        if relocation := state.latest_in(pod.index) if pod else state.latest:
            entry, _at = self.relocation_entries[relocation.number]
            latest = Latest(pod, traded_words(relocation, self.names), relocation.number, entry)
        change = state.reseating
        if (
            change
            and change.relocations >= (latest.relocation or 0)
            and (not pod or pod.index in change.after)
        ):
            return replace(latest, words=" ".join(reseating_lines(change, self.names)))
        return latest

    def _chapter(self, number: int, relocation: Relocation) -> Chapter:
        pods = {p: index for index, pod in enumerate(relocation.before.pods) for p in pod.order}
        pods.update((fate.player, fate.pod) for fate in relocation.fates)
        out = {each.player for each in relocation.action.out}
        cells = [
            (letter(pods[p]), relocation.emblems[p], p in out)
            for p in (standing.player for _name, standing in self.standings if self.has_chart)
        ]
        return Chapter(number, list(relocation_lines(relocation, self.names)), cells)
