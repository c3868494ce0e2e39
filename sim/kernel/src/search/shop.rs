//! Searches one shop by hill climbing. Each step is an idea: a short run of moves, such as "buy it, make room,
//! play it, cast what it gives". An idea is kept only if the seat's value rises, so the search cannot go in circles.

use super::bias::{Exploration, ValueBias};
use super::evaluator::Evaluator;
use super::params::SearchParams;
use super::sales::SaleGains;
use super::selfplay::Observer;
use super::value::ValueNet;
use crate::library::names::{counter, flag};
use crate::library::{Kind, Library};
use crate::recruit::action::{Action, ActionKind, ActionKind::*};
use crate::state::*;
use crate::table::Table;

const DEAD: f32 = -100.0;
/// The actions of a turn that are kept for ordering the board.
const RESERVE: i64 = 8;
/// How many cards that an idea brings to hand it goes on to play, and how many picks it answers.
const FOLLOWED: usize = 4;
const PICKS: usize = 6;
const MINION_PRICE: i64 = 3;
const LUCKS_KEPT: usize = 128;

#[derive(Clone, Copy)]
pub struct Step {
    pub action: Action,
    /// What the seat should show afterwards. If it does not, a random effect went otherwise and the plan is dropped.
    pub visible_hash: u64,
    /// Its target was only guessed, so the search plans again before this step.
    pub guessed: bool,
}

/// A move and its value.
pub type Rated = (Action, f32);

/// Boxed, as lines are passed around all the time and a state is large.
pub type Line = Box<Moves>;

/// Moves made in a game of one seat, and what the seat is then worth.
pub struct Moves {
    pub state: State,
    pub steps: Vec<Step>,
    pub value: f32,
    /// How much better chance fell in these moves than it does on average. `value` is net of it.
    luck: f32,
}

impl Moves {
    fn new(state: State) -> Line {
        Box::new(Self { state, steps: Vec::new(), value: 0.0, luck: 0.0 })
    }
}

/// How an idea begins.
#[derive(Clone, Copy)]
enum Opening {
    /// A move and its price, for which minions may be sold.
    Move(Action, i64),
    /// A card of the hand, a hero power or an Activate, with its best target.
    Use(ActionKind, usize, Id),
}

impl Table<'_> {
    fn has_time(&self, seat: Seat) -> bool {
        self.counter(seat, counter::ACTIONS_THIS_TURN) + RESERVE < self.lib.settings.actions_per_turn.into()
            && !self.is_halted(seat)
    }

    /// Whether a Refresh can be paid for, and leaves time to use the new shop.
    pub fn can_refresh(&self, seat: Seat) -> bool {
        self.can_pay(seat, self.refresh_price(seat)) && self.s.turn > 0 && self.has_time(seat)
    }

    /// The usual way to leave a shop, by which lines are compared. Gold that is left is lost, so it goes on refreshes;
    /// free ones and Health are kept unless a purchase can follow.
    fn usual_leaving(&self, seat: Seat) -> ActionKind {
        let (price, player) = (self.refresh_price(seat), self.player(seat));
        let free = price.amount == 0 || price.in_health;
        let refreshes = player.gold >= if free { MINION_PRICE } else { price.amount }
            && (!price.in_health || self.life(seat) > 5 * price.amount)
            && self.s.turn > 0
            && self.has_time(seat);
        if refreshes { Refresh } else { EndTurn }
    }

    /// Returns the next of the moves that leave the shop in that way.
    pub fn leaving_move(&self, seat: Seat, leaving: ActionKind) -> Action {
        let shop = &self.player(seat).shop;
        let frozen = !shop.is_empty() && shop.iter().all(|&id| self[id].has(flag::FROZEN));
        Action::plain(match leaving {
            Refresh => leaving,
            _ if frozen != (leaving == Freeze) && !self.is_halted(seat) => Freeze,
            _ => EndTurn,
        })
    }

    /// Hashes the cards that the seat sees, and its Gold.
    pub fn visible_hash(&self, seat: Seat) -> u64 {
        let player = self.player(seat);
        let options = self.open_choice(seat).map_or(&[][..], |choice| &choice.options);
        [&player.board[..], &player.hand, &player.shop, options].iter().fold(player.gold as u64, |sum, row| {
            row.iter().fold(sum.rotate_left(7), |sum, &id| sum.wrapping_mul(0x100_0000_01b3) ^ u64::from(self[id].card))
        })
    }

    fn position(&self, kind: ActionKind, id: Id) -> Option<usize> {
        let player = self.player(0);
        let row: Ids = match kind {
            HeroPower => self.effects_of(player, Kind::Power),
            Play => player.hand.iter().copied().collect(),
            Buy => player.shop.iter().copied().collect(),
            _ => player.board,
        };
        row.iter().position(|&other| other == id)
    }
}

