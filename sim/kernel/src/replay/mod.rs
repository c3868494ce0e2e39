//! Replays a logged fight or move with the log's random outcomes, and compares the result with the log after each step.

mod frame;
mod script;
mod search;

use std::sync::{Arc, Mutex};

use serde::Serialize;

use crate::library::Library;
use crate::recruit::action::{Action, ActionKind};
use crate::state::*;
use crate::table::Table;
use crate::trace::Trace;
use crate::view::{SceneView, View};
pub use frame::Frame;
use frame::{Figure, Moment, Shown};
pub use script::Script;
use search::{Attempt, search};

/// The first step that no random outcome could reproduce, with the closest state that the kernel reached.
#[derive(Serialize)]
pub struct Miss {
    step: usize,
    actual: Shown,
}

/// Runs `play` from `start` under different random outcomes, and returns the state of a run that matches every frame.
fn replay(lib: &Library, start: &State, frames: &[Frame], play: impl Fn(&mut Table)) -> Result<State, Miss> {
    let wanted: Arc<[_]> = frames.iter().map(|frame| frame.read(lib)).collect();
    let run = |rolls: &[u32], explain: bool| {
        let script = Arc::new(Mutex::new(Script::new(wanted.clone(), rolls, explain)));
        let (mut state, mut trace) = (start.clone(), Trace::new());
        state.chance.follow(Some(script.clone()));
        let mut table = Table::new(lib, &mut state);
        table.trace = Some(&mut trace);
        play(&mut table);
        state.chance.follow(None);
        (state, Arc::into_inner(script).and_then(|script| script.into_inner().ok()).expect("the run is over"))
    };
    let best = search(frames.len(), |rolls| Attempt::from(run(rolls, false).1));
    let (state, script) = run(&best, true);
    match script.actual {
        Some(actual) => Err(Miss { step: script.passed, actual }),
        None => Ok(state),
    }
}

/// Replays a fight. `frames` must hold one frame for each attack, and one for the end.
pub fn fight(lib: &Library, scene: &SceneView, frames: &[Frame]) -> Result<Option<Miss>, String> {
    let mut start = State::from_scene(lib, scene)?;
    open_pool(lib, &mut start);
    let play = |table: &mut Table| {
        let outcome = table.fight([0, 1], [scene.us.started, scene.them.started], scene.alive.into());
        let result = outcome.winner.map_or(0, |winner| 1 - 2 * i64::from(winner));
        table.reach(Moment { seat: 0, figures: &[(Figure::Result, result), (Figure::Damage, outcome.damage)] });
    };
    Ok(replay(lib, &start, frames, play).err())
}

/// Fills the pool with every card. The log does not say what the lobby bans or the opponents hold, so any draw must be
/// possible.
fn open_pool(lib: &Library, state: &mut State) {
    (state.types, state.banned) = (crate::library::names::flag::TRIBES, Vec::new());
    state.pool = lib.pooled().map(|card| lib.copies(card)).collect();
}

/// One seat in the shop, as the log showed it.
pub struct Shopper {
    state: State,
    seat: Seat,
}

impl Shopper {
    pub fn new(lib: &Library, view: &View) -> Result<Self, String> {
        let mut state = State::from_view(lib, view, 0)?;
        open_pool(lib, &mut state);
        Ok(Self { state, seat: view.seat })
    }

    pub fn legal(&mut self, lib: &Library) -> Vec<Action> {
        Table::new(lib, &mut self.state).legal(self.seat)
    }

    /// Makes the move if some random outcome leads to `after`. `end_turn` stops before the fight.
    pub fn step(&mut self, lib: &Library, action: Action, after: Frame) -> Result<Option<Miss>, String> {
        let seat = self.seat;
        if !Table::new(lib, &mut self.state).is_legal(seat, action) {
            return Err("that move is not legal now".into());
        }
        let play = |table: &mut Table| {
            if action.kind == ActionKind::EndTurn {
                table.s.stage = Stage::TurnEnd;
                table.end_turn(seat);
            } else {
                table.step_trusted(seat, action);
            }
            let player = table.player(seat);
            let figures = [
                (Figure::Gold, player.gold),
                (Figure::Tier, player.tier.into()),
                (Figure::Health, player.health.max(0)),
                (Figure::Armor, player.armor),
                (Figure::RefreshCost, table.refresh_price(seat).amount),
                (Figure::UpgradeCost, table.upgrade_price(seat).unwrap_or(-1)),
            ];
            table.reach(Moment { seat, figures: &figures });
        };
        Ok(replay(lib, &self.state, &[after], play).map(|state| self.state = state).err())
    }
}
