//! The invariants of a game's state, and a game of random legal moves that checks them.

use crate::chance::{Chance, Purpose};
use crate::library::Library;
use crate::library::names::flag;
use crate::recruit::action::{ACTIONS, Action, ActionKind};
use crate::state::*;
use crate::table::Table;

fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

impl Table<'_> {
    /// Checks that no pool copy is lost, and that every unit is alive and in exactly the zone that it records.
    pub fn audit(&self) -> Result<(), String> {
        let mut copies: Vec<u32> = self.s.pool.iter().map(|&left| left.into()).collect();
        let mut placed = vec![false; self.s.units.len()];
        self.s.free.iter().for_each(|&id| placed[id as usize] = true);
        for seat in self.seats() {
            let player = self.player(seat);
            require(player.board.len() == player.standing as usize && player.board.len() <= BOARD, || {
                "a board is miscounted".into()
            })?;
            require((0..=99).contains(&player.gold), || "gold is out of range".into())?;
            for id in player.units() {
                let (unit, name) = (&self[id], &self.card(id).id);
                require(!std::mem::replace(&mut placed[id as usize], true), || format!("{name} is in two places"))?;
                let in_row = self.row(seat, unit.zone).contains(&id)
                    || player.effects.contains(&id)
                    || player.waiting.contains(&id);
                require(unit.seat == seat && in_row, || format!("{name} is not in its zone"))?;
                require(self.heard(id) & !player.hooks == 0 || player.waiting.contains(&id), || {
                    format!("{name} is not heard")
                })?;
                require(!unit.is_dying() && unit.attack >= 0, || format!("{name} is dead but in play"))?;
                require(unit.zone != Zone::Board || unit.has(flag::MINION), || format!("{name} is on the board"))?;
                let aura_is_right = !player.is_alive() || unit.zone == Zone::Nowhere || unit.aura == self.aura_of(id);
                require(aura_is_right, || format!("{name} has a stale aura"))?;
                if let Some(slot) = self.lib.card(self.card(id).plain).pool_slot {
                    copies[slot as usize] += u32::from(unit.copies);
                }
            }
        }
        for (card, found) in self.lib.pooled().zip(copies) {
            let (name, full) = (&self.lib.card(card).id, self.full_copies(card));
            require(found == u32::from(full), || format!("the pool has {found} of {full} copies of {name}"))?;
        }
        Ok(())
    }

    /// Checks that the list of legal moves is exactly the set that `step` accepts.
    fn audit_mask(&self, seat: Seat) -> Result<(), String> {
        let mut listed: Vec<usize> = self.legal(seat).into_iter().map(Action::number).collect();
        listed.sort_unstable();
        let taken =
            (0..ACTIONS).filter(|&number| Action::numbered(number).is_some_and(|action| self.is_legal(seat, action)));
        require(!listed.is_empty() && taken.eq(listed), || "the mask is not exact".into())
    }

    /// Checks that a game rebuilt from the seat's View gives the same View, including its legal moves.
    fn audit_view(&self, seat: Seat, seed: u64) -> Result<(), String> {
        let text = |table: &Table| serde_json::to_string(&table.view(seat)).expect("a View serialises");
        let before = text(self);
        let mut rebuilt =
            State::from_view(self.lib, &serde_json::from_str(&before).map_err(|error| error.to_string())?, seed)?;
        let rebuilt = Table::new(self.lib, &mut rebuilt);
        rebuilt.audit()?;
        let after = text(&rebuilt);
        let at = before.bytes().zip(after.bytes()).position(|(old, new)| old != new).unwrap_or(0);
        let around = |view: &str| view[at.saturating_sub(300)..view.len().min(at + 80)].to_owned();
        require(before == after, || {
            format!("a rebuilt game shows another View: {} became {}", around(&before), around(&after))
        })
    }
}

/// Picks a random legal move. It weights by kind, so that kinds with many targets do not crowd out the rest.
fn random_action(table: &Table, seat: Seat, dice: &Chance) -> Action {
    let legal = table.legal(seat);
    let weight = |action: Action| {
        let eagerness = match action.kind {
            ActionKind::Move | ActionKind::Freeze | ActionKind::EndTurn | ActionKind::Sell => 1,
            ActionKind::Refresh => 2,
            _ => 12,
        };
        eagerness * 1_000 / legal.iter().filter(|other| other.kind == action.kind).count() as u32
    };
    dice.weighted(0, Purpose::Lobby, &legal, weight).expect("an acting seat has a move")
}

/// Plays and checks one game of mixed random and bot moves. The slow checks run at one step in `one_in`. Returns how
/// many endless loops were stopped.
pub fn check_game(lib: &Library, seed: u64, one_in: usize) -> Result<u32, String> {
    let (mut state, dice) = (State::new(lib, seed), Chance::new(!seed));
    let roll = |options| dice.roll(0, Purpose::Lobby, options);
    // Long games reach the late cards.
    let (extra_health, extra_gold) = (roll(3) as i64 * 25, roll(3) as i32 * 2);
    for player in &mut state.players {
        player.health += extra_health;
        player.counters[crate::library::names::counter::EXTRA_MAX_GOLD as usize] = extra_gold;
    }
    while state.stage != Stage::Over {
        let turn = state.turn;
        let table = Table::new(lib, &mut state);
        let acting: Vec<Seat> = table.seats().filter(|&seat| table.is_acting(seat)).collect();
        let seat = *acting.get(roll(acting.len())).ok_or("nobody can move, and the game is not over")?;
        let action = if roll(8) < seat as usize { table.bot_action(seat) } else { random_action(&table, seat, &dice) };
        // It always rolls, so that a faulty game is the same one when every step is checked.
        let thorough = roll(one_in.max(2)) == 0 || one_in == 1;
        let blame = |fault: String| format!("seed {seed}, turn {turn}, seat {seat}, {action:?}: {fault}");
        if thorough {
            table.audit_mask(seat).and_then(|()| table.audit_view(seat, seed)).map_err(blame)?;
        }
        let mut twin = thorough.then(|| State::restore(lib, &state.save(lib))).transpose()?;
        let mut table = Table::new(lib, &mut state);
        table.step(seat, action).map_err(blame)?;
        table.refuel();
        if thorough || table.s.turn != turn {
            table.audit().map_err(blame)?;
        }
        if let Some(twin) = &mut twin {
            let mut table = Table::new(lib, twin);
            table.step(seat, action).map_err(blame)?;
            table.refuel();
            require(twin.save(lib) == state.save(lib), || blame("a restored game went another way".into()))?;
        }
    }
    let mut places: Vec<u8> = state.players.iter().map(|player| player.place).collect();
    places.sort_unstable();
    require(places.iter().copied().eq(1..=SEATS as u8), || format!("seed {seed}: the places are {places:?}"))?;
    Ok(state.loops_cut)
}
