"""Reading a whole text: which sentences make one ability, and what the remarks after them change."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice, product
from typing import NamedTuple

from sim.catalog import Facts
from sim.grammar import card_actions, minion_actions, player_actions  # noqa: F401
from sim.grammar.amounts import OF_EACH_RECEIVER, condition, tally
from sim.grammar.card_actions import SUMMON_THIS
from sim.grammar.clauses import Clauses, one_at_a_time, with_exception
from sim.grammar.lexicon import Lexicon
from sim.grammar.parsing import Phrase, Unreadable, parses, tokens
from sim.grammar.player_actions import REWIND
from sim.grammar.scope import HALF, IMPROVE, IT, SUBJECT, TARGET, Role, Scope, Size, call, require, slot
from sim.grammar.statics import statics, trait
from sim.grammar.triggers import Moment, abilities, events, limit_of, moments
from sim.grammar.words import alternatives, sentences
from sim.rules.pool import MINION, TRINKET

_KEYWORD = re.compile(r"(Taunt|Divine Shield|Reborn|Venomous|Poisonous|Windfury|Stealth|Resilient|Magnetic)\b[ ,.]*")
_NOTES = ("left", "limit", "lasts", "improved_by", "improves_upon", "improves_each_turn", "improves_every")
_SENTENCES = (
    *("clauses", "all_repeated", "conditional", "for_each", "rest_of_period", "standing_order", "next_turn"),
    *("when_space", "repeat_for_each", "repeat_for", "no_room", "lockbox_sooner", "twins", "otherwise", "keeps_stats"),
    "repeat_if",
)
_TOTALS = ("per", "for_each", "repeat_for_each", "sold_this_turn")
_MOST_READINGS = 64
_SPELLCRAFT_SPELL_TAG = 2423


class Reading(NamedTuple):
    """A card's text in the card language."""

    # What follows the id in `card(...)`, with an ability on each line.
    source: str
    # The cards that must be modelled for this one to be, and all that it can bring into the game.
    needs: frozenset[str]
    mentions: frozenset[str]


@dataclass
class _Paragraph:
    """The sentence that opens an ability, if it needs one, then those that go on with it, and the remarks on it."""

    head: Phrase | None
    body: list[Phrase] = field(default_factory=list)
    notes: list[Phrase] = field(default_factory=list)


def _paragraphs(phrases: tuple[Phrase, ...]) -> list[_Paragraph]:
    found: list[_Paragraph] = []
    for phrase in phrases:
        last = found[-1] if found else None
        if phrase.kind == "inverted":
            require(phrase.parts[1].kind in ("each_turn", "every_turns"), "a trigger comes first")
            phrase = Phrase("ability", phrase.parts[::-1])
        if phrase.kind == "running_total":
            # The client shows a total here that the definition works out for itself.
            require(last and all(slot(part) is not None for part in phrase.parts), "what do those numbers mean?")
            require(any(one.contains(*_TOTALS) for one in found[-1].body), "the total of what?")
        elif phrase.kind == "excepted":
            require(last and len(last.body) == 1, "it is not clear what the exception belongs to")
            found[-1].body[0] = with_exception(found[-1].body[0], phrase.parts[0])
        elif phrase.kind in _NOTES:
            require(last, "a remark on what?")
            found[-1].notes.append(phrase)
        elif phrase.kind not in _SENTENCES:
            found.append(_Paragraph(phrase, list(phrase.parts[1:]) if phrase.kind == "ability" else []))
        elif last and (last.body or (last.head and last.head.kind == "spellcraft")):
            last.body.append(phrase)
        else:
            found.append(_Paragraph(None, [phrase]))
    return found


def _substituted(phrase: Phrase, part: Phrase) -> Phrase:
    """Returns the first half of a Choose One, with the words that the second half says in their place."""
    if phrase.kind == part.kind:
        return part
    return Phrase(
        phrase.kind, tuple(_substituted(one, part) if isinstance(one, Phrase) else one for one in phrase.parts)
    )


