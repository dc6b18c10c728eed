//! Encounters: where they are put, how they end, and what they pay.

use std::collections::BTreeSet;

use super::*;
use crate::arena::content::{EncounterKind, Goal, Price};
use crate::arena::rules::encounters::obstacles;

/// An open hall, with wizard `A` in the middle of it.
fn hall() -> Scene {
    let rows = "..................... ".repeat(8);
    let mut scene = Scene::new(&format!("{rows} .........pA.......... {rows}"));
    (scene.config.encounters, scene.config.monster_prob) = (true, 1);
    scene
}

/// The hall on a morning with an encounter of this kind.
fn morning_of(key: &str) -> Scene {
    let mut scene = hall();
    let others = EncounterKind::all().filter(|kind| kind.key != key).map(|kind| (kind, Pos::default()));
    scene.wizard_mut('A').studies.recent_encounters = others.collect();
    let evening = scene.world.clone();
    scene.until(|scene| {
        scene.world = evening.clone();
        scene.call('A');
        encounter(scene).is_some_and(|encounter| encounter.kind.key == key)
    });
    scene
}

fn encounter(scene: &Scene) -> Option<&Encounter> {
    scene.world.encounters.get(&scene.id('A'))
}

fn go_to_its_heart(scene: &mut Scene) {
    let (id, heart) = (scene.id('A'), scene.world.heart_of(scene.id('A')).unwrap());
    let spot = scene.world.nearest(heart, |pos| scene.world.has_room(scene.body('A'), pos)).unwrap();
    scene.world.relocate(id, spot);
}

fn slay_obstacles(scene: &mut Scene) {
    let id = scene.id('A');
    while let Some(monster) = obstacles(&scene.world, id).first().map(|&(monster, _)| monster) {
        scene.play(|play| play.wound(Some(id), monster, 9999, Means::Fall));
        if scene.world.open_encounter(id).is_some_and(|open| open.kind.goal == Goal::Slay) {
            break;
        }
    }
}

#[test]
fn there_are_thirty_or_more_and_each_in_the_cellars_can_be_won_for_a_prize() {
    assert!(EncounterKind::all().count() >= 30);
    for kind in EncounterKind::all().filter(|kind| kind.from == District::Cellars) {
        let mut scene = morning_of(&kind.key);
        assert!((3..=8).contains(&encounter(&scene).unwrap().pos.distance(scene.at('A'))), "{kind:?}");
        scene.wizard_mut('A').studies.assignments.clear();
        scene.wizard_mut('A').spells.values_mut().for_each(|proficiency| *proficiency = 50);
        slay_obstacles(&mut scene);
        go_to_its_heart(&mut scene);
        scene.wizard_mut('A').studies.marks = 100;
        let choice = kind.choices.iter().position(|choice| !matches!(choice.price, Price::Object(_)));
        match kind.goal {
            Goal::Take => scene.act('A', Command::Take(encounter(&scene).unwrap().object.unwrap())),
            Goal::Choose => scene.act('A', Command::Choose(choice.unwrap())),
            Goal::Vigil => {
                let mourners: Vec<_> = scene.world.band(scene.id('A')).map(|(monster, _)| monster).collect();
                scene.play(|play| mourners.into_iter().for_each(|monster| play.vanish(monster)));
                scene.night();
            }
            Goal::Clear | Goal::Slay | Goal::Rescue => scene.act('A', Command::Order(Orders::Dodge)),
        }
        assert!(scene.did('A', Deed::Ended(kind, choice.map_or(Ending::Won, Ending::Chose))), "{kind:?}");
        let is_prize = |deed: &Deed| {
            matches!(
                deed,
                Deed::Paid { .. }
                    | Deed::Earned(_)
                    | Deed::Received(_)
                    | Deed::Improved { .. }
                    | Deed::Enchanted(_)
                    | Deed::Quickened(_)
            )
        };
        assert!(scene.saw(is_prize) || kind.key == "tinker", "{kind:?}");
        assert_eq!(scene.attempt('A', Command::Choose(0)), Err(Refusal::Gone));
        assert_sound(&scene.world);
    }
}

#[test]
fn one_that_is_ignored_moves_on_or_gets_worse() {
    let mut moved = morning_of("sleeping-hoard");
    moved.away.push(moved.id('A'));
    moved.night();
    assert_eq!((moved.world.monster_count(), moved.world.items().filter(|item| !item.is_staff()).count()), (0, 0));

    let mut worse = morning_of("wet-floor");
    let bulk = |scene: &Scene| {
        scene.world.population().filter(|(_, body)| body.is_wild()).map(|(_, body)| body.physique).sum::<i32>()
    };
    worse.cast('A', Spell::named("invisibility"), 'A');
    let before = bulk(&worse);
    worse.night();
    assert!(worse.saw(|deed| matches!(deed, Deed::Ended(_, Ending::Worsened))) && bulk(&worse) >= before);
    assert!(Pos::all().all(|pos| worse.world.map.at(pos) != Terrain::Water), "its props have gone");
}

#[test]
fn standing_still_or_staying_away_brings_none() {
    let mut scene = morning_of("pedlar");
    scene.night();
    scene.call('A');
    assert!(encounter(&scene).is_none());
    scene.put('A', 'p');
    scene.away.push(scene.id('A'));
    scene.night();
    assert!(encounter(&scene).is_some());
    scene.night();
    assert!(encounter(&scene).is_none());
    scene.call('A');
    assert!(encounter(&scene).is_some(), "one that was never found is not held against them");
}

#[test]
fn the_options_turn_them_off_or_leave_out_their_monsters() {
    let kinds_with = |encounters, monster_prob| {
        let mut scene = hall();
        scene.config = Config { encounters, monster_prob, ..scene.config };
        let evening = scene.world.clone();
        let morning = |_| {
            scene.world = evening.clone();
            scene.call('A');
            assert!(monster_prob > 0 || scene.world.monster_count() == 0);
            encounter(&scene).map(|encounter| encounter.kind)
        };
        (0..40).filter_map(morning).collect::<BTreeSet<_>>()
    };
    assert!(kinds_with(false, 80).is_empty());
    assert!(kinds_with(true, 80).iter().any(|kind| kind.has_monsters()));
    let peaceful = kinds_with(true, 0);
    assert!(peaceful.len() > 3 && peaceful.iter().all(|kind| !kind.has_monsters()));
}

#[test]
fn a_stronger_wizard_meets_bigger_monsters() {
    let bulk = |intellect| {
        let mut scene = hall();
        scene.body_mut('A').intellect = intellect;
        scene.wizard_mut('A').spells.retain(|spell, _| spell.key == "spark" || intellect > 30);
        scene.body_mut('A').physique = intellect;
        scene.body_mut('A').hp = intellect;
        let evening = scene.world.clone();
        let morning = |_| {
            scene.world = evening.clone();
            scene.call('A');
            scene.world.band(scene.id('A')).map(|(_, body)| body.physique).sum::<i32>()
        };
        (0..30).map(morning).sum::<i32>()
    };
    assert!(10 * bulk(99) > 13 * bulk(10));
}

#[test]
fn a_choice_that_cannot_be_paid_for_costs_nothing() {
    let mut scene = morning_of("wishing-well");
    go_to_its_heart(&mut scene);
    scene.body_mut('A').hp = 5;
    assert!(matches!(scene.attempt('A', Command::Choose(0)), Err(Refusal::NeedsHp(_))));
    assert_eq!(scene.attempt('A', Command::Choose(1)), Err(Refusal::NeedsMarks(12)));
    assert!(scene.world.open_encounter(scene.id('A')).is_some());
}
