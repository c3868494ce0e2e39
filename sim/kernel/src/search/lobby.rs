//! Sets up and plays one lobby for the arena or the trainer, and records it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::bias::{Exploration, ValueBias};
use super::correction::{Correction, Named};
use super::evaluator::{Evaluator, Forecast};
use super::head_start::HeadStart;
use super::order::at_turn_end;
use super::samples::{Recorder, SampleSettings, Samples};
use super::selfplay::{Agents, Observer};
use super::shop::ShopSearch;
use super::value::ValueNet;
use crate::chance::derive;
use crate::library::names::{counter, flag};
use crate::library::{Kind, Library};
use crate::lobby::opponents::Opponents;
use crate::recruit::action::ActionKind;
use crate::state::*;
use crate::table::Table;
use crate::view::SideView;
use crate::view::position::Position;

/// `sim/selfplay.py` explains the fields of these two.
#[derive(Deserialize)]
pub struct SeatOrder {
    net: Option<usize>,
    replays: bool,
    noise: f32,
    build_types: u64,
    build_bonus: f32,
    tier_bonus: f32,
    head_start: Option<HeadStart>,
    biases: Vec<ValueBias>,
    nudge: Vec<Named>,
}

#[derive(Deserialize)]
pub struct LobbyOrder {
    seed: u64,
    seats: [SeatOrder; SEATS],
    types: u64,
    replayed_from_turn: u16,
    start: Option<Position>,
    extra_armor: i64,
}

#[derive(Serialize)]
pub struct TurnRecord {
    turn: u16,
    tier: u8,
    life: i64,
    stats: i64,
    /// What the seat's own network predicted as the turn ended.
    expected_place: f32,
    forecast: Forecast,
    /// As the counter `LAST_RESULT`.
    result: i64,
    side: Option<SideView>,
}

#[derive(Default, Serialize)]
pub struct SeatRecord {
    place: u8,
    hero: String,
    /// The type of which its last board had the most, if it had three.
    build: Option<String>,
    /// The type that it was made to play.
    forced: Option<String>,
    /// The plain ids of its last board.
    board: Vec<String>,
    /// The trinkets and Timewarp minions that it ever had.
    offers: Vec<String>,
    values: u64,
    turns: Vec<TurnRecord>,
}

pub struct LobbyRunner<'a> {
    pub lib: &'a Library,
    pub nets: &'a [&'a ValueNet],
    pub opponents: Option<&'a Arc<Opponents>>,
    /// With these, the first network labels every searching seat's samples.
    pub sampling: Option<SampleSettings>,
    pub keep_sides: bool,
}

struct RecordKeeper<'a> {
    runner: &'a LobbyRunner<'a>,
    order: &'a LobbyOrder,
    seed: u64,
    turn: u16,
    recorder: Option<Recorder<'a>>,
    /// Without a recorder, each seat's own network makes the predictions for its record.
    evaluators: [Option<Evaluator<'a>>; SEATS],
    records: [SeatRecord; SEATS],
}

impl Observer for RecordKeeper<'_> {
    fn beginning(&mut self, table: &mut Table, seat: Seat) {
        self.turn = table.s.turn;
        let gifted = self.order.seats[seat as usize].head_start.as_ref().is_some_and(|start| start.turn == self.turn);
        self.recorder.iter_mut().for_each(|recorder| recorder.begin_turn(table, seat, gifted));
        self.evaluators[seat as usize].iter_mut().for_each(|evaluator| evaluator.read_lobby(table, seat));
    }

    fn leaving(&mut self, alone: &Table, seat: Seat, leaving: ActionKind) {
        let recorded = self.recorder.as_mut().map(|recorder| recorder.record(alone, seat, leaving));
        if leaving == ActionKind::Refresh || self.turn == 0 {
            return;
        }
        let evaluator = match (&mut self.recorder, &mut self.evaluators[seat as usize]) {
            (Some(recorder), _) => recorder.evaluator(seat),
            (_, Some(own)) => own,
            _ => return,
        };
        let prediction = recorded.unwrap_or_else(|| evaluator.predict(alone, leaving));
        let (record, player) = (&mut self.records[seat as usize], alone.player(0));
        record.turns.push(TurnRecord {
            turn: self.turn,
            tier: player.tier,
            life: alone.life(0),
            stats: alone.fighting_stats(0),
            expected_place: evaluator.expected_place(&prediction, alone.life(0)),
            forecast: prediction.forecast(),
            result: 0,
            side: None,
        });
        record.board = player.board.iter().map(|&id| alone.lib.card(alone.card(id).plain).id.clone()).collect();
        let kin = |tribe: &u64| alone.of_type(&player.board, *tribe);
        record.build = flag::each(alone.s.types).max_by_key(kin).filter(|tribe| kin(tribe) >= 3).map(flag::name);
        for id in player.units().filter(|&id| alone[id].zone != Zone::Shop) {
            let card = alone.lib.card(alone.card(id).plain);
            if (card.kind == Kind::Trinket || card.flags & flag::TIMEWARPED != 0) && !record.offers.contains(&card.id) {
                record.offers.push(card.id.clone());
            }
        }
    }

    fn fighting(&mut self, table: &Table) {
        let seed = derive(self.seed, 1 << 48 | u64::from(self.turn));
        self.recorder.iter_mut().for_each(|recorder| recorder.spar(table, seed));
        for (seat, record) in table.seats().zip(&mut self.records).filter(|_| self.runner.keep_sides) {
            if let Some(turn) = record.turns.last_mut().filter(|turn| turn.turn == self.turn) {
                let mut ready = at_turn_end(table.lib, &table.s.alone(seat, seed), seed);
                let ready = Table::new(table.lib, &mut ready);
                turn.side = Some(ready.side_view(ready.player(0)));
            }
        }
    }

    fn fought(&mut self, table: &Table) {
        self.recorder.iter_mut().for_each(|recorder| recorder.conclude(table, self.turn));
        for (seat, record) in table.seats().zip(&mut self.records) {
            if let Some(turn) = record.turns.last_mut().filter(|turn| turn.turn == self.turn) {
                turn.result = table.counter(seat, counter::LAST_RESULT);
            }
        }
    }
}

