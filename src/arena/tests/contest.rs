//! What keeps the contest fair to those who miss days or start late, and rivals' manners.

use super::*;
use crate::arena::rules::waiter::{self, WAITER_AP};

#[test]
fn after_two_days_without_a_call_a_wizard_is_out_of_harms_way_until_the_next() {
    let mut scene = Scene::new("A");
    let spear = scene.wear('A', "spear");
    scene.away.push(scene.id('A'));
    for is_on_the_map in [true, true, false, false] {
        scene.night();
        assert_eq!(scene.lives('A'), is_on_the_map);
    }
    assert_eq!((scene.wizard('A').fate, scene.wizard('A').absences, scene.wizard('A').deaths), (Fate::Infirmary, 4, 0));
    scene.call('A');
    assert!(scene.at('A') == scene.start('A') && scene.wounds('A') == 0 && scene.body('A').item(spear).is_some());
    assert_sound(&scene.world);
}

#[test]
fn a_patient_whose_square_is_taken_comes_back_beside_it() {
    let mut scene = Scene::new("A.B");
    scene.away.push(scene.id('A'));
    scene.nights(3);
    scene.put('B', 'A');
    scene.call('A');
    assert_eq!(scene.apart('A', 'B'), 1);
}

#[test]
fn whoever_has_just_attacked_a_person_is_not_admitted() {
    let mut scene = Scene::new("AB");
    scene.try_strike('A', 'B').unwrap();
    scene.away = vec![scene.id('A'), scene.id('B')];
    scene.nights(4);
    assert_eq!((scene.lives('A'), scene.lives('B')), (true, false));
    scene.nights(2);
    assert!(!scene.lives('A'));
}

#[test]
fn whoever_is_far_behind_learns_faster_until_level() {
    let mut scene = Scene::with("1A2B", &["cellar-rat", "cellar-rat"]);
    scene.wizard_mut('B').renown = 2000;
    scene.call('A');
    scene.wizard_mut('A').studies.assignments.clear();
    scene.kill('A', '1');
    let usual = species("cellar-rat").xp;
    assert!(scene.wizard('A').xp > 3 * usual);
    (scene.wizard_mut('A').renown, scene.wizard_mut('A').xp) = (2000, 0);
    scene.kill('A', '2');
    assert_eq!(scene.wizard('A').xp, usual);
}

#[test]
fn the_dumb_waiter_joins_the_sanctuaries_that_have_been_seen() {
    let mut scene = Scene::new("");
    scene.world = World::create(&scene.config, 1);
    let id = scene.play(|play| play.enrol("Hero", "H1", person("hero")).inspect(|&id| _ = play.enter(id))).unwrap();
    assert_eq!(waiter::stops(&scene.world, id), []);
    scene.world.memories.insert(id, Pos::all().collect());
    let (landmark, pos) = *waiter::stops(&scene.world, id).last().unwrap();
    let ap = scene.world.creatures[&id].ap;
    assert_eq!(scene.play(|play| play.perform(id, Command::Ride(landmark))), Ok(()));
    assert_eq!((scene.world.creatures[&id].pos, scene.world.creatures[&id].ap), (pos, ap - WAITER_AP));

    let (home, _) = waiter::stops(&scene.world, id)[0];
    let outside = scene.world.nearest(pos, |pos| scene.world.map.at(pos) == Terrain::Floor).unwrap();
    scene.world.relocate(id, outside);
    assert_eq!(scene.play(|play| play.perform(id, Command::Ride(home))), Err(Refusal::NoWaiter));
    let staff = scene.world.new_item(ItemKind::staff());
    scene.world.alter(id, |body| body.pack.push(staff));
    assert_eq!(scene.play(|play| play.perform(id, Command::Ride(home))), Err(Refusal::StaffForbids));
}

#[test]
fn a_rival_answers_an_invitation_by_morning_with_a_letter_either_way() {
    for (temperament, joins) in [("scavenger", true), ("duellist", false)] {
        let mut scene = Scene::new("A#B");
        scene.make_rival('B', temperament);
        let house = scene.fraternity('A', &[]);
        scene.act('A', Command::Social(Social::Invite(scene.id('B'))));
        scene.wizard_mut('A').protection = 3;
        scene.night();
        let house = &scene.world.houses[&house];
        assert_eq!((house.members.contains(&scene.id('B')), house.invited.len()), (joins, 0), "{temperament}");
        assert!(scene.world.mail[&scene.id('A')].iter().any(|letter| letter.from == "Wizard B"), "{temperament}");
    }
}
