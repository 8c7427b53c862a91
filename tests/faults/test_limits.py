"""The limits on size. tests/api/test_bad_input.py has those on single fields."""

import base64
import io

import pytest

from rollseal.record.reports import NotVerified
from rollseal.verify import verify
from tests.faults.servers import ROLLS, bearer


def test_a_real_server_refuses_a_large_body_however_it_is_sent(table, start):
    server, before = start(table).ready(), table.dump()
    padded = b'{"character": "Hana", "test": "3k2"}'.ljust(256_001)
    for content in (padded, iter([padded])):
        response = server.http.post(ROLLS, content=content, headers=bearer(table.alice))
        assert (response.status_code, response.json()["error"]["code"]) == (413, "too-large")
    form = server.http.post("/g/jade", data={"note": "a" * 256_000})
    assert (form.status_code, "256 kB" in form.text) == (413, True)
    assert table.dump() == before
    assert server.http.post(ROLLS, content=padded[:-1], headers=bearer(table.alice)).status_code == 201


def test_a_line_is_repeated_at_most_20_times(table):
    assert "20" in table.alice.refused("roll", character="Hana", test="21#3k2")["message"]
    table.alice.do("roll", character="Hana", test="20#3k2")
    assert table.alice.do("roll", character="Hana", test="3k2")["number"] == 21


def test_a_sheet_past_256_kb_is_refused(table):
    sheet = 'name = "Isawa Rei"\n#'
    assert "256" in table.gm.refused("character add", text=sheet.ljust(256_001, "a"))["message"]
    table.gm.do("character add", text=sheet.ljust(250_000, "a"))


def test_a_saved_page_past_20_mb_is_refused(table):
    table.gm.do("thread new", title="The Rope Bridge")
    pages = [{"name": "long.html", "content": base64.b64encode(b"a" * 20_000_001).decode()}]
    error = table.gm.ask("audit", thread=1, pages=pages).json["error"]
    assert (error["code"], error["message"]) == ("too-large", "long.html is larger than 20 MB.")


def test_an_endless_line_of_an_export_is_refused_at_1_mb():
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            buffer[:] = b"a" * len(buffer)
            return len(buffer)

    with pytest.raises(NotVerified, match="longer than 1,000,000 bytes"):
        verify(io.BufferedReader(Endless()))
