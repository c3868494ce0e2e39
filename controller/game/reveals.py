"""Adds to a fight's Scene what only the fight shows: minions summoned from the opponent's hand or by a hero power."""

from hearthstone.enums import CardType, GameTag, Zone
from msgspec.structs import replace

from controller.game.announced import NamedEntities
from controller.game.cards import to_card
from controller.game.entities import FULL_BOARD, Entity
from controller.game.memory import LOCK_AND_LOAD
from sim import Scene, Side

# It summons a minion at random. What the other powers summon follows from the Scene.
_EMBRACE_YOUR_RAGE = "TB_BaconShop_HP_103"


class Reveals:
    """A fight's Scene, made as the fight begins, and as each such minion has since changed it."""

    def __init__(self, entities: NamedEntities, scene: Scene, opponent: int | None) -> None:
        self._entities, self.opponent = entities, opponent
        self.revisions = 0
        # The entities made since the last block began or ended.
        self.made: list[Entity] = []
        # By the entity that changed it.
        self._scenes = {0: scene}
        hand = entities.held(entities.innkeeper, Zone.HAND, CardType.MINION)
        self._hidden = {card.id: to_card(entities, card) for card in hand}

    def scene(self, shown: int | None = None) -> Scene:
        """Returns the Scene with the minions revealed up to the entity `shown`, or with all of them."""
        return self._scenes[max(entity for entity in self._scenes if shown is None or entity <= shown)]

    def revise(self) -> Scene | None:
        """Takes in the minions made and the names learnt since the last call. Returns the Scene if they change it."""
        before, named = self.scene(), self._entities.named
        for made in self.made:
            if made.type == CardType.MINION and made[GameTag.ZONE] == Zone.PLAY:
                self._see(made)
        self.made.clear()
        if self._entities.knows_names:
            self._scenes = {
                at: replace(one, us=named(one.us), them=named(one.them)) for at, one in self._scenes.items()
            }
        if self.scene() == before:
            return None
        self.revisions += 1
        return self.scene()

    def _see(self, summoned: Entity) -> None:
        before = self.scene()
        if summoned[GameTag.CONTROLLER] == self._entities.us[GameTag.CONTROLLER]:
            after = replace(before, us=self._with_random_summon(before.us, summoned))
        else:
            them = self._with_hand_card(self._with_fired_minion(before.them, summoned), summoned)
            after = replace(before, them=self._with_random_summon(them, summoned))
        if after != before:
            self._scenes[summoned.id] = after

    def _with_hand_card(self, side: Side, summoned: Entity) -> Side:
        sources = summoned[GameTag.CREATOR], summoned[GameTag.COPIED_FROM_ENTITY_ID]
        return replace(side, hand=(*side.hand, *(self._hidden.pop(id) for id in sources if id in self._hidden)))

    def _with_fired_minion(self, side: Side, summoned: Entity) -> Side:
        if self._entities[summoned[GameTag.CREATOR]].card != LOCK_AND_LOAD:
            return side
        fired = to_card(self._entities, summoned)
        powers = (replace(p, held=(*p.held, fired)) if p.card == LOCK_AND_LOAD else p for p in side.hero_powers)
        uncertain = tuple(card for card in side.uncertain if card != LOCK_AND_LOAD)
        return replace(side, hero_powers=tuple(powers), uncertain=uncertain)

    def _with_random_summon(self, side: Side, summoned: Entity) -> Side:
        """Puts a minion that Embrace Your Rage summoned on the board, and disarms the power."""
        if self._entities[summoned[GameTag.CREATOR]].card != _EMBRACE_YOUR_RAGE or len(side.board) >= FULL_BOARD:
            return side
        powers = (replace(p, used=False) if p.card == _EMBRACE_YOUR_RAGE else p for p in side.hero_powers)
        return replace(side, board=(*side.board, to_card(self._entities, summoned)), hero_powers=tuple(powers))
