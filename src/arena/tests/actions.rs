//! A wizard's day: walking, doors, blows, objects and learning.

use super::*;
use crate::arena::content::{Amount, Effect, School};
use crate::arena::rules::PACK_SIZE;

fn ap_spent(scene: &mut Scene, command: Command) -> i32 {
    let before = scene.body('A').ap;
    scene.act('A', command);
    before - scene.body('A').ap
}

#[test]
fn a_step_costs_one_ap_and_water_or_rubble_two() {
    let mut scene = Scene::new("A.~,:");
    assert_eq!([(); 3].map(|()| ap_spent(&mut scene, Command::Step(Dir::East))), [1, 2, 2]);
    assert_eq!(scene.attempt('A', Command::Step(Dir::East)), Err(Refusal::Blocked("chasm")));
    scene.body_mut('A').ap = 1;
    assert_eq!(scene.attempt('A', Command::Step(Dir::West)), Err(Refusal::NeedsAp(2)));
}

#[test]
fn doors_open_and_shut_a_lock_keeps_its_key_and_a_secret_door_is_found_in_passing() {
    let mut scene = Scene::new("A+.L.S");
    scene.walk('A', Dir::East, 3);
    scene.act('A', Command::Close(Dir::West));
    assert_eq!((scene.ground('+'), scene.ground('S')), (Terrain::Door, Terrain::SecretDoor));
    assert_eq!(scene.attempt('A', Command::Step(Dir::East)), Err(Refusal::Locked));
    scene.give('A', "iron-key");
    scene.walk('A', Dir::East, 3);
    assert_eq!((scene.body('A').key(), scene.ground('S')), (None, Terrain::Door));
}

#[test]
fn walking_into_a_monster_attacks_it_but_a_wizard_must_be_attacked_or_slipped_past_on_purpose() {
    let mut scene = Scene::new("mABp");
    assert_eq!(ap_spent(&mut scene, Command::Step(Dir::West)), formulas::BLOW_AP);
    assert_eq!(scene.attacks('A', 'm'), 1);
    assert_eq!(scene.attempt('A', Command::Step(Dir::East)), Err(Refusal::WizardInTheWay(scene.id('B'))));
    scene.act('A', Command::Slip(Dir::East));
    assert_eq!(scene.at('A'), scene.at('p'));
}

#[test]
fn at_no_fatigue_a_wizard_cannot_act_but_lives_and_recovers_overnight() {
    let mut scene = Scene::new(".AB");
    scene.body_mut('A').fp = formulas::BLOW_FP;
    scene.act('A', Command::Attack(scene.at('B')));
    assert_eq!(scene.attempt('A', Command::Step(Dir::West)), Err(Refusal::Exhausted));
    scene.night();
    assert_eq!(scene.body('A').fp, scene.body('A').max_fp());
}

#[test]
fn ap_do_not_carry_over_and_healing_counts_every_day_that_has_passed() {
    let mut scene = Scene::new("A");
    let body = scene.body_mut('A');
    (body.physique, body.hp, body.fp, body.ap) = (30, 1, 1, 500);
    let nightly = formulas::nightly_healing(body);
    scene.night_after(2);
    assert_eq!((scene.body('A').ap, scene.body('A').hp), (22, (1 + 2 * nightly).min(scene.body('A').max_hp())));
}

#[test]
fn a_fountain_restores_once_a_day() {
    let mut scene = Scene::new("A{");
    for _ in 0..2 {
        (scene.body_mut('A').hp, scene.body_mut('A').fp) = (1, 1);
        scene.walk('A', Dir::East, 1);
        assert!(scene.body('A').hp > 1 && scene.body('A').fp > 1);
        assert_eq!(scene.attempt('A', Command::Step(Dir::East)), Err(Refusal::NotThirsty));
        scene.night();
    }
}

#[test]
fn the_first_weapon_taken_is_wielded_and_only_one_at_a_time() {
    let mut scene = Scene::new("A");
    let bare = formulas::force(scene.body('A'));
    let [cudgel, axe] = ["cudgel", "war-axe"].map(|key| scene.give('A', key));
    for command in [Command::Drop(cudgel), Command::Drop(axe), Command::Take(cudgel), Command::Take(axe)] {
        scene.act('A', command);
    }
    let wielded = |scene: &Scene| scene.body('A').gear().map(|item| item.id).collect::<Vec<_>>();
    assert_eq!(wielded(&scene), [cudgel]);
    scene.act('A', Command::Equip(axe));
    assert!(wielded(&scene) == [axe] && formulas::force(scene.body('A')).1 > bare.1);
}

