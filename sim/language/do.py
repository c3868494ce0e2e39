"""Effects. One that acts on several units reads its amounts for each, with that unit as `who.IT`.

In `then`, IT is the card just made. A change in combat lasts for the fight unless it is `permanent`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sim.counters import Counter
from sim.language import has, new, num, on, who
from sim.language.definition import Definition, card_id, flatten
from sim.language.nodes import Ability, Amount, Cards, Effect, Flags, Name, Number, Seats, Test, Who, amount, slot

Lasts = Literal["normal", "permanent", "until_next_turn"]
Then = Effect | Sequence[Effect]
Source = Cards | Definition | str


@dataclass(frozen=True, slots=True)
class Inline:
    """A card written inside another's text."""

    abilities: tuple[Ability, ...]
    traits: int
    enchantment: str | None


def _listed(effects: Then) -> list[Effect]:
    return [effects] if isinstance(effects, Effect) else list(effects)


def _effect(name: str, /, harms: Who | None = None, remembers: bool = False, **fields: object) -> Effect:
    inner = [part for value in fields.values() if isinstance(value, list) for part in value if isinstance(part, Effect)]
    harms_target = harms is who.TARGET or any(part.harms_target for part in inner)
    return Effect({name: fields}, harms_target, remembers or any(part.remembers for part in inner))


def _optional(value: Number | None) -> Amount | None:
    return None if value is None else amount(value)


# Control


def when(test: Test, *then: Effect, otherwise: Then = ()) -> Effect:
    return _effect("if", test=test, then=list(then), otherwise=_listed(otherwise))


def repeat(times: Number, *then: Effect) -> Effect:
    return _effect("repeat", times=amount(times), then=list(then))


def twice(*then: Effect) -> Effect:
    """Runs the effects once, or twice on a golden card."""
    return repeat(num.TWICE, *then)


def each(units: Who, *then: Effect) -> Effect:
    return _effect("each", who=units, then=list(then))


def one_of(*branches: Then) -> Effect:
    """Runs one of the branches at random."""
    return _effect("one_of", branches=[repeat(1, *_listed(branch)) for branch in branches])


def unasked(*then: Effect) -> Effect:
    """Runs the effects, and lets chance make the picks of any Discover that they open."""
    return _effect("unasked", then=list(then))


def let(value: Number, second_value: Number, *then: Effect) -> Effect:
    """Reads two amounts once, as `num.VALUE` and `num.SECOND_VALUE`."""
    return _effect("let", values=[amount(value), amount(second_value)], then=list(then))


def as_player(seats: Seats, *then: Effect) -> Effect:
    return _effect("as", seats=seats, then=list(then))


def announce(name: str, subject: Who = who.ME, target: Who = who.TARGET, value: Number = 0) -> Effect:
    """Tells the player's `on.named(name)` abilities."""
    return _effect("announce", hook=Name("hook", name), subject=subject, target=target, value=amount(value))


def trigger(units: Who, hook: on.Trigger | str) -> Effect:
    """Sets off their own abilities on a hook. Battlecries, Deathrattles and Rallies repeat as the rules say."""
    return _effect("trigger", who=units, hook=Name("hook", hook if isinstance(hook, str) else hook.hook))


# Minions


def buff(units: Who, attack: Number, health: Number, lasts: Lasts = "normal", *, extra: bool = True) -> Effect:
    """Gives stats. With `extra`, a Tavern spell or an Elemental adds the player's bonus for those."""
    return _effect("buff", who=units, attack=amount(attack), health=amount(health), lasts=lasts, boosted=extra)


def give_stats_of(source: Who, units: Who, times: Number = 1, lasts: Lasts = "normal") -> Effect:
    """Gives the Attack and maximum Health of `source`, read once, with no bonus."""
    gift = buff(units, num.VALUE, num.SECOND_VALUE, lasts, extra=False)
    return let(num.attack(source) * times, num.max_health(source) * times, gift)


def multiply(units: Who, attack: Number, health: Number) -> Effect:
    """Multiplies stats. "Double its Attack" is `multiply(units, 2, 1)`."""
    return buff(units, num.attack() * (amount(attack) - 1), num.health() * (amount(health) - 1), extra=False)


def split(units: Who, attack: Number, health: Number) -> Effect:
    """Splits stats among the units in even shares. Chance deals the points that are left over."""
    return _effect("split", who=units, attack=amount(attack), health=amount(health))


