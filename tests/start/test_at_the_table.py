"""The start of a fight through `Fight`: the game master's pause, rulings, and unattended play."""

import json
from pathlib import Path

import pytest
from staging import rule

from tussle.api.encounters import make_encounter, make_entries, read_encounter
from tussle.api.fight import Fight
from tussle.engine.asking import Control
from tussle.model.limits import MAX_ROUNDS
from tussle.rules.d20.opening.ambush import ROLL_AGAIN

EXAMPLES = Path(__file__).parents[2] / "examples"
NAMES = ["tiger-ambush", "sucker-punch", "partly-aware", "guard-at-the-door", "replay"]
PAUSING = {"": Control("roll", "ask")}


def encounter(rules, scene=None, party=None, foes=None):
    combatants = [
        {"creature": ["fighter", "rogue"], "side": "party", **(party or {})},
        {"creature": "orc", "side": "foes", "count": 2, **(foes or {})},
    ]
    data = {"rules": rules, "combatant": combatants}
    return make_encounter(data | ({"scene": scene} if scene else {}))


def surprised(fight):
    return {name for name, each in fight.combatants.items() if "surprised" in each.conditions}


@rule("start.awareness")
def test_the_game_master_corrects_awareness_for_a_side_and_a_creature(rules):
    fight = Fight(encounter(rules), 1, ask=PAUSING)
    assert (fight.question.purpose, surprised(fight)) == ("sighting", set())
    fight.act("awareness", name="foes", options=["unaware"])
    fight.act("awareness", target="Fighter", options=["unaware"])
    assert {"surprise-round", "go-first", "warn", "prepare"} <= set(fight.question.options)
    fight.answer("go-on")
    assert (fight.round, fight.current) == (0, "Rogue")
    assert surprised(fight) == {"Fighter", "Orc 1", "Orc 2"}


@rule("start.warn", "start.prepare", "start.ambush")
def test_the_game_master_warns_prepares_and_goes_first(rules):
    fight = Fight(encounter(rules, {"distance": 90, "aware": False}), 1, ask=PAUSING)
    fight.act("distance", amount=100)
    fight.act("awareness", target="Rogue", options=["aware"])
    fight.answer("warn")
    assert surprised(fight) == {"Orc 1", "Orc 2"} and "warn" not in fight.question.options
    fight.act("condition", target="Rogue", name="invisible", amount=3)
    fight.answer("prepare")
    assert fight.combatants["Rogue"].effects == {"invisible": 2}
    fight.answer("close-in")
    fight.answer("go-first")
    assert fight.round == 1 and set(list(fight.combatants)[:2]) == {"Fighter", "Rogue"}
    assert fight.combatants["Orc 1"].at[0] * 5 == 100 - min(
        each.creature.speed for each in fight.combatants.values()
    )


def test_rulings_made_while_initiative_is_being_asked_for(rules):
    fight = Fight(encounter(rules), 1, ask=["Fighter", "Rogue"])
    fight.answer(total=30)
    fight.act("set", target="Orc 2", name="initiative", amount=40)
    fight.act(
        "join", value=make_entries({"creature": "orc", "side": "foes"}, rules, fight.combatants)
    )
    assert (fight.question.creature, fight.question.purpose) == ("Rogue", "initiative")
    fight.answer(total=35)
    assert list(fight.combatants)[:3] == ["Orc 2", "Rogue", "Fighter"]
    assert fight.current == "Orc 2" and fight.combatants["Orc 3"].initiative is not None


def test_a_newcomer_reopens_a_fight_that_was_over(rules):
    fight = Fight(encounter(rules), 1)
    fight.act("dismiss", targets=["Orc 1", "Orc 2"])
    assert fight.over
    fight.act("join", value=make_entries({"creature": "ogre", "side": "foes"}, rules))
    assert not fight.over and fight.current


ROOMS = "#########\n#...#...#\n#...+...#\n#...#...#\n#########"


