"""Noun phrases that mean cards to make: "a random Tier 2 Murloc", "two 1/1 Skeletons", "a plain copy of it"."""

from dataclasses import dataclass, field

from sim.cards.families import BEETLE
from sim.catalog import Facts
from sim.grammar.amounts import owner_of, pair, stats
from sim.grammar.gifts import given
from sim.grammar.parsing import Phrase, Unreadable
from sim.grammar.phrases import Description, count_of, fixed_pronoun, pronoun, types_of_it
from sim.grammar.scope import IT, ME, TARGET, Scope, Size, all_of, call, require, slot, times
from sim.grammar.units import units
from sim.grammar.words import stems
from sim.rules.pool import MINION

_GEMS = {"taunt": "BG20_GEM_Taunt", "divine_shield": "BG20_GEM_DivineShield", "reborn": "BG20_GEM_Reborn"}
_STATS = ("stats_of", "stats_of_units", "keywords_and_stats")


@dataclass
class MadeCards:
    cards: str
    count: str = "1"
    # What is done to each of them, as IT.
    then: list[str] = field(default_factory=list)
    stats: tuple[str, str] | None = None
    is_minion: bool = True
    is_drawn: bool = False
    is_gifted: bool = False
    # The units of which it is a copy, where chance picks them once for all the copies.
    picked: str | None = None

    @property
    def shaping(self) -> list[str]:
        return ([call("do.set_stats", IT, *self.stats)] if self.stats else []) + self.then


def made(phrase: Phrase, scope: Scope, *, acts: bool = False) -> list[MadeCards]:
    """Returns each kind of card that the phrase names.

    `acts` says that they come into play at once, and not to the hand.
    """
    match phrase:
        case ("objects", parts):
            return [one for part in parts for one in made(part, scope, acts=acts)]
        case ("either_object", parts):
            options = [one for part in parts for one in made(part, scope, acts=acts)]
            require(
                all(one == MadeCards(one.cards, is_minion=one.is_minion) for one in options), "one card or another?"
            )
            require(all(one.cards.startswith('"') for one in options), "one card or another?")
            return [MadeCards(call("new.any_of", *(one.cards for one in options)), is_drawn=True)]
        case ("that_card", (word,)):
            return [MadeCards(f"new.exact({pronoun(scope, word.kind)})")]
        case ("copies", (count, manner, original, gifts)):
            return [_copies(count_of(count, scope), manner and manner.words, original, gifts, scope, acts)]
    noun = Description(phrase, scope)
    found = described(noun, acts=acts)
    noun.finish()
    return found


def _copies(
    count: str, manner: str | None, original: Phrase, gifts: Phrase | None, scope: Scope, acts: bool
) -> MadeCards:
    features = {part.kind for part in original.parts} if original.kind == "noun_phrase" else set()
    if features == {"name"}:
        (copy,) = made(original, scope, acts=acts)
    elif features == {"the", "last", "tavern_spell", "you"} and original.words == "cast":
        copy = MadeCards("new.by_dbf(num.counter(Counter.LAST_TAVERN_SPELL))", is_minion=False)
    else:
        found = units(original, scope)
        # A spell that has been cast has used up what made it special.
        is_plain = manner in ("plain", "new") or (
            {*scope.hooks} <= {"casting", "spell_cast"} and found.source != TARGET
        )
        # One that died comes back as golden as it was.
        is_revived = acts and is_plain and "DEAD" in found.source
        source = IT if is_revived or (found.is_single and not found.is_steady and count != "1") else found.source
        copy = MadeCards(f"new.{'plain' if is_plain else 'exact'}({source})")
        copy.cards += ".golden(has.GOLDEN)" * is_revived
        copy.picked = found.source if source != found.source else None
    copy.count = scope.size(count, Size.CARDS)
    copy.cards = golden(copy.cards) if manner == "golden" else copy.cards
    copy.then += [effect for gift in (gifts.parts if gifts else ()) for effect in given(gift, IT, scope)]
    return copy


def as_cards(cards: str) -> str:
    return f"new.named({cards})" if cards.startswith('"') else cards


def golden(cards: str) -> str:
    return f"{as_cards(cards)}.golden()"


