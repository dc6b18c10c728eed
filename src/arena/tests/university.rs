//! Assignments, the Bursar, the transcript and a nemesis.

use super::*;
use crate::arena::rules::Business;
use crate::arena::rules::university::{GIFT_MARKS, bursar, is_in_reach};
use crate::arena::rules::warnings::{Motive, motive};

fn assign(scene: &mut Scene, task: Task, needed: u32) {
    let assignment = Assignment {
        term: Term::Week,
        task,
        done: 0,
        needed,
        due: 3,
        marks: 7,
        renown: 11,
        counted: Default::default(),
    };
    scene.wizard_mut('A').studies.assignments = vec![assignment];
}

fn business(scene: &mut Scene, business: Business) -> Result<(), Refusal> {
    scene.attempt('A', Command::University(business))
}

fn marks(scene: &Scene, who: char) -> i32 {
    scene.wizard(who).studies.marks
}

#[test]
fn there_are_three_and_only_todays_changes_overnight_and_it_can_be_done() {
    let mut scene = Scene::new("A.../.m");
    scene.wizard_mut('A').spells.retain(|spell, _| spell.starts > 0);
    let mut lasting = Vec::new();
    for _ in 0..4 {
        scene.call('A');
        let assignments = &scene.wizard('A').studies.assignments;
        assert_eq!(
            assignments.iter().map(|held| held.term).collect::<Vec<_>>(),
            [Term::Today, Term::Week, Term::Degree]
        );
        assert!(
            assignments[0].due == scene.world.calendar.day
                && is_in_reach(&scene.world, &scene.config, scene.id('A'), &assignments[0])
        );
        lasting.push((assignments[1].task, assignments[2].task));
        scene.body_mut('A').heal(999);
        scene.night();
    }
    assert!(lasting.iter().all(|tasks| *tasks == lasting[0]));
    assert!(scene.wizard('A').spells.len() > 2, "some taught a spell");
}

#[test]
fn one_pays_marks_and_renown_once_and_not_when_overdue() {
    let mut scene = Scene::new("A");
    assign(&mut scene, Task::Cast(Spell::named("detect")), 2);
    for paid in [0, 7, 7] {
        scene.cast('A', Spell::named("detect"), 'A');
        assert_eq!((marks(&scene, 'A'), scene.wizard('A').renown), (paid, paid * 11 / 7));
    }
    assign(&mut scene, Task::Cast(Spell::named("detect")), 1);
    scene.nights(3);
    scene.cast('A', Spell::named("detect"), 'A');
    assert_eq!(marks(&scene, 'A'), 7);
}

#[test]
fn a_chasm_is_a_cunning_kill_and_a_blow_is_not() {
    let mut scene = Scene::new("nA.m:");
    assign(&mut scene, Task::KillWith(Way::Cunning), 1);
    scene.kill('A', 'n');
    assert_eq!(marks(&scene, 'A'), 0);
    scene.cast('A', Spell::named("gust"), 'm');
    assert_eq!(marks(&scene, 'A'), 7);
}

#[test]
fn a_night_counts_as_slept_only_in_the_open_and_after_a_call() {
    let mut scene = Scene::new("_A");
    assign(&mut scene, Task::Sleep(District::Cellars), 2);
    scene.put('A', '_');
    scene.night();
    scene.put('A', 'A');
    scene.away.push(scene.id('A'));
    scene.call('A');
    scene.nights(2);
    assert_eq!(scene.wizard('A').studies.assignments.iter().find(|held| held.term == Term::Week).unwrap().done, 1);
}

#[test]
fn goods_are_paid_for_anywhere_and_collected_in_a_sanctuary_where_they_sell_for_less() {
    let mut scene = Scene::new("_A");
    let goods = bursar::stock(&scene.world, &scene.config, scene.id('A'))[0];
    assert_eq!(business(&mut scene, Business::Buy(goods)), Err(Refusal::NeedsMarks(bursar::price(goods))));
    scene.wizard_mut('A').studies.marks = 500;
    assert_eq!(business(&mut scene, Business::Buy(goods)), Ok(()));
    assert_eq!(business(&mut scene, Business::Buy(goods)), Err(Refusal::Gone));
    assert!(scene.body('A').pack.is_empty() && marks(&scene, 'A') == 500 - bursar::price(goods));
    scene.walk('A', Dir::West, 1);
    let bought = scene.body('A').pack[0].id;
    scene.put('A', 'A');
    assert_eq!(business(&mut scene, Business::Sell(bought)), Err(Refusal::NoCounter));
    scene.put('A', '_');
    assert_eq!(business(&mut scene, Business::Sell(bought)), Ok(()));
    assert!((501 - bursar::price(goods)..500).contains(&marks(&scene, 'A')));
}

