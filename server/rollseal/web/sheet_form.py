"""Reading a sheet from the boxes of templates/characters/sheet_form.html, or from its file."""

from typing import Any

from flask import request
from pydantic import ValidationError

from rollseal.refusal import Refusal
from rollseal.rules.sheet_file import STANDINGS, SheetFile
from rollseal.rules.sheets import TRAITS
from rollseal.web.forms import form_reader

Boxes = dict[str, Any]
_LISTS = ("emphases", "skills")


def _filled(names: tuple[str, ...], prefix: str = "") -> Boxes:
    return {name: text for name in names if (text := request.form.get(prefix + name, "").strip())}


def _listed(text: str) -> list[str]:
    """Semicolons are for names that hold a comma."""
    return [name for name in text.split(";" if ";" in text else ",") if name.strip()]


def _rows(kind: str, *columns: str) -> dict[str, Boxes]:
    rows: dict[str, Boxes] = {}
    for number in range(1, len(request.form.getlist(f"{kind}-row")) + 1):
        prefix = f"{kind}-{number}-"
        if not (row := _filled(("name", *columns), prefix)):
            continue
        name = " ".join(row.pop("name", "").split())
        if not name:
            message = f"{kind.title()} {number} has no name. Name it, or empty its other boxes."
            raise Refusal("invalid", message, f"{prefix}name")
        if name in rows:
            raise Refusal("invalid", f"The sheet gives {name} twice.", f"{prefix}name")
        if "rank" in columns and "rank" not in row:
            raise Refusal("invalid", f"{name} needs a rank.", f"{prefix}rank")
        rows[name] = {column: _listed(text) if column in _LISTS else text for column, text in row.items()}
    return rows


def _from_boxes() -> SheetFile:
    sheet = _filled(("name", *STANDINGS, "luck", "insight_rank"), "sheet-") | {
        "traits": _filled(TRAITS, "trait-"),
        "skills": _rows("skill", "rank", "emphases"),
        "bonuses": _rows("bonus", "skills", "dice", "free_raises", "extra_void", "always"),
    }
    try:
        return SheetFile.model_validate(sheet)
    except ValidationError as error:
        raise Refusal.from_validation(error, "sheet") from None


def _from_file() -> str:
    pasted, upload = request.form.get("text", "").strip(), request.files.get("file")
    if pasted and upload:
        raise Refusal("invalid", "Choose a file or paste its text, but not both.", "text")
    try:
        text = upload.read().decode() if upload else request.form.get("text", "")
    except UnicodeDecodeError:
        raise Refusal(
            "invalid", "The file is not UTF-8 text. Save it so, or paste its text.", "text"
        ) from None
    if not text.strip():
        raise Refusal("invalid", "The sheet is empty. Choose a file, or paste its text.", "text")
    return text


@form_reader("character add", "character update", "join")
def read_sheet() -> Boxes:
    return {"sheet": _from_boxes()} if "sheet-name" in request.form else {"text": _from_file()}
