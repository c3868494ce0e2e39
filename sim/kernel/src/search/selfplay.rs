//! The play loop: any agent in any seat of a lobby.

use super::shop::ShopSearch;
use crate::chance::derive;
use crate::recruit::action::{Action, ActionKind};
use crate::state::*;
use crate::table::Table;

/// Who plays each seat. With no search, the scripted bot does, or the seat replays recorded boards.
pub type Agents<'a> = [Option<ShopSearch<'a>>; SEATS];

/// Is told what happens in a lobby.
#[allow(unused_variables)]
pub trait Observer {
    /// A searching seat begins its turn.
    fn beginning(&mut self, table: &mut Table, seat: Seat) {}
    /// It is about to plan its next moves.
    fn planning(&mut self, table: &Table, seat: Seat) {}
    /// It has made a move, other than one that orders the board.
    fn moved(&mut self, action: Action) {}
    /// It is done with a shop, or has picked its hero. `alone` is a game of that seat only.
    fn leaving(&mut self, alone: &Table, seat: Seat, leaving: ActionKind) {}
    /// All boards are ready, and the searching seats have yet to end their turns.
    fn fighting(&mut self, table: &Table) {}
    fn fought(&mut self, table: &Table) {}
}

impl Observer for () {}

impl Observer for Vec<Action> {
    fn moved(&mut self, action: Action) {
        self.push(action);
    }
}

impl ShopSearch<'_> {
    /// Plays the seat's turn up to the press of End Turn, with the board in the usual order.
    pub fn recruit(&mut self, table: &mut Table, seat: Seat, seed: u64, observer: &mut impl Observer) {
        let turn = table.s.turn;
        observer.beginning(table, seat);
        self.evaluator.read_lobby(table, seat);
        for visit in 0.. {
            let seed = derive(seed, u64::from(turn) << 32 | u64::from(seat) << 16 | visit);
            if turn == 0 {
                let mut picked = self.plan(table.s.alone(seat, seed));
                observer.planning(table, seat);
                observer.leaving(&Table::new(self.lib, &mut picked.state), seat, ActionKind::EndTurn);
                let action = picked.steps.first().map_or_else(|| table.bot_action(seat), |step| step.action);
                table.step_trusted(seat, action);
                return observer.moved(action);
            }
            self.use_shop(table, seat, seed, usize::MAX, observer);
            if table.open_choice(seat).is_some() {
                let action = table.bot_action(seat);
                table.step_trusted(seat, action);
                observer.moved(action);
                continue;
            }
            let mut alone = table.s.alone(seat, seed);
            let (leaving, _) = self.leaving(&mut alone);
            observer.leaving(&Table::new(self.lib, &mut alone), seat, leaving);
            let action = table.leaving_move(seat, leaving);
            if action.kind != ActionKind::EndTurn {
                table.step_trusted(seat, action);
            }
            observer.moved(action);
            if leaving != ActionKind::Refresh {
                break;
            }
        }
        table.order_as_usual(seat);
    }
}

impl Table<'_> {
    /// Plays what is left of this turn in every seat, and its fights.
    pub fn play_round(&mut self, agents: &mut Agents, seed: u64, observer: &mut impl Observer) {
        let turn = self.s.turn;
        let acts = |table: &Self, seat| table.s.turn == turn && table.is_acting(seat);
        for (seat, agent) in self.seats().zip(agents.iter_mut()) {
            if let Some(search) = agent.as_mut().filter(|_| acts(self, seat)) {
                search.recruit(self, seat, seed, observer);
            }
        }
        self.end_round(turn, |seat| agents[seat as usize].is_none(), observer);
    }

    /// Lets the bots play this turn, ends it in every seat, and plays its fights.
    pub fn end_round(&mut self, turn: u16, is_bot: impl Fn(Seat) -> bool, observer: &mut impl Observer) {
        let acts = |table: &Self, seat| table.s.turn == turn && table.is_acting(seat);
        for seat in self.seats().filter(|&seat| is_bot(seat)) {
            if acts(self, seat) {
                self.bot_turn(seat);
            }
        }
        if self.seats().any(|seat| acts(self, seat)) {
            observer.fighting(self);
        }
        for seat in self.seats() {
            while acts(self, seat) {
                let ending = self.open_choice(seat).is_none().then_some(Action::plain(ActionKind::EndTurn));
                self.step_trusted(seat, ending.unwrap_or_else(|| self.bot_action(seat)));
            }
        }
        if self.s.turn == turn && self.s.stage != Stage::Over {
            self.finish_round();
        }
        if turn > 0 {
            observer.fought(self);
        }
    }

    /// Plays until every searching seat has its place, or with none of them until the game is over.
    pub fn play_out(&mut self, agents: &mut Agents, seed: u64, observer: &mut impl Observer) {
        while !self.is_settled(agents) {
            self.play_round(agents, seed, observer);
        }
    }

    pub fn is_settled(&self, agents: &Agents) -> bool {
        let mut searching = self.seats().filter(|&seat| agents[seat as usize].is_some()).peekable();
        self.s.stage == Stage::Over
            || (searching.peek().is_some() && searching.all(|seat| !self.player(seat).is_alive()))
    }
}
