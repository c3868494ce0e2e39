"""Actions that make cards: getting, summoning, Discovering, Magnetizing, casting."""

from dataclasses import replace

from sim.grammar.clauses import Clauses, action
from sim.grammar.making import MadeCards, as_cards, described, made
from sim.grammar.minion_actions import choose
from sim.grammar.parsing import Phrase
from sim.grammar.phrases import Description, count_of, flag
from sim.grammar.scope import IT, ME, SUBJECT, TARGET, Scope, call, repeated, require, unless_one
from sim.grammar.units import TargetPreference, units

_LOCKBOX = '"BG36_520t"'
SUMMON_THIS = "do.when(has.IN_COMBAT, do.summon(new.exact(who.RESERVES.where(has.ME))))"
_THIS = Phrase("this", ())


def _then(clauses: Clauses, kinds: list[MadeCards]) -> list[str]:
    """Returns what later clauses do to each card that is made. Their pronouns never mean a spell that is named."""
    if not all(kind.is_minion or kind.is_drawn for kind in kinds):
        return []
    later = clauses.dependents(is_single=len(kinds) == 1 and kinds[0].count == "1")
    return clauses.about(IT, later)


def _from_one_pick(kind: MadeCards, effect: str) -> str:
    return call("do.each", kind.picked, effect) if kind.picked else effect


def _got(kind: MadeCards, then: list[str]) -> list[str]:
    require(not kind.is_gifted, "a Dark Gift comes only with a Discover")
    if kind.cards == "idiom.TRIPLE_REWARD":
        return repeated(kind.count, ["idiom.get_triple_reward()"])
    return [_from_one_pick(kind, call("do.get", kind.cards, unless_one(kind.count), then=kind.shaping + then))]


@action
def get(clauses: Clauses, objects: Phrase) -> list[str]:
    scope = clauses.scope
    scope.made = objects
    # "Get a random Murloc and a copy of it."
    if len(objects.parts) == 2 and objects.kind == "objects" and objects.parts[1].contains("it"):
        objects, copy = (Phrase("objects", (part,)) for part in objects.parts)
        clauses.rest.appendleft(Phrase("clause", (Phrase("get", (copy,)),)))
    kinds = made(objects, scope)
    if sooner := clauses.next_is("lockbox_sooner"):
        require([(kind.cards, kind.count) for kind in kinds] == [(_LOCKBOX, "1")], "only a Lockbox opens")
        return [f"idiom.get_lockbox({scope.figure(sooner.parts[0])})"]
    if twins := clauses.next_is("twins"):
        require(len(kinds) == 1 and not kinds[0].shaping, "which cards are twins?")
        require(twins.parts == (("2",) if scope.card.is_golden else ()), "the card language has no such twins")
        return [call("idiom.get_to_choose", kinds[0].cards, kinds[0].count)]
    then = _then(clauses, kinds)
    return [effect for kind in kinds for effect in _got(kind, then)]


def _more(scope: Scope, more: Phrase) -> MadeCards:
    require(scope.made, "more of what?")
    (kind, *others) = made(scope.made or more, scope)
    require(not others, "more of which?")
    return replace(kind, count=count_of(more, scope))


@action
def get_more(clauses: Clauses, more: Phrase) -> list[str]:
    return _got(_more(clauses.scope, more), [])


@action
def get_another(clauses: Clauses, count: str, head: Phrase) -> list[str]:
    require(clauses.scope.made and head in clauses.scope.made.find(head.kind), "more of what?")
    kinds = [one for one in clauses.scope.made.find("noun_phrase") if head in one.parts] if clauses.scope.made else []
    clauses.scope.made = kinds[0]
    return get_more(clauses, Phrase("more", (count,)))


@action
def choose_to_copy(clauses: Clauses, what: Phrase, count: Phrase, plain: Phrase | None) -> list[str]:
    choose(clauses, what)
    copies = unless_one(count_of(count, clauses.scope))
    return [call("do.get", f"new.{'plain' if plain else 'exact'}({TARGET})", copies)]


