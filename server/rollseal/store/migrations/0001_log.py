"""The log, the state derived from it, credentials and request keys."""

from peewee import AutoField, CompositeKey, Database, IntegerField, Model, PostgresqlDatabase, TextField
from playhouse.migrate import SchemaMigrator


def up(migrator: SchemaMigrator, db: Database) -> None:
    class Game(Model):
        id = AutoField()
        name = TextField(unique=True)
        uid = TextField(unique=True)
        state_version = IntegerField()

    class Entry(Model):
        game = IntegerField()
        n = IntegerField()
        pin = TextField(unique=True)
        signed = TextField()
        sig = TextField()
        parts = TextField()

        class Meta:
            primary_key = CompositeKey("game", "n")

    class Doc(Model):
        game = IntegerField()
        shelf = TextField()
        id = IntegerField()
        type = TextField()
        data = TextField()

        class Meta:
            primary_key = CompositeKey("game", "shelf", "id")

    class Tag(Model):
        game = IntegerField()
        shelf = TextField()
        tag = TextField()
        id = IntegerField()

        class Meta:
            primary_key = CompositeKey("game", "shelf", "tag", "id")

    class Credential(Model):
        hash = TextField(primary_key=True)
        game = IntegerField()
        purpose = TextField()
        member = IntegerField(null=True)
        epoch = IntegerField()

    class Request(Model):
        game = IntegerField()
        key_hash = TextField()
        body_hash = TextField()
        answer = TextField()

        class Meta:
            primary_key = CompositeKey("game", "key_hash")

    tables = [Game, Entry, Doc, Tag, Credential, Request]
    db.bind(tables)
    db.create_tables(tables)
    if isinstance(db, PostgresqlDatabase):
        # The planner's statistics would keep samples of people's text where no redaction reaches them.
        for table, column in (("entry", "parts"), ("doc", "data"), ("tag", "tag")):
            db.execute_sql(f"ALTER TABLE {table} ALTER COLUMN {column} SET STATISTICS 0")
