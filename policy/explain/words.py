"""Numbers and lists as a player says them."""

from collections.abc import Sequence

from sim.view import Tribe

_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def listed(items: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def spelled(number: int) -> str:
    return _COUNTS[number] if 0 <= number < len(_COUNTS) else str(number)


def counted(number: int, thing: str, ending: str = "s") -> str:
    return f"a {thing}" if number == 1 else f"{spelled(number)} {thing}{ending}"


def plural(tribe: Tribe) -> str:
    return tribe.capitalize() + ("" if tribe in ("undead", "quilboar", "naga") else "s")


def keyword(name: str) -> str:
    return name.replace("_", " ").title()


def bonus(attack: int, health: int) -> str:
    if attack and health:
        return f"{attack:+}/{health:+}"
    return f"{attack:+} Attack" if attack else f"{health:+} Health"


def about(number: float) -> str:
    """Returns the number rounded to two significant digits."""
    return f"{round(float(f'{number:.2g}')):,}"


def article(number: int) -> str:
    """Returns "a" or "an", whichever goes before this number."""
    return "an" if str(number).startswith("8") or f"{number:,}".split(",")[0] in ("11", "18") else "a"
