//! Replays recordings of the original game, found under `$WA_REFERENCE_DATA/cave`.

use std::cell::LazyCell;
use std::fs;
use std::path::{Path, PathBuf};

use chrono::NaiveDateTime;
use serde::Deserialize;

use super::data::Cave;
use super::rules::{Dice, Score};
use super::speech::{Passage, Remark};
use super::visit::{Host, Input, SavedGame, Visit};
use super::wizardry::{Challenge, Settings};
use crate::reference::{self, Results};

type Check = Result<(), String>;

#[derive(Deserialize)]
struct Record {
    #[serde(rename = "in")]
    typed: Option<String>,
    event: Option<String>,
    luck: Option<u32>,
    clock: Option<String>,
    challenge: Option<String>,
    out: String,
    #[serde(default)]
    end: bool,
}

/// A host that types what the recording typed, and checks each answer before it types the next line.
#[derive(Default)]
struct Replay {
    records: Vec<Record>,
    current: usize,
    luck: u32,
    clock: NaiveDateTime,
    said: Vec<Passage>,
    settings: Settings,
    suspended: Option<SavedGame>,
}

impl Replay {
    fn run(&mut self, cave: &Cave) -> Check {
        while self.current < self.records.len() {
            self.enter_record()?;
            let visited = match self.records[self.current].event.as_deref() {
                Some("start") => Visit { cave, host: self }.start(),
                Some("resume") => {
                    let saved = self.suspended.clone().ok_or("no game has been suspended")?;
                    Visit { cave, host: self }.resume(saved)
                }
                _ => return Err("the game is over, but the recording goes on".into()),
            };
            match visited {
                Ok(_) => self.leave_record(true)?,
                Err(Stop::Abandoned) => {}
                Err(Stop::Mismatch(problem)) => return Err(problem),
            }
        }
        Ok(())
    }

    fn enter_record(&mut self) -> Check {
        let record = &self.records[self.current];
        self.luck = record.luck.unwrap_or(self.luck);
        if let Some(clock) = &record.clock {
            self.clock = NaiveDateTime::parse_from_str(clock, "%Y-%m-%d %H:%M").map_err(|error| error.to_string())?;
        }
        Ok(())
    }

    fn leave_record(&mut self, game_ended: bool) -> Check {
        let record = &self.records[self.current];
        let said = std::mem::take(&mut self.said);
        if !agrees(&said, &record.out) {
            return Err(format!("after {:?}, expected\n{}\nbut got\n{said:#?}", record.typed, record.out));
        }
        if game_ended != record.end {
            return Err(format!("the game {} here", if game_ended { "should go on" } else { "should end" }));
        }
        self.current += 1;
        Ok(())
    }
}

enum Stop {
    /// The recording leaves this game at a prompt.
    Abandoned,
    Mismatch(String),
}

impl Dice for Replay {
    fn roll(&mut self, sides: u32) -> u32 {
        sides * self.luck / 1000
    }
}

impl Host for Replay {
    type Error = Stop;

    fn show(&mut self, passages: Vec<Passage>) {
        self.said.extend(passages);
    }

    fn read(&mut self, _: Input) -> Result<String, Stop> {
        self.leave_record(false).map_err(Stop::Mismatch)?;
        let typed = self.records.get(self.current).and_then(|record| record.typed.clone()).ok_or(Stop::Abandoned)?;
        self.enter_record().map_err(Stop::Mismatch)?;
        Ok(typed)
    }

    fn now(&self) -> NaiveDateTime {
        self.clock
    }

    fn moment(&self) -> chrono::DateTime<chrono::Utc> {
        self.clock.and_utc()
    }

    fn challenge(&mut self) -> Challenge {
        let recorded = self.records[self.current].challenge.as_ref().and_then(|letters| letters.parse().ok());
        recorded.unwrap_or_else(|| Challenge::random(|sides| self.roll(sides)))
    }

    fn accepts_public_secrets(&self) -> bool {
        true
    }

    fn settings(&self) -> Settings {
        self.settings.clone()
    }

    fn change_settings(&mut self, settings: Settings) -> Result<(), Stop> {
        self.settings = settings;
        Ok(())
    }

    /// Goes through JSON, as a stored game does.
    fn keep_game(&mut self, saved: SavedGame) -> Result<(), Stop> {
        if saved.suspended_at.is_some() {
            self.suspended = Some(serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap());
        }
        Ok(())
    }

    fn finish_game(&mut self, _: Option<Score>) -> Result<(), Stop> {
        Ok(())
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim_end).filter(|line| !line.is_empty())
}

