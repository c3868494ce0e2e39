//! Whole lobbies, for the arena and for self-play.

use numpy::PyArray1;
use pyo3::prelude::*;

use super::library::Library;
use super::search::{Opponents, ValueNet};
use super::{dump, parse, refused};
use crate::batch::parallel_map;
use crate::search::lobby::{Host, LobbyOrder};
use crate::search::samples::{SampleSettings, Samples};

type Flat<'py, T> = Bound<'py, PyArray1<T>>;
/// The fields of `Samples`, in their order.
type Arrays<'py> = (Flat<'py, f32>, Flat<'py, f32>, Flat<'py, i64>, Flat<'py, u16>, Flat<'py, f32>, Flat<'py, f32>);

/// `orders` holds the lobbies, the settings for samples if any are wanted, and whether to keep each turn's side.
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
    let host = Host { lib: &library.0, nets: &nets, opponents: opponents.map(|all| &all.0), sampling, keep_sides };
    orders.iter().try_for_each(|order| host.check(order)).map_err(refused)?;
    let (records, all) = py.detach(|| {
        let (mut records, mut all) = (Vec::new(), Samples::default());
        for (own, samples) in parallel_map(orders.len(), threads, |job| host.play(&orders[job])) {
            records.extend(own);
            all.append(samples);
        }
        (dump(&records), all)
    });
    let arrays = (
        PyArray1::from_vec(py, all.labels),
        PyArray1::from_vec(py, all.seats),
        PyArray1::from_vec(py, all.sizes),
        PyArray1::from_vec(py, all.cards),
        PyArray1::from_vec(py, all.features),
        PyArray1::from_vec(py, all.after_fights),
    );
    Ok((records, arrays))
}
