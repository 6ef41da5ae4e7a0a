"""Feats for manoeuvres and grappling, handed out at random."""

from dataclasses import replace

from staging import weapon

from tussle.rules.d20.registry import plain_kinds

WORDS = ("bull rush", "overrun", "sunder", "feint", "grappl", "pinning", "breaker", "turtle")
WORDS += ("throw", "coordinated", "stunning pin", "stunning fist", "chokehold", "body shield")
WORDS += ("felling", "under and over", "strangler", "whip", "break free", "grasp", "iron body")
WHIP = weapon("whip", 8, "1d3+2", reach_weapon=True)


def with_wrestling(rng, creature):
    def some(feats):
        kinds = sorted(plain_kinds(creature.rules, feats))
        return {k for k in kinds if any(word in k for word in WORDS) and rng.random() < 0.5}

    feats, traits = creature.feats | some(True), creature.traits | some(False)
    if "greater whip mastery" in feats and rng.random() < 0.4:
        creature = replace(creature, attacks=(WHIP, *creature.attacks))
    return replace(creature, feats=feats, traits=traits, hit_dice=rng.choice([4, 8, 15]))
