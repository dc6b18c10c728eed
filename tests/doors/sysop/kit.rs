//! setup, the samples and the sysop's manual.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use super::*;
use crate::support::{ADVENT, TINYMUD, WA_UTIL, Wire};

fn project(file: &str) -> String {
    format!("{}/{file}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn setup_names_this_installations_paths_for_every_door_and_the_night() {
    let board = Board::new();
    let game = board.dir().canonicalize().unwrap();
    for host in ["synchronet", "enigma", "wwiv", "mystic"] {
        let entries = board.util(&["setup", host]).ok();
        for path in
            [WIZARD, ADVENT, TINYMUD, WA_UTIL].map(|path| Path::new(path).canonicalize().unwrap()).iter().chain([&game])
        {
            assert!(entries.contains(path.to_str().unwrap()), "{host} lacks {path:?}:\n{entries}");
        }
    }
}

#[test]
fn talismans_wrapper_starts_the_door_even_from_an_awkward_directory() {
    let board = Board::new();
    let game = board.file("Zed's doors");
    let util = |arguments: &[&str]| {
        crate::support::Ran::from(board.bare_command(WA_UTIL).arg("--dir").arg(&game).args(arguments)).ok()
    };
    assert!(util(&["init"]).contains(r"/Zed'\''s doors' --local"));
    fs::write(game.join("wizard.sh"), util(&["setup", "talisman"])).unwrap();
    fs::create_dir_all(board.file("temp/3")).unwrap();
    fs::copy(project("samples/DOOR32.SYS"), board.file("temp/3/door32.sys")).unwrap();
    let mut wrapper = board.bare_command("sh");
    wrapper.current_dir(board.dir()).arg(game.join("wizard.sh")).arg("3");
    assert_eq!(go_down(Session::start(wrapper, Wire::Pty)).hang_up(), 0);
    assert!(util(&["player", "list"]).contains("Zed"));
}

#[test]
fn the_sample_drop_files_and_configurations_are_read_without_complaint() {
    let board = Board::new();
    for drop_file in ["DOOR.SYS", "DOOR32.SYS", "DORINFO1.DEF"] {
        let report = board.util(&["check", &project(&format!("samples/{drop_file}")), "--json"]).json();
        assert_eq!(report["caller"]["minutes_left"], 60);
        assert_eq!(report["warnings"].to_string().contains("DORINFO"), drop_file == "DORINFO1.DEF");
    }
    for (file, minutes) in [("REG.CFG", 60), ("UNREG.CFG", 10)] {
        let report = board.util(&["--config", &project(&format!("samples/{file}")), "check", "--json"]).json();
        assert!(report["config"]["TIMEALLOWED"] == minutes && report["warnings"] == serde_json::json!([]), "{report}");
    }
}

#[test]
fn by_level_gives_a_low_level_caller_the_unregistered_configuration() {
    let board = board("");
    std::os::unix::fs::symlink(WIZARD, board.file("wizard")).unwrap();
    fs::copy(project("samples/UNREG.CFG"), board.file("UNREG.CFG")).unwrap();
    let script = fs::read_to_string(project("samples/by-level.sh")).unwrap();
    fs::write(board.file("by-level.sh"), script.replace("game=/opt/arena", "game=.")).unwrap();
    let drop_file = fs::read_to_string(project("samples/DOOR32.SYS")).unwrap().replace("\n50", "\n10");
    fs::write(board.file("DOOR32.SYS"), drop_file).unwrap();
    let mut command = board.bare_command("sh");
    command.current_dir(board.dir()).args(["by-level.sh", "DOOR32.SYS"]);
    go_down(Session::start(command, Wire::Pty)).wait_for("Supporters of this board");
    assert_ne!(fs::metadata(project("samples/by-level.sh")).unwrap().permissions().mode() & 0o100, 0);
}

#[test]
fn the_sysops_papers_are_plain_ascii_and_fit() {
    for (file, columns, most_lines) in [("SYSOP.TXT", 78, 560), ("WINDOWS.TXT", 78, 100), ("FILE_ID.DIZ", 45, 10)] {
        let text = fs::read_to_string(project(file)).unwrap();
        assert!(text.lines().count() <= most_lines, "{file} is too long");
        for line in text.lines() {
            assert!(line.len() <= columns && line.chars().all(|c| (' '..='~').contains(&c)), "{file}: {line}");
        }
    }
}
