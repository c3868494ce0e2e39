"""One connection to a game, from its CREATE_GAME on: packets in, match events and Views out."""

import hashlib
import re
from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any

from hearthstone.enums import BlockType, ChoiceType, GameTag, PlayState, State, Step
from hslog import packets
from msgspec.structs import replace

from controller.dates import stated_date
from controller.formats.stream import BlockEnd, GameInfo, Packet
from controller.game.announced import NamedEntities
from controller.game.cards import hero_id
from controller.game.entities import FULL_BOARD, Entity, is_value
from controller.game.fights import SETTING_UP, FightTracker
from controller.game.lobby import LobbyTracker, players_alive, seat_of
from controller.game.moves import note_move
from controller.game.reveals import Reveals
from controller.game.seasons import SeasonSigns, is_recent
from controller.game.views import build_view
from ledger import (
    FightEnded,
    FightRevised,
    FightStarted,
    HeroChosen,
    MatchCompleted,
    MatchEvent,
    MatchPlaced,
    MatchStarted,
)
from ledger.match_events import Mode
from sim import View, catalog
from sim.seasons import PATCHES, Patch, chosen_patch
from sim.view import Phase

_FINAL = (PlayState.WON, PlayState.LOST, PlayState.TIED)
_SHOP_SCENE = 1
# An early concede changes no PLAYSTATE. It sets the first tag on our player, and the second on the game.
_CONCEDED, _LEFT_EARLY = 3479, 4302
# Aranna and Azshara become another card in the course of a game, whose id is theirs with a "t".
_SECOND_FORM = re.compile(r"(?<=\d)t$")


class MatchState:
    """The state of a match that is kept across reconnects."""

    def __init__(self, id: str, player_id: int, build: int | None) -> None:
        self.id = id
        self.player_id = player_id
        self.lobby = LobbyTracker()
        self.signs = SeasonSigns(build)
        self.places: list[int] = []
        self.complete = False
        self.emitted: set[tuple[str, str]] = set()


