//! Encodes what a seat can see as the policy's input. Token 0 describes the seat as a whole, and each card has a token
//! in a fixed slot.

use crate::library::Kind;
use crate::library::names::{counter, flag};
use crate::recruit::action::{Action, ActionKind, Spot};
use crate::state::*;
use crate::table::Table;

const TRINKETS: usize = 3;
const FIRST_SHOP: usize = 1 + BOARD;
const FIRST_HAND: usize = FIRST_SHOP + SHOP;
const FIRST_POWER: usize = FIRST_HAND + HAND;
const FIRST_TRINKET: usize = FIRST_POWER + POWERS;
const DEITY: usize = FIRST_TRINKET + TRINKETS;
const FIRST_OPTION: usize = DEITY + 1;
pub const TOKENS: usize = FIRST_OPTION + OPTIONS;
pub const FEATURES: usize = 64;
/// The card id of token 0, and of any card that the card data lacks. An empty slot has id 0.
pub const NAMELESS: i32 = 1;

const SHOWN_FLAGS: u64 = (flag::LENT & !(flag::NO_REWARD | flag::SHIELD_TAUNTS | flag::RESILIENT))
    | flag::MINION
    | flag::TAVERN_SPELL
    | flag::GOLDEN
    | flag::MAGNETIC
    | flag::CHOOSE_ONE
    | flag::FROZEN
    | flag::HARMS_TARGET;

/// Compresses a stat with a logarithm, because stats range from 1 to millions.
fn scaled(value: i64) -> f32 {
    (value.max(0) as f32).ln_1p() / 4.0
}

fn share(value: impl Into<i64>, whole: usize) -> f32 {
    value.into().clamp(-100, 1000) as f32 / whole as f32
}

fn bits(flags: u64, mask: u64) -> impl Iterator<Item = f32> {
    flag::each(mask).map(move |bit| f32::from(flags & bit != 0))
}

fn fill(row: &mut [f32], values: impl IntoIterator<Item = f32>) {
    let mut values = values.into_iter();
    row.fill_with(|| values.next().unwrap_or(0.0));
    debug_assert!(values.next().is_none(), "more features than a token holds");
}

/// Encodes an action as its kind, its card's token, its target's token and its Choose One half. 0 means none.
pub fn action_tokens(action: Action) -> [i64; 4] {
    let (first, size) = match action.kind {
        ActionKind::Buy => (FIRST_SHOP, SHOP),
        ActionKind::Play => (FIRST_HAND, HAND),
        ActionKind::HeroPower => (FIRST_POWER, POWERS),
        ActionKind::Choose => (FIRST_OPTION, OPTIONS),
        _ => (1, BOARD),
    };
    let card = action.index.map(usize::from).filter(|&index| index < size).map_or(0, |index| first + index);
    let moved_to =
        action.position.filter(|_| action.kind == ActionKind::Move).map(|index| Spot { zone: Zone::Board, index });
    let target = action.target.or(moved_to).map(Spot::number).filter(|&token| token < FIRST_POWER).unwrap_or(0);
    [action.kind as i64, card as i64, target as i64, action.option.map_or(0, |half| i64::from(half.min(1)) + 1)]
}

