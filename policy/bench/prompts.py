"""A question as text that stands alone: the table, every card's wording, and the form of the answer."""

from collections.abc import Iterator, Sequence

from policy.bench.tasks import Ask, Question
from policy.phrasing import Phrasing
from sim import Action, Card, Counter, Game, Rules, Side, View
from sim.cards.deities import DEATHS_TO_AWAKEN
from sim.catalog import TRIBE_TAGS
from sim.rules.pool import HERO, MINION, POWER_TAG

_ARMOR_TAG = 292
_FIGHT = "The fight begins now."
_HERO = "With which hero do strong players on the real ladder get the best mean place?"
_PLAYING = "A minion is played to the right end unless a place is named. A Magnetic one merges with its target."
_DEITY = (
    f"A Deity is summoned once a fight, after {DEATHS_TO_AWAKEN} friendly Aberrations have died, "
    "unless its text says otherwise."
)
_TIMEWARP = "In the Timewarp, which you may leave with Chronum unspent, you can buy"
_FOE = "Your opponent's turn has ended: their board fights as it stands."
# What is asked, and what the answer looks like.
_ASKS: dict[Ask, tuple[str, str]] = {
    "allowed": (
        "Which of these could be your very next move, with a target if need be?",
        'a list of letters, as ["A", "C"]',
    ),
    "board_stats": ("What are your minions' stats then, from left to right?", 'Attack/Health of each, as "1/2, 3/4"'),
    "minion_stats": ("What are the stats of {subject} then?", 'Attack/Health, as "1/2"'),
    "gold": ("How much Gold do you have then?", "a number"),
    "upgrade_cost": ("What does upgrading the Tavern cost then?", "a number"),
    "triple": ("Can you be sure to triple {subject} this turn, without a refresh?", '"yes" or "no"'),
    "first_strike": (f"{_FIGHT} Which side attacks first?", '"us", "them" or "coin flip"'),
    "outcome": (f"{_FIGHT} How does it end for you?", '"win", "tie" or "loss"'),
    "odds": (f"{_FIGHT} What are your chances?", 'shares that sum to 1, as {"win": 0.2, "tie": 0.1, "loss": 0.7}'),
    "damage": (f"{_FIGHT} How much damage do you take on average, with wins and ties as 0?", "a number"),
    "lethal": (f"{_FIGHT} What is the chance that it eliminates you?", "a number from 0 to 1"),
    "best_fight": ("You make one of these, end your turn and fight. Which wins most often?", "one letter"),
    "best_place": ("You make one of these and play the game on. Which gives the best mean place?", "one letter"),
}


def narrated(view: View, moves: Sequence[Action], rules: Rules) -> str:
    """Each move names its cards as they lie when its time comes."""
    game, lines = Game.from_view(view, 0, rules), list[str]()
    for action in moves:
        if action.kind == "end_turn":
            return "; then ".join([*lines, "End the turn"])
        lines.append(Phrasing(game.view(view.seat), rules.catalog).say(action))
        game.step(view.seat, action)
    return "; then ".join(lines)


