import pytest

from tests.fifth_pages import REN, SANO
from tests.table import Table


@pytest.fixture(autouse=True)
def table(app):
    return Table(app, "5e", (SANO, REN))


def test_each_step_of_a_check_names_the_next(cli, dice):
    dice(1, 3, 6, 8, 1, 5, 4)
    first = cli.text("roll", "Sano", "Void/Theology", "--tn", 2, "--distinction", "Keen Sight")
    assert "explosive + strife" in first
    assert "rollseal check reroll 1" in first
    assert "rollseal check keep 1" in cli.text("check", "reroll", 1, 1)
    assert "rollseal check keep 1" in cli.text("desk")
    assert "unfinished" in cli.text("log")
    assert "from die 3" in cli.text("check", "keep", 1, 1, 2, 3)
    assert "2 successes against TN 2: success" in cli.text("check", "keep", 1)
    assert cli.refused("check", "keep", 1, 6)
    assert "1 on Stay calm" in cli.text("check", "spend", 1, "calm")
    assert "[url=" in cli.text("show", 1)
    assert "success | spent 1 on Stay calm" in cli.json("show", 1)["paste"]["text"]


def test_a_dry_run_gives_the_chance_and_throws_nothing(cli):
    assert "%" in cli.text("roll", "Sano", "Void/Theology", "--tn", 2, "--dry-run")
    assert cli.json("log")["rolls"] == []


def test_a_helper_takes_strife(cli, dice, table):
    dice(4)
    cli.json("roll", "Sano", "Void/Theology", "--assist", "Ren")
    cli.json("check", "keep", 1, 1)
    assert "Strife taken by" in cli.text("check", "absorb", 1, "Ren")
    assert [table.character(name)["strife"] for name in ("Sano", "Ren")] == [0, 1]


def test_a_scene_ends_and_a_character_unmasks(cli, table):
    cli.json("character", "adjust", "Sano", "--strife", 6, "--why", "An insult")
    assert "Isawa Sano" in cli.text("scene", "end", "Sano")
    assert cli.json("character", "adjust", "Sano", "--strife", 4, "--why", "Another")["strife"] == 7
    cli.text("character", "unmask", "Sano", "--why", "He shouts")
    assert table.character("Sano")["strife"] == 0


def test_a_gm_adds_and_removes_an_opportunity(cli):
    added = cli.json("opportunity", "add", "Read the room", "--text", "Who is afraid?", "--ring", "air")
    assert "Who is afraid?" in cli.text("opportunity", "list")
    assert "Who is afraid?" not in cli.text("opportunity", "remove", added["opportunities"][-1]["key"])
