//! "Permission denied", with what a sysop needs to mend it.

use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
#[error(
    "{path}: permission denied: it belongs to {owner} (mode {mode:03o}) and this program runs as {user}; \
     run the door and wa-util as one user, who may write there"
)]
pub struct Forbidden {
    path: PathBuf,
    owner: String,
    mode: u32,
    user: String,
}

impl Forbidden {
    /// If `cause` is a refusal, blames the file, or the nearest directory above it that can be seen.
    pub fn explain(path: &Path, cause: &io::Error) -> Option<Self> {
        let full = std::path::absolute(path).ok().filter(|_| cause.kind() == io::ErrorKind::PermissionDenied)?;
        let (place, metadata) = full.ancestors().find_map(|place| Some((place, place.metadata().ok()?)))?;
        let (owner, user) = (user_name(metadata.uid()), user_name(rustix::process::geteuid().as_raw()));
        Some(Self { path: place.into(), owner, mode: metadata.mode() & 0o777, user })
    }
}

/// Read from the password file, because a static program has no name service.
fn user_name(uid: u32) -> String {
    let accounts = std::fs::read_to_string("/etc/passwd").unwrap_or_default();
    let account = accounts.lines().find(|line| line.split(':').nth(2) == Some(&uid.to_string()));
    match account.and_then(|line| line.split(':').next()) {
        Some(name) => format!("{name}, uid {uid}"),
        None => format!("uid {uid}"),
    }
}
