"""A client can be generated from the OpenAPI document alone."""

import json
import re

import pytest
from serving import HERO


@pytest.fixture
def document(api):
    api.get("/openapi.json")  # asking twice adds nothing twice
    return api.get("/openapi.json")


def test_it_needs_no_other_site(api, document):
    text = json.dumps(document)
    assert document["paths"]["/api/fights/{id}/act"]["post"]["operationId"] == "act"
    assert not re.search("https?://", text)
    assert "HTTPValidationError" not in text
    assert set(re.findall(r"#/components/schemas/([^\"]+)", text)) <= set(
        document["components"]["schemas"]
    )
    assert api.send("GET", "/docs").status_code == 404


def test_the_key_is_an_optional_bearer_token(document):
    assert document["security"] == [{}, {"key": []}]
    scheme = document["components"]["securitySchemes"]["key"]
    assert (scheme["type"], scheme["scheme"]) == ("http", "bearer")


def test_every_route_takes_a_language_and_tells_what_it_gives(document):
    for path, methods in document["paths"].items():
        for operation in methods.values():
            (language,) = [each for each in operation["parameters"] if each["name"] == "lang"]
            assert (language["in"], language["schema"]["enum"]) == ("query", ["en", "ru"])
            for status, response in operation["responses"].items():
                types = list(response.get("content", {}))
                assert len(types) == (status != "204"), path
                assert status.startswith("2") or types == ["application/json"], path


@pytest.mark.parametrize(
    ("path", "model"), [("fights/{id}/changes", "Revision"), ("players/changes", "PlayersView")]
)
def test_a_stream_names_what_its_events_hold(document, path, model):
    content = document["paths"][f"/api/{path}"]["get"]["responses"]["200"]["content"]
    data = content["text/event-stream"]["itemSchema"]["properties"]["data"]
    assert data["contentSchema"] == {"$ref": f"#/components/schemas/{model}"}


@pytest.mark.parametrize(
    "path", ["fights/{id}/log.md", "encounters/{id}/encounter.toml", "room/qr.svg", "backup"]
)
def test_a_file_comes_as_the_type_that_is_promised(api, document, path):
    api.open()
    combatants = [{"creature": HERO, "side": side} for side in "ab"]
    api.post("/encounters", {"encounter": {"title": "Den", "combatant": combatants}})
    sent = api.send("GET", f"/api/{path.format(id=1)}").headers["content-type"]
    promised = document["paths"][f"/api/{path}"]["get"]["responses"]["200"]["content"]
    assert list(promised) == [sent.partition(";")[0]]
