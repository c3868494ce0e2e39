//! The eight seats together: setting up, pairing, and the round from the end of one turn to the start of the next.

pub mod opponents;
mod pairing;
pub mod rounds;
mod setup;
