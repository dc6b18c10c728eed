//! Who may be harmed, what a kill pays, and what death costs.

use super::*;

#[test]
fn in_a_sanctuary_nobody_is_harmed_and_nobody_attacks_or_casts() {
    let mut scene = Scene::new("B_m .A.");
    scene.put('A', '_');
    assert_eq!(scene.try_strike('B', 'A'), Err(Refusal::TargetSheltered));
    assert_eq!(scene.try_cast('B', Spell::named("spark"), 'A'), Err(Refusal::TargetSheltered));
    assert_eq!(scene.try_strike('A', 'm'), Err(Refusal::InSanctuary));
    assert_eq!(scene.try_cast('A', Spell::named("ward"), 'A'), Err(Refusal::InSanctuary));
    scene.cast('B', Spell::named("quake"), 'B');
    scene.night();
    assert_eq!((scene.wounds('A'), scene.attacks('m', 'A')), (0, 0));
    assert!(!Scene::gets_through("A_1", "belfry-bat"), "no monster even crosses one");
}

#[test]
fn a_second_night_running_in_a_sanctuary_is_spent_outside_it() {
    let mut scene = Scene::new("__A");
    for evicted in [false, true, false, true] {
        scene.put('A', '_');
        scene.night();
        assert_eq!(scene.did('A', Deed::Evicted), evicted);
        assert_eq!(scene.at('A'), scene.start(if evicted { 'A' } else { '_' }));
    }
}

/// A scene into which wizard `N` has just been enrolled, and stands at `p`.
fn with_newcomer(sketch: &str) -> Scene {
    let mut scene = Scene::new(&format!("{sketch} # _"));
    let id = scene.play(|play| play.enrol("Newcomer", "N1", person("newcomer"))).unwrap();
    scene.play(|play| play.enter(id));
    scene.name('N', '_');
    scene.put('N', 'p');
    scene
}

#[test]
fn wizards_cannot_harm_a_newcomer_for_three_nights() {
    let mut scene = with_newcomer("Ap");
    for _ in 0..3 {
        assert_eq!(scene.try_strike('A', 'N'), Err(Refusal::Newcomer));
        assert_eq!(scene.try_cast('A', Spell::named("sleep"), 'N'), Err(Refusal::Newcomer));
        scene.cast('A', Spell::named("quake"), 'A');
        assert_eq!(scene.wounds('N'), 0);
        scene.night();
    }
    assert_eq!(scene.try_strike('A', 'N'), Ok(()));
}

#[test]
fn a_newcomer_may_fight_monsters_but_loses_protection_by_attacking_a_wizard() {
    let mut scene = with_newcomer("Apm");
    scene.try_strike('N', 'm').unwrap();
    assert_eq!(scene.attacks('m', 'N'), 1);
    assert_eq!(scene.try_strike('A', 'N'), Err(Refusal::Newcomer));
    scene.try_strike('N', 'A').unwrap();
    assert_eq!(scene.try_strike('A', 'N'), Ok(()));
}

#[test]
fn a_newcomers_traps_spare_the_wizards_who_cannot_answer_them() {
    let mut scene = with_newcomer("Aqp");
    scene.wizard_mut('N').spells.insert(Spell::named("wall-of-flame"), formulas::MASTERY);
    scene.cast('N', Spell::named("wall-of-flame"), 'q');
    scene.walk('A', Dir::East, 1);
    assert_eq!((scene.wounds('A'), scene.try_strike('A', 'N')), (0, Err(Refusal::Newcomer)));
}

/// What `A` earns by killing `B`, who is then back for more.
fn bounty(scene: &mut Scene) -> i32 {
    let (before, victim) = (scene.wizard('A').xp, scene.id('B'));
    scene.kill('A', 'B');
    scene.night();
    scene.play(|play| play.enter(victim));
    scene.put('B', 'B');
    scene.wizard('A').xp - before
}

#[test]
fn each_repeat_on_one_victim_pays_a_quarter_of_the_last() {
    let mut scene = Scene::new("AB_");
    let [first, second, third] = [(); 3].map(|()| bounty(&mut scene));
    assert!(first >= 50);
    assert_eq!([second, third], [first / 4, first / 16]);
}

#[test]
fn a_much_weaker_victim_pays_a_tenth_a_stronger_one_more_and_a_brother_nothing() {
    let paid = |ours, theirs| {
        let mut scene = Scene::new("AB_");
        (scene.wizard_mut('A').renown, scene.wizard_mut('B').renown) = (ours, theirs);
        bounty(&mut scene)
    };
    assert_eq!(paid(5000, 0), paid(0, 0) / 10);
    assert!(paid(0, 1000) > paid(0, 0));
    let mut scene = Scene::new("AB_");
    scene.fraternity('A', &['B']);
    assert_eq!(bounty(&mut scene), 0);
}

#[test]
fn death_leaves_a_corpse_with_all_belongings_for_anyone_to_take() {
    let mut scene = Scene::new("AB");
    let dagger = scene.wear('B', "dagger");
    scene.kill('A', 'B');
    let names: Vec<String> = scene.world.pile(scene.at('B')).iter().map(Item::name).collect();
    assert_eq!(names, ["corpse of Wizard B", "dagger"]);
    assert_eq!(scene.attempt('B', Command::Step(Dir::West)), Err(Refusal::Dead));
    scene.walk('A', Dir::East, 1);
    scene.act('A', Command::Take(dagger));
    scene.night();
    let lead = &scene.world.gazette.editions[0].stories[0];
    assert!(lead.contains("Wizard A") && lead.contains("Wizard B"), "{lead}");
}

#[test]
fn the_dead_return_in_a_sanctuary_at_their_first_call_on_a_later_day_with_part_of_what_they_learnt() {
    let mut scene = Scene::new("AB._");
    let id = scene.id('B');
    scene.wizard_mut('B').renown = 1000;
    scene.kill('A', 'B');
    scene.play(|play| play.enter(id));
    assert!(!scene.lives('B'), "not on the same day");
    scene.nights(2);
    assert!(!scene.lives('B'), "not before a call");
    scene.play(|play| play.enter(id));
    let (body, wizard) = (scene.body('B'), scene.wizard('B'));
    assert_eq!((body.pos, body.hp, body.ap, body.agility), (scene.at('_'), body.max_hp(), 22, 30));
    assert!((31..99).contains(&body.physique) && (51..100).contains(&wizard.proficiency(Spell::named("quake"))));
    assert!((1..1000).contains(&wizard.renown) && wizard.deaths == 1);
}

#[test]
fn a_wizard_killed_in_the_night_is_shown_how_and_returns_that_morning() {
    let mut scene = Scene::new("Am#_");
    let id = scene.id('A');
    scene.body_mut('A').hp = 1;
    scene.night_of(Means::Blow);
    assert!(scene.world.reports[&id].events.iter().any(|event| matches!(event.deed, Deed::Died { .. })));
    scene.play(|play| play.enter(id));
    assert!(scene.lives('A'));
}

#[test]
fn a_replay_holds_only_what_could_be_seen_from_the_bed() {
    let mut scene = Scene::with("A.1 ### B.2", &["cellar-rat"; 2]);
    scene.night();
    let events = &scene.world.reports[&scene.id('A')].events;
    assert!(events.iter().any(|event| event.involves(scene.id('1'))));
    assert!(scene.attacks('2', 'B') > 0 && events.iter().all(|event| !event.involves(scene.id('2'))));
}
