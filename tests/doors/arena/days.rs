//! A day from its morning card to its bed, through the real screens.

use super::*;

const CARD: &str = "begins the day";

fn position(board: &Board) -> Square {
    let zed = wizard(board, "Zed");
    (zed["x"].as_i64().unwrap(), zed["y"].as_i64().unwrap())
}

#[test]
fn the_morning_card_waits_for_a_key_and_sets_the_night_against_its_forecast() {
    let mut board = hall("");
    settled(&board, "physique=99 hp=109");
    Rows::of(&board).add_rat(east(2));
    let mut zed = enter(&board, "Zed");
    zed.wait_until("the rat's intent", |screen| screen.contains("Danger, ~") && screen.contains("  you "));
    leave(zed);
    night(&mut board, 1);

    let mut zed = ring(&board, &Caller::new("Zed"));
    zed.wait_for("skips the replay");
    zed.press("\r");
    let card = zed.wait_for(CARD);
    for phrase in ["The forecast was Danger", "by the cellar rat", "Number 1 of 1", "Today", "This week", "Degree"] {
        assert_says(&card.split('║').map(str::trim).collect::<Vec<_>>().join(" ").replace("  ", " "), phrase);
    }
    zed.press("\r");
    zed.wait_for(AT_THE_MAP);
    leave(zed);
    assert!(!ring(&board, &Caller::new("Zed")).wait_for(AT_THE_MAP).contains(CARD), "once a day");
}

#[test]
fn an_encounter_is_announced_exported_walked_to_and_settled() {
    let mut board = hall("ENCOUNTERS = Y");
    settled(&board, "marks=50");
    night(&mut board, 1);
    let encounter = list(&board, "encounters").remove(0);
    let mut zed = enter_plain(&board, "Zed");
    assert_says(&zed.transcript(), "Nearby: ");
    answer(&mut zed, "wa\r");
    // A key that is typed ahead stops a walk after one step.
    for _ in 0..10 {
        answer(&mut zed, "wa\r");
    }
    assert_eq!(position(&board), (encounter["x"].as_i64().unwrap(), encounter["y"].as_i64().unwrap()));
    for choice in ["ga", "gb", "gc"] {
        if !list(&board, "encounters").is_empty() {
            answer(&mut zed, choice);
        }
    }
    assert_eq!(list(&board, "encounters"), [json!(null); 0]);
}

#[test]
fn marks_buy_goods_that_are_handed_over_in_a_sanctuary() {
    let board = hall("");
    visit(&board, "Zed", "");
    board.util(&["player", "set", "Zed", "marks=100"]).ok();
    let mut zed = enter_plain(&board, "Zed");
    assert_says(&answer(&mut zed, "uba\r"), "You are given");
    assert!(wizard(&board, "Zed")["marks"].as_i64() < Some(100));
    assert!(list(&board, "items").iter().any(|item| item["holder"] == "Zed"));
}

#[test]
fn a_caller_who_stays_away_is_kept_in_the_infirmary_and_comes_back_to_the_same_place() {
    let mut board = hall("");
    settled(&board, "");
    (1..=3).for_each(|day| night(&mut board, day));
    Rows::of(&board).add_rat(east(1));
    (4..=6).for_each(|day| night(&mut board, day));
    let patient = wizard(&board, "Zed");
    assert_eq!(
        (&patient["infirmary"], &patient["alive"], &patient["absences"]),
        (&json!(true), &json!(true), &json!(6))
    );
    assert_says(&board.util(&["player", "list"]).ok(), "in the Infirmary");
    assert_says(&enter_plain(&board, "Zed").transcript().replace("\r", "").replace('\n', " "), "Infirmary took you in");
    let (x, y) = position(&board);
    assert!((x - HALL.0).abs() <= 1 && (y - HALL.1).abs() <= 1 && wizard(&board, "Zed")["hp"] == 40);
}

#[test]
fn a_monster_in_sight_is_on_the_screen_wherever_the_wizard_has_walked_from() {
    let board = hall("");
    settled(&board, "ap=99");
    let shaft: Vec<Square> = (4..=45).map(|y| (HALL.0, y)).collect();
    draw(&board, &shaft, ".");
    Rows::of(&board).add_rat((HALL.0, HALL.1 - 12));
    let mut zed = enter(&board, "Zed");
    zed.press("88888");
    let screen = zed.wait_for("cellar rat");
    let map: String = screen.lines().filter_map(|row| row.split_once('│')).map(|(map, _)| map).collect();
    assert_says(&map, "r~");
}

