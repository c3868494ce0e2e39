//! Finds the abilities on a hook, either to run them for an event or to ask how they modify a rule.

use super::{Context, Event};
use crate::library::names::{Hook, counter, flag, hook};
use crate::library::script::{Ability, Gate, Period, Who};
use crate::state::*;
use crate::table::{DEPTH, Table, bounded, narrow, sift};
use crate::trace::Happening;

pub type Listeners = Row<64>;

/// The combined effect of all abilities that modify one rule, such as a price.
#[derive(Clone, Copy, Default)]
pub struct Ruling {
    pub sum: i64,
    /// The lowest and the highest value that any ability sets outright.
    set: Option<(i64, i64)>,
    /// Whether any of the abilities must be notified when the rule is used.
    keeps_count: bool,
}

impl Ruling {
    pub fn raise(self, usual: i64) -> i64 {
        self.set.map_or(usual, |set| set.1.max(usual)) + self.sum
    }

    pub fn lower(self, usual: i64) -> i64 {
        (self.set.map_or(usual, |set| set.0.min(usual)) + self.sum).max(0)
    }

    pub fn replace(self, usual: i64) -> i64 {
        (self.set.map_or(usual, |set| set.0) + self.sum).max(0)
    }

    pub fn applies(self) -> bool {
        self.sum > 0
    }

    fn add(&mut self, amount: i64, sets: bool) {
        if sets {
            self.set = Some(self.set.map_or((amount, amount), |set| (set.0.min(amount), set.1.max(amount))));
        } else {
            self.sum = bounded(self.sum + amount);
        }
    }
}

const SCRIPT_SLOTS: u8 = 6;
/// The hooks on which a minion is not triggered by its own arrival.
const ARRIVALS: u128 =
    hook::bit(hook::PLAYING) | hook::bit(hook::PLAYED) | hook::bit(hook::SUMMONED) | hook::bit(hook::REBORN);
const MOST_REPEATS: i64 = 64;

impl<'a> Table<'a> {
    #[inline]
    pub fn hears(&self, seat: Seat, hook: Hook) -> bool {
        self.player(seat).hooks & hook::bit(hook) != 0
    }

    /// The seat's units that have an ability on the hook: effects first, then the hand, then the board.
    #[inline]
    pub fn listeners(&self, seat: Seat, hook: Hook) -> Listeners {
        let (player, bit) = (self.player(seat), hook::bit(hook));
        let mut found = Listeners::new();
        let mut look = |mask: u128, row: &[Id]| {
            for &id in if mask & bit != 0 { row } else { &[] } {
                if self[id].hooks & bit != 0 && self[id].zone != Zone::Dead {
                    found.push(id);
                }
            }
        };
        look(player.effect_hooks, &player.effects);
        look(player.hand_hooks, &player.hand);
        look(player.board_hooks, &player.board);
        found
    }

    #[inline]
    pub fn emit(&mut self, seat: Seat, hook: Hook, event: Event) {
        if self.hears(seat, hook) {
            self.broadcast(seat, hook, &event);
        }
    }

    fn broadcast(&mut self, seat: Seat, hook: Hook, event: &Event) {
        let listeners = self.listeners(seat, hook);
        for &id in &listeners {
            if id != event.subject || hook::bit(hook) & ARRIVALS == 0 {
                self.notify(id, hook, event);
            }
        }
    }

    /// Runs the unit's abilities on the hook, but only those that are active in its current zone.
    pub fn notify(&mut self, id: Id, hook: Hook, event: &Event) {
        self.fire_chain(id, hook, event, true);
    }

    /// Runs the unit's abilities on a hook about the unit itself, such as its Battlecry, in any zone.
    #[inline]
    pub fn fire(&mut self, id: Id, hook: Hook, event: Event) {
        if self[id].hooks & hook::bit(hook) != 0 {
            self.fire_chain(id, hook, &event, false);
        }
    }

