"""Commander MELEE in the app. Its changes are made by `tournaments.actions.pods`."""
