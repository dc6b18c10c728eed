//! `wa-util cave`: the data file, magic mode without the ritual, and the answer to the wizard test.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use chrono::{NaiveDate, NaiveTime};
use clap::{ArgGroup, Args, Subcommand, value_parser};

use super::ledger::{DATABASE, DataFile, Ledger, WHERE_TO_GET_IT};
use super::ui::high_score_lines;
use super::wizardry::{Challenge, Holiday, MINIMUM_LATENCY, MagicWord, MessageOfTheDay, PrimeTime, Settings};
use crate::config::{Charset, Config, Declared, GameDir};
use crate::door::{Board, Clock, Place, Usage, tell_sysop};
use crate::store::Store;
use crate::term::safe_text;

#[derive(Subcommand)]
pub enum Command {
    /// Check advent.dat and keep it in cave.db
    #[command(after_help = "Example:\n  wa-util cave install advent.dat")]
    Install {
        /// The 350-point data file, tab-delimited or fixed-width
        file: PathBuf,
        /// What the file is written in
        #[arg(long, value_name = "NAME", default_value = "UTF-8")]
        charset: Charset,
    },
    /// Print the cave's hours and other settings
    #[command(after_help = "Example:\n  wa-util cave show")]
    Show,
    /// Change what magic mode changes
    #[command(
        after_help = "Example:\n  wa-util cave set --closed-weekdays never --magic-word GNOME --magic-number 40961"
    )]
    Set(Changes),
    /// Print the high scores
    #[command(after_help = "Example:\n  wa-util cave scores")]
    Scores,
    /// Print the reply to the wizard test's challenge
    #[command(after_help = "Example:\n  wa-util cave frawd QUARK --time 21:30")]
    Frawd {
        /// The five letters that the game printed
        challenge: Challenge,
        /// The magic number [default: the board's]
        #[arg(long, value_name = "N", value_parser = magic_number)]
        number: Option<u64>,
        /// When the reply will be entered [default: now]
        #[arg(long, value_name = "HH:MM", value_parser = time_of_day)]
        time: Option<NaiveTime>,
    },
}

#[derive(Args)]
#[command(
    arg_required_else_help = true,
    override_usage = "wa-util cave set <SETTING>...",
    next_help_heading = "Settings"
)]
#[command(group(ArgGroup::new("dated").args(["holiday_from", "holiday_days"]).multiple(true).requires("holiday")))]
#[group(required = true, multiple = true)]
pub struct Changes {
    /// Prime time from Monday to Friday: never, always, or hours such as 8-18 or 9-12,14-17
    #[arg(long, value_name = "HOURS")]
    closed_weekdays: Option<PrimeTime>,
    /// Prime time on Saturday and Sunday
    #[arg(long, value_name = "HOURS")]
    closed_weekends: Option<PrimeTime>,
    /// Prime time during the holiday
    #[arg(long, value_name = "HOURS")]
    closed_holidays: Option<PrimeTime>,
    /// The next holiday's name, of up to 20 characters
    #[arg(long, value_name = "NAME", value_parser = holiday_name)]
    holiday: Option<String>,
    /// The holiday's first day [default: today]
    #[arg(long, value_name = "YYYY-MM-DD")]
    holiday_from: Option<NaiveDate>,
    /// How many days the holiday lasts [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    holiday_days: Option<u16>,
    /// Cancel the holiday
    #[arg(long, conflicts_with_all = ["holiday", "dated"])]
    no_holiday: bool,
    /// The turn on which a demonstration game ends
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    demo_turns: Option<u32>,
    /// The wizard test's word; its first five characters count
    #[arg(long, value_name = "WORD")]
    magic_word: Option<MagicWord>,
    /// The wizard test's number; its last five digits count
    #[arg(long, value_name = "N", value_parser = magic_number)]
    magic_number: Option<u64>,
    /// Minutes that a suspended game must wait, 45 at least
    #[arg(long, value_name = "MINUTES", value_parser = latency)]
    latency: Option<u32>,
    /// The message of the day: give it once for each line, or as "" for no message
    #[arg(long, value_name = "LINE", allow_hyphen_values = true)]
    message: Vec<String>,
}

fn time_of_day(text: &str) -> Result<NaiveTime, &'static str> {
    NaiveTime::parse_from_str(text, "%H:%M").map_err(|_| "it must be a time from 00:00 to 23:59")
}

fn holiday_name(text: &str) -> Result<String, String> {
    let fits = (1..=Holiday::NAME_LENGTH).contains(&text.trim().chars().count());
    fits.then(|| text.trim().into()).ok_or(format!("it must have from 1 to {} characters", Holiday::NAME_LENGTH))
}

fn latency(text: &str) -> Result<u32, String> {
    let minutes = text.parse().ok().filter(|&minutes| minutes >= MINIMUM_LATENCY);
    minutes.ok_or(format!("it must be a number of minutes, {MINIMUM_LATENCY} at least"))
}

