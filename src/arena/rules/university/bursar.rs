//! The Bursar: a stock that changes daily, one dear thing, and bounties.

use crate::arena::content::{Class, District, Effect, Headline, ItemKind};
use crate::arena::dice::Dice;
use crate::arena::rules::{Outcome, PACK_SIZE, Play, Refusal};
use crate::arena::world::{CreatureId, Goods, Item, ItemId, World};
use crate::config::Config;

const SHELVES: [&[Class]; 6] = [
    &[Class::Potion],
    &[Class::Potion, Class::Key],
    &[Class::Scroll, Class::Wand],
    &[Class::Tome],
    &[Class::Weapon],
    &[Class::Shield, Class::Armour],
];
const MOST_PARCELS: usize = 6;
const RESALE_PERCENT: i32 = 25;
/// What the Bursar keeps of a bounty, so that one cannot be used to pass marks about.
const COMMISSION_PERCENT: i32 = 20;
pub const BOUNTIES: [i32; 3] = [25, 60, 150];

pub fn price(Goods { kind, plus }: Goods) -> i32 {
    let depth = kind.district.depth();
    let plain = match kind.class {
        Class::Potion if kind.effects.iter().any(|effect| matches!(effect, Effect::Raise(_))) => 70,
        Class::Potion | Class::Key => 12 + 6 * depth,
        Class::Scroll => 18 + 6 * depth,
        Class::Wand | Class::Tome => 40 + 5 * depth,
        Class::Weapon | Class::Shield | Class::Armour if kind.is_unique() => 120 + 30 * depth,
        Class::Weapon | Class::Shield | Class::Armour => 12 + 14 * depth,
        Class::Corpse => 0,
    };
    kind.price.unwrap_or((plain + 28 * plus).max(4))
}

/// What the Bursar would pay, if he would take it.
pub fn offer(item: &Item) -> Option<i32> {
    let worth = price(Goods { kind: item.kind, plus: item.plus }) * item.uses_left()
        / (item.uses_left() + item.times_used).max(1);
    (!item.is_staff()).then_some((worth * RESALE_PERCENT / 100).max(1))
}

/// The dear things are offered to each wizard in turn, starting from another each season.
pub fn dear_thing(world: &World, id: CreatureId) -> Option<Goods> {
    let all: Vec<ItemKind> = ItemKind::all().filter(|kind| kind.price.is_some()).collect();
    let bought = world.wizards.get(&id)?.studies.dear_things_bought;
    let kind = all[(world.calendar.season as usize + bought) % all.len()];
    (bought < all.len()).then_some(Goods { kind, plus: 0 })
}

/// The same for everyone, less what this wizard has bought today. It improves as the season goes on.
pub fn stock(world: &World, config: &Config, id: CreatureId) -> Vec<Goods> {
    let calendar = &world.calendar;
    let mut dice = Dice::seeded(calendar.seed ^ (u64::from(calendar.season) << 40) ^ (u64::from(calendar.day) << 20));
    let depth = (1 + 7 * calendar.day / config.season_days).min(District::Crypt.depth() as u32) as i32;
    let mut stock: Vec<Goods> = Vec::new();
    for classes in SHELVES {
        let is_fit = |kind: &ItemKind| {
            let is_dated = kind.class.is_gear() && kind.district.depth() < depth - 3;
            classes.contains(&kind.class)
                && kind.district.depth() <= depth
                && !is_dated
                && stock.iter().all(|goods| goods.kind != *kind)
        };
        let kind = dice.pick_weighted(ItemKind::all().filter(is_fit), |kind| kind.frequency);
        stock.extend(kind.map(|kind| Goods { kind, plus: if kind.class.is_gear() { depth / 2 } else { 0 } }));
    }
    stock.retain(|goods| {
        world.wizards.get(&id).is_some_and(|wizard| !wizard.studies.bought_today.contains(&goods.kind))
    });
    stock.extend(dear_thing(world, id));
    stock
}

/// In a sanctuary, or with the pedlar of the wizard's own encounter.
pub fn is_at_counter(world: &World, id: CreatureId) -> bool {
    let pedlar = world.encounters.get(&id).filter(|encounter| encounter.kind.pedlar);
    world.living(id).is_some_and(|body| world.is_sheltered(body) || pedlar.is_some_and(|pedlar| pedlar.pos == body.pos))
}

pub fn may_have_bounty(world: &World, poster: CreatureId, target: CreatureId) -> bool {
    world.wizards.get(&target).is_some_and(|wizard| wizard.protection == 0) && poster != target && {
        world.house_of(poster).is_none_or(|(_, house)| !house.members.contains(&target))
    }
}

impl Play<'_> {
    pub(super) fn buy(&mut self, actor: CreatureId, goods: Goods) -> Outcome {
        if !stock(self.world, self.config, actor).contains(&goods) {
            return Err(Refusal::Gone);
        }
        if self.world.wizards.get(&actor).is_some_and(|wizard| wizard.studies.parcels.len() >= MOST_PARCELS) {
            return Err(Refusal::TooManyParcels);
        }
        self.spend_marks(actor, price(goods))?;
        self.world.alter_studies(actor, |studies| {
            studies.parcels.push(goods);
            studies.bought_today.push(goods.kind);
            studies.dear_things_bought += usize::from(goods.kind.price.is_some());
        });
        self.collect_parcels(actor);
        Ok(())
    }

    pub(super) fn collect_parcels(&mut self, id: CreatureId) {
        let waiting = |world: &World| {
            let goods = *world.wizards.get(&id)?.studies.parcels.first()?;
            (world.living(id)?.pack.len() < PACK_SIZE && is_at_counter(world, id)).then_some(goods)
        };
        while let Some(goods) = waiting(self.world) {
            self.world.alter_studies(id, |studies| studies.parcels.remove(0));
            let item = goods.made(self.world.new_id());
            self.hand_over(id, item);
        }
    }

    pub(super) fn sell(&mut self, actor: CreatureId, id: ItemId) -> Outcome {
        let marks = offer(self.body(actor)?.item(id).ok_or(Refusal::Gone)?).ok_or(Refusal::Unsaleable)?;
        if !is_at_counter(self.world, actor) {
            return Err(Refusal::NoCounter);
        }
        self.world.unpack(actor, id);
        self.pay_marks(actor, marks, 0);
        self.collect_parcels(actor);
        Ok(())
    }

    pub(super) fn post_bounty(&mut self, actor: CreatureId, target: CreatureId, marks: i32) -> Outcome {
        if !BOUNTIES.contains(&marks) || !may_have_bounty(self.world, actor, target) {
            return Err(Refusal::BadBounty);
        }
        self.spend_marks(actor, marks)?;
        let before = self.world.wizards.get(&target).map_or(0, |wizard| wizard.studies.bounty);
        let bounty = before.saturating_add(marks * (100 - COMMISSION_PERCENT) / 100);
        self.world.alter_studies(target, |studies| studies.bounty = bounty);
        // Once, so that adding to it cannot fill a mailbox.
        if before == 0 {
            self.file_story_about(target, Headline::Bounty, &bounty.to_string());
            self.deliver(None, target, &format!("There is a bounty of {bounty} marks on you. It shrinks each night."));
        }
        Ok(())
    }

    pub(in crate::arena::rules) fn pay_bounty(&mut self, victor: CreatureId, victim: CreatureId) {
        let bounty = self.world.alter_studies(victim, |studies| std::mem::take(&mut studies.bounty));
        self.pay_marks(victor, bounty.unwrap_or(0), 0);
    }
}
