//! Runs the value network on one seat again and again, and caches what a move leaves unchanged.

use multiversion::multiversion;
use serde::Serialize;

use super::arithmetic::*;
use super::correction::Correction;
use super::features::*;
use super::standings::{EQUAL_RIVALS, LOBBY_INPUTS, Standings};
use super::value::*;
use crate::combat::Outcome;
use crate::recruit::action::ActionKind;
use crate::state::*;
use crate::table::Table;

const CARDS_KEPT: usize = 128;
const VALUES_KEPT: usize = 1024;
/// Where the chance of dying stands among the outputs for the coming fight, which follow those for the places.
const LETHAL_TAKEN: usize = 3;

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

#[inline(always)]
fn chance(logit: f32) -> f32 {
    softmax::<2>(&[logit, 0.0], 2)[0]
}

impl Prediction {
    pub fn scores(&self) -> [f32; SCORES] {
        std::array::from_fn(|at| self.trunk[HIDDEN + at])
    }

    pub fn forecast(&self) -> Forecast {
        let fight = &self.outputs[SEATS..];
        let [win, tie, loss] = softmax(fight, 3);
        let [damage_taken, damage_dealt] = [fight[5], fight[6]].map(|damage| damage.max(0.0) * DAMAGE_UNIT);
        let (lethal_taken, lethal_dealt) = (chance(fight[LETHAL_TAKEN]).min(loss), chance(fight[4]).min(win));
        Forecast { win, tie, loss, lethal_taken, lethal_dealt, damage_taken, damage_dealt }
    }
}

/// The first inputs of a turn and their sums. Later ones add only where they differ.
struct Base {
    seat: [f32; SEAT_FEATURES],
    life: i64,
    lobby: [f32; LOBBY_INPUTS],
    whole: [f32; SEAT_LANE],
    head: [f32; HEAD[0]],
    /// The counters of the last seat evaluated, and `whole` with their part added. Few moves change a counter.
    counters: Counters,
    counted: [f32; SEAT_LANE],
}

pub struct Evaluator<'a> {
    pub net: &'a ValueNet,
    /// The network's own, unless training has nudged it for this seat.
    pub correction: Correction,
    pub standings: Standings,
    base: Option<Base>,
    /// Each card's lane, without its relations to the others.
    card_keys: [u64; CARDS_KEPT],
    cards: Vec<Lane<WIDTH>>,
    /// A transposition table: the value, and the score of the coming fight.
    values: Vec<(u64, [f32; 2])>,
    /// The cards of the seat under way, and their lanes between the two passes over them.
    owned: Vec<Owned>,
    lanes: Vec<Lane<WIDTH>>,
}

#[inline(always)]
fn less<const N: usize>(mut now: [f32; N], before: &[f32; N]) -> [f32; N] {
    now.iter_mut().zip(before).for_each(|(now, before)| *now -= before);
    now
}

/// Writes a card's lane with its relations into `lane`, and adds `share` of it to the sum over cards.
#[multiversion(targets("x86_64+avx512f+fma", "x86_64+avx2+fma"))]
#[inline(never)]
fn relate(
    lane: &mut [f32; WIDTH],
    whole: &mut [f32; WIDTH],
    alone: &[f32; WIDTH],
    rows: [(&[f32; WIDTH], f32); 3],
    share: f32,
) {
    let [(one, first), (two, second), (three, third)] = rows;
    for at in 0..WIDTH {
        lane[at] = three[at].mul_add(third, two[at].mul_add(second, one[at].mul_add(first, alone[at])));
        whole[at] = relu(lane[at]).mul_add(share, whole[at]);
    }
}

/// Sums the cards' lanes once each knows the `context`, which is what the whole seat adds to it.
#[multiversion(targets("x86_64+avx512f+fma", "x86_64+avx2+fma"))]
#[inline(never)]
fn sum_in_context(sum: &mut [f32; WIDTH], lanes: &[Lane<WIDTH>], context: &[f32; WIDTH]) {
    *sum = [0.0; WIDTH];
    for Lane(card) in lanes {
        for at in 0..WIDTH {
            sum[at] = relu(card[at] + context[at]).mul_add(SHARE, sum[at]);
        }
    }
}

