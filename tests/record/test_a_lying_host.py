import json

import pytest

from tests.record.logs import LETTERS, TERMS, THROW, Host, fails, passes

NO_TN = {name: value for name, value in TERMS.items() if name != "base_tn"}


@pytest.fixture
def host():
    return Host()


def thrown(host, **changes):
    return host.throw(host.declare(), **changes)


def more(host, added=1, **changes):
    """Dice added to a new roll."""
    fields = {"after": thrown(host).entry["n"], "terms": {"rules": "3e/1", "added": added}}
    declared = host.declare(**fields | {"throw": THROW | {"dice": [10] * added}} | changes)
    return declared


def ruling(host, correction, total=None):
    roll = thrown(host)
    total = roll.field("result")["outcome"]["total"] + (total or 0)
    stands = {"total": total, "verdict": {"success": total >= 20, "margin": total - 20}}
    return host.add("ruling", {"roll": 1, "ruling": "adjust", "correction": correction, "stands": stands})


def surplus_dice(host):
    host.throw(more(host, added=3), result={"outcome": {}}, success=None, margin=None)
    return host.add("ruling", {"roll": 1, "correction": {"dice": {"rolled": 1}}})


LIES = {
    "outcome": lambda host: thrown(host, result={"outcome": {"kept": [0, 1, 2], "total": 999}}),
    "“success”": lambda host: thrown(host, success=None),
    "“margin”": lambda host: thrown(host, margin=999),
    "faces": lambda host: thrown(host, result={"faces": [[10, 10, 10, 9]] * 5}),
    "seed is not": lambda host: thrown(host, result={"seed": "11" * 32}),
    "“throw”": lambda host: host.declare(throw=THROW | {"dice": [10] * 6}),
    "never end": lambda host: host.declare(throw=THROW | {"explode": list(range(11))}),
    "missing or repeated": lambda host: host.declare(roll=2),
    "roll 2 should come": lambda host: (thrown(host), host.declare(roll=1)),
    "not an open": lambda host: (thrown(host), host.throw(host.lines[1])),
    "an open declaration": lambda host: (
        host.declare(),
        host.add("cancel", {"of": 1}),
        host.throw(host.lines[1]),
    ),
    "another roll number": lambda host: thrown(host, roll=7),
    "latest throw": lambda host: more(host, after=1),
    "room for": lambda host: more(host, added=6),
    "8 dice were thrown": surplus_dice,
    "5 dice were thrown": lambda host: ruling(host, {"dice": {"rolled": 1}}),
    "“stands”": lambda host: ruling(host, {"dice": {"flat": 2}}, total=3),
    "give null": lambda host: ruling(host, {}),
    "does not stand": lambda host: (thrown(host), host.add("withdrawal", {"roll": 1, "ruling": 1})),
    "names a cutter": lambda host: host.throw(host.declare(cutter="m2")),
    "exactly when": lambda host: thrown(host, letters=LETTERS),
    "20 or more": lambda host: host.throw(host.declare(cutter="m2"), "tooshort"),
    "hash of the letters": lambda host: host.throw(host.declare(cutter="m2"), LETTERS, cut="00" * 32),
    "newer Rollseal": lambda host: host.declare(terms=TERMS | {"rules": "3e/99"}),
    "name no rules": lambda host: (host.add("game", {"rules": "3e"}), host.declare(terms={})),
    "plays 4e": lambda host: (host.add("game", {"rules": "4e"}), host.declare()),
    "cannot read": lambda host: host.declare(terms=TERMS | {"raises": "1"}),
    "TN both": lambda host: host.declare(tn=5, seal=["tn"]),
    "both in its body": lambda host: host.add("call", {"tn": 5}, tn=30),
    "object of strings": lambda host: host.add("call", {}, text={"note": 1}),
    "does not have": lambda host: host.add("reveal", {"of": 0, "parts": ["tn"]}),
    "does not come before": lambda host: host.add("redact", {"of": 5}),
    "was not given": lambda host: host.new_key(),
}


@pytest.mark.parametrize("cause", LIES)
def test_a_signed_lie_fails_at_its_entry(host, cause):
    LIES[cause](host)
    failure = fails(host.export())
    assert failure.entry == len(host.lines) - 1
    assert cause in failure.message


def test_the_same_host_passes_when_it_is_honest(host):
    ruling(host, {"dice": {"flat": 2}}, total=2)
    host.throw(host.declare(2, cutter="m2"), LETTERS)
    host.add("cancel", {"of": host.declare(3).entry["n"]})
    host.declare(4, cutter="m2")
    report = passes(host.export())
    assert (report.rolls, report.cancelled, report.waiting, report.arithmetic_unchecked) == (4, [3], [4], {})


def test_a_hidden_tn_is_checked_only_when_it_is_at_hand(host):
    declared = host.declare(terms=NO_TN, tn=900, seal=["tn"])
    host.throw(declared, success=True)
    assert passes(host.export((declared, "tn"))).arithmetic_unchecked == {"sealed": 1}
    assert "“success”" in fails(host.export()).message


@pytest.mark.parametrize("name", ["text", "tn"])
def test_a_public_part_may_be_missing_only_once_it_is_erased(host, name):
    call = host.add("call", {}, text={"note": "A bridge"}, tn=25)
    host.add("reveal", {"of": 1, "parts": ["tn"]})
    assert fails(host.export((call, name))).entry == 1
    host.add("redact", {"of": 1, "parts": [name]})
    assert passes(host.export((call, name))).erased == 1


def test_a_later_key_is_accepted_only_when_given(host):
    first, second = host.lines[0].pin, host.new_key().pin
    roll = thrown(host)
    assert fails(host.export(), keys=[first]).entry == 1
    assert [key.given for key in passes(host.export(), keys=[first, second]).keys] == [True, True]
    assert [key.given for key in passes(host.export(), keys=[second]).keys] == [False, True]
    assert "not a key" in fails(host.export(), keys=[second, roll.pin]).message
    receipt = json.dumps({"receipt": host.export()[1:]}).encode()
    assert passes(receipt).rolls == passes(receipt, keys=[first, second]).rolls == 1
    assert fails(receipt, keys=[first]).entry == 1


def test_another_key_than_the_one_given_fails_at_the_first_entry(host):
    assert fails(host.export(), keys=["a" * 26]).entry == 0


def test_a_posted_link_exposes_a_cut_off_tail_and_a_second_history(host):
    posted, other = thrown(host).pin, Host()
    other.throw(other.declare(note=1))
    assert passes(host.export(), links=[posted]).links[0].roll == 1
    assert posted in fails(host.export()[:-1], links=[posted]).message
    assert posted in fails(other.export(), links=[posted]).message
    assert "prev" in fails(host.export()[:-1] + other.export()[-1:]).message


def test_an_export_with_a_gap_is_never_read_as_a_receipt(host):
    thrown(host)
    host.throw(host.declare(2))
    lines = host.export()[:1] + host.export()[3:]
    assert fails(lines).entry == 1
    assert passes(json.dumps({"receipt": lines}, indent=2).encode()).kind == "receipt"
