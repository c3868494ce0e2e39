//! Bob's Tavern.

use crate::chance::Purpose;
use crate::effects::{Context, Event};
use crate::library::names::{counter, flag, hook};
use crate::library::script::{Cards, Effect};
use crate::state::*;
use crate::table::Table;

/// Why a shop is dealt.
#[derive(Clone, Copy, PartialEq)]
enum Cause {
    NewTurn,
    Button,
    Effect,
}

impl<'a> Table<'a> {
    /// Puts a card that is in no zone into the shop, with minions before spells, or in the position of `replaced`. A
    /// full shop drops its left-most card that is not frozen.
    pub fn offer(&mut self, id: Id, replaced: Id) -> bool {
        let seat = self[id].seat;
        if !self[id].has(flag::MINION | flag::SPELL) {
            return false;
        }
        let shop = self.player(seat).shop;
        let place = shop.iter().position(|&other| other == replaced);
        if place.is_some() {
            self.remove(replaced);
        } else if shop.len() == SHOP {
            let Some(&oldest) = shop.iter().find(|&&other| !self[other].has(flag::FROZEN)) else { return false };
            self.remove(oldest);
        }
        let shop = &self.player(seat).shop;
        let end_of_minions =
            || shop.iter().rposition(|&other| self[other].has(flag::MINION)).map_or(0, |last| last + 1);
        let at = place.unwrap_or_else(|| if self[id].has(flag::MINION) { end_of_minions() } else { shop.len() });
        self.player_mut(seat).shop.insert(at, id);
        self.claim(id);
        self.enter(id, Zone::Shop);
        self.emit(seat, hook::OFFERED, Event::of(id));
        self.fire(id, hook::SELF_OFFERED, Event::of(id));
        true
    }

    /// How many minions and spells a full shop has.
    fn shop_size(&self, seat: Seat) -> [usize; 2] {
        let spells = self.rule(seat, hook::SHOP_SPELLS, NONE).replace(1).min(SHOP as i64) as usize;
        let usual = self.lib.settings.shop_minions[self.player(seat).tier as usize - 1];
        let full = self.rule(seat, hook::SHOP_ALWAYS_FULL, NONE).applies();
        let minions = if full { SHOP } else { self.rule(seat, hook::SHOP_MINIONS, NONE).replace(usual) as usize };
        [minions.min(SHOP - spells), spells]
    }

    pub fn empty_shop(&mut self, seat: Seat, keep_frozen: bool) {
        let shop = std::mem::take(&mut self.player_mut(seat).shop);
        for &id in &shop {
            if keep_frozen && self[id].has(flag::FROZEN) {
                self.player_mut(seat).shop.push(id);
            } else {
                self[id].zone = Zone::Nowhere;
                self.release(id);
            }
        }
    }

    /// Fills the shop's empty slots. The event's values say whether the player pressed Refresh, and whether a turn
    /// began.
    fn stock(&mut self, seat: Seat, cause: Cause) {
        let pressed = cause == Cause::Button;
        let event = Event { values: [pressed.into(), (cause == Cause::NewTurn).into()], ..Event::default() };
        let lowest = self.use_rule(seat, hook::SHOP_LOWEST_TIER, event).raise(1);
        let highest = lowest.max(self.player(seat).tier.into());
        let mut stocked = false;
        let kinds = [flag::MINION, flag::SPELL].into_iter().zip(&self.lib.shop_decks);
        for ((kind, deck), size) in kinds.zip(self.shop_size(seat)) {
            let cards = deck.within_tiers(lowest, highest);
            let present = self.player(seat).shop.iter().filter(|&&id| self[id].has(kind)).count();
            for _ in present..size {
                if self.player(seat).shop.len() < SHOP
                    && let Some(card) =
                        self.s.chance.draw(seat, Purpose::Shop, cards, deck.heaviest, |card| self.weight(card))
                {
                    let id = self.make(card, seat);
                    stocked |= self.offer(id, NONE);
                }
            }
        }
        if stocked || pressed {
            self.emit(seat, hook::REFRESHED, event);
        }
    }

    /// Deals a shop without triggering any card, for a seat whose turn is assumed to have begun already.
    pub fn stock_quietly(&mut self, seat: Seat) {
        self.player_mut(seat).hooks = 0;
        self.stock(seat, Cause::NewTurn);
        self.relisten(seat);
        self.player_mut(seat).auras_stale = true;
        self.update_auras(seat);
    }

    pub fn open_shop(&mut self, seat: Seat) {
        self.player(seat).shop.into_iter().for_each(|id| self[id].flags &= !flag::FROZEN);
        self.stock(seat, Cause::NewTurn);
    }

    pub fn pay_to_refresh(&mut self, seat: Seat) {
        let price = self.refresh_price(seat);
        if self.counter(seat, counter::FREE_REFRESHES) > 0 {
            self.count(seat, counter::FREE_REFRESHES, -1);
        } else {
            self.use_rule(seat, hook::REFRESH_PRICE, Event::default());
        }
        if price.in_health {
            self.use_switch(seat, hook::REFRESH_WITH_HEALTH, Event::default());
        }
        self.pay(seat, price);
        self.empty_shop(seat, false);
        self.stock(seat, Cause::Button);
    }

    /// Refreshes the shop for an effect, with random cards or with the given ones.
    pub fn refresh_with(&mut self, cards: Option<&Cards>, then: &'a [Effect], context: &Context) {
        let seat = context.seat;
        if self.in_combat() {
            return;
        }
        self.empty_shop(seat, false);
        let Some(cards) = cards else { return self.stock(seat, Cause::Effect) };
        let size = if cards.is_one_at_a_time() { self.shop_size(seat).iter().sum() } else { 1 };
        for _ in 0..size {
            for id in self.produce(cards, context) {
                if self.player(seat).shop.len() < SHOP && self.offer(id, NONE) {
                    self.run(then, &context.with(id));
                }
            }
        }
        self.emit(seat, hook::REFRESHED, Event::default());
    }

    /// Freezes the whole shop, or thaws it if all of it is frozen.
    pub fn toggle_freeze(&mut self, seat: Seat) {
        let shop = self.player(seat).shop;
        let thaw = shop.iter().all(|&id| self[id].has(flag::FROZEN));
        for id in shop {
            self[id].flags = if thaw { self[id].flags & !flag::FROZEN } else { self[id].flags | flag::FROZEN };
        }
    }

    pub fn upgrade(&mut self, seat: Seat) {
        if self.upgrade_price(seat).is_some() {
            self.player_mut(seat).tier += 1;
            self.set_counter(seat, counter::UPGRADE_DISCOUNT, 0);
            self.emit(seat, hook::UPGRADED, Event::default());
        }
    }
}
