"""The sample pastes and the two bestiaries, against what they print."""

import json
import re
import textwrap
from dataclasses import replace

import pytest
from blocks.corpus import dragon_rows, plain, prd_as_printed, prd_entries, srd_blocks
from blocks.samples import codes, one

import tussle
from tussle.model.attacks import Breath, Damage
from tussle.model.dice import Dice
from tussle.model.sizes import size_name
from tussle.readers.sources import read_paths
from tussle.text.creature_summary import automated

# Each 3.5 grabber's limbs, then its own size limit and "both" where its entry has them.
# Model-labelled from the SRD's text.
SRD_GRABS = {
    "claw": "Bear, Brown; Bear, Polar; Chuul; Barbed Devil (Hamatula); Dire Bear; Owlbear; Xill; "
    "Werebear, Bear Form; Giant Praying Mantis; "
    + "; ".join(f"Monstrous Scorpion, {size_name(size).title()}" for size in range(-2, 5)),
    "bite": "Crocodile; Crocodile, Giant; Leopard; Lion; Constrictor Snake; Retriever; Dire Lion; "
    "Constrictor Snake, Giant; Hellcat (Bezekira); Dire Shark; Dire Tiger; Gibbering Mouther; "
    "Gray Render; Ankheg; Leonal; Nightcrawler; Purple Worm; Rast; Giant Ant, Worker; "
    "Giant Ant, Soldier; Giant Ant, Queen",
    "bite/claw": "Tiger; Weretiger, Tiger Form; Juvenile Tojanida; Adult Tojanida; Elder Tojanida",
    "slam": "Assassin Vine; Black Pudding; Elder Black Pudding; Gray Ooze; Ochre Jelly",
    "tail slap": "Marilith; Pit Fiend; Lillend",
    "tentacle": "Otyugh",
    "talon": "Wyvern",
    "arm/tentacle": "Kraken",
    "arm colossal": "Octopus; Squid",
    "tentacle colossal": "Octopus, Giant; Squid, Giant",
    "tentacle large": "Choker",
    "bite colossal": "Behir",
    "bite gargantuan": "Couatl",
    "bite huge": "Tarrasque",
    "bite large": "Tyrannosaurus; Remorhaz",
    "bite/tendril large": "Tendriculos",
    "slam large": "Darkmantle",
    "slam medium": "Mohrg",
    "pincer medium": "Glabrezu",
    "claw large": "Annis",
    "tail slap medium": "Flamebrother Salamander",
    "tail slap large": "Average Salamander",
    "tail slap huge": "Noble Salamander",
    "claw both": "Hezrou",
    "slam both": "Shambling Mound",
}
# The Pathfinder grabbers whose entries give a size limit. Model-labelled from the PRD's text.
PRD_LIMITS = {
    "colossal": "Behir; Darkmantle; Demon, Omox; Reefclaw; Slithering Tracker; Tick, Giant",
    "large": "Choker; Worm That Walks",
    "medium": "Demon, Balor; Devil, Barbed; Aurumvorax; Crawling Hand; Gryph",
}
# The blocks that do not print one of the figures compared here.
NOT_PRINTED = {
    "Leonal": ["touch", "flat_footed"],
    "Minotaur": ["flat_footed"],
    **{f"{age} Xorn": ["bab", "grapple"] for age in ("Minor", "Average", "Elder")},
}


def by_name(table):
    return {name: value for value, names in table.items() for name in names.split("; ")}


def imported(folder):
    results = list(read_paths([folder]))
    assert [result for result in results if isinstance(result, Exception)] == []
    return results


@pytest.fixture(scope="module")
def srd(bestiary):
    return bestiary("srd35")


@pytest.fixture(scope="module")
def prd(bestiary):
    return {creature.name: creature for creature in bestiary("pf1")}


def numbers(text):
    return [int(number) for number in re.findall(r"[+-]?\d+", text)]


def printed_swings(text):
    """The bonus and the dice of each attack that opens with a plain roll of damage."""
    text = re.sub(r"([+-]) ", r"\1", text)
    found = re.findall(r"([+-]\d+)(?:/[+-]\d+)*[a-z ,*]*\((\d+d\d+(?: ?[+-]\d+)?)([^)]{0,5})", text)
    harmful = [each for each in found if not re.match(" (Str|Wis|Con|Dex)", each[2])]
    return {(int(bonus), dice.replace(" ", "").removesuffix("+0")) for bonus, dice, _ in harmful}


