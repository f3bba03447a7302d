from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from melee_site.server import ServerCommand
from tournaments.models import Event
from tournaments.practice.demo_event import ORGANIZER, stage


class Command(ServerCommand):
    help = "The server that scripts/dev runs and restarts. A new database gets an event to look at."

    def prepare(self, here: str) -> list[str]:
        if not settings.DEBUG:
            raise CommandError("Start it with scripts/dev.")
        call_command("migrate", run_syncdb=True, verbosity=0)  # For the admin's own table.
        if not User.objects.exists() and not Event.objects.exists():
            User.objects.create_user(ORGANIZER, password=ORGANIZER)
            stage()
        made_here = User.objects.filter(username=ORGANIZER).exists()
        return [
            f"Data is kept in {settings.DATA_FOLDER}",
            f"Open {here}"
            + (f" and sign in as {ORGANIZER}, with the password {ORGANIZER}." if made_here else ""),
            f"The rows: {here}/admin/",
        ]
