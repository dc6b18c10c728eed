//! The world's invariants, and how each is restored.

use std::collections::BTreeSet;

use strum::IntoEnumIterator;

use super::content::{Characteristic, ItemKind, Species};
use super::generate;
use super::rules::formulas::{HIGHEST_CHARACTERISTIC, MASTERY, starting_body};
use super::world::{Area, Condition, Creature, CreatureId, Fate, Item, Pos, Terrain, World};

/// What is wrong with the world, each with what `repair` would do about it.
pub fn faults(world: &World) -> Vec<String> {
    repair(&mut world.clone())
}

/// Mends what it can, touching nothing else, and returns a line for each repair.
pub fn repair(world: &mut World) -> Vec<String> {
    let mut repairs = Vec::new();
    for check in [map, wizards, creatures, objects, houses] {
        check(world, &mut repairs);
    }
    repairs
}

/// Whether play could have made this of the original square.
fn may_become(world: &World, pos: Pos, original: Terrain, now: Terrain) -> bool {
    let is_door =
        |terrain: Terrain| terrain.is_shut_door() && terrain != Terrain::SealedDoor || terrain == Terrain::OpenDoor;
    match (original, now) {
        (Terrain::Gate, _) => now == if world.calendar.crypt_open { Terrain::Floor } else { Terrain::Gate },
        (Terrain::Wall, Terrain::Floor) => pos.is_inside(),
        (Terrain::Cask | Terrain::Shelf | Terrain::Brazier | Terrain::Oil, Terrain::Floor) => true,
        _ => original == now || is_door(original) && (is_door(now) || now == Terrain::Floor),
    }
}

fn map(world: &mut World, repairs: &mut Vec<String>) {
    if Pos::all().any(|pos| world.original.at(pos) == Terrain::Void) || world.rooms.is_empty() {
        let mut fresh = World::default();
        fresh.calendar = world.calendar.clone();
        generate::lay_out(&mut fresh);
        (*world.original, *world.rooms) = ((*fresh.original).clone(), fresh.rooms.to_vec());
        repairs.push("the copy of the original map was damaged: generated again from the seed".into());
    }
    let mut mended = 0;
    for pos in Pos::all() {
        let (original, now) = (world.original.at(pos), world.map.at(pos));
        let is_conjured = !matches!(now, Terrain::Floor | Terrain::Wall | Terrain::Void);
        let beneath =
            if is_conjured { world.alterations.get(&pos).map_or(now, |alteration| alteration.was) } else { now };
        if !may_become(world, pos, original, beneath) {
            world.alterations.remove(&pos);
            world.map.set(
                pos,
                if original == Terrain::Gate && world.calendar.crypt_open { Terrain::Floor } else { original },
            );
            mended += 1;
        }
    }
    if mended > 0 {
        repairs.push(format!("{mended} squares of the map were damaged: restored from the original"));
    }
}

fn wizards(world: &mut World, repairs: &mut Vec<String>) {
    for (id, wizard) in world.wizards.iter().map(|(&id, wizard)| (id, wizard.clone())).collect::<Vec<_>>() {
        if !world.creatures.get(&id).is_some_and(Creature::is_wizard) {
            world.creatures.insert(id, starting_body());
            repairs.push(format!("{} had no body: given a new one", wizard.name));
        }
        if (wizard.fate == Fate::Alive) != world.living(id).is_some() {
            let fate = if wizard.fate == Fate::Alive { Fate::Returning(Default::default()) } else { Fate::Alive };
            world.alter_wizard(id, |wizard| wizard.fate = fate);
            repairs.push(format!("{} was both alive and dead: settled by hit points", wizard.name));
        }
        if wizard.studies.marks < 0 || wizard.studies.bounty < 0 {
            world.alter_studies(id, |studies| {
                (studies.marks, studies.bounty) = (studies.marks.max(0), studies.bounty.max(0))
            });
            repairs.push(format!("{} owed marks: forgiven", wizard.name));
        }
        if wizard.xp < 0 || wizard.renown < 0 || wizard.spells.values().any(|level| !(0..=MASTERY).contains(level)) {
            world.alter_wizard(id, |wizard| {
                (wizard.xp, wizard.renown) = (wizard.xp.max(0), wizard.renown.max(0));
                wizard.spells.values_mut().for_each(|level| *level = (*level).clamp(0, MASTERY));
            });
            repairs.push(format!("{} had XP or a proficiency out of range: brought within it", wizard.name));
        }
    }
}

fn describe(world: &World, id: CreatureId, body: &Creature) -> String {
    body.species().map_or_else(
        || world.wizard_name(world.patron(id).unwrap_or(id)).to_owned(),
        |species| format!("a monster ({})", species.name),
    )
}

