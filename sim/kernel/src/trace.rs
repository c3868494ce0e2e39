//! An optional trace of what the kernel did. When it is off, each event costs one branch.

use serde::Serialize;

use crate::state::{Id, NONE, Seat};
use crate::table::Table;
use crate::view::{CardView, View};

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Happening {
    /// Both sides are set up for a fight.
    Begin,
    /// Start-of-combat effects are over.
    Ready,
    Attack,
    /// An attack and everything that it triggered have resolved.
    Settled,
    Damage,
    Shield,
    Death,
    Summon,
    Trigger,
    Buff,
    Gain,
}

#[derive(Serialize)]
pub struct Step {
    kind: Happening,
    seat: Seat,
    card: String,
    other: Option<String>,
    values: [i64; 2],
    /// For `ready` and `settled`: the board of `seat`, and then its opponent's.
    boards: Option<[Vec<CardView>; 2]>,
    /// For an `attack` in a fight: both boards as the attack begins.
    before: Option<[Vec<CardView>; 2]>,
    /// For `begin`: the full Views of `seat` and of its opponent.
    views: Option<Box<[View; 2]>>,
}

pub type Trace = Vec<Step>;

impl Table<'_> {
    #[inline]
    pub fn note(&mut self, kind: Happening, id: Id, other: Id, value: i64) {
        if self.trace.is_some() {
            self.record(kind, self[id].seat, [id, other], [value, 0]);
        }
    }

    #[inline]
    pub fn note_stats(&mut self, kind: Happening, id: Id, stats: [i64; 2]) {
        if self.trace.is_some() {
            self.record(kind, self[id].seat, [id, NONE], stats);
        }
    }

    #[inline]
    pub fn note_boards(&mut self, kind: Happening, seat: Seat) {
        if self.trace.is_some() {
            self.record(kind, seat, [NONE; 2], [0; 2]);
        }
    }

    #[cold]
    fn record(&mut self, kind: Happening, seat: Seat, [id, other]: [Id; 2], mut values: [i64; 2]) {
        let blow = kind == Happening::Attack && self.in_combat();
        if self.s.chance.is_scripted() {
            return if blow {
                self.reach_attack(id, other)
            };
        }
        if blow {
            values = self.attack_places(id, other);
        }
        let seats = [seat, self.player(seat).foe];
        let rows = || seats.map(|seat| self.card_views(&self.survivors(seat)));
        let (boards, before) = (matches!(kind, Happening::Ready | Happening::Settled).then(rows), blow.then(rows));
        let views = (kind == Happening::Begin).then(|| Box::new(seats.map(|seat| self.view(seat))));
        let other = (other != NONE).then(|| self.card(other).id.clone());
        let step = Step { kind, seat, card: self.card(id).id.clone(), other, values, boards, before, views };
        if let Some(trace) = &mut self.trace {
            trace.push(step);
        }
    }
}
