//! The forecast, against what the night then does.

use super::*;
use crate::arena::content::Spread;
use crate::arena::forecast::{Beds, Doubt, Plan};
use crate::arena::rules::warnings::{EARSHOT, Motive};

fn cluttered_scene(dice: &mut Dice) -> (Scene, String) {
    let mut marks: Vec<u8> = (0..15 * 9).map(|_| *dice.pick(b"............######++L~~:,_x").unwrap()).collect();
    marks[..4].copy_from_slice(b"A123");
    dice.shuffle(&mut marks);
    let sketch: String = marks.chunks(15).map(|row| String::from_utf8_lossy(row) + "\n").collect();
    let kinds: Vec<Species> = Species::all().filter(|kind| !kind.has(Habit::Besieges)).collect();
    let monsters = [(); 3].map(|()| &*dice.pick(&kinds).unwrap().data().key);
    let mut scene = Scene::with(&sketch, &monsters);
    scene.config.monster_speed = dice.roll(Spread(0, 5)) as u32;
    // The wizard has had a look round, some days more thorough than others.
    let (id, bed) = (scene.id('A'), scene.at('A'));
    for pos in bed.around(dice.roll(Spread(0, 5))) {
        if scene.world.has_room(scene.body('A'), pos) {
            scene.world.relocate(id, pos);
            scene.play(|play| play.keep_watch(id));
        }
    }
    scene.world.relocate(id, bed);
    (scene, format!("{monsters:?} in\n{sketch}"))
}

#[test]
fn safe_is_a_promise_and_danger_is_usually_right() {
    let mut dice = Dice::seeded(7);
    let (mut safe, mut dangerous, mut attacked) = (0, 0, 0);
    for _ in 0..500 {
        let (mut scene, case) = cluttered_scene(&mut dice);
        let verdict = scene.forecast('A').verdict();
        scene.night();
        let was_attacked = scene.events.iter().any(|event| event.who.id == scene.id('A') && event.other().is_some());
        assert!(verdict != Verdict::Safe || !was_attacked, "{case}");
        safe += usize::from(verdict == Verdict::Safe);
        dangerous += usize::from(verdict == Verdict::Danger);
        attacked += usize::from(verdict == Verdict::Danger && was_attacked);
    }
    assert!(safe > 15 && dangerous > 100, "{safe} safe nights and {dangerous} dangerous ones prove little");
    assert!(100 * attacked > 90 * dangerous, "{attacked} attacks on {dangerous} dangerous nights");
}

#[test]
fn it_is_the_same_whatever_is_hidden_from_the_wizard() {
    let mut dice = Dice::seeded(8);
    for _ in 0..150 {
        let (mut scene, case) = cluttered_scene(&mut dice);
        let before = format!("{:?}", scene.forecast('A'));
        for monster in ['1', '2', '3'].map(|mark| scene.id(mark)) {
            if !scene.world.has_met(scene.id('A'), monster) {
                scene.world.remove_creature(monster);
            }
        }
        assert_eq!(format!("{:?}", scene.forecast('A')), before, "{case}");
    }
}

#[test]
fn a_bed_marked_safe_is_forecast_as_safe() {
    let mut dice = Dice::seeded(9);
    for _ in 0..200 {
        let (mut scene, case) = cluttered_scene(&mut dice);
        let verdict = scene.forecast('A').verdict();
        let beds = Beds::new(&scene.world, &scene.config, scene.id('A'), &scene.world.sight(scene.id('A')));
        assert!(beds.verdict_at(scene.at('A')) != Verdict::Safe || verdict != Verdict::Danger, "{case}");
    }
}

#[test]
fn a_monster_seen_earlier_in_the_day_is_not_forgotten_round_a_corner() {
    let mut scene = Scene::new("A...m .#### p####");
    scene.look('A');
    scene.put('A', 'p');
    assert!(!scene.notices('A', 'm'));
    let forecast = scene.forecast('A');
    let intent = forecast.intent_of(scene.id('m')).unwrap();
    assert!(
        matches!(intent.plan, Plan::Attacks { victim, damage } if victim.id == scene.id('A') && damage == forecast.damage)
    );
    assert_eq!(
        (forecast.verdict(), intent.path.last().map(|pos| pos.distance(scene.at('A')))),
        (Verdict::Danger, Some(1))
    );
}

