"""A fight as the game master sees it, and as the players do."""

from typing import Any

from pydantic import BaseModel, Field

from tussle.web.schemas.common import Keys, Problem, Square, Term
from tussle.web.schemas.library import CreatureSheet


class FightCard(BaseModel):
    id: int
    title: str
    rules: str
    round: int
    over: bool
    changed: str = Field(description="ISO 8601, in UTC.")


class Revision(BaseModel):
    revision: int


class LogLine(BaseModel):
    step: int = Field(description="The input that brought it about, counted from 0.")
    text: str
    level: int = Field(description="0 a round's heading, 1 a turn's, 2 what happens in it.")
    type: str
    rule: str
    setting: str
    arithmetic: list[str]
    detail: bool = Field(description="For those who ask for the full arithmetic.")
    secret: bool = Field(description="The players' view leaves it out.")


class Log(BaseModel):
    lines: list[LogLine]
    earlier: int | None = Field(description="Ask for the log `before` this to read further back.")


class Badge(BaseModel):
    """A condition or an effect."""

    id: str
    label: str
    rounds: int | None = None
    note: str = Field(default="", description="For the game master: its next save or harm.")
    harmful: bool = Field(default=False, description="For the game master: it goes on hurting.")
    remove: str = Field(
        default="", description="The kind of ruling that takes it off, with `id` as name."
    )


class SpellView(BaseModel):
    label: str
    level: int
    group: str = Field(description="Its level or its frequency, as on the sheet.")
    text: str = Field(description="What it does.")
    automated: bool
    aimed_at_square: bool = Field(description="It may be cast with `to` in place of a target.")


class OptionView(BaseModel):
    id: str = Field(description="Its key in the odds.")
    action: Keys = Field(description="Send it to `act` as it is, or with toggles in `options`.")
    label: str
    verb: str = Field(description="The label without the target.")
    target: str
    cost: Term
    rule: str
    lacks: str = Field(description="What to add: a `square` as `to`, its `targets`, or nothing.")
    roll: str
    refusal: Problem | None
    uses_left: int | None = Field(description="Until a rest; null where there is no limit.")
    spell: SpellView | None


class CombatantView(BaseModel):
    name: str
    label: str
    side: str
    hp: int
    max_hp: int
    temporary_hp: int
    nonlethal: int
    ac: int = Field(description="As it stands, against a bystander's melee attack.")
    health: Term
    down: bool
    present: bool
    expected: bool = Field(description="Yet to arrive.")
    initiative: int | None
    conditions: list[Badge]
    wielding: list[Term]
    unnoticed_by: list[str]
    hidden: bool = Field(description="None of the players' side has noticed it.")
    only_heard: bool = Field(description="The players know only that something is there.")
    alias: str = Field(description="What the players know it as, if not by its name.")
    player: bool
    aware: bool
    dice: str
    reactions: str
    offers: list[OptionView] = Field(description="What it may do now, out of its turn.")


class Token(BaseModel):
    name: str
    x: int
    y: int
    span: int = Field(description="The side of its space, in squares.")
    height: int


class HazardView(BaseModel):
    label: str
    squares: list[Square]


class LightView(BaseModel):
    at: Square
    radius: int = Field(description="In feet.")


class MapView(BaseModel):
    tokens: list[Token]
    walls: list[Square]
    doors: list[Square] = Field(description="A shut door is among the walls too.")
    difficult: list[Square]
    hazards: list[HazardView]
    lights: list[LightView] = []
    zones: list[HazardView] = Field(default=[], description="Areas that last, such as a web.")
    reach: list[Square] = Field(default=[], description="What whoever's turn it is can strike.")


class HoldView(BaseModel):
    holder: str
    victim: str
    kind: str
    pinner: str
    text: str


class ArmorView(BaseModel):
    defender: str
    attacker: str
    total: int
    text: str
    arithmetic: str


class QuestionView(BaseModel):
    kind: str = Field(description="check, total, contest, dice, damage, chance, pick or choice.")
    purpose: str
    creature: str
    text: str
    rule: str
    roll: str = Field(description="Such as “d20+7 against AC 15”; empty for a choice.")
    count: int = Field(description="Of dice; 0 for a choice.")
    sides: int
    bonus: int
    arithmetic: list[str]
    answers: list[Term] = Field(description="The options, or the outcomes told without a die.")
    also: list[str] = Field(
        description="For initiative and the sighting: who will be asked the same next, in order."
    )
    skill: str = Field(description="What the bonus is, such as “Spot”.")
    secret: bool


