"""The room as an organizer describes and draws it, before anyone is seated."""
