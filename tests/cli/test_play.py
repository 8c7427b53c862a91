import json

import pytest

from rollseal_cli.base.output import say
from tests.table import HANA


@pytest.fixture
def sheet(tmp_path):
    path = tmp_path / "hana.toml"
    path.write_text(HANA)
    return path


def test_a_game_is_made_and_played_from_an_empty_folder(cli, sheet, dice):
    assert "rollseal game new" in cli.refused("log")["message"]
    made = cli.text("game", "new", "jade", "--rules", "3e", "--title", "Jade Legacy")
    assert "http://localhost/in/" in made
    assert cli.json("game", "show")["key_link"] in made
    assert cli.text("invite", "alice").startswith("http://localhost/in/")
    cli.text("character", "add", sheet, "--player", "alice")
    dice(7, 10, 4, 2, 9, 1, 5)
    shown = cli.text("roll", "Hana", "Agility/Kenjutsu (Katana)", "--tn", 15, "--raises", 1, "--void", "dice")
    roll = cli.json("show", 1)
    assert "<7> <10+4> (2) <9> (1) <5>" in shown
    assert "37 against TN 20: success" in shown
    assert roll["pool_sum"] in shown
    assert shown.splitlines()[-1] == roll["paste"]["bbcode"]
    assert cli.text("show", roll["link"], "--format", "html").splitlines()[-1] == roll["paste"]["html"]
    assert cli.json("log", "--character", "hana")["rolls"] == [roll]


def test_a_refusal_is_a_message_or_one_json_object_and_exits_with_1(cli, table):
    greedy = ("roll", "Hana", "Agility/Kenjutsu", "--tn", 15, "--raises", 3)
    error, plain = cli.refused(*greedy), cli(*greedy)
    assert (error["code"], error["field"]) == ("raise-cap", "raises")
    assert (plain.exit_code, plain.stdout, plain.stderr) == (1, "", error["message"] + "\n")


@pytest.mark.parametrize(
    "args",
    [
        ("roll",),
        ("roll", "Hana", "--tn", "ten"),
        ("show", "twelve"),
        ("nonsense",),
        ("character", "add", "missing.toml"),
        ("call", "Earth", "--honor-at-stake", "nan"),
    ],
)
def test_wrong_usage_exits_with_2(cli, table, args):
    assert cli(*args).exit_code == 2
    assert cli.refused(*args, status=2)["code"] == "usage"


def test_negative_values_are_not_taken_for_options(cli, table):
    assert cli.json("roll", "Hana", "7k3", "--modifier", "-1k0", "--reason", "Mud")["pool"] == "6k3"
    cli.text("character", "adjust", "Hana", "--wounds", 6, "--why", "A fall")
    assert cli.json("character", "adjust", "Hana", "--wounds", "-4", "--why", "Bandaged")["wounds"] == 2


def test_a_dry_run_throws_and_spends_nothing(cli, table):
    before = table.lines()
    assert "4k4" in cli.text("roll", "Hana", "Agility", "--void", "dice", "--dry-run")
    assert table.lines() == before


def test_call_takes_a_test_or_a_verb_wherever_the_options_stand(cli, table):
    assert cli.json("call", "--tn", 20, "Awareness/Courtier", "--for", "Hana")["characters"] == ["Doji Hana"]
    assert len(json.loads(cli.text("call", "--game", "jade", "--json", "list"))["calls"]) == 1
    assert cli.json("call", "amend", 1, "--tn", 25, "--why", "Dark")["characters"] == ["Doji Hana"]
    assert cli.json("call", "amend", 1, "--anyone", "--why", "All saw it")["characters"] == []


