//! A game on Windows, and one that moves there. `scripts/test-under-wine.sh` runs these under Wine.

use super::*;
use crate::support::{Build, Ran, TINYMUD, WA_UTIL, WINDOWS_BOARD, Wire};

#[test]
#[ignore = "needs Wine"]
fn a_seed_gives_the_same_world_and_a_date_the_same_examination() {
    let [linux, windows] = [Build::native(), Build::windows()].map(|build| {
        let mut board = Board::new();
        board.move_to(build);
        board.util(&["init", "--seed", "1992"]).ok();
        (export(&board), board.util(&["exam", "--date", "2027-03-09", "--json"]).json())
    });
    assert_eq!(linux, windows);
}

#[test]
#[ignore = "needs Wine"]
fn a_game_moves_to_windows_and_back_with_all_that_a_killed_node_left() {
    let mut board = board("COM1 = /dev/ttyS0\nCOM2 = COM5");
    let mut worlds = Vec::new();
    for (build, alias) in [(Build::native(), "Ann"), (Build::windows(), "Bob"), (Build::native(), "Cy")] {
        board.move_to(build.clone());
        worlds.pop().inspect(|world| assert_eq!(*world, export(&board), "on {build:?}"));
        let mut mud = board.call(TINYMUD, &Caller::new(alias));
        mud.expect(alias);
        enter(&board, alias).kill();
        mud.kill();
        board.util(&["backup"]).ok();
        worlds.push(export(&board));
    }
    assert_eq!(names(&board), ["Ann", "Bob", "Cy"]);
    board.move_to(Build::windows());
    board.util(&["restore", backups(&board, "manual")[0].to_str().unwrap()]).ok();
    assert_eq!(names(&board), ["Ann"]);
    assert_eq!(board.util(&["who", "--json"]).json(), serde_json::json!([]));
    assert!(backups(&board, "damaged").is_empty(), "{}", board.log());
}

#[test]
#[ignore = "needs Wine"]
fn paths_may_have_a_drive_backslashes_and_spaces_and_text_suits_notepad() {
    let board = Board::empty();
    let game = format!(r"Z:{}\My Arena", board.dir().to_str().unwrap().replace('/', r"\"));
    let util = |arguments: &[&str]| Ran::from(board.bare_command(WA_UTIL).args(["--dir", &game]).args(arguments));
    util(&["init"]).ok();
    util(&["set", "BULLETINS", &format!(r"{game}\text files")]).ok();
    util(&[]).ok();
    assert!(board.file("My Arena/text files/SCORES.ANS").exists());
    let entries = util(&["setup", "mystic"]).ok();
    assert!(entries.contains(&format!("wizard.exe --dir \"{game}\" ")), "{entries}");

    assert!(util(&["reset", "--yes"]).ok().contains(&format!("wa-util restore \"{game}\\backups\\")));
    fs::write(board.file("My Arena/arena.db"), "garbage").unwrap();
    util(&["export"]).ok();
    let texts = ["CONFIG.WA", "ERRORS.OUT"].map(|name| fs::read_to_string(board.file("My Arena").join(name)).unwrap());
    for text in texts.iter().chain([&entries]) {
        assert!(text.contains("\r\n") && !text.replace("\r\n", "").contains('\n'), "{text:?}");
    }
}

#[test]
#[ignore = "needs Wine"]
fn a_file_that_another_program_holds_open_stops_nothing_else() {
    let mut board = board("");
    visit(&board, "Zed");
    let kept = backups(&board, "autosave").pop().unwrap();
    let mut holder = board.bare_command(WINDOWS_BOARD);
    holder.arg("--hold").args([&kept, &board.file("bulletins/SCORES.ANS")]);
    let mut holder = Session::start(holder, Wire::Pipes);
    holder.expect("Holding");

    board.set_now(TOMORROW);
    let night = board.util(&[]);
    assert!(night.stderr.contains("SCORES.ANS: another program has it open"), "{night:?}");
    assert!(day(&board) == 2 && fs::read_to_string(board.file("bulletins/SCORES.TXT")).unwrap().contains("Zed"));
    visit(&board, "Zed");
    assert!(kept.exists());
    assert_eq!(holder.hang_up(), 0);
    visit(&board, "Ann");
    assert_eq!(backups(&board, "autosave").len(), 1);
}
