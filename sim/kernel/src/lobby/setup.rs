//! A new lobby: its types, Deity, pool and heroes.

use crate::chance::Purpose;
use crate::library::names::flag;
use crate::library::{Kind, Library, UNKNOWN};
use crate::state::*;
use crate::table::Table;

impl State {
    /// Starts a game at the hero pick.
    pub fn new(lib: &Library, seed: u64) -> Self {
        Self::with_types(lib, seed, 0)
    }

    /// Starts a game at the hero pick, in a lobby that includes these minion types.
    pub fn with_types(lib: &Library, seed: u64, types: u64) -> Self {
        let mut state = Self::empty(SEATS, seed);
        let mut table = Table::new(lib, &mut state);
        table.draw_types(types & flag::TRIBES);
        table.open_lobby(UNKNOWN, &[]);
        for seat in table.seats() {
            table.seat_player(seat);
            table.give_deity(seat);
        }
        table.offer_heroes(&table.living());
        state
    }
}

impl Table<'_> {
    /// Adds random types to the `known` ones until the lobby has enough.
    pub fn draw_types(&mut self, known: u64) {
        let mut others: Vec<u64> = flag::each(self.lib.roles.types & !known).collect();
        self.s.chance.shuffle(0, Purpose::Lobby, &mut others);
        let missing = self.lib.settings.lobby_types.saturating_sub(known.count_ones() as usize);
        self.s.types = others.iter().take(missing).fold(known, |types, tribe| types | tribe);
    }

    /// Chooses the Deity and the bans, and fills the pool. Cards in `present` have already been seen, so they are never
    /// banned.
    pub fn open_lobby(&mut self, deity: CardId, present: &[CardId]) {
        let (roles, chance, types) = (&self.lib.roles, &self.s.chance, self.s.types);
        let drawn = chance.pick(0, Purpose::Lobby, &roles.deities).filter(|_| types & roles.deity_type != 0);
        let deity = if deity == UNKNOWN { drawn.unwrap_or(UNKNOWN) } else { deity };
        let bans = roles.bans.iter().filter(|ban| ban.types & types != 0 || ban.deity == Some(deity));
        let mut banned: Vec<CardId> = bans.map(|ban| ban.card).filter(|card| !present.contains(card)).collect();
        for forms in &roles.one_of {
            let open: Vec<CardId> = forms.iter().copied().filter(|form| !banned.contains(form)).collect();
            let kept =
                forms.iter().copied().find(|form| present.contains(form)).or(chance.pick(0, Purpose::Lobby, &open));
            banned.extend(open.iter().filter(|&&form| Some(form) != kept));
        }
        chance.shuffle(0, Purpose::Lobby, &mut self.s.rotation);
        (self.s.deity, self.s.banned) = (deity, banned);
        self.s.pool = self.lib.pooled().map(|card| self.full_copies(card)).collect();
    }

    /// How many copies of a pool card this lobby has in all.
    pub fn full_copies(&self, card: CardId) -> u8 {
        if self.in_lobby(card) { self.lib.copies(card) } else { 0 }
    }

    pub fn seat_player(&mut self, seat: Seat) {
        self.player_mut(seat).dark_gifts_left = self.lib.settings.dark_gift_uses;
        let house = self.make(self.lib.roles.house, seat);
        self.install(house);
    }

    pub fn give_deity(&mut self, seat: Seat) {
        if self.s.deity != UNKNOWN {
            let deity = self.make(self.s.deity, seat);
            self.install_deity(deity);
        }
    }

    pub fn install_deity(&mut self, deity: Id) {
        if self.card(deity).kind == Kind::Minion && self.install(deity) {
            self.player_mut(self[deity].seat).deity = deity;
        }
    }

    /// Offers heroes to these seats. No hero is offered to two players.
    pub fn offer_heroes(&mut self, seats: &[Seat]) {
        let shown = |hero: CardId| {
            self.s.choices.iter().flat_map(|choice| choice.options).any(|id| self[id].card == hero)
                || self.s.players.iter().any(|player| player.hero == hero)
        };
        let mut heroes: Vec<CardId> =
            self.lib.roles.heroes.iter().copied().filter(|&hero| self.in_lobby(hero) && !shown(hero)).collect();
        self.s.chance.shuffle(0, Purpose::Lobby, &mut heroes);
        let each = self.lib.settings.hero_offers.min(heroes.len() / seats.len().max(1)).clamp(1, OPTIONS);
        for (index, &seat) in seats.iter().enumerate() {
            let offered = heroes.chunks(each).nth(index).unwrap_or(&[UNKNOWN]);
            let options = offered.iter().map(|&hero| self.make(hero, seat)).collect();
            self.s.choices.push(Choice {
                seat,
                kind: ChoiceKind::Hero,
                options,
                keep: true,
                sequel: None,
                context: [NONE; 3],
            });
        }
    }

    /// Sets the seat's hero and Armor. The hero power is added on the first turn, so that its start-of-game effect is
    /// visible.
    pub fn become_hero(&mut self, seat: Seat, hero: CardId) {
        let card = self.lib.card(hero);
        let player = self.player_mut(seat);
        (player.hero, player.armor) = (hero, card.cost.into());
    }

    pub fn give_power(&mut self, seat: Seat) {
        if let Some(power) = self.lib.by_dbf(self.lib.card(self.player(seat).hero).related.into()) {
            let power = self.make(power, seat);
            self.gain(power);
        }
    }
}
