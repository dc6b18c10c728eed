//! One caller: the first call, coming back, passwords, and reaching the sysop.

use std::fs;

use super::{arrive, ask, quit, wizard};
use crate::support::{Board, Ran, TINYMUD};

#[test]
fn the_first_call_makes_a_character_and_later_ones_wake_it() {
    let board = Board::new();
    let mut baron = arrive(&board, "Red Baron");
    baron.expect("Here you are RedBaron");
    ask(&mut baron, "n\rw\rw\rget apple\re\rn\rdrop apple", "pays you 12 pennies");
    ask(&mut baron, "@name me = Manfred", "now called Manfred");
    ask(&mut baron, "quit", "Leave TinyMUD?");
    baron.press("y");
    assert_eq!(baron.exit_code(), 0);

    let mut baron = arrive(&board, "Red Baron");
    baron.expect("Welcome back, Manfred.");
    baron.expect("The Chapel of Small Mercies");
    ask(&mut baron, "@dig Hangar", "Its number is");
    arrive(&board, "Man fred").expect("Here you are Manfred2");
}

#[test]
fn a_caller_with_no_alias_is_not_known_by_their_real_name() {
    let board = Board::new();
    let mut caller = arrive(&board, "");
    caller.expect("Here you are");
    assert!(!caller.transcript().contains("Realname"));
}

#[test]
fn names_and_exits_are_coloured_and_prose_is_wrapped() {
    let board = Board::new();
    let ann = arrive(&board, "Ann");
    let (screen, terminal) = (ann.screen(), ann.terminal());
    let colour = |heading: &str| {
        let row = screen.lines().position(|line| line.starts_with(heading)).unwrap();
        terminal.cell(row as u16, 8).unwrap().fgcolor()
    };
    let colours = ["Arcane University", "Things:", "Asleep:", "Exits:"].map(colour);
    assert!((1..4).all(|index| !colours[..index].contains(&colours[index])), "{colours:?}");
    assert!(screen.split_whitespace().collect::<Vec<_>>().join(" ").contains("where the rent is low and the floor"));
}

#[test]
fn a_password_lets_another_account_claim_the_character() {
    let board = Board::new();
    let mut ann = arrive(&board, "Ann");
    ask(&mut ann, "@password = sesame", "password is saved");
    ask(&mut ann, "@password barley = oats", "not the password");
    let mut bob = arrive(&board, "Bob");
    ask(&mut bob, "connect Ann sesame", "awake on another node");
    quit(ann);
    ask(&mut bob, "connect Wizard anything", "cannot be claimed");
    quit(bob);

    let mut bob = arrive(&board, "Bob");
    ask(&mut bob, "connect ann", "Password:");
    ask(&mut bob, "sesame", "You are now Ann.");
    assert!(!bob.transcript().contains("sesame"));
    quit(bob);
    let mut bob = arrive(&board, "Bob");
    bob.expect("Welcome back, Ann.");
    ask(&mut bob, "connect Bob", "You are now Bob.");

    let stored = ["mud.db", "mud.db-wal"].map(|file| fs::read(board.file(file)).unwrap_or_default()).concat();
    let stored = String::from_utf8_lossy(&stored);
    assert!(stored.contains("$argon2id$") && !stored.contains("sesame"));
}

#[test]
fn calling_again_buys_no_more_guesses() {
    let board = Board::new();
    let mut sysop = wizard(&board);
    ask(&mut sysop, "@newpassword Wizard = sesame", "has a new password");
    quit(sysop);
    let mut bob = arrive(&board, "Bob");
    for guess in 0..5 {
        ask(&mut bob, &format!("connect Wizard guess{guess}"), "not the password");
    }
    quit(bob);
    ask(&mut arrive(&board, "Bob"), "connect Wizard sesame", "Too many wrong passwords");
}

#[test]
fn wizards_come_from_the_console_or_wa_util_and_never_from_an_alias() {
    let board = Board::new();
    let mut pretender = arrive(&board, "Wizard");
    ask(&mut pretender, "@dump", "Only a wizard");
    assert!(board.util(&["mud", "wizard", "wizard2"]).ok().contains("Wizard2 is a wizard"));
    ask(&mut pretender, "@dump", "backed up");
    let backups: Vec<_> = fs::read_dir(board.file("backups")).unwrap().map(|file| file.unwrap().file_name()).collect();
    assert!(backups.iter().any(|name| name.to_string_lossy().ends_with("manual.db")), "{backups:?}");

    let Ran { code, stderr, .. } = board.util(&["mud", "wizard", "Nobody"]);
    assert!(code == 2 && stderr.contains("no player called \"Nobody\""), "{stderr}");

    ask(&mut pretender, "@set *Wizard = !wizard", "no longer");
    ask(&mut wizard(&board), "@wall Order!", "proclaims");
    let mut merlin = board.console(TINYMUD, &["--local", "--name", "Merlin"]);
    ask(&mut merlin, "@wall Hello", "Merlin proclaims");
}

#[test]
fn gripes_go_to_the_sysop_and_news_comes_back() {
    let board = Board::new();
    fs::write(board.file("mudnews.txt"), "The east wing is open.\r\n").unwrap();
    let mut ann = arrive(&board, "Ann");
    ask(&mut ann, "news", "The east wing is open.");
    let from_notepad: Vec<u8> = "\u{feff}The roof leaks.\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(board.file("mudnews.txt"), from_notepad).unwrap();
    ask(&mut ann, "news", "The roof leaks.");
    ask(&mut ann, "gripe The owl bit me", "on the sysop's desk");
    let gripes = fs::read_to_string(board.file("GRIPES.TXT")).unwrap();
    assert!(gripes.starts_with("2027-01-05 12:0") && gripes.ends_with("Gate(#0): The owl bit me\n"), "{gripes}");
    assert!(wizard(&board).transcript().contains("GRIPES.TXT"));
}

#[test]
fn a_password_is_never_on_the_screen_however_it_is_given() {
    let board = Board::new();
    let mut ann = arrive(&board, "Ann");
    ask(&mut ann, "@password\rsecret1\rsecret2", "Those differ");
    ask(&mut ann, "@password\rsecret1\rsecret1", "is saved");
    ask(&mut ann, "@password\rsecret9\rsecret2\rsecret2", "not the password");
    ask(&mut ann, "@password secret1 = secret2", "is saved");
    ask(&mut ann, "@name me = Anna secret2", "now called Anna");
    ann.press("\x1b[A\x1b[A\x1b[Ax\x15score\r");
    ann.expect("Your purse");
    assert!(!ann.transcript().contains("secret"), "{}", ann.transcript());
    quit(ann);
    assert!(!ask(&mut arrive(&board, "Bob"), "connect Anna secret2", "You are now Anna").contains("secret"));
}

#[test]
fn a_newcomer_can_follow_help_building_to_the_end() {
    let board = Board::new();
    let mut ann = arrive(&board, "Ann");
    ask(&mut ann, "help building", "north, east, lodgings");
    ask(&mut ann, "@dig My Study", "Its number is");
    let study = ann.expect(".").trim_matches([' ', '.']).to_owned();
    ask(&mut ann, "north\reast\rlodgings", "The Lodgings(");
    let lodgings = ann.expect("RL").replace("RL", "");
    ask(&mut ann, &format!("@link oak door = {study}"), "now leads to My Study");
    ask(&mut ann, &format!("@link me = {study}\rhome\r@open out = {lodgings}"), "now leads to The Lodgings");
    ask(&mut ann, "@describe here = Books everywhere.\rout\roak", "> oak My Study");
}
