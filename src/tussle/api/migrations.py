"""Brings the JSON of a fight that an earlier version saved up to the present format."""

from collections.abc import Callable, Mapping
from typing import Any, Final

from tussle.readers.effects.upgrading import tags_by_name
from tussle.rules.d20.harm.spreading import IN_ONE_STEP

Json = dict[str, Any]

# What `number` and `others` meant in each step of format 1.
_NUMBER: Final = {
    **dict.fromkeys(["cast", "manoeuvre", "pf-grapple"], "hp_before"),
    **dict.fromkeys(["grapple-touch", "grapple-hold", "grapple-cut"], "hp_before"),
    **dict.fromkeys(["grapple-rake", "pf-rake"], "rakes_made"),
    **dict.fromkeys(["look", "review"], "rounds_waited"),
    **dict.fromkeys(["planned", "step-in", "begin-turn"], "count"),
    "grapple-fall": "feet",
    "opportunity": "foes_passed",
}
_OTHERS: Final = {
    **dict.fromkeys(["grapple-blow", "pf-hurt"], ("rule", "setting")),
    "opportunity": ("rule",),
    "start-fight": ("ambush",),
}


def _rewritten(data: Any, changes: Mapping[str, Callable[[Json], Json]]) -> Any:
    """With each value of those classes changed, the innermost first."""
    if isinstance(data, list):
        return [_rewritten(item, changes) for item in data]
    if not isinstance(data, dict) or data.get("$") == "Event":
        return data
    value = {key: _rewritten(item, changes) for key, item in data.items()}
    change = changes.get(value.get("$", ""))
    return change(value) if change else value


def _step_with_named_fields(step: Json) -> Json:
    name = step["name"]
    if "number" in step:
        step[_NUMBER[name]] = step.pop("number")
    if name != "tick":  # its effect is found once the whole state is at hand
        others = step.pop("others", [])
        step |= (
            {"provoked": others}
            if name == "walk"
            else dict(zip(_OTHERS.get(name, ()), others, strict=False))
        )
    if name == "breath":
        step["name"] = "use-feature"
    elif name == "breath-recharge":
        step |= {"name": "recharge", "action": {"$": "Action", "kind": "breath"}}
    elif name in ("rend", "cleave", "pf-cleave"):
        kind = name.removeprefix("pf-")
        figures = {"dice": step["attack"].get("damage")} if name == "rend" else {}
        feature = {"$": "Feature", "name": kind, "kind": kind, **figures}
        step |= {"name": "feature", "feature": feature}
    return step


def _state_with_ticking_effects(state: Json) -> Json:
    effects = {
        (combatant["name"], active["effect"]["name"]): active
        for combatant in state["combatants"]["$list"]
        for active in combatant.get("effects", [])
    }
    for step in state["pending"]["$list"]:
        if step["name"] == "tick":
            step["active"] = effects.get((step["actor"], step.pop("others")[0]))
    return state | {"zones": []}


def _moment_with_its_answers(moment: Json) -> Json:
    """An effect on several targets was one step, so one that has answers is finished as one."""
    depths = {slot["depth"] for slot, _ in moment.get("answers", {}).get("$map", [])}
    for depth, step in enumerate(moment["state"]["pending"]["$list"], 1):
        action = step.get("action", {})
        ruling = step["name"] == "act" and action.get("kind") == "effect"
        if depth in depths and (ruling or step["name"] in ("release-spell", "use-feature")):
            action["options"] = {"$set": [*action.get("options", {}).get("$set", []), IN_ONE_STEP]}
    return moment


def _hold_with_named_fields(hold: Json) -> Json:
    names = ["damage_inside"] if hold.get("kind") == "swallowed" else ["escape_dc", "cmb"]
    figures = dict(zip(names, hold.pop("numbers", []), strict=False))
    return hold | figures


def _effect_with_tags(effect: Json) -> Json:
    name, modifiers = effect["name"], effect.get("modifiers", [])
    tags = tags_by_name(name, "healing" in effect, effect.get("conditions", []))
    if name == "ability damage" and modifiers and all(m.get("source") == name for m in modifiers):
        tags.append(name)
        effect["modifiers"] = [modifier | {"type": name} for modifier in modifiers]
    return effect | {"tags": {"$set": tags}}


def _from_1(saved: Json) -> Json:
    changes = {
        "Step": _step_with_named_fields,
        "State": _state_with_ticking_effects,
        "Moment": _moment_with_its_answers,
        "Hold": _hold_with_named_fields,
        "Effect": _effect_with_tags,
    }
    parts = [part for part in ("encounter", "values", "moments") if part in saved]
    return saved | {part: _rewritten(saved[part], changes) for part in parts}


# The first takes format 1 to 2, the next 2 to 3, and so on.
_MIGRATIONS: Final = [_from_1]
FORMAT: Final = len(_MIGRATIONS) + 1


def migrated(saved: Json) -> Json:
    """The data given is left as it is."""
    for migration in _MIGRATIONS[max(1, saved.get("format", 1)) - 1 :]:
        saved = migration(saved)
    return saved | {"format": FORMAT}
