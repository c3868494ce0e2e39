//! A learned, linear correction of the value network.
//!
//! The network learns from games in which all that is good goes together, so it spreads the credit and underrates what
//! one move changes. Training tunes these few weights by their real effect on the final place.

use super::bias::{BIAS_FEATURES, bias_feature_names};
use super::value::SCORES;

/// The terms that follow the features: the network's scores of the next two fights and of the four after those.
const PREDICTED: [&str; 2] = ["next_fights", "later_fights"];
const TERMS: usize = BIAS_FEATURES + PREDICTED.len();
/// A term's early weight holds up to the first of these turns, and its late weight from the second.
const RAMP: [f32; 2] = [4.0, 11.0];

/// A term's name, and its early and late weights.
pub type Named = (String, f32, f32);

#[derive(Clone, Copy)]
pub struct Correction([[f32; 2]; TERMS]);

impl Default for Correction {
    fn default() -> Self {
        Self([[0.0; 2]; TERMS])
    }
}

impl Correction {
    pub fn plus(mut self, weights: &[Named]) -> Result<Self, String> {
        let names: Vec<String> = bias_feature_names().into_iter().chain(PREDICTED.map(Into::into)).collect();
        for (name, early, late) in weights {
            let at = names.iter().position(|known| known == name).ok_or(format!("there is no correction `{name}`"))?;
            self.0[at] = [self.0[at][0] + early, self.0[at][1] + late];
        }
        Ok(self)
    }

    #[inline(always)]
    pub fn of(&self, turn: u16, mut features: [f32; BIAS_FEATURES], scores: &[f32; SCORES]) -> f32 {
        features[0] = scores[0];
        let fights = [&scores[1..3], &scores[3..7]].map(|part| part.iter().sum::<f32>() / part.len() as f32);
        let mut sums = [0.0; 2];
        for (term, weights) in features.iter().chain(&fights).zip(&self.0) {
            sums = [sums[0] + term * weights[0], sums[1] + term * weights[1]];
        }
        let late = ((f32::from(turn) - RAMP[0]) / (RAMP[1] - RAMP[0])).clamp(0.0, 1.0);
        sums[0] + late * (sums[1] - sums[0])
    }
}