    fn fire_chain(&mut self, me: Id, hook: Hook, event: &Event, by_zone: bool) {
        let mut next = self[me].attached;
        self.fire_holder(me, me, hook, event, by_zone);
        while next != NONE {
            let holder = next;
            next = self[holder].next;
            self.fire_holder(me, holder, hook, event, by_zone);
        }
    }

    #[inline]
    pub fn fire_holder(&mut self, me: Id, holder: Id, hook: Hook, event: &Event, by_zone: bool) {
        for ability in self.abilities(holder, hook) {
            if by_zone && !works_in(ability, self[me].zone) {
                continue;
            }
            let context = Context::new(self[me].seat, me, holder, event);
            for _ in 0..self[holder].stacks {
                if self.is_allowed(ability, &context) {
                    self.try_ability(ability, context, event.option);
                }
            }
        }
    }

    pub fn abilities(&self, holder: Id, hook: Hook) -> impl Iterator<Item = &'a Ability> + Clone + use<'a> {
        // A copied Deathrattle carries its card's whole script, and its mask says which part was copied.
        let heard = self[holder].hooks & hook::bit(hook) != 0;
        self.lib.script(self[holder].card).abilities.iter().filter(move |ability| heard && ability.on == hook)
    }

    #[inline(never)]
    fn try_ability(&mut self, ability: &'a Ability, mut context: Context, option: Option<u8>) {
        if self.fuel <= 0
            || (option.is_some() && ability.option.is_some() && option != ability.option)
            || (ability.on == hook::SPACE && !self.has_board_space(context.seat))
        {
            return;
        }
        if let Some(who) = &ability.target
            && (context.target == NONE || (ability.option.is_some() && option.is_none()))
        {
            // Nobody aimed it, or it was aimed for the other half of a Choose One.
            if !self.select(who, &context).contains(&context.target) {
                context.target = self.random_target(who, &context);
            }
            if context.target == NONE {
                return;
            }
        }
        for _ in 0..self.pass_gates(ability, &context) {
            if self.depth >= DEPTH {
                self.s.loops_cut += 1;
                return;
            }
            self.note(Happening::Trigger, context.holder, context.me, ability.on.into());
            self.depth += 1;
            self.run(&ability.effects, &context);
            self.depth -= 1;
        }
    }

    /// Picks a random target, preferring those on the board.
    pub fn random_target(&self, who: &Who, context: &Context) -> Id {
        let mut targets = self.select(who, context);
        sift(&mut targets, |id| !self[id].is_dying());
        if targets.iter().any(|&id| self[id].zone == Zone::Board) {
            sift(&mut targets, |id| self[id].zone == Zone::Board);
        }
        targets.get(self.roll(context, targets.len())).copied().unwrap_or(NONE)
    }

    /// Runs a hero power or an Activate several times for one use, which counts once against its limit.
    pub fn fire_repeatedly(&mut self, id: Id, hook: Hook, event: Event, times: i64) {
        let context = Context::new(self[id].seat, id, id, &event);
        let due: Vec<_> = self.abilities(id, hook).filter(|ability| self.is_due(ability, &context)).collect();
        self.fire(id, hook, event);
        for _ in 1..times {
            due.iter().for_each(|ability| self.run(&ability.effects, &context));
        }
    }

    /// Returns how much of the gate's count remains.
    fn gate_left(&self, gate: &Gate, context: &Context) -> i64 {
        let kept = i64::from(self[context.holder].numbers[gate.slot as usize]);
        if gate.slot < SCRIPT_SLOTS { kept } else { self.amount(&gate.count, context) - kept }
    }

    fn set_gate_left(&mut self, gate: &Gate, context: &Context, left: i64) {
        let kept = if gate.slot < SCRIPT_SLOTS { left } else { self.amount(&gate.count, context) - left };
        self.set_number(context.holder, gate.slot, kept);
    }

    /// Whether the ability's condition holds and its limit is not reached.
    #[inline]
    pub fn is_allowed(&self, ability: &Ability, context: &Context) -> bool {
        ability.limit.as_ref().is_none_or(|gate| self.gate_left(gate, context) > 0)
            && ability
                .every
                .as_ref()
                .is_none_or(|gate| gate.per != Period::Mission || self.gate_left(gate, context) > 0)
            && ability.when.as_ref().is_none_or(|test| self.holds(test, context))
    }

