import pytest

from tests.web.browsing import Browser


def links(browser):
    return [link.attributes["href"] for link in browser.page.css("main a")]


def numbers(browser):
    return [number.text() for number in browser.page.css(".rolls .number")]


def test_a_call_is_shown_to_those_it_waits_for_until_they_answer(table):
    table.gm.do("call", test="Awareness/Courtier", tn=20, characters=["Hana"])
    alice = Browser(table.alice).open("/g/jade")
    assert "Call 1 waits for Doji Hana" in alice.text
    assert "Call 1" not in Browser(table.bob).open("/g/jade").text
    assert "Waits for Doji Hana" in Browser(table.gm).open("/g/jade").text
    table.alice.do("roll", character="Hana", call=1)
    assert "Call 1 waits" not in alice.open("/g/jade").text
    assert numbers(alice) == ["#1"]


def test_an_outsider_finds_the_key_the_export_and_a_way_to_sign_in(table):
    reader = Browser(table.outsider).open("/g/jade")
    assert table.gm.see("game")["key_link"].removeprefix("http://localhost") in links(reader)
    assert "/api/v1/games/jade/export" in links(reader)
    assert "Your character Doji Hana" in reader.submit(None, link=table.alice.sign_in_link).text


def test_a_player_without_a_character_is_shown_how_to_add_one(table):
    assert "/g/jade/characters/new" in links(Browser(table.invite("chie")).open("/g/jade"))


def test_the_front_text_is_markdown_with_nothing_that_runs_or_loads(table):
    front = (
        "# Law\n\n**Bow** <script>alert(1)</script> [go](javascript:alert(1)) ![map](http://localhost/a.png)"
    )
    table.gm.do("game edit", front=front + '\n\n<img src="/b.png"><p style="color:red" onclick="x()">Red</p>')
    shown = Browser(table.outsider).open("/g/jade").page.css_first(".front")
    assert (shown.css_first("h2").text(), shown.css_first("strong").text()) == ("Law", "Bow")
    assert not shown.css("script, img, [href], [style], [onclick]")
    assert "![map](http://localhost/a.png)" in shown.text()


def test_a_front_text_nested_past_reason_is_still_shown(table):
    table.gm.do("game edit", front="- " * 600 + "deep")
    page = Browser(table.outsider).open("/g/jade")
    assert page.status == 200
    assert "deep" in page.text


def test_the_log_pages_back_and_keeps_its_filter(table):
    for _ in range(3):
        table.alice.do("roll", character="Hana", test="3k2")
        table.bob.do("roll", character="Taro", test="3k2")
    log = Browser(table.outsider).open("/g/jade/log?character=1&day=&limit=2&fbclid=x")
    assert numbers(log) == ["#5", "#3"]
    assert numbers(log.open(log.page.css_first("[rel=next]").attributes["href"])) == ["#1"]
    assert not log.page.css("[rel=next]")


@pytest.mark.parametrize(
    ("address", "status", "said"), [("day=soon", 400, "day:"), ("character=Nobody", 404, "called “Nobody”")]
)
def test_a_bad_filter_is_named_above_the_form(table, address, status, said):
    log = Browser(table.outsider).open(f"/g/jade/log?{address}")
    assert log.status == status
    assert said in log.text
    assert log.page.css("main form[method=get]")
