"""Finds the card that a name in a text means."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping

from sim.cards import families
from sim.catalog import Catalog, Facts
from sim.grammar.parsing import Unreadable
from sim.grammar.words import stems
from sim.language import Definition
from sim.rules.pool import HERO_POWER, MINION, PLAIN_TAG, SPELL, TAVERN_SPELL

# The tags by which a card points at its token, and at the card that its text names.
_TOKEN_TAG, _NAMED_TAGS = 4314, (2519, 1452)
_SPELLCRAFT_TAG, _DUOS_ONLY, _TIMEWARPED = 2359, 3166, 4503
_FAMILIES = {
    "bounty": families.BOUNTIES,
    "chromadrake": families.CHROMADRAKES,
    "mecha demon": families.MECHA_DEMONS,
    "volumizer": families.VOLUMIZERS,
    "elemental invocation": families.INVOCATIONS,
}


class Lexicon:
    """The plain minions, spells and hero powers of Battlegrounds, by the stems of their names.

    Args:
        cards: The card data.
        pool: The cards in play, which come first among namesakes.
        written: The written definitions, whose cards come next.
    """

    def __init__(self, cards: Catalog, pool: Collection[str], written: Mapping[str, Definition]) -> None:
        self.cards, self._pool, self._written = cards, pool, written
        self._by_name: dict[tuple[str, ...], list[Facts]] = defaultdict(list)
        self._minions: list[Facts] = []
        for card in cards.battlegrounds():
            if card.type in (MINION, SPELL, TAVERN_SPELL, HERO_POWER) and not (card.is_golden or card.tag(_DUOS_ONLY)):
                self._by_name[stems(card.name)].append(card)
                self._minions += [card] * (card.type == MINION and card.id not in pool)
        self.names = {*self._by_name, *(tuple(name.split()) for name in _FAMILIES)}

    def family(self, name: str) -> tuple[str, ...] | None:
        """Returns the cards that go by one name, such as the Bounties."""
        return _FAMILIES.get(name)

    def named(self, name: str, source: Facts, types: Collection[int] = (MINION, SPELL, TAVERN_SPELL)) -> Facts:
        """Returns the card of that name. Of several, the one that `source` points at, or else the one in play."""
        cards = [card for card in self._by_name.get(tuple(name.split()), ()) if card.type in types]
        if not cards:
            raise Unreadable(f'no card is named "{name}"')
        return max(cards, key=lambda card: (self._closeness(card, source), card.id in self._pool, *self._rank(card)))

    def token(self, noun: str, source: Facts, fits: Callable[[Facts], bool], stats: tuple[int, int] | None) -> Facts:
        """Finds the token that a text calls a `noun`, such as Skeleton or Mech, among those that fit the text."""

        def likeness(card: Facts) -> tuple[int, ...]:
            name, closeness = " ".join(stems(card.name)), self._closeness(card, source)
            same_stats = stats in self.stats_of_forms(card)
            called = name.endswith(f" {noun}") or (noun in card.tribes and (closeness > 0 or same_stats))
            is_meant = name == noun or called or (closeness > 0 and same_stats)
            return is_meant, closeness, name == noun, same_stats, not card.text, not card.tribes, *self._rank(card)

        candidates = [
            *self._minions,
            *(card for card in self._by_name.get((*noun.split(),), ()) if card.type == MINION),
        ]
        for card in sorted(candidates, key=likeness, reverse=True):
            if not likeness(card)[0]:
                break
            if fits(card):
                return card
        raise Unreadable(f'the card data has no such token as "{noun}"')

    def stats_of_forms(self, card: Facts) -> list[tuple[int, int]]:
        """Returns a minion's stats, plain and golden."""
        forms = [card, *filter(None, [self.cards.get(self.cards.golden(card.id) or "")])]
        return [(form.attack, form.health) for form in forms]

    def is_written(self, card: str) -> bool:
        return card in self._written

    def stays(self, spell: str) -> bool:
        """Returns whether the player keeps this spell as an effect, as with a Secret."""
        return spell in self._written and all("use" not in ability.hooks for ability in self._written[spell].abilities)

    def spellcraft_of(self, card: Facts) -> Facts | None:
        return self.cards.by_dbf(card.tag(_SPELLCRAFT_TAG))

    def crafter_of(self, spell: Facts) -> str | None:
        """Returns the plain minion whose Spellcraft this is."""
        crafters = (card for card in self.cards.battlegrounds() if card.tag(_SPELLCRAFT_TAG) == spell.dbf)
        return next((self.cards.plain(card.id) for card in crafters), None)

    def spellcrafts(self) -> list[str]:
        """Returns the Spellcraft spells of the minions in play."""
        minions = (card for card in map(self.cards.get, self._pool) if card and card.type == MINION)
        return sorted(
            spell.id
            for card in minions
            if not card.tag(_TIMEWARPED) and not card.is_golden and (spell := self.spellcraft_of(card))
        )

    def _closeness(self, card: Facts, source: Facts) -> int:
        plain = self.cards.by_dbf(source.tag(PLAIN_TAG)) or source
        if card.dbf in map(plain.tag, (_TOKEN_TAG, *_NAMED_TAGS)):
            return 2
        return int(card.id.startswith(plain.id + "t"))

    def _rank(self, card: Facts) -> tuple[int, ...]:
        return card.id in self._written, card.id.startswith("BG"), card.dbf
