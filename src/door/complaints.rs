//! What wa-util's commands say when they do not go ahead.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::term::{look_alike, safe_text};

const MOST_NAMES_OFFERED: usize = 3;

/// The sysop asked for something that cannot be meant: exit code 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// Callers, or another wa-util, hold the semaphore: exit code 3.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Held(pub String);

/// Writes a line to stderr, which a nightly job may have closed.
pub fn tell_sysop(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{}: {message}", program_name());
}

/// wa-util or wa-server, as it was started.
pub(super) fn program_name() -> String {
    let path = PathBuf::from(std::env::args_os().next().unwrap_or_default());
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Advice about a name that is not known. `listing` is the command of wa-util that lists those that are.
pub fn did_you_mean<'a>(name: &str, known: impl Iterator<Item = &'a str>, listing: &str) -> String {
    advise(name, known.collect(), listing)
}

/// Not generic, so that its sort is compiled once.
fn advise(name: &str, mut near: Vec<&str>, listing: &str) -> String {
    let likeness = |known: &&str| (strsim::jaro_winkler(&known.to_lowercase(), &name.to_lowercase()) * 100.0) as u32;
    let has_it = |known: &&str| known.to_lowercase().contains(&name.trim().to_lowercase());
    near.retain(|known| likeness(known) >= 80 || has_it(known) || look_alike(known, name));
    near.sort_by_cached_key(|known| (std::cmp::Reverse(likeness(known)), *known));
    near.dedup();
    let nearest = Vec::from_iter(near.iter().take(MOST_NAMES_OFFERED).map(|known| format!("{:?}", safe_text(known))));
    if nearest.is_empty() {
        format!("see `wa-util {listing}`")
    } else {
        format!("did you mean {}?", nearest.join(" or "))
    }
}
