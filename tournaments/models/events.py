from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models

from scoring.goods import Goods
from tournaments.models.codes import new_event_code, new_token
from tournaments.models.games import GRAND_MELEE, Game
from tournaments.models.reading import existing
from tournaments.names import LONGEST_EMAIL, LONGEST_NAME, shortened, told_apart

LONGEST_VENUE = 200


class Event(models.Model):
    name = models.CharField(max_length=LONGEST_NAME)
    code = models.CharField(max_length=16, unique=True, default=new_event_code)
    organizers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="events")
    """A rehearsal has none: whoever organizes the real event organizes it."""
    creator = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    """The organizer whom the others cannot remove."""
    time_zone = models.CharField(max_length=64, default="UTC")
    created_at = models.DateTimeField(auto_now_add=True)
    version = models.PositiveBigIntegerField(default=0)
    """Goes up with every change that any screen could show."""
    layout_version = models.PositiveBigIntegerField(default=0)
    """The version of the latest change that did more than pass markers on, or play in a side game."""
    announcement = models.CharField(max_length=140, blank=True)
    rehearsal_of = models.OneToOneField("self", models.CASCADE, null=True, related_name="rehearsal")
    archived = models.BooleanField(default=False)
    short_names = models.BooleanField(default=False)
    """On public pages."""
    ante = models.BooleanField(default=False)
    pool_packs = models.DecimalField(max_digits=9, decimal_places=2, default=0)
    pool_credit = models.DecimalField(max_digits=9, decimal_places=2, default=0)
    """What each player adds to the prize pool."""

    starts_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True)
    venue = models.CharField(max_length=LONGEST_VENUE, blank=True)
    details = models.TextField(blank=True)
    """These four are for the event's public page."""

    sign_up_open = models.BooleanField(default=False)
    cap = models.PositiveIntegerField(null=True)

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

    @property
    def real(self) -> "Event":
        """The event that this one rehearses, or else itself."""
        return self.rehearsal_of or self

    def pool(self, players: int) -> Goods:
        return Goods(int(self.pool_packs * players), self.pool_credit * players)

    def series(self) -> models.QuerySet[Game]:
        return self.games.filter(format=GRAND_MELEE).order_by("number")

    def side_games(self, format: str) -> models.QuerySet[Game]:
        return self.games.filter(format=format).exclude(started_at=None).order_by("number")

    def side_formats(self) -> set[str]:
        return set(self.games.exclude(format=GRAND_MELEE).values_list("format", flat=True))

    def current_game(self) -> Game:
        """The latest of the series. An event of side games alone has none."""
        return existing(self.series().reverse())

    def player_names(self, public: bool = False) -> dict[int, str]:
        """What screens call each player."""
        return self.shown_names(dict(self.players.order_by("pk").values_list("pk", "name")), public)

    def shown_names(self, names: dict[int, str], public: bool) -> dict[int, str]:
        return told_apart(shortened(names) if public and self.short_names else names)


class Player(models.Model):
    """Their id is the one that the engines know them by."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="players")
    name = models.CharField(max_length=LONGEST_NAME)
    email = models.CharField(max_length=LONGEST_EMAIL, blank=True)
    checked_in = models.BooleanField(default=False)
    """They are seated in the next game to start."""
    waiting = models.BooleanField(default=False)
    was_waiting = models.BooleanField(default=False)
    """They were checked in straight from the waiting list, and return to it if that is undone."""
    side_games_only = models.BooleanField(default=False)
    """Typed in for a side game, and not expected at the circle until checked in by name."""
    played = models.BooleanField(default=False)
    """Some game's log names them, even if that entry has been rewound."""
    sign_up_key = models.CharField(max_length=32, blank=True)
    """From the form on which they signed themselves up, so that sending it twice adds them once."""
    pinned_seat = models.PositiveIntegerField(null=True)
    friends = models.CharField(max_length=LONGEST_NAME, blank=True)

    def __str__(self) -> str:
        return self.name


class Upload(models.Model):
    """A roster, kept while its preview is open."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    """Empty for a pasted list."""
    content = models.BinaryField()
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"upload {self.pk}"


class Invitation(models.Model):
    """A link that makes one person a co-organizer."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"invitation {self.pk}"