    /// Whether the Mission whose count is in this slot has already given its reward.
    pub fn is_mission_done(&self, id: Id, slot: usize) -> bool {
        let mut gates = self.lib.script(self[id].card).abilities.iter().flat_map(|ability| &ability.every);
        let context = Context::asking(self[id].seat, id, id, id);
        gates.any(|gate| usize::from(gate.slot) == slot && self.gate_left(gate, &context) <= 0)
    }

    /// Whether the ability would run if its hook came now.
    pub fn is_due(&self, ability: &Ability, context: &Context) -> bool {
        self.is_allowed(ability, context)
            && ability.every.as_ref().is_none_or(|gate| self.gate_left(gate, context) <= 1)
    }

    /// Counts the event, and returns how many times the ability runs for it.
    #[inline]
    fn pass_gates(&mut self, ability: &Ability, context: &Context) -> i64 {
        let allowed = ability.limit.as_ref().map_or(MOST_REPEATS, |gate| self.gate_left(gate, context));
        if allowed <= 0 {
            return 0;
        }
        let mut runs = 1;
        if let Some(gate) = &ability.every {
            let period = self.amount(&gate.count, context).max(1);
            let left = self.gate_left(gate, context) - if gate.by_value { context.values[0] } else { 1 };
            runs = if left > 0 { 0 } else { 1 - left / period };
            let once = gate.per == Period::Mission;
            self.set_gate_left(gate, context, if once { left.max(0) } else { left + runs * period });
            runs = if once { runs.min(1) } else { runs };
        }
        runs = runs.min(allowed);
        if let Some(gate) = &ability.limit {
            self.set_gate_left(gate, context, allowed - runs);
        }
        runs
    }

    /// Sets one of the unit's numbers. In a fight it also sets the original's, because countdowns and "improve this
    /// permanently" outlast the fight.
    pub fn set_number(&mut self, id: Id, slot: u8, value: i64) {
        self[id].numbers[slot as usize] = narrow(value);
        let Unit { original, card, seat, hooks, .. } = self[id];
        if original != NONE && self[original].card == card {
            self[original].numbers[slot as usize] = narrow(value);
        }
        self.player_mut(seat).auras_stale |= hooks & hook::AURAS != 0;
    }

    pub fn reset_gates(&mut self, id: Id, period: Period) {
        let (mut holder, mut next) = (id, self[id].attached);
        while holder != NONE {
            let card = self.card(holder);
            let slots = if period == Period::Turn { card.gate_slots.turn } else { card.gate_slots.combat };
            for slot in flag::each(slots.into()).map(|bit| bit.trailing_zeros() as usize) {
                self[holder].numbers[slot] = card.numbers.get(slot).copied().unwrap_or(0);
            }
            (holder, next) = (next, self[next].next);
        }
    }