@action
def fill_hand(clauses: Clauses, cards: Phrase) -> list[str]:
    (kind, *others) = made(cards, clauses.scope)
    require(not others and kind.count == "1", "fill it with what?")
    return _got(replace(kind, count="num.HAND_SPACE"), [])


def _summoned(kind: MadeCards, then: list[str], no_room: list[str]) -> str:
    require(kind.is_minion and not kind.is_gifted, "only a minion is summoned")
    count = unless_one(kind.count)
    if kind.stats and not no_room:
        return call("do.summon_with_stats", kind.cards, *kind.stats, count, then=kind.then + then)
    return _from_one_pick(kind, call("do.summon", kind.cards, count, then=kind.shaping + then, no_room=no_room))


@action
def summon(clauses: Clauses, objects: Phrase) -> list[str]:
    scope, first = clauses.scope, objects.parts[0]
    if first.kind == "that_card" or (
        first.kind == "noun_phrase" and any(part.kind == "in_hand" for part in first.parts)
    ):
        is_borrowed = clauses.says("this_combat_only") or any(one.contains("this_combat_only") for one in clauses.rest)
        require(is_borrowed and len(objects.parts) == 1, "a minion leaves the hand for one combat only")
        whom = first.parts[0] if first.kind == "that_card" else first
        copy = MadeCards(f"new.exact({units(whom, scope, TargetPreference(hand='who.RESERVES')).source})")
        return [call("do.when", "has.IN_COMBAT", _summoned(copy, clauses.about(IT, clauses.dependents()), []))]
    if first.kind == "noun_phrase" and first.contains("died") and len(objects.parts) == 1:
        # The dead come back as plain copies.
        objects = Phrase("copies", (None, Phrase("copying", ("plain",)), first, None))
    scope.made, kinds = objects, made(objects, scope, acts=True)
    clauses.says("this_combat_only")
    no_room = clauses.next_is("no_room")
    then, instead = [] if no_room else _then(clauses, kinds), clauses.nested(*no_room.parts) if no_room else []
    return [_summoned(kind, then, instead) for kind in kinds]


@action
def summon_this(clauses: Clauses, _: Phrase) -> list[str]:
    """Reads "summon this from your hand for this combat only". It comes once in a fight, if there is room."""
    require(clauses.says("this_combat_only"), "a minion leaves the hand for one combat only")
    clauses.scope.this()
    return [SUMMON_THIS]


@action
def summon_and_get(clauses: Clauses, objects: Phrase) -> list[str]:
    """Reads "summon and get". The card comes to the hand even if the board is full."""
    kinds = made(objects, clauses.scope, acts=True)
    then = [f"do.get(new.plain({IT}))", *_then(clauses, kinds)]
    return [_summoned(kind, then, [f"do.get({kind.cards})"]) for kind in kinds]


def _discovered(kind: MadeCards, then: list[str], keep: bool = True) -> list[str]:
    require(kind.is_drawn and kind.stats is None, "a Discover offers random cards")
    options = {"keep": None if keep else "False", "kind": '"dark_gift"' if kind.is_gifted else None}
    cards = kind.cards.replace("num.COMMON_TYPE", "num.VALUE")
    effect = call("do.discover", cards, *kind.then, *then, **options)
    # A tie for the most common type is broken once, for all the options.
    return repeated(kind.count, [effect if cards == kind.cards else f"do.let(num.COMMON_TYPE, 0, {effect})"])


@action
def discover(clauses: Clauses, objects: Phrase) -> list[str]:
    scope = clauses.scope
    if objects.contains("in_last_opponents") and len(objects.parts) == 1 and objects.parts[0].parts[0].kind == "a":
        group = units(Phrase("noun_phrase", objects.parts[0].parts[1:]), scope).source
        return _discovered(MadeCards(f"new.plain({group})", is_drawn=True), clauses.about(IT, clauses.dependents()))
    scope.made, kinds = objects, made(objects, scope)
    later = clauses.dependents()
    # "Copy its Deathrattle" uses the pick up.
    keep = not any(one.contains("copy_abilities") for one in later)
    then = clauses.about(IT, later)
    return [effect for kind in kinds for effect in _discovered(kind, then, keep)]