fn creatures(world: &mut World, repairs: &mut Vec<String>) {
    let mut taken = Area::default();
    let mut misplaced = Vec::new();
    for id in world.creatures.keys().copied().collect::<Vec<_>>() {
        let Some(mut body) = world.creatures.get(&id).cloned() else { continue };
        let unmastered =
            body.is(Condition::Conjured) && body.master().is_some_and(|master| world.living(master).is_none());
        let is_stray = if body.is_wizard() { !world.wizards.contains_key(&id) } else { body.hp <= 0 || unmastered };
        if is_stray {
            repairs.push(format!("{} should not have been on the map: removed", describe(world, id, &body)));
            world.remove_creature(id);
            world.put_down(body.pos, body.pack);
            continue;
        }
        let figures = |body: &Creature| [body.physique, body.agility, body.intellect, body.hp, body.fp, body.ap];
        let (before, highest) = (figures(&body), if body.is_wizard() { HIGHEST_CHARACTERISTIC } else { 9999 });
        for which in Characteristic::iter() {
            *body.characteristic_mut(which) = body.characteristic(which).clamp(body.is_wizard().into(), highest);
        }
        (body.hp, body.fp, body.ap) =
            (body.hp.clamp(0, body.max_hp()), body.fp.clamp(0, body.max_fp()), body.ap.clamp(0, 99_999));
        if figures(&body) != before {
            repairs.push(format!("{} had figures out of range: brought within it", describe(world, id, &body)));
            world.creatures.insert(id, body.clone());
        }
        if body.hp > 0 && (taken.contains(body.pos) || body.footing(world.map.at(body.pos)).is_none()) {
            misplaced.push((id, body));
        } else if body.hp > 0 {
            taken.insert(body.pos);
        }
    }
    for (id, body) in misplaced {
        let spot = world
            .nearest(body.pos, |pos| !taken.contains(pos) && body.footing(world.map.at(pos)).is_some())
            .unwrap_or(body.pos);
        taken.insert(spot);
        world.alter(id, |body| body.pos = spot);
        repairs
            .push(format!("{} stood where nothing can: moved to the nearest free square", describe(world, id, &body)));
    }
    world.index_occupants();
}

fn objects(world: &mut World, repairs: &mut Vec<String>) {
    let ids = world.items().map(|item| i64::from(item.id)).chain(world.creatures.keys().map(|&id| id.into()));
    let ids = ids.chain(world.candidates.keys().map(|&id| id.into()));
    if let Some(highest) =
        ids.chain(world.houses.keys().map(|&id| id.into())).max().filter(|&highest| highest > *world.last_id)
    {
        *world.last_id = highest;
        repairs.push("the counter of ids had fallen behind: advanced".into());
    }
    // Packs come first, so that of two copies the one being carried is kept.
    let (mut seen, mut has_staff) = (BTreeSet::new(), false);
    let mut sound = |items: &[Item]| {
        let kept: Vec<Item> = items
            .iter()
            .filter(|item| seen.insert(item.id) && !(item.is_staff() && std::mem::replace(&mut has_staff, true)))
            .cloned()
            .collect();
        (kept.len() < items.len()).then_some(kept)
    };
    let packs: Vec<_> = world.creatures.iter().filter_map(|(&id, body)| Some((id, sound(&body.pack)?))).collect();
    let chests: Vec<_> = world.houses.iter().filter_map(|(&id, house)| Some((id, sound(&house.chest)?))).collect();
    let mut piles: Vec<_> = world.piles.iter().filter_map(|(&pos, pile)| Some((pos, sound(pile)?))).collect();
    if packs.len() + chests.len() + piles.len() > 0 {
        repairs.push("some objects were in two places at once: the copies were removed".into());
    }
    for (id, pack) in packs {
        world.alter(id, |body| body.pack = pack);
    }
    for (id, chest) in chests {
        world.houses.get_mut(&id).into_iter().for_each(|house| house.chest.clone_from(&chest));
    }
    for (&pos, pile) in world.piles.iter().filter(|&(&pos, _)| !world.map.at(pos).is_walkable()) {
        if piles.iter().all(|&(other, _)| other != pos) {
            piles.push((pos, pile.clone()));
            repairs.push(format!("objects lay out of reach at {},{}: moved to the nearest ground", pos.x, pos.y));
        }
    }
    for (pos, pile) in piles {
        world.piles.remove(&pos);
        world.put_down(pos, pile);
    }
    if !has_staff {
        return_staff(world);
        repairs.push("the Founder's Staff was missing: returned to the Crypt".into());
    }
}

fn return_staff(world: &mut World) {
    let staff = world.new_item(ItemKind::staff());
    let founder = world.population().find(|(_, body)| body.species() == Some(Species::founder())).map(|(id, _)| id);
    match founder {
        Some(founder) => drop(world.alter(founder, |body| body.pack.push(staff))),
        None => world.put_down(world.tomb().centre(), [staff]),
    }
}

fn houses(world: &mut World, repairs: &mut Vec<String>) {
    let mut housed = BTreeSet::new();
    for (id, mut house) in world.houses.iter().map(|(&id, house)| (id, house.clone())).collect::<Vec<_>>() {
        let before = house.members.len();
        house.members.retain(|member| world.wizards.contains_key(member) && housed.insert(*member));
        if house.members.is_empty() {
            repairs.push(format!("the fraternity {} had no members: dissolved", house.name));
            world.houses.remove(&id);
            world.put_down(Pos::default(), house.chest);
        } else if house.members.len() < before {
            repairs.push(format!("the fraternity {} listed wizards who are not its members: struck off", house.name));
            world.houses.insert(id, house);
        }
    }
}
