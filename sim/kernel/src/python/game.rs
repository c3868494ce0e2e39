//! The Python class for one game.

use std::sync::{Arc, Mutex};

use numpy::{PyArray1, PyReadwriteArrayDyn};
use pyo3::prelude::*;

use super::library::Library;
use super::search::Opponents;
use super::{dump, parse, refused};
use crate::batch::Rows;
use crate::chance::Chance;
use crate::encoder::{self, FEATURES, TOKENS};
use crate::recruit::action::{ACTIONS, Action};
use crate::state::{Seat, Stage, State};
use crate::table::Table;
use crate::trace::Trace;

#[pyclass(frozen)]
pub struct Game {
    library: Arc<crate::library::Library>,
    /// The state, and the trace while one is being kept.
    inner: Mutex<(State, Option<Trace>)>,
}

impl Game {
    pub fn holding(library: &Arc<crate::library::Library>, state: State) -> Self {
        Self { library: library.clone(), inner: Mutex::new((state, None)) }
    }

    pub fn with<T>(&self, act: impl FnOnce(&mut Table) -> T) -> T {
        let (state, trace) = &mut *self.inner.lock().expect("an earlier call panicked");
        let mut table = Table::new(&self.library, state);
        table.trace = trace.as_mut();
        act(&mut table)
    }

    fn at<T>(&self, seat: i64, act: impl FnOnce(&mut Table, Seat) -> T) -> PyResult<T> {
        self.with(|table| match Seat::try_from(seat) {
            Ok(seat) if table.seats().contains(&seat) => Ok(act(table, seat)),
            _ => Err(refused(format!("there is no seat {seat}"))),
        })
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(library: &Library, seed: u64, opponents: Option<&Opponents>, played: Vec<usize>) -> Self {
        let mut state = State::new(&library.0, seed);
        if let Some(opponents) = opponents {
            state.seat(&opponents.0, std::array::from_fn(|seat| !played.contains(&seat)));
        }
        Self::holding(&library.0, state)
    }

    #[staticmethod]
    fn from_view(library: &Library, view: &[u8], seed: u64) -> PyResult<Self> {
        Ok(Self::holding(&library.0, State::from_view(&library.0, &parse(view)?, seed).map_err(refused)?))
    }

    #[staticmethod]
    fn restore(library: &Library, saved: &[u8]) -> PyResult<Self> {
        Ok(Self::holding(&library.0, State::restore(&library.0, saved).map_err(refused)?))
    }

    fn save(&self) -> Vec<u8> {
        self.with(|table| table.s.save(table.lib))
    }

    fn copy(&self, seed: Option<u64>) -> Self {
        let mut state = self.with(|table| table.s.clone());
        if let Some(seed) = seed {
            state.chance = Chance::new(seed);
        }
        Self::holding(&self.library, state)
    }

    fn turn(&self) -> u16 {
        self.with(|table| table.s.turn)
    }

    fn over(&self) -> bool {
        self.with(|table| table.s.stage == Stage::Over)
    }

    fn acting(&self) -> Vec<usize> {
        self.with(|table| table.seats().filter(|&seat| table.is_acting(seat)).map(usize::from).collect())
    }

    fn place(&self, seat: i64) -> PyResult<u8> {
        self.at(seat, |table, seat| table.player(seat).place)
    }

    fn view(&self, seat: i64) -> PyResult<Vec<u8>> {
        self.at(seat, |table, seat| dump(&table.view(seat)))
    }

    fn legal(&self, seat: i64) -> PyResult<Vec<u8>> {
        self.at(seat, |table, seat| dump(&table.legal(seat)))
    }

    fn last_fight(&self, seat: i64) -> PyResult<Vec<u8>> {
        self.at(seat, |table, seat| dump(&table.last_fight(seat)))
    }

    fn step(&self, seat: i64, action: &[u8]) -> PyResult<()> {
        let action = parse(action)?;
        self.at(seat, |table, seat| table.step(seat, action))?.map_err(refused)
    }

    fn bot_action(&self, seat: i64) -> PyResult<Vec<u8>> {
        let action = self.at(seat, |table, seat| table.is_acting(seat).then(|| table.bot_action(seat)))?;
        Ok(dump(&action.ok_or_else(|| refused(format!("seat {seat} has no move to make")))?))
    }

    fn bot_turn(&self, py: Python, seat: i64) -> PyResult<()> {
        py.detach(|| self.at(seat, |table, seat| table.bot_turn(seat)))
    }

    fn bots_until(&self, py: Python, seat: i64) -> PyResult<()> {
        py.detach(|| self.at(seat, |table, seat| table.bots_until(seat)))
    }

    /// Returns the trace so far, and turns tracing on or off.
    fn take_trace(&self, go_on: bool) -> Vec<u8> {
        let trace = &mut self.inner.lock().expect("an earlier call panicked").1;
        dump(&std::mem::replace(trace, go_on.then(Vec::new)).unwrap_or_default())
    }

    fn audit(&self) -> PyResult<()> {
        self.with(|table| table.audit()).map_err(refused)
    }

    fn observe(
        &self,
        seat: i64,
        mut cards: PyReadwriteArrayDyn<i32>,
        mut features: PyReadwriteArrayDyn<f32>,
        mut mask: PyReadwriteArrayDyn<i8>,
    ) -> PyResult<()> {
        let mut rows =
            Rows { cards: cards.as_slice_mut()?, features: features.as_slice_mut()?, mask: mask.as_slice_mut()? };
        if (rows.cards.len(), rows.features.len(), rows.mask.len()) != (TOKENS, TOKENS * FEATURES, ACTIONS) {
            return Err(refused("the arrays have the wrong sizes"));
        }
        self.at(seat, |table, seat| rows.observe(table, seat))
    }
}

#[pyfunction]
pub fn action_numbered(number: usize) -> PyResult<Vec<u8>> {
    Ok(dump(&Action::numbered(number).ok_or_else(|| refused(format!("there is no action {number}")))?))
}

/// Four numbers for each action, in one flat array.
#[pyfunction]
pub fn action_tokens<'py>(py: Python<'py>, actions: &[u8]) -> PyResult<Bound<'py, PyArray1<i64>>> {
    Ok(PyArray1::from_iter(py, parse::<Vec<Action>>(actions)?.into_iter().flat_map(encoder::action_tokens)))
}
