//! Every card, script and setting of one patch. It is built once and shared by all games.

pub mod deck;
pub mod names;
pub mod script;
pub mod settings;

use std::collections::HashMap;

use serde::Deserialize;

use crate::state::{CardId, SLOTS, Zone};
use deck::Deck;
use names::{Counter, flag, hook};
use script::{Effect, Period, Script, Test};
use settings::Settings;

/// A player's effects are kept in this order, which is also the order in which they trigger.
#[derive(Deserialize, Debug, Clone, Copy, PartialEq, PartialOrd)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    House,
    Reward,
    Trinket,
    Power,
    Effect,
    Spell,
    Minion,
    Hero,
}

impl Kind {
    /// The position of this kind in the order of effects. Lasting spells rank with the other lasting effects.
    pub fn rank(self) -> u8 {
        (if self == Kind::Spell { Kind::Effect } else { self }) as u8
    }
}

#[derive(Deserialize, Debug)]
pub struct Card {
    pub id: String,
    pub dbf: i32,
    pub kind: Kind,
    pub attack: i64,
    pub health: i64,
    pub tier: u8,
    /// The card's price or, for a hero, its Armor.
    pub cost: i16,
    pub activate_cost: u8,
    pub flags: u64,
    pub numbers: [i32; 6],
    #[serde(default)]
    pub template: Option<Template>,
    pub script: usize,
    pub plain: CardId,
    pub golden: Option<CardId>,
    /// The dbf id of a hero's power, or of a power's Buddy.
    pub related: i32,
    /// The card is in a lobby that has any of these types. With no types, it is in every lobby.
    pub needs: u64,
    pub modelled: bool,
    /// Whether it is defined inside another card's text, as a granted Deathrattle is.
    pub inline: bool,
    #[serde(skip)]
    pub hooks: u128,
    /// Those of its hooks that work while it is in hand.
    #[serde(skip)]
    pub hand_hooks: u128,
    /// For cards that share one card's pool copies, such as the Volumizers, how many share them.
    #[serde(default)]
    pub sharers: u8,
    /// Its index in `State::pool`.
    #[serde(skip)]
    pub pool_slot: Option<u16>,
    /// Bit masks over the number slots that gates use.
    #[serde(skip)]
    pub gate_slots: GateSlots,
}

/// Maps the slots that a card's script reads to the slots that the card data, logs and Views use, where the two differ.
#[derive(Deserialize, Debug)]
pub struct Template {
    /// The card data's slot for each script slot, or `None` for a number that the card shows as plain text.
    pub slots: [Option<u8>; 6],
    pub numbers: [i32; 6],
}

impl Card {
    /// Returns the slot in which a View holds one of the script's numbers.
    pub fn shown_slot(&self, slot: usize) -> Option<usize> {
        match &self.template {
            Some(template) => template.slots.get(slot).copied().flatten().map(usize::from),
            None => (slot < self.numbers.len()).then_some(slot),
        }
    }

    /// Rearranges the script's numbers into the slots that a View uses.
    pub fn shown_numbers(&self, numbers: &[i32]) -> [i32; 6] {
        let mut shown = self.template.as_ref().map_or(self.numbers, |template| template.numbers);
        for (slot, &number) in numbers.iter().enumerate().rev() {
            self.shown_slot(slot).into_iter().for_each(|place| shown[place] = number);
        }
        shown
    }
}

#[derive(Debug, Default, Clone, Copy)]
pub struct GateSlots {
    pub all: u16,
    pub turn: u16,
    pub combat: u16,
    pub mission: u16,
}

/// A bonus for the whole game: two counters give their Attack and Health to every minion that passes the test.
#[derive(Deserialize, Debug)]
pub struct Bonus {
    pub attack: Counter,
    pub health: Counter,
    pub test: Test,
}

#[derive(Deserialize, Debug)]
pub struct Gift {
    pub card: CardId,
    pub turns: (u16, u16),
    pub weight: u32,
}

/// A card that is banned from a lobby that has one of these types, or this Deity.
#[derive(Deserialize, Debug)]
pub struct Ban {
    pub card: CardId,
    pub types: u64,
    pub deity: Option<CardId>,
}

/// The cards and types that the game's own rules refer to.
#[derive(Deserialize, Debug)]
pub struct Roles {
    pub house: CardId,
    pub dark_gift: CardId,
    pub minions: Vec<CardId>,
    pub spells: Vec<CardId>,
    pub heroes: Vec<CardId>,
    pub deities: Vec<CardId>,
    pub gifts: Vec<Gift>,
    /// The types in rotation.
    pub types: u64,
    pub bonus_keywords: u64,
    /// The minion type that a lobby must have in order to have a Deity.
    pub deity_type: u64,
    pub bans: Vec<Ban>,
    /// Lists of alternative cards. Each lobby has exactly one card from each list.
    pub one_of: Vec<Vec<CardId>>,
}

#[derive(Deserialize, Debug)]
pub struct CounterName {
    pub name: String,
    pub per_turn: bool,
    pub read_by_auras: bool,
    /// Whether an opponent sees this counter in a fight.
    pub public: bool,
}

