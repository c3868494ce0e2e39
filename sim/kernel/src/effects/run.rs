//! Carrying out effects.

use super::{Context, Event};
use crate::combat::Place;
use crate::library::names::{flag, hook};
use crate::library::script::*;
use crate::state::*;
use crate::table::{Table, bounded, narrow};

/// The most cards that one effect creates at once. No zone could hold more.
const MOST_CARDS: usize = 32;

impl<'a> Table<'a> {
    #[inline]
    pub fn run(&mut self, effects: &'a [Effect], context: &Context) {
        for effect in effects {
            if self.fuel <= 0 {
                return;
            }
            self.fuel -= 1;
            self.apply(effect, context);
        }
    }

    fn for_each(&mut self, who: &Who, context: &Context, mut act: impl FnMut(&mut Self, Id)) {
        let ids = self.select(who, context);
        ids.iter().for_each(|&id| act(self, id));
    }

    /// Calls `act` on each selected unit, with `amount` evaluated for that unit as `it`.
    fn for_each_with(
        &mut self,
        who: &Who,
        amount: &Amount,
        context: &Context,
        mut act: impl FnMut(&mut Self, Id, i64),
    ) {
        self.for_each(who, context, |table, id| {
            let value = table.amount(amount, &context.with(id));
            act(table, id, value);
        });
    }

    /// Creates the cards `count` times, and calls `act` on each batch before it creates the next.
    fn for_each_new(&mut self, cards: &Cards, count: &Amount, context: &Context, mut act: impl FnMut(&mut Self, Id)) {
        for _ in 0..self.size(count, context).min(MOST_CARDS) {
            let made = self.produce(cards, context);
            made.iter().for_each(|&id| act(self, id));
        }
    }

    fn stats(&self, attack: &Amount, health: &Amount, context: &Context) -> [i64; 2] {
        [self.amount(attack, context), self.amount(health, context)]
    }

    /// Returns how long a buff lasts. An "until next turn" buff from a card with the `LASTING` flag does not expire.
    #[inline]
    fn duration(&self, lasts: Lasts, context: &Context) -> Lasts {
        if lasts == Lasts::UntilNextTurn && self[context.holder].has(flag::LASTING) { Lasts::Normal } else { lasts }
    }

    /// Applies an effect. Only those common in fights are handled here, which keeps this function's stack frame small.
    fn apply(&mut self, effect: &'a Effect, context: &Context) {
        match effect {
            Effect::If { test, then, otherwise } => {
                self.run(if self.holds(test, context) { then } else { otherwise }, context);
            }
            Effect::Repeat { times, then } => {
                for _ in 0..self.amount(times, context).min(self.fuel.into()) {
                    self.run(then, context);
                }
            }
            Effect::Each { who, then } => self.for_each(who, context, |table, id| table.run(then, &context.with(id))),
            Effect::Buff { who, attack, health, lasts, boosted } => {
                let boost = if *boosted { self.boost(context) } else { [0, 0] };
                self.for_each(who, context, |table, id| {
                    let [attack, health] = table.stats(attack, health, &context.with(id));
                    table.buff(id, [attack + boost[0], health + boost[1]], table.duration(*lasts, context));
                });
            }
            Effect::SetCounter { counter, value } => {
                self.set_counter(context.seat, *counter, self.amount(value, context))
            }
            _ => self.apply_to_minions(effect, context),
        }
    }

