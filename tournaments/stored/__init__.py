"""What a game's log and snapshot hold, and their stored forms. Nothing here knows the database."""
