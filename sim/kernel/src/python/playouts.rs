//! Evaluates sequences of moves, by the next fight or by playing to the end of the game.

use pyo3::prelude::*;

use super::library::Library;
use super::search::{Opponents, ValueNet};
use super::{dump, parse, refused};
use crate::batch::parallel_map;
use crate::recruit::action::Action;
use crate::search::playouts::{Contest, fight_after};
use crate::state::State;
use crate::view::View;

/// A View, and sequences of moves that start from it.
#[pyclass(frozen)]
pub struct Lines {
    library: std::sync::Arc<crate::library::Library>,
    view: View,
    lines: Vec<Vec<Action>>,
}

#[pymethods]
impl Lines {
    #[new]
    fn new(library: &Library, view: &[u8], lines: &[u8]) -> PyResult<Self> {
        let view: View = parse(view)?;
        if view.seat != 0 {
            return Err(refused("lines are tried for seat 0 only"));
        }
        Ok(Self { library: library.0.clone(), view, lines: parse(lines)? })
    }

    /// Returns each sequence's wins and ties against `foe`.
    fn fights(&self, py: Python, foe: &[u8], runs: u64, seed: u64, threads: usize) -> PyResult<Vec<(u64, u64)>> {
        let lib = &*self.library;
        let us = State::from_view(lib, &self.view, seed).map_err(refused)?.alone(0, seed);
        let foe = State::from_side(lib, parse(foe)?).map_err(refused)?;
        let fight = |line: usize| fight_after(lib, &us, &self.lines[line], &foe, seed, runs);
        let tallies = py.detach(|| parallel_map(self.lines.len(), threads, fight));
        tallies.into_iter().map(|tally| tally.map(|tally| (tally.wins, tally.ties)).map_err(refused)).collect()
    }

    /// Returns the final place for each seed, first for the first sequence, then for the second, and so on.
    fn places(
        &self,
        py: Python,
        value_net: &ValueNet,
        opponents: &Opponents,
        seeds: Vec<u64>,
        threads: usize,
    ) -> PyResult<Vec<u8>> {
        let contest = Contest { lib: &self.library, net: &value_net.net, opponents: &opponents.0 };
        let play =
            |job: usize| contest.place_after(&self.view, &self.lines[job / seeds.len()], seeds[job % seeds.len()]);
        let places = py.detach(|| parallel_map(self.lines.len() * seeds.len(), threads, play));
        places.into_iter().collect::<Result<_, _>>().map_err(refused)
    }

    #[staticmethod]
    fn moments(py: Python, library: &Library, value_net: &ValueNet, opponents: &Opponents, seed: u64) -> Vec<u8> {
        let contest = Contest { lib: &library.0, net: &value_net.net, opponents: &opponents.0 };
        dump(&py.detach(|| contest.moments(seed)))
    }
}
