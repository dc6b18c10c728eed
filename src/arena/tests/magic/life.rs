use super::*;

#[test]
fn heal_mends_the_caster_or_a_neighbour_and_ends_poison_and_burning() {
    let mut scene = Scene::new("AB");
    for patient in ['A', 'B'] {
        let body = scene.body_mut(patient);
        body.hp = 10;
        for condition in [Condition::Poisoned, Condition::Burning] {
            body.gain(Status { condition, power: 3, nights: 1, source: None });
        }
        scene.cast('A', Spell::named("heal"), patient);
        assert!(
            (Spell::named("heal").power().0..=Spell::named("heal").power().1).contains(&(scene.body(patient).hp - 10))
        );
        assert_eq!(scene.body(patient).statuses, []);
    }
}

#[test]
fn drain_gives_the_caster_half_of_what_it_takes() {
    let mut scene = Scene::new("A.m");
    scene.body_mut('A').hp = 10;
    scene.cast('A', Spell::named("drain"), 'm');
    scene.assert_hit('m', Spell::named("drain"));
    assert_eq!(scene.body('A').hp, 10 + scene.wounds('m') / 2);
}

#[test]
fn haste_adds_to_tomorrows_ap_alone() {
    let mut scene = Scene::new("A");
    let daily = scene.body('A').ap;
    scene.cast('A', Spell::named("haste"), 'A');
    assert!(scene.body('A').ap < daily);
    scene.night();
    assert!(
        (Spell::named("haste").power().0..=Spell::named("haste").power().1).contains(&(scene.body('A').ap - daily))
    );
    scene.night();
    assert_eq!(scene.body('A').ap, daily);
}

#[test]
fn a_summoned_wolf_serves_its_nights_and_leaves_nothing() {
    let mut scene = Scene::new("Ap");
    scene.cast('A', Spell::named("summon"), 'p');
    scene.name('w', 'p');
    assert_eq!(
        (scene.body('w').species(), scene.body('w').master()),
        (Some(Species::named("spirit-wolf")), Some(scene.id('A')))
    );
    scene.nights(Spell::named("summon").nights() - 1);
    assert!(scene.lives('w'));
    scene.night();
    assert!(!scene.lives('w') && scene.world.pile(scene.at('p')).is_empty());
}

#[test]
fn a_wizard_keeps_two_servants_at_most() {
    let mut scene = Scene::new("pAq r.m");
    scene.cast('A', Spell::named("summon"), 'p');
    scene.cast('A', Spell::named("summon"), 'q');
    assert_eq!(scene.try_cast('A', Spell::named("summon"), 'r'), Err(Refusal::TooManyServants));
    assert_eq!(scene.try_cast('A', Spell::named("control"), 'm'), Err(Refusal::TooManyServants));
}

#[test]
fn animate_corpse_uses_up_a_body_and_a_bigger_one_makes_a_tougher_servant() {
    let mut scene = Scene::with("1Am", &["cellar-rat"]);
    scene.kill('A', '1');
    scene.kill('A', 'm');
    for (corpse, zombie) in [('1', 'y'), ('m', 'z')] {
        scene.cast('A', Spell::named("animate-corpse"), corpse);
        scene.name(zombie, corpse);
        assert_eq!(scene.body(zombie).species(), Some(Species::named("zombie")));
        assert_eq!((scene.body(zombie).master(), scene.world.pile(scene.at(zombie))), (Some(scene.id('A')), &[][..]));
    }
    assert!(scene.body('z').hp > scene.body('y').hp + Spell::named("animate-corpse").power().1);
    assert_eq!(
        Scene::new("Ap").try_cast('A', Spell::named("animate-corpse"), 'p'),
        Err(Refusal::NeedsTarget("a corpse"))
    );
}
