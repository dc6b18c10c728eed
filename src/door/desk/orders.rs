//! What the sysop has to say to one call: that it must end, or an announcement.

use std::fmt;
use std::time::{Duration, Instant};

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::{Ban, Desk};
use crate::door::{Call, CallId, Stop, Visitor};
use crate::store::row_id;
use crate::term::{Colour, Text};

/// A caller who stays away for longer is not told.
pub const DAYS_ANNOUNCED: i64 = 30;
/// A caller who is walking would otherwise put it away unread.
const LEAST_TIME_SHOWN: Duration = Duration::from_secs(4);
const TIME_TO_GLANCE: Duration = Duration::from_millis(1500);

/// They rise with the machine's clock, so that none is used again after desk.db is restored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct AnnouncementId(i64);
row_id!(AnnouncementId);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Announcement {
    pub date: NaiveDate,
    pub text: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Kick {
    pub call: CallId,
    pub reason: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Dismissal {
    Kicked(Kick),
    Banned(Box<Ban>),
}

pub struct Orders {
    pub dismissal: Option<Dismissal>,
    /// Those that the caller has not heard, oldest first.
    pub announcements: Vec<(AnnouncementId, Announcement)>,
}

impl Announcement {
    pub fn holds(&self, today: NaiveDate) -> bool {
        (today - self.date).num_days() <= DAYS_ANNOUNCED
    }

    /// For a caller who is online as it is made.
    pub fn banner(&self) -> String {
        format!("From the sysop: {}", self.text)
    }

    pub fn with_date(&self) -> Text {
        let heading = format!("From the sysop, {}:\n", self.date.format("%-d %B"));
        Text::from((Colour::Yellow, heading)).with(Colour::White, format!("  {}\n", self.text))
    }
}

impl Dismissal {
    /// For the call log.
    pub fn reason(&self) -> Option<String> {
        match self {
            Self::Kicked(kick) => kick.reason.clone(),
            Self::Banned(ban) => Some(format!("banned {}", ban.term())),
        }
    }
}

/// As the caller is told.
impl fmt::Display for Dismissal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Kicked(Kick { reason: None, .. }) => f.write_str("The sysop has ended this call."),
            Self::Kicked(Kick { reason: Some(reason), .. }) => write!(f, "The sysop has ended this call: {reason}"),
            Self::Banned(ban) => ban.fmt(f),
        }
    }
}

impl Desk {
    pub fn orders_for(&self, visitor: &Visitor, heard: AnnouncementId, today: NaiveDate) -> Orders {
        let ban = self.ban_on(&visitor.caller, today).map(|ban| Dismissal::Banned(ban.clone().into()));
        let kick = self.kicks.values().find(|kick| kick.call == visitor.id).cloned().map(Dismissal::Kicked);
        let unheard = self.announcements.iter().filter(|&(&id, announcement)| id > heard && announcement.holds(today));
        Orders { dismissal: ban.or(kick), announcements: unheard.map(|(&id, one)| (id, one.clone())).collect() }
    }
}

impl Call {
    /// Gives what is new to the caller, and counts it as heard.
    fn read_orders(&mut self) -> Result<Vec<Announcement>, Stop> {
        let today = self.clock.today();
        let orders = self.read_desk(|desk| desk.orders_for(&self.visitor, self.heard, today))?;
        if let Some(dismissal) = orders.dismissal {
            return Err(Stop::Dismissed(dismissal));
        }
        let (ids, announcements): (Vec<_>, _) = orders.announcements.into_iter().unzip();
        if let Some(&latest) = ids.last() {
            self.heard = latest;
            self.account.hear(today, latest).unwrap_or_else(|error| self.log.error(error));
        }
        Ok(announcements)
    }

    pub(in crate::door) fn obey_standing_orders(&mut self) -> Result<(), Stop> {
        let announcements = self.read_orders()?;
        if !announcements.is_empty() {
            self.clear();
            self.page(announcements.iter().map(Announcement::with_date).collect::<Text>())?;
            // Boards often leave a key behind, which would clear it away unread.
            if self.typed_ahead()?.is_some() {
                self.flush();
                std::thread::sleep(TIME_TO_GLANCE);
            }
            self.pause_unless_busy("Press Enter to go on.")?;
        }
        Ok(())
    }

    /// For when the desk's bell has rung. A desk that cannot be read ends no call.
    pub(in crate::door) fn obey_new_orders(&mut self, now: Instant) -> Option<Dismissal> {
        match self.read_orders() {
            Ok(announcements) if announcements.is_empty() => {}
            Ok(announcements) => {
                let mut banners = Vec::from_iter(announcements.iter().map(Announcement::banner));
                // One that has only just gone up stays with them.
                let standing = self.announced.take().filter(|_| self.terminal.screen.has_notice());
                banners.splice(..0, standing.filter(|(_, until)| now < *until).map(|(banner, _)| banner));
                let banner = banners.join("\n");
                self.terminal.screen.notice(&banner);
                self.announced = Some((banner, now + LEAST_TIME_SHOWN));
            }
            Err(Stop::Dismissed(dismissal)) => return Some(dismissal),
            Err(Stop::Failed(error)) => self.log.error(format!("{error:#}")),
            Err(_) => {}
        }
        None
    }
}
