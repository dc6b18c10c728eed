//! Staying away: the Infirmary, losing a place, and the sysop's undoing of that.

use super::fraternity::HOUSE_SIZE;
use super::names::{self, TakenNames};
use super::{Play, Refusal, formulas};
use crate::arena::content::Headline;
use crate::arena::world::{Absentee, Creature, CreatureId, Deed, Fate, Item, ItemId, MAX_WIZARDS, Parting, Pos, World};

/// The rest are forgotten, onlookers first and then the longest gone.
const ABSENTEES_KEPT: usize = 4 * MAX_WIZARDS;

/// For so many days after attacking a person, a wizard must stay where they can be answered.
const ANSWERABLE_DAYS: u32 = 4;

impl Play<'_> {
    /// Carries a wizard off the map with all that they have, unless they bear the Staff or have just attacked a person.
    pub fn admit(&mut self, id: CreatureId) {
        let Some((body, wizard)) = self.world.living(id).zip(self.world.wizards.get(&id)) else { return };
        let day = self.world.calendar.day;
        if body.bears_staff() || wizard.last_assault.is_some_and(|assault| day <= assault + ANSWERABLE_DAYS) {
            return;
        }
        self.tell(id, Deed::Admitted);
        self.release_servants(id);
        self.world.lift(id);
        self.world.alter(id, |body| (body.hp, body.ap, body.fp, body.statuses) = (0, 0, 0, Vec::new()));
        self.world.alter_wizard(id, |wizard| (wizard.fate, wizard.slept_in_sanctuary) = (Fate::Infirmary, false));
    }

    /// Once a district's sanctuaries are half full, wizards who were left there on their first day go to the
    /// Infirmary, so that sign-ups leave room for whoever comes next. They keep the day's AP.
    pub(super) fn make_room_in(&mut self, sanctuaries: &[Pos]) {
        let world = &*self.world;
        let mut sleepers: Vec<_> = sanctuaries.iter().filter_map(|&pos| world.creature_at(pos)).collect();
        if 2 * sleepers.len() <= sanctuaries.len() {
            return;
        }
        // Whoever is hurt or tired stays, since the Infirmary would mend them.
        sleepers.retain(|&(id, body)| {
            let is_new = world.wizards.get(&id).is_some_and(|wizard| wizard.only_day.is_some());
            is_new && (body.hp, body.fp) == (body.max_hp(), body.max_fp()) && !(self.is_online)(id)
        });
        let told = self.events.len();
        for (id, ap) in sleepers.into_iter().map(|(id, body)| (id, body.ap)).collect::<Vec<_>>() {
            self.admit(id);
            self.world.alter(id, |body| body.ap = ap);
        }
        self.events.truncate(told);
    }

    /// Puts a patient back, mended, as near as can be to where they were found. Does nothing to anyone else.
    pub fn discharge(&mut self, id: CreatureId) {
        let world = &mut *self.world;
        let is_patient = world.wizards.get(&id).is_some_and(|wizard| wizard.fate == Fate::Infirmary);
        let Some(body) = world.creatures.get(&id).filter(|_| is_patient) else { return };
        let pos = world.nearest(body.pos, |pos| world.has_room(body, pos)).unwrap_or(body.pos);
        let has_played = world.wizards.get(&id).is_some_and(|wizard| wizard.last_played == world.calendar.day);
        let ap = if has_played { body.ap } else { formulas::daily_action_points(body.agility, self.config) };
        world.alter(id, |body| (body.hp, body.fp, body.ap, body.reacted) = (body.max_hp(), body.max_fp(), ap, 0));
        world.alter_wizard(id, |wizard| wizard.fate = Fate::Alive);
        world.relocate(id, pos);
    }

    pub fn die_of_absence(&mut self, id: CreatureId) {
        self.discharge(id);
        self.file_story_about(id, Headline::HeartAttack, "");
        self.make_absentee(id, Parting::Died);
    }

    /// Frees a wizard's place, and keeps what `revive` needs.
    pub(super) fn make_absentee(&mut self, id: CreatureId, parting: Parting) {
        self.discharge(id);
        let Some(absentee) = Absentee::of(self.world, id, parting) else { return };
        // Or sign-ups would pave the sanctuaries with corpses.
        if parting == Parting::GaveWay && absentee.wizard.is_onlooker() && absentee.body.pack.is_empty() {
            self.release_servants(id);
            self.world.lift(id);
            self.world.alter(id, |body| body.hp = 0);
        }
        self.delete_wizard(id);
        let absentees = &mut self.world.absentees;
        absentees.insert(id, absentee);
        let oldest =
            absentees.iter().min_by_key(|(_, gone)| (!gone.wizard.is_onlooker(), gone.date())).map(|(&id, _)| id);
        if let Some(oldest) = oldest.filter(|_| absentees.len() > ABSENTEES_KEPT) {
            absentees.remove(&oldest);
        }
    }

    /// Brings a wizard back as they were, in a sanctuary, with whatever of theirs nobody has picked up.
    pub fn revive(&mut self, id: CreatureId) -> Result<(), Refusal> {
        let Absentee { mut wizard, body, memory, mail, house, .. } =
            self.world.absentees.get(&id).cloned().ok_or(Refusal::NoSuchWizard)?;
        self.make_place(None)?;
        self.world.absentees.remove(&id);
        let world = &mut *self.world;
        let corpse = corpse_of(world, &wizard.name);
        let names = world.wizards.values().map(|other| other.name.as_str());
        if world.wizard_named(&wizard.name).is_some() {
            wizard.name = TakenNames::default().and(names).first_free(&wizard.name);
        }
        if names::check_symbol(world, &wizard.symbol).is_err() {
            wizard.symbol = names::suggest_symbol(world, &wizard.name);
        }
        wizard.absences = 0;
        // Or the next newcomer could take the place before its owner has called.
        (wizard.only_day, wizard.enrolled) = (None, None);
        wizard.slept_in_sanctuary = false;
        let was_alive = wizard.fate == Fate::Alive;
        // The Staff is not given back: its nights count only while it is held.
        let pack = body
            .pack
            .iter()
            .filter(|own| !own.is_staff() && world.take_from_floor(own.id).is_some())
            .cloned()
            .collect();
        if let Some((pos, corpse)) = corpse.filter(|_| was_alive) {
            world.pick_up(pos, corpse);
        }
        let district = body.pos.district();
        world.creatures.insert(id, Creature { hp: 0, pack, statuses: Vec::new(), ..body });
        world.wizards.insert(id, wizard);
        world.memories.insert(id, memory);
        world.mail.insert(id, mail);
        if let Some(house) =
            house.and_then(|house| world.houses.get_mut(&house)).filter(|house| house.members.len() < HOUSE_SIZE)
        {
            house.members.push(id);
        }
        if was_alive {
            self.place(id, district.outer(), 0);
        }
        Ok(())
    }
}

fn corpse_of(world: &World, name: &str) -> Option<(Pos, ItemId)> {
    let is_theirs = |item: &&Item| item.remains.as_ref().is_some_and(|remains| remains.of == name);
    world.piles.iter().find_map(|(&pos, pile)| Some((pos, pile.iter().find(is_theirs)?.id)))
}
