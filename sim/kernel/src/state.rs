//! The complete state of a game. It is plain data, so cloning it clones the game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use crate::chance::Chance;
use crate::library::names::{counter, flag};
use crate::library::{Library, POOL_CAPACITY, checksum};
use crate::lobby::opponents::Seating;

pub type CardId = u16;
/// A unit's index in `State::units`.
pub type Id = u16;
pub type Seat = u8;
pub type Row<const N: usize> = ArrayVec<[Id; N]>;
pub type Ids = Row<32>;

/// Unit 0 is blank, so that reading "no unit" needs no check.
pub const NONE: Id = 0;
pub const NO_SEAT: Seat = u8::MAX;
pub const SEATS: usize = 8;
pub const BOARD: usize = 7;
pub const HAND: usize = 10;
pub const SHOP: usize = 7;
pub const POWERS: usize = 2;
pub const OPTIONS: usize = 5;
pub const EFFECTS: usize = 32;
/// The numbers that a unit stores: the client's six script numbers, followed by the kernel's private ones.
pub const SLOTS: usize = 12;
/// The cap on stats. It is far enough below `i64::MAX` that sums of stats cannot overflow.
pub const STAT_LIMIT: i64 = 1_000_000_000_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Zone {
    #[default]
    Nowhere,
    Board,
    Hand,
    Shop,
    Effects,
    Deity,
    /// The player's real minions, set aside during a fight while their copies do the fighting.
    Warband,
    /// Died in this fight, or in the last one.
    Dead,
    /// The board as the player's last fight began.
    Shown,
}

/// A card in play: a minion, spell, power, trinket, lasting effect, or an attachment of one of those.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Unit {
    /// A bit mask of the hooks that its own abilities and its attachments' abilities use.
    pub hooks: u128,
    pub flags: u64,
    pub attack: i64,
    pub max_health: i64,
    pub damage: i64,
    pub card: CardId,
    /// The heads of two linked lists: its attachments, and the units that it holds. `next` links each list.
    pub attached: Id,
    pub held: Id,
    pub next: Id,
    /// The warband minion that this is a combat copy of.
    pub original: Id,
    pub killer: Id,
    pub seat: Seat,
    pub zone: Zone,
    pub shield_hits: u8,
    /// Keywords used up in this fight.
    pub spent: u8,
    /// The parts of its Attack and Health that come from auras, from buffs that last until next turn, and from Blood
    /// Gems.
    pub aura: [i64; 2],
    pub temporary: [i64; 2],
    pub gems: [i32; 2],
    /// The extra stats that this particular Tavern spell gives.
    pub boost: [i32; 2],
    pub temporary_flags: u64,
    pub numbers: [i32; SLOTS],
    pub cost: i16,
    /// How many identical attachments or effects this unit represents.
    pub stacks: u16,
    pub magnetizations: u16,
    /// How many copies it has taken from the pool.
    pub copies: u8,
    pub locked_turns: u8,
    pub uses: u8,
    pub link: u8,
}

impl Unit {
    #[inline]
    pub fn has(&self, flags: u64) -> bool {
        self.flags & flags != 0
    }

    #[inline]
    pub fn health(&self) -> i64 {
        self.max_health - self.damage
    }

    /// A minion that will die when deaths are next resolved.
    #[inline]
    pub fn is_dying(&self) -> bool {
        self.has(flag::DOOMED) | ((self.health() <= 0) & self.has(flag::MINION))
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Player {
    /// A superset of the hooks of all the player's units. An event with no listener then costs one bit test.
    pub hooks: u128,
    /// The same mask for the effects, the board and the hand, so that an event searches only rows that may listen.
    pub effect_hooks: u128,
    pub board_hooks: u128,
    pub hand_hooks: u128,
    /// The minions on the board. While deaths resolve, the dead stay in it to mark where their summons go.
    pub board: Ids,
    pub standing: u8,
    /// The seat being fought.
    pub foe: Seat,
    pub tier: u8,
    pub auras_stale: bool,
    /// A bit mask of the library's `bonuses` whose counters this player has set.
    pub bonuses: u32,
    pub deity: Id,
    pub effects: Row<EFFECTS>,
    pub hand: Row<HAND>,
    pub waiting: Row<HAND>,
    pub shop: Row<SHOP>,
    pub warband: Row<BOARD>,
    pub dead: Ids,
    pub hero: CardId,
    pub health: i64,
    pub armor: i64,
    pub gold: i64,
    pub triples: u16,
    pub dark_gifts_left: u8,
    pub next_opponent: Seat,
    /// The last two opponents, most recent first.
    pub last_opponents: [Seat; 2],
    pub last_ghost_turn: u16,
    /// The damage that the loser of the last fight took.
    pub last_damage: i64,
    /// The final place, or 0 while the player is still alive.
    pub place: u8,
    pub done: bool,
    /// The picks made since the player's last other move.
    #[serde(skip)]
    pub picks_in_a_row: u8,
    pub counters: ArrayVec<[i32; counter::CAPACITY]>,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            hooks: 0,
            effect_hooks: 0,
            board_hooks: 0,
            hand_hooks: 0,
            board: Row::new(),
            standing: 0,
            foe: NO_SEAT,
            tier: 1,
            auras_stale: false,
            bonuses: 0,
            deity: NONE,
            effects: Row::new(),
            hand: Row::new(),
            waiting: Row::new(),
            shop: Row::new(),
            warband: Row::new(),
            dead: Row::new(),
            hero: 0,
            health: 30,
            armor: 0,
            gold: 0,
            triples: 0,
            dark_gifts_left: 0,
            next_opponent: NO_SEAT,
            last_opponents: [NO_SEAT; 2],
            last_ghost_turn: 0,
            last_damage: 0,
            place: 0,
            done: false,
            picks_in_a_row: 0,
            counters: ArrayVec::from([0; counter::CAPACITY]),
        }
    }
}

