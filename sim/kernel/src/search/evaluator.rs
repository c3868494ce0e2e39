//! Runs the value network on one seat again and again, and caches what a move leaves unchanged.

use multiversion::multiversion;
use serde::Serialize;

use super::correction::Correction;
use super::features::*;
use super::standings::{LOBBY_INPUTS, Standings};
use super::value::*;
use crate::combat::Outcome;
use crate::recruit::action::ActionKind;
use crate::state::*;
use crate::table::Table;

const CARDS_KEPT: usize = 128;
const VALUES_KEPT: usize = 512;

/// The coming fight, in the form of a scene's odds.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Forecast {
    pub win: f32,
    pub tie: f32,
    pub loss: f32,
    pub lethal_taken: f32,
    pub lethal_dealt: f32,
    pub damage_taken: f32,
    pub damage_dealt: f32,
}

/// The network's outputs for a seat.
#[derive(Clone, Copy)]
pub struct Prediction {
    pub value: f32,
    pub places: [f32; SEATS],
    pub trunk: [f32; TRUNK],
    outputs: [f32; OUTPUTS],
}

impl Prediction {
    pub fn scores(&self) -> [f32; SCORES] {
        std::array::from_fn(|at| self.trunk[HIDDEN + at])
    }

    pub fn forecast(&self) -> Forecast {
        let fight = &self.outputs[SEATS..];
        let [win, tie, loss] = softmax(fight, 3);
        let chance = |logit: f32| softmax::<2>(&[logit, 0.0], 2)[0];
        let [damage_taken, damage_dealt] = [fight[5], fight[6]].map(|damage| damage.max(0.0) * DAMAGE_UNIT);
        let (lethal_taken, lethal_dealt) = (chance(fight[3]).min(loss), chance(fight[4]).min(win));
        Forecast { win, tie, loss, lethal_taken, lethal_dealt, damage_taken, damage_dealt }
    }
}

/// The first inputs of a turn and their sums. Later ones add only where they differ.
struct Base {
    seat: [f32; SEAT_INPUTS],
    life: i64,
    lobby: [f32; LOBBY_INPUTS],
    whole: [f32; SEAT_LANE],
    head: [f32; HEAD[0]],
}

pub struct Evaluator<'a> {
    pub net: &'a ValueNet,
    /// The network's own, unless training has nudged it for this seat.
    pub correction: Correction,
    pub standings: Standings,
    base: Option<Base>,
    /// Each card's lane, without its relations to the others.
    cards: Vec<(u64, Lane<WIDTH>)>,
    /// A transposition table: the value, and the score of the coming fight.
    values: Vec<(u64, [f32; 2])>,
    /// The cards of the seat under way, and their lanes between the two passes over them.
    owned: Vec<Owned>,
    lanes: Vec<Lane<WIDTH>>,
}

#[inline(always)]
fn less<const N: usize>(now: &[f32; N], before: &[f32; N]) -> [f32; N] {
    std::array::from_fn(|at| now[at] - before[at])
}

#[multiversion(targets("x86_64+avx512f+fma", "x86_64+avx2+fma"))]
fn forward(evaluator: &mut Evaluator, table: &Table, leaving: ActionKind) -> Prediction {
    let seat = &table.describe_seat(0, leaving);
    let Evaluator { net, correction, standings, base, cards, owned, lanes, .. } = evaluator;
    let life = table.life(0);
    let (lobby_seat, lobby_head) = (&net.seat[SEAT_INPUTS..], &net.head[TRUNK..]);
    if base.is_none() {
        let lobby = standings.inputs(life);
        let whole = product(product([0.0; SEAT_LANE], seat, &net.seat), &lobby, lobby_seat);
        *base = Some(Base { seat: *seat, life, lobby, whole, head: product([0.0; HEAD[0]], &lobby, lobby_head) });
    }
    let base = base.as_ref().expect("it was just made");
    let (mut direct, mut head) = (product(base.whole, &less(seat, &base.seat), &net.seat), base.head);
    if life != base.life {
        let change = less(&standings.inputs(life), &base.lobby);
        (direct, head) = (product(direct, &change, lobby_seat), product(head, &change, lobby_head));
    }

    let lane = |card: CardId, place: usize| &net.cards[net.rows[card as usize] * (PLACES + 1) + place].0;
    let mut whole: [f32; WIDTH] = std::array::from_fn(|at| direct[at]);
    let kinship = table.kinship(0);
    lanes.clear();
    for card in owned.iter() {
        let (place, kept) = (card.place as usize, &mut cards[card.key as usize % CARDS_KEPT]);
        let weights = &net.card_features[place * CARD_FEATURES..];
        if kept.0 != card.key {
            let input = table.describe_card(card);
            let mut sum = product(*lane(input.cards[0], place), &input.features, weights);
            for &attached in input.cards[1..].iter().filter(|&&attached| attached != NO_CARD) {
                add(&mut sum, lane(attached, PLACES), 1.0);
            }
            *kept = (card.key, Lane(sum));
        }
        let mut sum = kept.1.0;
        for (&relation, weight) in table.relations(card.id, &kinship).iter().zip(&weights[FIRST_RELATION..]) {
            if relation != 0.0 {
                add(&mut sum, &weight.0, relation);
            }
        }
        if card.place <= IN_EFFECT {
            add(&mut whole, &relu(sum), SHARE);
        }
        lanes.push(Lane(sum));
    }
    let whole = relu(whole);
    let context = product([0.0; WIDTH], &whole, &net.context);
    let mut trunk = product(net.trunk[3 * WIDTH].0, &whole, &net.trunk);
    let (board, rest) = lanes.split_at(table.player(0).board.len());
    for (part, cards) in [(1, board), (2, rest)] {
        let mut sum = [0.0; WIDTH];
        for Lane(card) in cards {
            add(&mut sum, &relu(std::array::from_fn(|at| card[at] + context[at])), SHARE);
        }
        trunk = product(trunk, &sum, &net.trunk[part * WIDTH..]);
    }
    let hidden: [f32; HIDDEN] = relu(std::array::from_fn(|at| trunk[at]));
    let scores = product(std::array::from_fn(|at| trunk[HIDDEN + at] + direct[WIDTH + at]), &hidden, &net.scores);
    trunk[..HIDDEN].copy_from_slice(&hidden);
    trunk[HIDDEN..].copy_from_slice(&scores);

    let outputs = net.outputs(&trunk, head);
    let places = softmax(&outputs, standings.alive());
    let stakes = &net.stakes[usize::from(table.s.turn).min(net.stakes.len() - 1)].0;
    let score: f32 = scores.iter().zip(stakes).map(|(score, stake)| score * stake).sum();
    let value = net.params.shaping * score - net.params.place_weight * mean_place(&places)
        + correction.of(table.s.turn, table.bias_features(0, leaving), &scores);
    Prediction { value, places, trunk, outputs }
}

