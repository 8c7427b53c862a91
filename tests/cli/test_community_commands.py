import shlex

import pytest

from tests.fifth_pages import REN, SANO
from tests.table import Table
from tests.village import ESTATE, VILLAGE


@pytest.fixture
def run(cli):
    return lambda line: cli.text("community", *shlex.split(line))


@pytest.fixture
def village(app, cli, tmp_path):
    table, file = Table(app, "5e", (SANO, REN)), tmp_path / "village.toml"
    file.write_text(VILLAGE, encoding="utf-8-sig", newline="\r\n")
    assert "Doji Ieyasu · deficient" in cli.text("community", "new", file)
    return table


def test_the_yoriki_leaves_one_threat_at_tn_three(village, cli):
    security = cli.json("community", "season", "Golden")["attributes"]["security"]
    assert (security["threat"], security["prospect"]) == (1, 0)


def test_a_check_is_split_and_finds_a_hidden_threat(village, cli, run, dice):
    run("hide Golden virtue threat 'A hungry ghost'")
    assert "ghost" not in run("report Golden")
    dice(5, 5, 5, 10, 1)
    assert "rollseal check keep 1" in run("roll Golden Virtue Sano --note 'She sweeps'")
    cli.text("check", "keep", 1, 1, 2, 4)
    assert "averts 2 and gains 1 Prospect" in run("split Golden 1 --prospect 1")
    assert "found a hidden Threat, “A hungry ghost”" in run("search Golden 1 threat")
    assert "**Virtue** (Excellent): Threat 7, Prospect 1" in run("season Golden --format markdown")


def test_each_change_of_a_gm_is_told_with_its_number_and_the_log_verifies(village, cli, run, tmp_path):
    steps = {
        "adjust Golden security --threat 4 --prospect 6": "Threat +4, Prospect +6",
        "feature Golden security Watchtower --cost 3": "Prospect -3",
        "peril Golden security Bandits --cost 4 --tn 1 --removes-npc": "the NPC is lost",
        "end Golden security Bandits": "is no more",
        "role Golden security --npc Goro --averts 4 --months 2 --remedy loan": "by loan, for 2 months",
        "spend Golden security Drills --cost 1": "bought",
        "allow Golden milieu Sano Medicine": "may use Medicine",
        "hide Golden fortune prospect Jade --cost 2": "a hidden Prospect",
        "reveal Golden 8": "found a hidden Prospect",
        "set Golden security --condition Poor --tn 4": "tn set to 4",
        "month Golden --why Rain": "The month ended",
    }
    for number, (line, told) in enumerate(steps.items(), 1):
        first = run(line).splitlines()[0]
        assert first.startswith(f"Change {number}. ")
        assert told in first
    assert "month 2 of 3" in run("list")
    run("withdraw Golden 11")
    assert "Rain · withdrawn" in run("changes Golden")
    assert "Watchtower" in run("show Golden")
    log = tmp_path / "log.jsonl"
    log.write_text(cli.text("export"), encoding="utf-8")
    assert cli("verify", log).exit_code == 0


def test_raises_are_bonus_successes_in_fourth_edition(app, cli, run, dice):
    Table(app, "4e").gm.do("community new", text=ESTATE)
    dice(9, 9, 9)
    assert "success" in run("roll Golden milieu Hana --raises 2 --prospect 1")
    milieu = cli.json("community", "season", "Golden")["attributes"]["milieu"]
    assert (milieu["threat"], milieu["prospect"]) == (2, 1)
