import json
import os
import threading

import pytest
from click.testing import CliRunner
from werkzeug.serving import make_server

from rollseal_cli.main import main


class Terminal:
    """Runs `rollseal` with these settings. A traceback fails the test."""

    def __init__(self, **env):
        self.env = env

    def __call__(self, *args, input=None):
        return CliRunner().invoke(main, list(map(str, args)), input, self.env, catch_exceptions=False)

    def json(self, *args, status=0):
        result = self(*args, "--json")
        assert result.exit_code == status, result.output
        return json.loads(result.stdout)

    def text(self, *args):
        result = self(*args)
        assert result.exit_code == 0, result.output
        return result.stdout

    def refused(self, *args, status=1):
        return self.json(*args, status=status)["error"]

    def but(self, **env):
        return Terminal(**self.env | env)


@pytest.fixture(autouse=True)
def no_real_settings(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("ROLLSEAL_")]:
        monkeypatch.delenv(name)
    for folder in ("user_config_dir", "user_data_dir"):
        monkeypatch.setattr(f"platformdirs.{folder}", lambda _, folder=folder: str(tmp_path / folder))


@pytest.fixture
def cli(tmp_path, database_url):
    """The host's terminal, on the same folder and database as `app` and `table`."""
    host = Terminal(ROLLSEAL_HOME=str(tmp_path / "home"), ROLLSEAL_URL="http://localhost")
    return host.but(ROLLSEAL_DATABASE_URL=database_url) if database_url else host


@pytest.fixture
def elsewhere():
    """A terminal on another machine."""
    return Terminal()


@pytest.fixture
def server(app):
    """The address of `app`, served on loopback."""
    live = make_server("127.0.0.1", 0, app, threaded=True)
    thread = threading.Thread(target=live.serve_forever, args=(0.01,))
    thread.start()
    yield f"http://127.0.0.1:{live.port}"
    live.shutdown()
    thread.join()
    live.server_close()
