"""The kinds of list that people bring. The lists are model-written, with made-up names."""

import json

import pytest

from tests.tournaments.desk.importing import FOLDER, accept, names_in, preview, roster_of
from tests.tournaments.evenings import Evening, text
from tournaments.desk.rosters import workbooks
from tournaments.desk.rosters.reading import read_roster
from tournaments.desk.rosters.statuses import answer_of
from tournaments.names import tidy_name

MORE = json.loads((FOLDER / "more" / "expected.json").read_text(encoding="utf-8"))
ASKED = {
    "card-payments.csv": ("The names could be in", {"uses": (*"--------", "status", *"----", "name")}),
    "poll-with-dates.csv": ("Only some rows are ticked", {"uses": ("name", "status")}),
    "door-list-summary.csv": ("Does “Valid” say", {"uses": ("-", "-", "name", "-", "status", "status")}),
    "form-deck-question.csv": ("None of them says", {"uses": (*"----", "name", "-", "status")}),
    "form-latvian.csv": (
        "say who is coming?",
        {"uses": ("-", "first", "last", "status"), "not_coming": ("Nebūšu",)},
    ),
    "form-nickname-and-name.csv": ("I have to pass", {"not_coming": ("I have to pass this time",)}),
    "form-portuguese.csv": ("say who is coming?", {"uses": ("-", "email", "name", "status", "-")}),
    "form-slovene.csv": ("say who is coming?", {"uses": ("-", "last", "first", "email", "status")}),
    "no-headings-status.csv": ("There are no headings", {"uses": ("-", "last", "first", "email", "status")}),
    "sheet-confirmed-boxes.csv": ("Does “Confirmed” say", {"uses": ("status", "last", "first")}),
    "sheet-notes-column.csv": ("rang to cancel", {"not_coming": ("rang to cancel",)}),
    "form-finnish.csv": ("says “En”", {"not_coming": ("En",)}),
    "form-long-questions.csv": ("I had to cancel last month", {"uses": ("-", "name", "-", "status", "-")}),
    "form-thai.csv": (
        "say who is coming?",
        {"uses": ("-", "name", "email", "status"), "not_coming": ("ไม่เข้าร่วม",)},
    ),
    "payments.csv": ("The names could be in", {"uses": (*"------", "status", "-", "email", "name")}),
    "surname-unknown.csv": ("Is “Sippe” the rest of the name?", {"uses": ("-", "first", "last", "email")}),
}
TO_BE_EDITED = {
    "chat-if-space.txt": "starts another list",
    "mail-signature.txt": "starts another list",
    "sheet-two-blocks.csv": "The names could be in",
}
"""No answer gives just their people."""
TWO = ["Ana Ruiz", "Ben Oz"]


@pytest.mark.parametrize("name", sorted(MORE.keys() - TO_BE_EDITED))
def test_a_list_gives_its_people_or_a_question_that_leads_to_them(name):
    content, (question, answer) = (FOLDER / "more" / name).read_bytes(), ASKED.get(name, ("", {}))
    if question:
        assert question in names_in(content)
    assert names_in(content, marked=True, **answer) == MORE[name]


@pytest.mark.parametrize("name", TO_BE_EDITED)
def test_a_list_that_cannot_be_read_as_it_is_gets_a_question(name):
    assert TO_BE_EDITED[name] in names_in((FOLDER / "more" / name).read_bytes())


def test_kinds_of_ticket_are_not_taken_for_a_yes_and_a_no():
    assert names_in(
        "Name,Ticket\nAna Ruiz,Player\nBen Oz,Player.\nCy Po,Player with lunch\nDi Wu,Player"
    ) == [*TWO, "Cy Po", "Di Wu"]


def test_if_yes_is_said_to_mean_not_coming_no_means_coming():
    content = "Name,Ameghairi\nAna Ruiz,No\nEve Po,Yes\nBen Oz,No"
    assert names_in(content, uses=("name", "status"), not_coming=("Yes",)) == TWO


def test_a_line_that_is_unlike_the_other_names_is_pointed_out():
    roster = read_roster(b"Ana Ruiz\nBen Oz\nWanaosubiri\nCy Po\nMaria")
    assert roster.remarks == ["These are added, but do not look like the other names: “Wanaosubiri”."]


