"""Importing a roster: all of it, or none."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import timedelta
from hashlib import sha256

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.actions.changing import changing
from tournaments.actions.players import at_the_desk, register
from tournaments.desk.actions.players import take_off
from tournaments.desk.rosters.merging import Listed, Merge, Verdict, merge
from tournaments.desk.rosters.reading import Roster
from tournaments.errors import Outdated, Refused
from tournaments.models import Event, Player, Upload
from tournaments.names import LONGEST_NAME, tidy_name

KEPT_FOR = timedelta(days=1)
UPDATES = {
    "check-in": {"checked_in": True, "waiting": False, "side_games_only": False},
    "place": {"waiting": False},
    "wait": {"waiting": True},
}


def keep_upload(event_id: int, name: str, content: bytes) -> Upload:
    with changing(event_id) as event:
        Upload.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
        return event.uploads.create(name=tidy_name(name)[:LONGEST_NAME], content=content)


def discard_upload(upload: Upload) -> None:
    with changing(upload.event_id):
        upload.delete()


def merged_with(event: Event, roster: Roster, apart: Collection[int] | None) -> Merge:
    players = event.players.order_by("pk").values_list(
        "pk", "name", "email", "checked_in", "waiting", "played"
    )
    return merge(roster.entries, (Listed(*player) for player in players), apart)


def digest_of(verdicts: Sequence[Verdict]) -> str:
    return sha256(repr(verdicts).encode()).hexdigest()[:16]


def import_roster(
    upload: Upload,
    roster: Roster,
    apart: Collection[int] | None,
    digest: str,
    check_in: bool,
    update: Collection[int],
) -> tuple[int, int]:
    """Returns how many were added, and how many registered players were changed.

    `digest` is that of the preview, which must still hold. `update` has the players whose offer is taken.
    """
    with at_the_desk(upload.event_id) as event:
        merged = merged_with(event, roster, apart)
        if digest_of(merged.verdicts) != digest:
            raise Outdated(_("The list of players changed meanwhile, so nobody was added. Check this again."))
        if questions := roster.questions or merged.questions:
            raise Refused(questions[0])
        event.uploads.filter(pk=upload.pk).delete()
        gains = [Player(pk=v.player, email=v.entry.email) for v in merged.verdicts if v.gains_email]
        Player.objects.bulk_update(gains, ["email"])
        taken: dict[str, list[int]] = defaultdict(list)
        for verdict in merged.verdicts:
            if verdict.player and verdict.offer and verdict.player in update:
                taken[verdict.offer].append(verdict.player)
        let_in = event.players.filter(pk__in=taken["check-in"], waiting=True).update(was_waiting=True)
        for offer, values in UPDATES.items():
            event.players.filter(pk__in=taken[offer]).update(**values)
        added = register(event, list(_new_players(event, merged, check_in)))
        # Last, so that a place which the file gives to someone is not also given to someone who waits.
        if taken["remove"]:
            given = let_in + len(taken["place"]) + sum(not player.waiting for player in added)
            take_off(event, taken["remove"], given, passed_over=taken["wait"])
        return len(added), len({player.pk for player in gains}.union(*taken.values()))


def _new_players(event: Event, merged: Merge, check_in: bool) -> Iterator[Player]:
    """A seat that is pinned already stays with whoever has it."""
    pinned = set(event.players.values_list("pinned_seat", flat=True))
    for entry in (verdict.entry for verdict in merged.verdicts if verdict.outcome == "added"):
        yield Player(
            name=entry.name,
            email=entry.email,
            waiting=entry.status == "waiting",
            checked_in=entry.status == "checked-in"
            or (check_in and entry.status in ("registered", "unsure")),
            pinned_seat=None if entry.pinned_seat in pinned else entry.pinned_seat,
            friends=entry.friends,
        )
        pinned.add(entry.pinned_seat)
