from django.urls import URLPattern, URLResolver, path

from tournaments.planning import views

urlpatterns: list[URLPattern | URLResolver] = [
    path("plan/", views.plan, name="plan"),
    path("plan/fit/", views.fit, name="plan-fit"),
    path("events/planned/", views.create, name="plan-create"),
]
