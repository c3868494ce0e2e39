//! What the search adds to the network's value: biases on simple features of a seat, such as its tier or its number of
//! Demons, and the exploration noise of training.

use serde::Deserialize;
use tinyvec::ArrayVec;

use super::features::scaled;
use super::head_start::Kept;
use crate::chance::derive;
use crate::library::Kind;
use crate::library::names::{Counter, counter, flag};
use crate::recruit::action::ActionKind;
use crate::state::*;
use crate::table::Table;

/// `sim/lookahead.py` says what each means.
#[rustfmt::skip]
const OF_SEAT: [&str; 20] = [
    "tempo", "tier", "life", "minions", "stats", "carry", "rank", "goldens", "pairs", "kin", "held", "spells", "gifts", "trinkets",
    "frozen", "rolls", "casts", "gems", "spell_power", "magnets",
];
/// The other features count the minions on the board that have one of these.
const COUNTED: u64 =
    flag::TAGGED_KEYWORDS | flag::TRIBES | flag::BATTLECRY | flag::DEATHRATTLE | flag::RALLY | flag::END_OF_TURN;
pub const BIAS_FEATURES: usize = OF_SEAT.len() + COUNTED.count_ones() as usize;

/// The counters that the features read.
pub const BIAS_COUNTERS: [Counter; 6] = [
    counter::TAVERN_SPELLS_CAST,
    counter::GEM_ATTACK,
    counter::GEM_HEALTH,
    counter::SPELL_ATTACK,
    counter::SPELL_HEALTH,
    counter::MAGNETIZATIONS,
];

pub fn bias_feature_names() -> Vec<String> {
    OF_SEAT.into_iter().map(String::from).chain(flag::each(COUNTED).map(flag::name)).collect()
}

/// A feature, what each point of it is worth, and the reading past which more is worth nothing. The numbers after
/// the last feature stand for the library's cards, and read the copies owned.
#[derive(Clone, Copy, Deserialize)]
pub struct ValueBias(pub usize, pub f32, pub f32);

/// Random biases that last a whole game, so that training tries builds and not just single moves.
#[derive(Clone, Copy, Default)]
pub struct Exploration {
    pub seed: u64,
    pub noise: f32,
    /// A type, and what each of its minions on the board is worth beyond its value.
    pub build: u64,
    pub build_bonus: f32,
    /// The same for each Tavern tier.
    pub tier_bonus: f32,
    pub kept: Kept,
}

impl Exploration {
    fn bias(self, subject: u64) -> f32 {
        // Mostly small, and now and then large.
        let even = (derive(self.seed, subject) >> 40) as f32 / (1 << 23) as f32 - 1.0;
        self.noise * 3.0 * even * even * even
    }

    pub fn of(self, table: &Table, leaving: ActionKind) -> f32 {
        let (player, turn) = (table.player(0), u64::from(table.s.turn));
        let kin = if self.build == 0 { 0 } else { table.of_type(&player.board, self.build) };
        let build = self.build_bonus * kin as f32 + self.tier_bonus * f32::from(player.tier) + self.kept.bonus(table);
        if self.noise == 0.0 {
            return build;
        }
        let card = |&id: &Id| self.bias(table.card(id).plain.into());
        let hero = if turn == 0 { 30.0 * self.bias(player.hero.into()) } else { 0.0 };
        player.board.iter().chain(&player.hand).map(card).sum::<f32>()
            + 4.0 * player.effects.iter().map(card).sum::<f32>()
            + 2.0 * (self.bias(1 << 16 | turn) + self.bias(4 << 16)) * f32::from(player.tier)
            + self.bias(2 << 16 | turn) * f32::from(leaving == ActionKind::Freeze)
            + self.bias(3 << 16 | turn) * f32::from(player.dark_gifts_left)
            + hero
            + build
    }
}

impl Table<'_> {
    /// Sums what the biases add for seat 0. The first feature is the network's score of the coming fight.
    pub fn bias(&self, biases: &[ValueBias], leaving: ActionKind, coming_fight: f32) -> f32 {
        if biases.is_empty() {
            return 0.0;
        }
        let mut features = self.bias_features(0, leaving);
        features[0] = coming_fight;
        let read = |feature: usize| {
            features.get(feature).copied().unwrap_or_else(|| self.copies_owned(feature - BIAS_FEATURES))
        };
        biases.iter().map(|&ValueBias(feature, weight, most)| weight * read(feature).min(most)).sum()
    }

    /// Counts seat 0's copies of a plain card. A golden one is three, and one in hand counts half.
    fn copies_owned(&self, card: usize) -> f32 {
        let copies = |row: &[Id]| {
            let own = row.iter().filter(|&&id| usize::from(self.card(id).plain) == card);
            own.map(|&id| if self[id].has(flag::GOLDEN) { 3.0 } else { 1.0 }).sum::<f32>()
        };
        copies(&self.player(0).board) + copies(&self.player(0).hand) / 2.0
    }

    /// Reads the seat's features, as they are if it now leaves its shop in that way.
    #[inline(always)]
    pub fn bias_features(&self, seat: Seat, leaving: ActionKind) -> [f32; BIAS_FEATURES] {
        let (player, mut features) = (self.player(seat), [0.0; BIAS_FEATURES]);
        let (own, counts) = features.split_at_mut(OF_SEAT.len());
        let (mut stats, mut largest, mut rank) = (0, 0, 0.0);
        for &id in &player.board {
            let unit = &self[id];
            stats += unit.attack + unit.max_health;
            largest = largest.max(unit.attack + unit.max_health);
            rank += f32::from(self.card(id).tier);
            flag::each(unit.flags & COUNTED).for_each(|bit| counts[(COUNTED & (bit - 1)).count_ones() as usize] += 1.0);
        }
        let tribes = &counts[flag::TAGGED_KEYWORDS.count_ones() as usize..][..flag::TRIBES.count_ones() as usize];
        let with = |row: &[Id], flags: u64| row.iter().filter(|&&id| self[id].has(flags)).count() as f32;
        let (mut plain, mut pairs) = (ArrayVec::<[CardId; 64]>::new(), 0u8);
        for unit in player.board.iter().chain(&player.hand).map(|&id| &self[id]) {
            if unit.has(flag::MINION) && !unit.has(flag::GOLDEN) {
                pairs += u8::from(plain.contains(&unit.card));
                plain.push(unit.card);
            }
        }
        let [casts, gem_attack, gem_health, spell_attack, spell_health, magnets] =
            BIAS_COUNTERS.map(|counter| self.counter(seat, counter) as f32);
        own.copy_from_slice(&[
            0.0,
            player.tier.into(),
            (player.health + player.armor) as f32,
            player.board.len() as f32,
            4.0 * scaled(self.fighting_stats(seat)),
            largest as f32 / stats.max(1) as f32,
            rank / BOARD as f32,
            with(&player.board, flag::GOLDEN),
            pairs.into(),
            tribes.iter().copied().fold(0.0, f32::max),
            with(&player.hand, flag::MINION),
            with(&player.hand, flag::SPELL),
            player.dark_gifts_left.into(),
            self.effects_of(player, Kind::Trinket).len() as f32,
            (leaving == ActionKind::Freeze).into(),
            if leaving == ActionKind::Refresh { player.gold as f32 } else { 0.0 },
            casts,
            gem_attack + gem_health,
            spell_attack + spell_health,
            magnets,
        ]);
        features
    }
}
