//! Cards to draw from.

use super::Library;
use crate::state::CardId;

const TIERS: usize = 8;

/// Cards sorted by tier, with the offsets and the weight bound that each draw needs.
#[derive(Debug, Default)]
pub struct Deck {
    cards: Vec<CardId>,
    /// Where each tier begins, from tier 0, and where the last ends.
    starts: [usize; TIERS + 1],
    /// An upper bound on the weight of any card in the deck.
    pub heaviest: u32,
}

impl Deck {
    pub fn new(lib: &Library, cards: impl Iterator<Item = CardId>) -> Self {
        let mut cards: Vec<_> = cards.collect();
        cards.sort_by_key(|&card| lib.card(card).tier);
        let starts = std::array::from_fn(|tier| cards.partition_point(|&card| usize::from(lib.card(card).tier) < tier));
        let most = |&card: &CardId| if lib.card(card).pool_slot.is_some() { lib.copies(card).into() } else { 1 };
        Self { starts, heaviest: cards.iter().map(most).max().unwrap_or(0), cards }
    }

    #[inline]
    pub fn within_tiers(&self, lowest: i64, highest: i64) -> &[CardId] {
        let start = |tier: i64| self.starts[tier.clamp(0, TIERS as i64) as usize];
        self.cards.get(start(lowest)..start(highest.saturating_add(1))).unwrap_or_default()
    }
}
