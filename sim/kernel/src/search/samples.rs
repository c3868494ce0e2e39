//! What the value network learns from: each seat as it left each shop, labelled by TD(λ).
//!
//! A fight's one result is mostly luck. So its expectation over many runs is backed up: the target gains the difference
//! between the mean value after those runs and the value after the real result, which is zero on average.

use serde::Deserialize;

use super::evaluator::{Evaluator, Prediction, certain_place, damage_of};
use super::features::{CardInput, HANDICAPS, SEAT_FEATURES, SEAT_INPUTS, scaled, usual_stats};
use super::order::at_turn_end;
use super::standings::LOBBY_INPUTS;
use super::value::{DAMAGE_UNIT, SCORES, ValueNet};
use crate::chance::derive;
use crate::combat::odds::Stand;
use crate::library::names::counter;
use crate::lobby::rounds::{LOST, WON};
use crate::recruit::action::ActionKind;
use crate::state::*;
use crate::table::Table;

/// A win, a tie, a loss, dying, killing, and the damage taken and dealt.
const FIGHT: usize = 7;
/// The chance of each place; the scores; the coming fight; the number alive; the turn; the search's value; the real place.
pub const LABELS: usize = SEATS + SCORES + FIGHT + 4;
/// The row of the sample; the chance of each place; the number alive; the lobby's inputs.
pub const AFTER_FIGHT: usize = 1 + SEATS + 1 + LOBBY_INPUTS;

/// `SampleSettings` in `sim/selfplay.py` explains each.
#[derive(Clone, Copy, Deserialize)]
pub struct SampleSettings {
    place_lambda: f32,
    score_lambda: f32,
    opponent_runs: u64,
    rival_runs: u64,
    damage_weight: f32,
    growth_weight: f32,
}

/// What the fights at a turn's end showed.
struct Ending {
    score: f32,
    wins: f32,
    fight: [f32; FIGHT],
    /// The mean chance of each place after the runs, and after the real fight.
    expected: [f32; SEATS],
    real: [f32; SEATS],
    /// The lobby after the real fight, and the number alive, if the seat lived.
    after: Option<([f32; LOBBY_INPUTS], usize)>,
    /// The next turn began with a gift, which this one has no part in.
    cut: bool,
}

struct Sample {
    turn: u16,
    life: i64,
    alive: usize,
    seat: [f32; SEAT_INPUTS],
    lobby: [f32; LOBBY_INPUTS],
    cards: Vec<CardInput>,
    prediction: Prediction,
    ending: Option<Ending>,
}

/// Flat arrays, sample after sample.
#[derive(Default)]
pub struct Samples {
    pub labels: Vec<f32>,
    /// The seat's inputs, and then the lobby's.
    pub seats: Vec<f32>,
    pub sizes: Vec<i64>,
    /// For each card: its place, and its id and those of two attachments.
    pub cards: Vec<u16>,
    pub features: Vec<f32>,
    pub after_fights: Vec<f32>,
}

pub struct Recorder<'a> {
    settings: SampleSettings,
    handicaps: [[f32; HANDICAPS]; SEATS],
    seats: Vec<(Evaluator<'a>, Vec<Sample>)>,
}

fn blend<const N: usize>(far: [f32; N], near: [f32; N], lambda: f32) -> [f32; N] {
    std::array::from_fn(|at| lambda * far[at] + (1.0 - lambda) * near[at])
}

impl<'a> Recorder<'a> {
    pub fn new(net: &'a ValueNet, settings: SampleSettings, handicaps: [[f32; HANDICAPS]; SEATS]) -> Self {
        Self { settings, handicaps, seats: (0..SEATS).map(|_| (Evaluator::new(net), Vec::new())).collect() }
    }

