"""The typed code for watching: the event's own, and two more characters for the game's number."""

from django.urls import reverse

from tournaments.commander.snapshot import COMMANDER_MELEE
from tournaments.models import Event
from tournaments.models.codes import ALPHABET

WHOLE_NIGHT = 0
"""In place of a game's number or id."""


def watch_code(event: Event, number: int) -> str:
    high, low = divmod(number, len(ALPHABET))
    return event.code + ALPHABET[high % len(ALPHABET)] + ALPHABET[low]


def watch_page(typed_code: str) -> str | None:
    for event in Event.objects.filter(code=typed_code[:-2]):
        if typed_code == watch_code(event, WHOLE_NIGHT):
            return reverse("pods-games", args=[event.code])
        for number in event.side_games(COMMANDER_MELEE).values_list("number", flat=True):
            if typed_code == watch_code(event, number):
                return reverse("pods-watch", args=[event.code, number])
    return None
