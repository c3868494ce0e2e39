//! All that a game is. It is plain data, so a copy of it is a clone of the game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use crate::chance::Chance;
use crate::library::names::{counter, flag};
use crate::library::{Library, POOL_CAPACITY, checksum};
use crate::lobby::opponents::Seating;

pub type CardId = u16;
/// A unit's place in `State::units`.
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
/// Six script numbers, then private ones.
pub const SLOTS: usize = 12;
/// Stats stop here, far enough below `i64::MAX` that sums of them cannot overflow.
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
    /// The minions that a fight's board was copied from.
    Warband,
    /// Died in this fight, or in the last one.
    Dead,
    /// The board as the player's last fight began.
    Shown,
}

/// A card in play: a minion, spell, power, trinket, lasting effect, or an attachment of one of those.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Unit {
    /// The hooks of its own abilities and of its attachments'.
    pub hooks: u128,
    pub flags: u64,
    pub attack: i64,
    pub max_health: i64,
    pub damage: i64,
    pub card: CardId,
    /// Its first attachment, and the first unit that it holds. `next` chains the rest.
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
    /// The parts of its stats that come from auras, that end with the turn, and that are Blood Gems.
    pub aura: [i64; 2],
    pub temporary: [i64; 2],
    pub gems: [i32; 2],
    /// What this one Tavern spell gives extra.
    pub boost: [i32; 2],
    pub temporary_flags: u64,
    pub numbers: [i32; SLOTS],
    pub cost: i16,
    /// How many like attachments or effects it stands for.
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
    /// At least the hooks of all its units, so that an event nobody hears costs one test.
    pub hooks: u128,
    /// The same for three of its rows, so that an event looks only where it may be heard.
    pub effect_hooks: u128,
    pub board_hooks: u128,
    pub hand_hooks: u128,
    /// While deaths resolve, the dead keep their places here to mark where their summons go.
    pub board: Ids,
    pub standing: u8,
    /// The seat being fought.
    pub foe: Seat,
    pub tier: u8,
    pub auras_stale: bool,
    /// The library's bonuses whose counters have been raised.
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
    /// The latest first.
    pub last_opponents: [Seat; 2],
    pub last_ghost_turn: u16,
    /// What the last fight dealt to its loser.
    pub last_damage: i64,
    /// 0 while still in the game.
    pub place: u8,
    pub done: bool,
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
            counters: ArrayVec::from([0; counter::CAPACITY]),
        }
    }
}

impl Player {
    pub fn is_alive(&self) -> bool {
        self.place == 0
    }

    /// Every unit that the player owns outright.
    pub fn units(&self) -> impl Iterator<Item = Id> {
        [&self.effects[..], &self.board, &self.hand, &self.waiting, &self.shop].into_iter().flatten().copied()
    }
}

/// A player's side as a fight began, of which a rival may see only part. Its units are copies that nothing changes.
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
    /// What the ability that opened it called `me`, `holder` and `target`.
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
    /// Open choices of all seats; each seat answers its first.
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
    /// How often an endless loop was cut.
    pub loops_cut: u32,
    /// It is not saved: in a restored game, bots take over from the replayed seats.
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
