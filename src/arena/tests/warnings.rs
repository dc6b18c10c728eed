//! "It can reach you tonight", against what the night then does.

use super::*;
use crate::arena::content::Spread;
use crate::arena::rules::threat::Reach;

/// The attacks that Look would promise of monster `1` on wizard `A`.
fn foretold(scene: &Scene) -> usize {
    let reach = Reach::of(&scene.world, &scene.config, scene.body('1'), scene.id('A'));
    reach.map_or(0, |reach| reach.attacks_at(&scene.world, scene.at('A'))) as usize
}

fn cluttered_room(dice: &mut Dice) -> String {
    let mut marks: Vec<u8> = (0..13 * 7).map(|_| *dice.pick(b"............####++L~~:,_x").unwrap()).collect();
    marks[..2].copy_from_slice(b"A1");
    dice.shuffle(&mut marks);
    marks.chunks(13).map(|row| String::from_utf8_lossy(row) + "\n").collect()
}

#[test]
fn the_warning_is_given_exactly_when_a_lone_monster_then_attacks() {
    let (mut dice, mut warned, mut trials) = (Dice::seeded(7), 0, 0);
    // A shriek is beyond the warning, which says so.
    for kind in Species::all().filter(|kind| !kind.has(Habit::Shrieks)).flat_map(|kind| [kind; 10]) {
        let sketch = cluttered_room(&mut dice);
        let mut scene = Scene::with(&sketch, &[&kind.key]);
        scene.config.monster_speed = dice.roll(Spread(0, 5)) as u32;
        scene.body_mut('1').grudge = dice.percent(30).then_some(scene.id('A'));
        let expected = foretold(&scene);
        scene.night();
        let case = format!("{kind:?} at speed {} in\n{sketch}", scene.config.monster_speed);
        if kind.spells.is_empty() && scene.lives('A') {
            assert_eq!(scene.attacks('1', 'A'), expected, "{case}");
        } else {
            // A spell costs more than a blow, so the warning's count is only an upper limit.
            let cast = scene.deeds('1').any(|deed| matches!(deed, Deed::Cast { .. } | Deed::Fizzled(_)));
            assert!(scene.attacks('1', 'A') <= expected && (expected > 0 || !cast), "{case}");
            assert!(expected < 3 || cast || scene.attacks('1', 'A') > 0, "{case}");
        }
        (warned, trials) = (warned + usize::from(expected > 0), trials + 1);
    }
    assert!((trials / 5..trials * 4 / 5).contains(&warned), "{warned} warnings in {trials} prove little");
}

#[test]
fn the_warning_allows_for_spells_on_the_monster_the_wizard_and_the_ground() {
    let cases: [&[(&str, char)]; 10] = [
        &[("sleep", '1')],
        &[("freeze", '1')],
        &[("fear", '1')],
        &[("chill", '1')],
        &[("control", '1')],
        &[("invisibility", 'A')],
        &[("wall-of-flame", 'p')],
        &[("raise-wall", 'p')],
        &[("seal-door", '/')],
        // The flames wake it at nightfall.
        &[("firebolt", '1'), ("sleep", '1')],
    ];
    for spells in cases {
        let mut scene = Scene::with("Ap/.1", &["hobgoblin"]);
        spells.iter().for_each(|&(spell, target)| scene.cast('A', Spell::named(spell), target));
        let expected = foretold(&scene);
        scene.night();
        assert_eq!(scene.attacks('1', 'A'), expected, "{spells:?}");
    }
}
