//! What makes a wound more or less than its roll.

use super::ranks;
use crate::arena::content::Element;
use crate::arena::world::{Creature, Means, Terrain, Toll, World};

pub fn element_of(means: Means) -> Option<Element> {
    match means {
        Means::Blow | Means::Missile => Some(Element::Blows),
        Means::Spell(spell) => spell.element(),
        Means::Burning | Means::Blaze => Some(Element::Fire),
        Means::Crush => Some(Element::Stone),
        Means::Thorns | Means::Burst | Means::Fall | Means::WoundUp | Means::Rebuke => None,
    }
}

/// The percentage of such harm that a creature takes, and the chief reason if that is not 100.
pub fn toll(world: &World, victim: &Creature, means: Means) -> (i32, Option<Toll>) {
    let (element, species) = (element_of(means), victim.species());
    let is_listed = |elements: &[Element]| element.is_some_and(|element| elements.contains(&element));
    let tolls = [
        (Toll::Shielded, 50, element.is_some() && ranks::is_shielded(world, victim)),
        (Toll::Damped, 50, element == Some(Element::Fire) && world.map.at(victim.pos) == Terrain::Water),
        (Toll::Resistance, 50, species.is_some_and(|species| is_listed(&species.resists))),
        (Toll::Weakness, 200, species.is_some_and(|species| is_listed(&species.weak_to))),
    ];
    let applying = tolls.into_iter().filter(|&(.., applies)| applies);
    applying.fold((100, None), |(percent, chief), (toll, share, _)| (percent * share / 100, chief.or(Some(toll))))
}
