"""Places: the fewest emblems, and then the most knockouts. Whoever went home comes after all who stayed."""

from collections import Counter
from dataclasses import dataclass

from scoring.commander.game import Game
from seating import PlayerId


@dataclass(frozen=True)
class Standing:
    place: int
    """Players who share a place use up the following ones: 1, 1, 3."""
    player: PlayerId
    emblems: int
    knockouts: int
    times_out: int
    went_home: bool = False


def standings(game: Game) -> list[Standing]:
    out = [each for relocation in game.relocations.values() for each in relocation.action.out]
    dealt = Counter(each.by for each in out if each.by != each.player)
    taken = Counter(each.player for each in out)
    emblems = {**game.emblems, **game.gone}
    merit = {player: (player in game.gone, held, -dealt[player]) for player, held in emblems.items()}
    ranked = sorted(merit.values())
    return [
        Standing(
            ranked.index(merit[player]) + 1,
            player,
            emblems[player],
            dealt[player],
            taken[player],
            player in game.gone,
        )
        for player in sorted(merit, key=merit.__getitem__)
    ]


def winners(game: Game) -> list[PlayerId]:
    """Nobody while the game runs. Only a game that ended early can have several."""
    return [standing.player for standing in standings(game) if standing.place == 1] if game.over else []