def set_stats(units: Who, attack: Number | None, health: Number | None) -> Effect:
    """Sets stats, leaving alone one that is None. Auras stay on top."""
    return _effect("set_stats", who=units, attack=_optional(attack), health=_optional(health))


def give(units: Who, flags: Flags | Amount, lasts: Lasts = "normal") -> Effect:
    """Gives keywords, types or traits."""
    return _effect("add_flags", who=units, flags=num.const(flags) if isinstance(flags, Flags) else flags, lasts=lasts)


def give_random_keyword(units: Who, lasts: Lasts = "normal") -> Effect:
    """Gives each unit a Bonus Keyword that it lacks."""
    return give(units, num.one_of(num.BONUS_KEYWORDS.without_flags(num.keywords())), lasts)


def strip(units: Who, flags: Flags) -> Effect:
    return _effect("remove_flags", who=units, flags=flags.mask)


def gems(units: Who, count: Number = 1, lasts: Lasts = "normal") -> Effect:
    """Plays Blood Gems on them."""
    return _effect("gems", who=units, count=amount(count), lasts=lasts)


def gem_stats(units: Who, attack: Number, health: Number) -> Effect:
    """Adds, or takes, stats that count as Blood Gems."""
    return _effect("gem_stats", who=units, attack=amount(attack), health=amount(health))


def _inline(abilities: Sequence[Ability | tuple[Ability, ...]], traits: Flags | None, enchantment: str | None) -> Name:
    return Name("inline", Inline(flatten(abilities), 0 if traits is None else traits.mask, enchantment))


def grant(
    units: Who,
    *abilities: Ability | tuple[Ability, ...],
    lasts: Lasts = "normal",
    numbers: Sequence[Number] = (),
    traits: Flags | None = None,
    enchantment: str | None = None,
) -> Effect:
    """Gives them text. It has this card's numbers, but for the first few that `numbers` replaces.

    `enchantment` is the id by which logs show it.
    """
    card = _inline(abilities, traits, enchantment)
    return _effect("attach", who=units, card=card, numbers=list(map(amount, numbers)), lasts=lasts)


def attach(units: Who, card: Definition | str, numbers: Sequence[Number] = (), lasts: Lasts = "normal") -> Effect:
    """Gives them the text and keywords of a defined card."""
    return _effect(
        "attach", who=units, card=Name("card", card_id(card)), numbers=list(map(amount, numbers)), lasts=lasts
    )


def copy_abilities(source: Who, to: Who, hook: on.Trigger = on.deathrattle, lasts: Lasts = "normal") -> Effect:
    return _effect("copy_abilities", source=source, to=to, hook=Name("hook", hook.hook), lasts=lasts)


def make_golden(units: Who) -> Effect:
    return _effect("make_golden", who=units)


def transform(
    units: Who, into: Source, *, keep_stats: bool = False, keep_attached: bool = False, then: Then = ()
) -> Effect:
    """Transforms units in place, in any zone. While `into` is read, IT is the unit as it was."""
    keeps = {"keep_stats": keep_stats, "keep_attached": keep_attached}
    return _effect(
        "transform", None if keep_stats else units, True, who=units, cards=new.cards(into), then=_listed(then), **keeps
    )


def damage(units: Who, points: Number) -> Effect:
    return _effect("damage", who=units, amount=amount(points))


def destroy(units: Who) -> Effect:
    """Destroys units. They die once the running ability, or the move, is over."""
    return _effect("destroy", harms=units, who=units)


def summon(
    cards: Source,
    count: Number = 1,
    *,
    beside: Who | None = None,
    at_left: bool = False,
    then: Then = (),
    no_room: Then = (),
) -> Effect:
    """Summons beside ME, in its place, or at the right end, unless `at_left`.

    `then` runs before any trigger hears of it.
    """
    fields = {"cards": new.cards(cards), "count": amount(count), "beside": beside, "at_left": at_left}
    return _effect("summon", None, False, then=_listed(then), overflow=_listed(no_room), **fields)


def summon_with_stats(
    cards: Source, attack: Number, health: Number, count: Number = 1, *, beside: Who | None = None, then: Then = ()
) -> Effect:
    """Summons minions with those stats, which are read once, before the first is summoned."""
    shape = [set_stats(who.IT, num.VALUE, num.SECOND_VALUE), *_listed(then)]
    return let(attack, health, summon(cards, count, beside=beside, then=shape))


