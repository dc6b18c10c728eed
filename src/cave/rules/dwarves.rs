//! Five dwarves, who throw knives, and a pirate, who steals. All six wander and follow in the same way.

use serde::{Deserialize, Serialize};

use super::{Dice, Step, Turn};
use crate::cave::data::{Cave, Condition, Feature, Target};
use crate::cave::names::{Message, Object, Room, State};
use crate::cave::speech::Remark;

/// Anger counts up from these stages. Each step past `MET` sharpens the dwarves' aim.
const UNDISTURBED: u32 = 0;
const STIRRING: u32 = 1;
const MET: u32 = 2;

const STAYS_HIDDEN_CHANCE: u32 = 95;
const HITS_PER_THOUSAND_PER_ANGER: u32 = 95;
const RUSTLING_CHANCE: u32 = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Wanderer {
    room: Room,
    former_room: Room,
    following: bool,
}

impl Wanderer {
    const GONE: Self = Self::settled_in(Room::NOWHERE);

    const fn settled_in(room: Room) -> Self {
        Self { room, former_room: room, following: false }
    }

    /// Takes one step, never straight back if there is another way, and says whether he is now with the player.
    fn wander(&mut self, cave: &Cave, dice: &mut dyn Dice, player: Room, shuns: impl Fn(Room) -> bool) -> bool {
        if self.room == Room::NOWHERE {
            return false;
        }
        let open = cave.exits(self.room).iter().filter(|exit| exit.condition != Condition::ClosedToDwarves);
        let mut choices: Vec<Room> = open
            .filter_map(|exit| if let Target::Room(room) = exit.target { Some(room) } else { None })
            .filter(|&room| room.is_deep() && room != self.room && room != self.former_room)
            .filter(|&room| !cave.is_forced(room) && !shuns(room))
            .collect();
        choices.dedup();
        let next =
            if choices.is_empty() { self.former_room } else { choices[dice.roll(choices.len() as u32) as usize] };
        self.following = (self.following && player.is_deep()) || next == player || self.room == player;
        self.former_room = self.room;
        self.room = if self.following { player } else { next };
        self.following
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Knife {
    #[default]
    NotThrown,
    ThrownIn(Room),
    Explained,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Dwarves {
    band: [Wanderer; 5],
    pirate: Wanderer,
    anger: u32,
    any_killed: bool,
    knife: Knife,
}

impl Default for Dwarves {
    fn default() -> Self {
        let homes =
            [Room::HALL_OF_MOUNTAIN_KING, Room::WEST_OF_FISSURE, Room::Y2, Room::ALIKE_MAZE, Room::COMPLEX_JUNCTION];
        Self {
            band: homes.map(Wanderer::settled_in),
            pirate: Wanderer::settled_in(Room::PIRATES_LAIR),
            anger: UNDISTURBED,
            any_killed: false,
            knife: Knife::default(),
        }
    }
}

impl Dwarves {
    pub fn are_disturbed(&self) -> bool {
        self.anger > UNDISTURBED
    }

    pub fn enrage(&mut self) {
        self.anger = self.anger.saturating_add(1);
    }

    pub fn count_in(&self, room: Room) -> usize {
        self.band.iter().filter(|dwarf| self.anger >= MET && dwarf.room == room).count()
    }

    /// Says whether this was the first of them to die.
    pub fn kill_one_in(&mut self, room: Room) -> bool {
        if let Some(dwarf) = self.band.iter_mut().find(|dwarf| dwarf.room == room) {
            *dwarf = Wanderer::GONE;
        }
        !std::mem::replace(&mut self.any_killed, true)
    }

    pub fn leave_for_good(&mut self) {
        self.band.fill(Wanderer::GONE);
        self.pirate = Wanderer::GONE;
    }

    /// Whether to tell someone who asks after a knife where it went. That is done once a game.
    pub fn explain_knife(&mut self, room: Room) -> bool {
        let thrown_here = self.knife == Knife::ThrownIn(room);
        if thrown_here {
            self.knife = Knife::Explained;
        }
        thrown_here
    }

    pub fn forget_knife_unless_in(&mut self, room: Room) {
        if matches!(self.knife, Knife::ThrownIn(there) if there != room) {
            self.knife = Knife::NotThrown;
        }
    }
}

impl Turn<'_> {
    pub(super) fn dwarf_here(&self) -> bool {
        self.game.dwarves.count_in(self.game.room) > 0
    }

    fn is_left_in_peace(&self) -> bool {
        let room = self.game.room;
        room == Room::NOWHERE || self.cave.is_forced(room) || self.cave.has(room, Feature::NoPirate)
    }

    pub(super) fn dwarf_blocks(&self, destination: Room) -> bool {
        destination != self.game.room
            && !self.is_left_in_peace()
            && self.game.dwarves.band.iter().any(|dwarf| dwarf.following && dwarf.former_room == destination)
    }

    pub(super) fn dwarves_act(&mut self) -> Step {
        let (deep, anger) = (self.game.room.is_deep(), self.game.dwarves.anger);
        match anger {
            _ if self.is_left_in_peace() => {}
            UNDISTURBED if deep => self.game.dwarves.anger = STIRRING,
            STIRRING if deep && !self.chance(STAYS_HIDDEN_CHANCE) => self.meet_first_dwarf(),
            UNDISTURBED | STIRRING => {}
            _ => return self.dwarves_hunt(),
        }
        Step::Describe
    }

    fn meet_first_dwarf(&mut self) {
        self.game.dwarves.anger = MET;
        for _ in 0..2 {
            let absentee = self.dice.roll(self.game.dwarves.band.len() as u32) as usize;
            if self.chance(50) {
                self.game.dwarves.band[absentee] = Wanderer::GONE;
            }
        }
        for dwarf in &mut self.game.dwarves.band {
            if dwarf.room == self.game.room {
                *dwarf = Wanderer::settled_in(Room::NUGGET_ROOM);
            }
        }
        self.warn(Message::FirstDwarf);
        self.put_here(Object::AXE);
    }

    fn dwarves_hunt(&mut self) -> Step {
        let (cave, room) = (self.cave, self.game.room);
        let aim = HITS_PER_THOUSAND_PER_ANGER.saturating_mul(self.game.dwarves.anger - MET);
        let (mut present, mut knives, mut hits) = (0, 0, 0);
        for dwarf in &mut self.game.dwarves.band {
            if dwarf.wander(cave, self.dice, room, |_| false) {
                present += 1;
                if dwarf.former_room == room {
                    knives += 1;
                    hits += usize::from(self.dice.roll(1000) < aim);
                }
            }
        }
        if self.game.dwarves.pirate.wander(cave, self.dice, room, |room| cave.has(room, Feature::NoPirate)) {
            self.pirate_acts();
        }
        self.report_dwarves(present);
        if knives > 0 {
            self.volley(knives, hits);
        }
        if hits > 0 { self.die_in(room) } else { Step::Describe }
    }

    pub(super) fn report_dwarves(&mut self, present: usize) {
        match present {
            0 => {}
            1 => self.warn(Message::OneDwarfHere),
            _ => self.remark(Remark::DwarvesHere(present)),
        }
    }

    fn volley(&mut self, knives: usize, hits: usize) {
        let dwarves = &mut self.game.dwarves;
        dwarves.anger = dwarves.anger.max(MET + 1);
        if dwarves.knife != Knife::Explained {
            dwarves.knife = Knife::ThrownIn(self.game.room);
        }
        if knives == 1 {
            self.warn(Message::OneKnifeThrown);
            return self.warn(if hits == 0 { Message::KnifeMisses } else { Message::KnifeHits });
        }
        self.remark(Remark::KnivesThrown(knives));
        match hits {
            0 => self.warn(Message::NoKnifeHits),
            1 => self.warn(Message::OneKnifeOfSeveralHits),
            _ => self.remark(Remark::KnivesHit(hits)),
        }
    }

    fn pirate_acts(&mut self) {
        let room = self.game.room;
        if room == Room::PIRATES_LAIR || self.state(Object::CHEST) != State::UNSEEN {
            return;
        }
        // Stealing the pyramid from these rooms would solve their puzzle for the player.
        let spared = matches!(room, Room::PLOVER_ROOM | Room::DARK_ROOM).then_some(Object::PYRAMID);
        let booty: Vec<Object> = self.cave.treasures().filter(|&it| Some(it) != spared && self.here(it)).collect();
        let only_chest_left = self.game.things.unseen_treasures() == self.game.written_off + 1;

        if booty.iter().any(|&treasure| self.held(treasure)) {
            self.warn(Message::PirateRobsYou);
            // Without his note in the other maze, he has not yet hidden the chest.
            if self.game.things.is_nowhere(Object::PIRATES_NOTE) {
                self.game.things.put(Object::CHEST, Room::PIRATES_LAIR);
            }
            self.pirate_goes_home();
            for treasure in booty {
                if self.game.things.is_movable(treasure) {
                    self.game.things.put(treasure, Room::PIRATES_LAIR);
                }
            }
        } else if booty.is_empty()
            && only_chest_left
            && self.game.things.is_nowhere(Object::CHEST)
            && self.here_in_state(Object::LAMP, State::LAMP_ON)
        {
            self.warn(Message::PirateSpotted);
            self.game.things.put(Object::CHEST, Room::PIRATES_LAIR);
            self.pirate_goes_home();
        } else if self.game.dwarves.pirate.former_room != room && self.chance(RUSTLING_CHANCE) {
            self.say(Message::Rustling);
        }
    }

    fn pirate_goes_home(&mut self) {
        self.game.things.put(Object::PIRATES_NOTE, Room::VENDING_DEAD_END);
        self.game.dwarves.pirate = Wanderer::settled_in(Room::PIRATES_LAIR);
    }
}
