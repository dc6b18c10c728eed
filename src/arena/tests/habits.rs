//! How monsters differ: each habit, beside a monster that lacks it.

use super::*;

#[test]
fn an_ambusher_is_unseen_until_it_springs_and_hides_again_when_left_alone() {
    let mut scene = Scene::with("A.1#######p", &["crate-mimic"]);
    assert!(!scene.notices('A', '1'));
    scene.walk('A', Dir::East, 1);
    assert!(scene.did('1', Deed::Sprang) && scene.attacks('1', 'A') == 1 && scene.notices('A', '1'));
    scene.put('A', 'p');
    scene.night();
    assert!(scene.body('1').lurking);
}

#[test]
fn an_aquatic_monster_never_leaves_the_water_but_its_lightning_does() {
    let mut scene = Scene::with("A..~1", &["storm-eel"]);
    scene.night_of(Means::Spell(Spell::named("lightning")));
    assert_eq!((scene.world.map.at(scene.at('1')), scene.wounds('1')), (Terrain::Water, 0));
}

#[test]
fn a_door_stops_beasts_a_lock_stops_hands_and_neither_stops_breakers_or_seepers() {
    let passes = |monster| ["A+1", "AL1"].map(|sketch| Scene::gets_through(sketch, monster));
    assert_eq!(passes("rust-beetle"), [false, false]);
    assert_eq!(passes("wine-imp"), [true, false]);
    assert_eq!(passes("hobgoblin"), [true, true]);
    assert_eq!(passes("grey-slime"), [true, true]);
}

#[test]
fn hands_leave_a_door_open_breakers_leave_none_and_seepers_leave_it_shut() {
    let after = ["wine-imp", "hobgoblin", "grey-slime"].map(|monster| {
        let mut scene = Scene::with("A.+1", &[monster]);
        scene.night();
        scene.ground('+')
    });
    assert_eq!(after, [Terrain::OpenDoor, Terrain::Floor, Terrain::Door]);
}

#[test]
fn a_burster_explodes_on_those_beside_it() {
    let mut scene = Scene::with("B.1A", &["marsh-light"]);
    scene.kill('A', '1');
    assert!(scene.damage('A', Means::Burst) > 0 && scene.wounds('B') == 0);
}

#[test]
fn a_corroder_eats_armour_down_to_nothing_and_no_further() {
    let mut scene = Scene::with("A1", &["rust-beetle"]);
    let coat = scene.wear('A', "leather-coat");
    for _ in 0..20 {
        scene.body_mut('A').heal(999);
        scene.night();
    }
    assert_eq!(scene.body('A').item(coat).unwrap().plus, -kind("leather-coat").armour);
}

#[test]
fn a_coward_fights_while_whole_and_runs_when_badly_hurt() {
    assert!(Scene::gets_through("A1....", "belfry-bat"));
    let mut scene = Scene::with("A1....", &["belfry-bat"]);
    scene.body_mut('1').hp = 1;
    scene.night();
    assert!(scene.attacks('1', 'A') == 0 && scene.apart('A', '1') > 3);
}

#[test]
fn a_flier_crosses_chasms_and_passes_over_runes() {
    assert!(Scene::gets_through("A::1", "belfry-bat") && !Scene::gets_through("A::1", "rust-beetle"));
    let mut scene = Scene::with("Ap1", &["belfry-bat"]);
    scene.cast('A', Spell::named("rune"), 'p');
    scene.night();
    assert!(scene.attacks('1', 'A') > 0 && scene.world.hazards.len() == 1);
}

#[test]
fn a_guardian_keeps_near_its_post_unless_angered_and_then_goes_back() {
    let mut scene = Scene::with("A......1#p", &["cask-ogre"]);
    scene.night();
    assert_eq!(scene.at('1'), scene.start('1'));
    scene.cast('A', Spell::named("firebolt"), '1');
    scene.night();
    assert_eq!(scene.apart('A', '1'), 1);
    scene.put('A', 'p');
    scene.night();
    assert_eq!(scene.at('1'), scene.start('1'));
}

