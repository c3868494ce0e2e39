//! Chooses the move in one View. Each candidate is made in games drawn from the View, the shop search finishes the
//! shop, and successive halving spends the work on the candidates that are still in the running.

use serde::Serialize;

use super::evaluator::{Forecast, damage_of};
use super::order::at_turn_end;
use super::shop::{Rated, ShopSearch};
use super::value::mean_place;
use crate::chance::derive;
use crate::combat::odds::Stand;
use crate::recruit::action::{Action, ActionKind};
use crate::state::*;
use crate::table::Table;
use crate::view::View;

/// The most plans that finish the shop in one draw.
const PLANS: usize = 12;
/// A fight takes about as long as this many values.
const VALUES_PER_FIGHT: u64 = 4;
/// No move drops out on fewer draws.
const LEAST_DRAWS: u64 = 3;
/// Roughly how much one draw's value varies if the shop has random results, and if only the fights do. A few draws say
/// little of their own spread, so this counts as one more of them.
const SHOP_SPREAD: f32 = 0.12;
const FIGHT_SPREAD: f32 = 0.03;
const FINALISTS: usize = 2;

#[derive(Serialize)]
pub struct Weighed {
    pub action: Action,
    /// `Weighed` in `sim/lookahead.py` explains these two.
    pub value: f32,
    pub mean_value: f32,
    pub place: f32,
    /// The coming fight, if the turn goes on as the search would play it.
    pub forecast: Forecast,
    /// The shop search would make this move unaided.
    pub planned: bool,
    /// What followed it in the first draw.
    pub then: Vec<Action>,
    #[serde(skip)]
    draws: Vec<Draw>,
    #[serde(skip)]
    halved: bool,
}

/// Where one draw of chance led.
#[derive(Clone, Copy)]
struct Draw {
    value: f32,
    /// The network's expected place, and what the value adds to it without the biases.
    place: f32,
    rest: f32,
    /// The place to show, less the network's.
    offset: f32,
    /// If the turn ended there: the places by which real fights promise more than the network did.
    surprise: Option<f32>,
    /// What those fights add to the value, against the other moves.
    fought: f32,
    /// Some move in the shop had a random result.
    random: bool,
}

impl Draw {
    fn usual_spread(&self) -> f32 {
        match self {
            Self { random: true, .. } => SHOP_SPREAD,
            Self { surprise: Some(_), .. } => FIGHT_SPREAD,
            _ => 0.0,
        }
    }
}

fn mean(values: impl Iterator<Item = f32>) -> Option<f32> {
    let (sum, count) = values.fold((0.0, 0u16), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f32::from(count))
}

impl Weighed {
    fn new(action: Action) -> Self {
        let (forecast, then, draws) = Default::default();
        Self { action, value: 0.0, mean_value: 0.0, place: 0.0, forecast, planned: false, then, draws, halved: false }
    }

    fn is_certain(&self) -> bool {
        self.draws.first().is_some_and(|draw| draw.usual_spread() == 0.0)
    }

    /// The standard error of this move's lead over another, from the draws that they share.
    fn error_against(&self, other: &Self) -> f32 {
        let uncertain = [self, other].into_iter().filter(|entry| !entry.is_certain());
        let Some(count) = uncertain.map(|entry| entry.draws.len()).min().filter(|&count| count > 0) else { return 0.0 };
        let value = |entry: &Self, at: usize| {
            let draw = entry.draws[at.min(entry.draws.len() - 1)];
            draw.value + draw.fought
        };
        let leads = || (0..count).map(|at| value(self, at) - value(other, at));
        let (lead, usual) =
            (mean(leads()).unwrap_or(0.0), self.draws[0].usual_spread().max(other.draws[0].usual_spread()));
        let squares: f32 = leads().map(|one| (one - lead) * (one - lead)).sum();
        (usual * usual + squares).sqrt() / count as f32
    }
}

/// What the root search is asked.
pub struct RootQuery<'q> {
    pub view: &'q View,
    /// Moves to weigh beside the search's own.
    pub requested: &'q [Action],
    /// What the next opponent may have, each a game of one seat.
    pub foes: &'q [State],
    /// About how many values to compute. Work is counted and not timed, so the answer is the same on any machine.
    pub budget: u64,
    pub seed: u64,
}

