//! Backups, and the log of the sysop's acts.

use std::path::PathBuf;

use anyhow::Result;

use crate::door::{Act, ActId};
use crate::sysop::databases::databases;
use crate::sysop::desk::console::Console;
use crate::sysop::desk::sheet::{Action, Row, Sheet, Told};
use crate::sysop::text;
use crate::sysop::{backups, undo};
use crate::term::{Colour, Text, safe_text};

const MOST_ERRORS_SHOWN: usize = 200;

pub fn backups(console: &Console) -> Result<Sheet> {
    let row = |(summary, path): (String, PathBuf)| {
        let line =
            Text::from(summary).with(Colour::White, format!("  {}", path.file_name().unwrap_or_default().display()));
        Row::new(line, path.display().to_string())
            .offering([Action::on("R)estore", &path, |console, path| restore(console, path))])
    };
    let back_up = |console: &mut Console| Ok(Some(backups::back_up(&console.board, &databases())?));
    Ok(Sheet {
        title: "Backups".into(),
        heading: format!("{:<17}{:>10}  File", "Made", "Size"),
        rows: backups::list(&console.board, &databases())?.into_iter().map(row).collect(),
        if_empty: backups::NONE,
        actions: vec![Action::new("B)ack up now", back_up)],
        is_live: false,
    })
}

fn restore(console: &mut Console, backup: &std::path::Path) -> Told {
    let name = backup.file_name().unwrap_or_default().display();
    let question = format!("Go back to {name}? All that has happened there since is lost, but is backed up first.");
    let is_confirmed = console.confirm("Restore", question)?;
    Ok(is_confirmed.then(|| console.board.record(backups::restore(&console.board, backup)?)).transpose()?)
}

pub fn log(console: &Console) -> Result<Sheet> {
    let row = |(id, act): (ActId, Act)| {
        let line = (if act.is_undone { Colour::Gray } else { Colour::Dingy }, undo::line(id, &act).replace('\n', " "));
        let can_be_undone = !act.undo.is_empty();
        Row::new(line, &act.what)
            .offering(can_be_undone.then(|| Action::on("U)ndo", &(id, act.what.clone()), take_back)))
    };
    Ok(Sheet {
        title: "What you have done, the latest first".into(),
        heading: format!("{:>4}  {:<18}Act", "No.", "When"),
        rows: undo::acts(&console.board)?.into_iter().rev().map(row).collect(),
        if_empty: undo::NOTHING_DONE,
        actions: vec![Action::new("E)RRORS.OUT", errors)],
        is_live: true,
    })
}

fn take_back(console: &mut Console, (id, what): &(ActId, String)) -> Told {
    let is_confirmed = console.confirm("Undo this?", what)?;
    Ok(is_confirmed.then(|| undo::undo(&console.board, Some(*id))).transpose()?)
}

fn errors(console: &mut Console) -> Told {
    let entries = console.board.log().tail(MOST_ERRORS_SHOWN);
    let text = text::lines(entries.iter().rev().map(|entry| safe_text(entry)), "It is empty.");
    console.tell("ERRORS.OUT, the latest first", text).map(|()| None)
}
