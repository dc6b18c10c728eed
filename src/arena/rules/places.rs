//! The arena's places, and who gives one up when they are all taken.

use std::cmp::Reverse;

use super::{Play, Refusal};
use crate::arena::world::{CreatureId, MAX_WIZARDS, Parting, Wizard, World};
use crate::dropfile::Identity;

/// Until then a visitor who has earned renown keeps their place, as does an onlooker who keeps calling.
const DAYS_OF_GRACE: u32 = 3;

/// The first to give way come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// An onlooker whose record number has signed up again since.
    Superseded,
    Onlooker,
    /// Their record number has signed up twice or more since.
    OneOfMany,
    Rival,
    /// They played on their first day, and never came back.
    Visitor,
    /// An onlooker who has come back, and has had some days in which to play.
    Idler,
}

/// A board gives each account one number, so these are one person, or one's account is gone.
fn share_a_record(one: &Identity, other: &Identity) -> bool {
    one.record().is_some() && (one.realm(), one.record()) == (other.realm(), other.record())
}

/// The wizards that have this one's record number, itself among them, oldest first.
pub(super) fn of_same_record(world: &World, id: CreatureId) -> impl Iterator<Item = CreatureId> {
    let own = world.wizards.get(&id).and_then(Wizard::caller);
    let shares = move |other: &Wizard| own.zip(other.caller()).is_some_and(|(own, other)| share_a_record(own, other));
    world.wizards.iter().filter(move |&(&other, wizard)| other == id || shares(wizard)).map(|(&other, _)| other)
}

/// Whether the caller can join: a place is free, or somebody can give one up.
pub fn has_place(world: &World, caller: &Identity, is_online: &dyn Fn(CreatureId) -> bool) -> bool {
    world.wizards.len() < MAX_WIZARDS || weakest_claim(world, Some(caller), is_online).is_some()
}

fn weakest_claim(
    world: &World,
    caller: Option<&Identity>,
    is_online: &dyn Fn(CreatureId) -> bool,
) -> Option<CreatureId> {
    let bearer = world.bearer();
    let (season, day) = world.calendar.date();
    let is_out_of_grace = |enrolled: (u32, u32)| (enrolled.0, enrolled.1 + DAYS_OF_GRACE) <= (season, day);
    let claim = |id: CreatureId, wizard: &Wizard| {
        let own = wizard.caller().filter(|_| Some(id) != bearer && !is_online(id))?;
        let later = world.wizards.range(id..).skip(1).filter_map(|(_, later)| later.caller());
        let later_sign_ups = later.chain(caller).filter(|later| share_a_record(own, later)).count();
        let has_not_come_back = wizard.only_day.is_some_and(|only_day| only_day < (season, day));
        let claim = match wizard.is_onlooker() {
            true if later_sign_ups > 0 => Claim::Superseded,
            true if has_not_come_back => Claim::Onlooker,
            _ if later_sign_ups > 1 => Claim::OneOfMany,
            _ if has_not_come_back && wizard.absences > DAYS_OF_GRACE => Claim::Visitor,
            true if wizard.enrolled.is_some_and(is_out_of_grace) => Claim::Idler,
            _ => return None,
        };
        // One of many may be an old player whose number a packed user file has given to another.
        let renown = if claim == Claim::OneOfMany { wizard.renown } else { 0 };
        Some((claim, renown, Reverse(wizard.absences), id))
    };
    let people = world.wizards.iter().filter_map(|(&id, wizard)| claim(id, wizard));
    people.chain(lowest_rival(world).map(|id| (Claim::Rival, 0, Reverse(0), id))).min().map(|(.., id)| id)
}

pub fn lowest_rival(world: &World) -> Option<CreatureId> {
    world.ranking().into_iter().rfind(|(_, wizard)| wizard.is_rival()).map(|(id, _)| id)
}

impl Play<'_> {
    pub(super) fn make_place(&mut self, caller: Option<&Identity>) -> Result<(), Refusal> {
        if self.world.wizards.len() >= MAX_WIZARDS {
            let weakest = weakest_claim(self.world, caller, self.is_online).ok_or(Refusal::ArenaFull)?;
            self.make_absentee(weakest, Parting::GaveWay);
        }
        Ok(())
    }

    /// Returns whether there is one. So sign-ups that never play keep no rival out for long.
    pub fn make_place_for_rival(&mut self) -> bool {
        let has_gone = |wizard: &Wizard| wizard.is_onlooker() && wizard.absences >= DAYS_OF_GRACE;
        if self.world.wizards.len() >= MAX_WIZARDS
            && let Some((&id, _)) = self.world.wizards.iter().find(|(_, wizard)| has_gone(wizard))
        {
            self.make_absentee(id, Parting::GaveWay);
        }
        self.world.wizards.len() < MAX_WIZARDS
    }
}
