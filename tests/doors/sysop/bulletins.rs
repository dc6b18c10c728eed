//! The files that the board and the web show.

use std::os::unix::fs::{MetadataExt, PermissionsExt};

use super::*;
use crate::support::{Ran, WA_UTIL};

const FILES: [&str; 9] =
    ["SCORES.ANS", "SCORES.TXT", "NEWS.ANS", "NEWS.TXT", "FAME.ANS", "FAME.TXT", "EXAM.ANS", "EXAM.TXT", "index.html"];

fn read(board: &Board, name: &str) -> String {
    String::from_utf8_lossy(&fs::read(board.file("bulletins").join(name)).unwrap()).into_owned()
}

#[test]
fn a_night_run_by_the_door_or_the_job_replaces_every_bulletin() {
    let mut board = board("");
    let inodes = |board: &Board| FILES.map(|name| board.file("bulletins").join(name).metadata().unwrap().ino());
    // Kept open, so that a new file cannot get an old one's number.
    let _old = FILES.map(|name| fs::File::open(board.file("bulletins").join(name)).unwrap());
    let before = inodes(&board);
    board.set_now(TOMORROW);
    visit(&board, "Zed");
    assert!(FILES.iter().all(|name| read(&board, name).contains("day 2 of 60")));
    assert!(inodes(&board).iter().zip(before).all(|(now, before)| *now != before), "a file was rewritten in place");
    board.set_now("2027-01-07T12:00");
    board.util(&[]).ok();
    assert!(FILES.iter().all(|name| read(&board, name).contains("day 3 of 60")));
    assert!(read(&board, "SCORES.TXT").contains("Zed") && read(&board, "NEWS.TXT").contains("Zed"));
    assert_eq!(fs::read_dir(board.file("bulletins")).unwrap().count(), FILES.len());
}

#[test]
fn bulletins_go_where_the_option_says_and_are_readable_under_any_umask() {
    let board = Board::with_config("BULLETINS = public");
    let mut command = board.bare_command("sh");
    command.args(["-c", "umask 077; exec \"$0\" scores", WA_UTIL]).env("WA_DIR", board.dir());
    assert!(Ran::from(&mut command).ok().contains("(rival)"));
    let mode = |name: &str| board.file("public").join(name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(""), FILES.map(mode)), (0o755, [0o644; 9]));
    assert!(!board.file("bulletins").exists());
    fs::rename(board.file("public/NEWS.TXT"), board.file("public/news.txt")).unwrap();
    board.util(&["scores"]).ok();
    assert!(!board.file("public/NEWS.TXT").exists());
}

#[test]
fn a_caller_can_play_though_the_bulletins_cannot_be_written() {
    let mut board = board("");
    board.configure("RIVALS = 0\nBULLETINS = CONFIG.WA/inside");
    board.set_now(TOMORROW);
    visit(&board, "Zed");
    assert!(board.log().contains("CONFIG.WA/inside"), "{}", board.log());
    board.set_now("2027-01-07T12:00");
    assert_eq!((board.util(&[]).code, day(&board)), (1, 3));
}

#[test]
fn players_text_stays_text_and_fits_the_screen() {
    let board = board("");
    visit(&board, "<b>x");
    visit(&board, "Zed");
    // Past the door's own checks, as a world from elsewhere could have it.
    let hostile = r"|04%UN@CLS@\u001b[2J\u0001r<script>&WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW";
    sql(
        &board,
        &format!(
            r#"UPDATE entities SET body = replace(body, '"name":"Zed"', '"name":"{hostile}"') WHERE kind = 'wizard';
            REPLACE INTO entities VALUES
                ('house', 999, 0, '{{"name":"{hostile}"}}'),
                ('candidate', 998, 0, '{{"name":"{hostile}"}}'),
                ('examination', 1, 0, '{{"date":"2027-01-05","scripts":[{{"candidate":998,"score":0,"passed":false,"streak":0}}],
                    "paper":{{"room":"{hostile}","task":"clear","corner":[1,1],"plan":[],"wizard":{{"pos":[1,1],"hp":1}},
                    "ap":1,"spells":[],"foes":[],"par":100,"answer":[]}}}}'),
                ('fame', 0, 0, '[{{"name":"{hostile}","season":1,"rival":true,"by_staff":true,"day":365}}]'),
                ('gazette', 0, 0, '{{"editions":[{{"stories":["{hostile} {hostile} {hostile}"]}}]}}');"#
        ),
    );
    board.util(&["scores"]).ok();
    for name in FILES {
        let text = read(&board, name);
        assert!(
            text.contains("script") && ["|04", "CLS", "%UN", "[2J", "\x01"].iter().all(|code| !text.contains(code)),
            "{name}"
        );
        assert!(!text.to_lowercase().contains("realname"), "{name}");
    }
    let page = read(&board, "index.html");
    assert!(
        page.contains("&lt;b&gt;x") && ["<b>", "<script", "http", "src=", "url("].iter().all(|bad| !page.contains(bad))
    );
    for name in &FILES[..8] {
        let bytes = fs::read(board.file("bulletins").join(name)).unwrap();
        assert!(name.ends_with(".ANS") || bytes.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\r' | b'\n')));
        let mut terminal = vt100::Parser::new(50.try_into().unwrap(), 200.try_into().unwrap(), 0);
        terminal.process(&bytes.iter().map(|&byte| if byte < 0x80 { byte } else { b'#' }).collect::<Vec<_>>());
        let screen = terminal.screen().contents();
        assert!(screen.lines().all(|line| line.len() <= 79), "{name}:\n{screen}");
    }
}

#[test]
fn moving_a_wizard_changes_no_bulletin() {
    let board = board("");
    visit(&board, "Zed");
    let publish = || {
        board.util(&["scores"]).ok();
        FILES.map(|name| read(&board, name))
    };
    let before = publish();
    sql(
        &board,
        "UPDATE entities SET body = json_set(body, '$.pos', json('[95,25]')) WHERE body ->> 'form' = 'wizard' AND kind = 'creature'",
    );
    assert_eq!(wizard(&export(&board), "Zed")["x"], 95);
    assert_eq!(publish(), before);
}

#[test]
fn a_job_that_is_killed_as_it_writes_leaves_no_draft_among_the_bulletins() {
    let board = board("");
    let listing = || fs::read_dir(board.file("bulletins")).unwrap().count();
    // An open world, so that the first large write is a bulletin's, where the limit's signal kills the job.
    let _zed = enter(&board, "Zed");
    let mut job = board.bare_command("sh");
    job.args(["-c", "ulimit -f 1; exec \"$0\" --dir \"$1\" scores", crate::support::WA_UTIL]).arg(board.dir());
    assert_eq!(crate::support::Ran::from(&mut job).code, -1);
    assert!(board.file("locks/arena.draft").exists());
    assert_eq!(listing(), FILES.len());
    board.util(&["scores"]).ok();
}
