//! The lobby as one player knows it: the leaderboard, and each rival's board when they last met.

use tinyvec::ArrayVec;

use super::features::{FeatureWriter, scaled, usual_stats};
use crate::library::names::flag;
use crate::library::settings::UNCAPPED_AT;
use crate::state::*;
use crate::table::Table;

pub const LOBBY_INPUTS: usize = 80;
/// This input says that all rivals play as well as the player, as matchmaking intends. Only the head reads it. It is 0
/// whenever a move is chosen, so that the moves suit any lobby, and 1 for the place that is shown.
pub const EQUAL_RIVALS: usize = LOBBY_INPUTS - 1;
/// The network's input for the damage cap once there is none.
const UNCAPPED: i64 = 30;
const FULL_LIFE: i64 = 30;

#[derive(Clone, Copy, Default)]
struct SeenBoard {
    turn: u16,
    stats: i64,
    largest: i64,
    /// Minions, and those with Divine Shield, Venomous, Reborn, a Deathrattle and gold.
    counts: [u8; 6],
}

#[derive(Clone, Copy, Default)]
struct Rival {
    life: i64,
    tier: u8,
    triples: u16,
    seen: Option<SeenBoard>,
}

impl SeenBoard {
    /// Says whether it has under a quarter of the usual stats. Good early boards can be that small, and so can late
    /// ones that win by Venomous, so the bar begins on turn 4 and stops rising on turn 8.
    fn is_tiny(&self) -> bool {
        self.turn >= 4 && 4 * self.stats < usual_stats(self.turn.min(8))
    }
}

