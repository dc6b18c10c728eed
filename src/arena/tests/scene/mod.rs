//! A hand-drawn corner of the Cellars, walled in all round.
//!
//! A sketch is rows of terrain marks, separated by white space. `A`, `B` and `C` are wizards who know every spell
//! and whose players are offline; `m` and `n` are sturdy beasts; `1` to `9` are the monsters listed with the sketch;
//! `p`, `q` and `r` name squares of floor. Afterwards a mark stands for its creature, or else for its first square.

mod outcome;

use std::collections::BTreeMap;

use super::*;
use crate::arena::content::Temperament;
use crate::arena::forecast::Forecast;

const CORNER: Pos = Pos::new(2, 2);
/// Where the Staff is kept out of the way, since a sound world has one.
const CLOSET: Pos = Pos::new(95, 45);
const STURDY: i32 = 120;
/// Enough for anything that happens one time in five.
const TRIES: usize = 100;

pub struct Scene {
    pub world: World,
    pub config: Config,
    pub online: Vec<CreatureId>,
    /// Those who do not call. The rest are taken to have called each day.
    pub away: Vec<CreatureId>,
    /// Those of the last command or night.
    pub events: Vec<Event>,
    dice: Dice,
    cast: BTreeMap<char, CreatureId>,
    squares: BTreeMap<char, Pos>,
}

impl Scene {
    pub fn new(sketch: &str) -> Self {
        Self::with(sketch, &[])
    }

    /// Nothing is generated or exterminated, and monsters pay what wizards pay.
    pub fn with(sketch: &str, monsters: &[&str]) -> Self {
        let config = Config {
            rivals: 0,
            monster_prob: 0,
            object_prob: 0,
            extermination: 0,
            monster_speed: 4,
            absences: 999,
            encounters: false,
            ..Config::default()
        };
        let (world, online, away, events, cast, squares) = Default::default();
        let mut scene = Self { world, config, online, away, events, dice: Dice::seeded(1992), cast, squares };
        (scene.world.calendar.season, scene.world.calendar.day) = (1, 1);
        *scene.world.map = Map::filled(Terrain::Wall);
        for (y, row) in (CORNER.y..).zip(sketch.split_whitespace()) {
            for (x, mark) in (CORNER.x..).zip(row.chars()) {
                scene.draw(mark, Pos::new(x, y), monsters);
            }
        }
        let world = &mut scene.world;
        world.map.set(CLOSET, Terrain::Floor);
        let staff = world.new_item(ItemKind::staff());
        world.put_down(CLOSET, [staff]);
        world.rooms.push(Room { plot: Plot::of(CLOSET), landmark: None, approached_by: Vec::new() });
        *world.original = (*world.map).clone();
        scene
    }

    fn draw(&mut self, mark: char, pos: Pos, monsters: &[&str]) {
        let terrain = Terrain::from_mark(mark as u8);
        self.world.map.set(pos, if terrain == Terrain::Void { Terrain::Floor } else { terrain });
        self.squares.entry(mark).or_insert(pos);
        let body = match mark {
            'A'..='C' => Creature { pos, physique: 99, agility: 30, intellect: 30, ..Creature::default() },
            'm' | 'n' => Creature { physique: STURDY, ..Creature::monster(species("rust-beetle"), pos) },
            '1'..='9' => Creature::monster(species(monsters[usize::from(mark as u8 - b'1')]), pos),
            _ => return,
        };
        if body.has(Habit::Aquatic) {
            self.world.map.set(pos, Terrain::Water);
        }
        let (is_wizard, name) = (body.is_wizard(), format!("Wizard {mark}"));
        let id = self.world.add_creature(Creature { hp: body.max_hp(), fp: body.max_fp(), ..body });
        self.cast.insert(mark, id);
        if is_wizard {
            let wizard = Wizard {
                player: person(&name),
                name,
                symbol: format!("{mark}1"),
                fate: Fate::Alive,
                orders: Orders::Dodge,
                spells: Spell::all().map(|spell| (spell, formulas::MASTERY)).collect(),
                ..Wizard::default()
            };
            self.world.wizards.insert(id, wizard);
            self.refresh(mark);
        }
    }

    pub fn id(&self, who: char) -> CreatureId {
        self.cast[&who]
    }

