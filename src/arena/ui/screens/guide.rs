//! The players' guide, which is docs/players-guide.md, a chapter at a time.

use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::widgets::{Menu, Pager, Row, hotkey};
use crate::door::Stop;
use crate::term::{Colour, Text};

const GUIDE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/players-guide.md"));

pub struct Guide;

impl Screen for Guide {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let row = |(index, (title, body))| Some(Row::new(hotkey(index)?, (title, body), title, ""));
        let contents = || Menu::new("The players' guide", chapters().enumerate().filter_map(row).collect());
        while let Some((title, body)) = contents().pick(session)? {
            Pager::new(title, render(body)).show(session)?;
        }
        Ok(())
    }
}

/// Each one's title and body.
fn chapters() -> impl Iterator<Item = (&'static str, &'static str)> {
    GUIDE.split("\n## ").skip(1).filter_map(|chapter| chapter.split_once("\n\n"))
}

fn table_rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table
        .lines()
        .filter(|line| line.starts_with('|') && !line.starts_with("|-"))
        .map(|line| line.trim_matches('|').split(" | ").map(|cell| cell.trim().trim_matches('`')).collect())
}

/// Paragraphs are joined up to be wrapped afresh, a picture is kept as it is, and each row of a table becomes an entry.
fn render(chapter: &str) -> Text {
    let emphasised = |prose: &str| {
        let colours = [Colour::Dingy, Colour::White].into_iter().cycle();
        prose
            .replace("**", "`")
            .split('`')
            .zip(colours)
            .fold(Text::default(), |text, (words, colour)| text.with(colour, words))
    };
    let block = |block: &str| -> Text {
        if let Some(picture) = block.strip_prefix("```\n") {
            return (Colour::White, picture.trim_end_matches('`')).into();
        }
        let mut rows = table_rows(block);
        let Some(headings) = rows.next() else {
            return emphasised(
                &block.replace("\n- ", "\0- ").replace("\n  ", " ").replace('\n', " ").replace('\0', "\n"),
            )
            .plain("\n");
        };
        let entry = |cells: Vec<&str>| {
            let Some((name, [figures @ .., about])) = cells.split_first() else { return Text::default() };
            let figures: String = headings[1..]
                .iter()
                .zip(figures)
                .filter(|(_, figure)| !figure.is_empty())
                .map(|(heading, figure)| format!("  {heading} {figure}"))
                .collect();
            Text::from((Colour::Yellow, *name))
                .with(Colour::Cyan, &figures)
                .plain(if figures.is_empty() { ": " } else { "\n  " })
                .append(emphasised(about))
        };
        rows.map(entry).collect::<Text>().plain("\n")
    };
    chapter.trim().split("\n\n").map(block).collect()
}

/// The rows of a chapter's table, as they are written.
#[cfg(test)]
pub fn table_in(chapter: &str) -> String {
    let (_, body) = chapters().find(|(title, _)| *title == chapter).expect("the guide has that chapter");
    body.lines().filter(|line| line.starts_with('|')).skip(2).map(|line| format!("{line}\n")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::content::{Species, Spell};
    use crate::arena::ui::knowledge::creatures::elements;

    #[test]
    fn the_guides_spell_table_matches_the_data() {
        let row = |spell: Spell| {
            let after = spell.after().map_or("", |after| &after.data().name);
            let range = if spell.range > 0 { spell.range.to_string() } else { String::new() };
            let power =
                Some(spell.power()).filter(|power| power.1 > 0).map(|power| power.to_string()).unwrap_or_default();
            format!(
                "| {} | {} | {after} | {} | {} | {range} | {power} | {} |\n",
                spell.name, spell.school, spell.ap, spell.fp, spell.about
            )
        };
        let expected: String = Spell::all().map(row).collect();
        assert!(table_in("Spells") == expected, "docs/players-guide.md should have:\n{expected}");
    }

    #[test]
    fn the_guides_monster_table_matches_the_data() {
        let row = |kind: Species| {
            let home =
                if kind.xp > 0 { kind.district.name.trim_start_matches("The ").to_owned() } else { String::new() };
            format!(
                "| {} | `{}` | {home} | {} | {} | {} | {}{} |\n",
                kind.name,
                kind.symbol,
                kind.hp,
                kind.damage,
                kind.xp,
                kind.about,
                elements(kind)
            )
        };
        let expected: String = Species::all().map(row).collect();
        assert!(table_in("Monsters") == expected, "docs/players-guide.md should have:\n{expected}");
    }
}
