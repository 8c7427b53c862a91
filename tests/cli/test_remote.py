import os
import socket

import httpx
import pytest

from rollseal_cli.base import client
from tests.table import HANA, Table


def moved(link, server):
    return link.replace("http://localhost", server)


def test_after_login_commands_act_as_that_member(elsewhere, table, server, tmp_path):
    assert "token" not in elsewhere.json("login", moved(table.alice.sign_in_link, server))
    assert elsewhere.json("roll", "Hana", "3k2")["by"] == "alice"
    assert elsewhere.refused("roll", "Taro", "3k2")["code"] == "forbidden"
    assert elsewhere.text("character", "show", "Taro") == "Hida Taro · bob\n"
    assert "may see" in elsewhere("character", "sheet", "Taro").stderr
    assert "logout" in elsewhere.refused("game", "new", "onyx")["message"]
    file = tmp_path / "user_config_dir" / "logins.json"
    assert os.name == "nt" or file.stat().st_mode & 0o777 == 0o600
    assert elsewhere.json("logout") == {"games": ["jade"]}
    assert not file.exists()


def test_a_chosen_folder_ignores_the_users_login(cli, elsewhere, table, server):
    elsewhere.text("login", moved(table.alice.sign_in_link, server))
    assert cli.json("game", "show")["you"]["role"] == "host"


def test_a_token_in_the_environment_wins_and_is_never_the_host(cli, elsewhere, table, server):
    elsewhere.text("login", moved(table.alice.sign_in_link, server))
    bob = elsewhere.but(ROLLSEAL_SERVER=server + "/", ROLLSEAL_TOKEN=table.bob.token)
    assert bob.json("game", "show")["you"]["name"] == "bob"
    assert cli.but(ROLLSEAL_TOKEN=table.bob.token).refused("desk")["code"] == "forbidden"
    assert cli.but(ROLLSEAL_SERVER=server).refused("desk", "--game", "jade")["code"] == "unauthorized"


def test_each_game_has_its_own_login(elsewhere, app, table, server):
    for person in (table.alice, Table(app, game="onyx").gm):
        elsewhere.text("login", moved(person.sign_in_link, server))
    assert elsewhere.json("game", "list") == {"games": ["jade", "onyx"]}
    assert elsewhere.refused("log", status=2)["field"] == "game"
    assert elsewhere.json("game", "show", "--game", "onyx")["you"]["role"] == "gm"
    elsewhere.text("logout", "--game", "onyx")
    assert elsewhere.refused("log", "--game", "onyx")["code"] == "not-found"
    assert elsewhere.json("game", "show")["you"]["name"] == "alice"


def test_a_newcomer_joins_and_is_approved(cli, elsewhere, table, server):
    link, sheet = moved(cli.text("join-link").strip(), server), HANA.replace("Hana", "Yuki")
    joined = elsewhere("join", link, "-", "--name", "carol", "--game", "jade", input=sheet)
    assert "asks to join" in cli.text("desk")
    approve = next(line for line in cli.text("desk").splitlines() if "approve" in line)
    cli.text(*approve.split()[1:])
    assert elsewhere.json("login", moved(joined.stdout.strip(), server))["role"] == "player"


def test_a_link_is_read_without_a_game_and_another_server_gets_no_token(
    elsewhere, app, table, server, tmp_path
):
    link = moved(table.alice.do("roll", character="Hana", test="3k2")["link"], server)
    assert elsewhere.json("show", link)["character"] == "Doji Hana"
    assert not (tmp_path / "user_data_dir").exists()
    assert elsewhere.but(ROLLSEAL_SERVER=server, ROLLSEAL_TOKEN=table.alice.token).json("show", link)[
        "private"
    ]
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        own = f"http://127.0.0.1:{silent.getsockname()[1]}"
        away = elsewhere.but(ROLLSEAL_SERVER=own, ROLLSEAL_TOKEN=table.alice.token)
        assert away.json("show", link)["private"] is None
        assert away.refused("log", status=3)["code"] == "unreachable"


@pytest.mark.parametrize(("losses", "status"), [(2, 0), (9, 3)])
def test_a_lost_answer_never_makes_a_second_roll(elsewhere, table, server, monkeypatch, losses, status):
    send, lost = httpx.HTTPTransport.handle_request, []

    def lossy(transport, request):
        response = send(transport, request)
        if request.method == "POST" and len(lost) < losses:
            lost.append(response.read())
            raise httpx.ReadError("Connection reset")
        return response

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", lossy)
    monkeypatch.setattr(client, "PAUSES", (0, 0, 0))
    elsewhere.but(ROLLSEAL_SERVER=server, ROLLSEAL_TOKEN=table.alice.token).json(
        "roll", "Hana", "3k2", status=status
    )
    assert len(lost) >= 2
    assert len(table.gm.see("log")["rolls"]) == 1


def test_an_address_that_is_no_rollseal_server_is_named(elsewhere, table, server):
    assert (
        "Rollseal server" in elsewhere.but(ROLLSEAL_SERVER=f"{server}/x").refused("log", status=3)["message"]
    )
    assert "https://" in elsewhere.but(ROLLSEAL_SERVER="dice").refused("log", status=2)["message"]
