"""Whatever is clicked, the server answers, and every export can be read back."""

import random

import pytest
from serving import Seat

CAST = {
    "3.5": ["fighter", "wizard", "tiger", "behir", "stirge", "choker", "young red dragon"],
    "pf1": ["fighter", "cleric", "tiger", "giant frog", "stirge", "kraken", "troll"],
    "4e": ["fighter", "wizard", "wrestler", "tiger", "ogre"],
}
BROUGHT = {
    "effect": [{"effect": "bless"}, {"effect": "fireball"}, {"effect": "enlarge person"}],
    "creature": [{"creature": "wolf"}, {"creature": "ogre"}],
    "scene": [{"scene": {"walls": [[1, 1]]}}, {"scene": {"conditions": ["fog"]}}],
    "settings": [{"settings": {"preset": "book"}}],
    "combatants": [
        {"combatants": [{"creature": "ogre", "side": "foes", "hiding": True}]},
        {"combatants": [{"creature": "fighter", "side": "party", "count": 2}]},
        {"combatants": [{"creature": "wizard", "side": "party", "aware": True}]},
    ],
    "": [{}],
}


def some_ruling(view, rulings, chance):
    ruling = chance.choice(rulings)
    names = [each["name"] for each in view["combatants"]]
    return {
        "kind": ruling["kind"],
        "target": chance.choice(names),
        "name": chance.choice([each["id"] for each in ruling["names"]] or ["", *names]),
        "options": [each["id"] for each in ruling["options"] if chance.random() < 0.4],
        "amount": chance.choice([0, 1, 3, 15]),
        "to": chance.choice([None, [2, 2]]),
        "then": {"kind": "damage", "target": names[0], "amount": 2},
        **chance.choice(BROUGHT[ruling["brings"]]),
    }


def some_step(view, rulings, chance):
    luck = chance.random()
    if luck < 0.04:
        return "act", {"action": {"kind": "join", **chance.choice(BROUGHT["combatants"])}}
    if luck < 0.25:
        return "act", {"action": some_ruling(view, rulings, chance)}
    if luck < 0.3 or view["phase"] == "over":
        return "undo", {}
    if view["question"]:
        replies = [None, 1, *(each["id"] for each in view["question"]["answers"])]
        return "answer", {"reply": chance.choice(replies)}
    options = [o for o in view["actions"]["options"] if not o["refusal"] or chance.random() < 0.1]
    if luck < 0.5 or not options:
        return "play-turn", {}
    return "act", {"action": chance.choice(options)["action"], "allow": True}


def comes_back(seat):
    copy = seat.api.post("/fights/import", seat.api.get(f"{seat.path}/fight.json"))
    own = {"id": 0, "revision": 0}
    assert copy | own == seat.api.get(seat.path) | own
    seat.api.send("DELETE", f"/api/fights/{copy['id']}")


def play_at_random(api, rules, seed, steps):
    chance, rulings = random.Random(seed), api.get("/catalogue", rules=rules)["rulings"]
    sides = ["party", "party", "foes", "foes"]
    encounter = {
        "rules": rules,
        "map": chance.choice(["grid", "none"]),
        "scene": {"terrain": "swamp", "distance": 10},
        "combatant": [{"creature": chance.choice(CAST[rules]), "side": side} for side in sides],
    }
    seat = Seat(api, api.post("/fights", {"encounter": encounter, "seed": seed}))
    for _ in range(steps):
        verb, body = some_step(seat.view, rulings, chance)
        if seat.view["can_redo"]:  # an export holds every moment, and this step may drop some
            comes_back(seat)
        path = f"/api{seat.path}/{verb}?lang={chance.choice(['en', 'ru'])}"
        response = api.send("POST", path, {"revision": seat.view["revision"], **body})
        assert response.status_code in (200, 400, 422), body
        seat.view = response.json() if response.is_success else seat.view
        api.get("/players/view")
        api.get(f"{seat.path}/armor")
    comes_back(seat)
    return seat


@pytest.mark.parametrize("rules", CAST)
def test_random_clicks(api, rules):
    assert play_at_random(api, rules, seed=1, steps=80).view["revision"] > 40
