import pytest
from freezegun import freeze_time

from rollseal.app import create_app
from rollseal.config import Config
from rollseal.refusal import Refusal
from tests.faults.servers import bearer

GAME = "/api/v1/games/jade"


def statuses(server, *forwarded):
    return [server.http.get(GAME, headers={"X-Forwarded-For": each}).status_code for each in forwarded]


@pytest.mark.parametrize("kind", ["waitress", "gunicorn"])
def test_only_a_trusted_proxy_says_whose_request_is_counted(table, start, kind):
    bare = start(table, kind, ROLLSEAL_RATE_LIMIT="2/hour")
    proxied = start(table, kind, ROLLSEAL_RATE_LIMIT="2/hour", ROLLSEAL_PROXIES="1")
    assert statuses(bare.ready(), "192.0.2.1", "192.0.2.2", "192.0.2.3") == [200, 200, 429]
    assert statuses(proxied.ready(), *["192.0.2.1"] * 3, "192.0.2.2") == [200, 200, 429, 200]
    # The proxy adds the address that it sees after whatever the client claims.
    assert statuses(proxied, "192.0.2.9, 192.0.2.1") == [429]

    for path in (GAME, "/g/jade"):
        refused = bare.http.get(path, headers={"Authorization": "Bearer made-up"})
        assert refused.status_code == 429
        assert 1 <= int(refused.headers["Retry-After"]) <= 3600
    members = [table.alice] * 3 + [table.bob]
    assert [bare.http.get(GAME, headers=bearer(each)).status_code for each in members] == [200, 200, 429, 200]
    assert bare.http.get("/healthz").status_code == 200


def test_whoever_waits_as_long_as_told_is_served_again(tmp_path):
    client = create_app(Config(tmp_path, rate_limit="1/minute")).test_client()
    with freeze_time() as clock:
        assert client.get("/").status_code == 200
        clock.tick(20.5)
        assert client.get("/").headers["Retry-After"] == "40"
        clock.tick(39)
        assert client.get("/").status_code == 429
        clock.tick(1)
        assert client.get("/").status_code == 200


@pytest.mark.parametrize("typed", ["yes", "-1", "127.0.0.1"])
def test_a_count_of_proxies_that_is_no_number_is_refused(monkeypatch, typed):
    monkeypatch.setenv("ROLLSEAL_PROXIES", typed)
    with pytest.raises(Refusal, match="ROLLSEAL_PROXIES"):
        Config.from_environment()
