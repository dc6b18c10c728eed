//! The sysop's acts, and taking them back.

use proptest::prelude::*;

use super::play::in_anns_den;
use super::{Stage, seeded, shows};
use crate::door::{PostKind, Undo};
use crate::dropfile::Identity;
use crate::mud::moderation::{Act, Acted, erasure, players};
use crate::mud::object::Id;
use crate::mud::world::World;
use crate::mud::{accounts, dump, rules};

/// Through the form in which the journal keeps it.
fn stored(acted: Acted) -> Act {
    Undo::of(&acted.unwrap().1).unwrap().read().unwrap()
}

fn sound_dump(world: &World) -> String {
    let text = dump::write(world, String::new);
    dump::read(&text).unwrap();
    text
}

/// Ann has built foul things, and Bob's belongings refer to them in every way. Both are in her den.
fn entangled() -> (Stage, Id, Id) {
    let (mut stage, ann, bob, den) = in_anns_den();
    stage.play(ann, "@name here = Foul Den\n@set here = link_ok\n@describe me = Foul.\nsay Foul words");
    stage.play(ann, "@create Foul key\ndrop key\n@open Foul way = here\n@open gap\n@open Foul spare");
    stage.play(bob, "get key\nget Foul spare\n@link me = here\n@create cup\n@link cup = here\ndrop cup\n@dig Hut");
    let hut = stage.latest();
    stage.play(bob, &format!("@link gap = {hut}\ngap\n@open back = {den}\n@lock back = key\n@link here = {den}\nback"));
    assert_eq!(stage.world.room_of(bob), den);
    (stage, ann, bob)
}

#[test]
fn erasing_takes_everything_out_of_sight_and_undo_puts_it_all_back() {
    let (mut stage, ann, bob) = entangled();
    let posts = erasure::posts(&stage.world, ann);
    let kinds: Vec<PostKind> = posts.iter().map(|post| post.kind).collect();
    assert_eq!(kinds, [vec![PostKind::Object; 5], vec![PostKind::LastWords]].concat());
    for player in [ann, bob, Id::FIRST_WIZARD] {
        stage.apply(player, rules::sleep);
    }
    let before = sound_dump(&stage.world);

    let act = stored(erasure::erase(&mut stage.world, ann, &|_| true));
    assert!(!sound_dump(&stage.world).contains("Foul"));
    assert_eq!((erasure::posts(&stage.world, ann), stage.room_name(bob)), (vec![], "The Great Gate"));

    act.undo(&mut stage.world).unwrap();
    assert_eq!((sound_dump(&stage.world), erasure::posts(&stage.world, ann)), (before, posts));
}

#[test]
fn undo_leaves_later_play_alone() {
    let (mut stage, ann, bob) = entangled();
    let act = stored(erasure::erase(&mut stage.world, ann, &|_| true));
    stage.play(bob, "get cup\nn\ne\nn\n@link me = here");
    stage.play(ann, "@describe me = Reformed.");
    act.undo(&mut stage.world).unwrap();
    assert_eq!(stage.world[bob].home(), stage.world.room_of(bob));
    assert_eq!((stage.room_name(bob), &*stage.world[ann].description), ("The Lodgings", "Reformed."));
    for carried in ["cup", "Foul key"] {
        shows(stage.play(bob, "i"), carried);
    }
}

#[test]
fn a_removed_player_is_out_of_sight_and_comes_back_whole() {
    let (mut stage, ann, bob) = entangled();
    let caller = Identity::local("Bob");
    accounts::hold(&mut stage.world, &caller, bob);
    let before = sound_dump(&stage.world);
    let act = stored(players::remove(&mut stage.world, bob));
    sound_dump(&stage.world);
    assert!(!(stage.play(ann, "look") + &stage.play(ann, "look Wizard")).contains("Bob"));
    assert_eq!((accounts::character_of(&stage.world, &caller), erasure::posts(&stage.world, bob).len()), (None, 4));
    act.undo(&mut stage.world).unwrap();
    assert_eq!((sound_dump(&stage.world), accounts::character_of(&stage.world, &caller)), (before, Some(bob)));
    assert!(players::remove(&mut stage.world, Id::FIRST_WIZARD).is_err());
}

#[test]
fn a_new_name_is_fitted_and_must_be_free() {
    let (mut stage, ann, bob, _) = in_anns_den();
    for taken in ["bob", "B o b", "B\u{43e}b", "me", "***"] {
        assert!(players::rename(&mut stage.world, ann, taken).is_err(), "{taken}");
    }
    let renamed = players::rename(&mut stage.world, ann, "The Lady of Long Names");
    assert_eq!(renamed.as_ref().unwrap().0, "Ann is now called TheLadyofLongNam.");
    let act = stored(renamed);
    stage.play(bob, "@name me = Ann");
    assert!(act.undo(&mut stage.world).is_err());
    stage.play(bob, "@name me = Bob");
    assert_eq!(act.undo(&mut stage.world).unwrap(), "TheLadyofLongNam is called Ann again.");
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn any_acts_and_undos_leave_a_sound_world(steps in prop::collection::vec((0..5, 0..3usize, 1..4usize), 10)) {
        let (mut stage, ann, bob) = entangled();
        let mut acts: Vec<Act> = Vec::new();
        for (step, who, number) in steps {
            let player = [ann, bob, Id::FIRST_WIZARD][who];
            let acted = match step {
                0 | 1 => erasure::erase(&mut stage.world, player, &|post| post.text.len() % number == 0).ok(),
                2 => players::remove(&mut stage.world, player).ok(),
                _ if acts.is_empty() => None,
                _ => acts.remove(number % acts.len()).undo(&mut stage.world).ok().and(None),
            };
            acts.extend(acted.map(|(_, act)| act));
            sound_dump(&stage.world);
            for player in stage.world.players() {
                prop_assert!(!stage.world[stage.world.room_of(player)].is_erased());
            }
        }
    }
}
