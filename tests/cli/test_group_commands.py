import pytest

from tests.fifth_pages import REN, SANO
from tests.table import Table


def test_a_contest_is_thrown_when_the_last_side_joins(cli, table, dice):
    started = cli.json("group", "contested", "Awareness", "Hana", "Taro", "--test", "Taro=Willpower")
    assert started["number"] == 1
    assert cli.json("group", "join", 1, "Hana", "--raises", 1)["rolls"] == []
    assert "yet to declare" in cli.text("group", "show", 1)
    dice(*[5] * 6)
    done = cli.json("group", "join", 1, "Taro")
    assert done["winner"] == "Hida Taro"
    assert "Willpower" in done["rolls"][1]["test"]
    assert done["paste"]["markdown"] in cli.text("group", "show", 1, "--format", "markdown")


def test_a_tie_names_the_command_that_breaks_it(cli, table, dice):
    cli.text("group", "contested", "Fire", "Hana", "Taro")
    dice(*[5] * 4)
    assert "rollseal group roll-off 1" in cli.text("group", "roll", 1)
    dice(9, 9, 1, 1)
    cli.text("group", "roll-off", 1)
    assert cli.json("group", "show", 1)["winner"] == "Doji Hana"


@pytest.mark.parametrize("rules", ["3e", "4e"])
@pytest.mark.parametrize("kind", ["cooperative", "cumulative"])
def test_a_gm_rolls_for_the_absent(cli, app, dice, rules, kind):
    Table(app, rules)
    cli.text("group", kind, "Awareness/Courtier", "Hana", "Taro", "--tn", 10)
    dice(*[9] * 20)
    assert cli.json("group", "roll", 1)["success"] is True
    assert kind in cli.text("group", "list")


def test_a_fifth_edition_contest_waits_for_dice_to_be_chosen(cli, app):
    Table(app, "5e", (SANO, REN))
    cli.text("group", "contested", "Void/Theology", "Sano", "Ren", "--tn", 1)
    assert "unfinished" in cli.text("group", "roll", 1)


def test_a_member_leaves_and_the_group_is_cancelled(cli, table):
    table.gm.do("character add", text='name = "Isawa Rei"')
    cli.text("group", "cumulative", "Courtier", "Hana", "Taro", "Rei", "--tn", 20, "--helps", "Rei=Taro")
    assert "helps Hida Taro" in cli.text("group", "show", 1)
    assert "Isawa Rei" not in cli.json("group", "leave", 1, "Rei")["waiting"]
    assert "Rain" in cli.text("group", "cancel", 1, "--why", "Rain")
    assert cli.json("group", "list", "--open")["groups"] == []


@pytest.mark.parametrize("pairs", [["Taro"], ["Taro="], ["Taro=Air", "Taro=Fire"]])
def test_a_side_s_test_that_cannot_be_read_is_wrong_usage(cli, table, pairs):
    flags = [f"--test={pair}" for pair in pairs]
    assert "Taro" in cli.refused("group", "contested", "Air", "Hana", "Taro", *flags, status=2)["message"]
