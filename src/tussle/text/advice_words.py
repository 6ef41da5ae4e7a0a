"""What advice rests on, where that is more than how often each action won. From its JSON."""

from collections.abc import Mapping
from typing import Any

from tussle.text.language import _


def advice_heading(advice: Mapping[str, Any]) -> str:
    if advice["exact"]:
        return _(
            "The exact chance to win, with best play on both sides from then on. "
            "Only attacks, grappling and the tactic's own choice are compared."
        )
    if advice["verdict"] == "hopeless":
        return _("No action won a play-out, so they are ranked by the hit points left at the end.")
    if advice["verdict"] == "certain":
        return _("The win looks sure, so the actions are ranked by the hit points left at the end.")
    return ""


def stakes(verdict: str, ranked: Mapping[str, Any]) -> str:
    """What still hangs on an action when the end is not in doubt."""
    if not verdict or ranked["own_left"] is None:
        return ""
    if verdict == "hopeless":
        return _("the foes lose {share:.0%} of their hit points").format(
            share=1 - ranked["foes_left"]
        )
    return _("its side keeps {share:.0%} of its hit points").format(share=ranked["own_left"])
