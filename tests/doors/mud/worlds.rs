//! Importing and exporting.

use std::fs;

use super::{arrive, ask, quit};
use crate::support::{Board, Ran};

/// A cellar, with a wizard whose password is empty and a player whose password is not.
const CELLAR: &str = "#0\nCellar\nDamp.\n-1\n2\n-1\n-1\n-1\n\n\n\n\n1\n0\n0\n\n\
    #1\nKeeper\n\n0\n-1\n0\n-1\n-1\n\n\n\n\n1\n0\n19\n\n\
    #2\nAnn\n\n0\n-1\n0\n1\n1\n\n\n\n\n2\n77\n11\nsesame\n***END OF DUMP***\n";

fn import(board: &Board, dump: impl AsRef<[u8]>) -> Ran {
    fs::write(board.file("in.dump"), dump).unwrap();
    board.util(&["mud", "import", board.file("in.dump").to_str().unwrap()])
}

fn export(board: &Board) -> String {
    board.util(&["mud", "export", board.file("out.dump").to_str().unwrap()]).ok();
    fs::read_to_string(board.file("out.dump")).unwrap()
}

/// A dump's passwords, and its other lines.
fn split(dump: &str) -> (Vec<&str>, Vec<&str>) {
    let lines = |password: bool| dump.lines().zip(1..).filter(move |(_, at)| (at % 16 == 0) == password);
    (lines(true).map(|(line, _)| line).collect(), lines(false).map(|(line, _)| line).collect())
}

#[test]
fn an_imported_character_is_claimed_with_its_password() {
    let board = Board::new();
    import(&board, CELLAR).ok();
    let mut ann = arrive(&board, "Ann");
    ann.expect("Here you are Ann2");
    ann.expect("If Ann is yours too");
    ask(&mut ann, "connect Keeper", "cannot be claimed");
    ask(&mut ann, "connect Ann sesame", "You are now Ann.");
    ask(&mut ann, "score", "77 pennies");
    ask(&mut ann, "examine me", "Lock: !Keeper");
}

#[test]
fn passwords_are_exported_random_and_never_empty() {
    let board = Board::new();
    import(&board, CELLAR).ok();
    let (first, second) = (export(&board), export(&board));
    let ((passwords, rest), (others, same)) = (split(&first), split(&second));
    assert_eq!(rest, same);
    assert!((1..3).all(|player| passwords[player].len() >= 16 && passwords[player] != others[player]));
}

#[test]
fn a_round_trip_changes_nothing_and_callers_keep_their_characters() {
    let board = Board::new();
    let mut ann = arrive(&board, "Ann");
    ask(&mut ann, "@describe me = Tall.", "saved");
    let before = export(&board);
    import(&board, &before).ok();
    assert_eq!(split(&export(&board)).1, split(&before).1);
    ask(&mut ann, "look me", "Tall.");
    quit(ann);
    arrive(&board, "Ann").expect("Welcome back, Ann.");
}

#[test]
fn import_backs_up_first_and_sends_out_callers_whose_characters_are_gone() {
    let board = Board::new();
    let mut bob = arrive(&board, "Bob");
    let report = import(&board, CELLAR).ok();
    let backup = report.split_once(" is in ").unwrap().1.lines().next().unwrap().trim_end_matches('.');
    assert!(String::from_utf8_lossy(&fs::read(backup).unwrap()).contains("The Great Gate"));
    bob.expect("no longer in this world");
    assert_eq!(bob.hang_up(), 0);
    arrive(&board, "Bob").expect("Cellar");
}

#[test]
fn a_damaged_dump_is_refused_by_line_and_nothing_changes() {
    let board = Board::new();
    let before = export(&board);
    let latin = [b"#0\nCaf\xe9\n".as_slice(), &CELLAR.as_bytes()[10..]].concat();
    let cases = [
        (CELLAR.replace("\n77\n", "\nlots\n").into_bytes(), "line 46: the pennies of #2"),
        (CELLAR.as_bytes()[..60].to_vec(), "stops in the middle of #1"),
        (latin, "line 2: some bytes are not UTF-8 text; name the file's character set with --charset"),
        (Vec::new(), "line 1:"),
    ];
    for (dump, cause) in cases {
        let Ran { code, stderr, .. } = import(&board, dump);
        assert!(code == 1 && stderr.contains(cause) && stderr.contains("in.dump"), "{stderr}");
    }
    assert_eq!(split(&export(&board)).1, split(&before).1);
}

#[test]
fn export_will_not_overwrite_the_live_world() {
    let board = Board::new();
    assert_eq!(board.util(&["mud", "export", board.file("mud.db").to_str().unwrap()]).code, 1);
    assert!(export(&board).contains("The Great Gate"));
}
