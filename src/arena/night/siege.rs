//! The bailiffs who come for the Staff: more each dawn, for as long as one wizard keeps it.

use crate::arena::content::{Habit, Species};
use crate::arena::generate::stock::MAX_CREATURES;
use crate::arena::rules::Play;
use crate::arena::world::{Creature, CreatureId, Deed, Pos, Terrain};

/// They gather in sight, where the bearer can get at them. If too few squares are, they come out of the rock.
const RING: std::ops::RangeInclusive<i32> = 3..=6;
const ELBOW_ROOM: usize = 6;
/// However long a bearer lasts without winning, no dawn brings more.
const LARGEST_WAVE: u32 = 8;

/// How many come at the dawn after so many nights.
fn wave(nights: u32) -> u32 {
    nights.saturating_add(1).min(LARGEST_WAVE)
}

pub fn besiege(play: &mut Play, bearer: Option<CreatureId>) {
    let nights = if bearer.is_some() { play.world.calendar.siege_nights.saturating_add(1) } else { 0 };
    play.world.calendar.siege_nights = nights;
    if nights <= 1 {
        for bailiff in play.world.ids_of(|body| body.has(Habit::Besieges)) {
            play.vanish(bailiff);
        }
    }
    let Some((bearer, centre)) = bearer.and_then(|id| Some((id, play.world.living(id)?.pos))) else { return };
    let sight = play.world.sight(bearer);
    for _ in 0..wave(nights) {
        let world = &*play.world;
        let bailiff = Creature::monster(Species::besieger(), centre);
        let ring = || centre.around(*RING.end()).filter(|pos| RING.contains(&pos.distance(centre)));
        let in_the_open: Vec<Pos> =
            ring().filter(|&pos| sight.contains(pos) && world.has_room(&bailiff, pos)).collect();
        let is_rock = |pos: &Pos| {
            pos.is_inside() && world.map.at(*pos) == Terrain::Wall && world.is_same_side_of_gates(centre, *pos)
        };
        let in_the_rock: Vec<Pos> = centre.around(2).filter(|pos| pos.distance(centre) == 2).filter(is_rock).collect();
        let places = if in_the_open.len() >= ELBOW_ROOM || in_the_rock.is_empty() { in_the_open } else { in_the_rock };
        let pos =
            play.dice.pick(&places).copied().or_else(|| world.nearest(centre, |pos| world.has_room(&bailiff, pos)));
        let Some(pos) = pos.filter(|_| world.creatures.len() < MAX_CREATURES) else { return };
        if play.world.map.at(pos) == Terrain::Wall {
            play.world.map.set(pos, Terrain::Floor);
        }
        let id = play.world.add_creature(Creature { pos, ..bailiff });
        play.tell(id, Deed::Appeared);
    }
}
