//! The version of a game's file, which is SQLite's `user_version`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::error::{At, Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Format(pub(super) i32);

impl Format {
    pub(super) const FIRST: Self = Self(1);

    pub(super) fn after_migrations(count: usize) -> Self {
        Self(Self::FIRST.0 + count as i32)
    }

    pub(super) fn migrations_done(self) -> usize {
        (self.0 - Self::FIRST.0) as usize
    }

    /// Whether a release that writes this format can open a file in the one `found`.
    pub(super) fn accept(self, found: Self, path: &Path) -> Result<()> {
        if found > self {
            Err(Error::Newer { path: path.into(), found: found.0 })
        } else if found < Self::FIRST {
            Err(Error::Damaged { path: path.into(), cause: "it is not a game's database".into() })
        } else {
            Ok(())
        }
    }

    /// What the file's header says against it. SQLite is not asked, because it would make files beside it.
    pub fn check_header(self, path: &Path) -> Result<()> {
        const USER_VERSION_AT: usize = 60;
        let mut header = Vec::new();
        File::open(path).and_then(|file| file.take(100).read_to_end(&mut header)).at(path)?;
        let version = header.get(USER_VERSION_AT..).and_then(<[u8]>::first_chunk).copied().map(i32::from_be_bytes);
        self.accept(Self(version.filter(|_| header.starts_with(b"SQLite format 3")).unwrap_or(0)), path)
    }
}
