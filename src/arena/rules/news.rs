//! Stories for tomorrow's paper.

use super::Play;
use crate::arena::content::{Headline, blanks};
use crate::arena::world::CreatureId;

const MOST_STORIES_FILED: usize = 12;

impl Play<'_> {
    pub fn file_story(&mut self, headline: Headline, who: &str, what: &str) {
        let Some(line) = self.dice.pick(headline.lines()) else { return };
        // Splitting first keeps a name that contains a blank's spelling from being filled in turn.
        let story = line.split("{who}").map(|part| part.replace("{what}", what)).collect::<Vec<_>>().join(who);
        let desk = &mut self.world.gazette.desk;
        if desk.iter().filter(|(filed, _)| *filed == headline).count() >= headline.most_in_an_edition() {
            return;
        }
        desk.push((headline, story));
        desk.sort_by_key(|&(headline, _)| headline);
        desk.truncate(MOST_STORIES_FILED);
    }

    pub fn file_story_about(&mut self, wizard: CreatureId, headline: Headline, what: &str) {
        let name = self.world.wizard_name(wizard).to_owned();
        self.file_story(headline, &name, what);
    }

    /// What is undone before the paper goes to press is no news.
    pub(super) fn withdraw_stories(&mut self, headline: Headline, blank: &str, filling: &str) {
        let is_about = |story: &str| blanks::place_of(headline.lines(), story, blank, filling).is_some();
        self.world.gazette.desk.retain(|(filed, story)| *filed != headline || !is_about(story));
    }
}
