//! One thing in words: an object or a square.

use super::viewpoint::Viewpoint;
use crate::arena::content::{Class, Virtue};
use crate::arena::world::{Creature, Dir, Item, Orders, Pos, Terrain, capitalised};
use crate::term::{Colour, Text};

pub fn health(body: &Creature) -> Option<&'static str> {
    match body.health_percent() {
        100.. => None,
        65.. => Some("scratched"),
        30.. => Some("wounded"),
        _ => Some("dying"),
    }
}

pub fn direction(dir: Dir) -> &'static str {
    ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"][dir as usize]
}

/// "a, b and c"
pub fn listed(parts: impl IntoIterator<Item = String>) -> String {
    let parts: Vec<String> = parts.into_iter().collect();
    match parts.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => parts.concat(),
    }
}

/// What an object does, in figures.
pub fn item(item: &Item) -> String {
    let Item { kind, plus, .. } = *item;
    let bonus = |class: Class, each: i32| if kind.class == class { each * plus } else { 0 };
    let figure = |label: &str, value: i32, unit: &str| (value != 0).then(|| format!("{label} {value:+}{unit}"));
    let facts = [
        (kind.class == Class::Weapon).then(|| format!("damage {}", kind.damage.map(|damage| damage + plus))),
        figure("to hit", kind.accuracy + bonus(Class::Weapon, 3), "%"),
        figure("block", kind.block + bonus(Class::Shield, 3), "%"),
        (kind.class == Class::Armour).then(|| format!("armour {}", kind.armour + plus)),
        figure("spell strength", kind.focus, "%"),
        figure("chance to cast", -kind.hinders, "%"),
        item.virtue.map(|virtue| match virtue {
            Virtue::Flame => "sets its victim burning".into(),
            Virtue::Leeching => "heals you as it wounds".into(),
            Virtue::Thorns => "hurts whoever strikes you".into(),
            Virtue::Vigour => "adds to your fatigue points".into(),
        }),
        super::item_uses::use_in_words(kind),
        (kind.is_usable() && item.uses_left() > 1).then(|| format!("{} uses", item.uses_left())),
    ];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    [(!facts.is_empty()).then(|| capitalised(&facts) + "."), kind.about.clone()]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn terrain_note(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Door => "Walk into it to open it. Beasts cannot.",
        Terrain::OpenDoor => "X shuts it, from beside it.",
        Terrain::LockedDoor => "It takes an iron key, Knock, or fire.",
        Terrain::SealedDoor => "No monster can pass. Forcing another's seal costs 6 AP.",
        Terrain::RaisedWall => "Breaking through costs 6 AP.",
        Terrain::Gate => "It opens a third of the way through the season.",
        Terrain::Water => "2 AP a step. Lightning spreads through it, and Fire is halved.",
        Terrain::Rubble => "2 AP a step.",
        Terrain::Chasm => "Only fliers cross. Gust can send the rest down.",
        Terrain::Sanctuary => "Nobody is harmed here, and nobody attacks or casts. One night at a time.",
        Terrain::Oil => "Any flame lights it, and all the oil that it touches.",
        Terrain::Cask => "Aim Fire at it, and it bursts over all beside it.",
        Terrain::Brazier => "Gust tips its coals over whatever is beyond.",
        Terrain::Shelf => "Gust topples it on whatever is beyond. It burns, too.",
        Terrain::Desk => "Study goes twice as well here.",
        Terrain::Fountain => "Walk into it for some HP and FP, once a day.",
        _ => "",
    }
}

pub fn orders(orders: Orders) -> &'static str {
    match orders {
        Orders::Dodge => "dodge",
        Orders::FightBack => "fight back",
        Orders::Flee => "flee when hurt",
        Orders::Release(spell) => &spell.data().name,
    }
}

/// The ground, and what lies on it.
pub fn ground(pov: Viewpoint, pos: Pos) -> Text {
    if !pov.known.contains(pos) {
        return "You have not seen what is there.".into();
    }
    let terrain = pov.world.map.at(pos);
    let mut lines =
        vec![Text::from((Colour::White, format!("{}. ", capitalised(terrain.name())))).plain(terrain_note(terrain))];
    if let Some(spell) = pov.visible_hazard(pos) {
        lines.push(Text::from((Colour::HiRed, format!("{}: ", spell.name))).plain(&spell.about));
    }
    for thing in pov.world.pile(pos).iter().filter(|_| pov.lit.contains(pos)) {
        lines.push(Text::from((Colour::Yellow, format!("{}. ", capitalised(&thing.name())))).plain(item(thing)));
    }
    lines.into_iter().collect()
}
