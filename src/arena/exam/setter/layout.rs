//! A hand-drawn room turned into a paper, and the small changes that can be made to it.

use super::syllabus::{Difficulty, Syllabus};
use crate::arena::content::{ExamRoom, ExamTask, Habit, Rank, Species, Spread};
use crate::arena::dice::Dice;
use crate::arena::world::{Creature, Examinee, Foe, Paper, Pos, Terrain};

/// At finding a square that suits.
const TRIES: usize = 40;
const SHORTEST_WAY_OUT: i32 = 3;
const MOST_PROPS: usize = 2;
const WIZARDS_HP: [i32; 4] = [8, 15, 25, 40];
const FRESHERS_HP: [i32; 3] = [6, 12, 20];
/// A coward that starts any weaker has already run.
const FOES_HEALTH: [i32; 4] = [100, 100, 75, 50];

#[derive(Clone)]
pub struct Layout {
    pub paper: Paper,
    /// Where things have been added to the drawing.
    props: Vec<Pos>,
}

/// The drawing, flipped and turned.
fn oriented(room: ExamRoom, dice: &mut Dice) -> Vec<Vec<u8>> {
    let mut rows: Vec<Vec<u8>> = room.plan.lines().map(Vec::from).collect();
    let width = rows.first().map_or(0, Vec::len);
    if width <= ExamRoom::TALLEST && dice.percent(50) {
        rows = (0..width).map(|x| rows.iter().map(|row| row[x]).collect()).collect();
    }
    if dice.percent(50) {
        rows.reverse();
    }
    if dice.percent(50) {
        rows.iter_mut().for_each(|row| row.reverse());
    }
    rows
}

impl Layout {
    /// With the wizard, and one foe.
    pub fn new(Syllabus { level, task, room, spells }: &Syllabus, dice: &mut Dice) -> Option<Self> {
        let rows = oriented(*room, dice);
        let (right, down) = (rows.first()?.len() as i32 - 1, rows.len() as i32 - 1);
        let is_in_district = |pos: Pos| pos.is_inside() && pos.district() == room.district;
        let corner = Pos::all().find(|pos| {
            [(0, 0), (right, 0), (0, down), (right, down)]
                .iter()
                .all(|(x, y)| is_in_district(Pos::new(pos.x + x, pos.y + y)))
        })?;
        let marked = |wanted: u8| -> Vec<Pos> {
            let marks = (corner.y..)
                .zip(&rows)
                .flat_map(|(y, row)| (corner.x..).zip(row).map(move |(x, &mark)| (Pos::new(x, y), mark)));
            marks.filter(|&(_, mark)| mark == wanted).map(|(pos, _)| pos).collect()
        };
        let tome = dice.pick(&marked(ExamRoom::TOME)).copied().filter(|_| *task == ExamTask::Tome);
        let exit = dice
            .pick(&marked(ExamRoom::EXIT))
            .copied()
            .filter(|_| tome.is_some() || level.difficulty == Difficulty::Hardest);
        let terrain = |mark: u8| match mark {
            ExamRoom::TOME => Terrain::Floor as u8,
            ExamRoom::EXIT if exit.is_some() => Terrain::OpenDoor as u8,
            ExamRoom::EXIT => Terrain::Wall as u8,
            mark => mark,
        };
        let mut spells = spells.clone();
        spells.sort();
        let paper = Paper {
            room: room.name.clone(),
            task: *task,
            corner,
            plan: rows.iter().map(|row| row.iter().map(|&mark| char::from(terrain(mark))).collect()).collect(),
            wizard: Examinee { pos: corner, hp: 40 },
            ap: level.ap,
            spells,
            foes: Vec::new(),
            fresher: None,
            tome,
            exit,
            par: 0,
            answer: Vec::new(),
        };
        let mut layout = Self { paper, props: Vec::new() };
        (0..TRIES).find_map(|_| layout.move_wizard(layout.vacant_floor(dice)?))?;
        if *task == ExamTask::Protect {
            layout.paper.fresher = Some(Examinee { pos: layout.vacant_floor(dice)?, hp: *dice.pick(&FRESHERS_HP)? });
        }
        layout.add_foe(*room, dice)?;
        Some(layout)
    }

    fn is_vacant(&self, pos: Pos) -> bool {
        let paper = &self.paper;
        let taken = [Some(paper.wizard.pos), paper.fresher.map(|fresher| fresher.pos), paper.tome, paper.exit];
        !taken.contains(&Some(pos)) && paper.foes.iter().all(|foe| foe.pos != pos)
    }

