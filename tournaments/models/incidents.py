"""What happens around a game without being a move in it."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from seating import RIGHT, Circle
from tournaments.models.events import Event, Player
from tournaments.models.games import Game
from tournaments.models.staff import Judge


class Call(models.Model):
    """A player's call for a judge. Whom it goes to is worked out when it is shown."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="calls")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    key = models.CharField(max_length=64)
    opened_at = models.DateTimeField()
    claimed = models.BooleanField(default=False)
    judge = models.ForeignKey(Judge, models.SET_NULL, null=True, related_name="calls")
    """Who claimed it, unless that was the organizer or the table."""
    stops = models.JSONField()
    """The players whose turn clocks it stops."""
    opened = models.FloatField()
    """In game time, like `closed`."""
    closed = models.FloatField(null=True)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["game", "closed"])]

    def __str__(self) -> str:
        return f"call {self.pk}"


class PlayerReport(models.Model):
    """News from a player's phone, which counts once somebody else accepts it."""

    class Kind(models.TextChoices):
        OUT = "out"
        PLAYING = "playing"

    game = models.ForeignKey(Game, models.CASCADE, related_name="reports")
    kind = models.CharField(max_length=16, choices=Kind)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    """Whom it is about."""
    reporter = models.ForeignKey(Player, models.CASCADE, related_name="+")
    by = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    """Who dealt the blow, where that scores."""
    turns_taken = models.PositiveIntegerField()
    """By the player until then. Once they begin another, a report that they are playing has lapsed."""
    key = models.CharField(max_length=64)
    at = models.DateTimeField()
    disputed = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"report {self.pk}"

    def is_open(self, circle: Circle) -> bool:
        if self.closed or not circle.ring.is_living(self.player_id):
            return False
        if self.kind == self.Kind.OUT:
            return circle.ending != "last-standing"
        tracked = circle.rules.markers and not circle.over
        return tracked and circle.tally(self.player_id).taken == self.turns_taken

    def other_player(self, circle: Circle) -> int | None:
        """Who may agree to a departure: the player whom it is about, or else their right-hand neighbour."""
        if self.kind != self.Kind.OUT or circle.over:
            return None
        own = self.reporter_id == self.player_id
        return circle.ring.neighbour(self.player_id, RIGHT) if own else self.player_id


class Note(models.Model):
    """Only judges and organizers ever see these."""

    class Kind(models.TextChoices):
        WARNING = "warning", _("Warning")
        PENALTY = "penalty", _("Penalty")
        REMARK = "remark", _("Remark")

    event = models.ForeignKey(Event, models.CASCADE, related_name="notes")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    key = models.CharField(max_length=64)
    kind = models.CharField(max_length=16, choices=Kind)
    text = models.CharField(max_length=300)
    author = models.CharField(max_length=200)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"note {self.pk}"
