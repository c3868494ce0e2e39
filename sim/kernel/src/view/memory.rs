//! A card's `memory` in a View, which holds all of a unit's state that has no field of its own.

use super::Numbers;
use crate::library::names::flag;
use crate::state::*;
use crate::table::{Table, bounded, narrow};

/// Flags that a View shows in fields of their own, or that mean nothing between moves.
const UNNOTED: u64 = flag::KEYWORDS | flag::GOLDEN | flag::FROZEN | flag::ATTACKED | flag::DOOMED | flag::DEPLOYED;

type Field = (&'static str, fn(&Unit) -> i64, fn(&mut Unit, i64));

const FIELDS: [Field; 13] = [
    ("temporary_attack", |unit| unit.temporary[0], |unit, value| unit.temporary[0] = bounded(value)),
    ("temporary_health", |unit| unit.temporary[1], |unit, value| unit.temporary[1] = bounded(value)),
    (
        "temporary_flags",
        |unit| unit.temporary_flags as i64,
        |unit, value| unit.temporary_flags = value as u64 & !flag::FIXED_BY_KIND,
    ),
    ("gem_attack", |unit| unit.gems[0].into(), |unit, value| unit.gems[0] = narrow(value)),
    ("gem_health", |unit| unit.gems[1].into(), |unit, value| unit.gems[1] = narrow(value)),
    ("boost_attack", |unit| unit.boost[0].into(), |unit, value| unit.boost[0] = narrow(value)),
    ("boost_health", |unit| unit.boost[1].into(), |unit, value| unit.boost[1] = narrow(value)),
    ("price", |unit| unit.cost.into(), |unit, value| unit.cost = value as i16),
    ("stacks", |unit| unit.stacks.into(), |unit, value| unit.stacks = value as u16),
    ("magnetizations", |unit| unit.magnetizations.into(), |unit, value| unit.magnetizations = value as u16),
    ("locked_turns", |unit| unit.locked_turns.into(), |unit, value| unit.locked_turns = value as u8),
    ("uses", |unit| unit.uses.into(), |unit, value| unit.uses = value as u8),
    ("link", |unit| unit.link.into(), |unit, value| unit.link = value as u8),
];

impl Table<'_> {
    /// The flags that an attachment is assumed to give when a View is read. A magnetized minion does not give its type.
    pub(super) fn lent_by(&self, attachment: Id) -> u64 {
        let unit = &self[attachment];
        unit.flags & flag::LENT & if unit.has(flag::MINION) { !flag::TRIBES } else { u64::MAX }
    }

    pub(super) fn magnets_shown(&self, id: Id) -> u16 {
        self.chain(self[id].attached).filter(|&attachment| self[attachment].has(flag::MAGNETIC)).count() as u16
    }

    /// Writes how the unit differs from its printed card, with keys that start with `prefix`. An attachment has no
    /// fields in a View, so all its state goes here.
    pub(super) fn write_memory(&self, id: Id, prefix: &str, memory: &mut Numbers) {
        let (unit, attachment) = (&self[id], !prefix.is_empty());
        let mut printed = self.printed(unit.card, unit.seat);
        printed.flags |= self.chain(unit.attached).fold(0, |flags, attachment| flags | self.lent_by(attachment));
        printed.magnetizations = self.magnets_shown(id);
        for (name, read, _) in FIELDS.iter().filter(|field| field.1(unit) != field.1(&printed)) {
            memory.insert(format!("{prefix}{name}"), read(unit));
        }
        for changed in flag::each((unit.flags ^ printed.flags) & if attachment { u64::MAX } else { !UNNOTED }) {
            memory.insert(format!("{prefix}{}", flag::name(changed)), unit.has(changed).into());
        }
        if unit.has(flag::SHIELD_TAUNTS) && unit.has(flag::TAUNT) {
            memory.insert(format!("{prefix}taunt"), 1);
        }
        if !attachment && printed.has(flag::RESILIENT) && !unit.has(flag::RESILIENT) {
            memory.insert("resilient".into(), 0);
        }
        let (card, shown) = (self.card(id), self.card(id).shown_numbers(&unit.numbers));
        let read =
            |slot| card.shown_slot(slot).filter(|_| !attachment).map_or(printed.numbers[slot], |place| shown[place]);
        for slot in (0..SLOTS).filter(|&slot| unit.numbers[slot] != read(slot)) {
            memory.insert(format!("{prefix}n{slot}"), unit.numbers[slot].into());
        }
        for mute in (0..128).filter(|hook| attachment && (printed.hooks & !unit.hooks) >> hook & 1 != 0) {
            memory.insert(format!("{prefix}mute{mute}"), 1);
        }
    }

    pub(super) fn read_memory(&mut self, id: Id, prefix: &str, memory: &Numbers) {
        let unit = &mut self[id];
        for (name, &value) in memory.iter().filter_map(|(key, value)| Some((key.strip_prefix(prefix)?, value))) {
            let numbered =
                |start: &str, below: usize| name.strip_prefix(start)?.parse::<usize>().ok().filter(|&n| n < below);
            if let Some(field) = FIELDS.iter().find(|field| field.0 == name) {
                field.2(unit, value);
            } else if let Some(changed) =
                flag::named(name).filter(|flag| flag & (flag::MINION | flag::SPELL | flag::DOOMED) == 0)
            {
                unit.flags = if value == 0 { unit.flags & !changed } else { unit.flags | changed };
            } else if let Some(slot) = numbered("n", SLOTS) {
                unit.numbers[slot] = narrow(value);
            } else if let Some(hook) = numbered("mute", 128) {
                unit.hooks &= !(1 << hook);
            }
        }
    }
}