    #[inline(never)]
    fn apply_to_minions(&mut self, effect: &'a Effect, context: &Context) {
        match effect {
            Effect::Trigger { who, hook } => {
                // A Rally set off during an attack is aimed as that attack is.
                let target = if *hook == hook::RALLY && self.in_combat() { context.target } else { NONE };
                self.for_each(who, context, |table, id| {
                    if *hook != hook::RALLY || !table[id].has(flag::RALLY_NEEDS_ATTACK) {
                        table.trigger(id, *hook, target);
                    }
                });
            }
            Effect::Split { who, attack, health } => {
                self.split(&self.select(who, context), self.stats(attack, health, context), context);
            }
            Effect::SetStats { who, attack, health } => self.for_each(who, context, |table, id| {
                let value =
                    |amount: &Option<Amount>| amount.as_ref().map(|amount| table.amount(amount, &context.with(id)));
                table.set_stats(id, value(attack), value(health));
            }),
            Effect::AddFlags { who, flags, lasts } => self.for_each_with(who, flags, context, |table, id, flags| {
                table.add_flags(id, flags as u64 & !flag::FIXED_BY_KIND, table.duration(*lasts, context));
            }),
            Effect::RemoveFlags { who, flags } => {
                self.for_each(who, context, |table, id| table[id].flags &= !flags | flag::FIXED_BY_KIND);
            }
            Effect::Gems { who, count, lasts } => {
                self.for_each_with(who, count, context, |table, id, count| table.play_gems(id, count, *lasts, context));
            }
            Effect::GemStats { who, attack, health } => self.for_each(who, context, |table, id| {
                table.add_gem_stats(id, table.stats(attack, health, &context.with(id)), Lasts::Normal);
            }),
            Effect::Attach { who, card, numbers, lasts } => self.for_each(who, context, |table, id| {
                let attachment = table.make(*card, table[id].seat);
                table.pass_numbers(attachment, numbers, &context.with(id));
                table.grant(id, attachment, table.duration(*lasts, context));
                table.fire_holder(id, attachment, hook::GAINED, &Event::of(id), false);
            }),
            Effect::CopyAbilities { source, to, hook, lasts } => {
                let to = self.first(to, context);
                if to != NONE {
                    self.for_each(source, context, |table, from| table.copy_abilities(from, to, *hook, *lasts));
                }
            }
            Effect::MakeGolden { who } => self.for_each(who, context, Self::make_golden),
            Effect::Transform { who, cards, keep_stats, keep_attached, then } => {
                self.for_each(who, context, |table, id| {
                    let context = context.with(id);
                    if let Some(&form) = table.produce(cards, &context).first() {
                        table.transform(id, form, *keep_stats, *keep_attached);
                        table.run(then, &context);
                    }
                })
            }
            Effect::Damage { who, amount } => {
                self.for_each_with(who, amount, context, |table, id, amount| table.damage(context.me, id, amount));
            }
            Effect::Destroy { who } => self.for_each(who, context, |table, id| table.destroy(id, context.me)),
            Effect::Summon { cards, count, beside, at_left, then, overflow } => {
                let anchor = beside.as_ref().map_or(context.me, |who| self.first(who, context));
                let place = if *at_left { Place::LeftEnd } else { Place::Beside(anchor) };
                for _ in 0..self.size(count, context).min(MOST_CARDS) {
                    if self.has_board_space(context.seat) {
                        self.summon_cards(cards, place, then, context);
                    } else {
                        self.run(overflow, context);
                        if self.hears(context.seat, hook::OVERFLOWED) {
                            self.produce(cards, context).iter().for_each(|&id| self.overflow(id));
                        }
                    }
                }
            }
            Effect::AttackNow { who, target } => self.for_each(who, context, |table, id| {
                let aim = target.as_ref().map_or(NONE, |target| table.first(target, context));
                for _ in 0..if target.is_some() { 1 } else { table.swings(id) } {
                    table.immediate.try_push((id, aim));
                }
            }),
            Effect::Magnetize { cards, onto, quiet, prepare } => self.for_each(onto, context, |table, host| {
                for magnet in table.produce(cards, context) {
                    table.run(prepare, &context.with(host).with(magnet));
                    table.magnetize(magnet, host, false, *quiet);
                }
            }),
            Effect::Consume { eater, food, times, keywords } => self.for_each(eater, context, |table, eater| {
                let (times, context) = (table.amount(times, context), context.with(eater));
                table.for_each(food, &context, |table, food| table.consume(eater, food, times, *keywords));
            }),
            _ => self.apply_to_cards(effect, context),
        }
    }

