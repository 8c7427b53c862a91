from tests.table import Person
from tests.web.browsing import Browser

MEMBERS = "/g/jade/members"


def granted(browser):
    return browser.page.css_first(".copyable textarea").text()


def test_an_invited_player_signs_in_with_the_link_shown(table):
    link = granted(Browser(table.gm).open(MEMBERS).submit("invite", name="chie"))
    assert "Add your character" in Browser(table.outsider).open(link).submit(None).text


def test_joining_is_one_form_and_one_approval(table):
    gm = Browser(table.gm)
    link = granted(gm.open(MEMBERS).submit("join-link"))
    chie = Browser(table.outsider).open(link).submit("join", name="alice", **{"sheet-name": "Isawa Mio"})
    assert "already has a member called alice" in chie.text
    chie.submit("join", name="chie")
    assert "Your joining waits" in chie.open("/g/jade").text
    assert chie.open("/g/jade/characters/3/sheet").submit("character update").status == 200
    assert "chie · asks to join" in gm.open("/g/jade/desk").text
    gm.submit("approve-3")
    assert "Your joining waits" not in chie.open("/g/jade").text
    gm.open(MEMBERS).submit("close-join-link")
    assert Browser(table.outsider).open(link).status == 401


def test_a_reissued_link_ends_the_old_sign_in_and_revoking_ends_the_new(table):
    gm, alice = Browser(table.gm), Browser(table.alice)
    link = granted(gm.open(MEMBERS).submit("reissue-2"))
    assert alice.open(MEMBERS).status == 401
    assert alice.open(link).submit(None).open(MEMBERS).status == 200
    assert link not in gm.open(MEMBERS).response.text
    gm.submit("revoke-2")
    assert alice.open(MEMBERS).status == 401


def test_a_player_makes_a_token_for_themselves_alone(table):
    alice = Browser(table.alice).open(MEMBERS)
    assert [box.attributes["value"] for box in alice.page.css("[name=_form]")] == ["reissue-2", "token-2"]
    assert alice.submit("token-2", member="3").status == 403
    token = granted(alice.submit("token-2"))
    assert Person(table.app, "jade", token).see("game")["you"]["name"] == "alice"


def test_the_only_gm_steps_down_once_there_is_another(table):
    gm = Browser(table.gm).open(MEMBERS)
    assert "only GM" in gm.submit("role-1").text
    gm.submit("role-2").submit("role-1")
    assert [member["role"] for member in table.gm.see("members")["members"]] == ["player", "gm", "player"]
