//! The starter world and the help pages.

use std::collections::BTreeSet;

use super::{Stage, shows};
use crate::mud::object::{Id, Kind, Link};
use crate::mud::{command, help, names, rules};

fn steps(list: &str) -> String {
    list.replace(", ", "\n")
}

#[test]
fn every_room_can_be_reached_and_has_a_way_back_to_the_gate() {
    let world = Stage::university().world;
    let reach = |start: Id| {
        let (mut seen, mut next) = (BTreeSet::from([start]), vec![start]);
        while let Some(room) = next.pop() {
            let onward = world.exits(room).filter_map(|exit| world[exit].link).map(|link| world.follow(link, room));
            next.extend(onward.filter(|&room| seen.insert(room)));
        }
        seen
    };
    let rooms: BTreeSet<Id> = world.ids().filter(|&id| world[id].kind == Kind::Room).collect();
    assert!(rooms.len() >= 25);
    for &room in &rooms {
        assert_eq!(reach(room), rooms, "from {}", world[room].name);
    }
    for id in world.ids() {
        assert_eq!(names::check(&world[id].name), Ok(()));
        assert!(!world[id].description.contains('{') && world[id].description.len() <= 510, "{}", world[id].name);
    }
}

#[test]
fn the_chancellors_challenge_can_be_met_but_not_skipped() {
    let mut stage = Stage::university();
    let ann = stage.join("Ann", 0);
    let walkthrough = [
        ("n, d, d, n", "not impressed"),
        ("u, u, n, n, get kipper", "Gowns at breakfast"),
        ("s, w, get cat", "twice as heavy"),
        ("e, e, get gown, w, n, get kipper, s, w, get cat, e, s, w, s, w, get key, e, s, u", "old enemy"),
        ("drop cat, u, get astrolabe", "one of the Chancellor's three"),
        ("d, n, n, u, exit, patience, mercy", "The Cloister"),
        ("u, exit, patience, spite, mercy, get clapper", "one of the Chancellor's three"),
        ("d, e, e, s, get black, get green, s", "eyebrows"),
        ("drop green, get red, get blue, s, get pebble", "one of the Chancellor's three"),
        ("n, n, w, d, d, n, get laurel, chute", "coughs politely"),
        ("drop astrolabe, drop pebble, drop clapper, chute, drop laurel", "pays you 100 pennies"),
    ];
    for (route, ending) in walkthrough {
        shows(stage.play(ann, &steps(route)), ending);
    }
}

#[test]
fn exactly_one_choice_of_flasks_passes_the_fire() {
    let passes = |choice: &usize| {
        let mut stage = Stage::university();
        let ann = stage.join("Ann", 0);
        stage.play(ann, &steps("n, e, s"));
        for (bit, colour) in ["black", "gold", "green", "blue", "red"].iter().enumerate() {
            stage.play(ann, &format!("{} {colour}", if choice >> bit & 1 == 1 { "get" } else { "look" }));
        }
        stage.play(ann, "s").contains("The Crucible")
    };
    assert_eq!((0..32).filter(passes).collect::<Vec<_>>(), [0b11001]);
}

#[test]
fn the_riddles_answer_cannot_be_examined_out_of_the_room() {
    let mut stage = Stage::university();
    let ann = stage.join("Ann", 0);
    assert!(!stage.play(ann, &steps("n, w, u, examine here")).contains("an exit"));
    let answer = stage.world.exits(stage.world.room_of(ann)).next().unwrap();
    shows(&stage.world[answer].name, "an exit");
    assert!(!stage.play(ann, &format!("examine {answer}")).contains("an exit"));
}

#[test]
fn two_golden_apples_pay_for_the_whole_building_course() {
    let mut stage = Stage::university();
    let ann = stage.join("Ann", 0);
    stage.play(ann, &steps("n, w, w, get golden, e, n, drop apple, s, w, get golden, e, n, drop apple, s, e, e, n"));
    let lodgings = stage.world.room_of(ann);
    shows(stage.play(ann, &steps("s, e, e, read lesson")), &format!("@open out;o = {lodgings}"));
    stage.play(ann, "@dig My Study");
    let study = stage.latest();
    let course = format!("@link me = {study}, home, @open out;o = {lodgings}, o, @link oak door = {study}");
    stage.play(ann, &steps(&format!("{course}, @name oak door = My Study;study, study, @create teapot")));
    assert_eq!((stage.room_name(ann), stage.world[ann].pennies), ("My Study", 0));
    assert_eq!(stage.world[stage.latest()].link, Some(Link::To(study)));
}

#[test]
fn a_puzzles_key_does_not_sleep_in_a_pocket() {
    let mut stage = Stage::university();
    let ann = stage.join("Ann", 10);
    stage.play(ann, &steps("n, n, e, get gown, w, @create hat"));
    stage.apply(ann, rules::sleep);
    assert_eq!(stage.world.carried(ann), [stage.latest()]);
}

#[test]
fn every_command_has_a_page_that_mentions_it() {
    let text = |topic: &str| {
        help::page(topic).unwrap().iter().map(|line| line.bare().to_lowercase() + " ").collect::<String>()
    };
    for &(word, ..) in command::WORDS.iter().filter(|(word, ..)| !["?", "goto"].contains(word)) {
        shows(text(word), word);
    }
    assert_eq!(text("go"), text("move"));
    assert_eq!(text("dig"), text("@di"));
    let topics = text("");
    for topic in topics.split_once("topics:").unwrap().1.split_whitespace() {
        assert!(help::page(topic).is_ok(), "{topic}");
    }
}

fn vacant_doors(stage: &Stage, player: Id) -> Vec<String> {
    let exits = stage.world.exits(stage.world.room_of(player)).map(|exit| &stage.world[exit]);
    exits.filter(|exit| exit.link.is_none()).map(|exit| exit.aliases().next().unwrap().to_owned()).collect()
}

#[test]
fn vacant_doors_can_only_be_linked_and_never_run_out() {
    for (route, least) in [("n, e, lodgings", 8), ("n, w, w, w", 4)] {
        let mut stage = Stage::university();
        let mut ann = stage.join("Ann", 1000);
        stage.play(ann, &steps(route));
        let door = vacant_doors(&stage, ann).remove(0);
        for command in ["get DOOR", "@name DOOR = mine", "@set DOOR = dark", "@lock DOOR = me", "@fail DOOR = No."] {
            shows(stage.play(ann, &command.replace("DOOR", &door)), "part of the building");
        }
        for builder in 0..12 {
            ann = stage.join(&format!("Ann{builder}"), 100);
            stage.play(ann, &steps(&format!("{route}, @dig Study")));
            let study = stage.latest();
            for taken in 0..7 {
                let door = vacant_doors(&stage, ann).pop().unwrap();
                let answer = if taken < 6 { "now leads to Study" } else { "The limit is 6 of this room's exits" };
                shows(stage.play(ann, &format!("@link {door} = {study}")), answer);
            }
            stage.apply(ann, rules::sleep);
        }
        stage.apply(ann, rules::wake);
        assert_eq!(stage.play(ann, "look").matches("(unlinked)").count(), least);
    }
}

#[test]
fn vacant_doors_that_are_gone_come_back() {
    let mut stage = Stage::university();
    stage.play(Id::FIRST_WIZARD, &steps("n, w, w, w, get chalk, get sheep, get green, get rope"));
    assert_eq!(stage.play(Id::FIRST_WIZARD, "look").matches("(unlinked)").count(), 4);
}
