//! Before the monsters move: who has been away, and how things stand for those who have not.

use crate::arena::forecast::Forecast;
use crate::arena::rules::Play;
use crate::arena::world::{Area, Creature, CreatureId, Dusk, Fate, Pos};

pub const DAYS_BEFORE_INFIRMARY: u32 = 2;

/// A person on the map at dusk, for whom the night is to be replayed.
pub struct Sleeper {
    pub id: CreatureId,
    pub bed: (Pos, i32),
    pub sight: Area,
}

/// Whether a wizard has played today. A rival always has.
pub fn has_called(play: &Play, id: CreatureId) -> bool {
    play.world.wizards.get(&id).is_some_and(|wizard| wizard.absences == 0 && wizard.fate != Fate::Waiting)
}

pub fn put_to_bed(play: &mut Play) -> Vec<Sleeper> {
    let unfound = play.world.encounters.iter().filter(|(_, encounter)| !encounter.found);
    for id in unfound.map(|(&id, _)| id).collect::<Vec<_>>() {
        play.withdraw_encounter(id);
    }
    // Nobody saw them come.
    play.events.clear();
    let mut sleepers = Vec::new();
    for id in play.world.ids_of(Creature::is_wizard) {
        let sight = play.keep_watch(id);
        let Some(body) = play.world.living(id).filter(|_| play.world.is_person(id)) else { continue };
        let bed = (body.pos, body.hp);
        if has_called(play, id) {
            take_note(play, id, &sight);
        } else if play.world.wizards.get(&id).is_some_and(|wizard| wizard.absences >= DAYS_BEFORE_INFIRMARY) {
            play.admit(id);
        }
        let sight = if play.world.living(id).is_some() { sight } else { Area::default() };
        sleepers.push(Sleeper { id, bed, sight });
    }
    sleepers
}

fn take_note(play: &mut Play, id: CreatureId, sight: &Area) {
    let forecast = Forecast::of(play.world, play.config, id, sight);
    let ahead = play.world.ranking().into_iter().map(|(other, _)| other).take_while(|&other| other != id).collect();
    let day = play.world.calendar.day;
    play.world.alter_wizard(id, |wizard| {
        wizard.dusk = Some(Dusk { day, verdict: forecast.verdict(), damage: forecast.damage, ahead });
    });
}