    /// Visits each active ability that modifies a rule, with a read-only context.
    pub fn each_rule(&self, seat: Seat, hook: Hook, subject: Id, mut visit: impl FnMut(&'a Ability, &Context)) {
        for &me in &self.listeners(seat, hook) {
            for holder in self.holders(me) {
                for ability in self.abilities(holder, hook).filter(|ability| works_in(ability, self[me].zone)) {
                    visit(ability, &Context::asking(seat, me, holder, subject));
                }
            }
        }
    }

    /// Returns how abilities modify a rule for the card `subject`. It changes nothing.
    #[inline]
    pub fn rule(&self, seat: Seat, hook: Hook, subject: Id) -> Ruling {
        if self.hears(seat, hook) { self.ask(seat, hook, &Event::of(subject)) } else { Ruling::default() }
    }

    fn ask(&self, seat: Seat, hook: Hook, event: &Event) -> Ruling {
        let mut ruling = Ruling::default();
        self.each_rule(seat, hook, event.subject, |ability, context| {
            let context = Context { target: event.target, values: event.values, ..*context };
            ruling.keeps_count |= keeps_count(ability);
            if let Some((amount, _)) = ability.amounts.as_ref().filter(|_| self.is_due(ability, &context)) {
                let stacks = if ability.sets { 1 } else { self[context.holder].stacks.into() };
                ruling.add(bounded(self.amount(amount, &context).saturating_mul(stacks)), ability.sets);
            }
        });
        ruling
    }

    /// Like `rule`, but counts as a use for limits such as "the first N each turn".
    #[inline]
    pub fn use_rule(&mut self, seat: Seat, hook: Hook, event: Event) -> Ruling {
        if !self.hears(seat, hook) {
            return Ruling::default();
        }
        let ruling = self.ask(seat, hook, &event);
        if ruling.keeps_count {
            self.broadcast(seat, hook, &event);
        }
        ruling
    }

    /// Like `use_rule`, for a rule that is on or off. Only one ability is charged for the use: the first unlimited one,
    /// or else the first.
    pub fn use_switch(&mut self, seat: Seat, hook: Hook, event: Event) -> bool {
        if !self.hears(seat, hook) {
            return false;
        }
        let (mut bearer, mut counting) = (None, Vec::new());
        self.each_rule(seat, hook, event.subject, |ability, asked| {
            let asked = Context { target: event.target, values: event.values, ..*asked };
            let context = Context { asking: false, ..asked };
            if !self.is_due(ability, &asked) {
                counting.extend(self.is_allowed(ability, &asked).then_some((ability, context)));
            } else if ability.amounts.as_ref().is_some_and(|amounts| self.amount(&amounts.0, &asked) > 0)
                && bearer.is_none_or(|(first, _)| keeps_count(first) && !keeps_count(ability))
            {
                bearer = Some((ability, context));
            }
        });
        for (ability, context) in counting.into_iter().chain(bearer) {
            self.try_ability(ability, context, None);
        }
        bearer.is_some()
    }

    /// Returns how many times an ability triggers. Of "twice" and "three times" the largest applies, and each "extra
    /// time" adds one.
    #[inline]
    pub fn repeats(&mut self, hook: Hook, event: Event) -> i64 {
        self.use_rule(self[event.subject].seat, hook, event).raise(1).min(MOST_REPEATS)
    }

    /// Triggers the unit's own ability, such as its Battlecry, with any repeats, and emits the matching event.
    pub fn trigger(&mut self, id: Id, hook: Hook, target: Id) {
        let (event, seat) = (Event::between(id, target), self[id].seat);
        let (trait_needed, repeats, tally) = match hook {
            hook::BATTLECRY => {
                (flag::BATTLECRY, hook::BATTLECRY_REPEATS, Some((counter::BATTLECRIES, hook::BATTLECRY_TRIGGERED)))
            }
            hook::DEATHRATTLE => (
                flag::DEATHRATTLE,
                hook::DEATHRATTLE_REPEATS,
                Some((counter::DEATHRATTLES, hook::DEATHRATTLE_TRIGGERED)),
            ),
            hook::RALLY => (flag::RALLY, hook::RALLY_REPEATS, None),
            _ => return self.fire(id, hook, event),
        };
        if !self[id].has(trait_needed) {
            return;
        }
        let card = self.card(id).plain;
        for _ in 0..self.repeats(repeats, event) {
            self.fire(id, hook, event);
            if let Some((counter, news)) = tally {
                self.count(seat, counter, 1);
                self.emit(seat, news, event);
            }
            // What it has transformed into is not what was set off.
            if self.card(id).plain != card {
                break;
            }
        }
    }
}

/// Whether an ability that modifies a rule must be notified when the rule is used.
#[inline]
fn keeps_count(ability: &Ability) -> bool {
    ability.limit.is_some() || ability.every.is_some() || !ability.effects.is_empty()
}

#[inline]
fn works_in(ability: &Ability, zone: Zone) -> bool {
    ability.zone.map_or(matches!(zone, Zone::Board | Zone::Effects), |needed| needed == zone)
}
