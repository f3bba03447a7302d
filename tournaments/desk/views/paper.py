"""Pages made to be printed."""

from itertools import groupby

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournaments.actions.publishing import print_seating, publish
from tournaments.desk.briefing import briefing
from tournaments.live.lanes import STAFF
from tournaments.models import Role
from tournaments.screens.floor_map import FloorMap
from tournaments.screens.scene import Scene
from tournaments.views.serving import served_in
from tournaments.views.visits import visit
from tournaments.words.changes import extra_turns_owed

WITH_CODES = {"tents", "judges", "poster"}
WITH_SEATS = {"by-name", "by-table", "tents", "room"}
PAPERS = {*WITH_CODES, *WITH_SEATS, "chairs", "flags", "script", "snapshot"}


@served_in(STAFF)
@require_safe
def papers(request: HttpRequest, code: str) -> HttpResponse:
    return visit(request, code).page("desk/papers.html", tab="papers")


@served_in(STAFF)
@require_safe
def paper(request: HttpRequest, code: str, what: str) -> HttpResponse:
    here = visit(request, code)
    if what not in PAPERS:
        raise Http404
    address = here.address
    if what in WITH_CODES and not address.cleared:
        messages.warning(request, _("Check that a phone can reach this computer before you print any code."))
        return redirect("judges", code)
    only_changed = "changed" in request.GET
    if what in ("by-name", "by-table") or only_changed:
        print_seating(here.event.pk, only_changed)
    elif what in WITH_SEATS:
        publish(here.event.pk)
    scene = here.started_scene() if what == "snapshot" else Scene.read(here.event)
    if what in WITH_SEATS - {"tents"} and not (scene.started or scene.published):
        messages.warning(
            request, _("Before you print the seating, draw it, in a room that has enough chairs.")
        )
        return redirect("seating", code)
    contents = _contents(scene, what, only_changed, "absent" in request.GET)
    return here.page(
        f"desk/print/{what}.html", scene, 200, address=address, only_changed=only_changed, **contents
    )


def _contents(scene: Scene, what: str, only_changed: bool, with_absent: bool) -> dict[str, object]:
    floor, changed = scene.floor, {player for player, _name, _known in scene.changed_places}
    match what:
        case "script":
            return {"script": briefing(scene)}
        case "room":
            return {"map": floor and FloorMap(scene, floor, wide=True)}
        case "tents":
            passes = {held.player_id: held for held in scene.event.passes.filter(role=Role.PLAYER)}
            placed = [row for row in scene.attendance.placed if row.player.pk in changed or not only_changed]
            seated_or_all = [
                row for row in placed if with_absent or not scene.seats or row.player.pk in scene.seat_numbers
            ]
            return {
                "tents": [
                    (row.name, scene.place(row.player.pk), passes[row.player.pk]) for row in seated_or_all
                ],
                "left_out": len(placed) - len(seated_or_all),
            }
        case "by-table" if floor:
            seated = sorted(
                (floor.chairs[p].table, floor.chairs[p].number, name) for p, name, _ in scene.by_name
            )
            tables = groupby(seated, key=lambda seat: seat[0])
            return {
                "tables": [
                    (floor.table(table).label, [seat[1:] for seat in seats]) for table, seats in tables
                ]
            }
        case "chairs" if floor:
            tables_in_use = (t for t in floor.tables if t.number not in floor.gone or t.number == floor.final)
            return {"chairs": [(t.label, chair) for t in tables_in_use for chair in range(1, t.seats + 1)]}
        case "chairs":
            return {"chairs": [("", seat) for seat in scene.seat_numbers.values()]}
        case "flags":
            count = scene.settings.rules.markers_for(len(scene.seats))
            return {"markers": range(1, count + 1)}
        case "snapshot":
            cards = {card.player: card for card in scene.cards}
            rows = [
                (row, cards.get(row.id), extra_turns_owed(scene.circle, row.id))
                for row in map(scene.rows.__getitem__, scene.seats)
            ]
            return {
                "circle": [row for row in rows if row[1] or not row[0].fate],
                "due": [(name, turns) for p, name, _at in scene.seating if (turns := scene.circle.due(p))],
                "departed": [row for row in scene.standings if row.fate],
                "time": scene.now.astimezone(scene.event.zone).strftime("%H:%M"),
            }
    return {}
