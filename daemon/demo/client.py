"""Logs one seat's match as the game's client would: the hero pick, the leaderboard, choices, fights and the end."""

from collections.abc import Sequence
from datetime import datetime

from daemon.demo.counters import Counters
from daemon.demo.enchantments import Enchantments, attachment_numbers, notes_under, number_tags, on_card
from daemon.demo.power_log import BOB, GAME, PLAYER, PowerLog, Tags
from daemon.demo.rows import ZoneRow, card_tags, undead_bonus
from daemon.demo.tavern import Tavern
from sim import Action, Card, Choice, Counter, Rival, Rules, Scene, Side, Step, View, catalog, default_rules
from sim.needs import needs_in
from sim.seasons import PATCHES
from sim.view import Result

SEATS = 8
PLACEHOLDER_HERO = "TB_BaconShop_HERO_PH"
DARK_GIFT_SOURCE = "BG36_MidGameEffect_010"
TRINKET_TAGS = ("BACON_FIRST_TRINKET_DATABASE_ID", "BACON_SECOND_TRINKET_DATABASE_ID")
FIGHT_SETUP, ENEMY_SETUP = "2022", "3533"


class Client:
    """A stand-in for the game's client. It turns the simulator's Views and fights into Power.log lines."""

    def __init__(self, seat: int, seed: int, start: datetime, rules: Rules | None = None) -> None:
        rules = rules or default_rules()
        self.log = log = PowerLog(start, needs_in(rules.catalog))
        self._player, self._bob = seat + 1, seat + 1 + SEATS
        self._tavern = Tavern(log, self._player, self._bob)
        self._lasting = {side: ZoneRow(log, side, "PLAY", numbered=False) for side in (self._player, self._bob)}
        self._secrets = {side: ZoneRow(log, side, "SECRET", numbered=False) for side in (self._player, self._bob)}
        self._enemy_board = ZoneRow(log, self._bob, "PLAY")
        self._enemy_hand = ZoneRow(log, self._bob, "HAND")
        self._counters = {PLAYER: Counters(log, PLAYER), BOB: Counters(log, BOB)}
        self._rivals: dict[int, int] = {}
        self._offered: list[int] = []
        self._enemy_hero = self._hero_damage = 0
        self._hero, self._innkeeper = BOB + 1, BOB + 2
        log.create_game(
            {"CARDTYPE": "GAME", "ZONE": "PLAY", "GAME_SEED": seed, **_season_tags(rules)},
            self._player_tags(self._player, self._hero),
            {**self._player_tags(self._bob, self._innkeeper), "BACON_DUMMY_PLAYER": 1},
            _build(rules),
        )
        log.create(PLACEHOLDER_HERO, self._hero_tags(self._player, "PLAY"))
        log.create("TB_BaconShopBob", self._hero_tags(self._bob, "PLAY"))
        log.set(GAME, {"STATE": "RUNNING", "STEP": "BEGIN_MULLIGAN"})
        for player in (PLAYER, BOB):
            log.set(player, {"PLAYSTATE": "PLAYING"})

    def open_decision(self, view: View) -> None:
        """Updates the logged table to match `view`, and logs its choice or its legal options."""
        if view.phase != "hero_pick":
            self._begin_turn(view)
            self._tavern.show(view)
            self._show_players(view)
            self.log.set(GAME, {"STEP": "MAIN_ACTION"})
        if view.choice:
            self._offer(view.choice)
        else:
            self._tavern.offer(view)

    def act(self, view: View, action: Action, after: View) -> None:
        """Logs a move. Ending the turn is not one, since on a client the clock just runs out."""
        if view.choice is None:
            self._tavern.perform(action, after)
            return
        picked = [] if action.index is None else [self._offered[action.index]]
        self.log.send_choice("MULLIGAN" if view.choice.kind == "hero" else "GENERAL", picked)
        if view.choice.kind == "hero":
            self._seat_hero(self._offered.pop(action.index or 0))
        elif picked and view.choice.kind == "timewarp" and self._casts_when_bought(picked[0]):
            with self.log.block("POWER", picked[0]):
                self._tavern.show(after)
        for entity in self._offered:
            self.log.set(entity, {"ZONE": "REMOVEDFROMGAME", "ZONE_POSITION": 0})

    def _casts_when_bought(self, entity: int) -> bool:
        return "Casts When Bought" in self.log.needs.cards[self.log.cards[entity]].plain_text

    def begin_fight(self, scene: Scene, opponent: int) -> None:
        log = self.log
        log.set(GAME, {"STEP": "MAIN_END"})
        self._tavern.close()
        self._tavern.show_warband(scene.us)
        self._tavern.powers.show(scene.us.hero_powers)
        self._show_side(PLAYER, self._hero, scene.us)
        log.set(GAME, {"STEP": "MAIN_CLEANUP"})
        log.set(GAME, {"TURN": 2 * scene.turn, "BOARD_VISUAL_STATE": 2, ENEMY_SETUP: 1, "STEP": "MAIN_READY"})
        log.set(GAME, {FIGHT_SETUP: 1})
        for ours in (PLAYER, self._hero):
            log.set(ours, {"BACON_WON_LAST_COMBAT": 0, "DAMAGE_DEALT_TO_HERO_LAST_TURN": 0})
        log.set(PLAYER, {"BACON_CURRENT_COMBAT_PLAYER_ID": self._player})
        log.set(BOB, {"BACON_CURRENT_COMBAT_PLAYER_ID": opponent + 1})
        self._enemy_hero = log.create(scene.them.hero or PLACEHOLDER_HERO, self._hero_tags(self._bob, "PLAY"))
        log.set(BOB, {"HERO_ENTITY": self._enemy_hero})
        self._show_side(BOB, self._enemy_hero, scene.them)
        self._enemy_board.show(scene.them.board, undead_bonus(scene.them))
        self._enemy_hand.show(scene.them.hand)
        log.set(GAME, {ENEMY_SETUP: 0, "STEP": "MAIN_START", FIGHT_SETUP: 0})

    def show_attacks(self, steps: Sequence[Step]) -> None:
        """Logs each attack and the boards after it, but not what happens during it."""
        log, rows = self.log, (self._tavern.board, self._enemy_board)
        for step in steps:
            if boards := step.before or step.boards:
                own, other = rows if step.seat + 1 == self._player else rows[::-1]
                with log.block("DEATHS", GAME):
                    own.show(boards[0])
                    other.show(boards[1])
            if step.before:
                attacker, target = (self._at(row, place) for row, place in zip((own, other), step.values, strict=True))
                with log.block("ATTACK", attacker):
                    log.set(GAME, {"PROPOSED_ATTACKER": attacker, "PROPOSED_DEFENDER": target})
                    log.set(GAME, {"PROPOSED_ATTACKER": 0, "PROPOSED_DEFENDER": 0})

    def _at(self, row: ZoneRow, place: int) -> int:
        """Returns the entity at a position. A dying minion has left its row, so it gets a stand-in."""
        return row.entities[place] if place >= 0 else self.log.create("", {**row.place, "ZONE": "GRAVEYARD"})

    def end_fight(self, result: Result, damage: int) -> None:
        log = self.log
        if result == "win":
            log.set(PLAYER, {"BACON_WON_LAST_COMBAT": 1})
            log.set(self._hero, {"BACON_WON_LAST_COMBAT": 1})
            self._strike(self._hero, self._enemy_hero, damage)
        elif result == "loss":
            self._strike(self._enemy_hero, self._hero, damage)
            log.set(PLAYER, {"DAMAGE_DEALT_TO_HERO_LAST_TURN": damage})

    def end_match(self, view: View) -> None:
        won = view.place == 1
        self.log.set(PLAYER, {"PLAYSTATE": "WON" if won else "LOST"})
        self.log.set(BOB, {"PLAYSTATE": "LOST" if won else "WON"})
        self.log.set(GAME, {"STEP": "FINAL_WRAPUP", "NEXT_STEP": "FINAL_GAMEOVER"})
        self._show_players(view)
        self.log.set(GAME, {"STEP": "FINAL_GAMEOVER", "STATE": "COMPLETE"})

    def _leave_fight(self) -> None:
        log = self.log
        for row in (self._enemy_board, self._enemy_hand, self._lasting[self._bob], self._secrets[self._bob]):
            row.show(())
        log.set(GAME, {"BOARD_VISUAL_STATE": 1})
        log.set(self._enemy_hero, {"ZONE": "REMOVEDFROMGAME"})
        log.set(BOB, {"HERO_ENTITY": self._innkeeper})
        log.set(GAME, {"STEP": "MAIN_END"})

    def _begin_turn(self, view: View) -> None:
        if self.log.tags[GAME].get("TURN") != 2 * view.turn - 1:
            if self._enemy_hero:
                self._leave_fight()
            self._counters[PLAYER].show_turn_start(view.us.counters)
            self.log.set(GAME, {"TURN": 2 * view.turn - 1, "STEP": "MAIN_READY"})
            self.log.set(PLAYER, {"TURN": view.turn})
            for player in (PLAYER, BOB):
                self.log.set(player, {"BACON_CURRENT_COMBAT_PLAYER_ID": 0})
            if view.us.hero and self.log.cards[self._hero] == PLACEHOLDER_HERO:
                self._seat_hero(self.log.create(view.us.hero, self._hero_tags(self._player, "HAND")))

    def _seat_hero(self, hero: int) -> None:
        self.log.set(self._hero, {"ZONE": "GRAVEYARD"})
        self._hero = hero
        self.log.set(hero, {"ZONE": "PLAY", "ZONE_POSITION": 0, "PLAYER_ID": self._player})
        self.log.set(PLAYER, {"HERO_ENTITY": hero, "MULLIGAN_STATE": "DONE"})

    def _show_players(self, view: View) -> None:
        self._show_side(PLAYER, self._hero, view.us)
        self._show_rewound_damage(view.us)
        ranks = leaderboard(view)
        self.log.set(self._hero, {"PLAYER_TRIPLES": view.triples, "PLAYER_LEADERBOARD_PLACE": ranks[view.seat]})
        for rival in view.rivals:
            if rival.seat not in self._rivals:
                tags = {**self._hero_tags(self._bob, "SETASIDE"), "PLAYER_ID": rival.seat + 1}
                self._rivals[rival.seat] = self.log.create(rival.hero or PLACEHOLDER_HERO, tags)
            self._show_hero(self._rivals[rival.seat], rival)
            standing = {"PLAYER_TRIPLES": rival.triples, "PLAYER_LEADERBOARD_PLACE": ranks[rival.seat]}
            trinkets = {tag: catalog()[card].dbf for tag, card in zip(TRINKET_TAGS, rival.trinkets, strict=False)}
            self.log.set(self._rivals[rival.seat], standing | trinkets)
        if view.next_opponent is not None:
            for ours in (PLAYER, self._hero):
                self.log.set(ours, {"NEXT_OPPONENT_PLAYER_ID": view.next_opponent + 1})

    def _show_rewound_damage(self, side: Side) -> None:
        """Logs hero damage that a card undid, since a client deals it first and then takes it back."""
        total, shown = side.counters.get(Counter.HERO_DAMAGE, 0), self.log.take_damage(self._hero)
        unseen, self._hero_damage = total - self._hero_damage - shown, total
        if unseen > 0:
            damage = int(self.log.tags[self._hero].get("DAMAGE", 0))
            self.log.set(self._hero, {"DAMAGE": damage + unseen})
            self.log.set(self._hero, {"DAMAGE": damage})
            self.log.take_damage(self._hero)

    def _show_side(self, player: int, hero: int, side: Side) -> None:
        controller = self._player if player == PLAYER else self._bob
        self._show_hero(hero, side)
        self.log.set(player, {"PLAYER_TECH_LEVEL": side.tier})
        self._counters[player].show(side)
        # `Tavern` logs our own hero powers, because it offers them as options.
        self._lasting[controller].show(side.trinkets if player == PLAYER else (*side.hero_powers, *side.trinkets))
        effects = (effect for effect in side.effects if effect.card in catalog())
        self._secrets[controller].show((*effects, *_sigil(side.deity)))

    def _show_hero(self, hero: int, who: Side | Rival) -> None:
        full = max(int(self.log.tags[hero]["HEALTH"]), who.health)
        self.log.set(
            hero, {"HEALTH": full, "DAMAGE": full - who.health, "ARMOR": who.armor, "PLAYER_TECH_LEVEL": who.tier}
        )

    def _offer(self, choice: Choice) -> None:
        aside: Tags = {"CONTROLLER": self._player, "ZONE": "SETASIDE"}
        self._offered = []
        for position, card in enumerate(choice.cards, 1):
            tags = {**aside, **card_tags(self.log, card)}
            gifted = choice.kind == "dark_gift" and card.attached
            if choice.kind == "hero":
                tags |= {"ZONE": "HAND", "ZONE_POSITION": position}
            elif choice.kind == "timewarp":
                tags |= {"BACON_OVERRIDE_BG_COST": card.cost or 0, "BACON_TIMEWARPED": 1, "IS_A_SHOP_CHOICE_CARD": 1}
            elif gifted:
                gift, notes = card.attached[-1], notes_under(card, len(card.attached) - 1)
                numbers = number_tags(attachment_numbers(self.log.needs, gift, notes))
                tags["DARK_GIFT_ENTITY"] = self.log.create(gift, {**aside, "CARDTYPE": "SPELL", **numbers})
            self._offered.append(self.log.create(card.card, tags))
            Enchantments(self.log, self._offered[-1]).show([] if gifted else on_card(self.log.needs, card))
        if choice.kind == "hero":
            self.log.set(PLAYER, {"MULLIGAN_STATE": "INPUT"})
            self.log.offer_choice("MULLIGAN", GAME, self._offered)
            return
        source = DARK_GIFT_SOURCE if choice.kind == "dark_gift" else choice.source
        entity = GAME
        if source and source in catalog():
            entity = self.log.create(source, {**aside, **card_tags(self.log, Card(card=source))})
        self.log.offer_choice("GENERAL", entity, self._offered)

    def _strike(self, attacker: int, defender: int, damage: int) -> None:
        log = self.log
        armor, taken = (int(log.tags[defender].get(tag, 0)) for tag in ("ARMOR", "DAMAGE"))
        log.set(attacker, {"ATK": damage})
        with log.block("ATTACK", attacker):
            log.set(GAME, {"PROPOSED_ATTACKER": attacker, "PROPOSED_DEFENDER": defender})
            log.set(attacker, {"ATTACKING": 1})
            log.set(defender, {"DEFENDING": 1})
            log.damage(defender, damage)
            log.set(defender, {"ARMOR": max(armor - damage, 0), "DAMAGE": taken + max(damage - armor, 0)})
            log.set(GAME, {"PROPOSED_ATTACKER": 0, "PROPOSED_DEFENDER": 0})
            log.set(attacker, {"ATTACKING": 0, "ATK": 0})
            log.set(defender, {"DEFENDING": 0})

    def _player_tags(self, player: int, hero: int) -> Tags:
        return {"CONTROLLER": player, "CARDTYPE": "PLAYER", "PLAYER_ID": player, "HERO_ENTITY": hero, "ZONE": "PLAY"}

    def _hero_tags(self, controller: int, zone: str) -> Tags:
        return {"CONTROLLER": controller, "CARDTYPE": "HERO", "HEALTH": 30, "ZONE": zone}


