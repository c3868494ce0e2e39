//! Gauges, which measure a seat in a player's terms, and leanings on them, which the planner adds to the appraiser's value.

use serde::Deserialize;

use super::features::scaled;
use super::planner::Planner;
use crate::chance::derive;
use crate::library::Kind;
use crate::library::names::{counter, flag};
use crate::recruit::action::{Action, ActionKind};
use crate::state::*;
use crate::table::Table;

/// `sim/lookahead.py` says what each means.
#[rustfmt::skip]
const OF_SEAT: [&str; 20] = [
    "tempo", "tier", "life", "minions", "stats", "carry", "rank", "goldens", "pairs", "kin", "held", "spells", "gifts", "trinkets",
    "frozen", "rolls", "casts", "gems", "spell_power", "magnets",
];
/// The other gauges count the minions on the board that have one of these.
const COUNTED: u64 =
    flag::TAGGED_KEYWORDS | flag::TRIBES | flag::BATTLECRY | flag::DEATHRATTLE | flag::RALLY | flag::END_OF_TURN;
pub const GAUGES: usize = OF_SEAT.len() + COUNTED.count_ones() as usize;

pub fn gauge_names() -> Vec<String> {
    OF_SEAT.into_iter().map(String::from).chain(flag::each(COUNTED).map(flag::name)).collect()
}

/// A gauge, what each point of it is worth, and the reading past which more is worth nothing.
#[derive(Clone, Copy, Deserialize)]
pub struct Leaning(pub usize, pub f32, pub f32);

impl Leaning {
    /// The first gauge is the appraiser's to read.
    pub fn tempo(self) -> f32 {
        if self.0 == 0 { self.1 } else { 0.0 }
    }

    pub fn of(self, gauges: &[f32; GAUGES]) -> f32 {
        gauges.get(self.0).map_or(0.0, |reading| self.1 * reading.min(self.2))
    }
}

impl Table<'_> {
    /// If the seat now leaves its shop in that way.
    pub fn gauges(&self, seat: Seat, leaving: ActionKind) -> [f32; GAUGES] {
        let (player, mut gauges) = (self.player(seat), [0.0; GAUGES]);
        let (own, counts) = gauges.split_at_mut(OF_SEAT.len());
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
        let owned = || player.board.iter().chain(&player.hand).map(|&id| &self[id]);
        let plain = || owned().filter(|unit| unit.has(flag::MINION) && !unit.has(flag::GOLDEN));
        let paired = plain().enumerate().filter(|(at, unit)| plain().take(*at).any(|other| other.card == unit.card));
        let count = |counter| self.counter(seat, counter) as f32;
        own.copy_from_slice(&[
            0.0,
            player.tier.into(),
            (player.health + player.armor) as f32,
            player.board.len() as f32,
            4.0 * scaled(stats),
            largest as f32 / stats.max(1) as f32,
            rank / BOARD as f32,
            with(&player.board, flag::GOLDEN),
            paired.count() as f32,
            tribes.iter().copied().fold(0.0, f32::max),
            with(&player.hand, flag::MINION),
            with(&player.hand, flag::SPELL),
            player.dark_gifts_left.into(),
            self.effects_of(player, Kind::Trinket).len() as f32,
            (leaving == ActionKind::Freeze).into(),
            if leaving == ActionKind::Refresh { player.gold as f32 } else { 0.0 },
            count(counter::TAVERN_SPELLS_CAST),
            count(counter::GEM_ATTACK) + count(counter::GEM_HEALTH),
            count(counter::SPELL_ATTACK) + count(counter::SPELL_HEALTH),
            count(counter::MAGNETIZATIONS),
        ]);
        gauges
    }
}

impl Planner<'_> {
    /// Plays seat 0 to the end of this turn, with the board in the usual order. Returns the moves but for that ordering.
    pub fn play_turn(&mut self, table: &mut Table) -> Vec<Action> {
        let (turn, mut made) = (table.s.turn, Vec::new());
        let open = |table: &Table| table.s.turn == turn && table.is_acting(0);
        while open(table) {
            let thought = derive(table.outlook(0), turn.into());
            self.use_shop(table, 0, thought, usize::MAX, &mut made);
            if !open(table) {
                break;
            }
            let action = match table.open_choice(0) {
                Some(_) => table.bot_action(0),
                None => table.leaving_move(0, self.leaving(&mut table.s.alone(0, thought)).0),
            };
            match action.kind {
                ActionKind::Freeze => {
                    table.step_trusted(0, action);
                    table.end_in_order(0);
                }
                ActionKind::EndTurn => table.end_in_order(0),
                _ => table.step_trusted(0, action),
            }
            made.push(action);
        }
        made
    }
}