impl Evaluator<'_> {
    /// Sums what the seat's numbers and the lobby add to the sum over cards, and to the head's first layer.
    #[inline(always)]
    fn read_seat(&mut self, table: &Table, leaving: ActionKind) -> ([f32; SEAT_LANE], [f32; HEAD[0]]) {
        let (net, seat, life) = (self.net, table.describe_numbers(0, leaving), table.life(0));
        let (lobby_seat, lobby_head) = (&net.seat[SEAT_INPUTS..], &net.head[TRUNK..]);
        let base = self.base.get_or_insert_with(|| {
            let (lobby, mut whole, mut head) = (self.standings.inputs(life), [0.0; SEAT_LANE], [0.0; HEAD[0]]);
            add_product(&mut whole, &seat, &net.seat);
            add_product(&mut whole, &lobby, lobby_seat);
            add_product(&mut head, &lobby, lobby_head);
            Base { seat, life, lobby, whole, head, counters: [0; _], counted: whole }
        });
        let counters = net.counters_read(&table.player(0).counters);
        if base.counters != counters {
            (base.counters, base.counted) = (counters, base.whole);
            add_product(&mut base.counted, &describe_counters(&counters), &net.seat[SEAT_FEATURES..]);
        }
        let (mut direct, mut head) = (base.counted, base.head);
        add_product(&mut direct, &less(seat, &base.seat), &net.seat);
        if life != base.life {
            let change = less(self.standings.inputs(life), &base.lobby);
            add_product(&mut direct, &change, lobby_seat);
            add_product(&mut head, &change, lobby_head);
        }
        (direct, head)
    }

    /// Works out each card's lane, and adds the cards in play to `whole`.
    #[inline(always)]
    fn read_cards(&mut self, table: &Table, whole: &mut [f32; WIDTH]) {
        let (net, kinship) = (self.net, table.kinship(0));
        let row = |card: CardId, place: usize| &net.cards[net.rows[card as usize] * (PLACES + 1) + place].0;
        self.lanes.resize(self.lanes.len().max(self.owned.len()), Lane([0.0; WIDTH]));
        for (card, Lane(lane)) in self.owned.iter().zip(&mut self.lanes) {
            let (place, slot) = (card.place as usize, card.key as usize % CARDS_KEPT);
            let (weights, Lane(alone)) = (&net.card_features[place * CARD_FEATURES..], &mut self.cards[slot]);
            if std::mem::replace(&mut self.card_keys[slot], card.key) != card.key {
                let input = table.describe_card(card);
                *alone = *row(input.cards[0], place);
                add_product(alone, &input.features, weights);
                for &attached in input.cards[1..].iter().filter(|&&attached| attached != NO_CARD) {
                    add(alone, row(attached, PLACES), 1.0);
                }
            }
            // A card has one twin or more than one, and never both.
            let [size, kin, twin, twins] = table.relations(card.id, &kinship);
            let weight = |at: usize| &weights[FIRST_RELATION + at].0;
            let rows = [(weight(0), size), (weight(1), kin), (weight(2 + twins as usize), twin + twins)];
            relate(lane, whole, alone, rows, if card.place <= IN_EFFECT { SHARE } else { 0.0 });
        }
    }
}

