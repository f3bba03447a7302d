from typing import Any

from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tournaments.backups.upgrading import back_up_first


class Command(migrate.Command):
    help = "Back the database up, and then update its tables. `melee serve` does this by itself."

    def handle(self, *args: Any, **options: Any) -> None:
        executor = MigrationExecutor(connection)
        if options["app_label"] or executor.migration_plan(executor.loader.graph.leaf_nodes()):
            back_up_first()
        super().handle(*args, **options)
