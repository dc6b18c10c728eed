use super::*;

#[test]
fn spark_leaps_past_whoever_is_between() {
    let mut scene = Scene::new("A.nm");
    scene.cast('A', Spell::named("spark"), 'm');
    scene.assert_hit('m', Spell::named("spark"));
    assert_eq!(scene.wounds('n'), 0);
}

#[test]
fn firebolt_stops_at_the_first_creature_which_burns_again_at_nightfall() {
    let mut scene = Scene::new("A.Bm");
    scene.cast('A', Spell::named("firebolt"), 'm');
    scene.assert_hit('B', Spell::named("firebolt"));
    assert_eq!(scene.wounds('m'), 0);
    scene.night();
    assert!(scene.damage('B', Means::Burning) > 0);
    assert!(!scene.body('B').is(Condition::Burning));
}

#[test]
fn firebolt_burns_down_a_locked_door_and_melts_ice() {
    let mut scene = Scene::new("A.~.L");
    scene.cast('A', Spell::named("freeze"), '~');
    scene.cast('A', Spell::named("firebolt"), 'L');
    assert_eq!([scene.ground('~'), scene.ground('L')], [Terrain::Water, Terrain::Floor]);
}

#[test]
fn fireball_catches_all_around_its_target_and_a_careless_caster() {
    let mut scene = Scene::new("Ap.m.n ...B..");
    scene.cast('A', Spell::named("fireball"), 'm');
    scene.assert_hit('m', Spell::named("fireball"));
    scene.assert_hit('B', Spell::named("fireball"));
    assert_eq!([scene.wounds('n'), scene.wounds('A')], [0, 0]);
    scene.cast('A', Spell::named("fireball"), 'p');
    scene.assert_hit('A', Spell::named("fireball"));
}

#[test]
fn a_wall_of_flame_keeps_monsters_off_for_one_night() {
    let mut scene = Scene::new("..... A.p.m .....");
    scene.cast('A', Spell::named("wall-of-flame"), 'p');
    assert_eq!(scene.world.hazards.len(), 3);
    scene.night();
    assert_eq!((scene.attacks('m', 'A'), scene.world.hazards.len()), (0, 0));
    scene.night();
    assert!(scene.attacks('m', 'A') > 0);
}

#[test]
fn a_wall_of_flame_burns_those_in_it_and_other_wizards_who_walk_in() {
    let mut scene = Scene::new("A.m. .... ...B");
    scene.cast('A', Spell::named("wall-of-flame"), 'm');
    scene.assert_hit('m', Spell::named("wall-of-flame"));
    scene.walk('B', Dir::West, 1);
    scene.assert_hit('B', Spell::named("wall-of-flame"));
}

#[test]
fn a_delayed_blast_goes_off_at_nightfall_before_anything_moves() {
    let mut scene = Scene::new("A...p.m ....#.. ....B#.");
    scene.cast('A', Spell::named("delayed-blast"), 'p');
    assert_eq!(scene.wounds('m'), 0);
    scene.night();
    assert!(matches!(scene.events[0].deed, Deed::Triggered { spell, .. } if spell.key == "delayed-blast"));
    scene.assert_hit('m', Spell::named("delayed-blast"));
    let spared = ['A', 'B'].map(|who| scene.damage(who, Means::Spell(Spell::named("delayed-blast"))));
    assert_eq!(spared, [0, 0], "one is too far off, and the other behind a wall");
    assert!(scene.world.hazards.is_empty());
}
