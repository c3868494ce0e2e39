"""A seat set up by hand, for scenario tests. It goes through the public Game, so tests show what a player would see."""

from collections import Counter as Tally
from typing import get_args

import msgspec

from sim import Action, Card, Choice, Game, Rival, Side, Spot, View, default_rules
from sim.catalog import TRIBE_TAGS
from sim.view import Keyword

# Tests of a later patch swap these for its rules, and `pytest --blank` for rules that lack the definition under test.
rules = default_rules()
_BLANK_MINION = "BG30_MagicItem_442t"  # Blood Golem: no type and no text


def catalog():
    return rules.catalog


def card_id(card):
    return catalog().resolve(getattr(card, "id", None) or getattr(card, "card", card))


def gold(card):
    """The golden form's id."""
    return catalog().golden(card_id(card))


def m(card, attack=None, health=None, *keywords, attached=(), **fields):
    """A card with other stats, further keywords, or any other field of `Card`."""
    every = (*catalog()[card_id(card)].keywords, *keywords) if keywords else None
    ids = tuple(map(card_id, attached))
    return Card(card=card_id(card), attack=attack, health=health, keywords=every, attached=ids, **fields)


def dummy(attack=1, health=1, *flags, **fields):
    """A tier 1 minion with no text, that never triples. `flags` are keywords and types, such as "taunt", "beast"."""
    keywords = [flag for flag in flags if flag in get_args(Keyword)]
    memory = {"no_triple": 1} | {flag: 1 for flag in flags if flag not in keywords}
    return m(_BLANK_MINION, attack, health, *keywords, memory=memory, **fields)


def wall(health=1000, *flags):
    """Never attacks, and hurts nobody."""
    return dummy(0, health, *flags)


def killer(attack=1000):
    """Kills whatever it meets."""
    return dummy(attack, 100_000)


def stats(cards):
    return [(card.attack, card.health) for card in cards]


def ids(cards):
    return [card_id(card) for card in cards]


def names(cards):
    return [catalog().name(card_id(card)) for card in cards]


def facts(card):
    """The printed card: `.tier`, `.tribes`, `.cost`, `.is_golden`, `.tag(n)`."""
    return catalog()[card_id(card)]


def types(card):
    """A minion's types, with those that it has gained."""
    return {tribe for tribe in TRIBE_TAGS if card.memory.get(tribe, tribe in facts(card).tribes)}


def shop(index):
    return Spot(zone="shop", index=index)


def hand(index):
    return Spot(zone="hand", index=index)


def _cards(cards):
    return tuple(card if isinstance(card, Card) else m(card) for card in cards)


def side(board=(), *, hand=(), powers=(), trinkets=(), effects=(), deity=None, **fields):
    rows = {
        "hand": _cards(hand),
        "hero_powers": _cards(powers),
        "trinkets": _cards(trinkets),
        "effects": _cards(effects),
    }
    return Side(board=_cards(board), deity=deity and _cards([deity])[0], **rows, **fields)


class Battle:
    """A fight's trace. A board is ours unless it is asked for with `theirs=True`."""

    def __init__(self, steps, tavern):
        self.steps, self.tavern = steps, tavern
        self._boards = [step.boards for step in steps if step.boards]
        fought = tavern.game.last_fight(0)
        self.result, self.damage = fought.result, fought.damage

    def after(self, attacks, *, theirs=False):
        """The board after that many turns to attack, of either side; 0 is after start of combat."""
        return list(self._boards[attacks][theirs])

    @property
    def start(self):
        return self.after(0)

    @property
    def end(self):
        return self.after(-1)

    def seen(self, kind, *, theirs=False):
        return [step for step in self.steps if step.kind == kind and step.seat == theirs]

    @property
    def summoned(self):
        """Our summons in order, as (name, attack, health)."""
        return [(catalog().name(step.card), *step.values) for step in self.seen("summon")]


