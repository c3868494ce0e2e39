"""Works out from a definition what it depends on beyond its card's stats and keywords."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import count
from typing import Any, Literal, get_args

from sim import _kernel
from sim.cache import cached_on_disk
from sim.cards import definitions
from sim.catalog import Catalog, Facts
from sim.language import Definition, do
from sim.language.nodes import FIRST_GATE_SLOT, FLAGS, SCRIPT_SLOTS, Ability, Amount, Gate, Name, Node
from sim.rules.derived import Derivations, definitions_of
from sim.rules.wordings import Wordings
from sim.seasons.templates import Binding
from sim.view import Keyword

__all__ = ["Need", "Needs", "Text", "needs_in"]

# `counter`: one that it reads. `count`: one that it changes. `number`: a slot that it changes. `gate`: a slot of its
# own in which `every` or `limit` counts. `flag`: a type or trait that it gives. `text`: abilities that it gives a
# minion or the player. `stat` and `zone`: what it reads of other cards.
Kind = Literal[
    "counter", "count", "number", "gate", "held", "link", "lock", "temporary", "flag", "text", "stat", "zone"
]
# Abilities on these hooks never run in a fight, or run only once it is decided.
_SHOP_HOOKS = frozenset(
    (
        *("battlecry", "use", "activate", "gained", "self_played", "self_magnetized", "self_sold", "self_discarded"),
        *("self_offered", "turn_start", "turn_end", "combat_end", "rival_died", "bought", "sold", "playing", "played"),
        *("refreshed", "offered", "upgraded", "gold_spent", "gold_gained", "discovered", "discarded", "power_used"),
        *(
            "effect_gained",
            "consumed",
            "hero_damaged",
            "added_to_hand",
            "battlecry_repeats",
            "turn_end_repeats",
            "magnetize_repeats",
        ),
        *("spell_repeats", "activate_repeats", "power_repeats", "power_uses", "price", "pay_with_health"),
        *("refresh_price", "refresh_with_health", "upgrade_price", "sell_value", "shop_minions", "shop_spells"),
        *("shop_lowest_tier", "shop_always_full", "top_tier", "triple_copies", "both_options", "skip_turn"),
    )
)
# What abilities on these hooks give or hold is gone with the fight, unless it is permanent.
_FIGHT_HOOKS = frozenset(("combat_start", "space", "avenge", "attacked", "attacking", "after_attack", "prevent_lethal"))
_KEPT_STATS = ("gem_attack", "gem_health", "magnetizations", "uses")


@dataclass(frozen=True, eq=False)
class Text:
    """A card's own abilities, or some that it gives, which the library knows as CARD#1, CARD#2 and so on."""

    id: str
    # The plain card in whose definition it is written.
    owner: Facts
    abilities: tuple[Ability, ...]
    enchantment: str | None = None
    on_player: bool = False
    until_next_turn: bool = False
    # The amounts that replace the first of its owner's numbers.
    numbers: tuple[Amount, ...] = ()
    # The slots that it reads, by their names in `Card.memory`, and "golden" if that matters to it.
    reads: set[str] = field(default_factory=set)
    # The words of the card language that it is written with, such as "sell".
    words: set[str] = field(default_factory=set)

    @property
    def is_given(self) -> bool:
        return self.id != self.owner.id

    def has_hook(self, hook: str) -> bool:
        return any(hook in ability.hooks for ability in self.abilities)

    @property
    def acts_in_fights(self) -> bool:
        return any(map(_runs_in_fights, self.abilities))

    @property
    def is_brief(self) -> bool:
        """Returns whether it is gone by the first decision of the next turn."""
        ends = (ability for ability in self.abilities if any(effect is do.EXPIRE for effect in ability.effects))
        ending_hooks = {hook for ability in ends for hook in ability.hooks}
        return self.until_next_turn or not ending_hooks.isdisjoint(("gained", "turn_end", "combat_end", "turn_start"))


@dataclass(frozen=True, eq=False)
class Need:
    """One thing that `ability`, of `text`, reads or leaves behind. A slot's name is as in `Card.memory`."""

    kind: Kind
    name: str
    text: Text
    ability: Ability
    gate: Gate | None = None
    given: Text | None = None
    # The ability only reads it, or leaves it behind only for the rest of a fight.
    passive: bool = False

    @property
    def in_fight(self) -> bool:
        """Returns whether it can change how a fight goes."""
        return self.given.acts_in_fights if self.given else self.name == "copied" or _runs_in_fights(self.ability)


