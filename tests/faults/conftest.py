import importlib.util

import pytest

from tests.faults.servers import Server


@pytest.fixture
def start():
    """`start(table)` launches a server on that table's data; `.ready()` waits for it."""
    started = []

    def start(table, kind="waitress", **options):
        if kind == "gunicorn" and not importlib.util.find_spec("gunicorn"):
            pytest.skip("gunicorn is not installed")
        started.append(Server(table.service.config, kind, **options))
        return started[-1]

    yield start
    for server in started:
        server.stop()
