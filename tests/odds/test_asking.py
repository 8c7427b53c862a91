import json

import pytest
from click.testing import CliRunner

from rollseal_cli.main import main


@pytest.fixture
def ask(app):
    return lambda **given: app.test_client().get("/api/v1/odds", query_string=given)


@pytest.mark.parametrize(
    ("given", "chance"),
    [
        ({"pool": "7k3", "tn": 25}, 0.60154863),
        ({"pool": "3#7d10o10k3+5 TN 30"}, 0.60154863),
        ({"pool": "6k2, VP, 2CR, 1 FR, TN 20"}, 0.60154863),
        ({"pool": "7d10ro1o10k3", "tn": 25}, 0.658822866),
        ({"pool": "7k3", "tn": 25, "emphasis": "true"}, 0.658822866),
        ({"pool": "u7k3", "tn": 25}, 0.4907226),
        ({"pool": "7k3", "tn": 25, "untrained": "true"}, 0.4907226),
        ({"pool": "d100", "tn": 76}, 0.25),
        ({"pool": "10k10-1000", "tn": 1000}, 0),
        ({"ring": 1, "tn": 2}, 1 / 12),
        ({"ring": 1, "tn": 1, "void": "seize", "unskilled_helpers": 1}, 7 / 8),
        ({"ring": 1, "tn": 1, "skilled_helpers": 1}, 19 / 24),
        ({"ring": 1, "tn": 1, "distinction": "true"}, 3 / 4),
        ({"ring": 1, "tn": 1, "adversity": "true"}, 1 / 4),
        ({"ring": 1, "tn": 1, "distinction": "true", "adversity": "true"}, 1 / 2),
    ],
)
def test_anyone_may_ask_the_odds_in_any_notation(ask, given, chance):
    assert ask(**given).json["chance"] == pytest.approx(chance, abs=1e-9)


@pytest.mark.parametrize(
    ("given", "field", "cause"),
    [
        ({}, "pool", "Give a pool"),
        ({"pool": ""}, "pool", "Type dice"),
        ({"pool": "Agility/Kenjutsu"}, "pool", "Type dice"),
        ({"pool": "7k3 5"}, "pool", "%2B"),
        ({"pool": "101k3"}, "pool", "100 dice"),
        ({"pool": "7k3 TN 20", "tn": 25}, "tn", "TN 20"),
        ({"pool": "7k3", "tn": 1001}, "tn", "1000"),
        ({"pool": "7k3", "ring": 3}, "ring", "takes no pool"),
        ({"pool": "7k3x9", "untrained": "true"}, "untrained", "explodes from 9"),
        ({"pool": "2d6", "emphasis": "true"}, "pool", "Plain dice"),
        ({"pool": "7k3, VP for a raise"}, "pool", "+1k1"),
        ({"ring": 3, "emphasis": "true"}, "emphasis", "for a pool"),
        ({"ring": 3, "tn": 0}, "tn", "at least 1"),
        ({"ring": 11}, "ring", "10"),
        ({"ring": 0}, "ring", "1"),
        ({"ring": 1, "skilled_helpers": 6, "unskilled_helpers": 5}, "skilled_helpers", "10 helpers"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused_with_its_cause(ask, given, field, cause):
    answer = ask(**given)
    assert (answer.status_code, answer.json["error"]["field"]) == (400, field)
    assert cause in answer.json["error"]["message"]


def test_a_word_that_is_not_counted_is_named(ask):
    assert ask(pool="7k3 emphasys").json["notes"] == ["“emphasys” is read as a comment, and not counted."]


def test_the_api_document_describes_the_odds(app):
    odds = app.test_client().get("/api/v1/openapi.json").json["paths"]["/odds"]["get"]
    assert {"pool", "tn", "ring", "skill"} <= {parameter["name"] for parameter in odds["parameters"]}


def test_the_command_needs_no_game_and_makes_no_home(tmp_path):
    def run(words):
        return CliRunner().invoke(main, f"odds {words}", env={"ROLLSEAL_HOME": str(tmp_path / "home")})

    odds = json.loads(run("7k3 --tn 25 --json").stdout)
    assert (odds["chance"], odds["mean"]) == pytest.approx((0.60154863, 28.211885267), abs=1e-9)
    assert "1 ring + 0 skill, keep 1 · 50.0% to reach TN 1" in run("--ring 1 --tn 1").stdout
    assert (run("--tn 5").exit_code, run("7k --tn 5").exit_code) == (2, 1)
    assert not (tmp_path / "home").exists()


def test_the_odds_of_a_declaration_follow_its_raises_and_void(table):
    def chance(**more):
        return table.alice.see("preview", character="Hana", test="Kenjutsu", tn=15, **more)["odds"]["chance"]

    found = [chance(), chance(raises=1), chance(raises=1, void="dice")]
    assert found == pytest.approx([0.93183, 0.71794, 0.9310376], abs=1e-9)
