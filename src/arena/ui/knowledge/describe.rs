//! One thing in words: an object, a square or a creature.

use super::viewpoint::Viewpoint;
use crate::arena::content::{Class, Virtue};
use crate::arena::rules::formulas::{self, BLOW_AP};
use crate::arena::rules::threat::{Reach, reactions_left};
use crate::arena::world::{Creature, CreatureId, Dir, Item, Orders, Pos, Terrain, capitalised};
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
        Terrain::Water => "2 AP a step. Lightning spreads through it.",
        Terrain::Rubble => "2 AP a step.",
        Terrain::Chasm => "Only fliers cross. Gust can send the rest down.",
        Terrain::Sanctuary => "Nobody is harmed here, and nobody attacks or casts. One night at a time.",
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

/// All that Look has to say of a square.
pub fn square(pov: Viewpoint, pos: Pos) -> Text {
    if let Some((id, other)) = pov.noticed_at(pos) {
        return creature(pov, id, other);
    }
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

fn creature(pov: Viewpoint, id: CreatureId, real: &Creature) -> Text {
    let Viewpoint { world, body, .. } = pov;
    let other = pov.apparent(real);
    let conditions: String = other.statuses.iter().map(|status| format!(", {}", status.condition)).collect();
    let state = format!(", {}/{} HP{conditions}. ", other.hp, other.max_hp());
    let title = Text::from((Colour::White, capitalised(&pov.short_name(id, real)))).plain(state);
    let wizard = world.patron(id).filter(|_| other.is_wizard()).and_then(|id| Some((id, world.wizards.get(&id)?)));
    let about = match wizard {
        Some((id, wizard)) => {
            let kind =
                wizard.temperament().map_or("A wizard".into(), |temperament| format!("A rival {}", temperament.key));
            let house = world.house_of(id).map(|(_, house)| format!(" of {}", house.name)).unwrap_or_default();
            format!("{kind}{house}, with {} renown.", wizard.renown)
        }
        None => other.species().map(|species| species.about.clone()).unwrap_or_default(),
    };
    if world.are_allies(pov.me, id) {
        return title.plain(about).with(Colour::HiGreen, "\nOn your side.");
    }
    let away = wizard.filter(|&(id, _)| !pov.presence.is_online(id));
    let dodging = away.map_or(0, |(_, wizard)| formulas::dodging(other, wizard.orders));
    let odds = format!(
        "You hit {}% for {}, and are hit {}% for {}.",
        formulas::hit_chance(body, other, -dodging),
        formulas::damage(body, other),
        formulas::hit_chance(other, body, 0),
        formulas::damage(other, body),
    );
    let reactions = match wizard {
        Some(_) => String::new(),
        None => format!(" Hits back {} more today.", reactions_left(other)),
    };
    let attacks = Reach::of(world, pov.config, real, pov.me).map_or(0, |reach| reach.attacks_at(world, body.pos));
    let remark = match (wizard, attacks) {
        (Some((id, _)), _) => {
            (Colour::Cyan, world.may_harm(pov.me, id).err().map(|why| why.to_string()).unwrap_or_default())
        }
        (None, 0) => (Colour::Green, "It cannot reach you here tonight.".into()),
        (None, _) => (Colour::HiRed, format!("It can reach you tonight, for up to {attacks} attacks.")),
    };
    let figures = title.plain(about).plain("\n").with(Colour::Yellow, odds).plain(reactions).plain("\n");
    figures.append(verdict(pov, other)).plain(" ").append(remark.into())
}

/// How a fight to the finish would go, blow for blow or with the wizard's best spell.
pub fn verdict(pov: Viewpoint, foe: &Creature) -> Text {
    let me = pov.body;
    let attacks = pov.wizard.spells.iter().filter(|(spell, _)| spell.wounds());
    let per_turn = attacks.map(|(&spell, &proficiency)| {
        formulas::expected_spell_damage(me, spell, proficiency) * BLOW_AP as f32 / spell.ap as f32
    });
    let turns = foe.hp as f32 / per_turn.fold(formulas::expected_damage(me, foe, 0), f32::max);
    match (100.0 * turns * formulas::expected_damage(foe, me, 0)) as i32 / me.hp.max(1) {
        ..20 => (Colour::HiGreen, "Easy prey."),
        20..55 => (Colour::White, "A fair fight."),
        55..110 => (Colour::Yellow, "A hard fight."),
        _ => (Colour::HiRed, "Too strong for you now."),
    }
    .into()
}