class Connection:
    """Applies one connection's packets, and collects its match events.

    `started` is the time of day of its CREATE_GAME, and `previous` is the match that it may be returning to.
    """

    def __init__(
        self, started: str, previous: MatchState | None, keep_decision: bool = False, played: datetime | None = None
    ) -> None:
        self.entities = NamedEntities()
        # None until the game is known to be Battlegrounds.
        self.match: MatchState | None = None
        self.events: list[MatchEvent] = []
        self.part = ""
        self.packets = 0
        # The latest TURN that the player has certainly seen, having joined in it or acted in it.
        self.turn_seen = 0
        self.is_skipped = self.conceded = False
        self._played = played
        self._started, self._previous, self._keep_decision = started, previous, keep_decision
        self._info: dict[str, str] = {}
        self._mode: Mode = "solo"
        self._options: Any = None
        self._option_sent = False
        self._choices: Any = None
        self._fight: FightTracker | None = None
        self._fight_view: View | None = None
        self._reveals: Reveals | None = None
        self._announced: Mapping[str, str] = {}
        self._decision: View | None = None
        describe = self.entities.describe
        self._readers: dict[type, Callable[[Any], None]] = {
            GameInfo: lambda info: self._info.update({info.key: info.value}),
            packets.CreateGame: describe,
            packets.CreateGame.Player: describe,
            packets.FullEntity: self._create,
            packets.ShowEntity: describe,
            packets.ChangeEntity: describe,
            packets.HideEntity: self._hide,
            packets.TagChange: self._change,
            packets.Block: self._block,
            BlockEnd: lambda _: self._reveal(),
            packets.Options: self._offer_options,
            packets.SendOption: self._send_option,
            packets.Choices: self._offer_choices,
            packets.SendChoices: self._choose,
            packets.ChosenEntities: self._choose,
        }
        self._watchers: dict[int, Callable[[Entity, int], None]] = {
            GameTag.TURN: self._on_turn,
            GameTag.STEP: self._on_step,
            GameTag.STATE: self._on_state,
            GameTag.PLAYSTATE: self._on_playstate,
            GameTag.HERO_ENTITY: self._on_hero,
            GameTag.BOARD_VISUAL_STATE: self._on_scene,
            GameTag.PLAYER_LEADERBOARD_PLACE: lambda hero, place: self._emit_place(),
            GameTag.PREDAMAGE: self._on_predamage,
            SETTING_UP: self._on_setting_up,
            _CONCEDED: self._on_conceding,
            _LEFT_EARLY: self._on_conceding,
        }

    @property
    def build(self) -> int | None:
        build = self._info.get("BuildNumber", "")
        return (int(build) or None) if build.isdecimal() and len(build) < 10 else None

    @property
    def patch(self) -> str:
        """The patch whose rules hold."""
        return chosen_patch(self.shown_patch()).name

    @property
    def phase(self) -> Phase:
        entities = self.entities
        if self.conceded or entities.us[GameTag.PLAYSTATE] in _FINAL or entities.game[GameTag.STATE] == State.COMPLETE:
            return "over"
        turn = entities.game[GameTag.TURN]
        if not turn or not entities.our_hero():
            return "hero_pick"
        return "recruit" if turn % 2 else "combat"

    def shown_patch(self) -> Patch:
        return self.match.signs.patch(self.entities.game) if self.match else PATCHES[0]

    def learn(self, announced: Mapping[str, str]) -> None:
        """Takes the announced card behind each id that the card data lacks.

        Old builds are left alone, since an old card can have the same name as an announced one.
        """
        self._announced = announced
        if self.match and is_recent(self.build) and self.entities.learn(announced):
            self._revise_fight()

    def apply(self, packet: Packet) -> None:
        if self.is_skipped or (self.match and self.match.complete):
            return
        self.entities.settle(closed=True)
        self.packets += 1
        if reader := self._readers.get(type(packet)):
            reader(packet)

    def end(self) -> None:
        """Finishes reading, because the record stops here."""
        self.entities.settle()
        if self._info:
            self._identify()

    def view(self) -> View | None:
        """Returns the game as far as the server has come, which can be ahead of the screen."""
        self.entities.settle()
        if self.match is None:
            return None
        if self.phase == "combat" and self._fight_view:
            return self.fight_view()
        view = build_view(self.entities, self.match.lobby, self._mode, self.phase, self._options, self._choices)
        return replace(view, patch=self.patch, place=self._place() if self.conceded else view.place)

    def fight_view(self, shown: int | None = None) -> View | None:
        """Returns the latest fight as it began, with what it has revealed up to the entity `shown`."""
        view, reveals = self._fight_view, self._reveals
        return replace(view, us=reveals.scene(0).us, fight=reveals.scene(shown)) if view and reveals else view

    def last_decision(self) -> View | None:
        """Returns the decision that is open, or else the last one that was. It needs `keep_decision`."""
        self._note_decision()
        return self._decision

    def _note_decision(self) -> None:
        view = self.view() if self._keep_decision and (self._options or self._choices) else None
        # In a record that has lost packets, the rows only ever grow.
        if view and view.legal and len(view.us.board) <= FULL_BOARD and len(view.shop) <= FULL_BOARD + 1:
            self._decision = view

    def _emit(self, event: MatchEvent) -> None:
        key = event.kind(), event.identity()
        if self.match and key not in self.match.emitted:
            self.match.emitted.add(key)
            self.events.append(event)

    def _identify(self) -> None:
        """Decides which match this is, at the first sign of play, by when the build and game type are logged."""
        if self.match or self.is_skipped:
            return
        game, us = self.entities.game, self.entities.us
        game_type, seat = self._info.get("GameType", ""), seat_of(us[GameTag.CONTROLLER])
        has_innkeeper = any(hero.card.startswith("TB_BaconShop") for hero in self.entities.heroes.values())
        if seat is None or not ("BATTLEGROUNDS" in game_type or has_innkeeper):
            self.is_skipped = True
            return
        self._mode = "duos" if "DUO" in game_type or us[GameTag.BACON_DUO_TEAMMATE_PLAYER_ID] else "solo"
        simulated = self.entities.simulated = self._info.get("Simulated") == "True"
        self.turn_seen = game[GameTag.TURN]
        self.part = f"{self.turn_seen:03}@{self._started}"
        self.match = self._find_match(simulated)
        self.entities.cards = catalog().at(self.patch)
        played = None if simulated else stated_date(self._info.get("Date", "")) or self._played
        self._emit(
            MatchStarted(
                match=self.match.id, mode=self._mode, seat=seat, build=self.build, simulated=simulated, played=played
            )
        )
        self.learn(self._announced)
        self._emit_hero()
        self._emit_place()
        self._open_fight()
        self._on_state(game, game[GameTag.STATE])

    def _find_match(self, simulated: bool) -> MatchState:
        """Returns the match that this connection continues, or a new one.

        The game's seed is the same after a reconnect and in its XML. Old clients log no seed, so the start time is
        used.
        """
        game, player_id, previous = self.entities.game, self.entities.us[GameTag.CONTROLLER], self._previous
        seed = game[GameTag.GAME_SEED]
        id = hashlib.sha256(f"{seed or self._started}/{game.id}/{player_id}/{simulated}".encode()).hexdigest()[:12]
        if previous and not previous.complete:
            rejoined = not seed and self.entities.our_hero() and previous.player_id == player_id
            if previous.id == id or rejoined:
                return previous
        return MatchState(id, player_id, self.build)

    def _create(self, packet: Any) -> None:
        self.entities.describe(packet)
        if self._fight and self._reveals:
            self._reveals.made.append(self.entities[packet.entity])

    def _hide(self, packet: Any) -> None:
        if is_value(packet.zone):
            self.entities.set(self.entities[packet.entity], GameTag.ZONE, packet.zone)

    def _change(self, packet: Any) -> None:
        entity, tag, value = self.entities[packet.entity], packet.tag, packet.value
        if not is_value(value):
            return
        watcher = self._watchers.get(tag)
        if watcher and tag in (GameTag.TURN, GameTag.STEP, GameTag.HERO_ENTITY):
            self._identify()
        if watcher and tag in (GameTag.STEP, GameTag.TURN, GameTag.PLAYSTATE, _CONCEDED, _LEFT_EARLY):
            self._note_decision()
        changed = watcher and entity[tag] != value
        self.entities.set(entity, tag, value)
        if watcher and changed and self.match:
            watcher(entity, value)

    def _block(self, block: Any) -> None:
        self._reveal()
        note_move(self.entities, block)
        if self._option_sent and block.type in (BlockType.PLAY, BlockType.MOVE_MINION):
            self._options, self._option_sent = None, False
        elif block.type == BlockType.ATTACK:
            self._identify()
            # Activate logs attacks in the shop too.
            if self._fight:
                self._begin_fight(started=True)
                self._fight.attack(self.entities[block.entity])

    def _offer_options(self, options: Any) -> None:
        self._identify()
        self._options, self._option_sent = options, False
        if self.match and self.phase == "recruit":
            self.match.lobby.see_shop(shop := self.entities.shop())
            self.match.signs.see_shop(shop)
            self.entities.cards = catalog().at(self.patch)

    def _send_option(self, _: Any) -> None:
        self._note_decision()
        self._option_sent = True
        self.turn_seen = self.entities.game[GameTag.TURN]

    def _offer_choices(self, choices: Any) -> None:
        self._identify()
        self._choices = choices

    def _choose(self, chosen: Any) -> None:
        if self._choices and chosen.id in (0, self._choices.id):
            self._note_decision()
            self._choices = None

    def _on_turn(self, entity: Entity, turn: int) -> None:
        if entity is not self.entities.game:
            return
        self._end_fight(ran_out=True)
        self._options = None
        if self._choices and (turn % 2 == 0 or self._choices.type == ChoiceType.MULLIGAN):
            self._choices = None
        self._open_fight()

    def _on_step(self, _: Entity, step: int) -> None:
        if step == Step.MAIN_END:
            self._options = None
        if not self.entities.game[SETTING_UP]:
            # Clients without that tag set the fight up within one step.
            self._begin_fight(started=False)

    def _on_setting_up(self, _: Entity, setting_up: int) -> None:
        if not setting_up:
            self._begin_fight(started=False)

    def _on_scene(self, _: Entity, scene: int) -> None:
        if scene == _SHOP_SCENE and self._fight and self._fight.enemy_arrived:
            self._end_fight(ran_out=True)

    def _on_hero(self, player: Entity, _: int) -> None:
        if player is self.entities.us:
            self._emit_hero()
        elif self._fight and not self.entities[player[GameTag.HERO_ENTITY]].card.startswith("TB_BaconShopBob"):
            self._fight.enemy_arrived = True

    def _on_predamage(self, entity: Entity, damage: int) -> None:
        # Unlike the loss of Health, this includes armor and is logged under Ice Block too. It settles the fight
        # at once, because a lethal one writes no end marker.
        if self._fight and entity is self._fight.struck and damage:
            self._fight.damage = damage
            self._end_fight(ran_out=True)

    def _on_playstate(self, player: Entity, state: int) -> None:
        if player is self.entities.us and state in (*_FINAL, PlayState.CONCEDED):
            self.conceded |= state == PlayState.CONCEDED
            self._end_fight(ran_out=False)
            self._emit_place()

    def _on_conceding(self, entity: Entity, conceded: int) -> None:
        if conceded and entity in (self.entities.us, self.entities.game):
            self._on_playstate(self.entities.us, PlayState.CONCEDED)

    def _on_state(self, _: Entity, state: int) -> None:
        if state == State.COMPLETE and self.match:
            self._end_fight(ran_out=False)
            self._emit(MatchCompleted(match=self.match.id, place=self._place()))
            self.match.complete = True

    def _emit_hero(self) -> None:
        if self.match and (hero := self.entities.our_hero()):
            self._emit(HeroChosen(match=self.match.id, hero=_SECOND_FORM.sub("", hero_id(hero))))

    def _place(self) -> int | None:
        """Returns our place. It reads HERO_ENTITY, since our death also makes a copy of the hero with a stale place."""
        hero = self.entities.our_hero()
        place = hero[GameTag.PLAYER_LEADERBOARD_PLACE] if hero else 0
        if self.conceded and self.entities.us[GameTag.PLAYSTATE] not in _FINAL:
            # The log can stop before the leaderboard is sorted. Whoever leaves is the last of the living.
            alive = players_alive(self.entities)
            return max(place, alive if self._mode == "solo" else (alive + 1) // 2)
        return place or None

    def _emit_place(self) -> None:
        match = self.match
        place = self._place() if self.conceded or self.entities.us[GameTag.PLAYSTATE] in _FINAL else None
        if match and place and match.places[-1:] != [place]:
            self._emit(MatchPlaced(match=match.id, place=place, revision=len(match.places)))
            match.places.append(place)

    def _open_fight(self) -> None:
        if self.match and self.phase == "combat":
            self._fight, self._reveals = FightTracker(self.entities, self.entities.turn), None
            view = build_view(self.entities, self.match.lobby, self._mode, "combat")
            self._fight_view = replace(view, patch=self.patch)

    def _begin_fight(self, started: bool) -> None:
        fight, match = self._fight, self.match
        # A Duos fight swaps its sides as it goes, and parts of it are never logged.
        if not (fight and match and fight.enemy_arrived and not fight.begun and self._mode == "solo"):
            return
        if (scene := fight.begin(started)) is None:
            return
        scene = replace(scene, patch=self.patch)
        self._emit(FightStarted(match=match.id, turn=fight.turn, opponent=fight.opponent, scene=scene))
        if fight.opponent is not None:
            match.lobby.meet(fight.opponent, fight.turn, scene.them)
        self._reveals = Reveals(self.entities, scene, fight.opponent)

    def _reveal(self) -> None:
        """Adds newly summoned minions to the fight. It is called between blocks, when they have their own stats."""
        if self._reveals and self._reveals.made:
            self._revise_fight()

    def _revise_fight(self) -> None:
        reveals, match = self._reveals, self.match
        if reveals and match and (scene := reveals.revise()):
            self._emit(FightRevised(match=match.id, turn=scene.turn, revision=reveals.revisions, scene=scene))
            if reveals.opponent is not None:
                match.lobby.meet(reveals.opponent, scene.turn, scene.them)

    def _end_fight(self, ran_out: bool) -> None:
        fight, self._fight = self._fight, None
        if fight and self.match and (outcome := fight.outcome(ran_out)):
            self._emit(FightEnded(match=self.match.id, turn=fight.turn, result=outcome[0], damage=outcome[1]))
