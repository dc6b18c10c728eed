//! The door: one caller's visit, on the runtime's screen and in cave.db.

mod screens;
mod seat;
mod session;

use std::fmt::Display;

use anyhow::{Context, anyhow};

use super::data::Cave;
use super::ledger::{DATA_FILE, DATABASE, DataFile, Ledger, WHERE_TO_GET_IT};
use crate::config::any_case;
use crate::door::{Call, Setting, Stop};
use crate::store::Store;
use crate::term::Charset;
use seat::Seat;
use session::Session;

const TITLE_ART: &str = "CAVETITL";
const FAREWELL_ART: &str = "CAVEBYE";
pub const ART: [&str; 2] = [TITLE_ART, FAREWELL_ART];

pub fn high_score_lines(ledger: &Ledger) -> Vec<impl Display> {
    screens::high_scores(ledger, None, false)
}

pub fn play(call: &mut Call) -> Result<(), Stop> {
    let mut store = call.open_store(DATABASE)?;
    let cave = load_cave(call, &mut store).map_err(Stop::Closed)?;
    call.autosave(&store);
    show_title(call)?;
    let seat = Seat::take(call, store)?;
    Session::open(call, seat).visit(&cave)
}

fn show_title(call: &mut Call) -> Result<(), Stop> {
    const ROWS_TO_FIRST_PROMPT: usize = 8;
    if call.show_art(TITLE_ART, ROWS_TO_FIRST_PROMPT)? {
        call.say("");
        call.say(screens::door_words());
    } else {
        if call.setting() == Setting::Board {
            call.clear();
        }
        let has_blocks = [Charset::CP437, Charset::Utf8].contains(&call.charset());
        call.say(screens::title(has_blocks && !call.is_plain() && !is_narrow(call)));
    }
    call.say("");
    Ok(())
}

fn is_narrow(call: &Call) -> bool {
    const FULL_WIDTH: usize = 76;
    call.width() < FULL_WIDTH
}

/// The installed cave, or on a first run the data file from the game directory.
fn load_cave(call: &mut Call, store: &mut Store<Ledger>) -> anyhow::Result<Cave> {
    if let Some(cave) = store.state().cave().context("the data file in cave.db must be installed again")? {
        return Ok(cave);
    }
    let in_game_dir = call.dir().file(DATA_FILE);
    let in_working_dir = (call.setting() == Setting::Private).then(|| any_case(DATA_FILE.as_ref()));
    let path =
        [Some(in_game_dir), in_working_dir].into_iter().flatten().find(|path| path.exists()).ok_or_else(|| {
            anyhow!(
                "its data file is not installed. {WHERE_TO_GET_IT} Put it in {}, or run `wa-util cave install FILE`.",
                call.dir().path().display()
            )
        })?;
    let file = DataFile::read(&path, call.config().for_text_files())?;
    store.act(|ledger| ledger.install(&file))?;
    let advice = if call.setting() == Setting::Private { Vec::new() } else { store.state().settings.advice() };
    if !call.is_sysop() {
        call.log().error(format!("installed {DATA_FILE}. {}", advice.join(". ").replace('\n', " ")));
    } else {
        call.say(format!("Installed {}, which is not needed again.\n", path.display()));
        advice.iter().for_each(|advice| call.say(format!("{advice}\n")));
    }
    Ok(file.cave)
}