def printed_criticals(text):
    threats = {(int(low), "threat") for low in re.findall(r"/(1\d)-20", text)}
    return threats | {(int(times), "times") for times in re.findall(r"\d/[^\d+-]?([34])\b", text)}


def read_criticals(creature):
    swings = [swing for routine in creature.routines for swing in routine]
    return {(each.threat, "threat") for each in swings} | {
        (each.multiplier, "times") for each in swings
    }


def read_swings(creature):
    return {(each.bonus, str(each.damage)) for routine in creature.routines for each in routine}


def test_every_sample_paste_matches_its_expectation(shared):
    expected = json.loads((shared / "paste/expected.json").read_text("utf-8"))
    for file, figures in expected.items():
        (creature,) = imported(shared / "paste" / file)
        assert creature.name.lower() == figures.pop("name").lower()
        assert size_name(creature.size) == figures.pop("size")
        assert set(figures.pop("automated")) <= set(automated(creature)), file
        assert {key: getattr(creature, key) for key in figures} == figures, file


def test_the_srd_imports_with_its_printed_figures(shared, srd):
    creatures = [creature for creature in srd if "dragon-from-tables" not in codes(creature)]
    assert len(creatures) == 446
    lacking = {}
    for creature, block in zip(creatures, srd_blocks(shared), strict=True):
        armour = block.get("Armor Class") or block["AC"]
        armour += " ".join(label for label in block if "touch" in label)  # a row broken in two
        patterns = {
            "hp": (r"\((\d+) hp", block["Hit Dice"]),
            "initiative": (r"([+-]?\d+)", block["Initiative"]),
            "ac": (r"(\d+)", armour),
            "touch": (r"touch (-?\d+)", armour),
            "flat_footed": (r"footed (\d+)", armour),
            "bab": (r"([+-]\d+)/", block.get("Base Attack/Grapple", "")),
            "grapple": (r"/([+-]\d+|—)", block.get("Base Attack/Grapple", "")),
        }
        for field, (pattern, text) in patterns.items():
            if found := re.search(pattern, text):
                printed = None if found[1] == "—" else int(found[1])
                assert getattr(creature, field) == printed, (creature.name, field)
            else:
                lacking.setdefault(creature.name, []).append(field)
                assert "figure-worked-out" in codes(creature)
        saves = re.findall(r"(Fort|Ref|Will) ([+-]\d+)", block["Saves"])
        assert all(creature.saves[key.lower()] == int(bonus) for key, bonus in saves), creature.name
        assert printed_swings(block.get("Full Attack", "")) <= read_swings(creature), creature.name
        assert printed_criticals(block.get("Full Attack", "")) <= read_criticals(creature), (
            creature.name
        )
    assert lacking == NOT_PRINTED


def test_the_prd_imports_with_its_printed_figures(shared, prd):
    entries = list(prd_entries(shared))
    assert len(entries) == len(prd) == 664
    for entry in entries:
        creature = prd[plain(entry["name"])]
        text = prd_as_printed(entry).partition("SPECIAL ABILITIES")[0] + plain(
            entry.get("body", "")
        )
        labels = {
            "hp": "\nhp", "ac": "\nAC", "touch": "touch", "flat_footed": "flat-footed",
            "initiative": "Init", "bab": "Base Atk", "cmb": "CMB", "cmd": "CMD",
        }  # fmt: skip
        for field, label in labels.items():
            found = re.search(rf"{label} ([+-]?\d+|[-—])", text)[1]
            assert [getattr(creature, field)] == (numbers(found) or [None]), (creature.name, field)
        saves = [numbers(plain(entry[save]))[0] for save in ("fortitude", "reflex", "will")]
        assert list(creature.saves.values()) == saves, creature.name
        assert printed_swings(plain(entry.get("melee", ""))) <= read_swings(creature), creature.name
        if creature.name != "Daemon, Purrodaemon":  # its halberd is printed without a bonus
            weapons = plain(entry.get("melee", "") + entry.get("ranged", ""))
            assert printed_criticals(weapons) <= read_criticals(creature), creature.name


def test_every_srd_grabber_has_its_limbs_and_size_limit(srd):
    def label(grab):
        limit = "" if grab.max_size is None else f" {size_name(grab.max_size)}"
        return "/".join(sorted(grab.limbs)) + limit + " both" * (grab.hits == 2)

    grabbers = [creature for creature in srd if creature.grab]
    assert {creature.name: label(creature.grab) for creature in grabbers} == by_name(SRD_GRABS)
    assert not any("limb-assumed" in codes(creature) for creature in grabbers)


