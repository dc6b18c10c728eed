use super::*;

#[test]
fn a_ward_soaks_up_blows_and_spells_until_it_is_spent_or_tomorrow_comes() {
    let mut scene = Scene::new("AB");
    scene.cast('A', Spell::named("ward"), 'A');
    let power = scene.body('A').power_of(Condition::Warded);
    scene.cast('B', Spell::named("spark"), 'A');
    assert!(scene.wounds('A') == 0 && scene.body('A').power_of(Condition::Warded) < power);
    scene.until(|scene| {
        scene.strike('B', 'A');
        scene.wounds('A') > 0
    });
    assert!(!scene.body('A').is(Condition::Warded));
    scene.cast('A', Spell::named("ward"), 'A');
    scene.night();
    assert!(!scene.body('A').is(Condition::Warded));
}

#[test]
fn a_rune_wounds_a_monster_and_ends_its_night() {
    let mut scene = Scene::new("Ap.m");
    scene.cast('A', Spell::named("rune"), 'p');
    scene.night();
    scene.assert_hit('m', Spell::named("rune"));
    assert_eq!((scene.at('m'), scene.attacks('m', 'A'), scene.world.hazards.len()), (scene.at('p'), 0, 0));
}

#[test]
fn a_rune_spares_its_caster_and_catches_another_wizard() {
    let mut scene = Scene::new("ApB");
    scene.cast('A', Spell::named("rune"), 'p');
    scene.walk('A', Dir::East, 1);
    scene.walk('A', Dir::West, 1);
    scene.walk('B', Dir::West, 1);
    scene.assert_hit('B', Spell::named("rune"));
    assert_eq!(scene.wounds('A'), 0);
}

#[test]
fn reflect_turns_back_a_few_spells_but_no_blows() {
    let mut scene = Scene::new("AB");
    scene.cast('A', Spell::named("reflect"), 'A');
    scene.strike('B', 'A');
    for _ in 0..scene.body('A').power_of(Condition::Reflecting) {
        scene.cast('B', Spell::named("spark"), 'A');
        scene.assert_hit('B', Spell::named("spark"));
        assert_eq!(scene.attacks('B', 'A'), 0);
    }
    scene.cast('B', Spell::named("spark"), 'A');
    scene.assert_hit('A', Spell::named("spark"));
}

#[test]
fn a_caster_killed_by_a_reflected_spell_is_the_reflectors_kill() {
    let mut scene = Scene::new("A.B");
    scene.cast('A', Spell::named("reflect"), 'A');
    scene.body_mut('B').hp = 1;
    scene.cast('B', Spell::named("spark"), 'A');
    assert!(!scene.lives('B') && scene.wizard('A').xp > 0);
}

#[test]
fn reflect_turns_back_missiles_in_the_night() {
    let mut scene = Scene::with("A:1", &["skeleton-archer"]);
    scene.cast('A', Spell::named("reflect"), 'A');
    scene.until(|scene| {
        scene.night();
        scene.damage('1', Means::Missile) > 0
    });
}

#[test]
fn dispel_undoes_a_foes_protections_conjurings_traps_and_seals() {
    let mut scene = Scene::new("...p A.B+ ...q");
    for (spell, target) in [
        (Spell::named("ward"), 'B'),
        (Spell::named("summon"), 'p'),
        (Spell::named("rune"), 'q'),
        (Spell::named("seal-door"), '+'),
    ] {
        scene.cast('B', spell, target);
    }
    scene.name('w', 'p');
    scene.body_mut('B').gain(Status { condition: Condition::Poisoned, power: 0, nights: 1, source: None });
    scene.cast('A', Spell::named("dispel"), 'B');
    assert!(scene.body('B').statuses.iter().all(|status| status.condition.is_affliction()));
    assert!(scene.body('B').is(Condition::Poisoned), "a foe's afflictions stay");
    assert_eq!((scene.lives('w'), scene.world.hazards.len(), scene.ground('+')), (false, 0, Terrain::Door));
}

#[test]
fn dispel_lifts_the_casters_afflictions_and_leaves_their_protections() {
    let mut scene = Scene::new("A..B");
    scene.cast('B', Spell::named("firebolt"), 'A');
    scene.cast('A', Spell::named("stoneskin"), 'A');
    scene.cast('A', Spell::named("dispel"), 'A');
    assert!(scene.body('A').is(Condition::Stoneskin) && !scene.body('A').is(Condition::Burning));
}

#[test]
fn enchant_improves_the_plainest_gear_for_good_up_to_plus_two() {
    let mut scene = Scene::new("A");
    assert_eq!(scene.try_cast('A', Spell::named("enchant"), 'A'), Err(Refusal::NothingToEnchant));
    let gear = [scene.wear('A', "cudgel"), scene.wear('A', "barrel-lid")];
    for expected in [[1, 0], [1, 1], [2, 1], [2, 2]] {
        scene.cast('A', Spell::named("enchant"), 'A');
        scene.night();
        assert_eq!(gear.map(|id| scene.body('A').item(id).unwrap().plus), expected);
    }
    assert_eq!(scene.try_cast('A', Spell::named("enchant"), 'A'), Err(Refusal::NothingToEnchant));
}
