//! The solver, and the papers that dates get.

use super::super::interplay::Interplays;
use super::super::novices::greedy;
use super::super::paper_for;
use super::super::room::Room;
use super::super::solver::solve;
use super::*;

#[test]
fn the_solver_finds_the_best_of_several_passes_and_knows_when_it_has_seen_all() {
    let plan = ["#########", "#.......#", "#@..01..#", "#.......#", "#########"];
    let paper = drawn(ExamTask::Clear, 8, &["spark", "fireball"], &["cellar-rat"; 2], &plan);
    let search = solve(&paper, 100_000, &[]);
    assert!(search.is_exhaustive && search.passes.len() > 1);
    assert_eq!((search.passes[0].score, &search.passes[0].acts[..]), (140, &[cast("fireball", 4, 2)][..]));
    assert!(!solve(&paper, 20, &[]).is_exhaustive);
    assert!(solve(&Paper { ap: 3, ..paper }, 100_000, &[]).passes.is_empty());
}

#[test]
fn the_greedy_novice_passes_a_paper_that_needs_no_thought() {
    let paper = drawn(
        ExamTask::Clear,
        4,
        &["spark", "firebolt"],
        &["cellar-rat"],
        &["###########", "#@.......0#", "###########"],
    );
    assert!(greedy(&paper, &mut Room::default()).passed());
    assert!(!greedy(&first_paper(), &mut Room::default()).passed());
}

/// Every board must agree, so a change to the rules, the data or the generator that alters these alters every paper.
/// That may be done between releases: put the new lines in `pinned-papers.txt`, and the example in the players' guide.
#[test]
fn pinned_dates_have_their_papers() {
    for pinned in include_str!("pinned-papers.txt").lines() {
        let (day, _) = pinned.split_once(' ').unwrap();
        let paper = paper_for(date(day));
        assert_eq!(format!("{day} {}", serde_json::to_string(&paper).unwrap()), pinned);
        assert_eq!(Outcome::of(&paper, &paper.answer).score(), paper.par);
        assert!(Interplays::of(&paper, &paper.answer).count() > 0);
        assert!(!greedy(&paper, &mut Room::default()).passed());
    }
}
