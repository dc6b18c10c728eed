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
