//! Runs many games on several threads. No result depends on the number of threads.

use std::sync::{Arc, Mutex};

use serde::Serialize;

use crate::chance::derive;
use crate::encoder::{FEATURES, TOKENS};
use crate::library::Library;
use crate::lobby::opponents::Opponents;
use crate::recruit::action::{ACTIONS, Action, ActionKind};
use crate::search::selfplay::Agents;
use crate::state::*;
use crate::table::Table;
use crate::view::FightView;

/// Runs `work` on every job, with threads taking the next one as they come free.
pub fn parallel_each<J: Send>(jobs: impl Iterator<Item = J> + Send, threads: usize, work: impl Fn(J) + Sync) {
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().expect("no job panics while it is taken").next();
    let worker = || std::iter::from_fn(next).for_each(&work);
    std::thread::scope(|scope| {
        (1..threads).for_each(|_| drop(scope.spawn(worker)));
        worker();
    });
}

pub fn parallel_map<T: Send>(count: usize, threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let mut results: Vec<Option<T>> = (0..count).map(|_| None).collect();
    parallel_each(results.iter_mut().enumerate(), threads.min(count), |(job, result)| *result = Some(work(job)));
    results.into_iter().flatten().collect()
}

#[derive(Serialize)]
pub struct Played {
    place: u8,
    fights: Vec<FightView>,
}

/// Plays one game to its end with scripted bots, and returns seat 0's result.
pub fn play_bots(lib: &Library, seed: u64, opponents: Option<&Arc<Opponents>>, keep_fights: bool) -> Played {
    let mut state = State::among(lib, seed, opponents);
    let mut table = Table::new(lib, &mut state);
    let (mut bots, mut fights) = (Agents::default(), Vec::new());
    while table.s.stage != Stage::Over {
        let fighting = keep_fights && table.s.turn > 0 && table.player(0).is_alive();
        table.play_round(&mut bots, seed, &mut ());
        fights.extend(fighting.then(|| table.last_fight(0)).flatten());
    }
    Played { place: table.player(0).place, fights }
}

/// One environment of a vector: the caller plays seat 0 in game after game, against bots or replayed boards.
pub struct Episode {
    pub state: State,
    opponents: Option<Arc<Opponents>>,
    seed: u64,
    played: u64,
}

/// One game's rows of the arrays that a vector environment fills.
pub struct Rows<'a> {
    pub cards: &'a mut [i32],
    pub features: &'a mut [f32],
    pub mask: &'a mut [i8],
}

pub fn rows<'a>(
    cards: &'a mut [i32],
    features: &'a mut [f32],
    mask: &'a mut [i8],
) -> impl Iterator<Item = Rows<'a>> + Send {
    let chunks = cards.chunks_mut(TOKENS).zip(features.chunks_mut(TOKENS * FEATURES)).zip(mask.chunks_mut(ACTIONS));
    chunks.map(|((cards, features), mask)| Rows { cards, features, mask })
}

impl Rows<'_> {
    pub fn observe(&mut self, table: &Table, seat: Seat) {
        table.encode(seat, self.cards, self.features);
        self.mask.fill(0);
        table.legal(seat).iter().for_each(|action| self.mask[action.number()] = 1);
    }
}

impl Episode {
    /// Starts the first game directly from `seed`. Later games use seeds derived from it.
    pub fn new(lib: &Library, seed: u64, opponents: Option<Arc<Opponents>>) -> Self {
        Self { state: State::among(lib, seed, opponents.as_ref()), opponents, seed, played: 0 }
    }

    /// Makes seat 0's move, replacing an illegal one with the first legal one. If the game is over, any valid action
    /// number starts the next game instead. Returns the seat's place (0 until it is known) and whether the move was
    /// illegal.
    pub fn advance(&mut self, lib: &Library, number: usize, orders_board: bool) -> (u8, bool) {
        if !self.state.players[0].is_alive() {
            if number < ACTIONS {
                self.played += 1;
                self.state = State::among(lib, derive(self.seed, self.played), self.opponents.as_ref());
            }
            return (0, false);
        }
        let mut table = Table::new(lib, &mut self.state);
        let legal = Action::numbered(number).filter(|&action| table.is_legal(0, action));
        let end = Action::plain(ActionKind::EndTurn);
        match legal.or_else(|| table.legal(0).first().copied()).unwrap_or(end) {
            action if action == end && orders_board => {
                table.order_as_usual(0);
                table.step_trusted(0, end);
            }
            action => table.step_trusted(0, action),
        }
        table.bots_until(0);
        (table.player(0).place, legal.is_none())
    }
}
