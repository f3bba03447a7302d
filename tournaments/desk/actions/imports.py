"""Importing a roster: all of it, or none."""

from collections.abc import Sequence
from datetime import timedelta
from hashlib import sha256

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.actions.changing import changing
from tournaments.actions.players import at_the_desk, register
from tournaments.desk.rosters.merging import Verdict, merge
from tournaments.desk.rosters.reading import Roster
from tournaments.errors import Outdated, Refused
from tournaments.models import Event, Player, Upload
from tournaments.names import LONGEST_NAME, tidy_name

KEPT_FOR = timedelta(days=1)


def keep_upload(event_id: int, name: str, content: bytes) -> Upload:
    with changing(event_id) as event:
        Upload.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
        return event.uploads.create(name=tidy_name(name)[:LONGEST_NAME], content=content)


def discard_upload(upload: Upload) -> None:
    with changing(upload.event_id):
        upload.delete()


def verdicts_for(event: Event, roster: Roster) -> list[Verdict]:
    return merge(roster.entries, event.players.order_by("pk").values_list("pk", "name", "email"))


def digest_of(verdicts: Sequence[Verdict]) -> str:
    return sha256(repr(verdicts).encode()).hexdigest()[:16]


def import_roster(upload: Upload, roster: Roster, digest: str, check_in: bool) -> list[Player]:
    """`digest` is that of the preview, which must still hold."""
    if roster.questions:
        raise Refused(roster.questions[0])
    with at_the_desk(upload.event_id) as event:
        verdicts = verdicts_for(event, roster)
        if digest_of(verdicts) != digest:
            raise Outdated(_("The list of players changed meanwhile, so nobody was added. Check this again."))
        gains = [
            Player(pk=verdict.player, email=verdict.entry.email) for verdict in verdicts if verdict.player
        ]
        Player.objects.bulk_update(gains, ["email"])
        event.uploads.filter(pk=upload.pk).delete()
        new = [
            Player(
                name=entry.name,
                email=entry.email,
                waiting=entry.status == "waiting",
                checked_in=entry.status == "checked-in" or (check_in and entry.status != "waiting"),
            )
            for entry in (verdict.entry for verdict in verdicts if verdict.outcome == "added")
        ]
        return register(event, new)