    /// Where `suits` agrees, if a few tries find such a square.
    fn vacant(&self, dice: &mut Dice, suits: impl Fn(Terrain) -> bool) -> Option<Pos> {
        let (near, far) = (self.paper.corner, self.paper.far_corner());
        let anywhere = |_| Pos::new(dice.roll(Spread(near.x + 1, far.x - 1)), dice.roll(Spread(near.y + 1, far.y - 1)));
        (0..TRIES).map(anywhere).find(|&pos| self.is_vacant(pos) && suits(self.paper.terrain_at(pos)))
    }

    fn vacant_floor(&self, dice: &mut Dice) -> Option<Pos> {
        self.vacant(dice, |terrain| terrain == Terrain::Floor)
    }

    fn square_for(&self, species: Species, dice: &mut Dice) -> Option<Pos> {
        let body = Creature::monster(species, Pos::default());
        self.vacant(dice, |terrain| terrain.is_walkable() && body.footing(terrain).is_some())
    }

    fn new_foe(&self, room: ExamRoom, index: usize, dice: &mut Dice) -> Option<Foe> {
        let &species = dice.pick(&room.foes)?;
        let is_bully = index == 0 && self.paper.task == ExamTask::Slay;
        let may_lead = self.paper.task != ExamTask::Slay && !species.has(Habit::Mindless);
        let ranks = [Some(Rank::ShieldBearer), Some(Rank::Leader).filter(|_| may_lead)];
        let has_rank = dice.percent(12) && self.paper.foes.iter().all(|other| other.rank.is_none());
        let rank =
            if is_bully { Some(Rank::Leader) } else { dice.pick(&ranks).copied().flatten().filter(|_| has_rank) };
        let health = if is_bully { 100 } else { *dice.pick(&FOES_HEALTH)? };
        Some(Foe { species, pos: self.square_for(species, dice)?, hp: species.hp * health / 100, rank })
    }

    pub fn add_foe(&mut self, room: ExamRoom, dice: &mut Dice) -> Option<()> {
        let foe = self.new_foe(room, self.paper.foes.len(), dice)?;
        self.paper.foes.push(foe);
        Some(())
    }

    pub fn move_wizard(&mut self, to: Pos) -> Option<()> {
        let is_far_enough = self.paper.exit.is_none_or(|exit| exit.distance(to) >= SHORTEST_WAY_OUT);
        (is_far_enough && self.is_vacant(to) && self.paper.terrain_at(to) == Terrain::Floor)
            .then(|| self.paper.wizard.pos = to)
    }

    /// One change at random. `None` if it found none to make.
    pub fn vary(&mut self, room: ExamRoom, dice: &mut Dice) -> Option<()> {
        let index = dice.roll(Spread(0, self.paper.foes.len() as i32 - 1)) as usize;
        match dice.roll(Spread(0, 19)) {
            0..7 => self.paper.foes[index] = self.new_foe(room, index, dice)?,
            7..11 => self.paper.foes[index].pos = self.square_for(self.paper.foes[index].species, dice)?,
            11..13 => {
                let Foe { pos, species, .. } = self.paper.foes[index];
                self.paper.foes[index] = Foe { pos, ..self.new_foe(room, index, dice)? };
                let body = Creature::monster(self.paper.foes[index].species, pos);
                body.footing(self.paper.terrain_at(pos)).filter(|_| self.paper.foes[index].species != species)?;
            }
            13..15 => self.move_wizard(self.vacant_floor(dice)?)?,
            15 if self.paper.task != ExamTask::Unhurt => self.paper.wizard.hp = *dice.pick(&WIZARDS_HP)?,
            16 | 17 if self.paper.fresher.is_some() => {
                self.paper.fresher = Some(Examinee { pos: self.vacant_floor(dice)?, hp: *dice.pick(&FRESHERS_HP)? });
            }
            _ => self.move_prop(room, dice)?,
        }
        Some(())
    }

    fn move_prop(&mut self, room: ExamRoom, dice: &mut Dice) -> Option<()> {
        let (pos, &mark) = (self.vacant_floor(dice)?, dice.pick(room.props.as_bytes())?);
        dice.shuffle(&mut self.props);
        if self.props.len() == MOST_PROPS {
            let old = self.props.pop()?;
            self.set(old, Terrain::Floor as u8);
        }
        self.props.push(pos);
        self.set(pos, mark);
        Some(())
    }

    fn set(&mut self, pos: Pos, mark: u8) {
        let (x, y) = ((pos.x - self.paper.corner.x) as usize, (pos.y - self.paper.corner.y) as usize);
        self.paper.plan[y].replace_range(x..=x, &char::from(mark).to_string());
    }
}
