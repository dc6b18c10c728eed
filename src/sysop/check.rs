//! `wa-util check`: what a door would make of the configuration and a drop file. It changes nothing.

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use super::board::Place;
use crate::dropfile::Caller;

#[derive(clap::Args)]
pub struct Arguments {
    /// A drop file or a node's directory [default: DOORFILE, if it is there now]
    dropfile: Option<PathBuf>,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

pub fn run(place: &Place, arguments: &Arguments, out: &mut dyn Write) -> anyhow::Result<()> {
    let (board, warnings) = place.board_and_warnings()?;
    let caller = arguments.dropfile.as_ref().map(|path| Caller::read(path, board.config.charset)).transpose()?;
    let caller = caller.map(|caller| json!({"format": caller.format.to_string(), "name": caller.name}));
    Ok(writeln!(out, "{:#}", json!({"config": board.config.values(), "warnings": warnings, "caller": caller}))?)
}
