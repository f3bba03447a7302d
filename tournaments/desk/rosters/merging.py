"""What a roster would do to the players who are registered already."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext as _

from tournaments.desk.rosters.reading import RosterLine


@dataclass(frozen=True)
class Verdict:
    entry: RosterLine
    outcome: Literal["added", "merged", "skipped"]
    why: str = ""
    player: int | None = None
    """The registered player who gains this entry's email address."""


def merge(entries: Sequence[RosterLine], registered: Iterable[tuple[int, str, str]] = ()) -> list[Verdict]:
    """`registered` is each player's id, name and email address.

    Two are the same person if their names are, and their addresses do not differ. Each registered player
    stands for one entry, so a list with two Sam Lees adds two, and adds nobody the second time.
    """
    unclaimed: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for player, name, email in registered:
        unclaimed[name.casefold()][email.casefold()].append(player)
    names = set(unclaimed)
    verdicts: dict[int, Verdict] = {}
    first_lines: dict[tuple[str, str], int] = {}
    here = _("Already registered.")

    for index, entry in enumerate(entries):
        name, email = entry.name.casefold(), entry.email.casefold()
        if entry.skipped:
            verdicts[index] = Verdict(entry, "skipped", entry.skipped)
        elif email and (first := first_lines.setdefault((name, email), entry.line)) != entry.line:
            why = _("The same name and email address as line %(line)d.") % {"line": first}
            verdicts[index] = Verdict(entry, "merged", why)
        elif unclaimed[name][email]:
            unclaimed[name][email].pop()
            verdicts[index] = Verdict(entry, "skipped", here)

    for index, entry in enumerate(entries):
        if index in verdicts:
            continue
        name = entry.name.casefold()
        by_email = unclaimed[name]
        if match := by_email[""] if entry.email else next(filter(None, by_email.values()), None):
            player = match.pop(0)
            gains = Verdict(entry, "merged", _("Already registered, and gains this email address."), player)
            verdicts[index] = gains if entry.email else Verdict(entry, "skipped", here)
        else:
            why = _("Shares a name with another player, so screens add a number.") if name in names else ""
            verdicts[index] = Verdict(entry, "added", why)
            names.add(name)
    return [verdicts[index] for index in range(len(entries))]
