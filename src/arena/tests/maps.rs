//! Generated worlds.

use strum::IntoEnumIterator;

use super::*;
use crate::arena::content::Landmark;

fn generated(seed: u64) -> World {
    World::create(&Config { rivals: 0, ..Config::default() }, seed)
}

#[test]
fn every_map_is_sound_walled_in_stocked_and_joined_up_without_keys_or_spells() {
    for seed in (0..40).chain([u64::MAX]) {
        let world = generated(seed);
        let (map, founder) = (&world.map, world.tomb().centre());
        assert_sound(&world);
        assert!(Pos::all().all(|pos| pos.is_inside() || map.at(pos) == Terrain::Wall), "seed {seed}");

        let start = Pos::all().find(|&pos| map.at(pos) == Terrain::Sanctuary).unwrap();
        let reach = |opens: &[Terrain]| {
            Flood::new(start, 9999, |pos| (map.at(pos).is_walkable() || opens.contains(&map.at(pos))).then_some(1))
        };
        let unhindered = reach(&[Terrain::Door, Terrain::Gate, Terrain::LockedDoor, Terrain::SecretDoor]);
        assert!(Pos::all().all(|pos| !map.at(pos).is_walkable() || unhindered.cost(pos).is_some()), "seed {seed}");
        let shut_out = reach(&[Terrain::Door, Terrain::LockedDoor, Terrain::SecretDoor]);
        assert!(shut_out.squares.iter().all(|pos| pos.district() != District::Crypt), "seed {seed}");
        let plain_ways = reach(&[Terrain::Door, Terrain::Gate]);
        for plot in Plot::all() {
            assert!(plot.centre().around(3).any(|pos| plain_ways.cost(pos).is_some()), "seed {seed}: {plot:?}");
        }

        for landmark in Landmark::all() {
            assert_eq!(world.rooms.iter().filter(|room| room.landmark == Some(landmark)).count(), 1, "seed {seed}");
            assert!(landmark.prize.is_none_or(|prize| world.items().any(|item| item.kind == prize)), "seed {seed}");
        }
        for district in District::iter() {
            let has_sanctuary = Pos::all().any(|pos| map.at(pos) == Terrain::Sanctuary && pos.district() == district);
            assert_eq!(has_sanctuary, district != founder.district(), "seed {seed}: {district:?}");
            assert!(world.population().any(|(_, body)| body.pos.district() == district), "seed {seed}: {district:?}");
        }
    }
}

#[test]
fn a_district_thinned_by_extermination_is_stocked_again_for_the_first_to_arrive() {
    let mut scene = Scene::new("");
    (scene.world, scene.config.extermination) = (generated(1), 1000);
    scene.night();
    let commoners =
        |world: &World| world.population().filter(|(_, body)| body.is_wild() && body.post.is_none()).count();
    assert_eq!(commoners(&scene.world), 0);
    assert!(scene.world.population().any(|(_, body)| body.species() == Some(Species::founder())));
    let id = scene.play(|play| play.enrol("Zed", "Z1", person("zed")).inspect(|&id| _ = play.enter(id))).unwrap();
    let map = (*scene.world.map).clone();
    let way_in = |pos| map.at(pos).is_thoroughfare().then_some(1);
    let (ways, edge) =
        Flood::until(scene.world.creatures[&id].pos, 999, way_in, |pos| pos.district() == District::Stacks);
    for pos in ways.path(edge.unwrap()) {
        scene.world.relocate(id, pos);
        scene.play(|play| play.look_around(id));
    }
    let is_local = |body: &Creature| body.is_wild() && body.post.is_none() && body.pos.district() == District::Stacks;
    assert!(scene.world.population().any(|(_, body)| is_local(body)));
}

/// Repair regenerates a lost map from its seed, so a change here is a change to stored worlds.
#[test]
fn seed_1_always_gives_the_same_map() {
    let drawn = Vec::from((*generated(1).map).clone()).join("\n") + "\n";
    assert!(drawn == include_str!("map-of-seed-1.txt"), "seed 1 now gives:\n{drawn}");
    assert!(*generated(2).map != *generated(1).map);
}
