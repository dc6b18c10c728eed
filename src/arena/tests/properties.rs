//! Whatever is commanded, in a crowded room with every kind of ground.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::arena::content::{Landmark, Spread};
use crate::arena::rules::Business;

const MELEE: &str = "
    __..#.1.~~~.
    __A.+...~2~.
    ..B.#.3.,...
    #/#L#S#.::.4
    .C.5..?.::..
    {.x.6.$$I.7.";

fn melee(dice: &mut Dice) -> Scene {
    let all: Vec<Species> = Species::all().collect();
    let monsters: Vec<&str> = (0..7).map(|_| &*dice.pick(&all).unwrap().data().key).collect();
    let mut scene = Scene::with(MELEE, &monsters);
    scene.config = Config { monster_speed: 1, free_move: dice.percent(30), ..scene.config };
    let kinds: Vec<ItemKind> = ItemKind::all().filter(|kind| kind.frequency > 0).collect();
    for who in ['A', 'B', 'C'] {
        (0..5).for_each(|_| _ = scene.give(who, &dice.pick(&kinds).unwrap().key));
        let wizard = scene.wizard_mut(who);
        (wizard.xp, wizard.protection) = (300, dice.roll(Spread(0, 1)));
        wizard.studies.marks = 60;
        wizard.spells.values_mut().for_each(|proficiency| *proficiency = dice.roll(Spread(75, 100)));
    }
    if dice.percent(30) {
        scene.take_staff('C');
    }
    scene
}

fn any_command(scene: &Scene, who: char, dice: &mut Dice) -> Command {
    let (world, here) = (&scene.world, scene.body(who).pos);
    let mut squares: Vec<Pos> =
        here.around(dice.roll(Spread(1, 4))).chain([Pos::new(-1, 7), Pos::new(99, 50)]).collect();
    if dice.percent(50) {
        squares.retain(|&pos| world.occupant(pos).is_some() || !world.pile(pos).is_empty());
    }
    let target = dice.pick(&squares).copied().unwrap_or(here);
    let dir = *dice.pick(&Dir::STRAIGHT_FIRST).unwrap();
    let spell = *dice.pick(&Spell::all().collect::<Vec<_>>()).unwrap();
    let chests = world.houses.values().flat_map(|house| &house.chest);
    let items: Vec<ItemId> =
        scene.body(who).pack.iter().chain(world.pile(here)).chain(chests).map(|item| item.id).collect();
    let item = dice.pick(&items).copied().unwrap_or(0.into());
    let other = *dice.pick(&world.creatures.keys().copied().take(6).collect::<Vec<_>>()).unwrap();
    let house = world.houses.keys().next().copied().unwrap_or(0.into());
    let words = dice.pick(&["", " ", "Ash", "{who}{what}", &"é".repeat(300)]).unwrap().to_string();
    let social = [
        Social::Say(words.clone()),
        Social::Write(other, words.clone()),
        Social::ReadMail(None),
        Social::Found(words.clone()),
        Social::Invite(other),
        Social::Join(house),
        Social::Leave,
        Social::Ignore(other),
        Social::StopIgnoring(other),
        Social::Expel(other),
        Social::Post(words),
        Social::Deposit(item),
        Social::Withdraw(item),
    ];
    let weighted = [
        (10, Command::Cast(spell, target)),
        (5, Command::Step(dir)),
        (3, Command::Social(dice.pick(&social).unwrap().clone())),
        (2, Command::Attack(target)),
        (2, Command::Take(item)),
        (1, Command::Choose(dice.roll(Spread(0, 3)) as usize)),
        (1, Command::Ride(*dice.pick(&Landmark::all().collect::<Vec<_>>()).unwrap())),
        (
            1,
            Command::University(
                *dice
                    .pick(&[Business::Bounty(other, 25), Business::Gift, Business::Wear(Some(Award::Champion))])
                    .unwrap(),
            ),
        ),
        (1, Command::Slip(dir)),
        (1, Command::Close(dir)),
        (1, Command::Drop(item)),
        (1, Command::Equip(item)),
        (1, Command::Use(item, target)),
        (1, Command::Study(spell)),
        (1, Command::Train(Lesson::Spell(spell))),
        (1, Command::Order(*dice.pick(&[Orders::FightBack, Orders::Flee, Orders::Release(spell)]).unwrap())),
        (1, Command::Assign(*dice.pick(&[Duty::Follow, Duty::Guard, Duty::Hunt]).unwrap())),
    ];
    dice.pick_weighted(weighted.iter(), |(weight, _)| *weight).unwrap().1.clone()
}

/// Every object but corpses, which come and go.
fn objects(world: &World) -> BTreeSet<ItemId> {
    world.items().filter(|item| item.remains.is_none()).map(|item| item.id).collect()
}

fn keys_carried(world: &World) -> Vec<ItemId> {
    world.creatures.values().filter_map(Creature::key).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16,
        rng_seed: RngSeed::Fixed(1992),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_refusal_changes_nothing_objects_are_conserved_and_the_world_stays_sound(seed: u64) {
        let mut dice = Dice::seeded(seed);
        let mut scene = melee(&mut dice);
        let (mut stored, mut carried_out) = (Stored::default(), 0);
        for _ in 0..6 {
            for _ in 0..60 {
                let who = *dice.pick(&['A', 'B', 'C']).unwrap();
                let command = any_command(&scene, who, &mut dice);
                let (before, keys) = (objects(&scene.world), keys_carried(&scene.world));
                stored.update(&mut scene.world);
                let outcome = scene.attempt(who, command.clone());
                let changed = stored.update(&mut scene.world);
                prop_assert!(outcome.is_ok() || !changed && scene.events.is_empty(), "{command:?} gave {outcome:?}");
                carried_out += usize::from(outcome.is_ok());

                let after = objects(&scene.world);
                let is_spent = |id: &ItemId| match command {
                    Command::Use(used, _) => used == *id,
                    _ => keys.contains(id) && scene.did(who, Deed::Opened(Terrain::LockedDoor)),
                };
                prop_assert!(after.is_subset(&before) && before.difference(&after).all(is_spent), "{command:?}");
                let stands_in_place = |(id, body): (_, &Creature)| scene.world.occupant(body.pos) == Some(id);
                prop_assert!(scene.world.population().all(stands_in_place), "{command:?}");
            }
            assert_sound(&scene.world);
            let before = objects(&scene.world);
            scene.night();
            if scene.world.calendar.season > 1 {
                break;
            }
            prop_assert_eq!(objects(&scene.world), before);
            for id in ['A', 'B', 'C'].map(|who| scene.id(who)) {
                scene.play(|play| play.enter(id));
            }
        }
        prop_assert!(carried_out > 40, "only {carried_out} commands were carried out");
        stored.update(&mut scene.world);
        assert_sound(&stored.load());
    }
}
