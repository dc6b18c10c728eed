//! Fraternities, each a `House` in the world: their members, boards and chests.

use super::{Outcome, PACK_SIZE, Play, Refusal, names};
use crate::arena::content::Headline;
use crate::arena::world::{CreatureId, EXPULSION, House, HouseId, INVITATION, ItemId, Letter, LetterKind};

pub(super) const HOUSE_SIZE: usize = 8;
/// A member's next notice takes down their own oldest, and nobody else's.
const NOTICES_FROM_ONE_MEMBER: usize = 8;
const BOARD_SIZE: usize = HOUSE_SIZE * NOTICES_FROM_ONE_MEMBER;
const CHEST_SIZE: usize = 14;

impl Play<'_> {
    pub(super) fn house(&mut self, id: HouseId) -> Result<&mut House, Refusal> {
        self.world.houses.get_mut(&id).ok_or(Refusal::NoHouse)
    }

    pub(super) fn inviting_house(&mut self, guest: CreatureId, id: HouseId) -> Result<&mut House, Refusal> {
        self.world.houses.get_mut(&id).filter(|house| house.invited.contains(&guest)).ok_or(Refusal::NotInvited)
    }

    pub(super) fn found_house(&mut self, actor: CreatureId, title: String) -> Outcome {
        names::check_house_name(self.world, &title, actor)?;
        self.file_story_about(actor, Headline::HouseFounded, &title);
        let id = self.world.new_id();
        let house = House { name: title, founder: Some(actor), members: vec![actor], ..House::default() };
        self.world.houses.insert(id, house);
        Ok(())
    }

    pub(super) fn join_house(&mut self, actor: CreatureId, id: HouseId) -> Outcome {
        let house = self.inviting_house(actor, id)?;
        if house.members.len() >= HOUSE_SIZE {
            return Err(Refusal::HouseFull);
        }
        house.invited.retain(|&guest| guest != actor);
        house.members.push(actor);
        let title = house.name.clone();
        self.file_story_about(actor, Headline::HouseJoined, &title);
        Ok(())
    }

    pub(super) fn expel(&mut self, actor: CreatureId, id: HouseId, member: CreatureId) -> Outcome {
        let house = self.house(id)?;
        if house.members.first() != Some(&actor) || member == actor || !house.members.contains(&member) {
            return Err(Refusal::NotHead);
        }
        let notice = EXPULSION.replace("{what}", &house.name);
        self.leave_house(member);
        if self.check_room(actor, member).is_ok() {
            self.deliver_as(LetterKind::Expulsion, Some(actor), member, &notice);
        }
        Ok(())
    }

    pub(super) fn post(&mut self, actor: CreatureId, id: HouseId, text: &str) -> Outcome {
        self.ration_writing(actor)?;
        let notice = self.letter(Some(actor), LetterKind::Written, text);
        let House { board, members, .. } = self.house(id)?;
        let is_own = |notice: &Letter| notice.sender == Some(actor);
        let is_left_behind = |notice: &Letter| notice.sender.is_none_or(|sender| !members.contains(&sender));
        let taken_down = if board.iter().filter(|notice| is_own(notice)).count() >= NOTICES_FROM_ONE_MEMBER {
            board.iter().position(is_own)
        } else {
            board.iter().position(is_left_behind).filter(|_| board.len() >= BOARD_SIZE)
        };
        taken_down.map(|place| board.remove(place));
        board.push(notice);
        Ok(())
    }

    pub(super) fn invite(&mut self, actor: CreatureId, id: HouseId, guest: CreatureId) -> Outcome {
        self.world.wizards.get(&guest).ok_or(Refusal::NoSuchWizard)?;
        if self.world.house_of(guest).is_some() {
            return Err(Refusal::AlreadyInHouse);
        }
        let house = self.house(id)?;
        if house.members.len() >= HOUSE_SIZE {
            return Err(Refusal::HouseFull);
        }
        if house.invited.contains(&guest) {
            return Ok(());
        }
        let invitation = INVITATION.replace("{what}", &house.name);
        self.check_room(actor, guest)?;
        self.ration_writing(actor)?;
        if !self.world.ignores(guest, actor) {
            self.house(id)?.invited.push(guest);
            self.deliver_as(LetterKind::Invitation, Some(actor), guest, &invitation);
        }
        Ok(())
    }

    fn reach_chest(&self, actor: CreatureId) -> Outcome {
        if self.world.is_sheltered(self.body(actor)?) { Ok(()) } else { Err(Refusal::ChestOutOfReach) }
    }

    pub(super) fn deposit(&mut self, actor: CreatureId, house: HouseId, item: ItemId) -> Outcome {
        self.reach_chest(actor)?;
        if self.house(house)?.chest.len() >= CHEST_SIZE {
            return Err(Refusal::ChestFull);
        }
        let item = self.world.unpack(actor, item).ok_or(Refusal::Gone)?;
        self.house(house)?.chest.push(item);
        Ok(())
    }

    pub(super) fn withdraw(&mut self, actor: CreatureId, house: HouseId, item: ItemId) -> Outcome {
        self.reach_chest(actor)?;
        if self.body(actor)?.pack.len() >= PACK_SIZE {
            return Err(Refusal::PackFull);
        }
        let chest = &mut self.house(house)?.chest;
        let item = chest.remove(chest.iter().position(|held| held.id == item).ok_or(Refusal::Gone)?);
        self.world.alter(actor, |body| body.pack.push(item));
        Ok(())
    }

    /// The last to leave dissolves it, and its chest is tipped out where they stand or fell.
    pub(super) fn leave_house(&mut self, member: CreatureId) {
        let Some(id) = self.world.house_of(member).map(|(id, _)| id) else { return };
        let Ok(house) = self.house(id) else { return };
        house.members.retain(|&other| other != member);
        let (title, is_empty) = (house.name.clone(), house.members.is_empty());
        let name = self.world.wizard_name(member).to_owned();
        self.withdraw_stories(Headline::HouseJoined, "{who}", &name);
        if is_empty && let Some(house) = self.world.houses.remove(&id) {
            let pos = self.world.creatures.get(&member).map(|body| body.pos).unwrap_or_default();
            self.world.put_down(pos, house.chest);
            self.withdraw_stories(Headline::HouseFounded, "{what}", &title);
            let invitation = INVITATION.replace("{what}", &title);
            let is_void = |letter: &Letter| letter.kind == LetterKind::Invitation && letter.text == invitation;
            for guest in house.invited {
                self.world.mail.get_mut(&guest).into_iter().for_each(|mail| mail.retain(|letter| !is_void(letter)));
            }
        }
    }
}