#[test]
fn walk_east_backs_out_of_a_dead_end_and_makes_headway() {
    let board = hall("FREEMOVE = Y");
    settled(&board, "");
    // The way on begins at the hall's west end, and runs round its south side.
    let way_round: Vec<Square> = (29..=32).map(|y| (2, y)).chain((2..=40).map(|x| (x, 32))).collect();
    draw(&board, &way_round, ".");
    let mut zed = enter_plain(&board, "Zed");
    for _ in 0..90 {
        answer(&mut zed, "we\r");
    }
    assert!(position(&board).0 > 30, "{:?}", position(&board));
}

#[test]
fn walk_leads_to_where_the_wizard_fell_through_ground_that_they_have_not_seen() {
    let board = hall("");
    settled(&board, "ap=99");
    let corridor: Vec<Square> = (19..=30).map(|x| (x, 22)).chain((22..=35).map(|y| (30, y))).collect();
    draw(&board, &corridor, ".");
    Rows::of(&board).alter("wizard", |wizard| wizard["fell_at"] = json!([30, 35]));
    let mut zed = enter_plain(&board, "Zed");
    assert_says(&answer(&mut zed, "w\r"), "Your corpse");
    for _ in 0..60 {
        if position(&board) != (30, 35) {
            answer(&mut zed, "wc\r");
        }
    }
    assert_eq!(position(&board), (30, 35));
}

#[test]
fn train_and_study_close_when_nothing_more_can_be_paid_for() {
    let board = hall("");
    settled(&board, "xp=100 ap=4");
    let mut zed = enter_plain(&board, "Zed");
    assert_says(&answer(&mut zed, "tp"), "Physique rises");
    assert_says(&answer(&mut zed, "t"), "you have 0");
    assert_says(&answer(&mut zed, "sa"), "Spark rises");
}

#[test]
fn a_key_at_the_foot_of_a_long_list_in_plain_mode_chooses_from_it() {
    let board = hall("");
    settled(&board, "");
    let rows = Rows::of(&board);
    rows.add_rat(east(2));
    let spells = [
        "spark",
        "firebolt",
        "fireball",
        "wall-of-flame",
        "gust",
        "chill",
        "lightning",
        "freeze",
        "stoneskin",
        "knock",
        "dig",
        "sleep",
        "fear",
        "heal",
        "drain",
        "haste",
        "detect",
        "blink",
        "ward",
    ];
    rows.alter("wizard", |wizard| wizard["spells"] = spells.iter().map(|&key| (key, 100)).collect());
    let mut zed = enter_plain(&board, "Zed");
    zed.press("c");
    zed.expect("Enter for more");
    zed.press("a");
    zed.expect("Spark: catches");
}

#[test]
fn plain_mode_says_what_a_blow_changed_and_not_the_rest() {
    let board = hall("");
    settled(&board, "physique=99 hp=109");
    let rows = Rows::of(&board);
    rows.add_rat(east(1));
    rows.add_object(east(-2), "spear");
    let mut zed = enter_plain(&board, "Zed");
    assert_says(&answer(&mut zed, "\r"), "Spear 2 west");
    let told = answer(&mut zed, "6");
    assert!(told.contains("the cellar rat") && !told.contains("Spear") && !told.contains("Open:"), "{told}");
}

#[test]
fn the_key_line_shows_the_keys_that_apply() {
    let board = hall("");
    settled(&board, "xp=0");
    Rows::of(&board).add_object(east(1), "spear");
    let mut zed = enter(&board, "Zed");
    let keys = |screen: String| screen.lines().last().unwrap().to_owned();
    let before = keys(zed.wait_for("Q)uit"));
    assert!(before.contains("C)ast  ") && !before.contains("G)et") && !before.contains("T)rain"), "{before}");
    zed.press("6");
    let after = keys(zed.wait_for("G)et"));
    assert_eq!(after.replace("G)et  ", "1-9)Go"), before, "the other keys keep their places");
}

#[test]
fn a_seasons_last_night_is_replayed_before_its_ceremony() {
    let mut board = hall("SEASONDAYS = 10");
    // Without renown there would be no winner, unless he happened to kill the rat.
    settled(&board, "physique=99 hp=109 renown=50");
    let rows = Rows::of(&board);
    rows.add_rat(east(2));
    rows.alter("calendar", |calendar| calendar["day"] = json!(10));
    night(&mut board, 1);
    let mut zed = ring(&board, &Caller::new("Zed"));
    zed.wait_until("the replay", |screen| screen.contains("last night") && screen.contains("cellar rat"));
    zed.wait_for("The season is over");
}
