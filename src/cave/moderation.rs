//! What the sysop can do about one adventurer, and how each act is taken back.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::ColossalCave;
use super::ledger::{Adventurer, AdventurerId, DATABASE, Ledger, NAME_LENGTH, Notices};
use crate::door::{Board, Done, Moderated, Post, PostKind, Undo, Usage, did_you_mean};
use crate::dropfile::Identity;
use crate::store::Reason;
use crate::term::{safe_name, safe_text};

/// Rows may be renumbered, so each goes by its caller.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Act {
    Renamed { caller: Identity, old: String, new: String, was_named_by_sysop: bool },
    Removed { adventurer: Box<Adventurer>, notices: Notices },
    Erased(Notices),
}

impl Moderated for ColossalCave {
    fn rename(&self, board: &Board, name: &str, new: &str) -> Result<Done> {
        perform(board, |ledger| ledger.rename(ledger.named(name)?, new))
    }

    fn remove(&self, board: &Board, name: &str) -> Result<Done> {
        board.back_up::<Ledger>(DATABASE, Reason::Undo)?;
        perform(board, |ledger| Ok(ledger.remove(ledger.named(name)?)))
    }

    fn posts(&self, board: &Board, name: &str) -> Result<Vec<Post>> {
        let store = board.open::<Ledger>(DATABASE)?;
        let ledger = store.state();
        Ok(ledger.standing_notices(ledger.named(name)?).posts().into_iter().flatten().collect())
    }

    fn erase(&self, board: &Board, name: &str, chosen: &dyn Fn(&Post) -> bool) -> Result<Done> {
        perform(board, |ledger| {
            let notices = ledger.take_down(ledger.named(name)?, chosen);
            let what = notices.in_words().ok_or_else(|| Usage(format!("{name} has no such post in the cave")))?;
            Ok((format!("Erased {what} that {name} set in the cave."), Act::Erased(notices)))
        })
    }

    fn undo(&self, board: &Board, undo: &Undo) -> Result<String> {
        let act = undo.read()?;
        let mut store = board.open::<Ledger>(DATABASE)?;
        let online = store.seats().online::<AdventurerId>()?;
        let what = store.try_act(|ledger| match act {
            Act::Renamed { caller, old, new, was_named_by_sysop } => {
                ledger.give_name_back(&caller, old, &new, was_named_by_sysop)
            }
            Act::Removed { adventurer, notices } => {
                let what = ledger.bring_back(*adventurer, |id| online.contains(&id))?;
                Ok([Some(what), ledger.put_up(notices).ok()].into_iter().flatten().collect::<Vec<_>>().join(" "))
            }
            Act::Erased(notices) => ledger.put_up(notices),
        })??;
        Ok(safe_text(&what))
    }
}

fn perform(board: &Board, act: impl FnOnce(&mut Ledger) -> Result<(String, Act), Usage>) -> Result<Done> {
    let (what, act) = board.open::<Ledger>(DATABASE)?.try_act(act)??;
    Ok(Done { what: safe_text(&what), undo: Undo::of(&act)? })
}

impl Notices {
    fn posts(&self) -> [Option<Post>; 2] {
        let post = |place: &str, text: String| Post { kind: PostKind::Note, place: place.into(), text };
        [
            self.message.as_ref().map(|message| post("the message of the day", message.text().replace('\n', " "))),
            self.holiday.as_ref().map(|holiday| post("the next holiday", holiday.to_string())),
        ]
    }

    fn in_words(&self) -> Option<String> {
        self.posts().into_iter().flatten().map(|post| post.place).reduce(|one, other| format!("{one} and {other}"))
    }
}

impl Ledger {
    fn named(&self, name: &str) -> Result<AdventurerId, Usage> {
        let listed: Vec<_> = self.listed().collect();
        listed.iter().find(|(_, known)| known == name).map(|&(id, _)| id).ok_or_else(|| {
            let advice = did_you_mean(name, listed.iter().map(|(_, known)| known.as_str()), "player list");
            Usage(format!("the cave has no adventurer called {name:?}; {advice}"))
        })
    }

    fn rename(&mut self, id: AdventurerId, new: &str) -> Result<(String, Act), Usage> {
        let new = safe_name(new).filter(|new| new.chars().count() <= NAME_LENGTH);
        let new = new.ok_or_else(|| Usage(format!("a name in the cave has from 1 to {NAME_LENGTH} characters")))?;
        if let Some(other) = self.namesake(&new, id) {
            return Err(Usage(format!("{new:?} would pass for the cave's {other:?}")));
        }
        let old = self.adventurers[&id].clone();
        self.adventurers.insert(id, Adventurer { name: new.clone(), is_named_by_sysop: true, ..old.clone() });
        let what = format!("{} is now {new} in the cave.", old.name);
        Ok((what, Act::Renamed { caller: old.identity, old: old.name, new, was_named_by_sysop: old.is_named_by_sysop }))
    }

