//! Passing events on: to the callers who are online, and to the replays of those who are not.

use super::Play;
use crate::arena::world::{CreatureId, Event, Pos, Report, World};

impl Play<'_> {
    /// Ends a caller's action: other callers online hear of it now, and absent ones whom it touched at their next call.
    pub fn publish(mut self) -> Vec<Event> {
        let mut touched: Vec<CreatureId> =
            self.events.iter().filter(|event| event.other().is_some()).map(|event| event.who.id).collect();
        touched.sort();
        touched.dedup();
        for id in touched {
            if self.world.is_person(id) && !(self.is_online)(id) {
                let bed =
                    self.events.iter().find(|event| event.who.id == id).map(|event| event.who.pos).unwrap_or_default();
                let lost: i32 = self.events.iter().map(|event| event.hp_lost_by(id)).sum();
                let hp = self.world.creatures.get(&id).map_or(0, |body| (body.hp + lost).min(body.max_hp()));
                report(self.world, id, (bed, hp), self.events.iter().filter(|event| event.involves(id)).cloned());
            }
        }
        let events = std::mem::take(&mut self.events);
        let notable: Vec<Event> = events.iter().filter(|event| self.is_worth_telling(event)).cloned().collect();
        if !notable.is_empty() {
            self.world.happenings.push(notable);
        }
        events
    }
}

/// Keeps events for a wizard's next replay.
pub fn report(world: &mut World, id: CreatureId, (bed, hp): (Pos, i32), events: impl Iterator<Item = Event>) {
    let mut report = world.reports.remove(&id).unwrap_or(Report { bed, hp, ..Report::default() });
    report.record(events);
    if !report.events.is_empty() {
        world.reports.insert(id, report);
    }
}