pub struct ShopSearch<'a> {
    pub lib: &'a Library,
    pub evaluator: Evaluator<'a>,
    pub exploration: Exploration,
    /// Added to every value, such as those of a pinned build.
    pub biases: &'a [ValueBias],
    /// How many values it has computed. Work is counted by this and never timed, so that results repeat.
    pub values: u64,
    /// The last of them, before any bias.
    pub plain_value: f32,
    spare: Vec<Line>,
    /// The luck of the ideas met lately, by the key of their first move's random numbers.
    lucks: [(u64, f32); LUCKS_KEPT],
    sales: SaleGains,
}

impl<'a> ShopSearch<'a> {
    pub fn new(lib: &'a Library, net: &'a ValueNet) -> Self {
        let (evaluator, exploration) = (Evaluator::new(net), Exploration::default());
        let (spare, lucks) = (Vec::new(), [(0, 0.0); _]);
        Self {
            lib,
            evaluator,
            exploration,
            biases: &[],
            values: 0,
            plain_value: 0.0,
            spare,
            lucks,
            sales: Default::default(),
        }
    }

    pub fn params(&self) -> &'a SearchParams {
        &self.evaluator.net.params
    }

    fn table<'s>(&self, line: &'s mut Line) -> Table<'s>
    where
        'a: 's,
    {
        Table::new(self.lib, &mut line.state)
    }

    /// Computes seat 0's value if it now leaves this shop by `Refresh`, by `EndTurn`, or by `Freeze` and `EndTurn`.
    pub fn evaluate(&mut self, state: &mut State, leaving: ActionKind) -> f32 {
        let table = Table::new(self.lib, state);
        if table.player(0).health <= 0 {
            return DEAD;
        }
        let [value, coming_fight] = self.evaluator.evaluate(&table, leaving);
        (self.values, self.plain_value) = (self.values + 1, value);
        value + self.exploration.of(&table, leaving) + table.bias(self.biases, leaving, coming_fight)
    }

    /// Finds the best way to leave this shop, and its value.
    pub fn leaving(&mut self, state: &mut State) -> (ActionKind, f32) {
        let table = Table::new(self.lib, state);
        let (usual, freezes) = (table.usual_leaving(0), !table.player(0).shop.is_empty() && !table.is_halted(0));
        let mut best = (usual, self.evaluate(state, usual));
        // An unusual way must gain enough to be more than the network's error.
        let bar = best.1 + self.params().least_freeze_gain;
        for leaving in [(freezes, Freeze), (usual != EndTurn, EndTurn)].iter().filter(|way| way.0).map(|way| way.1) {
            let value = self.evaluate(state, leaving);
            best = if value > bar.max(best.1) { (leaving, value) } else { best };
        }
        best
    }

    fn judge(&mut self, line: &mut Line) {
        let leaving = self.table(line).usual_leaving(0);
        line.value = self.evaluate(&mut line.state, leaving) - line.luck;
    }

    /// Starts a line of no moves from a game of one seat.
    pub fn begin(&mut self, mut state: State) -> Line {
        state.chance.key_by_move();
        let mut line = Moves::new(state);
        self.judge(&mut line);
        line
    }

    fn fork(&mut self, from: &Line) -> Line {
        let mut line = self.spare.pop().unwrap_or_else(|| Moves::new(State::empty(0, 0)));
        line.state.rewind_to(&from.state);
        line.steps.clone_from(&from.steps);
        (line.value, line.luck) = (from.value, from.luck);
        line
    }

    pub fn discard(&mut self, line: Line) {
        if self.spare.len() < 32 {
            self.spare.push(line);
        }
    }

    fn keep_better(&mut self, best: &mut Option<Line>, other: Option<Line>) {
        let better = |line: &Line| best.as_ref().is_none_or(|best| line.value > best.value);
        let worse = if other.as_ref().is_some_and(better) { std::mem::replace(best, other) } else { other };
        worse.into_iter().for_each(|line| self.discard(line));
    }

    /// Makes one more move, without computing the value.
    fn after(&mut self, from: &Line, action: Action, guessed: bool) -> Line {
        let mut line = self.fork(from);
        let mut table = self.table(&mut line);
        if table.s.turn == 0 {
            // Alone at the table, the last pick would end the game.
            table.answer(0, action.index);
        } else {
            table.step_trusted(0, action);
        }
        let visible_hash = table.visible_hash(0);
        line.steps.push(Step { action, visible_hash, guessed });
        line
    }

    /// Makes the move and the best of any picks that it opens. A picked card is valued as it lies in hand.
    fn attempt(&mut self, from: &Line, action: Action, guessed: bool) -> Line {
        let mut line = self.after(from, action, guessed);
        if line.state.choices.is_empty() {
            self.judge(&mut line);
        }
        for _ in 0..PICKS {
            if line.state.choices.is_empty() {
                break;
            }
            let mut best = None;
            for pick in self.table(&mut line).legal(0) {
                let mut picked = self.after(&line, pick, true);
                self.judge(&mut picked);
                self.keep_better(&mut best, Some(picked));
            }
            let Some(best) = best else { break };
            self.discard(std::mem::replace(&mut line, best));
        }
        line
    }

    fn can_go_on(&self, line: &mut Line) -> bool {
        line.state.choices.is_empty() && !self.table(line).is_halted(0)
    }

    /// Finds the best way to play the card, or to use the power or Activate. Unless `thorough`, the bot guesses it.
    fn best_use(&mut self, from: &mut Line, kind: ActionKind, id: Id, thorough: bool) -> Option<Line> {
        self.can_go_on(from).then_some(())?;
        let table = self.table(from);
        let index = table.position(kind, id)?;
        let mut uses = match kind {
            Play => table.plays(id),
            HeroPower => table.power_uses(id),
            _ => table.activations(id),
        };
        // A gift is wasted on the shop, and on a turn with many spells there is no time to find that out.
        if !table[id].has(flag::HARMS_TARGET) && uses.iter().any(|found| table[found.1].zone == Zone::Board) {
            uses.retain(|found| table[found.1].zone != Zone::Shop);
        }
        let guessed = !thorough && uses.len() > 1;
        let actions: Vec<Action> = match guessed {
            true => table.best_use(kind, index, id, &uses).into_iter().collect(),
            false => uses.iter().map(|&found| table.aimed(kind, index, found)).collect(),
        };
        let mut best = None;
        for action in actions {
            let line = self.attempt(from, action, guessed);
            self.keep_better(&mut best, Some(line));
        }
        best
    }

    /// Sells `least`, or the weakest minion if that one has gone.
    fn sell(&mut self, from: &mut Line, least: Id) -> Option<Line> {
        self.can_go_on(from).then_some(())?;
        let table = self.table(from);
        let index = table.position(Sell, least).or_else(|| Some(table.weakest(0)?.0))?;
        let line = self.after(from, Action::at(Sell, index), false);
        if line.state.choices.is_empty() {
            return Some(line);
        }
        self.discard(line);
        Some(self.attempt(from, Action::at(Sell, index), false))
    }

    fn best_play(&mut self, from: &mut Line, id: Id, least: Id, thorough: bool) -> Option<Line> {
        let mut best = self.best_use(from, Play, id, thorough);
        let table = self.table(from);
        let waits = table[id].has(flag::MINION) && !table[id].has(flag::UNPLAYABLE) && table[id].locked_turns == 0;
        if waits
            && !table.has_board_space(0)
            && let Some(mut room) = self.sell(from, least)
        {
            let played = self.best_use(&mut room, Play, id, thorough);
            self.keep_better(&mut best, played);
            self.discard(room);
        }
        best
    }

    /// Goes on to play the cards that were not in hand `before`, as far as that pays.
    fn follow(&mut self, before: &Line, mut line: Line, least: Id, thorough: bool) -> Line {
        let card = |state: &State, id: Id| (id, state.units[id as usize].card);
        let mut tried: Vec<_> = before.state.players[0].hand.iter().map(|&id| card(&before.state, id)).collect();
        let mut best = None;
        for depth in 0..FOLLOWED {
            let mut hand = line.state.players[0].hand.iter().map(|&id| card(&line.state, id));
            let Some(new) = hand.find(|held| !tried.contains(held)) else { break };
            tried.push(new);
            if let Some(next) = self.best_play(&mut line, new.0, least, thorough && depth == 0) {
                let earlier = std::mem::replace(&mut line, next);
                self.keep_better(&mut best, Some(earlier));
            }
        }
        self.keep_better(&mut best, Some(line));
        best.expect("the line itself is one")
    }

    /// Casts further copies of a spell the same way, which saves weighing the whole shop again for each Blood Gem.
    fn repeat(&mut self, mut line: Line, card: CardId) -> Line {
        while let Some(&Step { action, guessed: false, .. }) = line.steps.last() {
            let table = self.table(&mut line);
            let index =
                table.player(0).hand.iter().position(|&id| table[id].card == card && table[id].has(flag::SPELL));
            let again = Action { index: index.map(|index| index as u8), ..action };
            if action.kind != Play || index.is_none() || !table.has_time(0) || !table.is_legal(0, again) {
                break;
            }
            let next = self.attempt(&line, again, false);
            if next.value <= line.value + self.params().least_gain {
                self.discard(next);
                break;
            }
            self.discard(std::mem::replace(&mut line, next));
        }
        line
    }

    /// Plays out the idea that begins with this move.
    pub fn idea(&mut self, from: &Line, action: Action, least: Id) -> Line {
        let line = self.attempt(from, action, false);
        self.follow(from, line, least, matches!(action.kind, Buy | Choose))
    }

    /// Plays out the idea, first selling the minions that are worth least if the move is a Gold or two out of reach.
    fn funded(&mut self, from: &mut Line, action: Action, price: i64, least: &[Id]) -> Option<Line> {
        let (table, first) = (self.table(from), least.first().copied().unwrap_or(NONE));
        if table.is_legal(0, action) {
            return Some(self.idea(from, action, first));
        }
        (1..=least.len() as i64).contains(&(price - table.player(0).gold)).then_some(())?;
        let mut sold = self.sell(from, first)?;
        let line = self.funded(&mut sold, action, price, &least[1..]);
        self.discard(sold);
        line
    }

    /// Plays out an idea in one sample of chance. `spare` are the minions that are worth least, the least first.
    fn sample(&mut self, from: &mut Line, opening: Opening, spare: &[Id]) -> Option<Line> {
        let least = spare.first().copied().unwrap_or(NONE);
        let line = match opening {
            Opening::Move(action, price) => return self.funded(from, action, price, spare),
            Opening::Use(Play, _, id) => {
                let line = self.best_play(from, id, least, true)?;
                self.repeat(line, from.state.units[id as usize].card)
            }
            Opening::Use(kind, _, id) => self.best_use(from, kind, id, true)?,
        };
        Some(self.follow(from, line, least, false))
    }

    /// Plays out an idea, and takes the luck out of its value. Otherwise the search would choose the luckiest sample.
    /// An idea's luck is measured once in a shop, as it changes little with the moves around it.
    fn expected(&mut self, from: &mut Line, opening: Opening, spare: &[Id]) -> Option<Line> {
        let (mut line, samples) = (self.sample(from, opening, spare)?, self.params().chance_samples);
        if samples <= 1 || line.state.chance.numbers_drawn() == from.state.chance.numbers_drawn() {
            return Some(line);
        }
        let action = match opening {
            Opening::Move(action, _) => action,
            Opening::Use(kind, index, _) => Action::at(kind, index),
        };
        let table = self.table(from);
        let pick = table.open_choice(0).zip(action.index).map(|(choice, at)| table[choice.options[at as usize]].card);
        let key = table.s.chance.key_of_move(table.subject_of(0, action) | u64::from(pick.unwrap_or(0)) << 8);
        let slot = key as usize % LUCKS_KEPT;
        if self.lucks[slot].0 != key {
            let mut lead = 0.0;
            for number in 1..samples {
                let mut start = self.fork(from);
                start.state.chance.resample(number);
                if let Some(other) = self.sample(&mut start, opening, spare) {
                    lead += line.value - other.value;
                    self.discard(other);
                }
                self.discard(start);
            }
            self.lucks[slot] = (key, lead / samples as f32);
        }
        line.luck += self.lucks[slot].1;
        line.value -= self.lucks[slot].1;
        Some(line)
    }

    /// Lists the `most` best ideas, best first, whether or not they pay.
    pub fn ideas(&mut self, from: &mut Line, most: usize) -> Vec<Line> {
        let mut found: Vec<Line> = Vec::with_capacity(most + 1);
        let mut offer = |planner: &mut Self, line: Option<Line>| {
            let Some(line) = line else { return };
            found.insert(found.partition_point(|other| other.value >= line.value), line);
            found.drain(most.min(found.len())..).for_each(|line| planner.discard(line));
        };
        let table = self.table(from);
        if table.open_choice(0).is_some() {
            for pick in table.legal(0) {
                let line = self.expected(from, Opening::Move(pick, 0), &[]);
                offer(self, line);
            }
            return found;
        }
        if !table.has_time(0) {
            return found;
        }
        let Player { board, hand, shop, .. } = *table.player(0);
        let powers = table.effects_of(table.player(0), Kind::Power);
        let buys = shop.iter().enumerate().map(|(index, &id)| (Action::at(Buy, index), table.price(id).amount));
        let buttons = [(Upgrade, table.upgrade_price(0).unwrap_or(-1)), (DarkGift, self.lib.settings.dark_gift_price)];
        let priced = buys.chain(buttons.map(|(kind, price)| (Action::plain(kind), price)));
        let mut openings: Vec<Opening> = priced.map(|(action, price)| Opening::Move(action, price)).collect();

        let (mut sales, most_sales) =
            (Vec::<(f32, Id)>::with_capacity(BOARD), self.params().most_sales.max(1) as usize);
        for index in self.sales.worth_trying(&from.state, most_sales) {
            let Some(line) = self.expected(from, Opening::Move(Action::at(Sell, index), 0), &[]) else { continue };
            sales.insert(sales.partition_point(|other| other.0 >= line.value), (line.value, board[index]));
            offer(self, Some(line));
        }
        for &(value, id) in sales.iter().rev() {
            self.sales.note(from.state.units[id as usize].card, value - from.value);
        }
        let spare: Ids = sales.iter().map(|sale| sale.1).take(most_sales).collect();
        let unit = |id: Id| &from.state.units[id as usize];
        let look = |id: Id| {
            let unit = unit(id);
            (unit.card, unit.flags, unit.attack, unit.max_health, unit.locked_turns, unit.numbers)
        };
        let distinct = |&(index, &id): &(usize, &Id)| !hand[..index].iter().any(|&other| look(other) == look(id));
        let activates = board.iter().enumerate().filter(|(_, id)| unit(**id).has(flag::ACTIVATE));
        openings.extend(hand.iter().enumerate().filter(distinct).map(|(index, &id)| Opening::Use(Play, index, id)));
        openings.extend(powers.iter().enumerate().map(|(index, &id)| Opening::Use(HeroPower, index, id)));
        openings.extend(activates.map(|(index, &id)| Opening::Use(Activate, index, id)));
        for opening in openings {
            let line = self.expected(from, opening, &spare);
            offer(self, line);
        }
        found
    }

    /// Plans the moves to make next in a game of one seat. There are none if it is time to leave the shop.
    pub fn plan(&mut self, state: State) -> Line {
        self.plan_and_rate(state, 0).0
    }

    /// Plans, and also lists the first move and the value of each of the `most` best ideas, best first.
    pub fn plan_and_rate(&mut self, state: State, most: usize) -> (Line, Vec<Rated>) {
        let forced = !state.choices.is_empty();
        let params = self.params();
        let tight = (1..=params.beam_until_turn).contains(&state.turn);
        let (width, depth) = if tight { (params.beam_width, params.beam_depth) } else { (1, 1) };
        let mut best = self.begin(state);
        if forced {
            best.value = f32::MIN;
        }
        let (mut beam, mut rated) = (vec![self.fork(&best)], Vec::new());
        for level in 0..depth {
            let most = if level == 0 { most } else { 0 };
            let mut next: Vec<Line> = Vec::new();
            for mut line in beam.drain(..) {
                let pays = |idea: &Line, from: &Line| idea.value > from.value + params.least_gain;
                let ideas = self.ideas(&mut line, width.max(most));
                rated.extend(ideas.iter().take(most).map(|idea| (idea.steps[0].action, idea.value)));
                for (rank, idea) in ideas.into_iter().enumerate() {
                    // Equal values mean the same moves in another order.
                    let is_new = next.iter().all(|other| (other.value - idea.value).abs() > 1e-5);
                    if rank < width && pays(&idea, &line) && is_new {
                        next.push(idea);
                    } else {
                        self.discard(idea);
                    }
                }
                self.discard(line);
            }
            next.sort_by(|one, other| other.value.total_cmp(&one.value));
            next.drain(width.min(next.len())..).for_each(|line| self.discard(line));
            if let Some(first) = next.first().filter(|first| first.value > best.value) {
                let first = self.fork(first);
                self.discard(std::mem::replace(&mut best, first));
            }
            beam = next;
        }
        beam.into_iter().for_each(|line| self.discard(line));
        (best, rated)
    }

    /// Returns the seat's next move, other than one that orders the board, and the value of its plan.
    pub fn next_move(&mut self, table: &Table, seat: Seat, seed: u64) -> Rated {
        self.evaluator.read_lobby(table, seat);
        let line = self.plan(table.s.alone(seat, seed));
        self.first_move(table, seat, seed, line)
    }

    /// Returns the move that begins that plan or else leaves the shop, and the plan's value.
    pub fn first_move(&mut self, table: &Table, seat: Seat, seed: u64, line: Line) -> Rated {
        let first = line.steps.first().map(|step| step.action).filter(|&action| table.is_legal(seat, action));
        let value = line.value;
        self.discard(line);
        let action = first.unwrap_or_else(|| match table.open_choice(seat) {
            Some(_) => table.bot_action(seat),
            None => table.leaving_move(seat, self.leaving(&mut table.s.alone(seat, seed)).0),
        });
        (action, value)
    }

    /// Makes the seat's planned moves until it is time to leave the shop. Its look-ahead draws from `seed` alone.
    pub fn use_shop(&mut self, table: &mut Table, seat: Seat, seed: u64, most: usize, observer: &mut impl Observer) {
        let turn = table.s.turn;
        for _ in 0..most {
            if table.s.turn != turn || !table.is_acting(seat) {
                return;
            }
            observer.planning(table, seat);
            let (line, mut moved) = (self.plan(table.s.alone(seat, seed)), false);
            for step in line.steps.iter().take_while(|step| !step.guessed) {
                if !table.is_legal(seat, step.action) {
                    break;
                }
                table.step_trusted(seat, step.action);
                observer.moved(step.action);
                moved = true;
                if table.visible_hash(seat) != step.visible_hash {
                    break;
                }
            }
            self.discard(line);
            if !moved {
                return;
            }
        }
    }
}
