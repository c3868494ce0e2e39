//! Spells being cast, by the player or by a card.

use crate::effects::{Context, Event};
use crate::library::names::{counter, flag, hook};
use crate::state::*;
use crate::table::Table;

/// Stands for both halves of a Choose One, where 0 and 1 stand for one.
const BOTH_HALVES: i64 = 2;

impl Table<'_> {
    /// Sets a cast event's values: whether the player cast it from hand, and the half of a Choose One.
    fn with_cast_values(&self, event: Event, from_hand: bool) -> Event {
        let whole = if self[event.subject].has(flag::CHOOSE_ONE) { BOTH_HALVES } else { 0 };
        Event { values: [from_hand.into(), event.option.map_or(whole, i64::from)], ..event }
    }

    /// The player casts the spell, from hand or because a text says "cast".
    pub fn cast(&mut self, event: Event, from_hand: bool) {
        let (id, event) = (event.subject, self.with_cast_values(event, from_hand));
        let seat = self[id].seat;
        for _ in 0..self.repeats(if from_hand { hook::SPELL_REPEATS } else { hook::UNAIDED_SPELL_REPEATS }, event) {
            self.emit(seat, hook::CASTING, event);
            self.update_auras(seat);
            self.fire(id, hook::USE, event);
            self.count(seat, counter::SPELLS_CAST, 1);
            if self[id].has(flag::TAVERN_SPELL) {
                self.count(seat, counter::TAVERN_SPELLS_CAST, 1);
                self.count(seat, counter::TAVERN_SPELLS_THIS_TURN, 1);
                self.set_counter(seat, counter::LAST_TAVERN_SPELL, self.card(id).dbf.into());
            }
            self.emit(seat, hook::SPELL_CAST, event);
            self.emit(seat, hook::ANY_SPELL_CAST, event);
            let target = &self[event.target];
            let gone = event.target != NONE && (target.is_dying() || matches!(target.zone, Zone::Nowhere | Zone::Dead));
            if gone && !self.lib.settings.spells_repeat_without_target {
                break;
            }
        }
    }

    /// Casts a spell for a card whose text says "this casts". The player is not the caster, so no counter counts it and
    /// nothing repeats it.
    pub fn cast_by_card(&mut self, event: Event) {
        let event = self.with_cast_values(event, false);
        self.fire(event.subject, hook::USE, event);
        self.emit(self[event.subject].seat, hook::ANY_SPELL_CAST, event);
    }

    /// Aims a spell that an effect casts at `target`, or at a random minion if there is none. Returns `None` if the
    /// spell cannot take that target.
    pub fn aim(&self, spell: Id, mut target: Id, half: Option<i64>, caster: &Context) -> Option<Event> {
        if !self[spell].has(flag::SPELL) {
            return None;
        }
        let option = (self[spell].has(flag::CHOOSE_ONE) && half != Some(BOTH_HALVES))
            .then(|| half.map_or_else(|| self.roll(caster, 2) as u8, |half| (half > 0).into()));
        let context = Context::new(caster.seat, spell, spell, &Event::of(spell));
        match self
            .abilities(spell, hook::USE)
            .filter(|ability| option.is_none() || ability.option == option)
            .find_map(|ability| ability.target.as_ref())
        {
            Some(who) if target == NONE => target = self.random_target(who, &context),
            Some(who) if !self.select(who, &context).contains(&target) => return None,
            Some(_) => {}
            None => target = NONE,
        }
        Some(Event { option, ..Event::between(spell, target) })
    }
}
