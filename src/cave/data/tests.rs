use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

pub const POCKET_CAVE: &str = include_str!("../../../tests/doors/cave/pocket.dat");

fn fixed_width(file: &str) -> String {
    let field = |field: &str| if field.parse::<i32>().is_ok() { format!("{field:>8}") } else { field.to_owned() };
    file.lines().map(|line| line.split('\t').map(field).collect::<String>() + "\n").collect()
}

#[test]
fn every_form_of_the_file_gives_the_same_cave() {
    let read = |file: &str| format!("{:?}", Cave::parse(file).unwrap());
    let tabbed = POCKET_CAVE.replace("You are in a nook.", "25 steps in is a nook.");
    for other in [
        fixed_width(&tabbed),
        tabbed.replace('\n', " \r\n"),
        format!("\n{tabbed}\n\x1a"),
        tabbed.replace("XYZZY", "xyzzy"),
    ] {
        assert_eq!(read(&other), read(&tabbed));
    }
}

#[test]
fn tabs_in_text_reach_the_next_stop() {
    let cave = Cave::parse(&POCKET_CAVE.replace("You are in a nook.", "Nook.\tDark.")).unwrap();
    assert_eq!(cave.long_description(Room::NUGGET_ROOM), "Nook.   Dark.");
}

#[test]
fn damage_is_reported_at_its_line() {
    let damage = [
        ("1\t3\t19", "1\t3\tx9", "expected a number, but found \"x9\""),
        ("1\t8\t46", "1\t7\t46", "room 7 is not described in section 1"),
        ("8\t593\t30", "8\t999\t30", "message 499 is not in section 6"),
        ("28\t19\t11", "28\t19", "expected a room, a destination and at least one motion"),
        ("2001\tTAKE", "2077\tTAKE", "the 350-point game has no verb 77"),
        ("18\tYou are in a nook.", "You are in a nook.", "expected a number"),
        ("18\tYou are in a nook.", "18\tA \x1b[2J", "column 11 holds a byte that is not text"),
        ("18\tYou are in a nook.", "3\tYou are in a nook.", "number 3 already has a text"),
    ];
    for (sound, damaged, cause) in damage {
        let line = POCKET_CAVE.lines().position(|line| line == sound).unwrap() + 1;
        let error = Cave::parse(&POCKET_CAVE.replace(&format!("\n{sound}\n"), &format!("\n{damaged}\n"))).unwrap_err();
        assert!(error.to_string().starts_with(&format!("line {line}: {cause}")), "{error}");
    }
}

#[test]
fn what_is_missing_is_named() {
    let error = |file: &str| Cave::parse(file).unwrap_err().to_string();
    assert!(error(&POCKET_CAVE.replace("54\tOk.\n", "")).ends_with("without message 54"));
    assert!(error(&POCKET_CAVE.replace("28\t19\t11\n", "")).ends_with("without a way out of room 28"));
    assert!(error(POCKET_CAVE.split_once("54\tOk.").unwrap().0).contains("stops inside section 6"));
    assert!(error("").starts_with("line 1: the file stops before section 1"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1977), ..ProptestConfig::default() })]

    #[test]
    fn any_line_is_accepted_or_refused_by_number(
        at: prop::sample::Index,
        junk in "-?[0-9]{1,4}(\t-?[0-9]{1,10}){0,4}|.{0,20}",
    ) {
        let mut lines: Vec<&str> = POCKET_CAVE.lines().collect();
        *at.get_mut(&mut lines) = &junk;
        if let Err(error) = Cave::parse(&lines.join("\n")) {
            prop_assert!(error.to_string().starts_with("line "));
        }
    }
}
