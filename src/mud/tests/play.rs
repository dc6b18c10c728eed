//! Prices, chances and permissions, and the places where the guide overrules the classic server.

use super::{Stage, seen_by, shows};
use crate::door::RefusedNames;
use crate::dropfile::Identity;
use crate::mud::object::{Id, Kind, Link};
use crate::mud::rules::{Guards, Request, Tuning};
use crate::mud::{accounts, command};

const WIZARD: Id = Id::FIRST_WIZARD;

/// Ann and Bob, with 100 pennies each, and the wizard, in a room that Ann owns.
pub(super) fn in_anns_den() -> (Stage, Id, Id, Id) {
    let mut stage = Stage::university();
    let (ann, bob) = (stage.join("Ann", 110), stage.join("Bob", 100));
    stage.play(ann, "@dig Den");
    let den = stage.latest();
    stage.play(WIZARD, &format!("@teleport Ann = {den}\n@teleport Bob = {den}\n@teleport {den}"));
    (stage, ann, bob, den)
}

#[test]
fn building_costs_what_the_guide_says() {
    let (mut stage, ann, ..) = in_anns_den();
    let prices = [("@dig A", 10), ("@open b", 1), ("@link b = here", 1), ("@open c = home", 2), ("@create d = 3", 10)];
    for (line, price) in prices.into_iter().chain([("@create e = 54", 54), ("@find", 1), ("page Nobody", 1)]) {
        let before = stage.world[ann].pennies;
        stage.play(ann, line);
        assert_eq!(before - stage.world[ann].pennies, price, "{line}");
    }
    assert_eq!(stage.world[stage.latest()].pennies, 9);
    shows(stage.play(ann, "@create f = 21"), "costs 21 pennies, and you have 20");
}

#[test]
fn one_arrival_in_ten_finds_a_penny_but_not_at_home_or_for_the_rich() {
    let (mut stage, ann, bob, _) = in_anns_den();
    stage.tuning = Tuning { guards: Guards::Off, ..Tuning::STANDARD };
    stage.play(ann, "@open round = here");
    let mut found = |player: Id, gift: i32| {
        stage.world.pay(player, gift);
        let before = stage.world[player].pennies;
        stage.play(player, &"round\n".repeat(2000));
        stage.world[player].pennies - before
    };
    assert!((160..240).contains(&found(bob, 0)));
    assert_eq!((found(ann, 0), found(bob, 10_000)), (0, 0));
}

#[test]
fn each_penny_spent_on_a_kill_buys_one_chance_in_a_hundred() {
    let (mut stage, ann, bob, _) = in_anns_den();
    stage.play(ann, "@set here = abode");
    stage.play(bob, "@link me = here");
    stage.world.pay(ann, 1_000_000);
    stage.tuning.guards = Guards::Off;
    let mut kills = |line: &str| (0..1000).filter(|_| stage.play(ann, line).contains("You strike")).count();
    assert!((70..130).contains(&kills("kill Bob")));
    assert!((550..650).contains(&kills("kill Bob = 60")));
    assert_eq!((kills("kill Bob = 100"), kills("kill Wizard = 100")), (1000, 0));
    assert_eq!(stage.world[bob].pennies, 10_000, "insurance stops at 10000");
}

#[test]
fn a_kill_is_announced_to_a_victim_only_if_home_is_the_same_room() {
    let (mut stage, ann, bob, _) = in_anns_den();
    stage.play(ann, "@set here = abode");
    stage.play(bob, "@link me = here");
    shows(seen_by(bob, &stage.perform(ann, "kill Bob = 100")), "Ann strikes Bob dead!");

    let outcome = stage.perform(bob, "kill Ann = 100");
    shows(seen_by(WIZARD, &outcome), "Bob strikes Ann dead!");
    assert!(!seen_by(ann, &outcome).contains("Bob strikes Ann dead!"));
}

#[test]
fn a_haven_forbids_kills_and_pages() {
    let (mut stage, ann, bob, _) = in_anns_den();
    stage.play(ann, "@set here = haven\n@set me = haven");
    shows(stage.play(bob, "kill Ann = 100"), "haven");
    assert_eq!(seen_by(ann, &stage.perform(bob, "page Ann = hello")), "");
    assert_eq!(stage.world[bob].pennies, 99);
}

#[test]
fn an_ambiguous_name_lists_what_can_be_seen() {
    let (mut stage, ann, bob, _) = in_anns_den();
    stage.play(ann, "@create anvil\ndrop anvil");
    shows(stage.play(bob, "look an"), "could be anvil or Ann.");
    stage.play(WIZARD, "@set anvil = dark");
    assert!(!stage.play(bob, "look an").contains("anvil"));
}

#[test]
fn equal_names_are_settled_by_a_coin() {
    let (mut stage, ann, ..) = in_anns_den();
    stage.play(ann, "@create coin\n@describe coin = Heads\n@create other\n@describe other = Tails\n@name other = coin");
    assert!((70..130).contains(&(0..200).filter(|_| stage.play(ann, "look coin") == "  Heads\n").count()));
}

