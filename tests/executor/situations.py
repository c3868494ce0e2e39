"""A game for each kind of gesture that a move can need."""

from functools import cache

from hearthstone.enums import CardType, GameTag
from msgspec.structs import replace

from daemon.demo import SEAT
from sim import Action, Card, Game, catalog

MORCHIE = "BG34_HERO_004"


def placed(view, action):
    """A minion's play with its gap named: the left end, where that is no merge."""
    if action.kind != "play" or (card := catalog()[view.us.hand[action.index].card]).type != CardType.MINION:
        return action
    if card.tag(GameTag.MAGNETIC):
        return action if action.target else replace(action, position=len(view.us.board))
    return replace(action, position=0)


def shape(view, action):
    """What kind of gesture a move needs."""
    words = [action.kind]
    if action.kind == "play":
        card = catalog()[view.us.hand[action.index].card]
        merge = card.tag(GameTag.MAGNETIC) and action.target
        words.append("spell" if card.type != CardType.MINION else "merge" if merge else "minion")
    elif action.kind == "choose":
        words.append("nothing" if action.index is None else view.choice.kind)
    elif action.kind == "hero_power" and action.index:
        words.append("second")
    return " ".join(words + ["half"] * (action.option is not None) + ([action.target.zone] if action.target else []))


SHAPES = [
    "play minion board",
    "play minion half",
    "play minion half board",
    "play merge board",
    "play spell",
    "play spell board",
    "play spell shop",
    "play spell half",
    "play spell half board",
    "activate",
    "activate board",
    "activate hand",
    "hero_power",
    "hero_power board",
    "hero_power shop",
    "hero_power second",
    "choose discover",
    "choose trinket",
    "choose dark_gift",
    "choose timewarp",
    "choose nothing",
]


@cache
def find_situations():
    """For each rarer gesture, a simulated game in which it is legal."""
    found = {}
    for seed in range(300):
        game = Game(seed=seed)
        if "choose timewarp" not in found:
            view = game.view(SEAT)
            game = Game.from_view(replace(view, choice=replace(view.choice, cards=(Card(card=MORCHIE),))), seed)
        while (view := game.view(SEAT)).phase != "over":
            for action in reversed(view.legal):
                if (name := shape(view, action)) not in found:
                    found[name] = game.clone(), placed(view, action)
            game.step(SEAT, game.bot_action(SEAT))
            game.bots_until(SEAT)
        if found.keys() >= set(SHAPES) - {"hero_power second"}:
            break
    view = found["hero_power"][0].view(SEAT)
    two_powers = replace(view, us=replace(view.us, hero_powers=view.us.hero_powers[:1] * 2))
    found["hero_power second"] = Game.from_view(two_powers), Action(kind="hero_power", index=1)
    return found
