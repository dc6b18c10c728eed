//! The Crypt, the Staff, and both ways that a season ends.

use super::*;
use crate::arena::rules::formulas::STAFF_NIGHTS;

/// Nights, each after a day on which the siege was beaten off.
fn hold_out(scene: &mut Scene, nights: u32) {
    for _ in 0..nights {
        scene.night();
        for bailiff in scene.world.ids_of(|body| body.has(Habit::Besieges)) {
            scene.world.remove_creature(bailiff);
        }
    }
}

#[test]
fn a_night_counts_only_after_a_call_and_an_absent_bearer_stays_on_the_map() {
    let mut scene = Scene::new("A");
    scene.take_staff('A');
    scene.away.push(scene.id('A'));
    hold_out(&mut scene, 6);
    assert!(scene.lives('A') && scene.world.calendar.staff_nights == 1);
    scene.call('A');
    hold_out(&mut scene, 1);
    assert_eq!(scene.world.calendar.staff_nights, 2);
}

#[test]
fn the_siege_grows_nightly_and_ends_when_the_staff_is_put_down() {
    let mut scene = Scene::new(&format!("A{}", "....... ".repeat(7)));
    let staff = scene.take_staff('A');
    for wave in 2..=4 {
        for bailiff in scene.world.ids_of(|body| body.has(Habit::Besieges)) {
            scene.world.remove_creature(bailiff);
        }
        scene.night();
        assert_eq!(scene.world.monster_count(), wave);
    }
    scene.act('A', Command::Drop(staff));
    scene.body_mut('A').gain(Status { condition: Condition::Stoneskin, power: 99, nights: 2, source: None });
    scene.night();
    assert_eq!(scene.world.monster_count(), 0);
}

#[test]
fn bailiffs_come_through_rock_and_wards_and_no_order_answers_them() {
    let mut scene = Scene::new("A");
    scene.wizard_mut('A').orders = Orders::FightBack;
    scene.config.monster_speed = 2;
    scene.take_staff('A');
    scene.nights(2);
    assert!(scene.damage('A', Means::Blow) > 0 && scene.body('A').is(Condition::Warded));
    assert!(scene.events.iter().all(|event| event.other().is_none_or(|by| by.id != scene.id('A'))));
}

#[test]
fn the_last_night_is_kept_for_replay_with_the_map_that_it_happened_on() {
    let mut scene = Scene::new("Am");
    let old_map = (*scene.world.map).clone();
    scene.config.season_days = 1;
    scene.night();
    let report = &scene.world.reports[&scene.id('A')];
    assert!(report.last_season && report.events.iter().any(|event| event.other().is_some()));
    assert!(scene.world.calendar.season == 2 && *scene.world.previous == Some(old_map));
}

#[test]
fn the_crypt_opens_a_third_of_the_way_through_the_season() {
    let mut scene = Scene::new("A=p");
    scene.config.season_days = 12;
    for _ in 1..4 {
        assert_eq!(scene.attempt('A', Command::Step(Dir::East)), Err(Refusal::CryptShut(4)));
        assert!(
            scene.try_cast('A', Spell::named("knock"), '=').is_err()
                && scene.try_cast('A', Spell::named("dig"), '=').is_err()
        );
        scene.night();
    }
    scene.walk('A', Dir::East, 2);
    assert_eq!((scene.world.calendar.day, scene.at('A')), (4, scene.at('p')));
}

#[test]
fn killing_the_founder_puts_his_staff_in_play() {
    let mut scene = Scene::new("");
    scene.world = World::create(&scene.config, 1);
    let (founder, post) = scene
        .world
        .population()
        .find(|(_, body)| body.species() == Some(Species::founder()))
        .map(|(id, body)| (id, body.pos))
        .unwrap();
    let hero = scene.play(|play| play.enrol("Hero", "H1", person("hero")).inspect(|&id| _ = play.enter(id))).unwrap();
    assert_eq!((scene.world.staff_in_play(), post.district()), (None, District::Crypt));
    for _ in 0..3 {
        assert_eq!(scene.world.staff_in_play(), None);
        scene.world.alter(founder, |body| body.lose(Condition::Unassailable));
        scene.play(|play| play.wound(Some(hero), founder, 9999, Means::Blow));
    }
    assert_eq!(scene.world.staff_in_play(), Some(post));
    assert_eq!(scene.world.gazette.desk[0].0, Headline::FounderSlain);
}

