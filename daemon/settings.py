"""The player's settings, from settings.toml in the home."""

import re
from itertools import permutations
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from daemon.idle_hours import allowed_minutes
from daemon.shop_keys import ShopKeys
from policy.llm import LlmSettings
from sim.card_settings import SETTINGS_FILE, CardSettings, read_settings

__all__ = ["TEMPLATE", "rule_texts"]

# Every setting with its explanation, commented out.
TEMPLATE = Path(__file__).with_name("settings.toml")


class ExecuteSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The `[execute]` table, which says how moves are made with the mouse."""

    hotkey: Annotated[str, Meta(min_length=1)] = "f9"
    stop: Annotated[str, Meta(min_length=1)] = "esc"
    window: Annotated[str, Meta(min_length=1)] = "Hearthstone"
    step_seconds: Annotated[float, Meta(ge=0, le=1)] = 0.04
    confirm_seconds: Annotated[float, Meta(gt=0, le=60)] = 4
    places: dict[str, tuple[Annotated[float, Meta(ge=-1, le=1)], Annotated[float, Meta(ge=0, le=1)]]] = {}


class PlayerSettings(CardSettings, frozen=True, forbid_unknown_fields=True):
    """Every setting with its default. The template, settings.toml, explains each."""

    logs: str | None = None
    wine_prefix: str | None = None
    hotkey: str = "f8"
    overlay: Literal["full", "line", "notification", "off"] = "full"
    overlay_seconds: Annotated[float, Meta(gt=0, le=600)] = 4
    always_advise: bool = True
    night_time: str = "03:30"
    night_minutes: Annotated[float, Meta(ge=0, le=720)] = 10
    shop_keys: ShopKeys = field(default_factory=dict)
    execute: ExecuteSettings = ExecuteSettings()
    teacher: LlmSettings = LlmSettings()
    card_server: str = "https://api.hearthstonejson.com/v1"
    idle_hours: str = ""

    def __post_init__(self) -> None:
        allowed_minutes(self.idle_hours)
        if not re.fullmatch(r"([01]?[0-9]|2[0-3]):[0-5][0-9]", self.night_time):
            raise ValueError(f'night_time is "{self.night_time}", not a time such as "03:30"')

    def logs_folder(self, home: Path) -> Path | None:
        """Returns the folder that `logs` names, if any. A relative path starts at the home."""
        return home / Path(self.logs).expanduser() if self.logs else None

    def key_clash(self) -> str | None:
        """Describes a clash between the executing keys and other keys, if there is one.

        A key is also heard as part of any combination that contains it.
        """
        keys = {"hotkey": self.hotkey, "execute.hotkey": self.execute.hotkey, "execute.stop": self.execute.stop}
        for kind, own in self.shop_keys.items():
            keys |= {f"shop_keys.{kind} ({key})": key for key in ([own] if isinstance(own, str) else own)}
        parts = {name: set(key.lower().replace(" ", "").split("+")) for name, key in keys.items() if key}
        for heard, pressed in permutations(parts, 2):
            matters = heard == "execute.hotkey" or (heard, pressed) == ("execute.stop", "execute.hotkey")
            if matters and parts[heard] <= parts[pressed]:
                return f"pressing {pressed} would also press {heard}"
        return None


def settings_path(home: Path) -> Path:
    return home / SETTINGS_FILE


def rule_texts(home: Path) -> list[bytes | None]:
    """Returns the contents of the home's rule files, which are a cheap way to tell whether its rules have changed."""
    from sim.rules.ruleset import PATCH_FILE, RULINGS_FILE  # `setup` must run without the kernel

    return [path.read_bytes() if path.exists() else None for path in (home / RULINGS_FILE, home / PATCH_FILE)]


def load_settings(home: Path) -> PlayerSettings:
    return read_settings(home, PlayerSettings)