class Tavern:
    """Seat 0 with 10 gold on turn 1, in a lobby of all types, facing one idle rival whose side is `enemy`.

    `powers`, `trinkets` and `effects` are there already; `gains` arrives now, as a picked trinket or power does. With
    `hero`, the game starts from that hero's pick. Moves return the tavern, so they chain. A target is a board index,
    `shop(i)` or `hand(i)`. The house rules hold: turns 6 and 9 open with a trinket choice or the Timewarp.
    """

    def __init__(
        self,
        board=(),
        *,
        shop=(),
        gold=10,
        turn=1,
        gains=None,
        hero=None,
        enemy=(),
        tribes=None,
        seed=0,
        **us,
    ):
        them = enemy if isinstance(enemy, Side) else side(enemy)
        rival = Rival(seat=1, hero="TB_BaconShop_HERO_PH", health=10_000, tier=them.tier, last_seen=them)
        rival = msgspec.structs.replace(rival, trinkets=tuple(ids(them.trinkets)))
        first = hero or gains
        kind = "hero" if hero else "option"
        view = View(
            turn=0 if hero else turn,
            phase="hero_pick" if hero else "recruit",
            us=side(board, **us),
            gold=gold,
            shop=_cards(shop),
            dark_gifts_left=3,
            choice=first and Choice(kind=kind, cards=_cards([first])),
            rivals=(rival,),
            next_opponent=1,
            tribes=tuple(rules.types if tribes is None else tribes),
        )
        self.game = Game.from_view(view, seed, rules)
        if first:
            self.choose()

    @property
    def view(self):
        return self.game.view(0)

    def __getattr__(self, name):
        """Any field of the View or of our side: `board`, `hand`, `shop`, `gold`, `deity`, `choice` and so on."""
        view = self.view
        value = getattr(view, name) if hasattr(view, name) else getattr(view.us, name)
        return list(value) if isinstance(value, tuple) else value

    @property
    def stats(self):
        return stats(self.board)

    @property
    def held(self):
        """How many of each card the hand holds, by name."""
        return dict(Tally(names(self.hand)))

    @property
    def options(self):
        return list(self.choice.cards)

    def counter(self, name):
        return self.counters.get(name, 0)

    def can(self, kind, index=None):
        return any(action.kind == kind and index in (None, action.index) for action in self.legal)

    def _do(self, kind, index=None, target=None, **fields):
        spot = Spot(zone="board", index=target) if isinstance(target, int) else target
        self.game.step(0, Action(kind=kind, index=index, target=spot, **fields))
        self.game._game.audit()
        return self

    def buy(self, index=0):
        return self._do("buy", index)

    def sell(self, index=0):
        return self._do("sell", index)

    def play(self, index=0, target=None, *, option=None, position=None):
        return self._do("play", index % len(self.hand), target, option=option, position=position)

    def activate(self, index=0, target=None):
        return self._do("activate", index, target)

    def power(self, target=None, *, index=0):
        return self._do("hero_power", index, target)

    def choose(self, pick=0):
        """By index, or by card."""
        return self._do("choose", pick if isinstance(pick, int | None) else ids(self.options).index(card_id(pick)))

    def refresh(self, times=1):
        for _ in range(times):
            self._do("refresh")
        return self

    def freeze(self):
        return self._do("freeze")

    def upgrade(self):
        return self._do("upgrade")

    def dark_gift(self):
        return self._do("dark_gift")

    def fight(self):
        """Ends the turn. Afterwards the tavern shows the next one."""
        with self.game.traced() as steps:
            while self.game.view(1).choice:
                self.game.step(1, self.game.legal(1)[0])
            self.game.step(1, Action(kind="end_turn"))
            self._do("end_turn")
        return Battle(steps, self)

    def end_turn(self, turns=1):
        """The trinket choices of turns 6 and 9 must be answered in between."""
        for _ in range(turns):
            self.fight()
        return self


def fight(board, enemy, **setting):
    """One fight. The larger side attacks first; `battle.tavern` shows the next turn."""
    return Tavern(board, enemy=enemy, **setting).fight()