    pub fn evaluator(&mut self, seat: Seat) -> &mut Evaluator<'a> {
        &mut self.seats[seat as usize].0
    }

    pub fn begin_turn(&mut self, table: &Table, seat: Seat, gifted: bool) {
        let (evaluator, samples) = &mut self.seats[seat as usize];
        evaluator.read_lobby(table, seat);
        if let Some(ending) = samples.last_mut().and_then(|sample| sample.ending.as_mut()) {
            ending.cut = gifted;
        }
    }

    pub fn record(&mut self, alone: &Table, seat: Seat, leaving: ActionKind) -> Prediction {
        let (evaluator, samples) = &mut self.seats[seat as usize];
        let (prediction, life) = (evaluator.predict(alone, leaving), alone.life(0));
        let mut inputs = alone.describe_seat(0, leaving);
        inputs[SEAT_FEATURES - HANDICAPS..SEAT_FEATURES].copy_from_slice(&self.handicaps[seat as usize]);
        samples.push(Sample {
            turn: alone.s.turn,
            life,
            alive: evaluator.standings.alive(),
            seat: inputs,
            lobby: evaluator.standings.inputs(life),
            cards: alone.describe_cards(0, leaving),
            prediction,
            ending: None,
        });
        prediction
    }

    /// Fights every living seat against its opponent many times, and against each other rival a few times.
    pub fn spar(&mut self, table: &Table, seed: u64) {
        let (lib, living, settings) = (table.lib, table.living(), self.settings);
        let ready = |seat| {
            let alone = table.s.alone(seat, derive(seed, seat.into()));
            if table.is_acting(seat) || (table.player(seat).is_alive() && !table.is_replayed(seat)) {
                at_turn_end(lib, &alone, derive(!seed, seat.into()))
            } else {
                alone
            }
        };
        let needed =
            |seat: Seat| living.iter().any(|&other| other == seat || table.player(other).next_opponent == seat);
        let mut boards: Vec<Option<State>> = table.seats().map(|seat| needed(seat).then(|| ready(seat))).collect();
        let sizes: Vec<f32> = boards
            .iter_mut()
            .map(|board| board.as_mut().map_or(0.0, |board| scaled(Table::new(lib, board).fighting_stats(0))))
            .collect();
        // For each seat: its wins and its margin of damage, summed over its living rivals; and the runs of its own fight.
        let (mut totals, mut runs) = ([[0.0f32; 2]; SEATS], vec![Vec::new(); SEATS]);
        let cap = table.damage_cap(SEATS).min(20) as f32;
        for (seat, other) in living.iter().flat_map(|&seat| table.seats().map(move |other| (seat, other))) {
            let (paired, lives) = (table.player(seat).next_opponent == other, table.player(other).is_alive());
            let (Some(us), Some(them)) = (&boards[seat as usize], &boards[other as usize]) else { continue };
            let learns = !(table.is_replayed(seat) && (table.is_replayed(other) || !lives));
            if !learns || if lives { other <= seat } else { !paired } {
                continue;
            }
            let count = if paired { settings.opponent_runs } else { settings.rival_runs };
            let seed = derive(seed, u64::from(seat) << 8 | u64::from(other) << 16);
            Stand::between(us, them, living.len()).fight_each(lib, seed, 0..count, None, |_, outcome| {
                let [taken, dealt] = damage_of(outcome);
                let margin = ((dealt - taken) as f32 / cap).clamp(-1.5, 1.5);
                let edge = [(dealt - taken).signum() as f32 / 2.0, margin].map(|edge| edge / count as f32);
                if lives {
                    totals[seat as usize] = [0, 1].map(|at| totals[seat as usize][at] + edge[at]);
                    totals[other as usize] = [0, 1].map(|at| totals[other as usize][at] - edge[at]);
                }
                if paired {
                    runs[seat as usize].push([taken, dealt]);
                    runs[other as usize].push([dealt, taken]);
                }
            });
        }
        let (rivals, usual_size) = ((living.len() - 1) as f32, scaled(usual_stats(table.s.turn)));
        for seat in living {
            let ((evaluator, samples), runs) = (&mut self.seats[seat as usize], &mut runs[seat as usize]);
            let Some(sample) = samples.last_mut().filter(|sample| sample.turn == table.s.turn && !runs.is_empty())
            else {
                continue;
            };
            let [wins, margin] = totals[seat as usize].map(|total| total / rivals);
            // `scaled` is a quarter of log2.
            let growth = (2.77 * (sizes[seat as usize] - usual_size)).clamp(-3.0, 3.0);
            let foe = table.player(seat).next_opponent;
            let foe_life = if table.player(foe).is_alive() { table.life(foe) } else { i64::MAX };
            let mut fight = [0.0; FIGHT];
            for &[taken, dealt] in runs.iter() {
                let events =
                    [dealt > 0, dealt == taken, taken > 0, taken >= sample.life, dealt >= foe_life].map(f32::from);
                let observed = events.into_iter().chain([taken, dealt].map(|damage| damage as f32 / DAMAGE_UNIT));
                fight.iter_mut().zip(observed).for_each(|(mean, one)| *mean += one / runs.len() as f32);
            }
            let expected = evaluator.after_fights(&sample.prediction.trunk, sample.life, runs);
            let score = wins + settings.damage_weight * margin + settings.growth_weight * growth;
            sample.ending = Some(Ending { score, wins, fight, expected, real: expected, after: None, cut: false });
        }
    }

    /// Notes the real fights of that turn.
    pub fn conclude(&mut self, table: &Table, turn: u16) {
        for (seat, (evaluator, samples)) in table.seats().zip(&mut self.seats) {
            let Some(sample) = samples.last_mut().filter(|sample| sample.turn == turn) else { continue };
            let Some(ending) = &mut sample.ending else { continue };
            let result = table.counter(seat, counter::LAST_RESULT);
            let [taken, dealt] = [LOST, WON].map(|one| if result == one { table.player(seat).last_damage } else { 0 });
            ending.real = evaluator.after_fight(&sample.prediction.trunk, sample.life, [taken, dealt]);
            let standings = evaluator.standings.after_fight(dealt);
            ending.after = (sample.life > taken).then(|| (standings.inputs(sample.life - taken), standings.alive()));
        }
    }

    /// Labels the samples of a finished game, and adds them to `out`.
    pub fn label(&mut self, table: &Table, out: &mut Samples) {
        for (seat, (_, samples)) in table.seats().zip(&mut self.seats) {
            // What the samples after this one show: the places, the scores from that turn on, and that turn's fight.
            let mut places = certain_place(table.player(seat).place.into());
            let (mut scores, mut fight) = (None, [f32::NAN; FIGHT]);
            for sample in std::mem::take(samples).into_iter().rev() {
                let (prediction, row) = (sample.prediction.scores(), out.sizes.len());
                if let Some(ending) = &sample.ending {
                    if ending.cut {
                        (places, scores) =
                            (ending.real, Some(std::array::from_fn(|at| prediction[(at + 1).min(SCORES - 2)])));
                    } else if let Some((lobby, alive)) = ending.after {
                        out.after_fights
                            .extend([row as f32].iter().chain(&places).chain(&[alive as f32]).chain(&lobby));
                    }
                    places = std::array::from_fn(|at| places[at] + ending.expected[at] - ending.real[at]);
                    fight = ending.fight;
                }
                if sample.ending.is_some() || sample.turn == 0 {
                    let (score, wins) = sample.ending.as_ref().map_or((0.0, 0.0), |ending| (ending.score, ending.wins));
                    // A seat that is out keeps its last score.
                    let mut later = scores.unwrap_or([score; SCORES]);
                    later.rotate_right(1);
                    (later[0], later[SCORES - 1]) = (score, wins);
                    scores = Some(later);
                }
                let known = scores.unwrap_or(prediction);
                let fight = if sample.turn == 0 { [f32::NAN; FIGHT] } else { fight };
                let facts =
                    [sample.alive as f32, sample.turn.into(), sample.prediction.value, table.player(seat).place.into()];
                out.labels.extend(places.iter().chain(&known).chain(&fight).chain(&facts));
                out.seats.extend(sample.seat.iter().chain(&sample.lobby));
                out.sizes.push(sample.cards.len() as i64);
                for card in &sample.cards {
                    out.cards.extend([card.place.into()].iter().chain(&card.cards));
                    out.features.extend(card.features);
                }
                // The search picks what the network overrates, so each bootstrap is a little too hopeful. With one in
                // every shop, refreshing would look better than it is.
                if sample.ending.is_some() {
                    places = blend(places, sample.prediction.places, self.settings.place_lambda);
                    scores = Some(blend(known, prediction, self.settings.score_lambda));
                }
            }
        }
    }
}

impl Samples {
    pub fn append(&mut self, other: Self) {
        let first = self.after_fights.len();
        self.after_fights.extend(other.after_fights);
        self.after_fights[first..].iter_mut().step_by(AFTER_FIGHT).for_each(|row| *row += self.sizes.len() as f32);
        self.labels.extend(other.labels);
        self.seats.extend(other.seats);
        self.sizes.extend(other.sizes);
        self.cards.extend(other.cards);
        self.features.extend(other.features);
    }
}
