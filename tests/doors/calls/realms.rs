//! Who a caller is, when other boards and the console have callers of the same name.

use super::*;

fn of_realm(board: &Board, program: &str, realm: &str) -> Session {
    Session::start(with(board.door(program, &zed()), &["--realm", realm]), Wire::Pty)
}

fn wizards(board: &Board) -> usize {
    board.util(&["export"]).json()["wizards"].as_array().unwrap().len()
}

#[test]
fn the_same_drop_file_is_another_wizard_in_each_realm() {
    let board = Board::with_config("RIVALS = 0");
    let _at_home = on_map(board.call(WIZARD, &zed()));
    assert_eq!(on_map(of_realm(&board, WIZARD, "Night Owl")).hang_up(), 0);
    assert_eq!(wizards(&board), 2);
    assert_eq!(on_map(of_realm(&board, WIZARD, " NIGHT OWL")).hang_up(), 0);
    assert_eq!(wizards(&board), 2);
    assert_eq!(board.util(&["player", "list"]).ok().matches("of board night owl").count(), 1);
}

#[test]
fn no_realms_name_reaches_the_home_board_or_the_console_or_gives_their_powers() {
    let board = Board::new();
    let _at_home = in_mud(&board, Wire::Pty);
    let mut sysop = at_prompt(board.console(TINYMUD, &["--local", "--name", "Zed"]));
    sysop.line("@wall Order!");
    sysop.expect("proclaims");
    for (realm, name) in [("home", "Zed3"), ("console", "Zed4")] {
        let mut guest = at_prompt(of_realm(&board, TINYMUD, realm));
        guest.line("@wall Chaos!");
        guest.expect("Only a wizard");
        guest.line("say hello");
        sysop.expect(&format!("{name} says"));
    }
}

#[test]
fn a_realm_needs_a_name_and_a_caller() {
    let board = Board::new();
    for realm in ["", " ", "a\x1b[2J", &"x".repeat(65)] {
        let ran = Ran::from(board.door(WIZARD, &zed()).args(["--realm", realm]));
        assert!(ran.code == 2 && ran.stderr.contains("must be a board's name"), "{ran:?}");
    }
    let ran = Ran::from(board.command(WIZARD).args(["--local", "--realm", "owl"]));
    assert!(ran.code == 2 && ran.stderr.contains("--realm"), "{ran:?}");
}
