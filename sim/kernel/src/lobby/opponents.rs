//! Opponents that replay the boards of recorded games instead of shopping.

use std::sync::Arc;

use crate::chance::Purpose;
use crate::library::names::flag;
use crate::library::{Library, UNKNOWN};
use crate::state::*;
use crate::table::Table;
use crate::view::{SceneView, SideView};

/// Recorded runs. A run is one player's boards from turn 1 on, each stored as a one-seat game.
pub struct Opponents(Vec<Vec<State>>);

/// Which run each seat replays, if it does.
#[derive(Clone)]
pub struct Seating {
    opponents: Arc<Opponents>,
    runs: [Option<usize>; SEATS],
}

impl State {
    pub fn from_side(lib: &Library, side: SideView) -> Result<Self, String> {
        Ok(Self::from_scene(lib, &SceneView { us: side, them: SideView::default(), turn: 1, alive: 8, patch: None })?
            .alone(0, 0))
    }

    /// Starts a game at the hero pick. If `opponents` is given, every seat except seat 0 replays a run.
    pub fn among(lib: &Library, seed: u64, opponents: Option<&Arc<Opponents>>) -> Self {
        let mut state = Self::new(lib, seed);
        if let Some(opponents) = opponents {
            state.seat(opponents, std::array::from_fn(|seat| seat != 0));
        }
        state
    }

    /// Assigns a run to each replayed seat, without repeats if there are enough runs.
    pub fn seat(&mut self, opponents: &Arc<Opponents>, replayed: [bool; SEATS]) {
        let mut open: Vec<usize> = (0..opponents.0.len()).collect();
        let runs = replayed.map(|replays| {
            let at = self.chance.roll(0, Purpose::Lobby, open.len());
            replays.then_some(if open.len() > 1 { open.swap_remove(at) } else { open[at] })
        });
        self.seating = Some(Seating { opponents: opponents.clone(), runs });
    }
}

impl Opponents {
    pub fn new(lib: &Library, runs: Vec<Vec<SideView>>) -> Result<Self, String> {
        if runs.is_empty() || runs.iter().any(Vec::is_empty) {
            return Err("opponents need at least one run, and each run a board".into());
        }
        let load = |run: Vec<SideView>| run.into_iter().map(|side| State::from_side(lib, side)).collect();
        runs.into_iter().map(load).collect::<Result<_, _>>().map(Self)
    }

    /// Returns a run's board on a turn. The run's number wraps around, and a run that has ended repeats its last board.
    pub fn board(&self, run: usize, turn: u16) -> &State {
        let run = &self.0[run % self.0.len()];
        &run[usize::from(turn).clamp(1, run.len()) - 1]
    }
}

impl Table<'_> {
    pub fn is_replayed(&self, seat: Seat) -> bool {
        self.s.turn > 0 && self.s.seating.as_ref().is_some_and(|seating| seating.runs[seat as usize].is_some())
    }

    /// Plays a replayed seat's turn by loading its recorded board. It keeps its own hero, Health and pairing.
    pub fn bring_board(&mut self, seat: Seat) {
        let Some(Seating { opponents, runs }) = self.s.seating.clone() else { return };
        self.each_unit(seat, Self::release);
        self.s.choices.retain(|choice| choice.seat != seat);
        let new = self.s.adopt(opponents.board(runs[seat as usize].unwrap_or(0), self.s.turn), seat);
        let Player { hero, health, armor, next_opponent, last_opponents, last_ghost_turn, .. } = *self.player(seat);
        let goldens = new.board.iter().filter(|&&id| self[id].has(flag::GOLDEN)).count() as u16;
        let triples = goldens.max(self.player(seat).triples);
        *self.player_mut(seat) =
            Player { hero, health, armor, next_opponent, last_opponents, last_ghost_turn, triples, done: true, ..new };
        if self.s.turn == 1 && new.hero != UNKNOWN {
            self.become_hero(seat, new.hero);
        }
        new.board.iter().for_each(|&id| self.claim(id));
        if !self.seats().any(|seat| self.is_acting(seat)) {
            self.finish_round();
        }
    }
}
