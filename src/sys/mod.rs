//! All that differs between operating systems. A port is a sibling of `unix` that exports the same names.

#[cfg(unix)]
mod unix;

#[cfg(unix)]
pub use unix::*;
