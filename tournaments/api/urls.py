from django.urls import path

from tournaments.api import views
from tournaments.api.stream import StreamConsumer
from tournaments.live.consumers import socket_path

urlpatterns = [
    path("api/v1/events/<slug:code>/state/", views.state, name="api-state"),
    path("api/v1/events/<slug:code>/standings/", views.standings, name="api-standings"),
    path("api/v1/events/<slug:code>/record/", views.record, name="api-record"),
    path("api/v1/events/<slug:code>/actions/", views.actions, name="api-actions"),
]
websocket_urlpatterns = [socket_path("api/v1/events/<slug:code>/live/", StreamConsumer)]