#[test]
fn guardians_the_mindless_the_undead_and_the_rooted_each_have_their_immunities() {
    let immunities = |monster| -> Vec<&str> {
        let is_refused =
            |key: &&str| Scene::with("A.1.", &[monster]).try_cast('A', Spell::named(key), '1') == Err(Refusal::Immune);
        ["gust", "swap", "sleep", "fear", "control", "drain"].into_iter().filter(is_refused).collect()
    };
    assert_eq!(immunities("rust-beetle"), [""; 0]);
    assert_eq!(immunities("cask-ogre"), ["gust", "swap", "sleep", "fear", "control"]);
    assert_eq!(immunities("grey-slime"), ["sleep", "fear", "control"]);
    assert_eq!(immunities("ghoul"), ["sleep", "drain"]);
    assert_eq!(immunities("shrieking-mould")[..2], ["gust", "swap"]);
}

#[test]
fn a_keen_nose_is_not_fooled_by_invisibility() {
    let mut scene = Scene::with("1.A.2", &["porters-hound", "rust-beetle"]);
    scene.cast('A', Spell::named("invisibility"), 'A');
    scene.night();
    assert!(scene.attacks('1', 'A') > 0 && scene.attacks('2', 'A') == 0);
}

#[test]
fn a_leech_heals_by_the_damage_it_does() {
    let mut scene = Scene::with("A1", &["giant-leech"]);
    scene.body_mut('1').hp = 1;
    scene.night_of(Means::Blow);
    let first_bite =
        scene.deeds('A').find_map(|deed| if let Deed::Hurt { damage, .. } = deed { Some(*damage) } else { None });
    assert_eq!(scene.deeds('1').next(), Some(&Deed::Healed(first_bite.unwrap())));
}

#[test]
fn a_pack_animal_hits_more_often_beside_its_kin() {
    let [alone, in_company] = ["1A", "1A2 234"].map(|sketch| {
        let mut scene = Scene::with(sketch, &["cellar-rat"; 4]);
        let hits = |_: &i32| {
            scene.body_mut('A').heal(999);
            scene.body_mut('1').ap = 10;
            scene.act('1', Command::Attack(scene.at('A')));
            scene.wounds('A') > 0
        };
        (0..300).filter(hits).count()
    });
    assert!(alone + 40 < in_company, "{alone} and {in_company} hits");
}

#[test]
fn a_regenerator_is_whole_by_morning_and_others_are_not() {
    let mut scene = Scene::with("1#2", &["vault-troll", "drowned-porter"]);
    (scene.body_mut('1').hp, scene.body_mut('2').hp) = (1, 1);
    scene.night();
    assert!(scene.wounds('1') == 0 && scene.wounds('2') > 0 && scene.body('2').hp > 1);
}

#[test]
fn a_rooted_monster_never_moves_but_strikes_what_is_beside_it() {
    assert!(Scene::gets_through("A1", "shrieking-mould"));
    let mut scene = Scene::with("A.1..", &["shrieking-mould"]);
    scene.cast('A', Spell::named("spark"), '1');
    scene.nights(3);
    assert_eq!(scene.at('1'), scene.start('1'));
}

#[test]
fn a_sapper_drains_fatigue() {
    let mut scene = Scene::with("A1", &["bookworm"]);
    scene.until(|scene| {
        scene.body_mut('1').ap = 10;
        scene.act('1', Command::Attack(scene.at('A')));
        scene.wounds('A') > 0
    });
    assert!(scene.body('A').fp < scene.body('A').max_fp());
}

