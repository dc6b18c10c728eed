//! Pigeonholes. Nothing that one wizard does takes another sender's unread letter out of one.

use super::places::of_same_record;
use super::{Outcome, Play, Refusal};
use crate::arena::content::Occasion;
use crate::arena::world::{CreatureId, Letter, LetterKind, capitalised};

/// Past this, letters that have been read make way.
const MAILBOX_SIZE: usize = 30;
pub(super) const UNREAD_FROM_ONE_SENDER: usize = 5;
/// Any member of a fraternity can have every rival answer all the others.
const UNREAD_ANSWERS: usize = 8;
/// With so many waiting, there is room only for a first letter from one who has called on two days. So sign-ups can
/// neither fill the disk nor shut out a friend.
const MOST_UNREAD: usize = 100;

impl Play<'_> {
    pub(super) fn letter(&self, sender: Option<CreatureId>, kind: LetterKind, text: &str) -> Letter {
        let from = sender.map_or("The Registrar", |sender| self.world.wizard_name(sender)).to_owned();
        Letter { from, sender, kind, day: self.world.calendar.day, text: text.to_owned(), read: false }
    }

    fn unread(&self, reader: CreatureId) -> impl Iterator<Item = &Letter> {
        self.world.mail.get(&reader).into_iter().flatten().filter(|letter| !letter.read)
    }

    /// Whether a person may send the reader another. Rivals keep no mail, so theirs is never full.
    pub(super) fn check_room(&self, sender: CreatureId, reader: CreatureId) -> Outcome {
        let senders = Vec::from_iter(of_same_record(self.world, sender).map(Some));
        let waiting = self.unread(reader).filter(|letter| senders.contains(&letter.sender)).count();
        let is_new = self.world.wizards.get(&sender).is_some_and(|wizard| wizard.only_day.is_some());
        if waiting >= UNREAD_FROM_ONE_SENDER {
            Err(Refusal::TooManyLetters)
        } else if self.unread(reader).count() >= MOST_UNREAD && (is_new || waiting > 0) {
            Err(Refusal::MailboxFull)
        } else {
            Ok(())
        }
    }

    /// Without a sender it comes from the University.
    pub fn deliver(&mut self, sender: Option<CreatureId>, to: CreatureId, text: &str) {
        self.deliver_as(LetterKind::Written, sender, to, text);
    }

    pub(super) fn deliver_as(&mut self, kind: LetterKind, sender: Option<CreatureId>, to: CreatureId, text: &str) {
        let is_unwanted = sender.is_some_and(|sender| self.world.ignores(to, sender));
        let answers = self.unread(to).filter(|letter| letter.kind == LetterKind::Answer).count();
        if !self.world.is_person(to) || is_unwanted || kind == LetterKind::Answer && answers >= UNREAD_ANSWERS {
            return;
        }
        let mut letters = self.world.mail.remove(&to).unwrap_or_default();
        letters.push(self.letter(sender, kind, text));
        // People are refused before it comes to this. A rival's latest letters, or the Registrar's, matter most.
        let is_waiting = |letter: &Letter| !letter.read && letter.sender == sender;
        if letters.iter().filter(|letter| is_waiting(letter)).count() > UNREAD_FROM_ONE_SENDER {
            letters.iter().position(is_waiting).map(|oldest| letters.remove(oldest));
        }
        let mut excess = letters.len().saturating_sub(MAILBOX_SIZE);
        letters.retain(|letter| {
            let makes_way = letter.read && excess > 0;
            excess -= usize::from(makes_way);
            !makes_way
        });
        self.world.mail.insert(to, letters);
    }

    /// One of a rival's stock letters.
    pub fn send_letter(&mut self, rival: CreatureId, to: CreatureId, occasion: Occasion, what: &str) {
        let is_answer = matches!(occasion, Occasion::Accepts | Occasion::Declines);
        let kind = if is_answer { LetterKind::Answer } else { LetterKind::Written };
        if let Some(line) = self.dice.pick(occasion.lines()) {
            self.deliver_as(kind, Some(rival), to, &capitalised(&line.replace("{what}", what)));
        }
    }

    pub(super) fn write(&mut self, actor: CreatureId, to: CreatureId, text: &str) -> Outcome {
        let temperament = self.world.wizards.get(&to).ok_or(Refusal::NoSuchWizard)?.temperament();
        self.check_room(actor, to)?;
        self.ration_writing(actor)?;
        match temperament.and_then(|rival| self.dice.pick(&rival.data().replies)) {
            Some(_) if self.earn_regard(actor, to, 1).is_ok() => {}
            Some(reply) => self.deliver(Some(to), actor, reply),
            None => self.deliver(Some(actor), to, text),
        }
        Ok(())
    }

    /// Any letter that came after the `last` to be shown is still new.
    pub(super) fn mark_read(&mut self, reader: CreatureId, last: Option<&Letter>) {
        let letters = self.world.mail.get_mut(&reader).map_or(&mut [][..], Vec::as_mut_slice);
        let seen = letters.iter().rposition(|letter| Some(letter) == last).map_or(0, |last| last + 1);
        letters[..seen].iter_mut().for_each(|letter| letter.read = true);
    }
}
