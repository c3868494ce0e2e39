"""A coverage-guided fuzzer for the log reader, scenes and patch files. It needs `pip install atheris`.

    python -m benchmarks.fuzz FOLDER --minutes 60 [--games ../shared/data/games]

An input's first byte picks a sample, and each four bytes after it seed one edit of that sample. Scenes and patch files
are also mutated as plain bytes. FOLDER keeps the corpus, from which a later run goes on, and each distinct failure's
file and traceback. An input fails on any exception but a refusal, on a loss from the ledger, or after 30 s of CPU.
"""

import argparse
import gc
import lzma
import os
import signal
import sys
import tempfile
import time
import traceback
import zlib
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import atheris

GUIDES = ["controller", "sim.scenes", "sim.documents", "sim.toml_lines", "sim.rules.patch_file", "sim.language.reading"]
with atheris.instrument_imports(include=GUIDES):
    from controller import import_paths
    from ledger import Ledger
    from tests.daemon.played import game_state, log_of
    from tests.faults import damage

HANG_SECONDS = 30
REAL_RECORDS = ("b183876-solo-enUS-1.log", "b45310-solo-enUS-1.log", "b226928-solo-xml-1.xml", "b38034-solo-xml-1.xml")
# Only one patch file in so many is played, and one record replayed, since that takes far longer than reading.
PLAYED_PATCH_FILES, STORED_RECORDS = 16, 4
Check = Callable[[bytes], object]
Target = tuple[str, Callable[[bytes], bytes], Check]


class Hang(BaseException):
    """No handler of the product's catches it."""


def hang(*_: object) -> None:
    raise Hang


def seeds(data: bytes) -> list[bytes]:
    return [data[at : at + 4] for at in range(0, min(len(data), 800), 4)]


def targets(scratch: Path, games: Path | None) -> list[Target]:
    records = {"simulated.log": game_state(log_of(0, turns=2))}
    for name in REAL_RECORDS if games else ():
        real = lzma.decompress(Path(games or "", f"{name}.xz").read_bytes())
        records[name] = game_state(real) or real
    (known := scratch / "known.log").write_bytes(game_state(log_of(1, turns=1)))
    with Ledger(start := scratch / "start") as ledger:
        import_paths(ledger, [known])

    def reader(name: str) -> Target:
        def check(record: bytes) -> object:
            if zlib.crc32(record) % STORED_RECORDS:
                return damage.check_reading(record, scratch / name)
            return damage.check_record(record, scratch / name, scratch / "home", start)

        return name, lambda data: damage.garbled(records[name], seeds(data)), check

    def typed(text: str) -> Callable[[bytes], bytes]:
        return lambda data: damage.mistyped(text, seeds(data[:24])).encode()

    def scene(content: bytes) -> bool:
        return damage.check_scene(content, scratch / "scene.json")

    def patch_file(content: bytes) -> bool:
        return damage.check_patch_file(
            content.decode(errors="replace"), play=zlib.crc32(content) % PLAYED_PATCH_FILES == 0
        )

    edited = [("scene.json", typed(damage.SCENE), scene), ("overlay.toml", typed(damage.PATCH_TEXT), patch_file)]
    return [("scene.json", bytes, scene), ("overlay.toml", bytes, patch_file), *edited * 4, *map(reader, records)]


def fuzz(folder: Path, minutes: float, found: list[Target]) -> None:
    (corpus := folder / "corpus").mkdir(parents=True, exist_ok=True)
    for number in range(len(found)):
        start = [damage.SCENE.encode(), damage.PATCH_TEXT.encode()][number] if number < 2 else bytes(range(40))
        (corpus / f"seed-{number}").write_bytes(bytes([number]) + start)
    tried, failures = Counter[str](), Counter[str]()
    started, spent = time.monotonic(), time.process_time()
    signal.signal(signal.SIGVTALRM, hang)

    def attempt(target: Target, data: bytes) -> None:
        name, make, check = target
        content = make(data)
        tried[name] += 1
        signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
        try:
            check(content)
        except BaseException as fault:  # A panic in the kernel is no Exception.
            frame = traceback.extract_tb(fault.__traceback__)[-1]
            failure = f"{type(fault).__name__}-{Path(frame.filename).stem}-{frame.lineno}"
            failures[failure] += 1
            if failures[failure] == 1:
                (folder / f"{failure}-{name}").write_bytes(content)
                (folder / f"{failure}.txt").write_text(traceback.format_exc(), errors="replace")
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    def one_input(data: bytes) -> None:
        attempt(found[data[0] % len(found) if data else 0], data[1:])
        # Logs reach the most code, so their edits crowd the corpus. Those are tried on a scene and a patch file too.
        for target in found[2:4]:
            attempt(target, data[::-1])
        wall, cpu = time.monotonic() - started, time.process_time() - spent
        report = f"{wall:.0f} s, {cpu:.0f} s of CPU, {tried.total()} inputs {dict(tried)}, failures: {dict(failures)}\n"
        (folder / "report.txt").write_text(report)
        # libFuzzer ends the process without returning.
        if wall > 60 * minutes:
            print(report, end="", flush=True)
            os._exit(bool(failures))

    atheris.Setup([sys.argv[0], str(corpus), "-max_len=2000", f"-artifact_prefix={folder}/"], one_input)
    atheris.Fuzz()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--games", type=Path, help="the real records, to damage beside a simulated one")
    options = parser.parse_args()
    gc.set_threshold(200_000)
    options.folder.mkdir(parents=True, exist_ok=True)
    fuzz(options.folder, options.minutes, targets(Path(tempfile.mkdtemp(dir=options.folder)), options.games))
