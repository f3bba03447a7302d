import pytest

from tests.people import FORTY, THIRTEEN
from tests.tournaments.rooms import Room


@pytest.fixture
def room(db):
    """Twelve players and four judges, one for each marker, under way."""
    return Room(FORTY[:12], THIRTEEN[:4]).start()


@pytest.fixture
def lobby(db):
    """Six players, before the start."""
    return Room(FORTY[:6])
