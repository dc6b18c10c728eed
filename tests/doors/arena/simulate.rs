//! `wa-util simulate`.

use super::*;

fn simulate(board: &Board, seed: &str) -> Value {
    board.util(&["simulate", "--days", "4", "--seed", seed, "--json"]).json()
}

#[test]
fn a_simulation_follows_its_seed_and_the_configuration_and_leaves_the_world_untouched() {
    let board = Board::with_config("RIVALS = 4");
    board.util(&["init"]).ok();
    let files = || {
        let paths = board.dir().read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (path.clone(), std::fs::read(path).ok())).collect::<std::collections::BTreeMap<_, _>>()
    };
    let (before, outcome) = (files(), simulate(&board, "7"));
    assert_eq!((&outcome["nights"], &outcome["faults"]), (&json!(4), &json!([])));
    assert!(outcome["monsters_met"].as_object().unwrap().values().any(|attacks| attacks != 0));
    assert_eq!(simulate(&board, "7"), outcome);
    assert_ne!(simulate(&board, "8"), outcome);
    assert!(files() == before);
    board.configure("RIVALS = 4\nMONSTERPROB = 400");
    assert!(simulate(&board, "7")["most_monsters"].as_u64() > outcome["most_monsters"].as_u64());
}

#[test]
fn the_caller_trial_gives_its_figures_as_shares() {
    let outcome =
        Board::with_config("RIVALS = 2").util(&["simulate", "--days", "6", "--trial", "caller", "--json"]).json();
    let share = |measure: &str| outcome["caller"][measure].as_f64().unwrap();
    for measure in ["walking_share", "empty_days", "safe_nights", "hurt_when_safe", "goal_in_reach", "top_four_spells"]
    {
        assert!((0.0..=1.0).contains(&share(measure)), "{measure}");
    }
    assert!(share("walking_share") > 0.1 && share("goal_in_reach") > 0.5, "{outcome}");
}
