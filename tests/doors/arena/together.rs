//! Callers who share a world, at once or in turn.

use super::*;

/// The row and column of a wizard's symbol in the view, which is left of the sidebar and above the messages.
fn in_view(screen: &str, symbol: &str) -> Option<(usize, usize)> {
    screen.lines().take(18).enumerate().skip(1).find_map(|(row, line)| {
        let view: String = line.chars().take(50).collect();
        view.find(symbol).map(|at| (row, view[..at].chars().count()))
    })
}

#[test]
fn callers_see_each_other_arrive_move_speak_and_leave() {
    let board = hall("");
    let (mut zed, mut ada) = (enter(&board, "Zed"), enter(&board, "Ada"));
    zed.wait_for("Ada has come");
    set(&board, "Zed", HALL, "");
    set(&board, "Ada", east(3), "");
    let squares_apart = |squares: usize| {
        move |screen: &str| {
            let [zed, ada] = ["Ze", "Ad"].map(|symbol| in_view(screen, symbol));
            zed.is_some() && zed.map(|(row, column)| (row, column + 2 * squares)) == ada
        }
    };
    zed.wait_until("Ada three squares east", squares_apart(3));
    ada.press("6");
    zed.wait_until("Ada four squares east", squares_apart(4));
    zed.press("66");
    ada.wait_until("Zed two squares west", squares_apart(2));
    ada.line("yWell met");
    zed.wait_for("Ada: Well met");
    leave(ada);
    zed.wait_for("Ada has gone");
}

#[test]
fn two_callers_duel_and_the_loser_returns_the_next_day() {
    let mut board = hall("");
    let (mut zed, mut ada) = (enter_plain(&board, "Zed"), enter_plain(&board, "Ada"));
    // Standing orders answer even while a caller is online, and would end the duel too soon.
    answer(&mut zed, "od");
    answer(&mut ada, "od");
    set(&board, "Zed", HALL, "agility=99 physique=99 fp=60 ap=99");
    set(&board, "Ada", east(1), "hp=1");
    zed.expect("Ada, dying, 1 east");
    assert_says(&answer(&mut zed, "6n"), "newcomer");

    set(&board, "Zed", HALL, "protection=0");
    ada.expect("HP 1 of");
    let blow = answer(&mut ada, "4y");
    assert!(blow.contains("You hit Zed") || blow.contains("You miss Zed"), "{blow}");
    zed.expect(if blow.contains("You hit Zed") { "Ada hits you" } else { "Ada misses you" });
    assert!((0..15).any(|blow| answer(&mut zed, if blow == 0 { "6y" } else { "6" }).contains("Ada dies")));
    ada.expect("You are dead");
    answer(&mut ada, ENTERS);
    assert!(wizard(&board, "Zed")["renown"].as_i64() > Some(0));
    leave(ada);
    leave(zed);

    visit(&board, "Ada", "");
    assert_eq!(wizard(&board, "Ada")["alive"], false);
    night(&mut board, 1);
    assert_says(&answer(&mut enter_plain(&board, "Ada"), "n"), "Zed");
    assert_eq!(wizard(&board, "Ada")["alive"], true);
}

fn holders(board: &Board, kind: &str) -> Vec<Value> {
    let nearby = list(board, "items").into_iter().filter(|item| item["kind"] == kind && item["x"].as_i64() < Some(20));
    nearby.map(|item| item["holder"].clone()).collect()
}

#[test]
fn two_who_dash_for_one_sword_get_one_sword() {
    let board = hall("");
    Rows::of(&board).add_object(HALL, "broadsword");
    let (mut zed, mut ada) = (enter_plain(&board, "Zed"), enter_plain(&board, "Ada"));
    set(&board, "Zed", east(-1), "");
    set(&board, "Ada", east(1), "");
    zed.expect("Ada, 2 east");
    ada.expect("Zed, 2 west");
    zed.press("6g");
    ada.press("4g");
    let took = [&mut zed, &mut ada].map(|call| answer(call, "").contains("You take the broadsword"));
    assert_eq!(holders(&board, "broadsword"), [if took == [true, false] { "Zed" } else { "Ada" }]);
    assert_ne!(took[0], took[1]);
}