def described(noun: Description, *, acts: bool = False) -> list[MadeCards]:
    scope = noun.scope
    count, is_golden = scope.size(noun.count() or "1", Size.CARDS), noun.is_("golden")
    name = noun.peek("name")
    if noun.says("triple_reward"):
        found = [MadeCards("idiom.TRIPLE_REWARD", is_minion=False)]
    elif noun.says("blood_gem"):
        found = [_gem(noun)]
    elif noun.says("spellcraft_spell"):
        require(noun.says("random") and scope.lexicon.spellcrafts(), "which Spellcraft spell?")
        found = [
            MadeCards(
                call("new.any_of", *(scope.name(one, needed=acts) for one in scope.lexicon.spellcrafts())),
                is_minion=False,
                is_drawn=True,
            )
        ]
    elif name and (family := scope.lexicon.family(name[0])):
        noun.says("name", "random")
        noun.is_("magnetic")
        names = [scope.name(scope.lexicon.cards.resolve(card), needed=acts) for card in family]
        if noun.says("all"):
            require(not is_golden, "are they all Golden?")
            return [MadeCards(card) for card in names]
        found = [MadeCards(call("new.any_of", *names), is_drawn=True)]
    elif "with_body" in noun or (name and _copied_stats(noun)):
        found = [_token(noun, acts)]
    elif name:
        card = scope.lexicon.named(noun.take("name")[0], scope.card)
        # What it does is said again here, and it does that by its own definition.
        require("reminder" not in noun or "having" not in noun, "that is part of the reminder")
        is_needed = noun.says("reminder") or acts
        found = [MadeCards(scope.name(card, needed=is_needed), is_minion=card.type == MINION)]
    else:
        found = _draws(noun, acts)
    for one in found:
        one.count, one.cards = count, golden(one.cards) if is_golden else one.cards
        one.then += [
            effect for gifts in noun.peek("having") for gift in gifts.parts for effect in given(gift, IT, scope)
        ]
        one.then += [f"do.attack_now({IT})"] * ("attacking" in noun)
    noun.says("having", "attacking")
    return found


def _gem(noun: Description) -> MadeCards:
    if "gem_gift" not in noun:
        return MadeCards(noun.scope.name("BG20_GEM"), is_minion=False)
    (gifts,) = noun.take("gem_gift")
    keywords = gifts.parts[0].parts if gifts.parts[0].kind == "either_keyword" else gifts.parts[:1]
    require(
        len(gifts.parts) == 1 and all(one.kind == "keyword" and one.words in _GEMS for one in keywords), "no such Gem"
    )
    names = [noun.scope.name(_GEMS[keyword.words]) for keyword in keywords]
    return MadeCards(call("new.any_of", *names) if len(names) > 1 else names[0], is_minion=False)


def _copied_stats(noun: Description) -> Phrase | None:
    return next((gift for gifts in noun.peek("having") for gift in gifts.parts if gift.kind in _STATS), None)


def _token(noun: Description, acts: bool) -> MadeCards:
    """Returns the minion that the text describes. A token of the card data is used only if it is no more than that."""
    scope, copied = noun.scope, _copied_stats(noun)
    gifts = [gift for gifts in noun.take("having") for gift in gifts.parts if gift is not copied]
    keywords = {gift.words for gift in gifts if gift.kind == "keyword"}
    has_text = any(gift.kind == "quote" for gift in gifts)
    is_magnetic, body = noun.is_("magnetic"), next(iter(noun.take("with_body")), None)
    printed = (scope.printed(body.parts[0]), scope.printed(body.parts[1])) if body else None
    tribes = noun.take("tribes")
    require("name" in noun or len(tribes) == 1, "which token?")
    name = tribes[0].words if tribes else noun.take("name")[0]

    def fits(card: Facts) -> bool:
        extra = {*stems(card.plain_text)} - {word for one in card.keywords for word in stems(one.replace("_", " "))}
        is_bare = extra <= {"magnetic", ",", "."}
        return is_bare != has_text and {*card.keywords} <= keywords and card.opens_with("Magnetic") >= is_magnetic

    card = scope.lexicon.token(name, scope.card, fits, printed)
    forms = scope.lexicon.stats_of_forms(card)
    token = MadeCards(scope.name(card, needed=acts))
    if body is not None:
        # A Beetle's numbers only show the player's bonus, which it has by itself.
        is_fixed = card.id == BEETLE or (scope.scale is None and all(slot(part) is None for part in body.parts))
        token.stats = None if is_fixed and printed in forms else pair(body, scope)
        token.cards = golden(token.cards) if token.stats is None and printed != forms[0] else token.cards
    elif copied is not None:
        what = stats(copied, scope)
        owner = owner_of(what, scope)
        require(what.attack and what.health and owner.is_steady and owner.source != IT, "whose stats?")
        attack, health = (times(f"num.{stat}({owner.source})", what.factor) for stat in ("attack", "max_health"))
        token.stats = attack, health
        token.then += [f"do.give({IT}, num.keywords({owner.source}))"] * what.keywords
    # The token has the quoted text, and perhaps the keywords, by itself.
    lacking = (
        gift for gift in gifts if gift.kind != "quote" and not (gift.kind == "keyword" and gift.words in card.keywords)
    )
    token.then += [effect for gift in lacking for effect in given(gift, IT, scope)]
    return token