def _runs_in_fights(ability: Ability) -> bool:
    # A switch of the definitions' own does nothing but mark its card.
    is_mark = not ability.effects and not ability.sets and ability.hooks[0].upper() not in _kernel.HOOKS
    return not (is_mark or _SHOP_HOOKS.issuperset(ability.hooks))


class _Walk:
    """Goes through a definition in the order in which the library numbers its texts and slots."""

    def __init__(self, card: Facts, definition: Definition) -> None:
        self._owner, self._number = card, count(1)
        self.texts: list[Text] = []
        self._found: list[Need] = []
        self._text(Text(card.id, card, definition.abilities))
        left = {(need.kind, need.name) for need in self._found if not need.passive}
        self.needs = [need for need in self._found if (need.kind, need.name) in left]

    def _text(self, text: Text) -> None:
        self.texts.append(text)
        free = count(FIRST_GATE_SLOT)
        for ability in text.abilities:
            at = Need("gate", "", text, ability)
            for gate in filter(None, (ability.period, ability.cap)):
                name = f"n{next(free) if gate.slot is None else gate.slot}"
                if gate.per != "combat":
                    text.reads.add(name)
                    self._found.append(
                        replace(at, kind="gate" if gate.slot is None else "number", name=name, gate=gate)
                    )
                self._part(gate.count, at)
            self._part((ability.test, ability.target, ability.effects, ability.amounts), at)

    def _part(self, part: Any, at: Need) -> None:
        while isinstance(part, Node):
            part = part.data
        if type(part) is dict:
            for word, fields in part.items():
                self._word(word, fields, at)
        elif type(part) in (list, tuple):
            for inner in part:
                self._part(inner, at)
        elif type(part) is Name and part.kind == "sequel":
            self._part(part.value, at)

    def _word(self, word: str, fields: Any, at: Need) -> None:
        first = len(self._found)
        at.text.words.add(word)
        if word in _WORDS:
            if name := _inline_in(word, fields):
                return self._given(name.value, fields, at, on_player=word == "gain")
            self._found += (replace(at, kind=k, name=n, passive=p) for k, n, p in _kept(word, fields, at))
        # A stat may be another card's number, which is no number of this text.
        self._part(fields[1] if word == "stat" else fields, at)
        if word == "set_counter":
            # Adding to a counter is not depending on it.
            own = "counter", fields["counter"].value
            self._found[first:] = [need for need in self._found[first:] if (need.kind, need.name) != own]
            self._found.append(replace(at, kind="count", name=own[1]))
        return None

    def _given(self, inline: Any, fields: dict[str, Any], at: Need, on_player: bool) -> None:
        lasts, id = fields["lasts"], f"{self._owner.id}#{next(self._number)}"
        text = Text(
            id,
            self._owner,
            inline.abilities,
            inline.enchantment,
            on_player,
            lasts == "until_next_turn",
            (*fields["numbers"],),
        )
        first = len(self._found)
        self._text(text)
        if _only_in_fights(at) and (text.until_next_turn if on_player else lasts != "permanent"):
            self._found[first:] = [
                need for need in self._found[first:] if need.kind in ("counter", "count", "stat", "zone")
            ]
        else:
            self._found.append(replace(at, kind="text", name=inline.enchantment or id, given=text))
        self._part((fields.get("who"), fields["numbers"], fields.get("then")), at)


_WORDS = frozenset(
    (
        *("counter", "set_number", "number", "golden", "hold", "held", "link", "linked", "lock", "stat", "in"),
        *("attach", "gain", "copy_abilities", "add_flags", "lasts", "boost"),
    )
)


def _inline_in(word: str, fields: Any) -> Name | None:
    name = fields["card"] if word == "attach" else fields["cards"].data.get("named") if word == "gain" else None
    return name if name and name.kind == "inline" else None


def _only_in_fights(at: Need) -> bool:
    return _FIGHT_HOOKS.issuperset(at.ability.hooks)


