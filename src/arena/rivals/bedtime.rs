//! A rival's answer to the daily question: where to sleep, and with what defences.

use super::Rival;
use super::tricks::Moment;
use crate::arena::content::{Aim, Bedtime, Spell};
use crate::arena::rules::encounters::is_keeping_vigil;
use crate::arena::rules::movement::is_closable;
use crate::arena::rules::{Command, formulas};
use crate::arena::world::{Dir, Orders, Pos, Terrain, Verdict};

/// An AP spent walking is one not spent dodging or studying; this is its price in hit points.
const PRICE_OF_A_STEP: f32 = 0.4;
/// The same for a bed that is not forecast as safe.
const PRICE_OF_DOUBT: f32 = 2.0;

impl Rival<'_, '_> {
    pub(super) fn go_to_bed(&mut self) {
        if self.body.hp == 0 {
            return;
        }
        if self.temperament.bedtime == Bedtime::Careless {
            while self.study() {}
            return;
        }
        for next in self.way_to_bed() {
            // A door takes one command to open and another to enter.
            if !(self.step_to(next) && (self.body.pos == next || self.step_to(next))) {
                break;
            }
        }
        for dir in Dir::STRAIGHT_FIRST {
            if is_closable(self.play.world, self.body.pos + dir) {
                self.act(Command::Close(dir));
            }
        }
        while self.body.hp > 0 && self.try_tricks(&Moment::Bed { worst: self.worst_threat() }) {}
        while self.danger_here() == 0.0 && !self.body.bears_staff() && self.study() {}
        self.act(Command::Order(self.best_orders()));
    }

    fn way_to_bed(&self) -> Vec<Pos> {
        let (world, threats) = (&*self.play.world, self.threats());
        let craves_sanctuary = self.temperament.bedtime == Bedtime::Sanctuary || self.body.health_percent() < 60;
        let ways = self.ways(self.walking_ap().min(14));
        let badness = |bed: Pos| {
            let shelter = match world.map.at(bed) {
                Terrain::Sanctuary if self.wizard.slept_in_sanctuary => 1000.0,
                Terrain::Sanctuary if craves_sanctuary => -12.0,
                _ => 0.0,
            };
            let parting_blows = threats
                .reaches
                .iter()
                .filter(|(pos, _)| pos.distance(self.body.pos) == 1 && pos.distance(bed) > 1)
                .count();
            let is_risky = threats.verdict_at(bed) != Verdict::Safe;
            threats.damage_at(bed) + if is_risky { PRICE_OF_DOUBT } else { 0.0 }
                - if is_keeping_vigil(world, self.id, bed) { self.stake() / 2.0 } else { 0.0 }
                + shelter
                + 3.0 * parting_blows as f32
                + PRICE_OF_A_STEP * ways.cost(bed).unwrap_or(0) as f32
        };
        let beds = ways
            .squares
            .iter()
            .filter(|&&bed| bed == self.body.pos || world.occupant(bed).is_none())
            .map(|&bed| (badness(bed), bed));
        beds.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, bed)| ways.path(bed)).unwrap_or_default()
    }

    fn worst_threat(&self) -> Option<Pos> {
        let dangers = self.threats().reaches.into_iter().map(|(pos, reach)| (reach.damage_at(self.body.pos), pos));
        dangers.filter(|&(damage, _)| damage > 0.0).max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, pos)| pos)
    }

    fn best_orders(&self) -> Orders {
        let ready = |spell: &Spell| {
            self.wizard.proficiency(*spell) >= 70 && self.body.fp >= 2 * spell.fp && self.temperament.is_caster()
        };
        // What flies straight cannot catch its caster, and is worth the fatigue.
        let answers = Spell::all().filter(|spell| spell.wounds() && matches!(spell.aim, Aim::Bolt | Aim::Beam));
        let strongest = answers.filter(ready).max_by(|one, other| one.power().mean().total_cmp(&other.power().mean()));
        if self.danger_here() > self.body.hp as f32 * 0.8 {
            Orders::Flee
        } else if let Some(spell) = strongest {
            Orders::Release(spell)
        } else if self.body.fp >= 3 * formulas::COUNTER_FP {
            Orders::FightBack
        } else {
            Orders::Dodge
        }
    }
}
