"""What one seat can see, what it can do, and what it is told. The simulator and the log reader both speak this."""

from typing import Literal

from msgspec import Struct

__all__ = [
    "AS_GOOD",
    "ActionKind",
    "Guidance",
    "Keyword",
    "LikelyBuild",
    "Phase",
    "PlannedMove",
    "Record",
    "Result",
    "Tribe",
    "WantedCard",
    "Zone",
    "is_shop_frozen",
    "next_rival",
    "players_alive",
]

Keyword = Literal["taunt", "divine_shield", "reborn", "venomous", "poisonous", "windfury", "stealth", "resilient"]
Tribe = Literal[
    "aberration", "beast", "demon", "dragon", "elemental", "mech", "murloc", "naga", "pirate", "quilboar", "undead"
]
ActionKind = Literal[
    "buy",
    "sell",
    "play",
    "refresh",
    "freeze",
    "upgrade",
    "hero_power",
    "move",
    "activate",
    "dark_gift",
    "choose",
    "end_turn",
]
Zone = Literal["board", "shop", "hand"]
Phase = Literal["hero_pick", "recruit", "combat", "over"]
Result = Literal["win", "tie", "loss"]


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """An immutable value whose JSON leaves out its defaults."""


class Card(Record, frozen=True, kw_only=True):
    """A minion, spell, hero power, trinket or secret as it stands. None means "as printed"."""

    card: str
    attack: int | None = None
    health: int | None = None
    keywords: tuple[Keyword, ...] | None = None
    # Dark Gifts, magnetized minions and ability-carrying enchantments, by card id or enchantment id.
    attached: tuple[str, ...] = ()
    # Cards that it keeps out of play, such as a minion that it will bring back.
    held: tuple["Card", ...] = ()
    # Golden although `card` is the plain id, as the log shows some.
    golden: bool = False
    # The price to buy it, or to use it if it is a hero power.
    cost: int | None = None
    costs_health: bool = False
    frozen: bool = False
    # Its hero power or Activate is spent for this turn.
    used: bool = False
    # The six script numbers as logged; they beat the card data's.
    numbers: tuple[int, ...] | None = None
    # The simulator's own notes on this card, such as a countdown. The log reader fills in those that a log shows.
    memory: dict[str, int] = {}
    # The client's entity id, or 0.
    entity: int = 0


class Side(Record, frozen=True, kw_only=True):
    """Everything that one player brings to a fight."""

    board: tuple[Card, ...]
    tier: int = 1
    health: int = 30
    armor: int = 0
    hero: str | None = None
    hero_powers: tuple[Card, ...] = ()
    trinkets: tuple[Card, ...] = ()
    # Secrets, quests, rewards and spells whose effect lasts.
    effects: tuple[Card, ...] = ()
    hand: tuple[Card, ...] = ()
    # Keyed by the values of `sim.counters.Counter`.
    counters: dict[str, int] = {}
    deity: Card | None = None
    # Its start-of-combat effects have already happened.
    started: bool = False
    # It was read from a log, whose counters of what Tavern spells and Elementals give extra include the auras.
    logged: bool = False
    # Cards that may play otherwise than they will, because the log lacks something that they depend on.
    uncertain: tuple[str, ...] = ()


class Scene(Record, frozen=True, kw_only=True):
    """One fight, about to begin."""

    us: Side
    them: Side
    turn: int = 1
    alive: int = 8
    # The patch whose rules hold, such as "37.2". None leaves that to the card data.
    patch: str | None = None


class Rival(Record, frozen=True, kw_only=True):
    """Another player, as the leaderboard and our past fights show them."""

    seat: int
    hero: str | None = None
    health: int = 30
    armor: int = 0
    tier: int = 1
    triples: int = 0
    trinkets: tuple[str, ...] = ()
    place: int | None = None
    last_seen: Side | None = None
    last_seen_turn: int | None = None


class Choice(Record, frozen=True, kw_only=True):
    """An open pick of one card, which blocks every other move."""

    kind: Literal["hero", "discover", "trinket", "dark_gift", "timewarp", "option"]
    # In screen order. A Dark Gift offer has its gift in `attached`; a trinket has its `cost`.
    cards: tuple[Card, ...]
    source: str | None = None
    # The simulator's own notes on what follows the pick. The log reader fills in only the move's target.
    memory: dict[str, int] = {}


class Spot(Record, frozen=True, kw_only=True):
    zone: Zone
    index: int


class Action(Record, frozen=True, kw_only=True):
    """One move.

    `index` counts from 0: in the shop for `buy`, the hand for `play`, the board for `sell`, `move` and `activate`,
    the hero powers for `hero_power` and the choice's cards for `choose`. `option` is the half of a Choose One.
    `position` is the board index where a `move` ends, or where a played minion lands (None: right-most).
    A Magnetic minion played with a `target` merges into it. `choose` with no index leaves a Timewarp.
    """

    kind: ActionKind
    index: int | None = None
    target: Spot | None = None
    option: int | None = None
    position: int | None = None


