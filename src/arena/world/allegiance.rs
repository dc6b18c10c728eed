//! Who the wizards are, who is on whose side, and how they rank.

use super::{Creature, CreatureId, House, HouseId, Letter, Wizard, World};
use crate::dropfile::{Character, Identity};

impl World {
    pub fn house_of(&self, wizard: CreatureId) -> Option<(HouseId, &House)> {
        self.houses.iter().find(|(_, house)| house.members.contains(&wizard)).map(|(&id, house)| (id, house))
    }

    /// The wizard who answers for a creature: itself or its master. Wild monsters have none.
    pub fn patron(&self, id: CreatureId) -> Option<CreatureId> {
        self.creatures.get(&id).and_then(|creature| if creature.is_wizard() { Some(id) } else { creature.master() })
    }

    /// Both wild, or with one master, or of one fraternity.
    pub fn are_allies(&self, one: CreatureId, other: CreatureId) -> bool {
        match (self.patron(one), self.patron(other)) {
            (Some(one), Some(other)) => {
                one == other || self.house_of(one).is_some_and(|(_, house)| house.members.contains(&other))
            }
            (one, other) => one == other,
        }
    }

    pub fn servants(&self, master: CreatureId) -> impl Iterator<Item = (CreatureId, &Creature)> {
        self.population().filter(move |(_, creature)| creature.species().is_some() && creature.master() == Some(master))
    }

    /// A wizard whom a caller plays, rather than the computer.
    pub fn is_person(&self, id: CreatureId) -> bool {
        self.wizards.get(&id).is_some_and(|wizard| !wizard.is_rival())
    }

    pub fn ignores(&self, reader: CreatureId, other: CreatureId) -> bool {
        self.wizards.get(&reader).is_some_and(|wizard| wizard.ignored.contains(&other))
    }

    /// Those of the letters or notices that are from nobody whom the reader ignores.
    pub fn heeded<'a>(&self, reader: CreatureId, letters: &'a [Letter]) -> Vec<&'a Letter> {
        letters.iter().filter(|letter| letter.sender.is_none_or(|sender| !self.ignores(reader, sender))).collect()
    }

    pub fn wizard_of(&self, caller: &Identity) -> Option<CreatureId> {
        caller.own(self.wizards.iter().filter_map(|(&id, wizard)| Some((id, wizard.caller()?)))).first().copied()
    }

    /// Every wizard that a caller plays, and then those that could be revived.
    pub fn characters(&self) -> Vec<Character> {
        let character =
            |wizard: &Wizard| Some(Character { name: wizard.name.clone(), caller: wizard.caller()?.clone() });
        let revivable = self.absentees.values().filter(|gone| gone.can_be_revived(self)).map(|gone| &gone.wizard);
        let mut characters: Vec<Character> = Vec::new();
        for next in self.wizards.values().chain(revivable).filter_map(character) {
            // A caller may have begun again under the same name.
            if !characters.iter().any(|listed| listed.name == next.name && listed.caller.same_caller(&next.caller)) {
                characters.push(next);
            }
        }
        characters
    }

    pub fn wizard_named(&self, name: &str) -> Option<CreatureId> {
        let name = name.trim().to_lowercase();
        self.wizards.iter().find(|(_, wizard)| wizard.name.to_lowercase() == name).map(|(&id, _)| id)
    }

    pub fn wizard_name(&self, id: CreatureId) -> &str {
        self.wizards.get(&id).map_or("a departed wizard", |wizard| &wizard.name)
    }

    /// Best first; of equals, the longest enrolled.
    pub fn ranking(&self) -> Vec<(CreatureId, &Wizard)> {
        let mut ranking: Vec<_> = self.wizards.iter().map(|(&id, wizard)| (id, wizard)).collect();
        ranking.sort_by_key(|(_, wizard)| std::cmp::Reverse(wizard.renown));
        ranking
    }

    /// Nobody leads until somebody has renown.
    pub fn leader(&self) -> Option<CreatureId> {
        self.ranking().first().filter(|(_, wizard)| wizard.renown > 0).map(|&(id, _)| id)
    }

    /// Fraternities with their members' total renown, best first.
    pub fn house_ranking(&self) -> Vec<(&House, i32)> {
        let renown = |house: &House| {
            house.members.iter().filter_map(|id| self.wizards.get(id)).map(|wizard| wizard.renown).sum()
        };
        let mut ranking: Vec<(&House, i32)> = self.houses.values().map(|house| (house, renown(house))).collect();
        ranking.sort_by_key(|&(_, renown)| std::cmp::Reverse(renown));
        ranking
    }
}
