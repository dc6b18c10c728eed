//! An idle caller is woken by what the others do.

use rustix::process::Signal;

use super::*;
use crate::support::eventually;

#[test]
fn a_stopped_or_killed_node_keeps_nobody_from_hearing() {
    let board = Board::new();
    let [mut ann, mut bob, mut stopped, mut killed] =
        ["Ann", "Bob", "Cat", "Dan"].map(|alias| at_prompt(board.call(TINYMUD, &Caller::new(alias))));
    let bells = || std::fs::read_dir(board.file("locks/mud.bells")).unwrap().count();
    eventually("a bell for each node", || bells() == 4);
    converse(&mut stopped, "back soon");
    stopped.signal(Signal::STOP);
    killed.kill();
    converse(&mut ann, "anyone there");
    bob.expect("anyone there");
    assert_eq!(bells(), 3);
    stopped.signal(Signal::CONT);
    stopped.expect("anyone there");
    leave_mud(&mut ann);
    assert_eq!(bells(), 2);
}
