"""The random bytes from which the seed of a declaration that awaits its cut is derived."""

from peewee import CompositeKey, Database, IntegerField, Model, TextField
from playhouse.migrate import SchemaMigrator


def up(migrator: SchemaMigrator, db: Database) -> None:
    class Waiting(Model):
        game = IntegerField()
        commitment = TextField()
        nonce = TextField()

        class Meta:
            primary_key = CompositeKey("game", "commitment")

    db.bind([Waiting])
    db.create_tables([Waiting])
