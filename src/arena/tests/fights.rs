//! What makes one fight unlike another: weaknesses, ranks, the room, and the Founder.

use super::*;
use crate::arena::content::Rank;
use crate::arena::rules::odds::odds;
use crate::arena::rules::phases::REBUKE_PERCENT;
use crate::arena::rules::set_off;

fn dealt(scene: &mut Scene, victim: char, damage: i32, means: Means) -> i32 {
    let (attacker, victim) = (scene.id('A'), scene.id(victim));
    scene.play(|play| play.wound(Some(attacker), victim, damage, means))
}

#[test]
fn a_weakness_doubles_damage_and_a_resistance_or_water_halves_it() {
    let mut scene = Scene::with("Am1", &["cellar-rat"]);
    let [fire, storm] = ["spark", "gust"].map(|key| Means::Spell(Spell::named(key)));
    assert_eq!([Means::Blow, fire, storm].map(|means| dealt(&mut scene, 'm', 10, means)), [10, 5, 20]);
    let pool = scene.at('1');
    scene.world.map.set(pool, Terrain::Water);
    assert_eq!(dealt(&mut scene, '1', 4, fire), 2);
}

#[test]
fn a_shield_bearer_covers_its_neighbour_until_it_is_out_of_action() {
    let mut scene = Scene::new("Amn");
    scene.body_mut('n').rank = Some(Rank::ShieldBearer);
    assert_eq!((dealt(&mut scene, 'm', 10, Means::Blow), dealt(&mut scene, 'n', 10, Means::Blow)), (5, 10));
    scene.cast('A', Spell::named("sleep"), 'n');
    assert_eq!(dealt(&mut scene, 'm', 10, Means::Blow), 10);
}

#[test]
fn a_healer_undoes_attacks_on_others_while_its_reactions_last() {
    let mut scene = Scene::new("A.m.n");
    scene.body_mut('n').rank = Some(Rank::Healer);
    for _ in 0..species("rust-beetle").reactions {
        scene.cast('A', Spell::named("spark"), 'm');
        assert_eq!(scene.wounds('m'), 0);
    }
    scene.cast('A', Spell::named("spark"), 'm');
    assert!(scene.wounds('m') > 0);
}

#[test]
fn a_pack_whose_leader_falls_leaves_the_wizard_alone_that_night() {
    let mut scene = Scene::new("Amn");
    scene.body_mut('m').rank = Some(Rank::Leader);
    scene.kill('A', 'm');
    scene.night();
    assert_eq!(scene.attacks('n', 'A'), 0);
}

#[test]
fn the_room_hurts_just_those_that_aiming_shows() {
    let cases = [
        (Terrain::Cask, "spark", Means::Blaze),
        (Terrain::Shelf, "spark", Means::Blaze),
        (Terrain::Shelf, "gust", Means::Crush),
        (Terrain::Brazier, "gust", Means::Blaze),
    ];
    for (prop, spell, means) in cases {
        let mut scene = Scene::new("A..pm.n");
        let (pos, spell) = (scene.at('p'), Spell::named(spell));
        scene.world.map.set(pos, prop);
        scene.world.original.set(pos, prop);
        let shown = set_off(&scene.world, spell, scene.at('A'), pos, &[pos]);
        scene.cast('A', spell, 'p');
        for mark in ['A', 'm', 'n'] {
            assert_eq!(
                [scene.damage(mark, means) > 0, shown.contains(&scene.at(mark))],
                [mark == 'm'; 2],
                "{prop:?} {mark}"
            );
        }
        assert_eq!(scene.ground('p'), Terrain::Floor);
    }
}

#[test]
fn oil_carries_a_spark_to_all_who_stand_in_it() {
    let mut scene = Scene::new("A.p$$m.n");
    for pos in [scene.at('p'), scene.at('m')] {
        scene.world.map.set(pos, Terrain::Oil);
        scene.world.original.set(pos, Terrain::Oil);
    }
    scene.cast('A', Spell::named("spark"), 'p');
    assert!(scene.damage('m', Means::Blaze) > 0 && scene.wounds('n') == 0 && scene.wounds('A') == 0);
}

#[test]
fn the_founder_loses_a_third_a_day_and_winds_up_another_move_in_each_phase() {
    let mut scene = Scene::with("A.1", &["founder"]);
    let mut moves = Vec::new();
    for thirds_left in [2, 1] {
        moves.push(&scene.body('1').wound_up_move().unwrap().name);
        dealt(&mut scene, '1', 9999, Means::Blow);
        assert_eq!(scene.try_cast('A', Spell::named("spark"), '1'), Err(Refusal::Unassailable));
        scene.body_mut('A').gain(Status { condition: Condition::Warded, power: 999, nights: 1, source: None });
        scene.body_mut('1').gain(Status { condition: Condition::Frozen, power: 0, nights: 1, source: None });
        scene.night();
        assert_eq!(scene.body('1').hp, species("founder").hp * thirds_left / 3);
    }
    assert!(moves[0] != moves[1]);
    dealt(&mut scene, '1', 9999, Means::Blow);
    assert!(!scene.lives('1'));
}

#[test]
fn the_founder_rebukes_a_spell_from_afar_through_any_ward() {
    let mut scene = Scene::with("A...1", &["founder"]);
    scene.cast('A', Spell::named("ward"), 'A');
    scene.cast('A', Spell::named("lightning"), '1');
    let dealt = scene.damage('1', Means::Spell(Spell::named("lightning")));
    assert_eq!(scene.damage('A', Means::Rebuke), dealt * REBUKE_PERCENT / 100);
    assert!(scene.wounds('A') > 0);
}

/// Look's verdict rests on this.
#[test]
fn the_odds_of_a_fight_are_near_what_it_then_costs() {
    let is_simple = |kind: &Species| {
        kind.frequency > 0
            && kind.spells.is_empty()
            && kind.on_death.is_empty()
            && !kind.has(Habit::Splits)
            && !kind.has(Habit::Ambusher)
    };
    let (mut foretold, mut suffered) = (0.0, 0.0);
    for kind in Species::all().filter(is_simple).flat_map(|kind| [kind; 3]) {
        let mut scene = Scene::with("A1", &[&kind.key]);
        scene.wizard_mut('A').spells.clear();
        scene.wear('A', "spear");
        let odds = odds(&scene.world, &scene.config, scene.id('A'), scene.body('1'));
        if odds.fits_today(scene.body('A'), 0) {
            scene.until(|scene| scene.try_strike('A', '1').is_err() || !scene.lives('1'));
            (foretold, suffered) = (foretold + odds.harm, suffered + scene.wounds('A') as f32);
        }
    }
    assert!(
        foretold > 200.0 && (0.7..1.3).contains(&(suffered / foretold)),
        "{foretold} foretold, {suffered} suffered"
    );
}

#[test]
fn melting_the_ice_on_a_passing_puddle_strands_no_eel() {
    let mut scene = Scene::with("A..1", &["storm-eel"]);
    let (pos, caster) = (scene.at('1'), scene.id('A'));
    scene.toughen('1');
    scene.world.original.set(pos, Terrain::Floor);
    scene.world.alterations.insert(pos, Alteration { was: Terrain::Floor, caster, nights: 1 });
    scene.cast('A', Spell::named("freeze"), '1');
    scene.cast('A', Spell::named("firebolt"), '1');
    assert_eq!(scene.ground('1'), Terrain::Ice);
}
