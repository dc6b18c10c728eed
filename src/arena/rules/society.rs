//! Speech, mail and fraternities. None of it costs AP, and the dead may take part.

use super::rationing::{SPEECH, SPOKEN_LINE, WRITING};
use super::{Outcome, PACK_SIZE, Play, Refusal, names};
use crate::arena::content::{Headline, blanks};
use crate::arena::world::{CreatureId, Deed, EXPULSION, House, HouseId, INVITATION, ItemId, Letter, LetterKind};

pub const LONGEST_LETTER: usize = 200;
pub(super) const HOUSE_SIZE: usize = 8;
/// A member's next notice takes down their own oldest, and nobody else's.
const NOTICES_FROM_ONE_MEMBER: usize = 8;
const BOARD_SIZE: usize = HOUSE_SIZE * NOTICES_FROM_ONE_MEMBER;
const CHEST_SIZE: usize = 14;
const LAST_WORDS_KEPT: usize = 10;

#[derive(Clone, Debug, PartialEq)]
pub enum Social {
    Say(String),
    Write(CreatureId, String),
    /// Marks the mail as read, up to this letter: any that came while it was being read are still new.
    ReadMail(Option<Letter>),
    Ignore(CreatureId),
    StopIgnoring(CreatureId),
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

/// With single spaces, so that none of it can be pushed to where another line would begin.
fn message(text: &str) -> Result<String, Refusal> {
    const BLANK_GLYPHS: [char; 4] = ['\u{2800}', '\u{3164}', '\u{ffa0}', '\u{115f}'];
    let words = text.split(|glyph: char| glyph.is_whitespace() || BLANK_GLYPHS.contains(&glyph));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let text: String = words.join(" ").chars().take(LONGEST_LETTER).collect();
    if text.is_empty() { Err(Refusal::Blank) } else { Ok(text) }
}

impl Play<'_> {
    pub(super) fn socialise(&mut self, actor: CreatureId, social: Social) -> Outcome {
        let name = self.world.wizards.get(&actor).ok_or(Refusal::NoSuchWizard)?.name.clone();
        let own_house = self.world.house_of(actor).map(|(id, _)| id).ok_or(Refusal::NoHouse);
        match social {
            Social::Say(text) => self.say(actor, message(&text)?)?,
            Social::Write(to, text) => self.write(actor, to, &message(&text)?)?,
            Social::ReadMail(last) => self.mark_read(actor, last.as_ref()),
            Social::Ignore(other) => self.ignore(actor, other)?,
            Social::StopIgnoring(other) => drop(self.world.alter_wizard(actor, |wizard| wizard.ignored.remove(&other))),
            Social::Leave => own_house.map(|_| self.leave_house(actor))?,
            _ if !self.config.fraternity => return Err(Refusal::NoFraternities),
            Social::Found(_) | Social::Join(_) if own_house.is_ok() => return Err(Refusal::AlreadyInHouse),
            Social::Found(title) => {
                let title = message(&title)?;
                names::check_house_name(self.world, &title, actor)?;
                self.file_story(Headline::HouseFounded, &name, &title);
                let id = self.world.new_id();
                let house = House { name: title, founder: Some(actor), members: vec![actor], ..House::default() };
                self.world.houses.insert(id, house);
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
                let notice = EXPULSION.replace("{what}", &house.name);
                self.leave_house(member);
                if self.check_room(actor, member).is_ok() {
                    self.deliver_as(LetterKind::Expulsion, Some(actor), member, &notice);
                }
            }
            Social::Post(text) => self.post(actor, own_house?, &message(&text)?)?,
            Social::Deposit(item) => self.deposit(actor, own_house?, item)?,
            Social::Withdraw(item) => self.withdraw(actor, own_house?, item)?,
        }
        Ok(())
    }

    fn house(&mut self, id: HouseId) -> Result<&mut House, Refusal> {
        self.world.houses.get_mut(&id).ok_or(Refusal::NoHouse)
    }

    pub(super) fn ration_writing(&mut self, actor: CreatureId) -> Outcome {
        self.draw_ration(actor, |rations| &mut rations.writing, WRITING, 1).then_some(()).ok_or(Refusal::WritingTooFast)
    }

    fn say(&mut self, actor: CreatureId, words: String) -> Outcome {
        let lines = words.chars().count().div_ceil(SPOKEN_LINE) as u32;
        if !self.draw_ration(actor, |rations| &mut rations.speech, SPEECH, lines) {
            return Err(Refusal::TalkingTooFast);
        }
        let record = self.letter(Some(actor), LetterKind::Written, &words);
        self.world.alter_wizard(actor, |wizard| {
            wizard.last_words.push(record);
            wizard.last_words.drain(..wizard.last_words.len().saturating_sub(LAST_WORDS_KEPT));
        });
        self.tell(actor, Deed::Said(words));
        Ok(())
    }

    /// The other is not told. Any invitation to a fraternity that they head is declined.
    fn ignore(&mut self, actor: CreatureId, other: CreatureId) -> Outcome {
        if other == actor || !self.world.is_person(other) {
            return Err(Refusal::CannotIgnore);
        }
        self.world.alter_wizard(actor, |wizard| wizard.ignored.insert(other));
        if let Some((id, _)) = self.world.house_of(other).filter(|(_, house)| house.members.first() == Some(&other)) {
            self.house(id)?.invited.retain(|&guest| guest != actor);
        }
        Ok(())
    }

    fn post(&mut self, actor: CreatureId, id: HouseId, text: &str) -> Outcome {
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

    fn invite(&mut self, actor: CreatureId, id: HouseId, guest: CreatureId) -> Outcome {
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

    /// What is undone before the paper goes to press is no news.
    fn withdraw_stories(&mut self, headline: Headline, blank: &str, filling: &str) {
        let is_about = |story: &str| blanks::place_of(headline.lines(), story, blank, filling).is_some();
        self.world.gazette.desk.retain(|(filed, story)| *filed != headline || !is_about(story));
    }
}
