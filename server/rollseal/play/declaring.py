"""A player's declaration, checked against the sheet, the call and the day's Void."""

from dataclasses import dataclass

from pydantic import Field

from rollseal.play.actions import MEMBERS, Answer, action, answer
from rollseal.play.calls import Call, check_may_answer, check_not_called
from rollseal.play.characters import Character, OfCharacter, add_character, in_play, own
from rollseal.play.effects import Changes, change, void_left, void_spent
from rollseal.play.game import Game
from rollseal.play.keep_rolls import KeepRoll, throw_roll
from rollseal.play.names import matching
from rollseal.play.rolls import DeclaredEffects, Stakes
from rollseal.play.threads import Moment, moment
from rollseal.refusal import Refusal
from rollseal.rules.notation.dice import read_change, read_dice
from rollseal.rules.notation.tests import Test, read_test
from rollseal.rules.pools import Pool
from rollseal.rules.rollkeep.description import VoidUse
from rollseal.rules.rollkeep.plan import Declaration, Plan, Roller, plan
from rollseal.rules.rollkeep.terms import Modifier
from rollseal.values import Amount, Count, Label, Name, Note, Number, TargetNumber, Title, fold


class Choices(OfCharacter):
    """What a player chooses for any roll from the sheet, whatever the test."""

    raises: Count = 0
    purpose: Title = Field("", description="What the raises are for.")
    void: VoidUse | list[VoidUse] | None = Field(None, description="A Void point: `dice` is +1k1.")
    encouragement: VoidUse | None = Field(None, description="What a comrade's point buys; +1k1 unless given.")
    emphasis: Label = ""
    raw_trait: bool = Field(False, description="Roll the trait alone: it explodes, at TN +10.")
    keep_low: bool = False
    while_down: bool = Field(False, description="Spend the Void point that acting while Down costs.")
    bonuses: list[Name] = Field([], max_length=20, description="Bonuses from the sheet, by name.")
    modifier: Label | Amount = Field("", description="Any other modifier, as `+1k0` or `-5`. Needs a reason.")
    free_raises: Count = Field(0, description="Any other free raises. Needs a reason.")
    reason: Title = Field("", description="Why the modifier or the free raises apply.")
    free_raises_for_effect: Count = Field(
        0, description="How many free raises buy an effect; the rest add 5."
    )
    note: Note = ""


class NewRoll(Choices):
    test: Note = Field("", description="`Agility/Kenjutsu (Katana)`, `Earth` or `7k3+5`.")
    call: Number | None = None
    tn: TargetNumber | None = Field(None, description="The base TN, before raises and penalties.")
    thread: Number | None = None
    untrained: bool = Field(
        False, description="A skill that no list has, or a typed pool that does not explode."
    )
    damage: bool = Field(False, description="A typed pool that is damage: no Void and no wound penalty.")


@dataclass(frozen=True)
class Prepared:
    """A roll that the rules allow. Nothing has been recorded or spent."""

    character: Character
    plan: Plan
    moment: Moment
    call: int | None
    note: str
    purpose: str


def _typed_test(game: Game, character: Character, given: NewRoll) -> tuple[Test | Pool, str]:
    if dice := read_dice(given.test):
        return dice.pool, dice.note
    if not given.test:
        raise Refusal(
            "invalid", "Name a test, such as Agility/Kenjutsu, type a pool, or answer a call.", "test"
        )
    skills = [skill.name for skill in character.sheet.skills] if character.sheet else []
    any_skill = given.untrained or given.raw_trait or given.call is not None
    return read_test(given.test, game.edition.skills, skills, any_skill), ""


def _called_test(game: Game, character: Character, call: Call, given: NewRoll) -> Test | Pool:
    for field, fixed in (("tn", call.tn), ("thread", call.thread)):
        if getattr(given, field) not in (None, fixed):
            raise Refusal(
                "invalid", f"Call {call.id} fixes the {field.replace('tn', 'TN')}: leave it out.", field
            )
    test, asked = call.test, ""
    if isinstance(test, Test):
        skill, asked = character.sheet.skill(test.skill) if character.sheet else None, test.emphasis
        test = test.but(emphasis=(skill.emphasis(asked) if skill and skill.rank else None) or "")
    if not given.test:
        return test
    typed, _ = _typed_test(game, character, given)
    if isinstance(typed, Test) and isinstance(test, Test) and typed.same_as(test):
        return test if fold(typed.emphasis) in ("", fold(asked)) else typed
    if typed == test or (isinstance(typed, Pool) and isinstance(test, Test) and not character.approved):
        return typed
    raise Refusal("invalid", f"Call {call.id} asks for {call.test}, not {typed}.", "test")


