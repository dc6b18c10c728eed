//! The dump format, and that no play can make a world that it refuses.

use proptest::prelude::*;
use proptest::sample::select;

use super::{Stage, seeded, shows};
use crate::config::{Charset, Declared, FileText};
use crate::mud::object::Id;
use crate::mud::world::World;
use crate::mud::{command, dump};

/// A porch with an old-style negated lock on its exit, and a keeper who holds a lamp.
const PORCH: &str = "#0\nPorch\nDamp.\n-1\n1\n2\n-1\n-1\n\n\n\n\n1\n0\n512\n\n\
    #1\nKeeper\n\n0\n3\n0\n-1\n\n\n\n\n\n1\n7\n19\nsesame\n\
    #2\nout;o\n\n-3\n-1\n-1\n-1\n3\nNo lamps.\n\n\n\n1\n0\n10\n\n\
    #3\nlamp\n\n1\n-1\n0\n-1\n(1|(!3))\n\n\n\n\n1\n4\n1\n\n***END OF DUMP***\n";

fn rewritten(text: &str) -> Result<String, dump::Damage> {
    let mut world = World::default();
    dump::read(text)?.objects.into_iter().for_each(|object| _ = world.add(object));
    Ok(dump::write(&world, || "sesame".into()))
}

fn with_line(number: usize, replacement: &str) -> String {
    let lines = PORCH.lines().zip(1..).map(|(line, at)| if at == number { replacement } else { line });
    lines.map(|line| format!("{line}\n")).collect()
}

#[test]
fn a_round_trip_only_modernises_old_locks() {
    let modern = with_line(8, "").replace("\n3\nNo lamps.\n\n\n\n1\n0\n10\n", "\n(!3)\nNo lamps.\n\n\n\n1\n0\n2\n");
    assert_eq!(rewritten(PORCH), Ok(modern));
    assert_eq!(dump::read(PORCH).unwrap().passwords, [(Id(1), "sesame".to_owned())]);
}

#[test]
fn a_dump_saved_by_a_dos_editor_reads_the_same() {
    for line_end in ["\r\n", "\r"] {
        let saved = format!("\u{feff}{} \r\n\x1a", PORCH.replace('\n', line_end));
        let file = FileText::decode(saved.as_bytes(), Declared::by_flag(Charset::Utf8));
        assert_eq!(rewritten(&file.text), Ok(rewritten(PORCH).unwrap()));
    }
}

#[test]
fn damage_is_refused_by_line() {
    let long = "x".repeat(513);
    let cases = [
        (3, long.as_str(), "over 512"),
        (3, "\x1b[2J", "control character"),
        (5, "99", "no such object"),
        (6, "3", "does not belong"),
        (14, "lots", "must be a number"),
        (17, "#2", "expected #1"),
        (22, "3", "must be a room"),
        (23, "1", "already in a list"),
        (36, "1", "must be a room"),
        (40, "(3&", "key is missing"),
        (40, "44", "no such object"),
        (45, "0", "must be a player"),
        (47, "5", "name no room"),
        (65, "", "expected #4 or ***END"),
    ];
    for (line, replacement, cause) in cases {
        let damage = rewritten(&with_line(line, replacement)).unwrap_err();
        assert_eq!(damage.line, line, "{damage}");
        shows(damage.cause, cause);
    }
    shows(rewritten(&with_line(21, "-1")).unwrap_err().to_string(), "line 49: the number of #3 is in no list");
}

fn commands() -> impl Strategy<Value = String> {
    let slow = ["@password", "@newpassword"];
    let verbs: Vec<&str> = command::WORDS.iter().map(|&(word, ..)| word).filter(|word| !slow.contains(word)).collect();
    let nouns = "me,here,home,Ann,*Ann,Bob,box,out,#0,#1,#2,#3,#4,#5,#6,#7,#8,sticky,dark,temple,100,-2147483648,\
        2147483647,!box|me,,get out,drop out";
    let nouns: Vec<&str> = nouns.split(',').collect();
    (select(verbs), select(nouns.clone()), select(nouns)).prop_map(|(verb, first, second)| match second.len() % 3 {
        0 => format!("{verb} {first}"),
        _ => format!("{verb} {first} = {second}"),
    })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn whatever_is_typed_the_world_survives_a_round_trip(script in prop::collection::vec((0..4usize, commands()), 300)) {
        let mut stage = Stage::new(World::default());
        dump::read(PORCH).unwrap().objects.into_iter().for_each(|object| _ = stage.world.add(object));
        let players = [Id(1), Id(1), stage.join("Ann", 500), stage.join("Bob", 500)];
        for (who, line) in script {
            if stage.world.player_named(&stage.world[players[who]].name) == Some(players[who]) {
                stage.perform(players[who], &line);
            }
        }
        let text = dump::write(&stage.world, || "sesame".into());
        prop_assert_eq!(rewritten(&text), Ok(text));
    }

    #[test]
    fn a_mangled_dump_is_refused_or_is_sound(edits in prop::collection::vec((1..66usize, -4..5i32), 40)) {
        for (line, number) in edits {
            if let Ok(text) = rewritten(&with_line(line, &number.to_string())) {
                prop_assert_eq!(rewritten(&text), Ok(text));
            }
        }
    }
}
