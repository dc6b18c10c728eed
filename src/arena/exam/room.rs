//! A paper's room, as a world of its own under the arena's rules.

use std::sync::LazyLock;

use crate::arena::content::{District, Habit, ItemKind, Species};
use crate::arena::dice::Dice;
use crate::arena::prowl;
use crate::arena::rules::formulas::{MASTERY, starting_body};
use crate::arena::rules::{Command, Play, Refusal};
use crate::arena::world::{
    Act, Area, Creature, CreatureId, Deed, Duty, Event, Fate, Orders, Paper, Terrain, Watch, Wizard, World,
};
use crate::config::Config;
use crate::store::Table;

/// The defaults, whatever the board's CONFIG.WA says.
pub static RULES: LazyLock<Config> = LazyLock::new(Config::default);

/// The lent wizard.
pub fn me() -> CreatureId {
    1.into()
}

/// By its place in the paper's list.
pub fn foe(index: usize) -> CreatureId {
    (index as i64 + 2).into()
}

impl Act {
    pub fn of(command: &Command) -> Option<Self> {
        Some(match *command {
            Command::Step(dir) => Self::Step(dir),
            Command::Slip(dir) => Self::Slip(dir),
            Command::Attack(pos) => Self::Attack(pos),
            Command::Close(dir) => Self::Close(dir),
            Command::Take(item) => Self::Take(item),
            Command::Cast(spell, pos) => Self::Cast(spell, pos),
            _ => return None,
        })
    }

    pub fn command(self) -> Command {
        match self {
            Self::Step(dir) => Command::Step(dir),
            Self::Slip(dir) => Command::Slip(dir),
            Self::Attack(pos) => Command::Attack(pos),
            Self::Close(dir) => Command::Close(dir),
            Self::Take(item) => Command::Take(item),
            Self::Cast(spell, pos) => Command::Cast(spell, pos),
        }
    }
}

#[derive(Clone, Default)]
pub struct Room {
    pub world: World,
    /// All the hit points that the wizard has lost, whether or not they were healed.
    pub hurt: i32,
}

impl Room {
    pub fn new(paper: &Paper) -> Self {
        let mut room = Self::default();
        room.lay_out(paper);
        room
    }

    /// Begins afresh. The generator does so thousands of times, so this costs far less than a new world.
    pub fn lay_out(&mut self, paper: &Paper) {
        self.hurt = 0;
        let world = &mut self.world;
        world.replace_creatures(Table::default());
        (world.piles, world.hazards, world.alterations) = Default::default();
        (*world.map, *world.last_id) = Default::default();
        (world.calendar.crypt_open, world.calendar.furthest) = (true, District::Crypt);

        let mut squares = Area::default();
        let (near, far) = (paper.corner, paper.far_corner());
        for (pos, terrain) in paper.squares() {
            // Void looks like wall, and cannot be dug.
            let is_outer = [near.x, far.x].contains(&pos.x) || [near.y, far.y].contains(&pos.y);
            world.map.set(pos, if is_outer && terrain == Terrain::Wall { Terrain::Void } else { terrain });
            squares.insert(pos);
        }
        lend_wizard(world, paper);
        for foe in &paper.foes {
            let body = Creature::monster(foe.species, foe.pos);
            world.add_creature(Creature { hp: foe.hp, rank: foe.rank, lurking: false, ..body });
        }
        if let Some(fresher) = paper.fresher {
            world.add_creature(Creature { hp: fresher.hp, ..Creature::monster(Species::fresher(), fresher.pos) });
        }
        if let Some(pos) = paper.tome {
            let tome = world.new_item(ItemKind::set_text());
            world.put_down(pos, [tome]);
        }
        let met = world.creatures.keys().copied().filter(|&id| id != me()).collect();
        world.watches.insert(me(), Watch { seen: squares.clone(), met });
        world.exam_room = Some(squares);
        self.play(|play| play.draw_windups(me()));
    }

    /// Copies all that a day or a night can change, from the same paper's room. Far quicker than a clone.
    pub fn rewind_to(&mut self, earlier: &Self) {
        let (world, from) = (&mut self.world, &earlier.world);
        world.replace_creatures(from.creatures.clone());
        world.wizards.clone_from(&from.wizards);
        world.piles.clone_from(&from.piles);
        world.hazards.clone_from(&from.hazards);
        world.alterations.clone_from(&from.alterations);
        world.map.clone_from(&from.map);
        world.last_id.clone_from(&from.last_id);
        self.hurt = earlier.hurt;
    }

    pub fn perform(&mut self, act: Act) -> Result<Vec<Event>, Refusal> {
        let (outcome, events) = self.play(|play| play.perform(me(), act.command()).map(|()| play.draw_windups(me())));
        outcome.map(|()| events)
    }

    /// Stops at any that is refused, and returns how many were not.
    pub fn perform_all(&mut self, acts: &[Act]) -> usize {
        acts.iter().take_while(|&&act| self.perform(act).is_ok()).count()
    }

    pub fn night(&mut self) -> Vec<Event> {
        let ((), events) = self.play(|play| {
            prowl::fall(play);
            prowl::take_turns(play);
        });
        events
    }

    /// A lent wizard earns nothing.
    pub fn play<T>(&mut self, rules: impl FnOnce(&mut Play) -> T) -> (T, Vec<Event>) {
        let mut dice = Dice::certain();
        let mut play = Play::new(&mut self.world, &RULES, &mut dice, &|_| false);
        let result = rules(&mut play);
        let mut events = play.events;
        events.retain(|event| !matches!(event.deed, Deed::Earned(_) | Deed::Honoured(_)));
        self.hurt += events.iter().map(|event| event.hp_lost_by(me()).max(0)).sum::<i32>();
        (result, events)
    }

    pub fn wizard(&self) -> Option<&Creature> {
        self.world.living(me())
    }

    pub fn ap(&self) -> i32 {
        self.wizard().map_or(0, |body| body.ap)
    }

    pub fn fresher(&self) -> Option<&Creature> {
        self.world.population().map(|(_, body)| body).find(|body| body.has(Habit::Bystander))
    }

    pub fn foes(&self) -> impl Iterator<Item = (CreatureId, &Creature)> {
        self.world.population().filter(|(_, body)| body.is_wild())
    }
}

/// A master of each spell, who casts it at just the book's figures, and has fatigue to spare.
fn lend_wizard(world: &mut World, paper: &Paper) {
    let body = starting_body();
    let body = Creature { pos: paper.wizard.pos, hp: paper.wizard.hp, fp: body.max_fp(), ap: paper.ap, ..body };
    let wizard = Wizard {
        symbol: "Me".into(),
        fate: Fate::Alive,
        spells: paper.spells.iter().map(|&spell| (spell, MASTERY)).collect(),
        orders: Orders::Dodge,
        duty: Duty::Hunt,
        ..Wizard::default()
    };
    let id = world.add_creature(body);
    world.wizards.insert(id, wizard);
}
