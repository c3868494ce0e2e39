//! A fight from its start to its result.

use std::cmp::Ordering;

use crate::chance::Purpose;
use crate::effects::Event;
use crate::library::Kind;
use crate::library::names::{flag, hook};
use crate::library::script::{Ability, Effect, Period};
use crate::library::settings::Lead;
use crate::state::*;
use crate::table::{Table, sift};
use crate::trace::Happening;

/// A fight that is not over after this many turns to attack is a tie.
const MOST_ATTACKS: usize = 1_000;

#[derive(Clone, Copy)]
pub struct Pair(pub [Seat; 2]);

#[derive(Clone, Copy)]
pub struct Outcome {
    pub winner: Option<Seat>,
    pub damage: i64,
}

/// The effects of the start of combat that influence who attacks first.
#[derive(Default)]
struct Opening {
    /// The change in each side's number of minions that the minions' own abilities caused.
    by_minions: [i8; 2],
    /// The change in each side's number of minions that does not count towards the first attack.
    uncounted: [i8; 2],
    /// The seat whose hero power made its minions attack.
    attacked: Option<Seat>,
}

/// The steps of the start of combat, in order.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    Effects,
    /// Hero powers that make minions attack, as Illidan's Wingmen does.
    AttackingPowers,
    Minions,
}

