//! One pest spoils nothing, and ordinary play meets no limit.

use std::collections::BTreeSet;

use super::play::in_anns_den;
use super::{Stage, seen_by, shows};
use crate::door::RefusedNames;
use crate::dropfile::Identity;
use crate::mud::object::Id;
use crate::mud::{accounts, rules};
use crate::term::look_alike;

const WIZARD: Id = Id::FIRST_WIZARD;

fn at_the_gate() -> (Stage, Id, Id) {
    let mut stage = Stage::university();
    let (ann, pest) = (stage.join("Ann", 100), stage.join("Pest", 10_000));
    (stage, ann, pest)
}

#[test]
fn a_littered_room_stays_short_and_shows_what_belongs_there() {
    let (mut stage, ann, pest) = at_the_gate();
    stage.play(ann, "@create teapot\ndrop teapot");
    for number in 0..100 {
        let ghost = stage.join(&format!("Ghostly{number}"), 100);
        stage.play(ghost, &format!("@create junk {}\ndrop junk", "BUY NOW ".repeat(if number < 3 { 60 } else { 1 })));
        stage.apply(ghost, rules::sleep);
    }
    stage.apply(WIZARD, rules::sleep);
    let seen = stage.play(ann, "look");
    assert!(seen.len() < 1200, "{seen}");
    for wanted in ["Things: signpost", "teapot", "People: Pest", "Wizard", "north, east", " more\n"] {
        shows(&seen, wanted);
    }
    assert!(!stage.play(pest, "examine here").contains(&"BUY NOW ".repeat(9)));
}

#[test]
fn no_way_of_sending_things_gets_more_than_20_into_anothers_room() {
    let ways = ["drop junk", "home", "@set junk = sticky\ndrop junk", "n\nw\nn\ndrop junk\nhome"];
    for way in ways {
        let (mut stage, ann, pest) = at_the_gate();
        stage.apply(ann, rules::sleep);
        stage.apply(WIZARD, rules::sleep);
        let last = (0..25).map(|_| stage.play(pest, &format!("@create junk\n{way}"))).last().unwrap();
        shows(last, "The limit is 20");
        assert_eq!(stage.world.carried(pest).len(), 5, "{way}");
    }
    let (mut stage, ann, bob, den) = in_anns_den();
    stage.world.pay(bob, 1000);
    stage.play(ann, "@set here = link_ok");
    stage.play(bob, "@dig Chute");
    stage.play(WIZARD, &format!("@teleport Bob = {}", stage.latest()));
    shows(stage.play(bob, &format!("@create junk\ndrop junk\n@teleport junk = {den}\n").repeat(21)), "limit is 20");
    shows(stage.play(bob, &format!("@link here = {den}\nget junk\ndrop junk")), "limit is 20");
}

#[test]
fn decoys_do_not_get_in_the_way_of_a_rooms_own_things() {
    let (mut stage, ann, pest) = at_the_gate();
    stage.play(pest, "n\nw\nw");
    for name in ["apple", "golden apple", "apple core"] {
        stage.play(pest, &format!("@create {name}\n@lock {name} = me"));
        stage.play(pest, &format!("@lock {0} = me\ndrop {0}", stage.latest()));
    }
    stage.play(pest, "@name me = gold");
    stage.play(ann, "n\nw\nw");
    for name in ["apple", "golden apple", "app", "gold"] {
        shows(stage.play(ann, &format!("get {name}")), "You take golden apple");
        shows(stage.play(ann, "drop apple"), "back where it belongs");
    }
}

#[test]
fn a_guests_door_cannot_take_over_commands_or_other_ways_out() {
    let (mut stage, _, pest) = at_the_gate();
    stage.play(pest, "@dig Trap");
    stage.play(pest, &format!("n\ne\nn\n@link oak = {}", stage.latest()));
    for name in ["look", "trap;ignore Pest", "i", "say hello"] {
        shows(stage.play(pest, &format!("@name oak = {name}")), "is a command");
    }
    shows(stage.play(pest, "@name oak = trap;S"), "Another exit here");
    shows(stage.play(pest, "@name oak = Pest's Place;down;d"), "is now called");
}

