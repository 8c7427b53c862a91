"""A character: the public face, and the sheet for those who may see it."""

from typing import Any

from rollseal.play.adjustments import Adjustment
from rollseal.play.characters import Character, Life, OfCharacter
from rollseal.play.effects import Change, void_left
from rollseal.play.names import named
from rollseal.play.rerolls import honor_rolls_used, luck_left
from rollseal.play.sheets import fingerprint
from rollseal.rules.rollkeep.description import RollKeep
from rollseal.rules.sheet_file import STANDINGS, BonusLine, SheetFile, SkillLine, to_file
from rollseal.rules.sheets import RINGS, Sheet
from rollseal.views.queries import Look, Nothing, View, query


class CharacterSummary(View):
    """`yours` is whether the viewer may act for them."""

    number: int
    name: str
    link: str
    player: str | None
    life: Life
    approved: bool
    yours: bool


class Difference(View):
    what: str
    old: str | None
    new: str | None


class PendingSheet(View):
    sheet: SheetFile
    note: str
    fingerprint: str
    differences: list[Difference]


class AdjustmentView(View):
    number: int
    character: str
    changes: list[str]
    why: str
    claim: bool
    reviewed: bool
    withdrawn: bool
    day: int
    by: str
    at: str


class OpenCharacter(CharacterSummary):
    """For the player and the GMs. `sheet` is the one that applies, in the shape of the sheet file."""

    honor: float
    glory: float
    status: float
    void_points: int
    wounds: int
    wound_level: str | None = None
    wound_penalty: int = 0
    insight_rank: int | None = None
    luck: int
    honor_roll_used: bool
    encouragement: int
    sleepless: bool
    deprived: bool
    traits: dict[str, int] = {}
    rings: dict[str, int] = {}
    skills: dict[str, SkillLine] = {}
    bonuses: dict[str, BonusLine] = {}
    sheet: SheetFile | None = None
    pending: PendingSheet | None
    declined: str
    adjustments: list[AdjustmentView]


def character_summary(look: Look, character: Character) -> CharacterSummary:
    return CharacterSummary(
        number=character.id,
        name=character.name,
        link=look.page(f"characters/{character.id}"),
        player=None if character.player is None else look.member_name(character.player),
        life=character.life,
        approved=character.approved is not None,
        yours=character.is_run_by(look.game.actor),
    )


def _lines(file: SheetFile) -> dict[str, str]:
    plain = file.model_dump(exclude={"name", "skills", "bonuses", "traits"}, exclude_none=True) | file.traits
    lines = {name.replace("_", " ").title(): str(value) for name, value in plain.items() if value != {}}
    for name, skill in file.skills.items():
        lines[name] = f"{skill.rank} ({', '.join(skill.emphases)})" if skill.emphases else str(skill.rank)
    for name, bonus in file.bonuses.items():
        given = bonus.model_dump(exclude_defaults=True) | {"skills": ", ".join(bonus.skills) or "any"}
        lines[f"Bonus: {name}"] = "; ".join(
            f"{key.replace('_', ' ')}: {value}" for key, value in given.items()
        )
    return lines


def pending_sheet(look: Look, character: Character) -> PendingSheet | None:
    if character.pending is None:
        return None
    file = to_file(character.name, character.pending, look.game.edition)
    old = _lines(to_file(character.name, character.approved, look.game.edition)) if character.approved else {}
    new = _lines(file)
    return PendingSheet(
        sheet=file,
        note=character.pending_note,
        fingerprint=fingerprint(character.pending),
        differences=[
            Difference(what=what, old=old.get(what), new=new.get(what))
            for what in new | old
            if old.get(what) != new.get(what)
        ],
    )


def change_in_words(look: Look, change: Change) -> str:
    """As `Void -1` or `Honor +0.2`."""
    name = change.value.partition(":")[0]
    by = look.game.edition.written(change.by) if name in STANDINGS else change.by
    return f"{name.replace('-', ' ').title()} {-by if name == 'void' else by:+}"


def adjustment_view(look: Look, adjustment: Adjustment, character: int) -> AdjustmentView:
    """With only the changes that fell on `character`."""
    return AdjustmentView(
        number=adjustment.id,
        character=look.character_name(adjustment.character),
        changes=[
            change_in_words(look, change) for change in adjustment.changes if change.character == character
        ],
        by=look.member_name(adjustment.by),
        **adjustment.model_dump(include={"why", "claim", "reviewed", "withdrawn", "day", "at"}),
    )


def _sheet_fields(look: Look, character: Character, sheet: Sheet) -> dict[str, Any]:
    edition = look.game.edition
    file = to_file(character.name, sheet, edition)
    fields = {"sheet": file, "traits": file.traits, "skills": file.skills, "bonuses": file.bonuses}
    fields["rings"] = {ring: sheet.ring(ring) for ring in RINGS}
    if not isinstance(edition, RollKeep):
        return fields
    level = edition.wound_level(sheet, character.value("wounds"))
    return fields | {
        "wound_level": level.name,
        "wound_penalty": level.penalty,
        "insight_rank": edition.insight_rank(sheet),
    }


@query("character", "characters/{character}")
def show_character(look: Look, given: OfCharacter) -> OpenCharacter | CharacterSummary:
    """One character. Only their player and the GMs see the sheet."""
    game, character = look.game, named(look.game, Character, given.character)
    summary = character_summary(look, character)
    if not summary.yours:
        return summary
    adjustments = game.find(Adjustment, f"character:{character.id}", limit=50, newest=True)
    return OpenCharacter(
        **dict(summary),
        **(_sheet_fields(look, character, character.sheet) if character.sheet else {}),
        honor=game.edition.written(character.value("honor")),
        glory=game.edition.written(character.value("glory")),
        status=game.edition.written(character.value("status")),
        void_points=void_left(character, game.settings.day),
        wounds=character.value("wounds"),
        luck=luck_left(character, game.settings.chapter),
        honor_roll_used=bool(character.value(honor_rolls_used(game.settings.chapter))),
        encouragement=character.value("encouragement"),
        sleepless=bool(character.value("sleepless")),
        deprived=bool(character.value("deprived")),
        pending=pending_sheet(look, character),
        declined=character.declined,
        adjustments=[adjustment_view(look, adjustment, character.id) for adjustment in adjustments],
    )


class CharactersView(View):
    characters: list[CharacterSummary]


@query("characters", "characters")
def list_characters(look: Look, given: Nothing) -> CharactersView:
    """Everyone in the game."""
    return CharactersView(characters=[character_summary(look, each) for each in look.game.find(Character)])
