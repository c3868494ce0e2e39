"""Writes the sentences that explain one advised move."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from policy.explain import stakes
from policy.explain.cards import CardCauses, owned_copies
from policy.explain.comparison import LEAST_SHRINK, Comparison, MoveOption, Reason, slot_of
from policy.explain.counterfactuals import Slot, card_at, changed, slots, stats_of, with_offer, worthless
from policy.explain.effects import MoveEffects, gives
from policy.explain.words import listed, spelled
from policy.ordering import BoardOrderer
from sim import Action, Card, Game, View
from sim.chances import percent
from sim.lookahead import ValueBias, ValueNet
from sim.view import AS_GOOD, WantedCard, is_shop_frozen, next_rival
from sim.what_if import RefreshFind, finds

_MOST_CAUSES = 2
# How many cards to look for, how many of them a sentence names, and how many refreshes estimate their chances.
_WANTED, _NAMED, _REFRESHES = 5, 3, 2000
_MINION_PRICE = 3


class Explanation(NamedTuple):
    reasons: tuple[Reason, ...]
    look_for: tuple[WantedCard, ...] = ()
    # The advised move, and the first move of the line that it was compared with.
    move: Action | None = None
    runner_up: Action | None = None


def explain(
    view: View,
    options: Sequence[MoveOption],
    net: ValueNet,
    biases: Sequence[ValueBias],
    effort: float,
    orderer: BoardOrderer,
) -> Explanation:
    """Returns the reasons for the first of `options`, and the cards that are worth a refresh."""
    explainer = _Explainer(Comparison(view, options, net, biases), effort, orderer)
    reasons, runner_up = tuple(explainer.reasons()), explainer.comparison.runner_up
    refreshes = any(action.kind == "refresh" for action in view.legal)
    look_for = (
        tuple(WantedCard(card=one.card, chance=one.chance) for one in explainer.worth_finding) if refreshes else ()
    )
    return Explanation(reasons, look_for, options[0].line[0], runner_up and runner_up.line[0])


def _with_pronoun(reason: Reason, before: Reason, name: str | None) -> Reason:
    """Replaces the card's name with "It" or "Its" if the previous sentence was about the same card."""
    if name and before.text.startswith((f"{name} ", f"{name}'s ", "It ", "Its ")):
        return reason._replace(text=re.sub(rf"^{re.escape(name)}('(s))? ", r"It\2 ", reason.text))
    return reason


