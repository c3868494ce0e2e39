"""Each package declares what other packages take from it, and no two classes share a name.

These tests read the source and import none of it. docs/architecture.md describes the rules.
"""

import ast
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = ("controller", "daemon", "ledger", "policy", "sim", "tui")


class Source:
    """The imports and the `__all__` lists of some modules, which are given as source text by dotted name."""

    def __init__(self, texts):
        self.nodes = {module: list(ast.walk(ast.parse(text))) for module, text in texts.items()}
        self.reexports = {
            (module, alias.asname or alias.name): (node.module, alias.name)
            for module in texts
            for node in self.of_type(module, ast.ImportFrom)
            for alias in node.names
            if node.module in texts and node.module != module
        }
        self.declared = {
            self.origin(module, name)
            for module in texts
            for node in self.of_type(module, ast.Assign)
            if getattr(node.targets[0], "id", None) == "__all__"
            for name in ast.literal_eval(node.value)
        }

    def of_type(self, module, kind):
        return (node for node in self.nodes[module] if isinstance(node, kind))

    def origin(self, module, name):
        """Follow imports back to the module that defines the name."""
        return self.origin(*self.reexports[module, name]) if (module, name) in self.reexports else (module, name)

    def is_submodule(self, module, name):
        return f"{module}.{name}" in self.nodes and (module, name) not in self.reexports

    def names_used_by(self, user):
        """Yield each (module, name) that `user` imports, or reads as an attribute of an imported module."""
        modules = {}
        for node in self.of_type(user, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                modules[alias.asname or top] = alias.name if alias.asname else top
        for node in self.of_type(user, ast.ImportFrom):
            for alias in node.names:
                if self.is_submodule(node.module, alias.name):
                    modules[alias.asname or alias.name] = f"{node.module}.{alias.name}"
                else:
                    yield node.module, alias.name

        def module_named(node):
            if isinstance(node, ast.Attribute):
                parent = module_named(node.value)
                return f"{parent}.{node.attr}" if self.is_submodule(parent, node.attr) else None
            return modules.get(getattr(node, "id", None))

        for node in self.of_type(user, ast.Attribute):
            if (module := module_named(node.value)) and not module_named(node) and not node.attr.startswith("__"):
                yield module, node.attr

    def undeclared(self):
        """Map each (module, name) that crosses between packages undeclared to a module that uses it."""
        return {
            self.origin(module, name): user
            for user in self.nodes
            for module, name in self.names_used_by(user)
            if module in self.nodes and module.partition(".")[0] != user.partition(".")[0]
            if self.origin(module, name) not in self.declared
        }


@pytest.fixture(scope="module")
def source():
    paths = [path.relative_to(ROOT) for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    return Source(
        {".".join(path.with_suffix("").parts).removesuffix(".__init__"): (ROOT / path).read_bytes() for path in paths}
    )


def test_what_one_package_takes_from_another_is_declared(source):
    missing = [
        f'add "{name}" to `__all__` in {module} ({user} uses it)'
        for (module, name), user in sorted(source.undeclared().items())
    ]
    assert not missing, "\n".join(
        [
            "Another package may use a name only if the module that defines it lists it in `__all__`:",
            *missing,
            "Leave the `__all__` of a top-level `__init__.py` alone: that one is a promise to users.",
        ]
    )


@pytest.mark.parametrize(
    "use",
    [
        "from low.part import {}",
        "def late():\n    from low.part import {} as other",
        "import low.part\nlow.part.{}()",
        "from low import part\npart.{}.attribute",
        "from low.neighbour import {}",
    ],
)
def test_each_way_of_taking_a_name_is_seen(use):
    low = {"low": "", "low.part": "__all__ = ['shared']", "low.neighbour": "from low.part import shared, own"}
    assert Source({**low, "high": use.format("own")}).undeclared() == {("low.part", "own"): "high"}
    assert Source({**low, "high": use.format("shared")}).undeclared() == {}


def test_no_two_classes_share_a_name(source):
    homes = defaultdict(list)
    for module in source.nodes:
        for node in source.of_type(module, ast.ClassDef):
            homes[node.name].append(module)
    shared = {name: modules for name, modules in homes.items() if len(modules) > 1}
    assert not shared, f"Rename the newer class of each pair, so that a search finds one: {shared}"
