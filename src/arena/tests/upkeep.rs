//! The night's options, against the manual's figures.

use super::*;

/// Within four standard deviations of what so many trials at such a chance would give.
#[track_caller]
fn assert_likely(count: usize, trials: usize, chance: f64) {
    let (mean, deviation) = (trials as f64 * chance, (trials as f64 * chance * (1.0 - chance)).sqrt());
    assert!((count as f64 - mean).abs() <= 4.0 * deviation, "{count} in {trials}, where about {mean} were due");
}

#[test]
fn a_monster_pays_five_times_the_cost_at_speed_0_and_half_at_speed_9() {
    let blows = [0, 2, 4, 9].map(|speed| {
        let mut scene = Scene::with("A1", &["cellar-rat"]);
        scene.wear('A', "breastplate");
        // Agility 25 gives 20 AP: ten blows at a wizard's price.
        (scene.config.monster_speed, scene.body_mut('1').agility) = (speed, 25);
        scene.night();
        scene.attacks('1', 'A')
    });
    assert_eq!(blows, [2, 6, 10, 20]);
}

#[test]
fn apmult_and_apdiv_govern_monsters_too() {
    let mut scene = Scene::with("A1", &["cellar-rat"]);
    scene.wear('A', "breastplate");
    (scene.config.ap_mult, scene.config.ap_div, scene.body_mut('1').agility) = (2, 3, 47);
    scene.night();
    assert_eq!(scene.attacks('1', 'A'), 36 / 2);
}

/// Monsters, objects and enchanted objects generated in a hall around a wizard, and the number of empty squares tried.
fn generated(monster_prob: u32, object_prob: u32, magic_prob: u32) -> [usize; 4] {
    let half = ".............. ".repeat(7);
    let mut scene = Scene::new(&format!("{half} .......A...... {half}"));
    scene.config = Config { monster_prob, object_prob, magic_prob, ..scene.config };
    let (empty, mut totals) = (scene.world.clone(), [0; 4]);
    for _ in 0..100 {
        scene.world = empty.clone();
        scene.night();
        let objects: Vec<&Item> = scene.world.items().filter(|item| !item.is_staff()).collect();
        let enchanted = objects.iter().filter(|item| item.is_interesting()).count();
        let counts = [scene.world.creatures.len() - 1, objects.len(), enchanted, 14 * 15 - 1];
        totals.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
    }
    totals
}

#[test]
fn monsterprob_80_and_objectprob_100_are_chances_in_10000_for_each_empty_square() {
    let [monsters, objects, enchanted, squares] = generated(80, 100, 0);
    assert_likely(monsters, squares, 0.008);
    assert_likely(objects, squares - monsters, 0.01);
    assert_eq!(enchanted, 0);
}

#[test]
fn magicprob_is_the_chance_in_10000_that_a_new_object_is_enchanted() {
    let [monsters, objects, enchanted, _] = generated(0, 300, 2500);
    assert_likely(enchanted, objects, 0.25);
    assert_eq!(monsters, 0);
}

#[test]
fn only_empty_squares_of_suitable_ground_near_a_wizard_generate() {
    let mut scene = Scene::new(&format!("Ap_/:{}q", "#".repeat(25)));
    (scene.config.monster_prob, scene.config.object_prob) = (10_000, 10_000);
    let summary = scene.night();
    assert_eq!((summary.monsters_generated, summary.objects_generated), (1, 0));
    assert!(scene.world.occupant(scene.at('p')).is_some());
}

#[test]
fn extermination_250_takes_a_quarter_of_lonely_monsters() {
    let mut scene = Scene::with(&format!("{} ", "1".repeat(40)).repeat(20), &["shrieking-mould"]);
    scene.config.extermination = 250;
    let exterminated = scene.night().monsters_exterminated;
    assert_likely(exterminated, 800, 0.25);
    assert_eq!(scene.world.creatures.len(), 800 - exterminated);
}

#[test]
fn the_near_the_controlled_the_bespelled_and_the_interestingly_laden_escape_extermination() {
    let mut scene = Scene::with(&format!("1:A:2#3#4#5{}p#6", "#".repeat(25)), &["rust-beetle"; 6]);
    scene.config.extermination = 1000;
    scene.cast('A', Spell::named("control"), '1');
    scene.cast('A', Spell::named("sleep"), '2');
    scene.give_such('3', "dagger", |item| item.plus = 1);
    scene.give('4', "dagger");
    scene.put('A', 'p');
    scene.night();
    assert_eq!(['1', '2', '3', '4', '5', '6'].map(|who| scene.lives(who)), [true, true, true, false, false, true]);
}

