"""Plays one seat of a simulated match, and yields its Power.log piece by piece."""

from collections.abc import Callable, Iterator
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from daemon.demo.client import Client
from sim import Action, Game, Rules, Scene, View, default_rules

SEAT = 0
MOVE_SECONDS, FIGHT_SECONDS = 2.0, 4.0
_WITH_AURAS = ("spell_attack", "spell_health", "elemental_attack", "elemental_health")
_ROOM = 1_000_000


class LogChunk(Struct, frozen=True):
    """The next piece of the log, and how long a viewer should have to take it in."""

    text: bytes
    seconds: float
    # The simulator's View and the scripted bot's answer to it, if the piece ends at an open decision.
    view: View | None = None
    played: Action | None = None
    # The simulator's Scene, if the piece ends as a fight begins.
    fight: Scene | None = None


def _with_totals(view: View, rules: Rules) -> View:
    """Returns the View with auras included in the spell and Elemental bonuses, as a client counts them."""
    ceiling = dict.fromkeys(_WITH_AURAS, _ROOM)
    probe = replace(view, us=replace(view.us, counters=view.us.counters | ceiling, logged=True), rivals=(), choice=None)
    # Reading a logged side takes the auras out, which tells how much they are.
    left = Game.from_view(probe, 0, rules).view(view.seat).us.counters
    totals = {name: view.us.counters.get(name, 0) + _ROOM - left.get(name, 0) for name in ceiling}
    return replace(view, us=replace(view.us, counters=view.us.counters | totals))


def logged_match(game: Game, seed: int, choose: Callable[[], Action | None] = lambda: None) -> Iterator[LogChunk]:
    """Plays `game` until our seat has its place, and yields its log.

    `seed` tells this match from others in the ledger. `choose` is called for each move, after that move's chunk has
    been handled. If it returns None, the scripted bot moves.
    """
    rules = default_rules().at(game.view(SEAT).patch)
    client = Client(SEAT, seed, datetime.now(), rules)
    while (view := game.view(SEAT)).phase != "over":
        client.open_decision(_with_totals(view, rules))
        action = game.bot_action(SEAT)
        yield LogChunk(client.log.take(MOVE_SECONDS), MOVE_SECONDS, view, action)
        action = choose() or action
        if action.kind != "end_turn":
            game.step(SEAT, action)
            client.act(view, action, _with_totals(game.view(SEAT), rules))
            game.bots_until(SEAT)
            continue
        with game.traced() as round_steps:
            game.step(SEAT, action)
            game.bots_until(SEAT)
        if fight := game.last_fight(SEAT):
            steps = [step for step in round_steps if step.seat in (SEAT, fight.opponent)]
            # A client is told more than a player sees, such as the opponent's hand.
            sides = {seen.seat: _with_totals(seen, rules).us for step in steps for seen in step.views or ()}
            client.begin_fight(replace(fight.scene, us=sides[SEAT], them=sides[fight.opponent]), fight.opponent)
            yield LogChunk(client.log.take(FIGHT_SECONDS), FIGHT_SECONDS, fight=fight.scene)
            client.show_attacks(steps)
            client.end_fight(fight.result, fight.damage)
    client.end_match(view)
    yield LogChunk(client.log.take(0), 0)
