"""Lessons for the player: where their real turns differ steadily from the planner's, and what that costs.

The planner replays each real turn from the View that began it. A steady difference is then given to a simulated player,
and the lesson that undoes it is verified like any other.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from policy.evaluation.sequential import Tally
from policy.playbook.arena import PlaybookArena
from policy.playbook.beliefs import Beliefs
from policy.playbook.book import Playbook
from policy.playbook.lessons import Lesson, LessonVerdict
from policy.playbook.readings import AT, Trace, Turn, Vector, bias_towards, changes
from policy.playbook.reflection import SITUATIONS, with_strength
from policy.playbook.search import Effort
from policy.playbook.trials import Baseline, SeedSource, verified
from sim import Game, Rules, Side, TapsterError, View
from sim.lookahead import ValueBias, ValueNet, read_features
from sim.view import Result

__all__ = ["RealGame", "RealTurn", "readable"]

# For each lever, the words for less and for more of it than the planner, and its unit.
_HABITS = {
    "tier": ("upgrade later than", "upgrade sooner than", "upgrades"),
    "minions": ("keep a smaller board than", "keep a wider board than", "minions"),
    "held": ("hold fewer minions in hand than", "hold more minions in hand than", "minions"),
    "pairs": ("keep fewer pairs than", "keep more pairs than", "pairs"),
    "frozen": ("freeze less than", "freeze more than", "freezes"),
    "rolls": ("refresh less than", "refresh more than", "refreshes"),
    "gifts": ("spend Dark Gifts sooner than", "save Dark Gifts longer than", "Dark Gifts"),
}
# A habit shows on this many turns of this many games, and by this many standard errors.
_FEWEST_TURNS, _FEWEST_GAMES, _STEADY = 12, 3, 3.0
_LATEST_TURNS, _IMITATED_TURNS = 300, 60


class RealTurn(NamedTuple):
    # As its first move was made.
    view: View
    moves: tuple[str, ...]
    result: Result | None = None
    foe: Side | None = None


class RealGame(NamedTuple):
    turns: tuple[RealTurn, ...]
    place: int | None


def trace_of(game: RealGame, beliefs: Beliefs, rules: Rules) -> Trace:
    turns = []
    for real in game.turns:
        turn = beliefs.read_view(real.view, rules)
        turn.moves = Counter(real.moves)
        if real.result:
            turn.fought(
                real.result, real.foe, real is game.turns[-1] and real.result == "loss" and (game.place or 1) > 1
            )
        turns.append(turn)
    return Trace(turns, game.place)


class _Compared(NamedTuple):
    game: int
    view: View
    turn: Turn
    # What the player's turn did to each reading.
    theirs: Vector


def _at_first_seat(view: View) -> View:
    def swapped(seat: int) -> int:
        return {0: view.seat, view.seat: 0}.get(seat, seat)

    rivals = tuple(replace(rival, seat=swapped(rival.seat)) for rival in view.rivals)
    opponent = None if view.next_opponent is None else swapped(view.next_opponent)
    return replace(view, seat=0, rivals=rivals, next_opponent=opponent)


def _planned(one: _Compared, value_net: ValueNet, biases: Sequence[ValueBias] = ()) -> Vector:
    game = Game.from_view(_at_first_seat(one.view), one.game, value_net.rules)
    moves = Counter[str](move.kind for move in value_net.play_turn(game, biases))
    after = np.append(read_features(game, 0), one.turn.readings[AT["turn"] :])
    # A seat that died has nothing left to compare.
    return one.theirs if game.place(0) else changes(Turn(one.turn.readings, one.turn.clues, moves), after)


class Habit(NamedTuple):
    # What makes the planner play so.
    bias: Lesson
    words: str

    @property
    def cure(self) -> Lesson:
        return with_strength(self.bias, -self.bias.strength)


def find_habits(games: Sequence[RealGame], beliefs: Beliefs, arena: PlaybookArena) -> Iterator[Habit]:
    """The steadiest first, and one for each lever."""
    compared = []
    for number, game in enumerate(games):
        turns = trace_of(game, beliefs, arena.value_net.rules).turns
        for real, turn, after in zip(game.turns, turns, turns[1:], strict=False):
            if after.number == turn.number + 1 > 1:
                compared.append(_Compared(number, real.view, turn, changes(turn, after.readings)))
    compared, ours = compared[-_LATEST_TURNS:], []
    for one in compared:
        arena.check_time()
        ours.append(_planned(one, arena.value_net))
    found = []
    for when in SITUATIONS:
        inside = [at for at, one in enumerate(compared) if all(clause.holds(one.turn.readings) for clause in when)]
        if len(inside) >= _FEWEST_TURNS and len({compared[at].game for at in inside}) >= _FEWEST_GAMES:
            gaps = np.array([compared[at].theirs - ours[at] for at in inside])
            steadiness = gaps.mean(axis=0) * math.sqrt(len(gaps)) / (gaps.std(axis=0) + 0.05)
            found += [(float(steadiness[AT[name]]), name, when, inside, gaps[:, AT[name]].mean()) for name in _HABITS]
    done = set()
    for steady, name, when, inside, gap in sorted(found, key=lambda one: -abs(one[0])):
        if abs(steady) >= _STEADY and name not in done:
            done.add(name)
            sample = [compared[at] for at in inside[-_IMITATED_TURNS:]]
            biases = [with_strength(Lesson(when, name, 1), size if gap > 0 else -size) for size in (1, 2, 3)]
            bias = min(biases, key=lambda bias: _unlikeness(bias, sample, arena))
            less, more, unit = _HABITS[name]
            deed = f"{more if gap > 0 else less} the advisor {bias.condition()}"
            yield Habit(bias, f"You {deed}: {gap:+.2f} {unit} a turn, over {len(inside)} of your turns.")


def _unlikeness(bias: Lesson, sample: Sequence[_Compared], arena: PlaybookArena) -> float:
    arena.check_time()
    biases = [bias_towards(bias.favour, bias.units)]
    return abs(
        float(np.mean([(one.theirs - _planned(one, arena.value_net, biases))[AT[bias.favour]] for one in sample]))
    )


def priced(habit: Habit, book: Playbook, arena: PlaybookArena, deals: SeedSource, effort: Effort) -> LessonVerdict:
    """What a simulated player with the habit gains by the lesson that undoes it. A pending trial goes on."""
    bias, lesson = habit.bias, habit.cure
    verdict = next((one for one in book.pending if one.habit and one.lesson == lesson), None)
    with arena.with_quirk(lambda turn: [bias_towards(bias.favour, bias.units)] if bias.applies(turn.readings) else []):
        if verdict is None:
            same = Tally.of(Baseline(book, arena, deals).gains(lesson, 0, effort.batch * effort.batches))
            verdict = LessonVerdict(lesson=lesson, source="your games", passed=False, same=same)
        return verified(replace(verdict, habit=habit.words), Baseline(book, arena, deals), effort.fresh)


def readable(game: RealGame, rules: Rules) -> RealGame:
    """Without the turns that the simulator cannot load."""
    turns = []
    for turn in game.turns:
        try:
            Game.from_view(turn.view, 0, rules)
        except TapsterError:
            continue
        turns.append(turn)
    return RealGame(tuple(turns), game.place)
