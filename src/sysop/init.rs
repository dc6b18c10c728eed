//! `wa-util init`: a new game directory. It overwrites nothing.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::board::Place;
use super::setup::quoted;
use crate::arena::keeper::{DATABASE, Keeper};
use crate::config::{Config, FILE_NAME, GameDir};
use crate::door::Clock;
use crate::store::At;

#[derive(clap::Args)]
pub struct Arguments {
    /// Your board's name
    #[arg(long, value_name = "NAME", default_value = "My Board")]
    bbs: String,
    /// The same seed makes the same world [default: any]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(place: &Place, arguments: &Arguments, out: &mut dyn Write) -> anyhow::Result<()> {
    let (text, now) = (Config::starter_file(&arguments.bbs)?, Clock::from_env()?.now());
    // Unlike other commands, this one never means a board that happens to lie beside the program.
    let dir = GameDir::named(place.dir.as_deref()).unwrap_or_else(|| GameDir::new("."));
    fs::create_dir_all(dir.path()).at(dir.path())?;

    let path = place.config.clone().unwrap_or_else(|| dir.file(FILE_NAME));
    let (had_config, had_world) = (path.exists(), dir.file(DATABASE).exists());
    if !had_config {
        write_new(&path, &text).at(&path)?;
    }
    let board = Place { dir: Some(dir.path().into()), config: place.config.clone() }.board()?;
    let mut keeper = Keeper::open_seeded(&board.dir, &board.config, now, arguments.seed)?;
    let notices = keeper.take_notices();
    let recovered = !notices.is_empty();
    board.report(notices);
    keeper.publish()?;

    if had_config {
        writeln!(out, "Kept {}, which names the board {}.", path.display(), board.config.bbs_name)?;
    } else {
        writeln!(out, "Wrote {}, where every option is explained.", path.display())?;
    }
    if had_world || recovered {
        writeln!(out, "Kept the world that is there; `wa-util reset` begins a new one.")?;
    } else {
        writeln!(out, "Created the arena, from seed {}.", keeper.store.state().calendar.seed)?;
    }
    let option = place.dir.as_ref().map(|dir| format!(" --dir {}", quoted(dir))).unwrap_or_default();
    // Begun as this program was, because it may not be on the PATH.
    let util = PathBuf::from(std::env::args_os().next().unwrap_or("wa-util".into()));
    let (wizard, util) = (util.with_file_name("wizard"), quoted(&util));
    writeln!(out, "\nTo play it now:       {}{option} --local", quoted(&wizard))?;
    writeln!(out, "To put it on a board: {util}{option} setup synchronet|enigma|wwiv|mystic|talisman")?;
    Ok(())
}

/// Half a file would be kept by the next attempt, so none is left.
fn write_new(path: &Path, text: &str) -> std::io::Result<()> {
    File::create_new(path)?.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(path)))
}
