"""A server's folder: its database, its secret and its games."""

import secrets
from pathlib import Path

from rollseal.play import load_subjects
from rollseal.play.state import STATE_VERSION
from rollseal.refusal import Refusal
from rollseal.store.credentials import Credentials
from rollseal.store.database import Database
from rollseal.store.ledger import GameRow, StoredLedger
from rollseal.store.secret import Secret

DATABASE_FILE = "rollseal.sqlite3"
SECRET_FILE = "secret"


class Store:
    """Every method but the constructor runs within `db.reading()` or `db.writing()`."""

    def __init__(self, home: Path) -> None:
        load_subjects()
        self.home = home
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.db = Database(home / DATABASE_FILE)
            self.db.migrate()
            with self.db.writing():
                self.secret = self._open_secret(home / SECRET_FILE)
                for ledger in map(self.ledger, self.games()):
                    if ledger.row.state_version != STATE_VERSION:
                        ledger.rebuild()
                    if not ledger.holds_key():
                        message = (
                            f"{home / SECRET_FILE} is not the secret that signs the game “{ledger.row.name}”."
                        )
                        raise Refusal("unavailable", f"{message} Restore the right one from a backup.")
        except OSError as error:
            raise Refusal("unavailable", f"The folder {home} cannot be used: {error.strerror}.") from error
        self.credentials = Credentials(self.db, self.secret)

    def _open_secret(self, path: Path) -> Secret:
        if not path.exists():
            if self.games():
                raise Refusal(
                    "unavailable", f"{path} is missing, and the games need it. Restore it from a backup."
                )
            Secret.create(path)
        return Secret.read(path)

    def _rows(self, clause: str, *values: object) -> list[GameRow]:
        return [
            GameRow(*row)
            for row in self.db.run(f"SELECT id, name, uid, state_version FROM game {clause}", *values)
        ]

    def games(self) -> list[GameRow]:
        return self._rows("ORDER BY name")

    def game(self, name: str) -> GameRow:
        for row in self._rows("WHERE name = ?", name):
            return row
        raise Refusal("not-found", f"This server has no game called “{name}”.", "game")

    def game_by_id(self, id: int) -> GameRow:
        return self._rows("WHERE id = ?", id)[0]

    def game_or_new(self, name: str, uid: str | None = None) -> GameRow:
        sql = "INSERT INTO game (name, uid, state_version) VALUES (?, ?, ?) ON CONFLICT (name) DO NOTHING"
        self.db.run(sql, name, uid or secrets.token_hex(16), STATE_VERSION)
        return self.game(name)

    def ledger(self, row: GameRow) -> StoredLedger:
        return StoredLedger(self.db, self.secret, row)

    def locate(self, pin: str) -> tuple[GameRow, int]:
        """The game and the place of the entry that a link names."""
        found = self.db.run("SELECT game, n FROM entry WHERE pin = ?", pin).fetchone()
        if not found:
            raise Refusal("not-found", "This server has no record with that link.")
        return self.game_by_id(found[0]), found[1]
