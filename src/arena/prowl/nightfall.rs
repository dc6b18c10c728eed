//! What happens at dusk, before any monster moves. None of it is left to chance.

use crate::arena::rules::Play;
use crate::arena::world::{Condition, Creature, CreatureId, Deed, Means, Terrain};

pub fn nightfall(play: &mut Play) {
    for id in play.world.ids_of(Creature::is_wizard) {
        limit_sanctuary(play, id);
    }
    for id in
        play.world.ids_of(|creature| creature.reacted > 0 || !creature.is_wizard() && creature.fp < creature.max_fp())
    {
        play.world
            .alter(id, |body| (body.reacted, body.fp) = (0, if body.is_wizard() { body.fp } else { body.max_fp() }));
    }
    play.detonate_embers();
    for id in play.world.ids_of(|creature| creature.is(Condition::Burning)) {
        let Some(fire) = play.world.living(id).and_then(|body| body.status(Condition::Burning)).copied() else {
            continue;
        };
        play.world.alter(id, |body| body.lose(Condition::Burning));
        play.wound(fire.source, id, fire.power, Means::Burning);
    }
    play.land_windups();
}

/// A second night running in a sanctuary is spent outside it.
fn limit_sanctuary(play: &mut Play, id: CreatureId) {
    let world = &mut *play.world;
    let (Some(body), Some(wizard)) = (world.living(id), world.wizards.get(&id)) else { return };
    let inside = world.map.at(body.pos) == Terrain::Sanctuary;
    let outstayed = inside && (wizard.slept_in_sanctuary || body.bears_staff());
    let outside = outstayed
        .then(|| world.nearest(body.pos, |pos| world.map.at(pos) != Terrain::Sanctuary && world.has_room(body, pos)));
    world.alter_wizard(id, |wizard| wizard.slept_in_sanctuary = inside && !outstayed);
    if let Some(outside) = outside.flatten() {
        play.tell(id, Deed::Evicted);
        play.tell(id, Deed::Moved(outside));
        play.world.relocate(id, outside);
    }
}
