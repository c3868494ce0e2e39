//! The search. A small value network predicts where a seat will finish once it is done with the shop in front of it,
//! and the simulator shows what each way of using that shop leaves the seat with.

pub mod arithmetic;
pub mod bias;
pub mod correction;
pub mod evaluator;
pub mod features;
pub mod head_start;
pub mod hindsight;
pub mod lobby;
pub mod order;
pub mod params;
pub mod playouts;
pub mod root;
pub mod sales;
pub mod samples;
pub mod selfplay;
pub mod shop;
pub mod standings;
pub mod value;
pub mod what_if;
