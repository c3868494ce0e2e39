"""A game to practise in: one seat is the player's, moves can be taken back, and all is kept for a review."""

import random
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

import ledger
from daemon.replay import load_case
from daemon.review import Decision, PlayedGame
from policy import Agent
from policy.ordering import believed_opponents
from policy.playbook.habits import Drill
from sim import Action, Fight, Game, Rival, Rules, TapsterError, View
from sim.table import Table

__all__ = ["PracticeGame", "drill_position"]


class _Moment(NamedTuple):
    """The game before a move, and how many decisions and fights lay behind it."""

    game: Game
    decisions: int
    fights: int


class PracticeGame:
    """`rivals` plays the other seats, or with None the scripted bot. With `start`, the game goes on from that View."""

    def __init__(self, seed: int, rules: Rules, rivals: Agent | None, start: View | None = None) -> None:
        self.rules, self._start = rules.at(start.patch) if start else rules, start
        self._seat = start.seat if start else 0
        self._table = Table(seed, self.rules, rivals, (self._seat,))
        if start:
            self._table.game = Game.from_view(replace(start, rivals=_caught_up(start, seed, self.rules)), seed, rules)
        self._table.next_seat()
        self._past: list[_Moment] = []
        self._decisions: list[Decision] = []
        self._fights: list[Fight] = []

    def view(self, locale: str = "enUS") -> View:
        view = self._table.game.view(self._seat)
        return replace(view, locale=locale, rivals=tuple(map(self._as_seen, view.rivals)))

    def _as_seen(self, rival: Rival) -> Rival:
        """A board that was made up for a rival stays hidden until the player has fought it."""
        if self._start is None or (rival.last_seen_turn or 0) >= self._start.turn:
            return rival
        known = next((one for one in self._start.rivals if one.seat == rival.seat), Rival(seat=rival.seat))
        return replace(rival, last_seen=known.last_seen, last_seen_turn=known.last_seen_turn)

    def make(self, move: Action, locale: str = "enUS") -> Fight | None:
        """Returns the fight, if the move ended the turn. An illegal move raises TapsterError and changes nothing."""
        game, before = self._table.game, self.view(locale)
        moment = _Moment(game.clone(), len(self._decisions), len(self._fights))
        game.step(self._seat, move)
        self._table.next_seat()
        self._past.append(moment)
        if before.phase != "recruit":
            return None
        self._decisions.append(Decision.of(before, move))
        fight = game.last_fight(self._seat)
        if not (fight and fight.scene.turn == before.turn):
            return None
        self._fights.append(fight)
        return fight

    def undo(self) -> bool:
        """Takes the last move back, with the fight that followed it. False if there is none."""
        if not self._past:
            return False
        self._table.game, decisions, fights = self._past.pop()
        del self._decisions[decisions:], self._fights[fights:]
        return True

    def played(self) -> PlayedGame:
        """The game so far."""
        view = self.view()
        fights = (
            ledger.RecordedFight(
                turn=one.scene.turn, result=one.result, damage=one.damage, opponent=one.opponent, scene=one.scene
            )
            for one in self._fights
        )
        return PlayedGame(
            match=None,
            hero=view.us.hero,
            place=self._table.game.place(self._seat),
            patch=self.rules.patch,
            decisions=tuple(self._decisions),
            fights=tuple(fights),
        )


def _caught_up(view: View, seed: int, rules: Rules) -> tuple[Rival, ...]:
    """Each living rival with a board that it may have had last turn. One seen long ago, or never, would be no match."""
    game, rng = Game.from_view(view, seed, rules), random.Random(seed)

    def caught_up(rival: Rival) -> Rival:
        if rival.health <= 0 or view.turn <= 1 or rival.last_seen_turn == view.turn - 1:
            return rival
        believed = believed_opponents(replace(view, turn=view.turn - 1, next_opponent=rival.seat))
        side = rival.last_seen or replace(game.view(rival.seat).us, hand=())
        return replace(rival, last_seen=replace(side, board=rng.choice(believed).board))

    return tuple(map(caught_up, view.rivals))


def drill_position(home: Path, drill: Drill) -> View:
    """Load the position of a drill, as the player saw it."""
    with ledger.Ledger(home) as opened:
        case = load_case(opened, drill.match)
    for move in case.recording.moves[drill.move : drill.move + 1]:
        if move.before.turn == drill.turn:
            return replace(move.before, patch=case.patch)
    raise TapsterError(f"Match {drill.match} no longer has that position. The next night chooses new ones.")
