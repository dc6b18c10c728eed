//! Whatever a caller's terminal sends.

use rand::{RngExt, SeedableRng};

use super::*;

#[test]
fn each_spelling_of_enter_is_one_key_even_across_writes() {
    let board = Board::new();
    let mut call = in_mud(&board, Wire::Pty);
    for (first, later) in [("\r", ""), ("\n", ""), ("\r\n", ""), ("\r\0", ""), ("\r", "\n"), ("\r", "\0")] {
        // A second Enter would take the default, and leave.
        call.press(format!("quit{first}"));
        call.expect("[Y/n]");
        call.press(format!("{later}n"));
        call.expect("No");
    }
    leave_mud(&mut call);
}

#[test]
fn a_line_is_edited_with_any_terminals_keys_and_redrawn_on_ctrl_l() {
    let board = Board::new();
    let mut call = in_mud(&board, Wire::Pty);
    call.press("say hexx\x08\x7flo\x1b[D\x1bODl\x1b[Ks\x0c");
    call.wait_for("> say hellos\n> say hellos");
    call.press("\r\x1b[A\x08\r");
    call.expect("\"hellos\"");
    call.expect("\"hello\"");
}

#[test]
fn a_pasted_megabyte_is_cut_to_a_line() {
    let board = Board::new();
    let mut call = in_mud(&board, Wire::Socket);
    call.press("x".repeat(1 << 20) + "\r");
    converse(&mut call, "still here");
    assert!(call.bytes().len() < 10_000);
}

#[test]
fn random_bytes_and_a_paste_do_no_harm() {
    each([TINYMUD, WIZARD].into_iter().zip(1..), |(door, seed)| {
        let mut luck = rand_pcg::Pcg32::seed_from_u64(seed);
        let noise = (0..1500).map(|_| luck.random());
        let keys: Vec<u8> = [&b"\r"[..], &[b'x'; 1 << 18], b"\r\r"].concat().into_iter().chain(noise).collect();
        super::output::assert_safe_for_any_board(&fed(&Board::new(), door, &keys));
    });
}

#[test]
fn in_line_mode_a_lines_end_is_no_second_key_but_still_ends_text() {
    each([zed(), Caller::plain("Zed")], |caller| {
        let board = Board::new();
        let mut call = board.call(WIZARD, &caller);
        call.wait_for("Press Enter");
        call.press("\r\nZeb\r\n\r\nt\r\nq\r\ny\r\nhello all\r\n");
        call.wait_for("Zeb: hello all");
        call.press("q\r\ny\r\n");
        assert_eq!(call.exit_code_in_haste(), 0);
        assert_eq!(board.util(&["export"]).json()["wizards"].as_array().unwrap().last().unwrap()["xp"], 800);
    });
}

#[test]
fn reports_and_padding_are_not_typed_and_7f_is_delete_beside_08() {
    let board = Board::new();
    let mut call = in_mud(&board, Wire::Pty);
    call.press("say \0Mari\x1b[M qy\x1b]10;rgb:1/2/3\x07XX\x08go\0\0ld\x1b[I\x1b[D\x1b[D\x1b[D\x1b[D\x1b[D\x7f\r");
    call.expect("\"Marigold\"");
}

#[test]
fn a_pager_takes_only_its_own_keys_and_none_that_were_typed_ahead() {
    let board = Board::new();
    std::fs::write(board.file("MUDNEWS.TXT"), "news\n".repeat(70) + "The end.").unwrap();
    let mut call = in_mud(&board, Wire::Pty);
    call.press("news\rquit\r");
    assert!(!call.expect("[Y/n]").contains("More?"));
    call.press("nnews\r");
    call.expect("More?");
    call.press("\r");
    call.expect("More?");
    call.press("q");
    call.line("");
    call.wait_for("news\n>\n>");
    call.line("news");
    call.expect("More?");
    call.press("y");
    call.expect("More?");
    call.press("n");
    call.expect(">");
    call.line("news");
    assert!(!call.expect("More?").contains("The end."));
    call.line("quit");
    call.expect("The end. > quit Leave TinyMUD?");

    let mut arena = on_map(board.call(WIZARD, &zed()));
    arena.press("ryAhead\r");
    arena.wait_for("Zed: Ahead");
}

#[test]
fn utf8_typed_on_a_cp437_line_is_questioned_once_in_any_door() {
    let board = Board::new();
    let mut mud = in_mud(&board, Wire::Pty);
    mud.line("say ├⌐");
    mud.expect("looks like UTF-8, typed on a CP437 line");
    mud.press("nsay déjà\r");
    mud.expect("Did you mean \"say déjà\"?");
    mud.press("\rsay Zoë\r");
    assert!(!mud.expect("You say, \"déjà\" > say Zoë You say, \"Zoë\"").contains("Did you"));

    let mut arena = on_map(board.call(WIZARD, &zed()));
    arena.press("yOlé\ry");
    arena.wait_for("Zed: Olé");
}

#[test]
fn a_key_that_the_line_cannot_carry_is_not_dropped_in_silence() {
    let board = Board::with_config("CHARSET = UTF-8");
    let mut call = in_mud(&board, Wire::Pty);
    call.press(b"say Zo\x89");
    call.expect("A key was dropped: this line's character set is UTF-8.");
}
