"""Plain function views, by role. They read, and call `tournaments.actions` to change anything."""
