//! A lobby in mid-game, made from what one player saw and a guess at what the rivals had.

use serde::Deserialize;

use super::{Phase, View};
use crate::library::Library;
use crate::state::{SEATS, State};
use crate::table::Table;

#[derive(Deserialize)]
pub struct Position {
    /// What the player saw.
    seen: View,
    /// The same View, in which each rival's `last_seen` is the side that it now has.
    actual: View,
}

impl State {
    /// The rivals play on from their actual sides, while the player remembers only those that were seen.
    pub fn from_position(lib: &Library, Position { seen, actual }: &Position, seed: u64) -> Result<Self, String> {
        let mut state = Self::from_view(lib, actual, seed)?;
        let has_all_seats = |view: &View| (0..SEATS as u8).all(|seat| view.has_seat(seat)) && view.rivals.len() < SEATS;
        if !has_all_seats(seen) || !has_all_seats(actual) || actual.phase != Phase::Recruit || actual.turn == 0 {
            return Err(format!("a lobby can start only from a recruit phase with all {SEATS} seats"));
        }
        let mut table = Table::new(lib, &mut state);
        seen.rivals.iter().try_for_each(|rival| table.load_sighting(seen, rival))?;
        Ok(state)
    }
}

impl View {
    fn has_seat(&self, seat: u8) -> bool {
        self.seat == seat || self.rivals.iter().any(|rival| rival.seat == seat)
    }
}
