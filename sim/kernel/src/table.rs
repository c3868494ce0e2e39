//! `Table` joins a game's state to its library. This file creates, copies and moves units, which every rule needs.

use std::ops::{Index, IndexMut};

use tinyvec::ArrayVec;

use crate::library::names::{Counter, flag, hook};
use crate::library::{Card, Kind, Library};
use crate::state::*;
use crate::trace::Trace;

/// The most effects that one action or one fight may run. Past it, triggers stop and a fight is a tie.
pub const FUEL: i32 = 50_000;
/// How deeply triggers may nest.
pub const DEPTH: u8 = 48;
/// The most attachments, or held cards, that one unit can have.
pub const CHAIN: usize = 32;
/// With more units than this, effects are stopped. It is well below the largest id, so a running effect can finish.
const CROWDED: usize = 40_000;
const SWEEP_AFTER: u32 = 256;
const MINION_PRICE: i16 = 3;

pub struct Table<'a> {
    pub lib: &'a Library,
    pub s: &'a mut State,
    pub trace: Option<&'a mut Trace>,
    pub fuel: i32,
    pub depth: u8,
    /// A bit for each seat where a minion may be dying.
    pub mortal: u8,
    /// Whether damage has been dealt since the shop last finished resolving its effects.
    pub scuffled: bool,
    /// Whether the running effects make their choices at random instead of asking the player.
    pub unasked: bool,
    /// Whether a board slot has been freed since "when you have space" effects were last checked.
    pub vacancy: bool,
    /// The seat that attacked first, and the one that is attacking.
    pub first_attacker: Seat,
    pub attacker: Seat,
    /// For each seat, the last minion that attacked in the normal order.
    pub last_attackers: [Id; SEATS],
    /// The queue of minions that attack immediately, each with its target if it has one.
    pub immediate: ArrayVec<[(Id, Id); 16]>,
}

impl Index<Id> for Table<'_> {
    type Output = Unit;

    #[inline]
    fn index(&self, id: Id) -> &Unit {
        &self.s.units[id as usize]
    }
}

impl IndexMut<Id> for Table<'_> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut Unit {
        debug_assert!(id != NONE, "the blank unit must stay blank");
        &mut self.s.units[id as usize]
    }
}

/// Keeps the ids for which `keep` is true. Fights call it constantly, and unlike `ArrayVec::retain` it has no branch to
/// mispredict.
#[inline]
pub fn sift<const N: usize>(row: &mut Row<N>, mut keep: impl FnMut(Id) -> bool) {
    let (ids, mut kept) = (row.as_mut_slice(), 0);
    for index in 0..ids.len() {
        let id = ids[index];
        ids[kept] = id;
        kept += usize::from(keep(id));
    }
    row.set_len(kept);
}

#[inline]
pub fn take_out<const N: usize>(row: &mut Row<N>, id: Id) {
    sift(row, |other| other != id);
}

impl<'a> Table<'a> {
    pub fn new(lib: &'a Library, s: &'a mut State) -> Self {
        let immediate = ArrayVec::new();
        Self {
            lib,
            s,
            trace: None,
            fuel: FUEL,
            depth: 0,
            mortal: 0,
            scuffled: false,
            unasked: false,
            vacancy: false,
            first_attacker: 0,
            attacker: 0,
            last_attackers: [NONE; SEATS],
            immediate,
        }
    }

    #[inline]
    pub fn player(&self, seat: Seat) -> &Player {
        &self.s.players[seat as usize]
    }

    #[inline]
    pub fn player_mut(&mut self, seat: Seat) -> &mut Player {
        &mut self.s.players[seat as usize]
    }

