"""Spellcasting rolls. Each costs one of the day's slots, whether or not it succeeds."""

from typing import Literal

from pydantic import Field

from rollseal.play.actions import MEMBERS, Answer, action, answer
from rollseal.play.characters import Character, in_play, own
from rollseal.play.declaring import Choices, NewRoll, Prepared, make_roll, prepare
from rollseal.play.effects import change
from rollseal.play.game import Game
from rollseal.play.secrets import MannerChoices
from rollseal.rules.rollkeep.spells import daily_slots, slot_for, spell_tn
from rollseal.rules.rollkeep.terms import Spell
from rollseal.values import Label, Number


class Casting(Choices, MannerChoices):
    element: Literal["air", "earth", "fire", "water", "void"]
    mastery: int = Field(ge=1, le=6, description="The spell's Mastery Level, which sets the TN.")
    name: Label = Field("", description="The spell's name.")
    thread: Number | None = None


class SpellRoll(NewRoll):
    """A ring roll whose declaration also has the spell."""

    spell: Spell


def slots_spent(slot: str, day: int) -> str:
    return f"{slot}-slot:{day}"


def slots_of(game: Game, character: Character) -> dict[str, int]:
    return daily_slots(game.rollkeep, character.sheet) if character.sheet else {}


def slots_left(game: Game, character: Character, day: int) -> dict[str, int]:
    slots = slots_of(game, character)
    return {slot: max(0, most - character.value(slots_spent(slot, day))) for slot, most in slots.items()}


def prepare_spell(game: Game, given: Casting) -> tuple[Prepared, str]:
    """The roll and the slot that it would spend, or a refusal."""
    rules, character = game.rollkeep, in_play(own(game, given.character))
    spell = Spell(mastery=given.mastery, name=given.name)
    choices = given.model_dump(exclude={"element", "mastery", "name"}, exclude_unset=True)
    declared = SpellRoll(test=given.element, spell=spell, tn=spell_tn(rules, spell), **choices)
    prepared = prepare(game, character, declared)
    left = slots_left(game, character, prepared.moment.day)
    return prepared, slot_for(character.name, given.element, slots_of(game, character), left)


@action("spell cast", "characters/{character}/spells", MEMBERS)
def cast_spell(game: Game, given: Casting) -> Answer:
    """Roll to cast a spell, and spend a slot."""
    prepared, slot = prepare_spell(game, given)
    cost = change(prepared.character, slots_spent(slot, prepared.moment.day), 1)
    return answer("roll", roll=make_roll(game, prepared, costs=cost).id)
