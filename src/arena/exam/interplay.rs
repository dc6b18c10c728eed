//! The ways in which an answer makes one thing act on another.

use super::room::{Room, me};
use crate::arena::content::{Aim, ExamTask, Habit, HazardKind, Rank};
use crate::arena::rules::threat::{monster_passage, would_run};
use crate::arena::world::{Act, CreatureId, Deed, Event, Flood, Form, Means, Paper, Pos, Terrain};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Interplay {
    /// One foe's wound-up move lands on another.
    Crossfire,
    Chasm,
    /// One foe is thrown against another.
    Collision,
    /// Oil, a cask or a brazier's coals.
    Blaze,
    Shelf,
    /// Lightning spreads to a foe that is off its line.
    Water,
    /// One foe's dying burst catches another.
    Burst,
    /// A foe comes onto a rune or into flames.
    Trap,
    /// A foe spends its night on a decoy or a servant.
    Lure,
    Reflection,
    /// A leader's death frightens the rest.
    Rout,
    /// A foe that could have come has no way left.
    Barrier,
    /// The wizard crosses ice, a tunnel or a lock that they made passable, or swaps past a foe to the tome.
    ShortCut,
}

/// Each interplay so far, with whom it touched.
#[derive(Default)]
pub struct Interplays(Vec<(Interplay, CreatureId)>);

impl Interplays {
    /// Those that the acts bring about. What would have happened anyway does not count.
    pub fn of(paper: &Paper, acts: &[Act]) -> Self {
        let mut room = Room::new(paper);
        let (mut found, mut anyway) = (Self::default(), Self::default());
        anyway.night(paper, &mut room);
        room.lay_out(paper);
        acts.iter().for_each(|&act| drop(found.perform(paper, &mut room, act)));
        found.night(paper, &mut room);
        found.0.retain(|interplay| !anyway.0.contains(interplay));
        found
    }

