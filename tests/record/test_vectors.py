import json
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rollseal.record.dice import draw, letters_of, stream, throw_dice
from rollseal.record.entries import Draft, Line, canonical, sign
from rollseal.refusal import Refusal
from tests.record.logs import fails, passes

VECTORS = json.loads(Path(__file__).with_name("vectors.json").read_bytes())
SAMPLE = Path(__file__).with_name("sample.jsonl").read_bytes()
LINES = [json.loads(line) for line in SAMPLE.splitlines()]


def test_the_first_entry_is_signed_byte_for_byte():
    key = Ed25519PrivateKey.from_private_bytes(bytes.fromhex(VECTORS["private_key"]))
    draft = Draft("key", None, {"public": key.public_key().public_bytes_raw().hex()}, {})
    line = sign(draft, game=LINES[0]["entry"]["game"], n=0, prev=None, at="2026-12-25T17:00:09Z", key=key)
    assert canonical(line.entry).decode() == VECTORS["first_entry_canonical"]
    assert line.sig == LINES[0]["sig"]


def test_ids_pins_and_the_cuts_letters_match():
    assert [Line(**line).id for line in LINES] == VECTORS["sample_ids"]
    assert [Line(**line).pin for line in LINES] == VECTORS["sample_pins"]
    assert letters_of(VECTORS["cut"]["line"]) == VECTORS["cut"]["letters"]


@pytest.mark.parametrize("case", VECTORS["throws"])
def test_a_seed_gives_its_faces(case):
    source = stream(bytes.fromhex(case["seed"]), case["declaration_id"], case["cut"])
    assert throw_dice(case["throw"], source) == case["faces"]


def test_bytes_from_250_are_discarded_for_a_ten_sided_die():
    assert draw(iter([250, 251, 252, 253, 254, 255, 249]), 10) == 10


@pytest.mark.parametrize(
    ("drawn", "die"), [([1, 1, 7], [1, 1]), ([1, 10, 5], [1, 10, 5]), ([10, 1, 7], [10, 1])]
)
def test_only_a_first_face_is_rerolled_and_only_once(drawn, die):
    throw = {"dice": [10], "reroll": [1], "explode": [10]}
    assert throw_dice(throw, (face - 1 for face in drawn)) == [die]


def test_an_endless_explosion_is_refused_before_any_die():
    with pytest.raises(Refusal, match="never end"):
        throw_dice({"dice": [10], "reroll": [], "explode": list(range(1, 11))}, iter(()))


def test_the_sample_verifies_and_says_what_was_not_checked():
    report = passes(SAMPLE)
    assert (report.entries, report.rolls, report.erased, report.dice_unchecked) == (12, 4, 1, 1)
    assert report.sealed == {"result": 1, "terms": 1, "throw": 1}
    assert report.arithmetic_unchecked == {"no-rules": 3, "sealed": 1}
    assert [(key.pin, key.given) for key in report.keys] == [(VECTORS["sample_pins"][0], False)]


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + SAMPLE,
        SAMPLE.replace(b"\n", b"\r\n"),
        b"\n \n" + SAMPLE.replace(b"\n", b"\n\n\t\n"),
        SAMPLE.rstrip(),
        "\n".join(json.dumps(dict(reversed(line.items()))) for line in LINES).encode(),
    ],
    ids=["mark", "crlf", "blank lines", "no last newline", "order, spaces and escapes"],
)
def test_how_a_file_was_saved_makes_no_difference(saved):
    assert passes(saved) == passes(SAMPLE)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (b'"n":2.0', "integer"),
        (b'"n":2e0', "integer"),
        (b'"n":NaN', "integer"),
        (b'"n":9,"n":2', "repeats"),
        (b'"n":"\\ud800"', "surrogate"),
        (b'"n":9007199254740992', "2^53"),
        (b'"n":' + b"9" * 5000, "2^53"),
        (b'"n":' + b"[" * 50_000, "nesting"),
        (b'"n":true', "shape"),
        (b'"n":2,"more":1', "shape"),
        ('"n":2,"é":1'.encode(), "ASCII"),
        (b'"n":"\xe9"', "UTF-8"),
        (b'"n":2' + b" " * 1_000_000, "longer"),
        (b'"n":', "not JSON"),
    ],
    ids=lambda value: value[:20],
)
def test_doubtful_json_is_refused_at_its_entry(written, cause):
    failure = fails(SAMPLE.replace(b'"n":2', written))
    assert (failure.entry, cause in failure.message) == (2, True)


@pytest.mark.parametrize(
    "content", [b"", b"[]", b"null", b"{}", b"{\n}", b'{"receipt": []}', b'{"receipt": 1}']
)
def test_a_file_without_entries_does_not_pass(content):
    assert fails(content).code == "not-verified"
