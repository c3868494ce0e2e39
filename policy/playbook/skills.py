"""Skills: a build described in COS-PLAY's terms, and the records of release 1, whose skills were stretches of play."""

from msgspec import Struct

from policy.playbook.builds import Build, Builds
from policy.playbook.builds.model import CHOOSING_TURNS, MINIONS_OF_A_TYPE
from policy.playbook.readings import PLURALS
from sim import Rules

__all__ = ["Skill", "skill_of"]


class Skill(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    # What its boards gain (+).
    contract: tuple[str, ...]
    # The card that commits a player to it, and the turns on which that usually happens.
    needs: tuple[str, ...]
    first_turn: int
    last_turn: int
    # Only a skill of release 1 has a patience in turns, mean numbers of moves, real uses or a teacher's name.
    patience: int
    intent: str
    moves: dict[str, float]
    # The simulated players who ended with it, their share of all, and their mean place.
    uses: int
    real_uses: int = 0
    share: float = 0
    place: float | None
    named_by_teacher: bool = False


def skill_of(build: Build, builds: Builds, rules: Rules) -> Skill:
    kin = [f"+{MINIONS_OF_A_TYPE} {PLURALS[build.tribe]}"] if build.tribe else []
    return Skill(
        id=build.name,
        name=build.name,
        contract=(*kin, *(f"+{rules.catalog.name(card.of)}" for card in build.core)),
        needs=(rules.catalog.name(build.commit_card.of),),
        first_turn=min(CHOOSING_TURNS.start, build.commit_turn),
        last_turn=build.commit_turn,
        patience=0,
        intent="build",
        moves={},
        uses=build.seats,
        share=round(build.seats / builds.seats, 5),
        place=build.place,
    )


class Bank(Struct, frozen=True):
    """Stored lessons of release 1 may name these skills. Only that release used `buffer` and `made`."""

    skills: tuple[Skill, ...] = ()
    buffer: tuple[object, ...] = ()
    made: int = 0
