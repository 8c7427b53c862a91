"""From a sheet and a declaration to the terms of a roll, or a refusal."""

from rollseal.refusal import Refusal
from rollseal.rules.notation.tests import Test
from rollseal.rules.pools import MOST_DICE, Pool
from rollseal.rules.rollkeep.description import HEALTHY, RollKeep, VoidUse
from rollseal.rules.rollkeep.terms import Kind, Modifier, Terms
from rollseal.rules.sheets import RINGS, Bonus, Sheet
from rollseal.values import Value, counted, fold


class Roller(Value):
    """A character at the moment of a roll."""

    name: str
    sheet: Sheet | None
    approved: bool = True
    wounds: int = 0
    void_left: int = 0
    encouraged: bool = False


class Declaration(Value):
    """`test` is a named test or a typed pool. `modifiers` are claims, or come from other rules."""

    test: Test | Pool
    tn: int | None = None
    raises: int = 0
    void: tuple[VoidUse, ...] = ()
    encouragement: VoidUse | None = None
    raw_trait: bool = False
    untrained: bool = False
    keep_low: bool = False
    damage: bool = False
    while_down: bool = False
    bonuses: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    free_raises_for_effect: int = 0


class Plan(Value):
    terms: Terms
    void_cost: int
    raise_cap: int


def plan(rules: RollKeep, roller: Roller, declared: Declaration) -> Plan:
    bonuses = _bonuses(roller, declared)
    level = (
        rules.wound_level(roller.sheet, roller.wounds) if roller.sheet and not declared.damage else HEALTHY
    )
    if declared.encouragement and not roller.encouraged:
        raise Refusal("no-void", f"Nobody has encouraged {roller.name}.", "encouragement")
    terms = _base(rules, roller, declared).but(
        base_tn=declared.tn,
        raises=declared.raises,
        free_raises_for_effect=declared.free_raises_for_effect,
        void=declared.void,
        encouragement=(declared.encouragement or "dice")
        if roller.encouraged and not declared.damage
        else None,
        wound_penalty=level.penalty,
        keep_low=declared.keep_low,
        damage=declared.damage,
        excess_die_bonus=rules.excess_die_bonus,
    )
    if terms.kind == "untrained" and terms.enhanced("rank"):
        terms = terms.but(kind="skill", explodes=True)
    terms = terms.but(modifiers=(*_earned(rules, roller, terms, bonuses), *declared.modifiers))
    _check_void(rules, terms, 1 + sum(bonus.extra_void for bonus in bonuses))
    cap = _check_raises(rules, roller, terms)
    if max(terms.full_pool.rolled, terms.full_pool.kept) > MOST_DICE:
        raise Refusal("invalid", f"A pool has at most {MOST_DICE} dice; this is {terms.full_pool}.", "test")

    # A ring roll resists something, so it is no action.
    acts = "freely" if terms.kind == "ring" else level.acts
    if acts == "never":
        raise Refusal(
            "cannot-act", f"{roller.name} is {level.name} with {roller.wounds} wounds, and cannot act."
        )
    if acts == "for-void" and not declared.while_down:
        message = f"{roller.name} is {level.name}: acting costs a Void point, which must be declared."
        raise Refusal("cannot-act", message, "while_down")
    cost = len(terms.void) + (acts == "for-void")
    check_void_left(roller.name, roller.void_left, cost)
    return Plan(terms=terms, void_cost=cost, raise_cap=cap)


def check_void_left(name: str, left: int, cost: int) -> None:
    if cost > left:
        message = f"{name} has {counted(left, 'Void point')} left for the day; this needs {cost}."
        raise Refusal("no-void", message, "void")


def _base(rules: RollKeep, roller: Roller, declared: Declaration) -> Terms:
    test, sheet = declared.test, roller.sheet
    if declared.raw_trait and not (isinstance(test, Test) and test.skill):
        raise Refusal("invalid", "A raw trait stands in for a skill, and this roll names none.", "raw_trait")
    if isinstance(test, Pool):
        if test.rolled < 1 or test.kept < 1:
            raise Refusal("invalid", f"{test} leaves no die to roll and keep.", "test")
        return Terms(rules=rules.label, kind="free", typed=test, explodes=not declared.untrained)
    if sheet is None:
        raise Refusal("invalid", f"{roller.name} has no sheet yet. Type a pool, such as 5k3.", "test")
    skill = sheet.skill(test.skill) if test.skill else None
    kind: Kind = "skill" if skill and skill.rank else "untrained"
    if declared.untrained and kind == "skill":
        raise Refusal("invalid", f"{roller.name} is trained in {test.skill}.", "untrained")
    if not test.skill:
        kind = "ring" if test.trait in RINGS else "trait"
    elif declared.raw_trait:
        kind, test = "raw-trait", test.but(emphasis="")
    emphasis = skill.emphasis(test.emphasis) if skill and kind == "skill" else None
    if test.emphasis and not emphasis:
        owned = ", ".join(skill.emphases) if skill and skill.emphases else "none"
        message = f"{roller.name} has no {test.emphasis} emphasis in {test.skill} (the sheet has {owned})."
        raise Refusal("invalid", message, "test")
    return Terms(
        rules=rules.label,
        kind=kind,
        test=Test(trait=test.trait, skill=skill.name if skill else test.skill, emphasis=emphasis or ""),
        trait_rank=sheet.rank(test.trait),
        skill_rank=skill.rank if skill and kind == "skill" else 0,
        emphasis=bool(emphasis),
        explodes=kind != "untrained",
    )


