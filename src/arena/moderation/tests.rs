//! The sysop's acts on a world in memory, and their undoing.

use serde_json::json;
use strum::IntoEnumIterator;

use super::{mentions, posts, removal, rename};
use crate::arena::content::Headline;
use crate::arena::dice::Dice;
use crate::arena::exam::{first_paper, register};
use crate::arena::rules::{Command, Play, Social, suggest_symbol};
use crate::arena::world::{CreatureId, Edition, Player, World, capitalised};
use crate::arena::{night, validate};
use crate::config::Config;
use crate::door::{PostKind, RefusedNames};
use crate::dropfile::Identity;

fn play<T>(world: &mut World, rules: impl FnOnce(&mut Play) -> T) -> T {
    let config = Config { rivals: 0, ..Config::default() };
    rules(&mut Play::new(world, &config, &mut Dice::seeded(1), &|_| false))
}

fn act(world: &mut World, id: CreatureId, steps: impl IntoIterator<Item = Social>) {
    steps.into_iter().for_each(|step| play(world, |play| play.perform(id, Command::Social(step))).unwrap());
}

fn sit(world: &mut World, name: &str) -> String {
    let (date, paper) = (Default::default(), first_paper());
    register::set_paper(world, date, paper.clone());
    let id = register::admit(world, &Identity::local(name), Some(name), &RefusedNames::default(), date);
    register::hand_in(world, id, date, &paper, &paper.answer);
    world.candidate_name(id).into()
}

/// Zork has won a season, sat a paper, written, spoken, and founded Grues, which Ann has joined.
fn world() -> (World, [CreatureId; 2]) {
    let mut world = World::create(&Config { rivals: 0, ..Config::default() }, 1);
    let [zork, ann] = ["Zork", "Ann"].map(|name| {
        let symbol = suggest_symbol(&world, name);
        play(&mut world, |play| play.enrol(name, &symbol, Player::Person(Identity::local(name)))).unwrap()
    });
    act(&mut world, zork, [Social::Found("Grues".into()), Social::Invite(ann), Social::Post("Rude note".into())]);
    act(&mut world, zork, [Social::Write(ann, "Rude letter".into()), Social::Say("Rude word".into())]);
    let house = world.house_of(zork).unwrap().0;
    world.alter_wizard(zork, |wizard| wizard.renown = 9);
    play(&mut world, night::end_season_now);
    act(&mut world, ann, [Social::Join(house), Social::Post("Polite note".into())]);
    play(&mut world, |play| [zork, ann].map(|id| play.enter(id)));
    sit(&mut world, "Zork");
    (world, [zork, ann])
}

fn dump(world: &World) -> String {
    let candidates: Vec<_> = world.candidates.values().collect();
    let scripts: Vec<_> = world.examinations.values().map(|exam| &exam.scripts).collect();
    let bodies: Vec<_> = world.living_wizards().collect();
    let absentees: Vec<_> = world.absentees.values().collect();
    let piles: Vec<_> = world.piles.values().collect();
    json!([
        *world.wizards,
        *world.mail,
        *world.houses,
        *world.gazette,
        *world.fame,
        candidates,
        scripts,
        bodies,
        absentees,
        piles
    ])
    .to_string()
}

#[test]
fn a_rename_leaves_no_trace_of_the_name_and_is_undone_exactly() {
    for has_died in [false, true] {
        let (mut world, [zork, _]) = world();
        if has_died {
            world.alter_wizard(zork, |wizard| wizard.only_day = None);
            play(&mut world, |play| play.die_of_absence(zork));
        }
        let before = dump(&world);
        let renaming = rename::rename(&mut world, "Zork", "Bert", &RefusedNames::default()).unwrap();
        assert!(!dump(&world).contains("Zo"), "{}", dump(&world));
        renaming.undo(&mut world).unwrap();
        assert_eq!(dump(&world), before);
    }
}

