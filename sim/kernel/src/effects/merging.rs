//! Effects that merge one card into another: attachments, Magnetic, consuming and triples.

use super::Event;
use crate::library::names::{Hook, counter, flag, hook};
use crate::library::script::Lasts;
use crate::state::*;
use crate::table::{Table, bounded, narrow};

const TRIPLE: i64 = 3;

impl Table<'_> {
    /// Attaches a new unit, and gives the host its keywords and traits.
    pub fn grant(&mut self, host: Id, attachment: Id, lasts: Lasts) {
        if lasts == Lasts::UntilNextTurn {
            self[attachment].flags |= flag::TEMPORARY;
        }
        let original = self[host].original;
        if lasts == Lasts::Permanent && original != NONE {
            let copy = self.copy(attachment, self[host].seat, false);
            self.attach(original, copy);
        }
        self.add_flags(host, self[attachment].flags & flag::LENT, lasts);
        self.attach(host, attachment);
    }

    /// Gives `heir` the keywords and attachments that `from` has gained beyond its printed card.
    pub fn inherit(&mut self, heir: Id, from: &Unit) {
        let added = from.flags & !self.lib.card(from.card).flags & flag::LENT;
        self.add_flags(heir, added & !from.temporary_flags, Lasts::Normal);
        self.add_flags(heir, added & from.temporary_flags, Lasts::UntilNextTurn);
        for attachment in self.chain(from.attached).collect::<Ids>() {
            let copy = self.copy(attachment, from.seat, false);
            self.attach(heir, copy);
        }
        self[heir].magnetizations = self[heir].magnetizations.saturating_add(from.magnetizations);
    }

    /// Copies the abilities that `from` has on one hook to `to`. The copies trigger on that hook only.
    pub fn copy_abilities(&mut self, from: Id, to: Id, hook: Hook, lasts: Lasts) {
        let bit = hook::bit(hook);
        let holders: Row<64> =
            self.holders(from).filter(|&id| self[id].hooks & self.card(id).hooks & bit != 0).collect();
        for holder in holders {
            let Unit { card, numbers, stacks, flags, .. } = self[holder];
            let copy = self.make(card, self[to].seat);
            self[copy] = Unit {
                numbers,
                stacks,
                hooks: bit,
                flags: flags & (flag::GOLDEN | flag::STACKS | flag::MINION),
                ..self[copy]
            };
            let trait_gained = match hook {
                hook::DEATHRATTLE => flag::DEATHRATTLE,
                hook::BATTLECRY => flag::BATTLECRY,
                hook::RALLY => flag::RALLY,
                _ => 0,
            };
            if lasts == Lasts::UntilNextTurn {
                self[copy].flags |= flag::TEMPORARY;
                self[to].temporary_flags |= trait_gained & !self[to].flags;
            }
            self.attach(to, copy);
            self[to].flags |= trait_gained;
        }
    }

    pub fn can_magnetize(&self, magnet: Id, host: Id) -> bool {
        self[magnet].has(flag::MAGNETIC) && self[host].has(flag::MECH | (self[magnet].flags & flag::TRIBES))
    }

    /// Merges `magnet`, which is in no zone, into `host`. A `quiet` merge repeats another one, and emits no event.
    pub fn magnetize(&mut self, magnet: Id, host: Id, from_hand: bool, quiet: bool) {
        let seat = self[host].seat;
        self.release(magnet);
        let event = Event::between(magnet, host).worth(from_hand.into());
        self.fire(magnet, hook::SELF_PLAYED, event);
        let times = if quiet { 1 } else { self.repeats(hook::MAGNETIZE_REPEATS, Event::between(host, magnet)) };
        for _ in 0..times {
            let piece = self.copy(magnet, seat, false);
            self.update_aura(piece);
            if !quiet {
                self.emit(seat, hook::MAGNETIZING, Event { subject: piece, ..event });
            }
            let unit = self[piece];
            self.buff(host, [unit.attack, unit.max_health], Lasts::Normal);
            self.add_flags(host, self.card(piece).flags & flag::LENT & !flag::TRIBES, Lasts::Normal);
            self.inherit(host, &Unit { flags: unit.flags & !flag::TRIBES, ..unit });
            let lasting = self.card(piece).hooks & !(hook::bit(hook::SELF_PLAYED) | hook::bit(hook::SELF_MAGNETIZED));
            if lasting != 0 {
                let text = self.make(unit.card, seat);
                self[text] = Unit { numbers: unit.numbers, hooks: lasting, ..self[text] };
                self.attach(host, text);
            }
            self[host].magnetizations = self[host].magnetizations.saturating_add(1);
            self.count(seat, counter::MAGNETIZATIONS, 1);
            self.fire(piece, hook::SELF_MAGNETIZED, Event::between(piece, host));
        }
    }

    pub fn consume(&mut self, eater: Id, food: Id, times: i64, keywords: bool) {
        let meal = self[food];
        if eater == NONE || eater == food || !meal.has(flag::MINION) || !matches!(meal.zone, Zone::Board | Zone::Shop) {
            return;
        }
        self.remove(food);
        self.buff(eater, [meal.attack, meal.health()].map(|stat| bounded(stat.saturating_mul(times))), Lasts::Normal);
        if keywords {
            self.add_flags(eater, meal.flags & self.lib.roles.bonus_keywords, Lasts::Normal);
        }
        self.emit(self[eater].seat, hook::CONSUMED, Event::between(eater, food));
    }

    /// Merges one set of copies into a golden minion in hand, if there is a set and room for it.
    pub fn merge_triple(&mut self, seat: Seat) -> bool {
        let player = self.player(seat);
        let plain = |id: &Id| {
            self[*id].flags & (flag::MINION | flag::GOLDEN | flag::NO_TRIPLE) == flag::MINION
                && self[*id].locked_turns == 0
        };
        // Nearly always no card is there often enough, which a few words of bits can tell.
        let (mut owned, mut once, mut twice, mut thrice, mut flags) = (Ids::new(), 0u64, 0, 0, 0);
        for row in [&player.board[..], &player.hand] {
            for &id in row.iter().filter(|id| plain(id)) {
                let bit = 1 << (self[id].card % 64);
                (thrice, twice, once) = (thrice | twice & bit, twice | once & bit, once | bit);
                flags |= self[id].flags;
                owned.push(id);
            }
        }
        if thrice == 0 && flags & flag::WILD_TRIPLE == 0 && (twice == 0 || !self.hears(seat, hook::TRIPLE_COPIES)) {
            return false;
        }
        for &id in &owned {
            let unit = &self[id];
            let wild = |other: &Unit| {
                other.has(flag::WILD_TRIPLE) && self.lib.card(other.card).flags & unit.flags & flag::TRIBES != 0
            };
            let same = owned.iter().filter(|&&other| self[other].card == unit.card);
            let stand_ins = owned.iter().filter(|&&other| self[other].card != unit.card && wild(&self[other]));
            let copies = same.chain(stand_ins).copied();
            let needed = self.rule(seat, hook::TRIPLE_COPIES, id).lower(TRIPLE).max(2) as usize;
            if copies.clone().count() >= needed {
                let set: Ids = copies.take(needed).collect();
                if player.hand.len() < HAND || set.iter().any(|&part| self[part].zone == Zone::Hand) {
                    self.merge(&set);
                    return true;
                }
            }
        }
        false
    }

    fn merge(&mut self, parts: &[Id]) {
        let Unit { card, seat, .. } = self[parts[0]];
        let golden = self.make(card, seat);
        self.make_golden(golden);
        let plain = self.lib.card(card);
        let mut progress = [0; SLOTS];
        for &id in parts {
            self.lift(id);
            let (part, printed) = (self[id], self.card(id));
            self.inherit(golden, &part);
            let unit = &mut self[golden];
            unit.attack = bounded(unit.attack + part.attack - part.aura[0] - printed.attack).max(0);
            unit.max_health = bounded(unit.max_health + part.max_health - part.aura[1] - printed.health).max(1);
            for stat in 0..2 {
                unit.temporary[stat] = bounded(unit.temporary[stat] + part.temporary[stat]);
                unit.gems[stat] = unit.gems[stat].saturating_add(part.gems[stat]);
            }
            if part.card != card {
                unit.flags |= printed.flags & flag::KEYWORDS;
                self.release(id);
                continue;
            }
            unit.copies += part.copies;
            // An open choice or a waiting trigger may still release the part.
            self[id].copies = 0;
            // The number that is furthest along is kept. A setting may add up those that are no countdowns.
            for (slot, progress) in progress.iter_mut().enumerate() {
                if plain.gate_slots.mission >> slot & 1 != 0 && self.is_mission_done(id, slot) {
                    continue;
                }
                let change = i64::from(part.numbers[slot]) - i64::from(plain.numbers.get(slot).copied().unwrap_or(0));
                let gate = plain.gate_slots.all >> slot & 1 != 0 || plain.flags & flag::KEEPS_BEST_NUMBERS != 0;
                *progress = if !gate && self.lib.settings.triples_sum_improvements {
                    *progress + change
                } else if change.abs() > progress.abs() {
                    change
                } else {
                    *progress
                };
            }
        }
        for (slot, change) in progress.into_iter().enumerate() {
            if plain.gate_slots.turn >> slot & 1 == 0 {
                self[golden].numbers[slot] = narrow(i64::from(self[golden].numbers[slot]) + change);
            }
        }
        let player = self.player_mut(seat);
        player.triples = player.triples.saturating_add(1);
        self.put_in_hand(golden);
        self.emit(seat, hook::ADDED_TO_HAND, Event::of(golden));
    }
}
