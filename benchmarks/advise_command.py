"""The CPU time and memory of `tapster advise`: the first run, which reads the card data, and the median of later ones.

    python benchmarks/advise_command.py LOG

It needs Linux. Python's bytecode is compiled beforehand, as it is after an install with pip.
"""

import os
import statistics
import subprocess
import sys
import tempfile

LATER_RUNS = 5


def advise(log: str, folder: str, cache: str) -> tuple[float, float]:
    """Its seconds of CPU, and its most megabytes."""
    own = {"TAPSTER_HOME": "home", "XDG_CACHE_HOME": cache, "PYTHONPYCACHEPREFIX": "bytecode"}
    variables = os.environ | {name: f"{folder}/{place}" for name, place in own.items()}
    variables.pop("PYTHONDONTWRITEBYTECODE", None)
    child = subprocess.Popen(["tapster", "advise", log], env=variables, stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(child.pid, 0)
    if status:
        sys.exit("tapster advise failed")
    return used.ru_utime + used.ru_stime, used.ru_maxrss / 1024


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        advise(sys.argv[1], scratch, "compiling")
        first, *later = (advise(sys.argv[1], scratch, "cache") for _ in range(1 + LATER_RUNS))
    for label, (seconds, megabytes) in {
        "First": first,
        "Later": map(statistics.median, zip(*later, strict=True)),
    }.items():
        print(f"{label}: {seconds:.2f} s of CPU, {megabytes:.0f} MB")
