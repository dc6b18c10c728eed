//! Acting out of turn: monsters' reactions, wizards' standing orders and servants' duties.

use super::*;

fn under(orders: Orders, sketch: &str) -> Scene {
    let mut scene = Scene::with(sketch, &["rust-beetle"]);
    scene.act('A', Command::Order(orders));
    scene
}

#[test]
fn by_day_a_monster_stays_put_and_hits_back_only_so_often() {
    let mut scene = Scene::new("Am..");
    for _ in 0..2 {
        let answers = (0..5).map(|_| {
            scene.toughen('m');
            scene.body_mut('A').heal(999);
            scene.try_strike('A', 'm').unwrap();
            scene.attacks('m', 'A')
        });
        assert_eq!(answers.sum::<usize>(), species("rust-beetle").reactions as usize);
        assert_eq!(scene.at('m'), scene.start('m'));
        scene.cast('A', Spell::named("freeze"), 'm');
        scene.night();
    }
}

#[test]
fn a_monster_strikes_at_whoever_leaves_its_side() {
    let mut scene = Scene::new(".Am #..");
    scene.walk('A', Dir::South, 1);
    assert_eq!(scene.attacks('m', 'A'), 0);
    scene.walk('A', Dir::NorthWest, 1);
    assert_eq!(scene.attacks('m', 'A'), 1);
}

#[test]
fn only_a_monster_that_can_shoot_or_cast_answers_from_afar() {
    let answers = ["rust-beetle", "skeleton-archer", "failed-student"].map(|monster| {
        let mut scene = Scene::with("A..1", &[monster]);
        scene.cast('A', Spell::named("spark"), '1');
        scene.body('1').reacted
    });
    assert_eq!(answers, [0, 1, 1]);
}

#[test]
fn a_monster_hurt_from_afar_hunts_its_attacker_past_nearer_wizards() {
    let mut scene = Scene::with("A...1B", &["rust-beetle"]);
    scene.cast('A', Spell::named("spark"), '1');
    scene.night();
    assert!(scene.attacks('1', 'A') > 0 && scene.attacks('1', 'B') == 0);
}

#[test]
fn spare_ap_and_the_order_to_dodge_each_turn_blows_aside_online_or_not() {
    let hits = |ap, orders, online: bool| {
        let mut scene = under(orders, "AB");
        scene.online.extend(online.then_some(scene.id('A')));
        let lands = |_: &i32| {
            let body = scene.body_mut('A');
            (body.hp, body.ap) = (body.max_hp(), ap);
            scene.try_strike('B', 'A').unwrap();
            scene.wounds('A') > 0
        };
        (0..400).filter(lands).count()
    };
    let [spent, rested, dodging] =
        [(0, Orders::Flee), (10, Orders::Flee), (10, Orders::Dodge)].map(|(ap, orders)| hits(ap, orders, false));
    assert!(spent > rested + 30 && rested > dodging + 30, "{spent}, {rested} and {dodging} hits");
    assert_eq!(hits(10, Orders::Dodge, true), dodging);
}

#[test]
fn dodging_takes_its_share_off_a_spells_damage() {
    let [dodging, spent] = [30, 0].map(|fp| {
        let mut scene = Scene::new("A.B");
        scene.body_mut('A').fp = fp;
        (0..8).for_each(|_| scene.cast('B', Spell::named("spark"), 'A'));
        scene.wounds('A')
    });
    assert!(0 < dodging && dodging < spent, "{dodging} and {spent} damage");
}

#[test]
fn fight_back_answers_each_blow_while_fatigue_lasts() {
    let mut scene = under(Orders::FightBack, "A1");
    (scene.body_mut('A').physique, scene.body_mut('A').hp) = (50, 60);
    scene.body_mut('1').physique = 60;
    scene.body_mut('1').hp = 60;
    scene.body_mut('A').fp = 2 * formulas::COUNTER_FP;
    scene.night();
    assert!(scene.attacks('1', 'A') > 2);
    assert_eq!(scene.attacks('A', '1'), 2);
}

#[test]
fn orders_answer_a_wizard_by_day_online_or_not_and_keep_half_the_fatigue() {
    let mut scene = under(Orders::FightBack, "AB");
    let answers = |scene: &mut Scene| {
        scene.body_mut('A').heal(999);
        scene.body_mut('B').heal(999);
        scene.try_strike('B', 'A').unwrap();
        scene.attacks('A', 'B')
    };
    assert_eq!(answers(&mut scene), 1);
    assert!(scene.world.reports[&scene.id('A')].events.iter().any(|event| event.involves(scene.id('B'))));
    scene.online.push(scene.id('A'));
    assert_eq!(answers(&mut scene), 1);
    scene.online.clear();
    scene.until(|scene| answers(scene) == 0);
    assert!(scene.body('A').fp >= scene.body('A').max_fp() / 2);
}

