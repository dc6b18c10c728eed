//! The nightly maintenance, in the order that it happens.

mod dusk;
mod news;
pub mod season;
mod siege;
mod upkeep;

use super::dice::Dice;
use super::rules::university::Feat;
use super::rules::{self, Phase, Play};
use super::world::{CreatureId, Event, World};
use super::{prowl, rivals};
use crate::config::Config;
use dusk::Sleeper;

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
    let season = world.calendar.season;
    let mut summary = Summary::default();
    let mut play = Play::new(world, config, dice, is_online);

    let sleepers = dusk::put_to_bed(&mut play);
    let callers: Vec<CreatureId> =
        play.world.wizards.keys().copied().filter(|&id| dusk::has_called(&play, id)).collect();
    prowl::fall(&mut play);
    prowl::take_turns(&mut play);
    end_the_day(&mut play, &callers);
    upkeep::daybreak(&mut play, days);
    upkeep::wear_off(&mut play, |_, caster| caster.is_none());
    let near = upkeep::near_wizards(play.world);
    (summary.monsters_generated, summary.objects_generated) = upkeep::generate(&mut play, &near);
    summary.monsters_exterminated = upkeep::exterminate(&mut play, &near);
    summary.objects_collected = upkeep::collect_garbage(&mut play);
    summary.absentees_removed = upkeep::count_absences(&mut play, days);
    let reported = report(&mut play, &sleepers, 0);
    season::advance(&mut play, &callers);

    play.phase = Phase::Dawn;
    upkeep::ready_for_the_day(&mut play, |_| true);
    rivals::match_rival_count(&mut play);
    if play.world.calendar.season == season {
        for rival in rivals::in_order_of_play(&mut play) {
            upkeep::wear_off(&mut play, |_, caster| caster == Some(rival));
            rivals::take_turn(&mut play, rival);
        }
        upkeep::wear_off(&mut play, |world, caster| caster.is_some_and(|id| world.is_person(id)));
        // What the rivals have drawn out of monsters and sleepers is not left for the callers to go without.
        upkeep::ready_for_the_day(&mut play, |wizard| !wizard.is_rival());
        report(&mut play, &sleepers, reported);
        for id in callers.into_iter().filter(|&id| play.world.is_person(id)).collect::<Vec<_>>() {
            play.lay_out_encounter(id);
            play.pursue_feud(id);
        }
    }
    news::go_to_press(&mut play);
    summary.events = play.events;
    summary
}

/// What a season's last night does to end it, with no night before.
pub fn end_season_now(play: &mut Play) {
    season::end(play, None);
    rivals::match_rival_count(play);
    news::go_to_press(play);
}

/// Settles yesterday's encounters, and counts a night's sleep towards assignments.
fn end_the_day(play: &mut Play, callers: &[CreatureId]) {
    for id in play.world.encounters.keys().copied().collect::<Vec<_>>() {
        play.close_encounter(id);
    }
    for &id in callers {
        if let Some(body) = play.world.living(id).filter(|body| !play.world.is_sheltered(body)) {
            play.credit(id, Feat::Slept(body.pos.district()));
        }
    }
}

/// Keeps for each sleeper what they saw of the events from `first` on. Returns how many events there have been.
fn report(play: &mut Play, sleepers: &[Sleeper], first: usize) -> usize {
    for Sleeper { id, bed, sight } in sleepers {
        if play.world.wizards.contains_key(id) {
            let seen = play.events[first..].iter().filter(|event| event.reaches(*id, sight));
            rules::report(play.world, *id, *bed, seen.cloned());
        }
    }
    play.events.len()
}
