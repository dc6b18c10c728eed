//! init, check, export and map, and what all commands share.

use std::fs;
use std::process::Stdio;

use serde_json::json;

use super::*;
use crate::support::{Ran, WA_UTIL, Wire};

#[test]
fn every_command_has_an_example_in_its_help() {
    let board = Board::empty();
    let (mut unread, mut read) = (vec![Vec::<String>::new()], 0);
    while let Some(command) = unread.pop() {
        let help = Ran::from(board.bare_command(WA_UTIL).args(&command).arg("--help")).ok();
        let example = help.split_once("Example").map_or("", |(_, example)| example);
        assert!(example.contains("wa-util ") && command.iter().all(|word| example.contains(word)), "{help}");
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
        let listed = listed.map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help");
        unread.extend(listed.map(|name| [command.clone(), vec![name.into()]].concat()));
        read += 1;
    }
    assert!(read > 20, "only {read} commands were found");
}

#[test]
fn init_makes_a_board_and_never_overwrites_one() {
    let board = Board::empty();
    fs::remove_dir(board.dir()).unwrap();
    board.util(&["init", "--bbs", "Zoë's Place; #1"]).ok();
    let check = board.util(&["check", "--json"]).json();
    assert_eq!((&check["config"]["BBSNAME"], &check["warnings"]), (&json!("Zoë's Place; #1"), &json!([])));

    fs::rename(board.file("CONFIG.WA"), board.file("config.wa")).unwrap();
    let before = (fs::read(board.file("config.wa")).unwrap(), export(&board));
    assert!(board.util(&["init", "--bbs", "Other", "--seed", "1"]).ok().contains("Kept"));
    assert_eq!((fs::read(board.file("config.wa")).unwrap(), export(&board)), before);
    assert!(!board.file("CONFIG.WA").exists());
}

#[test]
fn a_seed_decides_the_world() {
    let world = |seed| {
        let board = Board::empty();
        board.util(&["init", "--seed", seed]).ok();
        export(&board)
    };
    let first = world("7");
    assert_eq!(first, world("7"));
    assert_ne!(first["map"], world("8")["map"]);
}

#[test]
fn export_has_the_promised_fields_and_no_real_name() {
    let board = board("");
    visit(&board, "Zed");
    let world = export(&board);
    let zed = wizard(&world, "Zed");
    assert_eq!(
        [&world["day"], &zed["rival"], &zed["alive"], &zed["xp"]],
        [&json!(1), &json!(false), &json!(true), &json!(800)]
    );
    assert!(["x", "y", "physique", "agility", "intellect", "hp", "ap"].iter().all(|field| zed[field].is_u64()));
    assert!(world["monsters"][0]["kind"].is_string() && world["monsters"][0]["x"].is_u64());
    assert!(world["items"][0]["kind"].is_string());
    assert!(!world.to_string().to_lowercase().contains("realname"));
}

#[test]
fn check_shows_options_as_they_are_written() {
    let lines = "IDLETIME = 90s\nPROXY = ::1, 10.0.0.1\nTELNET = N";
    let prose = Board::with_config(lines).util(&["check"]).ok();
    assert!(lines.lines().all(|line| prose.contains(line)), "{prose}");
}

#[test]
fn check_explains_a_call_and_changes_nothing() {
    let board = Board::with_config("TIMEALLOWED = 10\nAPMULTT = 3");
    let drop_file = board.drop_file(&Caller::new("Zed"));
    let drop_file = drop_file.to_str().unwrap();
    let report = board.util(&["check", drop_file, "--json"]).json();
    let name = Caller::new("Zed").real_name;
    assert_eq!(
        report["caller"],
        json!({"format": "DOOR32.SYS", "name": name, "alias": "Zed", "node": 1, "minutes_left": 45, "ansi": true,
               "columns": null, "rows": null})
    );
    assert_eq!((&report["config"]["APDIV"], &report["config"]["AUTOSAVE"]), (&json!(2), &json!(true)));
    assert!(report["line"].as_str().unwrap().starts_with("stdio, because"));
    assert!(report["warnings"][0].as_str().unwrap().contains("APMULTT"));

    let prose = board.util(&["check", drop_file, "--port", "/dev/no-such-modem"]).ok();
    for expected in ["TIMEALLOWED = 10", "at most 10 a day", "serial port /dev/no-such-modem", "No such file"] {
        assert!(prose.contains(expected), "{prose}");
    }
    assert_eq!(fs::read_dir(board.dir()).unwrap().count(), 1);
}

#[test]
fn bad_usage_configuration_and_drop_files_exit_2_and_name_the_cause() {
    let board = Board::new();
    let refused = |ran: Ran, cause: &str| assert!(ran.code == 2 && ran.stderr.contains(cause), "{ran:?}");
    refused(Ran::from(&mut board.bare_command(WA_UTIL)), "wa-util init");
    refused(board.util(&["frobnicate"]), "frobnicate");
    refused(board.util(&["--wait", "5", "export"]), "--wait");
    refused(board.util(&["check", "nowhere/DOOR.SYS"]), "nowhere/DOOR.SYS");
    refused(board.util(&["init", "--bbs", "two\nlines"]), "one line");
    refused(Ran::from(board.command(WA_UTIL).env("WA_NOW", "teatime")), "WA_NOW");
    board.configure("MONSTERSPEED = 25");
    refused(board.util(&[]), "line 2: MONSTERSPEED");
    assert!(!board.file("arena.db").exists());
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let board = board("");
    let output = board.command(WA_UTIL).arg("map").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn the_map_shows_every_square_and_has_colour_on_a_terminal() {
    let board = board("");
    visit(&board, "Zed");
    let zed = wizard(&export(&board), "Zed");
    let [x, y] = ["x", "y"].map(|axis| zed[axis].as_u64().unwrap() as usize);
    let map = board.util(&["map"]).ok();
    let rows: Vec<Vec<char>> = map.lines().skip(1).take(50).map(|row| row.chars().skip(3).collect()).collect();
    assert!(rows.iter().all(|row| row.len() == 200) && !map.contains('\x1b'));
    assert_eq!(String::from_iter(&rows[y][2 * x..][..2]), zed["symbol"]);

    let mut command = board.command(WA_UTIL);
    command.arg("map").env_remove("NO_COLOR");
    let mut console = Session::start(command, Wire::Console);
    let screen = console.wait_for(&format!("x={x:<2} y={y}"));
    assert!(console.bytes().windows(3).any(|code| code == b"41m"));
    assert!(screen.lines().take(20).all(|row| row.trim_start().starts_with(char::is_numeric)), "it wrapped:\n{screen}");
}
