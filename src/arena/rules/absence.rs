//! Dying of absence, and the sysop's undoing of it.

use super::society::HOUSE_SIZE;
use super::{Play, Refusal, enrolment};
use crate::arena::content::Headline;
use crate::arena::world::{Absentee, Creature, CreatureId, Fate, Item, MAX_WIZARDS, Pos, World};

/// The rest are forgotten, the longest gone first.
const ABSENTEES_KEPT: usize = 4 * MAX_WIZARDS;

impl Play<'_> {
    pub fn die_of_absence(&mut self, id: CreatureId) {
        let Some(absentee) = Absentee::of(self.world, id) else { return };
        self.file_story_about(id, Headline::HeartAttack, "");
        self.delete_wizard(id);
        let absentees = &mut self.world.absentees;
        absentees.insert(id, absentee);
        let oldest = absentees.iter().min_by_key(|(_, gone)| gone.date()).map(|(&id, _)| id);
        if let Some(oldest) = oldest.filter(|_| absentees.len() > ABSENTEES_KEPT) {
            absentees.remove(&oldest);
        }
    }

    /// Brings a wizard back as they were, in a sanctuary, with whatever of theirs nobody has picked up.
    pub fn revive(&mut self, id: CreatureId) -> Result<(), Refusal> {
        self.make_place_for_person()?;
        let Absentee { mut wizard, body, memory, mail, house, .. } =
            self.world.absentees.remove(&id).ok_or(Refusal::NoSuchWizard)?;
        let world = &mut *self.world;
        let corpse = lying(world, |item| item.remains.as_ref().is_some_and(|remains| remains.of == wizard.name));
        wizard.name = enrolment::free_name(world, &wizard.name);
        if enrolment::check_symbol(world, &wizard.symbol).is_err() {
            wizard.symbol = enrolment::suggest_symbol(world, &wizard.name);
        }
        wizard.absences = 0;
        wizard.slept_in_sanctuary = false;
        let was_alive = wizard.fate == Fate::Alive;
        // The Staff is not given back: its nights count only while it is held.
        let mut take_back = |own: &Item| world.pick_up(lying(world, |item| item.id == own.id)?.0, own.id);
        let pack = body.pack.iter().filter(|own| !own.is_staff() && take_back(own).is_some()).cloned().collect();
        if let Some((pos, corpse)) = corpse.filter(|_| was_alive) {
            world.pick_up(pos, corpse.id);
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

fn lying(world: &World, wanted: impl Fn(&Item) -> bool) -> Option<(Pos, Item)> {
    world.piles.iter().find_map(|(&pos, pile)| Some((pos, pile.iter().find(|item| wanted(item))?.clone())))
}