def test_a_line_of_more_names_than_are_read_is_refused_and_never_cut_short():
    line = ", ".join(["Ana Ruiz"] * 250)
    assert len(names_in(line)) == 250
    assert "Line 1 is far too long" in names_in(f"{line},\n{line}")
    assert "Line 2 is far too long" in names_in(
        "Players:\n" + "Ana Ruiz <ana.ruiz@a-long-address.example.org>, " * 4500
    )


def test_a_column_that_could_be_statuses_in_another_language_is_pointed_out():
    roster = read_roster(b"Name,Hali\nAna Ruiz,Amethibitisha\nBen Oz,Ameghairi\nCy Po,Amethibitisha")
    assert "“Hali” was not understood" in roster.remarks[0]


@pytest.mark.parametrize("name", ["players.xls", "players.ods"])
def test_other_workbooks_are_read_without_their_hidden_sheets(name):
    assert names_in((FOLDER / "workbooks" / name).read_bytes()) == ["Inès Marchand", "Dara O'Keefe"]


@pytest.mark.slow
def test_a_far_off_cell_ends_only_the_process_that_reads_it():
    assert "far outside its table" in names_in((FOLDER / "workbooks" / "far-off-cell.ods").read_bytes())


def test_a_workbook_that_takes_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(workbooks, "MOST_SECONDS", 0)
    assert "Save it as XLSX or CSV" in names_in((FOLDER / "workbooks" / "players.ods").read_bytes())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ((FOLDER / "html-as-xls.xls").read_bytes(), "save it as XLSX or CSV"),
        ('<?xml version="1.0"?>\n<Workbook>\n<Row>Ana</Row>', "web page or XML"),
        ('[{"name": "Ana"}]', "is JSON"),
        ("[10/4/26, 7:02 PM] Ana: in!\n[10/4/26, 7:03 PM] Ben: me too", "chat of several messages"),
        ("Name,Sippenname\nAna,Ruiz\nBen,Oz", "Is “Sippenname” the rest of the name?"),
        ("Name,Email\n#1001,a@x.org\n#1002,b@x.org", "no names under “Name”"),
        ("Name,Status\nAna Ruiz,1\nBen Oz,0", "“Status” says “1” and “0”"),
        ("Name,Utakuja\nAna Ruiz,Yes\nBen Oz,No", "Does “Utakuja” say who is coming?"),
        ("Name,Utakuja?\nAna Ruiz,Ndiyo\nBen Oz,Hapana\nCy Po,Ndiyo", "say who is coming?"),
        ("Name,Shall we find you at the event?\nAna Ruiz,Yes\nBen Oz,No", "say who is coming?"),
        ("Buyer,Table for\nPaul Payer,Ana Ruiz\nMary Oz,Ben Oz", "“Buyer” and “Table for”"),
        ("Name,Coming Friday,Coming Saturday\nAna Ruiz,Yes,No", "disagree about line 2"),
        ("Players,Waiting list\nAna Ruiz,Cy Po\nBen Oz,", "“Players” and “Waiting list”"),
        ("Name,Email\nAna,a@b.c\nCy,c@b.c\n\nEmail,Name\nb@b.c,Ben", "Another table starts on line 5"),
        ("Ana Ruiz\nBen Oz\nWanaosubiri:\nCy Po", "starts another list"),
        ("1. Ana Ruiz\n2. Ben Oz\nWanaosubiri\n1. Cy Po", "starts another list"),
        ("1. Ana Ruiz\n2. Ben Oz\nShould a chair come free\n3. Cy Po", "starts another list"),
        ("Ana Ruiz\nBen Oz\n\nWanaosubiri\nCy Po", "starts another list"),
        ("Player,Mlipaji\nAna,Paul Ruiz\nBen,Ben Oz\nCy,Cy Po", "“Player” and “Mlipaji”"),
        ("Franz List\nAna Ruiz\nBen Oz", "Is line 1, “Franz List”, a player?"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_what_is_not_clear_is_never_guessed(content, cause):
    found = names_in(content)
    assert isinstance(found, str)
    assert cause in found


@pytest.mark.parametrize(
    "content",
    [
        "Name,Ticket name\nPat Payer,Ana Ruiz\nPat Payer,Ben Oz",
        "Name,Ticket name\nAna Ruiz,General Admission\nBen Oz,Side Quest",
        "Name,Paid,Bringing a deck?\nAna Ruiz,yes,no\nBen Oz,no,yes",
        "Name,Deck,Newsletter status\nAna Ruiz,Void,Cancelled\nBen Oz,Elves,Active",
        "Name,Fulfillment Status\nAna Ruiz,New\nEve Po,Canceled\nBen Oz,Completed",
        "Name,State\nAna Ruiz,NE\nBen Oz,IN",
        "Name,State\nAna Ruiz,New York\nBen Oz,New Jersey",
        "Name,No\nAna Ruiz,1\nBen Oz,2",
        "Name,Kitu\nAna Ruiz,\nEve Po,Not going\nBen Oz,",
        "Location: The Back Room, Main Street, Leeds\n1. Ana Ruiz\n2. Ben Oz\nBring: Dice, Sleeves, Snacks",
        "Ana Ruiz and Ben Oz",
        "Ana Ruiz +44 20 7946 0000\nBen Oz (paid)",
        "1  Ana Ruiz   9  61\n2  Ben Oz     6  55",
    ],
)
def test_what_is_clear_is_not_asked(content):
    assert names_in(content) == TWO


@pytest.mark.parametrize(
    "name",
    [
        "Jo",
        "Ho",
        "Na Li",
        "Will",
        "Max Weber",
        "Sum Ting",
        "Le Van An",
        "Dee Cash",
        "Ortega y Gasset",
        "Karl von und zu Liechtenstein",
        "Player 1",
        "dave from work",
        "Ime Udoka",
    ],
)
@pytest.mark.parametrize("shape", ["{name}", "{n}. {name}", "{name},p{n}@x.org"])
@pytest.mark.parametrize("place", [0, 2])
def test_a_name_that_is_also_a_word_is_kept(name, shape, place):
    names = ["Ana Ruiz", "Tove Berg", "Bram Oz"]
    names.insert(place, name)
    assert names_in("\n".join(shape.format(n=n, name=each) for n, each in enumerate(names, start=1))) == names


@pytest.mark.parametrize(
    ("answer", "cells"),
    [
        (
            "gone",
            [
                "Not going",
                "Cancelled - refunded",
                "wc-cancelled",
                "Can't make it",
                "Ich komme nicht",
                "Annulée",
                "I booked but can't come",
            ],
        ),
        (
            "registered",
            ["Not refunded", "partially_refunded", "Confirmed, not paid", "Coming, but not on time"],
        ),
        ("unsure", ["Maybe", "Not sure", "No response", "Might cancel"]),
        ("absent", ["Not checked in"]),
        ("waiting", ["Wait-listed", "Liste d'attente"]),
    ],
)
def test_a_status_is_read_as_a_phrase(answer, cells):
    assert {cell: answer_of(cell) for cell in cells} == dict.fromkeys(cells, answer)


def test_addresses_show_that_an_unknown_column_has_surnames():
    content = "Name,Ukoo,Email\nAna,Ruiz,a.ruiz@x.org\nBen,Ozawa,ozawa@x.org"
    assert names_in(content) == ["Ana Ruiz", "Ben Ozawa"]


def test_invisible_characters_go_unless_a_script_needs_them():
    assert tidy_name("\u2060\u200eAn\u00ada\u200d \u3164Ruiz\u200c") == "Ana Ruiz"
    for name in ("👩\u200d👩\u200d👧", "علی\u200cرضا"):
        assert tidy_name(name) == name


def test_the_names_under_a_chats_waiting_list_wait():
    assert names_in((FOLDER / "chat-notes.txt").read_bytes(), marked=True)[2:] == [
        "Priya Nair",
        "Dara O'Keefe*",
    ]


def test_a_ticket_with_no_name_on_it_is_pointed_out():
    roster = read_roster(b"Attendee name,Buyer name,Email\nAna Ruiz,Ana Ruiz,a@x.org\n,Pat Payer,p@x.org")
    assert roster.remarks == ["These lines have an email address and no player, and are left out: 3."]


def test_the_preview_names_the_columns_and_the_ticket_holders_keep_their_own_addresses(db):
    evening = Evening([])
    page = preview(evening, (FOLDER / "tito.csv").read_bytes())
    assert "Names: “Ticket First Name” and “Ticket Last Name”. Email addresses: “Ticket Email”." in text(page)
    accept(evening, page)
    assert roster_of(evening)[0] == ("Inès Marchand", "p1@example.com", False, False)


def test_a_no_under_checked_in_is_on_the_list_and_never_checked_in(db):
    evening = Evening([])
    accept(evening, preview(evening, "Name,Checked In\nAna,Yes\nBen,No"), **{"check-in": "1"})
    assert roster_of(evening) == [("Ana", "", True, False), ("Ben", "", False, False)]
