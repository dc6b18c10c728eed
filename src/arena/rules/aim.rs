//! Where a spell would land, or why it cannot be cast there. The aiming preview shows just this.

use super::Refusal;
use super::effects::{enchantable, is_immune, is_prop_for};
use super::movement::is_closable;
use crate::arena::content::{Aim, Class, Condition, District, Effect, HazardKind, Spell};
use crate::arena::world::{Creature, CreatureId, Flood, Pos, Terrain, World};

const MOST_SERVANTS: usize = 2;
const SPREAD_IN_WATER: i32 = 4;

pub fn footprint(world: &World, caster: CreatureId, spell: Spell, target: Pos) -> Result<Vec<Pos>, Refusal> {
    let body = may_cast(world, caster, spell)?;
    let target = if spell.aim.needs_target() { target } else { body.pos };
    if body.pos.distance(target) > spell.range || target.index().is_none() {
        return Err(Refusal::OutOfRange(spell.range));
    }
    let suits_the_caster = spell.has(Effect::is_aid) || spell.dispels();
    if spell.aim.needs_target() && target == body.pos && !suits_the_caster {
        return Err(Refusal::NeedsTarget("something other than yourself: move the pointer"));
    }
    if !matches!(spell.aim, Aim::Far | Aim::Rock) && !world.map.is_clear_between(body.pos, target) {
        return Err(Refusal::NoClearLine);
    }
    let squares = shape(world, body, spell, target)?;
    if let (Aim::Creature | Aim::Bolt, true, Some(victim)) =
        (spell.aim, spell.is_hostile(), squares.last().and_then(|&pos| world.occupant(pos)))
    {
        check_victim(world, caster, spell, victim)?;
    }
    check_square(world, spell, target)?;
    Ok(squares)
}

/// Whether the spell, aimed at that square, would reach whoever is on it.
pub fn threatens(world: &World, caster: CreatureId, spell: Spell, target: Pos) -> bool {
    footprint(world, caster, spell, target).is_ok_and(|squares| squares.contains(&target))
}

fn shape(world: &World, caster: &Creature, spell: Spell, target: Pos) -> Result<Vec<Pos>, Refusal> {
    let (map, from) = (&world.map, caster.pos);
    let require = |holds: bool, wanted| if holds { Ok(vec![target]) } else { Err(Refusal::NeedsTarget(wanted)) };
    let ray = || map.ray(from, target).take(spell.range as usize);
    let terrain = map.at(target);
    match spell.aim {
        Aim::Caster | Aim::Far => Ok(vec![target]),
        Aim::Creature if is_prop_for(spell, terrain) => Ok(vec![target]),
        Aim::Creature => world.occupant(target).map(|_| vec![target]).ok_or(Refusal::NobodyThere),
        Aim::Bolt => {
            let length = ray().position(|pos| {
                map.at(pos).is_opaque() || world.occupant(pos).is_some() || pos == target && is_prop_for(spell, terrain)
            });
            Ok(ray().take(length.map_or(usize::MAX, |last| last + 1)).collect())
        }
        Aim::Beam => {
            let mut squares: Vec<Pos> = ray().take_while(|&pos| !map.at(pos).is_opaque()).collect();
            if let Some(&splash) = squares.iter().find(|&&pos| map.at(pos) == Terrain::Water) {
                let water = Flood::new(splash, SPREAD_IN_WATER, |pos| (map.at(pos) == Terrain::Water).then_some(1));
                let spread: Vec<Pos> = water.squares.into_iter().filter(|pos| !squares.contains(pos)).collect();
                squares.extend(spread);
            }
            // An eel lives in what it electrifies.
            squares.retain(|&pos| pos != from || caster.is_wizard());
            Ok(squares)
        }
        Aim::Burst => {
            let altered = spell.dispels() && world.alterations.contains_key(&target);
            require(!terrain.is_opaque() || altered, "open ground")?;
            Ok(world.burst(target, spell.radius))
        }
        Aim::Around => {
            Ok(from.around(spell.radius).filter(|&pos| pos != from && world.is_same_side_of_gates(from, pos)).collect())
        }
        Aim::Across => {
            require(takes_a_spell(world, target), "open ground")?;
            let upright = (target.x - from.x).abs() >= (target.y - from.y).abs();
            let along = |offset| {
                if upright { Pos::new(target.x, target.y + offset) } else { Pos::new(target.x + offset, target.y) }
            };
            let arm = |sign: i32| {
                (1..=spell.radius).map(move |step| along(sign * step)).take_while(|&pos| takes_a_spell(world, pos))
            };
            Ok([target].into_iter().chain(arm(-1)).chain(arm(1)).collect())
        }
        Aim::Ground if spell.has(|effect| matches!(effect, Effect::Teleport)) => {
            require(world.has_room(caster, target), "a free square")
        }
        Aim::Ground => require(
            takes_a_spell(world, target) && world.occupant(target).is_none(),
            "a free square, outside any sanctuary",
        ),
        Aim::Door if spell.has(|effect| matches!(effect, Effect::OpenDoor)) => {
            require(terrain.is_shut_door() && terrain != Terrain::SecretDoor, "a shut door")
        }
        Aim::Door => {
            let shut = matches!(terrain, Terrain::Door | Terrain::LockedDoor) && world.occupant(target).is_none();
            require(shut || is_closable(world, target), "a door with nothing in it")
        }
        Aim::Rock => {
            let diggable = |pos: &Pos| {
                pos.is_inside()
                    && pos.district() != District::Crypt
                    && matches!(map.at(*pos), Terrain::Wall | Terrain::SecretDoor)
            };
            let dir = from.towards(target).ok_or(Refusal::NobodyThere)?;
            let tunnel: Vec<Pos> = std::iter::successors(Some(from + dir), |&pos| Some(pos + dir))
                .take(spell.range as usize)
                .take_while(diggable)
                .collect();
            require(!tunnel.is_empty(), "a wall beside you, though not the Crypt's or the outer one").map(|_| tunnel)
        }
    }
}

