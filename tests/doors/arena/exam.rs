//! The Examination. Making a paper is slow in a debug build, so most of these put one in the world's file.

use chrono::{Datelike, NaiveDate};

use super::*;

const TODAY: &str = "2027-01-05";
/// From the hall, in either mode: Swap with the rat, which scores 115 in the `lodge`.
const SOLVE: &str = "TC20666665";

/// A drayman has marked the wizard's square, and a rat is coming.
fn lodge(par: i64) -> Value {
    json!({
        "room": "The Test Lodge", "task": "unhurt", "corner": [1, 1],
        "plan": ["###########", "#.........#", "#.........#", "#.........#", "###########"],
        "wizard": { "pos": [5, 3], "hp": 40 }, "ap": 3, "spells": ["swap"],
        "foes": [{ "species": "drayman", "pos": [3, 3], "hp": 24 }, { "species": "cellar-rat", "pos": [10, 3], "hp": 9 }],
        "par": par, "answer": [{ "cast": ["swap", [10, 3]] }],
    })
}

fn set_paper(board: &Board, date: &str, paper: Value) {
    let day = date.parse::<NaiveDate>().unwrap().num_days_from_ce();
    Rows::of(board).put("examination", day.into(), &json!({ "date": date, "paper": paper, "scripts": [] }));
}

fn board_with_a_paper() -> Board {
    hall_with_a_paper("")
}

pub fn hall_with_a_paper(options: &str) -> Board {
    let board = hall(options);
    set_paper(&board, TODAY, lodge(115));
    board
}

fn attend(board: &Board, caller: &Caller) -> Session {
    let mut command = board.door(WIZARD, caller);
    command.arg("--exam");
    Session::start(command, Wire::Pipes)
}

/// Hands in, and gives all that was said.
#[track_caller]
fn hand_in(board: &Board, alias: &str, keys: &str) -> String {
    let mut call = attend(board, &Caller::plain(alias));
    call.press(format!("{keys}HYQQ"));
    let said = call.expect("new paper every day");
    assert_eq!(call.exit_code_in_haste(), 0);
    said
}

fn exam(board: &Board) -> Value {
    board.util(&["exam", "--json"]).json()
}

#[test]
fn a_dates_paper_is_the_same_under_any_options_and_its_keys_score_par() {
    let pinned = include_str!("../../../src/arena/exam/tests/pinned-papers.txt").lines().next().unwrap();
    let (date, paper) = pinned.split_once(' ').unwrap();
    let mut board = hall("MONSTERSPEED = 20\nAPMULT = 3\nFREEMOVE = Y\nMAPPING = N\nMIDNIGHT = 23:00");
    board.set_now(&format!("{date}T00:01"));
    let mut call = attend(&board, &Caller::plain("Zed"));
    call.expect("Q)uit");
    assert_eq!(Rows::of(&board).all("examination")[0].1["paper"], serde_json::from_str::<Value>(paper).unwrap());
    let before = exam(&board);
    call.press(before["keys"].as_str().unwrap());
    call.expect("could do no better");
    assert_eq!(exam(&board)["results"], json!([{ "name": "Zed", "score": before["par"] }]));
    assert_eq!((&before["date"], list(&board, "wizards").len()), (&json!(date), 0));
}

#[test]
fn a_stored_paper_stands_and_only_the_first_sitting_is_ranked() {
    let board = board_with_a_paper();
    let said = hand_in(&board, "Zed", "T");
    assert_says(&said, "The task is not done: you lose 23 HP.");
    assert_says(&said, "Wizard's Arena exam 2027-01-05: 0/115, a fail.");
    let mut call = attend(&board, &Caller::plain("Zed"));
    call.press(format!("{SOLVE}H"));
    call.expect("this was practice");
    assert_says(&hand_in(&board, "Ann", SOLVE), "Wizard's Arena exam 2027-01-05: 115/115, par!");
    let exam = exam(&board);
    assert_eq!(exam["title"], "Unscathed in the Test Lodge");
    assert_eq!(exam["results"], json!([{ "name": "Ann", "score": 115 }, { "name": "Zed", "score": 0 }]));
}

