"""A sheet as people write it: the TOML file, and the same shape from a form or the API."""

import tomllib
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationError

from rollseal.refusal import Refusal
from rollseal.rules.edition import Edition
from rollseal.rules.notation.dice import read_change
from rollseal.rules.sheets import TRAITS, Bonus, Sheet, Skill, skill_key
from rollseal.values import Label, Name, Value, fold

Rank = Annotated[int, Field(ge=0, le=10)]
Standing = Annotated[float, Field(ge=-100, le=100)]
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
    luck: Annotated[int, Field(ge=0, le=3)] = 0
    insight_rank: Annotated[int, Field(ge=1, le=20)] | None = None
    traits: dict[Name, Annotated[int, Field(ge=1, le=10)]] = {}
    skills: dict[Name, Annotated[SkillLine, BeforeValidator(_rank_alone)]] = Field({}, max_length=200)
    bonuses: dict[Name, BonusLine] = Field({}, max_length=100)


def read_toml(text: str) -> SheetFile:
    try:
        return SheetFile.model_validate(tomllib.loads(text.removeprefix("\ufeff")))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Refusal("invalid", f"The sheet is not valid TOML: {error}.", "sheet") from None
    except ValidationError as error:
        raise Refusal.from_validation(error, "sheet") from None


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
