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

#[test]
fn the_sysop_hears_of_a_pest_deals_with_it_and_can_take_each_act_back() {
    let board = Board::new();
    let (mut ann, mut pest) = (arrive(&board, "Ann"), arrive(&board, "Pest"));
    ask(&mut pest, "@create rude sign\rdrop sign\rsay rude words", "You say");
    ask(&mut ann, "report Pest", "on the sysop's desk");
    ask(&mut ann, "gripe Too many signs", "on the sysop's desk");
    let reports = board.util(&["reports"]).ok();
    assert!(reports.contains("rude words") && reports.contains("Too many signs"), "{reports}");

    assert!(board.util(&["player", "rename", "Pest", "Good Egg"]).ok().contains("GoodEgg"));
    pest.expect("changed your name to GoodEgg");
    ask(&mut pest, "@name me = Pest", "does not allow");
    assert!(board.util(&["who"]).ok().contains("GoodEgg"));

    assert!(board.util(&["player", "remove", "GoodEgg"]).ok().contains("GoodEgg is gone."));
    pest.expect("The sysop has removed your character");
    assert_eq!(pest.hang_up(), 0);
    let posts = board.util(&["player", "posts", "GoodEgg"]).ok();
    assert!(posts.contains("rude sign") && posts.contains("rude words"), "{posts}");
    board.util(&["player", "erase", "GoodEgg", "--all"]).ok();
    ask(&mut ann, "look", "Things: signpost Asleep: Wizard Exits");

    (0..3).for_each(|_| drop(board.util(&["undo"]).ok()));
    ask(&mut ann, "look", "Things: rude sign, signpost");
    arrive(&board, "Pest").expect("Welcome back, Pest.");
}
