"""Creatures, parties, effects and the catalogue."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from tussle.model.limits import MAX_COMBATANTS
from tussle.web.schemas.common import Keys, Name, Number, Problem, Request, Term


class RuleEntry(BaseModel):
    id: str
    title: str
    text: str
    origin: str
    settings: list[str]


class SettingEntry(BaseModel):
    id: str
    question: str
    label: str = Field(description="Its short name.")
    values: list[Term]
    presets: dict[str, str] = Field(description="Its value under each preset.")


class RulingEntry(BaseModel):
    """What the game master may do at any time, and the fields of an action that it reads."""

    kind: str
    label: str
    names: list[Term] = Field(description="The values of `name`, where they are few.")
    options: list[Term]
    needs_targets: bool
    brings: str = Field(description="effect, creature, scene, settings, combatants or empty.")


class FeatureKind(Term):
    """An entry of the registry, as a form needs it."""

    key: str = Field(description="Of the creature file: features, feats, traits or its own.")
    usual: Keys = Field(description="What the entry gives, in the keys of a feature.")
    figures: list[str] = Field(description="The keys of its own table, or that its rule needs.")


class Catalogue(BaseModel):
    rules: str
    editions: list[Term]
    presets: list[Term]
    terrains: list[Term]
    scene_conditions: list[Term]
    conditions: list[Term]
    sizes: list[Term]
    saves: list[Term]
    energies: list[Term]
    costs: list[Term]
    triggers: list[Term]
    moments: list[Term]
    footings: list[Term]
    stats: list[Term]
    bonus_types: list[Term]
    tactics: list[Term]
    dice_controls: list[Term]
    reaction_controls: list[Term]
    rulings: list[RulingEntry]
    settings: list[SettingEntry]
    rule_book: list[RuleEntry]
    features: list[FeatureKind]
    feature_triggers: list[Term]
    feature_costs: list[Term]
    damage_kinds: list[Term] = Field(description="What may follow the dice: fire, con, wis drain.")
    shapes: list[Term]
    tags: list[Term]
    figures: list[Term] = Field(description="The edition's own, as keys of the creature file.")
    skills_example: str
    groups: list[Term] = Field(description="Whom an effect may be limited to, besides types.")


class Example(BaseModel):
    id: str
    title: str
    rules: str
    edition: str
    text: str


class CreatureCard(BaseModel):
    name: str
    label: str
    rules: str
    subtitle: str
    challenge: str
    hp: int
    ac: int
    automated: list[str]


class SheetRow(BaseModel):
    label: str
    lines: list[str]


class Figure(BaseModel):
    path: list[str] = Field(description="Its keys in `data`.")
    label: str
    value: int | None


class FigureGroup(BaseModel):
    label: str
    figures: list[Figure]


class FeatureView(BaseModel):
    kind: str = Field(description="Empty for a homemade one.")
    key: str = Field(description="Where the creature's `data` has it.")
    label: str
    text: str
    data: Keys = Field(description="Its table in full.")


class CreatureSheet(CreatureCard):
    groups: list[list[SheetRow]] = Field(description="The creature as it was understood.")
    warnings: list[str]
    data: Keys = Field(description="The keys of the creature file: edit them and send them back.")
    source: str = Field(description="The same as the text of a creature file.")
    figures: list[FigureGroup] = Field(description="The usual numbers in `data`, for a form.")
    features: list[FeatureView]
    limbs: list[Term] = Field(description="The names of its attacks.")
    weapons: list[Term] = Field(description="What it may start a fight `wielding`.")


class Paste(Request):
    text: str
    rules: Name | None = None


class Reading(BaseModel):
    creatures: list[CreatureSheet]
    guessed_encodings: list[str] = Field(description="Of the files that are not Unicode.")
    errors: list[Problem]


class CreatureQuery(Request):
    creature: Name | Keys = Field(description="A name, or the keys of the creature file.")
    rules: Name | None = None
    convert: bool = Field(default=False, description="Move it to `rules` from its own edition.")
    before: Keys | None = Field(
        default=None, description="Its keys before an edit, which what was derived then follows."
    )
    typed: list[Name] = Field(
        default=[], max_length=1_000, description="The keys set in that edit, such as `saves.ref`."
    )


class NewCreatures(Request):
    creatures: list[Keys] = Field(max_length=5_000)
    rules: Name | None = None
    overwrite: bool = False


class SavedCreature(BaseModel):
    creature: CreatureCard
    outcome: str = Field(description="added, unchanged, replaced or kept.")


Ability = Literal["str", "dex", "con", "int", "wis", "cha"]


class NewMember(Request):
    creature: Name | Keys
    name: Name = ""
    hp: Annotated[Number, Field(ge=-999)] | None = Field(
        default=None, description="If it is wounded."
    )
    nonlethal: Annotated[Number, Field(ge=0)] = 0
    ability_damage: dict[Ability, Annotated[Number, Field(ge=0, le=999)]] = Field(default={})
    ability_drain: dict[Ability, Annotated[Number, Field(ge=0, le=999)]] = Field(default={})
    negative_levels: Annotated[Number, Field(ge=0, le=999)] = 0
    spent: dict[Name, Annotated[Number, Field(ge=0, le=999)]] = Field(
        default={}, description="Spells, slots and uses, by name. Those that it lacks are dropped."
    )
    afflictions: list[Keys] = Field(default=[], max_length=100, description="As effects.")
    initiative: Number | None = Field(default=None, description="Rolled ahead, for the next fight.")


class NewParty(Request):
    name: Annotated[Name, Field(min_length=1)]
    rules: Name = "3.5"
    members: list[NewMember] = Field(min_length=1, max_length=MAX_COMBATANTS)
    revision: Number | None = Field(
        default=None, description="Of the party that this replaces. A stale one gets 409."
    )


class Affliction(BaseModel):
    label: str
    text: str


class Member(BaseModel):
    name: str
    label: str
    hp: int
    max_hp: int
    nonlethal: int
    ability_damage: dict[str, int] = Field(description="Lost Constitution lowers `hp` further.")
    weakened: str = Field(description="The ability damage in words, such as “Con −2”.")
    ability_drain: dict[str, int]
    negative_levels: int
    drained: str = Field(description="The drain and the negative levels in words.")
    spent: dict[str, int]
    spent_text: str
    afflictions: list[Keys]
    afflicted: list[Affliction] = Field(description="The same in words.")
    initiative: int | None
    dead: bool
    creature: CreatureSheet


class Party(BaseModel):
    id: int
    name: str
    rules: str
    members: list[Member]
    revision: int


class PartyMove(Request):
    rules: Name
    revision: Number | None = None
    dry_run: bool = Field(default=False, description="Only show how it would come out.")


class Dispute(BaseModel):
    """A member whose wounds have changed both in the fight and, since, in the party."""

    saved: Member
    fought: Member


class CarryPlan(BaseModel):
    party: Party | None = Field(description="None where the players' side will become one.")
    disputed: list[Dispute]
    guests: list[Member] = Field(description="They fought for the party, and are not in it.")


class PreRolled(Request):
    totals: dict[Name, Number] = Field(default={}, description="By name. The others are rolled.")


class EffectEntry(BaseModel):
    name: str
    label: str
    text: str = Field(description="What it does.")
    radius: int
    saved: bool = Field(description="The user's own, not a bundled one.")
    data: Keys


class NewEffect(Request):
    effect: Keys


class Room(BaseModel):
    """How the players reach their view. The QR code is at /api/room/qr.svg."""

    lan: bool
    players_url: str
    master_url: str
