from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        """The one place where formats and features make themselves known to the layers below them."""
        from tournaments.actions.archive import erased
        from tournaments.backups.rotation import forget
        from tournaments.commander.format import POD_PAGES
        from tournaments.commander.records import PodRecord
        from tournaments.desk.screens import DESK, HANDOUTS, VOLUNTEER
        from tournaments.history.records.circle import CircleRecord
        from tournaments.history.records.record import RECORDS
        from tournaments.log.formats import FORMATS
        from tournaments.screens.circle_screens import SCREENS
        from tournaments.views.side_games import SIDE_PAGES

        for record in (CircleRecord, PodRecord):
            FORMATS.add(record.format.name, record.format)
            RECORDS.add(record.format.name, record)
        SIDE_PAGES.add(PodRecord.format.name, POD_PAGES)
        SCREENS.add("desk", DESK)
        SCREENS.add("desk-volunteer", VOLUNTEER)
        SCREENS.add("handouts", HANDOUTS)
        erased.connect(forget)
