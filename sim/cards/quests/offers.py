"""How Quests and Rewards are offered."""

from sim.cards.quests.goals import DUO_TYPES, UNLIKELY_DUO
from sim.cards.quests.sizes import BASE_GOALS, PERCENTAGES
from sim.language import Effect, card, do, has, new, num, on, who
from sim.language.nodes import Number

GOALS_ARE_UNPUBLISHED = (
    "a Quest's goal is unpublished: it is the Quest's base goal times its Reward's percentage, both from the card data;"
    " every Quest and Reward in the data is equally likely"
)

_QUESTS = tuple(quest for quests in BASE_GOALS.values() for quest in quests)
_REWARDS = tuple(reward for rewards in PERCENTAGES.values() for reward in rewards)


_SET_GOAL = (
    *(do.when(has.card(*quests), do.set_number(0, goal, who.IT)) for goal, quests in BASE_GOALS.items()),
    *(
        do.when(
            who.IT.held().matches(has.card(*rewards)),
            do.set_number(0, (num.number(who.IT, 0) * share + 50) // 100, who.IT),
        )
        for share, rewards in PERCENTAGES.items()
    ),
)
_ANOTHER_TYPE = num.one_of(num.LOBBY_TYPES.without_flags(num.VALUE))
_SET_TYPES = do.when(
    has.card(UNLIKELY_DUO),
    do.let(num.one_of(num.LOBBY_TYPES), 0, do.set_number(DUO_TYPES, num.VALUE.plus_flags(_ANOTHER_TYPE), who.IT)),
)


def discover_quest(reward: do.Source, size: Number = 3) -> Effect:
    """Discovers a Quest. Each option holds its own draw of `reward`, which is a Reward or a spell to get."""
    prepare = (do.hold(reward, by=who.IT), *_SET_GOAL, _SET_TYPES)
    begin = do.gain(new.exact(who.IT))
    return do.discover(new.any_of(*_QUESTS), begin, size=size, keep=False, kind="option", prepare=prepare)


DENATHRIUS = card(
    "BG24_HERO_100p", on.gained(discover_quest(new.drawn(_REWARDS), size=2)), approximate=GOALS_ARE_UNPUBLISHED
)

_WORTH_ONE_TURN = ~has.ability(on.gained()) & ~has.ability(on.turn_start())
ETHEREAL_EVIDENCE = card(
    "BG24_Reward_363",
    on.turn_start(
        do.discover(
            new.drawn(_REWARDS, _WORTH_ONE_TURN),
            do.gain(new.plain(who.IT), lasts="until_next_turn"),
            size=2,
            keep=False,
            kind="option",
        )
    ),
    approximate="which Rewards it offers is unpublished: here, those that act neither on arrival nor as a turn starts",
)
