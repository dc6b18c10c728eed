//! Turns the TOML in `doors/` into the JSON that the programs embed, so that no call pays for a TOML parser.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use serde::Deserialize;
use toml::{Spanned, Table};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Records {
    #[serde(alias = "room")]
    entry: Vec<Spanned<Table>>,
}

/// A line of JSON for each record. It has the number of the record's first line, so that a mistake can be found.
fn json_lines(toml: &str) -> Result<String, Box<dyn Error>> {
    let mut lines = vec![String::new(); toml.lines().count()];
    for record in toml::from_str::<Records>(toml)?.entry {
        lines[toml[..record.span().start].matches('\n').count()] = serde_json::to_string(record.get_ref())?;
    }
    Ok(lines.join("\n"))
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=doors");
    let out = env::var_os("OUT_DIR").ok_or("cargo gave no OUT_DIR")?;
    for file in fs::read_dir("doors/arena")?.chain(fs::read_dir("doors/mud")?) {
        let path = file?.path();
        if let Some(name) = path.file_name().filter(|_| path.extension().is_some_and(|ending| ending == "toml")) {
            let json = json_lines(&fs::read_to_string(&path)?).unwrap_or_else(|error| panic!("{path:?}: {error}"));
            fs::write(Path::new(&out).join(name).with_added_extension("jsonl"), json)?;
        }
    }
    Ok(())
}
