import pytest

from rollseal.forum.titles import read_title


@pytest.mark.parametrize(
    ("title", "days", "slots"),
    [
        ("[D8 LA Event] Tea", [8], ["LA"]),
        ("[Event D3 EM] Tea", [3], ["EM"]),
        ("(Day 4, LM) Tea", [4], ["LM"]),
        ("[D4LM, Forest] Tea", [4], ["LM"]),
        ("Tea [EM4]", [4], ["EM"]),
        ("[Day 25 - Early Afternoon] Tea", [25], ["EA"]),
        ("[Day 2 \u2013 Mid-Evening] Tea", [2], ["ME"]),
        ("[d2 mn] Tea", [2], ["MN"]),
        ("[D2] [late night] Tea", [2], ["LN"]),
        ("[Day 2, Morning] Tea", [2], ["M"]),
        ("Day 6 LE: Tea", [6], ["LE"]),
        ("[D3 EM] Day 9 of the Siege (Help Me)", [3], ["EM"]),
        ("Roll a d10 for me in the late night", [], []),
        ("[D3 EM/LM] Tea", [3], ["EM", "LM"]),
    ],
)
def test_a_title_gives_its_day_and_slot(title, days, slots):
    assert read_title(title) == (days, slots)
