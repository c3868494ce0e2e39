//! Evaluates the card language's selectors, amounts and conditions.

use tinyvec::ArrayVec;

use super::Context;
use crate::chance::Purpose;
use crate::library::Kind;
use crate::library::names::{counter, flag, hook};
use crate::library::script::*;
use crate::state::*;
use crate::table::{Table, bounded, sift};

impl Table<'_> {
    #[inline]
    pub fn roll(&self, context: &Context, options: usize) -> usize {
        let purpose = if self.in_combat() { Purpose::Combat } else { Purpose::Effect };
        if context.asking { 0 } else { self.s.chance.roll(context.seat, purpose, options) }
    }

    pub fn roll_bit(&self, context: &Context, mask: u64) -> u64 {
        flag::each(mask).nth(self.roll(context, mask.count_ones() as usize)).unwrap_or(0)
    }

    /// Returns the unit for a selector that names exactly one, such as `Me`.
    #[inline]
    fn single(&self, who: &Who, context: &Context) -> Option<Id> {
        Some(match who {
            Who::Me => context.me,
            Who::Holder => context.holder,
            Who::Subject => context.subject,
            Who::Target => context.target,
            Who::It => context.it,
            Who::Outer => context.outer,
            Who::Deity => self.player(context.seat).deity,
            _ => return None,
        })
    }

    /// The first unit selected, or none.
    pub fn first(&self, who: &Who, context: &Context) -> Id {
        self.single(who, context).unwrap_or_else(|| self.select(who, context).first().copied().unwrap_or(NONE))
    }

    #[inline]
    pub fn select(&self, who: &Who, context: &Context) -> Ids {
        let mut ids = Ids::new();
        self.gather(who, context, &mut ids);
        ids
    }

    /// Puts the selected units into the empty `ids`, from left to right.
    fn gather(&self, who: &Who, context: &Context, ids: &mut Ids) {
        let player = self.player(context.seat);
        match who {
            Who::Me | Who::Holder | Who::Subject | Who::Target | Who::It | Who::Outer | Who::Deity => {
                ids.extend(self.single(who, context).filter(|&id| id != NONE));
            }
            Who::In(zone) => self.gather_zone(context.seat, *zone, ids),
            Who::Enemies if player.foe == NO_SEAT => {}
            Who::Enemies => self.gather_zone(player.foe, Zone::Board, ids),
            Who::Powers => *ids = self.effects_of(player, Kind::Power),
            Who::Trinkets => *ids = self.effects_of(player, Kind::Trinket),
            Who::Held(by) => ids.extend(self.chain(self[self.first(by, context)].held)),
            Who::Linked(to) => *ids = self.linked(self.first(to, context)),
            Who::Where(among, test) => {
                self.gather(among, context, ids);
                match **test {
                    Test::Has(flags) => sift(ids, |id| self[id].has(flags)),
                    _ => sift(ids, |id| self.holds(test, &context.with(id))),
                }
            }
            Who::Random(among, count) => {
                self.gather_living(among, context, ids);
                let count = self.size(count, context).min(ids.len());
                for index in 0..count {
                    let picked = index + self.roll(context, ids.len() - index);
                    ids.swap(index, picked);
                }
                ids.truncate(count);
            }
            Who::Leftmost(among, count) => {
                self.gather_living(among, context, ids);
                ids.truncate(self.size(count, context));
            }
            Who::Rightmost(among, count) => {
                self.gather_living(among, context, ids);
                ids.reverse();
                ids.truncate(self.size(count, context));
            }
            Who::Most(among, measure, count) => {
                self.gather_living(among, context, ids);
                self.keep_highest(ids, measure, self.size(count, context), context);
            }
            Who::Beside(of, left, right) => {
                for id in self.select(of, context) {
                    let [before, after] = self.neighbours(id);
                    add_new(ids, [(before, *left), (after, *right)].iter().filter(|side| side.1).map(|side| side.0));
                }
            }
            Who::Opposite(of) => self.gather_opposite(self.first(of, context), context, ids),
            Who::OnePerType(among) => {
                self.gather_living(among, context, ids);
                *ids = self.one_per_type(*ids, context);
            }
            Who::Union(parts) => {
                parts.iter().take(1).for_each(|first| self.gather(first, context, ids));
                parts.iter().skip(1).for_each(|part| add_new(ids, self.select(part, context).iter().copied()));
            }
            Who::Of(seats, who) => {
                for seat in self.other_seats(*seats, context) {
                    add_new(ids, self.select(who, &Context { seat, ..*context }));
                }
            }
        }
    }

    /// Like `gather`, but skips minions that are about to die. A selector of dead minions still finds them.
    fn gather_living(&self, who: &Who, context: &Context, ids: &mut Ids) {
        self.gather(who, context, ids);
        if self.mortal != 0 {
            sift(ids, |id| !(matches!(self[id].zone, Zone::Board | Zone::Shop) && self[id].is_dying()));
        }
    }

    fn gather_zone(&self, seat: Seat, zone: Zone, ids: &mut Ids) {
        let player = self.player(seat);
        match zone {
            Zone::Board => {
                *ids = player.board;
                if ids.len() != player.standing as usize {
                    sift(ids, |id| self[id].zone == Zone::Board);
                }
            }
            Zone::Hand => ids.extend_from_slice(&player.hand),
            Zone::Shop => ids.extend_from_slice(&player.shop),
            Zone::Effects => ids.extend(player.effects.iter().copied().filter(|&id| self.card(id).kind != Kind::House)),
            Zone::Warband if self.in_combat() => ids.extend_from_slice(&player.warband),
            Zone::Warband => *ids = player.board,
            Zone::Dead => *ids = player.dead,
            Zone::Shown => ids.extend(self.s.shown[seat as usize].iter().flat_map(|shown| shown.player.board)),
            Zone::Nowhere | Zone::Deity => {}
        }
    }

    pub fn linked(&self, to: Id) -> Ids {
        let Unit { link, seat, .. } = self[to];
        let player = self.player(seat);
        let others = player.hand.iter().chain(&player.board).copied();
        others.filter(|&id| link != 0 && id != to && self[id].link == link && self[id].zone != Zone::Dead).collect()
    }

    /// Returns the nearest living minion, or card in hand, on each side of the unit. A missing one is `NONE`.
    pub fn neighbours(&self, id: Id) -> [Id; 2] {
        let zone = if matches!(self[id].zone, Zone::Shop | Zone::Hand) { self[id].zone } else { Zone::Board };
        let row = self.row(self[id].seat, zone);
        let Some(at) = row.iter().position(|&other| other == id) else { return [NONE; 2] };
        let standing =
            |other: &&Id| self[**other].zone == zone && (zone == Zone::Hand || self[**other].has(flag::MINION));
        [row[..at].iter().rev().find(standing), row[at + 1..].iter().find(standing)]
            .map(|id| id.copied().unwrap_or(NONE))
    }

    /// Selects the enemy directly opposite when both boards are centred, or two enemies if they are equally near.
    fn gather_opposite(&self, id: Id, context: &Context, ids: &mut Ids) {
        let ours = self.select(&Who::In(Zone::Board), context);
        let theirs = self.select(&Who::Enemies, context);
        let Some(at) = ours.iter().position(|&other| other == id) else { return };
        let gap = |index: usize| (2 * index + ours.len()).abs_diff(2 * at + theirs.len());
        let nearest = (0..theirs.len()).map(gap).min();
        ids.extend((0..theirs.len()).filter(|&index| Some(gap(index)) == nearest).map(|index| theirs[index]));
    }

    fn keep_highest(&self, ids: &mut Ids, measure: &Amount, count: usize, context: &Context) {
        let mut scored: ArrayVec<[(i64, Id); 32]> =
            ids.iter().map(|&id| (self.amount(measure, &context.with(id)), id)).collect();
        ids.clear();
        while ids.len() < count
            && let Some(best) = scored.iter().map(|entry| entry.0).max()
        {
            let mut ties = (0..scored.len()).filter(|&index| scored[index].0 == best);
            let picked = self.roll(context, ties.clone().count());
            let at = ties.nth(picked).expect("the roll is below the count");
            ids.push(scored.remove(at).1);
        }
    }

    /// Picks one minion of each type. Minions with the fewest types are assigned first, so that as many as possible are
    /// picked.
    fn one_per_type(&self, mut among: Ids, context: &Context) -> Ids {
        for last in (1..among.len()).rev() {
            among.swap(last, self.roll(context, last + 1));
        }
        let types = |id: Id| self[id].flags & flag::TRIBES;
        let (mut picked, mut left) = (Ids::new(), flag::TRIBES);
        for breadth in [1..=1, 2..=2, 3..=64] {
            for &id in among.iter().filter(|&&id| breadth.contains(&types(id).count_ones())) {
                if let Some(tribe) = flag::each(types(id) & left).next() {
                    left &= !tribe;
                    picked.push(id);
                }
            }
        }
        picked
    }

    pub fn other_seats(&self, seats: Seats, context: &Context) -> ArrayVec<[Seat; SEATS]> {
        let player = self.player(context.seat);
        let rivals = || self.living().into_iter().filter(|&seat| seat != context.seat);
        let one = match seats {
            Seats::Opponent if player.foe != NO_SEAT => player.foe,
            Seats::Opponent => player.next_opponent,
            Seats::LastOpponent => player.last_opponents[0],
            Seats::Weakest => {
                rivals().min_by_key(|&seat| self.player(seat).health + self.player(seat).armor).unwrap_or(NO_SEAT)
            }
            Seats::Named => Seat::try_from(context.values[0]).unwrap_or(NO_SEAT),
            Seats::Rivals => return rivals().collect(),
        };
        std::iter::once(one).filter(|seat| self.seats().contains(seat)).collect()
    }

    pub fn size(&self, amount: &Amount, context: &Context) -> usize {
        self.amount(amount, context).max(0) as usize
    }

    #[inline]
    pub fn amount(&self, amount: &Amount, context: &Context) -> i64 {
        match amount {
            Amount::Const(value) => *value,
            Amount::Number(slot) => self[context.holder].numbers[*slot as usize].into(),
            Amount::Counter(counter) => self.counter(context.seat, *counter),
            Amount::Golden(plain, golden) => *if self[context.holder].has(flag::GOLDEN) { golden } else { plain },
            _ => self.worked_amount(amount, context),
        }
    }

    fn worked_amount(&self, amount: &Amount, context: &Context) -> i64 {
        match amount {
            Amount::Setting(index) => self.lib.read_settings[*index].1,
            Amount::Const(_) | Amount::Number(_) | Amount::Counter(_) | Amount::Golden(..) => {
                self.amount(amount, context)
            }
            Amount::Printed(slot) => self.card(context.holder).numbers[*slot as usize].into(),
            Amount::Value(index) => context.values[*index as usize],
            Amount::Fact(fact) => self.fact(*fact, context),
            Amount::Stat(stat, who) => match self.single(who, context) {
                Some(id) => self.stat(*stat, id),
                None => bounded(self.select(who, context).iter().map(|&id| self.stat(*stat, id)).sum()),
            },
            Amount::Count(who) => self.select(who, context).len() as i64,
            Amount::Flags(who, mask) => {
                (self.select(who, context).iter().fold(0, |flags, &id| flags | self[id].flags) & mask) as i64
            }
            Amount::Bits(mask) => self.amount(mask, context).count_ones().into(),
            Amount::RandomBit(mask) => self.roll_bit(context, self.amount(mask, context) as u64) as i64,
            Amount::Roll(sides) => 1 + self.roll(context, self.size(sides, context)) as i64,
            // A rule that asked about rules could ask about itself.
            Amount::Rule(..) if context.asking => 0,
            Amount::Rule(hook, about) => self.rule(context.seat, *hook, self.first(about, context)).raise(0),
            Amount::Of(seats, amount) => {
                let each = self.other_seats(*seats, context).into_iter();
                bounded(each.map(|seat| self.amount(amount, &Context { seat, ..*context })).sum())
            }
            Amount::If(test, yes, no) => self.amount(if self.holds(test, context) { yes } else { no }, context),
            Amount::Math(operator, left, right) => {
                let (left, right) = (self.amount(left, context), self.amount(right, context));
                match operator {
                    Operator::Add => bounded(left.saturating_add(right)),
                    Operator::Subtract => bounded(left.saturating_sub(right)),
                    Operator::Multiply => bounded(left.saturating_mul(right)),
                    Operator::Divide => left.checked_div(right).unwrap_or(0),
                    Operator::Remainder => left.checked_rem(right).unwrap_or(0),
                    Operator::Min => left.min(right),
                    Operator::Max => left.max(right),
                    Operator::Union => left | right,
                    Operator::Without => left & !right,
                }
            }
        }
    }

    fn stat(&self, stat: Stat, id: Id) -> i64 {
        let unit = &self[id];
        match stat {
            Stat::Attack => unit.attack,
            Stat::Health => unit.health().max(0),
            Stat::MaxHealth => unit.max_health,
            Stat::Tier => self.card(id).tier.into(),
            Stat::Cost => unit.cost.into(),
            Stat::GemAttack => unit.gems[0].into(),
            Stat::GemHealth => unit.gems[1].into(),
            Stat::Magnetizations => unit.magnetizations.into(),
            Stat::Uses => unit.uses.into(),
            Stat::Dbf => self.lib.card(self.card(id).plain).dbf.into(),
            Stat::Related => self.card(id).related.into(),
            Stat::Number(slot) => unit.numbers[slot as usize].into(),
        }
    }

    fn fact(&self, fact: Fact, context: &Context) -> i64 {
        let player = self.player(context.seat);
        match fact {
            Fact::Tier => player.tier.into(),
            Fact::Turn => self.s.turn.into(),
            Fact::Gold => player.gold,
            Fact::Hero => self.lib.card(player.hero).dbf.into(),
            Fact::Health => player.health,
            Fact::Armor => player.armor,
            Fact::MissingHealth => (self.lib.card(player.hero).health.max(30) - player.health).max(0),
            Fact::BoardSpace => BOARD as i64 - i64::from(player.standing),
            Fact::HandSpace => (HAND - player.hand.len()) as i64,
            Fact::LobbyTypes => self.s.types as i64,
            Fact::CommonType => self.roll_bit(context, self.commonest_types(&player.board)) as i64,
            Fact::BonusKeywords => self.lib.roles.bonus_keywords as i64,
            Fact::BoostAttack if context.asking => 0,
            Fact::BoostHealth if context.asking => 0,
            Fact::BoostAttack => self.boost(context)[0],
            Fact::BoostHealth => self.boost(context)[1],
        }
    }

    pub fn of_type(&self, units: &[Id], tribe: u64) -> usize {
        units.iter().filter(|&&id| self[id].has(tribe) && self[id].zone != Zone::Dead).count()
    }

    /// Returns the lobby's types that are most common among the units, or all its types if no unit has one.
    pub fn commonest_types(&self, units: &[Id]) -> u64 {
        let mut counts = [0u8; 64];
        for unit in units.iter().map(|&id| &self[id]).filter(|unit| unit.zone != Zone::Dead) {
            flag::each(unit.flags & self.s.types).for_each(|tribe| counts[tribe.trailing_zeros() as usize] += 1);
        }
        let count = |tribe: u64| counts[tribe.trailing_zeros() as usize];
        let most = flag::each(self.s.types).map(count).max();
        flag::each(self.s.types).filter(|&tribe| Some(count(tribe)) == most).sum()
    }

    /// What "your Tavern spells give an extra" and "your Elementals give an extra" add to this card's buffs.
    #[inline]
    pub fn boost(&self, context: &Context) -> [i64; 2] {
        let (holder, seat) = (&self[context.holder], context.seat);
        let bonus = |(counter, rule)| self.counter(seat, counter) + self.rule(seat, rule, context.holder).sum;
        if holder.has(flag::TAVERN_SPELL) {
            let shared =
                [(counter::SPELL_ATTACK, hook::SPELL_ATTACK), (counter::SPELL_HEALTH, hook::SPELL_HEALTH)].map(bonus);
            [0, 1].map(|stat| shared[stat] + i64::from(holder.boost[stat]))
        } else if holder.has(flag::ELEMENTAL) && holder.has(flag::MINION) {
            [(counter::ELEMENTAL_ATTACK, hook::ELEMENTAL_ATTACK), (counter::ELEMENTAL_HEALTH, hook::ELEMENTAL_HEALTH)]
                .map(bonus)
        } else {
            [0, 0]
        }
    }

    #[inline]
    pub fn holds(&self, test: &Test, context: &Context) -> bool {
        match test {
            Test::Has(flags) => self[context.it].has(*flags),
            Test::In(zone) => self[context.it].zone == *zone,
            Test::Among(Who::Me) => context.it == context.me && context.it != NONE,
            _ => self.worked_test(test, context),
        }
    }

    fn worked_test(&self, test: &Test, context: &Context) -> bool {
        let it = &self[context.it];
        match test {
            Test::Has(flags) => it.has(*flags),
            Test::Shares(flags) => it.has(self.amount(flags, context) as u64),
            Test::Card(cards) => cards.contains(&self.card(context.it).plain),
            Test::Listens(hook) => it.hooks & hook::bit(*hook) != 0,
            Test::In(zone) => it.zone == *zone,
            Test::Among(who) => match self.single(who, context) {
                Some(id) => id == context.it && id != NONE,
                None => self.select(who, context).contains(&context.it),
            },
            Test::Alive => context.it != NONE && it.zone != Zone::Dead && !it.is_dying(),
            Test::Exists(who) => self.first(who, context) != NONE,
            Test::LostShield => u64::from(self[context.it].spent) & flag::DIVINE_SHIELD != 0,
            Test::InCombat => self.in_combat(),
            Test::Less(left, right) => self.amount(left, context) < self.amount(right, context),
            Test::Equal(left, right) => self.amount(left, context) == self.amount(right, context),
            Test::Not(test) => !self.holds(test, context),
            Test::All(tests) => tests.iter().all(|test| self.holds(test, context)),
            Test::Any(tests) => tests.iter().any(|test| self.holds(test, context)),
        }
    }
}

fn add_new(ids: &mut Ids, more: impl IntoIterator<Item = Id>) {
    for id in more {
        if id != NONE && !ids.contains(&id) {
            ids.try_push(id);
        }
    }
}