impl ShopSearch<'_> {
    /// Makes the move with the rivals in reach, as some cards need them, and then finishes the shop alone.
    /// The shop search imagines its chance by `seed`, and the state's own decides.
    fn follow_move(
        &mut self,
        mut state: State,
        seat: Seat,
        action: Action,
        seed: u64,
        made: &mut Vec<Action>,
    ) -> (State, ActionKind) {
        let mut table = Table::new(self.lib, &mut state);
        if table.s.turn == 0 {
            table.answer(seat, action.index);
            return (state.alone(seat, seed), ActionKind::EndTurn);
        }
        table.step_trusted(seat, action);
        let mut alone = State { chance: state.chance.clone(), ..state.alone(seat, seed) };
        self.use_shop(&mut Table::new(self.lib, &mut alone), 0, seed, PLANS, made);
        let (leaving, _) = self.leaving(&mut alone);
        made.push(Table::new(self.lib, &mut alone).leaving_move(0, leaving));
        (alone, leaving)
    }

    fn draw(&mut self, mut alone: State, leaving: ActionKind, foes: &[State], seed: u64) -> (Draw, Forecast) {
        let (value, random) = (self.evaluate(&mut alone, leaving), alone.chance.numbers_drawn() > 0);
        let mut table = Table::new(self.lib, &mut alone);
        let (prediction, life) = (self.evaluator.predict(&table, leaving), table.life(0));
        let place = mean_place(&prediction.places);
        let rest = prediction.value + self.params().place_weight * place;
        let offset = self.evaluator.expected_place(&prediction, life) - place;
        let fights =
            leaving != ActionKind::Refresh && !foes.is_empty() && table.s.turn > 0 && table.s.choices.is_empty();
        let surprise = fights.then(|| {
            table.order_as_usual(0);
            let (us, mut runs) = (at_turn_end(self.lib, table.s, seed), Vec::new());
            for (foe, number) in foes.iter().zip(0..) {
                let stand = Stand::between(&us, foe, self.evaluator.standings.alive());
                stand
                    .fight_each(self.lib, derive(seed, number), 0..2, None, |_, outcome| runs.push(damage_of(outcome)));
            }
            self.values += VALUES_PER_FIGHT * runs.len() as u64;
            place - mean_place(&self.evaluator.after_fights(&prediction.trunk, life, &mut runs))
        });
        (Draw { value, place, rest, offset, surprise, fought: 0.0, random }, prediction.forecast())
    }

    /// The believed opponent may be off, which moves all boards alike. So only the differences between them count.
    fn settle_values(&self, weighed: &mut [Weighed]) {
        let surprises = |entry: &Weighed| mean(entry.draws.iter().filter_map(|draw| draw.surprise));
        let usual = mean(weighed.iter().filter(|entry| !entry.halved).filter_map(surprises)).unwrap_or(0.0);
        let weight = self.params().fight_weight * self.params().place_weight;
        for entry in weighed {
            for draw in &mut entry.draws {
                draw.fought = draw.surprise.map_or(0.0, |surprise| weight * (surprise - usual));
            }
            entry.value = mean(entry.draws.iter().map(|draw| draw.value + draw.fought)).unwrap_or(f32::MIN);
            entry.place = mean(entry.draws.iter().map(|draw| draw.place - draw.rest - draw.fought)).unwrap_or(0.0);
            entry.mean_value = entry.value;
        }
    }

    /// Takes from each lead over the shop search's move what luck could explain. The best of several noisy values is
    /// mostly the luckiest, and its move is often a pointless purchase or sale.
    fn discount_luck(&self, weighed: &mut [Weighed]) {
        let Some(planned) = weighed.iter().position(|entry| entry.planned && !entry.draws.is_empty()) else { return };
        for at in (0..weighed.len()).filter(|&at| at != planned) {
            let lead = weighed[at].value - weighed[planned].value;
            if lead > 0.0 {
                let error = self.params().confidence * weighed[at].error_against(&weighed[planned]);
                let luck = error.min(lead + self.params().least_gain);
                weighed[at].value -= luck;
                weighed[at].place += luck;
            }
        }
    }

    /// Lists the moves that leave the shop, each with the way of leaving that it begins. `alone` is the seat's own game.
    fn leaving_moves(&mut self, table: &Table, seat: Seat, alone: &mut State) -> Vec<(Action, ActionKind)> {
        let mut leavings: Vec<(Action, ActionKind)> = Vec::new();
        for leaving in [self.leaving(alone).0, ActionKind::EndTurn, ActionKind::Freeze, ActionKind::Refresh] {
            let action = table.leaving_move(seat, leaving);
            let open = leaving != ActionKind::Refresh || table.can_refresh(seat);
            if open && table.is_legal(seat, action) && leavings.iter().all(|other| other.0 != action) {
                leavings.push((action, leaving));
            }
        }
        leavings
    }

    /// Returns what `next_move` does, and up to `most` first moves, best first, each with the value of its best idea.
    pub fn rate_moves(&mut self, table: &Table, seat: Seat, seed: u64, most: usize) -> (Rated, Vec<Rated>) {
        self.evaluator.read_lobby(table, seat);
        let (line, mut rated) = self.plan_and_rate(table.s.alone(seat, seed), 2 * most);
        let mut start = self.begin(table.s.alone(seat, seed));
        for (action, leaving) in self.leaving_moves(table, seat, &mut start.state) {
            rated.push((action, self.evaluate(&mut start.state, leaving)));
        }
        rated.sort_by(|one, other| other.1.total_cmp(&one.1));
        let firsts = rated.iter().enumerate().filter(|&(at, one)| rated[..at].iter().all(|other| other.0 != one.0));
        (self.first_move(table, seat, seed, line), firsts.map(|(_, &one)| one).take(most).collect())
    }

    /// Weighs the search's likeliest moves and the requested ones, as far as both the View and the kernel allow them.
    pub fn weigh(
        &mut self,
        &RootQuery { view, requested, foes, budget, seed }: &RootQuery,
    ) -> Result<Vec<Weighed>, String> {
        let (lib, seat, params) = (self.lib, view.seat, self.params());
        let drawn = |number| State::from_view(lib, view, derive(seed, number));
        let mut first = drawn(0)?;
        let table = Table::new(lib, &mut first);
        if !table.is_acting(seat) {
            return Ok(Vec::new());
        }
        let foes = if params.fight_weight * params.place_weight > 0.0 { foes } else { &[] };
        let allowed = |action: &Action| view.legal.contains(action) && table.is_legal(seat, *action);
        let (planned, _) = self.next_move(&table, seat, seed);
        let mut start = self.begin(table.s.alone(seat, seed));
        // Biases choose among moves, and what they make of the seat as it stands is no part of its worth.
        let standing = start.value - self.plain_value;

        // The network has learned what a fresh shop is worth, which is better than any sample of them.
        let mut leavings = self.leaving_moves(&table, seat, &mut start.state);
        leavings.retain(|(action, _)| allowed(action));
        let most = (budget / params.values_per_move).clamp(2, params.root_moves.max(2)) as usize;
        let mut proposed = vec![planned];
        for action in self.ideas(&mut start, 4 * most).iter().map(|idea| idea.steps[0].action).filter(allowed) {
            if !proposed.contains(&action) && (proposed.len() < most || action.kind == ActionKind::Choose) {
                proposed.push(action);
            }
        }
        let mut weighed: Vec<Weighed> = leavings.iter().map(|leaving| Weighed::new(leaving.0)).collect();
        for action in proposed.iter().chain(requested).copied().filter(allowed) {
            let leaves = matches!(action.kind, ActionKind::Move | ActionKind::Refresh);
            if !leaves && weighed.iter().all(|other| other.action != action) {
                weighed.push(Weighed::new(action));
            }
        }

        weighed.iter_mut().for_each(|entry| entry.planned = entry.action == planned);

        let (spent, mut halvings) = (self.values, 0);
        for number in 0..params.most_draws.max(1) {
            let (mut state, before) = (if number == 0 { first.clone() } else { drawn(number)? }, self.values);
            state.reseed(derive(!seed, number));
            state.chance.key_by_move();
            for (at, entry) in weighed.iter_mut().enumerate().filter(|(_, entry)| !entry.halved && !entry.is_certain())
            {
                let (mut state, mut made) = (state.clone(), Vec::new());
                let (alone, leaving) = match leavings.get(at) {
                    Some(&(_, leaving)) => (state.alone(seat, seed), leaving),
                    None if Table::new(lib, &mut state).is_legal(seat, entry.action) => {
                        self.follow_move(state, seat, entry.action, seed, &mut made)
                    }
                    None => continue,
                };
                let (draw, forecast) = self.draw(alone, leaving, foes, derive(!seed, number));
                if entry.draws.is_empty() {
                    (entry.then, entry.forecast) = (made, forecast);
                }
                entry.draws.push(draw);
            }
            self.settle_values(&mut weighed);
            if weighed.iter().all(|entry| entry.halved || entry.is_certain())
                || 2 * self.values - before - spent > budget
            {
                break;
            }
            // After each third of the work, the worse half drops out.
            if 3 * (self.values - spent) > (halvings + 1) * budget && number + 1 >= LEAST_DRAWS {
                halvings += 1;
                let mut running: Vec<&mut Weighed> = weighed.iter_mut().filter(|entry| !entry.halved).collect();
                running.sort_by(|one, other| other.value.total_cmp(&one.value));
                let kept = running.len().div_ceil(2).max(FINALISTS);
                running.into_iter().skip(kept).for_each(|entry| entry.halved = !entry.planned);
            }
        }
        self.discount_luck(&mut weighed);
        // A move that dropped out has had fewer draws, and must not win on their luck.
        let running = weighed.iter().filter(|entry| !entry.halved && !entry.draws.is_empty());
        let Some(best) = running.max_by(|one, other| one.value.total_cmp(&other.value)) else { return Ok(Vec::new()) };
        let bar = best.value - params.least_gain;
        let rest = mean(best.draws.iter().map(|draw| draw.rest + draw.offset)).unwrap_or(0.0);
        // The best move has the expected place, and each other one lies some way behind it.
        let (first, last) = (best.place, self.evaluator.standings.alive() as f32);
        for entry in &mut weighed {
            let luck = if entry.halved { (entry.value - bar).max(0.0) } else { 0.0 };
            (entry.value, entry.mean_value) = (entry.value - luck - standing, entry.mean_value - standing);
            let behind = match start.state.turn {
                // The network has learned each hero's place from whole games, where it underrates a single move.
                0 => mean(entry.draws.iter().map(|draw| draw.place + draw.offset))
                    .map_or(0.0, |own| own - first - rest)
                    .max(0.0),
                _ => params.places_per_value * (entry.place + luck - first),
            };
            entry.place = (first + rest + behind).clamp(1.0, last);
        }
        Ok(weighed)
    }
}
