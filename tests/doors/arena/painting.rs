//! What the Arena sends to a slow line, and to a terminal that can shift its own screen.

use super::*;
use crate::support::eventually;

pub fn ring_at(board: &Board, rate: &str) -> Session {
    let drop_file = board.drop_file(&Caller::new("Zed"));
    std::fs::write(&drop_file, std::fs::read_to_string(&drop_file).unwrap().replace("38400", rate)).unwrap();
    let mut door = board.command(WIZARD);
    door.arg(drop_file);
    past_the_title(Session::start(door, Wire::Pty))
}

fn count(bytes: &[u8], code: &str) -> usize {
    bytes.windows(code.len()).filter(|sent| *sent == code.as_bytes()).count()
}

#[test]
fn a_slow_line_is_sent_only_where_the_keys_have_led() {
    let board = hall("");
    settled(&board, "ap=50");
    let mut zed = on_to_the_map(ring_at(&board, "300"));
    zed.wait_for("Q)uit");
    zed.withhold_receipts();
    let before = zed.bytes().len();
    zed.press("666666");
    let is_there = |(_, body): &(i64, Value)| body["pos"] == json!(east(6));
    eventually("six steps", || Rows::of(&board).all("creature").iter().any(is_there));
    let meanwhile = zed.bytes().split_off(before);
    assert!(count(&meanwhile, "\x1b[6n") <= 2 && meanwhile.len() < 200, "{}", meanwhile.escape_ascii());
    zed.give_receipts();
    zed.wait_for(" 44/");
    leave(zed);
}

#[test]
fn lines_are_shifted_only_once_the_terminal_has_said_that_it_can() {
    let board = hall("");
    settled(&board, "");
    let mut zed = enter(&board, "Zed");
    let mut shout = |first: usize, keys_before: &str| {
        zed.press(keys_before);
        let words = |number: usize| format!("{} is word {number}", number.to_string().repeat(30));
        for number in first..first + 4 {
            zed.press(format!("y{}\r", words(number)));
            zed.wait_for(&format!("{}\n", words(number)));
        }
        zed.bytes()
    };
    let to_a_vt100 = shout(1, "\x1b[?1;2c");
    assert_eq!(["\x1b[c", "\x1b[1M"].map(|code| count(&to_a_vt100, code)), [1, 0]);
    assert!(count(&shout(5, "\x1b[?62;22c"), "\x1b[1M") > 0);
}
