//! Encounters that are a choice, each answer with its price.

use crate::arena::content::{Goal, Price};
use crate::arena::rules::{Outcome, Play, Refusal, can_afford};
use crate::arena::world::{Creature, CreatureId, Ending, ItemId, World};

/// The AP and FP of a choice that needs a spell.
pub const SPELL_PRICE: (i32, i32) = (3, 5);

pub fn hp_price(body: &Creature, percent: i32) -> i32 {
    body.max_hp() * percent / 100
}

/// The AP and FP that it takes. Every choice takes at least one AP.
fn effort(price: Price) -> (i32, i32) {
    match price {
        Price::Ap(ap) => (ap, 0),
        Price::Fp(fp) => (1, fp),
        Price::Spell(_) => SPELL_PRICE,
        Price::Hp(_) | Price::Marks(_) | Price::Object(_) => (1, 0),
    }
}

/// Gives the object that would be handed over, if that is the price: the plainest of its class.
pub fn check_price(world: &World, id: CreatureId, price: Price) -> Result<Option<ItemId>, Refusal> {
    let (body, wizard) = world.living(id).zip(world.wizards.get(&id)).ok_or(Refusal::Dead)?;
    let (ap, fp) = effort(price);
    can_afford(body, ap, fp)?;
    match price {
        Price::Hp(percent) if body.hp <= hp_price(body, percent) => Err(Refusal::NeedsHp(hp_price(body, percent))),
        Price::Marks(marks) if wizard.studies.marks < marks => Err(Refusal::NeedsMarks(marks)),
        Price::Spell(school) if wizard.spells.keys().all(|spell| spell.school != school) => {
            Err(Refusal::NeedsSchool(school))
        }
        Price::Object(class) => {
            let spare =
                body.pack.iter().filter(|item| item.kind.class == class && !item.worn && !item.kind.is_unique());
            spare.min_by_key(|item| (item.plus, item.kind)).map(|item| Some(item.id)).ok_or(Refusal::NeedsObject(class))
        }
        _ => Ok(None),
    }
}

impl Play<'_> {
    pub(in crate::arena::rules) fn choose(&mut self, actor: CreatureId, index: usize) -> Outcome {
        let here = self.body(actor)?.pos;
        let open = self.world.open_encounter(actor).filter(|open| open.kind.goal == Goal::Choose && open.pos == here);
        let (kind, tier) = open.map(|open| (open.kind, open.tier)).ok_or(Refusal::Gone)?;
        let choice = kind.data().choices.get(index).ok_or(Refusal::Gone)?;
        let object = check_price(self.world, actor, choice.price)?;
        let (ap, fp) = effort(choice.price);
        self.pay(actor, ap, fp)?;
        object.map(|object| self.world.unpack(actor, object));
        match choice.price {
            Price::Hp(percent) => drop(self.world.alter(actor, |body| body.hp -= hp_price(body, percent))),
            Price::Marks(marks) => drop(self.world.alter_studies(actor, |studies| studies.marks -= marks)),
            _ => {}
        }
        self.end_encounter(actor, Ending::Chose(index));
        if !choice.brings.is_empty() {
            self.spring_trap(actor, &choice.brings, tier);
        }
        Ok(())
    }
}
