//! The lobby of eight seats: setting it up, pairing, and everything between the end of one turn and the start of the
//! next.

pub mod opponents;
mod pairing;
pub mod rounds;
mod setup;
