//! `wa-util exam`

use std::io::Write;

use anyhow::Result;
use chrono::{Datelike, NaiveDate};
use serde_json::json;

use crate::arena::exam::{self, results::Results};
use crate::arena::keeper::Keeper;
use crate::arena::ui::answer_keys;
use crate::arena::world::{Examination, World};
use crate::door::{Clock, Place};

#[derive(clap::Args)]
pub struct Arguments {
    /// [default: today]
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = date)]
    date: Option<NaiveDate>,
    /// Print JSON, which holds the answer too
    #[arg(long)]
    json: bool,
}

fn date(text: &str) -> Result<NaiveDate, &'static str> {
    let date = text.trim().parse::<NaiveDate>().ok().filter(|date| (1000..=9999).contains(&date.year()));
    date.ok_or("it must be a date such as 2027-01-05")
}

pub fn run(place: &Place, arguments: &Arguments, out: &mut dyn Write) -> Result<()> {
    let today = Clock::from_env()?.today();
    let date = arguments.date.unwrap_or(today);
    // A paper needs no board.
    if place.locate().is_none() {
        return print(&World::default(), date, arguments.json, out);
    }
    let board = place.board()?;
    let mut keeper = Keeper::of_board(&board)?;
    if date == today {
        keeper.set_paper(date)?;
        board.report(keeper.take_notices());
    }
    print(keeper.store.state(), date, arguments.json, out)
}

fn print(world: &World, date: NaiveDate, as_json: bool, out: &mut dyn Write) -> Result<()> {
    let unsat = || Examination { date, paper: exam::paper_for(date), scripts: Vec::new() };
    let examination = world.examination(date).cloned().unwrap_or_else(unsat);
    let Results { title, par, results, .. } = Results::of(world, &examination);
    if as_json {
        let results: Vec<_> =
            results.iter().map(|result| json!({ "name": result.name, "score": result.score })).collect();
        let keys = answer_keys(&examination.paper);
        return Ok(writeln!(
            out,
            "{}",
            json!({ "date": date, "title": title, "par": par, "keys": keys, "results": results })
        )?);
    }
    writeln!(out, "{}: {title}, par {par}.", date.format("%A %-d %B %Y"))?;
    if results.is_empty() {
        writeln!(out, "No results.")?;
    }
    for result in results {
        writeln!(out, "{:3}  {:20} {:4}  {}", result.place, result.name, result.score, result.grade)?;
    }
    Ok(())
}