#[test]
fn a_rename_changes_every_kind_of_story_and_nothing_that_only_resembles_the_name() {
    let edition = |name: &str| {
        let stories = Headline::iter().flat_map(|headline| headline.lines().iter().map(move |line| (headline, line)));
        let stories = stories.flat_map(|(headline, line)| {
            let what = if headline == Headline::Duel { name } else { "a cellar rat" };
            [name, "rat Lee", "Big rat", "The Senate"]
                .map(|who| capitalised(&line.replace("{who}", who).replace("{what}", what)))
        });
        Edition { stories: stories.collect(), ..Edition::default() }
    };
    for old in ["rat", "The", "a", "Élan"] {
        let mut world = World::default();
        world.gazette.editions.push(edition(old));
        mentions::rename_wizard(&mut world, old, "bert");
        assert_eq!(world.gazette.editions[0].stories, edition("bert").stories, "{old}");
    }
}

#[test]
fn a_rename_is_refused_if_the_name_is_unfit_or_anothers() {
    for new in ["", "Twenty-one characters", "ANN", "Zork"] {
        assert!(rename::rename(&mut world().0, "Zork", new, &RefusedNames::default()).is_err(), "{new}");
    }
}

#[test]
fn a_candidate_stays_renamed_though_their_alias_is_the_same_and_can_be_removed() {
    let (mut world, _) = world();
    sit(&mut world, "Rude");
    rename::rename(&mut world, "Rude", "Polite", &RefusedNames::default()).unwrap();
    assert_eq!(sit(&mut world, "Rude"), "Polite");
    let before = dump(&world);
    let removal = play(&mut world, |play| removal::remove(play, "Polite")).unwrap();
    assert!(!dump(&world).contains("Polite\"") && world.examinations.values().all(|exam| exam.scripts.len() == 1));
    play(&mut world, |play| removal.undo(play)).unwrap();
    assert_eq!(dump(&world), before);
}

#[test]
fn undoing_a_removal_brings_back_the_wizard_as_they_were_and_keeps_others_play() {
    let (mut world, [zork, ann]) = world();
    world.alter(zork, |body| (body.hp, body.ap) = (7, 3));
    let own =
        |world: &World| json!([world.wizards[&zork], world.creatures[&zork], world.house_of(zork).unwrap().1.members]);
    let before = own(&world);
    let removal = play(&mut world, |play| removal::remove(play, "Zork")).unwrap();
    assert!(world.candidates.is_empty() && mentions::all_names(&world).contains("Zork"));
    world.alter_wizard(ann, |wizard| wizard.renown = 77);
    let removal: removal::Removal = serde_json::from_value(json!(removal)).unwrap();
    assert_eq!(play(&mut world, |play| removal.undo(play)).unwrap(), "Zork is back.");
    assert_eq!((own(&world), world.wizards[&ann].renown, world.candidates.len()), (before, 77, 1));
    assert_eq!(validate::faults(&world), [""; 0]);
}

#[test]
fn erasing_takes_only_the_players_own_and_is_undone_exactly() {
    for is_alone in [false, true] {
        let (mut world, [zork, ann]) = world();
        if is_alone {
            act(&mut world, ann, [Social::Leave]);
            let house = world.house_of(zork).unwrap().0;
            world.houses.get_mut(&house).unwrap().board.pop();
        }
        let before = dump(&world);
        let kinds: Vec<PostKind> = posts::list(&world, "Zork").iter().map(|post| post.kind).collect();
        assert_eq!(kinds, [PostKind::LastWords, PostKind::Mail, PostKind::Mail, PostKind::Note, PostKind::Fraternity]);
        let erasure = posts::erase(&mut world, "Zork", &|_| true).unwrap();
        let after = dump(&world);
        assert!(
            !after.contains("Rude") && !after.contains("Grues") && posts::list(&world, "Zork").is_empty(),
            "{after}"
        );
        assert_eq!((world.houses.is_empty(), after.contains("Polite note")), (is_alone, !is_alone));
        erasure.undo(&mut world);
        assert_eq!(dump(&world), before);
    }
}
