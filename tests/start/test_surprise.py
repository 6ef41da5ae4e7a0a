"""Surprise, initiative and being flat-footed."""

import pytest
from loaded import MIRA, mira_and_brute
from staging import Stage, duel, entry, rule, setting, weapon

from tussle.model.dice import Dice
from tussle.model.effects import Effect, Modifier
from tussle.rules.d20.turns.initiative import rolled_ahead


def member(rules, name, side, count=None, aware=True, group="", **figures):
    fields = {"initiative": count, "aware": aware, "group": group}
    return entry(name, side, entry_fields=fields, rules=rules, **figures)


def ambush(rules, **options):
    rogue, guard = member(rules, "Rogue", "a", 5), member(rules, "Guard", "b", 12, False)
    return Stage(rogue, guard, opening=[], **options)


@rule("start.flat-footed")
@setting("flat-footed-until")
@pytest.mark.parametrize(("preset", "ac"), [("recommended", 16), ("book", 13)])
def test_case_1_the_archer_who_shot_in_the_surprise_round(rules, preset, ac):
    bow = weapon("longbow", range=100)
    archer = member(rules, "Archer", "a", 5, ac=16, flat_footed=13, attacks=[bow])
    victim = member(rules, "Victim", "b", 12, False)
    stage = Stage(archer, victim, opening=[], preset=preset)
    stage.act("attack", "Victim", dice=[1])
    stage.end_turn()
    assert (stage.state.round, stage.current) == (1, "Victim")
    stage.act("attack", "Archer", dice=[1])
    assert stage.needed("attack") == [ac]


@rule("start.surprise-round", "start.ambush")
@pytest.mark.parametrize(("guard_count", "ac"), [(12, 14), (19, 17)])
def test_case_2_one_attack_in_the_surprise_round_then_a_full_attack(rules, guard_count, ac):
    rogue = member(rules, "Rogue", "a", 18, routine=[weapon(bonus=6), weapon(bonus=1)], bab=6)
    guard = member(rules, "Guard", "b", guard_count, False, ac=17, flat_footed=14)
    stage = Stage(rogue, guard, opening=[])
    assert stage.refusal("full-attack", "Guard") == "core.actions"
    stage.act("attack", "Guard", dice=[1])
    assert stage.needed("attack") == [14]
    assert stage.refusal("attack", "Guard") == stage.refusal("move", to=[0, 2]) == "core.actions"
    stage.end_turn(1 if guard_count < 18 else 2)
    stage.act("full-attack", "Guard", dice=[1, 1])
    assert (stage.state.round, stage.needed("attack")) == (1, [ac, ac])


@rule("start.flat-footed-exceptions")
def test_case_6_uncanny_dodge(rules):
    rogue = member(rules, "Rogue", "a", 18, sneak_attack=Dice(2, 6))
    barbarian = member(rules, "Barbarian", "b", 5, ac=16, flat_footed=14, traits=["uncanny dodge"])
    stage = Stage(rogue, barbarian, opening=[])
    stage.act("attack", "Barbarian", dice=[15, 4])
    assert stage.needed("attack") == [16] and not stage.rolls("sneak-attack")
    stage.act("move", to=[-3, 0], dice={"3.5": [], "pf1": [1]}[rules])
    assert len(stage.noted("opportunity")) == {"3.5": 0, "pf1": 1}[rules]


@rule("start.flat-footed")
def test_case_7_a_dexterity_penalty_stays_while_flat_footed(rules):
    parts = (Modifier("ac", 4, "armor"), Modifier("ac", 2, "shield"), Modifier("ac", -1, "dex"))
    figures = {"ac": 15, "touch": 9, "flat_footed": 15, "ac_parts": parts, "abilities": {"dex": 8}}
    stage = Stage(member(rules, "A", "a", 18), member(rules, "Slow", "b", 5, **figures), opening=[])
    assert "flat-footed" in stage.conditions("Slow") and stage.ac("Slow", "A") == 15


@rule("start.flat-footed", "start.flat-footed-exceptions")
@pytest.mark.parametrize(("feats", "dice"), [([], []), (["combat reflexes"], [1])])
def test_only_combat_reflexes_allows_an_opportunity_while_flat_footed(rules, feats, dice):
    stage = Stage(member(rules, "A", "a", 18), member(rules, "B", "b", 5, feats=feats), opening=[])
    stage.act("move", to=[-3, 0], dice=dice)
    assert len(stage.noted("opportunity")) == len(dice)


@rule("start.flat-footed-exceptions")
def test_combat_reflexes_works_in_a_surprise_round_that_it_has_no_part_in():
    stage = duel(
        {"entry_fields": {"aware": True, "initiative": 20}},
        {"feats": ["combat reflexes"], "entry_fields": {"aware": False, "initiative": 1}},
        opening=[],
    )
    assert stage.state.phase == "surprise"
    stage.act("move", to=(-3, 0), dice=[10, 3])
    assert stage["A"].hp == 25


@setting("flat-footed-bars")
@pytest.mark.parametrize("value", ["swift", "immediate", "both"])
def test_which_quick_actions_are_barred(rules, value):
    settings = {"flat-footed-bars": value, "flat-footed-until": "first-regular-turn"}
    stage = ambush(rules, settings=settings)
    for cost in ("swift", "immediate"):
        barred = stage.refusal("declare", name="a trick", options=[cost]) == "start.flat-footed"
        assert barred == (value in (cost, "both"))


