"""Compares a View that was read from a simulated log with the simulator's own, in everything that affects play."""

from collections import Counter as Tally
from collections.abc import Iterator, Sequence

from hearthstone.enums import GameTag
from msgspec.structs import replace

from controller.game.sources import COUNTER_SOURCES, SHOWN_AS_USED, SPENT_FOR_GOOD, source_of
from daemon.demo.enchantments import attachment_numbers, notes_under, summands
from daemon.demo.rows import magnetizations
from sim import Card, Counter, Game, Rules, Side, View
from sim.catalog import TRIBE_TAGS
from sim.language.nodes import FLAGS, SCRIPT_SLOTS
from sim.needs import Needs, needs_in

# The price is compared instead of these, and the guard against endless turns is no rule of the game.
_NO_STATE = (Counter.UPGRADE_DISCOUNT, Counter.ACTIONS_THIS_TURN)
# Winner's Bread notes the turn of its cast only to pass over the start of that same turn.
_UNREAD = {("BG36_883#1", "n2")}


def differences(read: View, true: View, rules: Rules) -> list[str]:
    """Returns a line for each difference. Cards that the read View marks as uncertain are left out."""
    needs, played = needs_in(rules.catalog), Game.from_view(read, 0, rules).view(read.seat)
    found, expected = (_Flattener(needs, read.us.uncertain).of_view(view) for view in (played, true))
    # A client lets even a dead player drag minions about.
    offered, legal = (
        {move for move in view.legal if move.kind != "move" or true.us.health > 0} for view in (read, true)
    )
    found["legal"], expected["legal"] = offered - legal, legal - offered
    return _lines(found, expected)


def side_differences(read: Side, true: Side, turn: int, rules: Rules, ours: bool) -> list[str]:
    """Returns a line for each difference in one side of a fight.

    An opponent's side is compared only in what the screen shows and a fight can use.
    """
    played = Game.from_view(View(turn=turn, phase="combat", us=read), 0, rules).view(0).us
    state = _Flattener(needs_in(rules.catalog), read.uncertain, in_fight=True, ours=ours)
    found, expected = state.of_side(played), state.of_side(true)
    return _lines(found, expected)


def _lines(found: dict[str, object], expected: dict[str, object]) -> list[str]:
    return [
        f"{key}: {found.get(key)} for {expected.get(key)}"
        for key in found | expected
        if found.get(key) != expected.get(key)
    ]