#[test]
fn link_ok_allows_homes_and_exits_and_abode_only_homes() {
    for (flag, homes, exits) in [("sticky", false, false), ("link_ok", true, true), ("abode", true, false)] {
        let (mut stage, ann, bob, den) = in_anns_den();
        stage.play(ann, &format!("@set here = {flag}\n@open gap"));
        stage.play(bob, "@link me = here\n@link gap = here");
        assert_eq!(stage.world[bob].home() == den, homes, "{flag}");
        assert_eq!(stage.world[stage.latest()].link.is_some(), exits, "{flag}");
    }
}

#[test]
fn anybody_controls_an_unlinked_exit_even_a_locked_one() {
    let (mut stage, ann, bob, _) = in_anns_den();
    stage.play(ann, "@open gap\n@lock gap = me");
    let gap = stage.latest();
    stage.play(bob, "@name gap = hole\n@unlock hole\nget hole");
    assert_eq!((stage.world.carried(bob), &stage.world[gap].lock), (vec![gap], &None));
    shows(stage.play(bob, "@link hole = home"), "must be put down");
    shows(stage.play(bob, "drop hole"), "a room that you own");
}

#[test]
fn only_wizards_darken_things_or_teleport_out_of_hands() {
    let (mut stage, ann, bob, den) = in_anns_den();
    shows(stage.play(ann, "@create ring\n@set ring = dark"), "Only a wizard");
    let ring = stage.latest();
    stage.play(ann, "drop ring");
    stage.play(bob, "get ring");
    shows(stage.play(ann, &format!("@teleport {ring} = here")), "hands");
    stage.play(WIZARD, &format!("@teleport {ring} = here"));
    assert_eq!(stage.world[ring].place, Some(den));
}

#[test]
fn examine_shows_anybody_the_details_except_in_the_dark() {
    let (mut stage, ann, bob, _) = in_anns_den();
    stage.play(ann, "@create box\n@fail box = It bites.\ndrop box");
    shows(stage.play(bob, "examine box"), "It bites.");
    stage.play(ann, "@set here = dark");
    assert_eq!(stage.play(bob, "examine box"), "Owner:    Ann\nDarkness hides the rest.\n");
}

#[test]
fn the_guides_ersatz_command_works_as_printed() {
    let (mut stage, ann, bob, _) = in_anns_den();
    stage
        .play(ann, "@open eat\n@link eat = here\n@lock eat = something_impossible\n@fail eat = Ugh\n@ofail eat = gags");
    let outcome = stage.perform(bob, "EAT");
    assert_eq!((seen_by(bob, &outcome), seen_by(ann, &outcome)), ("  Ugh\n".into(), "Bob gags\n".into()));
}

#[test]
fn a_sticky_rooms_dropto_waits_for_the_last_player() {
    let (mut stage, ann, bob, den) = in_anns_den();
    stage.play(ann, "@dig Pit");
    let pit = stage.latest();
    stage.play(ann, &format!("@link here = {pit}\n@set here = sticky\n@create bone\ndrop bone\nhome"));
    stage.play(WIZARD, "home");
    assert_eq!(stage.world[stage.latest()].place, Some(den));
    stage.play(bob, "home");
    assert_eq!(stage.world[stage.latest()].place, Some(pit));
}

#[test]
fn an_unwanted_thing_goes_to_whoever_passes_its_lock() {
    let (mut stage, ann, bob, _) = in_anns_den();
    stage.play(ann, "@create sock\n@set sock = unwanted\n@lock sock = me\ndrop sock");
    shows(stage.play(bob, "@chown sock = me"), "lock");
    stage.play(ann, "@unlock sock");
    stage.play(bob, "@chown sock = Bob");
    assert_eq!(stage.world[stage.latest()].owner, bob);
}

#[test]
fn toad_needs_no_heir_and_no_empty_hands() {
    let (mut stage, ann, _, den) = in_anns_den();
    stage.play(ann, "@create hat");
    stage.play(WIZARD, "@toad Ann");
    assert_eq!((stage.world[ann].kind, stage.world[den].owner), (Kind::Thing, WIZARD));
    assert_eq!((stage.world.player_named("Ann"), stage.world[stage.latest()].place), (None, Some(den)));
    assert_eq!(stage.world[ann].link, Some(Link::To(Id::FIRST_ROOM)));
}

#[test]
fn force_stops_eight_deep_and_lends_no_rights() {
    let (mut stage, ann, ..) = in_anns_den();
    shows(stage.play(WIZARD, &format!("{}say deep", "@force Wizard = ".repeat(8))), "You say");
    shows(stage.play(WIZARD, &format!("{}say deep", "@force Wizard = ".repeat(9))), "no more than 8 deep");
    shows(seen_by(ann, &stage.perform(WIZARD, "@force Ann = @shutdown")), "Only a wizard");
    assert_eq!(stage.perform(WIZARD, "@force Ann = quit").requests, []);
}

#[test]
fn a_line_keeps_its_first_511_printable_characters() {
    assert_eq!(command::tidy("  say \x1b[1m  caf\u{e9}\x07 "), "say [1m café");
    assert_eq!(command::tidy(&"x".repeat(600)).len(), 511);
}