    fn summon_cards(&mut self, cards: &Cards, place: Place, then: &'a [Effect], context: &Context) {
        let made = match cards {
            Cards::Exact(who) => {
                let room = BOARD - self.player(context.seat).standing as usize;
                let mut sources = self.select(who, context);
                sources.truncate(room);
                for source in &mut sources {
                    if self[*source].zone == Zone::Hand && self.in_combat() {
                        self[*source].flags |= flag::DEPLOYED;
                    }
                    let damage = if self.is_standing(*source) { self[*source].damage } else { 0 };
                    *source = self.copy(*source, context.seat, false);
                    self[*source].damage = damage;
                }
                sources
            }
            _ => self.produce(cards, context),
        };
        for id in made {
            self.summon(id, place, |table| table.run(then, &context.with(id)));
        }
    }

    #[inline(never)]
    fn apply_to_cards(&mut self, effect: &'a Effect, context: &Context) {
        let seat = context.seat;
        match effect {
            Effect::Get { cards, count, linked, then } => {
                let link = if *linked { self.new_link(seat) } else { 0 };
                self.for_each_new(cards, count, context, |table, id| {
                    table[id].link = link;
                    table.get(id, context.holder, |table| table.run(then, &context.with(id)));
                });
            }
            Effect::Move { who, to, then } => {
                self.for_each(who, context, |table, id| {
                    table.move_to(id, *to, |table| table.run(then, &context.with(id)))
                });
            }
            Effect::Discover(discover) => self.discover(discover, context),
            Effect::Boost { who, attack, health } => self.for_each(who, context, |table, id| {
                let more = table.stats(attack, health, &context.with(id));
                table[id].boost = [0, 1].map(|stat| narrow(i64::from(table[id].boost[stat]) + more[stat]));
            }),
            Effect::Discard { who } => self.for_each(who, context, Self::discard),
            Effect::Sell { who } => self.for_each(who, context, Self::sell),
            Effect::Remove { who } => self.for_each(who, context, |table, id| table.remove_from(context.me, id)),
            Effect::Lock { who, turns } => self.for_each_with(who, turns, context, |table, id, turns| {
                table[id].locked_turns = turns.clamp(0, u8::MAX.into()) as u8;
            }),
            Effect::Link { who } => {
                let ids = self.select(who, context);
                let link =
                    ids.iter().map(|&id| self[id].link).find(|&link| link != 0).unwrap_or_else(|| self.new_link(seat));
                ids.iter().for_each(|&id| self[id].link = link);
            }
            Effect::Hold { cards, by } => self.for_each(by, context, |table, by| {
                for id in table.produce(cards, context) {
                    // A held card holds nothing, or two holders could double each other without end.
                    table[id].held = NONE;
                    table[by].held = table.append(table[by].held, id);
                }
            }),
            Effect::Cast { cards, target, half } => {
                let half = half.as_ref().map(|half| self.amount(half, context));
                for spell in self.produce(cards, context) {
                    let targets =
                        target.as_ref().map_or_else(|| Ids::from_iter([NONE]), |who| self.select(who, context));
                    for id in targets {
                        if let Some(event) = self.aim(spell, id, half, context) {
                            self.cast(event, false);
                        }
                    }
                }
            }
            Effect::CastOnce { cards, among, half, by_card } => {
                let half = half.as_ref().map(|half| self.amount(half, context));
                for spell in self.produce(cards, context) {
                    if let Some(event) =
                        self.select(among, context).iter().find_map(|&id| self.aim(spell, id, half, context))
                    {
                        if *by_card { self.cast_by_card(event) } else { self.cast(event, false) }
                    }
                }
            }
            Effect::SetNumber { who, slot, value } => {
                self.for_each_with(who, value, context, |table, id, value| table.set_number(id, *slot, value));
            }
            Effect::SetCost { who, cost } => {
                self.for_each_with(who, cost, context, |table, id, cost| table[id].cost = cost.clamp(0, 99) as i16);
            }
            Effect::Ready { who } => self.for_each(who, context, |table, id| table[id].uses = 0),
            _ => self.apply_to_player(effect, context),
        }
    }