impl LobbyRunner<'_> {
    pub fn check(&self, order: &LobbyOrder) -> Result<(), String> {
        if order.seats.iter().any(|seat| seat.net.is_some_and(|net| net >= self.nets.len() || seat.replays)) {
            return Err("a seat names a network that is not there".into());
        }
        if self.opponents.is_none() && order.seats.iter().any(|seat| seat.replays) {
            return Err("a seat cannot replay boards without opponents".into());
        }
        if let Some(start) = &order.start {
            State::from_position(self.lib, start, order.seed)?;
        }
        order.seats.iter().try_for_each(|seat| Correction::default().plus(&seat.nudge).map(drop))
    }

    /// Plays the lobby, and returns its records and samples. One that is played again from mid-game has two records.
    pub fn play(&self, order: &LobbyOrder) -> (Vec<[SeatRecord; SEATS]>, Samples) {
        let mut state = match &order.start {
            Some(start) => State::from_position(self.lib, start, order.seed).expect("the order was checked"),
            None => State::with_types(self.lib, order.seed, order.types),
        };
        if let Some(opponents) = self.opponents {
            state.seat(opponents, order.seats.each_ref().map(|seat| seat.replays));
        }
        let mut samples = Samples::default();
        let (records, saved) = self.play_from(state, order, order.seed, &mut samples);
        let again = saved.map(|mut state| {
            let seed = derive(order.seed, 2 << 48);
            state.reseed(seed);
            self.play_from(state, order, seed, &mut samples).0
        });
        (std::iter::once(records).chain(again).collect(), samples)
    }

    fn play_from(
        &self,
        mut state: State,
        order: &LobbyOrder,
        seed: u64,
        samples: &mut Samples,
    ) -> ([SeatRecord; SEATS], Option<State>) {
        let mut table = Table::new(self.lib, &mut state);
        let builds: [u64; SEATS] = std::array::from_fn(|seat| {
            let types = order.seats[seat].build_types & table.s.types;
            let pick = derive(order.seed, 3 << 48 | seat as u64) % u64::from(types.count_ones().max(1));
            flag::each(types).nth(pick as usize).unwrap_or(0)
        });
        let mut agents: Agents = std::array::from_fn(|seat| {
            let SeatOrder { net, noise, build_bonus, tier_bonus, ref biases, ref nudge, .. } = order.seats[seat];
            let mut search = ShopSearch::new(self.lib, self.nets[net?]);
            let (seed, build) = (derive(seed, seat as u64), builds[seat]);
            search.exploration = Exploration { seed, noise, build, build_bonus, tier_bonus, ..Default::default() };
            search.biases = biases;
            search.evaluator.correction = search.evaluator.correction.plus(nudge).expect("the order was checked");
            Some(search)
        });
        let handicaps = order.seats.each_ref().map(|seat| {
            let build_bonus = if seat.build_types == 0 { 0.0 } else { seat.build_bonus };
            [30.0 * seat.noise, 8.0 * build_bonus, 4.0 * seat.tier_bonus, f32::from(seat.net != Some(0)) / 2.0]
        });
        let recorder =
            self.sampling.zip(self.nets.first()).map(|(settings, net)| Recorder::new(net, settings, handicaps));
        let own = |seat: &SeatOrder| seat.net.filter(|_| recorder.is_none()).map(|net| Evaluator::new(self.nets[net]));
        let evaluators = order.seats.each_ref().map(own);
        let mut keeper =
            RecordKeeper { runner: self, order, seed, turn: 0, recorder, evaluators, records: Default::default() };
        let mut saved = None;
        while !table.is_settled(&agents) {
            if table.s.turn > 0 && table.s.turn == order.replayed_from_turn && seed == order.seed {
                saved = Some(table.s.clone());
            }
            for seat in table.living() {
                table.player_mut(seat).armor += if table.s.turn == 1 { order.extra_armor } else { 0 };
                let start = order.seats[seat as usize].head_start.as_ref().filter(|start| start.turn == table.s.turn);
                if let (Some(start), Some(search)) = (start, &mut agents[seat as usize]) {
                    search.exploration.kept = table.give_head_start(seat, start, builds[seat as usize]);
                }
            }
            table.play_round(&mut agents, !seed, &mut keeper);
        }
        keeper.recorder.iter_mut().for_each(|recorder| recorder.label(&table, samples));
        for (seat, record) in keeper.records.iter_mut().enumerate() {
            let player = table.player(seat as Seat);
            (record.place, record.hero) = (player.place, self.lib.card(player.hero).id.clone());
            record.forced = (builds[seat] != 0).then(|| flag::name(builds[seat]));
            record.values = agents[seat].as_ref().map_or(0, |search| search.values);
        }
        (keeper.records, saved)
    }
}
