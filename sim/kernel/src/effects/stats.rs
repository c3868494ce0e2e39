//! Changing one unit: its stats, keywords, Blood Gems and form.

use super::{Context, Event};
use crate::library::names::{counter, flag, hook};
use crate::library::script::Lasts;
use crate::state::*;
use crate::table::{Table, bounded, narrow};
use crate::trace::Happening;

impl Table<'_> {
    fn add_stats(&mut self, id: Id, [attack, health]: [i64; 2]) {
        let unit = &mut self[id];
        unit.attack = bounded(unit.attack + attack).max(0);
        unit.max_health = bounded(unit.max_health + health).max(1);
    }

    /// Returns the real minion that keeps what this combat copy gains, and the multiplier on what it keeps.
    #[inline]
    fn keeper(&self, id: Id, lasts: Lasts) -> Option<(Id, i64)> {
        let Unit { original, seat, .. } = self[id];
        if original == NONE {
            return None;
        }
        let times = self.rule(seat, hook::KEEP_GAINS, id).raise((lasts == Lasts::Permanent).into());
        (times > 0).then_some((original, times))
    }

    pub fn buff(&mut self, id: Id, stats: [i64; 2], lasts: Lasts) {
        if self[id].flags & (flag::MINION | flag::FIXED_STATS) != flag::MINION || stats == [0, 0] {
            return;
        }
        if self[id].zone != Zone::Dead {
            self.add_stats(id, stats);
        }
        if lasts == Lasts::UntilNextTurn {
            let temporary = &mut self[id].temporary;
            *temporary = [bounded(temporary[0] + stats[0]), bounded(temporary[1] + stats[1])];
        }
        if let Some((original, times)) = self.keeper(id, lasts) {
            self.add_stats(original, stats.map(|gain| bounded(gain.max(0).saturating_mul(times))));
        }
        self.note_stats(Happening::Buff, id, stats);
        let Unit { seat, zone, .. } = self[id];
        if self.hears(seat, hook::STATS_GAINED) && zone != Zone::Nowhere && (stats[0] > 0 || stats[1] > 0) {
            self.emit(seat, hook::STATS_GAINED, Event { values: stats, ..Event::of(id) });
        }
    }

    /// Divides stats evenly among the units. Each point of the remainder goes to a different random unit.
    pub fn split(&mut self, among: &[Id], stats: [i64; 2], context: &Context) {
        let count = among.len() as i64;
        if count == 0 {
            return;
        }
        let mut shares = [stats.map(|total| total / count); 32];
        for (stat, total) in stats.into_iter().enumerate() {
            let mut places: Ids = (0..count as Id).collect();
            for _ in 0..total % count {
                let place = places.swap_remove(self.roll(context, places.len()));
                shares[place as usize][stat] += 1;
            }
        }
        for (&id, share) in among.iter().zip(shares) {
            self.buff(id, share, Lasts::Normal);
        }
    }

    pub fn set_stats(&mut self, id: Id, attack: Option<i64>, health: Option<i64>) {
        if self[id].flags & (flag::MINION | flag::FIXED_STATS) != flag::MINION {
            return;
        }
        // Auras stay on top of what is set.
        let unit = &mut self[id];
        let before = [unit.attack, unit.max_health];
        if let Some(attack) = attack {
            unit.attack = bounded(attack.max(0) + unit.aura[0]);
            (unit.temporary[0], unit.gems[0]) = (0, 0);
        }
        if let Some(health) = health {
            unit.max_health = bounded(health.max(1) + unit.aura[1]);
            (unit.temporary[1], unit.gems[1], unit.damage) = (0, 0, 0);
        }
        let gains = [(unit.attack - before[0]).max(0), (unit.max_health - before[1]).max(0)];
        if unit.zone != Zone::Nowhere && gains != [0, 0] {
            self.emit(self[id].seat, hook::STATS_GAINED, Event { values: gains, ..Event::of(id) });
        }
    }

    pub fn add_flags(&mut self, id: Id, flags: u64, lasts: Lasts) {
        let bonus_keywords = flags & self.lib.roles.bonus_keywords;
        let unit = &mut self[id];
        let gained = bonus_keywords & !unit.flags;
        if lasts == Lasts::UntilNextTurn {
            unit.temporary_flags |= flags & !unit.flags;
        } else {
            unit.temporary_flags &= !flags;
        }
        unit.flags |= flags;
        if flags & flag::DIVINE_SHIELD != 0 {
            unit.shield_hits = 0;
        }
        if let Some((original, _)) = self.keeper(id, lasts) {
            let kept = if lasts == Lasts::Permanent { flags } else { bonus_keywords };
            self[original].flags |= kept;
            self[original].temporary_flags &= !kept;
        }
        if flags & flag::TRIBES != 0 && self[id].zone != Zone::Nowhere {
            self.update_aura(id);
        }
        if self[id].zone == Zone::Board {
            for keyword in flag::each(gained) {
                self.emit(self[id].seat, hook::KEYWORD_GAINED, Event::of(id).worth(keyword as i64));
            }
        }
    }

    /// Removes the unit's "until next turn" stats, keywords and attachments.
    pub fn expire(&mut self, id: Id) {
        let temporary = std::mem::take(&mut self[id].temporary);
        if temporary != [0, 0] {
            self.add_stats(id, temporary.map(|gain| -gain));
        }
        let unit = &mut self[id];
        unit.flags &= !(std::mem::take(&mut unit.temporary_flags) | flag::DEPLOYED);
        if unit.attached != NONE {
            let ended: Ids = self.chain(self[id].attached).filter(|&other| self[other].has(flag::TEMPORARY)).collect();
            ended.iter().for_each(|&attachment| self.detach(id, attachment));
        }
    }

    /// Adds stats that count as Blood Gems, or removes them if `stats` is negative.
    pub fn add_gem_stats(&mut self, id: Id, stats: [i64; 2], lasts: Lasts) {
        let original = self.keeper(id, lasts).map(|keeper| keeper.0);
        for unit in std::iter::once(id).chain(original) {
            let gems = &mut self[unit].gems;
            *gems = [0, 1].map(|stat| narrow(i64::from(gems[stat]) + stats[stat]).max(0));
        }
        self.buff(id, stats, lasts);
    }

    pub fn play_gems(&mut self, id: Id, count: i64, lasts: Lasts, context: &Context) {
        if !self[id].has(flag::MINION) {
            return;
        }
        let seat = context.seat;
        let gem = [counter::GEM_ATTACK, counter::GEM_HEALTH].map(|bonus| 1 + self.counter(seat, bonus));
        if !self.hears(seat, hook::GEM_PLAYED) && !self.hears(seat, hook::STATS_GAINED) {
            return self.add_gem_stats(id, gem.map(|stat| bounded(stat.saturating_mul(count.max(0)))), lasts);
        }
        for _ in 0..count.min(self.fuel.into()) {
            self.fuel -= 1;
            self.add_gem_stats(id, gem, lasts);
            self.emit(seat, hook::GEM_PLAYED, Event::between(id, context.me));
        }
    }

    pub fn make_golden(&mut self, id: Id) {
        if self[id].flags & (flag::MINION | flag::GOLDEN) != flag::MINION {
            return;
        }
        let plain = self.card(id);
        self[id].flags |= flag::GOLDEN;
        let Some(card) = plain.golden else {
            return self.add_stats(id, [plain.attack, plain.health]);
        };
        let golden = self.lib.card(card);
        self.add_stats(id, [golden.attack - plain.attack, golden.health - plain.health]);
        let unit = &mut self[id];
        unit.card = card;
        unit.flags |= golden.flags & !plain.flags;
        for slot in 0..plain.numbers.len() {
            unit.numbers[slot] = unit.numbers[slot].saturating_add(golden.numbers[slot] - plain.numbers[slot]);
        }
        if unit.zone != Zone::Nowhere {
            self.update_aura(id);
            let values = [golden.attack - plain.attack, golden.health - plain.health];
            self.emit(self[id].seat, hook::STATS_GAINED, Event { values, ..Event::of(id) });
        }
    }

    /// Transforms the unit in place into `form`, which is in no zone.
    pub fn transform(&mut self, id: Id, form: Id, keep_stats: bool, keep_attached: bool) {
        let old = self[id];
        if old.has(flag::MINION) != self[form].has(flag::MINION) && !matches!(old.zone, Zone::Hand | Zone::Shop) {
            return;
        }
        self.release(id);
        let Unit { seat, zone, next, link, .. } = old;
        self.player_mut(seat).auras_stale |= old.hooks & hook::bit(hook::AURA) != 0;
        self[id] = Unit { seat, zone, next, link, ..self[form] };
        self[id].flags |= old.flags & (flag::FROZEN | flag::ATTACKED);
        if keep_attached {
            self.inherit(id, &old);
        }
        if zone != Zone::Nowhere {
            self.enter(id, zone);
        }
        if keep_stats {
            let unit = &mut self[id];
            (unit.attack, unit.max_health, unit.temporary, unit.gems) =
                (old.attack, old.max_health.max(1), old.temporary, old.gems);
        }
        if matches!(zone, Zone::Hand | Zone::Shop) || (zone == Zone::Board && !self.in_combat()) {
            self.claim(id);
        }
    }
}
