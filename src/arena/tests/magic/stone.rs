use super::*;

#[test]
fn stoneskin_softens_blows_but_not_spells_until_it_wears_off() {
    let mut scene = Scene::new("AB");
    let bare = formulas::damage(scene.body('B'), scene.body('A'));
    scene.cast('A', Spell::named("stoneskin"), 'A');
    scene.nights(Spell::named("stoneskin").nights() - 1);
    assert!(formulas::damage(scene.body('B'), scene.body('A')).1 < bare.1);
    scene.cast('B', Spell::named("spark"), 'A');
    scene.assert_hit('A', Spell::named("spark"));
    scene.night();
    assert_eq!(formulas::damage(scene.body('B'), scene.body('A')), bare);
}

#[test]
fn knock_opens_locked_and_sealed_doors_from_afar() {
    let mut scene = Scene::new("L.A.+.B");
    scene.cast('B', Spell::named("seal-door"), '+');
    scene.cast('A', Spell::named("knock"), 'L');
    scene.cast('A', Spell::named("knock"), '+');
    scene.nights(Spell::named("seal-door").nights());
    assert_eq!([scene.ground('L'), scene.ground('+')], [Terrain::OpenDoor; 2]);
}

#[test]
fn a_sealed_door_stops_hands_breakers_and_seepers_until_it_lapses() {
    for monster in ["wine-imp", "drowned-porter", "grey-slime"] {
        let mut scene = Scene::with("A/1", &[monster]);
        scene.cast('A', Spell::named("seal-door"), '/');
        for _ in 0..Spell::named("seal-door").nights() {
            scene.night();
            assert_eq!(scene.attacks('1', 'A'), 0, "{monster}");
        }
        assert_eq!(scene.ground('/'), Terrain::Door);
        scene.night();
        assert!(scene.attacks('1', 'A') > 0, "{monster}");
    }
}

#[test]
fn a_seal_opens_for_its_caster_and_must_be_forced_by_others() {
    let [own, other] = [('A', Dir::East), ('B', Dir::West)].map(|(who, dir)| {
        let mut scene = Scene::new("A+B");
        scene.cast('A', Spell::named("seal-door"), '+');
        let ap = scene.body(who).ap;
        scene.walk(who, dir, 1);
        assert_eq!(scene.ground('+'), Terrain::OpenDoor);
        ap - scene.body(who).ap
    });
    assert!(own == 1 && other > 3, "{own} and {other} AP");
}

#[test]
fn dig_bores_a_lasting_tunnel_but_not_through_the_outer_wall() {
    let mut scene = Scene::new("A#");
    scene.cast('A', Spell::named("dig"), '#');
    scene.nights(5);
    scene.walk('A', Dir::East, Spell::named("dig").range as usize);
    assert_eq!(scene.attempt('A', Command::Step(Dir::East)), Err(Refusal::Blocked("wall")));
    scene.act('A', Command::Cast(Spell::named("dig"), scene.at('A') + Dir::North));
    scene.walk('A', Dir::North, 1);
    let outward = scene.attempt('A', Command::Cast(Spell::named("dig"), scene.at('A') + Dir::North));
    assert!(matches!(outward, Err(Refusal::NeedsTarget(_))) && scene.at('A').y == 1, "{outward:?}");
}

#[test]
fn a_raised_wall_stops_beasts_until_it_crumbles() {
    let mut scene = Scene::new("Apm");
    scene.cast('A', Spell::named("raise-wall"), 'p');
    for _ in 0..Spell::named("raise-wall").nights() {
        assert!(!scene.notices('A', 'm'));
        scene.night();
        assert_eq!(scene.attacks('m', 'A'), 0);
    }
    assert_eq!(scene.ground('p'), Terrain::Floor);
}

#[test]
fn wizards_and_breakers_get_through_a_raised_wall() {
    let mut scene = Scene::with("BqAp1", &["drowned-porter"]);
    scene.look('A');
    scene.cast('A', Spell::named("raise-wall"), 'p');
    scene.cast('A', Spell::named("raise-wall"), 'q');
    scene.walk('B', Dir::East, 1);
    assert_eq!(scene.ground('q'), Terrain::Floor);
    scene.night();
    assert!(scene.did('1', Deed::Smashed(Terrain::RaisedWall)));
}

#[test]
fn quake_reaches_behind_walls_wrecks_doors_and_misses_fliers() {
    let mut scene = Scene::with("m#A.1 ##L##", &["belfry-bat"]);
    scene.cast('A', Spell::named("quake"), 'A');
    scene.assert_hit('m', Spell::named("quake"));
    assert_eq!((scene.wounds('1'), scene.wounds('A'), scene.ground('L')), (0, 0, Terrain::Floor));
}
