//! Creates the cards that an effect names, copies or draws.

use super::Context;
use crate::chance::Purpose;
use crate::library::deck::Deck;
use crate::library::names::{flag, hook};
use crate::library::script::{Amount, Cards, Draw, Test};
use crate::library::{Card, Library};
use crate::state::*;
use crate::table::Table;

impl Test {
    /// Whether a printed card passes the test. A test that needs a game's state always fails.
    fn passes(&self, card: &Card) -> bool {
        match self {
            Test::Has(flags) => card.flags & flags != 0,
            Test::Card(cards) => cards.contains(&card.plain),
            Test::Listens(hook) => card.hooks & hook::bit(*hook) != 0,
            Test::Not(test) => !test.passes(card),
            Test::All(tests) => tests.iter().all(|test| test.passes(card)),
            Test::Any(tests) => tests.iter().any(|test| test.passes(card)),
            _ => false,
        }
    }
}

impl Draw {
    fn deck(&self, lib: &Library) -> &Deck {
        let passes = |card: &CardId| self.test.as_ref().is_none_or(|test| test.passes(lib.card(*card)));
        self.matches.get_or_init(|| Deck::new(lib, lib.groups[self.group].iter().copied().filter(passes)))
    }
}

impl Table<'_> {
    pub fn in_lobby(&self, card: CardId) -> bool {
        let needs = self.lib.card(card).needs;
        (needs == 0 || needs & self.s.types != 0) && !self.s.banned.contains(&card)
    }

    /// A card's weight in a draw: the copies left for a pool card, and otherwise 1 if the lobby has the card.
    #[inline]
    pub fn weight(&self, card: CardId) -> u32 {
        match self.lib.card(card).pool_slot {
            Some(slot) => self.s.pool[slot as usize].into(),
            None => self.in_lobby(card).into(),
        }
    }

    pub fn draw(&self, draw: &Draw, context: &Context, allowed: impl Fn(CardId) -> bool) -> Option<CardId> {
        let range = |range: &Option<(Amount, Amount)>| {
            range
                .as_ref()
                .map_or((i64::MIN, i64::MAX), |(low, high)| (self.amount(low, context), self.amount(high, context)))
        };
        let (tiers, costs) = (range(&draw.tiers), range(&draw.costs));
        let types = draw.types.as_ref().map(|types| self.amount(types, context) as u64);
        let except = draw.except.as_ref().map(|who| self.select(who, context)).unwrap_or_default();
        let deck = draw.deck(self.lib);
        let purpose = if self.in_combat() { Purpose::Combat } else { Purpose::Effect };
        self.s.chance.draw(context.seat, purpose, deck.within_tiers(tiers.0, tiers.1), deck.heaviest, |card| {
            let def = self.lib.card(card);
            let typed = if def.flags & flag::MINION != 0 { def.flags } else { def.needs };
            let fits = types.is_none_or(|types| typed & types != 0)
                && (costs.0..=costs.1).contains(&def.cost.into())
                && except.iter().all(|&id| self.card(id).plain != card)
                && allowed(card);
            if fits { self.weight(card) } else { 0 }
        })
    }

    /// Creates units in no zone: one card, or a copy of each selected unit.
    pub fn produce(&mut self, cards: &Cards, context: &Context) -> Ids {
        self.produce_except(cards, context, &[])
    }

    fn produce_different<'c>(
        &mut self,
        parts: impl IntoIterator<Item = &'c Cards>,
        context: &Context,
        taken: &[CardId],
    ) -> Ids {
        let (mut made, mut taken) = (Ids::new(), taken.iter().copied().collect::<Ids>());
        for part in parts {
            for id in self.produce_except(part, context, &taken) {
                taken.try_push(self.card(id).plain);
                made.try_push(id);
            }
        }
        made
    }

    /// Like `produce`, but a random draw skips the cards in `taken`.
    pub fn produce_except(&mut self, cards: &Cards, context: &Context, taken: &[CardId]) -> Ids {
        let seat = context.seat;
        let card = match cards {
            Cards::Named(card) => Some(*card),
            Cards::AnyOf(cards) => {
                let mut open = cards.iter().copied().filter(|card| !taken.contains(card));
                let picked = self.roll(context, open.clone().count());
                open.nth(picked)
            }
            Cards::Dbf(dbf) => self.lib.by_dbf(self.amount(dbf, context)),
            Cards::Draw(draw) => self.draw(draw, context, |card| !taken.contains(&card)),
            Cards::Plain(who) => {
                return self.select(who, context).iter().map(|&id| self.make(self.card(id).plain, seat)).collect();
            }
            Cards::Exact(who) => {
                return self.select(who, context).iter().map(|&id| self.copy(id, seat, false)).collect();
            }
            Cards::Golden(cards, test) => {
                let made = self.produce_except(cards, context, taken);
                if test.as_ref().is_none_or(|test| self.holds(test, context)) {
                    made.iter().for_each(|&id| self.make_golden(id));
                }
                return made;
            }
            Cards::Several(parts) => return self.produce_different(parts, context, taken),
            Cards::Times(cards, count) => {
                let parts = std::iter::repeat_n(&**cards, self.size(count, context).min(Ids::new().capacity()));
                return self.produce_different(parts, context, taken);
            }
            Cards::Fallback(parts) => {
                let mut lots = parts.iter().map(|part| self.produce_except(part, context, taken));
                return lots.find(|made| !made.is_empty()).unwrap_or_default();
            }
        };
        card.map(|card| self.make(card, seat)).into_iter().collect()
    }
}
