//! Names that a reader would take for one another.

use std::sync::OnceLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::ascii_stand_in;

/// How a name looks, without its case, accents, spacing and punctuation, and with one letter for all that resemble it.
#[derive(Clone, Debug)]
pub struct Looks {
    pub(crate) as_written: String,
    /// Cyrillic and Greek letters resemble different Latin ones in each case.
    pub(crate) in_capitals: String,
    /// Its letters that are one upright stroke, as they were written. The two forms above cannot tell Ian from Lan.
    strokes: String,
}

impl Looks {
    pub fn of(name: &str) -> Self {
        let strokes = name.chars().filter(|&glyph| "iIlL1|".contains(glyph)).collect();
        Self { as_written: shapes(name), in_capitals: shapes(&name.to_uppercase()), strokes }
    }

    pub fn passes_for(&self, other: &Self) -> bool {
        let differ = |pair| matches!(pair, ('i', 'l' | 'L') | ('l' | 'L', 'i') | ('I', 'L') | ('L', 'I'));
        let are_told_apart =
            || self.strokes.len() == other.strokes.len() && self.strokes.chars().zip(other.strokes.chars()).any(differ);
        (self.as_written == other.as_written || self.in_capitals == other.in_capitals) && !are_told_apart()
    }

    /// Whether one of its words is `title`, or is so but for one letter.
    pub fn has_word_nearly(name: &str, title: &str) -> bool {
        let title = shapes(title);
        name.split(|glyph: char| !glyph.is_alphanumeric()).any(|word| strsim::osa_distance(&shapes(word), &title) <= 1)
    }
}

pub fn look_alike(one: &str, other: &str) -> bool {
    Looks::of(one).passes_for(&Looks::of(other))
}

fn shapes(name: &str) -> String {
    // A newcomer's name is held against every other, and nearly all of their characters are these.
    static ASCII: [OnceLock<String>; 128] = [const { OnceLock::new() }; 128];
    let mut shapes = String::new();
    for glyph in name.chars() {
        match ASCII.get(glyph as usize) {
            Some(known) => shapes += known.get_or_init(|| shape(glyph)),
            None => shapes += &shape(glyph),
        }
    }
    let has_letters = shapes.contains(char::is_alphanumeric);
    shapes.retain(|glyph| if has_letters { glyph.is_alphanumeric() } else { !glyph.is_whitespace() });
    shapes
}

fn shape(glyph: char) -> String {
    let bare: String = glyph.nfkd().filter(|&part| !is_combining_mark(part)).collect();
    let lowered: String = unicode_security::skeleton(&bare).flat_map(char::to_lowercase).collect();
    let on_any_line = |glyph: char| ascii_stand_in(glyph).filter(char::is_ascii_alphabetic).unwrap_or(glyph);
    unicode_security::skeleton(&lowered).flat_map(char::to_lowercase).map(on_any_line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_known_in_any_disguise() {
        let disguises = [
            ("Ann", "ANN|\u{410}nn|\u{391}nn|Änn|A n n|Ann.|_Ann_|Ａｎｎ|𝐀nn"),
            ("Alice", "aIice|A1ice|ALICE|Aliсe"),
            ("Ian", "lan|IAN|1an"),
            ("Tom", "T0m|Torn|Tøm|ТОМ"),
            ("Вера", "вера|Bepa"),
            ("-_-", "- _ -"),
        ];
        for (name, disguises) in disguises {
            disguises.split('|').for_each(|disguise| assert!(look_alike(name, disguise), "{disguise}"));
        }
    }

    #[test]
    fn ordinary_names_stay_apart() {
        let names = [
            "Ann",
            "Anna",
            "Ann 2",
            "Ann 3",
            "Ann 10",
            "Ann 11",
            "Ali",
            "All",
            "Ian",
            "Lan",
            "Иван",
            "Игорь",
            "***",
            "+++",
        ];
        for (place, one) in names.iter().enumerate() {
            names[..place].iter().for_each(|other| assert!(!look_alike(one, other), "{one} {other}"));
        }
    }
}
