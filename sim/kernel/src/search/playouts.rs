//! What comes of some moves in a View: in the next fight, or by the end of the game.

use std::sync::Arc;

use super::order::at_turn_end;
use super::selfplay::{Agents, Observer};
use super::shop::ShopSearch;
use super::value::ValueNet;
use crate::chance::derive;
use crate::combat::odds::{Stand, Tally};
use crate::library::Library;
use crate::lobby::opponents::Opponents;
use crate::recruit::action::{Action, ActionKind};
use crate::state::*;
use crate::table::Table;
use crate::view::View;

fn make_moves(lib: &Library, state: &mut State, moves: &[Action]) -> Result<(), String> {
    let mut table = Table::new(lib, state);
    moves.iter().try_for_each(|&action| table.step(0, action).map_err(|cause| cause.to_string()))
}

/// Seat 0 of a game of one seat makes the moves, ends its turn and fights `foe`, with fresh chance in every run.
pub fn fight_after(
    lib: &Library,
    us: &State,
    moves: &[Action],
    foe: &State,
    seed: u64,
    runs: u64,
) -> Result<Tally, String> {
    if moves.iter().any(|action| action.kind == ActionKind::EndTurn) {
        return Err("the turn ends by itself after the moves".into());
    }
    let (mut tally, mut state) = (Tally::default(), us.clone());
    for run in 0..runs {
        let seed = derive(seed, run);
        state.rewind_to(us);
        state.reseed(seed);
        make_moves(lib, &mut state, moves)?;
        if !state.choices.is_empty() {
            return Err("the moves leave a choice open".into());
        }
        tally += Stand::between(&at_turn_end(lib, &state, derive(seed, 1)), foe, SEATS).run(lib, !seed, 0..1, None);
    }
    Ok(tally)
}

/// The search in seat 0, among replayed seats.
pub struct Contest<'a> {
    pub lib: &'a Library,
    pub net: &'a ValueNet,
    pub opponents: &'a Arc<Opponents>,
}

impl Contest<'_> {
    /// Plays on until seat 0 has its place.
    fn finish(&self, state: &mut State, seed: u64, observer: &mut impl Observer) -> u8 {
        let (mut table, mut agents) = (Table::new(self.lib, state), Agents::default());
        agents[0] = Some(ShopSearch::new(self.lib, self.net));
        table.play_out(&mut agents, !seed, observer);
        table.player(0).place
    }

    /// The place after these moves. The seed draws what the View hides, and the runs that the rivals replay.
    pub fn place_after(&self, view: &View, moves: &[Action], seed: u64) -> Result<u8, String> {
        let mut state = State::from_view(self.lib, view, seed)?;
        state.seating = State::among(self.lib, seed, Some(self.opponents)).seating;
        make_moves(self.lib, &mut state, moves)?;
        Ok(self.finish(&mut state, seed, &mut ()))
    }

    /// One whole game's Views: at every open choice, and at each turn's first free move.
    pub fn moments(&self, seed: u64) -> Vec<View> {
        let mut moments = Moments::default();
        self.finish(&mut State::among(self.lib, seed, Some(self.opponents)), seed, &mut moments);
        moments.views
    }
}

#[derive(Default)]
struct Moments {
    views: Vec<View>,
    turn: u16,
}

impl Observer for Moments {
    fn planning(&mut self, table: &Table, seat: Seat) {
        if table.open_choice(seat).is_some() || std::mem::replace(&mut self.turn, table.s.turn) != table.s.turn {
            self.views.push(table.view(seat));
        }
    }
}
