//! Character sets, colours, and the bytes that boards mishandle.

use vt100::Color;

use super::*;

#[track_caller]
pub fn assert_safe_for_any_board(bytes: &[u8]) {
    assert!(!bytes.contains(&0xFF) && !bytes.contains(&b'\t') && !bytes.contains(&0));
    assert!(bytes.windows(2).all(|pair| pair[1] != b'\n' || pair[0] == b'\r'));
    for sequence in bytes.split(|byte| *byte == 0x1B).skip(1) {
        let command = sequence.iter().skip(1).find(|byte| !byte.is_ascii_digit() && **byte != b';');
        assert!(sequence[0] == b'[' && b"ABCDHJKcmn".contains(command.unwrap()), "{}", sequence.escape_ascii());
    }
}

fn contains(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

#[test]
fn callers_get_cp437_and_the_console_gets_the_same_picture_in_utf8() {
    let board = Board::new();
    let (caller, sysop) = (in_mud(&board, Wire::Pipes), at_prompt(board.console(TINYMUD, &["--local"])));
    assert!(caller.bytes().contains(&0xDB) && String::from_utf8(sysop.bytes()).unwrap().contains('█'));
    assert!(caller.screen().lines().take(3).eq(sysop.screen().lines().take(3)));
    assert_safe_for_any_board(&caller.bytes());
}

#[test]
fn charset_sets_the_bytes_both_ways_and_the_command_line_overrides_it() {
    let cases = [
        ("CHARSET = IBM866", &[][..], &b"\x86\xff!"[..], &b"\x86 !"[..]),
        ("CHARSET = latin1", &[], b"\xe9\xff!", b"\xe9y!"),
        ("CHARSET = ASCII", &[], b"a\xe9b", b"ab"),
        ("CHARSET = UTF-8", &[], "Жé".as_bytes(), "Жé".as_bytes()),
        ("CHARSET = ASCII", &["--charset", "utf8"], "Ж".as_bytes(), "Ж".as_bytes()),
    ];
    each(cases, |(config, arguments, typed, heard)| {
        let board = Board::with_config(config);
        let mut call = at_prompt(Session::start(with(board.door(TINYMUD, &zed()), arguments), Wire::Pty));
        call.press([b"say <", typed, b"\r"].concat());
        leave_mud(&mut call);
        assert!(contains(&call.bytes(), &[b"<", heard].concat()), "{config}: {}", call.bytes().escape_ascii());
        assert_eq!(call.bytes().is_ascii(), heard.is_ascii());
        assert_safe_for_any_board(&call.bytes());
    });
}

#[test]
fn plain_mode_sends_no_escape_code_and_fits_40_columns() {
    each([(Caller::plain("Zed"), &[][..]), (zed(), &["--plain"])], |(caller, arguments)| {
        let board = Board::new();
        let mut call = at_prompt(Session::start(with(board.door(TINYMUD, &caller), arguments), Wire::Pty));
        converse(&mut call, "a sentence that is a good deal longer than forty columns");
        leave_mud(&mut call);
        let bytes = call.bytes();
        assert!(!bytes.contains(&0x1B) && bytes.split(|byte| b"\r\n".contains(byte)).all(|row| row.len() < 40));
    });
}

#[test]
fn a_callers_terminal_settings_are_theirs_and_are_remembered() {
    let mut board = Board::new();
    let mut call = in_mud(&board, Wire::Pty);
    call.press("terminal\ronone\rkoi8-r\r");
    call.expect("It must be CP437");
    call.expect("ANSI colour, in KOI8-R");
    call.press("7p\r");
    call.expect("plain text, in ASCII");
    leave_mud(&mut call);

    board.set_now("2027-03-01T12:00");
    let mut other = at_prompt(board.call(TINYMUD, &Caller::new("Ada")));
    assert!(other.bytes().contains(&0x1B) && !other.bytes().is_ascii());
    leave_mud(&mut other);
    let mut again = in_mud(&board, Wire::Pty);
    assert!(!again.bytes().contains(&0x1B));
    again.line("terminal");
    again.expect("plain text, in ASCII");
    again.press("ab");
    again.expect("ANSI colour, in CP437");
}

#[test]
fn remotecolor_and_localcolor_are_left_set() {
    let board = Board::with_config("REMOTECOLOR = HIGREEN\nLOCALCOLOR = brown");
    let sysop = at_prompt(board.console(TINYMUD, &["--local"]));
    for (mut call, ink) in [(in_mud(&board, Wire::Pty), (Color::Idx(2), true)), (sysop, (Color::Idx(3), false))] {
        leave_mud(&mut call);
        assert_eq!((call.terminal().fgcolor(), call.terminal().bold()), ink);
    }
}

#[test]
fn no_stand_in_spells_a_code_on_a_line_or_in_a_bulletin() {
    let board = Board::new();
    let mut reader = on_map(Session::start(with(board.door(WIZARD, &zed()), &["--charset", "ascii"]), Wire::Pty));
    let mut writer =
        Session::start(with(board.door(WIZARD, &Caller::new("Ann")), &["--charset", "utf8"]), Wire::Console);
    writer.press("\r│04 ▒ÜN @ÇLS@ 5%UN\r\r");
    reader.wait_for("!04 /UN *CLS@ 5%UN has come online");
    writer.wait_for("Q)uit");
    writer.press("ya|b, 50% or @Zed\r");
    reader.wait_for("5%UN: a|b, 50% or @Zed");
    board.util(&["scores"]).ok();
    let scores = std::fs::read_to_string(board.file("bulletins/SCORES.TXT")).unwrap();
    assert!(scores.contains("!04 /UN *CLS@ 5/UN"), "{scores}");
}

#[test]
fn a_farewell_stays_until_it_has_been_read_or_a_key_is_pressed() {
    each([(WIZARD, "qy", "Call tomorrow"), (TINYMUD, "QUIT\r", "Call again")], |(door, keys, farewell)| {
        let board = Board::new();
        let call = board.call(door, &zed());
        let mut call = if door == WIZARD { on_map(call) } else { at_prompt(call) };
        let asked = std::time::Instant::now();
        call.press(keys);
        assert_eq!(call.exit_code(), 0);
        assert!(asked.elapsed().as_secs() >= 3 && call.screen().contains(farewell));
    });
}

#[test]
fn a_garbled_name_or_setting_is_logged_and_checked_by_file_line_and_option() {
    let board = Board::new();
    std::fs::write(board.file("CONFIG.WA"), b"BBSNAME = Caf\x82").unwrap();
    std::fs::write(board.file("MUDNEWS.TXT"), b"Open late.\r\nTh\x82 at four.\r\n\x1aSAUCE00\xff").unwrap();
    let zoe = Caller::new("Zoë");
    let mut call = at_prompt(board.call(TINYMUD, &zoe));
    call.line("news");
    assert!(!call.expect("at four. >").contains("Zo"));
    let checked = board.util(&["check", board.drop_file(&zoe).to_str().unwrap()]).ok();
    for (place, option) in [
        ("CONFIG.WA line 1", "FILECHARSET"),
        ("MUDNEWS.TXT line 2", "FILECHARSET"),
        ("DOOR32.SYS line 7", "DROPCHARSET"),
    ] {
        for said in [board.log(), checked.clone()] {
            assert!(said.lines().any(|line| line.contains(place) && line.contains(option)), "{said}");
        }
    }

    std::fs::write(board.file("CONFIG.WA"), b"BBSNAME = Caf\x82\nFILECHARSET = CP850\nDROPCHARSET = UTF-8").unwrap();
    let log = board.log();
    let mut call = at_prompt(board.call(TINYMUD, &Caller::new("|04Chloë")));
    call.line("news");
    let seen = call.expect("Thé at four. >");
    assert!(seen.contains("Café") && seen.contains("Here you are Chloe.") && board.log() == log, "{seen}");
}
