"""Reads TOML and JSON files that people write by hand, and tolerates how they save and spell them."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import time
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import inspect

from sim.errors import TapsterError
from sim.names import fold
from sim.toml_lines import corrected_line

__all__ = ["blaming", "json_decoder", "read_text", "respelled"]

MAX_BYTES = 1_000_000
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_NOT_JSON = {
    ("//", "/*", "#"): "take away the comment",
    ("```",): "take away the lines that begin with ```",
    ("'", "\u201c", "\u201e", "\u2018"): 'use straight double quotes (")',
    ("Tru", "Fal", "Non"): "write true, false or null in small letters",
}
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """Reads a text file in any of the encodings that Notepad and PowerShell call Unicode, with any line ends."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
        if len(data) > limit:
            raise TapsterError(f"{path}: larger than the limit of {limit / 1e6:g} MB")
        return data.decode(json.detect_encoding(data)).replace("\r\n", "\n").replace("\r", "\n")
    except OSError as fault:
        raise TapsterError(f"{path}: {fault.strerror}") from None
    except UnicodeDecodeError:
        raise TapsterError(f"{path}: not UTF-8 text; save it as UTF-8") from None


@contextmanager
def blaming(origin: object) -> Iterator[None]:
    """Turns what the parsers and msgspec raise into one line about `origin`."""
    try:
        yield
    except json.JSONDecodeError as fault:
        raise TapsterError(f"{origin}, line {fault.lineno}: not JSON: {_json_cause(fault)}") from None
    except (RecursionError, MemoryError):  # the second from Python's own parser
        raise TapsterError(f"{origin}: nested too deeply") from None
    except ValueError as fault:
        raise TapsterError(f"{origin}: {fault}") from None


def _json_cause(fault: json.JSONDecodeError) -> str:
    before, after = fault.doc[: fault.pos].rstrip(), fault.doc[fault.pos : fault.pos + 3]
    if before.endswith(",") and after.startswith(("]", "}")):
        return "take away the comma after the last item"
    return next((cause for signs, cause in _NOT_JSON.items() if after.startswith(signs)), fault.msg)


def is_present(path: Path) -> bool:
    """Returns whether an optional file exists. Raises TapsterError if Notepad has saved it with a hidden .txt."""
    if not path.exists() and (saved := path.with_name(f"{path.name}.txt")).exists():
        raise TapsterError(f"{saved} is not read; rename it to {path.name}")
    return path.exists()


def each_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Builds a JSON object, and refuses a name that is given twice. The parser alone would silently keep the last."""
    found = {}
    for name, value in pairs:
        if name in found:
            raise ValueError(f"`{name}` is given twice")
        found[name] = value
    return found


def parse_toml(text: str) -> dict[str, Any]:
    """Parses TOML. If a line is not TOML but its meaning is plain, the ValueError says how it should be written."""
    try:
        return tomllib.loads(text, parse_float=_decimal)
    except tomllib.TOMLDecodeError as fault:
        lines, place = text.split("\n"), re.search(r"at line (\d+)", str(fault))
        number = int(place[1]) if place else len(text.rstrip().split("\n"))
        if lines[number - 1].startswith("```"):
            raise ValueError(f"line {number} is not TOML; take away the lines that begin with ```") from None
        if corrected := corrected_line(lines[number - 1]):
            raise ValueError(f"line {number} is not TOML; write it as: {corrected}") from None
        raise


def json_decoder() -> json.JSONDecoder:
    return json.JSONDecoder(object_pairs_hook=each_once, parse_float=_decimal)


class _Grouped(float):
    """A number such as 1.000, which is a thousand in much of the world."""


def _decimal(text: str) -> float:
    return _Grouped(text) if _THOUSANDS.fullmatch(text) else float(text)


def respelled(document: Any, as_type: Any) -> Any:
    """Respells each field's name and each fixed word as `as_type` has it. msgspec then names whatever does not fit.

    A number that can be read in two ways raises ValueError.
    """
    return _respelled(document, _shape(as_type), "")


_shape = cache(inspect.type_info)


def _respelled(value: Any, shape: inspect.Type, name: str) -> Any:
    match shape, value:
        case inspect.StructType(), dict():
            fields = {field.encode_name: field.type for field in shape.fields}
            named = ((_word(key, tuple(fields)), one) for key, one in value.items())
            return each_once([(key, _respelled(one, fields[key], key) if key in fields else one) for key, one in named])
        case inspect.DictType(), dict():
            pairs = value.items()
            return each_once([(_respelled(k, shape.key_type, k), _respelled(v, shape.value_type, k)) for k, v in pairs])
        case inspect.CollectionType(), list():
            return [_respelled(one, shape.item_type, name) for one in value]
        case inspect.TupleType(), list() if len(value) == len(shape.item_types):
            return [_respelled(one, own, name) for one, own in zip(value, shape.item_types, strict=True)]
        case inspect.LiteralType(), str():
            return _word(value, shape.values)
        case inspect.BoolType(), str():
            return _SWITCHES.get(fold(value), value)
        case inspect.StrType(), time(second=0, microsecond=0):
            return f"{value:%H:%M}"
        case inspect.IntType() | inspect.FloatType(), str() if _THOUSANDS.fullmatch(value.strip()):
            raise _ambiguous(name, value.strip())
        case inspect.IntType(), _Grouped():
            raise _ambiguous(name, f"{value:.3f}")
        case inspect.UnionType(), _:
            for option in shape.types:
                value = _respelled(value, option, name)
    return float(value) if isinstance(value, _Grouped) else value


def _ambiguous(name: str, number: str) -> ValueError:
    grouped, fraction = re.sub(r"[.,]", "", number), float(number.replace(",", "."))
    return ValueError(f"`{name}` is {number}, which is ambiguous; write {grouped} or {fraction:g}")


def _word(typed: str, words: tuple[Any, ...]) -> Any:
    return typed if typed in words else next((word for word in words if fold(str(word)) == fold(typed)), typed)
