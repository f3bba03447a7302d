"""An event's games of Commander MELEE as one night: its standings, and who has won what."""

from collections.abc import Sequence
from functools import cached_property

from django.utils.translation import gettext as _

from scoring import Total, commander
from scoring.commander.night import night_totals
from tournaments.commander.snapshot import state_of
from tournaments.models import Award, Event, Game
from tournaments.screens.series import Series
from tournaments.screens.winnings import awards_owed
from tournaments.words.phrases import Names


class Night(Series):
    """The event's awards, read for pods: a game's winner is its survivor, and a knockout is a kill."""

    def __init__(self, event: Event, games: Sequence[Game], awards: list[Award], names: Names) -> None:
        self.states = {game.number: state_of(game) for game in games}
        super().__init__(event, list(games), awards, names, expected=0)

    @cached_property
    def finished(self) -> list[Game]:
        return [game for game in self.games if game.ended_at]

    @cached_property
    def totals(self) -> list[Total]:
        return night_totals([self.states[game.number] for game in self.finished])

    @cached_property
    def took_part(self) -> set[int]:
        return {player for state in self.states.values() for player in state.counters}

    @cached_property
    def eligible(self) -> set[int]:
        return self.took_part

    @property
    def gives_boosters(self) -> bool:
        """Knockouts have no end, so they pay only if the organizer adds an award for them."""
        return False

    def is_a_crowd(self, tied: list[Total]) -> bool:
        return False

    def winners_of(self, award: Award, game: Game) -> list[int]:
        state = self.states[game.number]
        match award.kind if state.over else None:
            case Award.Kind.SURVIVOR:
                return commander.winners(state)
            case Award.Kind.LAST_STANDING:
                return [each.player for each in commander.standings(state) if each.place <= award.number]
            case Award.Kind.FIRST_KILL | Award.Kind.BOUNTY:
                blows = [blow for blow in _blows(state) if award.target_id in (None, blow[1])]
                return list(dict.fromkeys(by for number, _player, by in blows if number == blows[0][0]))
        return []

    def winnings(self) -> dict[int, dict[str, str]]:
        """By player, each item's key and words."""
        owed = awards_owed(self)
        for game in self.finished if self.kill_prize else ():
            for number, player, by in _blows(self.states[game.number]):
                words = _("For %(player)s: %(goods)s") % {
                    "player": self.names[player],
                    "goods": self.kill_prize,
                }
                key = f"booster-{game.number}-{player}-{number}"
                owed.setdefault(by, {})[key] = self.in_game(words, game.number)
        return owed


def _blows(state: commander.Game) -> list[tuple[int, int, int]]:
    """Each knockout that another player dealt, in order: its relocation, who was out, and by whom."""
    return [
        (number, each.player, each.by)
        for number, relocation in sorted(state.relocations.items())
        for each in relocation.action.out
        if each.by is not None and each.by != each.player
    ]
