//! What came of a scene's last command or night.

use super::*;
use crate::arena::content::Spread;
use crate::arena::rules::weakness;

impl Scene {
    pub fn saw(&self, wanted: impl Fn(&Deed) -> bool) -> bool {
        self.events.iter().any(|event| wanted(&event.deed))
    }

    /// What a creature did, or had done to it.
    pub fn deeds(&self, who: char) -> impl Iterator<Item = &Deed> {
        self.events.iter().filter(move |event| event.who.id == self.id(who)).map(|event| &event.deed)
    }

    pub fn did(&self, who: char, deed: Deed) -> bool {
        self.deeds(who).any(|done| *done == deed)
    }

    /// Blows, missiles and wounding spells, whether or not they landed.
    pub fn attacks(&self, attacker: char, victim: char) -> usize {
        let is_attack = |deed: &&Deed| match deed {
            Deed::Hurt { by: Some(by), .. } | Deed::Evaded { by, .. } => by.id == self.id(attacker),
            _ => false,
        };
        self.deeds(victim).filter(is_attack).count()
    }

    pub fn damage(&self, victim: char, wanted: Means) -> i32 {
        let dealt = |deed: &Deed| match *deed {
            Deed::Hurt { damage, means, .. } if means == wanted => damage,
            _ => 0,
        };
        self.deeds(victim).map(dealt).sum()
    }

    /// The spell did its damage, as the spell book gives it, just once. A wizard may have dodged part of it.
    #[track_caller]
    pub fn assert_hit(&self, victim: char, spell: Spell) {
        let (Spread(least, most), damage) = (spell.power(), self.damage(victim, Means::Spell(spell)));
        let least = if self.body(victim).is_wizard() { least / 2 } else { least };
        let (percent, _) = weakness::toll(&self.world, self.body(victim), Means::Spell(spell));
        assert!(
            (least * percent / 100..=(most * percent + 99) / 100).contains(&damage),
            "{spell:?} did {damage} to {victim}"
        );
    }
}
