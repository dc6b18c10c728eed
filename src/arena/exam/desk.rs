//! A paper that is being worked on, with what handing it in would bring.

use super::marking::{Grade, Outcome};
use super::room::Room;
use crate::arena::rules::{Command, Refusal};
use crate::arena::world::{Act, CreatureId, Event, Paper};

pub struct Desk {
    pub paper: Paper,
    /// Which paper this is, for the header.
    pub label: String,
    pub room: Room,
    pub acts: Vec<Act>,
    /// The room after the night that would follow, and that night's events.
    pub dawn: Room,
    pub night: Vec<Event>,
}

impl Desk {
    /// Acts that a later release's rules refuse are left out, with all that follow them.
    pub fn new(paper: Paper, label: String, acts: &[Act]) -> Self {
        let mut room = Room::new(&paper);
        let acts = acts[..room.perform_all(acts)].to_vec();
        let mut dawn = room.clone();
        let night = dawn.night();
        Self { paper, label, room, acts, dawn, night }
    }

    pub fn perform(&mut self, command: &Command) -> Result<Vec<Event>, Refusal> {
        let act = Act::of(command).ok_or(Refusal::NoUse)?;
        let events = self.room.perform(act)?;
        self.acts.push(act);
        self.dawn.rewind_to(&self.room);
        self.night = self.dawn.night();
        Ok(events)
    }

    pub fn outcome(&self) -> Outcome {
        Outcome::at_dawn(&self.paper, &self.dawn)
    }

    pub fn grade(&self) -> Grade {
        let outcome = self.outcome();
        Grade::of(outcome.passed(), outcome.score(), self.paper.par)
    }

    pub fn hp_at_dawn(&self, id: CreatureId) -> i32 {
        self.dawn.world.living(id).map_or(0, |body| body.hp)
    }
}
