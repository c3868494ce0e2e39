//! The scripted bot. It levels on a fixed schedule and values minions by a simple formula, using only what its seat can
//! see.

use crate::library::Kind;
use crate::library::names::{counter, flag};
use crate::recruit::action::{Action, ActionKind};
use crate::state::*;
use crate::table::Table;

/// The turn on which the bot plans to upgrade from each tier.
const UPGRADE_TURNS: [u16; 6] = [2, 5, 7, 9, 11, 13];
/// How much better a minion must be to replace one on a full board.
const MARGIN: i64 = 5;
const PAIR_WORTH: i64 = 5;
const TRIPLE_WORTH: i64 = 1_000;
/// The bot saves this many of the turn's actions for ordering its board.
const RESERVE: i64 = 8;

impl Table<'_> {
    fn worth(&self, id: Id) -> i64 {
        let unit = &self[id];
        let (player, card) = (self.player(unit.seat), self.card(id));
        let tier = i64::from(card.tier);
        if !unit.has(flag::MINION) {
            return 2 * tier;
        }
        let mut worth = unit.attack + unit.max_health + 3 * tier;
        worth += if unit.has(flag::DIVINE_SHIELD) { unit.attack } else { 0 };
        worth += if unit.has(flag::VENOMOUS | flag::POISONOUS) { 2 * i64::from(self.s.turn) } else { 0 };
        worth += 2 * i64::from(
            (unit.flags & (flag::REBORN | flag::DEATHRATTLE | flag::RALLY | flag::END_OF_TURN)).count_ones(),
        );
        let kin = player.board.iter().filter(|&&other| other != id && self[other].has(unit.flags & flag::TRIBES));
        worth + kin.count() as i64 * (1 + tier / 2)
    }

    /// The value of buying a card: its own worth, plus a bonus if it makes a pair or a triple.
    fn appeal(&self, id: Id) -> i64 {
        let player = self.player(self[id].seat);
        let same = |other: &&Id| {
            self[**other].card == self[id].card && self[**other].flags & (flag::MINION | flag::GOLDEN) == flag::MINION
        };
        self.worth(id)
            + [0, PAIR_WORTH, TRIPLE_WORTH][player.board.iter().chain(&player.hand).filter(same).count().min(2)]
    }

    pub fn weakest(&self, seat: Seat) -> Option<(usize, i64)> {
        self.player(seat).board.iter().map(|&id| self.worth(id)).enumerate().min_by_key(|entry| entry.1)
    }

    /// Chooses a target: the best minion on the board for a helpful effect, and the worst for a harmful one.
    pub fn best_use(&self, kind: ActionKind, index: usize, id: Id, uses: &[(Option<u8>, Id)]) -> Option<Action> {
        let harms = self[id].has(flag::HARMS_TARGET);
        let score = |target: Id| match self[target].zone {
            Zone::Board if harms => -self.worth(target),
            Zone::Board => (1 << 55) + self.worth(target),
            Zone::Hand => -self.worth(target),
            _ => self.worth(target),
        };
        let best = uses.iter().rev().max_by_key(|found| if found.1 == NONE { 0 } else { score(found.1) })?;
        let too_dear = harms && self[best.1].zone == Zone::Board && self.player(self[id].seat).board.len() < BOARD - 1;
        (!too_dear || self[id].has(flag::MINION) && kind == ActionKind::Play).then(|| self.aimed(kind, index, *best))
    }

    fn pick(&self, choice: &Choice) -> Action {
        let player = self.player(choice.seat);
        let score = |id: Id| match self.card(id).kind {
            Kind::Hero => self[id].cost.into(),
            Kind::Trinket => {
                2 * self.of_type(&player.board, self[id].flags & flag::TRIBES) as i64 + i64::from(self[id].cost)
            }
            _ => self.appeal(id),
        };
        let open = (0..choice.options.len()).rev().filter(|&index| self.can_pick(choice, index));
        open.max_by_key(|&index| score(choice.options[index]))
            .map_or(Action::plain(ActionKind::Choose), |index| Action::at(ActionKind::Choose, index))
    }

    fn empty_hand(&self, seat: Seat) -> Option<Action> {
        let hand = &self.player(seat).hand;
        for wanted in [flag::MINION, flag::SPELL] {
            // On a full board only a Magnetic minion can be played.
            let wanted = if wanted == flag::MINION && !self.has_board_space(seat) { flag::MAGNETIC } else { wanted };
            for (index, &id) in hand.iter().enumerate().filter(|card| self[*card.1].has(wanted)) {
                if let Some(action) = self.best_use(ActionKind::Play, index, id, &self.plays(id)) {
                    return Some(action);
                }
            }
        }
        let waits =
            |id: &Id| self[*id].has(flag::MINION) && self[*id].locked_turns == 0 && !self[*id].has(flag::UNPLAYABLE);
        if self.has_board_space(seat) || !hand.iter().any(waits) {
            return None;
        }
        let (index, worst) = self.weakest(seat)?;
        let better = |id: Id| hand.len() >= HAND - 2 || self[id].has(flag::GOLDEN) || self.worth(id) > worst;
        hand.iter().copied().filter(waits).any(better).then(|| Action::at(ActionKind::Sell, index))
    }

    fn best_offer(&self, seat: Seat, kind: u64) -> Option<(Action, i64)> {
        let player = self.player(seat);
        let affordable = |id: Id| {
            let price = self.price(id);
            self.can_pay(seat, price) && (!price.in_health || player.health + player.armor > 15)
        };
        let shop = if player.hand.len() < HAND { &player.shop[..] } else { &[] };
        let open = shop.iter().enumerate().rev().filter(|&(_, &id)| self[id].has(kind) && affordable(id));
        open.map(|(index, &id)| (Action::at(ActionKind::Buy, index), self.appeal(id))).max_by_key(|offer| offer.1)
    }

    fn use_abilities(&self, seat: Seat, most: i64) -> Option<Action> {
        let player = self.player(seat);
        let powers = self
            .effects_of(player, Kind::Power)
            .into_iter()
            .enumerate()
            .filter(|power| i64::from(self[power.1].cost) <= most);
        let minions = player
            .board
            .into_iter()
            .enumerate()
            .filter(|minion| self[minion.1].has(flag::ACTIVATE) && self.activate_price(minion.1) <= most);
        let mut powers =
            powers.filter_map(|(index, id)| self.best_use(ActionKind::HeroPower, index, id, &self.power_uses(id)));
        let mut minions =
            minions.filter_map(|(index, id)| self.best_use(ActionKind::Activate, index, id, &self.activations(id)));
        powers.next().or_else(|| minions.next())
    }

    fn go_shopping(&self, seat: Seat) -> Option<Action> {
        let player = self.player(seat);
        let offer = self.best_offer(seat, flag::MINION);
        if let Some((buy, TRIPLE_WORTH..)) = offer {
            return Some(buy);
        }
        let due = UPGRADE_TURNS.get(player.tier as usize - 1).is_some_and(|&turn| self.s.turn >= turn);
        if self.can_upgrade(seat) && (due || self.upgrade_price(seat) <= Some(2)) {
            return Some(Action::plain(ActionKind::Upgrade));
        }
        if self.can_take_dark_gift(seat) && self.s.turn >= 6 && self.s.turn.is_multiple_of(2) {
            return Some(Action::plain(ActionKind::DarkGift));
        }
        let to_beat =
            || if self.has_board_space(seat) { 0 } else { self.weakest(seat).map_or(0, |worst| worst.1 + MARGIN) };
        let refresh = self.refresh_price(seat);
        let can_refresh = self.can_pay(seat, refresh) && (!refresh.in_health || player.health > 15);
        let roll = Some(Action::plain(ActionKind::Refresh)).filter(|_| can_refresh);
        (offer.filter(|offer| offer.1 > to_beat()).map(|offer| offer.0))
            .or_else(|| self.use_abilities(seat, player.gold))
            .or_else(|| self.best_offer(seat, flag::SPELL).map(|offer| offer.0))
            .or(roll.filter(|_| player.gold >= 3 + refresh.amount || (player.gold > 0 && self.s.turn > 4)))
    }

    /// Returns the next move that sorts the board by Attack, highest first.
    fn order_board(&self, seat: Seat) -> Option<Action> {
        let board = &self.player(seat).board;
        (0..board.len()).find_map(|position| {
            let index = (position..board.len()).rev().max_by_key(|&index| self[board[index]].attack)?;
            (index != position)
                .then(|| Action { position: Some(position as u8), ..Action::at(ActionKind::Move, index) })
        })
    }

    /// Returns the bot's move. The seat must have a decision to make.
    pub fn bot_action(&self, seat: Seat) -> Action {
        if let Some(choice) = self.open_choice(seat) {
            return self.pick(choice);
        }
        let left = i64::from(self.lib.settings.actions_per_turn) - self.counter(seat, counter::ACTIONS_THIS_TURN);
        let shop = || self.empty_hand(seat).or_else(|| self.go_shopping(seat));
        let action = if self.is_halted(seat) {
            None
        } else {
            (left > RESERVE).then(shop).flatten().or_else(|| self.order_board(seat))
        };
        action.unwrap_or(Action::plain(ActionKind::EndTurn))
    }

    /// Plays the seat until it has ended this turn.
    pub fn bot_turn(&mut self, seat: Seat) {
        let turn = self.s.turn;
        if self.is_replayed(seat) && self.is_acting(seat) {
            return self.bring_board(seat);
        }
        while self.s.turn == turn && self.is_acting(seat) {
            self.step_trusted(seat, self.bot_action(seat));
        }
    }

    /// Plays the other seats until `seat` has a move to make or is out. In each round they move after it.
    pub fn bots_until(&mut self, seat: Seat) {
        while self.s.stage != Stage::Over && self.player(seat).is_alive() && !self.is_acting(seat) {
            let Some(other) = self.seats().find(|&other| self.is_acting(other)) else { return self.finish_round() };
            self.bot_turn(other);
        }
    }
}
