"""Commander MELEE as a format: its engine, and the pages that the core links to."""

from collections.abc import Callable, Sequence

from django.utils.translation import gettext_noop

from scoring import commander
from tournaments.commander.friends import friends_page
from tournaments.commander.kinds import KINDS
from tournaments.commander.refusals import SENTENCES
from tournaments.commander.snapshot import COMMANDER_MELEE, PodAction, PodSnapshot, PodStart
from tournaments.log.formats import Format
from tournaments.stored.entries import Rename, Rewind
from tournaments.views.side_games import SidePages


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


PODS = PodFormat()

POD_PAGES = SidePages(
    title="Commander MELEE",
    tab=gettext_noop("Pods"),
    organize="pods-organize",
    games="pods-games",
    watch="pods-watch",
    play="pods-play",
    page_for_code=friends_page,
)
