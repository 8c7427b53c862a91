import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from rollseal.refusal import Refusal
from rollseal.store.home import Store

pytestmark = pytest.mark.both_databases


@pytest.fixture
def stores(tmp_path, database_url):
    """Two that share no lock but the database's, as two processes would."""
    return [Store(tmp_path, database_url) for _ in range(2)]


def names(store):
    with store.db.reading():
        return [row.name for row in store.games()]


def test_a_reader_keeps_one_view_while_another_writes(stores):
    reader, writer = stores
    with reader.db.reading():
        assert reader.games() == []
        with writer.db.writing():
            writer.game_or_new("jade")
        assert reader.games() == []
    assert names(reader) == ["jade"]


def test_a_refusal_leaves_nothing(stores):
    def write_and_refuse(store):
        with store.db.writing():
            store.game_or_new("jade")
            raise Refusal("invalid", "No.")

    with pytest.raises(Refusal, match="No"):
        write_and_refuse(stores[0])
    assert names(stores[0]) == []


def test_each_writer_sees_all_that_those_before_it_wrote(stores):
    barrier = threading.Barrier(24)

    def count_on(place):
        store = stores[place % 2]
        barrier.wait()
        with store.db.writing():
            store.game_or_new(f"{len(store.games()):02}")

    with ThreadPoolExecutor(24) as pool:
        list(pool.map(count_on, range(24)))
    assert names(stores[0]) == [f"{n:02}" for n in range(24)]


def test_a_walk_gives_every_row_each_time(stores):
    db = stores[0].db
    sql = "WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < ?) SELECT n FROM up"
    with db.reading():
        for last in (1201, 1):
            assert [n for (n,) in db.walk(sql, last)] == list(range(1, last + 1))


@pytest.mark.parametrize(
    "path",
    [
        "games/ja%00de",
        "games/%25s%3F",
        "links/%00",
        "games/jade/characters/%00",
        f"games/jade/rolls/{2**31}",
        f"games/jade/rolls/{2**70}",
    ],
)
def test_values_that_postgresql_cannot_store_are_the_callers_fault(table, path):
    assert table.gm.request("GET", f"/api/v1/{path}").status_code in (400, 404, 422)
