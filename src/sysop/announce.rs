//! `wa-util announce`: a few words for every caller, online or not.

use std::time::SystemTime;

use anyhow::{Result, bail};

use super::text::{self, words_for_caller};
use crate::door::{Act, Announcement, AnnouncementId, Board, Clock, DAYS_ANNOUNCED, DESK, Step, Usage};
use crate::term::counted;

pub const LONGEST: usize = 400;
/// One more pushes out the oldest.
const MOST_STANDING: usize = 10;

#[derive(clap::Args)]
pub struct Arguments {
    /// Up to 400 characters
    #[arg(required_unless_present = "list", value_name = "TEXT")]
    words: Vec<String>,
    /// List those that callers are still being shown
    #[arg(long, conflicts_with = "words")]
    list: bool,
}

impl Arguments {
    pub fn run(self, board: &Board) -> Result<String> {
        if !self.list {
            return announce(board, &self.words.join(" "));
        }
        let today = Clock::from_env()?.today();
        let standing = DESK.read(board, |desk| Vec::from_iter(desk.announcements.values().cloned()))?;
        let lines = standing.iter().filter(|one| one.holds(today)).map(|one| format!("{}  {}", one.date, one.text));
        Ok(text::lines(lines, "There are no announcements."))
    }
}

pub fn announce(board: &Board, text: &str) -> Result<String> {
    let text = match words_for_caller::<LONGEST>(text) {
        Ok(text) => text,
        Err(rule) => bail!(Usage(format!("nothing was announced: {rule}"))),
    };
    let today = Clock::from_env()?.today();
    let by_the_clock = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as i64;
    let online = board.online().len();
    let id = DESK.open(board)?.act(|desk| {
        let after_last = desk.announcements.keys().next_back().map_or(0, |&last| i64::from(last) + 1);
        let id = AnnouncementId::from(by_the_clock.max(after_last));
        desk.announcements.retain(|earlier| earlier.holds(today));
        if let Some(oldest) = desk.announcements.keys().rev().nth(MOST_STANDING - 1).copied() {
            desk.announcements.remove(&oldest);
        }
        desk.announcements.insert(id, Announcement { date: today, text: text.clone() });
        id
    })?;
    let online = counted(online as u32, "caller");
    let what = format!(
        "Announced: {text}\nIt goes to {online} online, and to any other who calls within {DAYS_ANNOUNCED} days."
    );
    board.record(Act::new(what, vec![Step::Withdraw(id)]))
}
