//! Whole lobbies, for the arena and for self-play.

use numpy::PyArray1;
use pyo3::prelude::*;

use super::game::Game;
use super::library::Library;
use super::search::{Opponents, ValueNet};
use super::{dump, parse, refused};
use crate::batch::parallel_map;
use crate::recruit::action::ActionKind;
use crate::search::lobby::{LobbyOrder, LobbyRunner};
use crate::search::samples::{Recorder, SampleSettings, Samples};
use crate::search::value::mean_place;
use crate::table::Table;

type Flat<'py, T> = Bound<'py, PyArray1<T>>;
/// The fields of `Samples`, in their order.
type Arrays<'py> = (Flat<'py, f32>, Flat<'py, f32>, Flat<'py, i64>, Flat<'py, u16>, Flat<'py, f32>, Flat<'py, f32>);

/// Plays whole lobbies. `orders` is JSON with the lobbies, the settings for any training samples, and whether to keep
/// each turn's side.
#[pyfunction]
pub fn play_lobbies<'py>(
    py: Python<'py>,
    library: &Library,
    nets: Vec<PyRef<ValueNet>>,
    opponents: Option<&Opponents>,
    orders: &[u8],
    threads: usize,
) -> PyResult<(Vec<u8>, Arrays<'py>)> {
    let (orders, sampling, keep_sides): (Vec<LobbyOrder>, Option<SampleSettings>, bool) = parse(orders)?;
    if nets.iter().any(|net| net.library.fingerprint != library.0.fingerprint) {
        return Err(refused("a value network has other rules than the lobby"));
    }
    let nets: Vec<_> = nets.iter().map(|net| &net.net).collect();
    let runner =
        LobbyRunner { lib: &library.0, nets: &nets, opponents: opponents.map(|all| &all.0), sampling, keep_sides };
    orders.iter().try_for_each(|order| runner.check(order)).map_err(refused)?;
    let (records, all) = py.detach(|| {
        let (mut records, mut all) = (Vec::new(), Samples::default());
        for (own, samples) in parallel_map(orders.len(), threads, |job| runner.play(&orders[job])) {
            records.extend(own);
            all.append(samples);
        }
        (dump(&records), all)
    });
    Ok((records, arrays(py, all)))
}

/// What the network reads of a seat for each way to leave its shop, and the place that it then expects.
#[pyfunction]
pub fn samples_of<'py>(
    py: Python<'py>,
    net: &ValueNet,
    game: &Game,
    seat: u8,
    settings: &[u8],
) -> PyResult<(Vec<f32>, Arrays<'py>)> {
    net.check(game, seat)?;
    let (mut recorder, mut samples) =
        (Recorder::new(&net.net, parse(settings)?, Default::default()), Samples::default());
    let mut places = game.with(|table| {
        let mut alone = table.s.alone(seat, 0);
        let alone = Table::new(table.lib, &mut alone);
        recorder.begin_turn(table, seat, false);
        let ways = [ActionKind::Refresh, ActionKind::Freeze, ActionKind::EndTurn];
        let places = ways.map(|leaving| mean_place(&recorder.record(&alone, seat, leaving).places));
        recorder.label(table, &mut samples);
        places
    });
    // Samples are listed from the last to the first.
    places.reverse();
    Ok((places.to_vec(), arrays(py, samples)))
}

fn arrays(py: Python, all: Samples) -> Arrays {
    (
        PyArray1::from_vec(py, all.labels),
        PyArray1::from_vec(py, all.seats),
        PyArray1::from_vec(py, all.sizes),
        PyArray1::from_vec(py, all.cards),
        PyArray1::from_vec(py, all.features),
        PyArray1::from_vec(py, all.after_fights),
    )
}
