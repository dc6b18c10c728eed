//! `report`: choosing the evidence that goes to the sysop.

use std::collections::HashSet;

use strum::IntoEnumIterator;

use super::{Done, Request, Turn, require};
use crate::door::Report;
use crate::mud::matching::{Miss, Scope};
use crate::mud::object::{Id, Kind, Text};
use crate::mud::text::{Ink, phrase, with_commands};
use crate::mud::world::Notice;

const LINES_QUOTED: usize = 8;
const BETWEEN_LINES: &str = " / ";

struct Evidence {
    author: Id,
    lines: Vec<String>,
}

impl Turn<'_> {
    /// With `words`, only what holds them all is quoted.
    pub(super) fn report(&mut self, name: &str, words: &str) -> Done {
        let id = self.find_reported(name)?;
        let object = &self.world[id];
        let heard = if object.kind == Kind::Player { self.lines_heard(id, words) } else { None };
        // A report must not give away what `examine` would not.
        let is_secret = heard.is_none() && !self.can_see(id, object.place.unwrap_or(id));
        let Evidence { author, lines } = heard
            .or_else(|| self.texts_of(id, words))
            .ok_or("Nothing of theirs that has reached you lately has those words. No report was sent.")?;
        require(author != self.me, "You cannot report yourself, or what is yours. To write to the sysop, use gripe.")?;
        if is_secret {
            self.reply(phrase!["Your report names ", self.name(author), ". Darkness hides what it quotes."]);
        } else {
            self.reply(phrase!["Your report names ", self.name(author), ", and quotes:"]);
            lines.iter().for_each(|line| self.reply(phrase![Ink::Faint.on("- "), Ink::Forgery.on(line)]));
            if words.is_empty() {
                self.reply(with_commands("To quote something else, type `report NAME = WORDS` with words from it."));
            }
        }
        self.request(Request::Report { about: self.world[author].name.clone(), quote: lines.join(BETWEEN_LINES) });
        Ok(())
    }

    /// A player's exact name comes before anything at hand, and a guess at a player after it.
    pub(super) fn find_reported(&mut self, typed: &str) -> Result<Id, String> {
        if typed.is_empty() {
            return Err("Name a player, a thing or an exit after it, or type: report here".into());
        }
        if let Some(player) = self.world.player_named(typed).or_else(|| self.find_voice(typed)) {
            return Ok(player);
        }
        match self.search(typed, &Scope::AT_HAND) {
            Err(Miss::Nothing) => self
                .find_player_or_voice(typed)
                .map_err(|_| format!("No player, and nothing here, has the name \"{typed}\".")),
            Err(Miss::Ambiguous(_)) => self.find(typed, &Scope::AT_HAND),
            Ok(id) => Ok(id),
        }
    }

    /// What a builder has put after a player's name is the builder's to answer for.
    fn lines_heard(&self, player: Id, words: &str) -> Option<Evidence> {
        let is_own = |notice: &Notice| notice.author == Some(player);
        let is_lent = |notice: &Notice| {
            notice.is_under_name(&self.world[player].name)
                && notice.author != Some(self.me)
                && (notice.text.has(Ink::Forgery) || !words.is_empty())
        };
        let mut heard = self.heard();
        heard.retain(|notice| (is_own(notice) || is_lent(notice)) && holds(&notice.text.bare(), words));
        heard.sort_by_key(|notice| (!notice.is_private, !is_own(notice)));
        let author = heard.first()?.author?;
        let mut chosen: Vec<(bool, String)> = Vec::new();
        let (mut seen, mut length) = (HashSet::new(), 0);
        for notice in heard {
            let line = match notice.author.filter(|_| !is_own(notice) && !notice.text.has(Ink::Forgery)) {
                Some(builder) => self.credit(builder).then(notice.text.clone()).bare(),
                None => notice.text.bare(),
            };
            let longer = length + line.chars().count() + BETWEEN_LINES.len();
            let fits = chosen.is_empty() || (chosen.len() < LINES_QUOTED && longer <= Report::LONGEST_QUOTE);
            if fits && seen.insert(line.clone()) {
                length = longer;
                chosen.insert(0, (notice.is_private, line));
            }
        }
        chosen.sort_by_key(|(is_private, _)| !is_private);
        Some(Evidence { author, lines: chosen.into_iter().map(|(_, line)| line).collect() })
    }

    fn texts_of(&self, id: Id, words: &str) -> Option<Evidence> {
        let object = &self.world[id];
        let is_wanted = |&which: &Text| !object.text(which).is_empty() && holds(object.text(which), words);
        let texts = Text::iter().filter(is_wanted).map(|which| format!("{which}: {}", object.text(which)));
        let mut lines = vec![format!("The {} {}({id})", object.kind, object.name)];
        lines.extend(texts);
        let author = if object.kind == Kind::Player { id } else { object.owner };
        (lines.len() > 1 || holds(&object.name, words)).then(|| Evidence { author, lines: cut_to_fit(lines) })
    }
}

fn holds(text: &str, words: &str) -> bool {
    let text = text.to_lowercase();
    words.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

/// Cuts the longest lines, so that padding one crowds out no other.
fn cut_to_fit(lines: Vec<String>) -> Vec<String> {
    let length = |most: usize| lines.iter().map(|line| line.chars().count().min(most) + BETWEEN_LINES.len()).sum();
    let most =
        (0..=Report::LONGEST_QUOTE).rev().find(|&most| Report::LONGEST_QUOTE >= length(most)).unwrap_or_default();
    lines.iter().map(|line| format!("{line:.most$}")).collect()
}