#[test]
fn the_answer_and_papers_to_come_are_kept_back_until_the_ranked_sitting_is_over() {
    let board = board_with_a_paper();
    let mut call = attend(&board, &Caller::plain("Zed"));
    call.press("TA");
    call.expect(UNKNOWN_KEY);
    call.press(format!("QAPD{TODAY}\r"));
    call.expect("not in the past");
    call.press("2027-01-06\r");
    call.expect("not in the past");
    call.press("2027-02-30\r");
    call.expect("not a date");
    assert!(!call.transcript().contains("examiners' answer"));
    call.press("\rQTHYA");
    call.expect("Swap at the cellar rat, 5 east.");
    call.press("\r");
    call.expect("The idea: one foe's blow lands on another.");
}

#[test]
fn a_past_paper_can_be_practised_and_its_answer_played_on_the_map() {
    let board = board_with_a_paper();
    set_paper(&board, "2027-01-04", lodge(115));
    let mut call = attend(&board, &Caller::new("Zed"));
    call.press("TQP");
    call.wait_for("Mon 4 Jan  Unscathed in the Test Lodge");
    call.press("1A");
    call.wait_for("Swap at the cellar rat");
    call.press("\r");
    let screen = call.wait_for("The idea");
    assert!(screen.contains("At dawn: PAR") && screen.contains("!!r~!!"), "{screen}");
    assert_eq!(board.util(&["exam", "--date", "2027-01-04", "--json"]).json()["results"], json!([]));
}

#[test]
fn undo_takes_a_move_back_and_a_hang_up_keeps_the_rest() {
    let board = board_with_a_paper();
    let mut call = attend(&board, &Caller::plain("Zed"));
    call.press("T666U");
    call.expect("Undone: Step east.");
    call.expect("AP 1.");
    assert_eq!(call.hang_up(), 0);
    let mut call = attend(&board, &Caller::plain("Zed"));
    call.expect("just as you left it");
    call.press("T");
    assert_says(&call.expect("AP 1."), "Cellar rat, 9 HP, 3 east");
    call.press("R");
    call.expect("AP 3.");
    call.press("U");
    call.expect("before the restart");
    call.expect("AP 1.");
    assert_eq!(exam(&board)["results"], json!([]));
}

#[test]
fn two_calls_at_once_hand_in_one_script() {
    let board = board_with_a_paper();
    let mut first = attend(&board, &Caller::plain("Zed"));
    first.press(SOLVE);
    first.expect("At dawn: Par");
    hand_in(&board, "Zed", "TR");
    first.press("HY");
    first.expect("closed by another call");
    assert_eq!(exam(&board)["results"], json!([{ "name": "Zed", "score": 0 }]));
}

#[test]
fn a_wizard_attends_from_the_card_or_the_university_and_a_pass_pays_once() {
    let mut board = board_with_a_paper();
    settled(&board, "marks=0");
    hand_in(&board, "Zed", SOLVE);
    night(&mut board, 1);
    set_paper(&board, "2027-01-06", lodge(115));
    let marks = wizard(&board, "Zed")["marks"].as_i64().unwrap();
    let mut call = ring(&board, &Caller::plain("Zed"));
    call.expect("Exam: Press A for today's puzzle.");
    call.press(format!("A{SOLVE}HY"));
    assert_says(&call.expect("Streak 2."), "Your wizard is paid 5 marks.");
    let ap = wizard(&board, "Zed")["ap"].clone();
    assert_says(&answer(&mut call, "QQ"), "back in the arena");
    assert_says(&answer(&mut call, &format!("UA{SOLVE}HQQ")), "this was practice");
    assert_says(&answer(&mut call, "UT"), "Streak 2, best 2. Passed 2 of 2, 2 at par.");
    let zed = wizard(&board, "Zed");
    assert_eq!((marks, &zed["marks"], &zed["ap"]), (5, &json!(10), &ap));
}

#[test]
fn the_first_paper_teaches_intents_and_is_offered_once() {
    let board = board_with_a_paper();
    let mut call = attend(&board, &Caller::new("Zed"));
    call.wait_for("under a minute");
    for (keys, then) in
        [("\r", "Step east twice"), ("66", "Intents follow"), ("R", "One move can"), ("C2 \r", "H hands in")]
    {
        call.press(keys);
        call.wait_for(then);
    }
    call.press("H");
    call.wait_for("Most papers turn on such a trick");
    call.hang_up();
    attend(&board, &Caller::new("Zed")).wait_for("Unscathed in the Test Lodge");
    assert_eq!(exam(&board)["results"], json!([]));
}

