from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models.events import Event, Player
from tournaments.names import LONGEST_NAME


class Award(models.Model):
    """Who wins it is always worked out from the games."""

    class Kind(models.TextChoices):
        PLACE = "place", _("A place on points")
        SURVIVOR = "survivor", _("The survivor")
        LAST_STANDING = "last-standing", _("The last few standing")
        FIRST_KILL = "first-kill", _("The first kill")
        BOUNTY = "bounty", _("A bounty on a player")

    event = models.ForeignKey(Event, models.CASCADE, related_name="awards")
    kind = models.CharField(max_length=16, choices=Kind)
    number = models.PositiveIntegerField(default=0)
    """Which place, or how many standing."""
    target = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    prize = models.CharField(max_length=LONGEST_NAME, blank=True)

    def __str__(self) -> str:
        return f"award {self.pk}"


class Handout(models.Model):
    """Something that has been handed to a player. It stays if what earned it is undone."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="handouts")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    item = models.CharField(max_length=64)
    """Names what earned it, such as booster-3-17: game 3, for player 17's departure."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "item"], name="handed_out_once")]

    def __str__(self) -> str:
        return self.item
