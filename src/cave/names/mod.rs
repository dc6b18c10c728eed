//! Names for the numbers that the rules share with the data file.

mod messages;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::{EnumIter, FromRepr};

pub use messages::{Message, MessageNumber, WizardMessage};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Room(pub u16);

impl Room {
    /// Where unused objects and dead dwarves are. To travel there is to die.
    pub const NOWHERE: Self = Self(0);
    pub const END_OF_ROAD: Self = Self(1);
    pub const BUILDING: Self = Self(3);
    pub const VALLEY: Self = Self(4);
    pub const SLIT: Self = Self(7);
    pub const OUTSIDE_GRATE: Self = Self(8);
    pub const COBBLE_CRAWL: Self = Self(10);
    pub const TOP_OF_SMALL_PIT: Self = Self(14);
    pub const HALL_OF_MISTS: Self = Self(15);
    pub const NUGGET_ROOM: Self = Self(18);
    pub const HALL_OF_MOUNTAIN_KING: Self = Self(19);
    pub const WEST_OF_FISSURE: Self = Self(27);
    pub const Y2: Self = Self(33);
    pub const ALIKE_MAZE: Self = Self(44);
    pub const COMPLEX_JUNCTION: Self = Self(64);
    pub const GIANT_ROOM: Self = Self(92);
    pub const SOFT_ROOM: Self = Self(96);
    pub const ALCOVE: Self = Self(99);
    pub const PLOVER_ROOM: Self = Self(100);
    pub const DARK_ROOM: Self = Self(101);
    pub const CUL_DE_SAC: Self = Self(105);
    pub const WITTS_END: Self = Self(108);
    pub const PIRATES_LAIR: Self = Self(114);
    pub const REPOSITORY_NORTHEAST: Self = Self(115);
    pub const REPOSITORY_SOUTHWEST: Self = Self(116);
    pub const NEAR_SIDE_OF_CHASM: Self = Self(117);
    pub const NORTH_OF_DRAGON: Self = Self(119);
    pub const DRAGONS_CANYON: Self = Self(120);
    pub const EAST_OF_DRAGON: Self = Self(121);
    pub const FAR_SIDE_OF_CHASM: Self = Self(122);
    pub const BARREN_ROOM: Self = Self(130);
    pub const VENDING_DEAD_END: Self = Self(140);

    pub fn is_above_ground(self) -> bool {
        (Self::END_OF_ROAD..=Self::OUTSIDE_GRATE).contains(&self)
    }

