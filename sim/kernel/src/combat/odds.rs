//! Estimates the odds of a scene by fighting it many times.

use std::ops::Range;

use serde::Serialize;

use super::Outcome;
use crate::batch::parallel_map;
use crate::chance::{Chance, derive};
use crate::library::Library;
use crate::library::names::hook;
use crate::state::*;
use crate::table::Table;
use crate::trace::Trace;
use crate::view::SceneView;

/// The number of runs that a thread takes at a time.
const SHARE: u64 = 500;

#[derive(Clone, Copy, Default, Serialize)]
pub struct Tally {
    pub wins: u64,
    pub ties: u64,
    pub losses: u64,
    pub damage_dealt: u64,
    pub damage_taken: u64,
    pub lethal_dealt: u64,
    pub lethal_taken: u64,
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.ties += other.ties;
        self.losses += other.losses;
        self.damage_dealt += other.damage_dealt;
        self.damage_taken += other.damage_taken;
        self.lethal_dealt += other.lethal_dealt;
        self.lethal_taken += other.lethal_taken;
    }
}

/// A scene that is ready to be fought. Our side is seat 0, and the opponent is seat 1.
#[derive(Clone)]
pub struct Stand {
    state: State,
    started: [bool; 2],
    alive: usize,
}

impl Stand {
    pub fn new(lib: &Library, scene: &SceneView) -> Result<Self, String> {
        let state = State::from_scene(lib, scene)?;
        Ok(Self { state, started: [scene.us.started, scene.them.started], alive: scene.alive.into() })
    }

    /// Sets up a fight between two one-seat games. The turn and the lobby are taken from `us`.
    pub fn between(us: &State, them: &State, alive: usize) -> Self {
        let mut state = us.clone();
        let foe = state.adopt(them, 1);
        state.players.push(foe);
        for (player, foe) in state.players.iter_mut().zip([1, 0]) {
            (player.foe, player.warband) = (foe, player.board.iter().copied().collect());
        }
        state.stage = Stage::Combat;
        Self { state, started: [false; 2], alive }
    }

    /// The same scene with our board in another order.
    pub fn reordered(&self, order: &[usize]) -> Self {
        let mut stand = self.clone();
        let board = self.state.players[0].board;
        stand.state.players[0].board = order.iter().filter_map(|&index| board.get(index).copied()).collect();
        stand
    }

    /// Fights once for each run, and passes the outcome to `hear`. Each run has its own seed, so the results do not
    /// depend on how runs are split between threads.
    pub fn fight_each(
        &self,
        lib: &Library,
        seed: u64,
        runs: Range<u64>,
        mut trace: Option<&mut Trace>,
        mut hear: impl FnMut(&Table, Outcome),
    ) {
        let mut state = self.state.clone();
        for run in runs {
            state.units.clone_from(&self.state.units);
            state.players.copy_from_slice(&self.state.players);
            state.pool = self.state.pool;
            state.chance = Chance::new(derive(seed, run));
            let mut table = Table::new(lib, &mut state);
            table.trace = trace.as_deref_mut();
            let outcome = table.fight([0, 1], self.started, self.alive);
            hear(&table, outcome);
        }
    }

    pub fn run(&self, lib: &Library, seed: u64, runs: Range<u64>, trace: Option<&mut Trace>) -> Tally {
        let mut tally = Tally::default();
        self.fight_each(lib, seed, runs, trace, |table, outcome| {
            let Some(winner) = outcome.winner else {
                return tally.ties += 1;
            };
            let loser = table.player(1 - winner);
            let life = loser.health + loser.armor;
            // A ghost has no life left to take.
            let lethal =
                life > 0 && outcome.damage >= life && !table.rule(1 - winner, hook::PREVENT_LETHAL, NONE).applies();
            let (count, damage, lethals) = match winner {
                0 => (&mut tally.wins, &mut tally.damage_dealt, &mut tally.lethal_dealt),
                _ => (&mut tally.losses, &mut tally.damage_taken, &mut tally.lethal_taken),
            };
            *count += 1;
            *damage += outcome.damage as u64;
            *lethals += u64::from(lethal);
        });
        tally
    }
}

pub fn tally_all(lib: &Library, stands: &[Stand], seed: u64, runs: u64, threads: usize) -> Vec<Tally> {
    let shares = runs.div_ceil(SHARE) as usize;
    let parts = parallel_map(stands.len() * shares, threads, |job| {
        let start = (job % shares) as u64 * SHARE;
        stands[job / shares].run(lib, seed, start..runs.min(start + SHARE), None)
    });
    let mut tallies = vec![Tally::default(); stands.len()];
    for (job, part) in parts.into_iter().enumerate() {
        tallies[job / shares] += part;
    }
    tallies
}
