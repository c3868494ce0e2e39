//! Cards entering and leaving the hand.

use crate::combat::Place;
use crate::effects::Event;
use crate::library::Kind;
use crate::library::names::{counter, flag, hook};
use crate::state::*;
use crate::table::Table;
use crate::trace::Happening;

impl Table<'_> {
    pub fn put_in_hand(&mut self, id: Id) {
        let seat = self[id].seat;
        self.player_mut(seat).hand.push(id);
        self.enter(id, Zone::Hand);
    }

    /// Puts a card that is in no zone into the hand. `shape` can modify it before any trigger runs. If the hand is
    /// full, the card is lost unless it may wait for space, as a trinket's card does.
    pub fn get(&mut self, id: Id, source: Id, shape: impl FnOnce(&mut Self)) {
        let seat = self[id].seat;
        if !self[id].has(flag::MINION | flag::SPELL) {
            return;
        }
        if self.player(seat).hand.len() < HAND {
            self.claim(id);
            self.put_in_hand(id);
            shape(self);
            self.note(Happening::Gain, id, source, 0);
            return self.emit(seat, hook::ADDED_TO_HAND, Event::between(id, source));
        }
        let waits = self.lib.settings.cards_wait_for_hand
            || (self[id].has(flag::SPELLCRAFT) && self[id].has(flag::SPELL))
            || self.card(source).kind == Kind::Trinket;
        if waits && self.player_mut(seat).waiting.try_push(id).is_none() {
            shape(self);
        } else {
            self.release(id);
        }
    }

    pub fn admit_waiting(&mut self, seat: Seat) -> bool {
        let player = self.player_mut(seat);
        if player.waiting.is_empty() || player.hand.len() == HAND {
            return false;
        }
        let id = player.waiting.remove(0);
        self.get(id, NONE, |_| {});
        true
    }

    /// Moves a card between the shop, the hand and the board, if there is room.
    pub fn move_to(&mut self, id: Id, zone: Zone, shape: impl FnOnce(&mut Self)) {
        let Unit { seat, zone: from, .. } = self[id];
        let player = self.player(seat);
        let room = match zone {
            Zone::Hand => player.hand.len() < HAND,
            Zone::Shop => player.shop.len() < SHOP,
            _ => self.has_board_space(seat) && self[id].has(flag::MINION),
        };
        if !room || from == zone || !matches!(from, Zone::Shop | Zone::Hand | Zone::Board) || self.in_combat() {
            return;
        }
        self.lift(id);
        self[id].cost = self.printed(self[id].card, seat).cost;
        match zone {
            Zone::Hand => self.get(id, NONE, shape),
            Zone::Shop => {
                self.offer(id, NONE);
                shape(self);
            }
            _ => self.summon(id, Place::Beside(NONE), shape),
        }
    }

    pub fn discard(&mut self, id: Id) {
        let seat = self[id].seat;
        if self[id].zone == Zone::Hand {
            self.remove(id);
            self.count(seat, counter::DISCARDS, 1);
            self.fire(id, hook::SELF_DISCARDED, Event::of(id));
            self.emit(seat, hook::DISCARDED, Event::of(id));
        }
    }

    /// Returns a link number that none of the player's cards uses.
    pub fn new_link(&self, seat: Seat) -> u8 {
        let player = self.player(seat);
        let taken = |link: &u8| player.units().chain(player.warband).any(|id| self[id].link == *link);
        (1..u8::MAX).find(|link| !taken(link)).unwrap_or(u8::MAX)
    }
}
