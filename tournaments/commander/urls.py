from django.urls import URLPattern, URLResolver, include, path

from tournaments.commander.screens import PodConsumer
from tournaments.commander.views import screens, start, taps
from tournaments.live.consumers import socket_path

game_routes = [
    path("", screens.screen, {"name": "watch"}, name="pods-watch"),
    path("play/", screens.screen, {"name": "play"}, name="pods-play"),
    path("live/<slug:name>/", screens.poll, name="pods-live"),
    path("rules-sheet/", screens.rules_sheet, name="pods-rules-sheet"),
    path("emblems/", screens.emblems, name="pods-emblems"),
    path("record/", screens.record, name="pods-record"),
    path("export/<slug:what>.<slug:kind>", screens.export, name="pods-export"),
    path("count/", taps.count, name="pods-count"),
    path("next-turn/", taps.next_turn, name="pods-next-turn"),
    path("report/", taps.report, name="pods-report"),
    path("relocate/", taps.relocate, name="pods-relocate"),
    path("play-now/", taps.play_now, name="pods-play-now"),
    path("undo/", taps.undo, name="pods-undo"),
    path("end/", taps.end, name="pods-end"),
    path("rename/", taps.rename, name="pods-rename"),
    path("rematch/", start.rematch, name="pods-rematch"),
    path("delete/", start.delete, name="pods-delete"),
    path("sheets/counters/<int:player>/", taps.counters_sheet, name="pods-counters-sheet"),
    path("sheets/knockout/<int:pod>/", taps.knockout_sheet, name="pods-knockout-sheet"),
    path("sheets/die/", taps.die_sheet, name="pods-die-sheet"),
    path("sheets/relocation/", taps.relocation_sheet, name="pods-relocation-sheet"),
    path("sheets/undo/", taps.undo_sheet, name="pods-undo-sheet"),
    path("sheets/more/", taps.more_sheet, name="pods-more-sheet"),
    path("sheets/share/", taps.share_sheet, name="pods-share-sheet"),
    path("sheets/end/", taps.end_sheet, name="pods-end-sheet"),
    path("sheets/rename/", taps.rename_sheet, name="pods-rename-sheet"),
    path("sheets/log/", screens.log_sheet, name="pods-log-sheet"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("commander/<slug:token>/", start.among_friends, name="pods-friends"),
    path("e/<slug:code>/commander/", start.organize, name="pods-organize"),
    path("e/<slug:code>/pods/", start.games, name="pods-games"),
    path("e/<slug:code>/pods/<int:number>/", include(game_routes)),
]
websocket_urlpatterns = [socket_path("e/<slug:code>/pods/<int:number>/live/<slug:name>/", PodConsumer)]
