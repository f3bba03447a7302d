"""Who is in a running game of an event, and who is free for one."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.commander.snapshot import COMMANDER_MELEE, state_of
from tournaments.models import Event, Game, Player
from tournaments.words.phrases import named

MOST_NAMED = 8


def running_games(event: Event) -> QuerySet[Game]:
    return event.side_games(COMMANDER_MELEE).filter(ended_at=None)


def in_the_circle(event: Event) -> set[int]:
    """Those who are still in a running Grand Melee."""
    running = event.series().exclude(started_at=None).filter(ended_at=None)
    return {player for game in running for player in game.snapshot.melee.circle.living}


def free_players(event: Event) -> list[Player]:
    """Checked in, and in no running game of either format."""
    busy = in_the_circle(event).union(*(state_of(game).emblems for game in running_games(event)))
    return [
        player for player in event.players.filter(checked_in=True).order_by("pk") if player.pk not in busy
    ]


def playing_elsewhere(event: Event, players: Iterable[int], but: Game | None = None) -> str:
    """Says which of them are in a running game of Commander MELEE. Empty if none is."""
    asked, names = set(players), event.player_names()
    return " ".join(
        _("Game %(number)d is still running, with %(players)s in it.")
        % {"number": game.number, "players": named(there, names, MOST_NAMED)}
        for game in running_games(event)
        if game != but and (there := [player for player in state_of(game).emblems if player in asked])
    )
