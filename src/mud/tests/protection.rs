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

#[test]
fn exits_of_the_same_names_come_first() {
    let (mut stage, ann, ..) = in_anns_den();
    stage.play(ann, "@open report;ignore Bob = here\n@success report = Duly noted.");
    for line in ["report", "ignore Bob"] {
        shows(stage.play(ann, line), "Duly noted.");
    }
}

#[test]
fn a_report_quotes_the_latest_words_that_the_reporter_received() {
    let (mut stage, ann, bob, _) = in_anns_den();
    let report = |stage: &mut Stage| match stage.perform(ann, "report Bob for rudeness").requests.as_slice() {
        [Request::Report { about, quote }] => format!("{about}: {quote}"),
        other => panic!("{other:?}"),
    };
    stage.play(bob, "@describe me = Rude.\nwhisper Wizard = secret");
    assert_eq!(report(&mut stage), "Bob: The name Bob, described as: Rude.");
    stage.play(bob, "say one\nwhisper Ann = two\n@name me = Rob");
    assert_eq!(report(&mut stage), "Rob: Bob says, \"one\" / Bob whispers, \"two\"");
    stage.play(bob, &format!("say {0}\nsay {0} last", "x".repeat(490)));
    let quote = report(&mut stage);
    assert!(quote.len() < 1000 && quote.ends_with("last\""), "{quote}");
}
