"""What a fight shows that its Scene could not hold: minions summoned from the opponent's hand, or by a hero power."""

from hearthstone.enums import CardType, GameTag, Zone
from msgspec.structs import replace

from controller.game.cards import to_card
from controller.game.entities import FULL_BOARD, Entities, Entity
from sim import Scene, Side

# It fires a minion that was picked in the shop, out of our sight.
_LOCK_AND_LOAD = "BG22_HERO_000p_Alt"
# It summons a minion at random. What the other powers summon follows from the Scene.
_EMBRACE_YOUR_RAGE = "TB_BaconShop_HP_103"


class Reveals:
    """Made as the fight begins. `scene` gains each such minion once it has been summoned."""

    def __init__(self, entities: Entities, scene: Scene) -> None:
        self._entities, self.scene = entities, scene
        hand = entities.held(entities.innkeeper, Zone.HAND, CardType.MINION)
        self._hidden = {card.id: to_card(entities, card) for card in hand}

    def see(self, made: Entity) -> bool:
        """Takes a new entity, and returns whether it changes the Scene."""
        if made.type != CardType.MINION or made[GameTag.ZONE] != Zone.PLAY:
            return False
        before = self.scene
        if made[GameTag.CONTROLLER] == self._entities.us[GameTag.CONTROLLER]:
            self.scene = replace(before, us=self._with_random_summon(before.us, made))
        else:
            them = self._with_hand_card(self._with_fired_minion(before.them, made), made)
            self.scene = replace(before, them=self._with_random_summon(them, made))
        return self.scene != before

    def _with_hand_card(self, side: Side, summoned: Entity) -> Side:
        sources = summoned[GameTag.CREATOR], summoned[GameTag.COPIED_FROM_ENTITY_ID]
        return replace(side, hand=(*side.hand, *(self._hidden.pop(id) for id in sources if id in self._hidden)))

    def _with_fired_minion(self, side: Side, summoned: Entity) -> Side:
        if self._entities[summoned[GameTag.CREATOR]].card != _LOCK_AND_LOAD:
            return side
        fired = to_card(self._entities, summoned)
        powers = (replace(p, held=(*p.held, fired)) if p.card == _LOCK_AND_LOAD else p for p in side.hero_powers)
        return replace(side, hero_powers=tuple(powers))

    def _with_random_summon(self, side: Side, summoned: Entity) -> Side:
        """The minion stands on the board, and the power is no longer armed."""
        if self._entities[summoned[GameTag.CREATOR]].card != _EMBRACE_YOUR_RAGE or len(side.board) >= FULL_BOARD:
            return side
        powers = (replace(p, used=False) if p.card == _EMBRACE_YOUR_RAGE else p for p in side.hero_powers)
        return replace(side, board=(*side.board, to_card(self._entities, summoned)), hero_powers=tuple(powers))
