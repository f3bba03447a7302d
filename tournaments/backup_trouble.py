"""Why this process's latest automatic backups failed, for the console."""

_troubles: dict[str, str] = {}


def note(where: str, trouble: str) -> None:
    """An empty one means that all is well there again."""
    _troubles[where] = trouble


def troubles() -> tuple[str, ...]:
    return tuple(filter(None, list(_troubles.values())))
