"""Finds the reasons that come from the next fight, the player's Health and the lobby."""

from collections.abc import Iterator

from msgspec.structs import replace

from policy.explain.comparison import Comparison, Reason, slot_of
from policy.explain.counterfactuals import card_at, changed, slots, with_harmless_opponent, with_life, without_text
from policy.explain.effects import MoveEffects
from policy.explain.words import spelled
from sim import Action
from sim.chances import percent
from sim.view import is_shop_frozen, next_rival

# The smallest changes worth mentioning, in the chances of winning and of dying.
_WIN, _DEATH = 0.05, 0.04
_SAFE_LIFE, _HEALTHY, _NEAR_DEATH = 30, 15, 5


def doing(comparison: Comparison, action: Action) -> str:
    """Returns a move as the subject of a sentence: "Buying Wolf Pup"."""
    view, slot = comparison.view, slot_of(comparison.view, action)
    name = comparison.name(card_at(view, slot)) if slot else ""
    if (action.kind, action.index) == (comparison.aim.kind, comparison.aim.index) and action.kind != "choose":
        if action.option != comparison.aim.option:
            return "Taking its other option"
        row = action.target and {"board": view.us.board, "shop": view.shop, "hand": view.us.hand}[action.target.zone]
        return (
            f"Using it on {comparison.name(row[action.target.index])}" if row and action.target else "Playing it alone"
        )
    if action.kind == "buy" and action not in view.legal:
        return f"Selling a minion to buy {name}"
    return {
        "buy": f"Buying {name}",
        "sell": f"Selling {name}",
        "play": f"Playing {name}",
        "activate": f"Activating {name}",
        "choose": f"Picking {name}" if name else "Leaving",
        "hero_power": "Using your hero power",
        "upgrade": "Levelling",
        "dark_gift": "Taking a Dark Gift",
        "refresh": "Refreshing",
        "freeze": "Unfreezing" if is_shop_frozen(view) else "Freezing",
    }.get(action.kind, "Ending the turn")


def _life(comparison: Comparison) -> int:
    return comparison.view.us.health + comparison.view.us.armor


def fight(comparison: Comparison, effects: MoveEffects) -> Iterator[Reason]:
    """Yields what the move does for the next fight, comparing a turn that ends before it with one that ends after."""
    mine, _, unchanged = comparison.tried
    if not (mine and unchanged and comparison.best.forecast and next_rival(comparison.view)):
        return
    view, before, after = comparison.view, unchanged.forecast, mine.forecast
    if (effects.changes_board() or effects.gives_armor()) and before.lethal_taken - after.lethal_taken >= _DEATH:
        was, now = percent(before.lethal_taken), percent(after.lethal_taken)
        text = f"This move alone cuts your chance of dying from {was} to {now}."
        yield Reason(text, "death", with_life(view, _life(comparison) + _SAFE_LIFE))
    elif effects.changes_board() and not effects.gives_armor() and after.win - before.win >= _WIN:
        text = f"This move alone lifts your chance to win from {percent(before.win)} to {percent(after.win)}."
        yield Reason(text, "fight", with_harmless_opponent(view))


def against_levelling(comparison: Comparison) -> Iterator[Reason]:
    """Yields what levelling would cost in the next fight, if the runner-up levels."""
    view, ours = comparison.view, comparison.best.forecast
    theirs = comparison.runner_up and comparison.runner_up.forecast
    if not (ours and theirs and comparison.instead and comparison.instead.kind == "upgrade" and next_rival(view)):
        return
    if theirs.lethal_taken - ours.lethal_taken >= _DEATH:
        levelled, now = percent(theirs.lethal_taken), percent(ours.lethal_taken)
        text = f"You die in this fight {levelled} of the time if you level, and {now} this way."
        yield Reason(text, "death", with_life(view, _life(comparison) + _SAFE_LIFE))
    elif ours.win - theirs.win >= _WIN:
        text = f"You win this fight {percent(ours.win)} of the time this way, and {percent(theirs.win)} if you level."
        yield Reason(text, "fight", with_harmless_opponent(view))


def for_levelling(comparison: Comparison) -> Iterator[Reason]:
    """Yields the possible reasons to upgrade the Tavern now."""
    view, life, tier = comparison.view, _life(comparison), comparison.view.us.tier
    ours, theirs = comparison.best.forecast, comparison.runner_up and comparison.runner_up.forecast
    if life >= _HEALTHY:
        text = f"At {life} Health you can afford to level"
        if ours and theirs and theirs.win - ours.win >= _WIN:
            text += f", though your chance to win this fight falls from {percent(theirs.win)} to {percent(ours.win)}"
        yield Reason(f"{text}.", "health", with_life(view, _NEAR_DEATH))
    living = [rival for rival in view.rivals if rival.health > 0]
    ahead = sum(rival.tier > tier for rival in living)
    if 2 * ahead >= len(living) > 1:
        level = tuple(replace(rival, tier=min(rival.tier, tier)) for rival in view.rivals)
        text = f"{spelled(ahead).capitalize()} of your {spelled(len(living))} rivals are above tier {tier} already."
        yield Reason(text, "rivals", replace(view, rivals=level))
    if (rival := next_rival(view)) and rival.health <= 0:
        alive = tuple(replace(other, health=life, place=None) if other is rival else other for other in view.rivals)
        yield Reason("You fight a ghost next, so this is a safe turn to level.", "ghost", replace(view, rivals=alive))
    if view.upgrade_cost is not None and view.gold - view.upgrade_cost >= 3:
        text = f"The upgrade is down to {view.upgrade_cost} Gold, which leaves you {view.gold - view.upgrade_cost}."
        yield Reason(text, "price", replace(view, upgrade_cost=view.gold))
    for slot in slots(view, "hand"):
        card, facts = card_at(view, slot), comparison.rules.facts(card_at(view, slot).card)
        if facts and facts.health and (card.golden or facts.is_golden) and tier < 5:
            text = f"Your golden {comparison.name(card)} will then Discover a tier {tier + 2} minion."
            yield Reason(text, "reward", changed(view, lambda card: without_text(card, comparison.rules), slot))
