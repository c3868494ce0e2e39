//! Converts a View or a scene to a state. Whatever the View hides is drawn at random from the seed.

use std::sync::Arc;

use super::*;
use crate::library::names::{counter, flag, hook};
use crate::library::{Kind, Library, UNKNOWN};
use crate::state::*;
use crate::table::{CHAIN, Table, bounded, narrow};

const HIGHEST_TIER: u8 = 7;

fn at_most(cards: &[CardView], most: usize, what: &str) -> Result<(), String> {
    if cards.len() > most { Err(format!("{what} holds at most {most} cards, not {}", cards.len())) } else { Ok(()) }
}

impl State {
    /// Builds a state of two seats that are about to fight. The lobby is unknown, so it includes every minion type.
    pub fn from_scene(lib: &Library, scene: &SceneView) -> Result<Self, String> {
        let mut state = Self::empty(2, 0);
        (state.turn, state.types) = (scene.turn, lib.roles.types);
        let mut table = Table::new(lib, &mut state);
        table.open_lobby(UNKNOWN, &[]);
        for (seat, side) in [(0, &scene.us), (1, &scene.them)] {
            table.seat_player(seat);
            table.load_side(seat, side)?;
            table.settle_auras(seat, side, &[]);
            let player = table.player_mut(seat);
            (player.foe, player.warband) = (1 - seat, player.board.iter().copied().collect());
            // With room on the board, what waits for room has already come.
            if side.started && side.board.len() < BOARD {
                player
                    .effects
                    .into_iter()
                    .chain(player.board)
                    .for_each(|id| table[id].hooks &= !hook::bit(hook::SPACE));
            }
            table.relisten(seat);
        }
        state.stage = Stage::Combat;
        Ok(state)
    }

    pub fn from_view(lib: &Library, view: &View, seed: u64) -> Result<Self, String> {
        let seats = view.rivals.iter().map(|rival| rival.seat).chain([view.seat]).max().unwrap_or(0) as usize + 1;
        if seats > SEATS || view.rivals.iter().any(|rival| rival.seat == view.seat) {
            return Err(format!("a View's seats must differ, and be numbered from 0 to {}", SEATS - 1));
        }
        let mut state = Self::empty(seats, seed);
        state.turn = view.turn;
        state.chance.begin_turn(view.turn);
        let mut table = Table::new(lib, &mut state);
        table.load_lobby(view);
        table.load_viewer(view)?;
        for seat in table.seats().filter(|&seat| seat != view.seat) {
            match view.rivals.iter().find(|rival| rival.seat == seat) {
                Some(rival) => table.load_rival(view, rival)?,
                None => table.player_mut(seat).place = SEATS as u8,
            }
        }
        table.resume(view);
        Ok(state)
    }
}

