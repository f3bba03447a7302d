"""Six made-up friends, who play Commander MELEE through the same actions as real ones."""

import random
from contextlib import suppress

from django.utils import timezone

from scoring.commander import actions
from scoring.commander.game import NEW_GAME_RULES
from scoring.commander.pauses import open_pauses
from tournaments.access import Actor
from tournaments.actions.taps import Tap
from tournaments.commander import actions as pods
from tournaments.commander import starting
from tournaments.commander.snapshot import state_of
from tournaments.errors import Gone, Refused
from tournaments.models import Game, Role
from tournaments.models.reading import existing
from tournaments.practice.names import PLAYERS

MOVE_SECONDS = 1.5
PAUSE_SECONDS = 6
RESULTS_SECONDS = 45
VISITOR_SECONDS = 20
"""How long the game is left alone after a visitor's tap."""


def stage_pods() -> Game:
    return starting.start_among_friends(PLAYERS[:6], NEW_GAME_RULES, draw=True, time_zone="UTC")


def latest_game() -> Game:
    return existing(starting.games_among_friends().order_by("-pk"))


class PodAutoplay:
    def __init__(self, dice: random.Random) -> None:
        self.dice = dice

    def tick(self) -> None:
        try:
            game = latest_game()
        except Gone:  # A visitor deleted it.
            game = stage_pods()
        state, last = state_of(game), game.log.latest("number")
        wait = PAUSE_SECONDS if last.kind in ("report", "relocate") else MOVE_SECONDS
        wait = RESULTS_SECONDS if state.over else VISITOR_SECONDS if last.key else wait
        if (timezone.now() - last.at).total_seconds() >= wait:
            with suppress(Refused):  # A visitor got there first.
                self.move(game)

    def move(self, game: Game) -> None:
        state, tap = state_of(game), Tap(game.event_id, game.pk, Actor(Role.SIDE_TABLE))
        if state.over:
            stage_pods()
            return
        for pause in open_pauses(state):
            turn = next((state.pods[index].playing for index in pause if index not in state.reports), None)
            pods.relocate(tap, turn, (), pods.pause_fingerprint(state, *pause))
            return
        index = self.dice.choice(state.in_play)
        pod = state.pods[index]
        attacker = pod.playing
        if losing := [player for player in pod.order if state.counters[player].losing]:
            gives = losing[0] if state.emblems[attacker] and attacker not in losing else None
            out = tuple(actions.Knockout(p, None if p == attacker else attacker, p == gives) for p in losing)
            pods.report(tap, actions.Report(attacker, out), pods.pause_fingerprint(state, index))
        elif self.dice.random() < 0.4:
            pods.next_turn(tap, pods.turn_id(state, index))
        else:
            hit = actions.Count(self.dice.choice(pod.upcoming[1:]), "life", -self.dice.randint(3, 12))
            pods.count(tap, hit, state.latest_number)
