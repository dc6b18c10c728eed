//! Marking, interplays and intents, in rooms drawn for each.

use super::super::desk::Desk;
use super::super::interplay::{Interplay, Interplays};
use super::super::marking::Failure;
use super::super::options::{castings, moves};
use super::super::room::{RULES, Room, foe, me};
use super::super::setter::random_layout;
use super::*;
use crate::arena::dice::Dice;
use crate::arena::forecast::{Forecast, Plan};
use crate::arena::rules::Command;

const EAST: Act = Act::Step(Dir::East);
const WEST: Act = Act::Step(Dir::West);

fn failure(paper: &Paper, acts: &[Act]) -> Option<Failure> {
    Outcome::of(paper, acts).failure
}

#[test]
fn each_task_passes_only_when_it_is_done() {
    let plan = ["#######", "#@...0#", "#######"];
    let spark = cast("spark", 5, 1);
    let paper = |task| drawn(task, 4, &["spark"], &["cellar-rat"], &plan);
    for (task, undone) in [
        (ExamTask::Clear, Failure::FoesStand(1)),
        (ExamTask::Unhurt, Failure::Hurt),
        (ExamTask::Slay, Failure::BullyStands),
    ] {
        assert_eq!(failure(&paper(task), &[spark]), Some(undone));
        assert_eq!(failure(&paper(task), &[spark, spark]), None);
    }
    let guarding = drawn(ExamTask::Protect, 4, &["spark"], &["cellar-rat"], &["#######", "#@..f0#", "#######"]);
    assert_eq!(failure(&guarding, &[]), Some(Failure::FresherDead));
    assert_eq!(failure(&guarding, &[spark, spark]), None);
    let frail = Paper { wizard: Examinee { hp: 1, ..guarding.wizard }, ..paper(ExamTask::Slay) };
    assert_eq!(failure(&frail, &[]), Some(Failure::Dead));
}

#[test]
fn the_tome_must_be_taken_and_carried_to_the_exit() {
    let paper = drawn(ExamTask::Tome, 4, &[], &[], &["####", "E@t#", "####"]);
    let mut room = Room::new(&paper);
    room.perform(EAST).unwrap();
    let take = moves(&room).into_iter().find(|act| matches!(act, Act::Take(_))).unwrap();
    assert_eq!(failure(&paper, &[WEST]), Some(Failure::NoTome));
    assert_eq!(failure(&paper, &[EAST, take, WEST]), Some(Failure::NotAtExit));
    assert_eq!(failure(&paper, &[EAST, take, WEST, WEST]), None);
}

#[test]
fn a_score_counts_the_task_foes_ap_and_wounds_and_every_blow_lands_for_its_mean() {
    let paper = drawn(ExamTask::Clear, 5, &[], &["cellar-rat"], &["####", "#@0#", "####"]);
    let outcome = Outcome::of(&paper, &[EAST, EAST]);
    assert_eq!((outcome.foes_beaten, outcome.ap_left, outcome.hp_lost), (1, 1, 3));
    assert_eq!(outcome.score(), 100 + 10 + 5 - 3);
    assert_eq!(Outcome::of(&paper, &[EAST]).score(), 0);
}

#[test]
fn healing_does_not_undo_a_wound() {
    let paper = drawn(ExamTask::Unhurt, 7, &["heal"], &["cellar-rat"], &["####", "#@0#", "####"]);
    assert_eq!(failure(&paper, &[EAST, EAST, cast("heal", 1, 1)]), Some(Failure::Hurt));
}

#[test]
fn the_outer_wall_cannot_be_dug() {
    let mut room = Room::new(&drawn(ExamTask::Clear, 9, &["dig"], &[], &["#####", "#@#.#", "#####"]));
    assert_eq!(castings(&room, Spell::named("dig")), [cast("dig", 2, 1)]);
    assert!(room.perform(cast("dig", 0, 1)).is_err());
}

#[test]
fn each_interplay_is_told_from_a_plain_blow() {
    let (rat, rats) = (&["cellar-rat"][..], &["cellar-rat"; 2][..]);
    let cases: [(Interplay, &str, &[&str], &str, i32); 10] = [
        (Interplay::Crossfire, "swap", &["drayman", "cellar-rat"], "#0.@...1#", 7),
        (Interplay::Chasm, "gust", rat, "#@.0:...#", 3),
        (Interplay::Collision, "gust", rats, "#@.01...#", 3),
        (Interplay::Blaze, "spark", rat, "#@.$$0..#", 3),
        (Interplay::Shelf, "gust", rat, "#@.\"0...#", 3),
        (Interplay::Trap, "rune", rat, "#@....0.#", 3),
        (Interplay::Lure, "decoy", rat, "#@....0.#", 4),
        (Interplay::Barrier, "raise-wall", rat, "#@....0.#", 3),
        (Interplay::Barrier, "sleep", rats, "#@..0.1.#", 4),
        (Interplay::Reflection, "reflect", &["cork-sprite"], "#@.....0#", 1),
    ];
    for (interplay, spell, foes, row, target) in cases {
        let paper = drawn(ExamTask::Unhurt, 4, &[spell], foes, &["#########", row, "#########"]);
        assert_eq!(Interplays::of(&paper, &[cast(spell, target, 1)]).kinds(), [interplay], "{spell} in {row}");
    }
    let pool = drawn(ExamTask::Clear, 4, &["lightning", "spark"], rat, &["######", "#@.~.#", "#..~0#", "######"]);
    assert_eq!(Interplays::of(&pool, &[cast("lightning", 3, 1)]).kinds(), [Interplay::Water]);
    assert_eq!(Interplays::of(&pool, &[cast("spark", 4, 2)]).kinds(), []);
}

