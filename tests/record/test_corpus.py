import pytest

from tests.record.corpus import CORPUS, PASSES, WHOLE_FILE, played
from tests.record.logs import fails, passes


@pytest.mark.parametrize("name", CORPUS)
def test_rollseal_verify_judges_the_corpus(name):
    case = CORPUS[name]
    if case.verdict == PASSES:
        assert passes(case.data, keys=case.keys, links=case.links).rolls
    else:
        failure = fails(case.data, keys=case.keys, links=case.links)
        assert failure.entry == (None if case.verdict == WHOLE_FILE else case.verdict)
        assert case.cause in failure.message


def test_progress_counts_the_entries_that_have_passed():
    seen = []
    passes(played().export(), progress=seen.append)
    assert seen == [1, 2, 3]


def test_an_unknown_link_says_what_may_have_happened_and_how_to_check(table):
    page = table.outsider.request("GET", f"/r/{'a' * 26}")
    assert page.status_code == 404
    assert all(words in page.text for words in ("restored from a backup", "receipt", "/verify.html"))
    assert "backup" not in table.outsider.request("GET", "/nowhere").text
