use std::fs;

use super::{POCKET_CAVE, SATURDAY_NOON, fetch_keys, open_cave, play, ring};
use crate::support::{ADVENT, Board, Ran, Session, WA_UTIL, Wire};

fn pocket_cave() -> String {
    fs::read_to_string(POCKET_CAVE).unwrap()
}

#[test]
fn installing_says_when_the_cave_is_closed_and_the_advice_works() {
    let board = Board::new();
    let said = board.util(&["cave", "install", POCKET_CAVE]).ok();
    assert!(said.contains("closed on weekdays from 8:00 to 18:00"), "{said}");
    let advice = said.lines().find_map(|line| line.trim().strip_prefix("wa-util ")).unwrap();
    board.util(&advice.split(' ').collect::<Vec<_>>()).ok();
    assert!(!ring(&board, "Zed").expect("Instructions?").contains("closed"));
}

#[test]
fn the_first_call_installs_a_dos_file_which_is_not_needed_again() {
    let mut board = Board::new();
    board.set_now(SATURDAY_NOON);
    fs::write(board.file("ADVENT.DAT"), format!("\u{feff}{}\x1a", pocket_cave().replace('\n', "\r\n"))).unwrap();
    fetch_keys(&board, "Zed");
    assert!(board.log().contains("--closed-weekdays never"));
    fs::remove_file(board.file("ADVENT.DAT")).unwrap();
    fetch_keys(&board, "Yve");
}

#[test]
fn a_missing_file_is_explained_to_the_sysop_alone() {
    let board = Board::new();
    assert!(board.util(&["check"]).ok().contains("advent.dat is missing"));
    let mut zed = ring(&board, "Zed");
    play(&mut zed, "Colossal Cave is closed.\n>");
    assert_eq!(zed.exit_code(), 1);
    assert!(!zed.transcript().contains('/') && board.log().contains("wa-util cave install FILE"));
    assert!(board.util(&["check", "--json"]).json()["warnings"][0].as_str().unwrap().contains("advent.dat is missing"));
    play(&mut board.console(ADVENT, &["--local"]), "IF Archive\n`adventure` package\nwa-util cave install FILE");
    assert!(!open_cave().util(&["check"]).ok().contains("advent.dat"));
    let ran = board.util(&["cave", "install", "nowhere.dat"]);
    assert!(ran.code == 1 && ran.stderr.contains("nowhere.dat") && ran.stderr.contains("IF Archive"), "{ran:?}");
}

#[test]
fn a_damaged_file_is_refused_by_line_and_the_installed_one_stays() {
    let board = open_cave();
    let damaged = board.file("damaged.dat");
    fs::write(&damaged, pocket_cave().replace("\n3\tYou are in", "\nthree\tYou are in")).unwrap();
    let ran = board.util(&["cave", "install", damaged.to_str().unwrap()]);
    assert!(ran.code == 1 && ran.stderr.contains("damaged.dat line 4: expected a number"), "{ran:?}");
    fetch_keys(&board, "Zed");
}

#[test]
fn installing_again_keeps_callers_games() {
    let board = open_cave();
    fetch_keys(&board, "Zed").hang_up();
    let reworded = board.file("reworded.dat");
    fs::write(&reworded, pocket_cave().replace("Ring of keys", "Bunch of keys")).unwrap();
    board.util(&["cave", "install", reworded.to_str().unwrap()]).ok();
    play(&mut ring(&board, "Zed"), "> inventory\nBunch of keys");
}

#[test]
fn with_no_board_the_cave_is_private_and_never_closed_and_the_public_secrets_work() {
    let board = Board::empty();
    let said = Ran::from(board.bare_command(WA_UTIL).args(["cave", "install", POCKET_CAVE])).ok();
    assert!(!said.contains("closed") && !said.contains("wizard test"), "{said}");
    let mut player = Session::start(board.bare_command(ADVENT), Wire::Console);
    play(&mut player, "Instructions?\n> no\n> magic mode");
    let challenge = super::wizardry::challenge(&mut player, "dwarf");
    player.line(Ran::from(board.bare_command(WA_UTIL).args(["cave", "frawd", &challenge])).ok().trim());
    play(&mut player, "True wizard");
}

#[test]
fn a_file_from_dos_is_read_in_the_character_set_that_is_declared_for_it() {
    let board = open_cave();
    let text = pocket_cave().replacen("stone hut", "café", 1).replace('\n', "\r") + "\x1a";
    fs::write(board.file("dos.dat"), yore::code_pages::CP850.encode(&text).unwrap()).unwrap();
    let install = |options: &[&str]| {
        board.util(&[&["cave", "install", board.file("dos.dat").to_str().unwrap()], options].concat())
    };
    let refused = install(&[]);
    assert!(
        refused.code == 1 && refused.stderr.contains("dos.dat line 2: some bytes are not UTF-8 text"),
        "{refused:?}"
    );
    install(&["--charset", "cp850"]).ok();
    play(&mut ring(&board, "Zed"), "> no\ncafé");
}
