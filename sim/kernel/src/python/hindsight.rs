//! Plans for one shop, and replays of a player's moves.

use pyo3::prelude::*;

use super::search::{Opponents, ValueNet};
use super::{dump, parse, refused};
use crate::recruit::action::Action;
use crate::search::playouts::Contest;
use crate::search::shop::ShopSearch;
use crate::view::View;

#[pyfunction]
pub fn plan_shop(py: Python, value_net: &ValueNet, view: &[u8], first: &[u8]) -> PyResult<Vec<u8>> {
    let (view, first): (View, Option<Action>) = (parse(view)?, parse(first)?);
    let plan = py.detach(|| ShopSearch::new(&value_net.library, &value_net.net).plan_shop(&view, first));
    Ok(dump(&plan.map_err(refused)?))
}

/// The lines of moves, the seed, the fights to play, and the reruns of each.
type Asked = (Vec<Vec<Action>>, u64, usize, u64);

#[pyfunction]
pub fn replay_lines(
    py: Python,
    value_net: &ValueNet,
    opponents: &Opponents,
    view: &[u8],
    asked: &[u8],
) -> PyResult<Vec<Vec<f32>>> {
    let (view, (lines, seed, fights, runs)): (View, Asked) = (parse(view)?, parse(asked)?);
    if view.seat != 0 {
        return Err(refused("lines are tried for seat 0 only"));
    }
    let contest = Contest { lib: &value_net.library, net: &value_net.net, opponents: &opponents.0 };
    py.detach(|| lines.iter().map(|line| contest.replay(&view, line, seed, fights, runs)).collect::<Result<_, _>>())
        .map_err(refused)
}
