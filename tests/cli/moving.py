"""Steps that the tests of backups, imports and new keys share."""

import json
from pathlib import Path

from rollseal.app import create_app
from rollseal.config import Config
from tests.table import Person


def roll(person, **more):
    return person.do("roll", character="Hana", test="Agility/Kenjutsu", tn=15, **more)


def declare(person):
    return roll(person, cutter="bob")


def served(terminal):
    home, url = Path(terminal.env["ROLLSEAL_HOME"]), terminal.env.get("ROLLSEAL_DATABASE_URL")
    return create_app(Config(home, "http://localhost", "off", database_url=url))


def signed_in(app, game, name):
    """A member, by the sign-in link that a command printed for them."""
    [link] = [member["sign_in_link"] for member in game["members"] if member["name"] == name]
    token = Person(app, None).request("POST", "/api/v1/login", json={"link": link}).json["token"]
    return Person(app, game["game"], token)


def verified(terminal, *options, status=0):
    result = terminal("verify", "-", "--json", *options, input=terminal.text("export", "--sealed"))
    assert result.exit_code == status, result.output
    return json.loads(result.stdout)


def assert_cancelled(terminal, *options):
    report = verified(terminal, *options)
    assert (report["waiting"], report["cancelled"]) == ([], [1])