def leaderboard(view: View) -> dict[int, int]:
    """Returns each seat's rank: its final place if it has one, and otherwise its rank by Health and Armor."""
    placed = {rival.seat: rival.place for rival in view.rivals} | {view.seat: view.place}
    life = {rival.seat: rival.health + rival.armor for rival in view.rivals}
    life[view.seat] = view.us.health + view.us.armor
    return {
        seat: placed[seat] or rank
        for rank, seat in enumerate(sorted(life, key=lambda seat: (placed[seat] or 0, -life[seat])), 1)
    }


def _season_tags(rules: Rules) -> Tags:
    settings = rules.settings
    return {
        "BACON_TRINKETS_ACTIVE": int(settings.lesser_trinket_turn > 0),
        "BACON_DARK_GIFTS_ACTIVE": int(settings.dark_gift_uses > 0),
        "BACON_ALT_TAVERN_SYSTEM_ACTIVE": int(settings.minor_timewarp_turn > 0),
    }


def _build(rules: Rules) -> int:
    """Returns the build number to log: the card data's, or the first that can have the patch if that is later."""
    first = 0
    for patch in PATCHES:
        first = first + 1 if patch.build is None else patch.build
        if patch.name == rules.patch:
            break
    return max(first, rules.catalog.build)


def _sigil(deity: Card | None) -> tuple[Card, ...]:
    """Returns the secret by which a client shows the player's Deity."""
    if deity is None:
        return ()
    facts = catalog()[deity.card]
    numbers = (0, deity.attack or facts.attack, deity.health or facts.health, 0, 0, facts.dbf)
    return (Card(card="BG_OldGod", numbers=numbers),)
