//! The spells that a wizard knows, by school, with what each costs.

use super::spell_text::{SCHOOLS, detail, key_of, school_colour, school_heading};
use crate::arena::content::{School, Spell};
use crate::arena::rules::{can_afford, formulas};
use crate::arena::ui::knowledge::{Viewpoint, examination};
use crate::arena::ui::widgets::{Menu, Row};
use crate::arena::world::Creature;
use crate::term::{Colour, Text};

/// As much of a name as leaves room for the costs in a narrow column.
const NAME_WIDTH: usize = 15;
/// From the start of a heading to the "AP" that it puts over the costs.
const HEADING_WIDTH: usize = NAME_WIDTH + 3;

struct Known {
    key: char,
    spell: Spell,
    proficiency: i32,
}

/// The highlight starts on `start`, if that is listed.
pub fn menu(pov: Viewpoint, title: &str, start: Option<Spell>, wanted: impl Fn(Spell) -> bool) -> Menu<Spell> {
    let spells = pov.wizard.spells.iter().filter(|(spell, _)| wanted(**spell));
    let known: Vec<Known> =
        spells.filter_map(|(&spell, &proficiency)| Some(Known { key: key_of(spell)?, spell, proficiency })).collect();
    let rows = match pov.world.is_examination() {
        true => known.iter().map(|known| lent_row(pov.body, known)).collect(),
        false => rows(pov.body, &known),
    };
    Menu::new(title, rows).starting_at(start.and_then(key_of))
}

/// A lent spell never fizzles, and there is fatigue to spare.
fn lent_row(caster: &Creature, &Known { key, spell, .. }: &Known) -> Row<Spell> {
    let colour = if caster.ap >= spell.ap { school_colour(spell.school) } else { Colour::Gray };
    let label = Text::from((colour, format!("{:<NAME_WIDTH$} ", spell.name))).plain(format!("{} AP", spell.ap));
    Row::new(key, spell, label, examination::spell(spell))
}

fn rows(caster: &Creature, known: &[Known]) -> Vec<Row<Spell>> {
    let mut rows = Vec::new();
    for school in SCHOOLS {
        let mut spells = known.iter().filter(|known| known.spell.school == school).peekable();
        rows.extend(spells.peek().map(|_| heading(school)));
        rows.extend(spells.map(|known| row(caster, known)));
    }
    rows
}

fn heading(school: School) -> Row<Spell> {
    let name = school_heading(school);
    let padding = " ".repeat(HEADING_WIDTH.saturating_sub(name.width()));
    Row::heading(&name).with_short_label(name.plain(padding).with(Colour::Gray, "AP FP"))
}

/// The short label has no room for the chance, which is still in the detail.
fn row(caster: &Creature, &Known { key, spell, proficiency }: &Known) -> Row<Spell> {
    let is_affordable = can_afford(caster, spell.ap, spell.fp).is_ok();
    let colour = if is_affordable { school_colour(spell.school) } else { Colour::Gray };
    let name = Text::from((colour, format!("{:<NAME_WIDTH$} ", spell.name)));
    let chance = formulas::casting_chance(caster, proficiency);
    let label = name.clone().plain(format!("{} AP {:>2} FP {chance:>3}%", spell.ap, spell.fp));
    let short_label = name.clipped(NAME_WIDTH).plain(format!("{:>2}{:>3}", spell.ap, spell.fp));
    Row::new(key, spell, label, detail(caster, spell, proficiency)).with_short_label(short_label)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::ui::view::{Next, View};
    use crate::arena::ui::widgets::long_list_hotkey;
    use crate::term::Key;

    /// The most that fit on one page, however they fall into schools.
    const ONE_PAGE: usize = 42;
    const MOST_KEYS: usize = 75;

    /// The game's spells, over and over if need be, each with a key of its own.
    fn known_spells(count: usize) -> Vec<Known> {
        let known = |(index, spell)| Known { key: long_list_hotkey(index).unwrap(), spell, proficiency: 50 };
        Spell::all().collect::<Vec<_>>().into_iter().cycle().take(count).enumerate().map(known).collect()
    }

    fn cast_list(known: &[Known]) -> Menu<Spell> {
        Menu::new("Cast", rows(&Creature::default(), known))
    }

    /// Whether the key, the name and the costs are there whole, in the long form or the short.
    fn shows(screen: &str, Known { key, spell, .. }: &Known) -> bool {
        let screen = screen.replace('>', " ");
        let name = format!("{key}  {:<NAME_WIDTH$.NAME_WIDTH$}", spell.name);
        screen.contains(&format!("{name} {} AP {:>2} FP", spell.ap, spell.fp))
            || screen.contains(&format!("{name}{:>2}{:>3} ", spell.ap, spell.fp))
    }

    #[test]
    fn any_number_of_spells_is_shown_whole_above_the_messages() {
        for count in 1..=MOST_KEYS {
            let known = known_spells(count);
            let (mut menu, _) = cast_list(&known).into_parts();
            let first_page = menu.drawn();
            menu.press(Key::Char('>'));
            let pages = [first_page, menu.drawn()];
            for page in &pages {
                let bottom = page.lines().position(|line| line.contains('╝'));
                assert!(bottom.is_some_and(|row| row <= 18), "{page}");
                assert!(count > ONE_PAGE || !page.contains("Page"), "{page}");
            }
            for spell in &known {
                assert!(pages.iter().any(|page| shows(page, spell)), "{}\n{}", spell.key, pages.join("\n"));
            }
        }
    }

    #[test]
    fn a_list_of_two_columns_is_level_and_leaves_the_sidebar_in_view() {
        let mut known = known_spells(35);
        known.retain(|known| "adgjmptuwz258".contains(known.key));
        let screen = cast_list(&known).into_parts().0.drawn();
        let box_rows: Vec<&str> = screen.lines().filter(|line| line.contains('║')).collect();
        assert_eq!(box_rows.len(), 11, "{screen}");
        assert!(box_rows.iter().all(|row| row.chars().count() == 53), "{screen}");
    }

    #[test]
    fn a_key_chooses_its_spell_from_any_page_and_in_plain_mode() {
        let known = known_spells(MOST_KEYS);
        for Known { key, spell, .. } in &known {
            let (mut list, values) = cast_list(&known).into_parts();
            for next in [list.press(Key::Char(*key)), list.press_described(Key::Char(*key))] {
                let Next::Close(Some((chosen, row))) = next else { panic!("{key} chose nothing") };
                assert_eq!((chosen, values[row]), (*key, Some(*spell)));
            }
        }
    }

    #[test]
    fn a_capital_that_is_no_key_stands_for_its_small_letter() {
        let (mut list, _) = cast_list(&known_spells(3)).into_parts();
        assert!(matches!(list.press(Key::Char('B')), Next::Close(Some(('b', _)))));
    }

    #[test]
    fn plain_mode_reads_each_spell_under_its_school_and_leaves_out_empty_schools() {
        let mut known = known_spells(ONE_PAGE);
        known.retain(|known| "afu".contains(known.key));
        let described = cast_list(&known).into_parts().0.described();
        let lines: Vec<String> = described.lines().map(|line| line.split(' ').take(2).collect()).collect();
        assert_eq!(lines, ["Cast", "FIRE", "a)Spark", "STORM", "f)Gust", "LIFE", "u)Heal"]);
    }
}
