//! The value network's weights and arithmetic. `policy/networks/value.py` is its trainable twin, and a test holds them
//! equal.
//!
//! Cards are summed once alone and once knowing the whole. That gives the trunk: a hidden layer, and the seat's expected
//! score in each fight to come. A small head reads the trunk and the lobby, and gives the place and the coming fight.

use multiversion::multiversion;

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

/// One row of weights. It is aligned, so that no vector load straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Lane<const N: usize>(pub [f32; N]);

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
    pub context: Vec<Lane<WIDTH>>,
    pub trunk: Vec<Lane<TRUNK>>,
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

/// Adds a multiple of `lane` to `sum`. A fused multiply-add rounds once, so it gives the same bits on every processor.
#[inline(always)]
pub fn add<const N: usize>(sum: &mut [f32; N], lane: &[f32; N], times: f32) {
    for at in 0..N {
        sum[at] = lane[at].mul_add(times, sum[at]);
    }
}

/// Adds the product of the inputs and the weights to `sum`. Most inputs are 0, and their rows are skipped.
/// Inlined into the forward pass, it would not keep its sums in vector registers.
#[multiversion(targets("x86_64+avx512f+fma", "x86_64+avx2+fma+bmi1"))]
#[inline(never)]
pub fn add_product<const N: usize, const M: usize>(sum: &mut [f32; N], inputs: &[f32; M], weights: &[Lane<N>]) {
    let mut own = *sum;
    for (inputs, weights) in inputs.chunks(64).zip(weights[..M].chunks(64)) {
        let mut live = inputs.iter().enumerate().fold(0u64, |live, (at, &input)| live | u64::from(input != 0.0) << at);
        while live != 0 {
            let at = live.trailing_zeros() as usize;
            add(&mut own, &weights[at].0, inputs[at]);
            live &= live - 1;
        }
    }
    *sum = own;
}

#[inline(always)]
pub fn relu(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

#[inline(always)]
pub fn rectify(values: &mut [f32]) {
    values.iter_mut().for_each(|value| *value = relu(*value));
}

/// e to a power of at most 0, to six digits. Unlike `f32::exp`, it is the same on every platform.
#[inline(always)]
fn exp(power: f32) -> f32 {
    let power = power.max(-80.0) * std::f32::consts::LOG2_E;
    let whole = power.round_ties_even();
    let rest = (power - whole) * std::f32::consts::LN_2;
    let series =
        [120.0, 24.0, 6.0, 2.0, 1.0, 1.0].iter().fold(1.0 / 720.0, |sum: f32, step| sum.mul_add(rest, 1.0 / step));
    series * f32::from_bits(((whole as i32 + 127) as u32) << 23)
}

/// Takes the softmax of the first `count` logits. The rest get 0.
#[inline(always)]
pub fn softmax<const N: usize>(logits: &[f32], count: usize) -> [f32; N] {
    let top = logits[..count].iter().copied().fold(f32::MIN, f32::max);
    let mut weights = [0.0; N];
    for at in 0..N {
        weights[at] = if at < count { exp(logits[at] - top) } else { 0.0 };
    }
    let total: f32 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
    weights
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
        Ok(Self {
            read_counters: std::array::from_fn(|at| -i32::from(is_read(at))),
            correction: Correction::default().plus(&params.correction)?,
            params,
            cards: lanes(weights[0], rows.iter().max().map_or(0, |last| last + 1) * (PLACES + 1))?,
            card_features: lanes(weights[1], PLACES * CARD_FEATURES)?,
            seat,
            context: lanes(weights[3], WIDTH)?,
            trunk: lanes(weights[4], 3 * WIDTH + 1)?,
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
        add_product(&mut second, &lobby, &self.second);
        rectify(&mut second);
        add_product(&mut outputs, &second, &self.output);
        outputs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exponential_is_right_to_six_digits() {
        for power in (0..2000).map(|step| step as f32 / -100.0) {
            assert!((exp(power) / power.exp() - 1.0).abs() < 3e-6, "{power}");
        }
    }
}
