//! The monsters' part of the night. The forecast rehearses this same code, on what one wizard knows.

mod hunting;
mod idling;
mod moving;
mod nightfall;

use super::rules::warnings::{Warnings, hunters, stalkers};
use super::rules::{Phase, Play};
use super::world::Creature;
pub use hunting::take_turns;

/// Dusk, up to the moment when it is settled who may come for whom.
pub fn fall(play: &mut Play) {
    play.phase = Phase::Night;
    // There, everyone has been warned of everything.
    if play.world.is_examination() {
        return nightfall::nightfall(play);
    }
    let mut warnings = Warnings::default();
    for (id, body) in play.world.living_wizards() {
        warnings.add(id, stalkers(play.world, id, body.pos).into_iter().map(|(rival, ..)| rival));
    }
    nightfall::nightfall(play);
    for id in play.world.ids_of(Creature::is_wizard) {
        warnings.add(id, hunters(play.world, play.config, id));
    }
    play.warnings = Some(warnings);
}
