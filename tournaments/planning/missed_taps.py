"""How much of the room the app still shows rightly when taps are missed."""

import random

import seating
from seating import LEFT, Rules
from seating.actions import Depart, EndTurns, Seen
from seating.play import Playthrough

DEADLY_TURNS = 0.05


def share_shown(
    rules: Rules, players: int, missed: float, dice: random.Random, catch_up: bool = True
) -> float:
    """The share of the room's running turns that the app shows as playing, until a third are left.

    A random running turn ends at each step. Its tap is missed at that rate, and otherwise follows a `seen`.
    Departures are always recorded.
    """
    hall, app = (Playthrough(seating.start(rules, range(players))[0]) for _ in range(2))
    shares = []
    while hall.draft.ring.living_count > max(2, players // 3):
        player = dice.choice(sorted(_playing(hall)))
        if dice.random() < DEADLY_TURNS:
            departure = Depart((hall.draft.ring.neighbour(player, LEFT),))
            hall.apply(departure)
            app.apply(departure)
        hall.apply(EndTurns((player,)))
        if dice.random() >= missed:
            if catch_up and app.draft.ring.is_living(player):
                app.apply(Seen(player))
            if player in _playing(app):
                app.apply(EndTurns((player,)))
        shares.append(len(_playing(hall) & _playing(app)) / len(_playing(hall)))
    return sum(shares) / len(shares) if shares else 1


def _playing(game: Playthrough) -> set[int]:
    return {marker.player for marker in game.draft.markers.values() if marker.turn}
