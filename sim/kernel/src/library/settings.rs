//! Rules on which sources disagree, and numbers that a patch may change. `sim/rules/settings.py` holds the defaults.

use serde::Deserialize;

/// With this many players or fewer, damage has no cap.
pub const UNCAPPED_AT: usize = 4;

/// Whose minions go first.
#[derive(Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Lead {
    Random,
    FirstAttacker,
    Attacker,
    Defender,
}

#[derive(Deserialize, Debug)]
pub struct Settings {
    pub higher_tier_attacks_first: bool,
    pub start_of_combat_lead: Lead,
    pub recount_first_attacker: bool,
    pub recount_only_power_summons: bool,
    pub wingmen_use_first_attack: bool,
    pub space_waits_for_start_of_combat: bool,
    pub deaths_lead: Lead,
    pub avenge_before_reborn: bool,
    pub late_summons_wait: bool,
    pub stealth_deadlock_ties: bool,
    pub round_robin: bool,
    pub ghost_meets_bottom_three: bool,
    pub rank_deaths_by_health: bool,
    pub cards_wait_for_hand: bool,
    pub triples_sum_improvements: bool,
    pub spells_repeat_without_target: bool,
    pub ghost_deity_awakens: bool,
    pub actions_per_turn: i32,
    pub hero_offers: usize,
    pub lobby_types: usize,
    pub minion_copies: [u8; 7],
    pub spell_copies: [u8; 7],
    pub shop_minions: [i64; 7],
    pub upgrade_prices: [i64; 6],
    /// Each cap with the first turn on which it holds.
    pub damage_caps: Vec<(u16, i64)>,
    pub dark_gift_turn: u16,
    pub dark_gift_price: i64,
    pub dark_gift_uses: u8,
    pub lesser_trinket_turn: u16,
    pub minor_timewarp_turn: u16,
    pub chronum_carries_over: bool,
    pub resilient_halves_cleave: bool,
}

impl Settings {
    /// Returns the most damage that a fight can deal on that turn, with that many players alive.
    pub fn damage_cap(&self, turn: u16, alive: usize) -> Option<i64> {
        self.damage_caps.iter().rev().find(|cap| alive > UNCAPPED_AT && turn >= cap.0).map(|cap| cap.1)
    }
}