class _AbilityReader:
    def __init__(self, scope: Scope, left: int | None = None) -> None:
        """Starts reading one text.

        `left` is the number in which another of the card's texts shows how many uses are left.
        """
        self._scope, self._left = scope, left
        self._abilities: list[str] = []
        self._traits: list[str] = []
        self._effects: list[str] = []

    def read(self, phrases: tuple[Phrase, ...]) -> list[str]:
        for paragraph in _paragraphs(phrases):
            self._paragraph(paragraph)
        scope = self._scope
        require(scope.role != "spell" or any("on.use(" in one for one in self._abilities), "the spell does nothing")
        found = [re.sub(r"<improve(?: by ([^>]*))?>", self._improvement, one) for one in self._abilities]
        found += scope.bookkeeping
        require(HALF not in "".join(found), "only a stat can be halved")
        first, *others = self._traits or [""]
        return found + [f"traits={call(f'{first}.plus', *others) if others else first}"] * bool(first)

    def _improvement(self, step: re.Match[str]) -> str:
        scope = self._scope
        require(scope.sizes and not scope.is_scaled, "which numbers improve?")
        kind = min(scope.sizes)
        slots = sorted(index for index in scope.sizes[kind] if scope.card.numbers[index] or step[1])
        if kind == Size.TIER:
            self._traits += ["has.KEEPS_BEST_NUMBERS"] * (scope.role == "minion")
            return ", ".join(f"do.set_number({index}, (n({index}) + 1).at_most(6))" for index in slots)
        if step[1]:
            return ", ".join(f"do.set_number({index}, n({index}) + {step[1]})" for index in slots)
        return call("do.improve", *map(str, slots))

    def _paragraph(self, paragraph: _Paragraph) -> None:
        scope, head = self._scope, paragraph.head
        found = moments(head.parts[0], scope) if head and head.kind == "ability" else []
        if found or head is None:
            found = found or [Moment("use" if scope.role == "spell" else "gained")]
            scope.begin(tuple(moment.hook for moment in found))
        counted = [note.parts[0] for note in paragraph.notes if note.kind == "improved_by"]
        require(len(counted) < 2 and all(one.kind not in OF_EACH_RECEIVER for one in counted), "improved by what?")
        require(scope.role == "spell" or all(note.kind != "lasts" for note in paragraph.notes), "what lasts?")
        scales = [tally(one, scope) for one in counted]
        scope.scale, was_scaled, scope.is_scaled = next(iter(scales), None), scope.is_scaled, False
        match head:
            case None:
                require(scope.role != "minion", "when does a minion do this?")
                self._ability(found, paragraph)
            case ("ability", _):
                self._ability(found, paragraph)
            case ("repeat_later", (timing,)):
                paragraph.body = [Phrase("clause", (Phrase("repeat_this", ()),))]
                self._ability(moments(timing, scope), paragraph)
            case ("choice", (first, second)):
                self._choice(first, second, paragraph)
            case ("spellcraft", (sentence,)):
                self._spellcraft((sentence, *paragraph.body), paragraph.notes)
                return
            case _ if (flag := trait(head, scope)) is not None:
                require(not paragraph.notes, "a remark on what?")
                self._traits += [flag] * bool(flag)
            case _:
                require(scope.role != "spell", "a spell does not stay")
                rules = statics(head, scope)
                self._remark([one.gates for one in rules], paragraph.notes)
                self._abilities += [one.source + _needing_change(one.source, one.gates).gates() for one in rules]
        require(scope.is_scaled == bool(scales), "which numbers improve?")
        scope.scale, scope.is_scaled = None, scope.is_scaled or was_scaled
        self._improvements(paragraph.notes)

    def _ability(self, found: list[Moment], paragraph: _Paragraph) -> None:
        scope, body = self._scope, [*paragraph.body]
        meant = {moment.it for moment in found}
        scope.begin(tuple(moment.hook for moment in found), meant.pop() if len(meant) == 1 else None)
        if (
            len(body) == 1
            and body[0].kind == "conditional"
            and not body[0].contains("instead")
            and scope.role != "spell"
        ):
            test, body = body[0].parts[0], [body[0].parts[1]]
            if test.kind == "in_hand":
                found, scope.it = [replace(moment, zone="hand") for moment in found], scope.this()
            else:
                found = [replace(moment, tests=[*moment.tests, condition(test, scope)]) for moment in found]
        count, body[0] = one_at_a_time(body[0], scope) if scope.hooks == ("space",) else (1, body[0])
        clauses = Clauses(scope, body, self._effects)
        effects = clauses.read()
        if f"num.tier({SUBJECT})" in "".join(effects) and scope.hooks[0] in ("playing", "played"):
            # A Blood Gem, say, has no Tier.
            found = [replace(moment, tests=[*moment.tests, "num.tier() > 0"]) for moment in found]
        if SUMMON_THIS in effects:
            found = [replace(moment, zone="hand") for moment in found]
        if REWIND in effects:
            require(not found[0].gates() and not paragraph.notes, "the card language rewinds all damage")
            effects.remove(REWIND)
            self._abilities.append("rule.rewind()")
        self._remark(found, paragraph.notes)
        found = [_needing_change(", ".join(effects), moment) for moment in found]
        self._effects = effects
        turns = [scope.figure(note.parts[0]) for note in paragraph.notes if note.kind == "lasts"]
        require(not turns or scope.hooks in (("turn_start",), ("turn_end",)), "what lasts?")
        if scope.role != "spell" or scope.hooks in (("use",), ("self_discarded",)):
            self._abilities += [*self._clamps(found), *abilities(found, effects, scope.target) * count]
        else:
            self._cast_for_later(found, effects, clauses, turns)

    def _clamps(self, found: list[Moment]) -> list[str]:
        """Returns abilities that lower a countdown which the card data starts higher than the text says."""
        scope = self._scope
        return [
            f"on.{one.hook}(do.set_number({one.left}, {one.every})).when(n({one.left}) > {one.every})"
            for one in found
            if one.every and one.left is not None and scope.card.numbers[one.left] > scope.printed(one.every)
        ]

    def _cast_for_later(self, found: list[Moment], effects: list[str], clauses: Clauses, turns: list[str]) -> None:
        """Adds a spell's trigger, which holds from the cast: for the next fight, for some turns, or for the game."""
        if self._scope.hooks == ("combat_start",):
            require(not self._abilities, "the spell would be cast again")
            self._abilities += ["on.use(do.gain(new.plain(who.ME)))", *abilities(found, [*effects, "do.EXPIRE"])]
            return
        require(all(one.hook.startswith("turn_") and one.limit is None for one in found), "for how long?")
        ending = (f"on.turn_start(do.EXPIRE).every({count})" for count in turns)
        self._abilities.append(f"on.use({clauses.deferred('do.lasting', *abilities(found, effects), *ending)})")

    def _choice(self, first: Phrase, second: Phrase, paragraph: _Paragraph) -> None:
        scope, halves = self._scope, list[str]()
        require(scope.role != "trinket" and not paragraph.notes, "who chooses?")
        if second.kind in ("gifts", "objects", "stat"):
            require(first.contains(second.kind) and len(first.parts) == 1, "the second half is not whole")
            second = _substituted(first, second)
        for half in (first, second):
            # A minion is aimed as a Battlecry is.
            them = scope.them if halves and scope.them != TARGET else None
            scope.begin(("battlecry",) if scope.role == "minion" else ("use",))
            scope.them = them
            effects = Clauses(scope, [half]).read()
            halves.append(call("on.use", *effects, target=scope.target))
        self._abilities.append(call("on.choose_one", *halves))

    def _spellcraft(self, phrases: tuple[Phrase, ...], notes: list[Phrase]) -> None:
        """Adds a Spellcraft.

        Its spell is a card of its own, which must do what is said here, and gets these numbers if it improves.
        """
        scope, spell = self._scope, self._scope.lexicon.spellcraft_of(self._scope.card)
        if spell is None:
            raise Unreadable("the card data does not link its spell")
        growth = [note for note in notes if note.kind.startswith("improves")]
        own = Scope(scope.card, "spell", scope.lexicon, _read_quote)
        stated = ",\n".join(_AbilityReader(own).read((*phrases, *(note for note in notes if note not in growth))))
        if not scope.lexicon.is_written(spell.id):
            actual = read_card(spell, scope.lexicon).source
            require(_filled_in(stated, scope.card) == _filled_in(actual, spell), "its spell says something else")
            require(not growth or stated == actual, "its spell keeps the numbers elsewhere")
        scope.sizes = own.sizes if growth else {}
        slots = sorted(scope.sizes[min(scope.sizes)]) if scope.sizes else []
        get = call("do.get", scope.name(spell, needed=True), then=[f"do.set_number({k}, n({k}), {IT})" for k in slots])
        # The spell of a new turn is the improved one.
        self._improvements(growth)
        self._abilities.append(
            f"on.{'self_played' if scope.role == 'minion' else 'gained'}({get}).also(on.turn_start())"
        )

    def _remark(self, found: list[Moment], notes: list[Phrase]) -> None:
        """Applies "(Twice per turn.)" and "(3 left!)"."""
        left = self._left
        for note in notes:
            if note.kind == "limit":
                limit = limit_of(note.parts[0], self._scope)
                require(
                    len({one.gates() for one in found}) == 1 and found[0].limit in (None, limit), "which limit holds?"
                )
                for moment in found:
                    moment.limit = limit
            elif note.kind == "left":
                left = slot(note.parts[0])
        if any(note.kind == "improves_every" for note in notes):
            self._left = left
            return
        if any(note.kind == "left" for note in notes) and not any(one.every or one.limit for one in found):
            require(
                len(found) == 1 and left is not None and found[0].hook not in ("", "gained", "use"),
                "how many of what are left?",
            )
            found[0].limit = self._scope.figure(f"n({left})"), "game"
        for moment in found:
            moment.left = left if moment.every or moment.limit else None
            # A number that is the limit itself counts down in place.
            if moment.limit and moment.left is None and not moment.every:
                moment.left = slot(moment.limit[0])

    def _improvements(self, notes: list[Phrase]) -> None:
        scope = self._scope
        for note in notes:
            match note:
                case ("improves_upon", (_, timing)):
                    found = moments(timing, scope)
                case ("improves_each_turn", _):
                    # A turn's first shop comes before its start.
                    hook = "combat_end" if any("on.refreshed" in one for one in self._abilities) else "turn_start"
                    found = [Moment(hook, zone="hand" if scope.role == "spell" else None)]
                case ("improves_every", (_, count, event)):
                    found = [replace(one, every=scope.figure(count), left=self._left) for one in events(event, scope)]
                case _:
                    continue
            require(scope.role != "spell" or found[0].zone, "where is the spell then?")
            require(not scope.card.tag(_SPELLCRAFT_SPELL_TAG), "a Spellcraft spell is new each turn")
            self._abilities += abilities(found, [IMPROVE])