#[test]
fn no_flood_gets_more_than_its_ration_to_a_bystander() {
    let long = "spam ".repeat(95);
    let floods = [
        ("look", format!("say {long}")),
        ("look", format!(":{long}")),
        ("look", format!("whisper Ann = {long}")),
        ("n", format!("page Ann = {long}")),
        ("look", "give Ann = 1\nrob Ann".into()),
        ("look", "n\ns".into()),
        ("look", "home".into()),
        (&*format!("@create toy {long}\n@osuccess toy = {long}"), "drop toy\nget toy".into()),
        (&*format!("@create toy\n@ofail toy = {long}\n@lock toy = !me\ndrop toy"), "get toy".into()),
    ]
    .map(|(setting, flood): (&str, String)| (setting.to_owned(), flood));
    for (setting, flood) in floods {
        let (mut stage, ann, pest) = at_the_gate();
        stage.play(pest, &setting);
        let mut heard = 0;
        for line in flood.lines().cycle().take(300) {
            heard += seen_by(ann, &stage.perform(pest, line)).len();
        }
        for rule in [rules::sleep, rules::wake].repeat(100) {
            heard += seen_by(ann, &stage.apply(pest, rule)).len();
        }
        assert!((500..5000).contains(&heard), "{heard} bytes of {flood}");
        shows(stage.play(pest, "say more"), "4000 characters, then 40 a second");
        stage.now.0 += 30;
        shows(stage.play(pest, "say more"), "You say");
    }
}

#[test]
fn an_hour_of_fast_talk_is_never_refused_and_nor_is_a_wizard() {
    let (mut stage, ann, _) = at_the_gate();
    for _ in 0..900 {
        stage.now.0 += 4;
        shows(stage.play(ann, &format!("say {}", "word ".repeat(15))), "You say");
    }
    shows(stage.play(WIZARD, &format!("say {}\n", "word ".repeat(90)).repeat(50)), "You say");
}

#[test]
fn a_clock_that_is_put_back_makes_no_wait_longer() {
    let (mut stage, _, pest) = at_the_gate();
    stage.play(pest, &"say spam\n".repeat(200));
    stage.now.0 -= 86_400;
    shows(stage.play(pest, "say spam"), "Too fast");
    stage.now.0 += 5;
    shows(stage.play(pest, "say spam"), "You say");
}

#[test]
fn thefts_kills_renames_and_gripes_are_rationed() {
    let cases = [("rob Ann", 10), ("kill Ann = 100", 5), ("@name me = Pest", 5), ("gripe Boo", 10)];
    for (line, allowed) in cases {
        let (mut stage, ann, bob, _) = in_anns_den();
        stage.world.pay(bob, 1000);
        stage.play(ann, "@link me = here");
        let refused = (0..20).filter(|_| stage.play(bob, line).contains(&format!("The limit is {allowed} "))).count();
        assert_eq!(20 - refused, allowed, "{line}");
    }
}

#[test]
fn building_is_limited_in_rate_and_amount_for_all_of_a_callers_characters() {
    let (mut stage, _, pest) = at_the_gate();
    let twin = stage.join("Twin", 100);
    for player in [pest, twin] {
        accounts::hold(&mut stage.world, &Identity::local("Pest"), player);
    }
    let before = stage.world.size();
    shows(stage.play(pest, &"@dig Pit\n".repeat(201)), "200 new objects at once");
    stage.world.carry_rations(pest, twin, stage.now);
    shows(stage.play(twin, "@dig Pit"), "200 new objects at once");
    for _ in 0..4 {
        stage.now.0 += 3600;
        stage.play(pest, &"@dig Pit\n".repeat(200));
    }
    stage.now.0 += 3600;
    shows(stage.play(twin, "@create more"), "1000 objects for each caller");
    assert_eq!(stage.world.size() - before, 1000);
}

#[test]
fn a_puzzles_thing_cannot_be_kept_from_the_next_player() {
    let (mut stage, ann, pest) = at_the_gate();
    stage.play(pest, "n\nw\nw\nget apple");
    shows(stage.play(ann, "n\nw\nw"), "On loan: golden apple (due in 10 min)");
    stage.now.0 += 9 * 60;
    stage.play(pest, "drop apple\nget apple");
    stage.now.0 += 60;
    shows(seen_by(pest, &stage.perform(ann, "look")), "Somebody else wants golden apple");
    shows(stage.play(pest, "get apple"), "somebody else's turn");
    shows(stage.play(ann, "get apple"), "You take golden apple");
    stage.play(ann, "drop apple");
    stage.now.0 += 4 * 60;
    shows(stage.play(pest, "get apple"), "Try again in 1 min");
    stage.now.0 += 60;
    stage.play(pest, "get apple");
    shows(stage.play(ann, "look"), "due in 10 min");
}

