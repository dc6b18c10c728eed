//! What a room at dawn is worth.

use super::room::{Room, foe, me};
use crate::arena::content::ExamTask;
use crate::arena::world::{Act, Paper};

/// More than a failure can score, even less all of the wizard's hit points.
pub const FOR_THE_TASK: i32 = 100;
pub const FOR_A_FOE: i32 = 10;
pub const FOR_AN_AP: i32 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    pub failure: Option<Failure>,
    /// Slain, or on the wizard's side.
    pub foes_beaten: i32,
    pub ap_left: i32,
    pub hp_lost: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failure {
    Dead,
    FoesStand(i32),
    Hurt,
    FresherDead,
    BullyStands,
    NoTome,
    NotAtExit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Grade {
    Fail,
    Pass,
    Par,
    #[strum(to_string = "Above par")]
    AbovePar,
}

impl Grade {
    pub fn of(passed: bool, score: i32, par: i32) -> Self {
        match score - par {
            _ if !passed => Self::Fail,
            ..0 => Self::Pass,
            0 => Self::Par,
            _ => Self::AbovePar,
        }
    }
}

impl Outcome {
    pub fn at_dawn(paper: &Paper, room: &Room) -> Self {
        let standing = room.foes().count() as i32;
        let failure = match (room.wizard(), paper.task) {
            (None, _) => Some(Failure::Dead),
            (_, ExamTask::Clear) => (standing > 0).then_some(Failure::FoesStand(standing)),
            (_, ExamTask::Unhurt) => (room.hurt > 0).then_some(Failure::Hurt),
            (_, ExamTask::Protect) => room.fresher().is_none().then_some(Failure::FresherDead),
            (_, ExamTask::Slay) => room.world.living(foe(0)).map(|_| Failure::BullyStands),
            (Some(body), ExamTask::Tome) => body.pack.is_empty().then_some(Failure::NoTome),
        };
        let is_astray = paper.exit.is_some_and(|exit| room.wizard().is_some_and(|body| body.pos != exit));
        let failure = failure.or(is_astray.then_some(Failure::NotAtExit));
        let foes_beaten = (paper.foes.len() as i32 - standing).max(0);
        Self { failure, foes_beaten, ap_left: room.ap(), hp_lost: room.hurt }
    }

    /// Of handing in after these acts.
    pub fn of(paper: &Paper, acts: &[Act]) -> Self {
        let mut room = Room::new(paper);
        room.perform_all(acts);
        room.night();
        Self::at_dawn(paper, &room)
    }

    pub fn passed(self) -> bool {
        self.failure.is_none()
    }

    pub fn score(self) -> i32 {
        let for_a_pass = FOR_THE_TASK + FOR_AN_AP * self.ap_left - self.hp_lost;
        FOR_A_FOE * self.foes_beaten + if self.passed() { for_a_pass } else { 0 }
    }
}

/// False where nothing that the wizard could yet do would help.
pub fn can_still_pass(paper: &Paper, room: &Room) -> bool {
    let Some(body) = room.wizard() else { return false };
    let can_leap = paper.spells.iter().any(|spell| spell.moves_its_caster() && spell.ap <= body.ap);
    let is_lost = match paper.task {
        ExamTask::Unhurt => room.hurt > 0,
        ExamTask::Protect => room.fresher().is_none(),
        ExamTask::Clear | ExamTask::Slay | ExamTask::Tome => false,
    };
    !is_lost && (can_leap || ap_to_tome_and_exit(paper, room) <= body.ap)
}

/// The AP to fetch any tome and reach any doorway, if nothing were in the way.
fn ap_to_tome_and_exit(paper: &Paper, room: &Room) -> i32 {
    let here = room.world.creatures.get(&me()).map(|body| body.pos).unwrap_or_default();
    let exit = paper.exit.unwrap_or(here);
    let lying = paper.tome.filter(|&pos| room.world.things_at(pos).next().is_some());
    lying.map_or(here.distance(exit), |tome| here.distance(tome) + 1 + tome.distance(exit))
}

/// Roughly how far a room at dawn is from a pass, in hit points: a guide for searches.
pub fn shortfall(paper: &Paper, room: &Room) -> i32 {
    let foes: i32 = room.foes().map(|(_, body)| 12 + body.hp.min(60)).sum();
    let able = room.foes().filter(|(_, body)| !body.is_helpless()).count() as i32;
    let task = match paper.task {
        ExamTask::Clear => foes,
        ExamTask::Unhurt => room.hurt,
        ExamTask::Protect => room.fresher().map_or(30, |_| 0),
        ExamTask::Slay => room.world.living(foe(0)).map_or(0, |body| 12 + 2 * body.hp),
        ExamTask::Tome => 0,
    };
    task + 15 * ap_to_tome_and_exit(paper, room) + foes / 4 + 6 * able + room.hurt / 4 + room.wizard().map_or(10, |_| 0)
}
