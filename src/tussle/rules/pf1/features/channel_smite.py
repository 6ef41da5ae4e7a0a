"""Channel Smite: a use of channelled energy rides on one melee attack."""

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Damage
from tussle.model.features import Feature
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.body.immunities import is_unliving
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.features.feat_actions import DeclaredAttack, spend, used_up
from tussle.rules.d20.features.undead_sway import is_undead
from tussle.rules.d20.harm.damage import hurt, roll_part
from tussle.rules.d20.turns.costs import SWIFT, cost_refusal, pay
from tussle.rules.pf1 import NAME
from tussle.rules.pf1.features.channel_energy import (
    CHANNEL,
    channel_dc,
    channel_of,
    channels_left,
    pool_of,
    resists_channel,
)


class ChannelSmite(FeatureRule):
    kind: str = "channel smite"

    def actions(self) -> list[ActionRule]:
        return [ChargedBlow()]

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        return "channel-smite" in hit.flags

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, target = state.get(step.actor), state.get(step.target)
        channel = channel_of(owner)
        if channel is None or channel.dice is None or not is_there(target):
            return
        energy = channel.kind.split()[1]
        if is_undead(target) if energy == "positive" else not is_unliving(target):
            amount = roll_part(table, owner, target, Damage(channel.dice, energy))
            saved = resists_channel(table, state, target, channel_dc(channel))
            hurt(
                table,
                state,
                owner,
                target,
                amount // 2 if saved else amount,
                energy,
                because=CHANNEL,
            )


class ChargedBlow(DeclaredAttack):
    kind: str = "channel-smite"
    feat: str = "channel smite"
    rule: str = CHANNEL

    def most_uses(self, actor: Combatant) -> int:
        return 0  # it spends those of the channelling

    def uses_left(self, actor: Combatant, action: Action) -> int | None:
        return channels_left(actor)

    def target_refusal(self, state: State, actor: Combatant, target: Combatant) -> Refusal | None:
        channel = channel_of(actor)
        if channel is None:
            return Refusal(CHANNEL, "no-such-feature", actor=actor.name, feature="channel energy")
        pool, price = pool_of(actor, channel)
        return used_up(actor, pool.kind, pool.uses, CHANNEL, price) or cost_refusal(
            state, actor, SWIFT
        )

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        channel = channel_of(actor)
        if channel is not None:
            pool, price = pool_of(actor, channel)
            spend(table, actor, pool.kind, pool.uses, price)
        pay(state, actor, SWIFT)
        super().perform(table, state, actor, action)


register(ChannelSmite(), NAME)
