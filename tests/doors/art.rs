//! The sysop's own screens, in `art/`.

use std::fs;

use vt100::Color;

use crate::arena::{on_to_the_map, past_the_title};
use crate::support::{ADVENT, Board, Caller, Ends, POCKET_CAVE, Pty, Session, TINYMUD, WIZARD};

const BUILT_IN: &str = "Fight by day";

/// A frame 80 columns wide on bright blue, as an editor saves it: no line ends, iCE colours and a SAUCE record.
fn picture(words: &str, rows: u16) -> Vec<u8> {
    let row = |number| [b"\xdb", format!("{:78}", format!("{words} {number}.")).as_bytes(), b"\xb1"].concat();
    let mut record = format!("\x1a{:94}\x01\x01", "SAUCE00Secret title").into_bytes();
    record.extend([80, rows, 0, 0].map(u16::to_le_bytes).concat());
    record.extend([0, 1]);
    record.resize(129, 0);
    [b"\x1b[=7h\x1b[MFCDE\x0e\x1b[0;1;5;33;44m".into(), (1..=rows).flat_map(row).collect(), record].concat()
}

fn board_with(files: &[(&str, &[u8])]) -> Board {
    let board = Board::with_config("RIVALS = 0");
    fs::create_dir(board.file("art")).unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(board.file("art").join(name), bytes).unwrap());
    board
}

#[test]
fn a_title_has_all_80_columns_and_a_tall_farewell_is_paged() {
    let board = board_with(&[("title.Ans", &picture("Welcome", 23)), ("FAREWELL.ANS", &picture("Bye", 30))]);
    let mut zed = board.call(WIZARD, &Caller::new("Zed"));
    let screen = zed.wait_for("Test Board: Press Enter");
    for (row, number) in screen.lines().zip(1..=23) {
        assert!(row.starts_with(&format!("█Welcome {number}.█")) && row.chars().nth(79) == Some('▒'), "{screen}");
    }
    let sent = String::from_utf8_lossy(&zed.bytes()).into_owned();
    assert!(["Secret", "CDE", "\x0e", "=7", "[5m", "[5;", ";5"].iter().all(|part| !sent.contains(part)), "{sent}");

    let mut zed = on_to_the_map(past_the_title(zed));
    zed.press(" qy");
    assert!(zed.wait_for("Press Enter for more").starts_with("█Bye 1."));
    zed.press("\r");
    assert!(zed.wait_for("Press Enter to go on").contains("Bye 30."));
    zed.press("\r");
    zed.wait_for("Call tomorrow");
    assert_eq!(zed.exit_code_in_haste(), 0);
    assert_eq!(board.log(), "");
}

#[test]
fn a_console_has_bright_paper_and_is_left_without_it() {
    let board = board_with(&[("TITLE.ANS", &picture("Welcome", 2))]);
    let mut sysop = board.console(WIZARD, &["--local"]);
    sysop.wait_for("Press Enter");
    let papers = [(1, 79), (2, 0)].map(|(row, column)| sysop.terminal().cell(row, column).unwrap().bgcolor());
    assert_eq!(papers, [Color::Idx(12), Color::Idx(0)]);
}

#[test]
fn plain_and_narrow_screens_get_the_text_form_or_else_the_built_in_one() {
    let board = board_with(&[("TITLE.ANS", &picture("Welcome", 2))]);
    let narrow = || {
        let (mut door, pty) = (board.door(WIZARD, &Caller::new("Yve")), Pty::open(72, 20));
        pty.attach(&mut door);
        Session::on(door, false, || Ends::both(pty.master))
    };
    narrow().wait_for(BUILT_IN);
    board.call(WIZARD, &Caller::plain("Zed")).expect(BUILT_IN);
    board.configure("FILECHARSET = CP437");
    fs::write(board.file("art/title.txt"), b"Caf\x82\t|04\x1b[2Jof the dead\r\n\x1ajunk").unwrap();
    let mut zed = board.call(WIZARD, &Caller::plain("Zed"));
    assert_eq!(zed.wait_for("Press Enter").trim(), "Café    of the dead\nTest Board: Press Enter to go down.");
    assert!(!zed.bytes().contains(&0x1b));
    narrow().wait_for("of the dead");
}

