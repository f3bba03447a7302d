from django.contrib.auth.views import LoginView, LogoutView
from django.urls import URLPattern, URLResolver, include, path, register_converter
from django.urls.converters import StringConverter

from tournaments.views import (
    accounts,
    corrections,
    departures,
    home,
    judges,
    passes,
    players,
    results,
    rules,
    screens,
    taps,
)


class StaffConverter(StringConverter):
    """The role is in the path because one browser can have several: an organizer who also judges."""

    regex = "organizer|judge|table"


register_converter(StaffConverter, "staff")

game_routes = [
    path("done/", taps.done, name="tap-done"),
    path("out/", taps.out, name="tap-out"),
    path("pause/", taps.pause, {"paused": True}, name="tap-pause"),
    path("resume/", taps.pause, {"paused": False}, name="tap-resume"),
    path("correct/<slug:kind>/", corrections.confirm, name="tap-correct"),
    path("sheets/out/", departures.departure_sheet, name="sheet-out"),
    path("sheets/undo/", corrections.undo_sheet, name="sheet-undo"),
    path("sheets/menu/", corrections.menu, name="sheet-menu"),
    path("sheets/correct/<slug:kind>/", corrections.correction_sheet, name="sheet-correct"),
]
event_routes: list[URLPattern | URLResolver] = [
    path("", screens.live_screen, {"screen": "watch"}, name="watch"),
    *(
        path(f"{screen}/", screens.live_screen, {"screen": screen}, name=screen)
        for screen in ("projector", "judge", "table", "console")
    ),
    path("live/<slug:screen>/", screens.poll, name="live"),
    path("range/<int:player>/", screens.player_range, name="range"),
    path("rules-sheet/", rules.rules_sheet, name="rules-sheet"),
    path("organize/", home.next_step, name="next-step"),
    path("rules/", rules.rules, name="rules"),
    path("players/", players.players, name="players"),
    path("players/<int:player_id>/", players.player, name="player"),
    path("seating/", players.seating, name="seating"),
    path("seating/move/", players.reseat, name="reseat"),
    path("judges/", judges.judges, name="judges"),
    path("codes/", judges.print_codes, name="print-codes"),
    path("codes/<int:pass_id>/", judges.code_card, name="code-card"),
    path("address/", judges.address, name="address"),
    path("start/", judges.start, name="start"),
    path("results/", results.results, name="results"),
    path("log/", results.log, name="log"),
    path("record/", results.record, name="record"),
    path("<staff:role>/games/<int:game_id>/", include(game_routes)),
]
urlpatterns = [
    path("", home.home, name="home"),
    path("welcome/<slug:token>/", accounts.first_organizer, name="first-organizer"),
    path("sign-in/", LoginView.as_view(template_name="accounts/sign_in.html"), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("events/new/", home.new_event, name="new-event"),
    path("events/load/", home.load, name="load-record"),
    path("join/", passes.join, name="join"),
    path("j/<slug:token>/", passes.scan, name="scan"),
    path("check/<slug:token>/", passes.phone_check, name="phone-check"),
    path("e/<slug:code>/", include(event_routes)),
]
