"""Commander MELEE as a format: its engine, and the pages that the core links to."""

from collections.abc import Callable, Collection, Sequence

from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from scoring import Total, commander
from scoring.commander.night import night_totals
from tournaments.commander.friends import friends_page
from tournaments.commander.kinds import KINDS
from tournaments.commander.night import Night
from tournaments.commander.refusals import SENTENCES
from tournaments.commander.snapshot import COMMANDER_MELEE, PodAction, PodSnapshot, PodStart, state_of
from tournaments.commander.watch_codes import watch_page
from tournaments.log.formats import Format
from tournaments.models import Award, Game
from tournaments.stored.entries import Rename, Rewind
from tournaments.views.side_games import SidePages
from tournaments.words.phrases import Names, named


class PodFormat(Format[PodAction, PodSnapshot]):
    name = COMMANDER_MELEE
    snapshot = PodSnapshot
    kinds = KINDS
    refusals = SENTENCES
    too_late_to_undo = gettext_noop(
        "Play has gone on too far to undo that alone. Undo the later knockouts first."
    )

    def begin(self, start: PodStart, game_time: float) -> tuple[PodSnapshot, Sequence[object]]:
        return PodSnapshot(commander.start(start.rules, start.pods)), []

    def advance(
        self,
        snapshot: PodSnapshot,
        action: PodAction,
        number: int,
        game_time: float,
        snapshot_after: Callable[[int], PodSnapshot],
    ) -> tuple[PodSnapshot, Sequence[object]]:
        match action:
            case PodStart():
                raise ValueError("a game starts once")
            case Rename():
                return snapshot, []
            case Rewind(to):
                return snapshot_after(to), []
        game, outcomes = commander.apply(snapshot.game, action)
        return PodSnapshot(game), outcomes

    def is_over(self, snapshot: PodSnapshot) -> bool:
        return snapshot.game.over

    def same_layout(self, before: PodSnapshot, after: PodSnapshot) -> bool:
        """A game that ends changes the night's prizes."""
        return before.game.over == after.game.over

    def save_rows(self, game: Game, before: PodSnapshot | None, after: PodSnapshot) -> None:
        """A latecomer keeps their row even if they are undone, since the log still names them."""
        for player in after.game.counters.keys() - (before or after).game.counters.keys():
            last = game.seats.aggregate(last=Max("position"))["last"]
            game.seats.get_or_create(player_id=player, defaults={"position": last + 1})
            game.event.players.filter(pk=player).update(played=True)

    def still_running(self, game: Game) -> str:
        players = named(state_of(game).emblems, game.event.player_names(), 4)
        sentence = _(
            "Commander MELEE game %(number)d (%(players)s) is still running. End or remove it under Pods."
        )
        return sentence % {"number": game.number, "players": players}

    def playing(self, game: Game) -> Collection[int]:
        return state_of(game).emblems

    def winnings(self, games: Sequence[Game], awards: list[Award], names: Names) -> dict[int, dict[str, str]]:
        return Night(games[0].event, games, awards, names).winnings()

    def totals(self, games: Sequence[Game]) -> list[Total]:
        return night_totals([state_of(game) for game in games])


PODS = PodFormat()

POD_PAGES = SidePages(
    title="Commander MELEE",
    tab=gettext_noop("Pods"),
    organize="pods-organize",
    games="pods-games",
    watch="pods-watch",
    play="pods-play",
    page_for_code=lambda typed: friends_page(typed) or watch_page(typed),
)
