from collections import Counter
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models

from tournaments.models.codes import new_event_code, new_token
from tournaments.rosters.names import LONGEST_NAME

if TYPE_CHECKING:
    from tournaments.models.games import Game


class Event(models.Model):
    name = models.CharField(max_length=LONGEST_NAME)
    code = models.CharField(max_length=16, unique=True, default=new_event_code)
    organizers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="events")
    time_zone = models.CharField(max_length=64, default="UTC")
    created_at = models.DateTimeField(auto_now_add=True)
    version = models.PositiveBigIntegerField(default=0)
    """Goes up with every change that any screen could show."""

    announcement = models.CharField(max_length=140, blank=True)

    address = models.CharField(max_length=300, blank=True)
    """The origin chosen for QR codes, when the server has several."""
    check_token = models.CharField(max_length=32, unique=True, default=new_token)
    reached_address = models.CharField(max_length=300, blank=True)
    """The origin at which a phone passed the phone check."""
    check_skipped = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def current_game(self) -> "Game":
        return self.games.latest("number")

    def player_names(self) -> dict[int, str]:
        """What screens call each player. A second Sam Lee is "Sam Lee (2)"."""
        players = list(self.players.order_by("pk").values_list("pk", "name"))
        taken = {name.casefold() for _, name in players}
        seen: Counter[str] = Counter()
        names = {}
        for player, name in players:
            key = name.casefold()
            seen[key] += 1
            while seen[key] > 1 and f"{key} ({seen[key]})" in taken:
                seen[key] += 1
            names[player] = name if seen[key] == 1 else f"{name} ({seen[key]})"
        return names


class Player(models.Model):
    """Their id is the one that the engines know them by."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="players")
    name = models.CharField(max_length=LONGEST_NAME)

    def __str__(self) -> str:
        return self.name