#[test]
fn two_brothers_who_reach_into_the_chest_for_one_sword_get_one_sword() {
    let board = hall("");
    Rows::of(&board).add_object((1, 1), "broadsword");
    let mut zed = enter_plain(&board, "Zed");
    set(&board, "Zed", (1, 1), "");
    let mut ada = enter_plain(&board, "Ada");
    zed.expect("Ada has come");
    answer(&mut zed, "gffAsh\rfpafia");
    assert_eq!(holders(&board, "broadsword"), ["Ash"]);
    answer(&mut ada, "e\rfj");
    for call in [&mut zed, &mut ada] {
        call.press("ft");
        call.expect("a) broadsword");
    }
    zed.press("a");
    ada.press("a");
    let refused = [&mut zed, &mut ada].map(|call| answer(call, "").contains("no longer there"));
    assert_eq!(holders(&board, "broadsword"), [if refused == [false, true] { "Zed" } else { "Ada" }]);
    assert_ne!(refused[0], refused[1]);
}

#[test]
fn the_rankings_show_who_is_online_after_a_quit_a_hang_up_or_a_kill() {
    let board = hall("");
    let mut zed = enter_plain(&board, "Zed");
    let (ada, mut bob, mut cyd) = (enter(&board, "Ada"), enter(&board, "Bob"), enter(&board, "Cyd"));
    zed.expect("Cyd has come");
    let mut online = || {
        let told = answer(&mut zed, "r");
        let rankings = told.split_once("Rankings").unwrap().1;
        let names = ["Zed", "Ada", "Bob", "Cyd"];
        let entry = |name: &str| {
            let rest = rankings.split_once(name).unwrap().1;
            &rest[..names.iter().filter_map(|other| rest.find(other)).min().unwrap_or(rest.len())]
        };
        names.into_iter().filter(|name| entry(name).contains("ONLINE")).collect::<Vec<_>>()
    };
    assert_eq!(online(), ["Zed", "Ada", "Bob", "Cyd"]);
    bob.kill();
    assert_eq!(online(), ["Zed", "Ada", "Cyd"]);
    leave(ada);
    assert_eq!(cyd.hang_up(), 0);
    assert_eq!(online(), ["Zed"]);
}

#[test]
fn the_first_caller_of_a_new_day_runs_one_night_for_those_online_too() {
    let mut board = hall("");
    Rows::of(&board).add_rat(east(2));
    let mut zed = enter_plain(&board, "Zed");
    set(&board, "Zed", HALL, "ap=0 physique=99 hp=109");
    board.set_now("2027-01-06T00:01");
    let callers = ["Ada", "Bob"].map(|alias| ring(&board, &Caller::new(alias)));
    zed.expect("While you slept");
    // An eventful night makes the story and the card run to more pages.
    zed.press(ENTERS);
    assert_says(&zed.expect("Day 2"), "cellar rat");
    zed.expect("AP 22");
    callers.map(on_to_the_map).into_iter().for_each(leave);
    assert_eq!(export(&board)["day"], 2);
}

#[test]
fn the_sixty_fifth_caller_is_turned_away_kindly_and_the_others_still_get_in() {
    let board = hall("");
    let rows = Rows::of(&board);
    (1..64).for_each(|number| rows.add_wizard(&format!("Wizard {number}")));
    visit(&board, "Zed", "");
    let mut latecomer = ring(&board, &Caller::new("Ada"));
    latecomer.expect("arena is full");
    latecomer.expect("needs no place");
    latecomer.press("n");
    assert_eq!((latecomer.exit_code(), list(&board, "wizards").len()), (0, 64));
    visit(&board, "Zed", "ewWizard 63\rToo many for a menu\r");
    assert_eq!(rows.all("mail")[0].1[0]["text"], "Too many for a menu");
}

#[test]
fn a_caller_who_finds_the_arena_full_can_go_straight_to_the_examination() {
    let board = hall("");
    let rows = Rows::of(&board);
    (0..64).for_each(|number| rows.add_wizard(&format!("Wizard {number}")));
    let mut latecomer = ring(&board, &Caller::plain("Ada"));
    latecomer.expect("Go to it now?");
    latecomer.press("\r");
    latecomer.expect("The examiners are setting the paper");
    latecomer.wait_until("a candidate", |_| rows.all("candidate").len() == 1);
    assert_eq!(list(&board, "wizards").len(), 64);
}