impl Table<'_> {
    /// Fills `cards` with dbf ids of plain cards, and `features` with `FEATURES` numbers for each token.
    pub fn encode(&self, seat: Seat, cards: &mut [i32], features: &mut [f32]) {
        let player = self.player(seat);
        cards.fill(0);
        features.fill(0.0);
        cards[0] = NAMELESS;
        self.encode_whole(seat, &mut features[..FEATURES]);
        let rows: [(usize, &[Id], usize); 7] = [
            (1, &player.board, BOARD),
            (FIRST_SHOP, &player.shop, SHOP),
            (FIRST_HAND, &player.hand, HAND),
            (FIRST_POWER, &self.effects_of(player, Kind::Power), POWERS),
            (FIRST_TRINKET, &self.effects_of(player, Kind::Trinket), TRINKETS),
            (DEITY, &[player.deity], 1),
            (FIRST_OPTION, self.open_choice(seat).map_or(&[], |choice| &choice.options), OPTIONS),
        ];
        for (first, row, size) in rows {
            for (index, &id) in row.iter().enumerate().take(size).filter(|entry| *entry.1 != NONE) {
                let token = first + index;
                cards[token] = self.lib.card(self.card(id).plain).dbf.max(NAMELESS);
                self.encode_card(id, row, &mut features[token * FEATURES..][..FEATURES]);
            }
        }
    }

    fn encode_card(&self, id: Id, row: &[Id], out: &mut [f32]) {
        let (unit, card) = (&self[id], self.card(id));
        let player = self.player(unit.seat);
        let owned = || player.board.iter().chain(&player.hand).filter(|&&other| other != id).map(|&other| &self[other]);
        let copies = owned()
            .filter(|other| other.card == unit.card && other.flags & (flag::MINION | flag::GOLDEN) == flag::MINION)
            .count();
        let kin =
            player.board.iter().filter(|&&other| other != id && self[other].has(unit.flags & flag::TRIBES)).count();
        let stats = |other: &Unit| other.attack + other.max_health;
        let weakest = player.board.iter().map(|&other| stats(&self[other])).min().unwrap_or(0);
        let price = match unit.zone {
            Zone::Shop => self.price(id).amount,
            Zone::Board => self.activate_price(id),
            _ => unit.cost.into(),
        };
        let above =
            |measure: fn(&Unit) -> i64| row.iter().filter(|&&other| measure(&self[other]) > measure(unit)).count();
        let numbers = [
            scaled(unit.attack),
            scaled(unit.max_health),
            scaled(stats(unit)) - scaled(weakest),
            share(card.tier, 6),
            share(i64::from(card.tier) - i64::from(player.tier), 3),
            share(price, 5),
            f32::from(copies == 1),
            f32::from(copies >= 2),
            share(kin as i64, 4),
            share(above(|unit| unit.attack) as i64, 4),
            share(above(|unit| unit.attack + unit.max_health) as i64, 4),
            share(self.chain(unit.attached).count() as i64, 3),
            f32::from(unit.uses > 0),
            f32::from(unit.locked_turns > 0),
            f32::from(!card.modelled),
            scaled(unit.numbers[0].into()),
            scaled(unit.numbers[1].into()),
        ];
        fill(out, numbers.into_iter().chain(bits(unit.flags, SHOWN_FLAGS)));
    }

    fn encode_whole(&self, seat: Seat, out: &mut [f32]) {
        let player = self.player(seat);
        let strength = |board: &[Id]| scaled(board.iter().map(|&id| self[id].attack + self[id].max_health).sum());
        let rival = self.s.players.get(player.next_opponent as usize);
        let seen = self.s.seen[seat as usize].get(player.next_opponent as usize).and_then(Option::as_deref);
        let upgrade = self.upgrade_price(seat);
        let numbers = [
            share(self.s.turn, 10),
            f32::from(self.s.turn.is_multiple_of(2)),
            share(player.gold, 10),
            share(player.tier, 6),
            share(player.health + player.armor, 30),
            share(upgrade.unwrap_or(0), 10),
            f32::from(upgrade.is_some_and(|price| price <= player.gold)),
            share(self.refresh_price(seat).amount, 1),
            share(player.dark_gifts_left, 3),
            share(player.board.len() as i64, BOARD),
            f32::from(player.board.len() == BOARD),
            share(player.hand.len() as i64, HAND),
            strength(&player.board),
            share(self.living().len() as i64, SEATS),
            rival.map_or(0.0, |rival| share(rival.health.max(0) + rival.armor, 30)),
            rival.map_or(0.0, |rival| share(rival.tier, 6)),
            seen.map_or(0.0, |seen| strength(&seen.player.board)),
            seen.map_or(0.0, |seen| share(self.s.turn.saturating_sub(seen.turn), 7)),
        ];
        let steps = (1..=6)
            .map(|step| f32::from(player.gold >= step))
            .chain((2..=6).map(|step| f32::from(player.tier >= step)));
        let turns = (2..=13).map(|step| f32::from(self.s.turn >= step));
        let bonuses = (counter::GEM_ATTACK..=counter::ELEMENTAL_HEALTH).map(|bonus| scaled(self.counter(seat, bonus)));
        fill(out, numbers.into_iter().chain(steps).chain(turns).chain(bonuses).chain(bits(self.s.types, flag::TRIBES)));
    }
}