impl Rival {
    /// Describes a rival whose last board was tiny as one who left the game at tier 1, and may have returned since.
    /// In training only such a player has a tiny board, so the network knows the case by the tier and misreads the board.
    fn as_in_training(self, turn: u16) -> Self {
        match self.seen.filter(|seen| self.life > 0 && seen.is_tiny()) {
            Some(seen) => {
                let tier = (1 + turn.saturating_sub(seen.turn) / 2).min(self.tier.into()) as u8;
                Self { tier, triples: 0, seen: None, ..self }
            }
            None => self,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Standings {
    turn: u16,
    /// The damage cap of this turn, while more than four live.
    cap: i64,
    /// The living, but for the next opponent.
    others: ArrayVec<[Rival; SEATS]>,
    /// A ghost has no life.
    next: Option<Rival>,
    /// This turn's fight is over.
    fought: bool,
}

impl Table<'_> {
    fn seen_board(&self, sighting: &Sighting) -> SeenBoard {
        let mut seen = SeenBoard { turn: sighting.turn, ..SeenBoard::default() };
        let deadly = flag::VENOMOUS | flag::POISONOUS;
        let marks = [flag::MINION, flag::DIVINE_SHIELD, deadly, flag::REBORN, flag::DEATHRATTLE, flag::GOLDEN];
        for unit in sighting.player.board.iter().map(|&id| &self[id]) {
            seen.stats += unit.attack + unit.max_health;
            seen.largest = seen.largest.max(unit.attack + unit.max_health);
            seen.counts.iter_mut().zip(marks).for_each(|(count, mark)| *count += u8::from(unit.has(mark)));
        }
        seen
    }

    pub fn standings_for(&self, seat: Seat) -> Standings {
        let mut standings = Standings { turn: self.s.turn, cap: self.damage_cap(SEATS), ..Default::default() };
        if self.s.turn == 0 {
            // The client has not yet listed the rivals.
            standings.others.extend([Rival { life: FULL_LIFE, tier: 1, ..Rival::default() }; SEATS - 1]);
            return standings;
        }
        for other in self.seats().filter(|&other| other != seat) {
            let player = self.player(other);
            let rival = Rival {
                life: if player.is_alive() { (player.health + player.armor).max(1) } else { 0 },
                tier: player.tier,
                triples: player.triples,
                seen: self.s.seen[seat as usize][other as usize].as_deref().map(|seen| self.seen_board(seen)),
            }
            .as_in_training(self.s.turn);
            if other == self.player(seat).next_opponent {
                standings.next = Some(rival);
            } else if player.is_alive() {
                standings.others.push(rival);
            }
        }
        standings
    }
}

impl Standings {
    fn living(&self) -> impl Iterator<Item = &Rival> + Clone {
        self.others.iter().chain(self.next.iter().filter(|next| next.life > 0))
    }

    /// Counts the living, the player included.
    pub fn alive(&self) -> usize {
        1 + self.living().count()
    }

    fn damage_cap(&self) -> i64 {
        if self.alive() > UNCAPPED_AT { self.cap } else { i64::MAX }
    }

    /// Counts the rivals whom the damage cap keeps from dying this turn.
    pub fn safe_rivals(&self) -> usize {
        self.living().filter(|rival| rival.life > self.damage_cap()).count()
    }

    /// Returns the standings once the next opponent has taken that damage.
    pub fn after_fight(&self, dealt: i64) -> Self {
        Self { next: self.next.map(|next| Rival { life: (next.life - dealt).max(0), ..next }), fought: true, ..*self }
    }

    /// Lists the network's lobby inputs. `life` is the player's own Health and armor.
    pub fn inputs(&self, life: i64) -> [f32; LOBBY_INPUTS] {
        let (alive, turn, cap) = (self.alive(), self.turn, self.damage_cap().min(UNCAPPED));
        let share = |life: i64| life.clamp(0, 60) as f32 / FULL_LIFE as f32;
        let mean = |of: &dyn Fn(&Rival) -> f32| self.living().map(of).sum::<f32>() / (alive - 1).max(1) as f32;
        let size = |stats: i64, turn: u16| (2.0 * (scaled(stats) - scaled(usual_stats(turn)))).clamp(-3.0, 3.0);
        let mut lives: ArrayVec<[i64; SEATS]> = self.living().map(|rival| rival.life).collect();
        lives.sort_unstable();
        let sizes = self.living().filter_map(|rival| rival.seen).map(|seen| size(seen.stats, seen.turn));
        let (seen, tier) = (sizes.clone().count(), mean(&|rival| rival.tier.into()));

        let mut inputs = [0.0; LOBBY_INPUTS];
        let mut out = FeatureWriter(inputs[..EQUAL_RIVALS].iter_mut());
        out.put([
            1.0,
            self.fought.into(),
            share(life),
            share(life).sqrt(),
            cap as f32 / 15.0,
            f32::from(turn.min(25)) / 10.0,
        ]);
        out.put([2, 4, 6, 8, 11, 14, 16, 20, 25, 31, 38].map(|step| f32::from(life < step) / 2.0));
        out.put([life <= cap, life <= 2 * cap]);
        out.put((2..=7).map(|step| f32::from(alive <= step) / 2.0));
        out.put([1, 3, 5, 7, 8, 9, 10, 11, 12, 13, 15, 17].map(|step| f32::from(turn >= step) / 2.0));
        out.put((0..SEATS - 1).map(|rank| share(lives.get(rank).copied().unwrap_or(0))));
        out.put(
            [life, life + 8, life - 8, cap + 1, 8].map(|bar| lives.partition_point(|&other| other < bar) as f32 / 4.0),
        );
        out.put([tier - (1.0 + 0.45 * f32::from(turn)).min(6.0), mean(&|rival| rival.triples.min(12).into()) / 3.0]);
        out.put([
            seen as f32 / 4.0,
            sizes.clone().sum::<f32>() / seen.max(1) as f32,
            sizes.reduce(f32::max).unwrap_or(0.0),
        ]);
        let Some(next) = self.next else { return inputs };
        out.put([next.life == 0, next.life > 0 && next.life <= cap]);
        out.put([share(next.life), f32::from(next.tier) - tier, f32::from(next.triples.min(12)) / 3.0]);
        let Some(board) = next.seen else { return inputs };
        let (age, then) = (turn.saturating_sub(board.turn), size(board.stats, board.turn));
        out.put([1.0, f32::from(age.min(8)) / 4.0, then, then / f32::from(age.max(1)), size(board.stats, turn)]);
        out.put([size(board.stats, turn).max(0.0), if next.life == 0 { size(board.stats, turn) } else { 0.0 }]);
        out.put([1, 2, 3].map(|step| age <= step));
        out.put(board.counts.map(|count| f32::from(count) / 4.0));
        out.put([board.largest as f32 / (board.stats + 1) as f32]);
        inputs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_damage_cap_makes_a_rival_safe() {
        let safe = |cap, rivals| {
            let others = (0..rivals).map(|_| Rival { life: 45, ..Rival::default() }).collect();
            Standings { cap, others, ..Standings::default() }.safe_rivals()
        };
        assert_eq!([safe(15, 4), safe(15, 3), safe(i64::MAX, 4)], [4, 0, 0]);
    }

    #[test]
    fn only_a_living_rival_with_a_tiny_board_is_read_as_having_left() {
        let read = |life, turn, stats| {
            let seen = Some(SeenBoard { turn, stats, ..SeenBoard::default() });
            let rival = Rival { life, tier: 4, triples: 1, seen }.as_in_training(turn + 3);
            (rival.tier, rival.seen.is_some())
        };
        assert_eq!(read(20, 7, 2), (2, false));
        assert_eq!([read(0, 7, 2), read(20, 3, 2), read(20, 7, 40), read(20, 14, 60)], [(4, true); 4]);
    }
}
