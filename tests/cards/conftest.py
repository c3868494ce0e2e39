"""`test_wolf_pup` and `test_wolf_pup__golden` are tests of the definition WOLF_PUP.

With `pytest tests/cards --blank` each runs without its definition, and passes only if it then fails.
"""

import dataclasses

import pytest

from sim import Rules, default_rules
from sim.cards import named_definitions
from tests.cards import sandbox


def pytest_addoption(parser):
    parser.addoption("--blank", action="store_true", help="check that each card's test fails without its definition")


@pytest.fixture(autouse=True)
def rules_of_the_patch(request, monkeypatch):
    """The tests in a folder such as patch_37_2 run under that patch's rules."""
    folder = request.path.parent.name
    if folder.startswith("patch_"):
        monkeypatch.setattr(sandbox, "rules", default_rules().at(folder.removeprefix("patch_").replace("_", ".")))


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call(pyfuncitem):
    definition = named_definitions().get(pyfuncitem.originalname.removeprefix("test_").upper())
    if not pyfuncitem.config.getoption("--blank", False) or definition is None:
        return (yield)
    if not definition.abilities and not definition.traits:
        return (yield)
    whole, sandbox.rules = sandbox.rules, Rules(patch=sandbox.rules.patch)
    blank = dataclasses.replace(definition, abilities=(), traits=0)
    sandbox.rules._definitions = {**whole._definitions, sandbox.card_id(definition): blank}
    try:
        yield
    except Exception:
        return True
    finally:
        sandbox.rules = whole
    pytest.fail("this test passes without the card's definition")
