//! Taking a player out of the arena and the Examination, and putting them back.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::arena::exam::register;
use crate::arena::rules::Play;
use crate::arena::world::{Absentee, Candidate, CandidateId, CreatureId, Fate, House, HouseId, Parting, Script, World};
use crate::door::Usage;
use crate::dropfile::Identity;

#[derive(Serialize, Deserialize)]
pub struct Removal {
    name: String,
    /// The world's, since ids mean nothing in another.
    seed: u64,
    wizard: Option<(CreatureId, Absentee)>,
    /// Their fraternity as it was.
    house: Option<(HouseId, House)>,
    /// Their wizards who had lost their places.
    absentees: Vec<(CreatureId, Absentee)>,
    record: Option<Record>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    id: CandidateId,
    candidate: Candidate,
    scripts: Vec<(NaiveDate, Script)>,
}

/// The wizard of that name if there is one, and the caller unless it is a rival.
pub fn find(world: &World, name: &str) -> Result<(Option<CreatureId>, Option<Identity>), Usage> {
    if let Some((&id, wizard)) = world.wizards.iter().find(|(_, wizard)| wizard.name == name) {
        return Ok((Some(id), wizard.caller().cloned()));
    }
    let absentee = world.absentees.values().rfind(|gone| gone.wizard.name == name).map(|gone| gone.wizard.caller());
    let candidate = || world.candidates.values().find(|other| other.name == name).map(|other| Some(&other.caller));
    let caller = absentee.or_else(candidate).ok_or_else(|| Usage(format!("{name} has left the Arena already")))?;
    Ok((None, caller.cloned()))
}

pub fn remove(play: &mut Play, name: &str) -> Result<Removal, Usage> {
    let (id, caller) = find(play.world, name)?;
    let house = id.and_then(|id| play.world.house_of(id)).map(|(id, house)| (id, house.clone()));
    let wizard = id.and_then(|id| {
        play.discharge(id);
        let kept = Absentee::of(play.world, id, Parting::default())?;
        play.delete_wizard(id);
        Some((id, kept))
    });
    let world = &mut *play.world;
    let is_theirs =
        |gone: &Absentee| gone.wizard.name == name && caller.as_ref().is_none_or(|own| gone.wizard.is_played_by(own));
    let absentees =
        world.absentees.iter().filter(|(_, gone)| is_theirs(gone)).map(|(&id, gone)| (id, gone.clone())).collect();
    world.absentees.retain(|gone| !is_theirs(gone));
    // A record belongs with the wizard that its caller plays now, if that is another.
    let candidate =
        caller.filter(|own| world.wizard_of(own).is_none()).and_then(|own| Some(world.candidate_of(&own)?.0));
    let record = candidate
        .and_then(|id| register::strike_off(world, id).map(|(candidate, scripts)| Record { id, candidate, scripts }));
    Ok(Removal { name: name.into(), seed: world.calendar.seed, wizard, house, absentees, record })
}

impl Removal {
    pub fn undo(self, play: &mut Play) -> Result<String, Usage> {
        let Self { mut name, seed, wizard, house, absentees, record } = self;
        if play.world.calendar.seed != seed {
            return Err(Usage(format!("the arena has been reset since {name} was removed")));
        }
        if let Some((id, kept)) = wizard {
            // A damaged file may have given way to an older backup, whose counter of ids would reach this one again.
            if i64::from(id) > *play.world.last_id {
                return Err(Usage(format!("the arena has gone back to a time before {name} joined")));
            }
            put_back(play, id, kept, house)?;
            name = play.world.wizard_name(id).into();
        }
        absentees.into_iter().for_each(|(id, gone)| play.world.absentees.insert(id, gone));
        record.into_iter().for_each(|record| record.put_back(play.world));
        Ok(format!("{name} is back."))
    }
}

fn put_back(play: &mut Play, id: CreatureId, kept: Absentee, house: Option<(HouseId, House)>) -> Result<(), Usage> {
    let Absentee { wizard, body, .. } = kept.clone();
    let world = &mut *play.world;
    if world.creatures.contains_key(&id) {
        return Err(Usage(format!("the arena has been restored since {} was removed", wizard.name)));
    }
    if let Some(other) = wizard.caller().and_then(|caller| world.wizard_of(caller)) {
        let (name, other) = (&wizard.name, world.wizard_name(other));
        return Err(Usage(format!("{name}'s caller plays {other} now; remove that wizard first")));
    }
    let is_same_season = kept.can_be_revived(world);
    let is_same_day = kept.date() == world.calendar.date();
    world.absentees.insert(id, kept);
    play.revive(id).map_err(|refusal| Usage(format!("{} cannot come back: {refusal}", wizard.name)))?;
    house.into_iter().for_each(|(house_id, house)| rejoin(play.world, id, house_id, house));
    let world = &mut *play.world;
    world.alter_wizard(id, |revived| (revived.only_day, revived.enrolled) = (wizard.only_day, wizard.enrolled));
    if !is_same_season {
        world.memories.remove(&id);
        play.start_afresh(id);
    } else if wizard.fate == Fate::Alive {
        // The sysop's mistake is neither a free ride nor a second day's AP.
        world.lift(id);
        let pos = world.nearest(body.pos, |pos| world.has_room(&body, pos));
        world.relocate(id, pos.unwrap_or(body.pos));
        if is_same_day {
            world.alter(id, |revived| {
                (revived.hp, revived.ap, revived.statuses) = (body.hp, body.ap, body.statuses);
                revived.fp = body.fp.min(revived.max_fp());
            });
        }
    }
    Ok(())
}

/// In their old place among the members. One that went with them is founded again, with what is left of its chest.
fn rejoin(world: &mut World, member: CreatureId, id: HouseId, mut was: House) {
    let rank = was.members.iter().position(|&other| other == member).unwrap_or_default();
    if let Some(house) = world.houses.get_mut(&id) {
        if house.members.pop_if(|last| *last == member).is_some() {
            house.members.insert(rank.min(house.members.len()), member);
        }
    } else if was.members == [member] && world.houses.values().all(|other| other.name != was.name) {
        was.chest.retain(|item| world.take_from_floor(item.id).is_some());
        was.invited.clear();
        world.houses.insert(id, was);
    }
}

impl Record {
    /// In place of any that the caller has begun since.
    fn put_back(self, world: &mut World) {
        if let Some((begun, _)) = world.candidate_of(&self.candidate.caller) {
            register::strike_off(world, begun);
        }
        world.candidates.insert(self.id, self.candidate);
        for (date, script) in self.scripts {
            world.examinations.get_mut(&date.into()).into_iter().for_each(|exam| exam.add(script));
        }
    }
}
