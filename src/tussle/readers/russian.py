"""The Russian words that people type into a creature file or a party's spreadsheet."""

import re
from collections.abc import Callable
from typing import Final

# `tussle.text` sets this to give the Russian of each game term, by its English.
own_terms: Callable[[], dict[str, str]] = dict


def _pairs(table: str) -> dict[str, str]:
    """Rows are `english: spelling/spelling`."""
    rows = (" ".join(row.split()).split(": ") for row in table.split(","))
    return {spelling: english for english, spellings in rows for spelling in spellings.split("/")}


SIZES: Final = _pairs(
    """fine: мельчайший, diminutive: миниатюрный, tiny: крошечный, small: маленький/небольшой,
    medium: средний, large: большой/крупный, huge: огромный, gargantuan: исполинский,
    colossal: колоссальный"""
)
FEATS: Final = _pairs(
    """cleave: рассечение, great cleave: великое рассечение, combat casting: боевое колдовство,
    combat reflexes: боевые рефлексы, diehard: живучесть, improved grapple: улучшенная борьба,
    improved trip: улучшенная подсечка,
    improved disarm: улучшенное разоружение/улучшенное обезоруживание,
    improved unarmed strike: улучшенный безоружный удар, mobility: подвижность,
    point blank shot: выстрел в упор, power attack: мощная атака, precise shot: точный выстрел,
    quick draw: быстрое выхватывание, run: бег, evasion: увёртливость/увертливость,
    uncanny dodge: невероятное уклонение, monk: монах, pounce: напрыгивание/наскок"""
)
COLUMNS: Final = _pairs(
    """name: имя/персонаж/имя персонажа/герой/название, rules: правила/редакция/система,
    hit-dice: уровень/ур/кости здоровья, size: размер, speed: скорость,
    hp: хиты/хп/пз/оз/здоровье/пункты здоровья/очки здоровья/хитпоинты/жизни,
    ac: кз/кд/кб/класс защиты/класс доспеха/класс брони/защита,
    touch: касание/кз касание/кз касания/кз при касании/кз от касания/кд касание,
    flat-footed: врасплох/кз врасплох/застигнут врасплох/кд врасплох,
    initiative: инициатива/иниц/инит, bab: бба/бма/базовая атака/базовый бонус атаки,
    grapple: борьба/захват, cmb: мбм, cmd: збм, str: сила/сил, dex: ловкость/лов/лвк,
    con: телосложение/тел/выносливость/вын, int: интеллект/инт, wis: мудрость/мдр/муд,
    cha: харизма/хар/обаяние, fort: стойкость, ref: реакция/рефлекс/рефлексы, will: воля,
    attack: атака/атаки/ближний бой, ranged: дальний бой/дальняя атака,
    full-attack: полная атака, weapon: оружие, bonus: бонус атаки/бонус/попадание,
    damage: урон/повреждения, critical: крит,
    sneak-attack: подлая атака/скрытая атака/коварная атака,
    feats: черты, traits: особенности, skills: навыки, senses: чувства, gear: снаряжение,
    weight: вес, spells: заклинания, caster-level: уровень заклинателя, spot: внимание,
    listen: слух, hide: маскировка/прятаться,
    move silently: бесшумное передвижение/бесшумность/тихий шаг,
    sense motive: проницательность, bluff: блеф/обман, escape artist: изворотливость,
    perception: восприятие, stealth: скрытность, concentration: концентрация,
    acrobatics: акробатика, athletics: атлетика, heal: лечение,
    notes: игрок/класс/раса/заметки/примечания/примечание/опыт/мировоззрение/номер"""
)
ATTACK_WORDS: Final = _pairs(
    """longsword: длинный меч, short sword: короткий меч, greatsword: двуручный меч, sword: меч,
    bastard sword: полуторный меч, dagger: кинжал, knife: нож, rapier: рапира, sickle: серп,
    scimitar: скимитар/сабля, falchion: фальшион, battleaxe: боевой топор, axe: топор,
    greataxe: секира/двуручный топор, warhammer: боевой молот, hammer: молот, mace: булава,
    heavy mace: тяжелая булава, light mace: легкая булава, morningstar: моргенштерн,
    club: дубина/дубинка, greatclub: палица, quarterstaff: боевой посох/посох, flail: цеп,
    spear: копье, longspear: длинное копье, shortspear: короткое копье, halberd: алебарда,
    glaive: глефа, scythe: коса, trident: трезубец, javelin: метательное копье/дротик,
    longbow: длинный лук, shortbow: короткий лук, bow: лук, crossbow: арбалет, sling: праща,
    light crossbow: легкий арбалет, heavy crossbow: тяжелый арбалет,
    unarmed strike: безоружный удар/кулак, bite: укус, claw: коготь/когтя/когти,
    tentacle: щупальце/щупальца, and: и, or: или, plus: плюс, fire: огонь/огнем,
    cold: холод/холодом, acid: кислота/кислотой, nonlethal: нелетальный/несмертельный"""
)


def attack_in_english(text: str) -> str:
    """ "Длинный меч +9 (1к8+5)" is "longsword +9 (1d8+5)". Other words stay as they are."""
    if not re.search("[а-яА-Я]", text):
        return text
    text = re.sub(r"(?<![^\W\d])[кд](?=\d)", "d", text.lower())
    text = re.sub(r"(?<![^\W\d])х(?=\d)", "x", text)
    words = "|".join(sorted(ATTACK_WORDS, key=len, reverse=True)).replace("е", "[её]")
    return re.sub(rf"\b(?:{words})\b", lambda word: ATTACK_WORDS[word[0].replace("ё", "е")], text)