    #[inline]
    pub fn card(&self, id: Id) -> &'a Card {
        self.lib.card(self[id].card)
    }

    #[inline]
    pub fn in_combat(&self) -> bool {
        self.s.stage == Stage::Combat
    }

    pub fn seats(&self) -> std::ops::Range<Seat> {
        0..self.s.players.len() as Seat
    }

    pub fn living(&self) -> ArrayVec<[Seat; SEATS]> {
        self.seats().filter(|&seat| self.player(seat).is_alive()).collect()
    }

    pub fn effects_of(&self, player: &Player, kind: Kind) -> Ids {
        player.effects.iter().copied().filter(|&id| self.card(id).kind == kind).collect()
    }

    /// Visits the units that the player now owns. `act` may move them.
    pub fn each_unit(&mut self, seat: Seat, mut act: impl FnMut(&mut Self, Id)) {
        let Player { effects, board, hand, waiting, shop, .. } = *self.player(seat);
        for row in [&effects[..], &board, &hand, &waiting, &shop] {
            row.iter().for_each(|&id| act(self, id));
        }
    }

    /// Resets the budget of effects for the next action or fight, and records whether the last one used it up.
    pub fn refuel(&mut self) {
        self.s.loops_cut += u32::from(self.fuel <= 0);
        self.fuel = FUEL;
    }

    #[inline]
    pub fn counter(&self, seat: Seat, counter: Counter) -> i64 {
        self.player(seat).counters[counter as usize].into()
    }

    pub fn set_counter(&mut self, seat: Seat, counter: Counter, value: i64) {
        let bonuses = self.lib.bonuses_of[counter as usize];
        let read_by_auras = self.lib.counters[counter as usize].read_by_auras;
        let player = self.player_mut(seat);
        player.counters[counter as usize] = narrow(value);
        player.bonuses |= bonuses;
        player.auras_stale |= bonuses != 0 || (read_by_auras && player.hooks & hook::AURAS != 0);
    }

    pub fn count(&mut self, seat: Seat, counter: Counter, more: i64) {
        self.set_counter(seat, counter, self.counter(seat, counter) + more);
    }

    #[inline]
    fn store(&mut self, unit: Unit) -> Id {
        self.s.made_since_sweep += 1;
        if let Some(id) = self.s.free.pop() {
            self[id] = unit;
            return id;
        }
        if self.s.units.len() > CROWDED {
            self.fuel = 0;
        }
        self.s.units.push(unit);
        (self.s.units.len() - 1) as Id
    }

    pub fn printed(&self, card: CardId, seat: Seat) -> Unit {
        let def = self.lib.card(card);
        let shop_minion = def.kind == Kind::Minion && def.flags & flag::TIMEWARPED == 0;
        Unit {
            card,
            seat,
            hooks: def.hooks,
            flags: def.flags,
            attack: def.attack,
            max_health: def.health,
            numbers: self.lib.printed_numbers(card),
            cost: if shop_minion { MINION_PRICE } else { def.cost },
            stacks: 1,
            ..Unit::default()
        }
    }

    /// Creates a unit with its printed values, in no zone.
    pub fn make(&mut self, card: CardId, seat: Seat) -> Id {
        self.store(self.printed(card, seat))
    }

    /// Copies a unit with its attachments and held cards, into no zone. With `mirror`, permanent changes to the copy
    /// also reach the original.
    pub fn copy(&mut self, id: Id, seat: Seat, mirror: bool) -> Id {
        let mut unit = self[id];
        unit.attached = self.copy_chain(unit.attached, seat, mirror);
        unit.held = self.copy_chain(unit.held, seat, false);
        unit.flags &= !(flag::ATTACKED | flag::DOOMED | flag::DEPLOYED | flag::FROZEN | flag::TWIN);
        let (original, link) = if mirror { (id, unit.link) } else { (NONE, 0) };
        self.store(Unit {
            seat,
            original,
            link,
            zone: Zone::Nowhere,
            next: NONE,
            killer: NONE,
            damage: 0,
            copies: 0,
            ..unit
        })
    }

    fn copy_chain(&mut self, first: Id, seat: Seat, mirror: bool) -> Id {
        if first == NONE || self.s.units.len() > CROWDED {
            return NONE;
        }
        let copy = self.copy(first, seat, mirror);
        self[copy].next = self.copy_chain(self[first].next, seat, mirror);
        copy
    }

    pub fn chain(&self, first: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(first), |&id| Some(self[id].next)).take_while(|&id| id != NONE)
    }

    /// Yields the unit and then its attachments, which are all the units that can hold its abilities.
    pub fn holders(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::once(id).chain(self.chain(self[id].attached))
    }

    /// Puts `id` at the end of the chain that starts at `first`, and returns the chain's start.
    pub fn append(&mut self, first: Id, id: Id) -> Id {
        self[id].next = NONE;
        match self.chain(first).enumerate().last() {
            None => return id,
            Some((index, last)) if index + 1 < CHAIN => self[last].next = id,
            Some(_) => {}
        }
        first
    }

    /// Takes `id` out of the chain that starts at `first`, and returns the chain's start.
    pub fn unlink(&mut self, first: Id, id: Id) -> Id {
        let after = self[id].next;
        let before = self.chain(first).find(|&other| self[other].next == id);
        if let Some(before) = before {
            self[before].next = after;
        }
        if first == id { after } else { first }
    }

    pub fn attach(&mut self, host: Id, attachment: Id) {
        let twin = self.twin_among(self.chain(self[host].attached), attachment);
        match twin {
            Some(twin) => self[twin].stacks = self[twin].stacks.saturating_add(self[attachment].stacks),
            None => self[host].attached = self.append(self[host].attached, attachment),
        }
        self[host].hooks |= self[attachment].hooks;
        self.listen(host);
        let Unit { seat, hooks, .. } = self[host];
        self.player_mut(seat).auras_stale |= hooks & hook::AURAS != 0;
    }

    /// Finds an identical attachment or effect among `others` that `id` can be stacked on.
    pub fn twin_among(&self, mut others: impl Iterator<Item = Id>, id: Id) -> Option<Id> {
        let unit = &self[id];
        let same = |other: &Unit| {
            (other.card, other.numbers, other.flags, other.hooks) == (unit.card, unit.numbers, unit.flags, unit.hooks)
        };
        others.find(|&other| unit.has(flag::STACKS) && same(&self[other]))
    }

    pub fn detach(&mut self, host: Id, attachment: Id) {
        self[host].attached = self.unlink(self[host].attached, attachment);
        let Unit { seat, hooks, .. } = self[host];
        self.player_mut(seat).auras_stale |= hooks & hook::AURAS != 0;
        self[host].hooks =
            self.chain(self[host].attached).fold(self.card(host).hooks, |hooks, id| hooks | self[id].hooks);
    }

    /// Returns the unit's hooks that are active in its current zone.
    #[inline]
    pub fn heard(&self, id: Id) -> u128 {
        let unit = &self[id];
        let anywhere = unit.hooks & (hook::bit(hook::OWN_AURA) | hook::bit(hook::RESTLESS_AURA));
        match unit.zone {
            Zone::Board | Zone::Effects | Zone::Deity => unit.hooks,
            Zone::Hand => self.holders(id).fold(anywhere, |hooks, holder| hooks | self.card(holder).hand_hooks),
            _ => anywhere,
        }
    }

    /// Adds the unit's hooks to its player's trigger masks.
    #[inline]
    pub fn listen(&mut self, id: Id) {
        let (hooks, Unit { seat, zone, .. }) = (self.heard(id), self[id]);
        let player = self.player_mut(seat);
        player.hooks |= hooks;
        match zone {
            Zone::Board => player.board_hooks |= hooks,
            Zone::Hand => player.hand_hooks |= hooks,
            Zone::Effects | Zone::Deity => player.effect_hooks |= hooks,
            _ => {}
        }
        player.auras_stale |= hooks & hook::bit(hook::AURA) != 0;
    }

    /// Recomputes the player's trigger masks, dropping the hooks that no unit uses any more.
    pub fn relisten(&mut self, seat: Seat) {
        let player = self.player(seat);
        let mask = |row: &[Id]| row.iter().fold(0, |hooks, &id| hooks | self.heard(id));
        let [effects, board, hand, shop] = [&player.effects[..], &player.board, &player.hand, &player.shop].map(mask);
        let player = self.player_mut(seat);
        (player.effect_hooks, player.board_hooks, player.hand_hooks) = (effects, board, hand);
        player.hooks = effects | board | hand | shop;
    }

    /// Marks the seat's auras as stale if it has a restless aura, which is one that any change can affect.
    #[inline]
    pub fn stir_auras(&mut self, seat: Seat) {
        let player = self.player_mut(seat);
        player.auras_stale |= player.hooks & hook::bit(hook::RESTLESS_AURA) != 0;
    }

    /// Records that the unit is now in `zone`, whose row the caller has put it in.
    pub fn enter(&mut self, id: Id, zone: Zone) {
        self[id].zone = zone;
        self.update_aura(id);
        self.listen(id);
    }

    pub fn has_board_space(&self, seat: Seat) -> bool {
        let player = self.player(seat);
        (player.standing as usize) < BOARD && player.board.len() < player.board.capacity()
    }

    pub fn put_on_board(&mut self, id: Id, at: usize) {
        let player = self.player_mut(self[id].seat);
        player.board.insert(at.min(player.board.len()), id);
        player.standing += 1;
        self.enter(id, Zone::Board);
    }

    /// Takes the unit out of its zone. It keeps its pool copies.
    pub fn lift(&mut self, id: Id) {
        let Unit { seat, zone, hooks, .. } = self[id];
        let player = self.player_mut(seat);
        player.auras_stale |= hooks & hook::bit(hook::AURA) != 0;
        match zone {
            Zone::Board => {
                take_out(&mut player.board, id);
                player.standing -= 1;
            }
            Zone::Hand => take_out(&mut player.hand, id),
            Zone::Effects => take_out(&mut player.effects, id),
            Zone::Shop => {
                take_out(&mut player.shop, id);
                // What the Tavern gave stays on the minion, so it no longer counts as an aura.
                self[id].zone = Zone::Nowhere;
                self[id].aura = self.aura_of(id);
                self[id].flags &= !flag::FROZEN;
            }
            _ => return,
        }
        self[id].zone = Zone::Nowhere;
    }

    /// Takes the unit out of the game.
    pub fn remove(&mut self, id: Id) {
        self.lift(id);
        self.release(id);
    }

    /// Takes the unit's copies out of the shared pool, or as many as are left.
    pub fn claim(&mut self, id: Id) {
        let unit = &self[id];
        let Some(slot) = self.lib.card(self.card(id).plain).pool_slot else { return };
        if unit.copies == 0 && self.player(unit.seat).is_alive() {
            let wanted = if self.card(id).plain == unit.card { 1 } else { 3 };
            let taken = self.s.pool[slot as usize].min(wanted);
            self.s.pool[slot as usize] -= taken;
            self[id].copies = taken;
        }
    }

    pub fn release(&mut self, id: Id) {
        if self[id].copies > 0
            && let Some(slot) = self.lib.card(self.card(id).plain).pool_slot
        {
            self.s.pool[slot as usize] += std::mem::take(&mut self[id].copies);
        }
    }

    /// Frees the units that nothing points to. Call it only while no effect is running.
    pub fn sweep(&mut self) {
        if self.s.made_since_sweep < SWEEP_AFTER + self.s.units.len() as u32 / 2 {
            return;
        }
        let state = &*self.s;
        let sightings = state.shown.iter().chain(state.seen.iter().flatten()).flatten();
        let players = state.players.iter().chain(sightings.map(|sighting| &sighting.player));
        let mut open: Vec<Id> = players.flat_map(|player| player.units().chain(player.dead)).collect();
        open.extend(state.choices.iter().flat_map(|choice| choice.options.into_iter().chain(choice.context)));
        let mut used = vec![false; state.units.len()];
        used[NONE as usize] = true;
        while let Some(id) = open.pop() {
            if !std::mem::replace(&mut used[id as usize], true) {
                let unit = &self[id];
                open.extend(
                    [unit.attached, unit.held, unit.next, unit.original, unit.killer].iter().filter(|&&id| id != NONE),
                );
            }
        }
        self.s.units.truncate(used.iter().rposition(|&used| used).map_or(1, |last| last + 1));
        self.s.free.clear();
        self.s.free.extend((1..self.s.units.len() as Id).rev().filter(|&id| !used[id as usize]));
        self.s.made_since_sweep = 0;
    }
}

pub fn narrow(value: i64) -> i32 {
    value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

#[inline]
pub fn bounded(value: i64) -> i64 {
    value.clamp(-STAT_LIMIT, STAT_LIMIT)
}
