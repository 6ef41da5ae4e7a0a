"""The disputed rulings, each a named setting, and the presets that set them all."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final

from tussle.model.messages import unknown

RECOMMENDED: Final = "recommended"
BOOK: Final = "book"
PRESETS: Final = [RECOMMENDED, BOOK]


@dataclass(frozen=True)
class Setting:
    name: str
    editions: tuple[str, ...]
    recommended: str
    book: str
    values: tuple[str, ...]


def _setting(
    name: str, editions: str, recommended: str, book: str = "", other: str = ""
) -> Setting:
    values = (recommended, *book.split(), *other.split())
    return Setting(name, tuple(editions.split()), recommended, book or recommended, values)


_ALL: Final = [
    _setting("flat-footed-until", "3.5 pf1", "first-action", "first-regular-turn"),
    _setting("flat-footed-bars", "3.5 pf1", "swift", "immediate", "both"),
    _setting("ambush-delay", "3.5 pf1", "always", "only-if-a-foe-is-aware"),
    _setting("initiative-timing", "3.5 pf1", "all-at-start", "aware-first"),
    _setting("social-ambush", "3.5 pf1", "sense-motive", "spot-listen"),
    _setting("heard-only", "3.5 pf1", "ask", other="aware unaware"),
    _setting("spot-concealment", "3.5 pf1", "each-round", "off"),
    _setting("terrain-penalties", "3.5 pf1", "spot-and-listen", "listen-only"),
    _setting("visibility", "3.5 pf1", "graded", "srd"),
    _setting("invisible-square", "3.5 pf1", "known", "pinpointed"),
    _setting("newcomers", "3.5 pf1", "roll", "aware-first"),
    _setting("newcomer-order", "3.5 pf1", "initiative-roll", "dexterity", "initiative-bonus"),
    _setting("newcomer-lost-turn", "3.5 pf1", "unaware-only", other="everyone"),
    _setting("attacks-after-escape", "3.5", "continue", other="lost"),
    _setting("grapple-action-list", "3.5", "open", "closed"),
    _setting("pin-extras", "3.5", "on", "off"),
    _setting("pin-expires", "3.5", "end-of-next-turn", "start-of-next-turn"),
    _setting("pinned-ac", "3.5", "grapple-text", other="modifier-table"),
    _setting("grapple-check-trigger", "3.5", "damage-action", "any-own-check"),
    _setting("grab-damage-spends-weapon", "3.5", "yes", other="no"),
    _setting("grab-carry", "3.5", "any-hold", other="limb-hold-only"),
    _setting("limb-hold-switch", "3.5", "at-grab-only", other="move-action"),
    _setting("rake-on-grab-turn", "3.5", "no", other="yes"),
    _setting("natural-weapon-repeats", "3.5", "once-per-round", other="each-iterative"),
    _setting("natural-attacks-after-grab", "3.5", "none", other="continue"),
    _setting("actions-after-grab", "3.5", "subtract", other="full none"),
    _setting("stray-shot-ac", "3.5", "declared-target", "own"),
    _setting("grapple-check-modifiers", "3.5", "grapple-only", other="as-attack-roll"),
    _setting("pf-grab-damage", "pf1", "once", other="stacks"),
    _setting("pf-grab-release", "pf1", "once-per-target", "unlimited"),
    _setting("pf-tie-up", "pf1", "pinned-only", "grappled-too"),
    _setting("pf-pin-escape", "pf1", "free", other="to-grappled"),
    _setting("pf-somatic", "pf1", "allowed", other="barred"),
]
SETTINGS: Final = {setting.name: setting for setting in _ALL}


@dataclass(frozen=True)
class Settings:
    """A value for every setting."""

    preset: str
    values: dict[str, str]

    def __getitem__(self, name: str) -> str:
        value = self.values.get(name)
        # A save made before a setting existed plays it by its preset.
        return value if value is not None else _preset_value(SETTINGS[name], self.preset)

    def changed(self) -> dict[str, str]:
        """The values that differ from the preset's."""
        return {
            name: value
            for name, value in self.values.items()
            if value != _preset_value(SETTINGS[name], self.preset)
        }


def _preset_value(setting: Setting, preset: str) -> str:
    return setting.book if preset == BOOK else setting.recommended


def make_settings(preset: str = RECOMMENDED, changes: Mapping[str, str] | None = None) -> Settings:
    if preset not in PRESETS:
        raise unknown("preset", preset, PRESETS)
    values = {setting.name: _preset_value(setting, preset) for setting in _ALL}
    for name, value in (changes or {}).items():
        if name not in SETTINGS:
            raise unknown("setting", name, SETTINGS)
        if value not in SETTINGS[name].values:
            raise unknown("value", value, SETTINGS[name].values, place=name)
        values[name] = value
    return Settings(preset, values)
