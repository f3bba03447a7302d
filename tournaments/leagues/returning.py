"""The regulars whom the desk may be typing."""

from contextlib import suppress
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from tournaments.leagues.nights import Night
from tournaments.leagues.regulars import Regular
from tournaments.leagues.season import Season
from tournaments.models import Event
from tournaments.names import person_key, search_key, spelling_key

MOST_SUGGESTED = 6


@dataclass(frozen=True)
class Suggestion:
    name: str
    email: str
    last_night: Night
    listed: bool
    """They are on this event's list already."""


def returning(event: Event, organizer: User, typed: str) -> list[Suggestion]:
    """Someone who organizes this night but not its league is told only of other nights that they organize."""
    if not (words := [spelling_key(word) for word in typed.split()]):
        return []
    own_events = set(organizer.events.values_list("pk", flat=True))
    found: dict[int, tuple[Regular, Night]] = {}
    for league in event.leagues.order_by("pk"):
        season, sees_all = Season(league, public=False), league.organizers.contains(organizer)
        others = [night for night in season.played if night.event != event]
        seen = {night.number for night in others if sees_all or night.event.pk in own_events}
        for regular in season.regulars:
            known = Regular(by_night={n: each for n, each in regular.by_night.items() if n in seen})
            matches = any(all(word in spelling for word in words) for spelling in known.spellings)
            if matches and not known.players & found.keys():
                found |= dict.fromkeys(known.players, (known, season.night(max(known.by_night))))

    def likelihood(regular: Regular) -> tuple[bool, int, str]:
        begins = any(spelling_key(word).startswith(words[0]) for word in regular.name.split())
        return not begins, -len(regular.by_night), search_key(regular.name)

    here = [
        (person_key(name), email.casefold()) for name, email in event.players.values_list("name", "email")
    ]
    likeliest = sorted(dict(found.values()).items(), key=lambda each: likelihood(each[0]))[:MOST_SUGGESTED]
    return [Suggestion(each.name, _email(each), night, _is_among(each, here)) for each, night in likeliest]


def _email(regular: Regular) -> str:
    """Their latest that the desk's form takes. A roster may have brought in one that it does not."""
    for each in reversed(regular.appearances):
        with suppress(ValidationError):
            validate_email(each.email)
            return each.email
    return ""


def _is_among(regular: Regular, players: list[tuple[str, str]]) -> bool:
    spellings, emails = regular.spellings, regular.emails
    return any(name in spellings and (not email or not emails or email in emails) for name, email in players)