impl Table<'_> {
    pub(super) fn load_card(&mut self, view: &CardView, seat: Seat) -> Id {
        let known = self.lib.by_alias(&view.card);
        let id = self.make(known.unwrap_or(UNKNOWN), seat);
        if known.is_none() && view.health.is_none() {
            self[id].flags = flag::SPELL;
        }
        if view.golden {
            self.make_golden(id);
            self[id].flags |= flag::GOLDEN;
        }
        for (index, name) in view.attached.iter().enumerate().take(CHAIN) {
            if let Some(card) = self.lib.by_alias(name) {
                let attachment = self.make(card, seat);
                self.read_memory(attachment, &format!("{index}."), &view.memory);
                self[id].flags |= self.lent_by(attachment);
                self[id].hooks |= self[attachment].hooks;
                self[id].attached = self.append(self[id].attached, attachment);
            }
        }
        for held in &view.held {
            let held = self.load_card(held, seat);
            self[id].held = self.append(self[id].held, held);
        }
        self[id].magnetizations = self.magnets_shown(id);
        let card = self.card(id);
        let power = card.kind == Kind::Power;
        let unit = &mut self[id];
        unit.attack = view.attack.map_or(unit.attack, |attack| bounded(attack).max(0));
        unit.max_health = view.health.map_or(unit.max_health, bounded).max(unit.has(flag::MINION).into());
        if let Some(keywords) = &view.keywords {
            // A keyword that no log shows stays as printed, unless the notes say that it is gone.
            unit.flags &= !flag::TAGGED_KEYWORDS;
            unit.flags |=
                keywords.iter().filter_map(|name| flag::named(name)).fold(0, |all, one| all | one) & flag::KEYWORDS;
        }
        // The client shows the Taunt that comes with the shield. One of its own is in its notes.
        if unit.has(flag::SHIELD_TAUNTS) && unit.has(flag::DIVINE_SHIELD) {
            unit.flags &= !flag::TAUNT;
        }
        for (slot, number) in unit.numbers.iter_mut().enumerate() {
            let logged = card.shown_slot(slot).and_then(|place| view.numbers.as_ref()?.get(place));
            *number = logged.map_or(*number, |&logged| narrow(logged));
        }
        unit.flags |= if view.frozen { flag::FROZEN } else { 0 };
        unit.uses = view.used.into();
        unit.cost = view.cost.filter(|_| power).map_or(unit.cost, |cost| cost as i16);
        self.read_memory(id, "", &view.memory);
        id
    }

    /// Builds the side's units without placing them in the game.
    fn build_side(&mut self, seat: Seat, side: &SideView) -> Result<Player, String> {
        at_most(&side.board, BOARD, "a board")?;
        at_most(&side.hand, HAND, "a hand")?;
        let hero = side.hero.as_ref().and_then(|hero| self.lib.by_alias(hero)).unwrap_or(UNKNOWN);
        let (health, armor) = (bounded(side.health), bounded(side.armor));
        let mut player = Player { hero, health, armor, tier: side.tier.clamp(1, HIGHEST_TIER), ..Player::default() };
        for (name, &value) in &side.counters {
            let counter = self.lib.counter(name).ok_or_else(|| format!("there is no counter named {name:?}"))?;
            player.counters[counter as usize] = narrow(value);
        }
        player.board = side.board.iter().map(|card| self.load_card(card, seat)).collect();
        player.board.into_iter().for_each(|id| self[id].flags = self[id].flags & !flag::SPELL | flag::MINION);
        player.board.into_iter().for_each(|id| self[id].max_health = self[id].max_health.max(1));
        player.hand = side.hand.iter().map(|card| self.load_card(card, seat)).collect();
        let powers = side.hero_powers.iter().take(POWERS);
        for card in side.trinkets.iter().chain(powers).chain(&side.effects) {
            let id = self.load_card(card, seat);
            if !matches!(self.card(id).kind, Kind::Minion | Kind::Hero | Kind::House) {
                player.effects.try_push(id);
            }
        }
        if let Some(deity) = &side.deity {
            player.deity = self.load_card(deity, seat);
            player.effects.try_push(player.deity);
        }
        Ok(player)
    }

    fn load_side(&mut self, seat: Seat, side: &SideView) -> Result<(), String> {
        let built = self.build_side(seat, side)?;
        let Player { hero, health, armor, tier, board, hand, .. } = built;
        let standing = board.len() as u8;
        *self.player_mut(seat) = Player { hero, health, armor, tier, board, standing, hand, ..*self.player(seat) };
        for (index, &value) in built.counters.iter().enumerate().filter(|counter| *counter.1 != 0) {
            self.set_counter(seat, index as u8, value.into());
        }
        for id in built.effects {
            if id == built.deity {
                self.install_deity(id);
            } else {
                self.install(id);
            }
        }
        board.iter().for_each(|&id| self[id].zone = Zone::Board);
        hand.iter().for_each(|&id| self[id].zone = Zone::Hand);
        if side.logged {
            self.take_auras_from_counters(seat);
        }
        Ok(())
    }

    /// Subtracts auras from the logged counters. A log's totals include them, and the rules would otherwise add them
    /// twice.
    fn take_auras_from_counters(&mut self, seat: Seat) {
        self.relisten(seat);
        for (total, rule) in [
            (counter::SPELL_ATTACK, hook::SPELL_ATTACK),
            (counter::SPELL_HEALTH, hook::SPELL_HEALTH),
            (counter::ELEMENTAL_ATTACK, hook::ELEMENTAL_ATTACK),
            (counter::ELEMENTAL_HEALTH, hook::ELEMENTAL_HEALTH),
        ] {
            let lasting = self.counter(seat, total) - self.rule(seat, rule, NONE).sum;
            self.set_counter(seat, total, lasting.max(0));
        }
    }

    /// Applies auras to the side. Stats that the View states already include them, but printed stats do not.
    fn settle_auras(&mut self, seat: Seat, side: &SideView, shop: &[CardView]) {
        self.relisten(seat);
        let player = *self.player(seat);
        let rows = [(&player.board[..], &side.board[..]), (&player.hand, &side.hand), (&player.shop, shop)];
        for (&id, view) in rows.into_iter().flat_map(|(ids, views)| ids.iter().zip(views)) {
            let aura = self.aura_of(id);
            let unit = &mut self[id];
            unit.aura = aura;
            unit.attack += if view.attack.is_none() { aura[0] } else { 0 };
            unit.max_health += if view.health.is_none() { aura[1] } else { 0 };
        }
        self.player_mut(seat).auras_stale = false;
    }

    fn load_lobby(&mut self, view: &View) {
        let known = view.tribes.iter().filter_map(|name| flag::named(name)).fold(0, |all, one| all | one);
        self.draw_types(known & flag::TRIBES);
        let plain = |card: &CardView| self.lib.by_alias(&card.card).map(|card| self.lib.card(card).plain);
        let seen = view.rivals.iter().flat_map(|rival| &rival.last_seen).flat_map(|side| &side.board);
        let present: Vec<_> =
            view.us.board.iter().chain(&view.us.hand).chain(&view.shop).chain(seen).filter_map(plain).collect();
        let deity = view.us.deity.as_ref().and_then(plain).unwrap_or(UNKNOWN);
        self.open_lobby(deity, &present);
        self.seats().for_each(|seat| self.seat_player(seat));
    }

    fn load_viewer(&mut self, view: &View) -> Result<(), String> {
        let seat = view.seat;
        self.load_side(seat, &view.us)?;
        at_most(&view.shop, SHOP, "the shop")?;
        let shop: Row<SHOP> = view.shop.iter().map(|card| self.load_card(card, seat)).collect();
        shop.iter().for_each(|&id| self[id].zone = Zone::Shop);
        let player = self.player_mut(seat);
        (player.shop, player.gold, player.triples) = (shop, view.gold.clamp(0, 99), view.triples);
        (player.dark_gifts_left, player.done) = (view.dark_gifts_left, view.phase == Phase::Combat);
        player.place = if view.phase == Phase::Over { view.place.unwrap_or(SEATS as u8).max(1) } else { 0 };
        self.settle_auras(seat, &view.us, &view.shop);
        self.spend_powers(view);
        self.adopt_prices(view);
        if let Some(choice) = &view.choice {
            self.load_choice(seat, choice, view.us.logged);
        }
        Ok(())
    }

    /// Marks each hero power that the View shows as used as having no uses left, even if it has several each turn.
    fn spend_powers(&mut self, view: &View) {
        let known = view.us.hero_powers.iter().filter(|power| self.lib.by_alias(&power.card).is_some());
        for (id, power) in self.effects_of(self.player(view.seat), Kind::Power).into_iter().zip(known) {
            if power.used {
                self[id].uses = self[id].uses.max(self.uses_each_turn(id).clamp(1, u8::MAX.into()) as u8);
            }
        }
    }

    /// Uses the View's prices instead of the kernel's, because an unmodelled card may have changed them.
    fn adopt_prices(&mut self, view: &View) {
        let seat = view.seat;
        for (id, card) in self.player(seat).shop.into_iter().zip(&view.shop) {
            let price = self.price(id);
            self[id].cost =
                self[id].cost.saturating_add(card.cost.map_or(0, |shown| shown.saturating_sub(price.amount) as i16));
            if card.costs_health && !price.in_health {
                self[id].flags |= flag::COSTS_HEALTH;
            }
        }
        if let Some((ours, shown)) = self.upgrade_price(seat).zip(view.upgrade_cost) {
            self.count(seat, counter::UPGRADE_DISCOUNT, ours - bounded(shown));
        }
        if view.refresh_cost == 0 && self.refresh_price(seat).amount > 0 {
            self.count(seat, counter::FREE_REFRESHES, 1);
        }
    }

    /// Sets what the viewer last saw of a rival, which may be nothing.
    pub(super) fn load_sighting(&mut self, view: &View, rival: &RivalView) -> Result<(), String> {
        let player = rival.last_seen.as_ref().map(|side| self.build_side(rival.seat, side)).transpose()?;
        let turn = rival.last_seen_turn.unwrap_or(0);
        let sighting = player.map(|player| Arc::new(Sighting { turn, alive: SEATS as u8, player }));
        self.s.shown[rival.seat as usize] = sighting.clone();
        self.s.seen[view.seat as usize][rival.seat as usize] = sighting;
        Ok(())
    }

    /// Sets up an opponent, who continues from their last seen board.
    fn load_rival(&mut self, view: &View, rival: &RivalView) -> Result<(), String> {
        let seat = rival.seat;
        self.load_sighting(view, rival)?;
        if let Some(side) = &rival.last_seen {
            self.load_side(seat, side)?;
        } else {
            self.give_deity(seat);
        }
        let hero = rival.hero.as_ref().and_then(|hero| self.lib.by_alias(hero)).unwrap_or(UNKNOWN);
        let player = self.player_mut(seat);
        (player.hero, player.tier, player.triples) = (hero, rival.tier.clamp(1, HIGHEST_TIER), rival.triples);
        (player.health, player.armor) = (bounded(rival.health), bounded(rival.armor));
        // The client ranks the living too. A rival that has just hurt itself to death has no place until the round ends.
        player.place =
            rival.place.filter(|_| rival.health <= 0 || view.phase == Phase::Over).map_or(0, |place| place.max(1));
        if rival.last_seen.is_none()
            && view.turn > 0
            && let Some(power) = self.lib.by_dbf(self.lib.card(hero).related.into())
        {
            let power = self.make(power, seat);
            self.install(power);
        }
        self.load_trinkets(seat, &rival.trinkets);
        self.settle_auras(seat, rival.last_seen.as_ref().unwrap_or(&SideView::default()), &[]);
        Ok(())
    }

    /// Gives an opponent the trinkets on the leaderboard, which is newer than their last seen board. A trinket that was
    /// seen keeps its numbers.
    fn load_trinkets(&mut self, seat: Seat, trinkets: &[String]) {
        let mut seen = self.effects_of(self.player(seat), Kind::Trinket);
        seen.iter().for_each(|&id| self.lift(id));
        for card in trinkets
            .iter()
            .filter_map(|name| self.lib.by_id(name))
            .filter(|&card| self.lib.card(card).kind == Kind::Trinket)
        {
            let known = seen.iter().position(|&id| self[id].card == card);
            let id = known.map_or_else(|| self.make(card, seat), |at| seen.remove(at));
            self.install(id);
        }
    }

    /// Finishes the state: takes the cards in play out of the pool, pairs the seats, and starts the opponents' turn.
    fn resume(&mut self, view: &View) {
        let rivals: Vec<Seat> = self.living().into_iter().filter(|&seat| seat != view.seat).collect();
        for seat in std::iter::once(view.seat).chain(rivals.iter().copied()) {
            let Player { board, hand, shop, .. } = *self.player(seat);
            board.iter().chain(&hand).chain(&shop).for_each(|&id| self.claim(id));
        }
        let dead = view.rivals.iter().map(|rival| rival.seat).filter(|&seat| !self.player(seat).is_alive());
        self.s.ghost = dead.min_by_key(|&seat| self.player(seat).place).unwrap_or(NO_SEAT);
        let latest = view.rivals.iter().filter(|rival| rival.last_seen_turn.is_some_and(|turn| turn + 1 == view.turn));
        self.player_mut(view.seat).last_opponents[0] = latest.map(|rival| rival.seat).next().unwrap_or(NO_SEAT);
        if view.phase == Phase::Over {
            self.s.stage = Stage::Over;
        } else if view.turn == 0 {
            let (picked, picking): (Vec<_>, Vec<_>) =
                self.living().into_iter().partition(|&seat| self.player(seat).hero != UNKNOWN);
            picked.iter().for_each(|&seat| self.player_mut(seat).done = self.open_choice(seat).is_none());
            self.offer_heroes(
                &picking.into_iter().filter(|&seat| self.open_choice(seat).is_none()).collect::<Vec<_>>(),
            );
        } else {
            let next = view.next_opponent.filter(|&next| next != view.seat && self.seats().contains(&next));
            self.pair_all(next.map(|next| [view.seat, next]));
            for seat in rivals {
                self.player_mut(seat).gold = self.income(seat).clamp(0, 99);
                self.stock_quietly(seat);
            }
        }
    }
}
