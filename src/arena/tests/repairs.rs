//! Each kind of damage is reported, mended, and then gone.

use super::*;

/// Damages a sound scene, and gives it back repaired.
#[track_caller]
fn repaired(report: &str, damage: impl FnOnce(&mut Scene)) -> Scene {
    let mut scene = Scene::new("A.m+p .B.#=");
    scene.give('A', "dagger");
    scene.fraternity('A', &['B']);
    assert_sound(&scene.world);
    damage(&mut scene);
    let faults = validate::faults(&scene.world);
    assert!(faults.iter().any(|fault| fault.contains(report)), "{faults:?}");
    assert_eq!(validate::repair(&mut scene.world), faults);
    assert_sound(&scene.world);
    scene
}

#[test]
fn the_map_is_restored_from_the_original_but_what_play_changed_is_kept() {
    let scene = repaired("4 squares", |scene| {
        scene.cast('A', Spell::named("raise-wall"), '.');
        for (mark, terrain) in
            [('p', Terrain::Void), ('=', Terrain::Floor), ('m', Terrain::Ice), ('+', Terrain::OpenDoor)]
        {
            let pos = scene.at(mark);
            scene.world.map.set(pos, terrain);
        }
        scene.world.map.set(Pos::new(0, 0), Terrain::Floor);
    });
    let expected = [Terrain::Floor, Terrain::Gate, Terrain::Floor, Terrain::OpenDoor, Terrain::RaisedWall];
    assert_eq!(['p', '=', 'm', '+', '.'].map(|mark| scene.ground(mark)), expected);
}

#[test]
fn with_both_maps_lost_the_seed_gives_them_back() {
    let mut world = World::create(&Config::default(), 5);
    let map = (*world.map).clone();
    (*world.map, *world.original) = Default::default();
    world.rooms.clear();
    assert_eq!(validate::repair(&mut world).len(), 2);
    assert!(*world.map == map && *world.original == map);
    assert_sound(&world);
}

#[test]
fn a_wizard_without_a_body_or_without_life_returns_at_the_next_call() {
    let mut bodiless = repaired("no body", |scene| _ = scene.world.remove_creature(scene.id('B')));
    let mut lifeless = repaired("alive and dead", |scene| scene.body_mut('B').hp = 0);
    for scene in [&mut bodiless, &mut lifeless] {
        let id = scene.id('B');
        scene.play(|play| play.enter(id));
        assert!(scene.lives('B'));
    }
    assert_eq!(
        repaired("alive and dead", |scene| scene.wizard_mut('B').fate = Fate::Waiting).wizard('B').fate,
        Fate::Alive
    );
}

#[test]
fn figures_out_of_range_are_brought_within_it() {
    let scene = repaired("figures", |scene| {
        let body = scene.body_mut('A');
        (body.agility, body.intellect, body.hp, body.fp, body.ap) = (i32::MAX, i32::MIN, i32::MAX, -1, -1);
    });
    let body = scene.body('A');
    assert_eq!([body.agility, body.intellect, body.hp, body.fp, body.ap], [99, 1, body.max_hp(), 0, 0]);
    let scene = repaired("proficiency", |scene| {
        scene.wizard_mut('A').xp = -5;
        scene.wizard_mut('A').spells.insert(Spell::named("spark"), 900);
    });
    assert_eq!((scene.wizard('A').xp, scene.wizard('A').proficiency(Spell::named("spark"))), (0, 100));
}

#[test]
fn creatures_in_rock_off_the_map_or_on_each_other_are_moved() {
    for pos in [Pos::new(20, 20), Pos::new(-9, 3000), Pos::new(2, 2)] {
        let scene = repaired("stood where nothing can", |scene| scene.body_mut('B').pos = pos);
        assert_eq!(scene.at('A'), scene.start('A'));
        assert!(scene.at('B') != pos && scene.world.occupant(scene.at('B')) == Some(scene.id('B')));
    }
}

#[test]
fn creatures_that_should_not_exist_go_and_their_things_stay() {
    let scene = repaired("should not have been", |scene| _ = scene.world.wizards.remove(&scene.id('A')));
    assert_eq!((scene.lives('A'), scene.world.pile(scene.start('A')).len()), (false, 1));
    assert!(repaired("should not have been", |scene| scene.body_mut('m').hp = 0).world.creatures.len() == 2);
    let orphan = Status { condition: Condition::Conjured, power: 0, nights: 2, source: Some(999.into()) };
    assert!(!repaired("should not have been", |scene| scene.body_mut('m').gain(orphan)).lives('m'));
}

#[test]
fn of_an_object_in_two_places_the_carried_one_is_kept() {
    let scene = repaired("two places", |scene| scene.world.put_down(scene.at('p'), scene.body('A').pack.clone()));
    assert_eq!((scene.body('A').pack.len(), scene.world.piles.contains_key(&scene.at('p'))), (1, false));
}

#[test]
fn objects_in_rock_are_moved_and_the_counter_of_ids_catches_up() {
    let scene = repaired("out of reach", |scene| {
        let pack = std::mem::take(&mut scene.body_mut('A').pack);
        scene.world.piles.insert(scene.at('#'), pack);
    });
    assert!(scene.world.pile(scene.at('#')).is_empty() && scene.world.items().count() == 2);
    let mut scene = repaired("counter", |scene| *scene.world.last_id = 0);
    scene.give('B', "dagger");
    assert_sound(&scene.world);
    let scene = repaired("counter", |scene| scene.world.candidates.insert(9000.into(), Candidate::default()));
    assert_eq!(*scene.world.last_id, 9000);
}

#[test]
fn there_is_always_exactly_one_staff() {
    let staffs = |scene: Scene| scene.world.items().filter(|item| item.is_staff()).count();
    assert_eq!(staffs(repaired("Staff was missing", |scene| scene.world.piles.clear())), 1);
    assert_eq!(staffs(repaired("two places", |scene| _ = scene.give('A', "founders-staff"))), 1);
}

#[test]
fn fraternities_lose_strangers_and_an_empty_one_gives_up_its_chest() {
    fn house(scene: &mut Scene) -> &mut House {
        let id = *scene.world.houses.keys().next().unwrap();
        scene.world.houses.get_mut(&id).unwrap()
    }
    assert_eq!(house(&mut repaired("not its members", |scene| house(scene).members.push(999.into()))).members.len(), 2);
    let scene = repaired("dissolved", |scene| {
        let chest = std::mem::take(&mut scene.body_mut('A').pack);
        *house(scene) = House { chest, ..House::default() };
    });
    assert!(scene.world.houses.is_empty() && scene.world.items().count() == 2);
}
