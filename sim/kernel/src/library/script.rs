//! The card language as the kernel runs it. `sim/language` builds these trees, and documents each word.

use std::sync::OnceLock;

use serde::Deserialize;

use super::deck::Deck;
use super::names::{Counter, Hook};
use crate::state::{CardId, ChoiceKind, Zone};

/// A selector of units.
#[derive(Deserialize, Debug)]
#[serde(rename_all = "snake_case")]
pub enum Who {
    Me,
    Holder,
    Subject,
    Target,
    It,
    Outer,
    Deity,
    In(Zone),
    Enemies,
    Powers,
    Trinkets,
    Held(Box<Who>),
    Linked(Box<Who>),
    Where(Box<Who>, Box<Test>),
    Random(Box<Who>, Box<Amount>),
    Leftmost(Box<Who>, Box<Amount>),
    Rightmost(Box<Who>, Box<Amount>),
    Most(Box<Who>, Box<Amount>, Box<Amount>),
    /// The left neighbour, the right one, or both.
    Beside(Box<Who>, bool, bool),
    Opposite(Box<Who>),
    OnePerType(Box<Who>),
    Union(Vec<Who>),
    Of(Seats, Box<Who>),
}

/// A selector of other players.
#[derive(Deserialize, Debug, Clone, Copy)]
#[serde(rename_all = "snake_case")]
pub enum Seats {
    /// The one being fought, or else the next one.
    Opponent,
    LastOpponent,
    Weakest,
    Rivals,
    /// The seat whose number is the event's value.
    Named,
}

#[derive(Deserialize, Debug, Clone, Copy)]
#[serde(rename_all = "snake_case")]
pub enum Stat {
    Attack,
    Health,
    MaxHealth,
    Tier,
    Cost,
    GemAttack,
    GemHealth,
    Magnetizations,
    Uses,
    Dbf,
    Related,
    Number(u8),
}

#[derive(Deserialize, Debug, Clone, Copy)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    Tier,
    Turn,
    Gold,
    Hero,
    Health,
    Armor,
    MissingHealth,
    BoardSpace,
    HandSpace,
    LobbyTypes,
    CommonType,
    BonusKeywords,
    BoostAttack,
    BoostHealth,
}

/// An expression that gives a number.
#[derive(Deserialize, Debug)]
#[serde(rename_all = "snake_case")]
pub enum Amount {
    Const(i64),
    /// An index into `Library::read_settings`.
    Setting(usize),
    Number(u8),
    Printed(u8),
    /// The first on a plain card, the second on a golden one.
    Golden(i64, i64),
    Value(u8),
    Counter(Counter),
    Fact(Fact),
    /// Summed over the units.
    Stat(Stat, Who),
    Count(Who),
    /// The flags within the mask that any of the units has.
    Flags(Who, u64),
    Bits(Box<Amount>),
    RandomBit(Box<Amount>),
    Roll(Box<Amount>),
    Rule(Hook, Who),
    Of(Seats, Box<Amount>),
    If(Box<Test>, Box<Amount>, Box<Amount>),
    Math(Operator, Box<Amount>, Box<Amount>),
}

#[derive(Deserialize, Debug, Clone, Copy)]
#[serde(rename_all = "snake_case")]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Union,
    Without,
}

/// A condition. A condition about a card tests the unit called `it`.
#[derive(Deserialize, Debug)]
#[serde(rename_all = "snake_case")]
pub enum Test {
    /// Has any of the flags.
    Has(u64),
    Shares(Amount),
    /// Is one of these cards, plain or golden.
    Card(Vec<CardId>),
    Listens(Hook),
    In(Zone),
    Among(Who),
    Alive,
    /// Has lost a Divine Shield in this fight.
    LostShield,
    Exists(Who),
    InCombat,
    Less(Amount, Amount),
    Equal(Amount, Amount),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

/// A description of cards to create.
#[derive(Deserialize, Debug)]
#[serde(rename_all = "snake_case")]
pub enum Cards {
    Named(CardId),
    AnyOf(Vec<CardId>),
    Dbf(Amount),
    Draw(Box<Draw>),
    Plain(Who),
    Exact(Who),
    Golden(Box<Cards>, Option<Test>),
    /// One card from each part. Randomly drawn cards are all different.
    Several(Vec<Cards>),
    Times(Box<Cards>, Amount),
    /// The first part that yields a card.
    Fallback(Vec<Cards>),
}

impl Cards {
    /// Whether it creates one card each time, as opposed to a batch.
    pub fn is_one_at_a_time(&self) -> bool {
        match self {
            Cards::Named(_) | Cards::AnyOf(_) | Cards::Dbf(_) | Cards::Draw(_) => true,
            Cards::Plain(_) | Cards::Exact(_) | Cards::Several(_) | Cards::Times(..) => false,
            Cards::Golden(cards, _) => cards.is_one_at_a_time(),
            Cards::Fallback(parts) => parts.iter().all(Cards::is_one_at_a_time),
        }
    }
}

/// A random card of a group.
#[derive(Deserialize, Debug)]
pub struct Draw {
    pub group: usize,
    /// A test of the printed card only, so that its matches can be cached.
    pub test: Option<Test>,
    pub tiers: Option<(Amount, Amount)>,
    pub costs: Option<(Amount, Amount)>,
    pub types: Option<Amount>,
    pub except: Option<Who>,
    #[serde(skip)]
    pub matches: OnceLock<Deck>,
}

#[derive(Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Lasts {
    /// Permanent in the shop, but only for the current fight in combat.
    Normal,
    Permanent,
    UntilNextTurn,
}

