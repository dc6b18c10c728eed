//! Two recipes for an easy win, each tried by a strong wizard in the middle of a season.

use super::caller::Caller;
use crate::arena::content::{Species, Spell};
use crate::arena::dice::Dice;
use crate::arena::rules::formulas::{MASTERY, crypt_opening_day};
use crate::arena::rules::{Command, Play, magic, movement};
use crate::arena::world::{Condition, Creature, CreatureId, Dir, Flood, Orders, Pos, Terrain, World};
use crate::arena::{night, rivals};
use crate::config::Config;

/// Twice as long as either recipe needs.
const DAYS_ALLOWED: u32 = 12;
const SPELLS: [&str; 7] = ["dig", "raise-wall", "ward", "heal", "delayed-blast", "chill", "lightning"];

struct Stage<'a> {
    world: World,
    config: &'a Config,
    dice: Dice,
    id: CreatureId,
}

impl<'a> Stage<'a> {
    /// On the day that the Crypt opens, with a wizard as strong as a season's winner.
    fn new(config: &'a Config, seed: u64) -> Option<Self> {
        let mut world = World::create(config, seed);
        let mut dice = Dice::seeded(!seed);
        for _ in 1..crypt_opening_day(config) {
            night::run(&mut world, config, &mut dice, 1, &|_| false);
        }
        let id = Caller::enrol(&mut Play::new(&mut world, config, &mut dice, &|_| false), seed)?.id;
        world.alter(id, |body| (body.physique, body.agility, body.intellect) = (75, 70, 85));
        Play::new(&mut world, config, &mut dice, &|_| false).enter(id);
        world.alter_wizard(id, |wizard| {
            wizard.protection = 0;
            wizard.spells.extend(SPELLS.map(|key| (Spell::named(key), MASTERY)));
            wizard.orders = Orders::Release(Spell::named("lightning"));
        });
        Some(Self { world, config, dice, id })
    }

    fn founder(&self) -> Option<CreatureId> {
        self.world.population().find(|(_, body)| body.species() == Some(Species::founder())).map(|(id, _)| id)
    }

    fn put(&mut self, near: Pos, suits: impl Fn(&World, Pos) -> bool) -> Option<()> {
        let world = &self.world;
        let is_fit = |pos| world.map.at(pos) == Terrain::Floor && world.occupant(pos).is_none() && suits(world, pos);
        let pos = world.nearest(near, is_fit)?;
        self.world.relocate(self.id, pos);
        Some(())
    }

    /// Returns whether the wizard was hurt.
    fn call(&mut self, day: impl FnOnce(&mut Play, CreatureId)) -> bool {
        let id = self.id;
        let is_online = |other| other == id;
        let mut play = Play::new(&mut self.world, self.config, &mut self.dice, &is_online);
        play.enter(id);
        day(&mut play, id);
        play.look_around(id);
        play.events.iter().any(|event| event.hp_lost_by(id) > 0)
    }

    /// Returns whether the wizard was hurt.
    fn night(&mut self) -> bool {
        let events = night::run(&mut self.world, self.config, &mut self.dice, 1, &|_| false).events;
        events.iter().any(|event| event.hp_lost_by(self.id) > 0)
    }
}

fn cast(play: &mut Play, id: CreatureId, spell: &str, target: Pos) -> bool {
    play.perform(id, Command::Cast(Spell::named(spell), target)).is_ok()
}

/// Whether a bearer wins by digging a cell and walling it up. On odd seeds they do not even call again.
pub fn hermit(config: &Config, seed: u64) -> Option<bool> {
    let mut stage = Stage::new(config, seed)?;
    let staff = stage.founder().and_then(|founder| stage.world.remove_creature(founder))?.pack;
    stage.world.alter(stage.id, |body| body.pack = staff);
    let is_rock =
        |world: &World, pos: Pos| pos.is_inside() && pos.around(1).all(|pos| world.map.at(pos) == Terrain::Wall);
    stage.put(Pos::new(75, 5), |world, pos| is_rock(world, Pos::new(pos.x + 2, pos.y)))?;
    stage.call(|play, id| {
        let Some(here) = play.world.living(id).map(|body| body.pos) else { return };
        play.world.map.set(here + Dir::East, Terrain::Floor);
        play.world.map.set(here + Dir::East + Dir::East, Terrain::Floor);
        play.world.relocate(id, here + Dir::East + Dir::East);
        wall_up(play, id);
    });
    for _ in 0..DAYS_ALLOWED {
        stage.night();
        if stage.world.living(stage.id).is_none() {
            break;
        }
        if seed.is_multiple_of(2) {
            stage.call(wall_up);
        }
    }
    Some(stage.world.fame.first().is_some_and(|champion| champion.name == stage.world.wizard_name(stage.id)))
}

fn wall_up(play: &mut Play, id: CreatureId) {
    let Some(here) = play.world.living(id).map(|body| body.pos) else { return };
    for pos in here.neighbours() {
        cast(play, id, "raise-wall", pos);
    }
    while play.world.living(id).is_some_and(|body| body.health_percent() < 80) && cast(play, id, "heal", here) {}
    cast(play, id, "ward", here);
}

/// Whether the Founder falls, without hurting the wizard, to Delayed Blasts, Chill and Lightning from afar.
pub fn bombard(config: &Config, seed: u64) -> Option<bool> {
    // Only the Founder is on trial.
    let config = Config { rivals: 0, monster_prob: 0, ..config.clone() };
    let mut stage = Stage::new(&config, seed)?;
    let founder = stage.founder()?;
    let post = stage.world.living(founder)?.pos;
    stage
        .put(post, |world, pos| pos.distance(post) >= 4 && world.is_in_line(pos, post, Spell::named("chill").range))?;
    for _ in 0..DAYS_ALLOWED {
        stage.call(|_, _| {});
        for id in stage.world.ids_of(Creature::is_wild).into_iter().filter(|&id| id != founder) {
            stage.world.remove_creature(id);
        }
        if stage.call(|play, id| bombard_for_a_day(play, id, founder)) || stage.night() {
            return Some(false);
        }
        if stage.founder().is_none() {
            return Some(true);
        }
    }
    Some(false)
}

fn bombard_for_a_day(play: &mut Play, id: CreatureId, founder: CreatureId) {
    let (Some(body), Some(target)) = (play.world.living(id), play.world.living(founder).map(|body| body.pos)) else {
        return;
    };
    let range = Spell::named("chill").range;
    let ground = |pos| movement::passage(play.world, body, pos).filter(|_| play.world.occupant(pos).is_none());
    let (ways, stand) = Flood::until(body.pos, body.ap, ground, |pos| play.world.is_in_line(pos, target, range));
    for next in stand.map(|stand| ways.path(stand)).unwrap_or_default() {
        // A door takes one command to open and another to enter.
        for _ in 0..2 {
            let dir = play.world.living(id).and_then(|body| body.pos.towards(next));
            dir.map(|dir| play.perform(id, Command::Step(dir)));
        }
    }
    play.look_around(id);
    let is_lively = |play: &Play| play.world.living(founder).is_some_and(|body| !body.is(Condition::Chilled));
    while is_lively(play) && cast(play, id, "chill", target) {}
    let spell = Spell::named("delayed-blast");
    let squares = target.around(1).filter(|&pos| magic::footprint(play.world, id, spell, pos).is_ok());
    for pos in squares.take(5).collect::<Vec<_>>() {
        cast(play, id, "delayed-blast", pos);
    }
    while play.world.living(founder).is_some() && cast(play, id, "lightning", target) {}
    rivals::retire(play, id, Caller::temperament());
}
