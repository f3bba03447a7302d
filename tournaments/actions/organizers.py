"""Who organizes an event."""

from datetime import timedelta

from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.actions.changing import changing
from tournaments.errors import Refused
from tournaments.models import Invitation

INVITATION_LASTS = timedelta(days=7)


def invite(event_id: int) -> None:
    with changing(event_id) as event:
        event.invitations.create(expires_at=timezone.now() + INVITATION_LASTS)


def withdraw_invitation(event_id: int, invitation: int) -> None:
    with changing(event_id) as event:
        event.invitations.filter(pk=invitation).delete()


def accept(invitation: Invitation, account: "User | UserCreationForm[User]") -> User:
    """A new account is made only if the invitation is still there to be used."""
    with changing(invitation.event_id) as event:
        if not event.invitations.filter(pk=invitation.pk).delete()[0]:
            raise Refused(_("This invitation has been used, or has run out. Ask for a new one."))
        user = account if isinstance(account, User) else account.save()
        event.organizers.add(user)
    return user


def remove_organizer(event_id: int, user: int) -> int:
    """Every organizer can read the open invitations, so those go too. Returns how many that was."""
    with changing(event_id) as event:
        if user == event.creator_id:
            raise Refused(_("The organizer who created the event cannot be removed."))
        if not event.organizers.exclude(pk=user).exists():
            raise Refused(_("An event needs at least one organizer."))
        if not event.organizers.filter(pk=user).exists():
            return 0
        event.organizers.remove(user)
        return event.invitations.filter(expires_at__gt=timezone.now()).delete()[0]
