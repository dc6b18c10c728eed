//! Speech and ignoring, and the way in to `mail` and `fraternity`. None of it costs AP, and the dead may take part.

use super::{Outcome, Play, Refusal};
use crate::arena::world::{CreatureId, Deed, HouseId, ItemId, Letter, LetterKind};

pub const LONGEST_LETTER: usize = 200;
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
        self.world.wizards.get(&actor).ok_or(Refusal::NoSuchWizard)?;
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
            Social::Found(title) => self.found_house(actor, message(&title)?)?,
            Social::Join(id) => self.join_house(actor, id)?,
            Social::Decline(id) => self.inviting_house(actor, id)?.invited.retain(|&guest| guest != actor),
            Social::Expel(member) => self.expel(actor, own_house?, member)?,
            Social::Invite(guest) => self.invite(actor, own_house?, guest)?,
            Social::Post(text) => self.post(actor, own_house?, &message(&text)?)?,
            Social::Deposit(item) => self.deposit(actor, own_house?, item)?,
            Social::Withdraw(item) => self.withdraw(actor, own_house?, item)?,
        }
        Ok(())
    }

    fn say(&mut self, actor: CreatureId, words: String) -> Outcome {
        self.ration_speech(actor, &words)?;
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
}