    /// Where a creature is now, or else where the mark was drawn.
    pub fn at(&self, mark: char) -> Pos {
        self.cast.get(&mark).and_then(|&id| self.world.living(id)).map_or(self.start(mark), |body| body.pos)
    }

    pub fn start(&self, mark: char) -> Pos {
        self.squares[&mark]
    }

    /// Gives a mark to the creature that has appeared on a square.
    #[track_caller]
    pub fn name(&mut self, who: char, square: char) {
        self.cast.insert(who, self.world.occupant(self.start(square)).expect("nobody is there"));
        self.squares.insert(who, self.start(square));
    }

    #[track_caller]
    pub fn body(&self, who: char) -> &Creature {
        self.world.creatures.get(&self.id(who)).expect("it is gone")
    }

    pub fn body_mut(&mut self, who: char) -> &mut Creature {
        self.world.creatures.get_mut(&self.id(who)).unwrap()
    }

    pub fn wizard(&self, who: char) -> &Wizard {
        &self.world.wizards[&self.id(who)]
    }

    pub fn wizard_mut(&mut self, who: char) -> &mut Wizard {
        self.world.wizards.get_mut(&self.id(who)).unwrap()
    }

    pub fn lives(&self, who: char) -> bool {
        self.world.living(self.id(who)).is_some()
    }

    #[track_caller]
    pub fn wounds(&self, who: char) -> i32 {
        self.body(who).max_hp() - self.body(who).hp
    }

    pub fn ground(&self, mark: char) -> Terrain {
        self.world.map.at(self.start(mark))
    }

    pub fn apart(&self, one: char, other: char) -> i32 {
        self.at(one).distance(self.at(other))
    }

    pub fn notices(&self, viewer: char, other: char) -> bool {
        let id = self.id(viewer);
        self.world.noticed(id, &self.world.sight(id)).iter().any(|&(seen, _)| seen == self.id(other))
    }

    /// Moves a creature to where a mark was drawn, with none of the consequences of walking.
    pub fn put(&mut self, who: char, square: char) {
        self.world.relocate(self.id(who), self.start(square));
    }

    pub fn toughen(&mut self, who: char) {
        let body = self.body_mut(who);
        (body.physique, body.hp) = (STURDY, STURDY);
    }

    /// A full day's AP and fatigue.
    pub fn refresh(&mut self, who: char) {
        let ap = formulas::daily_action_points(self.body(who).agility, &self.config);
        let body = self.body_mut(who);
        (body.ap, body.fp) = (ap, body.max_fp());
    }

    pub fn give(&mut self, who: char, key: &str) -> ItemId {
        self.give_such(who, key, |_| {})
    }

    pub fn wear(&mut self, who: char, key: &str) -> ItemId {
        self.give_such(who, key, |item| item.worn = true)
    }

    pub fn give_such(&mut self, who: char, key: &str, adjust: impl FnOnce(&mut Item)) -> ItemId {
        let mut item = self.world.new_item(kind(key));
        adjust(&mut item);
        let id = item.id;
        self.body_mut(who).pack.push(item);
        id
    }

    /// Brings the Staff to a wizard's feet, and has them take it.
    pub fn take_staff(&mut self, who: char) -> ItemId {
        let (pos, here) = (self.world.staff_in_play().unwrap(), self.at(who));
        let id = self.world.pile(pos).iter().find(|item| item.is_staff()).unwrap().id;
        let staff = self.world.pick_up(pos, id);
        self.world.put_down(here, staff);
        self.act(who, Command::Take(id));
        id
    }

    pub fn play<T>(&mut self, rules: impl FnOnce(&mut Play) -> T) -> T {
        let is_online = |id| self.online.contains(&id);
        let mut play = Play::new(&mut self.world, &self.config, &mut self.dice, &is_online);
        let result = rules(&mut play);
        self.events = play.publish();
        result
    }

    pub fn attempt(&mut self, who: char, command: Command) -> Result<(), Refusal> {
        let id = self.id(who);
        self.play(|play| play.perform(id, command))
    }

    #[track_caller]
    pub fn act(&mut self, who: char, command: Command) {
        assert_eq!(self.attempt(who, command), Ok(()));
    }

