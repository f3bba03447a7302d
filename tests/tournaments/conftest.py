import pytest
from django.core.cache import caches

from tests.people import FORTY, THIRTEEN
from tests.tournaments.evenings import Evening
from tournaments import presence


@pytest.fixture(autouse=True)
def no_phone_heard_yet(monkeypatch):
    """Each test's database hands out the same ids again."""
    monkeypatch.setattr(presence, "_heard", {})
    caches["limits"].clear()


@pytest.fixture
def evening(db):
    """Twelve players and four judges, one for each marker, under way."""
    return Evening(FORTY[:12], THIRTEEN[:4]).start()


@pytest.fixture
def lobby(db):
    """Six players, before the start."""
    return Evening(FORTY[:6])