@pytest.mark.parametrize(
    ("scene", "party", "foes"),
    [
        (
            {"terrain": "dense-forest", "conditions": "darkness", "aware": False},
            {"hiding": True},
            {"hiding": True},
        ),
        ({"plan": ROOMS}, {"at": [1, 1]}, {"at": [7, 3]}),
        ({"plan": ROOMS, "aware": False}, {"at": [1, 1], "tactic": "passive"}, {"at": [7, 3]}),
        ({"terrain": "plains"}, {"asleep": True}, {}),
        ({"terrain": "swamp", "aware": False}, {"hiding": True, "tactic": "passive"}, {}),
        (None, {}, {"arrives": 3, "hiding": True}),
    ],
)
def test_those_who_know_of_no_foe_do_not_stall_the_fight(rules, scene, party, foes):
    for seed in range(3):
        fight = Fight(encounter(rules, scene, party, foes), seed)
        fight.play()
        assert fight.winner and fight.round < MAX_ROUNDS


def test_the_sighting_of_a_crowd_is_told_in_a_few_lines():
    crowd = encounter("3.5", {"terrain": "sparse-forest"}, {"count": 5}, {"count": 10})
    for seed in range(5):
        fight = Fight(crowd, seed)
        rounds = sum(event.type in ("closing", "scene") for event in fight.events)
        lines = fight.narrate().splitlines()
        assert 0 < sum(line.startswith("  At ") for line in lines) <= 6 * rounds
        assert max(map(len, lines[: lines.index("")])) < 500


def test_the_narration_says_who_noticed_whom_how_far_away_and_why():
    fight = Fight(
        make_encounter(
            """
            scene = { terrain = "dense-forest", distance = 40 }
            opening = { dice = [10, 20] }
            combatant = [
              { creature = "goblin", side = "foes", hiding = true, aware = true },
              { creature = { name = "Mira", hp = 9, ac = 12, skills.spot = 9 }, side = "party" },
            ]
            """
        ),
        1,
    )
    hide = fight.combatants["Goblin"].creature.skills["hide"] + 10
    told = f"At 40 ft Mira sees Goblin: Spot 29 against {hide + 8} (Hide {hide}, +8 distance)."
    assert told in fight.narrate()


@pytest.mark.parametrize("preset", ["recommended", "book"])
@pytest.mark.parametrize("name", NAMES)
def test_an_example_plays_to_its_end_and_repeats(name, preset):
    fights = [Fight(read_encounter(EXAMPLES / f"{name}.toml", preset=preset), 3) for _ in range(2)]
    for fight in fights:
        fight.play()
    assert fights[0].winner and fights[0].events == fights[1].events
    assert not any(event.type == "set-aside" for event in fights[0].events)


def test_an_opening_saved_and_reloaded_at_every_question_is_the_same():
    ambush = read_encounter(EXAMPLES / "tiger-ambush.toml")
    ask = dict.fromkeys(["", *(each.name for each in ambush.entries)], Control("ask", "ask"))
    kept, twin = Fight(ambush, 1, ask=ask), Fight(ambush, 1, ask=ask)
    while kept.question:
        twin = Fight.from_json(json.loads(json.dumps(twin.to_json())))
        assert twin.question == kept.question
        kept.answer()
        twin.answer()
    assert twin.events == kept.events and twin.current == kept.current is not None


@rule("start.awareness")
@pytest.mark.parametrize(("foes", "again"), [(None, True), ({"aware": False}, False)])
def test_only_those_whose_awareness_is_left_to_the_dice_may_roll_again(rules, foes, again):
    unnoticed = {"aware": True, "hiding": True, "conditions": ["invisible"]}
    scene = {"terrain": "plains", "distance": 300}
    fight = Fight(encounter(rules, scene, unnoticed, foes), 1, ask=PAUSING)
    assert surprised(fight) == {"Orc 1", "Orc 2"}
    assert (ROLL_AGAIN in fight.question.options) == again