impl Player {
    pub fn is_alive(&self) -> bool {
        self.place == 0
    }

    /// Every unit in the player's rows, not counting attachments and held cards.
    pub fn units(&self) -> impl Iterator<Item = Id> {
        [&self.effects[..], &self.board, &self.hand, &self.waiting, &self.shop].into_iter().flatten().copied()
    }
}

/// A snapshot of a player's side at the start of a fight. Its units are copies that never change, and an opponent may
/// see only part of it.
#[derive(Serialize, Deserialize)]
pub struct Sighting {
    pub turn: u16,
    pub alive: u8,
    pub player: Player,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChoiceKind {
    Hero,
    Discover,
    Trinket,
    DarkGift,
    Timewarp,
    Option,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Choice {
    pub seat: Seat,
    pub kind: ChoiceKind,
    pub options: Row<OPTIONS>,
    pub keep: bool,
    pub sequel: Option<u16>,
    /// The `me`, `holder` and `target` of the ability that opened this choice.
    pub context: [Id; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    Recruit,
    TurnEnd,
    Combat,
    Over,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub units: Vec<Unit>,
    pub free: Vec<Id>,
    pub players: Vec<Player>,
    /// Copies left, by pool slot.
    pub pool: ArrayVec<[u8; POOL_CAPACITY]>,
    pub chance: Chance,
    /// 0 while heroes are picked.
    pub turn: u16,
    pub stage: Stage,
    pub types: u64,
    pub deity: CardId,
    /// Cards that this lobby leaves out although its types allow them.
    pub banned: Vec<CardId>,
    /// The open choices of all seats. Each seat answers its earliest one first.
    pub choices: Vec<Choice>,
    /// The order of the round robin.
    pub rotation: [Seat; SEATS],
    pub ghost: Seat,
    /// The seats that died in the last round.
    pub fallen: ArrayVec<[Seat; SEATS]>,
    pub shown: [Option<Arc<Sighting>>; SEATS],
    /// What each seat last saw of each other seat.
    pub seen: [[Option<Arc<Sighting>>; SEATS]; SEATS],
    pub made_since_sweep: u32,
    /// How many times an endless loop of effects was stopped.
    pub loops_cut: u32,
    /// The seats that replay recorded boards. This is not saved, so bots play those seats in a restored game.
    #[serde(skip)]
    pub seating: Option<Seating>,
}

impl State {
    pub fn empty(seats: usize, seed: u64) -> Self {
        Self {
            units: vec![Unit::default()],
            free: Vec::new(),
            players: vec![Player::default(); seats],
            pool: ArrayVec::new(),
            chance: Chance::new(seed),
            turn: 0,
            stage: Stage::Recruit,
            types: 0,
            deity: 0,
            banned: Vec::new(),
            choices: Vec::new(),
            rotation: std::array::from_fn(|seat| seat as Seat),
            ghost: NO_SEAT,
            fallen: ArrayVec::new(),
            shown: Default::default(),
            seen: Default::default(),
            made_since_sweep: 0,
            loops_cut: 0,
            seating: None,
        }
    }

    pub fn save(&self, library: &Library) -> Vec<u8> {
        let mut bytes = postcard::to_stdvec(self).expect("plain data serialises");
        bytes.extend(library.fingerprint.to_le_bytes());
        bytes.extend(checksum(&bytes).to_le_bytes());
        bytes
    }

    pub fn restore(library: &Library, bytes: &[u8]) -> Result<Self, String> {
        let damaged = "this is not a saved game, or it is damaged";
        let (signed, sum) = bytes.split_last_chunk().ok_or(damaged)?;
        let (body, fingerprint) =
            signed.split_last_chunk().filter(|_| checksum(signed).to_le_bytes() == *sum).ok_or(damaged)?;
        if library.fingerprint.to_le_bytes() != *fingerprint {
            return Err("this game was saved under other cards or settings".into());
        }
        postcard::from_bytes(body).map_err(|_| damaged.into())
    }
}
