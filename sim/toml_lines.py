"""Suggests the correction for a line that is nearly TOML."""

import re
import tomllib

_ASSIGNMENT = re.compile(r"\s*([\w.-]+(?: [\w.-]+)*)\s*[=:]\s*(.*)")
_COMMENT = re.compile(r"\s#.*")
_QUOTES = "\"'`\u201c\u201d\u201e\u2018\u2019\u00ab\u00bb"
_LONGEST_LINE = 500


def corrected_line(line: str) -> str | None:
    """Returns the line as valid TOML, such as `hotkey = "F8"` for `hotkey = F8`.

    Returns None if it is right, or is no setting.
    """
    found = _ASSIGNMENT.fullmatch(line) if len(line) <= _LONGEST_LINE else None
    if found is None or _is_toml(line):
        return None
    name, value = found[1].replace(" ", "_"), _COMMENT.sub("", found[2]).strip().rstrip(",;")
    # The first line of a longer value is not to be judged alone.
    if value.startswith(('"""', "'''", "{")) or value.count("[") != value.count("]"):
        return None
    if value.startswith("[") and not _is_toml(f"a = {value}"):
        value = f"[{', '.join(_corrected_value(item.strip()) for item in value[1:-1].split(',') if item.strip())}]"
    corrected = f"{name} = {_corrected_value(value)}"
    return corrected if _is_toml(corrected) else None


def _corrected_value(value: str) -> str:
    if value.lower() in ("true", "false"):
        return value.lower()
    if re.fullmatch(r"-?[0-9]+,[0-9]{1,2}", value):
        return value.replace(",", ".")
    if re.fullmatch(r"0[0-9]+", value):
        return str(int(value))
    if _is_toml(f"a = {value}"):
        return value
    # Single quotes keep a Windows path as it is.
    return f"'{value.strip(_QUOTES)}'" if "\\" in value else f'"{value.strip(_QUOTES)}"'


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True