def offered_bonuses(sheet: Sheet | None, test: Test | Pool, raw_trait: bool = False) -> list[Bonus]:
    if sheet is None or isinstance(test, Pool):
        return []
    return [bonus for bonus in sheet.bonuses if bonus.applies_to("" if raw_trait else test.skill)]


def _bonuses(roller: Roller, declared: Declaration) -> list[Bonus]:
    offered = {
        fold(bonus.name): bonus for bonus in offered_bonuses(roller.sheet, declared.test, declared.raw_trait)
    }
    for name in declared.bonuses:
        if fold(name) not in offered:
            names = ", ".join(bonus.name for bonus in offered.values()) or "none"
            raise Refusal(
                "invalid", f"No bonus “{name}” applies to this roll (the sheet offers {names}).", "bonuses"
            )
    chosen = set(map(fold, declared.bonuses))
    return [bonus for key, bonus in offered.items() if bonus.always or key in chosen]


def _earned(rules: RollKeep, roller: Roller, terms: Terms, bonuses: list[Bonus]) -> list[Modifier]:
    earned = [
        Modifier(
            source="bonus" if roller.approved else "claim",
            name=b.name,
            dice=b.dice,
            free_raises=b.free_raises,
        )
        for b in bonuses
    ]
    if 0 < rules.mastery_rank <= terms.skill_rank:
        earned.append(Modifier(source="mastery", free_raises=1))
    return earned


def _check_void(rules: RollKeep, terms: Terms, most: int) -> None:
    if len(terms.void) > most:
        message = (
            f"This roll takes at most {counted(most, 'Void enhancement')}; {len(terms.void)} were declared."
        )
        raise Refusal("invalid", message, "void")
    for use in (*terms.void, *filter(None, [terms.encouragement])):
        if use not in rules.void_uses:
            raise Refusal(
                "invalid", f"In {rules.title} Void buys only: {', '.join(rules.void_uses)}.", "void"
            )
        if terms.damage:
            raise Refusal("invalid", "Void never enhances a damage roll.", "void")
        if use == "rank" and terms.kind != "skill":
            raise Refusal(
                "invalid", "Void can add a rank only to a skill that is rolled from the sheet.", "void"
            )
        if use == "persistence" and not terms.wound_penalty:
            raise Refusal("invalid", "Persistence would do nothing: there is no wound penalty.", "void")


def _check_raises(rules: RollKeep, roller: Roller, terms: Terms) -> int:
    if terms.free_raises_for_effect > terms.free_raises:
        message = (
            f"This roll has {counted(terms.free_raises, 'free raise')}; "
            f"{terms.free_raises_for_effect} were declared for effect."
        )
        raise Refusal("invalid", message, "free_raises_for_effect")
    if not terms.explodes:
        if terms.effect_raises:
            message = (
                f"An untrained roll takes no raises; {terms.effect_raises} declared. "
                "Spend Void for a rank in the skill, or roll the raw trait."
            )
            raise Refusal("untrained-raise", message, "raises")
        return 0
    # With no sheet there is no Void Ring to go by: the GM sees that the roll is not approved.
    void_ring, rank = roller.sheet.ring("void") if roller.sheet else 10, max(0, terms.ranks[1])
    cap = rules.most_raises(void_ring, rank)
    if terms.raises > cap:
        why = f"Void {void_ring}"
        if rank and rules.raise_cap != "void":
            why += f", {terms.test.skill if terms.test else 'skill'} {rank}"
        declared = f"{terms.raises} {'was' if terms.raises == 1 else 'were'} declared"
        message = f"{roller.name} may call at most {counted(cap, 'raise')} ({why}); {declared}."
        raise Refusal("raise-cap", message, "raises")
    return cap
