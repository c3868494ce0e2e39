"""Puts cards, places and odds into words, for the commands and the screen."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from sim import Advice, Card, Facts, Odds, Rival, Suggestion, TapsterError, View, catalog
from sim.chances import chances as chances
from sim.chances import forecast_chances
from sim.chances import percent as percent
from sim.view import AS_GOOD, LikelyBuild, WantedCard, next_rival

MINION_TYPE = 4
_HERO_POWER_TAG = 380
_locale = "enUS"


def use_locale(locale: str) -> None:
    """Name cards in this language from now on, in the whole process."""
    global _locale
    _locale = locale


def locale() -> str:
    return _locale


def name(card: str | None) -> str:
    return catalog().name(card, _locale) if card else "unknown"


def names(cards: Iterable[str]) -> str:
    return ", ".join(map(name, cards))


def facts_of(card: str, patch: str | None) -> Facts | None:
    """Returns the card as that patch prints it. A patch of None means the season in play."""
    return (catalog().at(patch) if patch else catalog()).get(card)


def is_golden(card: Card) -> bool:
    facts = catalog().get(card.card)
    return card.golden or bool(facts and facts.is_golden)


def title(card: Card) -> str:
    return f"★{name(card.card)}" if is_golden(card) else name(card.card)


def stats(card: Card, patch: str | None) -> str:
    """Returns "Attack/Health", or an empty string for a card that is not a minion."""
    facts = facts_of(card.card, patch)
    if facts and facts.type != MINION_TYPE:
        return ""
    printed = (facts.attack, facts.health) if facts else (0, 0)
    attack = printed[0] if card.attack is None else card.attack
    health = printed[1] if card.health is None else card.health
    return f"{attack}/{health}" if attack or health else ""


def keywords(card: Card, patch: str | None) -> list[str]:
    facts = facts_of(card.card, patch)
    held = card.keywords if card.keywords is not None else facts.keywords if facts else ()
    return [keyword.removeprefix("divine_").capitalize() for keyword in held]


def progress(card: Card, patch: str | None) -> list[str]:
    """Returns what is left of a Mission or another count, if that differs from the printed number."""
    printed, now = (re.findall(r"\((\d+ left)!\)", rules_text(card.card, patch, own)) for own in (None, card.numbers))
    return now if now != printed else []


def traits(card: Card, patch: str | None) -> str:
    """Returns a card's keywords, its progress and its attachments as one phrase."""
    attached = Counter(map(name, card.attached))
    counted = [f"{one} x{times}" if times > 1 else one for one, times in attached.items()]
    return ", ".join(keywords(card, patch) + progress(card, patch) + counted)


def types(tribes: Sequence[str]) -> str:
    return "All" if len(tribes) > 2 else "/".join(tribe.capitalize() for tribe in tribes)


def rules_text(card: str, patch: str | None, numbers: Sequence[int] | None = None) -> str:
    facts = facts_of(card.partition("#")[0], patch)
    if facts is None:
        return "Newer than Tapster's card data."
    # A hero has no text of its own, and is chosen for its power.
    power = catalog().by_dbf(facts.tag(_HERO_POWER_TAG))
    return f"{name(power.id)}: {rules_text(power.id, patch)}" if power else facts.with_numbers(numbers).plain_text


def health(life: int, armor: int) -> str:
    return f"{max(life, 0)}+{armor}" if armor else str(max(life, 0))


def row(cards: Iterable[Card], patch: str | None) -> str:
    return ", ".join(f"{title(card)} {stats(card, patch)}".rstrip() for card in cards) or "empty"


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def ordinal(place: int) -> str:
    return str(place) + {1: "st", 2: "nd", 3: "rd"}.get(place, "th")


def outcome(result: str | None, damage: int | None) -> str:
    if result is None or result == "tie":
        return result or "unknown"
    return f"{result}, {'dealt' if result == 'win' else 'took'} {damage}" if damage else result


def cost(move: Suggestion, best: Suggestion) -> str:
    """Returns how many places a move gives up against the best, or an empty string if either has no value."""
    if move.place is None or best.place is None:
        return ""
    return f"{move.place - best.place:.2f} places worse" if move.place - best.place >= AS_GOOD else "as good"


def look_for(cards: Sequence[WantedCard], width: int) -> str:
    """Returns the best cards to refresh for, each with its chance, as many as fit in `width`."""
    parts, note = [f"{name(one.card)} {percent(one.chance)}" for one in cards], " (chance per refresh)"
    while len(parts) > 1 and cell_len(", ".join(parts) + note) > width:
        parts.pop()
    return ", ".join(parts) + note if parts else ""


def build(likely: LikelyBuild) -> str:
    cost = likely.pinned_cost
    note = f"{percent(likely.chance)} likely" if cost is None else f"pinned, costs {max(cost, 0):.2f} places"
    return f"{likely.name} ({note}): " + (f"needs {names(likely.missing)}" if likely.missing else "core complete")


def brief(move: str) -> str:
    """Shortens a move's line: "Buy Wolf Pup #3"."""
    move = re.sub(r", (\d+)\w\w (?:in the shop|on your board|in your hand|of \d+)", r" #\1", move)
    move = move.replace("your hero power, ", "")
    return re.sub(r"with its (\w+) option", r"\1 option", move).replace(", on ", " on ").replace(" the Tavern", "")


def age(rival: Rival, turn: int) -> str:
    if rival.last_seen_turn is None:
        return "not seen"
    turns = turn - rival.last_seen_turn
    return "this turn" if turns <= 0 else "last turn" if turns == 1 else f"{turns} turns ago"


def read_rating(typed: str) -> int:
    """Parses a typed rating: 6400, or the same with any language's thousands separator."""
    if not re.fullmatch(r"\d{1,6}|\d{1,3}[,.'\s]\d{3}", typed.strip()):
        raise TapsterError(f"A rating is a whole number such as 6400, not {typed!r}")
    return int(re.sub(r"\D", "", typed))


def last_seen(view: View, odds: Odds | None) -> list[str]:
    """Returns the odds against the next opponent's last seen board, in wordings from longest to shortest."""
    rival = next_rival(view)
    if rival is None or odds is None:
        return []
    when, win = age(rival, view.turn), f"win {percent(odds.win)}"
    board = f"against {name(rival.hero)}'s board of {when}"
    return [f"{board}: {chances(odds)}", f"{board}: {win}", f"against their board of {when}: {win}"]


def outlook(view: View, advice: Advice | None) -> str:
    """Returns the next fight's chances, or just the opponent if there is no forecast."""
    if advice and advice.forecast:
        return f"Next fight: {forecast_chances(advice.forecast)}"
    rival = next_rival(view)
    return f"Next fight: {name(rival.hero)}" if rival and view.mode == "solo" else ""


def doubts(result: Odds | Advice) -> str:
    """Returns a sentence that names the cards which the odds or the advice may have wrong."""
    lists = ("Tapster does not know the effect of", result.unmodelled), ("Uncertain from the log", result.uncertain)
    return ". ".join(f"{label}: {names(cards)}" for label, cards in lists if cards)


def caveat(advice: Advice) -> str:
    """Returns the note on the advice, and names any cards that are new or in doubt."""
    unknown = f"New to Tapster: {', '.join(advice.unknown)}." if advice.unknown else None
    return " ".join(filter(None, [advice.note if advice.suggestions else None, unknown, doubts(advice)]))
