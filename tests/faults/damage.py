"""Seeded damage to logs, scenes and patch files, and what must hold after it. benchmarks/fuzz.py shares both."""

import gzip
import json
import random
import re
import shutil
from contextlib import suppress
from functools import cache

import msgspec

from controller import LogReader, import_paths, last_view
from controller.anonymous import anonymous_records
from daemon.replay import replay_matches
from ledger import Ledger
from sim import (
    Counter,
    Rules,
    RuleSettings,
    TapsterError,
    View,
    catalog,
    default_rules,
    odds,
    play_bots,
    read_scenes,
    watch,
)
from sim.language import do, has, new, num, on, rule, who
from sim.rules.patch_file import parse_patch_file

LOG_WORDS = [b"", b"0", b"-1", b"9" * 30, b"2147483648", b"name", b"real", b"PLAY", b"[", b"]", b"GameEntity"]
NUMBERS = [
    "0",
    "1",
    "-1",
    "2",
    "7",
    "8",
    "60",
    "256",
    "70000",
    "1000000",
    "2147483647",
    "9" * 20,
    "1.5",
    "1e999",
    "nan",
]
_VALUE = re.compile(rb'(?<==)\w+|(?<==")\w+')
_TOKEN = re.compile(r'"[^"\n]+"|-?[\w.]+|\[\]|\{\}')
_PUNCTUATION = [*"\"'[]{}(),=:#\\\n\0\ufeff", "\\ud800", "\\u0000", '"""']

_MINION = {"card": "BG36_113", "attack": 2, "health": 1, "keywords": ["reborn"], "attached": ["BG25_001"]}
_NOTED = {"card": "Wolf Pup", "golden": True, "numbers": [1, 2], "memory": {"n0": 1}, "held": [{"card": "BG25_001"}]}
_SIDE = {"tier": 4, "health": 22, "armor": 0, "hero": "TB_BaconShop_HERO_15", "started": False}
_MORE = {"hand": [{"card": "BG25_001", "cost": 3}], "counters": {"gold_spent": 3}, "hero_powers": [], "trinkets": []}
_THEM = {"board": ["Risen Rider", _NOTED], "deity": {"card": "BGFYM_011", "attack": 9}, "effects": [], "uncertain": []}
SCENE = json.dumps(
    {"turn": 8, "alive": 8, "patch": None, "us": _SIDE | _MORE | {"board": [_MINION, _NOTED]}, "them": _THEM}, indent=1
)
PATCH_TEXT = '''[settings]
avenge_before_reborn = false
hero_offers = 4
shop_minions = [3, 4, 4, 5, 5, 6, 6]
damage_caps = [[1, 5], [4, 10]]
[pool]
add = ["Rot Hide Gnoll"]
remove = ["BG25_001"]
types = ["beast", "demon", "dragon", "mech", "murloc", "undead"]
[cards."Wolf Pup"]
attack = 4
tier = 1
numbers = [3, 1]
approximate = "From the patch notes"
definition = """
on.rally(do.buff(who.OTHERS.where(has.BEAST), n(0) * 2, n(1) // 1)),
on.deathrattle(do.summon('BG25_001'))
"""
'''


def garbled(record, seeds):
    """A Power.log or HSReplay record, in which each seed has cut, repeated, moved or changed some lines."""
    lines, is_xml = record.splitlines(keepends=True), b"<HSReplay" in record[:999]
    for chance in map(random.Random, seeds):
        at, span = int(chance.random() * len(lines)), chance.choice([1, 1, 5, 40])
        line, cut = lines[at], chance.randrange(len(lines[at]) + 1)
        value = chance.choice([*_VALUE.finditer(line)] or [re.match(b"", line)])
        borrowed = chance.choice(_VALUE.findall(chance.choice(lines)) or [b""])
        word = chance.choice([*LOG_WORDS, *[b"%d" % chance.randrange(300), borrowed] * 4])
        # Any other damage makes XML malformed, which is refused whole.
        if is_xml and not (line.count(b"<") == 1 and line.rstrip().endswith(b"/>")):
            kind = "value" if at > 4 else "none"
        else:
            kind = chance.choice(["value"] * 4 + ["repeat", "move", "drop"] + ["cut", "bytes"] * (not is_xml))
        match kind:
            case "value":
                lines[at] = line[: value.start()] + word + line[value.end() :] if value[0] else line
            case "cut":
                lines[at : at + span] = [line[:cut]]
            case "bytes":
                lines[at] = line[:cut] + chance.choice([b"\0", b"\xff", chance.randbytes(3)]) + line[cut + 1 :]
            case "repeat":
                lines[at:at] = [line] if is_xml else lines[at : at + span]
            case "move":
                lines.insert(chance.randrange(5, len(lines) - 5), lines.pop(at))
            case "drop":
                lines[at] = b""
    return b"".join(lines)