#[test]
fn the_stock_changes_daily_but_the_dear_thing_waits() {
    let mut scene = Scene::new("A");
    let [first, second] = [(); 2].map(|()| {
        scene.night();
        bursar::stock(&scene.world, &scene.config, scene.id('A'))
    });
    assert!(first != second && first.last() == second.last() && bursar::price(*first.last().unwrap()) > 200);
}

#[test]
fn a_bounty_draws_rivals_and_goes_to_the_killer_less_commission() {
    let mut scene = Scene::new("ABC");
    scene.make_rival('C', "scholar");
    scene.wizard_mut('A').studies.marks = 60;
    let (poster, target) = (scene.id('A'), scene.id('B'));
    assert_eq!(business(&mut scene, Business::Bounty(poster, 60)), Err(Refusal::BadBounty));
    assert_eq!(motive(&scene.world, scene.id('C'), target), None);
    assert_eq!(business(&mut scene, Business::Bounty(target, 60)), Ok(()));
    assert_eq!(motive(&scene.world, scene.id('C'), target), Some(Motive::Bounty));
    scene.kill('C', 'B');
    assert_eq!((marks(&scene, 'A'), marks(&scene, 'C'), scene.wizard('B').studies.bounty), (0, 48, 0));
}

#[test]
fn the_transcript_outlives_the_season_and_marks_do_not() {
    let mut scene = Scene::with("A1", &["cask-ogre"]);
    let award = Award::Felled(species("cask-ogre"));
    assert_eq!(business(&mut scene, Business::Wear(Some(award))), Err(Refusal::NotEarned));
    scene.kill('A', '1');
    (scene.wizard_mut('A').studies.marks, scene.config.season_days) = (99, 1);
    scene.night();
    let transcript = &scene.wizard('A').transcript;
    assert_eq!(transcript.awards, [(award, 1), (Award::Champion, 1)]);
    assert_eq!((transcript.bestiary[&species("cask-ogre")], transcript.title, marks(&scene, 'A')), (1, Some(award), 0));
}

/// `B` has become `A`'s nemesis, and is walled off for now.
fn feud() -> Scene {
    let mut scene = Scene::new("Ap#B");
    scene.make_rival('B', "scholar");
    scene.wizard_mut('B').spells.clear();
    scene.night();
    assert_eq!(scene.wizard('A').nemesis.as_ref().map(|nemesis| nemesis.rival), Some(scene.id('B')));
    assert!(scene.world.mail[&scene.id('A')].iter().any(|letter| letter.from == "Wizard B"));
    scene
}

#[test]
fn a_nemesis_remembers_its_kills_and_yields_once_it_is_behind() {
    let mut scene = feud();
    scene.wizard_mut('A').nemesis.as_mut().unwrap().defeats = 1;
    for feud in [Feud::Open, Feud::Beaten] {
        scene.put('B', 'p');
        scene.kill('A', 'B');
        assert_eq!(scene.wizard('A').nemesis.as_ref().unwrap().feud, feud);
        scene.wizard_mut('B').fate = Fate::Returning(District::Cellars);
        scene.call('B');
    }
    assert!(scene.wizard('A').transcript.has(Award::BeatNemesis));
}

#[test]
fn a_nemesis_is_won_over_by_kindnesses_some_days_apart() {
    let mut scene = feud();
    scene.wizard_mut('A').studies.marks = 3 * GIFT_MARKS;
    for _ in 0..3 {
        assert_eq!(business(&mut scene, Business::Gift), Ok(()));
        assert_eq!(business(&mut scene, Business::Gift), Err(Refusal::NotCourting));
        scene.world.calendar.day += 3;
    }
    assert!(scene.wizard('A').transcript.has(Award::BefriendedNemesis));
}
