//! Patterns for one line: `~` is any text, `{name}` is a fact, and `|` separates alternatives.

use std::collections::BTreeMap;

pub type Facts = BTreeMap<&'static str, String>;

/// The facts in `line`, if it fits. One that is already `known` must be the same.
pub fn read(pattern: &'static str, line: &str, known: &Facts) -> Option<Facts> {
    pattern.split('|').find_map(|alternative| read_one(alternative, line, known.clone()))
}

pub fn fits(pattern: &'static str, line: &str) -> bool {
    read(pattern, line, &Facts::new()).is_some()
}

fn read_one(pattern: &'static str, line: &str, facts: Facts) -> Option<Facts> {
    let Some(gap) = pattern.find(['~', '{']) else { return (pattern == line).then_some(facts) };
    let line = line.strip_prefix(&pattern[..gap])?;
    let mut splits = (0..=line.len()).filter_map(|at| line.split_at_checked(at));
    if let Some(pattern) = pattern[gap..].strip_prefix('~') {
        return splits.find_map(|(_, rest)| read_one(pattern, rest, facts.clone()));
    }
    let (name, pattern) = pattern[gap + 1..].split_once('}').expect("a fact's brace is closed");
    if let Some(known) = facts.get(name) {
        return read_one(pattern, line.strip_prefix(known.as_str())?, facts);
    }
    splits.find_map(|(fact, rest)| {
        let mut facts = facts.clone();
        facts.insert(name, fact.to_owned());
        read_one(pattern, rest, facts)
    })
}

#[test]
fn a_known_fact_must_recur_to_the_letter() {
    let facts = read("{who} waves to {whom}.", "A~ waves to Bob.", &Facts::new()).unwrap();
    assert!(read("never|{whom} ~ by {who}", "Bob is greeted by A~", &facts).is_some());
    assert!(read("{whom} ~ by {who}", "Bob is greeted by Ann", &facts).is_none());
    assert!(read("{whom} ~ by {who}", "A~ is greeted by Bob", &facts).is_none());
}
