//! `ignore` and `report`.

use super::play::in_anns_den;
use super::{Stage, seen_by, shows};
use crate::mud::object::Id;
use crate::mud::rules::{self, Request};

#[test]
fn nothing_that_an_ignored_player_does_arrives_whatever_their_name() {
    let (mut stage, ann, bob, _) = in_anns_den();
    stage.play(ann, "@set here = abode\nignore bob");
    stage.play(bob, "@link me = here");
    let deeds = "say a,:b,whisper Ann = c,whisper Wizard = d,page Ann,page Ann = e,give Ann = 1,rob Ann,kill Ann = 50,\
        @name me = Robert,@create toy,@osuccess toy = squeaks,drop toy,get toy,drop toy,home";
    for line in deeds.split(',') {
        assert_eq!(seen_by(ann, &stage.perform(bob, line)), "", "{line}");
    }
    assert_eq!(seen_by(ann, &stage.apply(bob, rules::wake)), "");
    assert!(!stage.play(ann, "look").contains("toy"));
    assert_eq!(seen_by(ann, &stage.perform(Id::FIRST_WIZARD, "get toy")), "");
    assert_eq!(stage.world[ann].pennies, 100);
    shows(stage.play(ann, "rob Robert"), "no dealings");
    assert_eq!(stage.play(ann, "ignore"), "Ignoring: Robert\n");
    shows(stage.play(ann, "unignore Robert\nignore"), "nobody");
    shows(seen_by(ann, &stage.perform(bob, "say again")), "again");
    shows(stage.play(ann, "ignore Wizard"), "cannot be ignored");
}

/// Whom a report names and what it quotes, and what the reporter is shown.
fn report(stage: &mut Stage, player: Id, line: &str) -> (String, String) {
    let outcome = stage.perform(player, line);
    match outcome.requests.as_slice() {
        [Request::Report { about, quote }] => (format!("{about}: {quote}"), seen_by(player, &outcome)),
        _ => panic!("{line}: {}", seen_by(player, &outcome)),
    }
}

#[test]
fn an_exit_comes_first_only_where_the_command_has_nothing_to_act_on() {
    let (mut stage, ann, bob, _) = in_anns_den();
    stage.play(ann, "@open report;ignore;report crime;ignore ann;unignore ann;report ann;report here = here");
    stage.play(ann, "@success ignore = Duly noted.");
    for line in ["report", "ignore", "report crime", "go report ann"] {
        shows(stage.play(bob, line), "Duly noted.");
    }
    shows(stage.play(bob, "ignore Ann"), "You are ignoring Ann");
    shows(stage.play(bob, "unignore Ann"), "hear from Ann");
    shows(report(&mut stage, bob, "report Ann").0, "Ann: The player Ann");
    shows(report(&mut stage, bob, "report here").0, "Ann: The room Den");
}

#[test]
fn a_report_quotes_the_latest_words_that_the_reporter_received() {
    let (mut stage, ann, bob, _) = in_anns_den();
    let quote = |stage: &mut Stage| report(stage, ann, "report Bob for rudeness").0;
    stage.play(bob, "@describe me = Rude.\nwhisper Wizard = secret");
    assert_eq!(quote(&mut stage), format!("Bob: The player Bob({bob}) / Description: Rude."));
    stage.play(bob, "say one\nsay two\n@name me = Rob");
    assert_eq!(quote(&mut stage), "Rob: Bob says, \"one\" / Bob says, \"two\"");
    stage.play(bob, &format!("say {0}\nsay {0} last", "x".repeat(490)));
    let quote = quote(&mut stage);
    assert!(quote.len() < 1000 && quote.ends_with("last\""), "{quote}");
}

#[test]
fn chatter_does_not_bury_the_evidence() {
    let (mut stage, ann, bob, _) = in_anns_den();
    stage.play(bob, &format!("say You Vile toad\nwhisper Ann = abuse\n{}", ":smiles.\n".repeat(8)));
    let (sent, shown) = report(&mut stage, ann, "report Bob");
    assert_eq!(sent, "Bob: Bob whispers, \"abuse\" / Bob says, \"You Vile toad\" / Bob smiles.");
    shows(shown, "names Bob, and quotes:\n- Bob whispers, \"abuse\"\n");
    stage.play(bob, "page Ann = more");
    (0..8).for_each(|count| _ = stage.play(bob, &format!(":counts {count}")));
    shows(report(&mut stage, ann, "report Bob").0, "Bob: Bob whispers, \"abuse\" / Bob pages you");
    assert_eq!(report(&mut stage, ann, "report Bob = toad vile").0, "Bob: Bob says, \"You Vile toad\"");
    let invented = stage.perform(ann, "report Bob = never said");
    assert_eq!(invented.requests, []);
    shows(seen_by(ann, &invented), "No report was sent");
}

#[test]
fn words_put_in_a_players_mouth_are_their_authors() {
    let (mut stage, ann, bob, _) = in_anns_den();
    let cat = stage.join("Cat", 0);
    stage.play(Id::FIRST_WIZARD, "@teleport *Cat = here");
    stage.play(ann, "@osuccess here = hates Cat.");
    assert_eq!(seen_by(cat, &stage.perform(bob, "look")), "Bob hates Cat.\n");
    assert_eq!(report(&mut stage, cat, "report Bob = hates").0, "Ann: (written by Ann) Bob hates Cat.");
    for action in ["shouts, \"Fool\"", "roars 'Fool'", "yells that Cat is a fool"] {
        stage.play(ann, &format!("@osuccess here = {action}"));
        assert_eq!(seen_by(cat, &stage.perform(bob, "look")), format!("(written by Ann) Bob {action}\n"));
    }
    shows(report(&mut stage, cat, "report Bob").0, "Ann: (written by Ann) Bob shouts");
    stage.play(bob, "say Hello\nlook");
    let (sent, _) = report(&mut stage, cat, "report Bob");
    assert!(sent.starts_with("Bob: (written by Ann) Bob shouts") && sent.ends_with("\"Hello\""), "{sent}");
}

#[test]
fn a_thing_an_exit_or_a_room_is_reported_as_its_owners_and_keeps_its_secrets() {
    let (mut stage, ann, bob, _) = in_anns_den();
    let padding = "x".repeat(490);
    stage.play(ann, &format!("@create VILE THING\n@describe vile = {padding}\n@fail vile = {padding} foul"));
    stage.play(ann, "@osuccess vile = stinks.\ndrop vile\n@open hatch;xyzzy = here\n@set hatch = dark");
    let (sent, _) = report(&mut stage, bob, "report vile thing");
    assert!(
        sent.starts_with("Ann: The thing VILE THING(#") && sent.ends_with("stinks.") && sent.len() < 1005,
        "{sent}"
    );
    assert!(report(&mut stage, bob, "report vile = foul").0.ends_with("x foul"));
    let (sent, shown) = report(&mut stage, bob, "report hatch");
    assert!(sent.starts_with("Ann: The exit hatch;xyzzy") && !shown.contains("xyzzy"), "{sent} {shown}");
    shows(stage.play(ann, "report here"), "cannot report yourself");
}
