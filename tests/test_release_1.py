"""Programs written against release 1 keep working.

release_1.txt lists each name that was public then, with its parameters. `name=` is a parameter with a default.
Never edit that file to make this test pass: keep the old name as an alias, and the old parameter as a keyword.
"""

import inspect
import re
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import pytest

LINES = Path(__file__).with_name("release_1.txt").read_text(encoding="utf-8").splitlines()


def refused_call(function, old_parameters):
    """Return why a call that release 1 accepted is now refused, or None if all such calls still bind."""
    positional, _, keyword_only = re.sub(r"\*\*\w+", "", old_parameters).partition("*")
    positional, keyword_only = re.findall(r"\w+=?", positional), re.findall(r"(?<=, )\w+=?", keyword_only)
    signature = inspect.signature(function)
    names = [name.rstrip("=") for name in positional]
    keywords = {name.rstrip("="): None for name in keyword_only}
    try:
        bound = signature.bind(*names, **keywords).arguments
        signature.bind(**dict.fromkeys(names), **keywords)
    except TypeError as error:
        return str(error)
    required = {name for name, one in signature.parameters.items() if one.default is one.empty}
    if lost := required & {name.rstrip("=") for name in positional + keyword_only if "=" in name}:
        return f"no longer optional: {sorted(lost)}"
    moved = [old for new, old in bound.items() if old in names and old != new and new in names]
    return f"moved: {moved}" if moved else None


def fault_in(line):
    module, name, parameters = re.fullmatch(r"([\w.]+):([\w.]+)(?:\((.*)\))?", line).groups()
    try:
        found = attrgetter(name)(import_module(module))
    except (ImportError, AttributeError) as error:
        return str(error)
    return None if parameters is None else refused_call(found, parameters)


def test_every_public_name_of_release_1_accepts_the_same_calls():
    faults = [f"{line}: {fault}" for line in LINES if (fault := fault_in(line))]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    "changed",
    [
        lambda a, renamed=1, *, c=2: 0,
        lambda b, a=1, *, c=2: 0,
        lambda a, b, *, c=2: 0,
        lambda a, b=1, *, c=2, new: 0,
        lambda a, *, b=1, c=2: 0,
        lambda a, b=1: 0,
    ],
)
def test_an_incompatible_signature_is_noticed(changed):
    assert refused_call(changed, "a, b=, *, c=")
    assert not refused_call(lambda a, renamed=1, new=0, *, b=1, c=2: 0, "a, b=, *, c=")
