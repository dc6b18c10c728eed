//! What one connection received in one step, taken line by line as our reply accounts for it.

use anyhow::{Context, Result, bail, ensure};

use super::pattern::{self, Facts, fits};
use super::tally::{Counts, Recorded};
use super::wording;

pub struct Recording<'a> {
    rest: &'a [String],
    /// The parts that players wrote.
    heard: &'a [String],
    counts: &'a mut Counts<Recorded>,
}

impl<'a> Recording<'a> {
    pub fn new(lines: &'a [String], heard: &'a [String], counts: &'a mut Counts<Recorded>) -> Self {
        Recording { rest: lines, heard, counts }
    }

    fn next(&self, wanted: &str) -> Result<&'a str> {
        self.rest.first().map(String::as_str).with_context(|| format!("nothing was recorded for {wanted:?}"))
    }

    fn take(&mut self, lines: usize, class: Recorded) {
        self.rest = &self.rest[lines..];
        self.counts.add(class, lines);
    }

    pub fn starts_with(&self, pattern: &'static str) -> bool {
        self.rest.first().is_some_and(|line| fits(pattern, line))
    }

    pub fn same(&mut self, text: &str) -> Result<()> {
        let line = self.next(text)?;
        ensure!(sort_flags(line) == sort_flags(text), "{text:?} was recorded as {line:?}");
        self.take(1, Recorded::Same);
        Ok(())
    }

    pub fn reworded(&mut self, pattern: &'static str, facts: &Facts) -> Result<()> {
        let line = self.next(pattern)?;
        let facts = facts.iter().map(|(&name, fact)| (name, sort_flags(fact))).collect();
        ensure!(pattern::read(pattern, &sort_flags(line), &facts).is_some(), "{line:?} is not {pattern:?} {facts:?}");
        self.take(1, Recorded::Reworded);
        Ok(())
    }

    pub fn left_to_door(&mut self, pattern: &'static str) -> Result<()> {
        let line = self.next(pattern)?;
        ensure!(fits(pattern, line), "{line:?} is not {pattern:?}");
        self.take(1, Recorded::Door);
        Ok(())
    }

    pub fn skip(&mut self, pattern: &'static str, class: Recorded) {
        while self.starts_with(pattern) {
            self.take(1, class);
        }
    }

    /// One recorded list, an entry to a line, which we show as one or more.
    pub fn list(&mut self, heading: &'static str, ours: &[Vec<String>]) -> Result<()> {
        self.reworded(heading, &Facts::new())?;
        let ours: Vec<Vec<String>> = ours.iter().map(|list| list.iter().map(|it| sort_flags(it)).collect()).collect();
        let length = ours.iter().map(Vec::len).sum();
        let theirs: Vec<String> = self.rest.iter().take(length).map(|entry| sort_flags(entry)).collect();
        ensure!(is_merger(&theirs, ours.iter().map(Vec::as_slice).collect()), "{ours:?} was recorded as {theirs:?}");
        self.take(length, Recorded::Same);
        Ok(())
    }

    pub fn refusal(&mut self, ours: &str) -> Result<()> {
        let line = self.next(ours)?;
        let is_prose = self.heard.iter().any(|text| line.contains(text));
        match wording::their_reason(line) {
            _ if is_prose => bail!("we refuse, but {line:?} was recorded"),
            Some(reason) if wording::our_reasons(ours).contains(&reason) => self.take(1, Recorded::Refusal),
            Some(reason) => bail!("we refuse for another reason than {reason:?}"),
            None if wording::is_their_reply(line) => bail!("we refuse, but {line:?} was recorded"),
            None => self.take(1, Recorded::UnknownRefusal),
        }
        self.skip(wording::REFUSAL_FILLER, Recorded::Filler);
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        ensure!(self.rest.is_empty(), "we have nothing for {:?}", self.rest);
        Ok(())
    }
}

/// Whether `whole` holds just the entries of `lists`, with each list's in its order.
fn is_merger(whole: &[String], lists: Vec<&[String]>) -> bool {
    let Some((entry, rest)) = whole.split_first() else { return lists.iter().all(|list| list.is_empty()) };
    (0..lists.len()).filter(|&index| lists[index].first() == Some(entry)).any(|index| {
        let mut lists = lists.clone();
        lists[index] = &lists[index][1..];
        is_merger(rest, lists)
    })
}

/// Sorts the letters in each `(#12RLD)`, as we print flags in an order of our own.
fn sort_flags(text: &str) -> String {
    let mut pieces: Vec<String> = text.split("(#").map(str::to_owned).collect();
    for piece in &mut pieces[1..] {
        let start = piece.find(|c: char| !c.is_ascii_digit()).unwrap_or(piece.len());
        let mut letters: Vec<char> = piece[start..].chars().take_while(char::is_ascii_uppercase).collect();
        letters.sort_unstable();
        piece.replace_range(start..start + letters.len(), &String::from_iter(letters));
    }
    pieces.join("(#")
}

#[test]
fn a_list_may_be_split_but_not_reordered_or_shortened() {
    let words = |text: &str| text.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
    let merges = |whole, things, people| is_merger(&words(whole), vec![&words(things), &words(people)]);
    assert!(merges("cup Ann hat Bob", "cup hat", "Ann Bob"));
    assert!(merges("Ann Bob Ann cup", "Ann cup", "Ann Bob"));
    assert!(!merges("cup Ann hat Bob", "hat cup", "Ann Bob"));
    assert!(!merges("cup Ann hat Bob", "cup hat", "Ann"));
    assert!(!merges("cup Ann", "cup hat", "Ann"));
}