/// Text must match to the letter. A remark must stand where the original has a sentence of its own,
/// and carry the same facts.
fn agrees(said: &[Passage], recorded: &str) -> bool {
    let mut recorded = lines(recorded);
    let all_match = said.iter().all(|passage| match passage {
        Passage::Text(_, text) => lines(text).all(|line| recorded.next() == Some(line)),
        Passage::Remark(remark) => lines(&remark.to_string()).all(|line| {
            recorded.next().is_some_and(|theirs| {
                theirs.contains(char::is_lowercase) && theirs.contains(telltale(remark)) && facts(theirs) == facts(line)
            })
        }),
    });
    all_match && recorded.next().is_none()
}

/// The numbers and the words in capitals.
fn facts(sentence: &str) -> Vec<&str> {
    let words = sentence.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty() && *word != "I" && !word.contains(char::is_lowercase)).collect()
}

/// Tells apart the recorded sentences that carry the same facts.
fn telltale(remark: &Remark) -> &str {
    match remark {
        Remark::WhichVerb { .. } => " do ",
        Remark::WhichObject { .. } => " What",
        Remark::NotHere { .. } => " no ",
        Remark::Said { .. } => "\"",
        Remark::OpenAllDay(_) => "Open",
        Remark::ClosedAllDay(_) => "Closed",
        Remark::HolidayToday { name } | Remark::HolidayAhead { name, .. } => name,
        _ => "",
    }
}

fn replay(cave: &Cave, path: &Path) -> Check {
    let records = lines(&read(path)).map(serde_json::from_str).collect::<Result<Vec<Record>, _>>();
    let mut replay = Replay { records: records.map_err(|error| error.to_string())?, ..Replay::default() };
    if replay.records.is_empty() {
        return Err("no records".into());
    }
    replay.run(cave).map_err(|problem| format!("record {}: {problem}", replay.current + 1))
}

fn check_reply(row: &str) -> Check {
    let [challenge, number, time, expected] = row.split('\t').collect::<Vec<_>>()[..] else {
        return Err("expected four columns".into());
    };
    let reply = challenge.parse::<Challenge>()?.reply(number.parse().unwrap(), time.parse().unwrap());
    if reply.to_string() == expected { Ok(()) } else { Err(format!("got {reply}")) }
}

/// Another form of the data file must load, with either line ending, as a cave of the same size.
fn check_variant(cave: &Cave, path: &Path) -> Check {
    let file = read(path);
    [file.replace('\n', "\r\n"), file].iter().try_for_each(|file| {
        let variant = Cave::parse(file).map_err(|error| error.to_string())?;
        let same = variant.room_count() == cave.room_count() && variant.starts().eq(cave.starts());
        if same { Ok(()) } else { Err("its rooms or objects differ from advent.dat's".into()) }
    })
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut paths: Vec<PathBuf> = paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect();
    paths.sort();
    paths
}

fn check_files(folder: &Path, extension: &str, check: impl Fn(&Path) -> Check) -> Results {
    Results::of(files(folder, extension).iter().map(|path| (path.display().to_string(), check(path))))
}

fn check_replies(table: &Path) -> Results {
    Results::of(lines(&read(table)).skip(1).map(|row| (row.to_owned(), check_reply(row))))
}

/// A set of recordings may come without this part, but a part that is there must hold cases.
fn check_part(title: &str, path: &Path, check: impl Fn(&Path) -> Results) -> bool {
    if !path.exists() {
        println!("{title}: NOT CHECKED, as there is no {}", path.display());
        return true;
    }
    let results = check(path);
    println!("{title}: {}/{} agree", results.passed, results.total);
    results.is_success()
}

#[test]
#[ignore = "needs WA_REFERENCE_DATA"]
fn reference_cave() {
    let folder = reference::folder("cave");
    let cave = LazyCell::new(|| Cave::parse(&read(&folder.join("advent.dat"))).unwrap());

    let recordings = check_files(&folder.join("transcripts"), "jsonl", |path| replay(&cave, path));
    println!("{recordings}");
    let replies_agree = check_part("wizard test replies", &folder.join("frawd.tsv"), check_replies);
    let variants_agree = check_part("other data files", &folder.join("variants"), |variants| {
        check_files(variants, "dat", |path| check_variant(&cave, path))
    });

    assert!(recordings.is_success(), "a recording in {} differs, or there is none", folder.display());
    assert!(replies_agree, "a wizard test reply differs, or the table is empty");
    assert!(variants_agree, "another data file differs, or their folder is empty");
}
