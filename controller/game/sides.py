"""Reads what one player brings to a fight, leaving out what our screen does not show of an opponent."""

from hearthstone.enums import CardType, GameTag, Zone
from msgspec.structs import replace

from controller.game.announced import deity_of
from controller.game.cards import hero_id, to_card
from controller.game.counters import counters
from controller.game.enchantments import lasting_effects
from controller.game.entities import Entities, Entity
from controller.game.sources import uncertain_cards
from sim import Card, Side

_SIGIL = "BG_OldGod"
_EMPTY_TRINKET_SLOTS = ("BG30_Trinket_1st", "BG30_Trinket_2nd")


def side(entities: Entities, player: Entity, started: bool = False) -> Side:
    ours = player is entities.us
    hero = entities.our_hero() if ours else entities[player[GameTag.HERO_ENTITY]]
    lasting = entities.held(player, Zone.SECRET) + entities.held(player, Zone.PLAY, CardType.BATTLEGROUND_QUEST_REWARD)
    # The log names an opponent's secrets, lasting spells and hand, which the screen does not.
    effects = [to_card(entities, e) for e in lasting if e.card != _SIGIL and (ours or not e[GameTag.SECRET])]
    effects += lasting_effects(entities, player) if ours else ()
    trinkets = entities.held(player, Zone.PLAY, CardType.BATTLEGROUND_TRINKET)
    found = Side(
        board=tuple(to_card(entities, minion) for minion in entities.board(player)),
        tier=(hero[GameTag.PLAYER_TECH_LEVEL] if hero else 0) or player[GameTag.PLAYER_TECH_LEVEL] or 1,
        health=max(hero.health, 0) if hero else 30,
        armor=hero[GameTag.ARMOR] if hero else 0,
        hero=hero_id(hero) if hero else None,
        hero_powers=tuple(to_card(entities, power, power[GameTag.COST]) for power in entities.powers(player)),
        trinkets=tuple(to_card(entities, e) for e in trinkets if e.card not in _EMPTY_TRINKET_SLOTS),
        effects=tuple(effects),
        hand=tuple(to_card(entities, card) for card in entities.hand()) if ours else (),
        counters=counters(entities, player),
        deity=next((_deity(entities, player, e) for e in reversed(lasting) if e.card == _SIGIL), None),
        started=started,
        logged=True,
    )
    return replace(found, uncertain=uncertain_cards(entities, found, ours))


def _deity(entities: Entities, player: Entity, sigil: Entity) -> Card | None:
    facts = deity_of(sigil[GameTag.TAG_SCRIPT_DATA_NUM_6] or entities.game[GameTag.BACON_GLOBAL_OLD_GOD_DBID])
    if facts is None:
        return None
    return Card(
        card=facts.id,
        attack=sigil[GameTag.TAG_SCRIPT_DATA_NUM_2] or player[GameTag.BACON_OLD_GOD_ATTACK] or None,
        health=sigil[GameTag.TAG_SCRIPT_DATA_NUM_3] or player[GameTag.BACON_OLD_GOD_HEALTH] or None,
    )
