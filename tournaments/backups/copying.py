"""Opening a backup beside the live database, and copying rows between the two."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState
from django.db.utils import ConnectionHandler

BATCH = 500


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """Its alias works with `using`, on this thread."""
    file = ConnectionHandler({"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}})["default"]
    file.alias = f"backup-{secrets.token_hex(4)}"
    connections[file.alias] = file
    try:
        yield file
    finally:
        file.close()
        del connections[file.alias]


def migrate_like(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> ProjectState:
    """Give an empty database the tables that another has, which may be those of an earlier version."""
    return MigrationExecutor(target).migrate(list(MigrationExecutor(source).loader.applied_migrations))


def migrate_fully(database: BaseDatabaseWrapper) -> ProjectState:
    executor = MigrationExecutor(database)
    return executor.migrate(executor.loader.graph.leaf_nodes())


def copy_rows(state: ProjectState, source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """All of them at one moment, in place of the target's, or else nothing."""
    models = state.apps.get_models(include_auto_created=True)
    with transaction.atomic(source.alias), transaction.atomic(target.alias), target.cursor() as cursor:
        if source.vendor == "postgresql":
            source.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        for statement in target.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in models:
            for field in model._meta.fields:
                vars(field)["auto_now_add"] = False  # These models are copies, made for this alone.
            rows = model._base_manager.using(source.alias).order_by("pk").iterator(BATCH)
            while batch := list(islice(rows, BATCH)):
                model._base_manager.using(target.alias).bulk_create(batch)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
