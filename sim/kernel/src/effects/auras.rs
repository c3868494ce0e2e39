//! Auras: stats that a minion has only while a condition holds. A unit's stats include them, and `Unit::aura` records
//! how much.

use super::Context;
use crate::library::names::{flag, hook};
use crate::library::script::Ability;
use crate::state::*;
use crate::table::{Table, bounded};

impl Table<'_> {
    pub fn aura_of(&self, id: Id) -> [i64; 2] {
        let unit = &self[id];
        let seat = unit.seat;
        let mut total = [0, 0];
        if unit.flags & (flag::MINION | flag::FIXED_STATS) != flag::MINION || unit.zone == Zone::Deity {
            return total;
        }
        for index in flag::each(self.player(seat).bonuses.into()) {
            let bonus = &self.lib.bonuses[index.trailing_zeros() as usize];
            if self.holds(&bonus.test, &Context::asking(seat, id, id, id)) {
                total = [total[0] + self.counter(seat, bonus.attack), total[1] + self.counter(seat, bonus.health)];
            }
        }
        let mut add = |ability: &Ability, context: &Context| {
            if let Some((attack, health)) = ability.amounts.as_ref().filter(|_| self.is_due(ability, context)) {
                let stacks = self[context.holder].stacks.into();
                for (sum, amount) in total.iter_mut().zip([attack, health]) {
                    *sum = bounded(sum.saturating_add(self.amount(amount, context).saturating_mul(stacks)));
                }
            }
        };
        if unit.hooks & hook::bit(hook::OWN_AURA) != 0 {
            for holder in self.holders(id) {
                let context = Context::asking(seat, id, holder, id);
                self.abilities(holder, hook::OWN_AURA).for_each(|ability| add(ability, &context));
            }
        }
        if self.hears(seat, hook::AURA) {
            self.each_rule(seat, hook::AURA, id, add);
        }
        total
    }

    #[inline]
    pub fn update_aura(&mut self, id: Id) {
        let unit = &self[id];
        let player = self.player(unit.seat);
        let heard = (player.hooks & hook::bit(hook::AURA)) | (unit.hooks & hook::bit(hook::OWN_AURA));
        if heard == 0 && player.bonuses == 0 && unit.aura == [0, 0] {
            return;
        }
        let aura = self.aura_of(id);
        let unit = &mut self[id];
        if aura != unit.aura {
            let lost = (unit.aura[1] - aura[1]).max(0);
            unit.attack = bounded(unit.attack + aura[0] - unit.aura[0]).max(0);
            unit.max_health = bounded(unit.max_health + aura[1] - unit.aura[1]).max(1);
            // Losing an aura takes Health that was already lost first, and never kills.
            unit.damage = (unit.damage - lost).max(0);
            unit.aura = aura;
        }
    }

    #[inline]
    pub fn update_auras(&mut self, seat: Seat) {
        if std::mem::take(&mut self.player_mut(seat).auras_stale) {
            self.update_all_auras(seat);
        }
    }

    fn update_all_auras(&mut self, seat: Seat) {
        let Player { board, hand, shop, .. } = *self.player(seat);
        let shop = if self.in_combat() { &[] } else { &shop[..] };
        for &id in board.iter().chain(&hand).chain(shop) {
            if self[id].zone != Zone::Dead {
                self.update_aura(id);
            }
        }
    }
}
