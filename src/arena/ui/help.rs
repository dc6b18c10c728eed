//! The keys and symbols at a glance, and the players' guide, which is docs/players-guide.md.

use strum::IntoEnumIterator;

use super::popup::{Row, hotkey};
use super::session::Session;
use crate::arena::content::{Class, ItemKind, Spell};
use crate::arena::tiles::{self, Light, Tile};
use crate::arena::world::{Item, Terrain};
use crate::door::Stop;
use crate::term::{Colour, Key, Text};

const GUIDE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/players-guide.md"));

fn chapters() -> impl Iterator<Item = (&'static str, &'static str)> {
    GUIDE.split("\n## ").skip(1).filter_map(|chapter| chapter.split_once("\n\n"))
}

fn table_rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table
        .lines()
        .filter(|line| line.starts_with('|') && !line.starts_with("|-"))
        .map(|line| line.trim_matches('|').split(" | ").map(|cell| cell.trim().trim_matches('`')).collect())
}

/// Paragraphs are joined up to be wrapped afresh, and each row of a table becomes a short entry.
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

impl Session<'_> {
    pub fn help(&mut self) -> Result<(), Stop> {
        let keys: Vec<Vec<&str>> = chapters()
            .find(|(title, _)| *title == "Keys")
            .map(|(_, table)| table_rows(table).skip(1).collect())
            .unwrap_or_default();
        let sheet: Text = if self.call.is_plain() {
            keys.iter().map(|cells| Text::from(cells.join(": "))).collect()
        } else {
            let legend = self.legend().into_iter().chain(std::iter::repeat(Text::default()));
            keys.iter()
                .zip(legend)
                .map(|(cells, legend)| {
                    Text::from((Colour::HiCyan, format!("{:<4}", cells[0])))
                        .plain(format!("{:<38}", cells[1]))
                        .append(legend)
                })
                .collect()
        };
        if self.page("Help", sheet, "G)uide to the whole game")? != Key::Char('G') {
            return Ok(());
        }
        let contents = || {
            chapters()
                .enumerate()
                .filter_map(|(index, (title, body))| Some(Row::new(hotkey(index)?, (title, body), title, "")))
                .collect()
        };
        while let Some((title, body)) = self.pick("The players' guide", contents())? {
            self.page(title, render(body), "")?;
        }
        Ok(())
    }

    /// Two columns: the ground, and what lies on it.
    fn legend(&self) -> Vec<Text> {
        let entry = |tile: Tile, name: &str| {
            Text::default().with(tile.style, String::from_iter(tile.marks)).plain(format!(" {name:<13}"))
        };
        let is_secret = |terrain: &Terrain| matches!(terrain, Terrain::SecretDoor | Terrain::Void);
        let ground = Terrain::iter()
            .filter(|terrain| !is_secret(terrain))
            .map(|terrain| entry(tiles::terrain(terrain, self.body.pos, Light::Full), terrain.name()));
        let sample =
            |class: Class| ItemKind::all().find(|kind| kind.class == class).map(|kind| Item::new(0.into(), kind));
        let things = Class::iter().filter_map(|class| Some(entry(tiles::item(&sample(class)?), &class.to_string())));
        let magic = sample(Class::Weapon).map(|weapon| entry(tiles::item(&Item { plus: 1, ..weapon }), "enchanted"));
        let hazards = ["rune", "wall-of-flame", "delayed-blast"]
            .map(Spell::named)
            .map(|spell| entry(tiles::hazard(spell), &spell.name));
        let me = entry(self.creature_tile(self.me, &self.body), "you");
        let entries: Vec<Text> = [me].into_iter().chain(things).chain(magic).chain(hazards).chain(ground).collect();
        let (left, right) = entries.split_at(entries.len().div_ceil(2));
        left.iter()
            .zip(right.iter().cloned().chain([Text::default()]))
            .map(|(left, right)| left.clone().plain(" ").append(right))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::content::Species;

    fn table(chapter: &str) -> String {
        let (_, body) = chapters().find(|(title, _)| *title == chapter).expect("the guide has that chapter");
        body.lines().filter(|line| line.starts_with('|')).skip(2).map(|line| format!("{line}\n")).collect()
    }

    #[test]
    fn the_guides_spell_table_matches_the_data() {
        let row = |spell: Spell| {
            let after = spell.after().map_or("", |after| &after.data().name);
            let range = if spell.range > 0 { spell.range.to_string() } else { String::new() };
            let power = if spell.power().1 > 0 { spell.power().to_string() } else { String::new() };
            format!(
                "| {} | {} | {after} | {} | {} | {range} | {power} | {} |\n",
                spell.name, spell.school, spell.ap, spell.fp, spell.about
            )
        };
        let expected: String = Spell::all().map(row).collect();
        assert!(table("Spells") == expected, "docs/players-guide.md should have:\n{expected}");
    }

    #[test]
    fn the_guides_monster_table_matches_the_data() {
        let row = |kind: Species| {
            let home =
                if kind.xp > 0 { kind.district.name.trim_start_matches("The ").to_owned() } else { String::new() };
            format!(
                "| {} | `{}` | {home} | {} | {} | {} | {} |\n",
                kind.name, kind.symbol, kind.hp, kind.damage, kind.xp, kind.about
            )
        };
        let expected: String = Species::all().map(row).collect();
        assert!(table("Monsters") == expected, "docs/players-guide.md should have:\n{expected}");
    }
}