#[test]
fn a_score_above_par_is_celebrated() {
    let board = hall("");
    set_paper(&board, TODAY, lodge(105));
    let said = hand_in(&board, "Zed", SOLVE);
    assert_says(&said, "You have beaten the examiners by 10!");
    assert_says(&said, "115/105, above par!");
}

#[test]
fn a_full_arena_keeps_nobody_out_and_the_bulletins_show_results_as_text_without_the_answer() {
    let board = board_with_a_paper();
    (0..64).for_each(|number| Rows::of(&board).add_wizard(&format!("W{number}")));
    hand_in(&board, "<b>Zed|04&", SOLVE);
    assert_eq!(list(&board, "wizards").len(), 64);
    for (file, name) in [("EXAM.ANS", "<b>Zed&"), ("EXAM.TXT", "<b>Zed&"), ("index.html", "&lt;b&gt;Zed&amp;")] {
        let bulletin =
            String::from_utf8_lossy(&std::fs::read(board.file("bulletins").join(file)).unwrap()).into_owned();
        assert!(bulletin.contains(name) && bulletin.contains("the Test Lodge, par 115"), "{bulletin}");
        assert!(!bulletin.contains("Swap") && !bulletin.contains("Realname"), "{bulletin}");
    }
}

#[test]
fn the_solo_game_has_its_own_board_and_writes_no_bulletins() {
    let board = Board::empty();
    let mut call = past_the_title(board.console(WIZARD, &["--solo", "--plain"]));
    answer(&mut call, "\r\r\r\r");
    let day = TODAY.parse::<NaiveDate>().unwrap().num_days_from_ce();
    leave(call);
    Rows::open(&board.file("solo.db")).put(
        "examination",
        day.into(),
        &json!({ "date": TODAY, "paper": lodge(115), "scripts": [] }),
    );
    let mut call = board.console(WIZARD, &["--solo", "--plain", "--exam"]);
    call.press(format!("{SOLVE}HY"));
    call.expect("Your wizard is paid 5 marks.");
    assert!(!board.file("bulletins").exists() && !board.file("arena.db").exists());
}

#[test]
fn a_candidate_without_a_wizard_can_be_relinked() {
    let board = board_with_a_paper();
    hand_in(&board, "Zed", SOLVE);
    let drop_file = board.drop_file(&Caller::plain("Zedediah"));
    assert_says(
        &board.util(&["player", "relink", "Zed", drop_file.to_str().unwrap()]).ok(),
        "Examination record of Zed",
    );
    attend(&board, &Caller::plain("Zedediah")).expect("Passed 1 of 1");
}

#[test]
fn a_bad_date_and_another_doors_exam_flag_are_bad_usage() {
    let board = Board::new();
    for date in ["2027-02-30", "tomorrow", "+12027-01-01"] {
        let ran = board.util(&["exam", "--date", date]);
        assert!(ran.code == 2 && ran.stderr.contains("a date such as 2027-01-05"), "{}", ran.stderr);
    }
    assert_eq!(board.console(crate::support::ADVENT, &["--exam"]).exit_code(), 2);
}

#[test]
fn a_paper_dated_by_a_wrong_clock_does_not_hide_todays_results() {
    let board = board_with_a_paper();
    set_paper(&board, "2028-06-01", lodge(120));
    set_paper(&board, "2028-06-02", lodge(120));
    hand_in(&board, "Zed", SOLVE);
    let bulletin = std::fs::read_to_string(board.file("bulletins/EXAM.TXT")).unwrap();
    assert!(bulletin.contains("Zed") && !bulletin.contains("2028"), "{bulletin}");
}

#[test]
fn look_and_aiming_say_what_will_happen_and_foes_of_a_kind_are_told_apart() {
    let board = hall("");
    let mut paper = lodge(115);
    paper["spells"] = json!(["gust"]);
    paper["foes"] = json!([
        { "species": "marsh-light", "pos": [9, 3], "hp": 21, "rank": "leader" },
        { "species": "marsh-light", "pos": [10, 3], "hp": 21 },
    ]);
    set_paper(&board, TODAY, paper);
    let mut call = attend(&board, &Caller::new("Zed"));
    call.press("T");
    assert_says(&call.wait_for("H)and in"), "***1");
    let mut call = attend(&board, &Caller::plain("Ann"));
    call.press("TL");
    assert_says(&call.expect("Come within 3, and it winds up for 24."), "explodes if killed");
    call.press("QCf");
    call.expect("If cast: Your Gust strikes the marsh light leader for 4 (resisted).");
}
