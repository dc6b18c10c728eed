use super::*;

#[test]
fn detect_finds_secret_doors_and_shows_the_hidden_through_walls_until_tomorrow() {
    let mut scene = Scene::with("A..S#1", &["crate-mimic"]);
    assert!(!scene.notices('A', '1'));
    scene.cast('A', Spell::named("detect"), 'A');
    assert!(scene.notices('A', '1'));
    scene.night();
    assert_eq!((scene.notices('A', '1'), scene.ground('S')), (false, Terrain::Door));
}

#[test]
fn scry_watches_a_distant_place_until_tomorrow_and_maps_it_for_good() {
    let mut scene = Scene::new("A###############pm");
    let id = scene.id('A');
    scene.cast('A', Spell::named("scry"), 'p');
    scene.play(|play| play.look_around(id));
    assert!(scene.notices('A', 'm'));
    scene.night();
    assert!(!scene.notices('A', 'm') && scene.world.known_ground(id).contains(scene.at('p')));
}

#[test]
fn blink_crosses_a_chasm_with_no_parting_blow_but_not_a_wall() {
    let mut scene = Scene::new("mA::p#q");
    scene.cast('A', Spell::named("blink"), 'p');
    assert_eq!((scene.at('A'), scene.attacks('m', 'A')), (scene.at('p'), 0));
    assert_eq!(scene.try_cast('A', Spell::named("blink"), 'q'), Err(Refusal::NoClearLine));
    assert_eq!(scene.try_cast('A', Spell::named("blink"), ':'), Err(Refusal::NeedsTarget("a free square")));
}

#[test]
fn swap_exchanges_places_with_a_monster_or_a_wizard() {
    for other in ['m', 'B'] {
        let mut scene = Scene::new("B.A::m");
        scene.cast('A', Spell::named("swap"), other);
        assert_eq!([scene.at('A'), scene.at(other)], [scene.start(other), scene.start('A')]);
        assert_eq!(
            ['A', other].map(|who| scene.world.occupant(scene.at(who))),
            ['A', other].map(|who| Some(scene.id(who)))
        );
    }
}

#[test]
fn invisibility_hides_a_wizard_from_wizards_and_monsters_for_one_night() {
    let mut scene = Scene::new("mA:B");
    scene.cast('A', Spell::named("invisibility"), 'A');
    assert!(!scene.notices('B', 'A'));
    scene.night();
    assert!(scene.attacks('m', 'A') == 0 && scene.notices('B', 'A'));
}

#[test]
fn an_attack_ends_invisibility() {
    let mut scene = Scene::new("A..B");
    scene.cast('A', Spell::named("invisibility"), 'A');
    scene.cast('A', Spell::named("spark"), 'B');
    assert!(scene.notices('B', 'A'));
}

#[test]
fn recall_marks_a_square_and_returns_to_it_or_beside_whoever_is_on_it() {
    let mut scene = Scene::new("Aq#p#B");
    for landing in ['A', 'q'] {
        scene.cast('A', Spell::named("recall"), 'A');
        assert!(scene.did('A', Deed::Marked));
        scene.put('A', 'p');
        if landing == 'q' {
            scene.put('B', 'A');
        }
        scene.night();
        scene.cast('A', Spell::named("recall"), 'A');
        assert_eq!(scene.at('A'), scene.start(landing));
    }
}
