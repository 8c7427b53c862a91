import os
import subprocess
import sys

import pytest

from rollseal.config import Config
from rollseal.refusal import Refusal
from rollseal.store.home import DATABASE_FILE, SECRET_FILE, Store

pytestmark = pytest.mark.both_databases

OPEN_EACH_LINE = """
import sys, pathlib
from rollseal.store.home import Store
for line in sys.stdin:
    store = Store(pathlib.Path(line.strip()), *sys.argv[1:])
    print(store.secret.derive("proof").hex(), flush=True)
    store.db.close()
"""


@pytest.fixture
def home(table):
    return table.service.store.home


def edit(table, *statements):
    db = table.service.store.db
    with db.writing():
        for statement in statements:
            db.run(statement)


def test_the_secret_is_for_its_owner_alone_and_outside_the_database(table, home):
    assert os.name == "nt" or (home / SECRET_FILE).stat().st_mode & 0o777 == 0o600
    assert (home / SECRET_FILE).read_text().strip() not in str(table.dump())


def test_a_missing_secret_is_named_and_not_replaced(home, database_url):
    (home / SECRET_FILE).unlink()
    with pytest.raises(Refusal, match="is missing"):
        Store(home, database_url)
    assert not (home / SECRET_FILE).exists()


def test_another_servers_secret_is_refused(home, database_url):
    (home / SECRET_FILE).write_text("ab" * 32)
    with pytest.raises(Refusal, match="not the secret that signs the game “jade”"):
        Store(home, database_url)


@pytest.mark.parametrize("content", [b"", b"abcd", b"\xff" * 64])
def test_a_damaged_secret_never_signs_anything(tmp_path, content):
    (tmp_path / SECRET_FILE).write_bytes(content)
    with pytest.raises(Refusal, match="not a Rollseal secret"):
        Store(tmp_path)


def test_a_file_that_is_no_database_or_no_folder_is_named(tmp_path):
    (tmp_path / DATABASE_FILE).write_text("Not a database. " * 100)
    for home in (tmp_path, tmp_path / DATABASE_FILE):
        with pytest.raises(Refusal, match=f"{DATABASE_FILE} cannot be used"):
            Store(home)


def test_opening_again_migrates_nothing_twice(table, home, database_url):
    before = table.dump()
    store = Store(home, database_url)
    assert database_url or store.db.run("PRAGMA journal_mode").fetchone() == ("wal",)
    assert table.dump() == before


def test_a_database_from_a_newer_release_is_refused(table, home, database_url):
    [history] = [name for name in table.dump() if "migration" in name]
    edit(table, f"UPDATE {history} SET name = '9999_future' WHERE name = '0001_log'")
    with pytest.raises(Refusal, match="newer Rollseal"):
        Store(home, database_url)


def test_state_of_another_version_is_made_again_on_opening(table, home, database_url):
    kept = table.state()
    edit(table, "UPDATE game SET state_version = 0", "UPDATE doc SET data = 'an older shape'")
    Store(home, database_url)
    assert table.state() == kept


def test_processes_that_open_a_fresh_home_at_once_share_one_secret(tmp_path, database_url):
    command, pipe = [sys.executable, "-c", OPEN_EACH_LINE, database_url or ""], subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as first,
        subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as second,
    ):
        for attempt in range(20):
            for process in (first, second):
                print(tmp_path / str(attempt), file=process.stdin, flush=True)
            assert first.stdout.readline() == second.stdout.readline() != ""


@pytest.mark.parametrize("url", ["dice.example.org", "http://[", "https://example.org/?a", "https://a b"])
def test_a_public_address_that_would_break_links_is_refused(tmp_path, url):
    with pytest.raises(Refusal, match="ROLLSEAL_URL"):
        Config(home=tmp_path, url=url)