    /// Takes a unit out of the game, or off the unit `host` that it is attached to or held by.
    fn remove_from(&mut self, host: Id, id: Id) {
        if self[id].zone != Zone::Nowhere {
            return self.remove(id);
        }
        if host != NONE {
            self[host].held = self.unlink(self[host].held, id);
            self.detach(host, id);
            let (original_host, original) = (self[host].original, self[id].original);
            if original_host != NONE && original != NONE {
                self.detach(original_host, original);
            }
        }
    }

    #[inline(never)]
    fn apply_to_player(&mut self, effect: &'a Effect, context: &Context) {
        let seat = context.seat;
        match effect {
            Effect::OneOf { branches } => {
                let picked = self.roll(context, branches.len());
                self.run(branches.get(picked..=picked).unwrap_or_default(), context);
            }
            Effect::Unasked { then } => {
                let before = std::mem::replace(&mut self.unasked, true);
                self.run(then, context);
                self.unasked = before;
            }
            Effect::Let { values, then } => {
                self.run(then, &Context { values: self.stats(&values.0, &values.1, context), ..*context });
            }
            Effect::As { seats, then } => {
                for seat in self.other_seats(*seats, context) {
                    self.run(then, &Context { seat, ..*context });
                }
            }
            Effect::Announce { hook, subject, target, value } => {
                let event = Event::between(self.first(subject, context), self.first(target, context));
                self.emit(seat, *hook, event.worth(self.amount(value, context)));
            }
            Effect::Gain { cards, numbers, lasts, then } => {
                for id in self.produce(cards, context) {
                    self.pass_numbers(id, numbers, context);
                    if *lasts == Lasts::UntilNextTurn {
                        self[id].flags |= flag::TEMPORARY;
                    }
                    self.run(then, &context.with(id));
                    self.gain(id);
                }
            }
            Effect::Gold { amount } => self.gain_gold(seat, self.amount(amount, context)),
            Effect::SetHero { health, armor } => {
                let [health, armor] =
                    [health, armor].map(|amount| amount.as_ref().map(|amount| self.amount(amount, context)));
                let player = self.player_mut(seat);
                player.health = health.map_or(player.health, bounded);
                player.armor = armor.map_or(player.armor, |armor| bounded(armor).max(0));
                player.auras_stale = true;
            }
            Effect::HurtHero { amount } => self.hurt_own_hero(seat, self.amount(amount, context)),
            Effect::Refresh { cards, then } => self.refresh_with(cards.as_ref(), then, context),
            Effect::Offer { cards, count, replacing, then } => {
                let mut replaced = replacing.as_ref().map_or(NONE, |who| self.first(who, context));
                self.for_each_new(cards, count, context, |table, id| {
                    if table.offer(id, std::mem::take(&mut replaced)) {
                        table.run(then, &context.with(id));
                    }
                });
            }
            Effect::Upgrade => self.upgrade(seat),
            _ => unreachable!("every other effect is carried out above"),
        }
    }

    /// Sets a new unit's numbers. One that is defined inside another card's text inherits that card's numbers and
    /// whether it is golden.
    fn pass_numbers(&mut self, id: Id, numbers: &[Amount], context: &Context) {
        if self.card(id).inline {
            let Unit { numbers, flags, .. } = self[context.holder];
            self[id].numbers[..6].copy_from_slice(&numbers[..6]);
            self[id].flags |= flags & flag::GOLDEN;
        }
        for (slot, amount) in numbers.iter().enumerate() {
            self[id].numbers[slot] = narrow(self.amount(amount, context));
        }
    }
}
