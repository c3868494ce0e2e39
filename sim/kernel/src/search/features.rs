//! What the value network reads of a seat: the cards that it owns, in no order, and its numbers. A shop counts only if
//! it is frozen. Stored models know an input by its place, so new ones come last.

use crate::library::Kind;
use crate::library::names::{counter, flag};
use crate::recruit::action::ActionKind;
use crate::state::*;
use crate::table::Table;

pub const CARD_FEATURES: usize = 32;
/// These of a card's features depend on the other cards.
pub const FIRST_RELATION: usize = 11;
const RELATIONS: usize = 4;
/// The seat's own numbers, which its counters follow.
pub const SEAT_FEATURES: usize = 96;
pub const SEAT_INPUTS: usize = SEAT_FEATURES + counter::CAPACITY;
/// The last of those numbers say how a seat of self-play was made to explore. They are 0 whenever a move is chosen. So
/// the network blames the exploration for what it costs, and not the early tier or the rare build that it led to.
pub const HANDICAPS: usize = 4;
/// Board, effects, hand and frozen shop. Attachments make a fifth place for a card to be.
pub const PLACES: usize = 4;
const ON_BOARD: u8 = 0;
pub const IN_EFFECT: u8 = 1;
const IN_HAND: u8 = 2;
const FROZEN: u8 = 3;
/// Stands for no attachment.
pub const NO_CARD: CardId = CardId::MAX;
/// Turns up to this one have an input each.
const LAST_NAMED_TURN: u16 = 14;
/// Four must die, but one of them may be a token.
const DEITY_FOLLOWERS: usize = 3;
const TRIBES: usize = flag::TRIBES.count_ones() as usize;

pub type Counters = [i32; counter::CAPACITY];

/// One of the seat's cards. Cards with one key have the same features, but for their relations.
pub struct Owned {
    pub id: Id,
    pub place: u8,
    pub key: u64,
}

#[derive(Clone, Copy)]
pub struct CardInput {
    pub place: u8,
    /// The plain card, and its first two attachments.
    pub cards: [CardId; 3],
    pub features: [f32; CARD_FEATURES],
}

/// What a card's relations are read from: the board's stats, its minions' types, and the minions that could triple.
pub struct Kinship {
    stats: i64,
    types: [u32; BOARD + 1],
    plain: [CardId; 2 * 16],
}

/// log2(1 + |value|) / 4 with the value's sign, to two decimals. Unlike `ln`, it is the same on every platform.
#[inline]
pub fn scaled(value: i64) -> f32 {
    scaled_float(value as f32)
}

#[inline(always)]
fn scaled_float(value: f32) -> f32 {
    let bits = (value.abs() + 1.0).to_bits();
    let fraction = (bits & 0x7f_ffff) as i32 as f32 / 0x80_0000 as f32;
    let log = (bits >> 23) as i32 as f32 - 127.0 + fraction * (1.3466 - 0.3466 * fraction);
    (log / 4.0).copysign(value)
}

#[inline(always)]
pub fn describe_counters(counters: &[i32]) -> [f32; counter::CAPACITY] {
    let mut inputs = [0.0; counter::CAPACITY];
    inputs.iter_mut().zip(counters).for_each(|(input, &count)| *input = scaled_float(count as f32));
    inputs
}

/// Roughly the stats of a board on that turn, only to keep the inputs in range.
pub fn usual_stats(turn: u16) -> i64 {
    const STATS: [i64; 19] =
        [5, 5, 8, 13, 23, 38, 64, 107, 178, 297, 495, 825, 1375, 2293, 3821, 5700, 8000, 11000, 15000];
    STATS[usize::from(turn).min(STATS.len() - 1)]
}

pub struct FeatureWriter<'a>(pub std::slice::IterMut<'a, f32>);

impl FeatureWriter<'_> {
    #[inline(always)]
    pub fn put(&mut self, values: impl IntoIterator<Item = impl Into<f32>>) {
        for value in values {
            *self.0.next().expect("there is room for every feature") = value.into();
        }
    }
}

