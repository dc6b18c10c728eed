//! Speech, mail and fraternities. None of it costs AP, and the dead may take part.

use super::{LONGEST_NAME, Outcome, PACK_SIZE, Play, Refusal};
use crate::arena::content::{Headline, Occasion};
use crate::arena::world::{CreatureId, Deed, House, HouseId, ItemId, Letter, capitalised};

pub const LONGEST_LETTER: usize = 200;
const MAILBOX_SIZE: usize = 30;
/// So that one sender cannot push everybody else's letters out of a mailbox.
const UNREAD_FROM_ONE_SENDER: usize = 5;
pub(super) const HOUSE_SIZE: usize = 8;
const BOARD_SIZE: usize = 15;
const CHEST_SIZE: usize = 14;

#[derive(Clone, Debug, PartialEq)]
pub enum Social {
    Say(String),
    Write(CreatureId, String),
    /// Marks the mail as read, up to this letter: any that came while it was being read are still new.
    ReadMail(Option<Letter>),
    Found(String),
    Invite(CreatureId),
    Join(HouseId),
    Decline(HouseId),
    Leave,
    Expel(CreatureId),
    Post(String),
    Deposit(ItemId),
    Withdraw(ItemId),
}

fn message(text: &str) -> Result<String, Refusal> {
    let text: String = text.trim().chars().take(LONGEST_LETTER).collect();
    if text.is_empty() { Err(Refusal::Blank) } else { Ok(text) }
}

fn append(letters: &mut Vec<Letter>, letter: Letter, most: usize) {
    letters.push(letter);
    if letters.len() > most {
        letters.remove(letters.iter().position(|letter| letter.read).unwrap_or(0));
    }
}