def _claims(given: Choices) -> tuple[Modifier, ...]:
    dice = read_change(str(given.modifier), "modifier")
    if not dice and not given.free_raises:
        return ()
    if not given.reason:
        raise Refusal(
            "invalid", "A modifier or a free raise that is not on the sheet needs a reason.", "reason"
        )
    return (Modifier(source="claim", name=given.reason, dice=dice, free_raises=given.free_raises),)


def _with_emphasis(test: Test | Pool, emphasis: str) -> Test | Pool:
    if not emphasis:
        return test
    if isinstance(test, Pool) or not test.skill:
        raise Refusal("invalid", "Only a skill from the sheet has an emphasis.", "emphasis")
    return test.but(emphasis=emphasis)


def prepare(
    game: Game, character: Character, given: NewRoll, modifiers: tuple[Modifier, ...] = ()
) -> Prepared:
    """`modifiers` come from other rules, and need no reason."""
    call = None if given.call is None else game.get(Call, given.call)
    when = moment(game, call.thread if call else given.thread)
    if call:
        check_may_answer(game, call, character)
        test, comment = _called_test(game, character, call, given), ""
    else:
        test, comment = _typed_test(game, character, given)
        if not given.damage:
            check_not_called(game, test, when.thread, character)
    if given.damage and (call or isinstance(test, Test)):
        raise Refusal("invalid", "Only a typed pool, outside a call, can be damage.", "damage")
    roller = Roller(
        name=character.name,
        sheet=character.sheet,
        approved=character.approved is not None,
        wounds=character.value("wounds"),
        void_left=void_left(character, when.day),
        encouraged=character.value("encouragement") > 0,
    )
    declaration = Declaration(
        test=_with_emphasis(test, given.emphasis),
        tn=call.tn if call else given.tn,
        void=(given.void,) if isinstance(given.void, str) else tuple(given.void or ()),
        modifiers=modifiers + _claims(given),
        **given.model_dump(include=Declaration.model_fields.keys() - {"test", "tn", "void"}),
    )
    note = " ".join(filter(None, [comment, given.note]))
    return Prepared(
        character, plan(game.rollkeep, roller, declaration), when, given.call, note, given.purpose
    )


def make_roll(game: Game, prepared: Prepared, stakes: Stakes | None = None, costs: Changes = ()) -> KeepRoll:
    character, planned, day = prepared.character, prepared.plan, prepared.moment.day
    costs += change(character, void_spent(day), planned.void_cost)
    costs += change(character, "encouragement", -bool(planned.terms.encouragement))
    facts = {"raise_cap": planned.raise_cap, "void_left": void_left(character, day) - planned.void_cost}
    return throw_roll(
        game,
        planned.terms,
        character=character.id,
        call=prepared.call,
        approved=character.approved is not None,
        note=prepared.note,
        purpose=prepared.purpose,
        effects=DeclaredEffects(changes=costs, facts=facts, stakes=stakes or Stakes()),
        **prepared.moment.model_dump(),
    )


def is_newcomer(game: Game, name: str | int) -> bool:
    """A player with no character may roll a typed pool under a new name."""
    if game.actor.role != "player" or isinstance(name, int) or name.isdecimal():
        return False
    return not game.find(Character, f"player:{game.actor.member}", limit=1) and not matching(
        game, Character, name
    )


@action("roll", "rolls", MEMBERS)
def roll(game: Game, given: NewRoll) -> Answer:
    """Declare a roll and throw it."""
    if is_newcomer(game, given.character):
        character = add_character(game, str(given.character), game.actor.member)
    else:
        character = in_play(own(game, given.character))
    return answer("roll", roll=make_roll(game, prepare(game, character, given)).id)
