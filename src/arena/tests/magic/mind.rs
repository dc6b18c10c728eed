use super::*;

#[test]
fn a_monster_put_to_sleep_does_nothing_for_the_spells_nights() {
    let mut scene = Scene::new("A.m");
    scene.cast('A', Spell::named("sleep"), 'm');
    for _ in 0..Spell::named("sleep").nights() {
        scene.night();
        assert_eq!(scene.deeds('m').count() + scene.attacks('m', 'A'), 0);
    }
    scene.night();
    assert!(scene.attacks('m', 'A') > 0);
}

#[test]
fn the_blow_that_wakes_a_sleeper_counts_double() {
    let mut scene = Scene::new("AB");
    let usual = formulas::damage(scene.body('A'), scene.body('B'));
    scene.cast('A', Spell::named("sleep"), 'B');
    scene.strike('A', 'B');
    assert!(scene.wounds('B') >= 2 * usual.0 && !scene.body('B').is(Condition::Asleep));
}

#[test]
fn a_sleeping_wizard_spends_some_ap_shaking_it_off() {
    let mut scene = Scene::new("A.B.");
    let daily = scene.body('B').ap;
    scene.cast('A', Spell::named("sleep"), 'B');
    scene.walk('B', Dir::East, 1);
    assert!(scene.did('B', Deed::ShookFree) && scene.at('B') == scene.start('B'));
    assert!((daily / 2..daily).contains(&scene.body('B').ap));
    scene.walk('B', Dir::East, 1);
    assert_ne!(scene.at('B'), scene.start('B'));
}

#[test]
fn fear_sends_a_monster_off_and_keeps_it_off_for_the_night() {
    let mut scene = Scene::new("Am..");
    scene.cast('A', Spell::named("fear"), 'm');
    assert_eq!(scene.apart('A', 'm'), 3);
    scene.night();
    assert_eq!(scene.attacks('m', 'A'), 0);
    scene.night();
    assert!(scene.attacks('m', 'A') > 0);
}

#[test]
fn a_frightened_wizard_dare_not_attack_the_caster_today() {
    let mut scene = Scene::new("ABC");
    scene.cast('A', Spell::named("fear"), 'B');
    assert_eq!(scene.try_strike('B', 'A'), Err(Refusal::Afraid));
    assert_eq!(scene.try_strike('B', 'C'), Ok(()));
    scene.night();
    assert_eq!(scene.try_strike('B', 'A'), Ok(()));
}

#[test]
fn monsters_go_for_a_decoy_before_a_nearer_wizard() {
    let mut scene = Scene::new("Am..p");
    scene.cast('A', Spell::named("decoy"), 'p');
    scene.name('d', 'p');
    scene.night();
    let first = scene.events.iter().find(|event| event.other().is_some()).unwrap();
    assert_eq!(first.who.id, scene.id('d'));
}

#[test]
fn a_decoy_passes_for_its_wizard_and_gives_way_to_the_next() {
    let mut scene = Scene::new("Apq.B");
    scene.cast('A', Spell::named("decoy"), 'p');
    scene.name('d', 'p');
    let (id, look) =
        (scene.id('B'), |who| crate::arena::tiles::creature(&scene.world, scene.id(who), scene.body(who).form));
    assert_eq!(look('d').marks, look('A').marks);
    assert!(scene.events.iter().all(|event| !event.reaches(id, &scene.world.sight(id))), "the casting is unseen");
    scene.cast('A', Spell::named("decoy"), 'q');
    scene.name('e', 'q');
    assert!(!scene.lives('d'));
    scene.nights(Spell::named("decoy").nights());
    assert!(!scene.lives('e'));
}

#[test]
fn a_controlled_monster_serves_until_the_spell_runs_out() {
    let mut scene = Scene::new("A.m");
    scene.cast('A', Spell::named("control"), 'm');
    for _ in 0..Spell::named("control").nights() {
        assert_eq!(scene.body('m').master(), Some(scene.id('A')));
        scene.night();
        assert_eq!(scene.attacks('m', 'A'), 0);
    }
    scene.night();
    assert!(scene.body('m').is_wild() && scene.attacks('m', 'A') > 0);
}

#[test]
fn control_has_no_hold_on_wizards_or_on_anothers_servant() {
    let mut scene = Scene::new("A.m ..B");
    scene.cast('B', Spell::named("control"), 'm');
    assert_eq!(
        ['B', 'm'].map(|target| scene.try_cast('A', Spell::named("control"), target)),
        [const { Err(Refusal::Immune) }; 2]
    );
}
