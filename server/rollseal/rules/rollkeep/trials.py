"""Rolls that turn on Honor: judging it in another, resisting by it, and facing Fear."""

from typing import Literal

from rollseal.rules.notation.tests import Test
from rollseal.values import Value

Resisted = Literal["seduction", "temptation", "intimidation"]


class Trial(Value):
    """What a roll is for. `rating` is that of a source of Fear, and `judged` is a character."""

    kind: Literal["judge", "fear", Resisted]
    rating: int = 0
    judged: int | None = None


class TrialRules(Value):
    """`resisted` has the test for each thing that Honor helps to resist, or None where the GM names it.

    Fear takes its rating off `each-die` that a skill roll keeps, or takes that many `dice` from any roll.
    With `flight_instead`, one who must flee suffers nothing else.
    """

    judging: Test = Test(trait="awareness", skill="Lore: Bushido")
    judging_tn: int = 30
    resisted: dict[Resisted, Test | None]
    honor_on_each_die: bool
    facing: Test = Test(trait="willpower")
    fear_base_tn: int = 5
    fear_tn_step: int = 5
    fear_takes: Literal["each-die", "dice"]
    fear_bars_void: bool
    flight_margin: int = 15
    flight_instead: bool

    def test_of(self, trial: Trial) -> Test | None:
        if trial.kind == "judge":
            return self.judging
        return self.facing if trial.kind == "fear" else self.resisted[trial.kind]

    def tn_of(self, trial: Trial) -> int | None:
        """None for resisting, whose TN is the other side's total."""
        if trial.kind == "fear":
            return self.fear_base_tn + self.fear_tn_step * trial.rating
        return self.judging_tn if trial.kind == "judge" else None
