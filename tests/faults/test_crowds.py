import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.servers import assert_log_holds_just, client, roll

CLIENTS, TURNS = 32, 5


def crowd_rolls(table, servers):
    """All race for two Void points, then for one call, then with one key; then each rolls alone."""
    table.gm.do("call", test="Earth", tn=10)
    urls, together = [server.ready().url for server in servers], threading.Barrier(CLIENTS, timeout=60)

    def play(n):
        races = [(f"void {n}", {"void": "dice"}), (f"call {n}", {"call": 1, "test": "", "tn": None})]
        answers = []
        with client() as http:
            for key, fields in [*races, ("shared key", {})]:
                together.wait()
                answers.append((key, roll(http, table.alice, key, urls[n % 2], **fields)))
            for turn in range(TURNS):
                key = f"plain {n}.{turn}"
                answers.append((key, roll(http, table.alice, key, urls[(n + turn) % 2])))
        return answers

    with ThreadPoolExecutor(CLIENTS) as pool:
        answers = [(key, answer.json()) for each in pool.map(play, range(CLIENTS)) for key, answer in each]
    assert Counter((key.split()[0], answer.get("error", {}).get("code")) for key, answer in answers) == {
        ("void", None): 2,
        ("void", "no-void"): CLIENTS - 2,
        ("call", None): 1,
        ("call", "already-rolled"): CLIENTS - 1,
        ("shared", None): CLIENTS,
        ("plain", None): CLIENTS * TURNS,
    }
    assert len({answer["link"] for key, answer in answers if key == "shared key"}) == 1
    assert table.character("Hana")["void_points"] == 0
    assert_log_holds_just(table, {key: answer for key, answer in answers if "error" not in answer})


def test_32_clients_through_two_processes_leave_no_gap_and_exceed_no_limit(table, start):
    crowd_rolls(table, [start(table), start(table)])


@pytest.mark.postgres
def test_32_clients_through_two_gunicorns_on_postgresql_leave_no_gap_and_exceed_no_limit(table, start):
    crowd_rolls(table, [start(table, "gunicorn"), start(table, "gunicorn")])