@action
def discover_more(clauses: Clauses, more: Phrase) -> list[str]:
    return _discovered(_more(clauses.scope, more), [])


def _magnetic(objects: Phrase) -> Phrase:
    """Narrows "a random Mech" to the Magnetic ones, which a text that Magnetizes it means."""
    require(len(objects.parts) == 1 and objects.parts[0].kind == "noun_phrase", "Magnetize what?")
    return Phrase("noun_phrase", (Phrase("qualities", (Phrase("trait", ("magnetic",)),)), *objects.parts[0].parts))


@action
def discover_to_magnetize(clauses: Clauses, objects: Phrase, hosts: Phrase) -> list[str]:
    host = units(hosts, clauses.scope)
    require(host.source in (ME, TARGET), "a Discover forgets other minions")
    effect = f"do.magnetize(new.exact({SUBJECT}), {host.source}.where(has.ON_BOARD))"
    kinds = made(_magnetic(objects), clauses.scope)
    return [one for kind in kinds for one in _discovered(kind, [effect], keep=False)]


@action
def discover_to_transform(clauses: Clauses, objects: Phrase, whom: Phrase | None) -> list[str]:
    found, (kind, *others) = units(whom or _THIS, clauses.scope), made(objects, clauses.scope)
    require(found.source in (ME, TARGET) and kind.count == "1" and not others, "what becomes what?")
    effect = call("do.transform", found.source, f"new.exact({SUBJECT})", then=clauses.about(IT, clauses.dependents()))
    return _discovered(kind, [effect], keep=False)


@action
def choose_to_transform(clauses: Clauses, options: Phrase, whom: Phrase | None) -> list[str]:
    found, (kind, *others) = units(whom or _THIS, clauses.scope), made(options, clauses.scope)
    require(found.source in (ME, TARGET) and kind.is_drawn and not others and not kind.shaping, "what becomes what?")
    effect = call("do.transform", found.source, f"new.exact({SUBJECT})")
    return [call("do.discover", kind.cards, effect, size=kind.count, keep="False", kind='"option"')]


@action
def magnetize(clauses: Clauses, objects: Phrase, hosts: Phrase) -> list[str]:
    if objects.contains("random") and not objects.contains("name"):
        objects = _magnetic(objects)
    kinds, host = made(objects, clauses.scope, acts=True), units(hosts, clauses.scope)
    then = clauses.about(IT, clauses.dependents()) if hosts.kind == "this" else []
    effects = (call("do.magnetize", kind.cards, host.source, prepare=kind.shaping + then) for kind in kinds)
    return [one for kind, effect in zip(kinds, effects, strict=True) for one in repeated(kind.count, [effect])]


@action
def transform(clauses: Clauses, whom: Phrase | None, objects: Phrase) -> list[str]:
    scope = clauses.scope
    found = units(whom or _THIS, scope)
    with scope.about(found.source if found.source in (ME, SUBJECT, TARGET) else IT):
        scope.is_replacing = True
        (kind, *others) = made(objects, scope, acts=True)
        scope.is_replacing = False
    require(kind.count == "1" and not others and not kind.is_gifted, "what does it become?")
    keep_stats = "True" if clauses.next_is("keeps_stats") else None
    then = kind.shaping + clauses.about(IT, clauses.dependents())
    return [call("do.transform", found.source, kind.cards, keep_stats=keep_stats, then=then)]


@action
def replace_in_shop(clauses: Clauses, cards: Phrase, objects: Phrase) -> list[str]:
    require(
        cards.contains("in_shop", "tavern_minion") and not cards.contains("card"),
        "only a minion in the Tavern is replaced",
    )
    return transform(clauses, cards, objects)


@action
def become_trinket(clauses: Clauses, tribe: Phrase) -> list[str]:
    require(clauses.scope.role == "trinket", "only a trinket becomes another")
    # One purchase can fill its count twice.
    return [f"do.when(who.TRINKETS.matches(has.ME), idiom.become_greater({flag(tribe)}))"]