/// Lists the seat's cards for the forward pass, and returns the seat's key in the transposition table.
#[multiversion(targets("x86_64+avx2+bmi2"))]
fn list_cards(evaluator: &mut Evaluator, table: &Table, leaving: ActionKind) -> u64 {
    table.owned(0, leaving, &mut evaluator.owned);
    let seat_key = table.seat_key(0, leaving, &evaluator.net.counters_read(&table.player(0).counters));
    evaluator.owned.iter().fold(seat_key, |sum, card| sum.wrapping_add(card.key))
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+fma+popcnt+bmi1", "x86_64+avx2+fma+popcnt+bmi1"))]
fn forward(evaluator: &mut Evaluator, table: &Table, leaving: ActionKind) -> Prediction {
    let (mut direct, head) = evaluator.read_seat(table, leaving);
    let (whole, direct) = direct.split_first_chunk_mut::<WIDTH>().expect("the scores follow the sum over cards");
    evaluator.read_cards(table, whole);
    rectify(whole);

    let Evaluator { net, correction, standings, owned, lanes, .. } = evaluator;
    let (mut context, mut sum, mut trunk) = ([0.0; WIDTH], [0.0; WIDTH], net.trunk_bias.0);
    add_half_product(&mut context, whole, &net.context);
    add_half_product(&mut trunk, whole, &net.trunk);
    let (board, rest) = lanes[..owned.len()].split_at(table.player(0).board.len());
    for (part, cards) in [(1, board), (2, rest)] {
        sum_in_context(&mut sum, cards, &context);
        add_half_product(&mut trunk, &sum, &net.trunk[part * WIDTH..]);
    }
    let (hidden, scores) = trunk.split_last_chunk_mut::<SCORES>().expect("the scores end the trunk");
    rectify(hidden);
    scores.iter_mut().zip(direct).for_each(|(score, direct)| *score += *direct);
    add_narrow_product(scores, hidden.first_chunk::<HIDDEN>().expect("the hidden layer begins it"), &net.scores);
    let scores = *scores;

    let outputs = net.outputs(&trunk, head);
    let places = softmax(&outputs, standings.alive());
    let stakes = &net.stakes[usize::from(table.s.turn).min(net.stakes.len() - 1)].0;
    let score: f32 = scores.iter().zip(stakes).map(|(score, stake)| score * stake).sum();
    let value = net.params.shaping * score - net.params.place_weight * mean_place(&places)
        + correction.of(table.s.turn, table.bias_features(0, leaving), &scores, chance(outputs[SEATS + LETHAL_TAKEN]));
    Prediction { value, places, trunk, outputs }
}

#[multiversion(targets("x86_64+avx512f+fma", "x86_64+avx2+fma"))]
fn places_given(net: &ValueNet, trunk: &[f32; TRUNK], lobby: &[f32; LOBBY_INPUTS], alive: usize) -> [f32; SEATS] {
    let mut head = [0.0; HEAD[0]];
    add_product(&mut head, lobby, &net.head[TRUNK..]);
    softmax(&net.outputs(trunk, head), alive)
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
        let (cards, values) = (vec![Lane([0.0; WIDTH]); CARDS_KEPT], vec![(0, [0.0; 2]); VALUES_KEPT]);
        Self { net, correction: net.correction, standings, base, card_keys: [0; _], cards, values, owned, lanes }
    }

    /// Reads the rivals' standings. The search runs in a game of one seat, which does not have them.
    pub fn read_lobby(&mut self, table: &Table, seat: Seat) {
        (self.standings, self.base) = (table.standings_for(seat), None);
        self.values.fill((0, [0.0; 2]));
    }

    /// Predicts the outcome for seat 0 of a game of one seat, if it now leaves its shop in that way.
    pub fn predict(&mut self, table: &Table, leaving: ActionKind) -> Prediction {
        list_cards(self, table, leaving);
        forward(self, table, leaving)
    }

    /// Returns that prediction's value and its score of the coming fight, from the transposition table if it is there.
    pub fn evaluate(&mut self, table: &Table, leaving: ActionKind) -> [f32; 2] {
        let key = list_cards(self, table, leaving);
        if self.values[key as usize % VALUES_KEPT].0 != key {
            let prediction = forward(self, table, leaving);
            self.values[key as usize % VALUES_KEPT] = (key, [prediction.value, prediction.trunk[HIDDEN]]);
        }
        self.values[key as usize % VALUES_KEPT].1
    }

    /// Returns the place to show for that prediction, which is the expected place among equal rivals.
    pub fn expected_place(&self, prediction: &Prediction, life: i64) -> f32 {
        let mut lobby = self.standings.inputs(life);
        lobby[EQUAL_RIVALS] = 1.0;
        let place = mean_place(&places_given(self.net, &prediction.trunk, &lobby, self.standings.alive()));
        // A player who dies now finishes behind every rival who cannot.
        place.max(1.0 + prediction.forecast().lethal_taken * self.standings.safe_rivals().max(1) as f32)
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
