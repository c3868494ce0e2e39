//! Every setting of the search. `SearchParams` in `sim/lookahead.py` holds the defaults.

use serde::Deserialize;

use super::correction::Named;

#[derive(Clone, Deserialize)]
pub struct SearchParams {
    /// A seat's value is `shaping` times its expected score in the fights to come, less `place_weight` times its
    /// expected place. The first part still tells moves apart when the place is as good as settled.
    pub place_weight: f32,
    pub shaping: f32,
    /// What `correction.rs` adds to that.
    pub correction: Vec<Named>,
    /// The final places that a move really loses for each point of value that it gives up. `benchmarks/gaps.py`
    /// measures it. Only what is shown is scaled by it: all gains and biases here are in points of value.
    pub places_per_value: f32,
    /// The gain that makes an idea, or a freeze, worth the player's time.
    pub least_gain: f32,
    pub least_freeze_gain: f32,
    /// While Gold is short, the best first idea often spoils a better pair. So up to that turn, that many lines are
    /// followed side by side, that many ideas deep.
    pub beam_until_turn: u16,
    pub beam_width: usize,
    pub beam_depth: usize,
    /// The most minions that are sold to pay for one move.
    pub most_sales: i64,
    /// How many samples of chance an idea with a random result is valued by.
    pub chance_samples: u64,
    /// The most first moves that the root weighs, and the values that it wants for each.
    pub root_moves: u64,
    pub values_per_move: u64,
    /// The most draws of what is hidden.
    pub most_draws: u64,
    /// The standard errors by which a move must beat the shop search's own, if chance has a part in either.
    pub confidence: f32,
    /// How far real fights against the believed opponent correct the network's value of a board that ends the turn.
    pub fight_weight: f32,
}
