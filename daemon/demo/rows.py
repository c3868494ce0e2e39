"""Logs cards as entities: their tags, and the zones that they are in."""

from collections.abc import Sequence
from functools import cache

from hearthstone.enums import CardType, GameTag

from controller.game.counters import UNDEAD_ARMY
from controller.game.enchantments import enchantment_of, stat_slots
from controller.game.memory import DRONE_DUPLICATOR, EXTRA_MAGNETIZATION, GEM_TAGS, LOCK_AND_LOAD, MAGNETIZATIONS
from controller.game.sources import SPENT_FOR_GOOD
from daemon.demo.enchantments import Enchantment, Enchantments, is_magnetic, number_tags, on_card
from daemon.demo.power_log import PowerLog, Tags
from sim import Card, Counter, Side
from sim.cards.quests.goals import DUO_TYPES, PROGRESS
from sim.catalog import KEYWORD_TAGS, TRIBE_TAGS, Facts
from sim.language.nodes import FLAGS
from sim.needs import Needs


def card_tags(log: PowerLog, card: Card) -> dict[str, int | str]:
    facts, notes = log.needs.cards[card.card], card.memory
    keywords = facts.keywords if card.keywords is None else card.keywords
    numbers = list(card.numbers or facts.numbers)
    for slot, stat in stat_slots(facts.text).items() if facts.type == CardType.BATTLEGROUND_SPELL else ():
        numbers[slot] += log.spell_bonus[stat]
    unplayable = facts.tag(GameTag.LITERALLY_UNPLAYABLE) or notes.get("locked_turns") or notes.get("unplayable")
    return {
        "CARDTYPE": CardType(facts.type).name,
        "COST": facts.cost if card.cost is None else card.cost,
        "ATK": facts.attack if card.attack is None else card.attack,
        "HEALTH": facts.health if card.health is None else card.health,
        "TECH_LEVEL": facts.tier,
        "PREMIUM": int(card.golden or facts.is_golden),
        "FROZEN": int(card.frozen),
        "LITERALLY_UNPLAYABLE": int(bool(unplayable)),
        "CHOOSE_BOTH": notes.get("both_options", 0),
        **{GameTag(tag).name: int(keyword in keywords) for keyword, tag in KEYWORD_TAGS.items()},
        **number_tags(numbers),
        **(_minion_tags(log.needs, card, facts) if facts.type == CardType.MINION else _other_tags(log, card, facts)),
    }


def _minion_tags(needs: Needs, card: Card, facts: Facts) -> Tags:
    notes, magnetic = card.memory, is_magnetic(facts)
    text = needs.text(card.card)
    activate = {
        "INTERACTABLE_OBJECT": int(not card.used),
        "INTERACTABLE_OBJECT_COST": facts.tag(GameTag.INTERACTABLE_OBJECT_COST),
    }
    return {
        "COST": 0,  # a minion's price is on its buy button
        "MAGNETIC": int(magnetic),
        "IS_BACON_POOL_MINION": facts.tag(GameTag.IS_BACON_POOL_MINION),
        "CARDRACE": facts.tag(GameTag.CARDRACE),
        **{str(tag): notes.get(tribe, facts.tag(tag)) for tribe, (_, tag) in TRIBE_TAGS.items() if tag},
        **{str(tag): notes.get(name, 0) for name, tag in GEM_TAGS.items()},
        str(MAGNETIZATIONS): magnetizations(needs, card) + magnetic,
        str(EXTRA_MAGNETIZATION): int(f"{DRONE_DUPLICATOR}#1" in card.attached),
        "CREATOR_DBID": _giver(needs, "no_reward").dbf if notes.get("no_reward") else 0,
        **(activate if text and text.has_hook("activate") else {}),
    }


def magnetizations(needs: Needs, card: Card) -> int:
    """Returns how many minions have been magnetized to the card. A View notes it only if the attachments differ."""
    merged = sum(one in needs.cards and is_magnetic(needs.cards[one]) for one in card.attached)
    return card.memory.get("magnetizations", merged)


@cache
def _giver(needs: Needs, flag: str) -> Facts:
    """Returns some minion that gives other cards this flag. The simulator does not remember which one did."""
    givers = (needs.cards[card] for card in needs.defined() if any(need.name == flag for need in needs.of(card)))
    return next(facts for facts in givers if facts.type == CardType.MINION)


