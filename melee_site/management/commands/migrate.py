from typing import Any

from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tournaments.backups.upgrading import back_up_first, is_behind


class Command(migrate.Command):
    help = "Back the database up, and then update its tables. `melee serve` does this by itself."

    def handle(self, *args: Any, **options: Any) -> None:
        if options["app_label"] or is_behind(MigrationExecutor(connection)):
            back_up_first()
        super().handle(*args, **options)