class View(Record, frozen=True, kw_only=True):
    """What one seat can see at one moment. Seats count from 0."""

    turn: int
    phase: Phase
    us: Side
    seat: int = 0
    mode: Literal["solo", "duos"] = "solo"
    gold: int = 0
    shop: tuple[Card, ...] = ()
    refresh_cost: int = 1
    # None at the top tier.
    upgrade_cost: int | None = None
    dark_gifts_left: int = 0
    triples: int = 0
    place: int | None = None
    choice: Choice | None = None
    rivals: tuple[Rival, ...] = ()
    next_opponent: int | None = None
    # The lobby's minion types, as far as they are known.
    tribes: tuple[Tribe, ...] = ()
    # The fight being shown, during combat.
    fight: Scene | None = None
    legal: tuple[Action, ...] = ()
    # How long this recruit phase lasts in all, if the client has said.
    turn_seconds: int | None = None
    # The client's language, in which cards are named to the player.
    locale: str = "enUS"
    # The patch whose rules hold, such as "37.2". None leaves that to the card data.
    patch: str | None = None
    # What the table shows that Tapster does not know, such as "minion type Totem" or "keyword Frenzy".
    unknown: tuple[str, ...] = ()


class Odds(Record, frozen=True, kw_only=True):
    """A scene's outcome over many runs. Damage is the mean over all of them."""

    win: float
    tie: float
    loss: float
    damage_taken: float
    damage_dealt: float
    lethal_taken: float
    lethal_dealt: float
    runs: int
    # Cards in the scene that played as their stats and keywords only.
    unmodelled: tuple[str, ...]
    # Cards whose part in the fight depends on something that the log lacks.
    uncertain: tuple[str, ...] = ()


# Two moves whose expected places are closer than this are as good as each other.
AS_GOOD = 0.005


class Suggestion(Record, frozen=True, kw_only=True):
    action: Action
    text: str
    # How strongly the policy alone prefers it.
    probability: float
    # The expected final place after it, from 1 to 8, if the search has weighed it.
    place: float | None = None


def next_rival(view: View) -> Rival | None:
    return next((rival for rival in view.rivals if rival.seat == view.next_opponent), None)


def is_shop_frozen(view: View) -> bool:
    return bool(view.shop) and all(card.frozen for card in view.shop)


def players_alive(view: View) -> int:
    # At hero choice the client has not yet listed the rivals.
    return 1 + sum(rival.health > 0 for rival in view.rivals) if view.rivals else 8


class Guidance(Record, frozen=True, kw_only=True):
    """The playbook's reasons."""

    skill: str | None = None
    # What that skill's Gold mostly goes on: level, search or build.
    intent: str | None = None
    # The skills that should follow it, and whether the game has just left the plan that it had.
    plan: tuple[str, ...] = ()
    replanned: bool = False
    # The lessons without which the first move would have been another.
    lessons: tuple[str, ...] = ()
    beliefs: tuple[str, ...] = ()


class PlannedMove(Record, frozen=True, kw_only=True):
    """A move of the turn's plan. Its indices are those of the table once the moves before it are made."""

    action: Action
    text: str
    # The places that the plan would lose without it, if that has been worked out.
    gain: float | None = None


class WantedCard(Record, frozen=True, kw_only=True):
    """A card that is worth a refresh, and the chance that one refresh shows it."""

    card: str
    chance: float


class LikelyBuild(Record, frozen=True, kw_only=True):
    """A build that this seat may end the game with."""

    name: str
    chance: float
    # Its core cards that the seat lacks.
    missing: tuple[str, ...] = ()
    # If the player has pinned it: the places that playing for it costs.
    pinned_cost: float | None = None


class Advice(Record, frozen=True, kw_only=True):
    """The moves open in one View, best first."""

    suggestions: tuple[Suggestion, ...]
    elapsed_ms: float
    # The lines of the moves that should follow the first, up to the end of the turn or to what chance decides.
    plan: tuple[str, ...] = ()
    # The best order of the board as it stands, as indices into it, if it has been worked out.
    order: tuple[int, ...] | None = None
    # The coming fight, against the board that the opponent probably has now, if the advice is followed.
    forecast: Odds | None = None
    # Against the next opponent's last seen board, if there is one.
    odds: Odds | None = None
    unmodelled: tuple[str, ...] = ()
    playbook: Guidance | None = None
    # Why there is no advice, or what limits it.
    note: str | None = None
    # Our cards that depend on something that the log lacks.
    uncertain: tuple[str, ...] = ()
    # The first move and those of `plan`.
    moves: tuple[PlannedMove, ...] = ()
    # The reasons for the first move, as sentences.
    why: tuple[str, ...] = ()
    look_for: tuple[WantedCard, ...] = ()
    # The likeliest first.
    builds: tuple[LikelyBuild, ...] = ()
    # The View's `unknown`, which the advice leaves out of account.
    unknown: tuple[str, ...] = ()
    # What to do, and the habit of the player's that this decision invites.
    habit_warning: str | None = None
