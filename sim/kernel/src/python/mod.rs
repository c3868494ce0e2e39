//! The module `sim._kernel`. Values cross as JSON or as NumPy arrays, and long work releases the GIL.

mod game;
mod hindsight;
mod library;
mod lobbies;
mod playouts;
mod replay;
mod search;
mod vector;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::library::names::{counter, flag, hook};
use crate::recruit::action::ACTIONS;
use crate::search::features::{CARD_FEATURES, PLACES, SEAT_FEATURES, SEAT_INPUTS};
use crate::search::standings::LOBBY_INPUTS;
use crate::search::value::{HEAD, HIDDEN, OUTPUTS, SCORES, WIDTH};
use crate::{encoder, state, table};

fn refused(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

fn parse<T: DeserializeOwned>(json: &[u8]) -> PyResult<T> {
    serde_json::from_slice(json).map_err(refused)
}

fn dump(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("plain data serialises")
}

#[pymodule]
fn _kernel(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<library::Library>()?;
    module.add_class::<game::Game>()?;
    module.add_class::<vector::Episodes>()?;
    module.add_class::<search::Opponents>()?;
    module.add_class::<search::ValueNet>()?;
    module.add_class::<playouts::Lines>()?;
    module.add_function(wrap_pyfunction!(hindsight::plan_shop, module)?)?;
    module.add_function(wrap_pyfunction!(hindsight::replay_lines, module)?)?;
    module.add_function(wrap_pyfunction!(search::best_order, module)?)?;
    module.add_function(wrap_pyfunction!(search::spar_in_order, module)?)?;
    module.add_function(wrap_pyfunction!(search::bias_features, module)?)?;
    module.add("BIAS_FEATURES", crate::search::bias::bias_feature_names())?;
    module.add_function(wrap_pyfunction!(game::action_numbered, module)?)?;
    module.add_function(wrap_pyfunction!(game::action_tokens, module)?)?;
    module.add_class::<replay::Shopper>()?;
    module.add_function(wrap_pyfunction!(replay::replay_fight, module)?)?;
    module.add("FLAGS", flag::NAMES)?;
    module.add("HOOKS", hook::NAMES)?;
    module.add("COUNTERS", counter::NAMES)?;
    module.add("SLOTS", state::SLOTS)?;
    module.add("STAT_LIMIT", state::STAT_LIMIT)?;
    module.add("FUEL", table::FUEL)?;
    module.add("ACTIONS", ACTIONS)?;
    module.add("INPUT_SIZES", (PLACES, CARD_FEATURES, SEAT_FEATURES, SEAT_INPUTS, LOBBY_INPUTS))?;
    module.add("LAYER_SIZES", (WIDTH, HIDDEN, SCORES, HEAD[0], HEAD[1], OUTPUTS))?;
    module.add_function(wrap_pyfunction!(lobbies::play_lobbies, module)?)?;
    module.add_function(wrap_pyfunction!(lobbies::samples_of, module)?)?;
    module.add("TOKENS", encoder::TOKENS)?;
    module.add("FEATURES", encoder::FEATURES)
}
