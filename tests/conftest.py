import os

import pytest
from hypothesis import HealthCheck, settings

from rollseal.app import create_app
from rollseal.config import Config
from rollseal.play import throwing
from tests.table import Table

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_sessionfinish(session):
    """In CI a skipped test fails the run: it would otherwise hide a missing browser."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") == "true" and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nCI=true, so no test may be skipped.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture
def app(tmp_path):
    return create_app(Config(home=tmp_path / "home", url="http://localhost", rate_limit="off"))


@pytest.fixture
def table(app):
    return Table(app)


@pytest.fixture
def dice(monkeypatch):
    """`dice(10, 4, 7)` scripts the next faces drawn; once they run out, every face is 1.

    Scripted faces do not follow from the seed, so such a log does not verify.
    """
    script = []

    def stream(*_):
        while True:
            yield script.pop(0) - 1 if script else 0

    monkeypatch.setattr(throwing, "stream", stream)
    return lambda *faces: script.extend(faces)
