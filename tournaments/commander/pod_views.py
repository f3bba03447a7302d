"""One pod and one pause, as screens show them."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from scoring import commander
from scoring.commander import Counters
from scoring.commander.game import Pause
from scoring.commander.relocation import may_cross
from tournaments.commander.actions import pause_fingerprint, turn_id
from tournaments.commander.words import knockout_lines, letter
from tournaments.words.phrases import Names

DIE_FACES = {2: ["1–3", "4–6"], 3: ["1–2", "3–4", "5–6"], 4: ["1", "2", "3", "4"]}


@dataclass(frozen=True)
class Tile:
    player: int
    name: str
    counters: Counters
    emblems: int
    order: int
    """Of their turn, from 1 for whoever is playing. After a relocation it no longer follows the seats."""
    out: bool

    @property
    def playing(self) -> bool:
        return self.order == 1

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
    """By seat."""
    turn: str
    tracks_turns: bool
    stopped: bool
    report: str
    """Who is out there, while it is pausing."""

    @property
    def losing(self) -> bool:
        return any(tile.counters.losing and not tile.out for tile in self.tiles)


@dataclass(frozen=True)
class PauseView:
    pods: list[PodView]
    fingerprint: str
    draws: list[tuple[PodView, list[tuple[str, Tile]]]]
    """Each pod to draw from, with the faces of a die for each player who may cross."""

    @property
    def finishing(self) -> PodView | None:
        """The pod with nobody out, which has to finish its turn and pause."""
        return next((pod for pod in self.pods if not pod.report), None)

    @property
    def first(self) -> PodView:
        """A pod with a knockout."""
        return next(pod for pod in self.pods if pod.report)


def pod_view(state: commander.Game, index: int, names: Names, stopped: bool) -> PodView:
    pod = state.pods[index]
    out = state.reports[index].out if index in state.reports else ()
    losers = {each.player for each in out}
    tiles = [
        Tile(p, names[p], state.counters[p], state.emblems[p], pod.upcoming.index(p) + 1, p in losers)
        for p in pod.seated
    ]
    report = " ".join(knockout_lines(out, names))
    return PodView(index, letter(index), tiles, turn_id(state, index), pod.turns > 0, stopped, report)


def pause_view(state: commander.Game, pause: Pause, pods: Mapping[int, PodView]) -> PauseView:
    out = [each for index in pause if index in state.reports for each in state.reports[index].out]
    drawing, draws = commander.pods_to_draw_from(state, out, pause), []
    for index in (index for index in pause if state.pods[index] in drawing):
        tiles = [tile for tile in pods[index].tiles if tile.player in may_cross(state.pods[index], out)]
        draws.append((pods[index], list(zip(DIE_FACES[len(tiles)], tiles, strict=True))))
    return PauseView([pods[index] for index in pause], pause_fingerprint(state, *pause), draws)
