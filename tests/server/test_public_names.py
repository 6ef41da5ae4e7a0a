"""Bots rely on the routes and the keys: add to the pinned list, but never take from it."""

from pathlib import Path

PINNED = Path(__file__).with_name("fixtures") / "public-names.txt"


def public_names(document):
    routes = [
        f"{method.upper()} {path} {operation['operationId']}: "
        + " ".join(each["name"] for each in operation["parameters"] if each["name"] != "lang")
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    ]
    shapes = document["components"]["schemas"].items()
    keys = [f"{name}: {' '.join(shape['properties'])}" for name, shape in shapes]
    return sorted(line.strip() for line in routes + keys)


def test_the_routes_and_keys_are_those_pinned(api):
    assert public_names(api.get("/openapi.json")) == PINNED.read_text("utf-8").splitlines()
