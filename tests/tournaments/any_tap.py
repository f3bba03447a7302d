"""A tap of any kind, legal or not, through the real actions."""

from contextlib import suppress

from scoring.commander import actions as pod_actions
from scoring.commander.pauses import open_pauses
from seating.actions import CallOffTime, EndGame, SeatLatecomer
from seating.checklist import TickOff
from seating.floor import Move
from seating.table_plans import best_drop
from tests.people import FORTY
from tests.scoring.mischief import any_action
from tournaments.access import Actor
from tournaments.actions.corrections import NEWCOMER, Correction, correct, preview
from tournaments.actions.own_undo import undo_as
from tournaments.actions.play import perform
from tournaments.actions.taps import Decision, Tap
from tournaments.commander import actions as pods
from tournaments.commander import reseating
from tournaments.errors import Refused
from tournaments.models import Game, Role
from tournaments.stored.entries import AddTime, Rename, Rewind, TakeMinute

ORGANIZER = Actor(Role.ORGANIZER, "sam")


def any_tap(dice, evening):
    game, roll = evening.game, dice.random()
    tap = Tap(evening.event.pk, game.pk, ORGANIZER)
    circle = game.snapshot.melee.circle
    action = any_action(dice, circle, NEWCOMER)
    if roll < 0.06:
        return perform(
            tap, lambda game: Decision(Rewind(dice.randint(max(1, game.version - 12), game.version)))
        )
    if roll < 0.16:
        entry = dice.randint(max(1, game.version - 6), game.version)
        return perform(tap, lambda game: undo_as(ORGANIZER, game, entry))
    floor = game.snapshot.floor
    if roll > 0.9 and floor and not circle.over and (plan := best_drop(floor, circle.living)):
        action = plan
    elif 0.18 <= roll < 0.2 and floor:
        action = TickOff(tuple(Move(step.player, step.to) for step in floor.moving[-1:]), floor.clearing[1:])
    elif roll > 0.87:
        action = dice.choice([AddTime(circle.seats[0], 30), TakeMinute(circle.seats[0])])
    elif roll < 0.18:
        action = Rename(dice.choice(circle.seats), "a misspelling", dice.choice(FORTY))
    if isinstance(action, SeatLatecomer | Rename):
        correction = Correction(action, newcomer=dice.choice(FORTY))
        return correct(tap, lambda game: correction, preview(game, correction).digest)
    return perform(tap, lambda game: Decision(action))


def any_pod_tap(dice, friends):
    state, game = friends.state, Game.objects.get(pk=friends.game.pk)
    pod, tap = state.pods[dice.choice(state.in_play)], Tap(game.event_id, game.pk, ORGANIZER)
    player, other = dice.sample(pod.order, 2)
    if dice.random() < 0.1:
        return pods.rename(tap, dice.choice(pods.may_rename(game) or [player]), dice.choice(FORTY))
    if (pauses := open_pauses(state)) and dice.random() < 0.6:
        turn = next((state.pods[index].playing for index in pauses[0] if index not in state.reports), None)
        return pods.relocate(tap, turn, (), pods.pause_fingerprint(state, *pauses[0]))
    if dice.random() < 0.1:
        return reseating.join(tap, f"Latecomer {game.pk}-{game.version}", None)
    if len(state.emblems) > 6 and dice.random() < 0.1:
        return pods.play(tap, lambda game: Decision(reseating.going_home(game, player)))
    action = dice.choice(
        [
            pod_actions.Count(player, "damage", 7, other),
            pod_actions.GiveTurn(player),
            pod_actions.Report(other, (pod_actions.Knockout(player, other),)),
            pod_actions.PlayNow(
                state.latest.action.drawn[0] if state.latest and state.latest.action.drawn else player
            ),
            pod_actions.TakeBackRelocation(),
            pod_actions.TakeBackReseating(),
            CallOffTime()
            if state.over or dice.random() < 0.6
            else dice.choice([EndGame(), pod_actions.CallTime()]),
            Rewind(max(1, game.version - 1)),
        ]
    )
    return pods.play(tap, lambda _game: Decision(action))


def until_every_kind(kinds, tap, start_again):
    """Yields after each tap that counted. `start_again` is called now and then, since a game soon ends."""
    wanted = set(kinds.by_name) - {"start"}
    for number in range(3000):
        if number % 90 == 0:
            game = start_again()
        with suppress(Refused):
            wanted.discard(tap(game).entry.kind)
            yield game
        if not wanted:
            return
    raise AssertionError(f"No tap here makes these kinds: {wanted}")
