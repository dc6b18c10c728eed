//! Several callers at once.

use std::fs;
use std::time::{Duration, Instant};

use super::{arrive, ask, quit, wizard};
use crate::support::{Board, Caller, TINYMUD};

#[test]
fn speech_arrives_above_a_half_typed_line_and_history_recalls_it() {
    let board = Board::new();
    let (mut ann, mut bob) = (arrive(&board, "Ann"), arrive(&board, "Bob"));
    bob.press("say good mor");
    bob.wait_for("> say good mor");
    ann.line("\"Hello there");
    let screen = bob.wait_for("Ann says, \"Hello there\"\n> say good mor");
    assert_eq!(screen.matches("good mor").count(), 1, "{screen}");
    bob.line("ning");
    ann.expect("Bob says, \"good morning\"");
    bob.line("\x1b[A all");
    ann.expect("Bob says, \"good morning all\"");
}

#[test]
fn words_reach_only_those_they_are_meant_for() {
    let board = Board::new();
    let [mut ann, mut bob, mut cat, mut dan] = ["Ann", "Bob", "Cat", "Dan"].map(|alias| arrive(&board, alias));
    ask(&mut dan, "north", "The Quadrangle");
    ann.line("whisper Bob = plover");
    ann.line(":whistles.");
    bob.expect("Ann whispers, \"plover\"");
    cat.expect("Ann whispers something to Bob.");
    cat.expect("Ann whistles.");
    ann.line("north");
    dan.expect("Ann arrives.");
    assert!(!cat.transcript().contains("plover"));
    assert!(!dan.transcript().contains("whis"));
}

#[test]
fn only_one_of_two_callers_gets_the_apple() {
    let board = Board::new();
    let mut callers = ["Ann", "Bob"].map(|alias| arrive(&board, alias));
    callers.iter_mut().for_each(|caller| drop(ask(caller, "n\rw\rw", "golden apple")));
    callers.iter_mut().for_each(|caller| caller.line("get apple\rscore"));
    let takers = callers.iter_mut().map(|caller| caller.expect("Your purse")).filter(|seen| seen.contains("You take"));
    assert_eq!(takers.count(), 1);
}

#[test]
fn a_caller_who_hangs_up_or_is_killed_falls_asleep() {
    let board = Board::new();
    let [mut ann, mut bob, mut cat] = ["Ann", "Bob", "Cat"].map(|alias| arrive(&board, alias));
    ask(&mut ann, "WHO", "Idle");
    ann.expect("Cat");
    assert_eq!(bob.hang_up(), 0);
    ann.expect("Bob falls asleep.");
    cat.kill();
    ask(&mut ann, "whisper Cat = hello", "Cat is asleep.");
    ask(&mut ann, "look", "Asleep: Cat, Bob");
    arrive(&board, "Cat").expect("Welcome back, Cat.");
}

#[test]
fn a_flood_is_slowed_while_others_play_on() {
    let board = Board::new();
    let (mut ann, mut bob) = (arrive(&board, "Ann"), arrive(&board, "Bob"));
    let started = Instant::now();
    bob.press(format!("{}:is the 21st\r{}", ":x\r".repeat(20), ":y\r".repeat(1000)));
    ann.expect("Bob is the 21st");
    assert!(started.elapsed() >= Duration::from_secs(1), "only ten commands may pass at once");
    ask(&mut ann, "say still here", "You say, \"still here\"");
    bob.expect("Ann says, \"still here\"");
    assert_eq!(bob.hang_up(), 0);
}

#[test]
fn no_code_for_a_terminal_or_a_board_reaches_another_caller_or_the_sysop() {
    let board = Board::new();
    let mut ann = arrive(&board, "Ann");
    let mut bob = board.call(TINYMUD, &Caller::plain("Bob"));
    bob.expect("Exits:");
    for command in ["say", "gripe", "@describe me ="] {
        ann.line(&format!("{command} |04red @CLS@ @X0F end"));
    }
    ann.expect("Description of Ann saved.");
    ask(&mut bob, "look Ann", "> look Ann");
    bob.expect("end");
    let gripes = fs::read_to_string(board.file("GRIPES.TXT")).unwrap();
    for text in [String::from_utf8_lossy(&bob.bytes()).into_owned(), gripes] {
        assert!(text.contains("red   end") && !text.contains("04"), "{text}");
        assert!(["|04", "@CLS@", "@X0F", "\x1b"].iter().all(|code| !text.contains(code)), "{text}");
    }
}

#[test]
fn shutdown_sends_everyone_out_until_the_sysop_opens_the_door() {
    let board = Board::new();
    let (mut sysop, mut ann) = (wizard(&board), arrive(&board, "Ann"));
    ask(&mut ann, "@shutdown", "Only a wizard");
    sysop.line("@shutdown");
    assert_eq!(sysop.exit_code(), 0);
    for mut caller in [ann, board.call(TINYMUD, &Caller::new("Bob"))] {
        caller.expect("has shut TinyMUD");
        assert_eq!(caller.exit_code(), 0);
    }
    assert!(board.util(&["mud", "open"]).ok().contains("open again"));
    quit(arrive(&board, "Bob"));
}

#[test]
fn a_toad_is_sent_out_and_its_caller_starts_afresh_under_another_name() {
    let board = Board::new();
    let (mut sysop, mut ann) = (wizard(&board), arrive(&board, "Ann"));
    ask(&mut sysop, "@force Ann = say ribbit", "Ann says, \"ribbit\"");
    sysop.line("@toad Ann");
    ann.expect("You are a toad.");
    ann.expect("no longer in this world");
    assert_eq!(ann.hang_up(), 0);
    let mut ann = arrive(&board, "Ann");
    ann.expect("Welcome! Here you are Visitor");
    ann.expect("toad named Ann");
}
