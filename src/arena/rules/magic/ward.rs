use super::Casting;
use crate::arena::content::{Habit, Spell};
use crate::arena::rules::Play;
use crate::arena::world::{Condition, Creature, CreatureId, Deed, Hazard, ItemId, Means, Pos};

const HIGHEST_ENCHANTMENT: i32 = 2;

/// The plainest piece of gear, weapons first.
pub(super) fn enchantable(caster: &Creature) -> Option<ItemId> {
    caster
        .gear()
        .filter(|item| item.plus < HIGHEST_ENCHANTMENT)
        .min_by_key(|item| (item.plus, item.kind.class))
        .map(|item| item.id)
}

impl Play<'_> {
    /// Flames and runes act on whoever comes onto their square, except their caster's side.
    pub(in crate::arena::rules) fn tread(&mut self, id: CreatureId, pos: Pos) {
        let (Some(&Hazard { spell, caster, power, .. }), Some(body)) =
            (self.world.hazards.get(&pos), self.world.living(id))
        else {
            return;
        };
        let springs = spell == Spell::WallOfFlame || spell == Spell::Rune && !body.has(Habit::Flies);
        // One who cannot be answered does no harm, and nobody can end their protection by walking into a trap.
        let is_truce = body.is_wizard() && self.world.is_newcomer(caster);
        if !springs || id == caster || is_truce || !self.is_fair_game(caster, id) {
            return;
        }
        if spell == Spell::Rune {
            self.world.hazards.remove(&pos);
            self.tell(id, Deed::Triggered { spell, squares: vec![pos] });
            self.world.alter(id, |body| body.ap = if body.is_wizard() { body.ap } else { 0 });
        }
        self.wound(Some(caster), id, power, Means::Spell(spell));
    }

    pub(super) fn dispel(&mut self, casting: &Casting) {
        for &pos in &casting.squares {
            self.world.hazards.remove(&pos);
            self.restore_terrain(pos);
            let Some((id, body)) = self.world.creature_at(pos) else { continue };
            if self.world.are_allies(casting.caster, id) {
                self.world.alter(id, |body| body.effects.retain(|effect| !effect.condition.is_affliction()));
            } else if body.effects.iter().any(|effect| !effect.condition.is_affliction())
                && self.is_fair_game(casting.caster, id)
            {
                if body.is(Condition::Conjured) {
                    self.unbind(id);
                } else {
                    self.provoke(id, casting.caster);
                    self.world.alter(id, |body| body.effects.retain(|effect| effect.condition.is_affliction()));
                }
            }
        }
    }

    pub(super) fn enchant(&mut self, casting: &Casting) {
        let enchanted = self.world.alter(casting.caster, |body| {
            let id = enchantable(body)?;
            let item = body.pack.iter_mut().find(|item| item.id == id)?;
            item.plus += 1;
            Some(item.as_seen())
        });
        if let Some(item) = enchanted.flatten() {
            self.tell(casting.caster, Deed::Enchanted(item));
        }
    }
}
