//! Fights. The code for attacks, deaths and summons is also used in the shop, where some cards cause them.

mod attacks;
mod deaths;
mod fight;
pub mod odds;

pub use deaths::Place;
pub use fight::Outcome;
