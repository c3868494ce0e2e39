//! Looking back on a player's move: what the search would have done instead, and what comes of each in a replay.

use serde::Serialize;

use super::evaluator::damage_of;
use super::order::at_turn_end;
use super::playouts::Contest;
use super::selfplay::Observer;
use super::shop::ShopSearch;
use super::value::{TRUNK, mean_place};
use crate::chance::derive;
use crate::combat::odds::Stand;
use crate::library::names::counter;
use crate::lobby::rounds::{LOST, WON};
use crate::recruit::action::{Action, ActionKind::*, Spot};
use crate::state::*;
use crate::table::Table;
use crate::view::View;

/// The most plans that finish one shop.
const PLANS: usize = 12;

/// `sim/hindsight.py` explains the fields.
#[derive(Serialize)]
pub struct ShopPlan {
    moves: Vec<Action>,
    value: f32,
}

impl Table<'_> {
    /// The move, with its cards numbered as they lay in `start`. A card that did not lie in that row has no number.
    fn renumbered(&self, action: Action, start: &Table) -> Action {
        let find = |zone, index: u8| {
            let id = *self.row(0, zone).get(usize::from(index))?;
            let at = start.row(0, zone).iter().position(|&old| old == id && start[old].card == self[id].card)?;
            Some(at as u8)
        };
        let index = action.index.and_then(|index| match action.kind {
            Buy => find(Zone::Shop, index),
            Play => find(Zone::Hand, index),
            Sell | Activate => find(Zone::Board, index),
            Choose => None,
            _ => Some(index),
        });
        let target = action.target.and_then(|spot| Some(Spot { index: find(spot.zone, spot.index)?, ..spot }));
        Action { index, target, ..action }
    }
}

impl ShopSearch<'_> {
    /// How the search uses the View's shop, after the move `first` if one is given.
    pub fn plan_shop(&mut self, view: &View, first: Option<Action>) -> Result<ShopPlan, String> {
        let mut whole = State::from_view(self.lib, view, 0)?;
        let table = Table::new(self.lib, &mut whole);
        if table.s.turn == 0 || !table.is_acting(view.seat) || first.is_some_and(|own| !table.is_legal(view.seat, own))
        {
            return Err("that move is not open in this shop".into());
        }
        self.evaluator.read_lobby(&table, view.seat);
        let mut start = table.s.alone(view.seat, 0);
        start.chance.key_by_move();
        if let Some(leaving) = first.filter(|own| matches!(own.kind, Refresh | Freeze | EndTurn)) {
            return Ok(ShopPlan { moves: vec![leaving], value: self.evaluate(&mut start, leaving.kind) });
        }
        let (mut state, mut again, mut made) = (start.clone(), start.clone(), Vec::from_iter(first));
        let mut table = Table::new(self.lib, &mut state);
        first.into_iter().for_each(|own| table.step_trusted(0, own));
        self.use_shop(&mut table, 0, 1, PLANS, &mut made);
        let (leaving, value) = self.leaving(&mut state);

        // The copy has the same chance, so the same moves can be made again.
        let (start, mut table) = (Table::new(self.lib, &mut start), Table::new(self.lib, &mut again));
        let mut moves = Vec::new();
        for action in made {
            moves.push(if moves.is_empty() { action } else { table.renumbered(action, &start) });
            table.step(0, action)?;
        }
        moves.push(Action::plain(leaving));
        Ok(ShopPlan { moves, value })
    }

    /// What the network makes of seat 0 as its turn ends, its life, and its mean expected place after the fight.
    fn rerun_fight(&mut self, table: &Table, seed: u64, runs: u64) -> ([f32; TRUNK], i64, f32) {
        let (player, mut alone) = (table.player(0), table.s.alone(0, seed));
        let frozen = !player.shop.is_empty() && table.leaving_move(0, Freeze).kind == EndTurn;
        let leaving = if frozen { Freeze } else { EndTurn };
        let trunk = self.evaluator.predict(&Table::new(self.lib, &mut alone), leaving).trunk;
        let mut fights = Vec::new();
        if player.next_opponent == NO_SEAT {
            fights.push([0, 0]);
        } else {
            let (us, them) = (at_turn_end(self.lib, &alone, !seed), table.s.alone(player.next_opponent, seed));
            let stand = Stand::between(&us, &them, table.living().len());
            stand.fight_each(self.lib, seed, 0..runs.max(1), None, |_, outcome| fights.push(damage_of(outcome)));
        }
        let life = table.life(0);
        (trunk, life, mean_place(&self.evaluator.after_fights(&trunk, life, &mut fights)))
    }
}

/// Reruns seat 0's fight just before it is fought.
struct Rerun<'s, 'a> {
    search: &'s mut ShopSearch<'a>,
    seed: u64,
    runs: u64,
    found: Option<([f32; TRUNK], i64, f32)>,
}

impl Observer for Rerun<'_, '_> {
    fn fighting(&mut self, table: &Table) {
        self.found = table.is_acting(0).then(|| self.search.rerun_fight(table, self.seed, self.runs));
    }
}

impl Contest<'_> {
    /// Seat 0 makes the moves, and the search plays on. After each fight, the place that the seat can expect, less the
    /// luck of its fights so far, which `runs` reruns of each fight measure. Once the seat is out, its place is real.
    pub fn replay(
        &self,
        view: &View,
        moves: &[Action],
        seed: u64,
        fights: usize,
        runs: u64,
    ) -> Result<Vec<f32>, String> {
        let mut state = State::from_view(self.lib, view, seed)?;
        state.seating = State::among(self.lib, seed, Some(self.opponents)).seating;
        let (mut table, mut search) = (Table::new(self.lib, &mut state), ShopSearch::new(self.lib, self.net));
        // The turn is ended below, once the rivals' boards are there to rerun the fight against.
        moves.iter().filter(|own| own.kind != EndTurn).try_for_each(|&own| table.step(0, own))?;
        let mut has_ended = moves.last().is_some_and(|own| own.kind == EndTurn);
        let (mut places, mut luck) = (Vec::new(), 0.0);
        while places.len() < fights && table.player(0).place == 0 {
            let turn = table.s.turn;
            if !std::mem::take(&mut has_ended) && table.is_acting(0) {
                search.recruit(&mut table, 0, !seed, &mut ());
            }
            search.evaluator.read_lobby(&table, 0);
            let mut rerun = Rerun { search: &mut search, seed: derive(seed, turn.into()), runs, found: None };
            table.end_round(turn, |seat| seat != 0, &mut rerun);
            let Some((trunk, life, expected)) = rerun.found else { continue };
            places.push(expected - luck);
            let result = table.counter(0, counter::LAST_RESULT);
            let damage = [LOST, WON].map(|one| if result == one { table.player(0).last_damage } else { 0 });
            luck += mean_place(&search.evaluator.after_fight(&trunk, life, damage)) - expected;
        }
        places.resize(fights, f32::from(table.player(0).place) - luck);
        Ok(places)
    }
}
