"""Real server processes on loopback, and a crowd that rolls into them."""

import io
import os
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import httpx

from rollseal.verify import verify

ROLLS = "/api/v1/games/jade/rolls"
SERVE = "from rollseal_cli.main import main; main()"


def client(**options):
    """Loading the certificates would take longer than many requests, and loopback needs none."""
    return httpx.Client(verify=False, trust_env=False, timeout=60, **options)


class Server:
    """`rollseal serve` or `gunicorn wsgi:app`. `prelude` is Python that the former runs first."""

    def __init__(self, config, kind="waitress", prefix=(), prelude="", **settings):
        env = {name: value for name, value in os.environ.items() if not name.startswith("ROLLSEAL_")}
        env |= {"ROLLSEAL_HOME": str(config.home), "ROLLSEAL_URL": config.url, "ROLLSEAL_RATE_LIMIT": "off"}
        env |= {"ROLLSEAL_DATABASE_URL": config.database_url or ""} | settings
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        arguments = {
            "waitress": ["-c", f"{prelude}\n{SERVE}", "serve", "--port", str(self.port)],
            "gunicorn": ["-m", "gunicorn", "--threads=4", f"--bind=127.0.0.1:{self.port}", "wsgi:app"],
        }[kind]
        # gunicorn keeps its control socket in this folder.
        self._scratch = tempfile.TemporaryDirectory()
        self._log = Path(self._scratch.name, "log")
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [*prefix, sys.executable, *arguments],
                env=env | {"XDG_RUNTIME_DIR": self._scratch.name},
                cwd=Path(__file__).parents[2],
                stdout=log,
                stderr=log,
            )
        self.http = client(base_url=self.url)

    def ready(self):
        for _ in range(1200):
            with suppress(httpx.TransportError):
                self.http.get("/static/site.css")
                return self
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(0.05)
                break
        raise AssertionError(f"The server did not start:\n{self.log()}")

    def log(self):
        return self._log.read_text()

    def stop(self):
        self.http.close()
        self.process.terminate()
        self.process.wait()
        self._scratch.cleanup()


def bearer(person):
    return {"Authorization": f"Bearer {person.token}"}


def roll(http, person, key, url="", **fields):
    """The key is also the note, so that each roll in the log names its request."""
    body = {"character": "Hana", "test": "Agility/Kenjutsu", "tn": 15, "note": key} | fields
    return http.post(url + ROLLS, json=body, headers=bearer(person) | {"Idempotency-Key": key})


def assert_log_holds_just(table, answers):
    """`answers` are the JSON of every roll that was answered, by its key."""
    numbers = sorted(answer["number"] for answer in answers.values())
    assert numbers == list(range(1, len(answers) + 1))
    export = table.gm.request("GET", "/api/v1/games/jade/export?sealed=true").data
    pins = [answer["link"].rpartition("/")[2] for answer in answers.values()]
    assert verify(io.BytesIO(export), links=pins).rolls == len(answers)
    state = table.state()
    table.rebuild()
    assert table.state() == state