#[derive(Deserialize, Debug)]
pub struct Discover {
    pub cards: Cards,
    pub size: Amount,
    pub kind: ChoiceKind,
    /// Whether the player gets the picked card before the follow-up effects in `sequel` run.
    pub keep: bool,
    pub sequel: Option<u16>,
    /// The group that Dark Gifts are drawn from. `None` means the gifts available on this turn.
    pub gifts: Option<usize>,
    /// Runs on each option before it is shown.
    pub prepare: Vec<Effect>,
}

/// An effect. Where it has `then`, those effects run with each selected or new unit as `it`.
#[derive(Deserialize, Debug)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    If { test: Test, then: Vec<Effect>, otherwise: Vec<Effect> },
    Repeat { times: Amount, then: Vec<Effect> },
    Each { who: Who, then: Vec<Effect> },
    OneOf { branches: Vec<Effect> },
    Unasked { then: Vec<Effect> },
    Let { values: (Amount, Amount), then: Vec<Effect> },
    As { seats: Seats, then: Vec<Effect> },
    Announce { hook: Hook, subject: Who, target: Who, value: Amount },
    Trigger { who: Who, hook: Hook },

    Buff { who: Who, attack: Amount, health: Amount, lasts: Lasts, boosted: bool },
    Split { who: Who, attack: Amount, health: Amount },
    SetStats { who: Who, attack: Option<Amount>, health: Option<Amount> },
    AddFlags { who: Who, flags: Amount, lasts: Lasts },
    RemoveFlags { who: Who, flags: u64 },
    Gems { who: Who, count: Amount, lasts: Lasts },
    GemStats { who: Who, attack: Amount, health: Amount },
    Attach { who: Who, card: CardId, numbers: Vec<Amount>, lasts: Lasts },
    CopyAbilities { source: Who, to: Who, hook: Hook, lasts: Lasts },
    MakeGolden { who: Who },
    Transform { who: Who, cards: Cards, keep_stats: bool, keep_attached: bool, then: Vec<Effect> },
    Damage { who: Who, amount: Amount },
    Destroy { who: Who },
    Summon { cards: Cards, count: Amount, beside: Option<Who>, at_left: bool, then: Vec<Effect>, overflow: Vec<Effect> },
    AttackNow { who: Who, target: Option<Who> },
    Magnetize { cards: Cards, onto: Who, quiet: bool, prepare: Vec<Effect> },
    Consume { eater: Who, food: Who, times: Amount, keywords: bool },

    Get { cards: Cards, count: Amount, linked: bool, then: Vec<Effect> },
    Move { who: Who, to: Zone, then: Vec<Effect> },
    Discover(Box<Discover>),
    Boost { who: Who, attack: Amount, health: Amount },
    Discard { who: Who },
    Sell { who: Who },
    Remove { who: Who },
    Lock { who: Who, turns: Amount },
    Link { who: Who },
    Hold { cards: Cards, by: Who },
    Cast { cards: Cards, target: Option<Who>, half: Option<Amount> },
    CastOnce { cards: Cards, among: Who, half: Option<Amount>, by_card: bool },
    SetNumber { who: Who, slot: u8, value: Amount },
    SetCost { who: Who, cost: Amount },
    Ready { who: Who },

    Gain { cards: Cards, numbers: Vec<Amount>, lasts: Lasts, then: Vec<Effect> },
    Gold { amount: Amount },
    SetHero { health: Option<Amount>, armor: Option<Amount> },
    HurtHero { amount: Amount },
    SetCounter { counter: Counter, value: Amount },
    Refresh { cards: Option<Cards>, then: Vec<Effect> },
    Offer { cards: Cards, count: Amount, replacing: Option<Who>, then: Vec<Effect> },
    Upgrade,
}

#[derive(Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Period {
    Turn,
    Combat,
    Game,
    /// The count runs out once, and is never reset.
    Mission,
}

/// A counter for "every N times" or "the first N times". In a script number it counts down, as the client's does. In a
/// private slot it counts up.
#[derive(Deserialize, Debug)]
pub struct Gate {
    pub count: Amount,
    pub slot: u8,
    pub per: Period,
    /// Whether an event counts by its value, such as the Gold spent, instead of as 1.
    pub by_value: bool,
}

#[derive(Deserialize, Debug)]
pub struct Ability {
    pub on: Hook,
    /// A condition on the event's subject.
    pub when: Option<Test>,
    /// If set, the ability works in this zone (the hand, or the hidden Deity) instead of on the board.
    pub zone: Option<Zone>,
    pub every: Option<Gate>,
    pub limit: Option<Gate>,
    /// What the player may aim it at.
    pub target: Option<Who>,
    /// The half of a Choose One that this ability belongs to.
    pub option: Option<u8>,
    pub effects: Vec<Effect>,
    /// The amount by which it modifies a rule, or an aura's Attack and Health.
    pub amounts: Option<(Amount, Amount)>,
    /// Whether the amount replaces the rule's usual value instead of adding to it.
    pub sets: bool,
    /// Whether this aura must be recomputed after any change. That is so if it reads anything besides counters, its
    /// card's numbers, and its subject's zone, card and types.
    pub restless: bool,
}

/// The abilities that a card shares with its golden form.
#[derive(Deserialize, Debug, Default)]
pub struct Script {
    pub abilities: Vec<Ability>,
    /// For a Dark Gift: which minions may carry it.
    pub fits: Option<Test>,
}
