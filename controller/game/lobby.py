"""The leaderboard, and what we remember of the lobby: the boards we have met and the types on sale."""

from collections import Counter

from hearthstone.enums import CardType, GameTag, Zone

from controller.game.cards import hero_id, tribes
from controller.game.entities import Entities, Entity
from sim import Rival, Side, catalog
from sim.view import Tribe

SEATS = 8
_LOBBY_TRIBES = 5
_TRINKET_TAGS = (
    GameTag.BACON_FIRST_TRINKET_DATABASE_ID,
    GameTag.BACON_SECOND_TRINKET_DATABASE_ID,
    GameTag.BACON_HEROPOWER_TRINKET_DATABASE_ID,
)


def seat_of(player_id: int) -> int | None:
    return player_id - 1 if 1 <= player_id <= SEATS else None


def leaderboard(entities: Entities) -> dict[int, Entity]:
    """Returns each rival's own hero by seat. Fights use copies, which come later and are removed afterwards."""
    found: dict[int, Entity] = {}
    for hero in entities.heroes.values():
        seat = seat_of(hero[GameTag.PLAYER_ID])
        if seat is not None and hero[GameTag.PLAYER_LEADERBOARD_PLACE] and hero[GameTag.ZONE] != Zone.REMOVEDFROMGAME:
            found.setdefault(seat, hero)
    found.pop(entities.us[GameTag.CONTROLLER] - 1, None)
    return found


def players_alive(entities: Entities) -> int:
    """Counts the living players, including us."""
    return SEATS - sum(hero.health <= 0 for hero in leaderboard(entities).values())


class LobbyTracker:
    """Remembers the boards that we have met and the minion types on sale. It is kept across reconnects."""

    def __init__(self) -> None:
        self._last_seen: dict[int, tuple[int, Side]] = {}
        self._offered: set[int] = set()
        self._offers: Counter[Tribe] = Counter()
        self._proven: set[Tribe] = set()

    def meet(self, seat: int, turn: int, side: Side) -> None:
        if seat not in self._last_seen or self._last_seen[seat][0] <= turn:
            self._last_seen[seat] = turn, side

    def see_shop(self, shop: list[Entity]) -> None:
        for minion in shop:
            if minion.id in self._offered or minion.type != CardType.MINION:
                continue
            self._offered.add(minion.id)
            facts, types = catalog().get(minion.card), tribes(minion)
            in_pool = minion[GameTag.IS_BACON_POOL_MINION] or (facts and facts.tag(GameTag.IS_BACON_POOL_MINION))
            if in_pool and len(types) <= 2:
                self._offers.update(sorted(types))
                self._proven |= types if len(types) == 1 else set()

    def tribes(self) -> tuple[Tribe, ...]:
        """Returns the lobby's minion types so far.

        A minion of a single type proves that type. Effects can offer other types, so only the five most offered count.
        """
        ranked = [tribe for tribe, _ in self._offers.most_common() if tribe in self._proven]
        return tuple(sorted(ranked[:_LOBBY_TRIBES]))

    def rivals(self, entities: Entities) -> tuple[Rival, ...]:
        return tuple(self._rival(seat, hero) for seat, hero in sorted(leaderboard(entities).items()))

    def _rival(self, seat: int, hero: Entity) -> Rival:
        turn, side = self._last_seen.get(seat, (None, None))
        trinkets = (catalog().by_dbf(hero[tag]) for tag in _TRINKET_TAGS)
        return Rival(
            seat=seat,
            hero=hero_id(hero),
            health=max(hero.health, 0),
            armor=hero[GameTag.ARMOR],
            tier=hero[GameTag.PLAYER_TECH_LEVEL] or 1,
            triples=hero[GameTag.PLAYER_TRIPLES],
            trinkets=tuple(facts.id for facts in trinkets if facts),
            place=hero[GameTag.PLAYER_LEADERBOARD_PLACE],
            last_seen=side,
            last_seen_turn=turn,
        )