#[test]
fn a_full_pack_takes_no_more() {
    let mut scene = Scene::new("A");
    let key = scene.give('A', "iron-key");
    scene.act('A', Command::Drop(key));
    (0..PACK_SIZE).for_each(|_| _ = scene.give('A', "dagger"));
    assert_eq!(scene.attempt('A', Command::Take(key)), Err(Refusal::PackFull));
}

#[test]
fn every_potion_and_tome_does_what_it_says_and_is_used_up() {
    for kind in ItemKind::all().filter(|kind| matches!(kind.class, Class::Potion | Class::Tome)) {
        let mut scene = Scene::new("A");
        scene.wizard_mut('A').spells.clear();
        let body = scene.body_mut('A');
        (body.physique, body.hp, body.fp) = (60, 1, 1);
        let (before, item) = (body.clone(), scene.give('A', &kind.key));
        scene.act('A', Command::Use(item, scene.at('A')));
        let (after, schools) = (scene.body('A'), scene.wizard('A').spells.keys().map(|spell| spell.school));
        let worked = match kind.effects[0] {
            Effect::Heal(Amount::Exact(points)) => after.hp == (1 + points).min(after.max_hp()),
            Effect::Refresh(points) => after.fp == (1 + points).min(after.max_fp()),
            Effect::Quicken(points) => after.ap == before.ap + points,
            Effect::Raise(which) => after.characteristic(which) == formulas::trained(before.characteristic(which)),
            Effect::Teach(school) => schools.collect::<Vec<School>>() == [school],
            _ => false,
        };
        assert!(worked && after.pack.is_empty(), "{kind:?}");
    }
}

#[test]
fn flame_leeching_thorns_and_vigour_each_work_when_worn() {
    let after_a_blow = |wearer, key, virtue| {
        let mut scene = Scene::new("AB");
        scene.body_mut('A').hp = 50;
        scene.give_such(wearer, key, |item| (item.worn, item.virtue) = (true, Some(virtue)));
        scene.strike('A', 'B');
        scene
    };
    assert!(after_a_blow('A', "dagger", Virtue::Flame).body('B').is(Condition::Burning));
    assert!(after_a_blow('A', "dagger", Virtue::Leeching).body('A').hp > 50);
    assert!(after_a_blow('B', "buckler", Virtue::Thorns).body('A').hp < 50);
    let scene = after_a_blow('B', "buckler", Virtue::Vigour);
    assert!(scene.body('B').max_fp() > scene.body('A').max_fp());
}

#[test]
fn study_goes_better_with_intellect_at_a_desk_and_with_a_brother_who_knows_more() {
    let studied = |arrange: fn(&mut Scene)| {
        let mut scene = Scene::new("A?B");
        scene.wizard_mut('A').spells.insert(Spell::named("spark"), 40);
        arrange(&mut scene);
        assert_eq!(ap_spent(&mut scene, Command::Study(Spell::named("spark"))), formulas::STUDY_AP);
        scene.wizard('A').proficiency(Spell::named("spark"))
    };
    let alone = studied(|_| {});
    assert!(alone > 40);
    assert!(studied(|scene| scene.body_mut('A').intellect = 60) > alone);
    assert!(studied(|scene| scene.put('A', '?')) > alone);
    assert!(studied(|scene| _ = scene.fraternity('B', &['A'])) > alone);
}

#[test]
fn a_spell_opens_to_study_and_training_when_its_prerequisite_reaches_the_threshold() {
    for command in [Command::Study(Spell::named("firebolt")), Command::Train(Lesson::Spell(Spell::named("firebolt")))] {
        let mut scene = Scene::new("A");
        (scene.wizard_mut('A').spells, scene.wizard_mut('A').xp) = ([(Spell::named("spark"), 79)].into(), 100);
        assert_eq!(
            scene.attempt('A', command.clone()),
            Err(Refusal::Prerequisite { spell: Spell::named("spark"), threshold: 80 })
        );
        scene.wizard_mut('A').spells.insert(Spell::named("spark"), 80);
        scene.act('A', command);
        assert!(scene.wizard('A').proficiency(Spell::named("firebolt")) > 0);
    }
}

#[test]
fn a_kill_pays_xp_which_training_trades_for_a_characteristic() {
    let mut scene = Scene::with("A1", &["vault-troll"]);
    let (xp, train) = (species("vault-troll").xp, Command::Train(Lesson::Characteristic(Characteristic::Agility)));
    scene.config.train_cost = xp as u32;
    assert_eq!(scene.attempt('A', train.clone()), Err(Refusal::NeedsXp(xp)));
    scene.kill('A', '1');
    assert_eq!(ap_spent(&mut scene, train), 0);
    assert_eq!(
        (scene.wizard('A').xp, scene.wizard('A').renown, scene.body('A').agility),
        (0, xp, formulas::trained(30))
    );
}
