//! The interpreter for card effects, used in both the shop and combat.

mod auras;
mod draws;
mod merging;
mod queries;
mod run;
mod stats;
mod triggers;

use crate::state::{Id, NONE, Seat};

/// An event that can trigger abilities: the unit that it concerns, the other unit involved, and up to two amounts.
#[derive(Clone, Copy, Default)]
pub struct Event {
    pub subject: Id,
    pub target: Id,
    /// The chosen half of a Choose One. `None` means both halves.
    pub option: Option<u8>,
    pub values: [i64; 2],
}

impl Event {
    pub fn of(subject: Id) -> Self {
        Self { subject, ..Self::default() }
    }

    pub fn between(subject: Id, target: Id) -> Self {
        Self { subject, target, ..Self::default() }
    }

    pub fn worth(self, value: i64) -> Self {
        Self { values: [value, 0], ..self }
    }
}

/// The units and values that a running ability's selectors refer to.
#[derive(Clone, Copy)]
pub struct Context {
    pub seat: Seat,
    /// `me` is the card that has the ability. `holder` supplies its text and numbers, and is `me` or one of its
    /// attachments.
    pub me: Id,
    pub holder: Id,
    pub subject: Id,
    pub target: Id,
    pub it: Id,
    pub outer: Id,
    /// True for a read-only query, such as listing the legal moves. A query must not draw random numbers.
    pub asking: bool,
    pub values: [i64; 2],
}

impl Context {
    #[inline]
    pub fn new(seat: Seat, me: Id, holder: Id, event: &Event) -> Self {
        let Event { subject, target, values, .. } = *event;
        Self { seat, me, holder, subject, target, it: subject, outer: NONE, asking: false, values }
    }

    #[inline]
    pub fn asking(seat: Seat, me: Id, holder: Id, subject: Id) -> Self {
        Self { asking: true, ..Self::new(seat, me, holder, &Event::of(subject)) }
    }

    #[inline]
    pub fn with(&self, it: Id) -> Self {
        Self { it, outer: self.it, ..*self }
    }
}
