//! Rebuilds an open choice from a View, including the effects that follow the pick.

use super::export::{CONTEXT_NAMES, ROW_STRIDE};
use super::*;
use crate::library::script::{Discover, Effect};
use crate::state::*;
use crate::table::Table;

fn discovers<'a>(effects: &'a [Effect], found: &mut Vec<&'a Discover>) {
    for effect in effects {
        match effect {
            Effect::Discover(discover) => found.push(discover),
            Effect::If { then, otherwise, .. } => [then, otherwise].into_iter().for_each(|part| discovers(part, found)),
            Effect::Repeat { then, .. }
            | Effect::Each { then, .. }
            | Effect::Let { then, .. }
            | Effect::OneOf { branches: then } => discovers(then, found),
            _ => {}
        }
    }
}

impl<'a> Table<'a> {
    pub(super) fn load_choice(&mut self, seat: Seat, view: &ChoiceView, logged: bool) {
        let options: Row<OPTIONS> = view.cards.iter().take(OPTIONS).map(|card| self.load_card(card, seat)).collect();
        for (id, card) in options.into_iter().zip(&view.cards) {
            self[id].cost = card.cost.map_or(self[id].cost, |cost| cost as i16);
        }
        let mut context = CONTEXT_NAMES.map(|name| {
            let place = *view.memory.get(name)?;
            self.noted_rows(seat).get((place / ROW_STRIDE) as usize)?.get((place % ROW_STRIDE) as usize).copied()
        });
        let source = view.source.as_ref().and_then(|source| self.lib.by_alias(source));
        let opener = source.filter(|_| logged).and_then(|source| self.opener(source, view.kind));
        let text = view.memory.get("text").and_then(|&card| CardId::try_from(card).ok());
        let text = text.filter(|&card| usize::from(card) < self.lib.cards.len());
        if let Some(card) = text.or(opener.map(|opener| opener.0)).or(source) {
            if let Some([me, holder]) = opener.and_then(|_| self.in_play(seat, card)) {
                context = [Some(me), Some(holder), context[2]];
            }
            let holder = context[1].unwrap_or_else(|| self.make(card, seat));
            context = [context[0].or(Some(holder)), Some(holder), context[2]];
        }
        let sequel = view.memory.get("sequel").and_then(|&sequel| u16::try_from(sequel).ok());
        let sequel = sequel.filter(|&sequel| usize::from(sequel) < self.lib.sequels.len() && context[1].is_some());
        let noted = (view.kind, !view.memory.contains_key("not_kept"), sequel);
        let (kind, keep, sequel) =
            opener.map_or(noted, |(_, discover)| (discover.kind, discover.keep, discover.sequel));
        if !options.is_empty() {
            let context = context.map(|id| id.unwrap_or(NONE));
            self.s.choices.push(Choice { seat, kind, options, keep, sequel, context });
        }
    }

    /// Finds the first effect of this kind in the source card's texts, and the text that holds it. A log names only the
    /// card that opened a choice.
    fn opener(&self, source: CardId, kind: ChoiceKind) -> Option<(CardId, &'a Discover)> {
        let lib = self.lib;
        let prefix = format!("{}#", lib.card(lib.card(source).plain).id);
        let given = (0..lib.cards.len() as CardId).filter(|&card| lib.card(card).id.starts_with(&prefix));
        // A log does not tell a Discover from a pick among other things.
        let as_logged = |own| if own == ChoiceKind::Option { ChoiceKind::Discover } else { own };
        std::iter::once(source).chain(given).find_map(|card| {
            let mut found = Vec::new();
            lib.script(card).abilities.iter().for_each(|ability| discovers(&ability.effects, &mut found));
            Some((card, found.into_iter().find(|discover| as_logged(discover.kind) == kind)?))
        })
    }

    /// Finds the seat's first unit that has this text, and the unit or attachment that holds the text.
    fn in_play(&self, seat: Seat, text: CardId) -> Option<[Id; 2]> {
        let player = self.player(seat);
        let units = player.effects.iter().chain(&player.board);
        units.flat_map(|&id| self.holders(id).map(move |holder| [id, holder])).find(|pair| self[pair[1]].card == text)
    }
}
