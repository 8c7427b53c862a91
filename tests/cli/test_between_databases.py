import pytest

from rollseal.config import Config
from rollseal.demo import demo_config, make_demo
from tests.cli.moving import roll, served, signed_in, verified
from tests.table import Person


@pytest.fixture
def other(cli, tmp_path, database_url, postgres):
    """The host of an empty server on the other kind of database."""
    url = None if database_url else postgres.new_database()
    return cli.but(ROLLSEAL_HOME=str(tmp_path / "other"), ROLLSEAL_DATABASE_URL=url)


@pytest.mark.both_databases
def test_a_backup_moves_a_server_to_the_other_database(cli, other, table, tmp_path, database_url):
    first = roll(table.alice, key="k", note="Dōji 大 100%s ?")
    cli.text("backup", tmp_path / "file")
    other.text("restore", tmp_path / "file")
    assert (tmp_path / "other" / "rollseal.sqlite3").exists() == bool(database_url)
    assert other.text("export", "--sealed") == cli.text("export", "--sealed")
    alice = Person(served(other), "jade", table.alice.token)
    assert roll(alice, key="k", note="Dōji 大 100%s ?") == first
    assert roll(alice)["number"] == 2
    assert verified(other, "--link", first["link"])["rolls"] == 2
    other.text("game", "new", "ash")


@pytest.mark.both_databases
def test_an_export_moves_a_game_to_the_other_database(cli, other, table, tmp_path):
    first = roll(table.alice)
    cli.text("export", "--sealed", "-o", tmp_path / "file")
    game = other.json("import", tmp_path / "file")
    assert roll(signed_in(served(other), game, "alice"))["number"] == 2
    assert verified(other, "--key", game["key_link"], "--link", first["link"])["rolls"] == 2


@pytest.mark.postgres
def test_the_demo_stays_out_of_postgresql_and_does_not_stand_in_for_it(cli, tmp_path, database_url):
    make_demo(demo_config(Config(tmp_path / "home", database_url=database_url)))
    assert "no game here" in cli.refused("log")["message"]
    assert cli.refused("backup", tmp_path / "file")["code"] == "not-found"


@pytest.mark.postgres
def test_a_command_names_a_refused_password_without_showing_it(cli, database_url):
    result = cli.but(ROLLSEAL_DATABASE_URL=database_url.replace("Kolat", "Kolat2"))("log")
    assert result.exit_code == 3
    assert "authentication failed" in result.output
    assert "Kolat" not in result.output
