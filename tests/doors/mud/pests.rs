//! A pest, the players who protect themselves, and the sysop who steps in.

use super::{arrive, ask, quit};
use crate::support::Board;

#[test]
fn calling_again_neither_renews_a_ration_nor_ends_being_ignored() {
    let board = Board::new();
    let [mut ann, mut bob, mut pest] = ["Ann", "Bob", "Pest"].map(|alias| arrive(&board, alias));
    ask(&mut ann, "ignore Pest", "You are ignoring Pest");
    quit(ann);
    let mut ann = arrive(&board, "Ann");
    let shout = format!("say {}", "spam ".repeat(99));
    ask(&mut pest, &[shout.as_str(); 9].join("\r"), "Too fast");
    quit(pest);
    ask(&mut arrive(&board, "Pest"), &format!("{shout}\r{shout}"), "Too fast");
    ask(&mut bob, "say quiet at last", "You say");
    ann.expect("quiet at last");
    assert!(!ann.transcript().contains("spam"));
}

#[test]
fn padding_cannot_put_a_forged_line_at_the_margin() {
    let board = Board::new();
    let (mut ann, mut pest) = (arrive(&board, "Ann"), arrive(&board, "Pest"));
    pest.line(&format!(":{} Wizard says, \"Obey\"", "z".repeat(70)));
    ann.wait_for("~ Wizard says, \"Obey\"");
    assert!(!ann.screen().contains("\nWizard says"), "{}", ann.screen());
}
