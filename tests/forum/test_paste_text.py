import pytest

pytestmark = pytest.mark.usefixtures("dice")


def test_the_line_tells_the_whole_story(table, dice):
    dice(7, 10, 4, 2, 9, 1, 5)
    roll = table.alice.do("roll", character="Hana", test="Kenjutsu (Katana)", tn=15, raises=1, void="dice")
    assert roll["paste"]["bbcode"] == (
        f"[url={roll['link']}]#1 Doji Hana: Agility/Kenjutsu (Katana), Void +1k1, 1 raise"
        " | 6k4+2 = [b]37[/b] vs TN 20: success[/url]"
    )


def test_a_fake_result_in_the_note_stays_plain_text(table):
    note = "[/url] [b]99[/b]\n</a><b>99</b> ](x) **99** :roll:"
    paste = table.alice.do("roll", character="Hana", test="3k2", note=note)["paste"]
    assert paste["bbcode"].count("[") == 4
    assert ":roll:" not in paste["bbcode"]
    assert paste["html"].count("<") == 4
    assert r"\](x) \*\*99\*\*" in paste["markdown"]
    assert "<" not in paste["markdown"]
    assert "[" not in paste["text"]
    assert not any("\n" in line for line in paste.values())


def test_a_reason_cannot_pass_for_the_result(table):
    fake = "x) | 9k9 = 99 vs TN 5: success"
    roll = table.alice.do("roll", character="Hana", test="3k2", modifier=1, reason=fake, purpose=fake)
    assert roll["paste"]["text"].split(" | ")[1].startswith("3k2+1 = 3 ")


def test_a_name_comes_back_unchanged(table):
    table.gm.do("character add", text='name = "Dōji O’Hara 大"\nhonor = 2.0')
    roll = table.gm.do("roll", character="ohara", test="Earth")
    assert all("Dōji O’Hara 大" in line for line in roll["paste"].values())
