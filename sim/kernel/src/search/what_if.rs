//! Measurements that explain a move: what one idea is worth, which cards a refresh may find, and what a card yields.

use serde::Serialize;

use super::evaluator::Forecast;
use super::order::OrderSearch;
use super::shop::{Line, ShopSearch};
use crate::chance::derive;
use crate::combat::odds::Tally;
use crate::library::Library;
use crate::library::names::{flag, hook};
use crate::recruit::action::{Action, ActionKind};
use crate::state::*;
use crate::table::Table;
use crate::view::View;

const MINION_PRICE: i64 = 3;
/// Refreshes are shared among this many draws of what is hidden, such as the lobby's types.
const LOBBIES: u64 = 4;
/// A card that fewer refreshes show is not worth looking for.
const LEAST_CHANCE: f32 = 0.01;

/// `sim/what_if.py` explains the fields of these three.
#[derive(Default, Serialize)]
pub struct Tried {
    value: f32,
    ended_value: f32,
    forecast: Forecast,
    steps: Vec<Action>,
}

#[derive(Serialize)]
pub struct Find {
    card: String,
    gain: f32,
    chance: f32,
    chance_so_far: f32,
}

#[derive(Default, Serialize)]
pub struct Yield {
    stats: f32,
    cards: f32,
    gold: f32,
}

impl Table<'_> {
    fn holdings(&self, seat: Seat) -> [i64; 3] {
        let player = self.player(seat);
        let held = player.hand.iter().map(|&id| &self[id]).filter(|unit| unit.has(flag::MINION));
        let stats = self.board_stats(seat) + held.map(|unit| unit.attack + unit.max_health).sum::<i64>();
        [stats, player.hand.len() as i64, player.gold]
    }

    /// Makes the change, and adds to `sum` what the seat would lack after it if that card's text were mute.
    fn credit(&mut self, seat: Seat, id: Id, sum: &mut [i64; 3], change: impl Fn(&mut Table) -> bool) {
        let mut state = self.s.clone();
        let mut mute = Table::new(self.lib, &mut state);
        // An aura is there all the time, and is no growth.
        mute[id].hooks &= hook::AURAS;
        mute.relisten(seat);
        // A move may be possible only through the card's text, and then there is nothing to compare.
        if change(self) && change(&mut mute) {
            let (with, without) = (self.holdings(seat), mute.holdings(seat));
            (0..3).for_each(|at| sum[at] += with[at] - without[at]);
        }
    }
}

/// How the View's board fares against the foes in that order.
pub fn spar_in_order(lib: &Library, view: &View, foes: &[State], order: &[usize], runs: u64) -> Result<Tally, String> {
    let mut state = State::from_view(lib, view, 0)?;
    let (alive, us) = (Table::new(lib, &mut state).living().len(), state.alone(view.seat, 0));
    let size = us.players[0].board.len();
    if order.len() != size || (0..size).any(|index| !order.contains(&index)) {
        return Err("an order must name each minion of the board once".into());
    }
    Ok(OrderSearch { lib, us: &us, foes: &foes.iter().collect::<Vec<_>>(), alive }.deciding_tally(order, runs))
}