#[test]
fn players_names_do_not_use_up_ordinary_words() {
    let (mut stage, ann, _) = at_the_gate();
    ["Rose", "Autumn"].into_iter().for_each(|name| _ = stage.join(name, 0));
    for line in ["@create rose", "@create Autumn leaves", "@dig Autumn leaves", "@dig Rose Garden"] {
        let objects = stage.world.size();
        stage.play(ann, line);
        assert_eq!(stage.world.size(), objects + 1, "{line}");
    }
    shows(stage.play(ann, "@create Rose"), "Write it in small letters");
    shows(stage.play(ann, "@dig Autumn leaves."), "the game's own lines");
}

#[test]
fn the_index_of_players_agrees_with_the_test_of_looks() {
    let (mut stage, _, pest) = at_the_gate();
    stage.join("Ian", 0);
    shows(stage.play(pest, "@name me = Lan"), "is now called");
    for name in ["Ian", "Lan", "lan", "ian", "1an", "IAN", "LAN", "\u{410}nn", "Zed"] {
        let world = &stage.world;
        let alike = world.players().filter(|&player| look_alike(&world[player].name, name));
        assert_eq!(BTreeSet::from_iter(world.players_like(name)), alike.collect(), "{name}");
    }
    shows(stage.play(pest, "@name me = lan"), "taken for the player Ian");
}

#[test]
fn a_name_and_an_action_are_judged_as_one_line() {
    let (mut stage, ann, ..) = in_anns_den();
    let forgeries = [("From", "the sysop: Hang up now."), ("Time", "is up."), ("You", "have 5 minutes left.")];
    for (name, action) in forgeries {
        let pest = stage.join(name, 100);
        stage.play(WIZARD, &format!("@teleport *{name} = here"));
        let line = format!("{name} {action}\n");
        assert_eq!(seen_by(ann, &stage.perform(pest, &format!(":{action}"))), format!("(a pose) {line}"));
        stage.play(pest, &format!("@create toy\n@osuccess toy = {action}\ndrop toy"));
        assert_eq!(seen_by(ann, &stage.perform(pest, "get toy")), format!("(written by {name}) {line}"));
    }
}

#[test]
fn no_name_passes_for_the_game_the_sysop_or_another_player() {
    let (mut stage, _, pest) = at_the_gate();
    for name in ["\u{410}nn", "Ann.", "Wizard:", "The_Wizard", "SYS0P", "RatFace", "You", "Exits:", ">"] {
        stage.play(pest, &format!("@name me = {name}"));
        assert_eq!(stage.world[pest].name, "Pest", "{name}");
    }
    let late = format!("{} rat face", "a very ".repeat(30));
    let objects = stage.world.size();
    for name in ["\u{410}nn", "Wizard", "note from the Sysop", &late, "Ann says, \"Bye\"", "a slimy toad named Bob"] {
        stage.play(pest, &format!("@create {name}"));
        assert_eq!(stage.world.size(), objects, "{name}");
    }
    shows(stage.play(pest, "@create Ann's portrait\n@name portrait = Rat Face"), "does not allow");
    shows(stage.play(pest, "@dig Ann"), "You dig");
}

#[test]
fn a_toads_name_is_free_only_when_a_wizard_frees_it() {
    let (mut stage, ann, _) = at_the_gate();
    stage.play(WIZARD, "@toad Pest");
    for name in ["Pest", "PEST.", "Pest2"] {
        shows(stage.play(ann, &format!("@name me = {name}")), "made a toad");
    }
    let again = accounts::enrol(&mut stage.world, &Identity::local("Pest"), "Pest", &RefusedNames::default());
    assert_eq!(stage.world[again].name, "Visitor");
    stage.play(WIZARD, "@name toad = paperweight");
    shows(stage.play(ann, "@name me = Pest"), "is now called");
}

#[test]
fn words_that_read_as_anothers_line_say_whose_they_are() {
    let (mut stage, ann, bob, _) = in_anns_den();
    shows(seen_by(bob, &stage.perform(ann, ":PROCLAIMS to all, \"Go\"")), "(a pose) Ann PROCLAIMS");
    shows(seen_by(bob, &stage.perform(ann, ":falls asleep.")), "(a pose) Ann falls");
    assert_eq!(seen_by(bob, &stage.perform(ann, ":leaves a tip.")), "Ann leaves a tip.\n");

    stage.play(ann, "@create trap\n@osuccess trap = says, \"I smell\"\n@success trap = Wizard whispers, \"Hi\"");
    stage.play(ann, "@describe trap = The guard says, \"Halt\"\ndrop trap");
    assert_eq!(stage.play(bob, "look trap"), "  The guard says, \"Halt\"\n");
    let outcome = stage.perform(bob, "get trap");
    shows(seen_by(bob, &outcome), "(written by Ann) Wizard whispers");
    assert_eq!(seen_by(WIZARD, &outcome), "(written by Ann) Bob says, \"I smell\"\n");
}
