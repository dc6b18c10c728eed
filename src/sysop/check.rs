//! `wa-util check`: what a door would make of the configuration and a drop file. It changes nothing.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::config::Config;
use crate::door::{Board, CALLERS_DATABASE, Place, Usage, callers_format};
use crate::doors::DOORS;
use crate::dropfile::Caller;
use crate::line::{LineOptions, Plan, Route};
use crate::store;
use crate::term::safe_text;

#[derive(clap::Args)]
pub struct Arguments {
    /// A drop file or a node's directory [default: DOORFILE, if it is there now]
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
}

pub fn run(place: &Place, arguments: &Arguments, out: &mut dyn Write) -> anyhow::Result<()> {
    let (board, mut warnings) = place.board_and_warnings()?;
    let config = &board.config;
    let door_file = config.door_file.as_ref().map(|path| board.dir.file(path));
    if let Some(path) = door_file.as_ref().filter(|path| arguments.dropfile.is_none() && !path.exists()) {
        warnings.push(format!("DOORFILE names {}, which is not there now", path.display()));
    }
    let path = arguments.dropfile.clone().or(door_file.filter(|path| path.exists()));
    let caller = path.map(|path| Caller::read(&path, config.charset)).transpose()?;
    let plan = Plan::choose(&arguments.line, config, caller.as_ref()).map_err(|error| Usage(error.to_string()))?;

    warnings.extend(caller.as_ref().and_then(Caller::warning).map(String::from));
    warnings.extend(plan.warning.clone());
    if let Route::Serial { device, .. } = &plan.route {
        warnings.extend(store::check_access(device).err().map(|error| error.to_string()));
    }
    warnings.extend(troubled_files(&board).map(|error| error.to_string()));

    let findings = Findings { board, caller, plan, warnings };
    Ok(if arguments.json { writeln!(out, "{:#}", findings.json()) } else { findings.explain(out) }?)
}

fn troubled_files(board: &Board) -> impl Iterator<Item = impl ToString> {
    let present = |name: &str| Some(board.dir.file(name)).filter(|path| path.exists());
    let folders = ["", "backups", "locks"].into_iter().filter_map(present).map(|path| store::check_access(&path));
    let formats = DOORS.map(|door| (door.file(), door.format()));
    let formats = formats.into_iter().chain([(CALLERS_DATABASE.into(), callers_format())]);
    let databases = formats.filter_map(move |(name, format)| {
        let path = present(&name)?;
        Some(store::check_access(&path).and_then(|()| format.check_header(&path)))
    });
    folders.chain(databases).filter_map(Result::err)
}

impl Findings {
    fn json(&self) -> Value {
        let caller = self.caller.as_ref().map(|caller| {
            json!({
                "format": caller.format.to_string(),
                "name": caller.name,
                "alias": caller.alias,
                "node": caller.node,
                "minutes_left": caller.minutes_left(),
                "ansi": caller.ansi,
            })
        });
        let line = format!("{}, because {}", self.plan.route, self.plan.reason);
        json!({"config": self.board.config.values(), "warnings": self.warnings, "line": line, "caller": caller})
    }

    fn explain(&self, out: &mut dyn Write) -> io::Result<()> {
        let config = &self.board.config;
        let mut row = |label: &str, text: &str| writeln!(out, "{label:<11}{}", text.replace(char::is_control, "?"));
        row("Board", &config.bbs_name)?;
        row("Directory", &self.board.dir.path().display().to_string())?;
        let defaults = Config::default().values();
        let mut changed = config.values();
        changed.retain(|key, value| key != "BBSNAME" && defaults.get(key) != Some(value));
        if changed.is_empty() {
            row("Options", "all at their defaults")?;
        }
        for (place, (key, value)) in changed.iter().enumerate() {
            row(if place == 0 { "Options" } else { "" }, &format!("{key} = {}", as_written(value)))?;
        }
        match &self.caller {
            Some(caller) => {
                let alias = caller.alias.as_ref().map_or("no alias".into(), |alias| format!("alias {alias}"));
                let node = caller.node.map(|node| format!(" on node {node}")).unwrap_or_default();
                row("Caller", &safe_text(&format!("{} ({alias}){node}, from {}", caller.name, caller.format)))?;
                row("Time", &time(caller, config))?;
                row("Screen", if caller.ansi { "ANSI colour" } else { "plain text: the drop file reports no ANSI" })?;
                row("Line", &format!("{}, because {}", self.plan.route, self.plan.reason))?;
            }
            None => row("Caller", "none; name a drop file to see how its call would go")?,
        }
        self.warnings.iter().try_for_each(|warning| row("Warning", warning))
    }
}

fn as_written(value: &Value) -> String {
    match value {
        Value::Bool(on) => if *on { "Y" } else { "N" }.into(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn time(caller: &Caller, config: &Config) -> String {
    let minutes = caller.minutes_left();
    if caller.time_left.is_zero() {
        "none left on the board, so the caller would be turned away".into()
    } else if caller.time_left > config.time_allowed {
        format!(
            "{minutes} minutes on the board, but TIMEALLOWED gives at most {} a day",
            config.time_allowed.as_secs() / 60
        )
    } else {
        format!("{minutes} minutes, or what is left of today's TIMEALLOWED if that is less")
    }
}
