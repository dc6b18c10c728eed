//! Each of the game's options, set in CONFIG.WA so that the default would fail the test.

use super::*;

/// Zed is asleep in the middle of the hall.
fn with_sleeper(options: &str, figures: &str) -> Board {
    let board = hall(options);
    visit(&board, "Zed", "od");
    set(&board, "Zed", HALL, figures);
    board
}

fn in_hall(board: &Board, of: &str) -> Vec<Value> {
    list(board, of).into_iter().filter(|thing| thing["x"].as_i64().is_some_and(|x| x < 20)).collect()
}

#[test]
fn apmult_2_and_apdiv_3_give_agility_47_its_36_ap() {
    let mut board = with_sleeper("APMULT = 2\nAPDIV = 3", "agility=47");
    night(&mut board, 1);
    enter(&board, "Zed").wait_for("36/36");
}

#[test]
fn monsterspeed_0_makes_a_monster_pay_five_times_what_it_pays_at_4() {
    let blows = [0, 4].map(|speed| {
        let mut board = with_sleeper(&format!("MONSTERSPEED = {speed}"), "physique=99 hp=109");
        Rows::of(&board).add_rat(east(1));
        night(&mut board, 1);
        let mut zed = ring(&board, &Caller::plain("Zed"));
        zed.press("\r");
        zed.expect("Good morning").matches("cellar rat").count()
    });
    assert_eq!(blows, [2, 10]);
}

#[test]
fn absences_removes_a_wizard_who_is_away_longer_and_leaves_a_corpse() {
    let mut board = with_sleeper("ABSENCES = 2", "");
    night(&mut board, 2);
    assert_eq!(wizard(&board, "Zed")["absences"], 2);
    night(&mut board, 3);
    assert_eq!(list(&board, "wizards").len(), 0);
    assert_eq!(in_hall(&board, "items")[0]["name"], "corpse of Zed");
}

#[test]
fn traincost_is_the_price_of_a_training_and_an_eighth_of_the_starting_xp() {
    let board = hall("TRAINCOST = 35");
    visit(&board, "Zed", "");
    assert_eq!(wizard(&board, "Zed")["xp"], 8 * 35);
    visit(&board, "Zed", "tpa");
    let zed = wizard(&board, "Zed");
    assert!(zed["xp"] == 6 * 35 && zed["physique"] != 30 && zed["agility"] != 30, "{zed}");
}

#[test]
fn trainslope_250_makes_trainings_cost_50_125_312_and_780() {
    let board = with_sleeper("TRAINCOST = 50\nTRAINSLOPE = 250", "xp=2000");
    visit(&board, "Zed", "tiiii");
    assert_eq!(wizard(&board, "Zed")["xp"], 2000 - 50 - 125 - 312 - 780);
}

#[test]
fn monsterprob_10000_fills_every_empty_square_near_a_wizard() {
    let mut board = with_sleeper("MONSTERPROB = 10000", "");
    night(&mut board, 1);
    assert_eq!(in_hall(&board, "monsters").len(), 17 * 7 - 1);
}

#[test]
fn objectprob_10000_fills_them_with_objects_which_magicprob_10000_enchants() {
    for (options, enchanted) in [("OBJECTPROB = 10000", false), ("OBJECTPROB = 10000\nMAGICPROB = 10000", true)] {
        let mut board = with_sleeper(options, "");
        night(&mut board, 1);
        let objects = in_hall(&board, "items");
        assert_eq!(objects.len(), 17 * 7 - 1);
        assert!(objects.iter().all(|object| object["interesting"] == enchanted), "{options}");
    }
}

#[test]
fn extermination_0_spares_every_lonely_monster_and_1000_only_those_with_prizes() {
    let mut board = hall("EXTERMINATION = 0");
    let stocked = list(&board, "monsters").len();
    night(&mut board, 1);
    assert_eq!(list(&board, "monsters").len(), stocked);
    board.configure("RIVALS = 0\nEXTERMINATION = 1000");
    night(&mut board, 2);
    let prizes = list(&board, "items").iter().filter(|item| item["holder"].is_string()).count();
    assert!(0 < prizes && prizes < stocked);
    assert_eq!(list(&board, "monsters").len(), prizes);
}

#[test]
fn garbage_100_sweeps_away_all_that_is_generic_and_nothing_else() {
    let mut board = hall("GARBAGE = 100");
    let (interesting, generic): (Vec<_>, Vec<_>) =
        list(&board, "items").into_iter().partition(|item| item["interesting"] == true);
    night(&mut board, 1);
    assert!(!generic.is_empty());
    assert_eq!(list(&board, "items"), interesting);
}

#[test]
fn startbonus_adds_to_the_first_days_ap_alone() {
    let mut board = with_sleeper("STARTBONUS = 7", "");
    assert_eq!(wizard(&board, "Zed")["ap"], 22 + 7);
    night(&mut board, 1);
    visit(&board, "Zed", "");
    assert_eq!(wizard(&board, "Zed")["ap"], 22);
}

#[test]
fn freemove_lets_a_wizard_walk_with_no_ap() {
    for (options, walked) in [("", 2), ("FREEMOVE = Y", 5)] {
        let board = with_sleeper(options, "ap=2");
        visit(&board, "Zed", "66666");
        assert_eq!(wizard(&board, "Zed")["x"], east(walked).0, "{options}");
    }
}

