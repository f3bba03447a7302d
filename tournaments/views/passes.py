"""Where QR codes and typed codes lead."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from tournaments.access import bearer, pass_cookie
from tournaments.actions.events import pass_phone_check
from tournaments.actions.judges import note_pass_used
from tournaments.addresses import is_loopback
from tournaments.limits import WRONG_CODES
from tournaments.live.lanes import DOOR
from tournaments.models import Event, Pass, Player, Role
from tournaments.models.codes import as_stored
from tournaments.views.serving import served_in
from tournaments.views.side_games import SIDE_PAGES
from tournaments.views.visits import Visit

PASS_COOKIE_SECONDS = 30 * 24 * 3600


@served_in(DOOR)
@require_safe
def scan(request: HttpRequest, token: str) -> HttpResponse:
    held = Pass.objects.filter(token=token).first()
    if held is None:
        error = _("That QR code no longer works. Ask the organizer for a new one.")
        return render(request, "join.html", {"error": error}, status=404)
    if held.player and (judges := request.COOKIES.get(_judging_cookie(held.event))):
        for event in (held.event, *Event.objects.filter(rehearsal_of=held.event)):
            if bearer(event, judges):
                return _with_pass(request, redirect(_judges_view_of(held.player, event)), held)
    return enter(request, held)


def _judges_view_of(player: Player, event: Event) -> str:
    """In a rehearsal, it is their copy whom the name tent stands for."""
    game, screen = event.current_game(), reverse("judge", args=[event.code])
    seated = player if player.event_id == event.pk else event.players.filter(name=player.name).first()
    if not (seated and game.started_at):
        return screen
    return f"{screen}#{reverse('sheet-player', args=[event.code, Role.JUDGE, game.pk, seated.pk])}"


def mark_as_judges(here: Visit, response: HttpResponse) -> None:
    """A judge's own cookie is not sent with a scan, and scanning a name tent must leave the phone theirs."""
    token = here.request.COOKIES[pass_cookie(here.event, Role.JUDGE)]
    _keep(
        here.request,
        response,
        _judging_cookie(here.event),
        token,
        reverse("scan", args=["-"]).removesuffix("-/"),
    )


def _judging_cookie(event: Event) -> str:
    return f"melee-judging-{event.real.code}"


@served_in(DOOR)
@require_http_methods(["GET", "POST"])
def join(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        return render(request, "join.html")
    typed = request.POST.get("code", "")
    WRONG_CODES.check(request)
    if held := Pass.objects.filter(code=as_stored(typed)).first():
        return enter(request, held)
    for pages in SIDE_PAGES.values():
        if page := pages.page_for_code(as_stored(typed)):
            return redirect(page)
    if event := Event.objects.filter(code=as_stored(typed)).first():
        if event.rehearsal_of_id:
            return redirect("volunteer", event.code)
        if not event.series().exists():
            return redirect(SIDE_PAGES[event.side_formats().pop()].games, event.code)
        return redirect(
            "sign-up" if event.sign_up_open and not event.current_game().started_at else "watch", event.code
        )
    WRONG_CODES.spend(request)
    error = _("Nothing has that code. Check it, or ask the organizer for a new one.")
    return render(request, "join.html", {"error": error, "typed": typed}, status=404)


def enter(request: HttpRequest, held: Pass) -> HttpResponse:
    """The token becomes a cookie, and leaves the address bar."""
    note_pass_used(held)
    return _with_pass(request, redirect(_paths(held)[0]), held)


def _with_pass(request: HttpRequest, response: HttpResponse, held: Pass) -> HttpResponse:
    _screen, scope = _paths(held)
    _keep(request, response, pass_cookie(held.event, held.role), held.token, scope)
    return response


def _keep(request: HttpRequest, response: HttpResponse, cookie: str, token: str, scope: str) -> None:
    secure = request.is_secure()
    response.set_cookie(
        cookie, token, PASS_COOKIE_SECONDS, path=scope, secure=secure, httponly=True, samesite="Lax"
    )


@served_in(DOOR)
@require_safe
def phone_check(request: HttpRequest, token: str) -> HttpResponse:
    event = get_object_or_404(Event, check_token=token)
    origin = f"{request.scheme}://{request.get_host()}"
    # Behind a proxy, the request may look local however far it has come.
    proven = bool(settings.PUBLIC_URL) or not is_loopback(origin)
    if proven:
        pass_phone_check(event.pk, settings.PUBLIC_URL or origin)
    return render(request, "phone_check.html", {"event": event, "proven": proven})


def _paths(held: Pass) -> tuple[str, str]:
    """The screen that it opens, and the part of the site that its cookie is sent to."""
    if held.role == Role.SIDE_TABLE and held.game:
        pages, game = SIDE_PAGES[held.game.format], [held.event.code, held.game.number]
        return reverse(pages.play, args=game), reverse(pages.watch, args=game)
    return reverse(held.role, args=[held.event.code]), reverse("watch", args=[held.event.code])
