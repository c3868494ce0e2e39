//! Converts a state to a View, which is what one seat can see.

use super::*;
use crate::library::names::{counter, flag};
use crate::library::{Kind, UNKNOWN};
use crate::state::*;
use crate::table::Table;

/// A choice's `memory` encodes a unit's position as its row number times this, plus its index.
pub(super) const ROW_STRIDE: i64 = 100;
pub(super) const CONTEXT_NAMES: [&str; 3] = ["me", "holder", "target"];

impl Table<'_> {
    fn card_view(&self, id: Id) -> CardView {
        let (unit, card) = (&self[id], self.card(id));
        let minion = unit.has(flag::MINION);
        let mut memory = Numbers::new();
        self.write_memory(id, "", &mut memory);
        for (index, attachment) in self.chain(unit.attached).enumerate() {
            self.write_memory(attachment, &format!("{index}."), &mut memory);
        }
        let shown = card.shown_numbers(&unit.numbers);
        let price = (unit.zone == Zone::Shop).then(|| self.price(id));
        CardView {
            card: card.id.clone(),
            attack: minion.then_some(unit.attack),
            health: minion.then_some(unit.health()),
            keywords: minion.then(|| flag::each(unit.flags & flag::KEYWORDS).map(flag::name).collect()),
            attached: self.chain(unit.attached).map(|attachment| self.card(attachment).id.clone()).collect(),
            held: self.chain(unit.held).map(|held| self.card_view(held)).collect(),
            golden: unit.has(flag::GOLDEN & !card.flags),
            cost: price.map(|price| price.amount).or((card.kind == Kind::Power).then_some(unit.cost.into())),
            costs_health: price.is_some_and(|price| price.in_health),
            frozen: unit.has(flag::FROZEN),
            used: unit.uses > 0 && (unit.zone == Zone::Nowhere || self.is_spent(id)),
            numbers: (shown != card.shown_numbers(&card.numbers)).then(|| shown.map(i64::from).to_vec()),
            memory,
        }
    }

    pub fn card_views(&self, ids: &[Id]) -> Vec<CardView> {
        ids.iter().map(|&id| self.card_view(id)).collect()
    }

    fn hero_id(&self, player: &Player) -> Option<String> {
        (player.hero != UNKNOWN).then(|| self.lib.card(player.hero).id.clone())
    }

    pub fn side_view(&self, player: &Player) -> SideView {
        let lasting = |id: &Id| matches!(self.card(*id).kind, Kind::Reward | Kind::Effect | Kind::Spell);
        let counters = self.lib.counters.iter().zip(&player.counters).filter(|counter| *counter.1 != 0);
        SideView {
            board: self.card_views(&player.board),
            tier: player.tier,
            health: player.health,
            armor: player.armor,
            hero: self.hero_id(player),
            hero_powers: self.card_views(&self.effects_of(player, Kind::Power)),
            trinkets: self.card_views(&self.effects_of(player, Kind::Trinket)),
            effects: self.card_views(&player.effects.into_iter().filter(lasting).collect::<Ids>()),
            hand: self.card_views(&player.hand),
            counters: counters.map(|(counter, &value)| (counter.name.clone(), value.into())).collect(),
            deity: (player.deity != NONE).then(|| self.card_view(player.deity)),
            started: false,
            logged: false,
        }
    }

    /// The side as an opponent sees it: without the hand, and with only the public counters.
    fn shown_side_view(&self, player: &Player) -> SideView {
        let mut shown = Player { hand: Row::new(), ..*player };
        shown.counters.iter_mut().zip(&self.lib.counters).filter(|pair| !pair.1.public).for_each(|pair| *pair.0 = 0);
        self.side_view(&shown)
    }

    /// The rows that positions in a choice's `memory` refer to.
    pub(super) fn noted_rows(&self, seat: Seat) -> [&[Id]; 4] {
        let player = self.player(seat);
        [&player.board, &player.shop, &player.hand, &player.effects]
    }

    fn choice_view(&self, choice: &Choice) -> ChoiceView {
        let mut memory = Numbers::new();
        memory.extend(choice.sequel.map(|sequel| ("sequel".into(), sequel.into())));
        memory.extend((!choice.keep).then(|| ("not_kept".into(), 1)));
        for (name, id) in CONTEXT_NAMES.iter().zip(choice.context) {
            let mut rows = self.noted_rows(choice.seat).into_iter().zip(0..);
            let place = rows.find_map(|(row, number)| {
                Some(number * ROW_STRIDE + row.iter().position(|&other| other == id)? as i64)
            });
            memory.extend(place.map(|place| ((*name).into(), place)));
        }
        let mut cards = self.card_views(&choice.options);
        if matches!(choice.kind, ChoiceKind::Trinket | ChoiceKind::Timewarp) {
            cards.iter_mut().zip(choice.options).for_each(|(card, id)| card.cost = Some(self[id].cost.into()));
        }
        let holder = choice.context[1];
        // A text written inside a card's is shown as that card, and a house rule as none.
        memory.extend(self.card(holder).inline.then(|| ("text".into(), self[holder].card.into())));
        let owner = self.card(holder).id.split('#').next().filter(|&id| holder != NONE && self.lib.by_id(id).is_some());
        ChoiceView { kind: choice.kind, cards, source: owner.map(str::to_owned), memory }
    }

    fn rival_view(&self, viewer: Seat, seat: Seat) -> RivalView {
        let player = self.player(seat);
        let seen = self.s.seen[viewer as usize][seat as usize].as_deref();
        RivalView {
            seat,
            hero: self.hero_id(player),
            health: player.health,
            armor: player.armor,
            tier: player.tier,
            triples: player.triples,
            trinkets: self.effects_of(player, Kind::Trinket).iter().map(|&id| self.card(id).id.clone()).collect(),
            place: (!player.is_alive()).then_some(player.place),
            last_seen: seen.map(|seen| self.shown_side_view(&seen.player)),
            last_seen_turn: seen.map(|seen| seen.turn),
        }
    }

    pub fn view(&self, seat: Seat) -> View {
        let player = self.player(seat);
        let phase = match self.s.turn {
            _ if !player.is_alive() => Phase::Over,
            0 => Phase::HeroPick,
            _ if player.done => Phase::Combat,
            _ => Phase::Recruit,
        };
        View {
            turn: self.s.turn,
            phase,
            us: self.side_view(player),
            seat,
            gold: player.gold,
            shop: self.card_views(&player.shop),
            refresh_cost: self.refresh_price(seat).amount,
            upgrade_cost: self.upgrade_price(seat),
            dark_gifts_left: player.dark_gifts_left,
            triples: player.triples,
            place: (!player.is_alive()).then_some(player.place),
            choice: self.open_choice(seat).map(|choice| self.choice_view(choice)),
            rivals: self.seats().filter(|&other| other != seat).map(|other| self.rival_view(seat, other)).collect(),
            next_opponent: Some(player.next_opponent).filter(|&next| next != NO_SEAT && player.is_alive()),
            tribes: flag::each(self.s.types).map(flag::name).collect(),
            legal: self.legal(seat),
            patch: Some(self.lib.patch.clone()),
        }
    }

    /// The start of the seat's latest fight, with its own side in full and the opponent's as the seat saw it.
    pub fn last_fight(&self, seat: Seat) -> Option<FightView> {
        let player = self.player(seat);
        let opponent = player.last_opponents[0];
        let theirs = self.s.seen[seat as usize].get(opponent as usize)?.as_deref()?;
        let ours = self.s.seen[opponent as usize][seat as usize].as_deref()?;
        let scene = SceneView {
            us: self.side_view(&ours.player),
            them: self.shown_side_view(&theirs.player),
            turn: ours.turn,
            alive: ours.alive,
            patch: Some(self.lib.patch.clone()),
        };
        let result =
            *["win", "tie", "loss"].get(usize::try_from(self.counter(seat, counter::LAST_RESULT) - 1).ok()?)?;
        Some(FightView { scene, opponent, result, damage: player.last_damage })
    }
}
