//! Finding the directory, the configuration and the caller, and saying why not.

use std::fs;

use super::*;
use crate::support::ADVENT;

#[test]
fn files_are_found_in_any_case_and_a_directory_with_or_without_its_slash() {
    let board = Board::new();
    fs::rename(board.file("CONFIG.WA"), board.file("config.wa")).unwrap();
    let written = board.drop_file(&zed());
    let node = written.parent().unwrap().display();
    fs::rename(&written, format!("{node}/Door32.sys")).unwrap();
    for path in [format!("{node}"), format!("{node}/"), format!("{node}/door32.sys"), format!("{node}/DOOR32.SYS")] {
        let ran = Ran::from(board.command(TINYMUD).arg(path)).ok();
        assert!(ran.contains("Zed") && ran.contains("Test Board"), "{ran}");
    }
}

#[test]
fn the_game_directory_is_the_option_the_variable_or_the_current_one() {
    let (board, other) = (Board::new(), Board::empty());
    fs::write(other.file("CONFIG.WA"), "BBSNAME = Elsewhere").unwrap();
    let door = || with(board.bare_command(TINYMUD), &[board.drop_file(&zed())]);
    assert!(Ran::from(door().current_dir(other.dir())).ok().contains("Elsewhere"));
    assert!(Ran::from(door().current_dir(board.dir()).env("WA_DIR", other.dir())).ok().contains("Elsewhere"));
    assert!(Ran::from(door().env("WA_DIR", other.dir()).arg("--dir").arg(board.dir())).ok().contains("Test Board"));
    let second_config = with(board.door(TINYMUD, &zed()), &["--config".into(), other.file("CONFIG.WA")]);
    assert!(Ran::from(&mut { second_config }).ok().contains("Elsewhere"));
}

#[test]
fn doorfile_names_the_drop_file_unless_the_command_line_does() {
    let board = Board::with_config("DOORFILE = door32.sys");
    fs::copy(board.drop_file(&Caller::new("Ada")), board.file("DOOR32.SYS")).unwrap();
    assert!(Ran::from(&mut board.command(TINYMUD)).ok().contains("Ada"));
    assert!(Ran::from(&mut board.door(TINYMUD, &zed())).ok().contains("Zed"));
}

#[test]
fn with_no_board_a_door_plays_from_an_empty_home() {
    let board = Board::empty();
    let mut call = at_prompt(Session::start(board.bare_command(TINYMUD), Wire::Console));
    call.expect("You are the wizard");
    call.press("\x03");
    assert_eq!(call.exit_code(), 0);
    assert!(board.file("../.local/share/wizards-arena/mud.db").exists());
}

#[test]
fn bad_usage_exits_2_and_says_what_to_do() {
    let board = Board::new();
    let cases: [(&str, &[&str], &str); 10] = [
        (WIZARD, &[], "--local to play at the console, or --solo"),
        (TINYMUD, &["--local", "DOOR.SYS"], "cannot be used with"),
        (TINYMUD, &["--local", "--stdio"], "cannot be used with"),
        (TINYMUD, &["--stdio", "--socket", "3"], "cannot be used with"),
        (ADVENT, &["--solo"], "only wizard"),
        (TINYMUD, &["--charset", "klingon"], "must be CP437"),
        (TINYMUD, &["--port", "modem"], "must be F:n"),
        (TINYMUD, &["--connect", "99999"], "from 1 to 65535"),
        (TINYMUD, &["--name", "Zed"], "needs --local"),
        (TINYMUD, &["DOOR.SYS"], "DOOR.SYS: cannot read the drop file"),
    ];
    for (program, arguments, advice) in cases {
        let ran = Ran::from(board.command(program).args(arguments));
        assert!(ran.code == 2 && ran.stderr.contains(advice), "{arguments:?}: {ran:?}");
    }
    let ran = Ran::from(board.bare_command(TINYMUD).arg(board.drop_file(&zed())));
    assert!(ran.code == 2 && ran.stderr.contains("--dir"), "{ran:?}");
    let ran = Ran::from(board.door(TINYMUD, &zed()).env("WA_NOW", "soon"));
    assert!(ran.code == 2 && ran.stderr.contains("WA_NOW is \"soon\""), "{ran:?}");
}

#[test]
fn a_line_that_cannot_be_opened_is_named_in_the_log() {
    let board = Board::new();
    let (not_a_port, nobody) = (board.file("CONFIG.WA"), board.file("no.socket"));
    let cases = [
        (["--socket", "99"], "cannot use socket 99"),
        (["--port", not_a_port.to_str().unwrap()], "it is not a serial port"),
        (["--connect", nobody.to_str().unwrap()], "cannot use a connection to"),
    ];
    for (arguments, cause) in cases {
        let ran = Ran::from(board.door(TINYMUD, &zed()).args(arguments));
        assert!(ran.code == 1 && ran.stderr.contains(cause) && board.log().contains(cause), "{ran:?}");
    }
}

#[test]
fn a_door_that_cannot_start_tells_the_caller_in_one_line_on_any_line() {
    each(WIRES, |wire| {
        let board = Board::with_config("MONSTERSPEED = 25");
        let mut call = Session::start(board.door(TINYMUD, &zed()), wire);
        let cause = "cannot start: CONFIG.WA line 2: MONSTERSPEED is 25, but must be from 0 to 20";
        call.expect(cause);
        call.press(" ");
        assert_eq!(call.exit_code(), 2);
        assert_eq!(call.bytes().iter().filter(|byte| **byte == b'\n').count(), 1);
        assert!(board.log().starts_with("2027-01-05 12:0") && board.log().ends_with(&format!("tinymud: {cause}\n")));
    });
}

#[test]
fn debug_adds_detail_to_a_capped_log_that_holds_no_real_name_or_password() {
    let board = Board::with_config("MONSTRSPEED = 1");
    let drop_file = door_sys(&board, "COM1:", ("38400", "38400"), 900);
    let call = || Ran::from(board.command(TINYMUD).arg(&drop_file).args(["--node", "9"])).ok();
    assert!(!call().contains("Testerson"));
    assert_eq!(board.log(), "");

    board.configure("MONSTRSPEED = 1\nDEBUG = Y");
    fs::write(board.file("ERRORS.OUT"), "old\n".repeat(65_536)).unwrap();
    call();
    let log = board.log();
    assert!(
        log.contains("tinymud node 9: using stdio, because") && log.contains("the nearest is MONSTERSPEED"),
        "{log}"
    );
    assert!(
        log.len() < 1000 && !log.contains("Testerson") && !log.contains("SECRET") && board.file("ERRORS.OLD").exists()
    );
}

#[test]
fn each_door_has_an_example_in_its_help() {
    for (program, name) in [(WIZARD, "wizard"), (ADVENT, "advent"), (TINYMUD, "tinymud")] {
        let help = Ran::from(Board::empty().bare_command(program).arg("--help")).ok();
        assert!(help.contains(&format!("Example:\n  {name} --dir")), "{help}");
    }
}
