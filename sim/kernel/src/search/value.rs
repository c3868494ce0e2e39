//! The value network's weights. `policy/networks/value.py` is its trainable twin, and a test holds them
//! equal.
//!
//! Cards are summed once alone and once knowing the whole. That gives the trunk: a hidden layer, and the seat's expected
//! score in each fight to come. A small head reads the trunk and the lobby, and gives the place and the coming fight.

use super::arithmetic::*;
use super::bias::BIAS_COUNTERS;
use super::correction::Correction;
use super::features::*;
use super::params::SearchParams;
use super::standings::LOBBY_INPUTS;
use crate::library::Library;
use crate::state::SEATS;

pub const WIDTH: usize = 128;
pub const HIDDEN: usize = 112;
/// The score of this turn's fight, of the next and so on. The last is this turn's share of wins, less a half.
pub const SCORES: usize = 16;
pub const TRUNK: usize = HIDDEN + SCORES;
/// The seat's numbers feed the sum over cards, and the scores directly.
pub const SEAT_LANE: usize = WIDTH + SCORES;
pub const HEAD: [usize; 2] = [64, 32];
/// The logits of each place; those of a win, a tie and a loss; those of dying and of killing; damage taken and dealt.
pub const OUTPUTS: usize = 16;
/// The weight of one card in a sum over cards.
pub const SHARE: f32 = 0.25;
/// Damage is learned in these units.
pub const DAMAGE_UNIT: f32 = 10.0;

/// The weights, row by row. In a layer with a bias, that is the last row.
pub struct ValueNet {
    pub params: SearchParams,
    pub correction: Correction,
    /// For each card of the library, its row of `cards`.
    pub rows: Vec<usize>,
    /// For each row, a lane for each place, and one as an attachment.
    pub cards: Vec<Lane<WIDTH>>,
    pub card_features: Vec<Lane<WIDTH>>,
    /// The seat's own inputs, and then the lobby's.
    pub seat: Vec<Lane<SEAT_LANE>>,
    /// All bits set for each counter that the value depends on. Others, such as the count of moves, spoil no cache.
    read_counters: Counters,
    pub context: Vec<HalfLane>,
    pub trunk: Vec<HalfLane>,
    pub trunk_bias: Lane<TRUNK>,
    pub scores: Vec<Lane<SCORES>>,
    /// Over the trunk, and then over the lobby's inputs.
    pub head: Vec<Lane<{ HEAD[0] }>>,
    pub second: Vec<Lane<{ HEAD[1] }>>,
    pub output: Vec<Lane<OUTPUTS>>,
    /// For each turn, what each score counts for. The last serves all later turns.
    pub stakes: Vec<Lane<SCORES>>,
}

fn lanes<const N: usize>(weights: &[f32], count: usize) -> Result<Vec<Lane<N>>, String> {
    if weights.len() != count * N || count == 0 {
        return Err("the value network's weights have the wrong sizes".into());
    }
    if weights.iter().fold(false, |bad, weight| bad | !weight.is_finite()) {
        return Err("the value network has a weight that is not a number".into());
    }
    Ok(weights.as_chunks().0.iter().copied().map(Lane).collect())
}

#[inline(always)]
pub fn mean_place(chances: &[f32; SEATS]) -> f32 {
    chances.iter().zip(1u8..).map(|(chance, place)| chance * f32::from(place)).sum()
}

impl ValueNet {
    /// The weights come in the order of the fields.
    pub fn new(lib: &Library, params: SearchParams, rows: Vec<usize>, weights: [&[f32]; 10]) -> Result<Self, String> {
        if rows.len() != lib.cards.len() {
            return Err("the value network was laid out for other cards".into());
        }
        let seat = lanes(weights[2], SEAT_INPUTS + LOBBY_INPUTS)?;
        let is_read = |at: usize| seat[SEAT_FEATURES + at].0 != [0.0; _] || BIAS_COUNTERS.contains(&(at as _));
        let (trunk, halved) =
            (lanes(weights[4], 3 * WIDTH + 1)?, |rows: &[_]| rows.iter().map(HalfLane::from).collect());
        Ok(Self {
            read_counters: std::array::from_fn(|at| -i32::from(is_read(at))),
            correction: Correction::default().plus(&params.correction)?,
            params,
            cards: lanes(weights[0], rows.iter().max().map_or(0, |last| last + 1) * (PLACES + 1))?,
            card_features: lanes(weights[1], PLACES * CARD_FEATURES)?,
            seat,
            context: halved(&lanes(weights[3], WIDTH)?),
            trunk: halved(&trunk[..3 * WIDTH]),
            trunk_bias: trunk[3 * WIDTH],
            scores: lanes(weights[5], HIDDEN)?,
            head: lanes(weights[6], TRUNK + LOBBY_INPUTS)?,
            second: lanes(weights[7], HEAD[0] + 1)?,
            output: lanes(weights[8], HEAD[1] + 1)?,
            stakes: lanes(weights[9], weights[9].len() / SCORES)?,
            rows,
        })
    }

    /// Returns the counters, with 0 for each that the value does not depend on.
    #[inline(always)]
    pub fn counters_read(&self, counters: &[i32]) -> Counters {
        let mut read = self.read_counters;
        read.iter_mut().zip(counters).for_each(|(read, count)| *read &= count);
        read
    }

    /// `lobby` is what the lobby's inputs add to the head's first layer.
    #[inline(always)]
    pub fn outputs(&self, trunk: &[f32; TRUNK], mut lobby: [f32; HEAD[0]]) -> [f32; OUTPUTS] {
        let (mut second, mut outputs) = (self.second[HEAD[0]].0, self.output[HEAD[1]].0);
        add_product(&mut lobby, trunk, &self.head);
        rectify(&mut lobby);
        add_narrow_product(&mut second, &lobby, &self.second);
        rectify(&mut second);
        add_narrow_product(&mut outputs, &second, &self.output);
        outputs
    }
}
