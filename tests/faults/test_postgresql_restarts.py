import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.servers import assert_log_holds_just, roll

pytestmark = pytest.mark.postgres
CLIENTS = 4


@pytest.mark.parametrize("mode", ["fast", "immediate"])
def test_a_restart_under_load_is_a_clear_error_and_each_retry_rolls_once(table, start, postgres, mode):
    server, answers, keys = start(table).ready(), {}, itertools.count()
    answered = threading.Semaphore(0)

    def load():
        for key in (f"roll {n}" for n in keys):
            response = roll(server.http, table.alice, key)
            if response.status_code != 201:
                return key, response
            answers[key] = response.json()
            answered.release()

    with ThreadPoolExecutor(CLIENTS) as pool:
        loads = [pool.submit(load) for _ in range(CLIENTS)]
        busy = all(answered.acquire(timeout=60) for _ in range(20))
        postgres.stop(mode)
        try:
            refused = dict(each.result() for each in loads)
            while_down = [server.http.get(path).status_code for path in ("/healthz", "/g/jade")]
        finally:
            postgres.start()
    assert busy
    assert while_down == [503, 503]
    for key, response in refused.items():
        assert (response.status_code, response.json()["error"]["code"]) == (503, "unavailable")
        retried = roll(server.http, table.alice, key)
        assert retried.status_code == 201, retried.text
        answers[key] = retried.json()
    assert server.http.get("/healthz").status_code == 200
    assert_log_holds_just(table, answers)
