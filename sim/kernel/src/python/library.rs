//! The Python methods that need only a library: fights, and whole games.

use std::sync::Arc;

use pyo3::prelude::*;

use super::search::Opponents;
use super::{dump, parse, refused};
use crate::batch::{parallel_map, play_bots};
use crate::combat::odds::{Stand, tally_all};
use crate::soundness::check_game;
use crate::view::SceneView;

#[pyclass(frozen)]
pub struct Library(pub Arc<crate::library::Library>);

impl Library {
    fn stand(&self, scene: &SceneView) -> PyResult<Stand> {
        Stand::new(&self.0, scene).map_err(refused)
    }
}

#[pymethods]
impl Library {
    #[new]
    fn new(json: &[u8]) -> PyResult<Self> {
        Ok(Self(Arc::new(crate::library::Library::from_json(json).map_err(refused)?)))
    }

    /// The id of each card's plain form, and the counters' names, in the kernel's order.
    fn names(&self) -> (Vec<&str>, Vec<&str>) {
        let cards = self.0.cards.iter().map(|card| &*self.0.card(card.plain).id);
        (cards.collect(), self.0.counters.iter().map(|counter| &*counter.name).collect())
    }

    fn damage_cap(&self, turn: u16, alive: usize) -> Option<i64> {
        self.0.settings.damage_cap(turn, alive)
    }

    fn tally(&self, py: Python, scenes: &[u8], seed: u64, runs: u64, threads: usize) -> PyResult<Vec<u8>> {
        let stands =
            parse::<Vec<SceneView>>(scenes)?.iter().map(|scene| self.stand(scene)).collect::<PyResult<Vec<_>>>()?;
        Ok(py.detach(|| dump(&tally_all(&self.0, &stands, seed, runs, threads))))
    }

    /// Returns the wins, the ties and the net damage dealt for each order of our board.
    fn tally_orders(
        &self,
        py: Python,
        scene: &[u8],
        orders: Vec<Vec<usize>>,
        seed: u64,
        runs: u64,
        threads: usize,
    ) -> PyResult<Vec<(u64, u64, i64)>> {
        let stand = self.stand(&parse(scene)?)?;
        let score = |job: usize| {
            let tally = stand.reordered(&orders[job]).run(&self.0, seed, 0..runs, None);
            (tally.wins, tally.ties, tally.damage_dealt as i64 - tally.damage_taken as i64)
        };
        Ok(py.detach(|| parallel_map(orders.len(), threads, score)))
    }

    /// The tally and the trace of one run.
    fn watch(&self, scene: &[u8], seed: u64) -> PyResult<Vec<u8>> {
        let mut trace = Vec::new();
        let tally = self.stand(&parse(scene)?)?.run(&self.0, seed, 0..1, Some(&mut trace));
        Ok(dump(&(tally, trace)))
    }

    fn play_bots(
        &self,
        py: Python,
        seeds: Vec<u64>,
        keep_fights: bool,
        threads: usize,
        opponents: Option<&Opponents>,
    ) -> Vec<u8> {
        let opponents = opponents.map(|opponents| &opponents.0);
        py.detach(|| {
            dump(&parallel_map(seeds.len(), threads, |job| play_bots(&self.0, seeds[job], opponents, keep_fights)))
        })
    }

    /// Plays and checks random games. Returns how many had an endless loop cut, and the faults found.
    fn check_games(&self, py: Python, seeds: Vec<u64>, one_in: usize, threads: usize) -> (usize, Vec<String>) {
        let check = |job: usize| {
            let game = std::panic::AssertUnwindSafe(|| check_game(&self.0, seeds[job], one_in));
            std::panic::catch_unwind(game).unwrap_or_else(|_| Err(format!("seed {}: a panic", seeds[job])))
        };
        let results = py.detach(|| parallel_map(seeds.len(), threads, check));
        (
            results.iter().filter(|result| matches!(result, Ok(1..))).count(),
            results.into_iter().filter_map(Result::err).collect(),
        )
    }
}
