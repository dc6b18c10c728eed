//! What one monster means to do tonight, read from a rehearsal's events.

use crate::arena::rules::threat::would_run;
use crate::arena::rules::windups;
use crate::arena::world::{Creature, CreatureId, Deed, Event, Figure, Means, Pos, World};

#[derive(Clone, Debug)]
pub struct Intent {
    pub monster: CreatureId,
    pub plan: Plan,
    /// The squares that it will step on, to get at its victim.
    pub path: Vec<Pos>,
    /// Where its wound-up move will land, and for how much.
    pub marked: Vec<Pos>,
    pub power: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Plan {
    Attacks {
        victim: Figure,
        damage: i32,
    },
    /// Its move lands, but not on the wizard or their side.
    WindsUp,
    /// Before it can do anything.
    Dies,
    Shrieks,
    Flees,
    LiesStill,
    Idles,
}

impl Intent {
    /// `None` unless it goes for this creature.
    pub fn damage_to(&self, id: CreatureId) -> Option<i32> {
        match self.plan {
            Plan::Attacks { victim, damage } if victim.id == id => Some(damage),
            _ => None,
        }
    }

    /// Of several victims it names the `viewer`, or else the first.
    pub(super) fn of(
        world: &World,
        viewer: CreatureId,
        (monster, body): (CreatureId, &Creature),
        events: &[Event],
    ) -> Self {
        let own = || events.iter().filter(|event| event.who.id == monster).map(|event| &event.deed);
        let is_attack = |event: &&Event| match event.deed {
            Deed::Hurt { by, means, .. } => by.is_some_and(|by| by.id == monster) && means != Means::Thorns,
            Deed::Reflected { by } | Deed::Resisted { by } => by.id == monster,
            _ => false,
        };
        let attacks = || events.iter().filter(is_attack).filter(|event| event.who.id != monster);
        let victim = attacks().find(|event| event.who.id == viewer).or(attacks().next()).map(|event| event.who);
        let has_landed = own().any(|deed| matches!(deed, Deed::Unleashed(_)));
        let plan = match victim {
            Some(victim) => Plan::Attacks { victim, damage: attacks().map(|event| event.hp_lost_by(victim.id)).sum() },
            None if has_landed => Plan::WindsUp,
            None if own().any(|deed| matches!(deed, Deed::Died { .. })) => Plan::Dies,
            None if own().any(|deed| *deed == Deed::Shrieked) => Plan::Shrieks,
            None if body.is_helpless() || body.lurking => Plan::LiesStill,
            None if would_run(body) => Plan::Flees,
            None => Plan::Idles,
        };
        let before_it_strikes =
            events.iter().take_while(|event| !is_attack(event)).filter(|event| event.who.id == monster);
        let steps =
            before_it_strikes.filter_map(|event| if let Deed::Moved(pos) = event.deed { Some(pos) } else { None });
        Self {
            monster,
            plan,
            path: if victim.is_some() { steps.collect() } else { Vec::new() },
            marked: if has_landed { windups::marked_squares(world, body) } else { Vec::new() },
            power: windups::power(body),
        }
    }
}
