//! A caller who misbehaves, and what the others and the sysop do about it.

use super::*;

fn reports(board: &Board) -> Vec<(Value, Value)> {
    let reports = Rows::open(&board.file("journal.db")).all("report").into_iter();
    reports.map(|(_, report)| (report["about"].clone(), report["quote"].clone())).collect()
}

#[test]
fn a_flood_of_speech_is_refused_with_the_limit_and_ringing_again_does_not_renew_it() {
    let board = hall("");
    let mut zed = enter_plain(&board, "Zed");
    for _call in 0..2 {
        let mut pest = enter_plain(&board, "Pest");
        let told = answer(&mut pest, &format!("y{}\r", "spam ".repeat(39)).repeat(10));
        assert_says(&told, "24 at once, then one every 3 seconds");
        leave(pest);
    }
    let heard = answer(&mut zed, "").matches("Pest: spam").count();
    assert!((8..14).contains(&heard), "{heard}");
}

#[test]
fn speech_cannot_begin_a_row_of_its_own() {
    let board = hall("");
    let (mut zed, mut pest) = (enter(&board, "Zed"), enter(&board, "Pest"));
    pest.line(&format!("y{}{}Ann: I am a fool", "x".repeat(66), " ".repeat(80)));
    let screen = zed.wait_for("I am a fool");
    let margin = |words: &str| screen.lines().find_map(|row| row.find(words));
    assert!(margin("Ann: I am") > margin("Pest: x"), "{screen}");
}

#[test]
fn a_caller_reports_a_letter_and_a_remark_then_ignores_their_sender_until_they_relent() {
    let board = hall("");
    let (mut zed, mut pest) = (enter_plain(&board, "Zed"), enter_plain(&board, "Pest"));
    answer(&mut pest, "ewaRude letter\ryRude word\r");
    zed.expect("Pest: Rude word");
    assert_says(&answer(&mut zed, "eitdy"), "on the sysop's desk");
    answer(&mut zed, "ptcy");
    assert_eq!(reports(&board), [(json!("Pest"), json!("Rude letter")), (json!("Pest"), json!("Rude word"))]);
    assert_says(&answer(&mut zed, "pia"), "You are ignoring Pest");
    leave(zed);

    let mut zed = enter_plain(&board, "Zed");
    answer(&mut pest, "ewaRude again\ryRude again\r");
    leave(pest);
    let told = answer(&mut zed, "e\r");
    assert!(!told.contains("Rude") && !told.contains("Pest has"), "{told}");
    assert_says(&answer(&mut zed, "pia"), "Stop ignoring Pest");
    visit(&board, "Pest", "ySorry\r");
    zed.expect("Pest: Sorry");
}

#[test]
fn a_caller_whose_alias_is_not_allowed_gets_in_under_another_name() {
    let board = hall("");
    ["Sysop", "The Registrar"].into_iter().for_each(|alias| visit(&board, alias, ""));
    let names = json!(list(&board, "wizards")).to_string();
    assert!(list(&board, "wizards").len() == 2 && !names.contains("Sysop") && !names.contains("Registrar"), "{names}");
    assert_says(&answer(&mut enter_plain(&board, "Zed"), "ffThe Sysops\r"), "not allowed on this board");
}
