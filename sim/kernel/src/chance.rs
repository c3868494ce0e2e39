//! The source of all randomness in a game: seeded streams, or the log's outcomes during a replay.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

use serde::{Deserialize, Serialize};

use crate::library::Gift;
use crate::replay::Script;
use crate::state::{CardId, SEATS, Seat};

/// What a random draw is for. Each seat has a stream for each purpose, so two agents on one seed see the same shops.
#[derive(Clone, Copy)]
pub enum Purpose {
    Shop,
    Effect,
    Combat,
    Lobby,
}

const PURPOSES: usize = 4;
const DARTS: usize = 64;
const MOVE_SLOTS: usize = 32;

/// How many numbers a stream has produced. It is atomic only so that queries can draw through `&self`: no two threads
/// ever draw from one game.
#[derive(Default, Serialize, Deserialize)]
struct Drawn(AtomicU32);

impl Clone for Drawn {
    fn clone(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Chance {
    seed: u64,
    key: u64,
    drawn: [Drawn; SEATS * PURPOSES],
    /// During a replay, the script that supplies outcomes instead of the streams.
    #[serde(skip)]
    script: Option<Arc<Mutex<Script>>>,
    #[serde(skip)]
    by_move: Option<ByMove>,
}

/// In a search, each move has its own random numbers, whatever came before it (common random numbers). Otherwise the
/// search would make useless moves, only because they shift a stream towards a luckier result.
#[derive(Clone, Copy, Default)]
struct ByMove {
    /// How often each move has been made, by its hash, so that a second copy of a card rolls anew.
    made: [u8; MOVE_SLOTS],
    /// How many numbers the earlier moves drew.
    drawn: u32,
}

/// Something that can be drawn from a deck. A replay identifies it by its card.
pub trait Drawable: Copy {
    fn card(self) -> CardId;
}

impl Drawable for CardId {
    fn card(self) -> CardId {
        self
    }
}

impl Drawable for &Gift {
    fn card(self) -> CardId {
        self.card
    }
}

/// The SplitMix64 finaliser.
#[inline]
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// Derives the seed of one run from the seed of a batch.
#[inline]
pub fn derive(seed: u64, run: u64) -> u64 {
    mix(mix(seed).wrapping_add(run.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)))
}

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self { seed, key: derive(seed, 0), drawn: Default::default(), script: None, by_move: None }
    }

    /// From now on, each move draws from streams of its own.
    pub fn key_by_move(&mut self) {
        self.by_move.get_or_insert_default();
    }

    #[inline]
    pub fn is_keyed_by_move(&self) -> bool {
        self.by_move.is_some()
    }

    /// Switches to another sample of what the moves to come will bring.
    pub fn resample(&mut self, number: u64) {
        self.seed = derive(self.seed, number);
    }

    /// The key of the streams that this move would draw from. `subject` is its kind and its card.
    pub fn key_of_move(&self, subject: u64) -> u64 {
        let made = self.by_move.map_or(0, |by_move| by_move.made[mix(subject) as usize % MOVE_SLOTS]);
        derive(self.seed, subject << 8 | u64::from(made))
    }

    pub fn begin_move(&mut self, subject: u64) {
        let (key, drawn) = (self.key_of_move(subject), self.numbers_drawn());
        if let Some(by_move) = &mut self.by_move {
            let made = &mut by_move.made[mix(subject) as usize % MOVE_SLOTS];
            (*made, by_move.drawn, self.key) = (made.wrapping_add(1), drawn, key);
            self.drawn[..PURPOSES].fill_with(Drawn::default);
        }
    }

    /// Counts the numbers drawn since `key_by_move`. If moves leave it unchanged, chance had no part in them.
    pub fn numbers_drawn(&self) -> u32 {
        let earlier = self.by_move.map_or(0, |by_move| by_move.drawn);
        self.drawn[..PURPOSES].iter().fold(earlier, |sum, drawn| sum.wrapping_add(drawn.0.load(Relaxed)))
    }

    pub fn follow(&mut self, script: Option<Arc<Mutex<Script>>>) {
        self.script = script;
    }

    #[inline]
    pub fn is_scripted(&self) -> bool {
        self.script.is_some()
    }

    pub fn script(&self) -> Option<MutexGuard<'_, Script>> {
        self.script.as_ref()?.lock().ok()
    }

    #[cold]
    fn scripted_roll(&self, options: usize) -> usize {
        self.script().map_or(0, |mut script| script.roll(options))
    }

    #[cold]
    fn scripted_draw<T: Drawable>(&self, options: &[T], weight: &dyn Fn(T) -> u32) -> Option<T> {
        let open: Vec<CardId> = options.iter().filter(|&&option| weight(option) > 0).map(|open| open.card()).collect();
        let card = self.script()?.draw(&open)?;
        options.iter().copied().find(|option| option.card() == card)
    }

    /// Reseeds every stream, so that the draws of one turn do not affect the next.
    pub fn begin_turn(&mut self, turn: u16) {
        *self = Self { key: derive(self.seed, turn.into()), ..Self::new(self.seed) };
    }

    /// Returns a uniform random number below `options`. With one option or none, it does not advance the stream.
    #[inline]
    pub fn roll(&self, seat: Seat, purpose: Purpose, options: usize) -> usize {
        if options <= 1 {
            return 0;
        }
        if self.is_scripted() {
            return self.scripted_roll(options);
        }
        // A search makes one move in the whole lobby and the next in a game of that seat alone.
        let stream = if self.is_keyed_by_move() { 0 } else { seat as usize * PURPOSES } + purpose as usize;
        let drawn = self.drawn[stream].0.load(Relaxed);
        self.drawn[stream].0.store(drawn.wrapping_add(1), Relaxed);
        let position = (stream as u64) << 32 | u64::from(drawn);
        let bits = mix(self.key.wrapping_add(position.wrapping_mul(0x9e37_79b9_7f4a_7c15)));
        ((u128::from(bits) * options as u128) >> 64) as usize
    }

    pub fn pick<T: Copy>(&self, seat: Seat, purpose: Purpose, options: &[T]) -> Option<T> {
        options.get(self.roll(seat, purpose, options.len())).copied()
    }

    pub fn weighted<T: Copy>(
        &self,
        seat: Seat,
        purpose: Purpose,
        options: &[T],
        weight: impl Fn(T) -> u32,
    ) -> Option<T> {
        let total: u32 = options.iter().map(|&option| weight(option)).sum();
        let mut left = self.roll(seat, purpose, total as usize) as i64;
        options.iter().copied().find(|&option| {
            left -= i64::from(weight(option));
            left < 0
        })
    }

    /// A weighted draw from many options, none of which weighs more than `heaviest`. It tries rejection sampling before
    /// it falls back on `weighted`. That is faster, and a small change in the weights leaves most draws unchanged.
    #[inline]
    pub fn draw<T: Drawable>(
        &self,
        seat: Seat,
        purpose: Purpose,
        options: &[T],
        heaviest: u32,
        weight: impl Fn(T) -> u32,
    ) -> Option<T> {
        if self.is_scripted() {
            return self.scripted_draw(options, &weight);
        }
        for _ in 0..options.len().min(DARTS) {
            let option = options[self.roll(seat, purpose, options.len())];
            let weight = weight(option);
            if weight > 0 && self.roll(seat, purpose, heaviest as usize) < weight as usize {
                return Some(option);
            }
        }
        self.weighted(seat, purpose, options, weight)
    }

    pub fn shuffle<T>(&self, seat: Seat, purpose: Purpose, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.roll(seat, purpose, last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rolls(chance: &Chance, seat: Seat, purpose: Purpose) -> Vec<usize> {
        (0..16).map(|_| chance.roll(seat, purpose, 1000)).collect()
    }

    #[test]
    fn a_stream_does_not_shift_its_neighbours() {
        let (busy, idle) = (Chance::new(7), Chance::new(7));
        let other = rolls(&busy, 0, Purpose::Effect);
        rolls(&busy, 1, Purpose::Shop);
        let shop = rolls(&busy, 0, Purpose::Shop);
        assert_eq!(shop, rolls(&idle, 0, Purpose::Shop));
        assert_ne!(shop, other);
    }

    #[test]
    fn a_turn_does_not_depend_on_what_the_last_one_drew() {
        let (mut busy, mut idle) = (Chance::new(7), Chance::new(7));
        rolls(&busy, 0, Purpose::Shop);
        busy.begin_turn(2);
        idle.begin_turn(2);
        assert_eq!(rolls(&busy, 0, Purpose::Shop), rolls(&idle, 0, Purpose::Shop));
    }

    #[test]
    fn in_a_search_a_move_draws_the_same_whatever_came_before_it() {
        let (mut busy, mut idle) = (Chance::new(7), Chance::new(7));
        [&mut busy, &mut idle].into_iter().for_each(Chance::key_by_move);
        busy.begin_move(1);
        let other = rolls(&busy, 3, Purpose::Effect);
        [&mut busy, &mut idle].into_iter().for_each(|chance| chance.begin_move(2));
        let first = rolls(&busy, 3, Purpose::Effect);
        assert_eq!(first, rolls(&idle, 0, Purpose::Effect));
        assert_ne!(first, other);
        busy.begin_move(2);
        assert_ne!(first, rolls(&busy, 0, Purpose::Effect));
        assert_eq!((busy.numbers_drawn(), idle.numbers_drawn()), (48, 16));
    }

    #[test]
    fn darts_follow_the_weights_too() {
        let chance = Chance::new(1);
        let mut seen = [0; 3];
        for _ in 0..40_000 {
            let drawn = chance.draw(0, Purpose::Shop, &[0, 1, 2], 15, |card: CardId| [0, 3, 9][usize::from(card)]);
            seen[usize::from(drawn.unwrap())] += 1;
        }
        assert_eq!(seen[0], 0);
        assert!((9_600..10_400).contains(&seen[1]), "{seen:?}");
    }

    #[test]
    fn weights_are_followed_and_a_weight_of_zero_never_comes() {
        let chance = Chance::new(1);
        let mut seen = [0; 3];
        for _ in 0..40_000 {
            seen[chance.weighted(0, Purpose::Shop, &[0, 1, 2], |option| [0, 1, 3][option]).unwrap()] += 1;
        }
        assert_eq!(seen[0], 0);
        assert!((9_600..10_400).contains(&seen[1]), "{seen:?}");
        assert_eq!(chance.weighted(0, Purpose::Shop, &[0, 1], |_| 0), None);
    }
}
