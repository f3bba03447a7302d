"""A game of Commander MELEE at one version, as its screens show it."""

from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse
from django.utils.translation import gettext as _

from scoring import commander
from scoring.commander import Counters, Relocation, Standing
from scoring.commander.emblems import free_of_emblems
from seating.pods import pod_of
from tournaments.commander.actions import pause_fingerprint, turn_id
from tournaments.commander.snapshot import state_of
from tournaments.commander.words import LETTERS, knockout_lines, relocation_lines
from tournaments.log.history import History
from tournaments.screens.event_scene import EventScene, database_property
from tournaments.words.phrases import named

KEYS_SHOWN = 12


@dataclass(frozen=True)
class Tile:
    player: int
    name: str
    counters: Counters
    emblems: int
    playing: bool
    out: bool

    @property
    def marks(self) -> str:
        """The counters other than life that are not at nought."""
        counters = self.counters
        marks = [
            (_("poison %(n)s"), counters.poison),
            (_("cmdr %(n)s"), counters.worst_damage),
            (_("tax %(n)s"), "+".join(str(tax) for tax in counters.tax if tax)),
        ]
        return " · ".join(words % {"n": figure} for words, figure in marks if figure)


@dataclass(frozen=True)
class PodView:
    index: int
    letter: str
    tiles: list[Tile]
    turn: str
    tracks_turns: bool
    report: str
    """Who is out there, while play is pausing."""

    @property
    def losing(self) -> bool:
        return any(tile.counters.losing and not tile.out for tile in self.tiles)


@dataclass(frozen=True)
class Chapter:
    number: int
    lines: list[str]
    cells: list[tuple[str, int, bool]]
    """For each player in the standings: their pod afterwards, their emblems, and whether they went out."""


class PodScene(EventScene):
    @cached_property
    def state(self) -> commander.Game:
        return state_of(self.game)

    @property
    def path(self) -> str:
        """Of its spectators' page."""
        return reverse("pods-watch", args=[self.event.code, self.game.number])

    @cached_property
    def pods(self) -> list[PodView]:
        return [self._pod(index) for index in (0, 1)]

    @property
    def finishing(self) -> PodView | None:
        """The pod that has to finish its turn and pause."""
        return next((pod for pod in self.pods if not pod.report), None) if self.state.reports else None

    @property
    def to_draw_from(self) -> list[PodView]:
        out = [each for report in self.state.reports.values() for each in report.out]
        drawing = commander.pods_to_draw_from(self.state, out)
        return [view for view, pod in zip(self.pods, self.state.pods, strict=True) if pod in drawing]

    @property
    def free(self) -> int:
        return len(free_of_emblems(self.state.emblems))

    @property
    def fingerprint(self) -> str:
        return pause_fingerprint(self.state)

    @property
    def latest_keys(self) -> str:
        """Those of the taps that this scene shows, so that a phone can stop adding them on."""
        entries = History(self.game).entries()
        return " ".join(entries.values_list("key", flat=True)[:KEYS_SHOWN])

    @cached_property
    def latest_relocation(self) -> int | None:
        """The entry that made it, which differs if it is undone and made again."""
        if self.state.over or not self.state.latest:
            return None
        entries = History(self.game).entries().filter(kind="relocate")
        made = entries.filter(outcome_data__0__number=self.state.latest.number)
        return made.values_list("number", flat=True).first()

    @cached_property
    def standings(self) -> list[tuple[str, Standing]]:
        return [(self.names[each.player], each) for each in commander.standings(self.state)]

    @property
    def winners(self) -> list[str]:
        return [self.names[player] for player in commander.winners(self.state)]

    @property
    def players(self) -> str:
        return named(self.state.emblems, self.names)

    @database_property
    def has_rematch(self) -> bool:
        return self.event.games.filter(follows=self.game).exists()

    @cached_property
    def story(self) -> list[Chapter]:
        return [self._chapter(each) for _number, each in sorted(self.state.relocations.items())]

    @property
    def chapters(self) -> list[Chapter]:
        """The latest first, until the game is over."""
        return self.story if self.state.over else self.story[::-1]

    def _pod(self, index: int) -> PodView:
        state, pod = self.state, self.state.pods[index]
        out = state.reports[index].out if index in state.reports else ()
        losers = {each.player for each in out}
        tiles = [
            Tile(p, self.names[p], state.counters[p], state.emblems[p], p == pod.playing, p in losers)
            for p in pod.order
        ]
        report = " ".join(knockout_lines(out, self.names))
        return PodView(index, LETTERS[index], tiles, turn_id(state, index), pod.turns > 0, report)

    def _chapter(self, relocation: Relocation) -> Chapter:
        moved = {fate.player: fate.pod for fate in relocation.fates}
        out = {each.player for each in relocation.action.out}
        cells = [
            (LETTERS[moved.get(p, pod_of(relocation.before.pods, p))], relocation.emblems[p], p in out)
            for p in (standing.player for _name, standing in self.standings)
        ]
        return Chapter(relocation.number, list(relocation_lines(relocation, self.names)), cells)
