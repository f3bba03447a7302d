from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path

from melee_site import views

FEATURES = ("api", "backups", "commander", "desk", "history", "leagues", "planning", "practice")

urlpatterns: list[URLPattern | URLResolver] = [
    *([path("", include("tournaments.practice.demo_urls"))] if settings.DEMO else []),
    path("", include("tournaments.urls")),
    *(path("", include(f"tournaments.{feature}.urls")) for feature in FEATURES),
    *([path("", include("melee_site.dev_urls"))] if settings.DEBUG else []),
    path("health/", views.health, name="health"),
]