impl Play<'_> {
    pub(super) fn socialise(&mut self, actor: CreatureId, social: Social) -> Outcome {
        let name = self.world.wizards.get(&actor).ok_or(Refusal::NoSuchWizard)?.name.clone();
        let own_house = self.world.house_of(actor).map(|(id, _)| id).ok_or(Refusal::NoHouse);
        match social {
            Social::Say(text) => self.tell(actor, Deed::Said(message(&text)?)),
            Social::Write(to, text) => self.write(actor, to, &message(&text)?)?,
            Social::ReadMail(last) => {
                let letters = self.world.mail.get_mut(&actor).map_or(&mut [][..], Vec::as_mut_slice);
                let seen = letters.iter().rposition(|letter| Some(letter) == last.as_ref()).map_or(0, |last| last + 1);
                letters[..seen].iter_mut().for_each(|letter| letter.read = true);
            }
            Social::Leave => own_house.map(|_| self.leave_house(actor))?,
            _ if !self.config.fraternity => return Err(Refusal::NoFraternities),
            Social::Found(_) | Social::Join(_) if own_house.is_ok() => return Err(Refusal::AlreadyInHouse),
            Social::Found(title) => {
                let title = message(&title)?;
                if title.chars().count() > LONGEST_NAME {
                    return Err(Refusal::BadName);
                }
                if self.world.houses.values().any(|house| house.name.to_lowercase() == title.to_lowercase()) {
                    return Err(Refusal::NameTaken);
                }
                self.file_story(Headline::HouseFounded, &name, &title);
                let id = self.world.new_id();
                self.world.houses.insert(id, House { name: title, members: vec![actor], ..House::default() });
            }
            Social::Join(id) => {
                let house = self
                    .world
                    .houses
                    .get_mut(&id)
                    .filter(|house| house.invited.contains(&actor))
                    .ok_or(Refusal::NotInvited)?;
                if house.members.len() >= HOUSE_SIZE {
                    return Err(Refusal::HouseFull);
                }
                house.invited.retain(|&guest| guest != actor);
                house.members.push(actor);
                let title = house.name.clone();
                self.file_story(Headline::HouseJoined, &name, &title);
            }
            Social::Decline(id) => {
                let house = self.world.houses.get_mut(&id).filter(|house| house.invited.contains(&actor));
                house.ok_or(Refusal::NotInvited)?.invited.retain(|&guest| guest != actor);
            }
            Social::Invite(guest) => self.invite(actor, own_house?, guest)?,
            Social::Expel(member) => {
                let house = self.house(own_house?)?;
                if house.members.first() != Some(&actor) || member == actor || !house.members.contains(&member) {
                    return Err(Refusal::NotHead);
                }
                let notice = format!("You are expelled from {}.", house.name);
                self.leave_house(member);
                self.deliver(Some(actor), member, &notice);
            }
            Social::Post(text) => {
                let letter = self.letter(Some(actor), &message(&text)?);
                append(&mut self.house(own_house?)?.board, letter, BOARD_SIZE);
            }
            Social::Deposit(item) => self.deposit(actor, own_house?, item)?,
            Social::Withdraw(item) => self.withdraw(actor, own_house?, item)?,
        }
        Ok(())
    }

    fn house(&mut self, id: HouseId) -> Result<&mut House, Refusal> {
        self.world.houses.get_mut(&id).ok_or(Refusal::NoHouse)
    }

    fn letter(&self, sender: Option<CreatureId>, text: &str) -> Letter {
        let from = sender.map_or("The Registrar", |sender| self.world.wizard_name(sender)).to_owned();
        Letter { from, sender, day: self.world.calendar.day, text: text.to_owned(), read: false }
    }

    /// Without a sender it comes from the University.
    pub fn deliver(&mut self, sender: Option<CreatureId>, to: CreatureId, text: &str) {
        if self.world.is_person(to) {
            let mut letters = self.world.mail.remove(&to).unwrap_or_default();
            append(&mut letters, self.letter(sender, text), MAILBOX_SIZE);
            self.world.mail.insert(to, letters);
        }
    }

    /// One of a rival's stock letters.
    pub fn send_letter(&mut self, rival: CreatureId, to: CreatureId, occasion: Occasion, what: &str) {
        if let Some(line) = self.dice.pick(occasion.lines()) {
            self.deliver(Some(rival), to, &capitalised(&line.replace("{what}", what)));
        }
    }

    fn write(&mut self, actor: CreatureId, to: CreatureId, text: &str) -> Outcome {
        let reader = self.world.wizards.get(&to).ok_or(Refusal::NoSuchWizard)?;
        let unread = self
            .world
            .mail
            .get(&to)
            .into_iter()
            .flatten()
            .filter(|letter| !letter.read && letter.sender == Some(actor));
        if unread.count() >= UNREAD_FROM_ONE_SENDER {
            return Err(Refusal::TooManyLetters);
        }
        match reader.temperament().and_then(|rival| self.dice.pick(&rival.data().replies)) {
            Some(_) if self.court(actor, to).is_ok() => {}
            Some(reply) => self.deliver(Some(to), actor, reply),
            None => self.deliver(Some(actor), to, text),
        }
        Ok(())
    }

    fn invite(&mut self, actor: CreatureId, id: HouseId, guest: CreatureId) -> Outcome {
        self.world.wizards.get(&guest).ok_or(Refusal::NoSuchWizard)?;
        if self.world.house_of(guest).is_some() {
            return Err(Refusal::AlreadyInHouse);
        }
        let house = self.house(id)?;
        if house.members.len() >= HOUSE_SIZE {
            return Err(Refusal::HouseFull);
        }
        if !house.invited.contains(&guest) {
            house.invited.push(guest);
            let invitation = format!("You are invited to join {}. Press F on the map to answer.", house.name);
            self.deliver(Some(actor), guest, &invitation);
        }
        Ok(())
    }

    fn reach_chest(&self, actor: CreatureId) -> Outcome {
        if self.world.is_sheltered(self.body(actor)?) { Ok(()) } else { Err(Refusal::ChestOutOfReach) }
    }

    fn deposit(&mut self, actor: CreatureId, house: HouseId, item: ItemId) -> Outcome {
        self.reach_chest(actor)?;
        if self.house(house)?.chest.len() >= CHEST_SIZE {
            return Err(Refusal::ChestFull);
        }
        let item = self.world.unpack(actor, item).ok_or(Refusal::Gone)?;
        self.house(house)?.chest.push(item);
        Ok(())
    }

    fn withdraw(&mut self, actor: CreatureId, house: HouseId, item: ItemId) -> Outcome {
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
        if house.members.is_empty() {
            let chest = self.world.houses.remove(&id).map(|house| house.chest).unwrap_or_default();
            let pos = self.world.creatures.get(&member).map(|body| body.pos).unwrap_or_default();
            self.world.put_down(pos, chest);
        }
    }
}
