"""The tavern's buttons, which carry its prices."""

from hearthstone.enums import CardType, GameTag, Zone

from controller.game.entities import Entities, Entity
from sim.view import ActionKind

BUY_BUTTON_CARD = 2442
_PREFIXES: dict[str, ActionKind] = {
    "TB_BaconShop_DragBuy": "buy",
    "TB_BaconShop_DragSell": "sell",
    "TB_BaconShop_8p_Reroll_Button": "refresh",
    "TB_BaconShop_1p_Reroll_Button": "refresh",
    "TB_BaconShopLockAll_Button": "freeze",
    "TB_BaconShopTechUp": "upgrade",
    "BG36_Button_DarkGift": "dark_gift",
}


def button_kind(entity: Entity) -> ActionKind | None:
    return next((kind for prefix, kind in _PREFIXES.items() if entity.card.startswith(prefix)), None)


class Buttons:
    """The tavern's current buttons. Stale ones stay in play, so the newest of each kind counts."""

    def __init__(self, entities: Entities) -> None:
        self._newest: dict[tuple[ActionKind, int], Entity] = {}
        for entity in sorted(entities.held(entities.us, Zone.PLAY), key=lambda entity: entity.id):
            if kind := button_kind(entity):
                self._newest[kind, entity[BUY_BUTTON_CARD] if kind == "buy" else 0] = entity

    def get(self, kind: ActionKind) -> Entity | None:
        return self._newest.get((kind, 0))

    def price(self, card: Entity) -> int | None:
        """Returns a shop card's price. Some discounts show only on its own button, and older clients share one."""
        own, shared = self._newest.get(("buy", card.id)), self.get("buy")
        if own:
            return own[GameTag.COST]
        if card.type != CardType.MINION:
            return card[GameTag.COST]
        # A button whose link has not been logged yet may not have its price either.
        return shared.tags.get(GameTag.COST) if shared else None

    def costs_health(self, card: Entity) -> bool:
        """Returns whether a shop card is paid for in Health. A spell says so itself, and a minion's button does."""
        own = self._newest.get(("buy", card.id))
        return bool(card[GameTag.BACON_COSTS_HEALTH_TO_BUY] or (own and own[GameTag.CARD_ALTERNATE_COST]))