#[test]
fn five_wrong_guesses_bar_even_the_right_one_for_15_minutes() {
    let (mut stage, ann, bob, _) = in_anns_den();
    let cat = stage.join("Cat", 0);
    stage.play(ann, "@password = sesame");
    shows(stage.play(bob, &"connect Ann barley\n".repeat(5)), "not the password");
    for guesser in [bob, cat] {
        shows(stage.play(guesser, "connect Ann sesame"), "Try again in 15 min");
    }
    shows(stage.play(ann, "@name me = Anna sesame"), "now called Anna");
    stage.now.0 += 15 * 60;
    assert_eq!(stage.perform(bob, "connect Anna sesame").requests, [Request::Become(ann)]);
}

#[test]
fn a_password_with_an_equals_sign_can_be_changed() {
    let (mut stage, ann, bob, _) = in_anns_den();
    shows(stage.play(ann, "@password = e=mc2\n@password e=mc2 = sesame"), "saved");
    assert_eq!(stage.perform(bob, "connect Ann sesame").requests, [Request::Become(ann)]);
}

#[test]
fn an_empty_password_admits_nobody() {
    let (mut stage, _, bob, _) = in_anns_den();
    stage.play(WIZARD, "@newpassword Ann = sesame\n@newpassword Ann =");
    for line in ["connect Ann", "connect Ann sesame", "connect Wizard", "connect Wizard x"] {
        assert_eq!(stage.perform(bob, line).requests, [], "{line}");
    }
}

#[test]
fn an_alias_becomes_a_legal_and_unique_name() {
    let mut world = Stage::university().world;
    let cases = [
        ("Red Baron", "RedBaron"),
        ("red baron", "redbaron2"),
        ("wizard", "wizard2"),
        ("Me", "Me2"),
        ("Zoë Łuk", "ZoeLuk"),
        ("Жанна Великолепная", "ЖаннаВеликолепна"),
        ("жанна великолепная", "жаннавеликолепн2"),
        ("#1 |04Fan", "104Fan"),
        ("\u{2665}\u{2665}", "Visitor"),
        ("The Sys0p", "Visitor2"),
        ("Big Rat Face", "Visitor3"),
        ("You", "Visitor4"),
        (">", "Visitor5"),
        ("Red_Baron", "Red_Baron3"),
        ("The Lord of Long Names", "TheLordofLongNam"),
        ("The Lord of Long Names", "TheLordofLongNa2"),
    ];
    for (record, (alias, name)) in (1..).zip(cases) {
        let caller = Identity::on_board(Some(record), [alias]);
        let player = accounts::enrol(&mut world, &caller, alias, &RefusedNames::listed(["*sysop*", "rat face"]));
        assert_eq!((world[player].name.as_str(), accounts::character_of(&world, &caller)), (name, Some(player)));
    }
}

#[test]
fn a_thing_in_plain_sight_goes_by_its_number_whoever_owns_it() {
    let mut stage = Stage::university();
    let (ann, bob) = (stage.join("Ann", 100), stage.join("Bob", 0));
    let [first, second, hidden] = [(); 3].map(|()| {
        stage.play(ann, "@create coin\ndrop coin");
        stage.latest()
    });
    stage.play(Id::FIRST_WIZARD, &format!("@set {hidden} = dark"));
    stage.play(bob, &format!("get {first}\nget {second}\ndrop {first}"));
    assert_eq!(stage.world.carried(bob), [second]);
    shows(stage.play(bob, &format!("get {hidden}")), "within reach");
    shows(stage.play(bob, &format!("n\nget {first}")), "within reach");
}

#[test]
fn a_toad_is_made_by_name_wherever_the_player_is() {
    let mut stage = Stage::university();
    let ann = stage.join("Ann", 0);
    stage.play(ann, "n");
    shows(stage.play(Id::FIRST_WIZARD, "@toad ann"), "Ann is now a toad");
}

#[test]
fn accented_names_match_in_either_case_and_passwords_keep_to_ascii() {
    let mut stage = Stage::university();
    let ann = stage.join("Ann", 100);
    shows(stage.play(ann, "@create crème Éclair\ndrop éCL"), "You drop crème Éclair");
    shows(stage.play(ann, "@password = pässword"), "ASCII");
    // As the first release stored it.
    shows(stage.play(ann, "@password = pssword\n@password pässword = other"), "saved");
    shows(stage.play(ann, "@name me = @X0FWizard other"), "colour code");
}

#[test]
fn a_password_is_hidden_in_every_command_that_takes_one() {
    let shown = |line: &str| {
        &line[..command::password_start(&Vec::from_iter(line.chars()), &["Ann".into(), "#5".into()])
            .unwrap_or(line.len())]
            == line.split('§').next().unwrap()
    };
    for line in [
        " @PASS §old = new",
        "connect Ann §pw",
        "@newpassword Ann =§ pw",
        "@name me = Anna §pw",
        "@name *ann = Anna §pw",
        "@name #5 = Anna §pw",
        "@name cat = Old Tom",
        "say @password x",
        "@name=x y",
        "@",
    ] {
        assert!(shown(line), "{line}");
    }
}
