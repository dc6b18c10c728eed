//! Moves that are marked by day, and land at nightfall.

use super::*;
use crate::arena::rules::windups::{marked_squares, power};

fn wound_up(sketch: &str, monsters: &[&str]) -> Scene {
    let mut scene = Scene::with(sketch, monsters);
    scene.look('A');
    assert!(scene.did('1', Deed::WoundUp));
    scene
}

fn is_marked(scene: &Scene, mark: char) -> bool {
    marked_squares(&scene.world, scene.body('1')).contains(&scene.at(mark))
}

#[test]
fn it_lands_for_what_was_forecast_on_a_wizard_who_stays() {
    for kind in Species::all().filter(|kind| !kind.winds_up.is_empty()) {
        let mut scene = wound_up("A.1", &[&kind.key]);
        let expected = power(scene.body('1'));
        assert!(is_marked(&scene, 'A') && scene.forecast('A').damage >= expected, "{kind:?}");
        scene.night();
        assert_eq!(scene.damage('A', Means::WoundUp), expected, "{kind:?}");
    }
}

#[test]
fn the_marks_stay_when_the_wizard_moves_and_the_move_takes_the_whole_night() {
    let mut scene = wound_up("p..A.1", &["hobgoblin"]);
    scene.put('A', 'p');
    assert_eq!(scene.forecast('A').damage, 0);
    scene.night();
    assert!(scene.wounds('A') == 0 && scene.at('1') == scene.start('1') && scene.body('1').windup.is_none());
}

#[test]
fn a_monster_that_is_swapped_onto_the_marks_is_hit_and_the_wizard_is_paid() {
    let mut scene = wound_up("2...A.1", &["hobgoblin", "cellar-rat"]);
    scene.cast('A', Spell::named("swap"), '2');
    assert!(is_marked(&scene, '2') && !is_marked(&scene, 'A'));
    scene.night();
    assert!(!scene.lives('2') && scene.wizard('A').xp == species("cellar-rat").xp);
}

#[test]
fn the_marks_go_with_a_monster_that_is_pushed_and_vanish_if_it_is_put_to_sleep() {
    let mut pushed = wound_up("A.1....", &["hobgoblin"]);
    pushed.cast('A', Spell::named("gust"), '1');
    assert!(!is_marked(&pushed, 'A') && !marked_squares(&pushed.world, pushed.body('1')).is_empty());

    let mut lulled = wound_up("A.1", &["hobgoblin"]);
    lulled.cast('A', Spell::named("sleep"), '1');
    assert_eq!(marked_squares(&lulled.world, lulled.body('1')), []);
}

#[test]
fn a_raised_wall_cuts_an_archers_line_short() {
    let mut scene = wound_up("Ap.q1", &["kobold-slinger"]);
    scene.cast('A', Spell::named("raise-wall"), 'p');
    assert!(is_marked(&scene, 'q') && !is_marked(&scene, 'A'));
}