impl Table<'_> {
    /// Sets the player's real minions aside for a fight, and puts copies of them on the board.
    pub fn deploy(&mut self, seat: Seat, foe: Seat) {
        let player = self.player_mut(seat);
        (player.foe, player.warband) = (foe, player.board.iter().copied().collect());
        player.dead.clear();
        let warband = player.warband;
        for (index, &id) in warband.iter().enumerate() {
            let copy = self.copy(id, seat, self.player(seat).is_alive());
            self[id].zone = Zone::Warband;
            self[copy].zone = Zone::Board;
            self.player_mut(seat).board[index] = copy;
        }
    }

    /// Restores the player's real minions after a fight, and resets once-per-combat abilities.
    pub fn withdraw(&mut self, seat: Seat) {
        let player = self.player_mut(seat);
        let warband = std::mem::take(&mut player.warband);
        (player.foe, player.auras_stale) = (NO_SEAT, true);
        (player.board, player.standing) = (warband.iter().copied().collect(), warband.len() as u8);
        warband.iter().for_each(|&id| self[id].zone = Zone::Board);
        self.each_unit(seat, |table, id| table.reset_gates(id, Period::Combat));
        self.relisten(seat);
    }

    fn either(&self, Pair(seats): Pair) -> Seat {
        seats[self.s.chance.roll(seats[0].min(seats[1]), Purpose::Combat, 2)]
    }

    pub(super) fn leader(&self, lead: Lead, pair: Pair) -> Seat {
        match lead {
            Lead::Random => self.either(pair),
            Lead::FirstAttacker => self.first_attacker,
            Lead::Attacker => self.attacker,
            Lead::Defender => self.player(self.attacker).foe,
        }
    }

    fn sizes(&self, seats: [Seat; 2]) -> [i8; 2] {
        seats.map(|seat| self.player(seat).standing as i8)
    }

    fn larger_side(&self, Pair(seats): Pair, sizes: [i8; 2]) -> Option<Seat> {
        let tier_counts = self.lib.settings.higher_tier_attacks_first;
        let [ours, theirs] = [0, 1].map(|side| (sizes[side], self.player(seats[side]).tier * u8::from(tier_counts)));
        match ours.cmp(&theirs) {
            Ordering::Greater => Some(seats[0]),
            Ordering::Less => Some(seats[1]),
            Ordering::Equal => None,
        }
    }

    /// Resolves pending deaths and attacks, and then any "when you have space" effects.
    #[inline]
    fn settle_fight(&mut self, seats: [Seat; 2]) {
        loop {
            self.settle_from(0);
            if !std::mem::take(&mut self.vacancy) || !seats.iter().any(|&seat| self.hears(seat, hook::SPACE)) {
                return;
            }
            for seat in seats {
                self.emit(seat, hook::SPACE, Event::default());
                self.update_auras(seat);
            }
        }
    }

    /// Runs the start of combat: player effects by kind, then cards in hand, then the boards. A setting decides whether
    /// "when you have space" effects come before Illidan's Wingmen.
    fn start_combat(&mut self, seats: [Seat; 2], started: [bool; 2]) -> Opening {
        let begins = started.map(|started| !started);
        let mut opening = Opening::default();
        self.tell_of_start(seats, begins, Step::Effects, &mut opening);
        let space_waits = self.lib.settings.space_waits_for_start_of_combat;
        self.vacancy = !space_waits;
        self.settle_fight(seats);
        self.tell_of_start(seats, begins, Step::AttackingPowers, &mut opening);
        if !space_waits {
            self.settle_fight(seats);
        }
        let before = self.sizes(seats);
        self.tell_of_start(seats, begins, Step::Minions, &mut opening);
        let after = self.sizes(seats);
        self.vacancy = true;
        self.settle_fight(seats);
        Opening { by_minions: [0, 1].map(|side| after[side] - before[side]), ..opening }
    }

    fn step_of(&self, id: Id) -> Step {
        let attacks =
            |ability: &Ability| ability.effects.iter().any(|effect| matches!(effect, Effect::AttackNow { .. }));
        if self[id].zone != Zone::Effects {
            Step::Minions
        } else if self.card(id).kind == Kind::Power && self.abilities(id, hook::COMBAT_START).any(attacks) {
            Step::AttackingPowers
        } else {
            Step::Effects
        }
    }

    /// Runs the start-of-combat abilities of one step.
    fn tell_of_start(&mut self, seats: [Seat; 2], begins: [bool; 2], step: Step, opening: &mut Opening) {
        let begins = [0, 1].map(|side| begins[side] && self.hears(seats[side], hook::COMBAT_START));
        if begins == [false; 2] {
            return;
        }
        let mut waiting = [0, 1].map(|side| {
            let mut units = if begins[side] { self.listeners(seats[side], hook::COMBAT_START) } else { Row::new() };
            sift(&mut units, |id| self.step_of(id) == step);
            units
        });
        if waiting.iter().all(|units| !units.is_empty())
            && self.leader(self.lib.settings.start_of_combat_lead, Pair(seats)) != seats[0]
        {
            waiting.swap(0, 1);
        }
        let rank = |table: &Self, id: Id| match table[id].zone {
            Zone::Effects => table.card(id).kind.rank(),
            Zone::Hand => Kind::Hero as u8,
            _ => Kind::Hero as u8 + 1,
        };
        let mut next = [0, 0];
        loop {
            let heads = [0, 1].map(|side| waiting[side].get(next[side]).map(|&id| (rank(self, id), side, id)));
            let Some((_, side, id)) = heads.into_iter().flatten().min() else { return };
            next[side] += 1;
            let (before, counts) = (self.sizes(seats), !self.rule(self[id].seat, hook::UNCOUNTED_START, id).applies());
            self.notify(id, hook::COMBAT_START, &Event::default());
            if step == Step::AttackingPowers && !self.immediate.is_empty() {
                opening.attacked = Some(self[id].seat);
            }
            seats.iter().for_each(|&seat| self.update_auras(seat));
            self.settle_from(0);
            if !counts {
                let after = self.sizes(seats);
                opening.uncounted = [0, 1].map(|side| opening.uncounted[side] + after[side] - before[side]);
            }
        }
    }

    /// Returns the left-most minion that has Attack and has not yet attacked in this cycle.
    fn next_attacker(&mut self, seat: Seat) -> Id {
        let board = &self.player(seat).board;
        if let Some(&id) = board.iter().find(|&&id| self[id].attack > 0 && !self[id].has(flag::ATTACKED)) {
            return id;
        }
        let board = *board;
        board.iter().for_each(|&id| self[id].flags &= !flag::ATTACKED);
        board.iter().copied().find(|&id| self[id].attack > 0).unwrap_or(NONE)
    }

    /// Lets the side's next minion attack. Returns whether any attack was made.
    fn take_turn(&mut self, seat: Seat, seats: [Seat; 2]) -> bool {
        let attacker = self.next_attacker(seat);
        if attacker == NONE {
            return false;
        }
        // It loses its turn if every enemy has Stealth.
        self[attacker].flags |= flag::ATTACKED;
        self.last_attackers[seat as usize] = attacker;
        let mut swings = 0;
        loop {
            let target = self.pick_target(seat);
            if target == NONE {
                return swings > 0;
            }
            self.attack(attacker, target);
            self.settle_fight(seats);
            self.note_boards(Happening::Settled, seats[0]);
            swings += 1;
            let unit = &self[attacker];
            if swings >= self.swings(attacker) || unit.zone != Zone::Board || unit.attack == 0 {
                return true;
            }
        }
    }

    /// Removes Stealth from all minions. Returns whether any had it.
    fn break_stealth(&mut self, seats: [Seat; 2]) -> bool {
        let hidden: Ids =
            seats.iter().flat_map(|&seat| self.player(seat).board).filter(|&id| self[id].has(flag::STEALTH)).collect();
        hidden.iter().for_each(|&id| self[id].flags &= !flag::STEALTH);
        !hidden.is_empty()
    }

    /// Plays one fight to its end. `started` marks a side whose start-of-combat effects have already happened.
    pub fn fight(&mut self, seats: [Seat; 2], started: [bool; 2], alive: usize) -> Outcome {
        let pair = Pair(seats);
        self.note_boards(Happening::Begin, seats[0]);
        let sizes = self.sizes(seats);
        self.first_attacker = self.larger_side(pair, sizes).unwrap_or_else(|| self.either(pair));
        self.attacker = self.first_attacker;
        let Opening { by_minions, uncounted, attacked } = self.start_combat(seats, started);
        let mut recounted = self.sizes(seats);
        if self.lib.settings.recount_only_power_summons {
            recounted = [0, 1].map(|side| sizes[side].max(recounted[side] - by_minions[side]));
        } else {
            recounted = [0, 1].map(|side| recounted[side] - uncounted[side]);
        }
        if let Some(seat) = attacked.filter(|_| self.lib.settings.wingmen_use_first_attack) {
            self.first_attacker = self.player(seat).foe;
        } else if self.lib.settings.recount_first_attacker && recounted != sizes {
            self.first_attacker = self.larger_side(pair, recounted).unwrap_or_else(|| self.either(pair));
        }
        self.note_boards(Happening::Ready, seats[0]);
        let (mut seat, mut passes) = (self.first_attacker, 0);
        for _ in 0..MOST_ATTACKS {
            if self.fuel <= 0 || seats.iter().any(|&seat| self.player(seat).standing == 0) {
                break;
            }
            passes = if self.take_turn(seat, seats) { 0 } else { passes + 1 };
            if passes == 2 {
                if self.lib.settings.stealth_deadlock_ties || !self.break_stealth(seats) {
                    break;
                }
                passes = 0;
            }
            seat = self.player(seat).foe;
        }
        match seats.map(|seat| self.player(seat).standing > 0) {
            [true, false] => self.won_by(seats[0], alive),
            [false, true] => self.won_by(seats[1], alive),
            _ => Outcome { winner: None, damage: 0 },
        }
    }

    fn won_by(&self, seat: Seat, alive: usize) -> Outcome {
        let player = self.player(seat);
        let tiers: i64 = player.board.iter().map(|&id| i64::from(self.card(id).tier.max(1))).sum();
        Outcome { winner: Some(seat), damage: (tiers + i64::from(player.tier)).min(self.damage_cap(alive)) }
    }

    pub fn damage_cap(&self, alive: usize) -> i64 {
        self.lib.settings.damage_cap(self.s.turn, alive).unwrap_or(i64::MAX)
    }
}
