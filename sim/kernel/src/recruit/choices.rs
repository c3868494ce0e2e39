//! Picks of one card among several: heroes, Discovers, trinkets, Dark Gifts and the Timewarp.

use crate::chance::Purpose;
use crate::effects::{Context, Event};
use crate::library::names::{counter, flag, hook};
use crate::library::script::{Discover, Lasts};
use crate::library::{Gift, Kind};
use crate::state::*;
use crate::table::Table;

/// Once a seat has this many open choices, further ones are picked at random.
const MOST_OPEN: usize = 24;
/// The same once it has made this many picks in a row. One pick can open the next, and the turn would never end.
const MOST_IN_A_ROW: u8 = 100;
/// How many times a minion is redrawn if no Dark Gift fits it.
const GIFT_TRIES: usize = 4;

impl<'a> Table<'a> {
    pub fn discover(&mut self, discover: &'a Discover, context: &Context) {
        let options = self.draw_options(discover, context);
        if options.is_empty() {
            return;
        }
        options.iter().for_each(|&id| self.run(&discover.prepare, &context.with(id)));
        let Discover { kind, keep, sequel, .. } = *discover;
        let seat = context.seat;
        let choice =
            Choice { seat, kind, options, keep, sequel, context: [context.me, context.holder, context.target] };
        let open = self.s.choices.iter().filter(|choice| choice.seat == seat).count();
        let shopping = self.s.stage == Stage::Recruit && self.player(seat).is_alive() && !self.player(seat).done;
        if shopping && !self.unasked && open < MOST_OPEN && self.player(seat).picks_in_a_row < MOST_IN_A_ROW {
            self.s.choices.push(choice);
        } else {
            // Between turns nobody can be asked.
            self.take(&choice, options[self.roll(context, options.len())]);
        }
    }

    fn draw_options(&mut self, discover: &Discover, context: &Context) -> Row<OPTIONS> {
        let size = self.size(&discover.size, context).min(OPTIONS);
        let one_at_a_time = discover.cards.is_one_at_a_time();
        let gifted = discover.kind == ChoiceKind::DarkGift;
        let (mut options, mut taken) = (Row::<OPTIONS>::new(), Ids::new());
        for _ in 0..if one_at_a_time { size } else { 1 } + if gifted { GIFT_TRIES } else { 0 } {
            if options.len() == size {
                break;
            }
            let mut made = self.produce_except(&discover.cards, context, &taken);
            self.s.chance.shuffle(context.seat, Purpose::Effect, &mut made);
            for id in made {
                let card = self.card(id).plain;
                if options.len() < size
                    && !taken.contains(&card)
                    && (!gifted || self.bestow(id, &options, discover, context))
                {
                    options.push(id);
                    taken.push(card);
                }
            }
        }
        options
    }

    /// Gives the minion a Dark Gift that fits it and that no other option has. Returns whether there was one.
    fn bestow(&mut self, id: Id, others: &[Id], discover: &Discover, context: &Context) -> bool {
        let allowed = |gift: &&Gift| {
            let in_season = (gift.turns.0..=gift.turns.1).contains(&self.s.turn);
            discover.gifts.map_or(in_season, |group| self.lib.groups[group].contains(&gift.card))
        };
        let gifts: Vec<&Gift> = self.lib.roles.gifts.iter().filter(allowed).collect();
        let heaviest = gifts.iter().map(|gift| gift.weight).max().unwrap_or(0);
        let weight = |gift: &Gift| {
            let taken = others.iter().any(|&other| self.holders(other).any(|held| self[held].card == gift.card));
            let fits = |test| self.holds(test, &Context::asking(context.seat, id, id, id));
            if !taken && self.lib.script(gift.card).fits.as_ref().is_none_or(fits) { gift.weight } else { 0 }
        };
        let Some(gift) = self.s.chance.draw(context.seat, Purpose::Effect, &gifts, heaviest, weight) else {
            return false;
        };
        let attachment = self.make(gift.card, context.seat);
        self.grant(id, attachment, Lasts::Normal);
        true
    }

    /// Returns the Gold or Chronum that the player can spend on this choice, or `None` if it is free.
    fn purse(&self, choice: &Choice) -> Option<i64> {
        match choice.kind {
            ChoiceKind::Trinket => Some(self.player(choice.seat).gold),
            ChoiceKind::Timewarp => Some(self.counter(choice.seat, counter::CHRONUM)),
            _ => None,
        }
    }

    /// Whether the player may pick this option. A trinket must be picked, so the cheapest is allowed even if it is
    /// unaffordable.
    pub fn can_pick(&self, choice: &Choice, index: usize) -> bool {
        let cheapest =
            choice.options.iter().map(|&id| self[id].cost).min().filter(|_| choice.kind == ChoiceKind::Trinket);
        let cost = self[choice.options[index]].cost;
        self.purse(choice).is_none_or(|purse| i64::from(cost) <= purse || Some(cost) == cheapest)
    }

    pub fn answer(&mut self, seat: Seat, index: Option<u8>) {
        let Some(at) = self.s.choices.iter().position(|choice| choice.seat == seat) else { return };
        let mut choice = self.s.choices.remove(at);
        let Some(index) = index else { return self.leave_timewarp(seat) };
        let picked = choice.options.remove(index.into());
        let cost = i64::from(self[picked].cost);
        match choice.kind {
            ChoiceKind::Trinket => self.spend(seat, cost),
            ChoiceKind::Timewarp => {
                self.count(seat, counter::CHRONUM, -cost);
                if (0..choice.options.len()).any(|index| self.can_pick(&choice, index)) {
                    self.s.choices.insert(at, choice);
                } else {
                    self.leave_timewarp(seat);
                }
            }
            _ => {}
        }
        self.take(&choice, picked);
    }

    fn leave_timewarp(&mut self, seat: Seat) {
        let visiting = self.s.choices.iter().any(|choice| choice.seat == seat && choice.kind == ChoiceKind::Timewarp);
        if !visiting && !self.lib.settings.chronum_carries_over {
            self.set_counter(seat, counter::CHRONUM, 0);
        }
    }

    fn take(&mut self, choice: &Choice, picked: Id) {
        let (seat, [me, holder, target]) = (choice.seat, choice.context);
        if choice.kind == ChoiceKind::DarkGift {
            self.fire(picked, hook::GAINED, Event::of(picked));
        }
        let context = Context::new(seat, me, holder, &Event::between(picked, target));
        let sequel = choice.sequel.map_or(&[][..], |sequel| &self.lib.sequels[sequel as usize]);
        let shape = |table: &mut Self| table.run(sequel, &context);
        match self.card(picked).kind {
            _ if !choice.keep => shape(self),
            Kind::Hero => self.become_hero(seat, self[picked].card),
            Kind::Spell if self[picked].has(flag::CASTS_WHEN_BOUGHT) => self.cast(Event::of(picked), false),
            Kind::Minion | Kind::Spell => self.get(picked, holder, shape),
            _ => {
                shape(self);
                self.gain(picked);
            }
        }
        if matches!(choice.kind, ChoiceKind::Discover | ChoiceKind::DarkGift)
            && self[picked].has(flag::MINION | flag::SPELL)
        {
            self.emit(seat, hook::DISCOVERED, Event::of(picked));
        }
    }
}
