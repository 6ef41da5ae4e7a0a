"""The odds of one option in full."""

from serving import BRUTE, HERO

VENOM = {"name": "poison", "dc": 30, "effect": {"damage": "1d4 str"}}


def test_an_option_is_explained_with_its_saves_and_what_takes_hold(api):
    seat = api.open(
        {"creature": HERO | {"features": [VENOM]}, "side": "party", "initiative": 20},
        {"creature": BRUTE | {"ac": 18, "hp": 90}, "side": "foes", "initiative": 10},
    )
    options = seat.view["actions"]["options"]
    attack = next(each["id"] for each in options if each["action"].get("name") == "longsword")
    found = api.get(f"{seat.path}/explanation", option=attack, options=["flanking"])
    lines = {each["id"]: each["lines"] for each in found["sections"]}
    # +9 against AC 18 needs a 9, and only a natural 20 makes the save.
    assert found["summary"][0] == "Success: 60%"
    assert [line["label"] for line in lines["steps"]] == ["60%", "5%"]
    assert lines["consequences"][0]["label"] == "57%"
    assert lines["consequences"][0]["text"] == "Brute: poison takes hold"
    status, error = api.refused(f"{seat.path}/explanation?option=dance", method="GET")
    assert (status, error["place"]) == (400, "option")
