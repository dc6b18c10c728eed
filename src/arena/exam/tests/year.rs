//! The figures in docs/examination.md, which take about four minutes:
//! `cargo test --release --lib a_year_of_papers -- --ignored --nocapture`

use std::collections::{BTreeMap, BTreeSet};

use chrono::{Datelike, Weekday};
use strum::IntoEnumIterator;

use super::super::interplay::Interplays;
use super::super::room::Room;
use super::super::solver::solve;
use super::super::{novices, paper_for};
use super::*;
use crate::arena::content::School;
use crate::arena::dice::Dice;

const RANDOM_PLAYS: usize = 1000;
/// In positions. A paper's own search marks 3,500 at most.
const LONG_SEARCH: usize = 60_000;

struct Measured {
    weekday: Weekday,
    paper: Paper,
    replays: bool,
    greedy_passes: bool,
    luck_passes: bool,
    is_beaten: bool,
    is_exhausted: bool,
    /// Those of the answer's spells without which the long search finds no pass at all, and no par.
    needed_to_pass: Vec<Spell>,
    needed_for_par: Vec<Spell>,
}

fn measure(date: NaiveDate) -> Measured {
    let paper = paper_for(date);
    let (mut room, mut dice) = (Room::default(), Dice::seeded(1992));
    let outcome = Outcome::of(&paper, &paper.answer);
    let long = solve(&paper, LONG_SEARCH, &paper.answer);
    let cast: BTreeSet<Spell> = paper.answer.iter().filter_map(|act| act.spell()).collect();
    let best_without = |spell: Spell| {
        let spells = paper.spells.iter().copied().filter(|&other| other != spell).collect();
        solve(&Paper { spells, ..paper.clone() }, LONG_SEARCH, &[]).passes.first().map(|pass| pass.score)
    };
    let without: Vec<_> = cast.into_iter().map(|spell| (spell, best_without(spell))).collect();
    let needed = |score| without.iter().filter(|&&(_, best)| best < Some(score)).map(|&(spell, _)| spell).collect();
    Measured {
        weekday: date.weekday(),
        replays: Room::new(&paper).perform_all(&paper.answer) == paper.answer.len()
            && outcome.passed()
            && outcome.score() == paper.par,
        greedy_passes: novices::greedy(&paper, &mut room).passed(),
        luck_passes: (0..RANDOM_PLAYS).any(|_| novices::random(&paper, &mut room, &mut dice).passed()),
        is_beaten: long.passes[0].score > paper.par,
        is_exhausted: long.is_exhaustive,
        needed_to_pass: needed(0),
        needed_for_par: needed(paper.par),
        paper,
    }
}

fn tally<T: Ord>(things: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    things.for_each(|thing| *counts.entry(thing).or_default() += 1);
    counts
}

#[test]
#[ignore = "takes minutes, even in a release build"]
fn a_year_of_papers() {
    let dates: Vec<NaiveDate> = date("2027-01-01").iter_days().take(365).collect();
    let year: Vec<Measured> = std::thread::scope(|scope| {
        let halves: Vec<_> = dates
            .chunks(183)
            .map(|half| scope.spawn(|| half.iter().map(|&date| measure(date)).collect::<Vec<_>>()))
            .collect();
        halves.into_iter().flat_map(|half| half.join().unwrap()).collect()
    });
    let count = |holds: &dyn Fn(&Measured) -> bool| year.iter().filter(|day| holds(day)).count();
    let lucky =
        |weekday| (count(&|day| day.weekday == weekday && day.luck_passes), count(&|day| day.weekday == weekday));
    let to_pass = tally(year.iter().flat_map(|day| day.needed_to_pass.iter().copied()));
    let for_par = tally(year.iter().flat_map(|day| day.needed_for_par.iter().copied()));
    let interplays = |day: &Measured| Interplays::of(&day.paper, &day.paper.answer).kinds();

    println!("Answers that replay to par: {}", count(&|day| day.replays));
    println!("Passed by the greedy novice: {}", count(&|day| day.greedy_passes));
    for weekday in dates[3..10].iter().map(Datelike::weekday) {
        let acts: usize = year.iter().filter(|day| day.weekday == weekday).map(|day| day.paper.answer.len()).sum();
        let (passed, papers) = lucky(weekday);
        println!(
            "{weekday}: random play passes {passed} of {papers}; {:.1} acts an answer",
            acts as f32 / papers as f32
        );
    }
    println!(
        "The long search beats par: {}; it is exhaustive: {}",
        count(&|day| day.is_beaten),
        count(&|day| day.is_exhausted)
    );
    println!(
        "Needed to pass: {} spells, {to_pass:?}\nNeeded for par: {} spells, {for_par:?}",
        to_pass.len(),
        for_par.len()
    );
    println!("{:?}\n{:?}", tally(year.iter().map(|day| day.paper.task)), tally(year.iter().map(|day| &day.paper.room)));
    println!("{:?}", tally(year.iter().flat_map(interplays)));

    assert_eq!(count(&|day| day.replays && !interplays(day).is_empty()), year.len());
    assert!(20 * count(&|day| day.greedy_passes) <= year.len());
    let (mondays, saturdays) = (lucky(Weekday::Mon), lucky(Weekday::Sat));
    assert!(2 * mondays.0 > mondays.1 && 5 * saturdays.0 < saturdays.1);
    println!(
        "Papers that lend a spell too dear to cast: {}",
        count(&|day| day.paper.spells.iter().any(|spell| spell.ap > day.paper.ap))
    );
    assert!(for_par.len() >= 25);
    assert!(School::iter().all(|school| to_pass.keys().any(|spell| spell.school == school)));
}