def _other_tags(log: PowerLog, card: Card, facts: Facts) -> Tags:
    notes = card.memory
    if facts.type == CardType.HERO_POWER:
        return {"EXHAUSTED": int(card.used or (card.card in SPENT_FOR_GOOD and "n6" in notes))}
    if facts.tag(GameTag.QUEST):
        return {
            **number_tags([*_races(notes.get(f"n{DUO_TYPES}", 0)), 0, 0][:2]),
            "QUEST": 1,
            "QUEST_PROGRESS": notes.get(f"n{PROGRESS}", 0),
            "QUEST_PROGRESS_TOTAL": (card.numbers or facts.numbers)[0],
            "QUEST_REWARD_DATABASE_ID": sum(log.needs.cards[reward.card].dbf for reward in card.held[:1]),
        }
    if facts.type == CardType.BATTLEGROUND_QUEST_REWARD:
        return number_tags(_races(notes.get("n6", 0)))
    return {
        "IS_BACON_POOL_SPELL": facts.tag(GameTag.IS_BACON_POOL_SPELL),
        "BACON_COSTS_HEALTH_TO_BUY": int(card.costs_health),
        "SECRET": facts.tag(GameTag.SECRET),
    }


def _races(flags: int) -> list[int]:
    return [race for tribe, (race, _) in TRIBE_TAGS.items() if flags & FLAGS[tribe]]


def undead_bonus(side: Side) -> list[int]:
    return [side.counters.get(counter, 0) for counter in (Counter.UNDEAD_ATTACK, Counter.UNDEAD_HEALTH)]


class ZoneRow:
    """The entities of one player's zone, kept in step with the simulator's cards."""

    def __init__(self, log: PowerLog, controller: int, zone: str, numbered: bool = True) -> None:
        self._log = log
        self.place: Tags = {"CONTROLLER": controller, "ZONE": zone}
        self._numbered = numbered
        self._held: list[tuple[int, Card, Enchantments]] = []
        # The entity that made each set of linked cards, and the one that is loaded in Lock and Load.
        self._creators: dict[int, int] = {}
        self._loaded: dict[str, int] = {}

    @property
    def entities(self) -> list[int]:
        return [entity for entity, *_ in self._held]

    def show(self, cards: Sequence[Card], undead_bonus: Sequence[int] = ()) -> None:
        """Logs the changes that give the zone these cards. A card that stays keeps its entity, as on a client."""
        log, spare = self._log, self._held
        kept = [self._claim(spare, card, exactly=True) for card in cards]
        kept = [found or self._claim(spare, card, exactly=False) for found, card in zip(kept, cards, strict=True)]
        for entity, *_ in spare:
            log.set(entity, {"ZONE": "REMOVEDFROMGAME", "ZONE_POSITION": 0})
        self._creators = {n: own for n, own in self._creators.items() if any(c.memory.get("link") == n for c in cards)}
        self._held = []
        for position, (found, card) in enumerate(zip(kept, cards, strict=True), 1):
            tags = {**self.place, **card_tags(log, card), "ZONE_POSITION": position if self._numbered else 0}
            tags |= self._references(card)
            entity = found[0] if found else log.create(card.card, tags)
            log.set(entity, tags)
            enchantments = found[1] if found else Enchantments(log, entity)
            is_raised = any(undead_bonus) and "undead" in log.needs.cards[card.card].tribes
            enchantments.show(
                on_card(log.needs, card) + [Enchantment(UNDEAD_ARMY, number_tags(undead_bonus))] * is_raised
            )
            self._held.append((entity, card, enchantments))

    def pass_to(self, index: int, other: "ZoneRow | None") -> None:
        """Hands an entity to another zone, whose next `show` moves it there. With None it leaves the game."""
        held = self._held.pop(index)
        if other:
            other._held.append(held)
        else:
            self._log.set(held[0], {"ZONE": "REMOVEDFROMGAME", "ZONE_POSITION": 0})

    def _claim(
        self, spare: list[tuple[int, Card, Enchantments]], card: Card, exactly: bool
    ) -> tuple[int, Enchantments] | None:
        for index, (entity, old, enchantments) in enumerate(spare):
            if old == card if exactly else old.card == card.card:
                del spare[index]
                return entity, enchantments
        return None

    def _references(self, card: Card) -> Tags:
        """Returns the card's tags that name other entities, and creates those entities if needed."""
        log, aside = self._log, {**self.place, "ZONE": "SETASIDE"}
        if card.card == LOCK_AND_LOAD:
            self._loaded = {
                m.card: self._loaded.get(m.card) or log.create(m.card, aside | card_tags(log, m)) for m in card.held[:1]
            }
            return {"TAG_SCRIPT_DATA_ENT_1": sum(self._loaded.values())}
        link, texts = card.memory.get("link"), (log.needs.text(attached) for attached in card.attached)
        waiting = next(
            (text.owner for text in texts if text and text.is_given and not enchantment_of(log.needs, text)), None
        )
        if self.place["ZONE"] != "HAND" or not (link and (waiting or card.memory.get("twin"))):
            return {}
        if link not in self._creators:
            self._creators[link] = log.create((waiting or _giver(log.needs, "twin")).id, aside | {"CARDTYPE": "MINION"})
        return {"CREATOR": self._creators[link]}
