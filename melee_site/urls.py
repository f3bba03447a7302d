from django.conf import settings
from django.urls import include, path

from melee_site import views

urlpatterns = [
    path("static/<path:path>", views.static_file),
    path("health/", views.health, name="health"),
    *([path("", include("tournaments.practice.demo_urls"))] if settings.DEMO else []),
    path("api/v1/events/<slug:code>/", include("tournaments.api.views")),
    path("", include("tournaments.urls")),
    path("", include("tournaments.commander.urls")),
]