fn takes_a_spell(world: &World, pos: Pos) -> bool {
    world.map.at(pos).is_walkable() && world.map.at(pos) != Terrain::Sanctuary
}

fn check_victim(world: &World, caster: CreatureId, spell: Spell, victim: CreatureId) -> Result<(), Refusal> {
    let target = world.living(victim).ok_or(Refusal::NobodyThere)?;
    if world.are_allies(caster, victim) {
        return Err(Refusal::Ally);
    }
    world.may_attack(caster, victim)?;
    if is_immune(world, caster, spell, target) { Err(Refusal::Immune) } else { Ok(()) }
}

/// Whether the spell can be cast just now at any target at all. Gives the caster.
pub fn may_cast(world: &World, caster: CreatureId, spell: Spell) -> Result<&Creature, Refusal> {
    let body = world.living(caster).ok_or(Refusal::Dead)?;
    if world.is_sheltered(body) {
        return Err(Refusal::InSanctuary);
    }
    let objection = |effect: &Effect| match effect {
        Effect::Summon { .. } | Effect::Animate { .. } | Effect::Control { .. } => {
            (world.servants(caster).count() >= MOST_SERVANTS).then_some(Refusal::TooManyServants)
        }
        Effect::Grant { condition: Condition::Invisible, .. } | Effect::Recall => {
            body.bears_staff().then_some(Refusal::StaffForbids)
        }
        Effect::Enchant => enchantable(body).is_none().then_some(Refusal::NothingToEnchant),
        _ => None,
    };
    spell.effects.iter().find_map(objection).map_or(Ok(body), Err)
}

fn check_square(world: &World, spell: Spell, target: Pos) -> Result<(), Refusal> {
    let pile = world.pile(target);
    let lacking = |effect: &Effect| match effect {
        Effect::Animate { .. } if pile.iter().all(|item| item.kind.class != Class::Corpse) => Some("a corpse"),
        Effect::RaiseWall { .. } if !pile.is_empty() => Some("bare ground"),
        Effect::RaiseWall { .. } | Effect::Lay { hazard: HazardKind::Rune | HazardKind::Ember, .. } => {
            world.hazards.contains_key(&target).then_some("a square with no spell on it")
        }
        _ => None,
    };
    spell.effects.iter().find_map(lacking).map_or(Ok(()), |wanted| Err(Refusal::NeedsTarget(wanted)))
}
