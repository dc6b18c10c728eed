//! Lists of names that stay short however crowded a place is, and still show what belongs there.

use std::collections::HashMap;

use super::Turn;
use crate::mud::object::Id;
use crate::mud::text::{Ink, Phrase, phrase};
use crate::mud::vacancies;

const MAX_LISTED: usize = 60;
pub(super) const LONGEST_NAME: usize = 120;
pub(super) const LONGEST_GUESTS_NAME: usize = 64;

/// How many characters a list gives to what belongs to a place's guests. Any one of them may have half, and its
/// fixtures have twice as many.
#[derive(Clone, Copy)]
pub(super) struct Space(usize);

impl Space {
    pub const ROOM: Space = Space(400);
    pub const SLEEPERS: Space = Space(240);
    /// For a list that the player has asked for.
    pub const AMPLE: Space = Space(4000);
}

impl Turn<'_> {
    pub(super) fn listing(&self, place: Id, ids: Vec<Id>, space: Space) -> Option<Phrase> {
        self.listing_as(place, ids, space, |id| self.label(id))
    }

    /// What is shown keeps the order of `ids`, except that a list that is cut short starts with the fixtures.
    pub(super) fn listing_as(
        &self,
        place: Id,
        ids: Vec<Id>,
        space: Space,
        entry: impl Fn(Id) -> Phrase,
    ) -> Option<Phrase> {
        let mut shown = match self.is_guarded() {
            true => self.choose(place, &ids, space, entry),
            false => ids.iter().take(MAX_LISTED).map(|&id| entry(id)).enumerate().collect(),
        };
        let more = ids.len() - shown.len();
        shown.sort_by_key(|&(position, _)| (more > 0 && !self.world.is_fixture(ids[position], place), position));
        let list = shown.into_iter().map(|(_, entry)| entry).reduce(|list, entry| phrase![list, ", ", entry])?;
        Some(if more > 0 { list.then(Ink::Faint.on(format!(" and {more} more"))) } else { list })
    }

    fn choose(&self, place: Id, ids: &[Id], Space(space): Space, entry: impl Fn(Id) -> Phrase) -> Vec<(usize, Phrase)> {
        let (mut fixtures, mut guests): (Vec<_>, Vec<_>) =
            ids.iter().copied().enumerate().partition(|&(_, id)| self.world.is_fixture(id, place));
        fixtures.sort_by_key(|&(_, id)| (!vacancies::is_vacant(self.world, id), id));
        // One of each owner's comes before anybody's second, and the viewer's own before all.
        let mut counts: HashMap<Id, usize> = HashMap::new();
        guests.sort_by_cached_key(|&(_, id)| {
            let owner = self.world[id].owner;
            (*counts.entry(owner).and_modify(|count| *count += 1).or_default(), owner != self.me)
        });
        let groups = [(fixtures, 2 * space, 2 * space, LONGEST_NAME), (guests, space, space / 2, LONGEST_GUESTS_NAME)];
        let mut shown = Vec::new();
        for (group, mut left, share, longest) in groups {
            let mut used: HashMap<Id, usize> = HashMap::new();
            for (position, id) in group {
                let used = used.entry(self.world[id].owner).or_default();
                if left == 0 || shown.len() == MAX_LISTED {
                    break;
                } else if *used < share {
                    let entry = entry(id).with_name_cut(longest);
                    let width = entry.bare().chars().count() + ", ".len();
                    *used += width;
                    left = left.saturating_sub(width);
                    shown.push((position, entry));
                }
            }
        }
        shown
    }

    pub(super) fn reply_list(&mut self, heading: &str, list: Option<Phrase>) {
        if let Some(list) = list {
            self.reply(phrase![Ink::Faint.on(heading), list]);
        }
    }
}
