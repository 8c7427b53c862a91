import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from rollseal.app import create_app
from rollseal.config import Config
from tests.faults.servers import assert_log_holds_just, roll
from tests.table import Table


@pytest.fixture
def table(tmp_path):
    """On SQLite, with this process's own connection closed."""
    table = Table(create_app(Config(tmp_path / "home", rate_limit="off")))
    table.service.store.db.close()
    return table


def burst(server, table, name):
    """Enough at once to reach every thread, and so every connection, of the server."""
    keys = [f"{name} {n}" for n in range(16)]
    with ThreadPoolExecutor(8) as pool:
        return dict(zip(keys, pool.map(lambda key: roll(server.http, table.alice, key), keys), strict=True))


def made(responses):
    assert {response.status_code for response in responses.values()} == {201}
    return {key: response.json() for key, response in responses.items()}


def cause(response):
    assert (response.status_code, response.json()["error"]["code"]) == (503, "unavailable"), response.text
    return response.json()["error"]["message"]


def test_a_full_disk_refuses_rolls_whole_keeps_records_readable_and_passes(table, start):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("prlimit needs Linux")
    server = start(table).ready()
    answers = made(burst(server, table, "before"))
    size = (table.service.config.home / "rollseal.sqlite3-wal").stat().st_size
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    # Each limit stops the roll at another point in its writing.
    for room in (0, 100, 5_000, 13_000):
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size + room, usual[1]))
        assert "disk" in cause(roll(server.http, table.alice, "full", void="dice"))
    assert server.http.get("/api/v1/games/jade/rolls/1").status_code == 200
    assert "disk" in server.log()

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
    assert table.character("Hana")["void_points"] == 2
    answers |= made({"full": roll(server.http, table.alice, "full", void="dice")})
    assert_log_holds_just(table, answers | made(burst(server, table, "after")))


@pytest.fixture
def unprivileged():
    """The prefix of a command that file modes bind, as they do not bind root."""
    if not hasattr(os, "geteuid") or (os.geteuid() == 0 and not shutil.which("setpriv")):
        pytest.skip("File modes need POSIX, and root needs setpriv to be bound by them")
    return ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] * (os.geteuid() == 0)


def set_writable(home, writable):
    for path in (home, *home.iterdir()):
        path.chmod((0o500 if path.is_dir() else 0o400) | (0o200 if writable else 0))


def test_a_folder_that_turns_read_only_refuses_rolls_whole_and_passes(table, start, unprivileged):
    server, home = start(table, prefix=unprivileged).ready(), table.service.config.home
    set_writable(home, False)
    responses = burst(server, table, "during")
    set_writable(home, True)
    # Modes do not bind a file that is already open, so a connection made earlier may still write.
    refused = [response for response in responses.values() if response.status_code != 201]
    assert refused
    assert all("read" in cause(response) or "open" in cause(response) for response in refused)
    assert_log_holds_just(table, made(burst(server, table, "during")))


def test_a_server_does_not_start_in_a_read_only_folder_and_says_why(table, start, unprivileged):
    home = table.service.config.home
    set_writable(home, False)
    server = start(table, prefix=unprivileged)
    status = server.process.wait(60)
    set_writable(home, True)
    assert status == 3
    assert str(home) in server.log()
    assert "Traceback" not in server.log()
