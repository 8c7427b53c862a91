"""Requests made from the OpenAPI document, whose answers must also fit it."""

import schemathesis
from hypothesis import Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import response_schema_conformance

from tests.faults.servers import bearer


def fuzzer(table):
    """The document, and a function that sends requests for one of its operations and gives their statuses."""
    table.gm.do("thread new", title="The Rope Bridge")
    table.gm.do("call", test="Earth", tn=10)
    pin = table.alice.do("roll", character="Hana", call=1)["link"].rpartition("/")[2]
    # Made-up names would end nearly every request at its 404.
    real = {"game": "jade", "pin": pin, "character": 1, "member": "bob"}

    def fuzz(operation, examples, mode=GenerationMode.POSITIVE):
        statuses = []

        @settings(max_examples=examples, phases=[Phase.generate])
        @given(operation.as_strategy(generation_mode=mode))
        def send(case):
            case.path_parameters = {name: real.get(name, 1) for name in case.path_parameters or {}}
            if isinstance(case.body, dict) and "character" in case.body:
                case.body["character"] = real["character"]
            response = case.call(headers=bearer(table.gm))
            assert response.status_code < 500, (operation.label, case.query, case.body)
            case.validate_response(response, checks=[response_schema_conformance])
            statuses.append(response.status_code)

        send()
        return statuses

    return schemathesis.openapi.from_wsgi("/api/v1/openapi.json", table.app), fuzz


def test_no_request_that_the_document_allows_is_a_server_error(table):
    schema, fuzz = fuzzer(table)
    statuses = [status for each in schema.get_all_operations() for status in fuzz(each.ok(), 3)]
    assert min(statuses.count(200), statuses.count(201)) > 30
    assert 401 not in statuses[-3:], "The GM's token was revoked on the way"


def test_no_roll_or_search_that_the_document_forbids_is_a_server_error(table):
    schema, fuzz = fuzzer(table)
    for method in ("POST", "GET"):
        assert 400 in fuzz(schema["/games/{game}/rolls"][method], 30, GenerationMode.NEGATIVE)
