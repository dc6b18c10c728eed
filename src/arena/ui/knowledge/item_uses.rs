//! What using an object does, in words.

use crate::arena::content::{Condition, Effect, ItemKind};

/// "restores 20 HP and ends poison"
pub fn use_in_words(kind: ItemKind) -> Option<String> {
    let casting =
        kind.casts.map(|spell| format!("casts {} without fail: {}", spell.name, spell.about.trim_end_matches('.')));
    let phrases: Vec<String> = kind.effects.iter().filter_map(aid_in_words).chain(casting).collect();
    kind.is_usable().then(|| phrases.join(" and "))
}

pub fn aid_in_words(effect: &Effect) -> Option<String> {
    Some(match effect {
        Effect::Heal(amount) => format!("restores {} HP", amount.spread()),
        Effect::Cure(Condition::Poisoned) => "ends poison".into(),
        Effect::Cure(condition) => format!("stops you being {condition}"),
        Effect::Refresh(points) => format!("restores {points} FP"),
        Effect::Quicken(points) => format!("gives {points} AP at once"),
        Effect::Grant { condition, .. } => format!("leaves you {condition}"),
        Effect::Raise(which) => format!("raises {which} as a training would"),
        Effect::Teach(school) => format!("a long lesson in your next {school} spell"),
        Effect::Enchant => "adds +1 to your plainest gear".into(),
        _ => return None,
    })
}