pub fn run(place: &Place, command: Command, out: &mut dyn Write) -> anyhow::Result<()> {
    let now = Clock::from_env()?.now();
    let on_board = place.locate().is_some();
    match command {
        Command::Install { file, charset } => {
            let data = DataFile::read(&file, Declared::by_flag(charset))?;
            let (dir, mut store) = open(place)?;
            store.act(|ledger| ledger.install(&data))?;
            let rooms = data.cave.room_count();
            let database = dir.file(DATABASE);
            writeln!(
                out,
                "Installed {rooms} rooms in {}. {} is not needed again.",
                database.display(),
                file.display()
            )?;
            store
                .state()
                .settings
                .advice()
                .iter()
                .filter(|_| on_board)
                .try_for_each(|advice| writeln!(out, "\n{advice}"))?;
        }
        Command::Show => show(open(place)?.1.state(), on_board, now.date(), out)?,
        Command::Set(changes) => {
            let (_, mut store) = open(place)?;
            store.try_act(|ledger| changes.apply(&mut ledger.settings, now.date()))??;
            show(store.state(), on_board, now.date(), out)?;
        }
        Command::Scores => {
            high_score_lines(open(place)?.1.state()).iter().try_for_each(|line| writeln!(out, "{line}"))?
        }
        Command::Frawd { challenge, number, time } => {
            let number = match number {
                Some(number) => number,
                None => open(place)?.1.state().settings.secrets.number,
            };
            writeln!(out, "{}", challenge.reply(number, time.unwrap_or(now.time())))?;
        }
    }
    Ok(())
}

/// The board's cave or, with no board, the one that `advent` plays privately.
fn open(place: &Place) -> anyhow::Result<(GameDir, Store<Ledger>)> {
    let board = if place.locate().is_some() {
        place.board()?
    } else {
        let dir = GameDir::private().context("there is no home directory to keep a game in")?;
        tell_sysop(format_args!("there is no board here, so this is your private cave, in {}", dir.path().display()));
        Board { dir, config: Config::default() }
    };
    let store = board.open(DATABASE)?;
    Ok((board.dir, store))
}

impl Changes {
    fn apply(self, settings: &mut Settings, today: NaiveDate) -> Result<(), Usage> {
        let hours = &mut settings.hours;
        hours.weekdays = self.closed_weekdays.unwrap_or(hours.weekdays);
        hours.weekends = self.closed_weekends.unwrap_or(hours.weekends);
        hours.holidays = self.closed_holidays.unwrap_or(hours.holidays);
        if self.holiday.is_some() || self.no_holiday {
            let (first_day, days) = (self.holiday_from.unwrap_or(today), self.holiday_days.unwrap_or(1));
            if (today - first_day).num_days() >= days.into() {
                return Err(Usage(format!("a holiday from {first_day} would be over already; today is {today}")));
            }
            hours.next_holiday = self.holiday.and_then(|name| Holiday::new(first_day, days.into(), &name));
        }
        settings.demo_turns = self.demo_turns.unwrap_or(settings.demo_turns);
        self.magic_word.into_iter().for_each(|word| settings.secrets.set_word(word));
        settings.secrets.number = self.magic_number.unwrap_or(settings.secrets.number);
        settings.latency = self.latency.unwrap_or(settings.latency);
        if !self.message.is_empty() {
            settings.message_of_the_day = message(&self.message.join("\n"))?;
        }
        Ok(())
    }
}

fn message(text: &str) -> Result<MessageOfTheDay, Usage> {
    let mut message = MessageOfTheDay::default();
    for (number, line) in (1..).zip(text.trim_end().lines()) {
        if message.is_full() {
            return Err(Usage(format!("--message has no room for line {number}; six full lines is the most")));
        }
        if !message.push(line) {
            return Err(Usage(format!("--message line {number} is over {} characters", MessageOfTheDay::LINE_LENGTH)));
        }
    }
    Ok(message)
}

/// The secrets stay out of this, which a nightly job may be writing to a log.
fn show(ledger: &Ledger, on_board: bool, today: NaiveDate, out: &mut dyn Write) -> anyhow::Result<()> {
    let Settings { hours, demo_turns, secrets, latency, message_of_the_day } = &*ledger.settings;
    let secret = |public| match (public, on_board) {
        (true, true) => "the public one, so no caller can pass the wizard test",
        (true, false) => "the public one",
        (false, _) => "changed",
    };
    let data_file = match ledger.cave()? {
        Some(cave) => format!("installed, with {} rooms", cave.room_count()),
        None => format!("not installed; run `wa-util cave install FILE`\n{WHERE_TO_GET_IT}"),
    };
    let holiday = hours.next_holiday.as_ref().filter(|holiday| holiday.announcement(today).is_some());
    let message = Some(message_of_the_day.text()).filter(|text| !text.is_empty());
    let rows = [
        ("Data file", data_file),
        ("Closed on weekdays", hours.weekdays.to_string()),
        ("Closed on weekends", hours.weekends.to_string()),
        ("Closed on holidays", hours.holidays.to_string()),
        ("Next holiday", holiday.map_or("none".into(), Holiday::to_string)),
        ("Demo turns", demo_turns.to_string()),
        ("Latency", format!("{latency} minutes")),
        ("Magic word", secret(secrets.word_is_public()).into()),
        ("Magic number", secret(secrets.number_is_public()).into()),
        ("Games kept", ledger.games_kept().to_string()),
        ("Message of the day", message.unwrap_or("none".into())),
    ];
    for (label, value) in rows {
        for (label, line) in std::iter::once(label).chain(std::iter::repeat("")).zip(value.lines()) {
            writeln!(out, "{label:20}{}", safe_text(line))?;
        }
    }
    if !on_board {
        writeln!(out, "\nPrivate play is never closed: the hours are for a board's callers.")?;
    }
    Ok(())
}

fn magic_number(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&number| number > 0).ok_or("a magic number is a whole number above zero")
}
