"""Russian blocks give the creature that the same block gives in English."""

from dataclasses import asdict

import pytest
from blocks.samples import one

import tussle.text  # noqa: F401 - gives the reader Tussle's own Russian terms
from tussle.readers.blocks import read_blocks

PATHFINDER = """\
Тинный удав КО 5
1600 ПО
НЗ крупный волшебный зверь (водный)
Иниц. +2; Восприятие ночное зрение 60 футов, нюх; Внимание +9
ЗАЩИТА
КБ 18, касание 11, врасплох 16 (+2 Лвк, +7 естественная броня, –1 размер)
ПЗ 57 (6к10+24); быстрое исцеление 2
Стойкость +9, Реакция +7, Воля +3
СУ 5/серебро; Невосприимчивость яд, холод; Устойчивость огонь 10; УкМ 16
АТАКА
Скорость 20 футов, плавание 40 футов
В ближнем бою укус +10 (1к8+5/19–20 плюс захват и яд), 2 когтя +10 (1к6+5)
Занимаемое пространство 10 футов; Зона досягаемости 5 футов (10 футов с укусом)
Особые атаки удушение (2к6+5), наскок, полосование (2 когтя +10, 1к6+5)
ПАРАМЕТРЫ
Сил 20, Лвк 15, Вын 18, Инт 4, Мдр 12, Хар 7
БМА +6; МБМ +12 (+16 захват); ЗБМ 24 (нельзя сбить с ног)
Черты Боевые рефлексы, Мощная атака
Навыки Внимание +9, Скрытность +6
ОСОБЫЕ СПОСОБНОСТИ
Яд (Экс) Укус — ранение; испытание Стойкость СЛ 17; частота 1/раунд в течение 6 раундов; \
эффект 1к2 урона Силе; излечение 2 испытания подряд.
"""
PATHFINDER_IN_ENGLISH = """\
Тинный удав CR 5
NE Large magical beast (aquatic)
Init +2; Senses darkvision 60 ft., scent; Perception +9
AC 18, touch 11, flat-footed 16 (+2 Dex, +7 natural, -1 size)
hp 57 (6d10+24); fast healing 2
Fort +9, Ref +7, Will +3
DR 5/silver; Immune poison, cold; Resist fire 10; SR 16
Speed 20 ft., swim 40 ft.
Melee bite +10 (1d8+5/19-20 plus grab and poison), 2 claws +10 (1d6+5)
Space 10 ft.; Reach 5 ft. (10 ft. with bite)
Special Attacks constrict (2d6+5), pounce, rake (2 claws +10, 1d6+5)
Str 20, Dex 15, Con 18, Int 4, Wis 12, Cha 7
Base Atk +6; CMB +12 (+16 grapple); CMD 24 (can't be tripped)
Feats Combat Reflexes, Power Attack
Skills Perception +9, Stealth +6
Poison (Ex) Bite—injury; save Fort DC 17; frequency 1/round for 6 rounds; effect 1d2 Str; \
cure 2 consecutive saves.
"""
THIRD = """\
Огромный дракон
Огромный дракон (земля)
Кости хитов: 8к12+32 (84 хита)
Инициатива: +1
Скорость: 30 фт. (6 клеток), полёт 60 фт.
Класс Доспеха: 19 (–2 размер, +1 Лов, +10 природный), касание 9, застигнут врасплох 18
Базовая атака/Захват: +8/+23
Атака: Укус +13 в ближнем бою (2к6+7 плюс яд)
Полная атака: Укус +13 в ближнем бою (2к6+7 плюс яд) и 2 щупальца +8 в ближнем бою (1к8+3)
Пространство/Досягаемость: 15 фт./10 фт.
Специальные атаки: Улучшенный захват, сжатие 1к8+7, яд
Специальные качества: Тёмное зрение 60 фт., снижение урона 5/магия, иммунитет к огню и сну
Спасброски: Стойкость +10, Рефлекс +7, Воля +7
Характеристики: Сил 25, Лов 12, Тел 19, Инт 6, Мдр 12, Хар 9
Навыки: Внимание +8, Слух +7
Черты: Мощная атака, Улучшенный захват
Мировоззрение: Обычно хаотично-злой
Уровень вызова: 7

Он живёт на болотах и не любит, когда его будят.

Улучшенный захват (Экс): Для этого дракон должен попасть обоими щупальцами по противнику \
Среднего размера или меньше.
Яд: Ранение, Стойкость СЛ 18, первичный и вторичный урон 1к6 Тел.
"""
THIRD_IN_ENGLISH = """\
Огромный дракон
Huge Dragon (Earth)
Hit Dice: 8d12+32 (84 hp)
Initiative: +1
Speed: 30 ft. (6 squares), fly 60 ft.
Armor Class: 19 (-2 size, +1 Dex, +10 natural), touch 9, flat-footed 18
Base Attack/Grapple: +8/+23
Attack: Bite +13 melee (2d6+7 plus poison)
Full Attack: Bite +13 melee (2d6+7 plus poison) and 2 tentacles +8 melee (1d8+3)
Space/Reach: 15 ft./10 ft.
Special Attacks: Improved grab, constrict 1d8+7, poison
Special Qualities: Darkvision 60 ft., damage reduction 5/magic, immunity to fire and sleep
Saves: Fort +10, Ref +7, Will +7
Abilities: Str 25, Dex 12, Con 19, Int 6, Wis 12, Cha 9
Skills: Spot +8, Listen +7
Feats: Power Attack, Improved Grapple
Alignment: Usually chaotic evil
Challenge Rating: 7

Improved Grab (Ex): It must hit a Medium or smaller opponent with both tentacles.
Poison (Ex): Injury, Fortitude DC 18, initial and secondary damage 1d6 Con.
"""


