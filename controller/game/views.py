"""Builds a `View` from the entities."""

from typing import Any

from hearthstone.enums import GameTag

from controller.game.buttons import Buttons
from controller.game.cards import to_card
from controller.game.choices import open_choice
from controller.game.entities import Entities
from controller.game.legal import legal_actions
from controller.game.lobby import LobbyTracker, seat_of
from controller.game.sides import side
from controller.game.unknowns import unknowns
from ledger.match_events import Mode
from sim import Action, Choice, View
from sim.view import Phase

_TOP_TIER = 6


def build_view(
    entities: Entities, lobby: LobbyTracker, mode: Mode, phase: Phase, options: Any = None, choices: Any = None
) -> View:
    player = entities.us
    hero = entities.our_hero() or player
    us, buttons = side(entities, player), Buttons(entities)
    refresh, upgrade, gift = buttons.get("refresh"), buttons.get("upgrade"), buttons.get("dark_gift")
    gold = entities.gold()
    shop = entities.shop() if phase == "recruit" else []
    can_rise = us.tier < (player[GameTag.BACON_MAX_PLAYER_TECH_LEVEL] or _TOP_TIER)
    choice: Choice | None = None
    legal: tuple[Action, ...] = ()
    if choices and choices.choices and phase in ("hero_pick", "recruit"):
        choice, legal = open_choice(entities, choices, gold)
    elif phase == "recruit":
        legal = legal_actions(entities, options.options if options else [])
    return View(
        turn=entities.turn,
        phase=phase,
        us=us,
        seat=seat_of(player[GameTag.CONTROLLER]) or 0,
        mode=mode,
        gold=gold,
        shop=tuple(to_card(entities, card, buttons.price(card), buttons.costs_health(card)) for card in shop),
        refresh_cost=refresh[GameTag.COST] if refresh else 1,
        upgrade_cost=upgrade[GameTag.COST] if upgrade and can_rise else None,
        dark_gifts_left=gift[GameTag.TAG_SCRIPT_DATA_NUM_2] if gift else 0,
        triples=hero[GameTag.PLAYER_TRIPLES] or player[GameTag.PLAYER_TRIPLES],
        place=(hero[GameTag.PLAYER_LEADERBOARD_PLACE] or None) if phase == "over" else None,
        choice=choice,
        rivals=lobby.rivals(entities),
        next_opponent=seat_of(player[GameTag.NEXT_OPPONENT_PLAYER_ID] or hero[GameTag.NEXT_OPPONENT_PLAYER_ID]),
        tribes=lobby.tribes(),
        legal=legal,
        turn_seconds=(player[GameTag.TIMEOUT] or None) if phase == "recruit" else None,
        unknown=unknowns(entities, shop, options, choices if choice else None),
    )
