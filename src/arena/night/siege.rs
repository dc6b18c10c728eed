//! The bailiffs who come for the Staff: more each dawn, for as long as one wizard keeps it.

use crate::arena::content::{Habit, Species};
use crate::arena::generate::stock::MAX_CREATURES;
use crate::arena::rules::Play;
use crate::arena::world::{Creature, CreatureId, Deed, Pos};

const RING: std::ops::RangeInclusive<i32> = 3..=6;
/// However long a bearer lasts without winning, no dawn brings more.
const LARGEST_WAVE: u32 = 8;

/// How many come at the dawn after so many nights.
fn wave(nights: u32) -> u32 {
    (nights + 1).min(LARGEST_WAVE)
}

pub fn besiege(play: &mut Play, bearer: Option<CreatureId>) {
    let nights = if bearer.is_some() { play.world.calendar.siege_nights.saturating_add(1) } else { 0 };
    play.world.calendar.siege_nights = nights;
    if nights <= 1 {
        for bailiff in play.world.ids_of(|body| body.has(Habit::Besieges)) {
            play.vanish(bailiff);
        }
    }
    let Some(centre) = bearer.and_then(|id| play.world.living(id)).map(|body| body.pos) else { return };
    for _ in 0..wave(nights) {
        let world = &*play.world;
        let bailiff = Creature::monster(Species::besieger(), centre);
        let is_free = |pos: &Pos| pos.distance(centre) >= *RING.start() && world.has_room(&bailiff, *pos);
        let ring: Vec<Pos> = centre.around(*RING.end()).filter(is_free).collect();
        let pos = play.dice.pick(&ring).copied().or_else(|| world.nearest(centre, |pos| is_free(&pos)));
        let Some(pos) = pos.filter(|_| world.creatures.len() < MAX_CREATURES) else { return };
        let id = play.world.add_creature(Creature { pos, ..bailiff });
        play.tell(id, Deed::Appeared);
    }
}
