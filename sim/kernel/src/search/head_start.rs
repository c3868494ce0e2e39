//! A head start in mid-game for a seat of self-play: a higher Tavern tier, and high-tier minions that it must keep.
//!
//! A fresh engine minion weakens the board that it joins. A search that has not seen it pay off never buys it, and so
//! the network never sees it pay off. These random gifts break that circle.

use std::collections::HashMap;

use serde::Deserialize;

use crate::chance::Purpose;
use crate::library::names::flag;
use crate::state::*;
use crate::table::Table;

const MOST_GIFTS: usize = 4;
/// One gift in this many has no minion type, as the minions that double other effects have none.
const TYPELESS_ONE_IN: usize = 4;

/// `HeadStart` in `sim/selfplay.py` explains the fields.
#[derive(Deserialize)]
pub struct HeadStart {
    pub turn: u16,
    tier: u8,
    minions: usize,
    cores: HashMap<String, Vec<String>>,
    keep_bonus: f32,
    keep_turns: u16,
}

/// The gifts that a seat is made to keep on its board, up to a turn.
#[derive(Clone, Copy, Default)]
pub struct Kept {
    cards: [Option<CardId>; MOST_GIFTS],
    bonus: f32,
    last_turn: u16,
}

impl Kept {
    /// What the gifts on seat 0's board add to its value.
    pub fn bonus(&self, table: &Table) -> f32 {
        if table.s.turn > self.last_turn {
            return 0.0;
        }
        let on_board = |card: &&CardId| table.player(0).board.iter().any(|&id| table.card(id).plain == **card);
        self.bonus * self.cards.iter().flatten().filter(on_board).count() as f32
    }
}

impl Table<'_> {
    /// Gives the head start. The minions are of the type `build`, or with 0 of the board's commonest type.
    pub fn give_head_start(&mut self, seat: Seat, start: &HeadStart, build: u64) -> Kept {
        while self.player(seat).tier < start.tier && self.upgrade_price(seat).is_some() {
            self.upgrade(seat);
        }
        let commonest = flag::each(self.s.types).max_by_key(|&tribe| self.of_type(&self.player(seat).board, tribe));
        let tribe = if build == 0 { commonest.unwrap_or(0) } else { build };
        let last_turn = self.s.turn + start.keep_turns;
        let mut kept = Kept { bonus: start.keep_bonus, last_turn, ..Kept::default() };
        let core = start.cores.get(&flag::name(tribe)).into_iter().flatten().filter_map(|id| self.lib.by_id(id));
        let mut core = core.filter(|&card| self.weight(card) > 0).collect::<Vec<_>>().into_iter();
        for gift in kept.cards.iter_mut().take(start.minions) {
            let typeless = self.s.chance.roll(seat, Purpose::Effect, TYPELESS_ONE_IN) == 0;
            let fits = |flags: u64| if typeless { flags & flag::TRIBES == 0 } else { flags & tribe != 0 };
            let weight = |card| u32::from(fits(self.lib.card(card).flags) && self.weight(card) > 0);
            let deck = self.lib.shop_decks[0].within_tiers(4, 6);
            *gift = core.next().or_else(|| self.s.chance.draw(seat, Purpose::Effect, deck, 1, weight));
            if let Some(card) = *gift {
                let id = self.make(card, seat);
                self.get(id, NONE, |_| {});
            }
        }
        self.settle(seat);
        kept
    }
}
