//! `wa-util name`: the names that no caller may take.

use anyhow::{Result, bail};

use super::people::{self, is_same_name};
use super::text::{self, words_for_caller};
use crate::door::{Act, Board, DESK, RefusedNames, Step, Usage, did_you_mean};
use crate::store::Table;

pub const LONGEST: usize = 40;
const MOST_ON_A_LIST: usize = 2000;
const MOST_BEARERS_NAMED: usize = 10;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the refused names
    #[command(after_help = "Example:\n  wa-util name list")]
    List,
    /// Refuse each as a name or as a word in one, and anything that looks like it. A * at either end is any letters
    #[command(after_help = "Example:\n  wa-util name refuse \"Rat Face\" \"*toad*\"")]
    Refuse {
        #[arg(required = true, value_name = "WORD", value_parser = words_for_caller::<LONGEST>)]
        words: Vec<String>,
    },
    /// Take a name off the list
    #[command(after_help = "Example:\n  wa-util name allow \"Rat Face\"")]
    Allow { word: String },
}

pub struct Entry {
    pub name: String,
    /// It was taken from a player, and is refused only as a whole name.
    pub is_retired: bool,
}

impl Command {
    pub fn run(self, board: &Board) -> Result<String> {
        match self {
            Self::List => {
                Ok(text::lines(entries(board)?.iter().map(Entry::line), "No names are refused but the game's own."))
            }
            Self::Refuse { words } => refuse(board, &words),
            Self::Allow { word } => allow(board, &word),
        }
    }
}

impl Entry {
    pub fn line(&self) -> String {
        let scope = if self.is_retired { "as a whole name: it was taken from a player" } else { "in any name" };
        format!("{:<22} refused {scope}", format!("{:?}", self.name))
    }
}

pub fn entries(board: &Board) -> Result<Vec<Entry>> {
    DESK.read(board, |desk| {
        let lists = [(&desk.refused_names, false), (&desk.retired_names, true)].into_iter();
        lists
            .flat_map(|(list, is_retired)| list.values().map(move |name| Entry { name: name.clone(), is_retired }))
            .collect()
    })
}

/// Says whether it was new to the list.
fn add(list: &mut Table<i64, String>, name: &str) -> Result<bool, Usage> {
    if list.values().any(|listed| is_same_name(listed, name)) {
        return Ok(false);
    } else if list.len() >= MOST_ON_A_LIST {
        return Err(Usage(format!(
            "the list of refused names is full, with {MOST_ON_A_LIST}; see `wa-util name allow`"
        )));
    }
    list.push(name.into());
    Ok(true)
}

/// Keeps anybody else from taking a name. Returns the step that undoes it, if it was not kept already.
pub fn retire(board: &Board, name: &str) -> Result<Option<Step>> {
    let is_new = DESK.open(board)?.act(|desk| {
        // The oldest gives way, because the sysop's act must not fail for this.
        if let Some(oldest) = desk.retired_names.keys().rev().nth(MOST_ON_A_LIST - 1).copied() {
            desk.retired_names.remove(&oldest);
        }
        add(&mut desk.retired_names, name)
    })??;
    Ok(is_new.then(|| Step::FreeName(name.into())))
}

pub fn put_back(board: &Board, word: &str) -> Result<()> {
    Ok(DESK.open(board)?.act(|desk| add(&mut desk.refused_names, word))?.map(drop)?)
}

pub fn refuse(board: &Board, words: &[String]) -> Result<String> {
    if let Some(word) = words.iter().find(|word| word.trim_matches(['*', ' ']).is_empty()) {
        bail!(Usage(format!("{word:?} has nothing in it but stars")));
    }
    let added = DESK.open(board)?.try_act(|desk| {
        let steps =
            words.iter().map(|word| Ok(add(&mut desk.refused_names, word)?.then(|| Step::AllowName(word.clone()))));
        steps.filter_map(Result::transpose).collect::<Result<Vec<_>, Usage>>()
    })??;
    let refused = RefusedNames::listed(words.iter().map(String::as_str));
    let mut bearers = Vec::from_iter(people::everyone(board)?.into_iter().map(|bearer| bearer.name));
    bearers.retain(|name| refused.refuses(name));
    bearers.sort();
    bearers.dedup();
    let mut what = format!(
        "Nobody may take a name with a word that matches {}.",
        Vec::from_iter(words.iter().map(|word| format!("{word:?}"))).join(" or ")
    );
    if !bearers.is_empty() {
        let more = if bearers.len() > MOST_BEARERS_NAMED { " and more" } else { "" };
        bearers.truncate(MOST_BEARERS_NAMED);
        what += &format!("\nThese keep theirs until `wa-util player rename`: {}{more}.", bearers.join(", "));
    }
    board.record(Act::new(what, added))
}

pub fn allow(board: &Board, word: &str) -> Result<String> {
    let (meant, others): (Vec<_>, Vec<_>) =
        entries(board)?.into_iter().partition(|entry| is_same_name(&entry.name, word));
    let Some(Entry { name, .. }) = meant.first() else {
        let advice = did_you_mean(word, others.iter().map(|entry| entry.name.as_str()), "name list");
        bail!(Usage(format!("{word:?} is not on the list of refused names; {advice}")));
    };
    DESK.open(board)?.act(|desk| {
        [&mut desk.refused_names, &mut desk.retired_names].map(|list| list.retain(|listed| !is_same_name(listed, word)))
    })?;
    let step = |entry: &Entry| if entry.is_retired { Step::RetireName } else { Step::RefuseName }(entry.name.clone());
    board.record(Act::new(format!("{name:?} is off the list of refused names."), meant.iter().map(step).collect()))
}