@action
def cast(clauses: Clauses, caster: Phrase | None, spells: Phrase, whom: Phrase | None) -> list[str]:
    scope = clauses.scope
    if spells.parts[0].kind == "that_card" and scope.it == ME:
        require(scope.role == "spell", "only a spell is cast")
        kinds = [MadeCards(f"new.plain({ME})", is_minion=False)]
    elif spells.parts[0].kind == "that_card" and {*scope.hooks} <= {"casting", "spell_cast"}:
        require(caster, "the player would hear of it, and cast it again")
        kinds = [MadeCards(f"new.exact({SUBJECT})", is_minion=False)]
    else:
        kinds = made(spells, scope, acts=True)
    target = units(whom, scope).source if whom else None
    # The spell goes to the first of them that it can be aimed at.
    target = target.replace(".random()", ".random(7)") if caster and target else target
    preferred = scope.this() if clauses.says("preferably_this") else None
    preferred = units(aim, scope).source if (aim := clauses.take("preferably")) else preferred
    require(not (preferred and (target or caster)), "on whom is it cast?")
    effects = []
    for kind in kinds:
        require(
            not kind.shaping and not kind.picked and not kind.cards.startswith("new.minion"), "only a spell is cast"
        )
        if scope.lexicon.stays(kind.cards.strip('"')):
            effect = f"do.gain({kind.cards})"
        elif preferred:
            effect = call("do.cast_if_possible_on", kind.cards, preferred)
        else:
            half = "num.SECOND_VALUE" if caster and SUBJECT in kind.cards and scope.hooks == ("spell_cast",) else None
            effect = call("do.this_casts" if caster else "do.cast", kind.cards, target, half=half)
        effects += repeated(kind.count, [effect])
    return effects


def offered_prices(noun: Description) -> list[str]:
    """Reads "that cost (1)" of extra cards in the Tavern, where it sets the price and does not say which are drawn."""
    if "cheaper" in noun:
        return [f"do.set_cost({IT}, num.cost() - {noun.scope.figure(noun.take('cheaper')[0])})"]
    return [f"do.set_cost({IT}, {noun.take('cost')[0]})"] if noun.peek("cost")[1:] == (None,) else []


@action
def refresh(clauses: Clauses, cards: Phrase | None) -> list[str]:
    if cards is None:
        return ["do.refresh()"]
    noun = Description(cards, clauses.scope)
    is_extra, has_count = noun.says("extra"), "a" in noun or "number" in noun
    prices = offered_prices(noun) if is_extra else []
    (kind, *others) = described(noun)
    noun.finish()
    kind.then += prices
    require(not others and is_extra == has_count, "how many of them are offered?")
    then = kind.shaping + clauses.about(IT, clauses.dependents(is_single=False))
    if is_extra:
        return ["do.refresh()", call("do.offer", kind.cards, unless_one(kind.count), then=then)]
    require(kind.is_drawn, "a whole Tavern of one card?")
    return [call("do.refresh", as_cards(kind.cards), then=then)]


@action
def add_to_shop(clauses: Clauses, objects: Phrase) -> list[str]:
    kinds = made(objects, clauses.scope)
    then = _then(clauses, kinds)
    require(not any(kind.picked or kind.is_gifted for kind in kinds), "which cards are added?")
    offers = (call("do.offer", kind.cards, unless_one(kind.count), then=kind.shaping + then) for kind in kinds)
    return [call("do.when", "~has.IN_COMBAT", *offers)]


@action
def freeze(clauses: Clauses) -> list[str]:
    return ["do.give(who.SHOP, has.FROZEN)"]


@action
def lock(clauses: Clauses, card: Phrase, turns: str) -> list[str]:
    return [f"do.lock({units(card, clauses.scope).source}, {clauses.scope.figure(turns)})"]


@action
def no_reward(clauses: Clauses, card: Phrase) -> list[str]:
    return [f"do.give({units(card, clauses.scope).source}, has.NO_REWARD)"]


@action
def both_options(clauses: Clauses, card: Phrase) -> list[str]:
    return [f"do.give({units(card, clauses.scope).source}, has.BOTH_OPTIONS)"]


@action
def set_cost(clauses: Clauses, card: Phrase, cost: str) -> list[str]:
    return [f"do.set_cost({units(card, clauses.scope).source}, {cost})"]