    fn give_name_back(&mut self, caller: &Identity, old: String, new: &str, by_sysop: bool) -> Result<String, Usage> {
        let found = self.find(caller).filter(|(_, row)| row.name == new);
        let (id, row) = found.ok_or_else(|| Usage(format!("the cave no longer has an adventurer called {new:?}")))?;
        self.refuse_if_taken(&old, id)?;
        let what = format!("{new} is {old} again in the cave.");
        self.adventurers.insert(id, Adventurer { name: old, is_named_by_sysop: by_sysop, ..row.clone() });
        Ok(what)
    }

    /// An older file may have had look-alikes side by side, so only the very name stands in the way of an undo.
    fn refuse_if_taken(&self, name: &str, me: AdventurerId) -> Result<(), Usage> {
        if self.adventurers.iter().any(|(&id, other)| id != me && other.name == name) {
            return Err(Usage(format!("another caller is {name:?} in the cave now; rename them first")));
        }
        Ok(())
    }

    /// The row stays, empty, to tell a call that is online.
    fn remove(&mut self, id: AdventurerId) -> (String, Act) {
        let notices = self.take_down(id, &|_| true);
        let old = self.adventurers[&id].clone();
        let removals = old.removals.saturating_add(1);
        self.adventurers.insert(id, Adventurer { identity: old.identity.clone(), removals, ..Adventurer::default() });
        let lost = [
            old.best.map(|best| format!("a score of {}", best.points)),
            old.saved.as_ref().map(|saved| format!("a game at turn {}", saved.game.turns())),
            notices.in_words(),
        ];
        let what = match lost.into_iter().flatten().reduce(|one, other| format!("{one} and {other}")) {
            Some(lost) => format!("{} is gone. The cave has forgotten {lost}.", old.name),
            None => format!("{} is gone. The cave had no score or game of theirs.", old.name),
        };
        (what, Act::Removed { adventurer: old.into(), notices })
    }

    /// A caller who has been back since keeps their better score, and any game that they have begun.
    fn bring_back(&mut self, mut old: Adventurer, is_online: impl Fn(AdventurerId) -> bool) -> Result<String, Usage> {
        let (id, since) = match self.find(&old.identity) {
            Some((id, since)) => (id, since.clone()),
            None => (self.adventurers.push(old.clone()), Adventurer::default()),
        };
        self.refuse_if_taken(&old.name, id)?;
        if !since.is_gone() && since.saved.is_none() && old.saved.is_some() && is_online(id) {
            return Err(Usage(format!("{:?} is in the cave, and would play over the old game; try later", since.name)));
        }
        let mut what = format!("{} is back in the cave.", old.name);
        if since.saved.is_some() && old.saved.take().is_some() {
            what.push_str(" The game that they have begun since is kept, in place of the old one.");
        }
        old.identity = old.identity.updated(if since.is_gone() { &old.identity } else { &since.identity });
        old.removals = old.removals.max(since.removals);
        old.absorb(since);
        self.adventurers.insert(id, old);
        Ok(what)
    }

    /// Those of their notices that nobody has replaced.
    fn standing_notices(&self, id: AdventurerId) -> Notices {
        let Notices { message, holiday } = self.adventurers[&id].notices.clone();
        Notices {
            message: message.filter(|own| *own == self.settings.message_of_the_day && !own.text().is_empty()),
            holiday: holiday.filter(|own| self.settings.hours.next_holiday.as_ref() == Some(own)),
        }
    }

    fn take_down(&mut self, id: AdventurerId, chosen: &dyn Fn(&Post) -> bool) -> Notices {
        let standing = self.standing_notices(id);
        let [takes_message, takes_holiday] = standing.posts().map(|post| post.is_some_and(|post| chosen(&post)));
        Notices {
            message: takes_message.then(|| std::mem::take(&mut self.settings.message_of_the_day)),
            holiday: takes_holiday.then(|| self.settings.hours.next_holiday.take()).flatten(),
        }
    }

    /// Only where nothing has been put in their place.
    fn put_up(&mut self, notices: Notices) -> Result<String, Usage> {
        let settings = &mut *self.settings;
        let notices = Notices {
            message: notices.message.filter(|_| settings.message_of_the_day.text().is_empty()),
            holiday: notices.holiday.filter(|_| settings.hours.next_holiday.is_none()),
        };
        let what = notices.in_words().ok_or_else(|| Usage("the cave has another notice in its place now".into()))?;
        notices.message.into_iter().for_each(|message| settings.message_of_the_day = message);
        settings.hours.next_holiday = notices.holiday.or(settings.hours.next_holiday.take());
        Ok(format!("The cave has {what} again."))
    }
}
