//! Making a move.

use super::action::{Action, ActionKind};
use super::legal::Price;
use crate::effects::Event;
use crate::library::Kind;
use crate::library::names::{counter, flag, hook};
use crate::state::*;
use crate::table::Table;

impl Table<'_> {
    /// Makes a legal move. When it is the last of the round, the fights and the next turn's start follow.
    pub fn step(&mut self, seat: Seat, action: Action) -> Result<(), String> {
        if !self.is_legal(seat, action) {
            return Err("that move is not legal now".into());
        }
        self.step_trusted(seat, action);
        Ok(())
    }

    pub fn step_trusted(&mut self, seat: Seat, action: Action) {
        debug_assert!(self.is_legal(seat, action), "{action:?}");
        self.sweep();
        self.refuel();
        if self.s.chance.is_keyed_by_move() {
            let subject = self.subject_of(seat, action);
            self.s.chance.begin_move(subject);
        }
        let index = action.index.map_or(0, usize::from);
        let target = action.target.map_or(NONE, |spot| self.row(seat, spot.zone)[spot.index as usize]);
        let aimed = |id| Event { option: action.option, ..Event::between(id, target) };
        if !matches!(action.kind, ActionKind::Choose | ActionKind::EndTurn) {
            self.count(seat, counter::ACTIONS_THIS_TURN, 1);
        }
        let picks = &mut self.player_mut(seat).picks_in_a_row;
        *picks = if action.kind == ActionKind::Choose { picks.saturating_add(1) } else { 0 };
        match action.kind {
            ActionKind::Buy => self.buy(self.player(seat).shop[index]),
            ActionKind::Sell => self.sell(self.player(seat).board[index]),
            ActionKind::Play => self.play(aimed(self.player(seat).hand[index]), action.position),
            ActionKind::Refresh => self.pay_to_refresh(seat),
            ActionKind::Freeze => self.toggle_freeze(seat),
            ActionKind::Upgrade => {
                let price = self.upgrade_price(seat).unwrap_or(0);
                self.spend(seat, price);
                self.upgrade(seat);
            }
            ActionKind::HeroPower => self.use_power(aimed(self.effects_of(self.player(seat), Kind::Power)[index])),
            ActionKind::Move => {
                let board = &mut self.player_mut(seat).board;
                let id = board.remove(index);
                board.insert(action.position.map_or(0, usize::from), id);
            }
            ActionKind::Activate => self.activate(aimed(self.player(seat).board[index])),
            ActionKind::DarkGift => self.take_dark_gift(seat),
            ActionKind::Choose => self.answer(seat, action.index),
            ActionKind::EndTurn => self.player_mut(seat).done = true,
        }
        self.settle(seat);
        if self.s.turn == 0 && self.open_choice(seat).is_none() {
            self.player_mut(seat).done = true;
        }
        if self.player(seat).done && !self.seats().any(|seat| self.is_acting(seat)) {
            self.finish_round();
        }
    }

    /// Identifies a move by its kind and its card, wherever that card lies.
    pub fn subject_of(&self, seat: Seat, action: Action) -> u64 {
        let (player, index) = (self.player(seat), action.index.map_or(0, usize::from));
        let card = match action.kind {
            ActionKind::Buy => self[player.shop[index]].card,
            ActionKind::Play => self[player.hand[index]].card,
            ActionKind::Sell | ActionKind::Activate => self[player.board[index]].card,
            _ => 0,
        };
        u64::from(card) << 8 | action.kind as u64
    }

    /// Resolves everything that is pending in the shop, such as deaths, triples and cards waiting for hand space.
    pub fn settle(&mut self, seat: Seat) {
        loop {
            self.settle_from(0);
            if self.s.stage == Stage::Recruit && self.fuel > 0 && (self.merge_triple(seat) || self.admit_waiting(seat))
            {
                self.fuel -= 1;
                continue;
            }
            break;
        }
        // Damage and lost shields do not outlast a scuffle in the shop.
        let Player { board, shop, .. } = *self.player(seat);
        let hurt = if std::mem::take(&mut self.scuffled) { [&board[..], &shop] } else { [&[][..]; 2] };
        for &id in hurt.into_iter().flatten() {
            let unit = &mut self[id];
            unit.flags |= u64::from(std::mem::take(&mut unit.spent));
            (unit.damage, unit.shield_hits) = (0, 0);
        }
        // An aura may read anything, such as the hero's Health.
        self.stir_auras(seat);
        self.update_auras(seat);
    }

    pub fn pay(&mut self, seat: Seat, price: Price) {
        if price.in_health { self.hurt_own_hero(seat, price.amount) } else { self.spend(seat, price.amount) }
    }

    /// Buys a card. The value of the purchase event is the price.
    fn buy(&mut self, id: Id) {
        let (seat, price) = (self[id].seat, self.price(id));
        self.use_rule(seat, hook::PRICE, Event::of(id));
        if !self[id].has(flag::COSTS_HEALTH) {
            self.use_switch(seat, hook::PAY_WITH_HEALTH, Event::of(id));
        }
        if self[id].has(flag::TAVERN_SPELL) {
            self.set_counter(seat, counter::NEXT_SPELL_DISCOUNT, 0);
        }
        self.move_to(id, Zone::Hand, |_| {});
        self.pay(seat, price);
        self.emit(seat, hook::BOUGHT, Event::of(id).worth(price.amount));
        if self[id].has(flag::CASTS_WHEN_BOUGHT) && self[id].zone == Zone::Hand {
            self.remove(id);
            self.cast(Event::of(id), false);
        }
    }

    pub fn sell(&mut self, id: Id) {
        let seat = self[id].seat;
        if self[id].zone != Zone::Board || self.in_combat() {
            return;
        }
        let value = self.rule(seat, hook::SELL_VALUE, id).raise(1);
        self.remove(id);
        self.gain_gold(seat, value);
        self.fire(id, hook::SELF_SOLD, Event::of(id));
        self.emit(seat, hook::SOLD, Event::of(id));
    }

    fn play(&mut self, mut event: Event, position: Option<u8>) {
        let Event { subject: id, target, .. } = event;
        let Unit { seat, flags, .. } = self[id];
        let twins = if flags & flag::TWIN != 0 { self.linked(id) } else { Ids::new() };
        let position = position.map_or(BOARD, usize::from);
        self.lift(id);
        self[id].flags &= !flag::TWIN;
        if flags & flag::CHOOSE_ONE != 0
            && (flags & flag::BOTH_OPTIONS != 0 || self.use_switch(seat, hook::BOTH_OPTIONS, event))
        {
            event.option = None;
        }
        if flags & flag::MINION == 0 {
            self.release(id);
            self.emit(seat, hook::PLAYING, event);
            self.cast(event, true);
        } else if flags & flag::MAGNETIC != 0 && target != NONE {
            self.emit(seat, hook::PLAYING, event);
            self.magnetize(id, target, true, false);
        } else {
            self.put_on_board(id, position);
            self.emit(seat, hook::PLAYING, event);
            self.emit(seat, hook::SUMMONED, Event::of(id));
            self.fire(id, hook::SELF_PLAYED, event);
            self.fire(id, hook::USE, event);
            self.trigger(id, hook::BATTLECRY, target);
        }
        if flags & flag::MINION != 0 && flags & flag::GOLDEN != 0 {
            self.count(seat, counter::GOLDENS_PLAYED, 1);
        }
        twins.iter().for_each(|&twin| self.discard(twin));
        self.emit(seat, hook::PLAYED, event);
    }

    fn use_power(&mut self, event: Event) {
        let id = event.subject;
        let Unit { seat, cost, .. } = self[id];
        self[id].uses = self[id].uses.saturating_add(1);
        self.spend(seat, cost.into());
        let times = self.repeats(hook::POWER_REPEATS, event);
        self.fire_repeatedly(id, hook::USE, event, times);
        self.emit(seat, hook::POWER_USED, event);
    }

    fn activate(&mut self, event: Event) {
        let id = event.subject;
        self[id].uses = self[id].uses.saturating_add(1);
        self.spend(self[id].seat, self.activate_price(id));
        let times = self.repeats(hook::ACTIVATE_REPEATS, event);
        self.fire_repeatedly(id, hook::ACTIVATE, event, times);
    }

    fn take_dark_gift(&mut self, seat: Seat) {
        self.player_mut(seat).dark_gifts_left -= 1;
        self.count(seat, counter::DARK_GIFTS_THIS_TURN, 1);
        self.spend(seat, self.lib.settings.dark_gift_price);
        let button = self.make(self.lib.roles.dark_gift, seat);
        self.fire(button, hook::USE, Event::of(button));
    }
}