#[inline]
fn hashed(sum: u64, word: u64) -> u64 {
    let product = u128::from(sum ^ word) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

#[inline(always)]
fn hashed_numbers(sum: u64, numbers: &[i32]) -> u64 {
    const ODD: [u32; 4] = [0x9e37_79b1, 0x85eb_ca6b, 0xc2b2_ae35, 0x27d4_eb2f];
    let mut sums = [0u32; 4];
    for chunk in numbers.as_chunks::<4>().0 {
        (0..4).for_each(|at| sums[at] = (sums[at] ^ chunk[at] as u32).wrapping_mul(ODD[at]).rotate_left(13));
    }
    sums.as_chunks().0.iter().fold(sum, |sum, &[low, high]| hashed(sum, u64::from(low) | u64::from(high) << 32))
}

impl Table<'_> {
    /// Health and armor.
    pub fn life(&self, seat: Seat) -> i64 {
        self.player(seat).health + self.player(seat).armor
    }

    pub fn board_stats(&self, seat: Seat) -> i64 {
        self.player(seat).board.iter().map(|&id| self[id].attack + self[id].max_health).sum()
    }

    /// The board's stats, and the Deity's if the board has enough minions to summon it.
    pub fn fighting_stats(&self, seat: Seat) -> i64 {
        let Player { deity, board, .. } = self.player(seat);
        let summoned = *deity != NONE && self.of_type(board, self.lib.roles.deity_type) >= DEITY_FOLLOWERS;
        self.board_stats(seat) + if summoned { self[*deity].attack + self[*deity].max_health } else { 0 }
    }

    /// Hashes the seat's numbers. Seats with one key have the same inputs, if they have the same cards.
    #[inline(always)]
    pub fn seat_key(&self, seat: Seat, leaving: ActionKind, counters: &Counters) -> u64 {
        let player = self.player(seat);
        let small = [player.tier, player.dark_gifts_left, leaving as u8, player.gold as u8];
        let words = [u32::from_le_bytes(small).into(), self.life(seat) as u64, player.hero.into()];
        hashed_numbers(words.into_iter().fold(1, hashed), counters)
    }

    /// Lists all the seat's inputs, for training.
    pub fn describe_seat(&self, seat: Seat, leaving: ActionKind) -> [f32; SEAT_INPUTS] {
        let mut inputs = [0.0; SEAT_INPUTS];
        inputs[..SEAT_FEATURES].copy_from_slice(&self.describe_numbers(seat, leaving));
        inputs[SEAT_FEATURES..].copy_from_slice(&describe_counters(&self.player(seat).counters));
        inputs
    }

    /// Lists the seat's numbers if it now leaves its shop in that way. After a `Refresh` it still has its Gold to spend.
    #[inline(always)]
    pub fn describe_numbers(&self, seat: Seat, leaving: ActionKind) -> [f32; SEAT_FEATURES] {
        let (player, settings) = (self.player(seat), &self.lib.settings);
        let (mut attack, mut health, mut lives, mut largest) = (0, 0, 0, 0);
        let mut kinds = [0.0; TRIBES];
        for unit in player.board.iter().map(|&id| &self[id]) {
            let stats = unit.attack + unit.max_health;
            (attack, health, largest) = (attack + unit.attack, health + unit.max_health, largest.max(stats));
            lives += stats + if unit.has(flag::DIVINE_SHIELD) { unit.attack } else { 0 };
            for tribe in flag::each(unit.flags & flag::TRIBES) {
                kinds[(tribe.trailing_zeros() - flag::TRIBES.trailing_zeros()) as usize] += 0.25;
            }
        }
        let (usual, life, turn) = (scaled(usual_stats(self.s.turn)), self.life(seat), self.s.turn.min(LAST_NAMED_TURN));
        let gold = if leaving == ActionKind::Refresh { player.gold } else { 0 };
        let mut inputs = [0.0; SEAT_FEATURES];
        let mut out = FeatureWriter(inputs[..SEAT_FEATURES - HANDICAPS].iter_mut());
        out.put([scaled(lives) - usual, gold.min(30) as f32 / 10.0, f32::from(player.tier) / 4.0]);
        out.put([attack, health, largest].map(|stats| 2.0 * (scaled(stats) - usual)));
        out.put([life.min(60) as f32 / 30.0, self.upgrade_price(seat).unwrap_or(0) as f32 / 8.0]);
        out.put([player.hand.len() as f32 / 5.0, f32::from(leaving == ActionKind::Freeze), f32::from(turn) / 8.0]);
        out.put(std::array::from_fn::<_, { LAST_NAMED_TURN as usize + 1 }, _>(|named| usize::from(turn) == named));
        out.put(std::array::from_fn::<_, 12, _>(|step| f32::from(gold > step as i64) / 2.0));
        out.put([2, 3, 4, 5, 6, 7].map(|step| player.tier >= step));
        out.put([2, 6, 11, 16].map(|step| life < step));
        out.put([1, 2, 3].map(|step| player.dark_gifts_left >= step));
        out.put([4, 5, 6, 7].map(|step| player.board.len() >= step));
        let types = self.s.types >> flag::TRIBES.trailing_zeros();
        out.put(std::array::from_fn::<_, TRIBES, _>(|tribe| (types >> tribe & 1) as f32 / 2.0));
        out.put(kinds);
        out.put([player.board.len() as f32 / BOARD as f32, (player.gold - gold).min(10) as f32 / 10.0]);
        out.put([settings.lesser_trinket_turn, settings.minor_timewarp_turn].map(|turn| f32::from(turn > 0) / 2.0));
        out.put([player.hand.len() >= HAND - 2, player.hand.len() == HAND, leaving == ActionKind::Refresh]);
        out.put([kinds.iter().copied().fold(0.0, f32::max), scaled(lives) - scaled(largest)]);
        if player.deity != NONE {
            let followers = self.of_type(&player.board, self.lib.roles.deity_type) as i64;
            let deity = self[player.deity].attack + self[player.deity].max_health;
            out.put(
                [followers >= 3, followers >= 4]
                    .map(|enough| if enough { 4.0 * (scaled(lives + deity) - scaled(lives)) } else { 0.0 }),
            );
        }
        inputs
    }

    /// Lists the seat's cards, the board's first.
    #[inline(always)]
    pub fn owned(&self, seat: Seat, leaving: ActionKind, owned: &mut Vec<Owned>) {
        let player = self.player(seat);
        let shop = if leaving == ActionKind::Freeze { &player.shop[..] } else { &[] };
        owned.clear();
        for (place, row) in
            [(ON_BOARD, &player.board[..]), (IN_EFFECT, &player.effects), (IN_HAND, &player.hand), (FROZEN, shop)]
        {
            for &id in row {
                // A hero that has just been picked is known by the power that it is about to get, in the house's place.
                if place != IN_EFFECT || self.card(id).kind != Kind::House || self.s.turn == 0 {
                    owned.push(Owned { id, place, key: self.card_key(id, place) });
                }
            }
        }
    }

    #[inline(always)]
    fn card_key(&self, id: Id, place: u8) -> u64 {
        let unit = &self[id];
        let hero = if self.s.turn == 0 { self.player(unit.seat).hero } else { 0 };
        let pack = |parts: [u16; 4]| parts.iter().fold(0, |word, &part| word << 16 | u64::from(part));
        let words = [
            pack([unit.card, self.s.turn, unit.stacks, u16::from(place) << 8 | u16::from(unit.locked_turns)]),
            pack([hero, unit.magnetizations, unit.cost as u16, (unit.boost[0] + unit.boost[1]) as u16]),
            (unit.attack as u64).rotate_left(32) ^ unit.max_health as u64,
            unit.flags ^ unit.temporary_flags.rotate_left(29),
            ((unit.temporary[0] + unit.temporary[1]) as u64).rotate_left(32)
                ^ (unit.gems[0] ^ unit.gems[1] << 12) as u64,
        ];
        let attached = self.chain(unit.attached).map(|part| pack([self[part].card, self[part].stacks, 0, 1]));
        hashed_numbers(words.into_iter().chain(attached).fold(1, hashed), &unit.numbers)
    }

    #[inline(always)]
    pub fn kinship(&self, seat: Seat) -> Kinship {
        let player = self.player(seat);
        let mut kinship = Kinship { stats: self.board_stats(seat), types: [0; BOARD + 1], plain: [NO_CARD; 32] };
        for (types, &id) in kinship.types.iter_mut().zip(&player.board) {
            *types = (self[id].flags & flag::TRIBES) as u32;
        }
        for (plain, &id) in kinship.plain.iter_mut().zip(player.board.iter().chain(&player.hand)) {
            *plain = if self[id].has(flag::GOLDEN) { NO_CARD } else { self[id].card };
        }
        kinship
    }

    /// A minion's share of the board's stats, its kin on the board, and whether it has one twin or more.
    #[inline(always)]
    pub fn relations(&self, id: Id, kinship: &Kinship) -> [f32; RELATIONS] {
        let unit = &self[id];
        if !unit.has(flag::MINION) {
            return [0.0; RELATIONS];
        }
        let (types, on_board) = ((unit.flags & flag::TRIBES) as u32, unit.zone == Zone::Board);
        let itself = (on_board || unit.zone == Zone::Hand) && !unit.has(flag::GOLDEN);
        let kin = kinship.types.iter().map(|other| i32::from(other & types != 0)).sum::<i32>()
            - i32::from(on_board && types != 0);
        let twins = kinship.plain.iter().map(|&other| i16::from(other == unit.card)).sum::<i16>() - i16::from(itself);
        let share = ((unit.attack + unit.max_health) as f32 / (kinship.stats + 1) as f32).min(2.0);
        [share, kin as f32 / 4.0, (twins == 1).into(), (twins > 1).into()]
    }

    /// Lists one card's inputs, with its relations left at 0.
    #[inline(always)]
    pub fn describe_card(&self, &Owned { id, place, .. }: &Owned) -> CardInput {
        let (unit, card, mut features) = (&self[id], self.card(id), [0.0; CARD_FEATURES]);
        if card.kind == Kind::House {
            let power = self.lib.by_dbf(self.lib.card(self.player(unit.seat).hero).related.into());
            return CardInput { place, cards: [power.unwrap_or(unit.card), NO_CARD, NO_CARD], features };
        }
        let printed = self.lib.printed_numbers(unit.card);
        let change = |slot: usize| i64::from(unit.numbers[slot]) - i64::from(printed[slot]);
        let usual = usual_stats(self.s.turn) as f32;
        let size = |stats: i64| (stats.max(0) as f32 / usual).min(16.0).sqrt() * 2.0;
        let mut out = FeatureWriter(features.iter_mut());
        out.put([change(0), change(1), i64::from(unit.stacks) - 1, unit.locked_turns.into()].map(scaled));
        out.put([unit.has(flag::GOLDEN), unit.has(flag::UNPLAYABLE), !card.modelled]);
        let mut minion = [0.0; 22];
        if unit.has(flag::MINION) {
            let mut out = FeatureWriter(minion.iter_mut());
            out.put([scaled(unit.attack), scaled(unit.max_health), size(unit.attack), size(unit.max_health)]);
            out.put([0.0; RELATIONS]);
            out.put([unit.has(flag::VENOMOUS | flag::POISONOUS)]);
            out.put([flag::TAUNT, flag::DIVINE_SHIELD, flag::REBORN, flag::WINDFURY].map(|word| unit.has(word)));
            out.put(
                [flag::DIVINE_SHIELD, flag::WINDFURY | flag::CLEAVE]
                    .map(|word| f32::from(unit.has(word)) * size(unit.attack)),
            );
            out.put([f32::from(unit.has(flag::STEALTH)), scaled(unit.magnetizations.into())]);
            out.put([f32::from(unit.has(flag::RESILIENT)) * (0.5 + size(unit.max_health))]);
            out.put([(unit.temporary_flags & flag::KEYWORDS).count_ones() as f32 / 2.0]);
            out.put([
                size(unit.temporary[0] + unit.temporary[1]),
                scaled(i64::from(unit.gems[0]) + i64::from(unit.gems[1])),
            ]);
            out.put([unit.has(flag::DEATHRATTLE & !card.flags)]);
        }
        out.put(minion);
        let texts: i64 = self.chain(unit.attached).map(|part| i64::from(self[part].stacks)).sum();
        let others = (2..SLOTS).map(change).sum::<i64>() + i64::from(unit.boost[0]) + i64::from(unit.boost[1]);
        out.put([scaled(texts), scaled(others), if place == FROZEN { f32::from(unit.cost) / 3.0 } else { 0.0 }]);
        let mut attached = self.chain(unit.attached).map(|attachment| self.card(attachment).plain);
        let [first, second] = [(); 2].map(|_| attached.next().unwrap_or(NO_CARD));
        CardInput { place, cards: [card.plain, first, second], features }
    }

    /// Lists every card with all its inputs, for training.
    pub fn describe_cards(&self, seat: Seat, leaving: ActionKind) -> Vec<CardInput> {
        let (kinship, mut owned) = (self.kinship(seat), Vec::new());
        self.owned(seat, leaving, &mut owned);
        let whole = |card: &Owned| {
            let mut input = self.describe_card(card);
            input.features[FIRST_RELATION..][..RELATIONS].copy_from_slice(&self.relations(card.id, &kinship));
            input
        };
        owned.iter().map(whole).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scaling_follows_the_logarithm_and_never_falls() {
        for value in 0..5000 {
            assert!((scaled(value) * 4.0 - (value as f32 + 1.0).log2()).abs() < 0.01);
            assert!(scaled(value + 1) > scaled(value));
        }
        assert_eq!(scaled(-7), -0.75);
    }
}
