from django.urls import URLPattern, URLResolver, include, path

from tournaments.history.views import log, records, replay

event_routes = [
    path("replay/", replay.replay, name="replay"),
    path("replay/script/", replay.script, name="replay-script"),
    path("replay/players/<int:player>/", replay.story, name="replay-story"),
    path("log/", log.log, name="log"),
    path("record/", records.record, name="record"),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path("events/load/", records.load, name="load-record"),
    path("e/<slug:code>/", include(event_routes)),
]
