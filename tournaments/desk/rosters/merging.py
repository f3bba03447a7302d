"""One person, one row: among a roster's own lines, and with the players who are registered already."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from django.utils.translation import gettext as _

from tournaments.desk.rosters.entries import RosterLine
from tournaments.desk.rosters.statuses import Status
from tournaments.names import person_key

Offer = Literal["", "check-in", "remove", "place", "wait"]
STRONGEST_FIRST: tuple[Status, ...] = ("checked-in", "absent", "registered", "waiting", "unsure")


@dataclass(frozen=True)
class Listed:
    """A registered player."""

    pk: int
    name: str
    email: str
    checked_in: bool = False
    waiting: bool = False
    played: bool = False


@dataclass(frozen=True)
class Verdict:
    entry: RosterLine
    """With the address and the status that all of that person's lines come to."""
    outcome: Literal["added", "merged", "skipped"]
    why: str = ""
    player: int | None = None
    """The registered player who this is."""
    gains_email: bool = False
    offer: Offer = ""
    """What their new status calls for, if the organizer agrees."""
    is_advised: bool = False


@dataclass(frozen=True)
class Doubt:
    """Two of one name, who may be one person."""

    index: int
    """Of the entry."""
    question: str
    is_same: bool | None
    """The answer. Until there is one, they are shown as one person."""


@dataclass
class Merge:
    verdicts: list[Verdict]
    doubts: list[Doubt]

    @property
    def questions(self) -> list[str]:
        return [doubt.question for doubt in self.doubts if doubt.is_same is None]


@dataclass
class _Person:
    lines: dict[int, RosterLine]
    """By their index among the entries."""
    player: Listed | None = None
    is_certain: bool = True

    @property
    def index(self) -> int:
        return min(self.lines)

    @property
    def first(self) -> RosterLine:
        return self.lines[self.index]

    @property
    def email(self) -> str:
        return next(filter(None, (entry.email for entry in self.lines.values())), "")

    def deciding(self) -> RosterLine:
        """A cancellation undoes the lines above it. Of those that are left, the strongest status counts."""
        live: list[RosterLine] = []
        for _index, entry in sorted(self.lines.items()):
            live = [] if entry.status == "gone" else [*live, entry]
        return min(
            live, key=lambda each: STRONGEST_FIRST.index(each.status), default=self.lines[max(self.lines)]
        )


def merge(
    entries: Sequence[RosterLine], registered: Iterable[Listed] = (), apart: Collection[int] | None = None
) -> Merge:
    """Two are one person if they have one address, and their names differ only in spelling.

    Each registered player stands for one person, so a list with two Sam Lees adds two, and adds nobody the
    second time. `apart` has the index of each `Doubt` whose two are different people, once that is answered.
    """
    people: dict[str, dict[str | int, _Person]] = defaultdict(dict)
    players: dict[str, list[Listed]] = defaultdict(list)
    verdicts: dict[int, Verdict] = {}
    doubts: list[Doubt] = []

    def is_same(person: _Person, question: str) -> bool:
        doubts.append(Doubt(person.index, question, None if apart is None else person.index not in apart))
        return doubts[-1].is_same is not False

    for player in registered:
        players[person_key(player.name)].append(player)
    for index, entry in enumerate(entries):
        if entry.skipped:
            verdicts[index] = Verdict(entry, "skipped", entry.skipped)
        else:
            namesakes = people[person_key(entry.name)]
            namesakes.setdefault(entry.email.casefold() or index, _Person({})).lines[index] = entry
    for key, namesakes in people.items():
        is_taken = bool(players[key])
        for person in _matched(list(namesakes.values()), players[key], is_same):
            verdicts |= _verdicts(person, is_taken)
            is_taken |= verdicts[person.index].outcome == "added"
    return Merge([verdicts[index] for index in range(len(entries))], sorted(doubts, key=lambda d: d.index))


