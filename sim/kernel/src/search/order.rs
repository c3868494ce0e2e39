//! Finds the order of the board that does best in fights against the likely opponents.

use std::cmp::Reverse;

use crate::chance::derive;
use crate::combat::odds::{Stand, Tally};
use crate::library::Library;
use crate::library::names::flag;
use crate::recruit::action::{Action, ActionKind};
use crate::state::*;
use crate::table::Table;

/// How many rounds of single moves are tried, and how many of a round's orders get the longer test.
const ROUNDS: usize = 4;
const FINALISTS: usize = 5;
const LONGER: u64 = 4;
const DECIDING_SEED: u64 = 2 * ROUNDS as u64;
/// The gain, in chances of winning, that makes dragging minions worth the player's time.
const WORTH_MOVING: f32 = 0.01;

type Order = Vec<usize>;

impl Table<'_> {
    /// Orders the board by a rule of thumb, without any fights. It does not depend on the present one.
    pub fn usual_order(&self, seat: Seat) -> Order {
        let board = &self.player(seat).board;
        let mut order: Order = (0..board.len()).collect();
        order.sort_by_key(|&index| {
            let unit = &self[board[index]];
            let eager = unit.has(flag::RALLY | flag::CLEAVE | flag::WINDFURY | flag::DEATHRATTLE);
            (!eager, Reverse(unit.attack), unit.max_health, unit.card, unit.flags)
        });
        order
    }

    pub fn order_as_usual(&mut self, seat: Seat) {
        while let Some(action) = self.usual_move(seat).filter(|_| self.open_choice(seat).is_none()) {
            self.step_trusted(seat, action);
        }
    }

    /// The next move towards the usual order.
    fn usual_move(&self, seat: Seat) -> Option<Action> {
        let (position, index) =
            self.usual_order(seat).into_iter().enumerate().find(|(position, index)| position != index)?;
        (!self.is_halted(seat))
            .then(|| Action { position: Some(position as u8), ..Action::at(ActionKind::Move, index) })
    }
}

/// A game of one seat as it will be when its fight begins.
pub fn at_turn_end(lib: &Library, alone: &State, seed: u64) -> State {
    let mut state = alone.alone(0, seed);
    state.stage = Stage::TurnEnd;
    Table::new(lib, &mut state).end_turn(0);
    state.players[0].dead.clear();
    state.players[0].shop.clear();
    state.alone(0, seed)
}

pub fn spar<'s>(
    lib: &Library,
    us: &State,
    foes: impl Iterator<Item = &'s State>,
    alive: usize,
    seed: u64,
    runs: u64,
) -> Tally {
    let mut tally = Tally::default();
    for (foe, number) in foes.zip(0..) {
        tally += Stand::between(us, foe, alive).run(lib, derive(seed, number), 0..runs, None);
    }
    tally
}

pub struct OrderSearch<'a> {
    pub lib: &'a Library,
    /// A game of one seat, before the end of its turn.
    pub us: &'a State,
    pub foes: &'a [&'a State],
    pub alive: usize,
}

impl OrderSearch<'_> {
    /// Fights every foe in that order. End-of-turn effects see the order too.
    fn tally(&self, order: &[usize], seed: u64, runs: u64) -> Tally {
        let mut state = self.us.clone();
        state.players[0].board = order.iter().map(|&index| self.us.players[0].board[index]).collect();
        spar(self.lib, &at_turn_end(self.lib, &state, seed), self.foes.iter().copied(), self.alive, seed, runs)
    }

    /// Runs the fights by which `best_order` decides between its find and the present order.
    pub fn deciding_tally(&self, order: &[usize], runs: u64) -> Tally {
        self.tally(order, DECIDING_SEED, 2 * LONGER * runs)
    }

    /// Scores an order by its share of wins, with ties as half and a little for damage.
    fn score(&self, order: &[usize], seed: u64, runs: u64) -> f32 {
        let tally = self.tally(order, seed, runs);
        let damage = tally.damage_dealt as f32 - tally.damage_taken as f32;
        (tally.wins as f32 + tally.ties as f32 / 2.0 + damage / 100.0) / (runs * self.foes.len() as u64) as f32
    }

    /// Climbs from the usual order by moving one minion at a time, with `runs` fights against each foe for a first look.
    /// What it finds does not depend on the present order, so asking again halfway there gives the same answer.
    pub fn best_order(&self, runs: u64) -> Order {
        let mut best = Table::new(self.lib, &mut self.us.clone()).usual_order(0);
        let present: Order = (0..best.len()).collect();
        if best.len() < 2 || self.foes.is_empty() {
            return present;
        }
        for round in 0..ROUNDS as u64 {
            let mut tried: Vec<(f32, Order)> = Vec::new();
            for (from, to) in present.iter().flat_map(|&from| present.iter().map(move |&to| (from, to))) {
                if to != from && to + 1 != from {
                    let mut order = best.clone();
                    let moved = order.remove(from);
                    order.insert(to, moved);
                    tried.push((self.score(&order, 2 * round, runs), order));
                }
            }
            tried.sort_by(|one, other| other.0.total_cmp(&one.0));
            let longer = |order: &Order| self.score(order, 2 * round + 1, LONGER * runs);
            let finals = tried.into_iter().take(FINALISTS).map(|(_, order)| (longer(&order), order));
            match finals.max_by(|one, other| one.0.total_cmp(&other.0)) {
                Some((score, order)) if score > longer(&best) + WORTH_MOVING / 2.0 => best = order,
                _ => break,
            }
        }
        let last = |order: &Order| self.score(order, DECIDING_SEED, 2 * LONGER * runs);
        if best != present && last(&best) > last(&present) + WORTH_MOVING { best } else { present }
    }
}