#[test]
fn a_wizard_who_never_came_back_gives_up_a_place_is_told_so_and_can_be_revived() {
    let mut board = hall("");
    let rows = Rows::of(&board);
    (1..64).for_each(|number| rows.add_wizard(&format!("Wizard {number}")));
    // Stopped, Zed's call holds its seat but does not see the new day.
    let mut zed = enter(&board, "Zed");
    zed.signal(rustix::process::Signal::STOP);
    board.set_now("2027-01-06T12:00");
    ring(&board, &Caller::new("Ada")).expect("arena is full");
    zed.kill();

    visit(&board, "Ada", "");
    assert_says(&board.util(&["player", "list"]).ok(), "Zed gave up a place after day 2, and can be revived.");
    let told = ring(&board, &Caller::plain("Zed")).expect("the sysop can bring Zed back");
    assert!(told.contains("The arena filled up") && !told.contains("died"), "{told}");
    board.util(&["player", "remove", "Wizard 1"]).ok();
    assert_says(&board.util(&["player", "revive", "Zed"]).ok(), "Zed is back");
}

#[test]
fn the_rankings_name_boards_once_there_are_two() {
    let board = hall("");
    let mut zed = enter_plain(&board, "Zed");
    assert_says(&answer(&mut zed, "r"), "1. Zed, 0 renown.");
    let mut guest = board.door(WIZARD, &Caller::new("Ada"));
    guest.args(["--realm", "Night Owl"]);
    let mut ada = on_to_the_map(past_the_title(Session::start(guest, Wire::Pty)));
    board.util(&["player", "set", "Ada", "renown=70"]).ok();
    ada.press("r");
    let screen = ada.wait_for("NIGHT OWL                 70  with 1");
    assert_says(&screen, "Ada                       70      0       0  NIGHT OWL");
    let told = answer(&mut zed, "r");
    for line in ["1. Ada of NIGHT OWL, 70 renown.", "2. Zed of Test Board, 0 renown.", "Boards"] {
        assert_says(&told, line);
    }
}

fn hurried(board: &Board, caller: &Caller) -> Session {
    let mut door = board.door(WIZARD, caller);
    door.arg("--hurried");
    Session::start(door, Wire::Pty)
}

#[test]
fn a_hurried_caller_reaches_the_map_with_no_title_and_no_key() {
    let board = hall("");
    for _first_call_and_second in 0..2 {
        let mut zed = hurried(&board, &Caller::new("Zed"));
        zed.wait_for(AT_THE_MAP);
        assert!(!zed.transcript().contains("Press Enter"));
        leave(zed);
    }
    assert_eq!((list(&board, "wizards").len(), &wizard(&board, "Zed")["symbol"]), (1, &json!("Ze")));
}

#[test]
fn a_hurried_caller_is_asked_if_their_alias_will_not_do_or_they_have_had_a_wizard() {
    let mut board = hall("ABSENCES = 1");
    visit(&board, "Zed", "");
    let namesake = Caller { alias: "ZED".into(), ..Caller::new("Another") };
    for caller in [namesake, Caller::new("Twenty-one characters")] {
        hurried(&board, &caller).wait_for("Your wizard's name:");
    }
    night(&mut board, 3);
    hurried(&board, &Caller::new("Zed")).wait_for("Begin a new wizard meanwhile?");
    assert!(list(&board, "wizards").is_empty());
}

#[test]
fn a_letter_is_new_once_can_be_answered_and_is_kept() {
    let board = hall("");
    visit(&board, "Ada", "");
    visit(&board, "Zed", "ewaMeet me at the fountain\r");
    let mut ada = ring(&board, &Caller::plain("Ada"));
    assert_says(&ada.expect("Meet me at the fountain"), "Zed");
    answer(&mut ada, "rBring a sword\r");
    leave(ada);
    ring(&board, &Caller::new("Zed")).wait_for("Bring a sword");

    let mut ada = enter_plain(&board, "Ada");
    assert!(!ada.transcript().contains("fountain"), "{}", ada.transcript());
    assert_says(&answer(&mut ada, "e\r"), "Meet me at the fountain");
}