class Describer:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def _named(self, card: str, numbers: Sequence[int] | None = None) -> str:
        facts = self._rules.facts(card.partition("#")[0])
        if facts is None:
            return card
        if facts.type == HERO and (power := self._rules.catalog.by_dbf(facts.tag(POWER_TAG))):
            price = f", which costs {power.cost} Gold" if power.cost else ""
            return f"{facts.name}, {facts.tag(_ARMOR_TAG)} Armor, with the power {self._named(power.id)}{price}"
        facts = facts.with_numbers(numbers)
        name = f"golden {facts.name}" if facts.is_golden else facts.name
        return f'{name} "{facts.plain_text}"' if facts.plain_text else name

    def _card(self, card: Card, currency: str = "Gold") -> str:
        facts, parts = self._rules.facts(card.card), [self._named(card.card, card.numbers)]
        if facts and facts.type == MINION:
            attack, health = facts.attack if card.attack is None else card.attack, card.health or facts.health
            keywords = facts.keywords if card.keywords is None else card.keywords
            types = ["all types"] if len(facts.tribes) == len(TRIBE_TAGS) else facts.tribes
            parts += [f"{attack}/{health}", f"tier {facts.tier}", *types, *(one.replace("_", " ") for one in keywords)]
        parts += [f"carries {self._named(one)}" for one in card.attached]
        parts += [f"holds ({self._card(one)})" for one in card.held]
        if card.cost is not None:
            parts.append(f"costs {card.cost} {'Health' if card.costs_health else currency}")
        flags = {"golden": card.golden, "frozen": card.frozen, "used this turn": card.used}
        return ", ".join([*parts, *(word for word, holds in flags.items() if holds)])

    def _row(self, title: str, cards: Sequence[Card], currency: str = "Gold") -> Iterator[str]:
        if cards:
            yield f"{title}:"
            yield from (f"  {number}. {self._card(card, currency)}" for number, card in enumerate(cards, 1))

    def _counter(self, name: str, count: int) -> str:
        words, spell = name.replace("_", " "), self._rules.catalog.by_dbf(count)
        if name == Counter.LAST_RESULT:
            return f"last fight {('won', 'tied', 'lost')[count - 1]}"
        return f"{words} {spell.name if spell and name == Counter.LAST_TAVERN_SPELL else count}"

    def side(self, who: str, side: Side) -> Iterator[str]:
        hero = f"{self._rules.catalog.name(side.hero)}, " if side.hero else ""
        yield f"{who}: {hero}{side.health} Health, {side.armor} Armor, Tavern tier {side.tier}."
        yield from self._row("Board, from left to right", side.board) if side.board else ["Board: empty."]
        yield from self._row("Hand", side.hand)
        yield from self._row("Hero power", side.hero_powers)
        yield from self._row("Trinkets", side.trinkets)
        yield from self._row("Lasting effects", side.effects)
        yield from self._row("Deity", [side.deity] if side.deity else [])
        if counters := [self._counter(name, count) for name, count in side.counters.items() if count]:
            yield f"Counters: {', '.join(counters)}."

    def table(self, view: View) -> Iterator[str]:
        types = f" Minion types in the lobby: {', '.join(view.tribes)}." if view.tribes else ""
        yield f"Hearthstone Battlegrounds, {f'turn {view.turn}' if view.turn else 'hero choice'}.{types}"
        if view.turn:
            yield from self.side("You", view.us)
        if view.phase == "recruit":
            upgrade = "" if view.upgrade_cost is None else f" Upgrading costs {view.upgrade_cost}."
            gifts = f" Dark Gifts left: {view.dark_gifts_left}, at {self._rules.settings.dark_gift_price} Gold each."
            gifts = gifts if self._rules.settings.dark_gift_uses else ""
            yield f"You have {view.gold} Gold. A refresh costs {view.refresh_cost}.{upgrade}{gifts}"
        yield from self._row("Shop", view.shop)
        if view.choice and view.choice.kind == "timewarp":
            yield from self._row(_TIMEWARP, view.choice.cards, "Chronum")
        elif view.choice:
            yield from self._row("You must pick one of", view.choice.cards)
        for rival in view.rivals:
            if rival.hero and rival.health > 0:
                name, life = self._rules.catalog.name(rival.hero), rival.health + rival.armor
                yield f"Rival: {name}, {life} Health and Armor, Tavern tier {rival.tier}."


def prompt_for(question: Question, rules: Rules) -> str:
    describer, view = Describer(rules), question.state
    lines = [*describer.table(view), *(describer.side("Your opponent", question.foe) if question.foe else ())]
    if question.moves:
        wait = ", fight, and begin the next turn" if question.moves[-1].kind == "end_turn" else ""
        lines.append(f"You do this: {narrated(view, question.moves, rules)}{wait}.")
    moves = [*question.moves, *(move for option in question.options for move in option.moves)]
    notes = {
        _PLAYING: any(move.kind == "play" for move in moves),
        _DEITY: view.us.deity or (question.foe and question.foe.deity),
        _FOE: question.ask == "best_fight",
    }
    lines += [note for note, needed in notes.items() if needed]
    asked, form = _ASKS[question.ask]
    if view.phase == "hero_pick":
        asked = _HERO
    if spot := question.subject:
        asked = asked.format(subject=f"minion {spot.index + 1} of your {spot.zone}")
    lines += [asked, *(f"  {option.key}. {option.text}" for option in question.options)]
    return "\n".join([*lines, f'Reply with the JSON object {{"answer": ...}}, where the answer is {form}.'])