def test_a_session_of_play_reads_well(cli, table, dice, sheet):
    why = ("--why", "Because")
    for args, expected in [
        (("call", "Agility/Kenjutsu (Katana)", "--tn", 30, "--honor-at-stake", 0.3), "Hida Taro"),
        (("roll", "Hana", "--call", 1, "--bonus", "Fine blade"), "6k3+2"),
        (("reroll", 1, "--options"), "--honor skill --test"),
        (("reroll", 1, "--honor", "skill"), "Honor Roll after roll 1"),
        (("reroll", 1, "--luck"), "Luck after roll 1"),
        (("flag", 1, *why), "Flagged"),
        (("desk",), "rollseal ruling accept 1"),
        (("ruling", "accept", 1), "Accepted"),
        (("ruling", "adjust", 1, "--drop", 1, *why), "[1]"),
        (("ruling", "strike-emphasis", 1, *why), "As thrown"),
        (("ruling", "allow-reroll", 1, *why), "Another try allowed"),
        (("ruling", "annul", 1, *why), "(annulled)"),
        (("ruling", "withdraw", 1, *why), "withdrawn by the host"),
        (("call", "close", 1), "closed"),
        (("call", "reopen", 1), "open"),
        (("call", "show", 1), "#3"),
        (("call", "list", "--open"), "Call 1"),
        (("void", "encourage", "Taro", "Hana"), "Void -2"),
        (("void", "recover", "Taro"), "Void/Meditation"),
        (("character", "adjust", "Hana", "--sleepless", *why), "sleepless"),
        (("adjustment", "withdraw", 2, *why), "withdrawn"),
        (("character", "update", "Hana", sheet), "Kenjutsu 2 (Katana)"),
        (("character", "retire", "Taro"), "retired"),
        (("character", "kill", "Taro"), "dead"),
        (("character", "restore", "Taro"), "bob"),
        (("character", "hand-over", "Taro"), "NPC"),
        (("character", "list"), "Doji Hana"),
        (("chapter", "next", "Winter"), "Chapter 2 · Winter"),
        (("chapter", "withdraw", *why), "Chapter 1"),
        (("day", "next"), "Day 2"),
        (("day", "withdraw", *why), "Day 1"),
        (("game", "rules", "--mastery-rank", 0), "house rule"),
        (("game", "rules"), "house rule"),
        (("game", "edit", "--title", "Onyx"), "Onyx"),
        (("game", "list"), "jade"),
        (("member", "role", "bob", "gm"), "bob · GM"),
        (("member", "list"), "Doji Hana"),
        (("member", "show", "alice"), "player"),
        (("member", "reissue", "alice"), "/in/"),
        (("member", "revoke", "alice"), "stopped working"),
        (("join-link", "--close"), "stopped working"),
        (("log",), "ruled on"),
        (("rebuild",), "Rebuilt jade"),
    ]:
        assert expected in cli.text(*args), args


def test_a_gm_accepts_a_claim_and_declines_a_sheet(cli, table):
    table.alice.do("character adjust", character="Hana", wounds=2, why="A thorn")
    table.alice.do("character update", character="Hana", text=HANA.replace("Courtier = 3", "Courtier = 5"))
    assert "Courtier     3 -> 5" in cli.text("desk")
    cli.text("adjustment", "accept", 1)
    assert "Too dear" in cli.text("character", "decline", "Hana", "--why", "Too dear")
    assert cli.text("desk") == ""


def test_one_of_several_games_must_be_chosen(cli, table):
    cli.text("game", "new", "onyx")
    assert "jade, onyx" in cli.refused("log", status=2)["message"]
    assert cli.json("--game", "onyx", "game", "show")["name"] == "onyx"
    assert cli.but(ROLLSEAL_GAME="onyx").json("game", "show")["name"] == "onyx"
    assert cli.but(ROLLSEAL_GAME="onyx").json("game", "show", "--game", "jade")["name"] == "jade"


@pytest.mark.parametrize("name", ["Mirumoto Ryū", "竜", "Kage/Shiro?", "Mr. 100% #1"])
def test_a_character_is_found_whatever_their_name_holds(cli, table, name):
    assert cli("character", "add", "-", input=f'name = "{name}"').exit_code == 0
    assert cli.json("character", "show", name)["name"] == name


def test_a_printed_sheet_can_be_handed_in_again(cli, table):
    printed = cli.text("character", "sheet", "Hana")
    assert cli("character", "add", "-", input=printed.replace("Doji Hana", "Doji Yuki")).exit_code == 0
    assert table.character("Yuki")["sheet"] == table.character("Hana")["sheet"] | {"name": "Doji Yuki"}


def test_a_sheet_saved_by_notepad_is_read_or_the_cause_is_named(cli, table, sheet):
    sheet.write_bytes(HANA.replace("\n", "\r\n").encode("utf-8-sig"))
    assert cli.json("character", "update", "Hana", sheet)["skills"]["Courtier"]["rank"] == 3
    sheet.write_bytes(HANA.encode("utf-16"))
    assert "UTF-8" in cli.refused("character", "add", sheet)["message"]
    sheet.write_text("#" * 256_001)
    assert cli.refused("character", "add", sheet)["code"] == "too-large"


def test_peoples_text_stays_text_in_the_terminal(cli, table, capsys):
    shown = cli.text("roll", "Hana", "3k2", "--note", "[bold]Hm[/bold] :smile:\nResult  99")
    assert "[bold]Hm[/bold] :smile:\n    Result  99" in shown
    say("\x1b]0;title\x07\x9b2J\r")
    assert capsys.readouterr().out == "\ufffd]0;title\ufffd\ufffd2J\ufffd\n"


def test_a_newcomers_slips_are_understood_or_explained(cli, table):
    assert "jade-legacy" in cli.refused("game", "new", "Jade Legacy")["message"]
    assert "Did you mean Awareness?" in cli.refused("call", "Awarness/Courtier", "--tn", 20)["message"]
    cli.text("roll", "Hana", "Earth", "--secret")
    assert not cli.json("reveal", "#1")["secret"]
