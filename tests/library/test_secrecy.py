"""What the library tells one side."""

import random
import re
from dataclasses import replace

import pytest
from random_play.playing import proposals, random_encounter

import tussle
from tussle.api.fight import Fight
from tussle.engine.events import Event
from tussle.engine.register import Note
from tussle.web.views.field import badges


def duel(foe="ogre", **options):
    mira = {"creature": "fighter", "name": "Mira", "side": "party", "initiative": 20}
    other = {"creature": foe, "name": "Foe", "side": "foes", "initiative": 5}
    return tussle.load({"combatant": [mira, other]}, seed=1, **options)


def note(kind, actor, target="", **data):
    return Event(kind, "", actor, target, data, audience=("party", "foes"))


@pytest.mark.parametrize(
    "ask",
    [
        lambda fight: fight.narrate(side="pary"),
        lambda fight: fight.describe(tussle.Action("end-turn"), side="pary"),
        lambda fight: fight.events_for("pary"),
        lambda fight: fight.combatants_for("pary"),
        lambda fight: fight.question_for("pary"),
        lambda fight: fight.options_for("pary"),
    ],
)
def test_an_unknown_side_is_refused_with_the_nearest(ask):
    with pytest.raises(tussle.InputError, match=r"pary.*party"):
        ask(duel())


def test_a_question_keeps_the_own_bonus_and_loses_the_foes_ac():
    fight = duel(ask=["Mira"])
    attack = next(each for each in fight.options_for("party") if each.action.kind == "attack")
    assert [roll.against for roll in attack.rolls] == [None]
    assert fight.options_for("foes") == []
    fight.act(attack)
    assert fight.question_for("Party") == replace(fight.question, against=None)
    assert "AC" in fight.describe(fight.question)
    assert re.search(r"\(d20\+\d+\)$", fight.describe(fight.question, side="party"))
    assert fight.question_for("foes") is None
    assert fight.describe(fight.question, side="foes") == "Waiting for the game master."


def test_a_side_has_the_status_of_its_own_members_alone():
    fight = duel()
    fight.act("damage", "Foe", amount=5)
    fight.act("condition", "Foe", name="prone")
    fight.act("condition", "Foe", name="shaken")
    seen = fight.combatants_for("party")
    assert seen["Mira"].status == fight.combatants["Mira"]
    assert seen["Foe"].status is None
    assert {"prone", "shaken"} & set(seen["Foe"].conditions) == {"prone"}


def test_an_event_whose_note_declares_nothing_is_told_to_no_side():
    kind = Note("core.actions", "undeclared").type
    assert duel().events_for("party", [note(kind, "Mira"), note(kind, "Foe")]) == []


@pytest.mark.parametrize(
    ("kind", "data"),
    [
        ("contracts", {"effect": "poison", "rounds": 10}),
        ("another-dose", {"effect": "poison", "dc": 17, "rounds": 6}),
        ("affliction", {"effect": "poison"}),
        ("struggles", {"effect": "poison"}),
        ("ability-drain", {"ability": "con", "amount": 2}),
        ("negative-levels", {"amount": 1, "total": 2}),
    ],
)
def test_what_ails_a_creature_is_told_to_its_own_side_alone(kind, data):
    fight, event = duel(), note(kind, "Mira", **data)
    (seen,) = fight.events_for("party", event)
    assert seen.data == {key: value for key, value in data.items() if key != "dc"}
    for lang in ("en", "ru"):
        told = fight.narrate(event, side="party", lang=lang)
        assert "Mira" in told and "17" not in told
    assert fight.events_for("foes", event) == []


def test_a_foes_ability_is_seen_and_its_immunity_is_not():
    fight = duel()
    shown = [
        note("uses", "Foe", "Foe", feature="gaze"),
        note("exposed", "Foe", "Mira", feature="stench"),
        note("unaffected", "Foe", "Mira", effect="stench"),
    ]
    immune = note("unaffected", "Mira", "Foe", effect="poison")
    seen = fight.events_for("party", [*shown, immune])
    assert [each.data for each in seen] == [each.data for each in shown]


def test_drain_and_negative_levels_are_labelled_with_their_amounts():
    status = replace(
        duel().combatants["Mira"],
        conditions=(),
        effects=dict.fromkeys(["ability damage", "ability drain", "negative levels"]),
        ability_damage={"str": 1},
        ability_drain={"con": 3},
        negative_levels=2,
    )
    damage, drain, levels = (badge.label for badge in badges(status))
    assert damage.endswith("−1") and drain.endswith("−3 (drain)")
    assert levels == "negative levels: 2"


def check_side(fight, side, events):
    """Returns how many creatures the side has not noticed."""
    everyone = fight._state.combatants
    own = {each.name for each in everyone if each.side == side}
    watchers = {each.name for each in everyone if each.name in own and each.present}
    unnoticed = [
        each.name
        for each in everyone
        if each.side != side and each.unnoticed_by and watchers <= set(each.unnoticed_by)
    ]
    seen = fight.events_for(side, events)
    assert fight.events_for(side, seen) == seen
    asked = [*fight.legal_actions(), *filter(None, [fight.question])]
    told = [
        fight.narrate(events, side=side, explain=True),
        *(fight.describe(each, side=side) for each in asked),
        repr([seen, list(fight.combatants_for(side)), fight.question_for(side)]),
    ]
    assert not [name for name in unnoticed if name in "\n".join(told)]
    for event in seen:
        if {event.actor, event.target} - {""} <= own:
            continue
        assert not {"against", "dc", "initiative"} & event.data.keys(), event
        if event.actor not in own:
            assert not {"bonus", "total", "faces"} & event.data.keys(), event
        if event.target not in own:
            assert not {"hp", "nonlethal_total"} & event.data.keys(), event
        assert all(rival["actor"] in own for rival in event.data.get("rivals", [])), event
        assert not re.search(r"\b(AC|CMD|DC) \d", fight.narrate(event, explain=True)), event
    return len(unnoticed)


@pytest.mark.parametrize("rules", ["3.5", "pf1"])
def test_random_play_tells_no_side_of_an_unnoticed_creature_or_a_foes_figures(rules):
    hidden = 0
    for seed in range(10):
        rng = random.Random(f"secrecy {rules} {seed}")
        encounter = random_encounter(rng, rules)
        fight = Fight(encounter, seed, ask=[encounter.entries[0].name] * (seed % 2))
        sides, told = {entry.side for entry in encounter.entries}, 0
        for _ in range(20):
            events = fight.events
            hidden += sum(check_side(fight, side, events[told:]) for side in sorted(sides))
            told = len(events)
            if fight.over:
                break
            take_a_step(rng, fight)
    assert hidden


def take_a_step(rng, fight):
    if fight.question:
        fight.answer()
        return
    hides = tussle.Action(
        "noticed", rng.choice(list(fight.combatants)), "", frozenset(["unnoticed"])
    )
    for action in [*[hides] * (rng.random() < 0.2), *proposals(rng, fight._state)]:
        try:
            fight.act(action)
        except tussle.IllegalActionError:
            continue
        return