#[derive(Deserialize, Debug)]
pub struct Library {
    /// Card 0 stands for any card that the data lacks.
    pub cards: Vec<Card>,
    pub scripts: Vec<Script>,
    pub sequels: Vec<Vec<Effect>>,
    pub groups: Vec<Vec<CardId>>,
    pub counters: Vec<CounterName>,
    pub bonuses: Vec<Bonus>,
    pub roles: Roles,
    pub settings: Settings,
    /// The settings that card definitions read, by name. They are kept out of the scripts so that replay can change
    /// them cheaply.
    pub read_settings: Vec<(String, i64)>,
    pub patch: String,
    /// Other names for cards: enchantment ids, and an announced card's name and preview id.
    aliases: HashMap<String, CardId>,
    #[serde(skip)]
    by_id: HashMap<String, CardId>,
    #[serde(skip)]
    by_dbf: HashMap<i32, CardId>,
    /// For each counter, the bonuses that read it.
    #[serde(skip)]
    pub bonuses_of: Vec<u32>,
    /// The pool's minions, and its spells.
    #[serde(skip)]
    pub shop_decks: [Deck; 2],
    #[serde(skip)]
    pub fingerprint: u64,
}

pub const UNKNOWN: CardId = 0;
pub const POOL_CAPACITY: usize = 512;

impl Library {
    pub fn from_json(json: &[u8]) -> Result<Self, String> {
        let mut library: Self = serde_json::from_slice(json).map_err(|error| error.to_string())?;
        library.fingerprint = checksum(json);
        if library.pooled().count() > POOL_CAPACITY {
            return Err(format!("the pool holds more than {POOL_CAPACITY} minions and spells"));
        }
        if library.counters.len() > names::counter::CAPACITY {
            return Err(format!("the definitions use more than {} counters", names::counter::CAPACITY));
        }
        for (index, card) in library.cards.iter_mut().enumerate() {
            library.by_id.insert(card.id.clone(), index as CardId);
            library.by_dbf.insert(card.dbf, index as CardId);
            for ability in &library.scripts[card.script].abilities {
                card.hooks |= hook::bit(ability.on);
                let aura = hook::bit(ability.on) & hook::AURAS != 0;
                card.hooks |= if aura && ability.restless { hook::bit(hook::RESTLESS_AURA) } else { 0 };
                card.hand_hooks |= if ability.zone == Some(Zone::Hand) { hook::bit(ability.on) } else { 0 };
                for gate in ability.every.iter().chain(&ability.limit) {
                    card.gate_slots.all |= 1 << gate.slot;
                    card.gate_slots.turn |= u16::from(gate.per == Period::Turn) << gate.slot;
                    card.gate_slots.combat |= u16::from(gate.per == Period::Combat) << gate.slot;
                    card.gate_slots.mission |= u16::from(gate.per == Period::Mission) << gate.slot;
                }
            }
        }
        library.by_dbf.remove(&0);
        for (slot, card) in library.pooled().collect::<Vec<_>>().into_iter().enumerate() {
            library.cards[card as usize].pool_slot = Some(slot as u16);
        }
        library.shop_decks =
            [&library.roles.minions, &library.roles.spells].map(|cards| Deck::new(&library, cards.iter().copied()));
        library.bonuses_of = vec![0; names::counter::CAPACITY];
        for (index, bonus) in library.bonuses.iter().enumerate() {
            library.bonuses_of[bonus.attack as usize] |= 1 << index;
            library.bonuses_of[bonus.health as usize] |= 1 << index;
        }
        Ok(library)
    }

    #[inline]
    pub fn card(&self, card: CardId) -> &Card {
        &self.cards[card as usize]
    }

    #[inline]
    pub fn script(&self, card: CardId) -> &Script {
        &self.scripts[self.card(card).script]
    }

    pub fn by_id(&self, id: &str) -> Option<CardId> {
        self.by_id.get(id).copied()
    }

    /// Like `by_id`, but also resolves aliases such as enchantment ids.
    pub fn by_alias(&self, id: &str) -> Option<CardId> {
        self.aliases.get(id).copied().or_else(|| self.by_id(id))
    }

    pub fn by_dbf(&self, dbf: i64) -> Option<CardId> {
        self.by_dbf.get(&i32::try_from(dbf).ok()?).copied()
    }

    pub fn counter(&self, name: &str) -> Option<Counter> {
        self.counters.iter().position(|known| known.name == name).map(|index| index as Counter)
    }

    /// The cards of the shared pool, in the order of their slots.
    pub fn pooled(&self) -> impl Iterator<Item = CardId> {
        self.roles.minions.iter().chain(&self.roles.spells).copied()
    }

    pub fn copies(&self, card: CardId) -> u8 {
        let card = self.card(card);
        let by_tier =
            if card.flags & flag::MINION != 0 { self.settings.minion_copies } else { self.settings.spell_copies };
        by_tier[card.tier.clamp(1, 7) as usize - 1].div_ceil(card.sharers.max(1))
    }

    pub fn printed_numbers(&self, card: CardId) -> [i32; SLOTS] {
        let mut numbers = [0; SLOTS];
        numbers[..6].copy_from_slice(&self.card(card).numbers);
        numbers
    }
}

/// FNV-1a, which unlike the standard hasher is the same in every release of Rust.
pub fn checksum(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |sum, &byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
