"""Tracks one fight, from the moment when it begins to its result."""

from hearthstone.enums import CardType, GameTag
from msgspec.structs import replace

from controller.game.cards import hero_id
from controller.game.entities import FULL_BOARD, Entities, Entity
from controller.game.lobby import leaderboard, players_alive, seat_of
from controller.game.sides import side
from sim import Scene
from sim.view import Result

# On the game entity while the two sides are being set up.
SETTING_UP = 2022


class FightTracker:
    def __init__(self, entities: Entities, turn: int) -> None:
        self._entities = entities
        self.turn = turn
        self.opponent: int | None = None
        self.enemy_arrived = False
        self.begun = False
        self._result: Result | None = None
        self.damage: int | None = None
        self.struck: Entity | None = None

    def begin(self, started: bool) -> Scene | None:
        """Returns the fight's Scene, or None if the record has lost packets and so left dead minions on the boards."""
        entities, self.begun = self._entities, True
        enemy = entities[entities.innkeeper[GameTag.HERO_ENTITY]]
        player_id = entities.innkeeper[GameTag.BACON_CURRENT_COMBAT_PLAYER_ID] or enemy[GameTag.PLAYER_ID]
        self.opponent = seat_of(player_id or entities.us[GameTag.NEXT_OPPONENT_PLAYER_ID])
        rivals = leaderboard(entities)
        us, them = side(entities, entities.us, started), side(entities, entities.innkeeper, started)
        if max(len(us.board), len(them.board)) > FULL_BOARD:
            return None
        if self.opponent in rivals and rivals[self.opponent].health <= 0:
            # A ghost wears Kel'Thuzad's face, but is the dead player.
            them = replace(them, hero=hero_id(rivals[self.opponent]), health=0, armor=0)
        return Scene(us=us, them=them, turn=self.turn, alive=players_alive(entities))

    def attack(self, attacker: Entity) -> None:
        """Notes the result if a hero is attacking, as the winner's does.

        Damage from other sources is not the fight's.
        """
        if attacker.type == CardType.HERO:
            entities = self._entities
            won = attacker[GameTag.CONTROLLER] == entities.us[GameTag.CONTROLLER]
            self._result = "win" if won else "loss"
            self.struck = entities[(entities.innkeeper if won else entities.us)[GameTag.HERO_ENTITY]]

    def outcome(self, ran_out: bool) -> tuple[Result, int | None] | None:
        """Returns the result and damage, if known.

        `ran_out` says that the log shows the end, so that no winner is a tie.
        """
        if self._result:
            return self._result, self.damage
        if not (ran_out and self.enemy_arrived):
            return None
        # With no blow struck, only this flag tells a win from a tie.
        return ("win", None) if self._entities.us[GameTag.BACON_WON_LAST_COMBAT] else ("tie", 0)
