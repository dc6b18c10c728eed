//! From nothing to a second day, in generated worlds with every default.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use super::*;

const STEPS: [(char, Square); 8] = [
    ('8', (0, -1)),
    ('6', (1, 0)),
    ('2', (0, 1)),
    ('4', (-1, 0)),
    ('9', (1, -1)),
    ('3', (1, 1)),
    ('1', (-1, 1)),
    ('7', (-1, -1)),
];

/// The keys that walk the one person's wizard out of the sanctuary and into the nearest rat.
fn way_to_a_fight(rows: &Rows) -> String {
    let (map, creatures) = (rows.all("map").remove(0).1, rows.all("creature"));
    let ground = |(x, y): Square| map[y as usize].as_str().unwrap().as_bytes()[x as usize];
    let occupant = |pos: Square| creatures.iter().map(|(_, body)| body).find(|body| body["pos"] == json!(pos));
    let (me, _) = rows.all("wizard").into_iter().rfind(|(_, wizard)| wizard["player"]["person"].is_object()).unwrap();
    let start: Square =
        serde_json::from_value(creatures.iter().find(|(id, _)| *id == me).unwrap().1["pos"].clone()).unwrap();
    let (mut ways, mut tried) = (VecDeque::from([(start, String::new())]), BTreeSet::new());
    loop {
        let (here, keys) = ways.pop_front().expect("no rat can be reached");
        for (key, (dx, dy)) in STEPS {
            let next = (here.0 + dx, here.1 + dy);
            match occupant(next) {
                Some(body) if body["form"]["monster"] == "cellar-rat" && ground(here) != b'_' => {
                    return format!("{keys}{key}");
                }
                None if b"._?".contains(&ground(next)) && tried.insert(next) => {
                    ways.push_back((next, format!("{keys}{key}")))
                }
                _ => {}
            }
        }
    }
}

#[track_caller]
fn pick_a_fight(call: &mut Session, rows: &Rows) {
    call.press(way_to_a_fight(rows));
    call.wait_until("a blow", |screen| screen.contains("You hit the") || screen.contains("You miss the"));
}

fn find_file(dir: &Path, name: &str) -> Option<PathBuf> {
    let mut entries = dir.read_dir().ok()?.map(|entry| entry.unwrap().path());
    entries.find_map(|path| if path.ends_with(name) { Some(path) } else { find_file(&path, name) })
}

#[test]
fn with_no_set_up_a_newcomer_plays_solo_fights_sleeps_and_comes_back_to_the_next_day() {
    let board = Board::empty();
    let start = || past_the_title(Session::start(board.bare_command(WIZARD), Wire::Console));
    let mut player = start();
    player.wait_for("name");
    player.press("Merlin");
    let mut player = on_to_the_map(player);
    player.wait_until("the first day", |screen| screen.contains("Day 1") && screen.contains("Merlin"));

    let rows = Rows::open(&find_file(board.dir().parent().unwrap(), "solo.db").unwrap());
    pick_a_fight(&mut player, &rows);
    player.press("z\r\r\r");
    player.wait_until("the second day", |screen| screen.contains("Day 2") && screen.contains("Q)uit"));
    player.press("r");
    player.wait_for("rival");
    player.press("q");
    leave(player);

    let screen = on_to_the_map(start()).screen();
    assert!(screen.contains("Day 2") && screen.contains("Merlin"), "{screen}");
}

#[test]
fn a_new_board_takes_two_callers_who_meet_and_after_the_night_shows_what_the_monsters_did() {
    let mut board = Board::empty();
    board.util(&["init", "--bbs", "My Board"]).ok();
    let door = |board: &Board| {
        let mut door = board.command(WIZARD);
        door.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/samples/DOOR.SYS"));
        door
    };
    let mut zed = Session::start(door(&board), Wire::Pty);
    zed.wait_for("My Board");
    let mut zed = past_the_title(zed);
    zed.wait_for("name");
    zed.press("Zed");
    let mut zed = on_to_the_map(zed);
    assert_ne!(zed.terminal().cell(0, 1).unwrap().bgcolor(), vt100::Color::Default);
    let mut way = way_to_a_fight(&Rows::of(&board));
    way.pop();
    zed.press(format!("tpppp od{way}"));
    leave(zed);

    let sleeper = wizard(&board, "Zed");
    let bed = (sleeper["x"].as_i64().unwrap(), sleeper["y"].as_i64().unwrap());
    let mut ada = on_to_the_map(past_the_title(Session::start(board.door(WIZARD, &Caller::new("Ada")), Wire::Pipes)));
    let arrival = wizard(&board, "Ada");
    let is_moved_to =
        |(x, y): Square| board.util(&["player", "set", "Ada", &format!("x={x}"), &format!("y={y}")]).code == 0;
    assert!(STEPS.iter().any(|(_, (dx, dy))| is_moved_to((bed.0 + dx, bed.1 + dy))));
    ada.wait_for(&format!("{} Zed", sleeper["symbol"].as_str().unwrap()));
    leave(ada);
    assert!(is_moved_to((arrival["x"].as_i64().unwrap(), arrival["y"].as_i64().unwrap())));

    board.set_now("2027-01-06T04:00");
    assert_says(&board.util(&[]).ok(), "day 2");
    let mut zed = past_the_title(Session::start(door(&board), Wire::Pty));
    zed.wait_for("While you slept");
    zed.wait_for("cellar rat");
    on_to_the_map(zed).wait_for("Day 2");
    assert_eq!(board.log(), "");
}
