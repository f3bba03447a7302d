"""Which taps on counters a reset has wiped out. Only the log knows, since relocations can be taken back."""

from tournaments.log.history import History
from tournaments.models import Game, LogEntry


class Resets:
    def __init__(self, game: Game) -> None:
        self.history = history = History(game)
        self.relocations: dict[int, tuple[int, set[int]]] = {}
        """Each that stands, by number: its entry, and whom it reset."""
        self.taken_back: list[tuple[range, set[int]]] = []
        self.ever_made: dict[int, set[int]] = {}
        """Whom the latest relocation with each number reset, whether or not it stands."""
        self.joined: list[tuple[int, set[int]]] = []
        entries = history.entries().filter(kind__in=["relocate", "take-back-relocation", "join"]).reverse()
        fields = "number", "kind", "action_data", "outcome_data__0__number", "outcome_data__0__fates"
        for number, kind, action, relocation, fates in entries.values_list(*fields):
            if kind == "relocate":
                self.ever_made[relocation] = {f["player"] for f in fates if f["life"] is not None}
            if history.is_rewound(number):
                continue
            if kind == "relocate":
                self.relocations[relocation] = number, self.ever_made[relocation]
            elif kind == "join":
                self.joined.append((number, {action["player"]}))
            else:
                made, players = self.relocations.pop(action.get("number") or max(self.relocations))
                self.taken_back.append((range(made, number), players))

    def dropped(self, entry: LogEntry) -> bool:
        """It was made after a reset, and went when that was taken back."""
        return any(entry.number in span and _resets(players, entry) for span, players in self.taken_back)

    def overtaken(self, entry: LogEntry) -> bool:
        """It no longer shows in the player's counters, so undoing it would change what it never touched."""
        later = (
            players for number, players in (*self.relocations.values(), *self.joined) if number > entry.number
        )
        return self.dropped(entry) or any(_resets(players, entry) for players in later)

    def undone_for(self, player: int, seen: int) -> bool:
        """A screen that has seen the relocation with that number shows a reset that no longer stands."""
        latest = max(self.relocations, default=0)
        return any(latest < number <= seen and player in reset for number, reset in self.ever_made.items())

    def would_drop(self, relocation: int) -> list[LogEntry]:
        """If that relocation were taken back. Oldest first."""
        made, players = self.relocations[relocation]
        since = self.history.entries().filter(kind="count", number__gt=made, undoes=None).reverse()
        entries = [entry for entry in since if _resets(players, entry) and not self.dropped(entry)]
        undone = self.history.undone(entries)
        return [entry for entry in entries if entry.number not in undone]


def _resets(players: set[int], entry: LogEntry) -> bool:
    data = entry.action_data
    return entry.kind == "count" and data["player"] in players and data["counter"] != "tax"
