//! What belongs to the player: gold, Health, powers, trinkets and lasting effects.

use crate::effects::Event;
use crate::library::Kind;
use crate::library::names::{counter, hook};
use crate::state::*;
use crate::table::Table;

const MOST_GOLD: i64 = 99;

impl Table<'_> {
    /// Gives the player Gold. Gold gained outside the shop phase arrives on the next turn.
    pub fn gain_gold(&mut self, seat: Seat, amount: i64) {
        if self.s.stage != Stage::Recruit {
            return self.count(seat, counter::GOLD_NEXT_TURN, amount);
        }
        let player = self.player_mut(seat);
        player.gold = (player.gold + amount).clamp(0, MOST_GOLD);
        self.emit(seat, hook::GOLD_GAINED, Event::default().worth(amount));
    }

    pub fn spend(&mut self, seat: Seat, amount: i64) {
        let amount = amount.min(self.player(seat).gold);
        if amount > 0 {
            self.player_mut(seat).gold -= amount;
            self.count(seat, counter::GOLD_SPENT, amount);
            self.count(seat, counter::GOLD_SPENT_THIS_TURN, amount);
            self.emit(seat, hook::GOLD_SPENT, Event::default().worth(amount));
        }
    }

    /// Damages the hero, taking Armor before Health.
    pub fn hurt_hero(&mut self, seat: Seat, amount: i64) {
        let player = self.player(seat);
        // A replayed seat would bring what saved it again each turn, and never die.
        let savable = amount >= player.health + player.armor && !self.is_replayed(seat);
        if savable && self.use_switch(seat, hook::PREVENT_LETHAL, Event::default()) {
            return;
        }
        let player = self.player_mut(seat);
        let absorbed = amount.min(player.armor);
        player.armor -= absorbed;
        player.health -= amount - absorbed;
        player.auras_stale = true;
    }

    /// Damages the hero from the player's own card, which can trigger their minions.
    pub fn hurt_own_hero(&mut self, seat: Seat, amount: i64) {
        if amount > 0 {
            if !self.rule(seat, hook::REWIND, NONE).applies() {
                self.hurt_hero(seat, amount);
            }
            self.emit(seat, hook::HERO_DAMAGED, Event::default().worth(amount));
        }
    }

    /// Adds the unit to the player's effects, after the others of its kind. Returns false if there is no room.
    pub fn install(&mut self, id: Id) -> bool {
        let (seat, kind) = (self[id].seat, self.card(id).kind);
        let effects = self.player(seat).effects;
        if effects.len() == EFFECTS {
            return false;
        }
        let rank = kind.rank();
        let at = effects.iter().position(|&other| self.card(other).kind.rank() > rank).unwrap_or(effects.len());
        self.player_mut(seat).effects.insert(at, id);
        self.enter(id, if kind == Kind::Minion { Zone::Deity } else { Zone::Effects });
        true
    }

    /// Gives the player a hero power, trinket or lasting effect. A third hero power replaces the second.
    pub fn gain(&mut self, id: Id) {
        let (seat, kind) = (self[id].seat, self.card(id).kind);
        let player = self.player(seat);
        if matches!(kind, Kind::Minion | Kind::Hero) {
            return;
        }
        if let Some(twin) = self.twin_among(player.effects.into_iter(), id) {
            self[twin].stacks = self[twin].stacks.saturating_add(1);
            return self.listen(twin);
        }
        if let Some(&second) = self.effects_of(player, Kind::Power).get(POWERS - 1).filter(|_| kind == Kind::Power) {
            self.lift(second);
        }
        if self.install(id) {
            self.fire(id, hook::GAINED, Event::of(id));
            if !self.card(id).inline {
                self.emit(seat, hook::EFFECT_GAINED, Event::of(id));
            }
        }
    }
}
