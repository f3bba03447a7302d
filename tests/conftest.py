import os

import pytest
from hall import Organizer, Server
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skipped test is a failure: {report.longrepr}"
    return report


@pytest.fixture
def server(tmp_path):
    """A real Daphne with a database file of its own. It must log no error."""
    running = Server(tmp_path).start()
    yield running
    running.kill()
    assert running.output.split("Ctrl+C.")[1].strip() == ""


@pytest.fixture
def organizer(server):
    return Organizer(server)
