//! Choosing an earlier date's paper, to practise.

use chrono::{Datelike, Days, NaiveDate};

use super::page::{HALL, Page};
use super::{Visit, sitting};
use crate::arena::exam::paper_for;
use crate::arena::ui::knowledge::examination as words;
use crate::door::Stop;
use crate::term::{Button, Colour, Key, LineEditor, Text};

const LISTED: u64 = 9;
const FIRST_YEAR: i32 = 1992;

pub fn offer(visit: &mut Visit) -> Result<(), Stop> {
    loop {
        let today = visit.today;
        let days_ago = |days: u64| today.checked_sub_days(Days::new(days));
        let mut page = Page::new("Past papers", HALL, "1-9) picks one  D)ate, for any other  Q) goes back");
        let rows = (1..=LISTED).filter_map(|days| Some(row(visit, days, days_ago(days)?)));
        page.sections.add("", "These are not ranked. In any of them, A plays the answer.");
        page.sections.gap();
        page.sections.add("", rows.collect::<Text>());
        let button = |days: u64| Some(Button::new(days.to_string(), short_date(days_ago(days)?)));
        page.choices = (1..=LISTED).filter_map(button).collect();
        let date = match page.ask(&mut visit.session)? {
            Key::Char(digit @ '1'..='9') => digit.to_digit(10).and_then(|days| days_ago(days.into())),
            Key::Char('D') => ask_date(visit)?,
            _ => return Ok(()),
        };
        if let Some(date) = date {
            let kept = visit.world().examination(date).map(|exam| exam.paper.clone());
            sitting::practise(&mut visit.session, date, &kept.unwrap_or_else(|| paper_for(date)))?;
        }
    }
}

pub fn short_date(date: NaiveDate) -> String {
    date.format("%a %-d %b").to_string()
}

fn row(visit: &Visit, key: u64, date: NaiveDate) -> Text {
    let row = Text::from((Colour::HiCyan, format!("{key}  "))).with(Colour::White, format!("{:11}", short_date(date)));
    let Some(board) = visit.results(date) else { return row };
    let own = board.placing_of(visit.candidate).map(|own| (words::colour(own.grade), format!(" {}", own.grade)));
    let gap = if visit.session.call.canvas().is_upright() { "\n   " } else { "" };
    row.plain(gap).plain(&board.title).append(own.map(Text::from).unwrap_or_default())
}

/// Only a date before today's, so that no paper is seen early.
fn ask_date(visit: &mut Visit) -> Result<Option<NaiveDate>, Stop> {
    let call = &mut *visit.session.call;
    call.clear();
    call.say("Enter alone goes back.");
    loop {
        let typed = call.read_line((Colour::HiCyan, "Which date, as YYYY-MM-DD? "), &mut LineEditor::new(10))?;
        let Some(typed) = typed.filter(|typed| !typed.trim().is_empty()) else { return Ok(None) };
        let refusal = match typed.trim().parse::<NaiveDate>() {
            Ok(date) if date >= visit.today => "That is not in the past.".into(),
            Ok(date) if date.year() < FIRST_YEAR => format!("The archive begins in {FIRST_YEAR}."),
            Ok(date) => return Ok(Some(date)),
            Err(_) => "That is not a date like 2026-03-14.".into(),
        };
        call.say((Colour::Yellow, refusal));
    }
}