class _Flattener:
    """Flattens a View into named values, which are equal if two Views play alike."""

    def __init__(self, needs: Needs, uncertain: Sequence[str], in_fight: bool = False, ours: bool = True) -> None:
        self._needs, self._in_fight, self._ours = needs, in_fight, ours
        self._uncertain = {needs.cards.plain(card) for card in uncertain}
        self._unlogged = {n.name for card in uncertain for n in needs.of(card) if source_of(needs, n) is None}

    def of_view(self, view: View) -> dict[str, object]:
        found = self.of_side(view.us) | self._row("shop", view.shop)
        found |= {
            name: getattr(view, name) for name in ("turn", "gold", "refresh_cost", "upgrade_cost", "dark_gifts_left")
        }
        if (choice := view.choice) and choice.memory.keys() & {"sequel", "not_kept"}:
            # One effect can stand in a definition twice, so its sequel's number may differ.
            found["after the pick"] = (
                "sequel" in choice.memory,
                "not_kept" in choice.memory,
                choice.memory.get("target"),
            )
        return found | self._row("choice", view.choice.cards if view.choice else ())

    def of_side(self, side: Side) -> dict[str, object]:
        found: dict[str, object] = {"tier": side.tier, "health": (max(side.health, 0), side.armor)}
        for name, value in side.counters.items():
            if self._counts(Counter(name), side):
                found[name] = value
        for name in (
            ("board", "hand", "hero_powers", "trinkets") if self._ours else ("board", "hero_powers", "trinkets")
        ):
            found |= self._row(name, getattr(side, name))
        found["deity"] = side.deity and (side.deity.card, side.deity.attack, side.deity.health)
        found["links"] = sorted(_twins(side.hand)) if self._ours else None
        return found | dict(self._effects(side.effects))

    def _counts(self, counter: Counter, side: Side) -> bool:
        if counter in _NO_STATE or not (self._ours or counter.public):
            return False
        if not self._ours and COUNTER_SOURCES.get(counter) != "shown":
            # The cards that read it are uncertain.
            return False
        if counter is Counter.UNDEAD_HEALTH:
            # Only an Undead shows it, and only an Undead has it.
            return any("undead" in self._needs.cards[card.card].tribes for card in (*side.board, *side.hand))
        return counter in COUNTER_SOURCES or counter not in self._unlogged

    def _row(self, name: str, cards: Sequence[Card]) -> dict[str, object]:
        return {
            f"{name} {index} {card.card} {key}": value
            for index, card in enumerate(cards)
            for key, value in self._card(card, priced=name in ("shop", "hero_powers", "choice")).items()
        }

    def _card(self, card: Card, priced: bool = False) -> dict[str, object]:
        plain = self._needs.cards.plain(card.card)
        notes = {name: value for name, value in card.memory.items() if "." not in name and self._matters(card, name)}
        used = (plain in SHOWN_AS_USED and bool(notes.pop("n6", 0))) or card.used
        if plain in self._uncertain:
            used, notes["uses"] = False, 0
        notes["temporary_flags"] = notes.get("temporary_flags", 0) & ~sum(FLAGS.get(name, 0) for name in self._unlogged)
        found: dict[str, object] = {
            "stats": (card.attack, card.health, card.golden, sorted(card.keywords or ())),
            **notes,
        }
        if not self._in_fight or (plain in SHOWN_AS_USED and plain not in SPENT_FOR_GOOD):
            found["state"] = card.cost if priced else None, card.costs_health, card.frozen, used
        found["numbers"], found["magnetizations"] = card.numbers, magnetizations(self._needs, card)
        own = {need.name for need in self._needs.of(plain) if need.in_fight or not self._in_fight}
        if "copied" in own and plain in self._uncertain:
            return {"stats": found["stats"]}
        found["attached"] = sorted(self._attachments(card))
        if plain not in self._uncertain and ("held" in own or not self._in_fight):
            found["held"] = [self._card(held) for held in card.held]
        return found

    def _matters(self, card: Card, note: str) -> bool:
        if note in ("price", "link", "twin") or (note == "uses" and (card.used or self._in_fight)):
            return False
        if note[0] == "n" and note[1:].isdigit():
            own = [need for need in self._needs.of(card.card) if need.name == note]
            unknown = self._needs.cards.plain(card.card) in self._uncertain
            passing = any(source_of(self._needs, need) == "none" for need in own)
            return not unknown and not passing and (not self._in_fight or any(need.in_fight for need in own))
        return note not in self._unlogged and (not self._in_fight or note.startswith("gem") or note in TRIBE_TAGS)

    def _attachments(self, card: Card) -> Iterator[tuple[str, list[tuple[str, int]]]]:
        for index, attached in enumerate(card.attached):
            notes = notes_under(card, index)
            yield from [text] * notes.get("stacks", 1) if (text := self._text(attached, notes)) else ()

    def _text(self, id: str, notes: dict[str, int]) -> tuple[str, list[tuple[str, int]]] | None:
        """Returns an attached or lasting text with the notes that it reads, or None if it is idle or uncertain."""
        text = self._needs.text(id)
        if text is None or (not text.abilities and not text.is_given):
            return None
        if self._in_fight and not text.acts_in_fights:
            return None
        if text.owner.id in self._uncertain:
            return None
        numbers = {f"n{slot}": number for slot, number in enumerate(attachment_numbers(self._needs, id, notes))}
        read = (name for name in (*text.reads, "temporary") if (text.id, name) not in _UNREAD)
        return text.enchantment or id, sorted((name, value) for name in read if (value := (notes | numbers).get(name)))

    def _effects(self, effects: Sequence[Card]) -> Iterator[tuple[str, object]]:
        """Yields the lasting effects in a form that ignores order. Those that a client adds up are added up."""
        totals: Tally[str] = Tally()
        for effect in effects:
            text, stacks = self._needs.text(effect.card), effect.memory.get("stacks", 1)
            numbers = effect.numbers or (0,) * SCRIPT_SLOTS
            if not (text and text.is_given):
                if self._ours or not self._needs.cards[effect.card].tag(GameTag.SECRET):
                    totals[f"effect {effect.card} {self._card(replace(effect, cost=None))}"] += 1
            elif not self._ours:
                continue
            elif shares := summands(text.enchantment or "", numbers):
                totals.update({f"effect {text.enchantment} {at}": stacks * share for at, share in enumerate(shares)})
            elif own := self._text(effect.card, effect.memory | {f"n{at}": n for at, n in enumerate(numbers)}):
                totals[f"effect {own}"] += stacks
        yield from (+totals).items()


def _twins(hand: Sequence[Card]) -> Iterator[tuple[int, int]]:
    """Yields the index of each card that discards another when played, with the index of that other."""
    for index, card in enumerate(hand):
        for other, twin in enumerate(hand):
            if other != index and card.memory.get("twin") and card.memory.get("link") == twin.memory.get("link"):
                yield index, other
