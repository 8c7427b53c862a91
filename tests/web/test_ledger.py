from tests.table import Table
from tests.web.browsing import Browser

PAGE = "/g/jade/characters/1/standing"


def test_a_gm_awards_a_deed_and_withdraws_it(app):
    table = Table(app, "toh")
    gm = Browser(table.gm).open(PAGE)
    assert "Admirable +0.8" in gm.text
    gm.submit("honor gain", deed="admirable", virtue="courage", why="<b>The bridge</b>")
    line = "Honor +0.8 to 4.3 · Admirable deed: courage <b>The bridge</b>"
    alice = Browser(table.alice).open("/g/jade/characters/1")
    assert line in gm.text
    assert line in alice.text
    assert alice.page.css_first(".charts path").attributes["d"] == "M0 30.0V30.0H50.0V0.0H100.0"
    bob = Browser(table.bob).open(PAGE)
    assert (bob.status, "bridge" in bob.text, "4.3" in bob.text) == (200, False, False)
    assert "Entry 1 withdrawn" in gm.submit("withdraw-1", why="A slip").text


def test_a_player_stakes_honor_and_a_gm_takes_it(app):
    table = Table(app, "5e", ['name = "Hana"\nhonor = 45'])
    alice = Browser(table.alice).open(PAGE).submit("stake new", honor="10", why="At dawn")
    assert "10 Honor at stake" in alice.text
    assert "Honor -10 to 35" in Browser(table.gm).open(PAGE).submit("lose-1").text
