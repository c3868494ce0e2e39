//! Who fights whom.

use tinyvec::ArrayVec;

use crate::chance::Purpose;
use crate::state::*;
use crate::table::Table;

type Seats = ArrayVec<[Seat; SEATS]>;

/// How many random pairings are tried in the search for one with no rematch.
const TRIES: usize = 24;
const GHOST_REST_TURNS: u16 = 3;

impl Table<'_> {
    /// Returns the living seats, from the most Health plus Armor to the least.
    pub fn standings(&self) -> Seats {
        let mut living = self.living();
        living.sort_by_key(|&seat| -(self.player(seat).health + self.player(seat).armor));
        living
    }

    fn pair(&mut self, seat: Seat, other: Seat) {
        self.player_mut(seat).next_opponent = other;
        if self.player(other).is_alive() {
            self.player_mut(other).next_opponent = seat;
        } else {
            self.player_mut(seat).last_ghost_turn = self.s.turn;
        }
    }

    /// Pairs all living seats, keeping the pair that is already `known`.
    pub fn pair_all(&mut self, known: Option<[Seat; 2]>) {
        let mut open = self.living();
        if let Some([seat, other]) = known {
            self.pair(seat, other);
            open.retain(|&rest| rest != seat && rest != other);
        } else if open.len() == SEATS && self.lib.settings.round_robin {
            return self.pair_in_rotation();
        }
        if open.len() % 2 == 1 {
            let seat = self.meets_ghost(&open);
            open.retain(|&rest| rest != seat);
            // A lobby rebuilt from a View may have an odd seat and no dead one; that seat sits out.
            match self.s.ghost {
                NO_SEAT => self.player_mut(seat).next_opponent = NO_SEAT,
                ghost => self.pair(seat, ghost),
            }
        }
        let mut best = (usize::MAX, open);
        for _ in 0..TRIES {
            self.s.chance.shuffle(0, Purpose::Lobby, &mut open);
            let rematch = |pair: &[Seat]| self.player(pair[0]).last_opponents.iter().position(|&last| last == pair[1]);
            let fault = open.chunks(2).filter_map(rematch).map(|age| 2 - age).sum();
            if fault < best.0 {
                best = (fault, open);
            }
            if fault == 0 {
                break;
            }
        }
        best.1.chunks(2).for_each(|pair| self.pair(pair[0], pair[1]));
    }

    /// Pairs a round robin by the circle method: one seat stays fixed while the other seven rotate.
    fn pair_in_rotation(&mut self) {
        let (rotation, round, circle) = (self.s.rotation, self.s.turn as usize, SEATS - 1);
        self.pair(rotation[circle], rotation[round % circle]);
        for step in 1..SEATS / 2 {
            self.pair(rotation[(round + step) % circle], rotation[(round + circle - step) % circle]);
        }
    }

    fn meets_ghost(&self, open: &Seats) -> Seat {
        let mut candidates: Seats = self.standings().into_iter().rev().filter(|seat| open.contains(seat)).collect();
        if self.lib.settings.ghost_meets_bottom_three {
            candidates.truncate(3);
        }
        let rested = |seat: &Seat| {
            let last = self.player(*seat).last_ghost_turn;
            last == 0 || self.s.turn > last + GHOST_REST_TURNS
        };
        if candidates.iter().any(rested) {
            candidates.retain(rested);
        }
        self.s.chance.pick(0, Purpose::Lobby, &candidates).expect("an odd number is at least one")
    }
}
