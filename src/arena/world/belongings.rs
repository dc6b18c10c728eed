//! Finding objects, and moving them between packs and the floor.

use super::{CreatureId, Item, ItemId, Pos, World};
use crate::arena::content::ItemKind;

impl World {
    pub fn new_item(&mut self, kind: ItemKind) -> Item {
        Item::new(self.new_id(), kind)
    }

    pub fn pile(&self, pos: Pos) -> &[Item] {
        self.piles.get(&pos).map_or(&[], Vec::as_slice)
    }

    /// What can be picked up there: all but corpses.
    pub fn things_at(&self, pos: Pos) -> impl Iterator<Item = &Item> {
        self.pile(pos).iter().filter(|item| item.remains.is_none())
    }

    /// Leaves things on the nearest ground where they can be picked up.
    pub fn put_down(&mut self, pos: Pos, items: impl IntoIterator<Item = Item>) {
        let spot = self.nearest(pos, |pos| self.map.at(pos).is_walkable()).unwrap_or(pos);
        for item in items {
            let mut pile = self.piles.remove(&spot).unwrap_or_default();
            pile.push(Item { worn: false, ..item });
            self.piles.insert(spot, pile);
        }
    }

    pub fn pick_up(&mut self, pos: Pos, id: ItemId) -> Option<Item> {
        let place = self.pile(pos).iter().position(|item| item.id == id)?;
        let item = self.piles.get_mut(&pos)?.remove(place);
        if self.pile(pos).is_empty() {
            self.piles.remove(&pos);
        }
        Some(item)
    }

    /// From wherever it lies.
    pub fn take_from_floor(&mut self, id: ItemId) -> Option<Item> {
        let (&pos, _) = self.piles.iter().find(|(_, pile)| pile.iter().any(|item| item.id == id))?;
        self.pick_up(pos, id)
    }

    pub fn unpack(&mut self, owner: CreatureId, id: ItemId) -> Option<Item> {
        let place = self.creatures.get(&owner)?.pack.iter().position(|item| item.id == id)?;
        self.alter(owner, |owner| {
            let item = owner.pack.remove(place);
            owner.fp = owner.fp.min(owner.max_fp());
            Item { worn: false, ..item }
        })
    }

    /// Every object there is.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        let packs = self.creatures.values().map(|creature| &creature.pack);
        self.piles.values().chain(packs).chain(self.houses.values().map(|house| &house.chest)).flatten()
    }

    pub fn bearer(&self) -> Option<CreatureId> {
        self.living_wizards().find(|(_, wizard)| wizard.bears_staff()).map(|(id, _)| id)
    }

    /// Where the Staff is, once the Founder has lost it. Everyone knows.
    pub fn staff_in_play(&self) -> Option<Pos> {
        let dropped = || self.piles.iter().find(|(_, pile)| pile.iter().any(Item::is_staff)).map(|(&pos, _)| pos);
        self.bearer().and_then(|id| self.living(id)).map(|bearer| bearer.pos).or_else(dropped)
    }
}