def attack_now(units: Who, target: Who | None = None) -> Effect:
    """Makes units attack out of turn, once the running ability is over.

    In a Rally, that is before its own attack lands.

    Windfury counts unless there is a `target`.
    """
    return _effect("attack_now", who=units, target=target)


def magnetize(cards: Source, onto: Who, *, prepare: Then = (), quiet: bool = False) -> Effect:
    """Magnetizes new cards to units.

    In `prepare`, IT is the magnet and OUTER its host. Nobody hears of a `quiet` one, and nothing repeats it.
    """
    return _effect("magnetize", cards=new.cards(cards), onto=onto, quiet=quiet, prepare=_listed(prepare))


def consume(eaters: Who, food: Who = who.SHOP_MINIONS.random(), times: Number = 1, *, keywords: bool = False) -> Effect:  # noqa: B008
    """Has each eater pick its own food, consume it, and gain its stats `times` over."""
    return _effect("consume", eater=eaters, food=food, times=amount(times), keywords=keywords)


# Cards


def get(cards: Source, count: Number = 1, *, then: Then = ()) -> Effect:
    return _effect("get", cards=new.cards(cards), count=amount(count), linked=False, then=_listed(then))


def get_twins(cards: Source, count: Number = 2) -> Effect:
    """Gets linked cards, so that playing one discards the others."""
    return _effect("get", cards=new.cards(cards), count=amount(count), linked=True, then=[give(who.IT, has.TWIN)])


def move(units: Who, to: Literal["hand", "shop", "board"], *, then: Then = ()) -> Effect:
    """Moves units to another zone, out of combat and if there is room. Stealing is a move from the shop to the hand."""
    return _effect("move", who=units, to=to, then=_listed(then))


def discover(
    cards: Cards,
    *then: Effect,
    size: Number = 3,
    keep: bool = True,
    kind: Literal["discover", "trinket", "dark_gift", "timewarp", "option"] = "discover",
    prepare: Then = (),
    gifts: new.Group | None = None,
) -> Effect:
    """Queues a choice; effects after this one do not wait for it, but `then` does. Between turns chance picks.

    With `keep` the pick goes to the hand, or among the player's effects. In `then`, IT and SUBJECT are the pick, and
    ME, HOLDER and TARGET are as they were. `prepare` runs on each option. A trinket's or Timewarp card's cost is paid.
    """
    fields: dict[str, object] = {
        "cards": cards,
        "size": amount(size),
        "kind": kind,
        "keep": keep,
        "prepare": _listed(prepare),
    }
    fields |= {"sequel": Name("sequel", then) if then else None, "gifts": gifts and Name("group", gifts)}
    return Effect({"discover": fields}, any(effect.harms_target for effect in then), remembers=bool(then))


def boost(spells: Who, attack: Number, health: Number) -> Effect:
    """Makes those Tavern spells give that much extra."""
    return _effect("boost", who=spells, attack=amount(attack), health=amount(health))


def discard(units: Who) -> Effect:
    return _effect("discard", harms=units, who=units)


def sell(units: Who) -> Effect:
    return _effect("sell", harms=units, who=units)


def remove(units: Who) -> Effect:
    """Removes units from any zone, with no trigger.

    It also removes a power, a lasting effect, or what ME has attached or holds.
    """
    return _effect("remove", harms=units, remembers=True, who=units)


# Ends the lasting effect, or the granted text, that is running.
EXPIRE = remove(who.HOLDER)


def lock(units: Who, turns: Number) -> Effect:
    """Locks cards, so that they cannot be played until that many turns have begun."""
    return _effect("lock", who=units, turns=amount(turns))


def link(units: Who) -> Effect:
    return _effect("link", who=units)


def hold(cards: Source, by: Who = who.ME) -> Effect:
    """Keeps cards out of play, for `by.held()` to find. What a minion holds in combat ends with the fight."""
    return _effect("hold", remembers=True, cards=new.cards(cards), by=by)


def cast(cards: Source, target: Who | None = None, half: Number | None = None) -> Effect:
    """Has the player cast a spell, on each target or on a random one. `half` of a Choose One is 0, 1, or 2 for both."""
    return _effect("cast", cards=new.cards(cards), target=target, half=_optional(half))


def this_casts(cards: Source, among: Who = who.ME, half: Number | None = None) -> Effect:
    """Has this card cast a spell once, on the first of `among` that it can be aimed at.

    It is not a spell that "you cast".
    """
    return _effect("cast_once", cards=new.cards(cards), among=among, half=_optional(half), by_card=True)


