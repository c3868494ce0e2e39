//! Many games that step together, for the vector environment.

use std::sync::{Arc, Mutex};

use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1, PyReadwriteArrayDyn};
use pyo3::prelude::*;

use super::game::Game;
use super::library::Library;
use super::refused;
use super::search::{Opponents, ValueNet};
use crate::batch::{Episode, parallel_each, rows};
use crate::encoder::{FEATURES, TOKENS};
use crate::recruit::action::{ACTIONS, Action, ActionKind};
use crate::search::shop::ShopSearch;
use crate::table::Table;

const RATED_MOVES: usize = 24;

#[pyclass(frozen)]
pub struct Episodes {
    library: Arc<crate::library::Library>,
    episodes: Mutex<Vec<Episode>>,
    threads: usize,
    orders_board: bool,
}

impl Episodes {
    fn lock(&self) -> std::sync::MutexGuard<'_, Vec<Episode>> {
        self.episodes.lock().expect("an earlier call panicked")
    }

    fn check(&self, sizes: &[(usize, usize)]) -> PyResult<()> {
        let count = self.lock().len();
        if sizes.iter().all(|(size, each)| *size == count * each) {
            Ok(())
        } else {
            Err(refused(format!("the arrays must be for {count} games")))
        }
    }
}

#[pymethods]
impl Episodes {
    #[new]
    fn new(
        library: &Library,
        seeds: Vec<u64>,
        threads: usize,
        opponents: Option<&Opponents>,
        orders_board: bool,
    ) -> Self {
        let begin = |&seed: &u64| Episode::new(&library.0, seed, opponents.map(|opponents| opponents.0.clone()));
        let episodes = Mutex::new(seeds.iter().map(begin).collect());
        Self { library: library.0.clone(), episodes, threads: threads.min(seeds.len()), orders_board }
    }

    fn advance(
        &self,
        py: Python,
        actions: PyReadonlyArray1<i64>,
        mut places: PyReadwriteArray1<u8>,
        mut illegal: PyReadwriteArray1<bool>,
    ) -> PyResult<()> {
        let (actions, places, illegal) = (actions.as_slice()?, places.as_slice_mut()?, illegal.as_slice_mut()?);
        self.check(&[(actions.len(), 1), (places.len(), 1), (illegal.len(), 1)])?;
        py.detach(|| {
            let mut episodes = self.lock();
            let jobs = episodes.iter_mut().zip(actions).zip(places.iter_mut().zip(illegal));
            parallel_each(jobs, self.threads, |((episode, &action), (place, illegal))| {
                (*place, *illegal) = episode.advance(&self.library, action as usize, self.orders_board);
            });
        });
        Ok(())
    }

    fn observe(
        &self,
        py: Python,
        mut cards: PyReadwriteArrayDyn<i32>,
        mut features: PyReadwriteArrayDyn<f32>,
        mut mask: PyReadwriteArrayDyn<i8>,
    ) -> PyResult<()> {
        let (cards, features, mask) = (cards.as_slice_mut()?, features.as_slice_mut()?, mask.as_slice_mut()?);
        self.check(&[(cards.len(), TOKENS), (features.len(), TOKENS * FEATURES), (mask.len(), ACTIONS)])?;
        py.detach(|| {
            let mut episodes = self.lock();
            parallel_each(episodes.iter_mut().zip(rows(cards, features, mask)), self.threads, |(episode, mut rows)| {
                rows.observe(&Table::new(&self.library, &mut episode.state), 0);
            });
        });
        Ok(())
    }

    /// The bot's move in each game; 0 where the game is over.
    fn bot_actions(&self) -> Vec<usize> {
        let choose = |episode: &mut Episode| {
            let table = Table::new(&self.library, &mut episode.state);
            if table.is_acting(0) { table.bot_action(0).number() } else { 0 }
        };
        self.lock().iter_mut().map(choose).collect()
    }

    /// Returns five numbers for each game: the search's move if `plan` is set, the network's value, the turn, Health
    /// plus Armor, and the number of players alive. Pairs of a move and its value follow, and -1 stands for no move.
    fn searched<'py>(&self, py: Python<'py>, value_net: &ValueNet, plan: bool) -> Bound<'py, PyArray1<f32>> {
        let found = py.detach(|| {
            let mut episodes = self.lock();
            let mut found = vec![[-1.0; 5 + 2 * RATED_MOVES]; episodes.len()];
            parallel_each(episodes.iter_mut().zip(&mut found), self.threads, |(episode, found)| {
                let table = Table::new(&self.library, &mut episode.state);
                if table.is_acting(0) {
                    let (mut search, seed) = (ShopSearch::new(&self.library, &value_net.net), table.visible_hash(0));
                    let ((action, value), rated) = match plan {
                        true => search.rate_moves(&table, 0, seed, RATED_MOVES),
                        false => {
                            search.evaluator.read_lobby(&table, 0);
                            let value = search.begin(table.s.alone(0, seed)).value;
                            ((Action::plain(ActionKind::EndTurn), value), Vec::new())
                        }
                    };
                    let life = table.player(0).health + table.player(0).armor;
                    let (facts, pairs) = found.split_first_chunk_mut().expect("the pairs follow five numbers");
                    *facts =
                        [action.number() as f32, value, table.s.turn.into(), life as f32, table.living().len() as f32];
                    for (pair, (action, value)) in pairs.as_chunks_mut().0.iter_mut().zip(rated) {
                        *pair = [action.number() as f32, value];
                    }
                }
            });
            found
        });
        PyArray1::from_vec(py, found.into_flattened())
    }

    fn game(&self, index: usize) -> PyResult<Game> {
        let state = self.lock().get(index).map(|episode| episode.state.clone());
        Ok(Game::holding(&self.library, state.ok_or_else(|| refused(format!("there is no game {index}")))?))
    }
}
