//! Where every line went, recorded or ours.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

/// What became of a recorded line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Recorded {
    #[strum(to_string = "compared to the letter: names, list entries and what players wrote")]
    Same,
    #[strum(to_string = "compared through the table of wording")]
    Reworded,
    #[strum(to_string = "compared as a refusal for the same reason")]
    Refusal,
    #[strum(to_string = "compared as a refusal only: the table does not know its reason")]
    UnknownRefusal,
    #[strum(to_string = "matched to what the door is asked to do, as the rules print nothing")]
    Door,
    #[strum(to_string = "not compared: it repeats or pads the line beside it")]
    Filler,
    #[strum(to_string = "not compared: help, which is our own text")]
    Help,
    #[strum(to_string = "not compared: setting off for home, which darkness hides here")]
    Hidden,
    #[strum(to_string = "not played: a refusal to know another's thing by its number, which the guide allows")]
    ByNumber,
}

/// What became of a line of ours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Ours {
    #[strum(to_string = "compared")]
    Compared,
    #[strum(to_string = "new: a room's list of exits")]
    Exits,
    #[strum(to_string = "new: a player wakes or falls asleep")]
    Presence,
    #[strum(to_string = "new: the blank line before a room")]
    Blank,
    #[strum(to_string = "new: the warning that an exit is unlinked")]
    Unlinked,
    #[strum(to_string = "new: more detail from examine")]
    Detail,
    #[strum(to_string = "not compared: help")]
    Help,
}

/// How many lines fell in each class.
pub struct Counts<Class>(BTreeMap<Class, usize>);

impl<Class> Default for Counts<Class> {
    fn default() -> Self {
        Counts(BTreeMap::new())
    }
}

impl<Class: Ord> Counts<Class> {
    pub fn add(&mut self, class: Class, lines: usize) {
        *self.0.entry(class).or_default() += lines;
    }
}

impl<Class: Display> Display for Counts<Class> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.0.values().sum::<usize>())?;
        let mut classes = self.0.iter().filter(|(_, lines)| **lines > 0);
        classes.try_for_each(|(class, lines)| write!(f, "\n{lines:>7} {class}"))
    }
}

#[derive(Default)]
pub struct Tally {
    pub recorded: Counts<Recorded>,
    pub ours: Counts<Ours>,
}
