//! Rankings, news, the Hall of Fame and the Examination, as files for the board and for the web.

mod digest;
mod html;
mod screens;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::{Path, PathBuf};

use chrono::NaiveDate;

use super::world::World;
use crate::config::{Charset, Config, GameDir, any_case};
use crate::store::{self, At, Publisher};
use crate::sys;
use crate::term::Encoder;
use digest::Digest;
use screens::{Medium, SCREENS};

/// Replaces every bulletin, and returns their directory.
pub fn publish(
    world: &World,
    today: NaiveDate,
    publisher: &Publisher,
    dir: &GameDir,
    config: &Config,
) -> store::Result<PathBuf> {
    let folder = dir.file(config.bulletins.as_deref().unwrap_or(Path::new("bulletins")));
    if !folder.is_dir() {
        fs::create_dir_all(&folder).and_then(|()| sys::make_public(&folder)).at(&folder)?;
    }
    let write = |name: &str, bytes: &[u8]| publisher.replace(&any_case(&folder.join(name)), bytes);
    let encode = |text: String, usual| Encoder::for_bulletin(config.charset.unwrap_or(usual)).encode(&text);
    let digest = Digest::of(world, config).with_examinations(world, today);
    for (name, draw) in SCREENS {
        write(&format!("{name}.ANS"), &encode(draw(&digest, Medium::Ansi).to_ansi_bbs(), Charset::CP437))?;
        write(&format!("{name}.TXT"), &encode(plain(&digest, draw, "\r\n"), Charset::Ascii))?;
    }
    write("index.html", html::Page(&digest).to_string().as_bytes())?;
    Ok(folder)
}

/// The web page's `<main>` element, for a page that is styled by [`crate::term::PAGE_STYLE`].
#[cfg(any(test, feature = "server"))]
pub fn standings(world: &World, config: &Config, today: NaiveDate) -> String {
    let digest = Digest::of(world, config).with_examinations(world, today);
    html::Standings { digest: &digest, has_dateline: true }.to_string()
}

/// The rankings as plain text.
pub fn rankings(world: &World, config: &Config) -> String {
    plain(&Digest::of(world, config), screens::scores, "\n")
}

fn plain(digest: &Digest, draw: screens::Draw, line_end: &str) -> String {
    draw(digest, Medium::Plain).to_string().lines().flat_map(|line| [line.trim_end(), line_end]).collect()
}