#[test]
fn a_scavenger_eats_a_corpse_and_grows() {
    let mut scene = Scene::with("1..mA#########p", &["ghoul"]);
    scene.kill('A', 'm');
    scene.put('A', 'p');
    scene.night();
    assert!(scene.did('1', Deed::Fed) && scene.world.pile(scene.start('m')).is_empty());
    assert!(scene.body('1').max_hp() > species("ghoul").hp);
}

#[test]
fn a_shriek_brings_monsters_from_beyond_their_senses() {
    let beyond = ".".repeat(species("rust-beetle").senses as usize + 1);
    assert!(!Scene::gets_through(&format!("A{beyond}1"), "rust-beetle"));
    let mut scene = Scene::with(&format!("A{beyond}1 ..2"), &["rust-beetle", "shrieking-mould"]);
    scene.night();
    assert!(scene.did('2', Deed::Shrieked) && scene.attacks('1', 'A') > 0);
}

#[test]
fn a_blow_splits_a_splitter_into_halves_worth_no_more_than_the_whole_and_a_spell_does_not() {
    let mut scene = Scene::with("A1p", &["grey-slime"]);
    (scene.body_mut('A').physique, scene.body_mut('A').hp) = (20, 30);
    scene.cast('A', Spell::named("spark"), '1');
    assert_eq!(scene.world.occupant(scene.at('p')), None);
    scene.body_mut('1').heal(999);
    scene.body_mut('1').reacted = 99;
    scene.strike('A', '1');
    scene.name('h', 'p');
    assert_eq!(scene.body('1').max_hp() + scene.body('h').max_hp(), species("grey-slime").hp);
    scene.kill('A', '1');
    scene.walk('A', Dir::East, 1);
    scene.kill('A', 'h');
    assert!((1..=species("grey-slime").xp).contains(&scene.wizard('A').xp));
}

#[test]
fn a_swimmer_is_not_slowed_by_water() {
    let lost_to_water = |monster| {
        let [dry, wet] = ["A..1", "A~~1"].map(|sketch| {
            let mut scene = Scene::with(sketch, &[monster]);
            scene.night();
            scene.attacks('1', 'A')
        });
        dry - wet
    };
    assert_eq!(["drowned-porter", "rust-beetle"].map(lost_to_water), [0, 1]);
}

#[test]
fn a_thief_takes_one_loose_thing_runs_and_drops_it_when_killed() {
    let mut scene = Scene::with("A1....", &["wine-imp"]);
    let (dagger, key) = (scene.wear('A', "dagger"), scene.give('A', "iron-key"));
    scene.night_of(Means::Blow);
    assert!(scene.body('1').item(key).is_some() && scene.body('A').item(dagger).is_some());
    assert!(scene.apart('A', '1') > 1);
    scene.put('1', '1');
    scene.kill('A', '1');
    assert!(scene.world.pile(scene.start('1')).iter().any(|item| item.id == key));
}

#[test]
fn venom_stops_a_nights_healing() {
    let healed = ["paper-wasp", "rust-beetle"].map(|monster| {
        let mut scene = Scene::with("A1", &[monster]);
        scene.night_of(Means::Blow);
        scene.damage('A', Means::Blow) > scene.wounds('A')
    });
    assert_eq!(healed, [false, true]);
}

#[test]
fn archers_and_casters_attack_across_a_chasm() {
    for (monster, means) in
        [("skeleton-archer", Means::Missile), ("failed-student", Means::Spell(Spell::named("firebolt")))]
    {
        let mut scene = Scene::with("A::1", &[monster]);
        scene.night_of(means);
        assert_eq!(scene.at('1'), scene.start('1'));
    }
}

#[test]
fn what_a_monster_summons_is_wild_and_one_at_a_time() {
    let mut scene = Scene::with("A:.1. #:...", &["necromancer"]);
    scene.nights(2);
    let helpers: Vec<_> = scene.world.population().filter(|(_, body)| body.is(Condition::Conjured)).collect();
    assert!(matches!(helpers[..], [(_, helper)] if helper.is_wild()), "{helpers:?}");
}
