"""Channel energy: a burst of 30 ft that heals or harms, and the feats that spend it otherwise."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.effects import Save
from tussle.model.features import Feature
from tussle.rules.d20.body.checks import SAVE, save_bonus
from tussle.rules.d20.body.immunities import is_unliving
from tussle.rules.d20.feature_rule import (
    FeatureRule,
    feature_of_kind,
    has_feature,
    is_granted,
    register,
)
from tussle.rules.d20.features.feat_actions import USES_FEAT, lacks_feature, left_of, spend, used_up
from tussle.rules.d20.features.undead_sway import (
    TURNED,
    TURNING,
    command,
    is_undead,
    reached,
    resistance,
    undead_foes,
)
from tussle.rules.d20.harm.damage import DAMAGE_ROLL, hurt
from tussle.rules.d20.harm.effects import HEALING_ROLL, apply_effect
from tussle.rules.d20.harm.health import heal
from tussle.rules.d20.harm.lasting import end_invisibility, swap_effect
from tussle.rules.pf1 import NAME

CHANNEL: Final = "feature.channel-positive-energy"

_POSITIVE: Final = "channel positive energy"
_NEGATIVE: Final = "channel negative energy"
_RADIUS: Final = 30


def channel_of(owner: Combatant) -> Feature | None:
    return feature_of_kind(owner, _POSITIVE) or feature_of_kind(owner, _NEGATIVE)


def pool_of(owner: Combatant, channel: Feature) -> tuple[Feature, int]:
    """What a use comes out of, and how many it takes: a paladin pays two of lay on hands."""
    hands = feature_of_kind(owner, "lay on hands")
    return (hands, 2) if hands is not None and not channel.uses else (channel, 1)


def channels_left(owner: Combatant) -> int | None:
    channel = channel_of(owner)
    if channel is None:
        return None
    pool, price = pool_of(owner, channel)
    left = left_of(owner, pool.kind, pool.uses)
    return None if left is None else left // price


def channel_dc(channel: Feature) -> int:
    return 0 if channel.effect is None or channel.effect.save is None else channel.effect.save.dc


def resists_channel(table: Table, state: State, target: Combatant, dc: int) -> bool:
    bonus = save_bonus(state, target, "will", table.listening)
    bonus.add("channel resistance", resistance(target), CHANNEL)
    return bool(table.check(SAVE, target, bonus, table.dc(dc)))


class ChannelAction(ActionRule):
    """`targets` names those within the burst, in place of the map."""

    rule: str = CHANNEL
    tags: frozenset[Tag] = tagged("hostile", "special-ability")
    needs: tuple[str, ...] = ()  # features, beside the channelling itself

    def channel(self, actor: Combatant) -> Feature:
        found = channel_of(actor)
        assert found is not None
        return found

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [] if self.impossible(state, actor, Action(self.kind)) else [Action(self.kind)]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        for kind in self.needs if channel_of(actor) else [_POSITIVE]:
            if not has_feature(actor, kind):
                return lacks_feature(actor, kind, self.rule)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        pool, price = pool_of(actor, self.channel(actor))
        return used_up(actor, pool.kind, pool.uses, self.rule, price)

    def uses_left(self, actor: Combatant, action: Action) -> int | None:
        return channels_left(actor)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        channel = self.channel(actor)
        pool, price = pool_of(actor, channel)
        table.note(
            USES_FEAT, actor, feature=self.needs[-1] if self.needs else channel.kind, rule=self.rule
        )
        spend(table, actor, pool.kind, pool.uses, price)
        self.release(table, state, actor, action)

    def release(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        raise NotImplementedError


class Burst(ChannelAction):
    def __init__(self, heals: bool) -> None:
        self.heals = heals
        self.kind = "channel-to-heal" if heals else "channel-to-harm"

    def caught(self, state: State, actor: Combatant, action: Action) -> list[Combatant]:
        """With Selective Channeling it leaves out those whom it would rather not reach."""
        on_undead = self.heals == (self.channel(actor).kind == _NEGATIVE)
        caught = [
            other
            for other in reached(state, actor, _RADIUS, action)
            if (is_undead(other) if on_undead else not is_unliving(other))
            if self.heals or other is not actor
        ]
        if not is_granted(actor, "channels-selectively"):
            return caught
        unwanted = [other.name for other in caught if (other.side == actor.side) != self.heals]
        left_out = unwanted[: max(0, actor.creature.modifier("cha"))]
        return [other for other in caught if other.name not in left_out]

    def release(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        channel, caught = self.channel(actor), self.caught(state, actor, action)
        assert channel.dice is not None
        energy = "negative" if channel.kind == _NEGATIVE else "positive"
        roll = HEALING_ROLL if self.heals else DAMAGE_ROLL
        amount = table.damage(
            roll, actor, channel.dice, table.tally(energy, channel.dice.bonus), None
        )
        for other in caught:
            if self.heals:
                heal(table, state, other, amount, CHANNEL)
            else:
                taken = (
                    amount // 2
                    if resists_channel(table, state, other, channel_dc(channel))
                    else amount
                )
                hurt(table, state, actor, other, taken, energy, because=CHANNEL)
        if not self.heals:
            end_invisibility(table, state, actor)


class TurnUndead(ChannelAction):
    kind: str = "turn-undead"
    rule: str = TURNING
    needs: tuple[str, ...] = (_POSITIVE, "turn undead")

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not undead_foes(state, actor, _RADIUS, action):
            return Refusal(TURNING, "no-undead-near", feet=_RADIUS)
        return super().refusal(state, actor, action)

    def release(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        dc = channel_dc(self.channel(actor))
        for foe in undead_foes(state, actor, _RADIUS, action):
            if not resists_channel(table, state, foe, dc):
                self.sway(table, state, actor, foe, dc)

    def sway(self, table: Table, state: State, actor: Combatant, foe: Combatant, dc: int) -> None:
        apply_effect(table, state, actor, [foe], TURNED)
        if "int" in foe.creature.abilities:  # it has a new save each round
            turned = replace(TURNED, save=Save("will", dc - resistance(foe)), save_ends=True)
            for active in foe.effects:
                if active.effect.name == TURNED.name:
                    swap_effect(foe, active, replace(active, effect=turned))


class CommandUndead(TurnUndead):
    kind: str = "command-undead"
    needs: tuple[str, ...] = (_NEGATIVE, "command undead")

    def sway(self, table: Table, state: State, actor: Combatant, foe: Combatant, dc: int) -> None:
        command(table, actor, foe, actor.creature.caster_level or actor.creature.hit_dice)


class ChannelEnergy(FeatureRule):
    kind: str = _POSITIVE

    def actions(self) -> list[ActionRule]:
        return [Burst(True), Burst(False), TurnUndead(), CommandUndead()]


register(ChannelEnergy(), NAME)