impl ShopSearch<'_> {
    /// The minion whose sale the seat would feel least, if room has to be made.
    fn least_missed(&mut self, from: &Line) -> Id {
        let board = from.state.players[0].board;
        if board.len() < BOARD || !from.state.choices.is_empty() {
            return NONE;
        }
        let sales =
            board.iter().enumerate().map(|(at, &id)| (self.idea(from, Action::at(ActionKind::Sell, at), NONE), id));
        sales.max_by(|one, other| one.0.value.total_cmp(&other.0.value)).map_or(NONE, |sale| sale.1)
    }

    fn try_once(&mut self, mut alone: State, moves: &[Action]) -> Option<Line> {
        let Some((&last, first)) = moves.split_last() else { return Some(self.begin(alone)) };
        let mut table = Table::new(self.lib, &mut alone);
        first.iter().try_for_each(|&action| table.step(0, action)).ok()?;
        table.is_legal(0, last).then_some(())?;
        let from = self.begin(alone);
        let least = self.least_missed(&from);
        Some(self.idea(&from, last, least))
    }

    /// Each list of moves is made, and its last is followed up as an idea is. None if a move is not legal.
    pub fn try_ideas(&mut self, view: &View, ideas: &[Vec<Action>], draws: u64) -> Result<Vec<Option<Tried>>, String> {
        let mut state = State::from_view(self.lib, view, 0)?;
        self.evaluator.read_lobby(&Table::new(self.lib, &mut state), view.seat);
        let tried = |moves: &Vec<Action>| {
            let mut tried = Tried::default();
            for draw in 0..draws {
                let mut line = self.try_once(state.alone(view.seat, derive(1, draw)), moves)?;
                tried.value += line.value / draws as f32;
                tried.ended_value += self.evaluate(&mut line.state, ActionKind::EndTurn) / draws as f32;
                if draw == 0 {
                    let table = Table::new(self.lib, &mut line.state);
                    tried.forecast = self.evaluator.predict(&table, ActionKind::EndTurn).forecast();
                    let followed = line.steps.iter().skip(1).map(|step| step.action);
                    tried.steps = moves.iter().copied().chain(followed).collect();
                }
            }
            Some(tried)
        };
        Ok(ideas.iter().map(tried).collect())
    }

    /// The `most` cards that add most to a refresh's worth, which is their gain times their chance.
    /// Chances are counted over that many real refreshes.
    pub fn finds(&mut self, view: &View, refreshes: u64, most: usize) -> Result<Vec<Find>, String> {
        let (lib, mut shops) = (self.lib, Vec::<Row<SHOP>>::new());
        let (mut gains, mut shown) = (vec![None; lib.cards.len()], vec![0u32; lib.cards.len()]);
        for lobby in 0..LOBBIES {
            let mut whole = State::from_view(lib, view, lobby)?;
            self.evaluator.read_lobby(&Table::new(lib, &mut whole), view.seat);
            let mut before = whole.alone(view.seat, 0);
            before.choices.clear();
            before.players[0].hand.truncate(HAND - 1);
            let enough = Table::new(lib, &mut before).refresh_price(0).amount + MINION_PRICE;
            before.players[0].gold = before.players[0].gold.max(enough);
            let (start, mut state) = (self.begin(before.clone()), before.clone());
            let least = self.least_missed(&start);
            for refresh in 0..refreshes / LOBBIES {
                state.rewind_to(&before);
                state.reseed(derive(lobby, refresh));
                let mut table = Table::new(lib, &mut state);
                table.pay_to_refresh(0);
                table.settle(0);
                let mut shop = Row::<SHOP>::new();
                for (at, id) in table.player(0).shop.into_iter().enumerate() {
                    let (card, buy) = (table.card(id).plain, Action::at(ActionKind::Buy, at));
                    if gains[card as usize].is_none() && table.is_legal(0, buy) {
                        let from = self.begin(table.s.clone());
                        gains[card as usize] = Some(self.idea(&from, buy, least).value - from.value);
                    }
                    if !shop.contains(&card) {
                        shop.push(card);
                        shown[card as usize] += 1;
                    }
                }
                shops.push(shop);
            }
        }
        let total = shops.len().max(1) as f32;
        let mut best: Vec<(f32, CardId)> =
            gains.iter().zip(0..).filter_map(|(gain, card)| Some(((*gain)?, card))).collect();
        best.retain(|found| shown[found.1 as usize] as f32 / total >= LEAST_CHANCE);
        let worth = |&(gain, card): &(f32, CardId)| gain * shown[card as usize] as f32;
        best.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
        let find = |(gain, card): (f32, CardId)| {
            shops.retain(|shop| !shop.contains(&card));
            let (chance, chance_so_far) = (shown[card as usize] as f32 / total, 1.0 - shops.len() as f32 / total);
            Find { card: lib.card(card).id.clone(), gain, chance, chance_so_far }
        };
        Ok(best.into_iter().take(most).map(find).collect())
    }

    /// What the text of that card in play brings from the end of this turn through the next, as the search plays it.
    pub fn yield_of(&mut self, view: &View, card: &str, draws: u64) -> Result<Yield, String> {
        let (lib, seat, mut sum) = (self.lib, view.seat, [0; 3]);
        for draw in 0..draws {
            let mut state = State::from_view(lib, view, draw)?;
            let mut table = Table::new(lib, &mut state);
            let in_play = |table: &Table| {
                let player = table.player(seat);
                player.board.iter().rev().chain(&player.effects).copied().find(|&id| table.card(id).id == card)
            };
            let Some(id) = in_play(&table) else { break };
            table.credit(seat, id, &mut sum, |table| {
                table.finish_round();
                true
            });
            if !table.is_acting(seat) || table.s.stage == Stage::Over {
                continue;
            }
            let mut moves = Vec::new();
            self.recruit(&mut Table::new(lib, &mut table.s.clone()), seat, draw, &mut moves);
            for action in moves.into_iter().filter(|action| action.kind != ActionKind::EndTurn) {
                if in_play(&table) != Some(id) || !table.is_legal(seat, action) {
                    break;
                }
                table.credit(seat, id, &mut sum, |table| table.step(seat, action).is_ok());
            }
        }
        let [stats, cards, gold] = sum.map(|sum| sum as f32 / draws.max(1) as f32);
        Ok(Yield { stats, cards, gold })
    }
}
