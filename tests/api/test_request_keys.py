import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from rollseal.app import create_app
from tests.table import Person

CUT = {"character": "Hana", "test": "Agility/Kenjutsu", "tn": 15, "void": "dice"}


def at_once(table, send):
    """Twenty requests as Alice, shared between two servers so that the database's own lock is tried too."""
    apps, barrier = (table.app, create_app(table.service.config)), threading.Barrier(20)

    def one(place):
        barrier.wait()
        return send(Person(apps[place % 2], table.game, table.alice.token), place)

    with ThreadPoolExecutor(20) as pool:
        return list(pool.map(one, range(20)))


def outcomes(responses):
    return Counter("done" if each.status_code == 201 else each.json["error"]["code"] for each in responses)


def test_one_key_sent_many_times_at_once_is_one_roll(table):
    responses = at_once(table, lambda alice, _: alice.send("roll", key="k", **CUT))
    assert outcomes(responses) == {"done": 20}
    assert len({response.text for response in responses}) == 1
    assert len(table.gm.see("log")["rolls"]) == 1
    assert table.character("Hana")["void_points"] == 1


def test_twenty_requests_for_the_last_void_point_give_one_roll(table):
    table.alice.do("character adjust", character="Hana", void=-1, why="Armor")
    assert outcomes(at_once(table, lambda alice, _: alice.send("roll", **CUT))) == {"done": 1, "no-void": 19}


def test_twenty_requests_for_the_honor_roll_give_one_reroll(table):
    for _ in range(20):
        table.alice.do("roll", character="Hana", test="Agility/Kenjutsu", tn=900)
    responses = at_once(table, lambda alice, place: alice.send("reroll", roll=place + 1, honor="skill"))
    assert outcomes(responses) == {"done": 1, "honor-roll-used": 19}


def test_a_key_with_another_body_is_refused(table):
    table.alice.do("roll", key="k", **CUT)
    assert table.alice.refused("roll", key="k", **CUT, raises=1)["code"] == "conflict"


def test_keys_are_per_member(table):
    assert [person.do("roll", key="k", **CUT)["number"] for person in (table.alice, table.gm)] == [1, 2]


def test_a_refusal_does_not_use_up_its_key(table):
    table.alice.refused("roll", key="k", **CUT, raises=9)
    assert table.alice.do("roll", key="k", **CUT)["number"] == 1


def test_a_retry_after_a_rebuild_and_a_restart_shows_the_first_roll(table):
    first = table.alice.do("roll", key="k", **CUT)
    table.rebuild()
    alice = Person(create_app(table.service.config), "jade", table.alice.token)
    assert alice.do("roll", key="k", **CUT) == first


def test_a_repeated_invitation_gives_the_same_link_and_never_revives_it(table):
    link = table.gm.do("invite", key="k", name="dana")["sign_in_link"]
    table.gm.do("member revoke", member="dana")
    assert table.gm.do("invite", key="k", name="dana")["sign_in_link"] == link
    assert table.log_in(link).status_code == 401
