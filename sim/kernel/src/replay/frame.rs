//! Frames, which are what the log shows at one step, and the distance of the kernel's state from a frame.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::library::names::flag;
use crate::library::{Library, UNKNOWN};
use crate::state::*;
use crate::table::Table;
use crate::view::CardView;

/// The distance of a wrong card or value, measured in points of wrong stats.
const WRONG: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    Board,
    Enemy,
    Shop,
    Hand,
    Choice,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Figure {
    Side,
    Attacker,
    Target,
    Result,
    Damage,
    Gold,
    Tier,
    Health,
    Armor,
    RefreshCost,
    UpgradeCost,
}

#[derive(Deserialize)]
struct Logged {
    card: String,
    attack: Option<i64>,
    health: Option<i64>,
    keywords: Option<Vec<String>>,
    cost: Option<i64>,
    #[serde(default)]
    frozen: bool,
}

/// The Rust counterpart of `sim.replay.Frame`.
#[derive(Deserialize)]
pub struct Frame {
    rows: BTreeMap<Place, Vec<Logged>>,
    figures: BTreeMap<Figure, i64>,
    #[serde(default)]
    made: Vec<String>,
}

/// What the kernel has at a step, in the same form as a frame.
#[derive(Serialize)]
pub struct Shown {
    rows: BTreeMap<Place, Vec<CardView>>,
    figures: BTreeMap<Figure, i64>,
}

struct Look {
    plain: CardId,
    stats: [Option<i64>; 2],
    keywords: Option<u64>,
    cost: Option<i64>,
    frozen: bool,
}

/// A frame with its card names resolved to the library's ids.
pub struct Wanted {
    rows: Vec<(Place, Vec<Look>)>,
    pub figures: BTreeMap<Figure, i64>,
    /// The cards that the log created since the previous frame.
    pub made: Vec<CardId>,
}

/// A step that the kernel has reached, as `seat` sees it.
pub struct Moment<'a> {
    pub seat: Seat,
    pub figures: &'a [(Figure, i64)],
}

impl Frame {
    pub fn read(&self, lib: &Library) -> Wanted {
        let plain = |id: &String| lib.by_id(id).map(|card| lib.card(card).plain);
        let mask =
            |names: &Vec<String>| names.iter().filter_map(|name| flag::named(name)).fold(0, |all, one| all | one);
        let look = |card: &Logged| Look {
            plain: plain(&card.card).unwrap_or(UNKNOWN),
            stats: [card.attack, card.health],
            keywords: card.keywords.as_ref().map(mask),
            cost: card.cost,
            frozen: card.frozen,
        };
        Wanted {
            rows: self.rows.iter().map(|(&place, cards)| (place, cards.iter().map(look).collect())).collect(),
            figures: self.figures.clone(),
            made: self.made.iter().filter_map(plain).collect(),
        }
    }
}

impl Table<'_> {
    /// The minions on the seat's board that are neither dead nor about to be.
    pub fn survivors(&self, seat: Seat) -> Ids {
        self.player(seat).board.iter().copied().filter(|&id| self.is_standing(id)).collect()
    }

    fn cards_at(&self, seat: Seat, place: Place) -> Ids {
        let player = self.player(seat);
        match place {
            Place::Board => self.survivors(seat),
            Place::Enemy if player.foe == NO_SEAT => Ids::new(),
            Place::Enemy => self.survivors(player.foe),
            Place::Shop => player.shop.into_iter().collect(),
            Place::Hand => player.hand.into_iter().collect(),
            Place::Choice => self.open_choice(seat).iter().flat_map(|choice| choice.options).collect(),
        }
    }

    fn card_distance(&self, id: Id, look: &Look) -> u64 {
        let unit = &self[id];
        let stats = [unit.attack, unit.health()].into_iter().zip(look.stats);
        let apart: u64 = stats.filter_map(|(ours, logged)| Some(ours.abs_diff(logged?).min(WRONG / 2))).sum();
        let keywords = look.keywords.map_or(0, |logged| ((unit.flags ^ logged) & flag::TAGGED_KEYWORDS).count_ones());
        let price = look.cost.is_some_and(|cost| unit.zone == Zone::Shop && self.price(id).amount != cost);
        let marks = u64::from(keywords) + u64::from(price) + u64::from(unit.has(flag::FROZEN) != look.frozen);
        if self.card(id).plain == look.plain { apart + marks } else { 2 * WRONG }
    }

    /// Returns the distance between the state and a frame, which is 0 if everything in the frame matches.
    pub(super) fn distance(&self, moment: &Moment, wanted: &Wanted) -> u64 {
        let wrong_figures =
            wanted.figures.iter().filter(|(figure, value)| !moment.figures.contains(&(**figure, **value)));
        let rows = wanted.rows.iter().map(|(place, looks)| {
            let ids = self.cards_at(moment.seat, *place);
            let paired: u64 = ids.iter().zip(looks).map(|(&id, look)| self.card_distance(id, look)).sum();
            paired + 2 * WRONG * ids.len().abs_diff(looks.len()) as u64
        });
        WRONG * wrong_figures.count() as u64 + rows.sum::<u64>()
    }

    pub(super) fn show(&self, moment: &Moment, wanted: &Wanted) -> Shown {
        let row = |&(place, _): &(Place, _)| (place, self.card_views(&self.cards_at(moment.seat, place)));
        Shown { rows: wanted.rows.iter().map(row).collect(), figures: moment.figures.iter().copied().collect() }
    }
}
