//! The shop phase: which moves are legal, and what each does.

pub mod action;
mod casting;
mod choices;
mod hand;
mod hero;
mod legal;
mod moves;
mod shop;
