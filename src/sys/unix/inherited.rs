//! Descriptors that the board left open for its door.

use std::fs;
use std::os::fd::{BorrowedFd, OwnedFd};

/// A copy of the descriptor with this number, if it is open.
#[expect(unsafe_code, reason = "an inherited descriptor is known only by its number")]
pub(super) fn duplicate(handle: i32) -> Option<OwnedFd> {
    // SAFETY: the number is not -1, and is borrowed for one fcntl, which fails harmlessly if it is not open.
    let inherited = (handle >= 0).then(|| unsafe { BorrowedFd::borrow_raw(handle) })?;
    inherited.try_clone_to_owned().ok()
}

/// The numbers of all that are open.
pub(super) fn handles() -> Vec<i32> {
    let entries = fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}
