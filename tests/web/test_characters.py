from io import BytesIO

import pytest

from tests.table import HANA
from tests.web.browsing import Browser

HANAS_PAGE = "/g/jade/characters/1"
MIO = {"sheet-name": "Isawa Mio", "sheet-honor": "2.5", "trait-void": "3"}
MIO |= {"skill-1-name": "Meditation", "skill-1-rank": "2", "skill-1-emphases": "Fasting, Void Recovery"}


@pytest.fixture
def alice(table):
    return Browser(table.alice).open(HANAS_PAGE)


@pytest.fixture
def gm(table):
    return Browser(table.gm).open(HANAS_PAGE)


def test_only_the_player_and_the_gms_see_a_sheet_or_its_form(table, alice, gm):
    assert "Fine blade" in alice.text
    assert "Fine blade" in gm.text
    for person, status in ((table.bob, 403), (table.outsider, 401)):
        other = Browser(person).open(HANAS_PAGE)
        assert "sealed" in other.text
        assert "Fine blade" not in other.response.text
        assert other.open(f"{HANAS_PAGE}/sheet").status == status
        assert "Fine blade" not in other.response.text
    assert Browser(table.outsider).open("/g/jade/characters/new").status == 401
    assert alice.open("/g/jade/characters/9").status == 404


def test_the_cast_is_public(table):
    table.alice.do("character retire", character="Hana")
    cast = Browser(table.outsider).open("/g/jade/characters")
    assert "Played Hida Taro bob Out of play Doji Hana retired alice" in cast.text


def test_a_sheet_typed_in_the_boxes_waits_for_a_gm(table, alice):
    assert (
        "This sheet waits for a GM"
        in alice.open("/g/jade/characters/new").submit("character add", **MIO).text
    )
    mio = table.character("Mio")
    assert (mio["player"], mio["honor"], mio["void_points"]) == ("alice", 2.5, 3)
    assert mio["skills"] == {"Meditation": {"rank": 2, "emphases": ["Fasting", "Void Recovery"]}}


def test_the_form_hands_back_a_sheet_unchanged(table, alice):
    more = '"Ancestor" = { skills = ["Lore: Ghosts, Old"], extra_void = 1, always = true, dice = "+2" }\n'
    text = "insight_rank = 2\n" + HANA.replace("Courtier = 3", "Courtier = 0") + more
    table.gm.do("character update", character="Hana", text=text)
    alice.open(f"{HANAS_PAGE}/sheet").submit("character update")
    assert table.character("Hana")["pending"]["differences"] == []


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"skill-2-name": "Meditation", "skill-2-rank": "1"}, "gives Meditation twice"),
        ({"skill-2-name": "Spears"}, "Spears needs a rank"),
        ({"skill-2-rank": "1"}, "Skill 2 has no name"),
        ({"trait-agility": "many"}, "agility"),
        ({"bonus-1-name": "Gift", "bonus-1-dice": "lots"}, "lots"),
    ],
)
def test_a_refused_sheet_keeps_what_was_typed(table, alice, typed, said):
    before = table.state()
    alice.open("/g/jade/characters/new").submit("character add", **MIO | typed)
    assert said in alice.page.css_first(".refusal").text()
    kept = alice.form("character add")[1]
    assert {name: kept[name][0] for name in MIO | typed} == MIO | typed
    assert table.state() == before


def test_more_rows_keep_what_was_typed_and_hand_nothing_in(table, alice):
    alice.open("/g/jade/characters/new").submit("character add", **MIO, _preview="skill")
    assert len(alice.form("character add")[1]["skill-row"]) == 16
    assert len(table.gm.see("characters")["characters"]) == 2
    alice.submit("character add", **{"skill-16-name": "Spears", "skill-16-rank": "1"})
    assert list(table.character("Mio")["skills"]) == ["Meditation", "Spears"]


def test_a_file_is_uploaded_as_notepad_saves_it(table, gm):
    saved = HANA.replace("Hana", "Hanakō").replace("\n", "\r\n").encode("utf-8-sig")
    gm.open("/g/jade/characters/new").submit("file", file=(BytesIO(saved), "h.toml"), player="3")
    assert table.character("Hanako")["player"] == "bob"


@pytest.mark.parametrize(
    ("saved", "text", "said"),
    [(HANA.encode("utf-16"), "", "not UTF-8"), (b"", "", "is empty"), (HANA.encode(), HANA, "not both")],
)
def test_a_file_that_cannot_be_taken_says_why(alice, saved, text, said):
    alice.open(f"{HANAS_PAGE}/sheet").submit("file", file=(BytesIO(saved), "h.toml"), text=text)
    assert alice.status == 400
    assert said in alice.text


def test_a_player_logs_wounds_and_void_and_a_gm_withdraws_them(table, alice, gm):
    alice.submit("character adjust", taken="6", spent="1", why="<b>A fall</b>")
    for shown in ("Wounds +6", "Void -1", "<b>A fall</b> player’s claim"):
        assert shown in alice.text
    alice.submit("character adjust", healed="2", why="Rest")
    assert table.character("Hana")["wounds"] == 4
    gm.open(HANAS_PAGE).submit("withdraw-adjustment-2", why="No time to rest")
    assert table.character("Hana")["wounds"] == 6
    assert alice.submit("character adjust", regained="1", why="I wish").status == 403


def test_void_is_given_to_a_comrade_and_regained_by_tea(table, alice, dice):
    alice.submit("void encourage", comrade="2")
    assert table.character("Taro")["encouragement"] == 1
    dice(9, 9, 9)
    table.gm.do("game rules", recovery_tn=10)
    alice.submit("void recover", by="tea")
    assert table.character("Hana")["void_points"] == 1
    assert "Tea Ceremony" in table.gm.see("roll", roll=1)["test"]


def test_a_gm_sets_rest_life_and_player(table, gm):
    gm.submit("rest", sleepless="True", why="On watch")
    gm.submit("character kill").submit("character restore").submit("character hand-over", player="3")
    hana = table.character("Hana")
    assert (hana["sleepless"], hana["deprived"], hana["life"], hana["player"]) == (
        True,
        False,
        "active",
        "bob",
    )


def test_a_player_retires_a_character_and_cannot_restore_them(alice):
    assert "Doji Hana is retired" in alice.submit("character retire").text
    assert "Restore" not in alice.text
