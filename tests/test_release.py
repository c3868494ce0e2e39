"""What a release promises: the Pythons that it supports, and the tests that run on each system."""

import re
import tomllib
from pathlib import Path

from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).parents[1]


def test_no_python_is_allowed_for_which_onnxruntime_has_no_windows_wheel():
    allowed = SpecifierSet(tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"])
    assert "3.11" in allowed and "3.15" not in allowed
    promised = re.findall(r"Python (3\.\d+)(?: to (3\.\d+))?", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert promised and all(last and first in allowed and last in allowed for first, last in promised)


def test_the_release_runs_tests_that_start_a_daemon_on_each_system():
    workflow = (ROOT / ".github/workflows/release.yml").read_text()
    wheel_job = workflow[workflow.index("\n  wheel:") : workflow.index("\n  download:")]
    assert {"windows", "macos", "ubuntu"} <= set(re.findall(r"os: ([a-z]+)-", wheel_job))
    assert re.search(r"pytest .*@tests\.txt", wheel_job)
    sources = []
    for line in (ROOT / "packaging/tests.txt").read_text().split():
        file, _, test = line.partition("::")
        path = ROOT / file
        sources += [one.read_text(encoding="utf-8") for one in (path.glob("test_*.py") if path.is_dir() else [path])]
        assert not test or f"def {test}(" in sources[-1]
    assert any("start_daemon()" in source for source in sources)