#[multiversion(targets("x86_64+avx512f+fma", "x86_64+avx2+fma"))]
fn places_given(net: &ValueNet, trunk: &[f32; TRUNK], lobby: &[f32; LOBBY_INPUTS], alive: usize) -> [f32; SEATS] {
    softmax(&net.outputs(trunk, product([0.0; HEAD[0]], lobby, &net.head[TRUNK..])), alive)
}

/// The damage that seat 0 takes, and the damage that it deals.
pub fn damage_of(outcome: Outcome) -> [i64; 2] {
    [1, 0].map(|winner| if outcome.winner == Some(winner) { outcome.damage } else { 0 })
}

pub fn certain_place(place: usize) -> [f32; SEATS] {
    std::array::from_fn(|at| f32::from(at + 1 == place))
}

impl<'a> Evaluator<'a> {
    pub fn new(net: &'a ValueNet) -> Self {
        let (standings, base, owned, lanes) = Default::default();
        let (cards, values) = (vec![(0, Lane([0.0; WIDTH])); CARDS_KEPT], vec![(0, [0.0; 2]); VALUES_KEPT]);
        Self { net, correction: net.correction, standings, base, cards, values, owned, lanes }
    }

    /// Reads the rivals' standings. The search runs in a game of one seat, which does not have them.
    pub fn read_lobby(&mut self, table: &Table, seat: Seat) {
        (self.standings, self.base) = (table.standings_for(seat), None);
        self.values.fill((0, [0.0; 2]));
    }

    /// Predicts the outcome for seat 0 of a game of one seat, if it now leaves its shop in that way.
    pub fn predict(&mut self, table: &Table, leaving: ActionKind) -> Prediction {
        table.owned(0, leaving, &mut self.owned);
        forward(self, table, leaving)
    }

    /// Returns that prediction's value and its score of the coming fight, from the transposition table if it is there.
    pub fn evaluate(&mut self, table: &Table, leaving: ActionKind) -> [f32; 2] {
        table.owned(0, leaving, &mut self.owned);
        let key = self.owned.iter().fold(table.seat_key(0, leaving), |sum, card| sum.wrapping_add(card.key));
        if self.values[key as usize % VALUES_KEPT].0 != key {
            let prediction = forward(self, table, leaving);
            self.values[key as usize % VALUES_KEPT] = (key, [prediction.value, prediction.trunk[HIDDEN]]);
        }
        self.values[key as usize % VALUES_KEPT].1
    }

    /// Predicts each place for a seat of that trunk and life, once its fight has cost and dealt that damage.
    pub fn after_fight(&self, trunk: &[f32; TRUNK], life: i64, [taken, dealt]: [i64; 2]) -> [f32; SEATS] {
        let standings = self.standings.after_fight(dealt);
        if life <= taken {
            return certain_place(standings.alive());
        }
        places_given(self.net, trunk, &standings.inputs(life - taken), standings.alive())
    }

    /// Averages `after_fight` over the damage of several fights.
    pub fn after_fights(&self, trunk: &[f32; TRUNK], life: i64, fights: &mut [[i64; 2]]) -> [f32; SEATS] {
        fights.sort_unstable();
        let mut mean = [0.0; SEATS];
        for alike in fights.chunk_by(PartialEq::eq) {
            let (places, share) = (self.after_fight(trunk, life, alike[0]), alike.len() as f32 / fights.len() as f32);
            mean.iter_mut().zip(places).for_each(|(mean, chance)| *mean += share * chance);
        }
        mean
    }
}