def differences(text, english):
    ours, theirs = asdict(one(text)), asdict(one(english))
    return {key: (ours[key], theirs[key]) for key in ours if ours[key] != theirs[key]}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        *(("КБ 18", f"{label} 18") for label in ("КЗ", "КД:", "Класс Защиты", "**Класс брони**")),
        *(("ПЗ 57", f"{label} 57") for label in ("хиты", "Хиты:", "ХП", "Пункты здоровья")),
        ("Лвк", "Лов"),
        ("Вын", "Тел"),
        ("Сил 20, Лвк 15", "Сила: 20, Ловкость: 15"),
        ("1к", "1d"),
        ("1к", "1д"),
        (" футов", " фт."),
        (" футов", "фт"),
        ("\n", "\n\n"),
        ("\nАТАКА", ".\nНападение"),
        ("В ближнем бою укус", "Ближний бой: зазубренные челюсти"),
        ("Стойкость +9, Реакция", "Спасброски: Стойк. +9, Реф."),
        (" КО 5\n1600 ПО", "\nКласс опасности: 5"),
        ("зрение 60 футов", "зрение 18 м"),
        ("В ближнем бою укус", "Ближний бой очень длинные острые челюсти"),
        ("НЗ крупный", "Нейтрально-злой большой"),
    ],
)
def test_pathfinder(old, new):
    assert differences(PATHFINDER.replace(old, new), PATHFINDER_IN_ENGLISH) == {}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        ("Кости хитов:", "КЗ:"),
        ("Кости хитов:", "Кубики Жизни\t"),
        ("Класс Доспеха:", "Класс Защиты (AC)"),
        ("\nОгромный дракон (", "\nРазмер/Тип: Огромный дракон ("),
        ("Базовая атака/Захват: +8/+23", "ББА +8; Борьба +23"),
        (" в ближнем бою", " бл.бой"),
        (" в ближнем бою", " рукопашная"),
    ],
)
def test_third_edition(old, new):
    assert differences(THIRD.replace(old, new), THIRD_IN_ENGLISH) == {}


def test_what_is_not_understood_stays_in_russian():
    prose = "Раз в день удав поёт, и все, кто его слышит, забывают свои имена."
    text = PATHFINDER.replace("наскок,", "огненная песня,") + f"Огненная песня (Св) {prose}"
    assert [(each.name, each.text) for each in one(text).reminders] == [("огненная песня", prose)]


def test_a_poison_with_a_condition_of_its_own_is_a_reminder_in_its_own_words():
    prose = "Ранение, Стойкость СЛ 18, если жертва спит, то она видит кошмары."
    dragon = one(THIRD.partition("Яд:")[0] + f"Яд: {prose}")
    assert "poison" not in [feature.kind for feature in dragon.features]
    assert prose in [each.text for each in dragon.reminders]


def test_spells_keep_their_headings():
    lists = "Псевдозаклинания (УЗ 6)\n3/день — огненный шар (СЛ 16)\n1/день — танец костей, сон\n"
    spells = one(PATHFINDER.replace("ПАРАМЕТРЫ", lists + "ПАРАМЕТРЫ")).spells
    assert [(each.name, each.uses) for each in spells] == [
        ("fireball", 3),
        ("танец костей", 1),
        ("sleep", 1),
    ]


def test_the_size_modifier_settles_what_small_means():
    text = PATHFINDER.replace("крупный", "маленький").replace("–1 размер", "+2 размер")
    assert one(text).size == -2


def test_blocks_of_both_editions_in_one_text():
    found = read_blocks(f"{THIRD}\n{PATHFINDER}")
    assert [(c.name, c.rules) for c in found] == [
        ("Огромный дракон", "3.5"),
        ("Тинный удав", "pf1"),
    ]


def test_a_fifth_edition_block_is_refused():
    text = "Кабан\nКласс Доспеха 11\nХиты 11 (2к8 + 2)\nЧувства пассивное Восприятие 9"
    assert [error.code for error in read_blocks(text)] == ["block-of-other-edition"]
