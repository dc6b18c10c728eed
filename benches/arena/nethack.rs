//! Debian's nethack-console, in a playground of its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::board::KEYS;
use crate::program::Program;
use crate::{Figures, IDLE, LAUNCHES, STEPS, STEPS_A_WANDER};

const HOME: &str = "/usr/lib/games/nethack";
const OPTIONS: &str =
    "role:valkyrie,race:human,gender:female,align:lawful,color,time,number_pad:1,pettype:none,!legacy,!autopickup";

pub fn measure() -> Option<Figures> {
    Path::new(HOME).join("nethack-console").exists().then(|| {
        let mut figures = Figures::default();
        for _ in 0..LAUNCHES {
            play("color", "Shall I pick", |game| figures.first_screen.add_time(game.age()));
            play(OPTIONS, "Dlvl:1", |game| figures.map_screen.add_time(game.age()));
        }
        while figures.step_bytes.0.len() < STEPS {
            play(OPTIONS, "Dlvl:1", |game| wander(game, &mut figures));
        }
        play(OPTIONS, "Dlvl:1", |game| figures.idle = game.idle(IDLE));
        figures
    })
}

fn play(options: &str, first_sight: &str, observe: impl FnOnce(&mut Program)) {
    let playground = TempDir::new().unwrap();
    std::os::unix::fs::symlink(Path::new(HOME).join("nhdat"), playground.path().join("nhdat")).unwrap();
    for file in ["perm", "record", "logfile"] {
        fs::write(playground.path().join(file), "").unwrap();
    }
    let mut command = Command::new(Path::new(HOME).join("nethack-console"));
    command.arg("-d").arg(playground.path()).args(["-u", "Bench"]).env("NETHACKOPTIONS", options);
    let mut game = Program::start(command);
    game.wait_for(first_sight);
    observe(&mut game);
    game.kill();
}

/// Steps onto whichever neighbouring ground was tried least. Only steps that moved are counted.
fn wander(game: &mut Program, figures: &mut Figures) {
    let position = |game: &Program| {
        let (row, column) = game.screen().cursor_position();
        (i64::from(column), i64::from(row))
    };
    let mut tries = BTreeMap::new();
    game.ask("\x1b");
    for _ in 0..STEPS_A_WANDER {
        let here = position(game);
        let mark = |(x, y): (i64, i64)| Some(game.screen().cell(y.try_into().ok()?, x.try_into().ok()?)?.contents());
        let neighbours = KEYS.map(|((east, south), key)| ((here.0 + east, here.1 + south), key));
        let open =
            neighbours.into_iter().filter(|&(square, _)| !matches!(mark(square), None | Some("" | " " | "|" | "-")));
        let Some((square, key)) = open.min_by_key(|(square, _)| tries.get(square).copied()) else { break };
        *tries.entry(square).or_insert(0) += 1;
        let reply = game.ask(key);
        if position(game) == square {
            figures.step_bytes.0.push(reply.bytes as f64);
            figures.step_time.add_time(reply.time);
        } else if game.shows("--More--") || game.shows("[yn") {
            return;
        }
    }
    figures.redraw_bytes.0.push(game.ask("\x12").bytes as f64);
    figures.peak_mib = figures.peak_mib.max(game.peak_mib());
}