def _matched(
    people: list[_Person], players: Sequence[Listed], is_same: Callable[[_Person, str], bool]
) -> list[_Person]:
    """The people of one name, each with the registered player who they are."""
    free: dict[str, list[Listed]] = defaultdict(list)
    for player in players:
        free[player.email.casefold()].append(player)
    # Whoever is still coming has the first claim.
    for person in sorted(people, key=lambda person: person.deciding().status == "gone"):
        if alike := free[person.email.casefold()]:
            person.player = next((each for each in alike if each.name == person.first.name), alike[0])
            alike.remove(person.player)

    addressed = next((person for person in people if person.email), None)
    kept: list[_Person] = []
    for person in people:
        twin = None
        if not person.email and not person.player:
            is_gone = person.first.status == "gone"
            differs = kept and is_gone != (kept[-1].deciding().status == "gone")
            twin = None if any(free.values()) else addressed or (kept[-1] if differs else None)
        if twin and is_same(person, _question_of_lines(person, twin)):
            twin.lines |= person.lines
        else:
            kept.append(person)

    for person in (person for person in kept if not person.player):
        alike = free[""] if person.email else next(filter(None, free.values()), [])
        if alike and person.deciding().status == "gone":
            person.player, person.is_certain = alike.pop(0), False
        elif alike and is_same(person, _question_of_player(person, alike[0])):
            person.player = alike.pop(0)
    return kept


def _question_of_lines(person: _Person, twin: _Person) -> str:
    words = {
        "name": person.first.name,
        "line": person.first.line,
        "other": twin.first.line,
        "email": twin.email,
    }
    if twin.email:
        return _("%(name)s has no address on line %(line)d, and is %(email)s on line %(other)d.") % words
    return _("%(name)s is on lines %(other)d and %(line)d, and only one of them is coming.") % words


def _question_of_player(person: _Person, player: Listed) -> str:
    words = {"name": person.first.name, "line": person.first.line, "email": person.email or player.email}
    if person.email:
        return _("%(name)s is %(email)s on line %(line)d, and is registered with no address.") % words
    return _("%(name)s has no address on line %(line)d, and is registered as %(email)s.") % words


def _verdicts(person: _Person, is_taken: bool) -> dict[int, Verdict]:
    deciding, first = person.deciding(), person.first
    entry = replace(first, email=person.email, status=deciding.status, said=deciding.said)
    why = entry.said if entry.status in ("gone", "unsure", "absent", "waiting") else ""
    if len({each.status for each in person.lines.values()}) > 1:
        told = (
            _("Line %(line)d: %(said)s") % {"line": each.line, "said": each.said or _("No status.")}
            for each in list(person.lines.values())[:6]
        )
        conflict = _("Their lines disagree, and line %(line)d counts.") % {"line": deciding.line}
        why = " ".join([conflict, *told])
    if person.player:
        verdict = _for_player(entry, person.player, why, person.is_certain)
    elif entry.status == "gone":
        verdict = Verdict(entry, "skipped", why)
    else:
        shares = _("Shares a name with another player, so screens add a number.") if is_taken else ""
        verdict = Verdict(entry, "added", f"{why} {shares}".strip())
    verdicts = {person.index: verdict}
    for index, each in person.lines.items():
        if each.email and first.email:
            same = _("The same name and email address as line %(line)d.")
        else:
            same = _("The same person as line %(line)d.")
        verdicts.setdefault(index, Verdict(each, "merged", same % {"line": first.line}))
    return verdicts


def _for_player(entry: RosterLine, player: Listed, why: str, is_certain: bool) -> Verdict:
    offer: Offer = ""
    if entry.status == "gone":
        if player.played:
            stays = _("They have played, so the results need them.")
            return Verdict(entry, "skipped", f"{why} {stays}", player.pk)
        offer = "remove"
    elif entry.status == "checked-in" and not player.checked_in:
        offer = "check-in"
    elif entry.status in ("registered", "absent") and entry.said and player.waiting:
        offer = "place"
    elif entry.status == "waiting" and not (player.waiting or player.checked_in or player.played):
        offer = "wait"
    gains = bool(entry.email) and not player.email and entry.status != "gone"
    here = _("Already registered, and gains this email address.") if gains else _("Already registered.")
    is_advised = offer == "check-in" or (offer == "remove" and is_certain and not player.checked_in)
    why = f"{here} {why or (entry.said if offer else '')}".strip()
    return Verdict(entry, "merged" if gains or offer else "skipped", why, player.pk, gains, offer, is_advised)
