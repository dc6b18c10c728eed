//! CONFIG.WA's options.

use anyhow::Result;

use crate::config::Setting;
use crate::sysop::desk::console::Console;
use crate::sysop::desk::sheet::{Action, Row, Sheet, Told};
use crate::sysop::settings;
use crate::term::{Colour, LineEditor, Text, safe_text};

const LONGEST_VALUE: usize = 1000;

pub fn settings(console: &Console) -> Result<Sheet> {
    let row = |setting: &Setting| {
        let line = (if setting.is_default { Colour::Dingy } else { Colour::White }, settings::row(setting));
        let default =
            Action::on("D)efault", &setting.key, |console, key| Ok(Some(settings::set(console.place, key, None)?)));
        let actions = [Some(Action::on("Enter) change", setting, change)), (!setting.is_default).then_some(default)];
        Row::new(line, &setting.meaning).offering(actions.into_iter().flatten())
    };
    Ok(Sheet {
        title: "Settings".into(),
        heading: settings::heading(),
        rows: console.place.board_and_warnings()?.0.config.settings().iter().map(row).collect(),
        ..Sheet::default()
    })
}

fn change(console: &mut Console, Setting { key, value, range, meaning, .. }: &Setting) -> Told {
    let question = Text::from(meaning).with(Colour::Yellow, format!("\n\nIt takes: {range}"));
    let shown = safe_text(value);
    let answer = console.ask(key, question, LineEditor::new(LONGEST_VALUE).with_text(&shown))?;
    let set =
        |answer: String| settings::set(console.place, key, Some(answer.as_str()).filter(|answer| !answer.is_empty()));
    Ok(answer.filter(|answer| *answer != shown).map(set).transpose()?)
}
