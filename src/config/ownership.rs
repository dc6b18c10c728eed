//! "Permission denied", with what a sysop needs to mend it.

use std::io;
use std::path::{Path, PathBuf};

use crate::sys::Ownership;

#[derive(Debug, thiserror::Error)]
#[error("{path}: permission denied: {ownership}; run the door and wa-util as one user, who may write there")]
pub struct Forbidden {
    path: PathBuf,
    ownership: Ownership,
}

impl Forbidden {
    /// If `cause` is a refusal, blames the file, or the nearest directory above it that can be seen.
    pub fn explain(path: &Path, cause: &io::Error) -> Option<Self> {
        let full = std::path::absolute(path).ok().filter(|_| cause.kind() == io::ErrorKind::PermissionDenied)?;
        let (place, metadata) = full.ancestors().find_map(|place| Some((place, place.metadata().ok()?)))?;
        Some(Self { path: place.into(), ownership: Ownership::of(&metadata) })
    }
}
