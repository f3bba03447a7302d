"""The way in: start a game, and apply actions to it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from scoring.commander import actions
from scoring.commander.counters import Counted, Counters, count
from scoring.commander.emblems import after_knockouts, free_of_emblems
from scoring.commander.game import Game, HouseRules, Relocation
from scoring.commander.relocation import needs_draw, out_of, relocate, take_back
from seating import PlayerId, Reason, Refusal
from seating.actions import CallOffTime, EndGame
from seating.pods import Pod, give_turn, pod_of, put_first, seat

Outcome = Relocation | Counted


def start(rules: HouseRules, pods: Sequence[Sequence[PlayerId]]) -> Game:
    """Each pod is in turn order."""
    seated = seat(pods)
    players = [player for pod in seated for player in pod.order]
    return Game(rules, seated, dict.fromkeys(players, 0), dict.fromkeys(players, Counters()))


def apply(game: Game, action: actions.Action) -> tuple[Game, list[Outcome]]:
    """The game after an action, and what happened. Raises `Refusal` if it is illegal."""
    if game.over and not isinstance(action, actions.TakeBackRelocation | CallOffTime):
        raise Refusal(Reason.GAME_OVER)
    match action:
        case actions.Report():
            return _report(game, action), []
        case actions.Relocate():
            game, relocation = relocate(game, action)
            return game, [relocation]
        case actions.TakeBackRelocation():
            return take_back(game), []
        case actions.PlayNow(player):
            if player not in may_play_now(game):
                raise Refusal(Reason.CANNOT_PLAY_NOW, player)
            return replace(game, pods=put_first(game.pods, player)), []
        case actions.GiveTurn(player):
            return replace(game, pods=give_turn(game.pods, player)), []
        case actions.Count(player=player, by=by):
            if strangers := {player, player if by is None else by} - game.counters.keys():
                raise Refusal(Reason.NOT_SEATED, strangers.pop())
            counters, counted = count(game.counters[player], action)
            return replace(game, counters={**game.counters, player: counters}), [counted]
        case EndGame():
            if game.reports:
                raise Refusal(Reason.KNOCKOUT_PENDING)
            return replace(game, ending="time"), []
        case CallOffTime():
            if game.ending != "time":
                raise Refusal(Reason.TIME_NOT_CALLED)
            return replace(game, ending=None), []
        case _:
            assert_never(action)


def pods_to_draw_from(game: Game, out: Sequence[actions.Knockout]) -> list[Pod]:
    """None if those knockouts end the game."""
    if len(free_of_emblems(after_knockouts(game.emblems, out, game.rules.gift))) == 1:
        return []
    return [pod for pod in game.pods if needs_draw(pod, out)]


def may_play_now(game: Game) -> list[PlayerId]:
    """The choice is open until their new pod has gone on."""
    fates = game.latest.fates if game.latest and not game.over else ()
    return [
        fate.player
        for fate in fates
        if fate.may_play_now
        and fate.pod not in game.reports
        and (pod := game.pods[fate.pod]).turns == 0
        and pod.playing != fate.player
    ]


def _report(game: Game, report: actions.Report) -> Game:
    index = pod_of(game.pods, report.turn)
    if elsewhere := out_of(game.pods[1 - index], report.out):
        raise Refusal(Reason.IN_THE_OTHER_POD, elsewhere[0].player)
    reports = {pod: each for pod, each in {**game.reports, index: report}.items() if each.out}
    after_knockouts(game.emblems, [one for each in reports.values() for one in each.out], game.rules.gift)
    return replace(game, reports=reports)
