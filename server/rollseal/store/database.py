"""The connection, its transactions and its migrations."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import peewee
from playhouse.migrations import Runner

from rollseal.refusal import Refusal

_PATIENCE = 30  # seconds


class Database:
    """Each thread keeps its own connection. SQL marks its parameters with `?`."""

    def __init__(self, file: Path) -> None:
        pragmas = {"synchronous": "full", "secure_delete": 1}
        self._db = peewee.SqliteDatabase(str(file), pragmas=pragmas, timeout=_PATIENCE)
        # Threads that queue here wake at once, where SQLite's own busy handler would sleep.
        self._write_lock = threading.Lock()
        self._erased = False

    def _use_write_ahead_log(self) -> None:
        """The file keeps this mode. SQLite does not wait its turn to set it, so two first starts collide."""
        give_up = time.monotonic() + _PATIENCE
        while True:
            try:
                self.run("PRAGMA journal_mode = wal").fetchone()
                return
            except peewee.DatabaseError as error:
                if "locked" not in str(error) or time.monotonic() > give_up:
                    raise Refusal("unavailable", f"{self._db.database} cannot be used: {error}.") from error
                time.sleep(0.02)

    def migrate(self) -> None:
        self._use_write_ahead_log()
        with self.writing():
            runner = Runner(self._db, str(Path(__file__).with_name("migrations")))
            if any(migration.path is None for migration in runner.status()):
                raise Refusal("unavailable", "A newer Rollseal made this database. Upgrade to open it.")
            runner.up()

    def run(self, sql: str, *values: object) -> Any:
        return self._db.execute_sql(sql, values)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """One consistent view of the data."""
        with self._transaction("DEFERRED"):
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing, one writer at a time, and on disk before it returns."""
        with self._write_lock:
            self._erased = False
            with self._transaction("IMMEDIATE"):
                yield
            if self._erased:
                self._scrub()

    def scrub_after_commit(self) -> None:
        """Leave nothing in the files of what this transaction overwrites or deletes."""
        self._erased = True

    def _scrub(self) -> None:
        """`secure_delete` misses the copies that rows leave as they move between pages, and the WAL."""
        try:
            self.run("VACUUM")
            busy = self.run("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
            cause = "another program is reading it" if busy else None
        except peewee.OperationalError as error:
            cause = str(error)
        if cause:
            message = f"The text is erased, but old copies may remain in the database's files: {cause}."
            raise Refusal("unavailable", f"{message} Run `rollseal rebuild` on the server to clear them.")

    @contextmanager
    def _transaction(self, lock: str) -> Iterator[None]:
        try:
            with self._db.atomic(lock):
                yield
        except peewee.OperationalError as error:
            raise Refusal("unavailable", f"The database cannot be used: {error}.") from error

    def close(self) -> None:
        self._db.close()