#[test]
fn flee_waits_until_the_wizard_is_badly_hurt_and_then_prefers_a_sanctuary() {
    let mut scene = under(Orders::Flee, "......AB ####_###");
    scene.strike('B', 'A');
    assert_eq!(scene.at('A'), scene.start('A'));
    scene.body_mut('A').hp = 40;
    scene.try_strike('B', 'A').unwrap();
    assert_eq!(scene.at('A'), scene.at('_'));
}

#[test]
fn a_prepared_attack_answers_each_attack_and_a_prepared_protection_only_the_first() {
    let castings = |spell| {
        let mut scene = under(Orders::Release(spell), "A1");
        scene.night();
        scene.deeds('A').filter(|deed| matches!(deed, Deed::Cast { .. })).count()
    };
    assert!(castings(Spell::named("spark")) > 1);
    assert_eq!(
        [Spell::named("ward"), Spell::named("fireball")].map(castings),
        [1, 0],
        "nobody is made to burn themselves"
    );
}

#[test]
fn only_a_known_spell_that_suits_a_fight_can_be_prepared() {
    let mut scene = Scene::new("A");
    scene.wizard_mut('A').spells.remove(&Spell::named("spark"));
    for spell in [Spell::named("spark"), Spell::named("dig")] {
        assert_eq!(scene.attempt('A', Command::Order(Orders::Release(spell))), Err(Refusal::CannotPrepare));
    }
}

#[test]
fn a_monster_overcome_by_a_prepared_spell_attacks_no_more_that_night() {
    for spell in [Spell::named("sleep"), Spell::named("freeze"), Spell::named("fear"), Spell::named("control")] {
        let mut scene = under(Orders::Release(spell), "A1");
        scene.night();
        let overcome = scene.events.iter().position(|event| matches!(event.deed, Deed::Became(_))).unwrap();
        scene.events.drain(..overcome);
        assert_eq!(scene.attacks('1', 'A'), 0, "{spell:?}");
    }
}

/// Wizard `A`, with wolf `w` called up at `p`.
fn with_servant(duty: Duty, sketch: &str) -> Scene {
    let mut scene = Scene::with(sketch, &["shrieking-mould"]);
    scene.cast('A', Spell::named("summon"), 'p');
    scene.name('w', 'p');
    scene.act('A', Command::Assign(duty));
    scene
}

#[test]
fn a_follower_comes_to_its_master_and_a_guard_stays_where_it_is() {
    let distances = [Duty::Follow, Duty::Guard].map(|duty| {
        let mut scene = with_servant(duty, "pA......q");
        scene.put('A', 'q');
        scene.night();
        scene.apart('A', 'w')
    });
    assert_eq!(distances, [1, 8]);
}

#[test]
fn a_guard_fights_what_is_near_and_a_hunter_goes_further_for_its_masters_xp() {
    for (duty, sketch, kills) in
        [(Duty::Guard, "Ap..1", true), (Duty::Guard, "Ap........1", false), (Duty::Hunt, "Ap........1", true)]
    {
        let mut scene = with_servant(duty, sketch);
        scene.body_mut('1').hp = 1;
        scene.night();
        assert_eq!(scene.wizard('A').xp, if kills { species("shrieking-mould").xp } else { 0 }, "{duty} in {sketch}");
    }
}

#[test]
fn a_servant_makes_way_for_its_master_leaves_wizards_alone_and_hits_back() {
    let mut scene = with_servant(Duty::Hunt, "BAp");
    scene.walk('A', Dir::East, 1);
    assert_eq!([scene.at('A'), scene.at('w')], [scene.at('p'), scene.start('A')]);
    scene.night();
    assert_eq!(scene.attacks('w', 'B'), 0);
    scene.try_strike('B', 'w').unwrap();
    assert_eq!(scene.attacks('w', 'B'), 1);
}

#[test]
fn a_masters_death_ends_conjurings_and_frees_the_controlled() {
    let mut scene = with_servant(Duty::Guard, "BAp #m#");
    scene.cast('A', Spell::named("control"), 'm');
    scene.kill('B', 'A');
    assert!(!scene.lives('w') && scene.body('m').is_wild());
}

#[test]
fn a_released_spell_is_held_back_if_it_would_catch_its_caster() {
    for (sketch, spell, is_cast) in
        [("A.B", "spark", true), ("A$B", "spark", false), ("A.B", "lightning", true), ("A~B", "lightning", false)]
    {
        let mut scene = under(Orders::Release(Spell::named(spell)), sketch);
        let ground = scene.world.map.at(scene.at('A') + Dir::East);
        for pos in [scene.at('A'), scene.at('B')] {
            scene.world.map.set(pos, ground);
        }
        scene.try_cast('B', Spell::named("chill"), 'A').unwrap();
        assert_eq!(
            scene.saw(|deed| matches!(deed, Deed::Cast { spell: cast, .. } if cast.key == spell)),
            is_cast,
            "{sketch} {spell}"
        );
    }
}
