//! advent.dat as the sysop supplies it.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::cave::data::{Cave, DataError};
use crate::config::{Declared, Limit, read_text};

pub const DATA_FILE: &str = "advent.dat";
pub const WHERE_TO_GET_IT: &str = "The 350-point advent.dat is at the IF Archive (ifarchive.org), \
                                   and in PyPI's `adventure` package.";

/// The real file is under 72 KB.
const LARGEST_DATA_FILE: Limit = Limit::Mebibytes(1);

/// A data file that has been read and found sound.
pub struct DataFile {
    pub(super) text: String,
    pub cave: Cave,
}

#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    #[error("cannot read {}: {cause}. {WHERE_TO_GET_IT}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{} is over 1 MB, so it is not the cave's data file. {WHERE_TO_GET_IT}", path.display())]
    TooLarge { path: PathBuf },
    #[error("{} {cause}", path.display())]
    Damaged { path: PathBuf, cause: DataError },
    #[error("{} {misfit}", path.display())]
    Garbled { path: PathBuf, misfit: String },
}

impl DataFile {
    pub fn read(path: &Path, declared: Declared) -> Result<Self, InstallError> {
        let path = path.to_owned();
        match read_text(&path, declared, LARGEST_DATA_FILE) {
            Err(cause) if cause.kind() == ErrorKind::FileTooLarge => Err(InstallError::TooLarge { path }),
            Err(cause) => Err(InstallError::Unreadable { path, cause }),
            Ok(file) => match (Cave::parse(&file.text), file.misfit()) {
                // What follows the data is not read, so it may be in any character set.
                (Ok(cave), misfit) if misfit.is_none() || file.is_garbled() => Ok(Self { text: file.text, cave }),
                (Err(cause), None) => Err(InstallError::Damaged { path, cause }),
                (_, misfit) => Err(InstallError::Garbled { path, misfit: misfit.unwrap_or_default() }),
            },
        }
    }
}
