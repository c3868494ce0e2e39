"""Writes the overlay's text: the panel, the tags on cards, and the rivals' last boards."""

import re
from collections.abc import Callable, Iterator, Sequence

from hearthstone.enums import CardType

from controller.overlay.content import Minion, PanelRow, PanelSection, RivalBoard, Tag, Tone
from controller.screen.layout import PITCH, SHOP_ROW, offer, slot
from sim import Advice, Card, Catalog, Odds, Rival, View
from sim.chances import percent
from sim.view import PlannedMove, next_rival

__all__ = ["PanelBuilder"]

_LISTED_MOVES, _WANTED_CARDS, _MISSING_CARDS, _BUILDS = 6, 4, 3, 2
_WHERE = re.compile(r", \d+\w\w (?:in the shop|on your board|in your hand|of \d+)")
_RECORDED_TYPES = (CardType.HERO, CardType.MINION, CardType.BATTLEGROUND_TRINKET)
# Under the cards on offer; above them where buttons lie below.
_PICK_TAG_ROWS = {"hero": 0.665, "trinket": 0.212}
_NOTABLE = 0.01
_SPACE = PanelRow("")


class PanelBuilder:
    """Puts one View and its advice into words, with cards named in the client's language."""

    def __init__(self, view: View, cards: Catalog) -> None:
        self._view, self._cards = view, cards

    def _name(self, card: str | None) -> str:
        return self._cards.name(card, self._view.locale) if card else "Unknown hero"

    def _names(self, cards: Sequence[str], most: int) -> str:
        more = f" and {len(cards) - most} more" if len(cards) > most else ""
        return ", ".join(map(self._name, cards[:most])) + more

    def fight(self, odds: Odds) -> PanelSection:
        """Returns the box with the odds of the fight on the screen, or else of the next one."""
        view, rival = self._view, next_rival(self._view)
        against = view.fight.them.hero if view.fight else rival and rival.hero
        title = ("This fight" if view.fight else "Next fight") + (f": {self._name(against)}" if against else "")
        danger: Tone = "bad" if odds.lethal_taken >= _NOTABLE else "dim"
        rows = [PanelRow(title, "dim"), PanelRow("You die", danger, percent(odds.lethal_taken))]
        if view.fight and odds.lethal_dealt:
            rows.append(PanelRow("They die", "good", percent(odds.lethal_dealt)))
        if view.fight:
            outcomes = (("win", odds.win, odds.damage_dealt), ("lose", odds.loss, odds.damage_taken))
            rows += [
                PanelRow(f"Damage if you {word}", "dim", f"{sum_ / share:.0f}")
                for word, share, sum_ in outcomes
                if share
            ]
            rows += self._caveat(odds.unmodelled)
        return PanelSection("fight", tuple(rows), (odds.win, odds.tie, odds.loss))

    def moves(
        self, advice: Advice, moves: Sequence[PlannedMove], why: Sequence[str], alert: str | None
    ) -> PanelSection:
        """Returns the box with the next move and its reasons, followed by the rest of the plan."""
        rows = [PanelRow(alert, "bad")] if alert else []
        rows += self.habit(advice)
        for number, move in enumerate(moves[:_LISTED_MOVES], 1):
            text = _short(move.text)
            if move.action.kind == "end_turn":
                rows.append(PanelRow(text, "strong") if number == 1 else PanelRow("Then wait for the fight", "dim"))
            else:
                rows.append(PanelRow(text, "strong" if number == 1 else "plain", number=number))
            if number == 1:
                rows += [PanelRow(reason, "dim" if later else "good") for later, reason in enumerate(why)]
                rows += [_SPACE] if moves[1:] else []
        if len(moves) > _LISTED_MOVES:
            rows.append(PanelRow(f"and {len(moves) - _LISTED_MOVES} more", "dim"))
        if advice.suggestions and (place := advice.suggestions[0].place) is not None:
            rows += [_SPACE, PanelRow("Expected place", "dim", f"{place:.1f}")]
        rows += [PanelRow(f"New to Tapster: {', '.join(advice.unknown)}", "gold")] if advice.unknown else []
        return PanelSection("moves", (*rows, *self._caveat(advice.unmodelled)))

    def habit(self, advice: Advice) -> list[PanelRow]:
        """Builds the warning that a habit is about to recur, if there is one."""
        return [PanelRow(f"Habit: {advice.habit_warning}", "gold")] if advice.habit_warning else []

    def _caveat(self, unmodelled: Sequence[str]) -> list[PanelRow]:
        return [PanelRow(f"Effect not counted: {self._names(unmodelled, 2)}", "gold")] if unmodelled else []

    def build(self, advice: Advice) -> PanelSection:
        """Returns the box with the cards to look for and the likeliest builds."""
        rows = [PanelRow("Look for", "dim", "per refresh")] if advice.look_for else []
        rows += [PanelRow(self._name(one.card), "gold", percent(one.chance)) for one in advice.look_for[:_WANTED_CARDS]]
        if advice.builds:
            rows += [*([_SPACE] if rows else []), PanelRow("Likeliest builds", "dim")]
        for build in advice.builds[:_BUILDS]:
            rows.append(PanelRow(build.name, "plain", percent(build.chance)))
            if build.pinned_cost is not None:
                rows.append(PanelRow(f"Pinned, which costs {build.pinned_cost:.2f} places", "gold"))
            if build.missing:
                rows.append(PanelRow(f"Needs {self._names(build.missing, _MISSING_CARDS)}", "dim"))
        return PanelSection("build", tuple(rows))

    def shop_tags(self, advice: Advice, sought: Sequence[str]) -> Iterator[Tag]:
        """Yields a tag for each shop card worth noticing. `sought` are the cards that the last refresh was for."""
        wanted = {*sought, *(one.card for one in advice.look_for)}
        core = {card for build in advice.builds[:_BUILDS] for card in build.missing}
        for index, card in enumerate(self._view.shop):
            if (plain := self._cards.plain(card.card)) in wanted | core:
                place = slot(SHOP_ROW - 0.113, index, len(self._view.shop))
                yield Tag(place, PITCH - 0.006, (PanelRow("★ Wanted" if plain in wanted else "★ Build card", "gold"),))

    def pick_tags(self, advice: Advice | None, record: Callable[[str], Sequence[int]]) -> Iterator[Tag]:
        """Yields a tag for each card of a choice. `record` gives the places that the player has taken with a card."""
        choice, suggestions = self._view.choice, advice.suggestions if advice else ()
        assert choice
        weighed = {move.action.index: move.place for move in suggestions}
        for index, (across, _) in enumerate(offer(len(choice.cards), choice.kind)):
            card, place = choice.cards[index].card, weighed.get(index)
            tone: Tone = "good" if suggestions and suggestions[0].action.index == index else "plain"
            rows = [PanelRow(self._name(card), tone)]
            if place is not None:
                rows.append(PanelRow(f"Place {place:.2f}", "strong"))
            elif suggestions and index not in weighed:
                rows.append(PanelRow("Locked" if choice.kind == "hero" else "Too dear", "dim"))
            if own := record(self._cards.plain(card)):
                rows.append(PanelRow(f"You: {sum(own) / len(own):.1f} in {_count(len(own), 'game')}", "dim"))
            elif (facts := self._cards.get(card)) and facts.type in _RECORDED_TYPES:
                rows.append(PanelRow("You: no games yet", "dim"))
            yield Tag((across, _PICK_TAG_ROWS.get(choice.kind, 0.68)), 0.19, tuple(rows))

    def rivals(self) -> tuple[RivalBoard, ...]:
        return tuple(self._rival(rival, rival.place) for rival in self._view.rivals if rival.place)

    def _rival(self, rival: Rival, rank: int) -> RivalBoard:
        standing = f"Tier {rival.tier}  ·  {_count(rival.triples, 'triple')}"
        rows = [PanelRow(self._name(rival.hero) + ("" if rival.health > 0 else " (out)"), "strong", standing)]
        board = rival.last_seen.board if rival.last_seen else ()
        if rival.last_seen_turn is None:
            rows.append(PanelRow("You have not fought them yet", "dim"))
        else:
            age = self._view.turn - rival.last_seen_turn
            when = f"{_count(age, 'turn')} ago" if age else "this turn"
            rows.append(
                PanelRow(f"{'Board' if board else 'No minions'} on turn {rival.last_seen_turn}, {when}", "gold")
            )
        if rival.trinkets:
            rows.append(PanelRow(f"Trinkets: {self._names(rival.trinkets, 3)}", "dim"))
        return RivalBoard(rank, tuple(rows), tuple(map(self._minion, board)))

    def _minion(self, card: Card) -> Minion:
        facts = self._cards.get(card.card)
        printed = (facts.attack, facts.health, facts.keywords) if facts else (0, 0, ())
        attack = printed[0] if card.attack is None else card.attack
        health = printed[1] if card.health is None else card.health
        keywords = printed[2] if card.keywords is None else card.keywords
        golden = card.golden or bool(facts and facts.is_golden)
        named = ", ".join(keyword.replace("_", " ").title() for keyword in keywords)
        return Minion("★ " * golden + self._name(card.card), f"{attack}/{health}", named, golden)


def _short(move: str) -> str:
    """Removes the cards' positions from a move's text, since the markers show them."""
    move = _WHERE.sub("", move).replace("your hero power, ", "").replace(" the Tavern", "")
    return re.sub(r", (on|to|with) ", r" \1 ", move)


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"