@cache
def _vocabulary():
    """Words that mean something in a scene or a patch file, by their kind."""
    modules = {module.__name__.rpartition(".")[2]: module for module in (do, has, new, num, on, rule, who)}
    words = {name: [f"{name}.{word}" for word in vars(module) if word[0] != "_"] for name, module in modules.items()}
    names = [*(info.card for info in default_rules().cards()), *list(Counter) * 5, *["37.2", "BG25_001#1", "?"] * 30]
    return words | {
        "text": [f'"{name}"' for name in names],
        "setting": [field.name for field in msgspec.structs.fields(RuleSettings)],
        "any": ["true", "null", "None", "[]", "{}", '""', '"x"', '"#"', "[[1]]", "n", "()", *NUMBERS],
    }


def mistyped(text, seeds):
    """A scene or a patch file, in which each seed has changed a word, a sign or a line."""
    words = _vocabulary()
    for chance in map(random.Random, seeds):
        token = chance.choice([*_TOKEN.finditer(text)] or [re.match("", text)])
        before, old, after = text[: token.start()], token[0], text[token.end() :]
        alike = NUMBERS if old[-1:].isdigit() else words["text" if old[:1] == '"' else "setting"]
        alike = words.get(old.partition(".")[0], alike)
        match chance.choice(["alike"] * 6 + ["any", "any", "sign", "line"]):
            case "alike" if not after.startswith(":"):
                text = before + chance.choice(alike) + after
            case "any":
                text = before + chance.choice(words["any"]) + after
            case "sign":
                text = before + old[:1] + chance.choice(_PUNCTUATION) + old[1:] + after
            case "line":
                lines = text.split("\n")
                at = chance.randrange(len(lines))
                text = "\n".join([*lines[:at], *[lines[at]] * chance.choice([0, 2]), *lines[at + 1 :]])
    return text


def check_reading(record, path):
    """Follows a record as the daemon does, and finds its last decision as `advise` does."""
    path.write_bytes(record)
    if path.suffix == ".log":
        reader = LogReader()
        for at in range(0, len(record), 20_000):
            reader.feed(record[at : at + 20_000])
            msgspec.json.decode(msgspec.json.encode(reader.view()), type=View | None)
    with suppress(TapsterError):
        msgspec.json.decode(msgspec.json.encode(last_view(path)), type=View)


def check_record(record, path, home, start=None):
    """Reads a record in every way, into a copy of the home `start`, which must lose nothing. Returns its matches."""
    check_reading(record, path)
    shutil.rmtree(home, ignore_errors=True)
    if start:
        shutil.copytree(start, home)
    with Ledger(home) as ledger:
        events, files, known = list(ledger.events()), ledger.files.names(), {one.id for one in ledger.matches()}
        try:
            matches = import_paths(ledger, [path])[0].matches
        except TapsterError:
            assert list(ledger.events()) == events
            return ()
        assert list(ledger.events())[: len(events)] == events and all(map(ledger.files.is_sound, files))
        assert {one.match for one in replay_matches(ledger)} == known | set(matches)
        for match in matches:
            assert all(map(gzip.decompress, anonymous_records(ledger, match).values()))
        assert ledger.check() >= len(matches) and not ledger.stale_projections()
    return matches


def check_scene(content, path):
    """Whether it was fought. If not, it was refused."""
    path.write_bytes(content)
    try:
        for scene in read_scenes(path):
            found = odds(scene, runs=3)
            assert abs(found.win + found.tie + found.loss - 1) < 1e-6
            watch(scene)
    except TapsterError:
        return False
    return True


def check_patch_file(text, play=True):
    """Whether it was read, and with `play` also played. If not, it was refused with its origin."""
    try:
        parse_patch_file(text, "the ruling", catalog())
    except TapsterError as refusal:
        assert str(refusal).startswith("the ruling")
        return False
    with suppress(TapsterError):
        assert not play or 1 <= play_bots([0], rules=Rules(rulings=[text]))[0].place <= 8
    return True
