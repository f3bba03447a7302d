"""What is to be handed to each player, and what has been."""

from dataclasses import dataclass
from functools import partial

from tournaments.log.formats import format_of
from tournaments.names import search_key
from tournaments.screens.scene import Scene
from tournaments.screens.winnings import item_words, once_shared, owed_between_games, winnings


@dataclass(frozen=True)
class Item:
    key: str
    words: str
    given: bool
    due: bool


@dataclass(frozen=True)
class Bundle:
    """Everything for one player."""

    player: int
    name: str
    items: list[Item]

    @property
    def outstanding(self) -> list[Item]:
        return [item for item in self.items if not item.given]

    @property
    def flagged(self) -> bool:
        return not all(item.due for item in self.items)


def bundles(scene: Scene) -> list[Bundle]:
    """By name, with those that need attention first."""
    due = {(player, key): words for player, owed in scene.winnings.items() for key, words in owed.items()}
    given = dict.fromkeys(scene.handed_out)
    earlier = _owed_earlier(scene) if given.keys() - due.keys() else {}
    rightful = due.keys() | earlier.keys() | once_shared(scene.series)
    items: dict[int, list[Item]] = {}
    for player, key in {**due, **given}:
        words = due.get((player, key)) or earlier.get((player, key)) or item_words(scene.series, key)
        items.setdefault(player, []).append(
            Item(key, words, (player, key) in given, (player, key) in rightful)
        )
    found = [Bundle(player, scene.names[player], its) for player, its in items.items()]
    return sorted(found, key=lambda bundle: (not bundle.flagged, search_key(bundle.name)))


def _owed_earlier(scene: Scene) -> dict[tuple[int, str], str]:
    if games := scene.side_games_alone:
        won = partial(format_of(games[0]).winnings, awards=scene.awards, names=scene.names)
        return owed_between_games(games, won)
    return owed_between_games(scene.series.games, lambda played: winnings(scene.series.of_games(played)))
