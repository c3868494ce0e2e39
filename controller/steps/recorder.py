"""A connection that also writes down each move and each attack."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from hearthstone.enums import BlockType, CardType, ChoiceType, GameTag, Step, Zone
from hslog import packets
from msgspec import Struct
from msgspec.structs import replace

from controller.formats.stream import BlockEnd, Packet
from controller.game.cards import to_card, tribes
from controller.game.connection import Connection, MatchState
from controller.game.entities import FULL_BOARD, Entity
from controller.game.seasons import mechanics_of
from controller.steps.activity import Activity, is_game_machinery
from controller.steps.fights import FightRecorder
from controller.steps.moves import action_of, frame_after, placed
from controller.steps.recording import LoggedMove, Recording, Sighting
from ledger import FightEnded, FightRevised, FightStarted, MatchEvent
from sim import Action, View, catalog
from sim.replay import PrintedCard

_DESCRIBING = (packets.FullEntity, packets.ShowEntity, packets.ChangeEntity)
_CARD_TYPES = (CardType.MINION, CardType.BATTLEGROUND_SPELL)
_POWER_MARKS = (GameTag.COST, GameTag.TRIGGER_VISUAL, GameTag.TAG_SCRIPT_DATA_NUM_2)
_CARD_MARKS = (GameTag.BATTLECRY, GameTag.DEATHRATTLE, GameTag.TRIGGER_VISUAL, GameTag.AURA)

# Harvest Golem's token, whose new id does not end in its old one.
_RENAMED = {"skele21": "BG_EX1_556t"}


class _Move(Struct):
    """A move whose consequences are still being read."""

    before: View
    action: Action
    entity: Entity
    offered: bool
    position: int | None = None
    # The packet that answers a choice. Its cards are read after it has begun.
    pick: Any = None
    # The server has asked for the next decision, so nothing more belongs to this one.
    answered: bool = False


class Recorder(Connection):
    def __init__(self, started: str, previous: MatchState | None) -> None:
        super().__init__(started, previous)
        self.recording = Recording()
        self._activity = Activity(self.entities)
        self._move: _Move | None = None
        self._fight_recorder: FightRecorder | None = None
        self._attacker: Entity | None = None
        self._fresh_options = self._lacks_packets = False
        self._all_options: list[Any] = []
        # Where the client dropped a minion. A record without that has only the place where it first stands.
        self._sent_position: int | None = None
        self._sighted: set[int] = set()

    def apply(self, packet: Packet) -> None:
        kind, activity = type(packet), self._activity
        if kind is BlockEnd:
            del activity.blocks[-1:]
        elif kind in _DESCRIBING:
            activity.create(packet.entity)
            packet.card_id = _own_id(packet.card_id or "")
        super().apply(packet)

    def end(self) -> None:
        super().end()
        if self._move and self._move.answered:
            self._next_move()
        self.recording.patch = self.shown_patch().name if self.match else None
        self.recording.mechanics = mechanics_of(self.entities.game)
        parts = (part for options in self._all_options for option in options.options for part in option.options)
        self.recording.exact_targets = any(part.error is not None for part in parts)
        fought = [fight for fight in self.recording.fights if fight.scene.us.board and fight.scene.them.board]
        no_attacks = fought and not self._all_options and all(len(fight.frames) == 1 for fight in fought)
        if self._lacks_packets or no_attacks:
            self.recording = Recording()

    def _emit(self, event: MatchEvent) -> None:
        super()._emit(event)
        if isinstance(event, FightStarted):
            self._fight_recorder = FightRecorder(self.entities, self._activity, event.scene)
            for player in (self.entities.us, self.entities.innkeeper):
                self._sight(self.entities.board(player))
                self._mark(self.entities.powers(player))
        elif isinstance(event, FightRevised) and self._fight_recorder:
            self._fight_recorder.load_powers(event.scene.them)
        elif isinstance(event, FightEnded) and self._fight_recorder:
            self.recording.fights.append(self._fight_recorder.finish(event.result, event.damage))
            self._fight_recorder = None

    def _block(self, block: Any) -> None:
        is_move = block.type in (BlockType.PLAY, BlockType.MOVE_MINION)
        # A card that another card plays has a PLAY block too, but the server does not ask in between.
        if is_move and self.phase == "recruit" and (not self._move or self._move.answered or not self._activity.blocks):
            self._activity.blocks.clear()
            view = self._next_move()
            if view and (action := action_of(block, self.entities, view)):
                self._move = _Move(view, action, self.entities[block.entity], self._fresh_options, self._sent_position)
                if action.kind == "sell" and self.entities[block.target][GameTag.BACON_SELL_VALUE] > 1:
                    self._activity.credit(block.target)
            self._fresh_options, self._sent_position = False, None
        super()._block(block)
        self._activity.blocks.append(block)
        if block.type == BlockType.ATTACK:
            self._attacker = self.entities[block.entity]

    def _change(self, packet: Any) -> None:
        entities, tag, value = self.entities, packet.tag, packet.value
        entity, move, fight = entities[packet.entity], self._move, self._fight_recorder
        if tag == GameTag.STEP:
            self._activity.blocks.clear()
            self._before_step(value)
        elif tag == GameTag.ZONE_POSITION:
            dropped = move and entity is move.entity and entity[GameTag.ZONE] == Zone.PLAY
            if move and dropped and value and move.position is None:
                move.position = value - 1
        elif fight and tag == GameTag.PROPOSED_DEFENDER and value and self._attacker:
            fight.attack(self._attacker, entities[value])
            self._attacker = None
        elif fight and tag == GameTag.ZONE and self._clears_table(entity, value):
            fight.stop()
        self._activity.change(entity, tag)
        super()._change(packet)

    def _clears_table(self, entity: Entity, zone: int) -> bool:
        crosses = entity.type == CardType.MINION and Zone.PLAY in (zone, entity[GameTag.ZONE])
        return crosses and self._activity.in_machinery_block()

    def _before_step(self, step: int) -> None:
        if self.phase != "recruit":
            return
        if step == Step.MAIN_END:
            view = self._next_move()
            if view and not view.choice:
                self._move = _Move(view, Action(kind="end_turn"), self.entities.game, self._fresh_options)
            self._fresh_options = False
        elif self._move and self._move.action.kind == "end_turn":
            self._next_move()

    def _on_turn(self, entity: Entity, turn: int) -> None:
        if entity is self.entities.game:
            self._move = None
            # In a record that has lost packets, the rows only ever grow.
            rows = map(self.entities.board, (self.entities.us, self.entities.innkeeper))
            self._lacks_packets |= max(map(len, rows)) > FULL_BOARD
        super()._on_turn(entity, turn)

    def _offer_options(self, options: Any) -> None:
        super()._offer_options(options)
        self._all_options.append(options)
        self._fresh_options = True
        self._asked()

    def _send_option(self, sent: Any) -> None:
        super()._send_option(sent)
        self._sent_position = sent.position - 1 if sent.position else None

    def _offer_choices(self, choices: Any) -> None:
        super()._offer_choices(choices)
        self._asked()

    def _asked(self) -> None:
        if self._move and self._move.action.kind != "end_turn":
            self._move.answered = True
        if self.match and self.phase == "recruit":
            hero = self.entities.our_hero()
            self._mark(self.entities.powers(self.entities.us))
            self._sight(self.entities.shop(), dealt_at=(hero[GameTag.PLAYER_TECH_LEVEL] if hero else 0) or 1)

    def _choose(self, chosen: Any) -> None:
        choices = self._choices
        if choices and chosen.id in (0, choices.id) and choices.type != ChoiceType.MULLIGAN:
            view = self._next_move()
            if view and view.choice:
                self._move = _Move(view, Action(kind="choose"), self.entities.game, True, pick=chosen)
                self._activity.credit(int(choices.source or 0))
                self._sight(self.entities[id] for id in choices.choices)
        super()._choose(chosen)

    def _next_move(self) -> View | None:
        """Closes the move under way. Returns the View from which the next begins, if it can be replayed."""
        move, self._move = self._move, None
        actors, made = self._activity.take()
        view = self.view() if self._mode == "solo" and self.phase == "recruit" else None
        if view is None or max(len(view.us.board), len(view.shop)) > FULL_BOARD:
            return None
        if move and (action := self._completed(move)):
            self._sight(entity for entity in made if _is_pooled(entity))
            after = frame_after(action, view, made)
            logged = LoggedMove(before=move.before, action=action, after=after, offered=move.offered, actors=actors)
            self.recording.moves.append(logged)
        return view

    def _completed(self, move: _Move) -> Action | None:
        if move.before.choice and move.pick:
            offered = [card.entity for card in move.before.choice.cards]
            picks = (offered.index(id) for id in move.pick.choices if id in offered)
            return Action(kind="choose", index=next(picks, None))
        return placed(move.action, move.entity, move.position, move.before)

    def _mark(self, cards: Iterable[Entity]) -> None:
        for entity in cards:
            tags = _POWER_MARKS if entity.type == CardType.HERO_POWER else _CARD_MARKS
            self.recording.marks.setdefault(entity.card, {int(tag): entity[tag] for tag in tags})

    def _sight(self, cards: Iterable[Entity], dealt_at: int | None = None) -> None:
        for entity in cards:
            if entity.id in self._sighted or entity.type not in _CARD_TYPES:
                continue
            self._sighted.add(entity.id)
            card, minion = to_card(self.entities, entity), entity.type == CardType.MINION
            golden = bool(entity[GameTag.PREMIUM]) and minion
            printed = PrintedCard(
                card=entity.card,
                minion=minion,
                tier=entity[GameTag.TECH_LEVEL],
                tribes=tuple(sorted(tribes(entity))) if entity[GameTag.CARDRACE] else (),
                golden=golden,
                pooled=not golden and (_is_pooled(entity) or dealt_at is not None),
            )
            bare = not card.golden and all(map(is_game_machinery, self.entities.enchantments(entity)))
            if bare:
                self._mark([entity])
                cost = None if minion else entity[GameTag.COST]
                printed = replace(printed, attack=card.attack, health=card.health, keywords=card.keywords, cost=cost)
            dealt = None if card.frozen else dealt_at
            self.recording.sightings.append(
                Sighting(
                    printed=printed,
                    numbers=card.numbers if bare else None,
                    dealt_at=dealt,
                    flagged=_is_pooled(entity) and not golden,
                )
            )


@cache
def _own_id(card: str) -> str:
    """Returns today's id of a card that early builds borrowed from the main game."""
    return next((own for own in (f"BG_{card}", _RENAMED.get(card)) if own and own in catalog()), card)


def _is_pooled(entity: Entity) -> bool:
    return bool(entity[GameTag.IS_BACON_POOL_MINION] or entity[GameTag.IS_BACON_POOL_SPELL])