    #[track_caller]
    pub fn walk(&mut self, who: char, dir: Dir, steps: usize) {
        for _ in 0..steps {
            self.act(who, Command::Step(dir));
        }
    }

    pub fn try_cast(&mut self, who: char, spell: Spell, target: char) -> Result<(), Refusal> {
        self.refresh(who);
        self.attempt(who, Command::Cast(spell, self.at(target)))
    }

    /// Casts until it is not resisted.
    #[track_caller]
    pub fn cast(&mut self, who: char, spell: Spell, target: char) {
        self.until(|scene| {
            assert_eq!(scene.try_cast(who, spell, target), Ok(()));
            !scene.saw(|deed| matches!(deed, Deed::Resisted { .. }) || *deed == Deed::Fizzled(spell))
        });
        assert_sound(&self.world);
    }

    pub fn try_strike(&mut self, who: char, victim: char) -> Result<(), Refusal> {
        self.refresh(who);
        self.attempt(who, Command::Attack(self.at(victim)))
    }

    /// Strikes until a blow lands.
    #[track_caller]
    pub fn strike(&mut self, who: char, victim: char) {
        self.until(|scene| {
            assert_eq!(scene.try_strike(who, victim), Ok(()));
            scene.deeds(victim).any(|deed| matches!(deed, Deed::Hurt { .. }))
        });
    }

    #[track_caller]
    pub fn kill(&mut self, who: char, victim: char) {
        self.body_mut(victim).hp = 1;
        self.body_mut(victim).lose(Condition::Warded);
        self.strike(who, victim);
        assert!(!self.lives(victim));
    }

    #[track_caller]
    pub fn until(&mut self, mut happens: impl FnMut(&mut Self) -> bool) {
        assert!((0..TRIES).any(|_| happens(self)), "it never happened");
    }

    #[track_caller]
    pub fn night(&mut self) -> night::Summary {
        self.night_after(1)
    }

    /// Runs the same night with other dice, until wizard `A` is hurt in this way.
    #[track_caller]
    pub fn night_of(&mut self, means: Means) {
        let evening = self.world.clone();
        self.until(|scene| {
            scene.world = evening.clone();
            scene.night();
            scene.damage('A', means) > 0
        });
    }

    #[track_caller]
    pub fn nights(&mut self, nights: i32) {
        for _ in 0..nights {
            self.night();
        }
    }

    #[track_caller]
    pub fn night_after(&mut self, days: u32) -> night::Summary {
        for id in self.world.wizards.keys().copied().filter(|id| !self.away.contains(id)).collect::<Vec<_>>() {
            self.world.alter_wizard(id, |wizard| wizard.absences = 0);
        }
        let mut summary =
            night::run(&mut self.world, &self.config, &mut self.dice, days, &|id| self.online.contains(&id));
        self.events = std::mem::take(&mut summary.events);
        assert_sound(&self.world);
        summary
    }

    /// The first call of a day.
    pub fn call(&mut self, who: char) {
        let id = self.id(who);
        self.play(|play| play.enter(id));
    }

    /// As a door does after each command.
    pub fn look(&mut self, who: char) {
        let id = self.id(who);
        self.play(|play| play.look_around(id));
    }

    pub fn forecast(&mut self, who: char) -> Forecast {
        self.look(who);
        Forecast::of(&self.world, &self.config, self.id(who), &self.world.sight(self.id(who)))
    }

    pub fn make_rival(&mut self, who: char, temperament: &str) {
        self.wizard_mut(who).player = Player::Rival(Temperament::named(temperament));
        self.config.rivals += 1;
    }

    /// Founds a fraternity, and admits the rest.
    pub fn fraternity(&mut self, head: char, members: &[char]) -> HouseId {
        self.act(head, Command::Social(Social::Found(format!("House {head}"))));
        let house = self.world.house_of(self.id(head)).unwrap().0;
        for &member in members {
            self.act(head, Command::Social(Social::Invite(self.id(member))));
            self.act(member, Command::Social(Social::Join(house)));
        }
        house
    }

    /// Whether a monster gets at wizard `A` in one night.
    #[track_caller]
    pub fn gets_through(sketch: &str, monster: &str) -> bool {
        let mut scene = Self::with(sketch, &[monster]);
        scene.night();
        scene.attacks('1', 'A') > 0
    }
}