    pub fn kinds(&self) -> Vec<Interplay> {
        let mut kinds: Vec<Interplay> = self.0.iter().map(|&(kind, _)| kind).collect();
        kinds.sort();
        kinds.dedup();
        kinds
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    fn add(&mut self, kind: Interplay, who: CreatureId) {
        if !self.0.contains(&(kind, who)) {
            self.0.push((kind, who));
        }
    }

    /// `None` if the act is refused.
    pub fn perform(&mut self, paper: &Paper, room: &mut Room, act: Act) -> Option<Vec<Event>> {
        let from = room.wizard()?.pos;
        let events = room.perform(act).ok()?;
        self.note(paper, room, &events);
        let struck = |spell| {
            let is_by_it =
                move |deed: &Deed| matches!(*deed, Deed::Hurt { means: Means::Spell(by), .. } if by == spell);
            events.iter().filter(move |event| is_foe(event) && is_by_it(&event.deed)).map(|event| event.who)
        };
        match act {
            Act::Cast(spell, _) if spell.pushes() => {
                struck(spell).skip(1).for_each(|victim| self.add(Interplay::Collision, victim.id));
            }
            Act::Cast(spell, target) if spell.aim == Aim::Beam => {
                let line: Vec<Pos> = room.world.map.ray(from, target).take(spell.range as usize).collect();
                let aside = struck(spell).filter(|victim| !line.contains(&victim.pos));
                aside.for_each(|victim| self.add(Interplay::Water, victim.id));
            }
            _ => {}
        }
        let here = room.wizard().map_or(from, |body| body.pos);
        let was_closed = matches!(paper.terrain_at(here), Terrain::Wall | Terrain::LockedDoor);
        let has_swapped = paper.tome.is_some() && room.world.occupant(from).is_some() && act.spell().is_some();
        if here != from && (was_closed || has_swapped || room.world.map.at(here) == Terrain::Ice) {
            self.add(Interplay::ShortCut, me());
        }
        Some(events)
    }

    pub fn night(&mut self, paper: &Paper, room: &mut Room) -> Vec<Event> {
        let barred: Vec<CreatureId> = barred(paper, room);
        let events = room.night();
        self.note(paper, room, &events);
        let is_kept_off = |id: &CreatureId| events.iter().all(|event| event.other().is_none_or(|by| by.id != *id));
        barred.into_iter().filter(is_kept_off).for_each(|id| self.add(Interplay::Barrier, id));
        events
    }

    fn note(&mut self, paper: &Paper, room: &Room, events: &[Event]) {
        let is_on_my_side = |event: &Event| matches!(event.who.form, Form::Decoy(_)) || is_servant(room, event.who.id);
        let rout_helps = !matches!(paper.task, ExamTask::Slay | ExamTask::Clear);
        let mut moved = Vec::new();
        for event in events {
            let who = event.who.id;
            match event.deed {
                Deed::Moved(_) => moved.push(who),
                Deed::Reflected { by } => self.add(Interplay::Reflection, by.id),
                Deed::Hurt { by: Some(by), .. } if is_on_my_side(event) => self.add(Interplay::Lure, by.id),
                Deed::Died { .. } if event.who.rank == Some(Rank::Leader) && rout_helps => {
                    let routed = room.foes().find(|(_, foe)| foe.fears(me()));
                    routed.into_iter().for_each(|(id, _)| self.add(Interplay::Rout, id));
                }
                Deed::Hurt { means, .. } if is_foe(event) => {
                    let kind = match means {
                        Means::WoundUp => Interplay::Crossfire,
                        Means::Fall => Interplay::Chasm,
                        Means::Blaze => Interplay::Blaze,
                        Means::Crush => Interplay::Shelf,
                        Means::Burst => Interplay::Burst,
                        Means::Spell(spell) if moved.contains(&who) && spell.hazard().is_some_and(is_trodden_on) => {
                            Interplay::Trap
                        }
                        _ => continue,
                    };
                    self.add(kind, who);
                }
                _ => {}
            }
        }
    }
}

fn is_trodden_on(hazard: HazardKind) -> bool {
    hazard != HazardKind::Ember
}

fn is_foe(event: &Event) -> bool {
    matches!(event.who.form, Form::Monster(species) if !species.has(Habit::Bystander) && species.xp > 0)
}

fn is_servant(room: &Room, id: CreatureId) -> bool {
    room.world.living(id).is_some_and(|body| body.master().is_some())
}

/// The foes, awake and willing, that are cut off from the wizard's side by something that the paper did not have.
fn barred(paper: &Paper, room: &Room) -> Vec<CreatureId> {
    let world = &room.world;
    let prey: Vec<Pos> = room.wizard().into_iter().chain(room.fresher()).map(|body| body.pos).collect();
    let is_new = |pos: Pos| {
        world.hazards.contains_key(&pos)
            || matches!(world.map.at(pos), Terrain::RaisedWall | Terrain::SealedDoor)
            || world.map.at(pos) == Terrain::Door && paper.terrain_at(pos) == Terrain::OpenDoor
            || world.creature_at(pos).is_some_and(|(_, body)| body.is_helpless())
    };
    if !world.exam_room.iter().flat_map(|squares| squares.squares()).any(is_new) {
        return Vec::new();
    }
    let hunters = room.foes().filter(|(_, foe)| !foe.is_helpless() && foe.windup.is_none() && !would_run(foe));
    let cut_off = hunters.filter(|(_, foe)| {
        let reaches = |entry: &dyn Fn(Pos) -> Option<i32>| {
            let senses = foe.species().map_or(0, |species| species.senses);
            Flood::until(foe.pos, senses, entry, |pos| prey.iter().any(|&prey| prey.distance(pos) == 1)).1.is_some()
        };
        !reaches(&|pos| monster_passage(world, foe, pos).filter(|_| world.occupant(pos).is_none()))
            && reaches(&|pos| if is_new(pos) { Some(1) } else { monster_passage(world, foe, pos) })
    });
    cut_off.map(|(id, _)| id).collect()
}
