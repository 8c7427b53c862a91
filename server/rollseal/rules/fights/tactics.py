"""The numbers of Tactics Pools and initiative actions, and what an Assessment can tell."""

from rollseal.rules.edition import Edition
from rollseal.rules.notation.tests import read_test
from rollseal.rules.outcome import Verdict
from rollseal.rules.pools import Pool
from rollseal.rules.rollkeep.description import RollKeep
from rollseal.rules.sheets import TRAITS, Sheet, among

TACTICS_SKILL = "Battle"
TACTICS_EMPHASIS = "Tactics"
TACTICS_TN = 15
# What Information Density and Tactical Strike cost for each free raise that they add.
RAISES_EACH = 2
ASSESSMENT_TN = 5
MARGIN_PER_FACT = 10
RUSH_DICE = Pool(kept=1)
RUSH_EXPOSURE = 5
# The exposure ends as this turn of the fighter's begins.
RUSH_TURNS = 2

VOID_POINTS = "void-points"
_WEAPON_SKILLS = (
    *("Kenjutsu", "Iaijutsu", "Kyujutsu", "Jiujutsu", "Chain Weapons", "Heavy Weapons", "Knives", "Ninjutsu"),
    *("Peasant Weapons", "Polearms", "Spears", "Staves", "War Fan", "War Fans"),
)


def has_pools(edition: Edition) -> bool:
    return isinstance(edition, RollKeep) and edition.tactics_pools


def has_initiative_actions(edition: Edition) -> bool:
    return isinstance(edition, RollKeep) and edition.initiative_actions


def skill_rank(sheet: Sheet, name: str) -> int:
    skill = sheet.skill(name)
    return skill.rank if skill else 0


def tactics_test(sheet: Sheet) -> str:
    skill = sheet.skill(TACTICS_SKILL)
    emphasis = f" ({TACTICS_EMPHASIS})" if skill and skill.rank and skill.emphasis(TACTICS_EMPHASIS) else ""
    return f"Perception/{TACTICS_SKILL}{emphasis}"


def takes_free_raises(rules: RollKeep, sheet: Sheet, test: str) -> bool:
    skill = read_test(test, rules.skills, [skill.name for skill in sheet.skills], True).skill
    return rules.untrained_free_raises or not skill or skill_rank(sheet, skill) > 0


def weapon_skills(rules: RollKeep) -> list[str]:
    return [skill for skill in _WEAPON_SKILLS if among(skill, rules.skills)]


def assessing_skills(rules: RollKeep, sheet: Sheet) -> list[str]:
    """The edition's weapon skills and those of the sheet's own weapons, the best first."""
    listed = weapon_skills(rules)
    own = [weapon.skill for weapon in sheet.weapons if not among(weapon.skill, listed)]
    return sorted(dict.fromkeys(listed + own), key=lambda skill: -skill_rank(sheet, skill))


def facts_earned(verdict: Verdict) -> int:
    return 1 + max(0, verdict.margin or 0) // MARGIN_PER_FACT if verdict.success else 0


def facts(rules: RollKeep) -> dict[str, str]:
    """All that can be asked, each with its label. It is the same for every target, so it tells nothing."""
    return {
        "earth": "Earth Ring",
        VOID_POINTS: "Void points left",
        "insight-rank": "Insight Rank",
        **{trait: trait.title() for trait in TRAITS},
        **{skill.lower().replace(" ", "-"): skill for skill in weapon_skills(rules)},
    }


def read_fact(rules: RollKeep, sheet: Sheet, fact: str) -> int:
    """Any of the facts that a sheet holds, which is all but the Void points left."""
    if fact == "insight-rank":
        return rules.insight_rank(sheet)
    return sheet.rank(fact) if fact in ("earth", *TRAITS) else skill_rank(sheet, facts(rules)[fact])
