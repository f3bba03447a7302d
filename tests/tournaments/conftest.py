import pytest
from django.core.cache import caches

from tests.people import FORTY, THIRTEEN
from tests.tournaments.rooms import Room
from tournaments.live import presence


@pytest.fixture(autouse=True)
def no_phone_heard_yet(monkeypatch):
    """Each test's database hands out the same ids again."""
    monkeypatch.setattr(presence, "_heard", {})
    caches["limits"].clear()


@pytest.fixture
def room(db):
    """Twelve players and four judges, one for each marker, under way."""
    return Room(FORTY[:12], THIRTEEN[:4]).start()


@pytest.fixture
def lobby(db):
    """Six players, before the start."""
    return Room(FORTY[:6])
