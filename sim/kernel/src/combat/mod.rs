//! Fights. Attacks, deaths and summons also serve the shop, where some cards cause them.

mod attacks;
mod deaths;
mod fight;
pub mod odds;

pub use deaths::Place;
pub use fight::Outcome;
