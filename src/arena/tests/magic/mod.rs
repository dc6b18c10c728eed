//! Each spell's own effect, one file a school, and here what all castings share.

mod fire;
mod life;
mod mind;
mod space;
mod stone;
mod storm;
mod ward;

use super::*;

#[test]
fn a_casting_costs_what_the_book_says_and_is_practice_even_when_it_fizzles() {
    let (mut scene, spell) = (Scene::new("A..m"), Spell::named("spark"));
    scene.until(|scene| {
        scene.wizard_mut('A').spells.insert(spell, 10);
        scene.toughen('m');
        assert_eq!(scene.try_cast('A', spell, 'm'), Ok(()));
        let (body, daily) = (scene.body('A'), formulas::daily_action_points(30, &scene.config));
        assert_eq!((daily - body.ap, body.max_fp() - body.fp), (spell.ap, spell.fp));
        assert!(scene.wizard('A').proficiency(spell) > 10);
        scene.did('A', Deed::Fizzled(spell))
    });
    assert_eq!(scene.wounds('m'), 0);
}

#[test]
fn proficiency_sets_both_the_chance_and_the_strength() {
    let [(novice_hits, novice_damage), (master_hits, master_damage)] = [10, 100].map(|proficiency| {
        let mut scene = Scene::new("A..m");
        (0..100).fold((0, 0), |(hits, damage), _| {
            scene.wizard_mut('A').spells.insert(Spell::named("spark"), proficiency);
            scene.toughen('m');
            scene.try_cast('A', Spell::named("spark"), 'm').unwrap();
            (hits + i32::from(scene.wounds('m') > 0), damage + scene.wounds('m'))
        })
    });
    assert!(novice_hits < 80 && master_hits == 100, "{novice_hits} and {master_hits} hits");
    assert!(novice_damage / novice_hits < master_damage / master_hits);
}

#[test]
fn intellect_resists_spells_on_the_mind() {
    let [dull, clever] = [5, 60].map(|intellect| {
        let mut scene = Scene::new("A..m");
        scene.body_mut('m').intellect = intellect;
        let resists = |_: &i32| {
            scene.try_cast('A', Spell::named("sleep"), 'm').unwrap();
            scene.saw(|deed| matches!(deed, Deed::Resisted { .. }))
        };
        (0..100).filter(resists).count()
    });
    assert!(dull + 25 < clever, "{dull} and {clever}");
}

#[test]
fn a_spell_must_be_known_and_its_target_in_range_and_in_a_clear_line() {
    let mut scene = Scene::new(&format!("n#A{}m", ".".repeat(Spell::named("spark").range as usize)));
    assert_eq!(scene.try_cast('A', Spell::named("spark"), 'm'), Err(Refusal::OutOfRange(Spell::named("spark").range)));
    assert_eq!(scene.try_cast('A', Spell::named("spark"), 'n'), Err(Refusal::NoClearLine));
    assert_eq!(scene.try_cast('A', Spell::named("spark"), '.'), Err(Refusal::NobodyThere));
    scene.wizard_mut('A').spells.remove(&Spell::named("ward"));
    assert_eq!(scene.try_cast('A', Spell::named("ward"), 'A'), Err(Refusal::UnknownSpell));
}

#[test]
fn a_wand_casts_without_knowledge_or_fatigue_until_its_charges_are_gone() {
    let mut scene = Scene::new("A.m");
    scene.wizard_mut('A').spells.clear();
    let wand = scene.give('A', "wand-of-lightning");
    for _ in 0..kind("wand-of-lightning").charges.unwrap() {
        scene.toughen('m');
        scene.act('A', Command::Use(wand, scene.at('m')));
        scene.assert_hit('m', Spell::named("lightning"));
    }
    assert_eq!(scene.body('A').fp, scene.body('A').max_fp());
    assert_eq!(scene.attempt('A', Command::Use(wand, scene.at('m'))), Err(Refusal::Gone));
}
