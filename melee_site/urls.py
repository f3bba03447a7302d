from django.conf import settings
from django.urls import include, path

urlpatterns = [
    *([path("", include("tournaments.demo.urls"))] if settings.DEMO else []),
    path("", include("tournaments.urls")),
]
