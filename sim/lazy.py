"""A package's public names, imported when first used, so that a command loads only the libraries that it needs."""

import ast
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

__all__ = ["on_first_use"]


def on_first_use(package: str) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """Returns a `__getattr__` and a `__dir__` for a package's modules and its imports under `if TYPE_CHECKING`."""
    owner = sys.modules[package]
    origins = {
        alias.asname or alias.name: (str(node.module), alias.name)
        for node in ast.walk(ast.parse(Path(str(owner.__file__)).read_bytes()))
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }

    def attribute(name: str) -> object:
        if name in origins:
            module, original = origins[name]
            setattr(owner, name, value := getattr(import_module(module), original))
            return value
        if any(module.name == name for module in iter_modules(owner.__path__)):
            return import_module(f"{package}.{name}")
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return attribute, lambda: sorted({*vars(owner), *origins})
