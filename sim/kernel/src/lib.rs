//! The rules of Battlegrounds. No card is defined here: Python passes in a [`library::Library`] of definitions.
//!
//! The main types are [`state::State`], which is one game as plain data, and [`table::Table`], which joins a state to
//! its library and has the rules as methods. A *seat* is one of the eight players. A *unit* is any card in play. A
//! *hook* is a trigger or a rule that a card's ability can be attached to.

pub mod batch;
pub mod bot;
pub mod chance;
pub mod combat;
pub mod effects;
pub mod encoder;
pub mod library;
pub mod lobby;
#[cfg(feature = "python")]
mod python;
pub mod recruit;
pub mod replay;
pub mod search;
pub mod solo;
pub mod soundness;
pub mod state;
pub mod table;
pub mod trace;
pub mod view;
