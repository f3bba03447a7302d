"""What needs the staff, worst first: each with its cause, and the buttons that put it right."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from enum import IntEnum

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from seating import Refusal
from tournaments.actions.catching_up import weigh
from tournaments.models import Judge, PlayerReport
from tournaments.screens.calls import ESCALATE_AFTER, OpenCall, nearest_judge
from tournaments.screens.cards import TurnCard
from tournaments.screens.finish_by import finish_by, time_to_end
from tournaments.screens.hall_scene import HallScene
from tournaments.screens.hold_ups import hold_ups
from tournaments.words.phrases import listed, marker_words, named
from tournaments.words.reports import report_title

HOLD_UPS_SHOWN = 2
ABSENT_JUDGES_SHOWN = 2
"""On the console. More of either are summed up in one line."""


class Rank(IntEnum):
    HARD_STOP = 0
    UNANSWERED = 1
    REPORT = 2
    CALL = 3
    OVERDUE = 4
    TIME_SOON = 5
    HOLDERS = 6
    QUEUE = 7
    ABSENT_JUDGE = 8
    MOVE = 9


@dataclass(frozen=True)
class Fix:
    label: str
    route: str
    """One of the game's. It opens a sheet if its name begins with `sheet-`, and is otherwise a tap."""
    args: tuple[object, ...] = ()
    fields: Mapping[str, int] = field(default_factory=dict)

    @property
    def is_sheet(self) -> bool:
        return self.route.startswith("sheet-")


@dataclass(frozen=True)
class Need:
    key: str
    rank: Rank
    title: str = ""
    cause: str = ""
    fixes: tuple[Fix, ...] = ()
    call: OpenCall | None = None
    card: TurnCard | None = None
    """Whose clock to show."""
    judge: Judge | None = None
    """Whose phone shows it."""
    every_judge: bool = False
    on_console: bool = True
    at_table: bool = False

    @property
    def tone(self) -> str:
        return "alert" if self.rank <= Rank.OVERDUE else "warning" if self.rank < Rank.MOVE else "info"

    def is_for(self, judge: Judge) -> bool:
        return self.judge == judge or (self.every_judge and not judge.resting)


def needs(scene: HallScene, cards: list[TurnCard], calls: list[OpenCall], proposal: str) -> list[Need]:
    found = [*_reports(scene, cards)]
    if scene.running:
        found += [*_hard_stop(scene), *_calls(calls), *_hold_ups(scene, cards), *_holders(scene)]
        found += [*_absent_judges(scene, cards), *_moves(scene, proposal)]
    return sorted(found, key=lambda need: need.rank)


def _hard_stop(scene: HallScene) -> Iterator[Need]:
    end = Fix(_("End the game"), "sheet-correct", ("end",))
    call = end if scene.time_call == "end" else Fix(_("Call time"), "sheet-correct", (scene.time_call,))
    words = {"stop": f"{scene.game.stop_time or scene.now:%H:%M}"}
    if scene.stop_passed:
        title = _("It is %(stop)s: the hard stop") % words
        yield Need("stop", Rank.HARD_STOP, title, fixes=(end,) if call == end else (call, end))
        cause = _("The organizer ends the game")
        yield Need("stop", Rank.TIME_SOON, title, cause, every_judge=True, at_table=True, on_console=False)
    elif (plan := finish_by(scene)) and plan.warn_at <= scene.now:
        ends = scene.now + timedelta(seconds=time_to_end(scene).likely)
        words |= {"call": scene.clock_time(plan.call_at), "end": scene.clock_time(ends)}
        if plan.call_at <= scene.now:
            title, cause = _("Call time now, to be done by %(stop)s"), _("The game then ends about %(end)s.")
            yield Need("call-time", Rank.HARD_STOP, title % words, cause % words, (call,))
        else:
            title, cause = _("Call time at about %(call)s"), _("That leaves time for prizes before %(stop)s.")
            yield Need("call-soon", Rank.TIME_SOON, title % words, cause % words, (call,))
    elif scene.real_laps:
        yield Need("real-laps", Rank.TIME_SOON, scene.laps_title, scene.real_laps[-1], (end,))


def _calls(calls: list[OpenCall]) -> Iterator[Need]:
    for call in sorted(calls, key=lambda call: not call.claimed):
        rank = Rank.UNANSWERED if call.escalated else Rank.CALL
        yield Need(
            f"call-{call.id}", rank, call=call, judge=call.judge, every_judge=call.escalated, at_table=True
        )


def _reports(scene: HallScene, cards: list[TurnCard]) -> Iterator[Need]:
    for report in scene.reports:
        turns = _turns_ended(scene, report)
        causes = [scene.place(report.player_id), _consequence(scene, report, turns)]
        if report.disputed:
            causes.insert(0, _("The other player disagrees"))
        judge = nearest_judge(scene, cards, report.player_id)
        unanswered = judge is None or scene.now >= report.at + ESCALATE_AFTER
        yield Need(
            f"report-{report.pk}",
            Rank.UNANSWERED if unanswered else Rank.REPORT,
            report_title(report, scene.names),
            " · ".join(filter(None, causes)),
            (
                Fix(_("Accept"), "tap-accept-report", (report.pk,), {"sure": turns}),
                Fix(_("Reject"), "tap-reject-report", (report.pk,)),
            ),
            judge=judge,
            every_judge=unanswered,
            at_table=True,
        )


def _turns_ended(scene: HallScene, report: PlayerReport) -> int:
    with suppress(Refusal):
        if report.kind == PlayerReport.Kind.PLAYING:
            return weigh(scene.circle, report.player_id).turns
    return 0


