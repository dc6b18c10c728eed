//! The callers whom the sysop keeps out of every door.

use std::fmt;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::Desk;
use crate::dropfile::{Identity, Realm};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ban {
    pub caller: Identity,
    /// What the sysop knew them by.
    pub name: String,
    /// The first date on which they may call again.
    pub until: Option<NaiveDate>,
    pub reason: Option<String>,
}

impl Desk {
    /// The console is never kept out.
    pub fn ban_on(&self, caller: &Identity, today: NaiveDate) -> Option<&Ban> {
        let ban = self.bans.values().find(|ban| ban.holds(today) && ban.caller.same_caller(caller));
        ban.filter(|_| *caller.realm() != Realm::Console)
    }
}

impl Ban {
    pub fn holds(&self, today: NaiveDate) -> bool {
        self.until.is_none_or(|until| today < until)
    }

    pub fn term(&self) -> String {
        self.until.map_or("with no end".into(), |until| format!("until {}", until.format("%-d %B %Y")))
    }
}

/// As the caller is told.
impl fmt::Display for Ban {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The sysop has banned you from these doors, {}.", self.term())?;
        self.reason.iter().try_for_each(|reason| write!(f, " Reason: {reason}"))
    }
}
