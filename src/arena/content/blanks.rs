//! Reading a stored story or letter against the lines that it could have been made from, to find the names in it.

use std::ops::Range;

/// Each stretch of `text` that could have filled this blank, `{who}` or `{what}`, in one of the lines.
pub fn fillings(lines: &[impl AsRef<str>], text: &str, blank: &str) -> Vec<Range<usize>> {
    let readings = lines.iter().flat_map(|line| readings(line.as_ref(), text, 0));
    readings.flatten().filter(|(filled, _)| *filled == blank).map(|(_, place)| place).collect()
}

/// Where `name` fills the blank. At the start of a sentence it has been given a capital.
pub fn place_of(lines: &[impl AsRef<str>], text: &str, blank: &str, name: &str) -> Option<Range<usize>> {
    fillings(lines, text, blank).into_iter().find(|place| {
        let found = &text[place.clone()];
        let is_capitalised = || found.eq_ignore_ascii_case(name) && found.get(1..) == name.get(1..);
        found == name || place.start == 0 && is_capitalised()
    })
}

/// Every way in which the line's blanks can be filled to give the text from `start` on.
fn readings<'a>(line: &'a str, text: &str, start: usize) -> Vec<Vec<(&'a str, Range<usize>)>> {
    let Some((open, close)) = line.find('{').zip(line.find('}')) else {
        return Vec::from_iter((text[start..] == *line).then(Vec::new));
    };
    if !text[start..].starts_with(&line[..open]) {
        return Vec::new();
    }
    let from = start + open;
    let ends = (from + 1..=text.len()).filter(|&end| text.is_char_boundary(end));
    let with_rest = |end: usize| {
        let rest = readings(&line[close + 1..], text, end).into_iter();
        rest.map(move |rest| [vec![(&line[open..=close], from..end)], rest].concat())
    };
    ends.flat_map(with_rest).collect()
}
