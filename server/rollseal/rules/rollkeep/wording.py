"""The terms of a roll in words, with the sums spelled out."""

from rollseal.rules.rollkeep.terms import Terms
from rollseal.values import counted

VOID_USES = {"dice": "+1k1", "raise": "a free raise", "rank": "a skill rank", "persistence": "Persistence"}
_KINDS = {"untrained": "untrained", "raw-trait": "raw trait", "free": "not from the sheet"}


def name_of(terms: Terms) -> str:
    if terms.test is None:
        return f"{terms.typed} damage" if terms.damage else str(terms.typed)
    return str(terms.test if terms.emphasis else terms.test.but(emphasis=""))


def choices(terms: Terms) -> list[str]:
    """What was declared before the dice, each in a few words."""
    found = [_KINDS[terms.kind]] if terms.kind in _KINDS else []
    if terms.kind == "free" and not terms.explodes:
        found.append("no explosions")
    if terms.honor:
        found.append(f"Honor Rank {terms.honor.rank} for the {terms.honor.replaces}")
    found += ["Void +1k1" if use == "dice" else f"Void for {VOID_USES[use]}" for use in terms.void]
    if terms.encouragement:
        found.append(f"Encouragement for {VOID_USES[terms.encouragement]}")
    if terms.raises:
        found.append(counted(terms.raises, "raise"))
    for modifier in terms.modifiers:
        raises = counted(modifier.free_raises, "free raise") if modifier.free_raises else ""
        amount = " and ".join(filter(None, [modifier.dice.as_change(), raises]))
        if modifier.source == "claim":
            found.append(f"own claim: {amount} ({modifier.name})")
        elif modifier.source != "ruling" and amount:
            found.append(f"{modifier.name or modifier.source}: {amount}")
    if terms.free_raises_for_effect:
        found.append(f"{counted(terms.free_raises_for_effect, 'free raise')} for effect")
    if terms.keep_low:
        found.append("keeping low")
    return found


def pool_sum(terms: Terms) -> str:
    """As `Agility 3 + Kenjutsu 2 = 5k3 · Void +1k1 · emphasis +2 = 6k4+2`."""
    text = str(terms.base_pool)
    if terms.test:
        trait, skill = terms.ranks
        replaced = terms.honor.replaces if terms.honor else None
        ranks = f"{'Honor' if replaced in ('trait', 'ring') else terms.test.trait.title()} {trait}"
        if skill:
            ranks += f" + {'Honor' if replaced == 'skill' else terms.test.skill} {skill}"
        text = f"{ranks} = {text}"
    if terms.additions:
        text += "".join(f" · {name} {change.as_change()}" for name, change in terms.additions)
        text += f" = {terms.full_pool}"
    if terms.pool != terms.full_pool:
        text += f", thrown as {terms.pool}" + (
            " by the ten-dice rule" if terms.full_pool.rolled >= 10 else ""
        )
    return text


def tn_sum(terms: Terms) -> str | None:
    """As `15 + 5 for the raise = 20`."""
    if terms.base_tn is None:
        return None
    steps = "".join(f" {'+' if by > 0 else '−'} {abs(by)} for {name}" for name, by in terms.tn_additions)
    return f"{terms.base_tn}{steps} = {terms.tn}" if steps else str(terms.tn)
