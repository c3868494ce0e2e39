//! Opponents, the value network, and the search that it guides.

use std::sync::Arc;

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use super::game::Game;
use super::library::Library;
use super::{dump, parse, refused};
use crate::lobby::opponents;
use crate::recruit::action::{Action, ActionKind};
use crate::search::bias::ValueBias;
use crate::search::order::OrderSearch;
use crate::search::root::RootQuery;
use crate::search::selfplay::Agents;
use crate::search::shop::ShopSearch;
use crate::search::value;
use crate::search::what_if;
use crate::state::State;
use crate::table::Table;
use crate::view::{SideView, View};

fn boards(lib: &crate::library::Library, sides: &[u8]) -> PyResult<Vec<State>> {
    parse::<Vec<SideView>>(sides)?.into_iter().map(|side| State::from_side(lib, side).map_err(refused)).collect()
}

#[pyclass(frozen)]
pub struct Opponents(pub Arc<opponents::Opponents>);

#[pymethods]
impl Opponents {
    #[new]
    fn new(library: &Library, runs: &[u8]) -> PyResult<Self> {
        Ok(Self(Arc::new(opponents::Opponents::new(&library.0, parse(runs)?).map_err(refused)?)))
    }
}

#[pyclass(frozen)]
pub struct ValueNet {
    pub library: Arc<crate::library::Library>,
    pub net: value::ValueNet,
}

#[pymethods]
impl ValueNet {
    #[new]
    fn new(library: &Library, params: &[u8], rows: Vec<usize>, weights: [PyReadonlyArray1<f32>; 10]) -> PyResult<Self> {
        let mut parts: [&[f32]; 10] = Default::default();
        for (part, array) in parts.iter_mut().zip(&weights) {
            *part = array.as_slice()?;
        }
        let net = value::ValueNet::new(&library.0, parse(params)?, rows, parts).map_err(refused)?;
        Ok(Self { library: library.0.clone(), net })
    }

    fn weigh(&self, py: Python, view: &[u8], asked: &[u8], foes: &[u8], budget: u64, seed: u64) -> PyResult<Vec<u8>> {
        let (view, (requested, biases)): (View, (Vec<Action>, Vec<ValueBias>)) = (parse(view)?, parse(asked)?);
        let query = RootQuery { view: &view, requested: &requested, foes: &boards(&self.library, foes)?, budget, seed };
        Ok(dump(&py.detach(|| self.search(&biases).weigh(&query)).map_err(refused)?))
    }

    /// Returns the search's next move in the View, or null if the seat has no move to make.
    fn next_move(&self, py: Python, view: &[u8], biases: &[u8]) -> PyResult<Vec<u8>> {
        let (view, biases): (View, Vec<ValueBias>) = (parse(view)?, parse(biases)?);
        let mut state = State::from_view(&self.library, &view, 0).map_err(refused)?;
        Ok(dump(&py.detach(|| {
            let table = Table::new(&self.library, &mut state);
            table.is_acting(view.seat).then(|| self.search(&biases).next_move(&table, view.seat, 0).0)
        })))
    }

    fn try_ideas(&self, py: Python, view: &[u8], asked: &[u8], draws: u64) -> PyResult<Vec<u8>> {
        let (view, (ideas, biases)): (View, (Vec<Vec<Action>>, Vec<ValueBias>)) = (parse(view)?, parse(asked)?);
        Ok(dump(&py.detach(|| self.search(&biases).try_ideas(&view, &ideas, draws)).map_err(refused)?))
    }

    fn finds(&self, py: Python, view: &[u8], biases: &[u8], refreshes: u64, most: usize) -> PyResult<Vec<u8>> {
        let (view, biases): (View, Vec<ValueBias>) = (parse(view)?, parse(biases)?);
        Ok(dump(&py.detach(|| self.search(&biases).finds(&view, refreshes, most)).map_err(refused)?))
    }

    fn yield_of(&self, py: Python, view: &[u8], card: &str, draws: u64) -> PyResult<Vec<u8>> {
        let view: View = parse(view)?;
        Ok(dump(&py.detach(|| self.search(&[]).yield_of(&view, card, draws)).map_err(refused)?))
    }

