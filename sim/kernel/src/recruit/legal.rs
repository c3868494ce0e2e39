//! Prices and legal moves.

use tinyvec::ArrayVec;

use super::action::{Action, ActionKind, Spot};
use crate::effects::Context;
use crate::library::Kind;
use crate::library::names::{Hook, counter, flag, hook};
use crate::state::*;
use crate::table::Table;

const TOP_TIER: i64 = 6;

#[derive(Clone, Copy)]
pub struct Price {
    pub amount: i64,
    pub in_health: bool,
}

/// The ways to use a card. Each is a Choose One half and a target, and either may be absent.
pub type Uses = ArrayVec<[(Option<u8>, Id); 64]>;

impl Table<'_> {
    pub fn price(&self, id: Id) -> Price {
        let unit = &self[id];
        let discount =
            if unit.has(flag::TAVERN_SPELL) { self.counter(unit.seat, counter::NEXT_SPELL_DISCOUNT) } else { 0 };
        Price {
            amount: (self.rule(unit.seat, hook::PRICE, id).lower(unit.cost.into()) - discount).max(0),
            in_health: unit.has(flag::COSTS_HEALTH) || self.rule(unit.seat, hook::PAY_WITH_HEALTH, id).applies(),
        }
    }

    pub fn refresh_price(&self, seat: Seat) -> Price {
        let amount = if self.counter(seat, counter::FREE_REFRESHES) > 0 {
            0
        } else {
            self.rule(seat, hook::REFRESH_PRICE, NONE).replace(1)
        };
        Price { amount, in_health: amount > 0 && self.rule(seat, hook::REFRESH_WITH_HEALTH, NONE).applies() }
    }

    pub fn upgrade_price(&self, seat: Seat) -> Option<i64> {
        let tier = i64::from(self.player(seat).tier);
        let base = self.lib.settings.upgrade_prices.get(tier as usize - 1)?;
        (tier < self.rule(seat, hook::TOP_TIER, NONE).raise(TOP_TIER)).then(|| {
            self.rule(seat, hook::UPGRADE_PRICE, NONE).replace(base - self.counter(seat, counter::UPGRADE_DISCOUNT))
        })
    }

    pub fn activate_price(&self, id: Id) -> i64 {
        self.card(id).activate_cost.into()
    }

    pub fn can_pay(&self, seat: Seat, price: Price) -> bool {
        let player = self.player(seat);
        if price.in_health { price.amount < player.health + player.armor } else { price.amount <= player.gold }
    }

    pub fn can_buy(&self, id: Id) -> bool {
        let seat = self[id].seat;
        self.player(seat).hand.len() < HAND && self.can_pay(seat, self.price(id))
    }

    pub fn can_upgrade(&self, seat: Seat) -> bool {
        self.upgrade_price(seat).is_some_and(|price| price <= self.player(seat).gold)
    }

    pub fn can_take_dark_gift(&self, seat: Seat) -> bool {
        let (player, settings) = (self.player(seat), &self.lib.settings);
        self.s.turn >= settings.dark_gift_turn
            && player.dark_gifts_left > 0
            && player.gold >= settings.dark_gift_price
            && player.hand.len() < HAND
            && self.counter(seat, counter::DARK_GIFTS_THIS_TURN) == 0
    }

    pub fn uses_each_turn(&self, id: Id) -> i64 {
        if self.card(id).kind == Kind::Power { self.rule(self[id].seat, hook::POWER_USES, id).raise(1) } else { 1 }
    }

    pub fn is_spent(&self, id: Id) -> bool {
        i64::from(self[id].uses) >= self.uses_each_turn(id)
    }

    pub fn spot(&self, id: Id) -> Option<Spot> {
        let Unit { seat, zone, .. } = self[id];
        let index = self.row(seat, zone).iter().position(|&other| other == id)? as u8;
        Some(Spot { zone, index })
    }

    pub fn row(&self, seat: Seat, zone: Zone) -> &[Id] {
        let player = self.player(seat);
        match zone {
            Zone::Board => &player.board,
            Zone::Shop => &player.shop,
            Zone::Hand => &player.hand,
            _ => &[],
        }
    }

    /// Lists the ways in which the card's abilities on this hook can be used now. An ability with no valid target
    /// cannot be used, unless the target is `optional`, as it is when a minion is played.
    fn uses(&self, id: Id, hook: Hook, optional: bool) -> Uses {
        let seat = self[id].seat;
        let context = Context::asking(seat, id, id, id);
        let mut uses = Uses::new();
        for half in if self[id].has(flag::CHOOSE_ONE) { &[Some(0), Some(1)][..] } else { &[None] } {
            let abilities = || self.abilities(id, hook).filter(|ability| ability.option == *half);
            let due = abilities().filter(|ability| self.is_allowed(ability, &context));
            let (before, aimed) = (uses.len(), due.clone().find_map(|ability| ability.target.as_ref()));
            for target in aimed.map(|who| self.select(who, &context)).unwrap_or_default() {
                let in_reach =
                    matches!(self[target].zone, Zone::Board | Zone::Shop | Zone::Hand) && self[target].seat == seat;
                if in_reach && (target != id || self[id].zone == Zone::Board) {
                    uses.push((*half, target));
                }
            }
            if uses.len() == before && (optional || (aimed.is_none() && due.count() > 0)) {
                uses.push((*half, NONE));
            }
        }
        uses
    }

    /// Lists the ways to play a card from hand. For a Magnetic minion, a use with a target is a merge.
    pub fn plays(&self, id: Id) -> Uses {
        let unit = &self[id];
        if unit.locked_turns > 0 || unit.has(flag::UNPLAYABLE) {
            return Uses::new();
        }
        if !unit.has(flag::MINION) {
            return self.uses(id, hook::USE, !self.card(id).modelled);
        }
        let mut uses = Uses::new();
        if self.has_board_space(unit.seat) {
            uses = self.uses(id, if unit.has(flag::CHOOSE_ONE) { hook::USE } else { hook::BATTLECRY }, true);
        }
        if unit.has(flag::MAGNETIC) {
            uses.retain(|found| found.1 == NONE);
            uses.extend(
                self.player(unit.seat)
                    .board
                    .iter()
                    .filter(|&&host| self.can_magnetize(id, host))
                    .map(|&host| (None, host)),
            );
        }
        uses
    }

    pub fn power_uses(&self, id: Id) -> Uses {
        let usable =
            self[id].hooks & hook::bit(hook::USE) != 0 && i64::from(self[id].cost) <= self.player(self[id].seat).gold;
        if usable && !self.is_spent(id) { self.uses(id, hook::USE, false) } else { Uses::new() }
    }

    pub fn activations(&self, id: Id) -> Uses {
        let usable = self[id].has(flag::ACTIVATE) && self.activate_price(id) <= self.player(self[id].seat).gold;
        if usable && !self.is_spent(id) { self.uses(id, hook::ACTIVATE, false) } else { Uses::new() }
    }

    pub fn open_choice(&self, seat: Seat) -> Option<&Choice> {
        self.s.choices.iter().find(|choice| choice.seat == seat)
    }

    /// Whether the seat has a decision to make.
    pub fn is_acting(&self, seat: Seat) -> bool {
        self.s.stage == Stage::Recruit && self.player(seat).is_alive() && !self.player(seat).done
    }

    /// Whether ending the turn is the seat's only legal move.
    pub fn is_halted(&self, seat: Seat) -> bool {
        self.counter(seat, counter::ACTIONS_THIS_TURN) >= self.lib.settings.actions_per_turn.into()
            || self.player(seat).health <= 0
            || self.rule(seat, hook::SKIP_TURN, NONE).applies()
    }

    pub fn aimed(&self, kind: ActionKind, index: usize, (option, target): (Option<u8>, Id)) -> Action {
        Action { option, target: self.spot(target), ..Action::at(kind, index) }
    }

    /// Visits every legal action. With `only`, it may skip actions of other kinds.
    fn each_legal(&self, seat: Seat, only: Option<Action>, mut visit: impl FnMut(Action)) {
        use ActionKind::*;
        if !self.is_acting(seat) {
            return;
        }
        if let Some(choice) = self.open_choice(seat) {
            (0..choice.options.len())
                .filter(|&index| self.can_pick(choice, index))
                .for_each(|index| visit(Action::at(Choose, index)));
            if choice.kind == ChoiceKind::Timewarp {
                visit(Action::plain(Choose));
            }
            return;
        }
        visit(Action::plain(EndTurn));
        if self.is_halted(seat) {
            return;
        }
        let player = self.player(seat);
        let wanted = |kind| only.is_none_or(|action| action.kind == kind);
        let places = |kind, row: &[Id]| {
            let (count, index) = (if wanted(kind) { row.len() } else { 0 }, only.and_then(|action| action.index));
            (0..count).filter(move |&place| index.is_none_or(|index| usize::from(index) == place))
        };
        let buttons = [
            (Refresh, wanted(Refresh) && self.can_pay(seat, self.refresh_price(seat))),
            (Freeze, !player.shop.is_empty()),
            (Upgrade, wanted(Upgrade) && self.can_upgrade(seat)),
            (DarkGift, self.can_take_dark_gift(seat)),
        ];
        buttons.iter().filter(|button| button.1).for_each(|button| visit(Action::plain(button.0)));
        places(Buy, &player.shop)
            .filter(|&index| self.can_buy(player.shop[index]))
            .for_each(|index| visit(Action::at(Buy, index)));
        places(Sell, &player.board).for_each(|index| visit(Action::at(Sell, index)));
        for index in places(Move, &player.board) {
            let others = (0..player.board.len()).filter(|&position| position != index);
            others.for_each(|position| visit(Action { position: Some(position as u8), ..Action::at(Move, index) }));
        }
        let powers = if wanted(HeroPower) { self.effects_of(player, Kind::Power) } else { Ids::new() };
        type Finder<'t> = fn(&Table<'t>, Id) -> Uses;
        let rows: [(_, &[Id], Finder); 3] = [
            (Activate, &player.board, Self::activations),
            (HeroPower, &powers, Self::power_uses),
            (Play, &player.hand, Self::plays),
        ];
        for (kind, row, find) in rows {
            for index in places(kind, row) {
                find(self, row[index]).into_iter().for_each(|found| visit(self.aimed(kind, index, found)));
            }
        }
    }

    /// Lists the legal actions. They play minions at the right end, although `step` accepts any position.
    pub fn legal(&self, seat: Seat) -> Vec<Action> {
        let mut actions = Vec::with_capacity(64);
        self.each_legal(seat, None, |action| actions.push(action));
        actions
    }

    pub fn is_legal(&self, seat: Seat, mut action: Action) -> bool {
        if !self.seats().contains(&seat) {
            return false;
        }
        if action.kind == ActionKind::Play {
            action.position.take_if(|position| usize::from(*position) <= self.player(seat).board.len());
        }
        let mut found = false;
        self.each_legal(seat, Some(action), |legal| found |= legal == action);
        found
    }
}
