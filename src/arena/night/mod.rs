//! The nightly maintenance, in the order that it happens.

mod monsters;
mod news;
pub mod season;
mod upkeep;

use super::dice::Dice;
use super::rivals;
use super::rules::{self, Phase, Play};
use super::world::{CreatureId, Event, World};
use crate::config::Config;

/// What a night did, for the sysop.
#[derive(Debug, Default)]
pub struct Summary {
    pub monsters_generated: usize,
    pub objects_generated: usize,
    pub monsters_exterminated: usize,
    pub objects_collected: usize,
    pub absentees_removed: usize,
    pub events: Vec<Event>,
}

/// One night runs however many `days` have passed since the last; healing counts them all, and absences a week's.
pub fn run(
    world: &mut World,
    config: &Config,
    dice: &mut Dice,
    days: u32,
    is_online: &dyn Fn(CreatureId) -> bool,
) -> Summary {
    let sleepers: Vec<_> = world
        .living_wizards()
        .filter(|&(id, _)| world.is_person(id))
        .map(|(id, body)| (id, (body.pos, body.hp), world.sight(id)))
        .collect();
    let season = world.calendar.season;
    let mut summary = Summary::default();
    let mut play = Play::new(world, config, dice, is_online);

    play.phase = Phase::Night;
    upkeep::nightfall(&mut play);
    monsters::take_turns(&mut play);
    upkeep::daybreak(&mut play, days);
    let near = upkeep::near_wizards(play.world);
    (summary.monsters_generated, summary.objects_generated) = upkeep::generate(&mut play, &near);
    summary.monsters_exterminated = upkeep::exterminate(&mut play, &near);
    summary.objects_collected = upkeep::collect_garbage(&mut play);
    summary.absentees_removed = upkeep::count_absences(&mut play, days);
    season::advance(&mut play);

    play.phase = Phase::Dawn;
    upkeep::ready_for_the_day(&mut play, |_| true);
    rivals::match_rival_count(&mut play);
    if play.world.calendar.season == season {
        rivals::take_turns(&mut play);
        // What the rivals have drawn out of monsters and sleepers is not left for the callers to go without.
        upkeep::ready_for_the_day(&mut play, |wizard| !wizard.is_rival());
        for (id, bed, sight) in
            sleepers.into_iter().filter(|(id, ..)| play.world.wizards.contains_key(id)).collect::<Vec<_>>()
        {
            rules::report(play.world, id, bed, play.events.iter().filter(|event| event.reaches(id, &sight)).cloned());
        }
    }
    news::go_to_press(&mut play);
    summary.events = play.events;
    summary
}
