"""Rules on which sources disagree, and figures that a patch may change. docs/rules.md explains them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

__all__ = ["Lead"]

Lead = Literal["random", "first_attacker", "attacker", "defender"]
_Count = Annotated[int, Meta(ge=0, le=60)]
_ByTier = Annotated[tuple[_Count, ...], Meta(min_length=7, max_length=7)]


class RuleSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    higher_tier_attacks_first: bool = False
    start_of_combat_lead: Lead = "random"
    recount_first_attacker: bool = True
    recount_only_power_summons: bool = False
    wingmen_use_first_attack: bool = True
    space_waits_for_start_of_combat: bool = False
    deaths_lead: Lead = "random"
    avenge_before_reborn: bool = True
    late_summons_wait: bool = True
    stealth_deadlock_ties: bool = False
    round_robin: bool = True
    ghost_meets_bottom_three: bool = True
    rank_deaths_by_health: bool = True
    cards_wait_for_hand: bool = False
    turn_start_spends_fodder: bool = False
    triples_sum_improvements: bool = False
    spells_repeat_without_target: bool = False
    lockbox_can_be_discarded: bool = False
    kelp_keeper_discovers: bool = False
    barrage_takes_gem_bonus: bool = False
    jar_of_gems_saves_dying: bool = True
    ghost_deity_awakens: bool = False
    volumizers_share_copies: bool = True
    actions_per_turn: Annotated[int, Meta(ge=1, le=10_000)] = 80
    hero_offers: Annotated[int, Meta(ge=1, le=5)] = 4
    lobby_types: Annotated[int, Meta(ge=1, le=11)] = 5
    minion_copies: _ByTier = (15, 15, 13, 11, 9, 7, 5)
    spell_copies: _ByTier = (5, 7, 9, 11, 9, 7, 5)
    shop_minions: _ByTier = (3, 4, 4, 5, 5, 6, 6)
    upgrade_prices: Annotated[tuple[_Count, ...], Meta(min_length=6, max_length=6)] = (5, 7, 8, 11, 11, 12)
    damage_caps: tuple[tuple[_Count, _Count], ...] = ((1, 5), (4, 10), (8, 15))
    dark_gift_turn: _Count = 3
    dark_gift_price: _Count = 3
    dark_gift_uses: _Count = 3
    lesser_trinket_turn: _Count = 6
    greater_trinket_turn: _Count = 9
    minor_timewarp_turn: _Count = 0
    major_timewarp_turn: _Count = 0
    timewarp_chronum: _Count = 2
    timewarp_minions: Annotated[int, Meta(ge=0, le=5)] = 3
    timewarp_spells: Annotated[int, Meta(ge=0, le=5)] = 2
    chronum_carries_over: bool = False
    resilient_halves_cleave: bool = False
    combat_damage_is_counted: bool = True
    deity_awakens_in_place: bool = False
