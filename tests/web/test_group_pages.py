import pytest

from tests.fifth_pages import REN, SANO
from tests.table import Table
from tests.web.browsing import Browser


def start(person, kind, **typed):
    page = Browser(person).open(f"/g/jade/groups?kind={kind}")
    page.submit(f"group {kind}", **{"test": "Awareness/Courtier", "others": ["2"]} | typed)
    assert page.status == 200, page.text
    return page


@pytest.mark.parametrize("rules", ["3e", "4e"])
@pytest.mark.parametrize("kind", ["contested", "cooperative", "cumulative"])
def test_two_players_make_a_group_roll_on_its_one_link(app, dice, rules, kind):
    table = Table(app, rules)
    alice = start(table.alice, kind, tn="10")
    dice(*[9] * 20)
    assert alice.submit("join Doji Hana").status == 200, alice.text
    bob = Browser(table.bob).open(alice.url).submit("join Hida Taro")
    group = table.gm.see("group", group=1)
    assert group["status"] == "done", bob.text
    reader = Browser(table.outsider).open(alice.url)
    assert reader.page.css_first(".as-bbcode textarea").text() == group["paste"]["bbcode"]
    assert not reader.page.css("main form")
    assert "Doji Hana, Hida Taro" in bob.open("/g/jade/groups").text


@pytest.mark.parametrize("kind", ["contested", "cooperative", "cumulative"])
def test_a_fifth_edition_group_leads_to_its_unfinished_checks(app, kind):
    table = Table(app, "5e", (SANO, REN))
    alice = start(table.alice, kind, test="Void/Theology", tn="2")
    first, second = (member["character"] for member in table.gm.see("group", group=1)["members"])
    alice.submit(f"join {first}")
    assert "Unfinished" in Browser(table.bob).open(alice.url).submit(f"join {second}").text


def test_a_rival_sees_that_a_side_declared_but_not_what(table):
    alice = start(table.alice, "contested", **{"tests.2": "Willpower"})
    alice.submit("join Doji Hana", raises="2", purpose="A hidden barb")
    bob = Browser(table.bob).open(alice.url)
    assert "Declared" in bob.text
    assert "Willpower" in bob.text
    assert "hidden barb" not in bob.response.text
    assert "for Doji Hana" not in bob.text


def test_a_player_cannot_spend_another_s_void(table):
    alice = start(table.alice, "contested")
    before = table.lines()
    assert alice.submit("join Doji Hana", character="2", void="dice").status == 403
    assert table.lines() == before


def test_a_refused_start_keeps_what_was_typed_as_text(table):
    page = Browser(table.alice).open("/g/jade/groups")
    page.submit("group contested", test="Courtier", note="<i>tea</i>")
    assert page.page.css(".refusal")
    assert page.form("group contested")[1]["note"] == ["<i>tea</i>"]
    assert "<i>tea</i>" in page.submit("group contested", others=["1", "2"]).text


def test_a_gm_stands_in_and_is_offered_a_roll_off(table, dice):
    gm = start(table.gm, "contested", test="Fire")
    dice(*[5] * 4)
    assert "Tied" in gm.submit("group roll").text
    assert "round 2" in gm.submit("group roll-off").text


def test_a_group_started_in_a_thread_puts_its_rolls_there(table):
    table.gm.do("thread new", title="The Rope Bridge")
    assert "The Rope Bridge" in Browser(table.gm).open("/g/jade/groups").text
    start(table.gm, "cumulative", tn="15", raises="1", thread="1").submit("group roll")
    assert [roll["thread"] for roll in table.gm.see("group", group=1)["rolls"]] == [1, 1]
