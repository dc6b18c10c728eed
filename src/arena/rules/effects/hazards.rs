//! Spells that lie on a square: laying them, setting them off and dispelling them.

use super::{Cause, Source};
use crate::arena::content::{Condition, Habit, HazardKind, Spread};
use crate::arena::rules::Play;
use crate::arena::world::{CreatureId, Deed, Event, Figure, Hazard, Means, Pos};

impl Play<'_> {
    /// An ember lies at the centre of the squares that it will blast.
    pub(super) fn lay(&mut self, cause: &Cause, pos: Pos, kind: HazardKind, power: Spread, nights: i32) {
        let Source::Spell(spell, _) = cause.source else { return };
        if kind != HazardKind::Ember || pos == cause.target {
            let power = self.roll_power(cause, power);
            self.world.hazards.insert(pos, Hazard { spell, caster: cause.actor, power, nights });
        }
    }

    /// Flames and runes act on whoever comes onto their square, except their caster's side.
    pub(in crate::arena::rules) fn trigger_hazard(&mut self, id: CreatureId, pos: Pos) {
        let (Some(&Hazard { spell, caster, power, .. }), Some(body)) =
            (self.world.hazards.get(&pos), self.world.living(id))
        else {
            return;
        };
        let is_rune = spell.hazard() == Some(HazardKind::Rune);
        let springs = spell.hazard() == Some(HazardKind::Flames) || is_rune && !body.has(Habit::Flies);
        // One who cannot be answered does no harm, and nobody can end their protection by walking into a trap.
        let is_truce = body.is_wizard() && self.world.is_newcomer(caster);
        if !springs || id == caster || body.has(Habit::Phased) || is_truce || !self.is_fair_game(caster, id) {
            return;
        }
        if is_rune {
            self.world.hazards.remove(&pos);
            self.tell(id, Deed::Triggered { spell, squares: vec![pos] });
            self.world.alter(id, |body| body.ap = if body.is_wizard() { body.ap } else { 0 });
        }
        self.wound(Some(caster), id, power, Means::Spell(spell));
    }

    pub fn detonate_embers(&mut self) {
        let embers: Vec<(Pos, Hazard)> = self
            .world
            .hazards
            .iter()
            .filter(|(_, hazard)| hazard.spell.hazard() == Some(HazardKind::Ember))
            .map(|(&pos, &hazard)| (pos, hazard))
            .collect();
        for (centre, Hazard { spell, caster, power, .. }) in embers {
            self.world.hazards.remove(&centre);
            let squares = self.world.burst(centre, spell.radius);
            // Seen by those near the blast, wherever its caster is.
            let who = self.world.figure(caster).map(|caster| Figure { pos: centre, hidden: false, ..caster });
            self.events.extend(who.map(|who| Event { who, deed: Deed::Triggered { spell, squares: squares.clone() } }));
            for pos in squares {
                let victim = self.world.creature_at(pos).filter(|(_, body)| !body.has(Habit::Phased));
                if let Some((victim, _)) = victim.filter(|&(id, _)| self.is_fair_game(caster, id)) {
                    self.provoke(victim, caster);
                    self.wound(Some(caster), victim, power, Means::Spell(spell));
                }
                self.scorch(pos);
            }
        }
    }

    pub(super) fn dispel(&mut self, cause: &Cause, pos: Pos) {
        self.world.hazards.remove(&pos);
        if self.world.is_restorable(pos) {
            self.restore_terrain(pos);
        }
        let Some((id, body)) = self.world.creature_at(pos) else { return };
        if self.world.are_allies(cause.actor, id) {
            self.world.alter(id, |body| body.statuses.retain(|status| !status.condition.is_affliction()));
        } else if body.statuses.iter().any(|status| !status.condition.is_affliction())
            && self.is_fair_game(cause.actor, id)
        {
            if body.is(Condition::Conjured) {
                self.release_servant(id);
            } else {
                self.provoke(id, cause.actor);
                self.world.alter(id, |body| body.statuses.retain(|status| status.condition.is_affliction()));
            }
        }
    }
}
