"""Beasts, by tier."""

from sim.counters import Counter
from sim.language import card, do, has, n, new, num, on, who

_TABBYCAT = "BG_CFM_315t"
_GOLDEN_TOUCH = "BG28_830"
_GET_BANANAS = do.get("BG28_897", n(0))
_GET_BLESSINGS = do.get("Goldrinn's Blessing", num.TWICE)
_GROW_BEASTS = do.raise_bonus("beast_game", n(0), n(1))

# Tiers 1 and 2
ALLEYCAT = card("BG_CFM_315", on.battlecry(do.summon(new.named(_TABBYCAT).like_me())))
YOUNG_MUKLA = card("Young Mukla", on.battlecry(_GET_BANANAS))

# Tier 3
FLYING_MONKEY = card("Flying Monkey", on.deathrattle(_GET_BANANAS))
GREAT_WOLF_CUB = card("Great Wolf Cub", on.battlecry(_GET_BLESSINGS))
MONSTROUS_MACAW = card(
    "BGS_078",
    on.rally(
        do.twice(do.trigger(who.OTHERS.where(has.DEATHRATTLE).leftmost(), on.deathrattle), do.announce("macaw_rallied"))
    ),
)
TREASURE_PARROT_37_2 = card(
    "BG36_763",
    on.damage_dealt(do.get(_GOLDEN_TOUCH, num.TWICE)).when(has.ME).mission(n(0), left=1, by_value=True),
    since="37.2",
)

# Tier 4
_MIMIC = do.copy_abilities(who.IT, who.ME, lasts="until_next_turn")
CUNNING_CHAMELEON = card(
    "Cunning Chameleon", on.activate(do.twice(do.discover(new.minion(has.DEATHRATTLE), _MIMIC, keep=False)))
)
GREAT_DIREWOLF = card("Great Direwolf", on.rally(_GET_BLESSINGS))
_MONKEY_STEPS = num.counter(Counter.TAVERN_SPELLS_CAST) + 1
UCHA_THE_MIGHTY = card(
    "U'cha the Mighty",
    on.deathrattle(do.summon_with_stats("Monkey", num.printed(0) * _MONKEY_STEPS, num.printed(1) * _MONKEY_STEPS)),
)

# Tier 5
LOTI_DEVILSAUR_FORM = card(
    "Loti, Devilsaur Form",
    on.damage_dealt(do.get(new.minion(tier=n(1)), num.TWICE)).when(has.ME).mission(n(0), left=2, by_value=True),
)
RIBBITING_MAGICIAN = card("Ribbiting Magician", on.avenge(n(0), do.raise_bonus("spell", n(1), n(2))))

# Tier 6
ELDER_MOONBEAST = card("Elder Moonbeast", on.casting(_GROW_BEASTS).when(who.TARGET.matches(has.ME)))
GOLDRINN_THE_GREAT_WOLF_37_2 = card("BGS_018", on.deathrattle(_GROW_BEASTS), since="37.2")
