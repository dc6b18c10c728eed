//! `wa-util check`: what a door would make of the configuration and a drop file. It changes nothing.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Value, json};

use super::databases::databases;
use crate::config::{Config, Setting};
use crate::door::{Board, CALLERS_DATABASE, Clock, Gallery, Place, Usage, callers_format};
use crate::doors::DOORS;
use crate::dropfile::{self, Caller, NO_LIMIT};
use crate::line::{LineOptions, Plan, Route, SerialPort, SerialRoute};
use crate::store::{self, At};
use crate::sys;
use crate::term::{Screen, Size, TerminalKind, safe_text};

#[derive(clap::Args)]
pub struct Arguments {
    /// A drop file or a node's directory [default: DOORFILE or BBSDEV_DRP, if it is there now]
    #[arg(value_parser = sys::typed_directory())]
    dropfile: Option<PathBuf>,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    line: LineOptions,
}

struct Findings {
    board: Board,
    caller: Option<Caller>,
    plan: Plan,
    warnings: Vec<String>,
    /// Of doors that have no world yet, and may never be wanted.
    notes: Vec<String>,
    art: Vec<String>,
}

pub fn run(place: &Place, arguments: &Arguments, out: &mut dyn Write) -> anyhow::Result<()> {
    let (board, mut warnings) = place.board_and_warnings()?;
    let config = &board.config;
    let door_file = dropfile::usual_path(config, &board.dir);
    if let Some(path) = door_file.as_ref().filter(|path| arguments.dropfile.is_none() && !path.exists()) {
        let option = if config.door_file.is_some() { "DOORFILE" } else { "BBSDEV_DRP" };
        warnings.push(format!("{option} names {}, which is not there now", path.display()));
    }
    let path = arguments.dropfile.clone().or(door_file.filter(|path| path.exists()));
    let now = Clock::from_env()?.moment().to_utc();
    let caller = path.map(|path| Caller::read(&path, config, now)).transpose()?;
    let plan = Plan::choose(&arguments.line, config, caller.as_ref()).map_err(|error| Usage(error.to_string()))?;

    warnings
        .extend(caller.iter().flat_map(|caller| [caller.misfit.clone(), caller.caution.map(String::from)]).flatten());
    warnings.extend(plan.warning.clone());
    if let Route::Serial(SerialRoute { port: SerialPort::Device(device), .. }) = &plan.route {
        warnings.extend(sys::may_open_serial(device).at(device).err().map(|error| error.to_string()));
    }
    warnings.extend(file_errors(&board).map(|error| error.to_string()));
    let mut notes = Vec::new();
    for door in DOORS {
        let is_in_use = door.path(&board.dir).exists();
        if is_in_use { &mut warnings } else { &mut notes }.extend(door.check(&board));
    }
    let screens: Vec<&str> = DOORS.iter().flat_map(|door| door.art()).collect();
    let art = Gallery::survey(&board.dir, config, &screens);
    warnings.extend(art.warnings);

    let findings = Findings { board, caller, plan, warnings, notes, art: art.found };
    Ok(if arguments.json { writeln!(out, "{:#}", findings.json()) } else { findings.explain(out) }?)
}

fn file_errors(board: &Board) -> impl Iterator<Item = impl ToString> {
    let present = |name: &str| Some(board.dir.file(name)).filter(|path| path.exists());
    let folders = ["", "backups", "locks"].into_iter().filter_map(present).map(|path| store::check_access(&path));
    let formats = databases().into_iter().map(|database| (database.file(), database.format()));
    let formats = formats.chain([(CALLERS_DATABASE.into(), callers_format())]);
    let databases = formats.filter_map(move |(name, format)| {
        let path = present(&name)?;
        Some(store::check_access(&path).and_then(|()| format.check_header(&path)))
    });
    folders.chain(databases).filter_map(Result::err)
}

impl Findings {
    fn line(&self) -> String {
        format!("{}, because {}", self.plan.route, self.plan.reason)
    }

    fn json(&self) -> Value {
        let caller = self.caller.as_ref().map(|caller| {
            json!({
                "format": caller.format.to_string(),
                "name": safe_text(&caller.name),
                "alias": caller.alias.as_deref().map(safe_text),
                "node": caller.node,
                "minutes_left": caller.minutes_left(),
                "ansi": caller.ansi,
                "columns": caller.columns,
                "rows": caller.rows,
            })
        });
        let line = self.line();
        json!({"config": self.board.config.values(), "warnings": self.warnings, "notes": self.notes, "art": self.art, "line": line, "caller": caller})
    }

    fn explain(&self, out: &mut dyn Write) -> io::Result<()> {
        let config = &self.board.config;
        let mut row = |label: &str, text: &str| writeln!(out, "{label:<11}{}", text.replace(char::is_control, "?"));
        row("Board", &config.bbs_name)?;
        row("Directory", &self.board.dir.path().display().to_string())?;
        let mut changed = config.settings();
        changed.retain(|setting| setting.key != "BBSNAME" && !setting.is_default);
        changed.sort_unstable_by_key(|setting| setting.key);
        if changed.is_empty() {
            row("Options", "all at their defaults")?;
        }
        for (place, Setting { key, value, .. }) in changed.iter().enumerate() {
            row(if place == 0 { "Options" } else { "" }, &format!("{key} = {value}"))?;
        }
        match &self.caller {
            Some(caller) => {
                let alias = caller.alias.as_ref().map_or("no alias".into(), |alias| format!("alias {alias}"));
                let node = caller.node.map(|node| format!(" on node {node}")).unwrap_or_default();
                row("Caller", &safe_text(&format!("{} ({alias}){node}, from {}", caller.name, caller.format)))?;
                row("Time", &time(caller, config))?;
                row("Screen", screen(caller))?;
                row("Line", &self.line())?;
            }
            None => row("Caller", "none; name a drop file to see how its call would go")?,
        }
        self.art.iter().try_for_each(|file| row("Art", file))?;
        self.warnings.iter().try_for_each(|warning| row("Warning", warning))?;
        self.notes.iter().try_for_each(|note| row("Note", note))
    }
}

fn screen(caller: &Caller) -> &'static str {
    let mut screen = Screen::new(TerminalKind::Bbs, !caller.ansi);
    screen.resize(Size { columns: caller.columns, rows: caller.rows });
    match (caller.ansi, screen.is_small()) {
        (false, _) => "plain text: the drop file reports no ANSI",
        (true, true) => "plain text: the drop file reports a small screen",
        (true, false) => "ANSI colour",
    }
}

fn time(caller: &Caller, config: &Config) -> String {
    let minutes = caller.minutes_left();
    let allowed = config.time_allowed.as_secs() / 60;
    if caller.time_left.is_zero() {
        "none left on the board, so the caller would be turned away".into()
    } else if caller.time_left == NO_LIMIT {
        format!("no limit on the board, but TIMEALLOWED gives at most {allowed} minutes a day")
    } else if caller.time_left > config.time_allowed {
        format!("{minutes} minutes on the board, but TIMEALLOWED gives at most {allowed} a day")
    } else {
        format!("{minutes} minutes, or what is left of today's TIMEALLOWED if that is less")
    }
}
