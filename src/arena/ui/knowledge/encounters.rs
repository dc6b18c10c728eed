//! The wizard's encounter in words.

use super::describe::listed;
use super::item_uses::aid_in_words;
use super::viewpoint::Viewpoint;
use crate::arena::content::{District, Goal, Price, Prize};
use crate::arena::rules::encounters::{SPELL_PRICE, hp_price, xp_of};
use crate::arena::world::{Encounter, Pos, capitalised, indefinite};
use crate::term::{Colour, Text};

pub const COLOUR: Colour = Colour::HiMagenta;

/// One that is still to be settled, with where to go for it.
pub fn open(pov: Viewpoint<'_>) -> Option<(&Encounter, Pos)> {
    pov.world.open_encounter(pov.me).filter(|encounter| encounter.found).zip(pov.world.heart_of(pov.me))
}

/// One that is waiting for the wizard to choose, where they stand.
pub fn choice_here(pov: Viewpoint<'_>) -> Option<&Encounter> {
    let (encounter, heart) = open(pov)?;
    (encounter.kind.goal == Goal::Choose && heart == pov.body.pos).then_some(encounter)
}

/// Its name and place, the situation, and what is to be done for what.
pub fn in_full(pov: Viewpoint) -> Option<Text> {
    let (encounter, heart) = open(pov)?;
    let title = Text::from((COLOUR, format!("{}, {}. ", encounter.kind.name, pov.bearing(heart))));
    Some(title.plain(encounter.kind.about(encounter.tier)).plain(" ").with(Colour::White, aim(pov, encounter)))
}

fn aim(pov: Viewpoint, Encounter { kind, tier, principal, .. }: &Encounter) -> String {
    let principal = principal.and_then(|id| pov.world.figure(id)).map(|figure| pov.narrator().name(figure));
    let deed = match kind.goal {
        Goal::Choose => return "Go there to choose.".into(),
        Goal::Clear => "Deal with them all".into(),
        Goal::Slay => format!("Kill {}", principal.unwrap_or_default()),
        Goal::Take => "Get it".into(),
        Goal::Rescue => format!("Reach {}, with no monster awake beside them", principal.unwrap_or_default()),
        Goal::Vigil => "Sleep there".into(),
    };
    format!("{deed}: {}.", prize(&kind.prize, *tier))
}

/// "6 marks, 20 XP and a potion"
pub fn prize(prize: &Prize, tier: District) -> String {
    let figure = |amount: i32, unit: &str| (amount > 0).then(|| format!("{amount} {unit}"));
    let object = prize.object.map(|class| indefinite(&class.to_string()).replace("an armour", "armour"));
    let things = [figure(prize.marks, "marks"), figure(xp_of(prize, tier), "XP"), object];
    listed(things.into_iter().flatten().chain(prize.effects.iter().filter_map(aid_in_words)))
}

pub fn price(pov: Viewpoint, price: Price) -> String {
    match price {
        Price::Hp(percent) => format!("{} HP", hp_price(pov.body, percent)),
        Price::Fp(fp) => format!("{fp} FP"),
        Price::Ap(ap) => format!("{ap} AP"),
        Price::Marks(marks) => format!("{marks} marks"),
        Price::Object(class) => indefinite(&class.to_string()),
        Price::Spell(school) => {
            format!("{}, {} AP {} FP", capitalised(&school.to_string()), SPELL_PRICE.0, SPELL_PRICE.1)
        }
    }
}
