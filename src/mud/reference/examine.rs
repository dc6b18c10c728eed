//! Compares `examine`, whose fields the classic server lays out differently.

use anyhow::{Context, Result, bail};

use super::pattern::Facts;
use super::recording::Recording;
use super::reply::{entries, heading, value};
use super::tally::{Counts, Ours};
use crate::mud::text::{Ink, Phrase};

const NO_EXITS: &str = "No exit~";

pub fn is_report(ours: &[&Phrase]) -> bool {
    ours.iter().any(|line| heading(line) == Some("Owner"))
}

pub fn compare(ours: &[&Phrase], recording: &mut Recording, counts: &mut Counts<Ours>) -> Result<()> {
    let report = Report(ours);
    let is_brief = recording.starts_with("Owner: ~");
    let compared = if is_brief { report.compare_brief(recording)? } else { report.compare_full(recording)? };
    counts.add(Ours::Compared, compared);
    counts.add(Ours::Detail, ours.len() - compared);
    Ok(())
}

/// Our lines. Each comparison returns how many of them it used.
struct Report<'a>(&'a [&'a Phrase]);

impl Report<'_> {
    fn field(&self, name: &str) -> Option<&Phrase> {
        self.0.iter().copied().find(|line| heading(line) == Some(name))
    }

    fn required(&self, name: &str) -> Result<String> {
        self.field(name).map(value).with_context(|| format!("we show no {name}"))
    }

    fn compare_description(&self, recording: &mut Recording) -> Result<usize> {
        let Some(description) = self.0.iter().find(|line| matches!(line.0[..], [(Ink::Prose, _)])) else {
            return Ok(0);
        };
        recording.same(&description.bare())?;
        Ok(1)
    }

    /// All that the classic server shows without control. The guide lets anybody see the rest.
    fn compare_brief(&self, recording: &mut Recording) -> Result<usize> {
        recording.reworded("Owner: {owner}", &Facts::from([("owner", self.required("Owner")?)]))?;
        Ok(1 + self.compare_description(recording)?)
    }

    fn compare_full(&self, recording: &mut Recording) -> Result<usize> {
        let label = self.0[0];
        recording.same(&label.bare())?;
        let lock = match self.required("Lock")?.as_str() {
            "none" => "*UNLOCKED*".to_owned(),
            lock => lock.replace(" & ", "&").replace(" | ", "|"),
        };
        let sum = self.required("Value").or_else(|_| self.required("Pennies"))?;
        let facts = Facts::from([("owner", self.required("Owner")?), ("lock", lock), ("sum", sum)]);
        recording.reworded("Owner: {owner} ~: {lock} ~: {sum}", &facts)?;
        let mut compared = 1 + facts.len() + self.compare_description(recording)?;

        let kind = label.0[0].0;
        for &line in self.0 {
            if let Some(name) = heading(line) {
                compared += usize::from(self.compare_field(name, line, kind, recording)?);
            }
        }
        if kind == Ink::Room && self.field("Exits").is_none() && self.field("Dropto").is_none() {
            recording.reworded(NO_EXITS, &Facts::new())?;
        }
        Ok(compared)
    }

    /// Returns whether the field has a recorded line of its own.
    fn compare_field(&self, name: &str, line: &Phrase, kind: Ink, recording: &mut Recording) -> Result<bool> {
        let is_home = line.0[1..] == Phrase::from("home").0;
        let facts = Facts::from([("value", if is_home { "*HOME*".to_owned() } else { value(line) })]);
        match (name, kind) {
            ("Owner" | "Lock" | "Value" | "Pennies" | "Flags", _) => return Ok(false),
            ("Leads to", _) if value(line).starts_with("nowhere yet") => return Ok(false),
            ("Fail" | "Success" | "Ofail" | "Osuccess", _) => recording.same(&format!("{name}: {}", value(line)))?,
            // The exits in a player's hands are recorded among the contents.
            ("Exits", Ink::Player) if self.field("Contents").is_some() => {}
            ("Contents" | "Exits", Ink::Player) => {
                let lists = ["Contents", "Exits"].map(|name| self.field(name).map(entries).unwrap_or_default());
                recording.list("Contents:", &lists)?;
            }
            ("Contents", _) => recording.list("Contents:", &[entries(line)])?,
            ("Exits", _) => recording.list("Exits:", &[entries(line)])?,
            ("Dropto", _) => {
                if self.field("Exits").is_none() {
                    recording.reworded(NO_EXITS, &Facts::new())?;
                }
                recording.reworded("Drop~: {value}", &facts)?;
            }
            ("Leads to", _) => recording.reworded("Dest~: {value}", &facts)?,
            ("Home", _) => recording.reworded("Home: {value}", &facts)?,
            // A dump holds an exit's place only while it is carried.
            ("Location", Ink::Exit) if line.0[1].0 == Ink::Room => return Ok(false),
            ("Location", Ink::Exit) => recording.reworded("~: {value}", &facts)?,
            ("Location", _) => recording.reworded("Location: {value}", &facts)?,
            _ => bail!("the field {name} is unknown"),
        }
        Ok(true)
    }
}
