//! Names that no caller may take: those of the people in charge, and the sysop's own list.

use super::Desk;
use crate::door::{Call, Stop};
use crate::term::Looks;

const ALWAYS_REFUSED: [&str; 8] = [
    "*sysop*",
    "*system operator*",
    "*administrator*",
    "admin",
    "moderator",
    "wa-util",
    "wa-server",
    "*wizard's arena*",
];
const WILDCARD: char = '*';

/// An entry refuses a name that looks like it, or has it among its words. A `*` at either end stands for any letters.
///
/// The default refuses nothing.
#[derive(Clone, Debug, Default)]
pub struct RefusedNames {
    patterns: Vec<Pattern>,
    retired: Vec<Looks>,
}

#[derive(Clone, Debug)]
struct Pattern {
    looks: Looks,
    is_open_before: bool,
    is_open_after: bool,
}

impl RefusedNames {
    pub fn of(desk: &Desk) -> Self {
        let listed = Self::listed(ALWAYS_REFUSED.into_iter().chain(desk.refused_names.values().map(String::as_str)));
        Self { retired: desk.retired_names.values().map(|name| Looks::of(name)).collect(), ..listed }
    }

    pub fn listed<'a>(entries: impl IntoIterator<Item = &'a str>) -> Self {
        Self { patterns: entries.into_iter().map(Pattern::new).collect(), retired: Vec::new() }
    }

    pub fn refuses(&self, name: &str) -> bool {
        let whole = Looks::of(name);
        if self.retired.iter().any(|retired| retired.passes_for(&whole)) {
            return true;
        }
        let mut runs = [name, &without_figures(name)].into_iter().flat_map(runs_of_words).collect::<Vec<_>>();
        runs.push(whole);
        self.patterns.iter().any(|pattern| runs.iter().any(|run| pattern.matches(run)))
    }
}

impl Pattern {
    fn new(entry: &str) -> Self {
        Self {
            looks: Looks::of(entry.trim_matches(WILDCARD)),
            is_open_before: entry.starts_with(WILDCARD),
            is_open_after: entry.ends_with(WILDCARD),
        }
    }

    fn matches(&self, words: &Looks) -> bool {
        let fits = |words: &str, pattern: &str| match (self.is_open_before, self.is_open_after) {
            _ if pattern.is_empty() => false,
            (true, true) => words.contains(pattern),
            (true, false) => words.ends_with(pattern),
            (false, true) => words.starts_with(pattern),
            (false, false) => words == pattern,
        };
        fits(&words.as_written, &self.looks.as_written) || fits(&words.in_capitals, &self.looks.in_capitals)
    }
}

/// "5y$op" as "sysop".
fn without_figures(name: &str) -> String {
    const LETTERS: [(char, char); 7] =
        [('3', 'e'), ('4', 'a'), ('5', 's'), ('7', 't'), ('$', 's'), ('@', 'a'), ('!', 'i')];
    name.chars().map(|glyph| LETTERS.iter().find(|pair| pair.0 == glyph).map_or(glyph, |pair| pair.1)).collect()
}

/// A number ends a word, so that "Zed2" has "Zed" in it.
fn runs_of_words(name: &str) -> Vec<Looks> {
    const MOST_WORDS: usize = 12;
    let words = name.split(|glyph: char| !glyph.is_alphanumeric()).flat_map(|word| {
        let (stem, number) = word.split_at(word.trim_end_matches(|glyph: char| glyph.is_ascii_digit()).len());
        [stem, number]
    });
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).take(MOST_WORDS).collect();
    (1..=words.len()).flat_map(|length| words.windows(length)).map(|run| Looks::of(&run.concat())).collect()
}

impl Call {
    /// As the list stands now. The sysop may take any name.
    pub fn refused_names(&self) -> Result<RefusedNames, Stop> {
        Ok(if self.is_sysop() {
            RefusedNames::default()
        } else {
            Desk::read(&self.dir, &self.config, RefusedNames::of)?
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nobody_passes_for_the_sysop() {
        let names = RefusedNames::of(&Desk::default());
        for name in ["Sysop", "SYS0P", "The SysOp", "Co-Sysop", "$ysop", "S y s o p", "Ѕуѕор", "Sysop2", "Bob (admin)"]
        {
            assert!(names.refuses(name), "{name}");
        }
        for name in ["Sisyphus", "Badminton", "Sy", "Wizard", "", "***"] {
            assert!(!names.refuses(name), "{name}");
        }
    }

    #[test]
    fn an_entry_is_whole_words_unless_it_has_a_star() {
        let names = RefusedNames::listed(["Rat Face", "ass", "toad*", "*", "+++"]);
        for name in ["ratface", "Big Rat-Face 2", "R4t Fac3", "Bad Ass", "Ass2", "Mr Toadstool", "+++"] {
            assert!(names.refuses(name), "{name}");
        }
        for name in ["Rat", "Brat Face", "Cassandra", "Stoad"] {
            assert!(!names.refuses(name), "{name}");
        }
    }
}