#[test]
fn garbage_20_takes_a_fifth_of_generic_objects_and_the_default_none() {
    let mut scene = Scene::new("p");
    let daggers: Vec<Item> = (0..800).map(|_| scene.world.new_item(kind("dagger"))).collect();
    scene.world.put_down(scene.at('p'), daggers);
    assert_eq!(scene.night().objects_collected, 0);
    scene.config.garbage = 20;
    scene.night();
    assert_likely(800 - scene.world.pile(scene.at('p')).len(), 800, 0.2);
}

#[test]
fn carried_enchanted_and_unique_objects_are_never_garbage() {
    let mut scene = Scene::new("A");
    scene.config.garbage = 100;
    let carried = scene.give('A', "dagger");
    let dropped = [
        scene.give('A', "dagger"),
        scene.give_such('A', "dagger", |item| item.plus = 1),
        scene.give('A', "rowing-blue"),
    ];
    dropped.into_iter().for_each(|item| scene.act('A', Command::Drop(item)));
    scene.night();
    let remains = |id| scene.world.items().any(|item| item.id == id);
    assert_eq!((remains(carried), dropped.map(remains)), (true, [false, true, true]));
}

#[test]
fn a_wizard_absent_for_more_than_absences_days_leaves_a_corpse_and_a_free_place() {
    let mut scene = Scene::new("ABC");
    let ids = ['A', 'B', 'C'].map(|who| scene.id(who));
    (scene.config.absences, scene.online) = (14, vec![ids[2]]);
    scene.away = ids.to_vec();
    scene.give('A', "dagger");
    assert_eq!([7, 7].map(|days| scene.night_after(days).absentees_removed), [0, 0]);
    scene.play(|play| play.enter(ids[1]));
    scene.night();
    assert_eq!(ids.map(|id| scene.world.wizards.contains_key(&id)), [false, true, true]);
    let left: Vec<String> = scene.world.pile(scene.at('A')).iter().map(Item::name).collect();
    assert_eq!(left, ["corpse of Wizard A", "dagger"]);
}

#[test]
fn an_outage_counts_as_seven_absences_at_most() {
    let mut scene = Scene::new("A");
    scene.config.absences = 14;
    scene.night_after(400);
    assert_eq!(scene.world.wizards[&scene.id('A')].absences, 7);
}

#[test]
fn a_revived_wizard_is_as_they_were_with_what_nobody_has_picked_up() {
    let mut scene = Scene::new("AB");
    let [ann, bob] = ['A', 'B'].map(|who| scene.id(who));
    let [kept, looted] = ["dagger", "dagger"].map(|kind| scene.give('A', kind));
    let grave = scene.at('A');
    scene.world.alter_wizard(ann, |wizard| wizard.renown = 321);
    scene.play(|play| play.die_of_absence(ann));
    let loot = scene.world.pick_up(grave, looted).unwrap();
    scene.world.alter(bob, |body| body.pack.push(loot));
    let Wizard { name, symbol, .. } = scene.world.absentees[&ann].wizard.clone();
    // As an earlier release allowed.
    scene.world.alter_wizard(bob, |namesake| (namesake.name, namesake.symbol) = (name, symbol.clone()));

    scene.play(|play| play.revive(ann)).unwrap();
    let wizard = &scene.world.wizards[&ann];
    assert_eq!((wizard.name.as_str(), wizard.renown, wizard.absences), ("Wizard A 2", 321, 0));
    assert_eq!(scene.world.living(ann).unwrap().pack.iter().map(|item| item.id).collect::<Vec<_>>(), [kept]);
    assert!(wizard.symbol != symbol && scene.world.pile(grave).is_empty() && scene.world.absentees.is_empty());
}

#[test]
fn freemove_frees_wizards_steps_but_not_their_blows_or_monsters_steps() {
    let blows_after_a_walk = |free_move| {
        let mut scene = Scene::with(".A....1", &["cellar-rat"]);
        scene.config.free_move = free_move;
        scene.walk('A', Dir::West, 1);
        assert_eq!(scene.body('A').ap, if free_move { 22 } else { 21 });
        scene.night();
        let blows = scene.attacks('1', 'A');
        scene.act('A', Command::Attack(scene.at('1')));
        assert_eq!(scene.body('A').ap, 20);
        blows
    };
    assert_eq!(blows_after_a_walk(true), blows_after_a_walk(false));
}
