from django.urls import URLPattern, URLResolver, include, path

from tournaments.practice import views

event_routes = [
    path("rehearse/", views.rehearse, name="rehearse"),
    path("judge/rehearsal/", views.as_myself, name="judge-rehearsal"),
    path("volunteer/", views.volunteer, name="volunteer"),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path("e/<slug:code>/", include(event_routes)),
]
