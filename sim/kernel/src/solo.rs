//! Extracts one seat into a game of its own, which is small enough to copy for every move that a search tries.

use crate::chance::Chance;
use crate::state::*;

/// About the most units that one seat has, which saves growing the list several times.
const USUAL_UNITS: usize = 48;

/// Copies units from one state to another, each once.
struct Graft<'a> {
    from: &'a State,
    to: &'a mut State,
    seat: Seat,
    copies: Vec<Id>,
}

impl Graft<'_> {
    fn unit(&mut self, id: Id) -> Id {
        if id == NONE || self.copies[id as usize] != NONE {
            return self.copies[id as usize];
        }
        let (unit, copy) = (self.from.units[id as usize], self.to.units.len());
        self.copies[id as usize] = copy as Id;
        self.to.units.push(Unit { seat: self.seat, original: NONE, killer: NONE, ..unit });
        let links = [unit.attached, unit.held, unit.next].map(|link| self.unit(link));
        let unit = &mut self.to.units[copy];
        [unit.attached, unit.held, unit.next] = links;
        self.to.made_since_sweep += 1;
        copy as Id
    }

    fn row(&mut self, row: &mut [Id]) {
        row.iter_mut().for_each(|id| *id = self.unit(*id));
    }

    /// Copies the player, without any reference to other seats.
    fn player(&mut self, seat: Seat) -> Player {
        let mut player = self.from.players[seat as usize];
        let Player { board, effects, hand, waiting, shop, dead, .. } = &mut player;
        [&mut board[..], effects, hand, waiting, shop, dead].into_iter().for_each(|row| self.row(row));
        Player {
            deity: self.unit(player.deity),
            warband: Row::new(),
            foe: NO_SEAT,
            next_opponent: NO_SEAT,
            last_opponents: [NO_SEAT; 2],
            ..player
        }
    }
}

impl State {
    fn graft<'a>(&'a mut self, from: &'a State, seat: Seat) -> Graft<'a> {
        Graft { from, to: self, seat, copies: vec![NONE; from.units.len()] }
    }

    /// Returns a game that holds only this seat, as seat 0. It has a new seed, so it cannot reveal the real future.
    pub fn alone(&self, seat: Seat, seed: u64) -> State {
        let mut alone = State { pool: self.pool, banned: self.banned.clone(), ..State::empty(0, seed) };
        alone.units.reserve(USUAL_UNITS);
        (alone.turn, alone.types, alone.deity) = (self.turn, self.types, self.deity);
        let mut graft = alone.graft(self, 0);
        let player = graft.player(seat);
        let mut choices: Vec<Choice> = self.choices.iter().filter(|choice| choice.seat == seat).copied().collect();
        for choice in &mut choices {
            choice.seat = 0;
            graft.row(&mut choice.options);
            graft.row(&mut choice.context);
        }
        (alone.players, alone.choices, alone.made_since_sweep) = (vec![player], choices, 0);
        alone
    }

    /// Copies in the units of a one-seat game, and returns their player. They take no copies from this game's pool.
    pub fn adopt(&mut self, alone: &State, seat: Seat) -> Player {
        let first = self.units.len();
        let player = self.graft(alone, seat).player(0);
        self.units[first..].iter_mut().for_each(|unit| unit.copies = 0);
        player
    }

    /// Resets a one-seat game to `other`, reusing its allocations.
    pub fn rewind_to(&mut self, other: &State) {
        self.units.clone_from(&other.units);
        self.free.clone_from(&other.free);
        self.players.clone_from(&other.players);
        self.banned.clone_from(&other.banned);
        self.choices.clone_from(&other.choices);
        (self.pool, self.turn, self.stage, self.types) = (other.pool, other.turn, other.stage, other.types);
        (self.deity, self.made_since_sweep) = (other.deity, other.made_since_sweep);
        self.chance = other.chance.clone();
    }

    pub fn reseed(&mut self, seed: u64) {
        self.chance = Chance::new(seed);
    }
}
