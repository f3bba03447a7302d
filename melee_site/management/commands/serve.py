from django.conf import settings
from django.urls import reverse

from melee_site.server import ServerCommand
from tournaments.access import first_organizer_token
from tournaments.commander.friends import friends_token


class Command(ServerCommand):
    help = "Run events on the local network."

    def prepare(self, here: str) -> list[str]:
        data = f"Data is kept in {settings.DATA_FOLDER}"
        if token := first_organizer_token():
            link = (settings.PUBLIC_URL or here) + reverse("first-organizer", args=[token])
            return [data, "", "Open this link to create the organizer's account. It works once:", f"  {link}"]
        return [data, "", f"The organizer opens: {here}"]

    def first_page(self) -> str:
        if token := friends_token():
            return reverse("pods-friends", args=[token]) + "?code"
        return reverse("first-organizer", args=[token]) if (token := first_organizer_token()) else "/"
