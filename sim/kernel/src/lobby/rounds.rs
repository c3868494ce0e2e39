//! Ends a turn, plays its fights, and starts the next turn.

use std::sync::Arc;

use tinyvec::ArrayVec;

use crate::chance::Purpose;
use crate::combat::Outcome;
use crate::effects::Event;
use crate::library::Kind;
use crate::library::names::{Counter, Hook, counter, flag, hook};
use crate::library::script::Period;
use crate::state::*;
use crate::table::Table;

/// A game that is not over after this turn is ranked by Health.
pub const LAST_TURN: u16 = 50;
const FIRST_GOLD: i64 = 3;
const USUAL_MOST_GOLD: i64 = 10;

/// The values of the counter `LAST_RESULT`, and of the event at a fight's end.
pub const WON: i64 = 1;
const TIED: i64 = 2;
pub const LOST: i64 = 3;

impl Table<'_> {
    pub fn finish_round(&mut self) {
        if self.s.turn > 0 {
            self.s.stage = Stage::TurnEnd;
            self.shoppers().iter().for_each(|&seat| self.end_turn(seat));
            self.fight_all();
            self.bury();
        }
        if self.living().len() <= 1 || self.s.turn >= LAST_TURN {
            for (rank, seat) in self.standings().into_iter().enumerate() {
                self.player_mut(seat).place = rank as u8 + 1;
            }
            self.s.stage = Stage::Over;
            return;
        }
        self.s.turn += 1;
        self.s.chance.begin_turn(self.s.turn);
        self.s.stage = Stage::Recruit;
        self.pair_all(None);
        self.living().iter().for_each(|&seat| self.player_mut(seat).done = false);
        self.shoppers().iter().for_each(|&seat| self.start_turn(seat));
    }

    /// The living seats that run turn effects. Replayed seats are left out, because their boards already include those.
    fn shoppers(&self) -> ArrayVec<[Seat; SEATS]> {
        self.living().into_iter().filter(|&seat| !self.is_replayed(seat)).collect()
    }

    /// Triggers each listener in order, fully resolving each before the next.
    fn tell_each(&mut self, seat: Seat, hook: Hook, event: Event) {
        if !self.hears(seat, hook) {
            return;
        }
        for id in self.listeners(seat, hook) {
            let repeated = hook == hook::TURN_END && self.card(id).kind != Kind::House && self[id].zone != Zone::Hand;
            for _ in 0..if repeated { self.repeats(hook::TURN_END_REPEATS, Event::of(id)) } else { 1 } {
                self.notify(id, hook, &event);
            }
            self.settle_from(0);
        }
    }

    pub fn end_turn(&mut self, seat: Seat) {
        self.refuel();
        self.tell_each(seat, hook::TURN_END, Event::default());
        for id in self.player(seat).hand {
            if self[id].has(flag::SPELLCRAFT) && self[id].has(flag::SPELL) {
                self.remove(id);
            }
        }
        self.empty_shop(seat, true);
        self.settle(seat);
    }

    pub fn income(&self, seat: Seat) -> i64 {
        (FIRST_GOLD + i64::from(self.s.turn) - 1).min(USUAL_MOST_GOLD) + self.counter(seat, counter::EXTRA_MAX_GOLD)
    }

    fn start_turn(&mut self, seat: Seat) {
        self.refuel();
        for (index, counter) in self.lib.counters.iter().enumerate() {
            if counter.per_turn && self.counter(seat, index as Counter) != 0 {
                self.set_counter(seat, index as Counter, 0);
            }
        }
        self.each_unit(seat, |table, id| {
            table.expire(id);
            table.reset_gates(id, Period::Turn);
            let unit = &mut table[id];
            (unit.uses, unit.locked_turns) = (0, unit.locked_turns.saturating_sub(1));
            if unit.has(flag::TEMPORARY) {
                table.remove(id);
            }
        });
        self.relisten(seat);
        self.player_mut(seat).gold = 0;
        let income = self.income(seat) + self.counter(seat, counter::GOLD_NEXT_TURN);
        self.set_counter(seat, counter::GOLD_NEXT_TURN, 0);
        self.gain_gold(seat, income);
        if self.s.turn == 1 {
            self.give_power(seat);
        } else {
            self.count(seat, counter::UPGRADE_DISCOUNT, 1);
        }
        self.open_shop(seat);
        for fallen in self.s.fallen {
            self.tell_each(seat, hook::RIVAL_DIED, Event::default().worth(fallen.into()));
        }
        self.tell_each(seat, hook::TURN_START, Event::default());
        self.settle(seat);
    }

    /// Takes a snapshot of the side that the player is about to fight with.
    fn sighting(&mut self, seat: Seat, alive: usize) -> Arc<Sighting> {
        let Player { hero, health, armor, tier, board, hand, effects, deity, bonuses, counters, .. } =
            *self.player(seat);
        let mut player =
            Player { hero, health, armor, tier, bonuses, counters, standing: board.len() as u8, ..Player::default() };
        player.board = board.iter().map(|&id| self.copy(id, seat, false)).collect();
        player.hand = hand.iter().map(|&id| self.copy(id, seat, false)).collect();
        for id in effects {
            if self.card(id).kind != Kind::House {
                let copy = self.copy(id, seat, false);
                player.effects.push(copy);
                player.deity = if id == deity { copy } else { player.deity };
            }
        }
        Arc::new(Sighting { turn: self.s.turn, alive: alive as u8, player })
    }

    fn fight_all(&mut self) {
        let living = self.living();
        for seat in living {
            let foe = self.player(seat).next_opponent;
            if foe != NO_SEAT && (seat < foe || !self.player(foe).is_alive()) {
                self.meet([seat, foe], living.len());
            }
        }
    }

    fn meet(&mut self, seats: [Seat; 2], alive: usize) {
        self.sweep();
        self.refuel();
        // A ghost comes out of its fight as it went in.
        let ghost = Some(*self.player(seats[1])).filter(|player| !player.is_alive());
        let ghost_units: Vec<_> = ghost.iter().flat_map(Player::units).map(|id| (id, self[id])).collect();
        for [seat, foe] in [seats, [seats[1], seats[0]]] {
            let sighting = self.sighting(seat, alive);
            self.s.shown[seat as usize] = Some(sighting.clone());
            self.s.seen[foe as usize][seat as usize] = Some(sighting);
            self.deploy(seat, foe);
        }
        self.s.stage = Stage::Combat;
        let outcome = self.fight(seats, [false; 2], alive);
        seats.iter().for_each(|&seat| self.withdraw(seat));
        self.s.stage = Stage::TurnEnd;
        self.refuel();
        self.conclude(seats[0], seats[1], outcome);
        ghost_units.into_iter().for_each(|(id, unit)| self[id] = unit);
        match ghost {
            Some(ghost) => *self.player_mut(seats[1]) = ghost,
            None => self.conclude(seats[1], seats[0], outcome),
        }
    }

    fn conclude(&mut self, seat: Seat, foe: Seat, outcome: Outcome) {
        let result = outcome.winner.map_or(TIED, |winner| if winner == seat { WON } else { LOST });
        let taken = if result == LOST { outcome.damage } else { 0 };
        if result == LOST {
            self.hurt_hero(seat, taken);
        }
        let player = self.player_mut(seat);
        (player.last_opponents, player.last_damage) = ([foe, player.last_opponents[0]], outcome.damage);
        self.set_counter(seat, counter::LAST_RESULT, result);
        self.update_auras(seat);
        self.tell_each(seat, hook::COMBAT_END, Event { values: [result, taken], ..Event::default() });
    }

    /// Gives places to those who died this round, and returns their cards to the pool.
    fn bury(&mut self) {
        let mut dying = self.living();
        let mut place = dying.len() as u8;
        dying.retain(|&seat| self.player(seat).health <= 0);
        self.s.chance.shuffle(0, Purpose::Lobby, &mut dying);
        if self.lib.settings.rank_deaths_by_health {
            dying.sort_by_key(|&seat| self.player(seat).health);
        }
        for seat in dying {
            self.player_mut(seat).place = place;
            place -= 1;
            self.s.ghost = seat;
            self.each_unit(seat, Self::release);
        }
        // They hear of it as the next turn begins, when a Discover can be answered.
        self.s.fallen = dying;
    }
}
