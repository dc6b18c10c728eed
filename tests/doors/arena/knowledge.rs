//! The sidebar, Look, aiming and Walk tell one story about who is where, and what they will do.

use super::*;

/// Zed's watch holds every monster, as if he had met them earlier today.
fn meet_all(board: &Board) {
    let rows = Rows::of(board);
    let is_in_the_hall = |body: &Value| body["form"]["monster"].is_string() && body["pos"][0].as_i64() < Some(50);
    let met: Vec<i64> =
        rows.all("creature").into_iter().filter(|(_, body)| is_in_the_hall(body)).map(|(id, _)| id).collect();
    rows.alter("watch", |watch| watch["met"] = json!(met));
}

fn teach(board: &Board, spell: &str) {
    Rows::of(board).alter("wizard", |wizard| wizard["spells"] = json!({ spell: 100 }));
}

#[test]
fn look_and_the_aiming_preview_reach_those_who_are_known_but_out_of_sight() {
    let board = hall("");
    settled(&board, "");
    teach(&board, "fireball");
    draw(&board, &[east(2), (HALL.0 + 2, HALL.1 + 1)], "#");
    let rows = Rows::of(&board);
    rows.add_rat((HALL.0 + 2, HALL.1 - 1));
    rows.add_monster(east(3), "student", 20);
    meet_all(&board);
    let mut zed = enter_plain(&board, "Zed");
    assert_says(&answer(&mut zed, "l q"), "Lost fresher, out of sight");
    assert_says(&answer(&mut zed, "l q"), "3 east: Lost fresher, 20/");
    assert_says(&answer(&mut zed, "ccq"), "It would hurt the lost fresher!");
}

#[test]
fn a_monster_left_far_behind_is_no_longer_listed() {
    let board = hall("");
    settled(&board, "");
    let rows = Rows::of(&board);
    let far = (HALL.0 + 30, HALL.1);
    draw(&board, &[far], ".");
    rows.add_rat(far);
    meet_all(&board);
    let overview = answer(&mut enter_plain(&board, "Zed"), "lq");
    assert!(overview.contains("Open:") && !overview.contains("Cellar rat"), "{overview}");
}

#[test]
fn prey_is_easy_only_when_it_is_alone_and_can_be_finished_today() {
    let verdict = |figures: &str, company: i64| {
        let board = hall("");
        settled(&board, figures);
        teach(&board, "spark");
        let rows = Rows::of(&board);
        rows.add_monster(east(3), "cellar-rat", 4);
        (0..company).for_each(|more| rows.add_monster(east(-4 - more), "cellar-rat", 60));
        answer(&mut enter_plain(&board, "Zed"), "lq")
    };
    assert_says(&verdict("hp=10", 0), "Easy prey.");
    assert_says(&verdict("hp=10", 2), "Easy, but not alone.");
    assert_says(&verdict("hp=1 ap=0", 0), "Too strong for you now.");
}

#[test]
fn a_spell_is_aimed_first_at_the_last_target() {
    let board = hall("");
    settled(&board, "");
    teach(&board, "spark");
    let rows = Rows::of(&board);
    rows.add_rat(east(2));
    rows.add_rat(east(-3));
    let mut zed = enter_plain(&board, "Zed");
    assert_says(&answer(&mut zed, "ca \r"), "2 east: Spark");
    let again = answer(&mut zed, "caq");
    assert!(again.contains("3 west: Spark") && !again.contains("2 east: Spark"), "{again}");
}

#[test]
fn anothers_servant_is_named_for_its_master() {
    let board = hall("");
    settled(&board, "");
    let rows = Rows::of(&board);
    rows.add_wizard("Una");
    rows.add_rat(east(2));
    let (una, _) = rows.all("wizard").into_iter().find(|(_, wizard)| wizard["name"] == "Una").unwrap();
    rows.alter("creature", |body| {
        if body["pos"] == json!(east(2)) {
            body["effects"] = json!([{ "condition": "controlled", "power": 0, "nights": 2, "source": una }]);
        }
    });
    assert_says(&answer(&mut enter_plain(&board, "Zed"), "lq"), "Una's cellar rat");
    enter(&board, "Zed").wait_for("W1's");
}

#[test]
fn walk_names_whoever_cannot_be_slipped_past() {
    let board = hall("");
    visit(&board, "Una", "");
    settled(&board, "");
    let corridor: Vec<Square> = (19..=30).map(|x| (x, HALL.1)).collect();
    draw(&board, &corridor, ".");
    set(&board, "Zed", (22, HALL.1), "");
    set(&board, "Una", (23, HALL.1), "");
    let rows = Rows::of(&board);
    rows.add_rat((24, HALL.1));
    rows.alter("wizard", |wizard| wizard["fell_at"] = json!([28, HALL.1]));
    assert_says(&answer(&mut enter_plain(&board, "Zed"), "wc\r"), "Una bars the way, with no room to slip past.");
}

#[test]
fn the_morning_card_tells_of_being_put_out_of_a_sanctuary() {
    let mut board = hall("");
    visit(&board, "Zed", "");
    draw(&board, &[(4, 2), (5, 2)], ".");
    (1..=2).for_each(|day| night(&mut board, day));
    let morning = answer(&mut ring(&board, &Caller::plain("Zed")), "\r\r\r\r");
    assert_says(&morning, "on you. You were put out of the sanctuary");
}

#[test]
fn walk_east_keeps_back_ap_for_a_bed_though_it_could_go_on() {
    let board = hall("");
    settled(&board, "");
    let corridor: Vec<Square> = (19..=45).map(|x| (x, HALL.1)).collect();
    draw(&board, &corridor, ".");
    let mut zed = enter_plain(&board, "Zed");
    let menu = answer(&mut zed, "w\r");
    let price = menu.split("East, further in").nth(1).unwrap().split_whitespace().next().unwrap();
    set(&board, "Zed", HALL, &format!("ap={}", price.trim_start_matches('~')));
    zed.press("we");
    zed.expect("You stop with 4 AP in hand, to choose a bed.");
}
