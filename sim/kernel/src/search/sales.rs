//! Remembers what selling each minion gained earlier in the turn. Most of a board is far too good to sell, and stays so,
//! and trying those sales again after every move would take a seventh of the shop search's values.

use tinyvec::ArrayVec;

use crate::state::*;

/// A sale that lost less value than this may pay after the next move.
const NEARLY_PAYS: f32 = -0.2;

#[derive(Default)]
pub struct SaleGains {
    turn: u16,
    gains: Vec<(CardId, f32)>,
}

impl SaleGains {
    /// Of several copies of a card, the one that is noted last counts.
    pub fn note(&mut self, card: CardId, gain: f32) {
        match self.gains.iter_mut().find(|known| known.0 == card) {
            Some(known) => known.1 = gain,
            None => self.gains.push((card, gain)),
        }
    }

    /// Lists the places on seat 0's board of the minions that are new, whose sale nearly paid, or that were among the
    /// `spare` cheapest to lose.
    pub fn worth_trying(&mut self, state: &State, spare: usize) -> ArrayVec<[usize; 32]> {
        if std::mem::replace(&mut self.turn, state.turn) != state.turn {
            self.gains.clear();
        }
        let gain =
            |&id: &Id| self.gains.iter().find(|known| known.0 == state.units[id as usize].card).map(|known| known.1);
        let gains: ArrayVec<[Option<f32>; 32]> = state.players[0].board.iter().map(gain).collect();
        let is_open =
            |gain: f32| gain > NEARLY_PAYS || gains.iter().flatten().filter(|&&other| other > gain).count() < spare;
        (0..gains.len()).filter(|&index| gains[index].is_none_or(is_open)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_new_spare_and_nearly_paying_minions_are_tried_again_in_one_turn() {
        let mut state = State::empty(1, 0);
        state.units.extend((1..=5).map(|card| Unit { card, ..Unit::default() }));
        state.players[0].board.extend(1..=5);
        let mut sales = SaleGains::default();
        [(1, -2.0), (2, -0.1), (3, -0.5), (5, -1.0)].into_iter().for_each(|(card, gain)| sales.note(card, gain));
        assert_eq!(sales.worth_trying(&state, 2)[..], [1, 2, 3]);
        assert_eq!(sales.worth_trying(&state, 0)[..], [1, 3]);
        state.turn += 1;
        assert_eq!(sales.worth_trying(&state, 2).len(), 5);
    }
}