#[test]
fn a_bad_file_is_named_and_the_built_in_screen_is_shown() {
    let board = board_with(&[
        ("TITLE.ANS", &[1, 0, 200].repeat(50)),
        ("TITLE.TXT", b"Hello"),
        ("NEWS.ANS", b""),
        ("FAME.TXT", b"Caf\x82"),
        ("EXAM.ANS", &vec![b' '; (1 << 20) + 1]),
        ("TITEL.ANS", b"x"),
        ("MUDBYE.ANS", &picture("Bye", 25)),
    ]);
    fs::create_dir(board.file("art/SCORES.ANS")).unwrap();
    board.call(WIZARD, &Caller::new("Zed")).wait_for(BUILT_IN);
    board.util(&["scores"]).ok();
    let checked = board.util(&["check"]).ok();
    for fault in [
        "art/TITLE.ANS is not shown: it is a binary file",
        "art/NEWS.ANS is not shown: it shows nothing",
        "art/FAME.TXT is not shown: line 1: some bytes are not UTF-8",
        "art/EXAM.ANS is not shown: it is larger than the limit of 1 MiB",
        "art/SCORES.ANS is not shown: it is not an ordinary file",
    ] {
        assert!(board.log().contains(fault) && checked.contains(fault), "{fault}\n{}{checked}", board.log());
    }
    assert!(checked.contains("art/TITEL.ANS is not shown: no screen has that name; they are TITLE,"), "{checked}");
    assert!(checked.contains("art/MUDBYE.ANS, 80 columns by 25 rows, of which 23 fit a screen"), "{checked}");
}

#[test]
fn a_bulletin_has_its_own_header_or_the_shared_one() {
    let board =
        board_with(&[("HEADER.ANS", &picture("All", 2)), ("news.ans", b"Extra @CLS@"), ("HEADER.TXT", b"<Our> board")]);
    board.util(&["scores"]).ok();
    let shown = |name: &str| {
        let mut terminal = vt100::Parser::new(40.try_into().unwrap(), 80.try_into().unwrap(), 0);
        terminal
            .process(yore::code_pages::CP437.decode(&fs::read(board.file("bulletins").join(name)).unwrap()).as_bytes());
        terminal.screen().rows(0, 80).map(|row| row.trim().to_owned()).collect::<Vec<_>>()
    };
    let fame = shown("FAME.ANS");
    assert!(fame[1].starts_with("█All 2.") && fame[1].ends_with('▒'), "{fame:?}");
    assert_eq!(fame[2..4], ["", "H A L L   O F   F A M E"]);
    let news = shown("NEWS.ANS");
    assert!(news[0] == "Extra *CLS@" && news[2].starts_with("Test Board"), "{news:?}");
    assert_eq!(shown("FAME.TXT")[..3], ["<Our> board", "", "H A L L   O F   F A M E"]);
    assert!(fs::read_to_string(board.file("bulletins/index.html")).unwrap().contains("<pre>\n&lt;Our&gt; board</pre>"));
}

#[test]
fn the_other_doors_wait_only_after_art_that_would_scroll_away() {
    let mut board = board_with(&[
        ("CAVETITL.ANS", b"Our cave"),
        ("CAVEBYE.ANS", b"Mind your head"),
        ("MUDTITLE.ANS", &picture("Mud", 20)),
        ("MUDBYE.ANS", b"Wipe your feet"),
    ]);
    board.set_now("2027-01-09T12:00");
    board.util(&["cave", "install", POCKET_CAVE]).ok();
    let mut zed = board.call(ADVENT, &Caller::new("Zed"));
    assert!(zed.wait_for("Instructions?").starts_with("Our cave\n\nTOP scores"));
    zed.line("quit");
    zed.wait_for("Mind your head");

    let mut zed = board.call(TINYMUD, &Caller::new("Zed"));
    assert!(zed.wait_for("Press Enter to go on").starts_with("█Mud 1."));
    zed.line("QUIT");
    assert!(zed.wait_for("fall asleep").starts_with("Wipe your feet"));
}
