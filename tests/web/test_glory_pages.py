from tests.web.browsing import Browser

PAGE = "/g/jade/characters/1/standing"


def test_a_gm_keeps_glory_from_the_pages(table):
    gm = Browser(table.gm).open(PAGE)
    steps = [
        ("award-duel", {"rank": "4", "killed": "true"}, 1.7),
        ("lose-lie", {}, 0.3),
        ("glory restore", {"accuser": "Taro"}, 1.7),
        ("glory ignore", {}, 1.7),
    ]
    for form, typed, glory in steps:
        assert gm.submit(form, why="<b>So</b> it went", **typed).status == 200
        assert table.character("Hana")["glory"] == glory
    assert "Ignored:" in gm.text
    assert "<b>So</b>" not in gm.response.text
    assert "Doji Hana -0.3" in gm.open("/g/jade/desk").text
    assert "Week 2" in gm.submit("week next").text
    assert table.character("Hana")["glory"] == 1.4
    gm.submit("week withdraw", why="A slip")
    assert table.character("Hana")["glory"] == 1.7


def test_a_player_is_offered_no_awards(table):
    player = Browser(table.alice).open(PAGE)
    assert player.status == 200
    assert "Award Glory" not in player.text