#[test]
fn the_bearer_has_no_sanctuary_protection_free_movement_or_escape() {
    let mut scene = Scene::new("_AB #.#");
    (scene.config.free_move, scene.wizard_mut('A').protection) = (true, 3);
    scene.cast('A', Spell::named("invisibility"), 'A');
    scene.take_staff('A');
    assert!(!scene.body('A').is(Condition::Invisible));
    assert_eq!(scene.attempt('A', Command::Step(Dir::West)), Err(Refusal::StaffForbids));
    for spell in [Spell::named("invisibility"), Spell::named("recall")] {
        assert_eq!(scene.try_cast('A', spell, 'A'), Err(Refusal::StaffForbids));
    }
    assert!(scene.try_cast('A', Spell::named("blink"), '_').is_err());
    assert_eq!(scene.try_strike('B', 'A'), Ok(()));
    let ap = scene.body('A').ap;
    scene.walk('A', Dir::South, 1);
    assert_eq!((scene.body('A').ap, scene.world.staff_in_play()), (ap - 1, Some(scene.at('A'))));
}

#[test]
fn the_staff_wards_its_bearer_each_dawn_and_a_lesser_ward_does_not_weaken_that() {
    let mut scene = Scene::new("A");
    scene.take_staff('A');
    scene.night();
    let ward = scene.body('A').power_of(Condition::Warded);
    scene.cast('A', Spell::named("ward"), 'A');
    assert!(ward > Spell::named("ward").power().1 && scene.body('A').power_of(Condition::Warded) == ward);
}

#[test]
fn the_count_starts_again_when_the_staff_changes_hands_or_is_put_down() {
    let mut scene = Scene::new("AB");
    scene.take_staff('A');
    hold_out(&mut scene, STAFF_NIGHTS - 1);
    scene.kill('B', 'A');
    let staff = scene.take_staff('B');
    hold_out(&mut scene, STAFF_NIGHTS - 1);
    scene.act('B', Command::Drop(staff));
    scene.act('B', Command::Take(staff));
    scene.night();
    assert_eq!((scene.world.calendar.season, scene.world.calendar.staff_nights), (1, 1));
}

#[test]
fn five_nights_with_the_staff_win_over_any_rank_and_all_start_equal_on_a_new_map() {
    let mut scene = Scene::new("AB");
    scene.wizard_mut('B').renown = 9000;
    let (house, old_map, id) = (scene.fraternity('A', &['B']), (*scene.world.map).clone(), scene.id('A'));
    scene.take_staff('A');
    hold_out(&mut scene, 4);
    assert!(scene.world.fame.is_empty());
    scene.night();
    let champion = &scene.world.fame[0];
    assert_eq!((&*champion.name, champion.by_staff, champion.season, champion.day), ("Wizard A", true, 1, 5));
    assert_eq!((scene.world.calendar.season, scene.world.calendar.day, scene.world.staff_in_play()), (2, 1, None));
    assert!(*scene.world.map != old_map && scene.world.houses[&house].members.len() == 2);
    assert!(scene.world.gazette.final_standings.iter().any(|standing| standing.wizard == scene.id('B')));
    scene.play(|play| play.enter(id));
    assert_eq!((scene.body('A').physique, scene.wizard('A').xp, scene.wizard('B').renown), (30, 800, 0));
    assert!(scene.body('A').pack.is_empty() && scene.wizard('A').spells.len() == 2);
}

#[test]
fn when_time_runs_out_the_top_rank_wins_even_against_a_bearer() {
    let mut scene = Scene::new("AB");
    (scene.config.season_days, scene.wizard_mut('B').renown) = (10, 1);
    scene.nights(8);
    scene.take_staff('A');
    scene.night();
    assert_eq!((scene.world.calendar.season, scene.world.calendar.day), (1, 10));
    scene.night();
    let champion = &scene.world.fame[0];
    assert_eq!((&*champion.name, champion.by_staff, champion.day), ("Wizard B", false, 10));
    assert_eq!(scene.world.calendar.season, 2);
}