class _Explainer:
    def __init__(self, comparison: Comparison, effort: float, orderer: BoardOrderer) -> None:
        self.comparison, self._view, self._name, self._orderer = comparison, comparison.view, comparison.name, orderer
        self._refreshes = round(_REFRESHES * max(effort, 0.2))

    def _finds(self, view: View, most: int) -> list[RefreshFind]:
        return finds(self.comparison.net, view, most, self._refreshes, self.comparison.biases)

    @cached_property
    def worth_finding(self) -> list[RefreshFind]:
        """The cards that a refresh may show and that are worth buying. If none is, the best one."""
        found = self._finds(self._view, _WANTED)
        return [one for one in found if one.gain >= LEAST_SHRINK] or found[:1]

    def reasons(self) -> list[Reason]:
        comparison = self.comparison
        if comparison.aim.kind == "move":
            return [self._order()]
        causes_of_kind = {
            "refresh": self._refresh,
            "freeze": self._freeze,
            "end_turn": self._end_turn,
            "upgrade": self._upgrade,
            "dark_gift": self._dark_gift,
            "sell": self._sale,
        }.get(comparison.aim.kind, self._card)
        reasons = [*self._purpose_of_sale(), *causes_of_kind(), *self._margin()]
        name = self._name(card_at(self._view, comparison.slot)) if comparison.slot else None
        return [reasons[0], *(_with_pronoun(reason, before, name) for before, reason in pairwise(reasons))]

    def _margin(self) -> Iterator[Reason]:
        """Yields how much worse the runner-up is, by the search's own figures."""
        comparison, kind = self.comparison, self.comparison.aim.kind
        if not (comparison.runner_up and comparison.instead):
            return
        other, lead = stakes.doing(comparison, comparison.instead), comparison.runner_up.place - comparison.best.place
        if lead >= AS_GOOD:
            yield Reason(f"{other} instead is {lead:.2f} places worse.", "margin")
        elif lead > -2 * AS_GOOD and kind not in ("play", "activate", "end_turn"):
            yield Reason(f"{other} instead is about as good.", "margin")

    def _bigger(self, slot: Slot) -> View:
        """Returns the View with that minion made bigger than the whole board is now."""
        board = [stats_of(card, self.comparison.rules) for card in self._view.us.board]
        attack, health = (sum(stats) for stats in zip(*board, strict=True))
        return changed(self._view, lambda card: replace(card, attack=attack + 5, health=health + 5), slot)

    def _purpose_of_sale(self) -> Iterator[Reason]:
        """Yields what a sale pays for or makes room for."""
        comparison, view = self.comparison, self._view
        if len(comparison.moves) > 1 and (sold := slot_of(view, comparison.moves[0])):
            aim = comparison.aim
            buttons = {
                "upgrade": f"tier {view.us.tier + 1}",
                "dark_gift": "a Dark Gift",
                "hero_power": "your hero power",
            }
            what = buttons.get(aim.kind) or (self._name(card_at(view, comparison.slot)) if comparison.slot else "it")
            affordable = any((action.kind, action.index) == (aim.kind, aim.index) for action in view.legal)
            purpose = "makes room for" if aim.kind == "play" or affordable else "pays for"
            text = f"Selling {self._name(card_at(view, sold))} {purpose} {what}, which is worth more."
            yield Reason(text, "means", self._bigger(sold))

    def _sale(self) -> Iterator[Reason]:
        comparison = self.comparison
        mine, _, unchanged = comparison.tried
        if comparison.slot is None:
            return
        name, gifts = self._name(card_at(self._view, comparison.slot)), MoveEffects(comparison).gifts()
        use = " for a refresh" * (comparison.best.line[1:2] == (Action(kind="refresh"),) and gifts == ["you 1 Gold"])
        text = f"Selling {name} gives {gives(gifts)}{use}." if gifts else f"Selling {name} frees a slot."
        yield Reason(text, "effect")
        sizes = [sum(stats_of(card, comparison.rules)) for card in self._view.us.board]
        before, after = (one.forecast.win if one and comparison.best.forecast else 0 for one in (unchanged, mine))
        if 0.1 < before < after + 0.03 and before < 0.9:
            text = f"The fight does not need it: you still win {percent(min(before, after))} of the time."
        elif sizes[comparison.slot.at] * len(sizes) < sum(sizes):
            text = f"It is only {sizes[comparison.slot.at]} of your board's {sum(sizes)} stats."
        else:
            return
        yield from comparison.confirmed([Reason(text, "spare", self._bigger(comparison.slot))])

    def _card(self) -> list[Reason]:
        comparison, view = self.comparison, self._view
        if comparison.slot is None:
            return [Reason("Nothing else on offer is worth its price.", "margin")]
        name = self._name(card_at(view, comparison.slot))
        found = CardCauses(comparison, comparison.slot).reasons() if view.phase != "hero_pick" else []
        if found:
            return found[: _MOST_CAUSES + (len(comparison.moves) == 1 and not comparison.runner_up)]
        if comparison.aim.kind == "choose":
            return [Reason(f"{name} has the best expected place here: {comparison.best.place:.2f}.", "margin")]
        if comparison.best.line[1:2] == (Action(kind="sell", index=len(view.us.board)),):
            return [Reason(f"{name} is played only to be sold for its Gold.", "means")]
        if len(comparison.moves) > 1:
            return []
        attack, health = stats_of(card_at(view, comparison.slot), comparison.rules)
        if health and not comparison.is_full() and comparison.aim.target is None:
            return [Reason(f"{name} fills an empty slot on your board, at {attack}/{health}.", "margin")]
        return [Reason(f"{name} helps only a little, for no single reason.", "margin")]

    def _dark_gift(self) -> Iterator[Reason]:
        left, gifts = self._view.dark_gifts_left - 1, MoveEffects(self.comparison).gifts()
        rest = f"You have {spelled(left)} more after this one" if left else "It is your last"
        yield Reason(f"A Dark Gift gives {gives(gifts) or 'you a minion'}, with a gift on it. {rest}.", "effect")
        yield from self.comparison.confirmed(stakes.against_levelling(self.comparison))

    def _upgrade(self) -> Iterator[Reason]:
        comparison, view = self.comparison, self._view
        yield from (causes := comparison.confirmed(stakes.for_levelling(comparison))[:1])
        tier = view.us.tier + 1
        higher = self._finds(replace(view, us=replace(view.us, tier=tier)), 3 * _NAMED)
        minions = {
            one.card: facts.tier for one in higher if (facts := comparison.rules.facts(one.card)) and facts.health
        }
        opened = [self._name(one.card) for one in higher if minions.get(one.card) == tier and one.gain >= LEAST_SHRINK]
        if opened:
            yield Reason(f"Tier {tier} opens {listed(opened[:_NAMED])}, among the best buys for this board.", "opens")
        elif not causes:
            yield Reason(f"Nothing in this shop is worth as much as tier {tier}.", "margin")

    def _with_purpose(self, card: Card) -> str:
        owned = owned_copies(self._view, card.card, self.comparison.rules)
        return self._name(card) + " (a triple)" * (len(owned) > 1)

    def _refresh(self) -> Iterator[Reason]:
        view, named = self._view, self.worth_finding[:_NAMED]
        if named:
            cards = listed([self._with_purpose(Card(card=one.card)) for one in named], "or")
            text = f"Look for {cards}: a refresh shows one {percent(named[-1].chance_so_far)} of the time."
            missing = all(card.card != named[0].card for card in view.shop)
            yield Reason(text, "wanted", with_offer(view, named[0].card) if missing else None)
        if (view.refresh_cost and view.gold < _MINION_PRICE) or not named:
            yield Reason("Unspent Gold is lost, and a good shop can be frozen for next turn.", "rule")

    def _freeze(self) -> Iterator[Reason]:
        view, net = self._view, self.comparison.net

        def value(view: View) -> float:
            return net.predict(Game.from_view(view, 0, net.rules), view.seat).value

        if is_shop_frozen(view):
            yield Reason("A new shop next turn is worth more than what is left in this one.", "margin")
            return
        whole = value(view)
        losses = [(whole - value(changed(view, worthless, slot)), slot) for slot in slots(view, "shop")]
        kept = [slot for loss, slot in sorted(losses, reverse=True)[:_MOST_CAUSES] if loss >= LEAST_SHRINK]
        if kept:
            cards = listed(list(dict.fromkeys(self._with_purpose(card_at(view, slot)) for slot in kept)))
            yield Reason(f"Keeps {cards} for next turn.", "frozen", changed(view, worthless, *kept))
        else:
            yield Reason("This shop is a little better than a new one would be.", "margin")

    def _end_turn(self) -> Iterator[Reason]:
        view = self._view
        gold = f"Nothing is worth your last {view.gold} Gold" if view.gold else "Your Gold is spent"
        if is_shop_frozen(view):
            yield Reason(f"{gold}, and the frozen shop is worth keeping.", "margin")
        else:
            yield Reason(gold + ", and this shop is not worth freezing" * bool(view.shop) + ".", "margin")

    def _order(self) -> Reason:
        view, order = self._view, list(range(len(self._view.us.board)))
        for drag in (action for action in self.comparison.best.line if action.kind == "move"):
            order.insert(drag.position or 0, order.pop(drag.index or 0))
        now, then = (self._orderer.spar(view, one) for one in (sorted(order), order))
        rival = next_rival(view)
        against = f"Against what {self._name(rival.hero) if rival and rival.hero else 'your opponent'} probably has"
        if then.win - now.win >= 0.01 and then.win - now.win >= now.loss - then.loss:
            return Reason(
                f"{against}, the new order wins {percent(then.win)} and this one {percent(now.win)}.", "order"
            )
        if now.loss - then.loss >= 0.01:
            text = f"{against}, the new order loses {percent(then.loss)} and this one {percent(now.loss)}."
            return Reason(text, "order")
        if then.damage - now.damage >= 0.1:
            return Reason(f"{against}, the new order is {then.damage - now.damage:.1f} damage a fight better.", "order")
        return Reason(
            f"{against}, the finished order wins {percent(then.win)}. This drag adds little to that.", "order"
        )
