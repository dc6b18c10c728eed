//! What the game says: passages of the data file's text, and the few sentences that are the program's own.

use std::fmt;
use std::ops::Range;

use crate::term::counted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Passage {
    /// Someone else's lines, to be shown as they are.
    Text(Voice, String),
    Remark(Remark),
}

/// What a text is about, so that a screen can colour it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    Narrator,
    Room,
    Object,
    Treasure,
    /// One line of the inventory.
    Belonging,
    Danger,
    Question,
    Wizard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter, strum::Display)]
pub enum DayKind {
    Weekdays,
    Weekends,
    Holidays,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    YesOrNo,
    WhichVerb {
        object: String,
    },
    WhichObject {
        verb: String,
    },
    NotHere {
        object: String,
    },
    Said {
        word: String,
    },
    NothingToResume,
    DwarvesHere(usize),
    KnivesThrown(usize),
    KnivesHit(usize),
    HintCost(i32),
    ScoreSoFar {
        score: i32,
        possible: i32,
    },
    FinalScore {
        score: i32,
        possible: i32,
        turns: u32,
    },
    NextRank {
        points: i32,
    },
    TopRank,
    SuspendTerms {
        minutes: u32,
    },
    SuspendedRecently {
        minutes: i64,
    },
    OpenAllDay(DayKind),
    ClosedAllDay(DayKind),
    /// Only a day's first span carries its label.
    OpenBetween(Option<DayKind>, Range<u32>),
    HolidayToday {
        name: String,
    },
    HolidayAhead {
        name: String,
        days: i64,
    },
    AskPrimeTime(DayKind),
    UntypableWord,
    AskClosingHour,
    AskOpeningHour,
    AskDemoLength {
        turns: u32,
    },
    AskLatency {
        minutes: u32,
    },
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::YesOrNo => write!(f, "I need a yes or a no."),
            Self::WhichVerb { object } => write!(f, "The {object}: what shall I do with it?"),
            Self::WhichObject { verb } => write!(f, "What would you like to {verb}?"),
            Self::NotHere { object } => write!(f, "There is no sign of any {object}."),
            Self::Said { word } => write!(f, "You say \"{word}\". Nobody answers."),
            Self::NothingToResume => write!(f, "No need: a saved game resumes by itself when you next come in."),
            Self::DwarvesHere(count) => write!(f, "You are hemmed in by {count} scowling dwarves."),
            Self::KnivesThrown(count) => write!(f, "The air whistles as {count} knives fly your way!"),
            Self::KnivesHit(count) => write!(f, "You are struck by {count} of the blades!"),
            Self::HintCost(cost) => {
                write!(f, "There is a hint to be had, for {} off your score.", counted(*cost, "point"))
            }
            Self::ScoreSoFar { score, possible } => {
                write!(f, "Stopping here would leave you with {score} of {possible} points.")
            }
            Self::FinalScore { score, possible, turns } => {
                write!(f, "Your final score is {score} of {possible} points, after {}.", counted(*turns, "turn"))
            }
            Self::NextRank { points } => write!(f, "The next rank was {} away.", counted(*points, "point")),
            Self::TopRank => write!(f, "There is no higher rank to reach.\nMagnificently done!"),
            Self::SuspendTerms { minutes } => write!(
                f,
                "Your game can be put away until a later visit, on one condition:\n\
                 it stays put away for {minutes} minutes or more."
            ),
            Self::SuspendedRecently { minutes } => {
                write!(f, "You put this game away only {} ago.", counted(*minutes, "minute"))
            }
            Self::OpenAllDay(days) => write!(f, "    {days}  open at all hours"),
            Self::ClosedAllDay(days) => write!(f, "    {days}  closed at all hours"),
            Self::OpenBetween(days, hours) => {
                let label = days.map(|days| days.to_string()).unwrap_or_default();
                write!(f, "    {label:8}  open {}:00 - {}:00", hours.start, hours.end)
            }
            Self::HolidayToday { name } => write!(f, "Holiday hours apply today, for {name}"),
            Self::HolidayAhead { name, days } => {
                write!(f, "Holiday hours begin in {}, for {name}", counted(*days, "day"))
            }
            Self::AskPrimeTime(days) => write!(f, "{days}: when is the cave to be closed?"),
            Self::UntypableWord => write!(f, "Not every line can type that. Keep to ASCII letters, digits and signs."),
            Self::AskClosingHour => write!(f, "Closed from which hour?"),
            Self::AskOpeningHour => write!(f, "Until which hour?"),
            Self::AskDemoLength { turns } => {
                write!(f, "How many turns may a demonstration last? (Enter keeps {turns}.)")
            }
            Self::AskLatency { minutes } => {
                write!(f, "How many minutes must a suspended game wait? (Enter keeps {minutes}.)")
            }
        }
    }
}

impl fmt::Display for Passage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(_, text) => text.fmt(f),
            Self::Remark(remark) => remark.fmt(f),
        }
    }
}

impl From<Remark> for Passage {
    fn from(remark: Remark) -> Self {
        Self::Remark(remark)
    }
}
