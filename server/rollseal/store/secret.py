"""The server's one secret, kept outside the database. Every key is derived from it."""

import hmac
import os
import re
import secrets
from dataclasses import dataclass, field
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rollseal.refusal import Refusal


@dataclass(frozen=True)
class Secret:
    _value: bytes = field(repr=False)
    _keys: dict[tuple[str, int], Ed25519PrivateKey] = field(default_factory=dict, repr=False)

    @classmethod
    def read(cls, path: Path) -> "Secret":
        digits = path.read_text("utf-8-sig", errors="replace").strip()
        if not re.fullmatch("[0-9a-fA-F]{64}", digits):
            raise Refusal("unavailable", f"{path} is not a Rollseal secret. Restore it from a backup.")
        return cls(bytes.fromhex(digits))

    @staticmethod
    def create(path: Path) -> None:
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
            file.write(secrets.token_hex(32) + "\n")
            file.flush()
            os.fsync(file.fileno())

    def derive(self, purpose: str) -> bytes:
        return hmac.digest(self._value, purpose.encode(), "sha256")

    def signing_key(self, game_uid: str, n: int) -> Ed25519PrivateKey:
        """The key of the `key` entry at place `n` of a game's log."""
        if (game_uid, n) not in self._keys:
            self._keys[game_uid, n] = Ed25519PrivateKey.from_private_bytes(
                self.derive(f"signing:{game_uid}:{n}")
            )
        return self._keys[game_uid, n]
