"""Turning card facts and definitions into the JSON that the kernel loads."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import count
from typing import Any, cast, get_args

import msgspec

from sim import _kernel
from sim.cards.core import DARK_GIFT_BUTTON
from sim.cards.families import VOLUMIZERS
from sim.cards.house import BONUSES, HOUSE_RULES
from sim.catalog import Catalog, Facts
from sim.counters import Counter
from sim.language import Definition, new
from sim.language.do import Inline
from sim.language.nodes import FIRST_GATE_SLOT, FLAGS, Ability, Gate, Name, Node
from sim.rules import pool as tags
from sim.rules.pool import Kind
from sim.rules.settings import RuleSettings
from sim.seasons import DARK_PARADOX_FORMS, PATCHES, Patch, Season
from sim.seasons.templates import Binding
from sim.view import Tribe

_KINDS = {
    tags.HERO: "hero",
    tags.MINION: "minion",
    tags.SPELL: "spell",
    tags.TAVERN_SPELL: "spell",
    tags.HERO_POWER: "power",
    tags.TRINKET: "trinket",
    tags.REWARD: "reward",
}
_TAG_FLAGS = {
    "magnetic": 849,
    "buddy": 2154,
    "timewarped": 4503,
    "gifted": 4855,
    "gives_stats": 4254,
    "rally_needs_attack": 4876,
    "discountable": 3443,
}
# On a card that has a Spellcraft, and on its spell.
_SPELLCRAFT_TAGS = {2359, 2423}
# A defined card has these by its abilities, and any other by its tags.
_ABILITY_TAGS = {"battlecry": 218, "deathrattle": 217, "rally": 4204, "avenge": 2129}
_HOOK_FLAGS = {**{hook: hook for hook in (*_ABILITY_TAGS, "activate")}, "turn_end": "end_of_turn"}
_ARMOR, _ACTIVATE_COST, _TRINKET_SIZE, _LESSER, _PARASITE_GIFT = 292, 4090, 1635, 11, 4874
_GIFT_FIRST_TURN, _GIFT_LAST_TURN, _GIFT_WEIGHT = 4853, 4854, 4856
_OWNER = 2376
_STEADY_WORDS = {
    "const",
    "setting",
    "number",
    "printed",
    "golden",
    "counter",
    "math",
    "if",
    "less",
    "equal",
    "not",
    "all",
    "any",
}
_STEADY_FLAGS = sum(FLAGS[name] for name in ("minion", "golden", *get_args(Tribe)))
_MOST_HOOKS = 256
_MINOR_TIMEWARP_TIER = 3


def _mask(names: Collection[str]) -> int:
    return sum(FLAGS[name] for name in set(names))


def _flags_of(abilities: tuple[Ability, ...]) -> int:
    effects = [effect for ability in abilities for effect in ability.effects]
    names = [_HOOK_FLAGS[hook] for ability in abilities for hook in ability.hooks if hook in _HOOK_FLAGS]
    names += ["choose_one"] * any(ability.option is not None for ability in abilities)
    names += ["harms_target"] * any(effect.harms_target for effect in effects)
    return _mask(names)


def _printed_activate_cost(card: Facts) -> int:
    price = re.search(r"Activate \((\d+)\)", card.plain_text)
    return int(price[1]) if price else 0


def _stacks(abilities: tuple[Ability, ...]) -> bool:
    """Returns whether two such attachments, or lasting effects, can be kept as one that acts twice."""
    return not any(
        ability.period or ability.cap or "gained" in ability.hooks or any(e.remembers for e in ability.effects)
        for ability in abilities
    )


def _is_steady(part: object) -> bool:
    """Returns whether this part of an aura reads only what the kernel watches: counters, numbers, zones and types."""
    match part:
        case {"has": int(flags)}:
            return flags & ~_STEADY_FLAGS == 0
        case {"in": _} | {"card": _} | {"among": "me"}:
            return True
        case dict():
            return part.keys() <= _STEADY_WORDS and all(map(_is_steady, part.values()))
        case list() | tuple():
            return all(map(_is_steady, part))
    return part not in ("in_combat", "alive")


class LibraryBuilder:
    """Gives every card, hook, counter and group its number. A faulty definition raises ValueError."""

    def __init__(
        self,
        cards: Catalog,
        facts: Collection[Facts],
        pool: Mapping[str, Kind],
        definitions: Mapping[str, Definition],
        bindings: Mapping[str, Binding],
    ) -> None:
        self._catalog, self._bindings = cards, bindings
        self._patch, self._settings = PATCHES[0], RuleSettings()
        self._settings_read: dict[str, int] = {}
        self._facts = {card.id: card for card in facts if card.type in _KINDS or card.id in definitions}
        self._by_dbf = {card.dbf: card for card in self._facts.values()}
        self._pool = pool
        self._definitions = definitions
        self._index = {card: index for index, card in enumerate(self._facts, start=1)}
        self._hooks = {name.lower(): index for index, name in enumerate(_kernel.HOOKS)}
        known = [Counter(name.lower()) for name in _kernel.COUNTERS]
        self._counters = {counter.value: index for index, counter in enumerate(dict.fromkeys([*known, *Counter]))}
        self._groups: dict[object, int] = {}
        self._group_members: list[list[int]] = []
        self._scripts: list[object] = [{"abilities": []}]
        self._sequels: list[object] = []
        self._inline_cards: list[dict[str, object]] = []
        self._aliases = {alias: self._index[card] for alias, card in cards.previews.ids.items() if card in self._index}
        self.missing: set[str] = set()
        self._counters_read: set[object] = set()
        self._read_by_auras: set[object] = set()
        self._owner, self._inline_number = "", count(1)

    @classmethod
    def check(cls, cards: Catalog, definition: Definition) -> None:
        """Raises ValueError if the kernel could not load the definition."""
        builder = cls(cards, [cards[definition.id]], {}, {definition.id: definition}, {})
        try:
            _kernel.Library(builder.build(PATCHES[0], RuleSettings(), (), ()))
        except (ValueError, TypeError, AttributeError) as fault:
            raise ValueError(f"a word of this definition has an argument of the wrong kind: {fault}") from None

    def build(self, patch: Patch, settings: RuleSettings, types: Collection[Tribe], modelled: Collection[str]) -> bytes:
        self._patch, self._settings = patch, settings
        scripts = {card: self._definition(card, definition) for card, definition in self._definitions.items()}
        self._begin("house")
        house = self._inline(Inline(HOUSE_RULES, 0, None), "house")
        buddies = self._buddies()
        # It stands for many cards, so three of it are no triple.
        unknown = self._blank("?", "minion", _mask(("minion", "no_triple")), 0) | {
            "attack": 1,
            "health": 1,
            "modelled": False,
        }
        cards = [self._card(card, scripts, buddies, modelled) for card in self._facts.values()]
        bonuses = [
            {
                "attack": self._counters[f"{name}_attack"],
                "health": self._counters[f"{name}_health"],
                "test": self._plain(test),
            }
            for name, test in BONUSES.items()
        ]
        counters = [
            {"name": c, "per_turn": c.per_turn, "public": c.public, "read_by_auras": c in self._read_by_auras}
            for c in map(Counter, self._counters)
        ]
        return msgspec.json.encode(
            {
                "cards": [unknown | {"plain": 0, "inline": False}, *cards, *self._inline_cards],
                "scripts": self._scripts,
                "sequels": self._sequels,
                "groups": self._group_members,
                "counters": counters,
                "bonuses": bonuses,
                "roles": self._roles(house, patch.season, types),
                "patch": patch.name,
                "settings": settings,
                "read_settings": [(name, int(getattr(settings, name))) for name in self._settings_read],
                "aliases": self._aliases,
            }
        )

    def _buddies(self) -> dict[int, int]:
        """Returns each power's Buddy. A power's other forms name their hero, or extend its id."""
        heroes = {hero.dbf: hero for hero in self._members("hero")}
        powers = {
            self._by_dbf[hero.tag(tags.POWER_TAG)].id: hero
            for hero in heroes.values()
            if hero.tag(tags.POWER_TAG) in self._by_dbf
        }
        found = {}
        for card in self._facts.values():
            if card.type == tags.HERO_POWER:
                stems = (powers.get(card.id[:end]) for end in range(len(card.id), 0, -1))
                if hero := powers.get(card.id) or heroes.get(card.tag(_OWNER)) or next(filter(None, stems), None):
                    found[card.dbf] = hero.tag(tags.BUDDY_TAG)
        return found

    def _begin(self, owner: str) -> None:
        self._owner, self._inline_number = owner, count(1)

    def _plain(self, value: object) -> Any:
        return msgspec.to_builtins(value, enc_hook=self._resolve)

    def _resolve(self, value: object) -> object:
        if isinstance(value, Node):
            return value.data
        if not isinstance(value, Name):
            raise ValueError(f"{self._owner}: {value!r} is no part of the card language")
        match value.kind:
            case "card":
                return self._card_index(str(value.value))
            case "dbf":
                return self._catalog[str(value.value)].dbf if self._card_index(str(value.value)) else 0
            case "season":
                return self._patch.season.number
            case "setting":
                return self._settings_read.setdefault(str(value.value), len(self._settings_read))
            case "counter":
                self._counters_read.add(value.value)
                return self._counters[str(value.value)]
            case "hook":
                return self._hook(str(value.value))
            case "group":
                return self._group(cast("new.Group | tuple[str, ...]", value.value))
            case "inline":
                return self._inline(cast(Inline, value.value))
            case "sequel":
                self._sequels.append(self._plain(value.value))
                return len(self._sequels) - 1

    def _card_index(self, card: str) -> int:
        # A card that a later patch deletes plays as an unknown one; tests catch an id that is merely misspelt.
        card = self._catalog.resolve(card)
        if card not in self._index:
            self.missing.add(card)
        return self._index.get(card, 0)

    def _hook(self, name: str) -> int:
        if self._hooks.setdefault(name, len(self._hooks)) >= _MOST_HOOKS:
            raise ValueError(f"{self._owner}: the definitions use more than {_MOST_HOOKS} hooks")
        return self._hooks[name]

    def _members(self, *kinds: Kind) -> list[Facts]:
        members = (self._facts[card] for card, kind in self._pool.items() if kind in kinds and card in self._facts)
        return sorted(members, key=lambda card: (card.tier, card.id))

    def _indices(self, cards: Collection[Facts]) -> list[int]:
        return [self._index[card.id] for card in cards]

    def _named_group(self, name: new.Group) -> list[Facts]:
        match name:
            case "lesser_trinkets" | "greater_trinkets":
                lesser = name == "lesser_trinkets"
                return [card for card in self._members("trinket") if (card.tag(_TRINKET_SIZE) == _LESSER) == lesser]
            case "minor_timewarp" | "major_timewarp":
                cards = self._members("timewarp_minion", "timewarp_spell")
                return [card for card in cards if (card.tier <= _MINOR_TIMEWARP_TIER) == (name == "minor_timewarp")]
            case "cards":
                return self._members("minion", "tavern_spell")
            case "parasite_gifts":
                return [card for card in self._members("dark_gift") if card.tag(_PARASITE_GIFT)]
        kinds: tuple[Kind, ...] = ("minion", "tavern_spell", "hero_power", "buddy", "darkmoon_prize")
        names = ("minions", "spells", "powers", "buddies", "prizes")
        if name not in names:
            raise ValueError(f"{self._owner}: there is no group {name!r}; there are {', '.join(get_args(new.Group))}")
        return self._members(kinds[names.index(name)])

    def _group(self, group: new.Group | tuple[str, ...]) -> int:
        if group not in self._groups:
            self._groups[group] = len(self._group_members)
            named = isinstance(group, str)
            self._group_members.append(
                self._indices(self._named_group(cast(new.Group, group)))
                if named
                else list(map(self._card_index, group))
            )
        return self._groups[group]

    def _script(self, abilities: tuple[Ability, ...], fits: object = None) -> int:
        free_slots = iter(range(FIRST_GATE_SLOT, _kernel.SLOTS))

        def placed(gate: Gate | None) -> object:
            if gate is None or gate.slot is not None:
                return gate
            if (slot := next(free_slots, None)) is None:
                raise ValueError(
                    f"{self._owner}: a card can have {_kernel.SLOTS - FIRST_GATE_SLOT} gates without `left`"
                )
            return replace(gate, slot=slot)

        rows = []
        for ability in abilities:
            row = {"when": ability.test, "every": placed(ability.period), "limit": placed(ability.cap)}
            row |= {name: getattr(ability, name) for name in ("zone", "target", "option", "effects", "amounts", "sets")}
            self._counters_read = set()
            row = self._plain(row)
            if is_aura := ability.hooks[0] in ("aura", "own_aura"):
                self._read_by_auras |= self._counters_read
            row["restless"] = is_aura and not _is_steady([row["when"], row["amounts"]])
            rows += [row | {"on": self._hook(hook)} for hook in ability.hooks]
        self._scripts.append({"abilities": rows, "fits": self._plain(fits)})
        return len(self._scripts) - 1

    def _definition(self, card: str, definition: Definition) -> int:
        self._begin(card)
        golden = self._by_dbf.get(self._facts[card].tag(tags.GOLDEN_TAG))
        for enchantment in definition.enchantments:
            self._aliases[enchantment] = self._index[golden.id if golden and "_G" in enchantment else card]
        return self._script(definition.abilities, definition.fits)

    def _blank(self, card: str, kind: str, flags: int, script: int) -> dict[str, object]:
        zeros = dict.fromkeys(("dbf", "attack", "health", "tier", "cost", "activate_cost", "related", "needs"), 0)
        return {
            **zeros,
            "id": card,
            "kind": kind,
            "flags": flags,
            "script": script,
            "numbers": [0] * 6,
            "modelled": True,
        }

    def _inline(self, inline: Inline, kind: str = "effect") -> int:
        card = f"{self._owner}#{next(self._inline_number)}"
        flags = inline.traits | _flags_of(inline.abilities) | FLAGS["stacks"] * _stacks(inline.abilities)
        row = self._blank(card, kind, flags, self._script(inline.abilities))
        index = 1 + len(self._facts) + len(self._inline_cards)
        self._inline_cards.append(row | {"plain": index, "inline": True})
        if inline.enchantment:
            self._aliases[inline.enchantment] = index
        return index

    def _printed_flags(self, card: Facts, kind: str, definition: Definition | None) -> int:
        names = [name for name, tag in _TAG_FLAGS.items() if tag in card.tags]
        names += ["spellcraft"] * bool(card.tags.keys() & _SPELLCRAFT_TAGS)
        if kind == "minion":
            names += ["minion", *card.keywords, *card.tribes, *["golden"] * card.is_golden]
            names += ["magnetic"] * card.opens_with("Magnetic")
            names += [name for name, tag in _ABILITY_TAGS.items() if definition is None and tag in card.tags]
        elif kind == "spell":
            names += ["spell", *["tavern_spell"] * (card.type == tags.TAVERN_SPELL), *["golden"] * card.is_golden]
        elif kind == "trinket":
            names += tags.lobby_types(card)
        if definition is None:
            return _mask(names)
        stacks = kind == "minion" and _stacks(definition.abilities)
        return _mask(names) | definition.traits | _flags_of(definition.abilities) | FLAGS["stacks"] * stacks

    def _card(
        self, card: Facts, scripts: Mapping[str, int], buddies: Mapping[int, int], modelled: Collection[str]
    ) -> dict[str, object]:
        plain = self._by_dbf.get(card.tag(tags.PLAIN_TAG), card)
        golden = self._by_dbf.get(card.tag(tags.GOLDEN_TAG))
        defined = card.id if card.id in scripts else plain.id
        kind, binding = _KINDS.get(card.type, "effect"), self._bindings.get(card.id)
        flags = self._printed_flags(card, kind, self._definitions.get(defined))
        return {
            "id": card.id,
            "dbf": card.dbf,
            "kind": kind,
            "attack": card.attack,
            "health": max(card.health, kind == "minion"),
            "tier": 1 + (card.tag(_TRINKET_SIZE) != _LESSER) if kind == "trinket" else min(card.tier or plain.tier, 7),
            "cost": card.tag(_ARMOR) if kind == "hero" else card.cost,
            "activate_cost": card.tag(_ACTIVATE_COST)
            or (_printed_activate_cost(plain) if flags & FLAGS["activate"] else 0),
            "flags": flags | FLAGS["timewarped"] * (_TAG_FLAGS["timewarped"] in plain.tags),
            "numbers": binding.numbers if binding else card.numbers,
            "template": {"slots": binding.slots, "numbers": card.numbers} if binding and binding.is_moved else None,
            "script": scripts.get(defined, 0),
            "plain": self._index[plain.id],
            "golden": golden and self._index[golden.id],
            "related": card.tag(tags.POWER_TAG) if kind == "hero" else buddies.get(card.dbf, 0),
            "needs": _mask(tags.lobby_types(card)) if kind != "minion" or not card.tag(_TAG_FLAGS["buddy"]) else 0,
            "sharers": len(VOLUMIZERS) * (self._settings.volumizers_share_copies and card.id in VOLUMIZERS),
            "modelled": card.id in modelled,
            "inline": False,
        }

    def _roles(self, house: int, season: Season, types: Collection[Tribe]) -> dict[str, object]:
        gifts = [
            {
                "card": self._index[gift.id],
                "turns": (gift.tag(_GIFT_FIRST_TURN), gift.tag(_GIFT_LAST_TURN) or 999),
                "weight": gift.tag(_GIFT_WEIGHT) or 100,
            }
            for gift in self._members("dark_gift")
        ]
        bans = [
            {"card": self._card_index(card), "types": FLAGS[tribe]} for card, tribe in season.banned_with_type.items()
        ]
        for card, deity in season.banned_with_deity.items():
            bans.append({"card": self._card_index(card), "types": 0, "deity": self._card_index(deity)})
        return {
            "house": house,
            "dark_gift": self._card_index(DARK_GIFT_BUTTON.id),
            "minions": self._indices(self._members("minion")),
            "spells": self._indices(self._members("tavern_spell")),
            "heroes": self._indices(self._members("hero")),
            "deities": self._indices(self._members("deity")),
            "gifts": gifts,
            "types": _mask(types),
            "bonus_keywords": _mask(season.bonus_keywords),
            "deity_type": FLAGS["aberration"],
            "bans": bans,
            "one_of": [[self._index[form] for form in DARK_PARADOX_FORMS if form in self._pool]],
        }