def _kept(word: str, fields: Any, at: Need) -> Iterator[tuple[Kind, str, bool]]:
    """Yields what one word of the language reads or leaves behind, and whether it is passive."""
    passing = _only_in_fights(at)
    match word, fields:
        case "counter", Name(value=counter):
            yield "counter", str(counter), False
        case "set_number", {"slot": slot}:
            yield "number", f"n{slot}", False
        case "number", int(slot):
            at.text.reads.add(f"n{slot}")
            if slot >= SCRIPT_SLOTS:
                yield "number", f"n{slot}", True
        case "golden", _:
            at.text.reads.add(word)
        case "hold" | "held", _:
            yield "held", "held", passing or word == "held"
        case ("link", _) | ("linked", Node() | True):
            yield "link", "link", passing or isinstance(fields, Node)
        case "boost", _:
            yield "stat", "boost", False
        case "lock", _:
            yield "lock", "locked_turns", False
        case "stat", [str(stat), _] if stat in _KEPT_STATS:
            yield "stat", stat, False
        case "in", "hand" | "dead" | "shown":
            yield "zone", str(fields), False
        case "attach", {"card": Name(value=card)}:
            yield "text", str(card), passing
        case "copy_abilities", _:
            yield "text", "copied", passing
        case "add_flags", {"flags": Node(data={"const": int(mask)}), "lasts": lasts}:
            given = (name for name, bit in FLAGS.items() if mask & bit and name not in get_args(Keyword))
            yield from (("flag", name, passing and lasts != "permanent") for name in given)
        case "lasts", "until_next_turn":
            yield "temporary", "temporary", passing


class Needs:
    """The needs and texts of the definitions that hold for one patch's cards."""

    def __init__(self, cards: Catalog) -> None:
        self.cards, self._wordings = cards, Wordings(cards)
        written = self._wordings.choose(definitions())
        self._derived = definitions_of(Derivations(cards, self._wordings, written, cards.patch).in_force())
        self._definitions = {card: own for card, own in (written | self._derived).items() if card in cards}
        self._walks: dict[str, _Walk | None] = {}

    def _walk(self, card: str) -> _Walk | None:
        if card not in self._walks:
            if card in self._definitions:
                self._walks[card] = _Walk(self.cards[card], self._definitions[card])
            else:
                plain = self.cards.plain(card.partition("#")[0])
                self._walks[card] = self._walk(plain) if plain != card else None
        return self._walks[card]

    def defined(self) -> list[str]:
        return list(self._definitions)

    def of(self, card: str) -> list[Need]:
        """Returns the needs of a card, plain or golden, and of the texts that it gives."""
        return walk.needs if (walk := self._walk(card)) else []

    def texts(self, card: str) -> list[Text]:
        """Returns the card's own text, then those that it gives."""
        return walk.texts if (walk := self._walk(card)) else []

    def text(self, id: str) -> Text | None:
        """Finds a text by a card's id, an id such as CARD#1, or the enchantment by which logs show it."""
        own = (text for text in self.texts(id) if text.id == id or "#" not in id)
        return next(own, None) or self.by_enchantment.get(id)

    @cached_property
    def by_enchantment(self) -> dict[str, Text]:
        """Returns the text that each enchantment stands for. Of several it is the last, as in the library."""
        givers = cached_on_disk(("enchantments", self.cards.cache_key), self._cards_with_enchantments)
        return {text.enchantment: text for card in givers for text in self.texts(card) if text.enchantment}

    def _cards_with_enchantments(self) -> list[str]:
        return [card for card in self._definitions if any(text.enchantment for text in self.texts(card))]

    def uses_word(self, card: str, word: str) -> bool:
        return any(word in text.words for text in self.texts(card)[:1])

    def is_announced(self, card: str) -> bool:
        """Returns whether its definition was written from a patch's announcement, which names no enchantments."""
        return self._wordings.note(card) is not None and self.cards.plain(card) not in self._derived

    def _binding(self, card: str) -> Binding | None:
        """Returns where the card's numbers are, or None if its definition reads the card data's own slots."""
        return None if self.cards.plain(card) in self._derived else self._wordings.binding(self.cards[card])

    def numbers(self, card: str) -> tuple[int, ...]:
        """Returns the card's printed numbers, in the slots that its definition reads."""
        binding = self._binding(card)
        return binding.numbers if binding else self.cards[card].numbers

    def logged_slot(self, card: str, slot: int) -> int | None:
        """Returns the slot in which a log has one of the definition's numbers, or None if no log has it."""
        binding = self._binding(card)
        return None if slot >= SCRIPT_SLOTS else binding.slots[slot] if binding else slot


@cache
def needs_in(cards: Catalog) -> Needs:
    return Needs(cards)
