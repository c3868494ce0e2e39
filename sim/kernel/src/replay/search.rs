//! Searches for the random outcomes that the log implies but does not state, such as the target of a random buff.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::script::{Roll, Script};

/// The search gives up after this many runs that came no nearer.
const PATIENCE: usize = 2_000;
/// The most options that are tried for one roll.
const WIDEST: u32 = 128;

pub struct Attempt {
    rolls: Vec<Roll>,
    /// The frames passed, and the distance from the next.
    score: (usize, Reverse<u64>),
}

impl From<Script> for Attempt {
    fn from(script: Script) -> Self {
        Self { rolls: script.rolls, score: (script.passed, Reverse(script.distance)) }
    }
}

impl Attempt {
    fn answers(&self) -> Vec<u32> {
        self.rolls.iter().map(|roll| roll.outcome).collect()
    }
}

/// A best-first search. It changes one roll at a time, starting with the latest, and continues from any run that comes
/// closer. With few rolls it tries every combination. With many, as when stats are split at random, it hill-climbs.
pub fn search(frames: usize, run: impl Fn(&[u32]) -> Attempt) -> Vec<u32> {
    let mut tried = vec![run(&[])];
    let mut known = HashSet::from([tried[0].answers()]);
    // Each with its place in `tried`, and how many of its rolls are still to be varied.
    let mut open = BinaryHeap::from([(tried[0].score, Reverse(0), tried[0].rolls.len())]);
    let (mut best, mut idle) = (0, 0);
    while tried[best].score.0 < frames
        && idle < PATIENCE
        && let Some((score, Reverse(from), left)) = open.pop()
    {
        let Some(at) = left.checked_sub(1) else { continue };
        open.push((score, Reverse(from), at));
        let (mut answers, roll) = (tried[from].answers(), tried[from].rolls[at]);
        for outcome in (0..roll.options.min(WIDEST)).filter(|&outcome| outcome != roll.outcome) {
            answers[at] = outcome;
            let attempt = run(&answers);
            idle += 1;
            if !known.insert(attempt.answers()) {
                continue;
            }
            if attempt.score > tried[best].score {
                (best, idle) = (tried.len(), 0);
            }
            open.push((attempt.score, Reverse(tried.len()), attempt.rolls.len()));
            tried.push(attempt);
        }
    }
    tried[best].answers()
}
