//! Starting, the night, and stopping.

use std::os::unix::fs::PermissionsExt;

use rustix::process::{Pid, Signal, kill_process};

use super::serving::WA_SERVER;
use super::web::{Page, join};
use super::*;
use crate::support::Ran;

fn is_running(door: &Pid) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{}/status", door.as_raw_nonzero()));
    status.is_ok_and(|status| !status.contains("zombie"))
}

#[test]
fn with_no_game_it_makes_one_and_says_how_to_call() {
    let board = Board::empty();
    let mut command = board.bare_command(WA_SERVER);
    command.args(["--web", "0"]);
    let server = Server::run(command, 1);
    assert!(server.address(Way::Web).ip().is_loopback());
    assert_eq!(server.get("/health").send().status, 200);
    Page::open(&server, "door=wizard", &join(&server, "Zed")).expect(AT_THE_MAP);
    assert_says(&server.journal(), &format!("http://{}/", server.address(Way::Web)));
    assert_says(&server.journal(), "To let friends in");
    let accounts = board.dir().with_file_name(".local/share/wizards-arena/server/server.db");
    assert_eq!(accounts.metadata().unwrap().permissions().mode() & 0o077, 0);
}

#[test]
fn config_wa_says_where_to_listen_and_a_port_in_use_is_named() {
    let board = Board::with_config("TELNET = N\nSSH = N\nWEB = N\nRLOGIN = 127.0.0.1:0");
    let taken = Server::run(board.command(WA_SERVER), 1);
    let address = taken.address(Way::Rlogin).to_string();
    let ran = Ran::from(board.command(WA_SERVER).args(["--telnet", "0", "--web", &address]));
    assert_eq!((ran.code, &*ran.stdout), (1, ""));
    assert_says(&ran.stderr, &format!("cannot listen for web on {address}"));
    assert_says(&ran.stderr, "in use");
    for arguments in [["--ssh", "everywhere"], ["--rlogin", "N"]] {
        assert_eq!(Ran::from(board.command(WA_SERVER).args(arguments)).code, 2);
    }
}

#[test]
fn it_runs_a_night_that_is_due_with_nobody_calling() {
    let mut board = hall("");
    let day = |board: &Board| board.util(&["export"]).json()["day"].as_u64().unwrap();
    let first = day(&board);
    board.set_now("2027-01-06T12:00");
    let _server = Server::start(&board, &[Way::Web]);
    eventually("the night", || day(&board) == first + 1);
}

#[test]
fn sigterm_tells_the_callers_and_sigkill_leaves_no_door() {
    for signal in [Signal::TERM, Signal::KILL] {
        let board = hall("");
        let mut server = Server::start(&board, &[Way::Telnet, Way::Web]);
        let mut playing = into_the_arena(sign_up(server.telnet(), "Zed"));
        let mut signing_in = server.telnet();
        signing_in.expect("Name:");
        let mut page = Page::open(&server, "door=wizard", &join(&server, "Ann"));
        page.expect(AT_THE_MAP);
        take_a_step(&board, &mut playing, "Zed");
        let doors = server.doors();
        assert_eq!(doors.len(), 2);

        let code = server.end_with(signal);
        if signal == Signal::TERM {
            assert_eq!(code, Some(0));
            playing.expect("The server is closing.");
            signing_in.expect("The server is closing.");
            assert_eq!(page.ending(), Some(1012));
        }
        eventually("the doors to close", || !doors.iter().any(is_running));
        assert_eq!((who(&board).len(), &wizard(&board, "Zed")["x"]), (0, &(HALL.0 + 1).into()));
    }
}

#[test]
fn a_door_that_dies_ends_one_visit() {
    let board = hall("");
    let server = Server::start(&board, &[Way::Telnet]);
    let mut call = into_the_arena(sign_up(server.telnet(), "Zed"));
    kill_process(server.doors()[0], Signal::KILL).unwrap();
    call.expect("The door closed unexpectedly.");
    call.press(" ");
    call.expect(LOBBY);
    take_a_step(&board, &mut into_the_arena(call), "Zed");
}

#[test]
fn a_backup_from_before_the_server_had_keys_leaves_it_the_same_server() {
    let board = Board::new();
    board.util(&["board", "add", "DEN"]).ok();
    board.util(&["backup"]).ok();
    let fingerprints = || {
        let server = Server::start(&board, &[Way::Ssh]);
        server.wait_to_note("ssh-rsa SHA256:");
        Vec::from_iter(server.journal().split_whitespace().filter(|word| word.starts_with("SHA256:")).map(String::from))
    };
    let first = fingerprints();
    let backups = board.util(&["backup", "--list"]).ok();
    let early = backups.split_whitespace().find(|word| word.contains("server-") && word.contains("manual")).unwrap();
    board.util(&["restore", early]).ok();
    assert_eq!(fingerprints(), first);
}

#[test]
fn the_accounts_are_backed_up_and_come_back_when_their_file_is_lost() {
    let board = Board::new();
    let server = Server::start(&board, &[Way::Telnet]);
    sign_up(server.telnet(), "Zed");
    board.util(&["backup"]).ok();
    drop(server);
    for file in ["server.db", "server.db-wal", "server.db-shm"] {
        let _ = std::fs::remove_file(board.file(file));
    }
    sign_in(Server::start(&board, &[Way::Telnet]).telnet(), "Zed");
    let backups = board.file("backups").read_dir().unwrap().map(Result::unwrap);
    let own: Vec<_> = backups.filter(|file| file.file_name().to_string_lossy().starts_with("server")).collect();
    assert!(!own.is_empty() && own.iter().all(|file| file.metadata().unwrap().permissions().mode() & 0o077 == 0));
}
