//! A rival's fraternity, its answers to invitations, and its bounties.

use super::Rival;
use crate::arena::content::Occasion;
use crate::arena::rules::university::bursar::BOUNTIES;
use crate::arena::rules::{Business, Command, Social};
use crate::arena::world::{CreatureId, Feud, House, HouseId};

/// A temperament with this much spite joins nobody but a friend.
const LONERS_SPITE: i32 = 20;
/// It founds and recruits only after this day.
const SETTLING_IN: u32 = 3;
/// The chance each day that a grudge becomes a bounty, if it has marks to spare.
const BOUNTY_PERCENT: i32 = 10;

impl Rival<'_, '_> {
    pub(super) fn socialise(&mut self) {
        self.answer_invitations();
        if self.play.world.calendar.day > SETTLING_IN {
            self.recruit();
        }
        let is_flush = self.wizard.is_rival() && self.wizard.studies.marks >= 4 * BOUNTIES[0];
        if let Some(enemy) = self.body.grudge.filter(|_| is_flush && self.play.dice.percent(BOUNTY_PERCENT)) {
            self.act(Command::University(Business::Bounty(enemy, BOUNTIES[0])));
        }
    }

    /// It follows a friend anywhere and an enemy nowhere. Otherwise it keeps to its own house, if it has one in mind.
    fn would_join(&self, house: &House) -> bool {
        let feuds = house.members.iter().filter_map(|member| self.play.world.wizards.get(member)?.nemesis.as_ref());
        match feuds.filter(|nemesis| nemesis.rival == self.id).map(|nemesis| nemesis.feud).next() {
            Some(feud) => feud != Feud::Open,
            None if house.members.iter().any(|&member| self.body.grudge == Some(member)) => false,
            None => {
                self.temperament.house.as_ref().map_or(self.temperament.spite < LONERS_SPITE, |own| *own == house.name)
            }
        }
    }

    /// Yes or no, and always by letter.
    fn answer_invitations(&mut self) {
        let invitations = self.play.world.houses.iter().filter(|(_, house)| house.invited.contains(&self.id));
        let invitations: Vec<(HouseId, House)> = invitations.map(|(&id, house)| (id, house.clone())).collect();
        for (id, house) in invitations {
            let has_joined = self.would_join(&house) && self.act(Command::Social(Social::Join(id)));
            if has_joined || self.act(Command::Social(Social::Decline(id))) {
                let occasion = if has_joined { Occasion::Accepts } else { Occasion::Declines };
                house.members.iter().for_each(|&member| self.play.send_letter(self.id, member, occasion, &house.name));
            }
        }
    }

    /// Those with a house in mind found it, and its head invites one wizard a day.
    fn recruit(&mut self) {
        let world = &*self.play.world;
        let Some((_, house)) = world.house_of(self.id) else {
            self.temperament.house.clone().map(|name| self.act(Command::Social(Social::Found(name))));
            return;
        };
        let is_wanted = |id: &CreatureId| {
            let fits = world.wizards.get(id).is_some_and(|other| match other.temperament() {
                Some(kind) => kind.house == self.temperament.house,
                None => {
                    other.protection == 0
                        && other.nemesis.as_ref().is_some_and(|nemesis| !house.members.contains(&nemesis.rival))
                }
            });
            fits && world.house_of(*id).is_none()
                && !house.invited.contains(id)
                && self.body.grudge != Some(*id)
                && world.living(*id).is_some()
        };
        if let Some(guest) =
            world.wizards.keys().copied().find(is_wanted).filter(|_| house.members.first() == Some(&self.id))
        {
            self.act(Command::Social(Social::Invite(guest)));
        }
    }
}
