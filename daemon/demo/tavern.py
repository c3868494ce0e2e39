"""Logs the recruit phase: the rows of cards, the buttons, and the options that say what is legal."""

from collections.abc import Sequence

from hearthstone.enums import CardType

from daemon.demo.power_log import GAME, PLAYER, LoggedOption, PowerLog, Tags
from daemon.demo.rows import ZoneRow, undead_bonus
from sim import Action, Counter, Side, Spot, View

MINION_PRICE, DARK_GIFT_PRICE = 3, 3
BUY_BUTTON_CARD = "2442"
IN_TIMEWARP = "BACON_ALT_TAVERN_IN_PROGRESS"
NO_GOLD = "REQ_ENOUGH_MANA"


class Tavern:
    def __init__(self, log: PowerLog, player: int, bob: int) -> None:
        self._log = log
        self._player = player
        self.shop = ZoneRow(log, bob, "PLAY")
        self.board = ZoneRow(log, player, "PLAY")
        self.hand = ZoneRow(log, player, "HAND")
        self.powers = ZoneRow(log, player, "PLAY", numbered=False)
        self._buttons: dict[str, int] = {}
        self._buy_buttons: dict[int, int] = {}
        self._options: list[LoggedOption] = []
        # Each legal move's option number, by kind and index.
        self._numbers: dict[tuple[str, int | None], int] = {}

    def show(self, view: View) -> None:
        self.show_warband(view.us)
        self.shop.show(view.shop)
        self.powers.show(view.us.hero_powers)
        self._show_buy_buttons(view)
        self._button("sell", "TB_BaconShop_DragSell", 0, "MOVE_MINION_HOVER_TARGET")
        self._button("freeze", "TB_BaconShopLockAll_Button", 0)
        self._button("refresh", "TB_BaconShop_8p_Reroll_Button", view.refresh_cost)
        upgrade = None if view.upgrade_cost is None else f"TB_BaconShopTechUp0{view.us.tier + 1}_Button"
        self._button("upgrade", upgrade, view.upgrade_cost or 0)
        if view.dark_gifts_left or "dark_gift" in self._buttons:
            self._button("dark_gift", "BG36_Button_DarkGift", DARK_GIFT_PRICE)
            pressed = view.us.counters.get(Counter.DARK_GIFTS_THIS_TURN, 0)
            uses = {"TAG_SCRIPT_DATA_NUM_2": view.dark_gifts_left, "EXHAUSTED": pressed}
            self._log.set(self._buttons["dark_gift"], uses)
        self._show_gold(view)

    def show_warband(self, side: Side) -> None:
        self._log.spell_bonus = side.counters.get(Counter.SPELL_ATTACK, 0), side.counters.get(Counter.SPELL_HEALTH, 0)
        self.hand.show(side.hand, undead_bonus(side))
        self.board.show(side.board, undead_bonus(side))

    def _show_gold(self, view: View) -> None:
        """Logs the player's Gold. In the Timewarp the same tags hold Chronum."""
        log, full = self._log, min(view.turn + 2, 10)
        in_timewarp = view.choice is not None and view.choice.kind == "timewarp"
        if not (in_timewarp and log.tags[GAME].get(IN_TIMEWARP)):
            used = min(max(full - view.gold, 0), view.us.counters.get(Counter.GOLD_SPENT_THIS_TURN, 0))
            extra = max(view.gold - full, 0)
            log.set(GAME, {IN_TIMEWARP: 0})
            log.set(PLAYER, {"RESOURCES": view.gold + used - extra, "RESOURCES_USED": used, "TEMP_RESOURCES": extra})
        if in_timewarp:
            chronum = view.us.counters.get(Counter.CHRONUM, 0)
            if not log.tags[GAME].get(IN_TIMEWARP):
                log.set(GAME, {IN_TIMEWARP: 1})
                log.set(PLAYER, {"RESOURCES": chronum, "BACON_ALT_TAVERN_COIN": chronum, "TEMP_RESOURCES": 0})
            log.set(PLAYER, {"RESOURCES_USED": int(log.tags[PLAYER].get("RESOURCES", 0)) - chronum})

    def close(self) -> None:
        """Clears Bob's side of the table for a fight."""
        self.shop.show(())
        for button in self._buy_buttons.values():
            self._log.set(button, {"ZONE": "REMOVEDFROMGAME"})
        self._buy_buttons = {}

    def offer(self, view: View) -> None:
        """Logs the options, with the legal ones first as a client has them."""
        legal: dict[tuple[str, int | None], list[Action]] = {}
        for action in view.legal:
            if action.kind != "end_turn":
                legal.setdefault((action.kind, None if action.kind == "sell" else action.index), []).append(action)
        self._options = [self._option(actions) for actions in legal.values()]
        self._numbers = {key: number for number, key in enumerate(legal, 1)}
        # Every shop card can be dragged along its row, and so can a minion of ours.
        self._options += map(LoggedOption, self.shop.entities)
        self._options += (LoggedOption(e) for i, e in enumerate(self.board.entities) if ("move", i) not in legal)
        offered = {option.entity for option in self._options}
        others = (*self._buttons.values(), *self._buy_buttons.values(), *self.powers.entities, *self.hand.entities)
        self._log.offer_options(self._options + [LoggedOption(e, NO_GOLD) for e in others if e not in offered])

    def perform(self, action: Action, after: View) -> None:
        """Logs a move as the player would send it, with its changes inside its block."""
        entity, target = self._entity(action), self._target(action)
        half = -1 if action.option is None else action.option
        number = self._numbers[action.kind, None if action.kind == "sell" else action.index]
        lands = action.kind in ("play", "move") and self._log.tags[entity]["CARDTYPE"] == "MINION"
        position = len(self.board.entities) if action.position is None else action.position
        self._log.send_option(number, half, target, position + 1 if lands else 0)
        with self._log.block("MOVE_MINION" if action.kind == "move" else "PLAY", entity, target, half):
            if action.kind == "buy":
                self.shop.pass_to(action.index or 0, self.hand)
            elif action.kind == "play":
                self.hand.pass_to(action.index or 0, self.board)
            elif action.kind == "sell":
                self.board.pass_to(action.index or 0, None)
            elif action.kind == "refresh":
                self.shop.show(())
            self.show(after)

    def _option(self, actions: Sequence[Action]) -> LoggedOption:
        entity = self._entity(actions[0])
        halves = sorted({action.option for action in actions if action.option is not None})
        if actions[0].kind == "play" and self._log.tags[entity].get("MAGNETIC"):
            return LoggedOption(entity)  # a client merges by where the minion is dropped, and lists no targets
        if not halves:
            return LoggedOption(entity, targets=self._targets(actions))
        tags: Tags = {"CONTROLLER": self._player, "CARDTYPE": "SPELL", "ZONE": "SETASIDE", "PARENT_CARD": entity}
        options = []
        for half in range(2):
            targets = self._targets([action for action in actions if action.option == half])
            error = "NONE" if half in halves else "REQ_TARGET_TO_PLAY"
            options.append(LoggedOption(self._log.create(self._log.cards[entity], tags), error, targets))
        return LoggedOption(entity, halves=tuple(options))

    def _targets(self, actions: Sequence[Action]) -> tuple[int, ...]:
        return tuple(dict.fromkeys(filter(None, map(self._target, actions))))

    def _entity(self, action: Action) -> int:
        if action.kind in self._buttons:
            return self._buttons[action.kind]
        index = action.index or 0
        if action.kind == "buy":
            return self._buy_buttons[self.shop.entities[index]]
        return {"play": self.hand, "hero_power": self.powers}.get(action.kind, self.board).entities[index]

    def _target(self, action: Action) -> int:
        traded = {
            "buy": Spot(zone="shop", index=action.index or 0),
            "sell": Spot(zone="board", index=action.index or 0),
        }
        spot = traded.get(action.kind, action.target)
        return (
            {"shop": self.shop, "board": self.board, "hand": self.hand}[spot.zone].entities[spot.index] if spot else 0
        )

    def _show_buy_buttons(self, view: View) -> None:
        for gone in self._buy_buttons.keys() - set(self.shop.entities):
            self._log.set(self._buy_buttons.pop(gone), {"ZONE": "REMOVEDFROMGAME"})
        for entity, card in zip(self.shop.entities, view.shop, strict=True):
            facts = self._log.needs.cards[card.card]
            is_minion = facts.type == CardType.MINION
            if entity not in self._buy_buttons:
                button = "TB_BaconShop_DragBuy" if is_minion else "TB_BaconShop_DragBuy_Spell"
                self._buy_buttons[entity] = self._create_button(button, "MOVE_MINION_HOVER_TARGET")
            price = (MINION_PRICE if is_minion else facts.cost) if card.cost is None else card.cost
            tags = {BUY_BUTTON_CARD: entity, "COST": price, "CARD_ALTERNATE_COST": int(card.costs_health)}
            self._log.set(self._buy_buttons[entity], tags)

    def _button(self, kind: str, card: str | None, cost: int, card_type: str = "GAME_MODE_BUTTON") -> None:
        if kind in self._buttons and self._log.cards[self._buttons[kind]] != card:
            self._log.set(self._buttons.pop(kind), {"ZONE": "REMOVEDFROMGAME"})
        if card:
            if kind not in self._buttons:
                self._buttons[kind] = self._create_button(card, card_type)
            self._log.set(self._buttons[kind], {"COST": cost})

    def _create_button(self, card: str, card_type: str) -> int:
        return self._log.create(card, {"CONTROLLER": self._player, "CARDTYPE": card_type, "ZONE": "PLAY"})
