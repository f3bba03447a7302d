from django.urls import URLPattern, URLResolver, include, path

from tournaments.commander.views import screens, start, taps

game_routes = [
    path("", screens.screen, {"name": "watch"}, name="pods-watch"),
    path("play/", screens.screen, {"name": "play"}, name="pods-play"),
    path("live/<slug:name>/", screens.poll),
    path("rules-sheet/", screens.rules_sheet),
    path("emblems/", screens.emblems),
    path("record/", screens.record),
    path("export/<slug:what>.<slug:kind>", screens.export),
    path("count/", taps.count),
    path("next-turn/", taps.next_turn),
    path("report/", taps.report),
    path("relocate/", taps.relocate),
    path("play-now/", taps.play_now),
    path("undo/", taps.undo),
    path("end/", taps.end),
    path("rename/", taps.rename),
    path("rematch/", start.rematch),
    path("delete/", start.delete),
    path("sheets/counters/<int:player>/", taps.counters_sheet),
    path("sheets/knockout/<int:pod>/", taps.knockout_sheet),
    path("sheets/die/", taps.die_sheet),
    path("sheets/relocation/", taps.relocation_sheet),
    path("sheets/undo/", taps.undo_sheet),
    path("sheets/more/", taps.more_sheet),
    path("sheets/share/", taps.share_sheet),
    path("sheets/end/", taps.end_sheet),
    path("sheets/rename/", taps.rename_sheet),
    path("sheets/log/", screens.log_sheet),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("commander/<slug:token>/", start.among_friends, name="pods-friends"),
    path("e/<slug:code>/commander/", start.organize, name="pods-organize"),
    path("e/<slug:code>/pods/", start.games, name="pods-games"),
    path("e/<slug:code>/pods/<int:number>/", include(game_routes)),
]
