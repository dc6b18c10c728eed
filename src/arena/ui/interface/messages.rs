//! What the caller has been told, for the rows under the map and for the history.

use std::collections::VecDeque;

use crate::arena::world::{CreatureId, Deed, Event};
use crate::term::{Colour, Text};

const KEPT: usize = 200;
/// Others' chatter has room of its own, so that it pushes out nothing else.
const CHATTER_KEPT: usize = 100;

#[derive(Default)]
pub struct Messages {
    all: VecDeque<Message>,
    /// How many of the latest came since the last key.
    fresh: usize,
}

struct Message {
    text: Text,
    /// What it tells of, if it is narration.
    events: Vec<Event>,
    /// The other wizard whose chatter it is.
    talker: Option<CreatureId>,
}

impl From<Text> for Message {
    fn from(text: Text) -> Self {
        Self { text, events: Vec::new(), talker: None }
    }
}

impl Message {
    fn speech(&self) -> Option<(CreatureId, &str)> {
        if let [Event { who, deed: Deed::Said(words) }] = &self.events[..] { Some((who.id, words)) } else { None }
    }
}

impl Messages {
    pub fn push(&mut self, message: Text) {
        self.keep(message.into());
    }

    pub fn push_told(&mut self, text: Text, events: Vec<Event>, me: CreatureId) {
        let is_chatter = events.iter().all(|event| event.is_chatter() && event.who.id != me);
        let talker = events.first().filter(|_| is_chatter).map(|event| event.who.id);
        self.keep(Message { text, events, talker });
    }

    /// Past a limit the oldest goes: of chatter, the oldest from whoever has said most.
    fn keep(&mut self, message: Message) {
        self.all.push_back(message);
        self.fresh += 1;
        let talkers = self.all.iter().filter_map(|message| message.talker);
        let said_by = |talker: &CreatureId| talkers.clone().filter(|other| other == talker).count();
        let chatter = talkers.clone().count();
        let loser = if chatter > CHATTER_KEPT {
            talkers.clone().rev().max_by_key(said_by)
        } else if self.all.len() - chatter > KEPT {
            None
        } else {
            return;
        };
        self.all.iter().position(|message| message.talker == loser).map(|oldest| self.all.remove(oldest));
    }

    /// Who said what in the caller's hearing, the latest first.
    pub fn heard(&self) -> impl Iterator<Item = (CreatureId, &str)> {
        self.all.iter().rev().filter(|message| message.talker.is_some()).filter_map(Message::speech)
    }

    pub fn forget_speech_of(&mut self, wizard: CreatureId) {
        self.all.retain(|message| message.speech().is_none_or(|(speaker, _)| speaker != wizard));
    }

    /// Words each afresh, given its text and its events, or drops it.
    pub fn retell(&mut self, tell: impl Fn(&Text, &[Event]) -> Option<Text>) {
        self.all.retain_mut(|message| tell(&message.text, &message.events).map(|text| message.text = text).is_some());
    }

    /// Leaning on a key fills neither the history nor a slow line.
    pub fn push_unless_repeated(&mut self, message: Text) {
        if self.latest_first().next() == Some(&message) {
            self.fresh = self.fresh.max(1);
        } else {
            self.push(message);
        }
    }

    /// For what has been told in some other way.
    pub fn add_to_history(&mut self, messages: impl IntoIterator<Item = Text>) {
        self.all.extend(messages.into_iter().map(Message::from));
    }

    pub fn mark_read(&mut self) {
        self.fresh = 0;
    }

    pub fn latest_first(&self) -> impl Iterator<Item = &Text> {
        self.all.iter().rev().map(|message| &message.text)
    }

    /// How many rows each of those since the last key takes when wrapped, the latest first.
    pub fn fresh_heights(&self, width: usize) -> Vec<usize> {
        self.latest_first().take(self.fresh).map(|message| message.wrap(width).len()).collect()
    }

    /// The last rows when wrapped. Messages that have been read are dimmed, except for the very last.
    pub fn last_rows(&self, count: usize, width: usize) -> Vec<Text> {
        let shade = |(age, message): (usize, &Text)| {
            if age < self.fresh.max(1) { message.clone() } else { (Colour::Gray, message.to_string()).into() }
        };
        let shaded = self.latest_first().enumerate().map(shade);
        let mut rows: Vec<Text> =
            shaded.flat_map(|message| message.wrap(width).into_iter().rev()).take(count).collect();
        rows.reverse();
        rows
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::world::{Figure, Form, Pos};

    #[test]
    fn chatter_pushes_out_only_the_oldest_of_whoever_says_most() {
        let mut messages = Messages::default();
        messages.push("Mine".into());
        for speaker in [2].into_iter().chain([3; 500]) {
            let who = Figure { id: speaker.into(), form: Form::Wizard, pos: Pos::default(), hidden: false, rank: None };
            let said = Event { who, deed: Deed::Said(String::new()) };
            messages.push_told(speaker.to_string().into(), vec![said], 1.into());
        }
        let kept: Vec<String> = messages.latest_first().map(Text::to_string).collect();
        assert_eq!(kept[CHATTER_KEPT - 2..], ["3", "2", "Mine"]);
    }
}