def test_every_prd_grabber_has_its_limbs_and_size_limit(shared, prd):
    limits, count = by_name(PRD_LIMITS), 0
    for entry in prd_entries(shared):
        grab = prd[plain(entry["name"])].grab
        melee = plain(entry.get("melee", ""))
        marked = re.findall(r"([a-z][a-z ]*?)s? ?[+-]\d[^(]*\([^)]*\bgrab", melee)
        limbs = {re.sub("^(and|or) ", "", limb) for limb in marked}
        if entry["name"] == "Demon, Balor":  # its "entangle" is a grab by another name
            limbs = {"whip"}
        assert limbs == set(grab.limbs if grab else ()), entry["name"]
        if grab:
            count += 1
            limit = None if grab.max_size is None else size_name(grab.max_size)
            assert limit == limits.get(entry["name"]), entry["name"]
    assert count == 136


def test_the_prd_reads_the_same_as_text_copied_from_a_narrow_column(shared, prd):
    fields = [
        "hp",
        "ac",
        "cmb",
        "cmd",
        "saves",
        "routines",
        "grab",
        "constrict",
        "rakes",
        "swallow",
        "features",
    ]
    for entry in list(prd_entries(shared))[::3]:
        lines = prd_as_printed(entry).splitlines()
        pasted = one("\n".join(textwrap.fill(line, 48) for line in lines))
        whole = prd[plain(entry["name"])]
        # One block of a lycanthrope has no others to change into.
        whole = replace(whole, features=tuple(f for f in whole.features if f.kind != "own forms"))
        for field in fields:
            assert getattr(pasted, field) == getattr(whole, field), entry["name"]


def test_creatures_of_one_table_each_take_their_own_prose(srd):
    creatures = {creature.name: creature for creature in srd}
    assert creatures["Hellhound"].breath.damage.dice == Dice(2, 6)
    assert creatures["Nessian Warhound"].breath.damage.dice == Dice(3, 6)
    assert creatures["Lammasu"].rakes[0].bonus == 12
    assert creatures["Golden Protector (Celestial Half-Dragon Lammasu)"].rakes[0].bonus == 19
    assert creatures["Werebear, Human Form"].grab is None
    assert creatures["Tendriculos"].swallow.damage == (Damage(Dice(2, 6), "acid"),)


def test_true_dragons_by_age(shared, srd):
    dragons = {each.name: each for each in srd if "dragon-from-tables" in codes(each)}
    assert len(dragons) == 10 * 12
    assert all(each.breath and "true dragon" in each.traits for each in dragons.values())
    for dragon, (figures, growth) in zip(dragons.values(), dragon_rows(shared), strict=True):
        read = [dragon.hp, *dragon.abilities.values(), dragon.bab, dragon.grapple]
        read += [dragon.attacks[0].bonus, *dragon.saves.values()]
        assert read == numbers(figures[2])[-1:] + numbers(" ".join(figures[3:14])), dragon.name
        assert f"{dragon.breath.damage.dice} ({dragon.breath.dc})" == figures[14], dragon.name
        armour = numbers(growth[3])
        assert [dragon.ac, dragon.touch, dragon.flat_footed] == [armour[0], *armour[-2:]]
        assert [dragon.initiative] == numbers(growth[2])
    adult = dragons["Black Dragon, Adult"]  # Large, Str 23
    assert (adult.hp, adult.ac, adult.grapple, adult.challenge) == (199, 27, 29, "11")
    assert [(each.name, each.bonus, str(each.damage)) for each in adult.attacks] == [
        ("bite", 24, "2d6+6"),
        ("claw", 19, "1d8+3"),
        ("wing", 19, "1d6+3"),
        ("tail slap", 19, "1d8+9"),
    ]
    assert (len(adult.routines[0]), adult.reach, adult.attacks[0].reach) == (6, 5, 10)
    assert adult.breath == Breath(Damage(Dice(12, 4), "acid"), 23, "line", 80)
    assert [each.amount for each in adult.reductions] == [5]
    assert (adult.spell_resistance, adult.caster_level, "acid" in adult.immunities) == (18, 3, True)


def test_every_imported_creature_finishes_a_fight(shared, srd, prd):
    pasted = imported(shared / "paste")
    fighters = {rules: tussle.find_creature("fighter", rules) for rules in ("3.5", "pf1")}
    for seed, creature in enumerate([*pasted, *srd, *prd.values()]):
        fight = tussle.load(creature, fighters[creature.rules], seed=seed)
        fight.play()
        assert fight.over, creature.name