#[test]
fn what_the_night_would_have_done_anyway_is_no_interplay() {
    let paper = drawn(ExamTask::Unhurt, 4, &[], &["drayman", "cellar-rat"], &["########", "#01@...#", "########"]);
    assert_eq!(Outcome::of(&paper, &[]).foes_beaten, 1);
    assert_eq!(Interplays::of(&paper, &[EAST, EAST]).kinds(), []);
}

#[test]
fn a_desk_refuses_the_arenas_other_commands_and_drops_acts_that_the_rules_refuse() {
    let mut desk = Desk::new(first_paper(), String::new(), &[EAST, cast("fireball", 1, 1), EAST]);
    assert_eq!(desk.acts, [EAST]);
    assert!(desk.perform(&Command::Study(Spell::named("swap"))).is_err());
    assert_eq!((desk.acts.len(), desk.room.ap()), (1, 1));
}

#[test]
fn the_first_paper_has_the_par_that_it_states_and_walking_fails() {
    let paper = first_paper();
    assert_eq!(Outcome::of(&paper, &paper.answer).score(), paper.par);
    let search = super::super::solver::solve(&paper, 1000, &[]);
    assert!(search.is_exhaustive);
    assert_eq!(search.passes.iter().map(|pass| &pass.acts).collect::<Vec<_>>(), [&paper.answer]);
}

/// Random rooms, with a few random acts in each.
fn random_desks(count: u64) -> impl Iterator<Item = Desk> {
    (0..count).filter_map(|seed| {
        let mut dice = Dice::seeded(seed);
        let mut desk =
            Desk::new(random_layout(date("2027-01-01") + chrono::Days::new(seed), &mut dice)?, String::new(), &[]);
        for _ in 0..seed % 5 {
            let spell = *dice.pick(&desk.paper.spells)?;
            let options = if dice.percent(50) { castings(&desk.room, spell) } else { moves(&desk.room) };
            dice.pick(&options).into_iter().for_each(|act| drop(desk.perform(&act.command())));
        }
        Some(desk)
    })
}

#[test]
fn the_intents_are_just_what_a_night_that_is_survived_does() {
    let mut attacks = 0;
    for desk in random_desks(600).filter(|desk| desk.hp_at_dawn(me()) > 0) {
        let world = &desk.room.world;
        let forecast = Forecast::of(world, &RULES, me(), &world.sight(me()));
        assert_eq!(forecast.damage, desk.outcome().hp_lost - desk.room.hurt, "{:?} {:?}", desk.paper, desk.acts);
        for intent in (0..desk.paper.foes.len()).filter_map(|index| forecast.intent_of(foe(index))) {
            let Plan::Attacks { victim, damage } = intent.plan else { continue };
            let by_it = desk.night.iter().filter(|event| event.other().is_some_and(|by| by.id == intent.monster));
            assert_eq!(by_it.map(|event| event.hp_lost_by(victim.id)).sum::<i32>(), damage);
            attacks += 1;
        }
    }
    assert!(attacks > 100, "{attacks}");
}

#[test]
fn the_forecast_knows_that_a_raised_wall_can_be_broken() {
    let paper = drawn(ExamTask::Unhurt, 2, &["raise-wall"], &["drowned-porter"], &["#####", "#@.0#", "#####"]);
    let desk = Desk::new(paper, String::new(), &[cast("raise-wall", 2, 1)]);
    let world = &desk.room.world;
    assert!(desk.acts.len() == 1 && desk.outcome().hp_lost > 0);
    assert_eq!(Forecast::of(world, &RULES, me(), &world.sight(me())).damage, desk.outcome().hp_lost);
}

#[test]
fn a_room_that_is_rewound_plays_as_a_new_one() {
    for desk in random_desks(300) {
        assert_eq!(desk.outcome(), Outcome::of(&desk.paper, &desk.acts), "{:?} {:?}", desk.paper, desk.acts);
    }
}
