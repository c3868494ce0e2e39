"""Writes the lines of a Power.log as a client would, with each change logged twice: computed, then animated."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta

from msgspec import Struct

from sim.needs import Needs

# A tag is its name, or its number where the client has no name for it.
Tags = Mapping[str, int | str]
GAME, PLAYER, BOB = 1, 2, 3
_NAMES = {GAME: "GameEntity", PLAYER: "Tapster#0000", BOB: "Bartender Bob"}
_EFFECT = "EffectCardId=System.Collections.Generic.List`1[System.String] EffectIndex=0"


class LoggedOption(Struct, frozen=True):
    entity: int
    error: str = "NONE"
    targets: tuple[int, ...] = ()
    halves: tuple["LoggedOption", ...] = ()


class PowerLog:
    """Keeps every entity's tags, and writes a log line for each change."""

    def __init__(self, start: datetime, needs: Needs) -> None:
        self.needs = needs
        # What the player's Tavern spells give extra, which a client adds to their numbers.
        self.spell_bonus = 0, 0
        self.cards: dict[int, str] = {}
        self.tags: dict[int, dict[str, int | str]] = {}
        self._damage: Counter[int] = Counter()
        self._time = start
        self._lines: list[str] = []
        self._batch: list[tuple[str, str]] = []
        self._depth = 0
        self._task_lists = self._options = self._choices = 0

    def take(self, seconds: float) -> bytes:
        """Returns the lines written since the last call, and moves the log's clock on by `seconds`."""
        self._flush()
        text, self._lines = "".join(self._lines), []
        self._time += timedelta(seconds=seconds)
        return text.encode()

    def create_game(self, game: Tags, player: Tags, bob: Tags, build: int) -> None:
        self._power("CREATE_GAME")
        self._depth += 1
        self._define(GAME, "", game, f"GameEntity EntityID={GAME}")
        for entity, tags, account in ((PLAYER, player, "hi=1 lo=1"), (BOB, bob, "hi=0 lo=0")):
            header = f"Player EntityID={entity} PlayerID={tags['PLAYER_ID']} GameAccountId=[{account}]"
            self._define(entity, "", tags, header)
        self._depth -= 1
        self._flush_game_state()
        facts = [f"BuildNumber={build}", "GameType=GT_BATTLEGROUNDS", "FormatType=FT_WILD", "ScenarioID=3459"]
        facts += [f"PlayerID={self.tags[e]['PLAYER_ID']}, PlayerName={_NAMES[e]}" for e in (PLAYER, BOB)]
        self._write("GameState.DebugPrintGame", *facts, "Simulated=True")
        self._flush_task_list()

    def create(self, card: str, tags: Tags) -> int:
        entity = len(self.cards) + 1
        self._define(entity, card, tags, f"FULL_ENTITY - Creating ID={entity} CardID={card}")
        return entity

    def set(self, entity: int, tags: Tags) -> None:
        """Sets an entity's tags, and logs those that change. A tag that was never set is 0."""
        for tag, value in tags.items():
            if self.tags[entity].get(tag, 0) != value:
                self._power(f"TAG_CHANGE Entity={self._describe(entity)} tag={tag} value={value} ")
                if tag in ("DAMAGE", "ARMOR"):
                    change = int(value) - int(self.tags[entity].get(tag, 0))
                    self._damage[entity] += max(change if tag == "DAMAGE" else -change, 0)
                self.tags[entity][tag] = value

    def take_damage(self, entity: int) -> int:
        """Returns the Health and Armor that the entity has lost since the last call."""
        return self._damage.pop(entity, 0)

    @contextmanager
    def block(self, kind: str, entity: int, target: int = 0, half: int = -1) -> Iterator[None]:
        aim = self._describe(target) if target else 0
        self._power(
            f"BLOCK_START BlockType={kind} Entity={self._describe(entity)} {_EFFECT} Target={aim} SubOption={half} "
        )
        self._depth += 1
        yield
        self._depth -= 1
        self._power("BLOCK_END")

    def damage(self, entity: int, amount: int) -> None:
        for value in (amount, 0, amount, 0):
            self.set(entity, {"PREDAMAGE": value})
        self._power(f"META_DATA - Meta=DAMAGE Data={amount} InfoCount=1")
        self._power(f"            Info[0] = {self._describe(entity)}")

    def offer_options(self, options: Sequence[LoggedOption]) -> None:
        self._options += 1
        lines = [f"id={self._options}", "  option 0 type=END_TURN mainEntity= error=INVALID errorParam="]
        for number, option in enumerate(options, 1):
            lines.append(f"  option {number} type=POWER mainEntity={self._with_error(option.entity, option.error)}")
            lines += (f"    target {i} entity={self._with_error(target)}" for i, target in enumerate(option.targets))
            for index, half in enumerate(option.halves):
                lines.append(f"    subOption {index} entity={self._with_error(half.entity, half.error)}")
                lines += (
                    f"      target {i} entity={self._with_error(target)}" for i, target in enumerate(half.targets)
                )
        self._after_batch("GameState.DebugPrintOptions", *lines)

    def send_option(self, number: int, half: int, target: int, position: int) -> None:
        picked = f"selectedOption={number} selectedSubOption={half} selectedTarget={target} selectedPosition={position}"
        self._after_batch("GameState.SendOption", picked)

    def offer_choice(self, kind: str, source: int, entities: Sequence[int]) -> None:
        self._choices += 1
        who = f"Player={_NAMES[PLAYER]} TaskList={self._task_lists + 1}"
        self._after_batch(
            "GameState.DebugPrintEntityChoices",
            f"id={self._choices} {who} ChoiceType={kind} CountMin=1 CountMax=1",
            f"  Source={self._describe(source)}",
            *(f"  Entities[{index}]={self._describe(entity)}" for index, entity in enumerate(entities)),
        )

    def send_choice(self, kind: str, entities: Sequence[int]) -> None:
        picked = [f"[{index}]={self._describe(entity)}" for index, entity in enumerate(entities)]
        self._after_batch(
            "GameState.SendChoices",
            f"id={self._choices} ChoiceType={kind}",
            *(f"  m_chosenEntities{p}" for p in picked),
        )
        self._write(
            "GameState.DebugPrintEntitiesChosen",
            f"id={self._choices} Player={_NAMES[PLAYER]} EntitiesCount={len(picked)}",
            *(f"  Entities{p}" for p in picked),
        )

    def _define(self, entity: int, card: str, tags: Tags, header: str) -> None:
        self.cards[entity] = card
        self.tags[entity] = {**{tag: value for tag, value in tags.items() if value}, "ENTITY_ID": entity}
        self._power(header, f"FULL_ENTITY - Updating {self._describe(entity)} CardID={card}" if card else header)
        for tag, value in self.tags[entity].items():
            self._power(f"    tag={tag} value={value}")

    def _describe(self, entity: int) -> str:
        if entity in _NAMES:
            return _NAMES[entity]
        card, tags = self.cards[entity], self.tags[entity]
        where = f"zone={tags['ZONE']} zonePos={tags.get('ZONE_POSITION', 0)}"
        return (
            f"[entityName={self.needs.cards.name(card)} id={entity} {where} cardId={card} player={tags['CONTROLLER']}]"
        )

    def _with_error(self, entity: int, error: str = "NONE") -> str:
        return f"{self._describe(entity)} error={error} errorParam="

    def _power(self, computed: str, animated: str | None = None) -> None:
        indent = "    " * self._depth
        self._batch.append((indent + computed, indent + (animated or computed)))

    def _after_batch(self, method: str, *texts: str) -> None:
        """Logs options or a choice where the client does: after a batch is computed, and before it is animated."""
        self._flush_game_state()
        self._write(method, *texts)
        self._flush_task_list()

    def _flush(self) -> None:
        self._flush_game_state()
        self._flush_task_list()

    def _flush_game_state(self) -> None:
        if self._batch:
            self._write("GameState.DebugPrintPowerList", f"Count={self._packets()}")
            self._write("GameState.DebugPrintPower", *(computed for computed, _ in self._batch))

    def _flush_task_list(self) -> None:
        if self._batch:
            self._task_lists += 1
            self._write(
                "PowerTaskList.DebugDump", f"ID={self._task_lists} ParentID=0 PreviousID=0 TaskCount={self._packets()}"
            )
            self._write("PowerTaskList.DebugPrintPower", *(animated for _, animated in self._batch))
            for method in ("PrepareHistoryForCurrentTaskList", "EndCurrentTaskList"):
                self._write(f"PowerProcessor.{method}", f"m_currentTaskList={self._task_lists}")
            self._batch = []

    def _packets(self) -> int:
        return sum(not text.lstrip().startswith(("tag=", "Info[")) for text, _ in self._batch)

    def _write(self, method: str, *texts: str) -> None:
        prefix = f"D {self._time:%H:%M:%S.%f}0 {method}() - "
        self._lines += (f"{prefix}{text}\n" for text in texts)
