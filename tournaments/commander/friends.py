"""The way in for friends with no organizer: one link and one short code for the whole server."""

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import salted_hmac

from tournaments.models.codes import ALPHABET


def friends_token() -> str | None:
    """The secret in the link that starts games of Commander MELEE, on a server that offers it."""
    return salted_hmac("friends", "", algorithm="sha256").hexdigest()[:24] if settings.COMMANDER else None


def friends_code() -> str | None:
    """The same link's short code."""
    secret = salted_hmac("friends-code", "", algorithm="sha256").digest()
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in secret[:8]) if settings.COMMANDER else None


def friends_page(typed_code: str) -> str | None:
    return reverse("pods-friends", args=[friends_token()]) if typed_code == friends_code() else None
