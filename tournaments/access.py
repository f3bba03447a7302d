"""Who someone is in an event. Pages and sockets both ask here."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.models import AnonymousUser, User
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from tournaments.models import Event, Pass, Role


@dataclass(frozen=True)
class Actor:
    role: Role
    name: str = ""
    judge_id: int | None = None
    player_id: int | None = None
    pass_id: int | None = None
    game_id: int | None = None
    """The only game that they may act in, if there is such a limit."""
    user_id: int | None = None


def pass_cookie(event: Event, role: str) -> str:
    return f"melee_{role}_{event.code}"


def admit(event: Event, role: Role, user: User | AnonymousUser, cookies: Mapping[str, str]) -> Actor | None:
    """The visitor in that role, or None if they do not have it."""
    if role == Role.SPECTATOR:
        return Actor(role)
    if role == Role.ORGANIZER:
        organizes = user.pk is not None and event.real.organizers.filter(pk=user.pk).exists()
        return Actor(role, user.get_username(), user_id=user.pk) if organizes else None
    return _holder(event, role, cookies.get(pass_cookie(event, role), ""))


def signed_in(session_key: str | None) -> User | AnonymousUser:
    """Whose session it is now. Signing out, a new password and its age each end a session."""
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    return get_user(request)


def bearer(event: Event, token: str) -> Actor | None:
    """The judge or the table whose token a program has sent."""
    return _holder(event, Role.JUDGE, token) or _holder(event, Role.TABLE, token)


def _holder(event: Event, role: Role, token: str) -> Actor | None:
    if not token.isascii() or not token.isprintable():
        return None
    fields = ("judge__name", "player__name", "judge", "player", "pk", "game")
    held = Pass.objects.filter(event=event.pk, role=role, token=token).values_list(*fields)
    for judge_name, player_name, *ids in () if event.archived else held:
        return Actor(role, judge_name or player_name or "", *ids)
    return None


def first_organizer_token() -> str | None:
    """The secret in the link that creates the first account. None once there is an account."""
    if User.objects.exists():
        return None
    return salted_hmac("first-organizer", "", algorithm="sha256").hexdigest()[:24]
