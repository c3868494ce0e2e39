//! Deaths, which resolve in batches, and summons.

use super::fight::Pair;
use crate::effects::Event;
use crate::library::names::{flag, hook};
use crate::state::*;
use crate::table::{DEPTH, Table, sift, take_out};
use crate::trace::Happening;

type Fallen = Ids;

/// Where a summoned minion goes.
#[derive(Clone, Copy)]
pub enum Place {
    LeftEnd,
    /// To the right of that minion, or in its position if it is dead. With no minion, to the right of all living ones.
    Beside(Id),
}

impl Table<'_> {
    /// Puts a new minion on the board. `shape` can modify it before any summon trigger runs.
    pub fn summon(&mut self, id: Id, place: Place, shape: impl FnOnce(&mut Self)) {
        let seat = self[id].seat;
        if !self.has_board_space(seat) || !self[id].has(flag::MINION) {
            return self.overflow(id);
        }
        let board = &self.player(seat).board;
        // The turn to attack has passed a place if it has gone on to the right, even to a minion that has since died.
        let (at, passed) = match place {
            Place::LeftEnd => (0, false),
            Place::Beside(anchor) => match board.iter().position(|&other| other == anchor) {
                Some(at) => (
                    at + usize::from(self[anchor].zone != Zone::Dead),
                    self[anchor].has(flag::ATTACKED) && anchor != self.last_attackers[seat as usize],
                ),
                None => (board.iter().rposition(|&other| self[other].zone != Zone::Dead).map_or(0, |at| at + 1), false),
            },
        };
        if self.lib.settings.late_summons_wait
            && (passed
                || board[at..].iter().any(|&other| self[other].has(flag::ATTACKED) && self[other].zone == Zone::Board))
        {
            self[id].flags |= flag::ATTACKED;
        }
        self.put_on_board(id, at);
        if !self.in_combat() {
            self.claim(id);
        }
        shape(self);
        self.note_stats(Happening::Summon, id, [self[id].attack, self[id].health()]);
        self.emit(seat, hook::SUMMONED, Event::of(id));
    }

    /// Emits the event for a summon that failed because the board was full.
    pub fn overflow(&mut self, id: Id) {
        if self[id].has(flag::MINION) {
            self.emit(self[id].seat, hook::OVERFLOWED, Event::of(id));
        }
    }

    fn take_fallen(&mut self, seat: Seat) -> Fallen {
        let mut fallen = self.player(seat).board;
        sift(&mut fallen, |id| self[id].is_dying() & (self[id].zone == Zone::Board));
        for &id in &fallen {
            self[id].zone = Zone::Dead;
            self.release(id);
            self.note(Happening::Death, id, self[id].killer, 0);
            self.stir_auras(seat);
            let (in_combat, hooks) = (self.in_combat(), self[id].hooks);
            let player = self.player_mut(seat);
            player.auras_stale |= hooks & hook::bit(hook::AURA) != 0;
            player.standing -= 1;
            if in_combat {
                player.dead.try_push(id);
            }
        }
        fallen
    }

    pub fn resolve_deaths(&mut self) {
        let mortal = std::mem::take(&mut self.mortal);
        if !self.in_combat() {
            return self.resolve_shop_deaths(mortal);
        }
        let seats = [self.attacker, self.player(self.attacker).foe];
        let mut sides =
            seats.map(|seat| (seat, if mortal >> seat & 1 != 0 { self.take_fallen(seat) } else { Fallen::new() }));
        let eventful = |(seat, fallen): &(Seat, Fallen)| {
            !fallen.is_empty()
                && (self.player(*seat).hooks & (hook::bit(hook::DIED) | hook::bit(hook::AVENGE)) != 0
                    || fallen.iter().any(|&id| self[id].hooks != 0 || self[id].has(flag::REBORN | flag::DEATHRATTLE)))
        };
        match sides.each_ref().map(eventful) {
            [true, true] => {
                if self.leader(self.lib.settings.deaths_lead, Pair(seats)) != seats[0] {
                    sides.swap(0, 1);
                }
                self.mourn(&sides);
            }
            [true, false] => self.mourn(&sides[..1]),
            [false, true] => self.mourn(&sides[1..]),
            [false, false] => {}
        }
        for (seat, fallen) in &sides {
            self.clear_places(*seat, fallen);
        }
    }

    fn resolve_shop_deaths(&mut self, mortal: u8) {
        for seat in self.seats().filter(|seat| mortal >> seat & 1 != 0) {
            for id in self.player(seat).shop {
                if self[id].zone == Zone::Shop && self[id].is_dying() {
                    self.remove(id);
                    self.fire(id, hook::DEATHRATTLE, Event::between(id, self[id].killer));
                }
            }
            let fallen = self.take_fallen(seat);
            self.mourn(&[(seat, fallen)]);
            self.clear_places(seat, &fallen);
        }
    }

    fn clear_places(&mut self, seat: Seat, fallen: &Fallen) {
        for &id in fallen {
            take_out(&mut self.player_mut(seat).board, id);
            self.vacancy = true;
        }
        self.update_auras(seat);
    }

    fn mourn(&mut self, sides: &[(Seat, Fallen)]) {
        // What these deaths summon was not there to see them.
        let mut avengers = [Row::<64>::new(); 2];
        for ((seat, fallen), avengers) in sides.iter().zip(&mut avengers) {
            if self.hears(*seat, hook::AVENGE) && self.in_combat() {
                *avengers = self.listeners(*seat, hook::AVENGE);
                let Player { deity, health, .. } = *self.player(*seat);
                if health <= 0 && !self.lib.settings.ghost_deity_awakens {
                    take_out(avengers, deity);
                }
            }
            for &id in fallen {
                let event = Event::between(id, self[id].killer);
                self.fire(id, hook::SELF_DIED, event);
                self.emit(*seat, hook::DIED, event);
            }
        }
        for &id in sides.iter().flat_map(|side| &side.1) {
            if self[id].has(flag::DEATHRATTLE) {
                self.trigger(id, hook::DEATHRATTLE, self[id].killer);
            }
        }
        let avenge_first = self.lib.settings.avenge_before_reborn;
        for avenging in [avenge_first, !avenge_first] {
            for ((_, fallen), avengers) in sides.iter().zip(&avengers) {
                for &id in fallen {
                    if avenging {
                        avengers.iter().for_each(|&avenger| self.avenge(avenger, id));
                    } else if self[id].has(flag::REBORN) {
                        self.revive(id);
                    }
                }
            }
        }
    }

    /// Counts one death for an Avenge. A minion that it summons to attack immediately does so before the next Avenge,
    /// and before Reborn.
    fn avenge(&mut self, avenger: Id, fallen: Id) {
        let queued = self.immediate.len();
        self.notify(avenger, hook::AVENGE, &Event::of(fallen));
        if self.immediate.len() > queued && self.depth < DEPTH {
            self.depth += 1;
            self.settle_from(queued);
            self.depth -= 1;
        }
    }

    fn revive(&mut self, id: Id) {
        let Unit { seat, card, flags, spent, .. } = self[id];
        if !self.has_board_space(seat) || self.fuel <= 0 {
            return self.overflow(id);
        }
        let whole = flags & flag::FULL_REBORN != 0;
        // The hidden Deity's stats stand for the printed ones.
        let deity = self.player(seat).deity;
        let reborn = if whole {
            self.copy(id, seat, false)
        } else if deity != NONE && self[deity].card == card {
            self.copy(deity, seat, false)
        } else {
            self.make(card, seat)
        };
        if whole {
            self[reborn].flags |= u64::from(spent);
        } else if flags & flag::GOLDEN != 0 {
            self.make_golden(reborn);
        }
        self[reborn].flags &= !flag::REBORN;
        if !whole && self.in_combat() {
            self[reborn].damage = self[reborn].max_health - 1;
        } else if !whole {
            // The shop keeps no damage, and this Health does not come back.
            self[reborn].max_health = 1;
        }
        self.summon(reborn, Place::Beside(id), |_| {});
        self.emit(seat, hook::REBORN, Event::between(reborn, id));
    }
}
