//! `art/` in the game directory: the sysop's own screens, each as NAME.ANS and NAME.TXT.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::Log;
use crate::config::{Config, Declared, FileText, GameDir, Limit, read_bytes};
use crate::term::{Art, counted, safe_text};

const FOLDER: &str = "art";
const LARGEST_PICTURE: Limit = Limit::Mebibytes(1);
const TAB_STOP: usize = 8;
/// What a text form can use of a screen of 80 columns.
const TEXT_COLUMNS: usize = 79;
/// What a picture can use of a screen of 24 rows.
const ROWS_A_SCREEN: usize = 23;

pub struct Gallery {
    files: Vec<PathBuf>,
    declared: Declared,
    /// Why the folder could not be listed.
    fault: Option<String>,
}

/// What `wa-util check` says of the folder.
#[derive(Default)]
pub struct Survey {
    pub found: Vec<String>,
    pub warnings: Vec<String>,
}

impl Gallery {
    /// A board without the folder pays one failed call to the system, so its own name must be in lower case.
    pub fn of(dir: &GameDir, config: &Config) -> Self {
        let (mut files, fault) = match fs::read_dir(dir.path().join(FOLDER)) {
            Ok(entries) => (entries.flatten().map(|entry| entry.path()).collect(), None),
            Err(error) if error.kind() == ErrorKind::NotFound => (Vec::new(), None),
            Err(error) => (Vec::new(), Some(format!("{FOLDER}/ is not used: {error}"))),
        };
        files.sort();
        Self { files, declared: config.for_text_files(), fault }
    }

    pub fn has(&self, name: &str) -> bool {
        ["ANS", "TXT"].iter().any(|extension| self.find(&format!("{name}.{extension}")).is_some())
    }

    /// A bad file is logged, and counts as none.
    pub fn picture(&self, name: &str, log: &Log) -> Option<Art> {
        self.read(&format!("{name}.ANS"), read_picture).transpose().inspect_err(|fault| log.error(fault)).ok()?
    }

    /// The text form's lines. A bad file is logged, and counts as none.
    pub fn words(&self, name: &str, log: &Log) -> Option<Vec<String>> {
        let read = |path: &Path| read_words(path, self.declared);
        self.read(&format!("{name}.TXT"), read).transpose().inspect_err(|fault| log.error(fault)).ok()?
    }

    fn read<T>(&self, file: &str, read: impl Fn(&Path) -> Result<T>) -> Option<Result<T, String>> {
        self.fault.clone().map(Err).or_else(|| {
            let path = self.find(file)?;
            Some(read(path).map_err(|cause| format!("{} is not shown: {cause}", label(path))))
        })
    }

    fn find(&self, file: &str) -> Option<&PathBuf> {
        self.files.iter().find(|path| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(file)))
    }

    /// `names` are all that the doors look for.
    pub fn survey(dir: &GameDir, config: &Config, names: &[&str]) -> Survey {
        let gallery = Self::of(dir, config);
        let mut survey = Survey { warnings: Vec::from_iter(gallery.fault.clone()), ..Survey::default() };
        if let Some(other) = dir.file(FOLDER).file_name().filter(|&name| name != FOLDER) {
            survey.warnings.push(format!("{}/ is not used; rename it {FOLDER}/", other.display()));
        }
        for path in &gallery.files {
            match gallery.describe(path, names) {
                Ok(None) => {}
                Ok(Some(size)) => survey.found.push(format!("{}, {size}", label(path))),
                Err(cause) => survey.warnings.push(format!("{} is not shown: {cause}", label(path))),
            }
        }
        survey
    }

    /// `None` for a file that is no screen, such as an editor's backup.
    fn describe(&self, path: &Path, names: &[&str]) -> Result<Option<String>> {
        let file = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_uppercase();
        let Some((name, extension @ ("ANS" | "TXT"))) = file.rsplit_once('.') else { return Ok(None) };
        ensure!(names.contains(&name), "no screen has that name; they are {}", names.join(", "));
        if let Some(first) = self.find(&file).filter(|first| *first != path) {
            bail!("{} is used instead", label(first));
        }
        if extension == "TXT" {
            return Ok(Some(format!("{} of text", counted(read_words(path, self.declared)?.len() as i64, "line"))));
        }
        let art = read_picture(path)?;
        let paging =
            if art.height() > ROWS_A_SCREEN { format!(", of which {ROWS_A_SCREEN} fit a screen") } else { "".into() };
        Ok(Some(format!(
            "{} by {}{paging}",
            counted(art.width() as i64, "column"),
            counted(art.height() as i64, "row")
        )))
    }
}

fn label(path: &Path) -> String {
    format!("{FOLDER}/{}", path.file_name().unwrap_or_default().display())
}

fn read_picture(path: &Path) -> Result<Art> {
    // A pipe would keep the caller waiting.
    ensure!(path.metadata()?.is_file(), "it is not an ordinary file");
    Ok(Art::parse(&read_bytes(path, LARGEST_PICTURE)?)?)
}

fn read_words(path: &Path, declared: Declared) -> Result<Vec<String>> {
    let file = FileText::decode(&read_bytes(path, Limit::Small)?, declared);
    ensure!(!file.text.contains('\0'), "it is a binary file, not text");
    if let Some(misfit) = file.misfit() {
        bail!(misfit);
    }
    let mut lines: Vec<String> = file.text.lines().map(tidied).collect();
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    ensure!(!lines.is_empty(), "it shows nothing");
    ensure!(lines.len() <= Art::MOST_ROWS, "it is longer than the limit of {} lines", Art::MOST_ROWS);
    Ok(lines)
}

fn tidied(line: &str) -> String {
    let to_tab_stop = |part: String| format!("{part}{}", " ".repeat(TAB_STOP - part.chars().count() % TAB_STOP));
    let line: String = line.split('\t').map(safe_text).map(to_tab_stop).collect();
    let line = line.trim_end();
    // A border or a rule in the last column would spill onto a row of its own.
    let clipped = line.strip_suffix(|last: char| !last.is_alphanumeric());
    clipped.filter(|rest| rest.chars().count() == TEXT_COLUMNS).unwrap_or(line).into()
}
