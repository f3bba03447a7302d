import argparse
import io
import sys
from pathlib import Path
from typing import Any, get_args

from django.core.management import BaseCommand

from melee_site.cli import DJANGO_OPTIONS
from tournaments.desk.rosters.cells import SEPARATORS
from tournaments.desk.rosters.files import ENCODINGS, LARGEST_FILE
from tournaments.desk.rosters.merging import merge
from tournaments.desk.rosters.reading import Choices, read_roster
from tournaments.desk.rosters.rows import Use
from tournaments.errors import Refused

HOW_TO_ANSWER = "`melee roster --help` lists the options that settle it, such as --columns first,last."
HOW_TO_TELL_APART = "Is that one person? Answer with --namesakes same or --namesakes different."


class Command(BaseCommand):
    help = "Print the names that importing a roster would add, one on each line. It changes nothing."
    requires_system_checks = []
    suppressed_base_arguments = DJANGO_OPTIONS

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        uses = ", ".join(get_args(Use))
        parser.add_argument(
            "--columns", type=_uses, default=(), help=f"what each column holds, in order: {uses}"
        )
        parser.add_argument(
            "--header", type=int, metavar="LINE", help="the line of the headings, or 0 for none"
        )
        parser.add_argument("--separator", choices=SEPARATORS, default="")
        parser.add_argument("--encoding", choices=ENCODINGS, default="")
        parser.add_argument("--sheet", default="", metavar="NAME")
        parser.add_argument(
            "--not-coming",
            action="append",
            default=[],
            metavar="STATUS",
            help="a status that means that someone is not coming; it can be given several times",
        )
        parser.add_argument(
            "--namesakes",
            choices=("same", "different"),
            help="whether one name, with and without an email address, is the same person",
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        plain = {name: options[name] for name in ("encoding", "separator", "sheet", "header")}
        choices = Choices(uses=options["columns"], not_coming=tuple(options["not_coming"]), **plain)
        try:
            with file.open("rb") as opened:
                roster = read_roster(opened.read(LARGEST_FILE + 1), choices)
            apart = {"same": (), "different": range(len(roster.entries))}.get(options["namesakes"])
            merged = merge(roster.entries, apart=apart)
            if roster.questions:
                raise Refused(" ".join([*roster.questions, HOW_TO_ANSWER]))
            if merged.questions:
                raise Refused(" ".join([*merged.questions, HOW_TO_TELL_APART]))
        except (Refused, OSError) as error:
            self.stderr.write(f"{file}: {error.strerror if isinstance(error, OSError) else error}")
            raise SystemExit(1) from None
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # A pipe on Windows cannot otherwise take every name.
        for remark in roster.remarks:
            self.stderr.write(remark)
        for verdict in merged.verdicts:
            if verdict.outcome == "added":
                self.stdout.write(verdict.entry.name)
            if verdict.why:
                self.stderr.write(
                    f"line {verdict.entry.line}, {verdict.entry.name}: {verdict.outcome}. {verdict.why}"
                )


def _uses(text: str) -> tuple[str, ...]:
    uses = tuple(use.strip() or "-" for use in text.split(","))
    if wrong := [use for use in uses if use not in get_args(Use)]:
        raise argparse.ArgumentTypeError(f"{wrong[0]!r} is not one of {', '.join(get_args(Use))}")
    return uses