#[test]
fn mapping_off_forgets_ground_that_is_out_of_sight_and_has_no_map() {
    for (options, remembers) in [("", true), ("MAPPING = N", false)] {
        let board = with_sleeper(options, "");
        let mut zed = enter_plain(&board, "Zed");
        answer(&mut zed, "66666666");
        let behind = answer(&mut zed, &format!("l{}q", "4".repeat(12)));
        assert_eq!(behind.contains("12 west: Floor"), remembers, "{behind}");
        assert_eq!(answer(&mut zed, "m\r").contains("% of the arena"), remembers);
    }
}

#[test]
fn spellthreshold_decides_whether_a_new_wizard_can_study_firebolt() {
    for (threshold, learns) in [(100, false), (1, true)] {
        let board = hall(&format!("SPELLTHRESHOLD = {threshold}"));
        visit(&board, "Zed", "sb");
        assert_eq!(wizard(&board, "Zed")["spells"]["firebolt"].is_number(), learns);
    }
}

#[test]
fn fraternity_off_applies_to_the_calls_made_with_that_configuration() {
    let board = hall("");
    let restricted = board.file("UNREG.CFG");
    std::fs::write(&restricted, "BBSNAME = Test Board\nFRATERNITY = N\n").unwrap();
    let mut door = board.door(WIZARD, &Caller::new("Ada"));
    door.arg("--config").arg(restricted);
    let mut ada = on_to_the_map(past_the_title(Session::start(door, Wire::Pty)));
    ada.press("f");
    ada.wait_for("Fraternities are not open");
    visit(&board, "Zed", "ffAsh House\r");
    assert_eq!(wizard(&board, "Zed")["fraternity"], "Ash House");
}

#[test]
fn hellomsg_comes_after_the_mail_and_before_the_welcome() {
    let board = hall("HELLOMSG = Greetings, MORTAL.");
    visit(&board, "Ada", "");
    visit(&board, "Zed", "ewaMind the rats\r");
    let mut ada = ring(&board, &Caller::plain("Ada"));
    ada.expect("Mind the rats");
    ada.press("\r");
    ada.expect("Greetings, MORTAL.");
    ada.expect(AT_THE_MAP);
}

#[test]
fn registration_puts_the_boards_name_on_the_title_as_registered() {
    for (options, registered) in [("", false), ("REGISTRATION = 55555555", true)] {
        let board = Board::with_config(options);
        let title = board.call(WIZARD, &Caller::new("Zed")).wait_for("Press Enter");
        assert!(title.contains("Test Board") && title.contains("Registered to Test Board") == registered, "{title}");
    }
}

#[test]
fn the_ampersand_commands_show_memory_the_log_statistics_and_key_codes() {
    let board = hall("");
    std::fs::write(board.file("ERRORS.OUT"), "an earlier mishap\n").unwrap();
    let mut zed = enter_plain(&board, "Zed");
    assert_says(&answer(&mut zed, "&m").to_lowercase(), "memory");
    assert_says(&answer(&mut zed, "&e"), "an earlier mishap");
    assert_says(&answer(&mut zed, "&s"), &format!("{} monsters", list(&board, "monsters").len()));
    assert_says(&answer(&mut zed, "&kA\r"), "65");
}

#[test]
fn paranoid_makes_the_ampersand_a_key_like_any_other() {
    let board = hall("PARANOID = Y");
    let mut zed = enter_plain(&board, "Zed");
    zed.press("&e");
    zed.expect(UNKNOWN_KEY);
    zed.expect("Mail");
}

#[test]
fn rivals_sets_how_many_play_each_night_and_they_are_marked_in_the_rankings() {
    let mut board = Board::with_config("RIVALS = 3");
    board.util(&["init", "--seed", "1"]).ok();
    let enrolled = list(&board, "wizards");
    assert!(enrolled.len() == 3 && enrolled.iter().all(|wizard| wizard["rival"] == true));
    board.configure("RIVALS = 2");
    night(&mut board, 1);
    let played = list(&board, "wizards");
    assert!(played.len() == 2 && played.iter().all(|wizard| !enrolled.contains(wizard)));
    assert_eq!(answer(&mut enter_plain(&board, "Zed"), "r").matches("rival").count(), 2);
}

#[test]
fn seasondays_ends_the_season_and_the_top_rank_enters_the_hall_of_fame() {
    let mut board = with_sleeper("SEASONDAYS = 10", "renown=50");
    Rows::of(&board).alter("calendar", |calendar| calendar["day"] = json!(9));
    let dates = [1, 2].map(|days| {
        night(&mut board, days);
        let world = export(&board);
        json!([world["season"], world["day"]])
    });
    assert_eq!(dates, [json!([1, 10]), json!([2, 1])]);
    let mut zed = enter_plain(&board, "Zed");
    assert_says(&zed.transcript(), "Zed has won");
    assert_says(answer(&mut zed, "r").split_once("Hall of Fame").unwrap().1, "Zed");
}

#[test]
fn a_long_hellomsg_is_shown_whole() {
    let words: Vec<_> = (0..190).map(|number| format!("w{number}")).collect();
    let board = hall(&format!("HELLOMSG = {}", words.join(" ")));
    let mut zed = ring(&board, &Caller::new("Zed"));
    zed.press("\r\r");
    let page = zed.wait_for("w189");
    assert!(words.iter().all(|word| page.split_whitespace().any(|shown| shown == word)), "{page}");
    on_to_the_map(zed);

    let mut ann = ring(&board, &Caller::plain("Ann"));
    ann.press("\r\r");
    assert!(ann.wait_for("More?").contains("w0 "));
    ann.press("\r");
    assert!(ann.wait_for("Press a key").contains("w189"));
}