#[test]
fn risky_names_the_door_until_the_wizard_has_looked_behind_it() {
    let mut scene = Scene::new("A+..");
    assert_eq!(scene.forecast('A').doubt, Some(Doubt::BehindDoor(scene.at('+'))));
    scene.act('A', Command::Step(Dir::East));
    scene.look('A');
    scene.act('A', Command::Close(Dir::East));
    assert_eq!(scene.forecast('A').verdict(), Verdict::Safe);
    scene.night();
    assert_eq!(scene.forecast('A').verdict(), Verdict::Risky, "what was seen yesterday is no guide");
}

#[test]
fn detect_leaves_no_blind_spot() {
    for (sketch, verdict) in [("A+..", Verdict::Safe), ("A+.1", Verdict::Danger)] {
        let mut scene = Scene::with(sketch, &["wine-imp"]);
        assert_eq!(scene.forecast('A').verdict(), Verdict::Risky);
        scene.cast('A', Spell::named("detect"), 'A');
        assert_eq!(scene.forecast('A').verdict(), verdict);
    }
}

#[test]
fn intents_follow_what_is_done_to_the_monster_the_wizard_and_the_ground() {
    let defences = [
        ("sleep", '1'),
        ("freeze", '1'),
        ("fear", '1'),
        ("control", '1'),
        ("invisibility", 'A'),
        ("wall-of-flame", 'p'),
        ("raise-wall", 'p'),
        ("seal-door", '/'),
        ("decoy", 'p'),
    ];
    for (spell, target) in defences {
        let mut scene = Scene::with("A.p/1", &["rust-beetle"]);
        assert_eq!(scene.forecast('A').verdict(), Verdict::Danger);
        scene.cast('A', Spell::named(spell), target);
        assert_eq!(scene.forecast('A').damage, 0, "{spell}");
    }
}

/// `B` is a duellist who is spoiling for a fight, so many steps from `A`.
fn with_duellist(steps: i32) -> Scene {
    let mut scene = Scene::new(&format!("A{}B", ".".repeat(steps as usize - 1)));
    scene.make_rival('B', "duellist");
    (scene.wizard_mut('B').prowling, scene.wizard_mut('A').renown) = (true, 100);
    scene.wizard_mut('B').spells.clear();
    scene.wear('B', "spear");
    (scene.body_mut('A').physique, scene.body_mut('A').hp, scene.body_mut('A').fp) = (30, 40, 30);
    scene
}

#[test]
fn a_rival_attacks_only_a_sleeper_who_was_warned_of_it() {
    let mut near = with_duellist(4);
    assert_eq!(near.forecast('A').doubt, Some(Doubt::Stalker(near.id('B'), Motive::Sport, 4)));
    near.night();
    assert!(near.attacks('B', 'A') > 0);

    let mut far = with_duellist(EARSHOT + 1);
    far.wizard_mut('A').studies.bounty = 100;
    assert_eq!(far.forecast('A').verdict(), Verdict::Safe);
    far.night();
    assert!(far.attacks('B', 'A') == 0 && far.apart('A', 'B') < EARSHOT);
}

#[test]
fn a_rival_stops_short_of_killing_a_person_for_sport_but_not_for_a_bounty() {
    for (bounty, is_spared) in [(0, true), (100, false)] {
        let mut scene = with_duellist(1);
        scene.wizard_mut('A').studies.bounty = bounty;
        scene.body_mut('A').ap = 0;
        scene.night();
        assert_eq!(scene.lives('A'), is_spared);
    }
}

#[test]
fn a_rival_leaves_alone_a_wizard_who_has_not_called_today() {
    let mut scene = with_duellist(4);
    scene.away.push(scene.id('A'));
    scene.wizard_mut('A').absences = 1;
    scene.night();
    assert_eq!(scene.attacks('B', 'A'), 0);
}

#[test]
fn a_danger_does_not_hide_a_rival() {
    let mut scene = with_duellist(4);
    let rat = Creature::monster(species("cellar-rat"), scene.at('A') + Dir::East);
    scene.world.add_creature(rat);
    let forecast = scene.forecast('A');
    assert!(forecast.verdict() == Verdict::Danger && matches!(forecast.doubt, Some(Doubt::Stalker(..))));
}

#[test]
fn a_ward_lasts_through_the_rivals_moves_and_no_longer() {
    let mut scene = with_duellist(1);
    let ward = Status { condition: Condition::Warded, power: 999, nights: 1, source: Some(scene.id('A')) };
    scene.body_mut('A').gain(ward);
    scene.night();
    assert!(scene.attacks('B', 'A') > 0 && scene.damage('A', Means::Blow) == 0);
    assert!(!scene.body('A').is(Condition::Warded));
}
