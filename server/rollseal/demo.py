"""A small game in mid-play, made through the real actions. It has a folder of its own."""

import secrets
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from rollseal.config import Config
from rollseal.perform import Caller, Service
from rollseal.play.actions import Grant
from rollseal.play.members import Member
from rollseal.play.names import named
from rollseal.store.home import DATABASE_FILE

GAME = "demo"
GM, PLAYER = "GM", "alice"

FRONT = """\
Autumn has come early to the mountain road. Three samurai escort a magistrate's letter to **Kiri Pass**,
and someone would rather it never arrived.

This is a demo, so try anything. A player can answer the open call; the GM has a desk to clear.
"""

HANA = """
name = "Doji Hana"
honor = 3.5
glory = 1.0
status = 1.0
luck = 1
traits = { agility = 3, awareness = 3, reflexes = 3 }

[skills]
Kenjutsu = { rank = 2, emphases = ["Katana"] }
Courtier = 3
Etiquette = 3
Investigation = 1

[bonuses]
"Doji's Gift" = { skills = ["Courtier"], free_raises = 1 }
"Fine blade" = { skills = ["Kenjutsu"], dice = "+1k0" }
"""

TARO = """
name = "Hida Taro"
honor = 3.2
glory = 1.5
status = 1.0
traits = { strength = 4, stamina = 3, willpower = 3, agility = 3 }
skills = { "Heavy Weapons" = 3, Athletics = 2, Defense = 2 }
"""

MIO = """
name = "Isawa Mio"
honor = 2.5
glory = 1.0
status = 1.0
traits = { intelligence = 3, perception = 3, awareness = 3, void = 3 }
skills = { Meditation = 2, Etiquette = 2, Investigation = 2 }
"""


@dataclass(frozen=True)
class _Seat:
    service: Service
    caller: Caller

    def do(self, action: str, /, **data: Any) -> None:
        self.service.perform(self.caller, GAME, action, data)

    def admit(self, action: str, /, **data: Any) -> "_Seat":
        """The seat of the member that an action makes."""
        token = self.service.perform(self.caller, GAME, action, data).token
        assert token
        return _Seat(self.service, Caller(bearer=("sign-in", token)))


def _play(service: Service) -> None:
    gm = _Seat(service, Caller(host=True)).admit("game new", name=GAME, title="The Road to Kiri Pass", gm=GM)
    gm.do("game edit", front=FRONT)
    alice, bob, chie = (gm.admit("invite", name=name) for name in (PLAYER, "bob", "chie"))
    for player, sheet in ((PLAYER, HANA), ("bob", TARO), ("chie", MIO)):
        gm.do("character add", text=sheet, player=player)

    # Taro's two untrained dice cannot reach 25, so there is always a failure for his Honor Roll.
    gm.do("call", test="Awareness/Etiquette", tn=25, note="The keeper of the barrier asks your business.")
    bob.do("roll", character="Taro", call=1, note="Taro answers before he bows")
    bob.do("reroll", roll=1, honor="skill", note="He remembers whose name he carries")
    alice.do("roll", character="Hana", call=1, void="dice", note="Hana smooths it over")
    chie.do("roll", character="Mio", call=1)
    gm.do("call close", call=1)

    gm.do("day next")
    chie.do("roll", character="Mio", test="Perception/Investigation", tn=15, note="Mio studies the tracks")
    gm.do("ruling adjust", roll=5, tn=20, why="It rained in the night")
    claim = {"modifier": "+1k0", "reason": "A rope around his waist"}
    bob.do("roll", character="Taro", test="Strength/Athletics", tn=20, note="Down into the gorge", **claim)
    bob.do("character adjust", character="Taro", wounds=4, why="Sharp rocks at the bottom")
    studied = MIO.replace("Investigation = 2", "Investigation = 3")
    chie.do("character update", character="Mio", text=studied, note="3 XP on Investigation")
    bridge = "Bandits are halfway over the bridge. Cut the rope!"
    gm.do("call", test="Agility/Kenjutsu (Katana)", tn=20, characters=["Hana"], note=bridge)


def demo_config(config: Config) -> Config:
    return replace(config, home=config.home / "demo")


def has_database(config: Config) -> bool:
    return (config.home / DATABASE_FILE).exists()


def make_demo(demo: Config) -> None:
    """A demo that exists is kept as it has been played. A new one appears whole or not at all."""
    if has_database(demo):
        return
    demo.home.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=demo.home.parent) as scratch:
        service = Service(replace(demo, home=Path(scratch, GAME)))
        _play(service)
        service.store.db.close()
        service.config.home.rename(demo.home)


def _sign_in_link(service: Service, name: str) -> str:
    """A new link. Unlike a reissue, it leaves earlier ones working."""
    with service.looking(Caller(host=True), GAME) as look:
        grant = Grant(purpose="sign-in", member=named(look.game, Member, name).id)
    with service.store.db.writing():
        return f"{service.config.url}/in/{service.issue(look, grant, secrets.token_hex(16))}"


def links(service: Service) -> dict[str, str]:
    return {
        "game_link": f"{service.config.url}/g/{GAME}",
        "gm_link": _sign_in_link(service, GM),
        "player_link": _sign_in_link(service, PLAYER),
    }
