from django.db import models
from django.utils.translation import gettext as _

from tournaments.models.codes import new_pass_code, new_token
from tournaments.names import LONGEST_NAME


class Role(models.TextChoices):
    ORGANIZER = "organizer"
    JUDGE = "judge"
    TABLE = "table"
    SIDE_TABLE = "pods"
    """The table link of a side game."""
    DESK = "desk"
    """A volunteer who adds players and checks them in."""
    PLAYER = "player"
    SPECTATOR = "spectator"


class Judge(models.Model):
    event = models.ForeignKey("Event", models.CASCADE, related_name="judges")
    name = models.CharField(max_length=LONGEST_NAME)
    resting = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return _("Judge %(name)s") % {"name": self.name}


class Pass(models.Model):
    """What a QR code carries: a judge's, a player's, the desk's, or a table link. Deleting it revokes it."""

    event = models.ForeignKey("Event", models.CASCADE, related_name="passes")
    role = models.CharField(max_length=16, choices=Role)
    judge = models.OneToOneField(Judge, models.CASCADE, null=True, related_name="entry_pass")
    player = models.OneToOneField("Player", models.CASCADE, null=True, related_name="entry_pass")
    game = models.ForeignKey("Game", models.CASCADE, null=True, related_name="passes")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    code = models.CharField(max_length=16, unique=True, default=new_pass_code)
    used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.role} pass {self.pk}"


class Cover(models.Model):
    """A judge follows a marker, or watches one side of a table.

    A marker's row outlives its drop, so that if it is brought back it finds its judge.
    """

    game = models.ForeignKey("Game", models.CASCADE, related_name="covers")
    marker = models.PositiveIntegerField(null=True)
    table = models.PositiveIntegerField(null=True)
    side = models.PositiveSmallIntegerField(default=0)
    judge = models.ForeignKey(Judge, models.CASCADE, related_name="covers")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "marker"], name="one_judge_for_a_marker")]

    def __str__(self) -> str:
        return f"marker {self.marker}" if self.marker else f"table {self.table}"
