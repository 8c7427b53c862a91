"""Damaged files. The notation, posted sheets and saved pages have such tests beside their others."""

import io
import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollseal.record.reports import NotVerified
from rollseal.verify import verify
from tests.table import HANA, Table

FIFTH = 'name = "Doji Hana"\nhonor = 55\n[rings]\nair = 3\nvoid = 2\n[skills]\nCourtesy = 2\n'
TOML_VALUES = st.sampled_from(
    [
        "nan",
        "-inf",
        "1e999",
        "-1",
        "0",
        "11",
        "2.55",
        "9" * 5000,
        "true",
        '""',
        '"\\u0000"',
        '"+0k0"',
        "[]",
        "[[1]]",
        "{}",
        "{ rank = {} }",
        "1979-05-27",
        "07:32:00",
        "[" * 2000,
    ]
)
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)


def spliced(whole, noise):
    places = st.integers(0, len(whole))
    return st.builds(
        lambda at, cut, put: whole[:at] + put + whole[at + cut :], places, st.integers(0, 9), noise
    )


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


@pytest.mark.parametrize(("rules", "sheet"), [("3e", HANA), ("5e", FIFTH)], ids=["3e", "5e"])
def test_a_damaged_sheet_file_is_taken_or_refused(app, rules, sheet):
    table = Table(app, rules, sheets=[sheet])
    values = st.sampled_from(list(re.finditer(r'(?<== )("[^"]*"|[\d.]+|\[.*?\])', sheet)))
    swapped = st.builds(lambda old, new: sheet[: old.start()] + new + sheet[old.end() :], values, TOML_VALUES)

    @settings(max_examples=100)
    @given(swapped | spliced(sheet, st.text(max_size=6)))
    def add(text):
        assert table.gm.send("character add", text=text).status_code in (201, 400, 409, 422)

    add()


@pytest.mark.parametrize("kind", ["export", "receipt"])
def test_a_damaged_export_or_receipt_verifies_or_is_refused(table, kind):
    pin = table.alice.do("roll", character="Hana", test="Kenjutsu/Agility", tn=15)["link"].rpartition("/")[2]
    path = {"export": "games/jade/export", "receipt": f"links/{pin}/receipt"}[kind]
    whole = table.gm.request("GET", f"/api/v1/{path}?sealed=true").data
    assert verify(io.BytesIO(whole)).rolls == 1

    @st.composite
    def with_a_value_swapped(draw):
        objects = [json.loads(line) for line in (whole.splitlines() if kind == "export" else [whole])]
        places = list(places_in(objects))
        holder, key = places[draw(st.integers(0, len(places) - 1))]
        holder[key] = draw(JSON_VALUES)
        return "\n".join(map(json.dumps, objects)).encode()

    @settings(max_examples=100)
    @given(with_a_value_swapped() | spliced(whole, st.binary(max_size=6)))
    def check(data):
        with suppress(NotVerified):
            assert verify(io.BytesIO(data)).kind == kind

    check()
