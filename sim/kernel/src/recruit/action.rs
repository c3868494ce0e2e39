//! A move, and its number in the fixed action space.

use serde::{Deserialize, Serialize};

use crate::state::{BOARD, HAND, OPTIONS, POWERS, SHOP, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ActionKind {
    Buy,
    Sell,
    Play,
    Refresh,
    Freeze,
    Upgrade,
    HeroPower,
    Move,
    Activate,
    DarkGift,
    Choose,
    EndTurn,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub zone: Zone,
    pub index: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Action {
    pub kind: ActionKind,
    pub index: Option<u8>,
    pub target: Option<Spot>,
    pub option: Option<u8>,
    pub position: Option<u8>,
}

/// The number of possible targets: none, or any card on the board, in the shop or in the hand.
const AIMS: usize = 1 + BOARD + SHOP + HAND;
/// The number of possible options: none, or either half of a Choose One.
const HALVES: usize = 3;

/// The layout of the action space: each kind, its number of indices, and its number of variants for each index.
const LAYOUT: [(ActionKind, usize, usize); 12] = [
    (ActionKind::EndTurn, 1, 1),
    (ActionKind::Refresh, 1, 1),
    (ActionKind::Freeze, 1, 1),
    (ActionKind::Upgrade, 1, 1),
    (ActionKind::DarkGift, 1, 1),
    (ActionKind::Buy, SHOP, 1),
    (ActionKind::Sell, BOARD, 1),
    (ActionKind::Choose, OPTIONS + 1, 1),
    (ActionKind::Move, BOARD, BOARD),
    (ActionKind::Activate, BOARD, AIMS),
    (ActionKind::HeroPower, POWERS, AIMS),
    (ActionKind::Play, HAND, AIMS * HALVES),
];

pub const ACTIONS: usize = {
    let (mut total, mut part) = (0, 0);
    while part < LAYOUT.len() {
        total += LAYOUT[part].1 * LAYOUT[part].2;
        part += 1;
    }
    total
};

impl Spot {
    /// Numbers this position across the board, the shop and the hand, counting from 1.
    pub fn number(self) -> usize {
        let start = match self.zone {
            Zone::Board => 1,
            Zone::Shop => 1 + BOARD,
            _ => 1 + BOARD + SHOP,
        };
        start + self.index as usize
    }

    fn numbered(number: usize) -> Option<Self> {
        let zones = [(Zone::Hand, 1 + BOARD + SHOP), (Zone::Shop, 1 + BOARD), (Zone::Board, 1)];
        zones.iter().find(|zone| number >= zone.1).map(|&(zone, start)| Self { zone, index: (number - start) as u8 })
    }
}

impl Action {
    pub const fn plain(kind: ActionKind) -> Self {
        Self { kind, index: None, target: None, option: None, position: None }
    }

    pub const fn at(kind: ActionKind, index: usize) -> Self {
        Self { index: Some(index as u8), ..Self::plain(kind) }
    }

    /// Returns a legal action's number. It does not encode where a played minion lands.
    pub fn number(self) -> usize {
        let part = LAYOUT.iter().position(|part| part.0 == self.kind).expect("every kind has a part");
        let start: usize = LAYOUT[..part].iter().map(|part| part.1 * part.2).sum();
        let (_, indices, variants) = LAYOUT[part];
        let variant = match self.kind {
            ActionKind::Move => self.position.unwrap_or(0) as usize,
            _ => self.target.map_or(0, Spot::number) + AIMS * self.option.map_or(0, |half| half as usize + 1),
        };
        start + self.index.map_or(indices - 1, usize::from) * variants + variant
    }

    pub fn numbered(mut number: usize) -> Option<Self> {
        for (kind, indices, variants) in LAYOUT {
            if number >= indices * variants {
                number -= indices * variants;
                continue;
            }
            let (index, variant) = (number / variants, number % variants);
            return Some(match kind {
                _ if indices == 1 || (kind == ActionKind::Choose && index == OPTIONS) => Self::plain(kind),
                ActionKind::Move => Self { position: Some(variant as u8), ..Self::at(kind, index) },
                _ => {
                    let option = (variant / AIMS).checked_sub(1).map(|half| half as u8);
                    Self { target: Spot::numbered(variant % AIMS), option, ..Self::at(kind, index) }
                }
            });
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_is_one_action() {
        for number in 0..ACTIONS {
            assert_eq!(Action::numbered(number).map(Action::number), Some(number));
        }
        assert_eq!(Action::numbered(ACTIONS), None);
    }
}
