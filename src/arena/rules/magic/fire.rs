use super::{Casting, aim};
use crate::arena::content::Spell;
use crate::arena::rules::Play;
use crate::arena::world::{Deed, Event, Figure, Hazard, Means, Pos, Terrain};

impl Play<'_> {
    pub(super) fn spark(&mut self, casting: &Casting) {
        self.blast(casting, casting.target);
    }

    pub(super) fn firebolt(&mut self, casting: &Casting) {
        if let Some((victim, dealt @ 1..)) = self.blast(casting, casting.impact()) {
            self.set_alight(victim, casting.caster, (dealt / 3).max(1));
        }
        casting.squares.iter().for_each(|&pos| self.scorch(pos));
    }

    pub(super) fn fireball(&mut self, casting: &Casting) {
        for &pos in &casting.squares {
            self.blast(casting, pos);
            self.scorch(pos);
        }
    }

    pub(super) fn wall_of_flame(&mut self, casting: &Casting) {
        for &pos in &casting.squares {
            self.blast(casting, pos);
            self.scorch(pos);
            self.lay(casting, pos);
        }
    }

    fn scorch(&mut self, pos: Pos) {
        match self.world.map.at(pos) {
            Terrain::Ice => self.restore_terrain(pos),
            Terrain::Door | Terrain::LockedDoor => self.world.map.set(pos, Terrain::Floor),
            _ => {}
        }
    }

    /// Sets off every Delayed Blast.
    pub fn detonate_embers(&mut self) {
        let embers: Vec<(Pos, Hazard)> = self
            .world
            .hazards
            .iter()
            .filter(|(_, hazard)| hazard.spell == Spell::DelayedBlast)
            .map(|(&pos, &hazard)| (pos, hazard))
            .collect();
        for (centre, Hazard { spell, caster, power, .. }) in embers {
            self.world.hazards.remove(&centre);
            let squares = aim::burst(self.world, centre, spell.radius);
            // Seen by those near the blast, wherever its caster is.
            let who = self.world.figure(caster).map(|caster| Figure { pos: centre, hidden: false, ..caster });
            self.events.extend(who.map(|who| Event { who, deed: Deed::Triggered { spell, squares: squares.clone() } }));
            for pos in squares {
                if let Some(victim) = self.world.occupant(pos).filter(|&id| self.is_fair_game(caster, id)) {
                    self.provoke(victim, caster);
                    self.wound(Some(caster), victim, power, Means::Spell(spell));
                }
                self.scorch(pos);
            }
        }
    }
}
