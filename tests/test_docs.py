"""The manual's examples run."""

import re
from pathlib import Path

import pytest

import sim
from sim import language
from tests.cards import sandbox
from tests.daemon.played import log_of

DOCS = Path(__file__).parents[1] / "docs"


def blocks(page, kind):
    found = re.findall(rf"^```{kind}\n(.*?)^```", (DOCS / page).read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize(
    "code", blocks("simulator.md", "python") + blocks("arena.md", "python") + blocks("agent.md", "python")
)
def test_the_python_examples(code):
    assert "assert" in code
    exec(code, {})


def test_the_examples_that_use_a_home(tmp_path, monkeypatch):
    monkeypatch.setenv("TAPSTER_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    Path("Power.log").write_bytes(log_of(seed=1, turns=1))
    for code in blocks("ledger.md", "python") + blocks("log-reader.md", "python"):
        assert "assert" in code
        exec(code, {})


def test_the_example_card_passes_its_test():
    names = {**vars(sandbox), **vars(language)}
    exec(blocks("cards.md", "python")[0], names)
    names["test_wolf_pup"]()


def test_the_example_scene_and_overlay_load(tmp_path):
    (tmp_path / "scene.json").write_text(blocks("simulator.md", "json")[0], encoding="utf-8")
    (tmp_path / "overlay.toml").write_text(blocks("cards.md", "toml")[0], encoding="utf-8")
    rules = sim.rules_at(tmp_path)
    [scene] = sim.read_scenes(tmp_path / "scene.json", rules)
    assert sim.odds(scene, 10, rules=rules).win == 1
    assert (rules.facts("BG36_207").attack, rules.settings.avenge_before_reborn) == (4, False)


def test_every_setting_is_explained():
    page = (DOCS / "rules.md").read_text(encoding="utf-8")
    assert [name for name in sim.Settings.__struct_fields__ if f"`{name}`" not in page] == []