def _filled_in(source: str, card: Facts) -> str:
    return re.sub(r"\b(?:n|num\.printed)\(([0-5])\)", lambda slot: str(card.numbers[int(slot[1])]), source)


def _needing_change(effects: str, moment: Moment) -> Moment:
    """Narrows a limited ability, so that it is not spent on giving a minion a keyword that it has."""
    gift = re.fullmatch(r'(?:on\.\w+\()?do\.give\(who\.(SUBJECT|TARGET), (has\.\w+)(?:, "\w+")?\)+', effects)
    if not (gift and moment.limit):
        return moment
    return replace(
        moment, tests=[*moment.tests, f"~{gift[2]}" if gift[1] == "SUBJECT" else f"who.TARGET.matches(~{gift[2]})"]
    )


def _readings(text: str, lexicon: Lexicon) -> Iterator[tuple[Phrase, ...]]:
    choices = []
    for sentence in sentences(text) or [text]:
        parsed = parses(tokens(sentence, lexicon.names))
        # In "gain its Bonus Keywords and double its stats", "double" is no verb.
        choices.append([one for one in parsed if one.contains("keywords_and_stats")] or parsed)
        require(choices[-1], f'the grammar does not know the sentence "{sentence}"')
    found = list(islice(product(*choices), _MOST_READINGS + 1))
    require(len(found) <= _MOST_READINGS, "it can be read in too many ways")
    return iter(found)


