import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from rollseal.config import Config
from rollseal.refusal import Refusal
from rollseal.store.home import DATABASE_FILE, SECRET_FILE, Store

OPEN_EACH_LINE = """
import sys, pathlib
from rollseal.store.home import Store
for line in sys.stdin:
    print(Store(pathlib.Path(line.strip())).secret.derive("proof").hex(), flush=True)
"""


@pytest.fixture
def home(table):
    return table.service.store.home


def edit(home, script):
    with closing(sqlite3.connect(home / DATABASE_FILE)) as db:
        db.executescript(script)


def test_the_secret_is_for_its_owner_alone_and_outside_the_database(table, home):
    assert os.name == "nt" or (home / SECRET_FILE).stat().st_mode & 0o777 == 0o600
    assert (home / SECRET_FILE).read_text().strip() not in str(table.dump())


def test_a_missing_secret_is_named_and_not_replaced(home):
    (home / SECRET_FILE).unlink()
    with pytest.raises(Refusal, match="is missing"):
        Store(home)
    assert not (home / SECRET_FILE).exists()


def test_another_servers_secret_is_refused(home):
    (home / SECRET_FILE).write_text("ab" * 32)
    with pytest.raises(Refusal, match="not the secret that signs the game “jade”"):
        Store(home)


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


def test_opening_again_migrates_nothing_twice(table, home):
    before = table.dump()
    assert Store(home).db.run("PRAGMA journal_mode").fetchone() == ("wal",)
    assert table.dump() == before


def test_a_database_from_a_newer_release_is_refused(table, home):
    [history] = [name for name in table.dump() if "migration" in name]
    edit(home, f"UPDATE {history} SET name = '9999_future' WHERE name LIKE '0001%'")
    with pytest.raises(Refusal, match="newer Rollseal"):
        Store(home)


def test_state_of_another_version_is_made_again_on_opening(table, home):
    kept = table.state()
    edit(home, "UPDATE game SET state_version = 0; UPDATE doc SET data = 'an older shape'")
    Store(home)
    assert table.state() == kept


def test_processes_that_open_a_fresh_home_at_once_share_one_secret(tmp_path):
    command, pipe = [sys.executable, "-c", OPEN_EACH_LINE], subprocess.PIPE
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
