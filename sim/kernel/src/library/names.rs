//! The flags, hooks and counters that the kernel itself acts on. Definitions may add hooks and counters of their own.

/// Defines a constant for each name, numbered from 0, and lists the names in `NAMES` for Python.
macro_rules! numbered {
    ($type:ty, $value:expr; $($name:ident)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Order { $($name),* }
        $(pub const $name: $type = $value(Order::$name as u8);)*
        pub const NAMES: &[&str] = &[$(stringify!($name)),*];
    };
}

const fn bit(index: u8) -> u64 {
    1 << index
}

const fn same(index: u8) -> u8 {
    index
}

/// Keywords, types and traits: one bit each in `Unit::flags`.
pub mod flag {
    numbered! { u64, super::bit;
        TAUNT DIVINE_SHIELD REBORN VENOMOUS POISONOUS WINDFURY STEALTH
        ABERRATION BEAST DEMON DRAGON ELEMENTAL MECH MURLOC NAGA PIRATE QUILBOAR UNDEAD
        BATTLECRY DEATHRATTLE RALLY AVENGE END_OF_TURN ACTIVATE GIFTED
        NO_REWARD SHIELD_TAUNTS CLEAVE IMMUNE_ATTACKING FULL_REBORN MEGA_WINDFURY
        MINION SPELL TAVERN_SPELL GOLDEN MAGNETIC CHOOSE_ONE SPELLCRAFT BUDDY TIMEWARPED
        FIXED_STATS NO_TRIPLE WILD_TRIPLE KEEPS_BEST_NUMBERS RALLY_NEEDS_ATTACK GIVES_STATS UNPLAYABLE CASTS_WHEN_BOUGHT BOTH_OPTIONS COSTS_HEALTH
        HARMS_TARGET STACKS DISCOUNTABLE FROZEN TWIN MARKED TEMPORARY DEPLOYED ATTACKED DOOMED LASTING
        RESILIENT
    }
    /// The keywords whose tags in a log are known.
    pub const TAGGED_KEYWORDS: u64 = (STEALTH << 1) - 1;
    pub const KEYWORDS: u64 = TAGGED_KEYWORDS | RESILIENT;
    pub const TRIBES: u64 = ((UNDEAD << 1) - 1) & !KEYWORDS;
    /// The flags that an attachment gives to its host.
    pub const LENT: u64 = ((MEGA_WINDFURY << 1) - 1) | RESILIENT;

    /// The flags that no effect can add or remove.
    pub const FIXED_BY_KIND: u64 = MINION | SPELL | GOLDEN | DOOMED;

    /// Yields each set bit of `mask` as a mask of its own.
    pub fn each(mut mask: u64) -> impl Iterator<Item = u64> {
        std::iter::from_fn(move || {
            let lowest = mask & mask.wrapping_neg();
            mask ^= lowest;
            (lowest != 0).then_some(lowest)
        })
    }

    pub fn name(flag: u64) -> String {
        NAMES[flag.trailing_zeros() as usize].to_lowercase()
    }

    pub fn named(name: &str) -> Option<u64> {
        NAMES.iter().position(|known| known.eq_ignore_ascii_case(name)).map(|index| 1 << index)
    }
}

pub type Hook = u8;

/// Hooks are what abilities attach to. They are the card's own triggers, such as Battlecry, then events at its owner's
/// seat, then rules that abilities can modify.
pub mod hook {
    numbered! { super::Hook, super::same;
        BATTLECRY DEATHRATTLE RALLY USE ACTIVATE GAINED SELF_PLAYED SELF_MAGNETIZED SELF_SOLD SELF_DISCARDED
        SELF_DIED SELF_OFFERED OWN_AURA

        TURN_START TURN_END COMBAT_START COMBAT_END SPACE RIVAL_DIED
        BOUGHT SOLD PLAYING PLAYED MAGNETIZING SPELL_CAST GEM_PLAYED REFRESHED OFFERED UPGRADED GOLD_SPENT GOLD_GAINED
        ADDED_TO_HAND DISCOVERED DISCARDED POWER_USED EFFECT_GAINED CONSUMED HERO_DAMAGED
        BATTLECRY_TRIGGERED DEATHRATTLE_TRIGGERED ATTACKED ATTACKING AFTER_ATTACK DAMAGE_DEALT DAMAGE_TAKEN KILLED
        SHIELD_LOST DIED AVENGE SUMMONED REBORN STATS_GAINED
        CASTING ANY_SPELL_CAST

        AURA BATTLECRY_REPEATS DEATHRATTLE_REPEATS RALLY_REPEATS TURN_END_REPEATS SPELL_REPEATS ACTIVATE_REPEATS
        POWER_REPEATS MAGNETIZE_REPEATS POWER_USES PRICE PAY_WITH_HEALTH REFRESH_PRICE REFRESH_WITH_HEALTH
        UPGRADE_PRICE SELL_VALUE SHOP_MINIONS SHOP_SPELLS SHOP_LOWEST_TIER SHOP_ALWAYS_FULL TOP_TIER TRIPLE_COPIES
        BOTH_OPTIONS SHIELD_HITS KEEP_GAINS REWIND PREVENT_LETHAL SKIP_TURN SPELL_ATTACK SPELL_HEALTH
        ELEMENTAL_ATTACK ELEMENTAL_HEALTH UNAIDED_SPELL_REPEATS RESTLESS_AURA

        SHIELD_HIT KEYWORD_GAINED OVERFLOWED UNCOUNTED_START
    }

    pub const AURAS: u128 = bit(AURA) | bit(OWN_AURA);

    /// Returns the hook's bit in a trigger mask. Hooks beyond the mask's width share its last bit.
    pub const fn bit(hook: super::Hook) -> u128 {
        1 << if hook < 127 { hook } else { 127 }
    }
}

pub type Counter = u8;

pub mod counter {
    numbered! { super::Counter, super::same;
        GEM_ATTACK GEM_HEALTH SPELL_ATTACK SPELL_HEALTH ELEMENTAL_ATTACK ELEMENTAL_HEALTH
        TAVERN_SPELLS_CAST SPELLS_CAST BATTLECRIES DEATHRATTLES DISCARDS GOLDENS_PLAYED GOLD_SPENT MAGNETIZATIONS
        FREE_REFRESHES GOLD_NEXT_TURN EXTRA_MAX_GOLD UPGRADE_DISCOUNT NEXT_SPELL_DISCOUNT CHRONUM
        LAST_TAVERN_SPELL LAST_RESULT
        GOLD_SPENT_THIS_TURN TAVERN_SPELLS_THIS_TURN DARK_GIFTS_THIS_TURN ACTIONS_THIS_TURN
    }
    pub const CAPACITY: usize = 128;
}
