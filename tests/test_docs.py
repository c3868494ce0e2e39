"""The manual's examples run, and its links, files and commands exist."""

import re
from pathlib import Path

import pytest
import typer

import sim
from sim import language
from tests.cards import sandbox
from tests.daemon.played import log_of
from tui import cli

DOCS = Path(__file__).parents[1] / "docs"
PAGES = [DOCS.with_name("README.md"), *sorted(DOCS.rglob("*.md"))]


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


def found_in_pages(pattern):
    return [(page, found) for page in PAGES for found in re.findall(pattern, page.read_text(encoding="utf-8"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page, (file, anchor) in found_in_pages(r"\]\((?!https:)([^)#]*)#?([^)]*)\)"):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{page.name}: {file}#{anchor}")
    assert broken == []


def test_the_index_links_to_every_page():
    index = (DOCS / "README.md").read_text(encoding="utf-8")
    pages = [page.relative_to(DOCS).as_posix() for page in PAGES if page.name != "README.md"]
    assert [page for page in pages if f"({page})" not in index] == []


def test_every_source_file_that_is_named_exists():
    named = found_in_pages(r"[` ]((?:benchmarks|controller|daemon|ledger|policy|sim|tests|tui)/[\w/.]*\w)[` ]")
    assert [(page.name, path) for page, path in named if not (DOCS.parent / path).exists()] == []


def test_every_command_and_flag_that_is_named_exists():
    tapster, unknown = typer.main.get_command(cli.app), []
    for page, line in found_in_pages(r"`tapster ([a-z][^`]*)`"):
        command = tapster
        for word in line.split():
            command = getattr(command, "commands", {}).get(word, command)
        flags = {"--help", *(flag for option in command.params for flag in option.opts + option.secondary_opts)}
        if command is tapster or set(re.findall(r"--[a-z-]+", line)) - flags:
            unknown.append(f"{page.name}: {line}")
    assert unknown == []


def test_the_list_of_commands_is_complete():
    page = (DOCS / "commands.md").read_text(encoding="utf-8")
    assert [name for name in typer.main.get_command(cli.app).commands if f"`{name}`" not in page] == []
