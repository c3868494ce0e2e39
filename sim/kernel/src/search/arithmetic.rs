//! The arithmetic of the value network's forward pass. It gives the same bits on every processor.

use multiversion::multiversion;

/// One row of weights. It is aligned, so that no vector load straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Lane<const N: usize>(pub [f32; N]);

/// A row of 128 weights at half precision (bfloat16), with the second half of the row in the high halves of the words.
/// The large layers do not fit the processor's first-level cache, so fewer bytes are read sooner.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct HalfLane([u32; HALF]);
const HALF: usize = 64;

impl From<&Lane<{ 2 * HALF }>> for HalfLane {
    fn from(Lane(row): &Lane<{ 2 * HALF }>) -> Self {
        Self(std::array::from_fn(|at| {
            let (low, high) = ((row[at].to_bits() + 0x8000) >> 16, row[HALF + at].to_bits());
            // The high weight is read with the low one as its last bits, and so is rounded with those in place.
            let size = ((high & 0x7fff_ffff) + 0x8000).saturating_sub(low) & 0xffff_0000;
            // Its exponent is never left at 0, because processors are slow with such numbers.
            (high & 0x8000_0000) | size.max(TINY) | low
        }))
    }
}
/// The bits of 2 to the power of -60.
const TINY: u32 = (127 - 60) << 23;

/// Visits the inputs that are not 0, each with its row of weights.
#[inline(always)]
fn each_live<const M: usize, Row>(inputs: &[f32; M], weights: &[Row], mut visit: impl FnMut(&Row, f32)) {
    for (inputs, weights) in inputs.chunks(64).zip(weights[..M].chunks(64)) {
        let mut live = inputs.iter().enumerate().fold(0u64, |live, (at, &input)| live | u64::from(input != 0.0) << at);
        while live != 0 {
            let at = live.trailing_zeros() as usize;
            visit(&weights[at], inputs[at]);
            live &= live - 1;
        }
    }
}

/// Adds a multiple of `lane` to `sum`. A fused multiply-add rounds once, so it gives the same bits on every processor.
#[inline(always)]
pub fn add<const N: usize>(sum: &mut [f32; N], lane: &[f32; N], times: f32) {
    for at in 0..N {
        sum[at] = lane[at].mul_add(times, sum[at]);
    }
}

/// Adds the product of the inputs and the weights to `sum`.
/// Inlined into the forward pass, it would not keep its sums in vector registers.
#[multiversion(targets("x86_64+avx512f+fma+bmi1", "x86_64+avx2+fma+bmi1"))]
#[inline(never)]
pub fn add_product<const N: usize, const M: usize>(sum: &mut [f32; N], inputs: &[f32; M], weights: &[Lane<N>]) {
    let mut own = *sum;
    each_live(
        inputs,
        weights,
        #[inline(always)]
        |row, input| add(&mut own, &row.0, input),
    );
    *sum = own;
}

/// Does what `add_product` does, with weights at half precision.
#[multiversion(targets("x86_64+avx512f+fma+bmi1", "x86_64+avx2+fma+bmi1"))]
#[inline(never)]
pub fn add_half_product<const M: usize>(sum: &mut [f32; 2 * HALF], inputs: &[f32; M], weights: &[HalfLane]) {
    let mut own = *sum;
    each_live(
        inputs,
        weights,
        #[inline(always)]
        |HalfLane(row), input| {
            for at in 0..HALF {
                own[at] = f32::from_bits(row[at] << 16).mul_add(input, own[at]);
                own[HALF + at] = f32::from_bits(row[at]).mul_add(input, own[HALF + at]);
            }
        },
    );
    *sum = own;
}

/// Does what `add_product` does, for rows so short that skipping one costs more than it saves.
/// Four partial sums spare each row the wait for the one before it.
#[multiversion(targets("x86_64+avx512f+fma", "x86_64+avx2+fma"))]
#[inline(never)]
pub fn add_narrow_product<const N: usize, const M: usize>(sum: &mut [f32; N], inputs: &[f32; M], weights: &[Lane<N>]) {
    const { assert!(M.is_multiple_of(4)) };
    let (mut first, mut second, mut third, mut fourth) = (*sum, [0.0; N], [0.0; N], [0.0; N]);
    for (inputs, rows) in inputs.as_chunks::<4>().0.iter().zip(weights.as_chunks::<4>().0) {
        add(&mut first, &rows[0].0, inputs[0]);
        add(&mut second, &rows[1].0, inputs[1]);
        add(&mut third, &rows[2].0, inputs[2]);
        add(&mut fourth, &rows[3].0, inputs[3]);
    }
    for at in 0..N {
        sum[at] = (first[at] + second[at]) + (third[at] + fourth[at]);
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_precision_keeps_each_weight_to_one_part_in_256() {
        let row = Lane(std::array::from_fn(|at| if at % 5 == 0 { 0.0 } else { (at as f32 * 1.7).sin() / 3.0 }));
        let mut sum = [0.0; 2 * HALF];
        add_half_product(&mut sum, &[1.0], &[HalfLane::from(&row)]);
        for (read, weight) in sum.iter().zip(row.0) {
            assert!((read - weight).abs() <= weight.abs() / 256.0 + 1e-12, "{read} for {weight}");
        }
    }

    #[test]
    fn the_exponential_is_right_to_six_digits() {
        for power in (0..2000).map(|step| step as f32 / -100.0) {
            assert!((exp(power) / power.exp() - 1.0).abs() < 3e-6, "{power}");
        }
    }
}