class ReminderView(BaseModel):
    label: str
    text: str


class Options(BaseModel):
    actor: str
    options: list[OptionView]
    toggles: dict[str, list[Term]] = Field(
        description="The `options` worth offering for each kind."
    )
    moves: list[Term] = Field(description="The kinds that take a square as `to`.")
    reminders: list[ReminderView] = Field(description="The actor's abilities that are not played.")


class Awareness(BaseModel):
    name: str
    aware: bool
    why: list[str]


class OpeningView(BaseModel):
    distance: int | None = Field(description="Between the sides, in feet.")
    text: str
    awareness: list[Awareness]


class SceneView(BaseModel):
    text: str
    data: Keys


class FightView(BaseModel):
    id: int
    revision: int
    title: str
    rules: str
    edition: str
    seed: int
    phase: str = Field(description="opening, surprise, regular or over.")
    heading: str = Field(description="Such as “Round 2”.")
    round: int
    current: str | None
    left: list[Term] = Field(description="The actions left in the turn in hand.")
    winner: str | None
    can_undo: bool
    can_redo: bool
    party: int | None
    players_side: str
    sides: list[Term]
    preset: str
    settings: dict[str, str]
    scene: SceneView
    opening: OpeningView | None
    combatants: list[CombatantView] = Field(description="In the order of initiative.")
    holds: list[HoldView]
    scheduled: list[str]
    map: MapView | None
    question: QuestionView | None
    actions: Options | None = Field(description="None at a question and after the end.")
    log: Log = Field(description="Its latest part.")


class OpenedFile(FightView):
    guessed_encoding: str = Field(description="Empty for Unicode, or where one was named.")


class CombatantDetail(BaseModel):
    name: str
    spent: str = Field(description="Its spent spells and uses, in words.")
    sheet: CreatureSheet
    armor: list[ArmorView] = Field(description="Its AC against each foe.")
    reach: list[Square]


class Chance(BaseModel):
    fraction: str
    probability: float
    label: str = Field(description="Such as “46%”.")
    text: str


class OddsView(BaseModel):
    revision: int
    odds: dict[str, Chance] = Field(description="By the option's id, where it can fail.")
    rolls: dict[str, str] = Field(description="The roll of each, with the toggles applied.")


class Suggestion(BaseModel):
    action: Keys
    label: str
    probability: float = Field(description="That the actor's side wins.")
    text: str
    remark: str = Field(description="Such as “best” or “the default tactic”.")


class AdviceView(BaseModel):
    revision: int
    actor: str
    text: str
    suggestions: list[Suggestion] = Field(description="The best first.")
    not_automated: list[str] = Field(description="A heading and its lines, or nothing.")


class Bar(BaseModel):
    label: str
    value: float
    text: str


class Chart(BaseModel):
    id: str
    title: str
    maximum: float = Field(description="The value of a full bar.")
    bars: list[Bar]


class VerdictView(BaseModel):
    played: str = Field(description="`everything`, `main-weapons` or `not-main-weapons`.")
    lines: list[str] = Field(description="The verdict, then what else was left out.")


class SimulationView(BaseModel):
    id: int
    state: str = Field(description="running, done, cancelled or failed.")
    done: int
    count: int
    text: str
    not_automated: list[str] = Field(description="A heading and its lines, or nothing.")
    verdict: VerdictView | None
    charts: list[Chart]
    result: dict[str, Any] | None = Field(description="As `tussle simulate --json` prints it.")


class Numbers(BaseModel):
    hp: int
    max_hp: int
    temporary_hp: int
    nonlethal: int
    initiative: int | None


class SeenCombatant(BaseModel):
    name: str
    label: str
    own: bool
    health: Term
    down: bool
    conditions: list[Badge]
    numbers: Numbers | None = Field(description="For the players' own side alone.")


class SeenLine(BaseModel):
    type: str = Field(description="turn for a turn's heading; otherwise empty.")
    text: str
    level: int


class PlayersView(BaseModel):
    """All that the players' side knows of the fight on the table."""

    heading: str
    current: str | None = None
    prompt: str = Field(default="", description="What one of their own is being asked.")
    heard: bool = Field(default=False, description="Something is there that they have not seen.")
    combatants: list[SeenCombatant] = []
    holds: list[HoldView] = []
    map: MapView | None = None
    log: list[SeenLine] = []
