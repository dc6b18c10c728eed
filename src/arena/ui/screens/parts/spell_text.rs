//! How spells and schools are shown, alike in the Cast list and the spell book.

use crate::arena::content::{School, Spell};
use crate::arena::rules::formulas::{self, Strength};
use crate::arena::ui::widgets::long_list_hotkey;
use crate::arena::world::Creature;
use crate::term::{Colour, Text};

/// In the order of the menus. Ward comes early because it then fills the first column.
pub const SCHOOLS: [School; 7] =
    [School::Fire, School::Storm, School::Ward, School::Stone, School::Mind, School::Life, School::Space];

pub fn school_colour(school: School) -> Colour {
    match school {
        School::Fire => Colour::HiRed,
        School::Storm => Colour::HiCyan,
        School::Stone => Colour::Yellow,
        School::Mind => Colour::HiMagenta,
        School::Life => Colour::HiGreen,
        School::Space => Colour::HiBlue,
        School::Ward => Colour::White,
    }
}

pub fn school_heading(school: School) -> Text {
    (school_colour(school), school.to_string().to_uppercase()).into()
}

/// Each spell keeps one key, in every menu. Its place in doors/arena/spells.toml decides which.
pub fn key_of(spell: Spell) -> Option<char> {
    long_list_hotkey(Spell::all().position(|other| other == spell)?)
}

/// A spell that is not yet known has a proficiency of 0, and is shown at full strength.
pub fn detail(caster: &Creature, spell: Spell, proficiency: i32) -> Text {
    let strength = if proficiency > 0 { Strength::of(caster, proficiency) } else { Strength::FULL };
    let figures = [
        Some(format!("{} AP, {} FP", spell.ap, spell.fp)),
        (spell.range > 1).then(|| format!("range {}", spell.range)),
        Some(spell.power()).filter(|power| power.1 > 0).map(|power| format!("power {}", strength.apply(power))),
        (proficiency > 0).then(|| format!("works {}% of the time", formulas::casting_chance(caster, proficiency))),
    ];
    let figures = figures.into_iter().flatten().collect::<Vec<_>>().join(", ");
    Text::from((school_colour(spell.school), format!("{}: ", spell.name)))
        .plain(figures)
        .plain(".\n")
        .plain(&spell.about)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spell_has_a_key_and_a_school_in_the_menus() {
        for spell in Spell::all() {
            assert!(key_of(spell).is_some(), "add a key for {} to FURTHER_HOTKEYS", spell.name);
            assert!(SCHOOLS.contains(&spell.school), "add {} to SCHOOLS", spell.school);
        }
    }

    #[test]
    fn spells_keep_the_keys_that_callers_have_learnt() {
        let keys: String = Spell::all().filter_map(key_of).collect();
        assert!(keys.starts_with("abcdefghijklmnoprstuvwxyz0123456789"), "{keys}");
        for (key, name) in [('a', "Spark"), ('u', "Heal"), ('9', "Enchant")] {
            let spell = Spell::all().find(|&spell| key_of(spell) == Some(key)).unwrap();
            assert_eq!(spell.name, name, "a new spell goes at the end of spells.toml");
        }
    }
}
