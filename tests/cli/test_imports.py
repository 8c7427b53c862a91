import shutil
from pathlib import Path

import pytest

from tests.cli.moving import assert_cancelled, declare, roll, served, signed_in, verified
from tests.table import Person


@pytest.fixture
def other(cli, tmp_path):
    return cli.but(ROLLSEAL_HOME=str(tmp_path / "other"))


@pytest.fixture
def export(tmp_path):
    def save(terminal):
        terminal.text("export", "--sealed", "-o", tmp_path / "jade.jsonl")
        return tmp_path / "jade.jsonl"

    return save


def test_play_goes_on_elsewhere_after_the_server_is_deleted(cli, other, table, export):
    first, hana = roll(table.alice, void="dice", note="Dōji 大"), table.character("Hana")
    file, key = export(cli), table.gm.see("game")["key_link"]
    shutil.rmtree(table.service.store.home)
    game = other.json("import", file, "--key", key, "--link", first["link"])
    assert [member["name"] for member in game["members"]] == ["GM", "alice", "bob"]
    assert (game["game"], game["earlier_key_links"], game["accepted_keys"]) == ("jade", [key], [])
    app = served(other)
    assert "Dōji 大" in app.test_client().get(first["link"]).text
    assert signed_in(app, game, "GM").see("character", character="Hana") == hana
    assert Person(app, "jade", table.alice.token).ask("game").status_code == 401
    second = roll(signed_in(app, game, "alice"))
    assert "--key" in verified(other, status=1)["error"]["message"]
    report = verified(other, "--key", game["key_link"], "--link", first["link"], "--link", second["link"])
    assert (report["rolls"], len(report["keys"])) == (2, 2)


def test_a_game_with_a_later_key_moves_only_when_that_key_is_given(cli, other, table, export):
    [game] = cli.json("key", "new")["games"]
    file = export(cli)
    assert other.refused("import", file)["code"] == "not-verified"
    assert "/in/" in other.text("import", file, "--key", game["key_link"])


def test_an_import_cancels_open_declarations(cli, other, table, export):
    declare(table.alice)
    assert_cancelled(other, "--key", other.json("import", export(cli))["key_link"])


def test_secrets_and_erasures_move_with_the_game(cli, other, table, export):
    roll(table.alice, note="An insult")
    table.gm.do("redact roll", roll=1, why="Rude")
    roll(table.alice, note="A hidden blade", secret=True)
    other.text("import", export(cli))
    assert "An insult" not in other.text("export", "--sealed")
    assert "A hidden blade" in other.text("export", "--sealed")
    assert "A hidden blade" not in other.text("export")


def test_a_file_that_is_not_the_whole_true_game_is_refused(cli, other, table, export):
    link = roll(table.alice)["link"]
    file = export(cli)
    whole = file.read_text("utf-8")
    for content, reason in [
        (cli.text("export"), "lacks sealed parts"),
        (cli.text("receipt", 1, "--sealed"), "is a receipt"),
        (whole.replace('"total":', '"total":1'), "Verification failed"),
        ("".join(whole.splitlines(keepends=True)[:-2]), "not in this export"),
    ]:
        file.write_text(content, "utf-8")
        assert reason in other.refused("import", file, "--link", link)["message"]
    assert not Path(other.env["ROLLSEAL_HOME"]).exists()


def test_a_signed_log_that_makes_no_game_leaves_nothing(cli, other, table, export):
    file = export(cli)
    file.write_bytes(file.read_bytes().splitlines()[0])
    assert other.refused("import", file)["code"] == "invalid"
    assert other.json("game", "list")["games"] == []


def test_a_game_or_a_name_that_is_already_here_is_refused(cli, other, table, export):
    before = table.dump()
    assert "already has that game" in cli.refused("import", export(cli))["message"]
    other.text("game", "new", "jade")
    assert "another game called “jade”" in cli.refused("import", export(other))["message"]
    assert table.dump() == before
