//! Finding the game directory, and files whose names DOS never cased.

use std::fs;
use std::path::{Path, PathBuf};

use super::FILE_NAME;

/// Where a board keeps CONFIG.WA, the databases and the log.
#[derive(Clone, Debug)]
pub struct GameDir(PathBuf);

impl GameDir {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// `--dir`, else `WA_DIR`, else the current directory or the program's if it has a CONFIG.WA, else the one that
    /// holds the `--config` file.
    pub fn locate(option: Option<&Path>, config: Option<&Path>) -> Option<Self> {
        Self::named(option).or_else(|| {
            let beside_program = std::env::current_exe().ok().and_then(|path| Some(path.parent()?.to_path_buf()));
            let candidates = [std::env::current_dir().ok(), beside_program];
            let beside_config = config.and_then(Path::parent).map(|dir| Self(Path::new(".").join(dir)));
            candidates.into_iter().flatten().map(Self).find(Self::is_board).or(beside_config)
        })
    }

    /// `--dir`, else `WA_DIR`.
    pub fn named(option: Option<&Path>) -> Option<Self> {
        let variable = std::env::var_os("WA_DIR").filter(|dir| !dir.is_empty());
        option.map(Self::new).or(variable.map(Self::new))
    }

    /// The user's data directory, for play with no board. It may not exist yet.
    pub fn private() -> Option<Self> {
        directories::ProjectDirs::from("", "", "wizards-arena").map(|dirs| Self(dirs.data_dir().to_path_buf()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The file of this name in whatever case it has, or the name as given if there is none. An absolute path stays so.
    pub fn file(&self, name: impl AsRef<Path>) -> PathBuf {
        any_case(&self.0.join(name))
    }

    /// Whether it has a CONFIG.WA.
    pub fn is_board(&self) -> bool {
        self.file(FILE_NAME).is_file()
    }
}

/// The path itself if it exists, else one that differs only in letter case, else the path itself.
pub fn any_case(path: &Path) -> PathBuf {
    let (false, Some(parent), Some(name)) = (path.exists(), path.parent(), path.file_name()) else {
        return path.to_path_buf();
    };
    let parent = if parent.as_os_str().is_empty() { PathBuf::new() } else { any_case(parent) };
    let entries = fs::read_dir(Path::new(".").join(&parent)).into_iter().flatten().flatten();
    let found = entries.map(|entry| entry.file_name()).filter(|entry| entry.eq_ignore_ascii_case(name)).min();
    parent.join(found.as_deref().unwrap_or(name))
}
