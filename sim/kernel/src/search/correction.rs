//! A learned, linear correction of the value network.
//!
//! The network learns from games in which all that is good goes together, so it spreads the credit and underrates what
//! one move changes. Training tunes these few weights by their real effect on the final place.

use super::bias::{BIAS_FEATURES, bias_feature_names};
use super::value::SCORES;

/// The terms that follow the features: the network's scores of the next two fights and of the four after those.
const PREDICTED: [&str; 2] = ["next_fights", "later_fights"];
const TERMS: usize = BIAS_FEATURES + PREDICTED.len();
/// Where these two stand among the features.
const TEMPO: usize = 0;
const TIER: usize = 1;
/// The terms are summed eight at a time.
const PADDED: usize = TERMS.next_multiple_of(8);
/// A term's early weight holds up to the first of these turns, and its late weight from the second.
const RAMP: [f32; 2] = [4.0, 11.0];

/// A term's name, and its early and late weights.
pub type Named = (String, f32, f32);

#[derive(Clone, Copy)]
pub struct Correction([[f32; PADDED]; 2]);

impl Default for Correction {
    fn default() -> Self {
        Self([[0.0; PADDED]; 2])
    }
}

impl Correction {
    pub fn plus(mut self, weights: &[Named]) -> Result<Self, String> {
        let names: Vec<String> = bias_feature_names().into_iter().chain(PREDICTED.map(Into::into)).collect();
        for (name, early, late) in weights {
            let at = names.iter().position(|known| known == name).ok_or(format!("there is no correction `{name}`"))?;
            self.0[0][at] += early;
            self.0[1][at] += late;
        }
        Ok(self)
    }

    #[inline(always)]
    pub fn of(&self, turn: u16, features: [f32; BIAS_FEATURES], scores: &[f32; SCORES], lethal: f32) -> f32 {
        let mut terms = [0.0; PADDED];
        terms[..BIAS_FEATURES].copy_from_slice(&features);
        terms[TEMPO] = scores[0];
        // A Tavern tier pays only in later turns, so it is worth nothing to a seat that dies in this one.
        terms[TIER] *= 1.0 - lethal;
        terms[BIAS_FEATURES] = scores[1..3].iter().sum::<f32>() / 2.0;
        terms[BIAS_FEATURES + 1] = scores[3..7].iter().sum::<f32>() / 4.0;
        let lateness = ((f32::from(turn) - RAMP[0]) / (RAMP[1] - RAMP[0])).clamp(0.0, 1.0);
        let ([early, late], mut sums) = (&self.0, [0.0; 8]);
        for first in (0..PADDED).step_by(8) {
            for (sum, at) in sums.iter_mut().zip(first..first + 8) {
                *sum += terms[at] * (early[at] + lateness * (late[at] - early[at]));
            }
        }
        sums.iter().sum()
    }
}
