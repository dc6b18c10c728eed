//! Reports, bans and refused names, and the questions before a kick or a ban.

use anyhow::Result;

use crate::door::{Ban, Report, ReportId, Stop, Usage};
use crate::dropfile::Character;
use crate::sysop::desk::console::Console;
use crate::sysop::desk::sheet::{Action, Row, Sheet, Told};
use crate::sysop::people::{self, Whose};
use crate::sysop::text::LONGEST_REASON;
use crate::sysop::{bans, kick, names, reports};
use crate::term::{Colour, LineEditor, Text, safe_name};

fn ask_reason(console: &mut Console, title: &str) -> Result<Option<Option<String>>, Stop> {
    let reason = console.ask(title, "The reason that they will see, if any:", LineEditor::new(LONGEST_REASON))?;
    Ok(reason.map(|reason| safe_name(&reason)))
}

pub fn kick(console: &mut Console, caller: &Character) -> Told {
    let reason = ask_reason(console, &format!("Kick {}", caller.name))?;
    Ok(reason.map(|reason| kick::kick(&console.board, caller, reason)).transpose()?)
}

pub fn ban(console: &mut Console, caller: &Character) -> Told {
    let title = format!("Ban {}", caller.name);
    let Some(days) = console.ask(&title, "For how many days? Leave it blank for no end.", LineEditor::new(5))? else {
        return Ok(None);
    };
    let number =
        || days.parse().ok().filter(|&days| days > 0).ok_or(Usage("the days must be a number from 1 to 65535".into()));
    let days = (!days.is_empty()).then(number).transpose()?;
    let reason = ask_reason(console, &title)?;
    Ok(reason.map(|reason| bans::ban(&console.board, caller, days, reason)).transpose()?)
}

pub fn unban(console: &mut Console, ban: &Ban) -> Told {
    let is_confirmed = console.confirm("Unban", format!("Let {} call again?", ban.name))?;
    Ok(is_confirmed.then(|| bans::unban(&console.board, ban)).transpose()?)
}

pub fn reports(console: &Console) -> Result<Sheet> {
    let waiting = reports::waiting(&console.board)?;
    let known = if waiting.is_empty() { Vec::new() } else { people::everyone(&console.board)? };
    let row = |(id, report): (ReportId, Report)| {
        let read = Action::on("Enter) read", &report, |console, report| {
            console.tell(&reports::subject(report), (Colour::White, &report.quote)).map(|()| None)
        });
        let close = Action::on("C)lose", &id, |console, &id| Ok(Some(reports::close(&console.board, &[id])?)));
        let now = reports::accused_now(&report, &known);
        let posts = now.map(|now| {
            Action::on("P)osts", now, |console, now| {
                super::players::posts(console, &now.name, &Whose { door: now.door, account: false })
            })
        });
        let name = now.map_or(&report.about, |now| &now.name).clone();
        let accused = report.accused.clone().map(|caller| Character { name, caller });
        let measures =
            accused.iter().flat_map(|accused| [Action::on("K)ick", accused, kick), Action::on("B)an", accused, ban)]);
        Row::new(reports::headline(id, &report, &known), (Colour::White, &report.quote))
            .offering([read, close].into_iter().chain(posts).chain(measures))
    };
    Ok(Sheet {
        title: "Reports from callers".into(),
        heading: format!("{:>4}  {:<18}Door   Report", "No.", "When"),
        // Naming the accused means reading every world.
        is_live: waiting.is_empty(),
        rows: waiting.into_iter().map(row).collect(),
        if_empty: reports::NONE,
        actions: Vec::new(),
    })
}

pub fn bans(console: &Console) -> Result<Sheet> {
    let banned = bans::in_force(&console.board)?.into_iter().map(|ban| {
        let line = Text::from((Colour::White, format!("{:<22}", ban.name))).plain(format!(" banned {}", ban.term()));
        Row::new(line, bans::describe(&ban)).offering([Action::on("U)nban", &ban, unban)])
    });
    let refused = names::entries(&console.board)?.into_iter().map(|entry| {
        let allow = Action::on("A)llow", &entry.name, |console, name| Ok(Some(names::allow(&console.board, name)?)));
        Row::new(entry.line(), "Whatever looks like it is refused too. A player who has it already keeps it.")
            .offering([allow])
    });
    Ok(Sheet {
        title: "Bans and refused names".into(),
        heading: format!("{:<23}How", "Name"),
        rows: banned.chain(refused).collect(),
        if_empty: "Nobody is banned, and no names are refused but the game's own.",
        actions: vec![Action::new("R)efuse a name", refuse)],
        is_live: true,
    })
}

fn refuse(console: &mut Console) -> Told {
    let question = "A name or a word that no caller may take. A * at either end stands for any letters.";
    let word =
        console.ask_for("Refuse a name", question, LineEditor::new(names::LONGEST))?.and_then(|word| safe_name(&word));
    Ok(word.map(|word| names::refuse(&console.board, &[word])).transpose()?)
}