def cast_if_possible_on(cards: Source, target: Who) -> Effect:
    """Casts a spell on the target or, if it cannot be aimed there, at random."""
    among = target.plus(who.FRIENDS.random(7), who.SHOP_MINIONS.random(7), who.ME)
    return _effect("cast_once", cards=new.cards(cards), among=among, half=None, by_card=False)


def set_number(index: int, value: Number, units: Who = who.HOLDER) -> Effect:
    """Sets one of a card's numbers. A change in combat is permanent. While `value` is read, IT is the unit."""
    return _effect("set_number", remembers=True, who=units, slot=slot(index), value=amount(value))


def improve(*indices: int) -> Effect:
    """Raises each of those numbers by its printed value, as "improve this" says."""
    return repeat(1, *(set_number(index, num.n(index) + num.printed(index)) for index in indices))


def set_cost(units: Who, cost: Number) -> Effect:
    """Sets the cost of a power, or of a card in the shop or on offer."""
    return _effect("set_cost", remembers=True, who=units, cost=amount(cost))


def ready(units: Who) -> Effect:
    """Lets a power or an Activate be used again this turn."""
    return _effect("ready", who=units)


# The player


def gain(cards: Source, numbers: Sequence[Number] = (), lasts: Lasts = "normal", *, prepare: Then = ()) -> Effect:
    """Gives the player a power, trinket, secret, quest or reward. A third power takes the second's place."""
    return _effect(
        "gain", cards=new.cards(cards), numbers=list(map(amount, numbers)), lasts=lasts, then=_listed(prepare)
    )


def lasting(
    *abilities: Ability | tuple[Ability, ...],
    lasts: Lasts = "normal",
    numbers: Sequence[Number] = (),
    prepare: Then = (),
    enchantment: str | None = None,
) -> Effect:
    """Gives the player text, as `grant` gives a minion. In `prepare`, IT is the new effect."""
    return gain(Cards({"named": _inline(abilities, None, enchantment)}), numbers, lasts, prepare=prepare)


def next_turn(*effects: Effect, numbers: Sequence[Number] = (), enchantment: str | None = None) -> Effect:
    return lasting(on.turn_start(*effects, EXPIRE), numbers=numbers, enchantment=enchantment)


def gold(pieces: Number) -> Effect:
    """Gains Gold. Between turns, it comes with the next turn."""
    return _effect("gold", amount=amount(pieces))


def set_hero(*, health: Number | None = None, armor: Number | None = None) -> Effect:
    return _effect("set_hero", health=_optional(health), armor=_optional(armor))


def hurt_hero(points: Number) -> Effect:
    return _effect("hurt_hero", amount=amount(points))


def set_counter(counter: Counter, value: Number) -> Effect:
    return _effect("set_counter", counter=Name("counter", counter.value), value=amount(value))


def count(counter: Counter, more: Number = 1) -> Effect:
    return set_counter(counter, num.counter(counter) + more)


def raise_bonus(bonus: str, attack: Number, health: Number, *, extra: bool = False) -> Effect:
    """Raises the counters BONUS_attack and BONUS_health: "undead", "gem", "spell", "shop", "shop_beast" and so on.

    With `extra`, a Tavern spell or an Elemental adds the player's bonus for those.
    """
    extras = (num.EXTRA_ATTACK, num.EXTRA_HEALTH)
    parts = zip(("attack", "health"), (attack, health), extras, strict=True)
    raised = [
        count(Counter(f"{bonus}_{stat}"), more + own if extra else own)
        for stat, own, more in parts
        if extra or own != 0
    ]
    return raised[0] if len(raised) == 1 else repeat(1, *raised)


def refresh(cards: Source | None = None, *, then: Then = ()) -> Effect:
    """Refreshes the shop as usual, or fills it with draws of `cards`, or with just those copies or `new.several`."""
    return _effect("refresh", cards=None if cards is None else new.cards(cards), then=_listed(then))


def offer(cards: Source, count: Number = 1, *, replacing: Who | None = None, then: Then = ()) -> Effect:
    """Adds to the shop. A full shop gives up its left-most card that is not frozen."""
    return _effect("offer", cards=new.cards(cards), count=amount(count), replacing=replacing, then=_listed(then))


UPGRADE = Effect("upgrade")
