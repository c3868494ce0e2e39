"""Cards, places and odds in a player's words, for the commands and the screen alike."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from sim import Advice, Card, Odds, Rival, Suggestion, TapsterError, View, catalog
from sim.view import Guidance, next_rival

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


def is_golden(card: Card) -> bool:
    facts = catalog().get(card.card)
    return card.golden or bool(facts and facts.is_golden)


def title(card: Card) -> str:
    return f"★{name(card.card)}" if is_golden(card) else name(card.card)


def stats(card: Card) -> str:
    """Attack and Health, or nothing for a card that is no minion."""
    facts = catalog().get(card.card)
    if facts and facts.type != MINION_TYPE:
        return ""
    printed = (facts.attack, facts.health) if facts else (0, 0)
    attack = printed[0] if card.attack is None else card.attack
    health = printed[1] if card.health is None else card.health
    return f"{attack}/{health}" if attack or health else ""


def keywords(card: Card) -> list[str]:
    facts = catalog().get(card.card)
    held = card.keywords if card.keywords is not None else facts.keywords if facts else ()
    return [keyword.removeprefix("divine_").capitalize() for keyword in held]


def traits(card: Card) -> str:
    """Its keywords, and what is attached to it."""
    attached = Counter(map(name, card.attached))
    return ", ".join(keywords(card) + [f"{one} x{times}" if times > 1 else one for one, times in attached.items()])


def types(tribes: Sequence[str]) -> str:
    return "All" if len(tribes) > 2 else "/".join(tribe.capitalize() for tribe in tribes)


def rules_text(card: str) -> str:
    facts = catalog().get(card.partition("#")[0])
    if facts is None:
        return "Newer than Tapster's card data."
    # A hero has no text of its own, and is chosen for its power.
    power = catalog().by_dbf(facts.tag(_HERO_POWER_TAG))
    return f"{name(power.id)}: {power.plain_text}" if power else facts.plain_text


def health(life: int, armor: int) -> str:
    return f"{max(life, 0)}+{armor}" if armor else str(max(life, 0))


def row(cards: Iterable[Card]) -> str:
    return ", ".join(f"{title(card)} {stats(card)}".rstrip() for card in cards) or "empty"


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def ordinal(place: int) -> str:
    return str(place) + {1: "st", 2: "nd", 3: "rd"}.get(place, "th")


def percent(share: float) -> str:
    """0% and 100% only when every run agreed."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def chances(odds: Odds, lethal: bool = True) -> str:
    text = f"win {percent(odds.win)}  tie {percent(odds.tie)}  loss {percent(odds.loss)}"
    deaths = (("you die", odds.lethal_taken), ("they die", odds.lethal_dealt)) if lethal else ()
    return text + "".join(f"  {who} {percent(share)}" for who, share in deaths if share)


def outcome(result: str | None, damage: int | None) -> str:
    if result is None or result == "tie":
        return result or "unknown"
    return f"{result}, {'dealt' if result == 'win' else 'took'} {damage}" if damage else result


def cost(move: Suggestion, best: Suggestion) -> str:
    """What a move gives up in expected place; or, if the search has not weighed it, how much the policy likes it."""
    if move.place is None or best.place is None:
        return percent(move.probability)
    return f"{move.place - best.place:+.2f}"


def brief(move: str) -> str:
    """A move's line, shortened: "Buy Wolf Pup #3"."""
    move = re.sub(r", (\d+)\w\w (?:in the shop|on your board|in your hand|of \d+)", r" #\1", move)
    move = move.replace("your hero power, ", "")
    return re.sub(r"with its (\w+) option", r"\1 option", move).replace(", on ", " on ").replace(" the Tavern", "")


def age(rival: Rival, turn: int) -> str:
    if rival.last_seen_turn is None:
        return "not seen"
    turns = turn - rival.last_seen_turn
    return "this turn" if turns <= 0 else "last turn" if turns == 1 else f"{turns} turns ago"


def read_rating(typed: str) -> int:
    """A rating as it is typed: 6400, or with any language's mark between the thousands."""
    if not re.fullmatch(r"\d{1,6}|\d{1,3}[,.'\s]\d{3}", typed.strip()):
        raise TapsterError(f"A rating is a whole number such as 6400, not {typed!r}")
    return int(re.sub(r"\D", "", typed))


def outlook(view: View, odds: Odds | None) -> str:
    """The next fight, as far as it can be told."""
    rival = next_rival(view)
    if rival is None or view.mode != "solo":
        return ""
    if odds is None:
        unseen = ", whose board you have not seen" if rival.last_seen is None else ""
        return f"Next fight: {name(rival.hero)}{unseen}"
    return f"Next fight: {chances(odds)}  (their board of turn {rival.last_seen_turn})"


def doubts(result: Odds | Advice) -> str:
    """The cards that the odds or the advice may have wrong."""
    lists = ("Effects not modelled", result.unmodelled), ("Uncertain from the log", result.uncertain)
    return ". ".join(f"{label}: {names(cards)}" for label, cards in lists if cards)


def reasons(guidance: Guidance | None) -> list[tuple[str, str]]:
    """The playbook's lines, each with its label. A lesson that changed the move comes first."""
    if guidance is None:
        return []
    plan = ("New plan" if guidance.replanned else "Plan", " » ".join(guidance.plan))
    told = [*(("Lesson", lesson) for lesson in guidance.lessons), ("Skill", guidance.skill or ""), plan]
    return [(label, words) for label, words in told if words]


def caveat(advice: Advice) -> str:
    """What limits advice that was given."""
    return " ".join(filter(None, [advice.note if advice.suggestions else None, doubts(advice)]))
