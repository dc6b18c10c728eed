//! Names that no caller may take: those of the people in charge, and the sysop's own list.

use super::Desk;
use crate::door::{Call, Stop};
use crate::term::Looks;

/// No player may be called by one of these. A thing in the MUD may.
const TITLES: [&str; 8] =
    ["*sysop*", "system operator*", "*administrator*", "admin", "moderator", "wa-util", "wa-server", "wizard's arena*"];
const WILDCARD: char = '*';

/// An entry refuses a name that looks like it, or has it among its words. A `*` at either end stands for any letters.
///
/// The default refuses nothing.
#[derive(Clone, Debug, Default)]
pub struct RefusedNames {
    titles: Vec<Pattern>,
    patterns: Vec<Pattern>,
    retired: Vec<Looks>,
}

#[derive(Clone, Debug)]
struct Pattern {
    looks: Looks,
    is_open_before: bool,
    is_open_after: bool,
}

/// Some neighbouring words of a name.
struct Run {
    looks: Looks,
    is_one_word: bool,
}

impl RefusedNames {
    pub fn of(desk: &Desk) -> Self {
        Self {
            titles: TITLES.map(Pattern::new).into(),
            retired: desk.retired_names.values().map(|name| Looks::of(name)).collect(),
            ..Self::listed(desk.refused_names.values().map(String::as_str))
        }
    }

    pub fn listed<'a>(entries: impl IntoIterator<Item = &'a str>) -> Self {
        Self { patterns: entries.into_iter().map(Pattern::new).collect(), ..Self::default() }
    }

    pub fn refuses(&self, name: &str) -> bool {
        let is_misspelt_title = !self.titles.is_empty() && Looks::has_word_nearly(name, "sysop");
        is_misspelt_title || any_matches(&self.titles, name) || self.is_listed(name)
    }

    /// Whether the sysop's own lists refuse it.
    pub fn is_listed(&self, name: &str) -> bool {
        let forms = [name, name.trim_end_matches(|glyph: char| glyph.is_ascii_digit())].map(Looks::of);
        self.retired.iter().any(|retired| forms.iter().any(|form| retired.passes_for(form)))
            || any_matches(&self.patterns, name)
    }
}

fn any_matches(patterns: &[Pattern], name: &str) -> bool {
    let runs = || {
        let whole = Run { looks: Looks::of(name), is_one_word: false };
        [name, &without_figures(name)].into_iter().flat_map(runs_of_words).chain([whole]).collect::<Vec<_>>()
    };
    !patterns.is_empty() && runs().iter().any(|run| patterns.iter().any(|pattern| pattern.matches(run)))
}

impl Pattern {
    fn new(entry: &str) -> Self {
        Self {
            looks: Looks::of(entry.trim_matches(WILDCARD)),
            is_open_before: entry.starts_with(WILDCARD),
            is_open_after: entry.ends_with(WILDCARD),
        }
    }

    /// Across words it must begin where one does, or Daisy Soper would be a sysop.
    fn matches(&self, Run { looks, is_one_word }: &Run) -> bool {
        let fits = |words: &str, pattern: &str| match (self.is_open_before && *is_one_word, self.is_open_after) {
            _ if pattern.is_empty() => false,
            (true, true) => words.contains(pattern),
            (true, false) => words.ends_with(pattern),
            (false, true) => words.starts_with(pattern),
            (false, false) => words == pattern,
        };
        fits(&looks.as_written, &self.looks.as_written) || fits(&looks.in_capitals, &self.looks.in_capitals)
    }
}

/// "5y$op" as "sysop".
fn without_figures(name: &str) -> String {
    const LETTERS: [(char, char); 7] =
        [('3', 'e'), ('4', 'a'), ('5', 's'), ('7', 't'), ('$', 's'), ('@', 'a'), ('!', 'i')];
    name.chars().map(|glyph| LETTERS.iter().find(|pair| pair.0 == glyph).map_or(glyph, |pair| pair.1)).collect()
}

/// A number ends a word, so that "Zed2" has "Zed" in it.
fn runs_of_words(name: &str) -> Vec<Run> {
    const LONGEST_RUN: usize = 8;
    let words = name.split(|glyph: char| !glyph.is_alphanumeric()).flat_map(|word| {
        let (stem, number) = word.split_at(word.trim_end_matches(|glyph: char| glyph.is_ascii_digit()).len());
        [stem, number]
    });
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    (1..=LONGEST_RUN)
        .flat_map(|length| words.windows(length))
        .map(|run| Run { looks: Looks::of(&run.concat()), is_one_word: run.len() == 1 })
        .collect()
}

impl Call {
    /// As the list stands now. The sysop may take any name.
    pub fn refused_names(&self) -> Result<RefusedNames, Stop> {
        Ok(if self.is_sysop() { RefusedNames::default() } else { self.read_desk(RefusedNames::of)? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nobody_passes_for_the_sysop() {
        let names = RefusedNames::of(&Desk::default());
        for name in [
            "Sysop",
            "SYS0P",
            "The SysOp",
            "Co-Sysop",
            "$ysop",
            "S y s o p",
            "Ѕуѕор",
            "Sysop2",
            "Bob (admin)",
            "The Syzop",
        ] {
            assert!(names.refuses(name), "{name}");
        }
        for name in ["Sisyphus", "Badminton", "Sy", "Daisy Soper", "Wizard", "", "***"] {
            assert!(!names.refuses(name), "{name}");
        }
    }

    #[test]
    fn a_name_taken_from_a_player_is_refused_whole_or_numbered() {
        let mut desk = Desk::default();
        desk.retired_names.push("Rat Face".into());
        let refusals = ["RatFace", "rat face 2", "Rat Face Jones"].map(|name| RefusedNames::of(&desk).refuses(name));
        assert_eq!(refusals, [true, true, false]);
    }

    #[test]
    fn an_entry_is_whole_words_unless_it_has_a_star() {
        let names = RefusedNames::listed(["Rat Face", "ass", "toad*", "*", "+++"]);
        for name in [
            "ratface",
            "Big Rat-Face 2",
            "R4t Fac3",
            "Bad Ass",
            "Ass2",
            "Mr Toadstool",
            "+++",
            &("a b ".repeat(40) + "rat face"),
        ] {
            assert!(names.refuses(name), "{name}");
        }
        for name in ["Rat", "Brat Face", "Cassandra", "Stoad"] {
            assert!(!names.refuses(name), "{name}");
        }
    }
}