    /// Predicts the value, the expected place and the coming fight for a seat that buys nothing more from this shop.
    fn predict(&self, game: &Game, seat: u8) -> PyResult<Vec<u8>> {
        self.check(game, seat)?;
        Ok(dump(&game.with(|table| {
            let (mut search, mut alone) = (self.search(&[]), table.s.alone(seat, 0));
            search.evaluator.read_lobby(table, seat);
            let (leaving, _) = search.leaving(&mut alone);
            let prediction = search.evaluator.predict(&Table::new(&self.library, &mut alone), leaving);
            (prediction.value, search.evaluator.expected_place(&prediction, table.life(seat)), prediction.forecast())
        })))
    }

    /// Plays seat 0's turn, and returns its moves without those that order the board. The other seats and the fights
    /// follow.
    fn play_turn(&self, py: Python, game: &Game, biases: &[u8]) -> PyResult<Vec<u8>> {
        let biases: Vec<ValueBias> = parse(biases)?;
        self.check(game, 0)?;
        Ok(dump(&py.detach(|| {
            game.with(|table| {
                let (mut agents, mut made) = (Agents::default(), Vec::new());
                agents[0] = Some(self.search(&biases));
                if table.is_acting(0) {
                    table.play_round(&mut agents, table.visible_hash(0), &mut made);
                }
                made
            })
        })))
    }

    /// Plays one seat's turn up to ending it, and returns the moves. `seed` is the lobby's seed.
    fn recruit(&self, py: Python, game: &Game, seat: u8, seed: u64, biases: &[u8]) -> PyResult<Vec<u8>> {
        let (biases, mut made): (Vec<ValueBias>, Vec<Action>) = (parse(biases)?, Vec::new());
        self.check(game, seat)?;
        py.detach(|| {
            game.with(|table| {
                if table.is_acting(seat) {
                    self.search(&biases).recruit(table, seat, !seed, &mut made);
                }
            })
        });
        Ok(dump(&made))
    }
}

impl ValueNet {
    pub fn check(&self, game: &Game, seat: u8) -> PyResult<()> {
        let fits =
            game.with(|table| table.lib.fingerprint == self.library.fingerprint && table.seats().contains(&seat));
        fits.then_some(()).ok_or_else(|| refused("the game has other rules than the network, or no such seat"))
    }

    fn search<'a>(&'a self, biases: &'a [ValueBias]) -> ShopSearch<'a> {
        let mut search = ShopSearch::new(&self.library, &self.net);
        search.biases = biases;
        search
    }
}

#[pyfunction]
pub fn bias_features(game: &Game, seat: u8) -> PyResult<Vec<f32>> {
    game.with(|table| table.seats().contains(&seat).then(|| table.bias_features(seat, ActionKind::EndTurn).to_vec()))
        .ok_or_else(|| refused(format!("there is no seat {seat}")))
}

/// Returns the best order of the View's board against these sides. With no runs, it returns the default order.
#[pyfunction]
pub fn best_order(py: Python, library: &Library, view: &[u8], foes: &[u8], runs: u64) -> PyResult<Vec<usize>> {
    let (lib, view): (_, View) = (&*library.0, parse(view)?);
    let mut state = State::from_view(lib, &view, 0).map_err(refused)?;
    let table = Table::new(lib, &mut state);
    if runs == 0 {
        return Ok(table.usual_order(view.seat));
    }
    let foes = boards(lib, foes)?;
    let (us, alive) = (table.s.alone(view.seat, 0), table.living().len());
    Ok(py.detach(|| OrderSearch { lib, us: &us, foes: &foes.iter().collect::<Vec<_>>(), alive }.best_order(runs)))
}

#[pyfunction]
pub fn spar_in_order(
    py: Python,
    library: &Library,
    view: &[u8],
    foes: &[u8],
    order: Vec<usize>,
    runs: u64,
) -> PyResult<Vec<u8>> {
    let (view, foes): (View, _) = (parse(view)?, boards(&library.0, foes)?);
    Ok(dump(&py.detach(|| what_if::spar_in_order(&library.0, &view, &foes, &order, runs)).map_err(refused)?))
}