def _consequence(scene: HallScene, report: PlayerReport, turns: int) -> str:
    if report.kind == PlayerReport.Kind.OUT:
        blow = scene.names.get(report.by_id or 0)
        reported = _("reported at %(time)s") % {"time": f"{report.at.astimezone(scene.event.zone):%H:%M}"}
        return f"{reported}, {_('by %(player)s') % {'player': blow}}" if blow else reported
    return ngettext("ends %(turns)d turn", "ends %(turns)d turns", turns) % {"turns": turns}


def _hold_ups(scene: HallScene, cards: list[TurnCard]) -> Iterator[Need]:
    found = hold_ups(scene, cards)
    for index, each in enumerate(found):
        card = each.card
        words = {"marker": card.number, "player": card.name, "count": len(each.waiting)}
        words["players"] = listed((waiting.name for waiting in each.waiting), 3)
        causes = [card.place, str(card.judge or "")]
        if each.waiting:
            held = ngettext(
                "holds up %(players)s", "holds up %(count)d markers: %(players)s", len(each.waiting)
            )
            causes.append(held % words)
        title = (
            _("Marker %(marker)d has not moved from %(player)s")
            if each.overdue
            else _("Marker %(marker)d is still at %(player)s")
        )
        yield Need(
            f"marker-{card.number}",
            Rank.OVERDUE if each.overdue else Rank.QUEUE,
            title % words,
            " · ".join(filter(None, causes)),
            (
                Fix(_("It is over"), "tap-done", fields={"turn": card.turn or 0, "ask": 1}),
                Fix(_("Who is playing?"), "sheet-seen", fields={"near": card.player}),
            ),
            card=card,
            judge=card.judge if scene.zones else None,
            on_console=index < HOLD_UPS_SHOWN or len(found) == HOLD_UPS_SHOWN + 1,
        )
    if len(others := found[HOLD_UPS_SHOWN:]) > 1:
        title = _("%(count)d more markers have not moved") % {"count": len(others)}
        cause = _("At %(players)s. If taps are often missed, switch to real markers.")
        fixes = (
            Fix(_("Who is playing?"), "sheet-seen"),
            Fix(_("Real markers"), "sheet-correct", ("real-markers",)),
        )
        rank = Rank.OVERDUE if others[0].overdue else Rank.QUEUE
        yield Need(
            "markers", rank, title, cause % {"players": listed((e.card.name for e in others), 4)}, fixes
        )


def _holders(scene: HallScene) -> Iterator[Need]:
    answers, real = scene.game.found_holders, scene.real_markers
    if answers is None or real is None:
        return
    asked = [j for j in scene.judges if not j.resting and (j.pk in scene.players_by_judge or not scene.zones)]
    silent = [judge for judge in asked if str(judge.pk) not in answers]
    for judge in silent:
        fixes = (Fix(_("Answer"), "sheet-holders"),)
        yield Need(
            "holders",
            Rank.HOLDERS,
            _("Who holds a marker?"),
            _("The organizer asks"),
            fixes,
            judge=judge,
            on_console=False,
        )
    title = _("%(found)d of %(count)d markers found") % {
        "found": len(scene.found_holders),
        "count": real.count,
    }
    cause = _("No answer yet from %(judges)s") % {"judges": listed(map(str, silent), 4)} if silent else ""
    yield Need(
        "holders",
        Rank.HOLDERS,
        title,
        cause,
        (Fix(_("Start tracking turns"), "sheet-correct", ("track-turns",)),),
    )


def _absent_judges(scene: HallScene, cards: list[TurnCard]) -> Iterator[Need]:
    if scene.has_simulated_judges:
        return
    on_duty = {*scene.zones.values(), *(card.judge for card in cards)}
    absent = [judge for judge in scene.judges if judge in on_duty and judge.pk not in scene.connected]
    groups = [[judge] for judge in absent] if len(absent) <= ABSENT_JUDGES_SHOWN else [absent]
    for judges in groups:
        uncovered = marker_words([card.number for card in cards if card.judge in judges])
        names = listed((judge.name for judge in judges), 4)
        title = ngettext("Judge %(names)s is offline", "Judges %(names)s are offline", len(judges))
        cause = _("%(markers)s: no judge is connected.") % {"markers": uncovered} if uncovered else ""
        fixes = [Fix(_("Show their codes"), "sheet-judges")]
        if any(judge.pk in scene.connected and not judge.resting for judge in scene.judges):
            only = {"judge": judges[0].pk} if len(judges) == 1 else {}
            fixes.insert(0, Fix(_("Hand over to the others"), "tap-hand-over", fields=only))
        yield Need(f"judge-{judges[0].pk}", Rank.ABSENT_JUDGE, title % {"names": names}, cause, tuple(fixes))


def _moves(scene: HallScene, proposal: str) -> Iterator[Need]:
    if floor := scene.checklist:
        movers = [moved.player for moved in floor.moving]
        title = ngettext(
            "%(count)d player has yet to move", "%(count)d players have yet to move", len(movers)
        )
        title = (
            title % {"count": len(movers)}
            if movers
            else _("Take away: %(tables)s") % {"tables": scene.tables_to_clear}
        )
        fixes = (Fix(_("Tick off"), "sheet-checklist"),)
        yield Need(
            "moving", Rank.MOVE, title, named(movers, scene.names, 4), fixes, every_judge=True, at_table=True
        )
    if proposal:
        yield Need("proposal", Rank.MOVE, proposal, every_judge=True, at_table=True)