def _tiers(noun: Description) -> list[str | None]:
    """Returns the `tier` argument of each draw."""
    scope = noun.scope
    if "tiers" in noun:
        return list(map(scope.figure, noun.take("tiers")))
    if noun.says("of_each_tier"):
        return [str(tier) for tier in range(1, 7)]
    if "higher_tier" in noun:
        steps, top = count_of(next(iter(noun.take("higher_tier")), None), scope), scope.top_tier
        if scope.is_replacing:
            return [f"(num.tier() + {steps}).at_most({top}).at_least(num.tier())"]
        return [f"(num.TIER + {steps}).at_most({top})"]
    if noun.says("any_tier"):
        return ["(1, 6)"]
    if scope.is_replacing and noun.peek("tier") == (Phrase("same_tier", ()), None) and noun.says("tier"):
        return ["num.tier()"]
    if "tier" not in noun:
        return [None]
    tier, bound = noun.tier()
    scope.size(tier, Size.TIER)
    if bound is None:
        return [tier]
    return [f"(1, {tier})" if bound.kind == "at_most" else f"({tier}, num.TIER.at_least(6))"]


def _costs(noun: Description) -> str | None:
    if "cost" not in noun:
        return None
    cost, bound, *_ = (*noun.take("cost"), None)
    return str(cost) if bound is None else f"(0, {cost})" if bound.kind == "at_most" else f"({cost}, 99)"


def _types(noun: Description) -> str | None:
    if noun.says("same_type"):
        return types_of_it(noun.scope)
    if noun.says("owned_type"):
        return "num.types(who.FRIENDS)"
    if noun.says("lacked_type"):
        return "num.LOBBY_TYPES.without_flags(num.types(who.FRIENDS))"
    return "num.COMMON_TYPE" if noun.says("common_type") else None


def _draws(noun: Description, acts: bool) -> list[MadeCards]:
    scope = noun.scope
    noun.says("random")
    is_spell, is_card, is_gifted = noun.says("tavern_spell"), noun.says("card"), noun.says("gifted")
    is_prize, is_buddy = noun.says("prize"), noun.says("buddy")
    # Only Tavern spells have a Tier or a cost.
    is_spell |= ("tier" in noun or "cost" in noun) and noun.says("spell")
    require(not (is_spell and noun.is_("spellcraft")), "no Tavern spell is a Spellcraft spell")
    require("spell" not in noun, "which kind of spell?")
    noun.says("minion", *["ones"] * scope.is_replacing)
    tests, tiers, cost, types = noun.printed_tests(), _tiers(noun), _costs(noun), _types(noun)
    tests += ["idiom.GIFTABLE"] * is_gifted
    # A spell that casts spells would cast itself again and again.
    tests += [f'~has.card("{scope.card.id}")'] * (acts and is_spell and scope.role == "spell")
    # A minion does not make itself.
    unlike = ME if scope.role == "minion" and noun.is_minion else None
    unlike = fixed_pronoun(scope) if noun.says("different") else unlike
    group = "prizes" if is_prize else "buddies" if is_buddy else "cards" if is_card else None
    if "from_timewarp" in noun:
        group = f"{noun.take('from_timewarp')[0].words}_timewarp"
        tests.append("has.MINION" if noun.is_minion else "has.SPELL" if is_spell else "~has.CASTS_WHEN_BOUGHT")
    test, draws = all_of(tests), []
    for tier in tiers:
        if group:
            tier = tier or ("new.UP_TO_MY_TIER" if group == "cards" else None)
            cards = call("new.drawn", f'"{group}"', test, tier=tier, cost=cost, types=types, unlike=unlike)
        elif is_spell and types is None:
            cards = call("new.spell", test, tier=tier, cost=cost)
        elif noun.is_minion and cost is None:
            cards = call("new.minion", test, tier=tier, types=types, unlike=unlike)
        else:
            raise Unreadable("the card language cannot draw this")
        draws.append(MadeCards(cards, is_minion=noun.is_minion, is_drawn=True, is_gifted=is_gifted))
    return draws
