from django.urls import URLPattern, URLResolver, include, path, re_path, register_converter
from django.urls.converters import StringConverter

from tournaments.live.consumers import ScreenConsumer, socket_path
from tournaments.views import (
    accounts,
    calls,
    catching_up,
    clocks,
    corrections,
    departures,
    event,
    home,
    judges,
    passes,
    reports,
    results,
    roll_call,
    room,
    rules,
    screens,
    seating,
    tables,
    taps,
    tracking,
)


class StaffConverter(StringConverter):
    """The role is in the path because one browser can have several: an organizer who also judges."""

    regex = "organizer|judge|table"


register_converter(StaffConverter, "staff")

shared_routes = [
    path("done/", taps.done, name="tap-done"),
    path("time/", clocks.add_time, name="tap-time"),
    path("calls/<int:call_id>/close/", calls.close, name="tap-close-call"),
    path("tick-off/", tables.tick_off, name="tap-tick-off"),
    path("seen/", catching_up.seen, name="tap-seen"),
    path("seen/<int:entry>/take-back/", catching_up.take_back, name="tap-take-back"),
    path("reopen/", catching_up.reopen, name="tap-reopen"),
    path("reports/<int:report_id>/accept/", reports.accept, name="tap-accept-report"),
    path("reports/<int:report_id>/reject/", reports.reject, name="tap-reject-report"),
    path("correct/<slug:kind>/", corrections.confirm, name="tap-correct"),
    path("sheets/undo/", corrections.undo_sheet, name="sheet-undo"),
]
player_routes = [
    *shared_routes,
    path("call/", calls.call, name="tap-call"),
    path("report/", reports.report, name="tap-report"),
    path("sheets/report/", reports.report_sheet, name="sheet-report"),
]
staff_routes = [
    *shared_routes,
    path("calls/<int:call_id>/claim/", calls.claim, name="tap-claim-call"),
    path("move/", tables.move, name="tap-move"),
    path("postpone/", tables.postpone, name="tap-postpone"),
    path("rest/", calls.rest, {"resting": True}, name="tap-rest"),
    path("back/", calls.rest, {"resting": False}, name="tap-back"),
    path("notes/", calls.note, name="tap-note"),
    path("notes/<int:note_id>/withdraw/", calls.withdraw_note, name="tap-withdraw-note"),
    path("out/", departures.out, name="tap-out"),
    path("pause/", taps.pause, {"paused": True}, name="tap-pause"),
    path("resume/", taps.pause, {"paused": False}, name="tap-resume"),
    path("sheets/out/", departures.departure_sheet, name="sheet-out"),
    path("holders/", tracking.holders, name="tap-holders"),
    path("hand-over/", judges.hand_over, name="tap-hand-over"),
    path("roll-call/", roll_call.call, name="tap-roll-call"),
    path("sheets/roll-call/<int:table>/", roll_call.sheet, name="sheet-roll-call"),
    path("sheets/seen/", catching_up.seen_sheet, name="sheet-seen"),
    path("sheets/players/<int:player>/", catching_up.player_sheet, name="sheet-player"),
    path("sheets/needs/", screens.needs_sheet, name="sheet-needs"),
    path("sheets/holders/", tracking.holders_sheet, name="sheet-holders"),
    path("sheets/judges/", judges.absent_sheet, name="sheet-judges"),
    path("sheets/more/", screens.more, name="sheet-more"),
    path("sheets/checklist/", tables.checklist_sheet, name="sheet-checklist"),
    path("sheets/tables/", tables.tables_sheet, name="sheet-tables"),
    path("sheets/time/", clocks.time_sheet, name="sheet-time"),
    path("sheets/notes/", calls.notes_sheet, name="sheet-notes"),
    path("sheets/menu/", corrections.menu, name="sheet-menu"),
    path("sheets/correct/<slug:kind>/", corrections.correction_sheet, name="sheet-correct"),
]
event_routes: list[URLPattern | URLResolver] = [
    path("<staff:role>/games/<int:game_id>/", include(staff_routes)),
    re_path(r"^(?P<role>player)/", include([path("games/<int:game_id>/", include(player_routes))])),
    path("", screens.live_screen, {"screen": "watch"}, name="watch"),
    *(
        path(f"{screen}/", screens.live_screen, {"screen": screen}, name=screen)
        for screen in ("projector", "player", "judge", "table", "console")
    ),
    path("live/<slug:screen>/", screens.poll, name="live"),
    path("range/<int:player>/", screens.player_range, name="range"),
    path("rules-sheet/", rules.rules_sheet, name="rules-sheet"),
    path("organize/", home.next_page, name="next-page"),
    path("rules/", rules.rules, name="rules"),
    path("seating/", seating.seating, name="seating"),
    path("seating/move/", seating.reseat, name="reseat"),
    path("judges/", judges.judges, name="judges"),
    path("codes/<int:pass_id>/", judges.code_card, name="code-card"),
    path("room/", room.room, name="room"),
    path("room/edit/", room.edit, name="edit-room"),
    path("tracker/", tracking.choose, name="tracker"),
    path("staffing/", judges.set_staffing, name="staffing"),
    path("table-policy/", tables.policy, name="table-policy"),
    path("clocks/", clocks.set_clocks, name="clocks"),
    path("countdown/", clocks.countdown, name="countdown"),
    path("announcement/", clocks.announcement, name="announcement"),
    path("address/", judges.address, name="address"),
    path("start/", judges.start, name="start"),
    path("results/", results.results, name="results"),
    path("next-game/", results.next_game, name="next-game"),
    path("event/", event.settings, name="event"),
    path("event/organizers/", event.change_organizers, name="organizers"),
    path("event/short-names/", event.short_names, name="short-names"),
    path("event/clone/", event.clone, name="clone"),
    path("event/archive/", event.set_archived, name="archive"),
    path("event/delete/", event.delete, name="delete"),
]
urlpatterns = [
    path("", home.home, name="home"),
    path("welcome/<slug:token>/", accounts.first_organizer, name="first-organizer"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("invitation/<slug:token>/", accounts.invitation, name="invitation"),
    path("password/", accounts.password, name="password"),
    path("sign-out/", accounts.sign_out, name="sign-out"),
    path("events/new/", home.new_event, name="new-event"),
    path("join/", passes.join, name="join"),
    path("j/<slug:token>/", passes.scan, name="scan"),
    path("check/<slug:token>/", passes.phone_check, name="phone-check"),
    path("e/<slug:code>/", include(event_routes)),
]
websocket_urlpatterns = [socket_path("e/<slug:code>/live/<slug:screen>/", ScreenConsumer)]