    /// In the cave proper, where the dwarves roam.
    pub fn is_deep(self) -> bool {
        self >= Self::HALL_OF_MISTS
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Object(pub u8);

impl Object {
    pub const KEYS: Self = Self(1);
    pub const LAMP: Self = Self(2);
    pub const GRATE: Self = Self(3);
    pub const CAGE: Self = Self(4);
    pub const ROD: Self = Self(5);
    pub const DYNAMITE: Self = Self(6);
    pub const STEPS: Self = Self(7);
    pub const BIRD: Self = Self(8);
    pub const DOOR: Self = Self(9);
    pub const PILLOW: Self = Self(10);
    pub const SNAKE: Self = Self(11);
    pub const FISSURE: Self = Self(12);
    pub const TABLET: Self = Self(13);
    pub const CLAM: Self = Self(14);
    pub const OYSTER: Self = Self(15);
    pub const MAGAZINE: Self = Self(16);
    pub const DWARF: Self = Self(17);
    pub const KNIFE: Self = Self(18);
    pub const FOOD: Self = Self(19);
    pub const BOTTLE: Self = Self(20);
    pub const WATER: Self = Self(21);
    pub const OIL: Self = Self(22);
    pub const MIRROR: Self = Self(23);
    pub const PLANT: Self = Self(24);
    pub const PLANT_TOP: Self = Self(25);
    pub const AXE: Self = Self(28);
    pub const DRAGON: Self = Self(31);
    pub const CHASM: Self = Self(32);
    pub const TROLL: Self = Self(33);
    pub const ABSENT_TROLL: Self = Self(34);
    pub const BEAR: Self = Self(35);
    pub const PIRATES_NOTE: Self = Self(36);
    pub const VENDING_MACHINE: Self = Self(38);
    pub const BATTERIES: Self = Self(39);
    pub const GOLD: Self = Self(50);
    pub const COINS: Self = Self(54);
    pub const CHEST: Self = Self(55);
    pub const EGGS: Self = Self(56);
    pub const TRIDENT: Self = Self(57);
    pub const VASE: Self = Self(58);
    pub const EMERALD: Self = Self(59);
    pub const PYRAMID: Self = Self(60);
    pub const PEARL: Self = Self(61);
    pub const RUG: Self = Self(62);
    pub const SPICES: Self = Self(63);
    pub const CHAIN: Self = Self(64);

    pub const NUMBERS: RangeInclusive<u8> = 1..=99;

    pub fn is_treasure(self) -> bool {
        (Self::GOLD..=Self::CHAIN).contains(&self)
    }

    pub fn is_liquid(self) -> bool {
        matches!(self, Self::WATER | Self::OIL)
    }
}

/// An object's condition, which also picks its text. Some values exist only to pick the text of a change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct State(pub i8);

impl State {
    pub const UNSEEN: Self = Self(-1);
    pub const INITIAL: Self = Self(0);

    pub const AXE_BESIDE_BEAR: Self = Self(1);
    pub const BATTERIES_FRESH: Self = Self(0);
    pub const BATTERIES_SPENT: Self = Self(1);
    pub const BEAR_FIERCE: Self = Self(0);
    pub const BEAR_FED: Self = Self(1);
    pub const BEAR_FREED: Self = Self(2);
    pub const BEAR_DEAD: Self = Self(3);
    pub const BIRD_FREE: Self = Self(0);
    pub const BIRD_CAGED: Self = Self(1);
    pub const BOTTLE_OF_WATER: Self = Self(0);
    pub const BOTTLE_EMPTY: Self = Self(1);
    pub const BOTTLE_OF_OIL: Self = Self(2);
    pub const CHAIN_LOOSE: Self = Self(0);
    pub const CHAIN_ON_BEAR: Self = Self(1);
    pub const CHAIN_ON_WALL: Self = Self(2);
    pub const CHASM_BRIDGE_FALLEN: Self = Self(1);
    pub const DOOR_RUSTED: Self = Self(0);
    pub const DOOR_OILED: Self = Self(1);
    pub const DRAGON_ALIVE: Self = Self(0);
    pub const DRAGON_DYING: Self = Self(1);
    pub const DRAGON_DEAD: Self = Self(2);
    pub const EGGS_IN_NEST: Self = Self(0);
    pub const EGGS_VANISHING: Self = Self(1);
    pub const EGGS_MOVED_UNSEEN: Self = Self(2);
    pub const FISSURE_OPEN: Self = Self(0);
    pub const FISSURE_BRIDGED: Self = Self(1);
    pub const FISSURE_BRIDGE_VANISHING: Self = Self(2);
    pub const GRATE_LOCKED: Self = Self(0);
    pub const GRATE_OPEN: Self = Self(1);
    pub const LAMP_OFF: Self = Self(0);
    pub const LAMP_ON: Self = Self(1);
    pub const OYSTER_TURNED_OVER: Self = Self(1);
    pub const PLANT_TINY: Self = Self(0);
    pub const PLANT_SPURTING: Self = Self(1);
    pub const PLANT_TALL: Self = Self(2);
    pub const PLANT_SOARING: Self = Self(3);
    pub const PLANT_GIGANTIC: Self = Self(4);
    pub const PLANT_SHRIVELLING: Self = Self(5);
    pub const PLANT_TOP_HIDDEN: Self = Self(0);
    pub const PLANT_TOP_POKING_OUT: Self = Self(1);
    pub const PLANT_TOP_TOWERING: Self = Self(2);
    pub const RUG_UNDER_DRAGON: Self = Self(1);
    pub const SNAKE_CHASED_AWAY: Self = Self(1);
    pub const STEPS_FROM_BELOW: Self = Self(1);
    pub const TROLL_UNPAID: Self = Self(0);
    pub const TROLL_OWED_AGAIN: Self = Self(1);
    pub const TROLL_GONE_FOR_GOOD: Self = Self(2);
    pub const VASE_WHOLE: Self = Self(0);
    pub const VASE_LANDING_SOFTLY: Self = Self(1);
    pub const VASE_IN_SHARDS: Self = Self(2);
    pub const VASE_CRASHING: Self = Self(3);

    /// An unseen treasure, or something stowed in the repository.
    pub fn is_hidden(self) -> bool {
        self < Self::INITIAL
    }

    /// Stows a state or, applied again, brings it back.
    pub fn toggle_stowed(self) -> Self {
        Self(-1 - self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion(pub u16);

impl Motion {
    /// In the travel table, matches whatever was said.
    pub const ANY: Self = Self(1);
    pub const FORWARD: Self = Self(7);
    pub const BACK: Self = Self(8);
    pub const OUT: Self = Self(11);
    pub const CRAWL: Self = Self(17);
    pub const IN: Self = Self(19);
    pub const STAY: Self = Self(21);
    pub const UP: Self = Self(29);
    pub const DOWN: Self = Self(30);
    pub const LEFT: Self = Self(36);
    pub const RIGHT: Self = Self(37);
    const EAST: Self = Self(43);
    const NORTHWEST: Self = Self(50);
    pub const LOOK: Self = Self(57);
    pub const XYZZY: Self = Self(62);
    pub const DEPRESSION: Self = Self(63);
    pub const ENTRANCE: Self = Self(64);
    pub const PLUGH: Self = Self(65);
    pub const CAVE: Self = Self(67);
    pub const PLOVER: Self = Self(71);

    pub fn is_compass_point(self) -> bool {
        (Self::EAST.0..=Self::NORTHWEST.0).contains(&self.0)
    }
}

/// In the order of their numbers in the data file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, FromRepr, Serialize, Deserialize)]
#[repr(u16)]
pub enum Verb {
    Take = 1,
    Drop,
    Say,
    Unlock,
    Nothing,
    Lock,
    Light,
    Extinguish,
    Wave,
    Calm,
    Walk,
    Attack,
    Pour,
    Eat,
    Drink,
    Rub,
    Throw,
    Quit,
    Find,
    Inventory,
    Feed,
    Fill,
    Blast,
    Score,
    Chant,
    Brief,
    Read,
    Break,
    Wake,
    Suspend,
    Hours,
    /// Only in data files from later ports.
    Resume,
}

/// Help that costs points. All but the first two are offered to someone who lingers in the hint's area.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumIter, FromRepr, Serialize, Deserialize)]
#[repr(u16)]
pub enum Hint {
    OysterClue = 2,
    Instructions,
    Grate,
    Bird,
    Snake,
    Maze,
    DarkRoom,
    WittsEnd,
}
