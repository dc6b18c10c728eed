//! Ranks, streaks and rewards.

use chrono::Days;

use super::super::register::*;
use super::super::results::Results;
use super::*;
use crate::arena::world::{Candidate, CandidateId, World};
use crate::door::RefusedNames;
use crate::dropfile::Identity;

fn day(number: u64) -> NaiveDate {
    date("2027-01-01") + Days::new(number)
}

fn arrive(world: &mut World, name: &str, date: NaiveDate) -> CandidateId {
    set_paper(world, date, first_paper());
    admit(world, &Identity::local(name), Some(name), &RefusedNames::default(), date)
}

fn sit(world: &mut World, name: &str, date: NaiveDate, passes: bool) -> Option<i32> {
    let (id, paper) = (arrive(world, name, date), first_paper());
    hand_in(world, id, date, &paper, if passes { &paper.answer } else { &[] })
}

#[test]
fn a_streak_is_of_days_running_and_ends_at_a_failure_or_a_missed_day() {
    let mut world = World::default();
    let mut streak_after = |number, passes| {
        sit(&mut world, "Zed", day(number), passes);
        let zed = world.candidates.values().next().unwrap();
        (zed.streak_on(day(number)), zed.best_streak)
    };
    let days = [(0, true), (1, true), (2, true), (3, false), (4, true), (5, true), (7, true), (6, true)];
    let streaks = days.map(|(number, passes)| streak_after(number, passes));
    assert_eq!(streaks, [(1, 1), (2, 2), (3, 3), (0, 3), (1, 3), (2, 3), (1, 3), (1, 3)]);
    let zed = world.candidates.values().next().unwrap();
    assert_eq!((zed.streak_on(day(8)), zed.streak_on(day(9))), (1, 0));
    assert_eq!((zed.sat, zed.passes, zed.pars), (8, 7, 7));
}

#[test]
fn only_the_first_script_counts_and_equal_scores_share_a_place() {
    let mut world = World::default();
    for (name, passes, counts) in [("Ann", false, true), ("Ann", true, false), ("Bob", true, true), ("Cy", true, true)]
    {
        assert_eq!(sit(&mut world, name, day(0), passes).is_some(), counts);
    }
    let board = Results::of(&world, world.examination(day(0)).unwrap());
    let rows: Vec<_> = board.results.iter().map(|row| (row.place, row.name.as_str(), row.score)).collect();
    assert_eq!(rows, [(1, "Bob", 110), (1, "Cy", 110), (3, "Ann", 0)]);
}

#[test]
fn a_sitting_lapses_once_its_candidate_can_see_the_answer_or_its_paper_has_changed() {
    let (mut world, paper) = (World::default(), first_paper());
    let id = arrive(&mut world, "Zed", day(0));
    assert!(!is_ranked(&world, id, day(0), &Paper { ap: 9, ..paper.clone() }));
    keep_place(&mut world, id, day(0), &paper, &paper.answer);
    assert!(world.candidates[&id].sitting.is_some());
    arrive(&mut world, "Zed", day(1));
    keep_place(&mut world, id, day(0), &paper, &paper.answer);
    assert_eq!((hand_in(&mut world, id, day(0), &paper, &paper.answer), &world.candidates[&id].sitting), (None, &None));
}

#[test]
fn a_date_keeps_its_first_paper_and_old_papers_and_onlookers_are_forgotten() {
    let mut world = World::default();
    sit(&mut world, "Zed", day(0), true);
    arrive(&mut world, "Idler", day(0));
    set_paper(&mut world, day(0), Paper { par: 1, ..first_paper() });
    assert_eq!(world.examination(day(0)).unwrap().paper, first_paper());
    (1..=40).for_each(|number| set_paper(&mut world, day(number), first_paper()));
    assert_eq!(
        world.examinations.values().map(|exam| exam.date).collect::<Vec<_>>(),
        (26..=40).map(day).collect::<Vec<_>>()
    );
    assert_eq!(world.candidates.values().map(|candidate| &candidate.name).collect::<Vec<_>>(), ["Zed"]);
}

#[test]
fn candidates_with_one_alias_or_none_get_names_of_their_own() {
    let mut world = World::default();
    let callers = [("a", Some("Zed")), ("b", Some("zed")), ("c", None), ("d", None), ("b", Some("zed"))];
    let names = callers.map(|(account, alias)| {
        let id = admit(&mut world, &Identity::local(account), alias, &RefusedNames::default(), day(0));
        world.candidate_name(id).to_owned()
    });
    assert_eq!(names, ["Zed", "zed 2", "Candidate", "Candidate 2", "zed 2"]);
}

#[test]
fn relinking_joins_two_records_and_leaves_one_script_a_day() {
    let mut world = World::default();
    for (name, number) in [("Old", 0), ("Old", 1), ("New", 1), ("New", 2)] {
        sit(&mut world, name, day(number), true);
    }
    assert_eq!(relink(&mut world, &Identity::local("Old"), &Identity::local("New")).as_deref(), Some("Old"));
    let (id, record) = world.candidate_of(&Identity::local("New")).unwrap();
    assert_eq!((world.candidates.len(), record.sat, record.streak_on(day(2))), (1, 4, 2));
    assert!(world.examinations.values().all(|exam| exam.scripts.len() == 1 && exam.script_of(id).is_some()));
}

#[test]
fn an_alias_that_passes_for_the_game_or_is_refused_is_not_shown() {
    let (mut world, refused) = (World::default(), RefusedNames::listed(["rude"]));
    let names = ["The Bursar", "Rude Boy", "Ann", "\u{410}nn"].map(|alias| {
        let id = admit(&mut world, &Identity::local(alias), Some(alias), &refused, day(0));
        world.candidate_name(id).to_owned()
    });
    assert_eq!(names, ["Candidate", "Candidate 2", "Ann", "\u{410}nn 2"]);
}

#[test]
fn a_full_register_forgets_those_who_came_once_and_did_not_pass() {
    let mut world = World::default();
    sit(&mut world, "Zed", day(0), true);
    sit(&mut world, "Failure", day(0), false);
    let ghost = Candidate { last_visit: day(1), ..Candidate::default() };
    (1000..1998).for_each(|id| world.candidates.insert(id.into(), ghost.clone()));
    arrive(&mut world, "Ann", day(1));
    let board = Results::of(&world, world.examination(day(0)).unwrap());
    assert_eq!((world.candidates.len(), board.results.len(), board.results[0].name.as_str()), (1000, 1, "Zed"));
}
