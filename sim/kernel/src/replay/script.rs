//! The source of randomness during a replay. It returns preset outcomes, and records where each run diverges from the
//! log.

use std::sync::Arc;

use super::frame::{Figure, Moment, Shown, Wanted};
use crate::state::*;
use crate::table::Table;

#[derive(Clone, Copy)]
pub struct Roll {
    pub outcome: u32,
    pub options: u32,
}

pub struct Script {
    frames: Arc<[Wanted]>,
    answers: Vec<u32>,
    explain: bool,
    /// The cards created in the next frame that no draw has produced yet.
    undrawn: Vec<CardId>,
    pub(super) rolls: Vec<Roll>,
    pub(super) passed: usize,
    /// The distance from the first frame that did not match, or 0 while all have matched.
    pub(super) distance: u64,
    pub(super) actual: Option<Shown>,
}

impl Script {
    pub(super) fn new(frames: Arc<[Wanted]>, answers: &[u32], explain: bool) -> Self {
        let undrawn = frames.first().map_or(Vec::new(), |frame| frame.made.clone());
        let answers = answers.to_vec();
        Self { frames, answers, explain, undrawn, rolls: Vec::new(), passed: 0, distance: 0, actual: None }
    }

    /// Returns the next preset outcome, or 0 once they have run out.
    pub fn roll(&mut self, options: usize) -> usize {
        if options <= 1 || self.distance > 0 {
            return 0;
        }
        let options = options.min(u32::MAX as usize) as u32;
        let outcome = self.answers.get(self.rolls.len()).map_or(0, |answer| answer % options);
        self.rolls.push(Roll { outcome, options });
        outcome as usize
    }

    /// Draws one of the `open` cards that the log created. Any other card is tried last, because a draw may be
    /// invisible in the log.
    pub fn draw(&mut self, open: &[CardId]) -> Option<CardId> {
        let mut logged: Vec<CardId> = Vec::new();
        for &card in self.undrawn.iter().filter(|card| open.contains(card)) {
            logged.extend((!logged.contains(&card)).then_some(card));
        }
        logged.extend(open.iter().find(|card| !self.undrawn.contains(card)));
        let card = *logged.get(self.roll(logged.len()))?;
        if let Some(at) = self.undrawn.iter().position(|&other| other == card) {
            self.undrawn.remove(at);
        }
        Some(card)
    }
}

impl Table<'_> {
    /// The target of the log's next attack, if it is among the `open` ones.
    #[cold]
    pub fn logged_target(&self, foe: Seat, open: &[Id]) -> Option<Id> {
        let script = self.s.chance.script()?;
        let index = *script.frames.get(script.passed)?.figures.get(&Figure::Target)?;
        self.survivors(foe).get(usize::try_from(index).ok()?).copied().filter(|id| open.contains(id))
    }

    /// Returns the board positions of the attacker and the target, with -1 for a minion that is about to die.
    pub fn attack_places(&self, attacker: Id, target: Id) -> [i64; 2] {
        let place = |id: Id| self.survivors(self[id].seat).iter().position(|&other| other == id);
        [attacker, target].map(|id| place(id).map_or(-1, |place| place as i64))
    }

    pub fn reach_attack(&mut self, attacker: Id, target: Id) {
        let ([from, to], side) = (self.attack_places(attacker, target), self[attacker].seat.into());
        self.reach(Moment {
            seat: 0,
            figures: &[(Figure::Side, side), (Figure::Attacker, from), (Figure::Target, to)],
        });
    }

    /// Compares this step with the log's next frame. A run that diverges is stopped.
    pub(super) fn reach(&mut self, moment: Moment) {
        let Some((frames, at, explain)) = self
            .s
            .chance
            .script()
            .filter(|script| script.distance == 0)
            .map(|s| (s.frames.clone(), s.passed, s.explain))
        else {
            return;
        };
        let Some(wanted) = frames.get(at) else { return };
        // Prices are read with the door free, since a rule may ask it.
        let distance = self.distance(&moment, wanted);
        let actual = (distance > 0 && explain).then(|| self.show(&moment, wanted));
        if distance > 0 {
            self.fuel = 0;
        }
        let Some(mut script) = self.s.chance.script() else { return };
        (script.distance, script.actual) = (distance, actual);
        if distance == 0 {
            script.passed += 1;
            script.undrawn = frames.get(at + 1).map_or(Vec::new(), |frame| frame.made.clone());
        }
    }
}