@rule("start.no-surprise")
@pytest.mark.parametrize("aware", [True, False])
def test_no_surprise_round_when_all_are_alike(rules, aware):
    stage = Stage(member(rules, "A", "a", 9, aware), member(rules, "B", "b", 5, aware), opening=[])
    assert (stage.state.round, stage.current) == (1, "A")
    assert stage.refusal("full-attack", "B") is None


@rule("start.partial-awareness", "start.surprise-round")
def test_with_both_sides_partly_aware_the_aware_act_at_once(rules):
    stage = Stage(
        member(rules, "A", "a", 5),
        member(rules, "Dozer", "a", 20, False),
        member(rules, "B", "b", 9),
        opening=[],
        choices={"ambush": "go-first"},
    )
    assert stage.noted("partly-aware")
    stage.end_turn(2)
    turns = [event.actor for event in stage.events if event.type == "turn"]
    assert (turns, stage.state.round) == (["B", "A", "Dozer"], 1)


@rule("start.ambush")
@setting("ambush-delay")
def test_ambushers_may_go_first_instead_but_not_by_the_book(rules):
    stage = ambush(rules, choices={"ambush": "go-first"})
    assert (stage.state.round, stage.state.order) == (1, ("Rogue", "Guard"))
    assert stage.refusal("full-attack", "Guard") is None
    by_the_book = ambush(rules, choices={"ambush": "go-first"}, preset="book")
    assert by_the_book.state.round == 0
    assert by_the_book.refusal("delay") == "start.surprise-round"


@rule("start.surprise-round")
@pytest.mark.parametrize("preset", ["recommended", "book"])
def test_one_who_delays_in_the_surprise_round_leads_round_1(rules, preset):
    stage = Stage(
        member(rules, "Scout", "b", 15),
        member(rules, "Rogue", "a", 5),
        member(rules, "Guard", "b", 20, False),
        opening=[],
        preset=preset,
    )
    stage.end_turn()
    stage.act("delay")
    assert (stage.state.round, stage.state.order) == (1, ("Rogue", "Guard", "Scout"))
    assert stage.current == "Rogue" and stage.refusal("full-attack", "Scout") is None


@rule("start.flat-footed")
def test_being_flat_footed_ends_even_for_one_who_then_delays(rules):
    stage = Stage(member(rules, "A", "a", 9), member(rules, "B", "b", 5), opening=[])
    stage.act("delay")
    assert stage.ac("A", "B") == 15


@setting("initiative-timing")
def test_by_the_book_the_unaware_roll_after_the_surprise_round(rules):
    pair = member(rules, "Rogue", "a"), member(rules, "Guard", "b", aware=False)
    assert Stage(*pair, opening=[5, 12]).state.order == ("Guard", "Rogue")
    stage = Stage(*pair, opening=[5], settings={"initiative-timing": "aware-first"})
    assert stage.state.order == ("Rogue",)
    stage.end_turn(dice=[12])
    assert (stage.state.order, stage.current) == (("Guard", "Rogue"), "Guard")


@rule("start.initiative")
def test_the_highest_total_goes_first_and_a_change_of_dexterity_moves_nobody(rules):
    stage = Stage(member(rules, "A", "a", initiative=4), member(rules, "B", "b"), opening=[8, 11])
    assert (stage["A"].initiative, stage.state.order) == (12, ("A", "B"))
    stage.act("effect", "B", value=Effect("grace", (Modifier("dex", 10),)))
    stage.end_turn(2)
    assert (stage.state.round, stage.current) == (2, "A")


@rule("start.initiative")
def test_like_monsters_share_one_roll(rules):
    orcs = [member(rules, f"Orc {n}", "b", group="orcs") for n in (1, 2)]
    stage = Stage(orcs[0], member(rules, "A", "a"), orcs[1], opening=[11, 8])
    assert stage.state.order == ("Orc 1", "Orc 2", "A")


@rule("start.initiative-tie")
def test_a_tie_goes_to_the_modifier_and_then_is_rolled_until_it_breaks(rules):
    stage = Stage(
        member(rules, "A", "a"),
        member(rules, "B", "b"),
        member(rules, "Quick", "b", initiative=3),
        opening=[10, 10, 7, 4, 4, 19, 20],
    )
    assert stage.state.order == ("Quick", "B", "A")
    assert {combatant.initiative for combatant in stage.state.combatants} == {10}


@rule("start.initiative-pre-rolled")
def test_initiative_rolled_as_one_fight_ends_is_used_by_the_next(rules):
    first = Stage(member(rules, "A", "a", initiative=-1), member(rules, "B", "b"))
    first.act("end-fight")
    first.act("roll-ahead", name="a", dice=[1])
    assert first.state.over and (rolled_ahead(first["A"]), rolled_ahead(first["B"])) == (0, None)
    kept = member(rules, "A", "a", rolled_ahead(first["A"]))
    assert Stage(kept, member(rules, "B", "b"), opening=[1]).state.order == ("B", "A")


def test_the_log_names_all_who_share_an_initiative_roll():
    pack = {"entry_fields": {"aware": True, "group": "orcs"}}
    stage = Stage(
        entry("A", "red", entry_fields={"aware": True}),
        *[entry(name, "blue", **pack) for name in "BCD"],
        opening=[15, 5],
    )
    assert stage.noted("shares-initiative")[0].data["allies"] == ["C", "D"]


def test_the_dead_roll_no_initiative_until_they_are_raised():
    fight = mira_and_brute({"creature": {**MIRA, "name": "Fenn"}, "side": "party", "hp": -10})
    for _turn in range(4):
        fight.act("end-turn")
    assert fight.combatants["Fenn"].initiative is None
    assert not [e for e in fight.events if e.actor == "Fenn" and e.type == "roll"]
