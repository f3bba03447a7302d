from typing import Any

from django.db import migrations, models


def name_creators(apps: Any, schema_editor: Any) -> None:
    """The earliest organizer. A rehearsal gives up its own organizers and invitations."""
    database, event = schema_editor.connection.alias, apps.get_model("tournaments", "Event")
    organizers = event.organizers.through.objects.using(database)
    for rows in (organizers, apps.get_model("tournaments", "Invitation").objects.using(database)):
        rows.filter(event__rehearsal_of__isnull=False).delete()
    earliest = organizers.filter(event=models.OuterRef("pk")).order_by("pk").values("user")[:1]
    event.objects.using(database).update(creator=models.Subquery(earliest))


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_event_creator")]

    operations = [migrations.RunPython(name_creators, migrations.RunPython.noop)]
