use super::*;

#[test]
fn gust_hurls_a_creature_three_squares_and_hurts_only_if_it_hits_something() {
    let mut scene = Scene::new(".n.A.m..p..");
    scene.cast('A', Spell::named("gust"), 'm');
    assert_eq!((scene.at('m'), scene.wounds('m')), (scene.at('p'), 0));
    scene.cast('A', Spell::named("gust"), 'n');
    assert_eq!(scene.at('n'), scene.at('.'));
    scene.assert_hit('n', Spell::named("gust"));
}

#[test]
fn a_chasm_kills_a_monster_hurts_a_wizard_and_bears_a_flier() {
    let mut scene = Scene::with(":mAB: ##1## ##:## ##:## ##:##", &["belfry-bat"]);
    scene.cast('A', Spell::named("gust"), 'm');
    assert!(!scene.lives('m') && scene.wizard('A').xp > 0);
    scene.cast('A', Spell::named("gust"), 'B');
    assert!(scene.lives('B') && scene.damage('B', Means::Fall) > 0);
    scene.cast('A', Spell::named("gust"), '1');
    assert_eq!((scene.world.map.at(scene.at('1')), scene.wounds('1')), (Terrain::Chasm, 0));
}

#[test]
fn chill_drains_a_wizards_ap_once_a_day_and_not_tomorrows() {
    let mut scene = Scene::new("A..B");
    let daily = scene.body('B').ap;
    scene.cast('A', Spell::named("chill"), 'B');
    let left = scene.body('B').ap;
    assert!((Spell::named("chill").power().0..=Spell::named("chill").power().1).contains(&(daily - left)));
    scene.cast('A', Spell::named("chill"), 'B');
    assert_eq!(scene.body('B').ap, left);
    scene.night();
    assert_eq!(scene.body('B').ap, daily);
}

#[test]
fn a_chilled_monster_cannot_hit_back_and_has_half_its_night() {
    let mut scene = Scene::new("Am");
    scene.body_mut('m').physique = species("rust-beetle").hp;
    scene.body_mut('m').hp = species("rust-beetle").hp;
    scene.cast('A', Spell::named("chill"), 'm');
    assert_eq!(scene.attacks('m', 'A'), 0);
    scene.night();
    let chilled = scene.attacks('m', 'A');
    scene.night();
    assert_eq!(chilled, scene.attacks('m', 'A') / 2);
}

#[test]
fn chill_in_the_night_takes_from_the_next_day() {
    let mut scene = Scene::with("A1", &["ink-wraith"]);
    let daily = scene.body('A').ap;
    scene.until(|scene| {
        scene.body_mut('A').heal(999);
        scene.night();
        scene.did('A', Deed::Became(Condition::Chilled))
    });
    assert!(scene.body('A').ap < daily);
}

#[test]
fn lightning_pierces_a_line_and_spreads_through_water() {
    let mut scene = Scene::new("A.m~n ###~# ###~# ###CB");
    scene.walk('B', Dir::NorthWest, 1);
    scene.cast('A', Spell::named("lightning"), 'm');
    for victim in ['m', 'n', 'B'] {
        scene.assert_hit(victim, Spell::named("lightning"));
    }
    assert_eq!(scene.wounds('C'), 0, "it is on dry ground");
}

#[test]
fn freeze_bridges_water_until_the_ice_thaws() {
    let mut scene = Scene::new("A~.");
    scene.cast('A', Spell::named("freeze"), '~');
    let ap = scene.body('A').ap;
    scene.walk('A', Dir::East, 1);
    assert_eq!((scene.ground('~'), ap - scene.body('A').ap), (Terrain::Ice, 1));
    scene.night();
    assert_eq!(scene.ground('~'), Terrain::Ice);
    scene.until(|scene| {
        scene.night();
        scene.ground('~') == Terrain::Water
    });
}

#[test]
fn freeze_holds_a_monster_for_the_night_in_a_hard_shell() {
    let mut scene = Scene::new("Am");
    let armour = formulas::armour(scene.body('m'));
    scene.cast('A', Spell::named("freeze"), 'm');
    assert!(formulas::armour(scene.body('m')) > armour && !scene.body('A').is(Condition::Frozen));
    scene.strike('A', 'm');
    assert_eq!(scene.attacks('m', 'A'), 0);
    scene.night();
    assert_eq!(scene.attacks('m', 'A'), 0);
    scene.night();
    assert!(scene.attacks('m', 'A') > 0);
}
