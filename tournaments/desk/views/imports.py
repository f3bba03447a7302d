"""A pasted or uploaded roster, and its preview."""

from collections import Counter

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from tournaments.desk.actions import imports
from tournaments.desk.forms.imports import OFFERS, USES, AcceptForm, ChoicesForm
from tournaments.desk.rosters.files import LARGEST_FILE, check_size
from tournaments.desk.rosters.merging import Merge
from tournaments.desk.rosters.reading import Roster, read_roster
from tournaments.desk.rosters.workbooks import is_workbook
from tournaments.desk.views.players import desk_page
from tournaments.errors import Refused
from tournaments.live.lanes import STAFF
from tournaments.views.serving import served_in
from tournaments.views.taps import require_valid
from tournaments.views.visits import visit

SAMPLES = 3


@served_in(STAFF, largest_upload=LARGEST_FILE)
@require_http_methods(["GET", "POST"])
def receive(request: HttpRequest, code: str) -> HttpResponse:
    """A refusal is shown at this address, so a browser may come back to it."""
    here = visit(request, code)
    if request.method == "GET":
        return redirect("players", code)
    file = request.FILES.get("file")
    try:
        if isinstance(file, UploadedFile):
            check_size(file.size or 0)
            name, content = file.name or "?", file.read()
        else:
            name, content = "", request.POST.get("names", "").encode()
        read_roster(content)
    except Refused as refused:
        return desk_page(here, str(refused))
    return redirect("import-preview", code, imports.keep_upload(here.event.pk, name, content).pk)


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
def preview(request: HttpRequest, code: str, upload_id: int) -> HttpResponse:
    """The organizer's choices are in the address, so the preview and the import read the file alike."""
    here = visit(request, code)
    upload = here.event.uploads.filter(pk=upload_id).first()
    if upload and "cancel" in request.POST:
        imports.discard_upload(upload)
    if upload is None or "cancel" in request.POST:
        return redirect("players", code)
    form, content = ChoicesForm(request.GET), bytes(upload.content)
    context: dict[str, object] = {
        "upload": upload,
        "form": form,
        "uses": USES,
        "is_workbook": is_workbook(content),
    }
    try:
        require_valid(form)
        roster = read_roster(content, form.choices())
        merged = imports.merged_with(here.event, roster, form.apart_entries())
        context.update(_shown(roster, merged), not_coming=form.choices().not_coming)
        if request.method == "POST":
            require_valid(accepted := AcceptForm(request.POST))
            check_in = "check-in" in request.POST
            counts = imports.import_roster(
                upload, roster, form.apart_entries(), check_in=check_in, **accepted.cleaned_data
            )
            messages.success(request, _done(*counts))
            return redirect("players", code)
    except Refused as refused:
        context["error"] = str(refused)
    return here.page("desk/import.html", None, 400 if "error" in context else 200, tab="players", **context)


def _done(added: int, changed: int) -> str:
    new = ngettext("Added %(count)d player.", "Added %(count)d players.", added) % {"count": added}
    old = ngettext("Updated %(count)d player.", "Updated %(count)d players.", changed) % {"count": changed}
    return f"{new} {old}" if added and changed else old if changed else new


def _shown(roster: Roster, merged: Merge) -> dict[str, object]:
    """What needs a look comes first."""
    layout, verdicts = roster.layout, merged.verdicts
    used = {
        _("Names"): layout.titles("name", "first", "middle", "last"),
        _("Email addresses"): layout.titles("email"),
        _("Statuses"): layout.titles("status"),
    }
    return {
        "roster": roster,
        "columns": _columns(roster),
        "used": [(what, titles) for what, titles in used.items() if titles],
        "doubts": [] if roster.questions else merged.doubts,
        "is_ready": not (roster.questions or merged.questions),
        "digest": imports.digest_of(verdicts),
        "verdicts": [
            (v, OFFERS.get(v.offer)) for v in sorted(verdicts, key=lambda v: (not v.offer, not v.why))
        ],
        "counts": Counter(verdict.outcome for verdict in verdicts),
        "offers": sum(bool(verdict.offer) for verdict in verdicts),
        "says_who_is_here": any(v.entry.status == "absent" and v.outcome == "added" for v in verdicts),
    }


def _columns(roster: Roster) -> list[tuple[str, str, str]]:
    """Each column's title, its use and its first few cells."""
    layout = roster.layout
    body = layout.table.sample()[:SAMPLES]
    return [
        (
            layout.table.heading(column) or _("Column %(number)d") % {"number": column + 1},
            use,
            " · ".join(filter(None, (row.cell(column)[:40] for row in body))),
        )
        for column, use in enumerate(layout.uses)
    ]
