import argparse
import sqlite3
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils import timezone

from melee_site.cli import DJANGO_OPTIONS, add_data_option
from tournaments.backups.files import back_up
from tournaments.backups.upgrading import has_tables


class Command(BaseCommand):
    help = "Copy every event and account into one file. It is safe while the server runs."
    suppressed_base_arguments = DJANGO_OPTIONS

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", metavar="FILE", type=Path, help="a new file, or a folder for one"
        )
        add_data_option(parser)

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if file is None or file.is_dir():
            file = (file or Path()) / f"grand-melee-{timezone.now():%Y%m%dT%H%M%SZ}.sqlite3"
        if file.exists():
            raise CommandError(f"{file} is there already. Choose another name.")
        try:
            if not has_tables():
                raise CommandError("There is nothing to back up. Is --data the folder that the server uses?")
            back_up(file)
        except (OSError, DatabaseError, sqlite3.Error) as error:
            raise CommandError(f"Cannot write {file}: {getattr(error, 'strerror', error)}.") from error
        self.stdout.write(f"Backed up to {file}")
