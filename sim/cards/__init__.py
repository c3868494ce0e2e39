"""Card definitions, by kind and type. Every `Definition` that a module here names is in the game."""

import importlib
import pkgutil
from functools import cache

from sim.language import Definition


@cache
def named_definitions() -> dict[str, Definition]:
    """Returns each definition by the name of its constant."""
    found: dict[str, Definition] = {}
    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        for name, value in vars(importlib.import_module(module.name)).items():
            if isinstance(value, Definition) and found.setdefault(name, value) is not value:
                raise ValueError(f"two definitions are named {name}")
    return found


@cache
def definitions() -> tuple[Definition, ...]:
    """Returns every definition. A card that a patch has reworded has one for each wording."""
    found: dict[tuple[str, str | None], Definition] = {}
    for definition in named_definitions().values():
        if found.setdefault((definition.id, definition.since), definition) is not definition:
            raise ValueError(f"{definition.id} is defined twice")
    return tuple(found.values())
