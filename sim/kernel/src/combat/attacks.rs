//! Attacks, and damage from any source.

use crate::chance::Purpose;
use crate::effects::Event;
use crate::library::names::{flag, hook};
use crate::state::*;
use crate::table::{DEPTH, Table, bounded};
use crate::trace::Happening;

/// The result of one hit. All hits of an attack are dealt before any of their triggers run.
#[derive(Clone, Copy, Default)]
struct Blow {
    source: Id,
    victim: Id,
    shield_lost: bool,
    killed: bool,
    amount: i64,
    /// The damage that a Divine Shield absorbed.
    prevented: i64,
}

const BLOW_HOOKS: u128 = hook::bit(hook::SHIELD_LOST)
    | hook::bit(hook::SHIELD_HIT)
    | hook::bit(hook::DAMAGE_DEALT)
    | hook::bit(hook::DAMAGE_TAKEN)
    | hook::bit(hook::KILLED);

impl Table<'_> {
    #[inline]
    pub fn is_standing(&self, id: Id) -> bool {
        matches!(self[id].zone, Zone::Board | Zone::Shop) && !self[id].is_dying()
    }

    /// How many times the minion attacks in one turn of its own.
    #[inline]
    pub fn swings(&self, id: Id) -> usize {
        if self[id].has(flag::MEGA_WINDFURY) { 4 } else { 1 + usize::from(self[id].has(flag::WINDFURY)) }
    }

    /// Picks a random enemy with Taunt, or any enemy if none has it. Minions with Stealth cannot be picked.
    pub fn pick_target(&self, seat: Seat) -> Id {
        let foe = self.player(seat).foe;
        if foe == NO_SEAT {
            return NONE;
        }
        // Written without branches, since which minions qualify is as hard to predict as the draw.
        let (mut rows, mut counts) = ([[NONE; BOARD + 1]; 2], [0; 2]);
        for &id in &self.player(foe).board {
            let unit = &self[id];
            let open = (unit.zone == Zone::Board) & !unit.has(flag::STEALTH) & !unit.is_dying();
            let taunts = unit.has(flag::TAUNT) | (unit.has(flag::SHIELD_TAUNTS) & unit.has(flag::DIVINE_SHIELD));
            for (row, qualifies) in [open, open & taunts].into_iter().enumerate() {
                rows[row][counts[row] % (BOARD + 1)] = id;
                counts[row] += usize::from(qualifies);
            }
        }
        let row = usize::from(counts[1] > 0);
        let open = &rows[row][..counts[row]];
        if self.s.chance.is_scripted() {
            return self.logged_target(foe, open).or(open.first().copied()).unwrap_or(NONE);
        }
        self.s.chance.pick(seat, Purpose::Combat, open).unwrap_or(NONE)
    }

    /// Performs one attack and runs its triggers. The caller resolves the deaths.
    pub fn attack(&mut self, attacker: Id, target: Id) {
        let (seat, foe) = (self[attacker].seat, self[target].seat);
        self.note(Happening::Attack, attacker, target, 0);
        self.fuel -= 1;
        self.attacker = seat;
        self[attacker].flags &= !flag::STEALTH;
        let (event, queued) = (Event::between(attacker, target), self.immediate.len());
        if foe != seat {
            self.emit(foe, hook::ATTACKED, Event::between(target, attacker));
        }
        self.emit(seat, hook::ATTACKING, event);
        if self[attacker].has(flag::RALLY) {
            self.trigger(attacker, hook::RALLY, target);
        }
        if self.mortal != 0 || self.immediate.len() > queued {
            self.settle_from(queued);
        }
        self.update_auras(seat);
        if self.is_standing(attacker) && self.is_standing(target) {
            self.exchange(attacker, target);
        }
        self.emit(seat, hook::AFTER_ATTACK, event);
    }

    fn exchange(&mut self, attacker: Id, target: Id) {
        let Unit { attack, flags, seat, .. } = self[attacker];
        let mut blows = [Blow::default(); 4];
        if flags & flag::IMMUNE_ATTACKING == 0 {
            blows[3] = self.land(target, attacker, self[target].attack);
        }
        let softened = |table: &Self, id: Id| if table[id].has(flag::RESILIENT) { (attack + 1) / 2 } else { attack };
        blows[0] = self.land(attacker, target, softened(self, target));
        if flags & flag::CLEAVE != 0 {
            for (blow, neighbour) in blows[1..].iter_mut().zip(self.neighbours(target)) {
                if neighbour != NONE {
                    let amount =
                        if self.lib.settings.resilient_halves_cleave { softened(self, neighbour) } else { attack };
                    *blow = self.land(attacker, neighbour, amount);
                }
            }
        }
        if (self.player(seat).hooks | self.player(self[target].seat).hooks) & BLOW_HOOKS != 0 {
            for (index, blow) in blows.iter().enumerate() {
                self.announce(blow, index == 0);
            }
        }
    }

    #[inline]
    fn land(&mut self, source: Id, victim: Id, amount: i64) -> Blow {
        let mut blow = Blow { source, victim, ..Blow::default() };
        if amount <= 0 {
            return blow;
        }
        self.scuffled = true;
        if self[victim].has(flag::DIVINE_SHIELD) {
            let needed = self.rule(self[victim].seat, hook::SHIELD_HITS, victim).raise(1);
            let unit = &mut self[victim];
            unit.shield_hits = unit.shield_hits.saturating_add(1);
            if i64::from(unit.shield_hits) >= needed {
                unit.flags &= !flag::DIVINE_SHIELD;
                unit.spent |= flag::DIVINE_SHIELD as u8;
                unit.shield_hits = 0;
                blow.shield_lost = true;
            }
            self.note(Happening::Shield, victim, source, blow.shield_lost.into());
            return Blow { prevented: amount, ..blow };
        }
        let poison = self[source].flags & (flag::POISONOUS | flag::VENOMOUS);
        let unit = &mut self.s.units[victim as usize];
        let was_dying = unit.is_dying();
        unit.damage = bounded(unit.damage + amount);
        if poison != 0 {
            unit.flags |= flag::DOOMED;
        }
        if !was_dying && unit.is_dying() {
            unit.killer = source;
            blow.killed = true;
            self.mortal |= 1 << unit.seat;
        }
        if poison & flag::VENOMOUS != 0 && self.in_combat() {
            self[source].flags &= !flag::VENOMOUS;
            self[source].spent |= flag::VENOMOUS as u8;
        }
        self.note(Happening::Damage, victim, source, amount);
        Blow { amount, ..blow }
    }

    /// Runs the triggers of one hit. The values of a kill event are the excess damage, and whether the victim was the
    /// attack's target.
    fn announce(&mut self, blow: &Blow, aimed: bool) {
        let Blow { source, victim, amount, .. } = *blow;
        let (dealer, taker) = (self[source].seat, self[victim].seat);
        if blow.prevented > 0 {
            self.emit(taker, hook::SHIELD_HIT, Event::between(victim, source).worth(blow.prevented));
        }
        if blow.shield_lost {
            self.emit(taker, hook::SHIELD_LOST, Event::between(victim, source));
        }
        if amount > 0 {
            let excess = (-self[victim].health()).max(0);
            if self[victim].zone == Zone::Board {
                self.emit(taker, hook::DAMAGE_TAKEN, Event::between(victim, source).worth(amount));
            }
            if self[source].has(flag::MINION) && self[source].zone != Zone::Shop {
                let event = Event::between(source, victim);
                self.emit(dealer, hook::DAMAGE_DEALT, event.worth(amount));
                if blow.killed && (dealer != taker || self[victim].zone == Zone::Shop) {
                    self.emit(dealer, hook::KILLED, Event { values: [excess, aimed.into()], ..event });
                }
            }
        }
    }

    pub fn damage(&mut self, source: Id, victim: Id, amount: i64) {
        if matches!(self[victim].zone, Zone::Board | Zone::Shop) && self[victim].has(flag::MINION) {
            let blow = self.land(source, victim, amount);
            self.announce(&blow, false);
        }
    }

    pub fn destroy(&mut self, id: Id, source: Id) {
        if self.is_standing(id) && self[id].has(flag::MINION) {
            self[id].flags |= flag::DOOMED;
            // A minion that its own side destroys has no killer.
            self[id].killer = if self[source].seat == self[id].seat { NONE } else { source };
            self.mortal |= 1 << self[id].seat;
        }
    }

    /// Resolves deaths and the attacks queued from `mark` on, until none are left.
    pub fn settle_from(&mut self, mark: usize) {
        loop {
            if self.mortal != 0 {
                self.resolve_deaths();
            } else if self.immediate.len() > mark {
                let (attacker, aim) = self.immediate.remove(mark);
                if self[attacker].zone != Zone::Board
                    || self[attacker].attack == 0
                    || self.fuel <= 0
                    || self.depth >= DEPTH
                {
                    continue;
                }
                let target = if aim == NONE { self.pick_target(self[attacker].seat) } else { aim };
                if target != attacker && self.is_standing(target) {
                    self.depth += 1;
                    self.attack(attacker, target);
                    self.depth -= 1;
                }
            } else {
                return;
            }
        }
    }
}
