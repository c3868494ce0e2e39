"""Describes what a move does at once, by comparing the table before and after it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from policy.explain.comparison import Comparison, slot_of
from policy.explain.counterfactuals import card_at, changed, stats_of, without_text
from policy.explain.words import bonus, counted, keyword, listed, plural, spelled
from sim import Action, Card, Game, View

_DRAWS = 3
# Pairs of counters that last the game, and whom they buff.
_BUFFS = {
    "gem": "your Blood Gems",
    "spell": "your Tavern spells",
    "elemental": "your Elementals' buffs",
    "volumizer": "your Volumizers",
    "undead": "your Undead",
    "beetle": "your Beetles",
    "beast_game": "your Beasts",
    "baller": "your Ballers' buffs",
    "shop": "the Tavern's minions",
    "shop_low_tier": "the Tavern's low-tier minions",
}
_LATER_GOLD = {
    "gold_next_turn": "{} Gold next turn",
    "extra_max_gold": "{} more Gold every turn",
    "upgrade_discount": "{} Gold off the next upgrade",
}


class MoveEffects:
    """Plays the advised moves until their card acts, in a few random draws, and describes the result."""

    def __init__(self, comparison: Comparison) -> None:
        self._comparison, self._rules = comparison, comparison.rules
        view, tried = comparison.view, comparison.tried[0]
        games = [Game.from_view(view, seed, self._rules) for seed in range(_DRAWS)]
        steps = list(tried.steps if tried else ())
        # The simulator's own Views state every stat and keyword, as a logged one may not.
        self.afters = [games[0].view(view.seat)] * _DRAWS
        self.action, self.before = comparison.aim, self.afters[0]
        for at, action in enumerate(steps):
            if any(action not in game.legal(view.seat) for game in games):
                break
            if at >= len(comparison.moves) and action.kind != "sell" and not self._plays_the_card(action):
                break
            before = self.afters[0]
            for game in games:
                game.step(view.seat, action)
            self.action, self.before, self.afters = action, before, [game.view(view.seat) for game in games]
            if at >= len(comparison.moves) - 1 and action.kind not in ("buy", "choose", "sell"):
                break
        # False if a minion was sold for a play that a random draw has ruled out.
        self.is_known = self.action.kind != "sell" or comparison.aim.kind == "sell"
        self._references = self._after_playing_a_blank() or [self.before] * _DRAWS

    def _after_playing_a_blank(self) -> list[View]:
        """Returns the tables after playing a card with no text instead, which triggers the same other cards."""
        slot, seat = slot_of(self.before, self.action), self.before.seat
        if self.action.kind != "play" or slot is None:
            return []
        view = changed(self.before, partial(without_text, rules=self._rules), slot)
        games = [Game.from_view(view, seed, self._rules) for seed in range(_DRAWS)]
        play = Action(kind="play", index=slot.at)
        if play not in games[0].legal(seat):
            return []
        for game in games:
            game.step(seat, play)
        return [game.view(seat) for game in games]

    def set_off(self) -> str:
        """Returns a phrase for the stats that other cards add when any such card is played."""
        return self._gained([self._changes(self.before, reference) for reference in self._references])

    def _plays_the_card(self, action: Action) -> bool:
        comparison, now, plain = self._comparison, self.afters[0], self._rules.catalog.plain
        slot, advised = slot_of(now, action), comparison.slot
        if action.kind != "play" or not (slot and advised):
            return False
        return plain(card_at(now, slot).card) == plain(card_at(comparison.view, advised).card)

    def gifts(self) -> list[str]:
        """Returns everything that the card's own text gives, each as a phrase that can follow "gives"."""
        if not self.is_known:
            return []
        return [*self._stats(), *self._cards(), *self._counters(), *self._gold_and_armor()]

    def changes_board(self) -> bool:
        return self.afters[0].us.board != self.before.us.board

    def gives_armor(self) -> bool:
        return self.afters[0].us.armor > self.before.us.armor

    def _own(self) -> Card | None:
        slot = slot_of(self.before, self.action)
        return card_at(self.before, slot) if slot else None

    def _total(self, cards: Sequence[Card]) -> tuple[int, int]:
        stats = [stats_of(card, self._rules) for card in cards]
        return sum(one[0] for one in stats), sum(one[1] for one in stats)

    def _changes(self, before: View, after: View) -> list[tuple[Card, Card]]:
        """Returns a (before, after) pair for each minion that is on both boards."""
        board, pairs = list(before.us.board), []
        if self.action.kind == "sell":
            del board[self.action.index or 0]
        later = list(after.us.board)
        for card in board:
            at = next((at for at, other in enumerate(later) if other.card == card.card), None)
            pairs += [] if at is None else [(card, later.pop(at))]
        return pairs

    def _stats(self) -> Iterator[str]:
        name, spot = self._comparison.name, self.action.target
        on_target, rest, target = [], [], None
        for reference, after in zip(self._references, self.afters, strict=True):
            aimed = reference.us.board[spot.index :][:1] if spot and spot.zone == "board" else ()
            target, pairs = next(iter(aimed), None), self._changes(reference, after)
            on_target.append([pair for pair in pairs if pair[0] is target])
            rest.append([pair for pair in pairs if pair[0] is not target])
        if target and (gained := self._gained(on_target)):
            yield f"{name(target)} {gained}"
        if gained := self._gained(rest):
            whom = {name(pair[0]) for pairs in rest for pair in pairs if self._gained([[pair]])}
            others = "your other minions" if target else "your minions"
            yield f"{whom.pop()} {gained}" if len(whom) == 1 else f"{others} {gained} in all"
        before, after = self._references[0], self.afters[0]
        if before.us.deity and after.us.deity and sum(grown := self._growth([before.us.deity], [after.us.deity])) > 0:
            yield f"your Deity {bonus(*grown)}"

    def _gained(self, draws: Sequence[Sequence[tuple[Card, Card]]]) -> str:
        """Returns a phrase for the mean stats that these minions gain, and for their new keywords."""
        pairs = [pair for pairs in draws for pair in pairs]
        growth = self._growth([old for old, _ in pairs], [new for _, new in pairs])
        attack, health = (round(stat / len(draws)) for stat in growth)
        words = {keyword(word) for old, new in pairs for word in {*(new.keywords or ())} - {*(old.keywords or ())}}
        return listed([bonus(attack, health)] * (attack + health > 0) + sorted(words))

    def _growth(self, was: Sequence[Card], now: Sequence[Card]) -> tuple[int, int]:
        (attack, health), (later_attack, later_health) = self._total(was), self._total(now)
        return later_attack - attack, later_health - health

    def _cards(self) -> Iterator[str]:
        def owned(view: View) -> Counter[str]:
            catalog = self._rules.catalog
            return Counter(catalog.plain(card.card) for card in (*view.us.board, *view.us.hand) if card.card in catalog)

        own, before = self._own(), owned(self._references[0])
        if own and (self.action.kind in ("buy", "choose") or self._references[0] is not self.before):
            before[self._rules.catalog.plain(own.card)] += 1
        first, *others = (owned(after) - before for after in self.afters)
        sure = first & others[0] & others[1]
        for card, copies in sure.items():
            yield f"you {f'{spelled(copies)} copies of' if copies > 1 else 'the card'} {self._comparison.name(card)}"
        if by_chance := first - sure:
            are_minions = {stats_of(Card(card=card), self._rules)[1] > 0 for card in by_chance}
            kind = "card" if len(are_minions) > 1 else "minion" if True in are_minions else "spell"
            yield f"you {counted(by_chance.total(), f'random {kind}')}"
        if self.action.kind != "choose" and all(after.choice for after in self.afters):
            offered = [card for after in self.afters if after.choice for card in after.choice.cards]
            facts = [self._rules.facts(card.card) for card in offered]
            tiers = {one.tier if one and one.health else 0 for one in facts}
            kind = "card" if 0 in tiers else f"tier {tiers.pop()} minion" if len(tiers) == 1 else "minion"
            yield f"you a {kind} of your choice"

    def _counters(self) -> Iterator[str]:
        before, after = self._references[0].us.counters, self.afters[0].us.counters

        def rise(counter: str) -> int:
            return max(after.get(counter, 0) - before.get(counter, 0), 0)

        in_tavern = {f"shop_{tribe}": f"the Tavern's {plural(tribe)}" for tribe in self._rules.types}
        for counter, whom in (_BUFFS | in_tavern).items():
            if any(gain := (rise(f"{counter}_attack"), rise(f"{counter}_health"))):
                yield f"{whom} {bonus(*gain)} for the rest of the game"
        yield from (f"you {words.format(rise(counter))}" for counter, words in _LATER_GOLD.items() if rise(counter))
        if free := rise("free_refreshes"):
            yield f"you {counted(free, 'free refresh', 'es')}"

    def _gold_and_armor(self) -> Iterator[str]:
        before, after = self._references[0], self.afters[0]
        if after.gold > before.gold:
            yield f"you {after.gold - before.gold} Gold"
        if self.gives_armor():
            yield f"you {after.us.armor - before.us.armor} Armor"


def gives(gifts: Sequence[str]) -> str:
    """Joins the phrases into one: "you 1 Gold and a random spell, and your board +3/+3"."""
    to_you = [gift.removeprefix("you ") for gift in gifts if gift.startswith("you ")]
    parts = [f"you {listed(to_you)}"] * bool(to_you) + [gift for gift in gifts if not gift.startswith("you ")]
    return ", and ".join([", ".join(parts[:-1]), parts[-1]]) if len(parts) > 1 else "".join(parts)