def _sense(text: str, blank: Scope, left: int | None = None) -> tuple[list[str], Scope]:
    """Returns the one meaning of a text.

    Parses that make no sense are passed over, and two that differ raise Unreadable.
    """
    senses, faults = {}, []
    for phrases in _readings(text, blank.lexicon) if text else [()]:
        scope = Scope(blank.card, blank.role, blank.lexicon, _read_quote)
        try:
            senses[tuple(_AbilityReader(scope, left).read(phrases))] = scope
        except Unreadable as fault:
            faults.append(fault)
    if not senses:
        raise faults[0]
    require(len(senses) == 1, "it can be read in more than one way")
    source, scope = senses.popitem()
    return list(source), scope


def _read_quote(outer: Scope, text: str) -> list[str]:
    source, scope = _sense(text.strip(), replace(outer, role="minion"))
    require("num.printed" not in "".join(source) and "do.improve" not in "".join(source), "granted text has no print")
    outer.needs |= scope.needs
    outer.mentions |= scope.mentions
    return source


def _without_keywords(text: str, card: Facts) -> str:
    """Removes the keywords that head a minion's text, since the card data's tags give them."""
    while keyword := _KEYWORD.match(text):
        if keyword[1] != "Magnetic" and keyword[1].lower().replace(" ", "_") not in card.keywords:
            break
        text = text[keyword.end() :]
    return text


def read_card(card: Facts, lexicon: Lexicon) -> Reading:
    """Turns one form of a card, plain or golden, into the card language. Raises Unreadable unless all of it can be."""
    role: Role = "minion" if card.type == MINION else "trinket" if card.type == TRINKET else "spell"
    text, *later = alternatives(card.text)
    left = re.search(r"\(\{(\d)\} [\w ]*left", " ".join(later))
    text = _without_keywords(text, card) if role == "minion" else text
    source, scope = _sense(text, Scope(card, role, lexicon, _read_quote), int(left[1]) if left else None)
    return Reading(",\n".join(source), frozenset(scope.needs), frozenset(scope.mentions))
