//! `wa-util mud`: worlds in and out, wizards, and opening the door again.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use indicatif::ProgressBar;

use super::world::World;
use super::{DATABASE, TinyMud, dump, moderation, starter};
use crate::config::{Charset, Declared, Limit, read_text};
use crate::door::{Act, Board, Stored};
use crate::store::Store;
use crate::sys;

const LARGEST_DUMP: Limit = Limit::Mebibytes(512);

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Replace the world with a classic TinyMUD dump, after backing it up
    #[command(after_help = "Example:\n  wa-util mud import small.db")]
    Import {
        file: PathBuf,
        /// What the file is written in
        #[arg(long, value_name = "NAME", default_value = "UTF-8")]
        charset: Charset,
    },
    /// Write the world as a classic TinyMUD dump, with random passwords
    #[command(after_help = "Example:\n  wa-util mud export world.dump")]
    Export { file: PathBuf },
    /// Make a player a wizard
    #[command(after_help = "Example:\n  wa-util mud wizard Morgana")]
    Wizard { name: String },
    /// Let callers in again after @shutdown
    #[command(after_help = "Example:\n  wa-util mud open")]
    Open,
}

pub fn run(board: &Board, arguments: Arguments, out: &mut dyn Write) -> Result<()> {
    match arguments.command {
        Command::Import { file, charset } => import(board, &file, charset, out)?,
        Command::Export { file } => {
            let store = open(board)?;
            export(store.state(), &file).with_context(|| format!("cannot write {}", file.display()))?;
            writeln!(out, "Exported {} objects to {}.", store.state().size(), file.display())?;
        }
        Command::Wizard { name } => {
            let appoint =
                |world: &mut World| world.make_wizard(&name).ok_or_else(|| moderation::unknown_player(world, &name));
            let name = open(board)?.act(appoint)??;
            writeln!(out, "{name} is a wizard.")?;
        }
        Command::Open => {
            let was_shut = open(board)?.act(World::reopen)?;
            writeln!(out, "The MUD {}.", if was_shut { "is open again" } else { "was open already" })?;
        }
    }
    Ok(())
}

fn open(board: &Board) -> Result<Store<World>> {
    let mut store = board.open(DATABASE)?;
    store.try_act(starter::build_if_empty)??;
    Ok(store)
}

fn import(board: &Board, file: &Path, charset: Charset, out: &mut dyn Write) -> Result<()> {
    let dump = read_dump(file, charset);
    let dump = dump.map_err(|cause| anyhow!("{} {cause}; nothing was imported", file.display()))?;
    let progress = ProgressBar::new(dump.passwords.len() as u64);
    let mut world = World::from_dump(dump, || progress.inc(1))?;
    progress.finish_and_clear();

    let mut store = open(board)?;
    let objects = world.size();
    let kept = world.inherit_from(store.state());
    let backup = store.replace(world)?;
    board.record(Act::replacing(TinyMud.name(), &format!("The MUD is imported from {}.", file.display()), &backup))?;
    writeln!(out, "Imported {objects} objects. The world before it is in {}.", backup.display())?;
    writeln!(out, "Characters that stay with their callers: {kept}. The rest can be claimed with `connect NAME`.")?;
    Ok(())
}

fn read_dump(file: &Path, charset: Charset) -> Result<dump::Dump> {
    let read = read_text(file, Declared::by_flag(charset), LARGEST_DUMP)
        .map_err(|cause| anyhow!("cannot be read: {cause}"))?;
    if let Some(misfit) = read.misfit() {
        bail!(misfit);
    }
    Ok(dump::read(&read.text)?)
}

/// Classic dumps are called *.db too, so a slip of the hand could name the live world.
fn export(world: &World, file: &Path) -> Result<()> {
    if file.exists() && !file.is_file() {
        return Ok(std::fs::write(file, world.to_dump())?);
    }
    let mut start = Vec::new();
    File::open(file).and_then(|old| old.take(6).read_to_end(&mut start)).ok();
    ensure!(start != b"SQLite", "it is a game's database; choose another name");
    // Replace the file that a link points to, never the link.
    let file = file.canonicalize().or_else(|_| std::path::absolute(file))?;
    let mut draft = tempfile::NamedTempFile::new_in(file.parent().unwrap_or(&file))?;
    draft.write_all(world.to_dump().as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(&file)?;
    Ok(sys::sync_directory(&file.with_file_name(""))?)
}
