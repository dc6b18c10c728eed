//! Events as a message, and keeping old messages true to the wizards' names.

use std::collections::BTreeMap;

use crate::arena::ui::interface::Messages;
use crate::arena::ui::narration::Narrator;
use crate::arena::world::{CreatureId, Deed, Event, World};
use crate::door::Call;
use crate::term::Text;

/// The history's border and margins, and a speech's indent.
const MARGINS: usize = 6;
const WIDEST_SCREEN: usize = 79;

/// A speech is broken into rows here, and indented after the first, so that none can pass for a line of another's.
pub fn paragraph(narrator: &Narrator, events: &[Event], call: &Call) -> Option<Text> {
    let sentences = narrator.tell_all(events).into_iter().map(Text::from);
    let paragraph = sentences.reduce(|paragraph, sentence| paragraph.plain(" ").append(sentence))?;
    if !matches!(events, [Event { deed: Deed::Said(_), .. }]) {
        return Some(paragraph);
    }
    let rows = paragraph.wrap(call.width().min(WIDEST_SCREEN).saturating_sub(MARGINS));
    rows.into_iter().reduce(|rows, row| rows.plain("\n  ").append(row))
}

/// What the wizards were called when the caller's messages were worded.
#[derive(Default)]
pub struct KnownNames(BTreeMap<CreatureId, String>);

impl KnownNames {
    /// After a rename, narration is told afresh, and any other message that holds the old name is dropped.
    pub fn follow(&mut self, world: &World, me: CreatureId, messages: &mut Messages, call: &Call) {
        for (&id, wizard) in world.wizards.iter() {
            if self.0.get(&id) == Some(&wizard.name) {
                continue;
            }
            let Some(old) = self.0.insert(id, wizard.name.clone()) else { continue };
            messages.retell(|text, events| match events {
                _ if events.iter().any(|event| event.involves(id)) => paragraph(&Narrator { world, me }, events, call),
                [] if has_whole(&text.to_string(), &old) => None,
                _ => Some(text.clone()),
            });
        }
    }
}

fn has_whole(text: &str, name: &str) -> bool {
    text.match_indices(name).any(|(at, _)| {
        !text[..at].ends_with(char::is_alphanumeric) && !text[at + name.len()..].starts_with(char::is_alphanumeric)
    })
}
