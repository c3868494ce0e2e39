"""Records the boards at each attack of a fight, as its packets pass."""

from hearthstone.enums import CardType, GameTag, Zone
from msgspec.structs import replace

from controller.game.cards import to_card
from controller.game.entities import Entities, Entity
from controller.steps.activity import Activity
from controller.steps.recording import LoggedFight
from sim import Card, Scene, Side
from sim.catalog import KEYWORD_TAGS
from sim.replay import Figure, Frame
from sim.view import Result

_RESULTS = {"win": 1, "tie": 0, "loss": -1}
_DAMAGE_CAP, _CAP_IS_ON = 2089, 3403


class FightRecorder:
    def __init__(self, entities: Entities, activity: Activity, scene: Scene) -> None:
        self._entities, self._activity = entities, activity
        self._frames: list[Frame] = []
        self._actors: list[tuple[str, ...]] = []
        self._stopped = False
        game, enemy = entities.game, entities.innkeeper
        self._cap = game[_DAMAGE_CAP] if game.tags.get(_CAP_IS_ON, 1) else 0
        hand = [card for card in entities.held(enemy, Zone.HAND) if card.type != CardType.HERO]
        secrets = [card for card in entities.held(enemy, Zone.SECRET) if card[GameTag.SECRET]]
        hidden = [tuple(to_card(entities, card) for card in row) for row in (hand, secrets)]
        them = replace(scene.them, hand=hidden[0], effects=scene.them.effects + hidden[1])
        self._scene = replace(scene, them=them)
        activity.take()

    def load_powers(self, revealed: Side) -> None:
        """Takes the minions that the opponent's powers turned out to hold."""
        them = self._scene.them
        pairs = zip(them.hero_powers, revealed.hero_powers, strict=True)
        powers = tuple(replace(power, held=shown.held) for power, shown in pairs)
        self._scene = replace(self._scene, them=replace(them, hero_powers=powers))

    def attack(self, attacker: Entity, target: Entity) -> None:
        if attacker.type == CardType.HERO:
            self.stop()
        elif not self._stopped:
            rows = self._rows()
            side = int(attacker[GameTag.CONTROLLER] != self._entities.us[GameTag.CONTROLLER])
            places = {minion.id: place for row in rows for place, minion in enumerate(row)}
            self._add_frame(
                {"side": side, "attacker": places.get(attacker.id, -1), "target": places.get(target.id, -1)}
            )

    def stop(self) -> None:
        """Records the last frame, before the game clears the table."""
        if not self._stopped:
            self._add_frame({})
            self._stopped = True

    def finish(self, result: Result, damage: int | None) -> LoggedFight:
        self.stop()
        figures = self._frames[-1].figures
        figures["result"] = _RESULTS[result]
        if damage is not None:
            figures["damage"] = damage
        frames, actors = tuple(self._frames), tuple(self._actors)
        return LoggedFight(scene=self._scene, frames=frames, actors=actors, damage_cap=self._cap or None)

    def _rows(self) -> list[list[Entity]]:
        boards = map(self._entities.board, (self._entities.us, self._entities.innkeeper))
        return [[one for one in board if one.health > 0 and not one[GameTag.TO_BE_DESTROYED]] for board in boards]

    def _add_frame(self, figures: dict[Figure, int]) -> None:
        actors, made = self._activity.take()
        ours, theirs = (tuple(map(_as_card, row)) for row in self._rows())
        cards = tuple(entity.card for entity in made if entity.card)
        self._frames.append(Frame(rows={"board": ours, "enemy": theirs}, figures=figures, made=cards))
        self._actors.append(actors)


def _as_card(minion: Entity) -> Card:
    keywords = tuple(keyword for keyword, tag in KEYWORD_TAGS.items() if minion.tags.get(tag))
    return Card(card=minion.card, attack=minion[GameTag.ATK], health=minion.health, keywords=keywords, entity=minion.id)
