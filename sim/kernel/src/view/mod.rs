//! The Rust counterparts of the types in `sim/view.py`, and conversion between them and a state.

mod choices;
mod export;
mod import;
mod memory;
pub mod position;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::recruit::action::Action;
use crate::state::{ChoiceKind, Seat};

type Numbers = BTreeMap<String, i64>;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct CardView {
    card: String,
    attack: Option<i64>,
    health: Option<i64>,
    keywords: Option<Vec<String>>,
    attached: Vec<String>,
    held: Vec<CardView>,
    golden: bool,
    cost: Option<i64>,
    costs_health: bool,
    frozen: bool,
    used: bool,
    numbers: Option<Vec<i64>>,
    memory: Numbers,
}

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct SideView {
    board: Vec<CardView>,
    tier: u8,
    health: i64,
    armor: i64,
    hero: Option<String>,
    hero_powers: Vec<CardView>,
    trinkets: Vec<CardView>,
    effects: Vec<CardView>,
    hand: Vec<CardView>,
    counters: Numbers,
    deity: Option<CardView>,
    pub started: bool,
    logged: bool,
}

impl Default for SideView {
    fn default() -> Self {
        Self {
            board: Vec::new(),
            tier: 1,
            health: full_health(),
            armor: 0,
            hero: None,
            hero_powers: Vec::new(),
            trinkets: Vec::new(),
            effects: Vec::new(),
            hand: Vec::new(),
            counters: Numbers::new(),
            deity: None,
            started: false,
            logged: false,
        }
    }
}

fn one<T: From<u8>>() -> T {
    T::from(1)
}

fn eight() -> u8 {
    8
}

fn full_health() -> i64 {
    30
}

#[derive(Serialize, Deserialize)]
pub struct SceneView {
    pub us: SideView,
    pub them: SideView,
    #[serde(default = "one")]
    pub turn: u16,
    #[serde(default = "eight")]
    pub alive: u8,
    pub patch: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct RivalView {
    seat: Seat,
    hero: Option<String>,
    #[serde(default = "full_health")]
    health: i64,
    #[serde(default)]
    armor: i64,
    #[serde(default = "one")]
    tier: u8,
    #[serde(default)]
    triples: u16,
    #[serde(default)]
    trinkets: Vec<String>,
    place: Option<u8>,
    last_seen: Option<SideView>,
    last_seen_turn: Option<u16>,
}

#[derive(Serialize, Deserialize)]
pub struct ChoiceView {
    kind: ChoiceKind,
    cards: Vec<CardView>,
    source: Option<String>,
    #[serde(default)]
    memory: Numbers,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    HeroPick,
    Recruit,
    Combat,
    Over,
}

#[derive(Serialize, Deserialize)]
pub struct View {
    turn: u16,
    phase: Phase,
    us: SideView,
    #[serde(default)]
    pub seat: Seat,
    #[serde(default)]
    gold: i64,
    #[serde(default)]
    shop: Vec<CardView>,
    #[serde(default = "one")]
    refresh_cost: i64,
    upgrade_cost: Option<i64>,
    #[serde(default)]
    dark_gifts_left: u8,
    #[serde(default)]
    triples: u16,
    place: Option<u8>,
    choice: Option<ChoiceView>,
    #[serde(default)]
    rivals: Vec<RivalView>,
    next_opponent: Option<Seat>,
    #[serde(default)]
    tribes: Vec<String>,
    #[serde(default)]
    pub legal: Vec<Action>,
    patch: Option<String>,
}

#[derive(Serialize)]
pub struct FightView {
    scene: SceneView,
    opponent: Seat,
    result: &'static str,
    damage: i64,
}
