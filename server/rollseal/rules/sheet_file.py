"""A sheet as people write it: the TOML file, and the same shape from a form or the API."""

import io
import re
import tomllib
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationError

from rollseal.refusal import Refusal
from rollseal.rules.edition import Edition
from rollseal.rules.notation.dice import read_change
from rollseal.rules.sheets import TRAITS, Bonus, Sheet, Skill, skill_key
from rollseal.values import Label, Name, Value, fold


def _not_a_flag(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("Give a number, not true or false")
    return value


_NUMBER = BeforeValidator(_not_a_flag)
Rank = Annotated[int, Field(ge=0, le=10), _NUMBER]
Standing = Annotated[float, Field(ge=-100, le=100), _NUMBER]
STANDINGS = ("honor", "glory", "status")


class SkillLine(Value):
    rank: Rank
    emphases: list[Name] = Field([], max_length=20)


class BonusLine(Value):
    skills: list[Name] = Field([], max_length=50)
    dice: Label = ""
    free_raises: Rank = 0
    extra_void: Rank = 0
    always: bool = False


def _rank_alone(line: Any) -> Any:
    return line if isinstance(line, dict | SkillLine) else {"rank": line}


class SheetFile(Value):
    name: Name
    honor: Standing = 0
    glory: Standing = 0
    status: Standing = 0
    luck: Annotated[int, Field(ge=0, le=3), _NUMBER] = 0
    insight_rank: Annotated[int, Field(ge=1, le=20), _NUMBER] | None = None
    traits: dict[Name, Annotated[int, Field(ge=1, le=10), _NUMBER]] = Field({}, max_length=20)
    skills: dict[Name, Annotated[SkillLine, BeforeValidator(_rank_alone)]] = Field({}, max_length=200)
    bonuses: dict[Name, BonusLine] = Field({}, max_length=100)


# Why a line that looks right to its writer is not TOML.
_CAUSES = {
    r"^\s*(```|\[/?code)": "is a forum's or chat's code marker. Remove it",
    "[“”„]|=\\s*[‘’]|^\\s*[‘’]": 'has curly quotes, which word processors put in. Use straight ones (")',
    "[\u00a0\u200b\u202f\u3000\ufeff]": "has an invisible or non-breaking space. Type it again",
    r"=\s*\d+,\d": "has a decimal comma. Write 3.5, not 3,5",
    r"^\s*[\w-]+[ :]+[\w(][^=\"]*=": 'has a name of several words. Put it in quotes: "Tea Ceremony" = 1',
}
_SPELLINGS = {"honour": "honor", "emphasis": "emphases", "skill": "skills"}
# tomllib's work grows with the square of a dotted key's length.
_MOST_DOTS = 100


def _not_toml(error: Exception, lines: list[str]) -> Refusal:
    if at := re.search(r"at line (\d+)", str(error)):
        for pattern, cause in _CAUSES.items():
            if re.search(pattern, lines[int(at[1]) - 1][:200]):
                return Refusal("invalid", f"Line {at[1]} of the sheet {cause}.", "sheet")
    return Refusal("invalid", f"The sheet is not valid TOML: {error}.", "sheet")


def _field_name(typed: str, model: type[Value]) -> str:
    key = _SPELLINGS.get(fold(typed), fold(typed))
    return next((name for name in model.model_fields if fold(name) == key), typed)


def _respelled(table: Any, model: type[Value]) -> Any:
    """A table with the model's own spelling of each field. Anything else is left for the model to refuse."""
    if not isinstance(table, dict):
        return table
    fields = {}
    for typed, value in table.items():
        name = _field_name(typed, model)
        if name in fields:
            raise Refusal("invalid", f"The sheet gives {name} twice.", "sheet")
        if name == "dice" and type(value) is int:
            value = f"{value:+}"
        fields[name] = [value] if name in ("emphases", "skills") and isinstance(value, str) else value
    return fields


def _tidied(document: dict[str, Any]) -> Any:
    file = _respelled(document, SheetFile)
    for section, model in (("traits", Value), ("skills", SkillLine), ("bonuses", BonusLine)):
        if not isinstance(lines := file.get(section), dict):
            continue
        for name, line in lines.items():
            if not isinstance(line, dict) and _field_name(name, SheetFile) in SheetFile.model_fields:
                message = f"“{name}” is under [{section}]. Move it above the first heading in brackets."
                raise Refusal("invalid", message, "sheet")
        file[section] = {name: _respelled(line, model) for name, line in lines.items()}
    return file


def read_toml(text: str) -> SheetFile:
    text = io.StringIO(text.removeprefix("\ufeff"), newline=None).read() + "\n"
    lines = text.split("\n")
    if not text.strip():
        raise Refusal("invalid", "The sheet is empty. It needs at least a name.", "sheet")
    for number, line in enumerate(lines, 1):
        if len(re.findall(r"\.[^.]", line)) > _MOST_DOTS and not line.lstrip().startswith("#"):
            raise Refusal("invalid", f"Line {number} of the sheet has more than {_MOST_DOTS} dots.", "sheet")
    try:
        return SheetFile.model_validate(_tidied(tomllib.loads(text)))
    except ValidationError as error:
        raise Refusal.from_validation(error, "sheet") from None
    except (ValueError, RecursionError) as error:
        raise _not_toml(error, lines) from None


def _once_each(names: list[str]) -> None:
    keys = [skill_key(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if keys.count(key) > 1:
            raise Refusal("invalid", f"The sheet gives {name} twice.", "sheet")


def to_sheet(file: SheetFile, edition: Edition) -> Sheet:
    for names in (file.traits, file.skills, file.bonuses):
        _once_each(list(names))
    traits = {fold(name): rank for name, rank in file.traits.items()}
    for name in traits.keys() - set(TRAITS):
        raise Refusal("invalid", f"“{name}” is not a trait. They are {', '.join(TRAITS)}.", "sheet")
    standing = {name: edition.points(getattr(file, name), "sheet") for name in STANDINGS}
    for name, points in standing.items():
        least, most = edition.ranges[name]
        if not least <= points <= most:
            span = f"{edition.written(least)} to {edition.written(most)}"
            raise Refusal(
                "invalid", f"{name.title()} runs from {span}, not {edition.written(points)}.", "sheet"
            )
    return Sheet(
        traits=dict.fromkeys(TRAITS, 2) | traits,
        skills=tuple(
            Skill(name=name, rank=line.rank, emphases=tuple(line.emphases))
            for name, line in file.skills.items()
        ),
        bonuses=tuple(
            Bonus(name=name, **line.model_dump(exclude={"dice"}), dice=read_change(line.dice, "sheet"))
            for name, line in file.bonuses.items()
        ),
        honor=standing["honor"],
        glory=standing["glory"],
        status=standing["status"],
        luck=file.luck,
        insight_rank=file.insight_rank,
    )


def to_file(name: str, sheet: Sheet, edition: Edition) -> SheetFile:
    """The inverse of `to_sheet`."""
    return SheetFile.model_construct(
        name=name,
        honor=edition.written(sheet.honor),
        glory=edition.written(sheet.glory),
        status=edition.written(sheet.status),
        luck=sheet.luck,
        insight_rank=sheet.insight_rank,
        traits={trait: sheet.traits[trait] for trait in TRAITS},
        skills={
            skill.name: SkillLine.model_construct(rank=skill.rank, emphases=list(skill.emphases))
            for skill in sheet.skills
        },
        bonuses={
            bonus.name: BonusLine.model_construct(
                **bonus.model_dump(exclude={"name", "dice", "skills"}),
                skills=list(bonus.skills),
                dice=bonus.dice.as_change(),
            )
            for bonus in sheet.bonuses
        },
    )
