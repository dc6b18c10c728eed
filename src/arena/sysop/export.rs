//! `wa-util export`. Every field is promised for good, and none says who a caller really is.

use serde_json::{Value, json};

use crate::arena::world::{Fate, Item, Pos, World};

pub fn to_json(world: &World) -> Value {
    let wizards = world.wizards.iter().filter_map(|(&id, wizard)| {
        let body = world.creatures.get(&id)?;
        let is_patient = wizard.fate == Fate::Infirmary;
        Some(json!({
            "name": wizard.name, "symbol": wizard.symbol, "rival": wizard.is_rival(), "alive": body.hp > 0 || is_patient,
            "x": body.pos.x, "y": body.pos.y,
            "physique": body.physique, "agility": body.agility, "intellect": body.intellect,
            "hp": if is_patient { body.max_hp() } else { body.hp }, "fp": body.fp, "ap": body.ap, "xp": wizard.xp, "renown": wizard.renown,
            "absences": wizard.absences, "spells": wizard.spells, "marks": wizard.studies.marks, "infirmary": is_patient,
            "fraternity": world.house_of(id).map(|(_, house)| &house.name),
        }))
    });
    let monsters = world.population().filter_map(|(_, body)| {
        Some(json!({ "kind": body.species()?, "x": body.pos.x, "y": body.pos.y, "hp": body.hp }))
    });
    let item = |item: &Item, pos: Option<Pos>, holder: Option<&str>| {
        let (x, y) = pos.map(|pos| (pos.x, pos.y)).unzip();
        json!({ "id": item.id, "kind": item.kind, "name": item.name(), "interesting": item.is_interesting(), "x": x, "y": y, "holder": holder })
    };
    let lying = world.piles.iter().flat_map(|(&pos, pile)| pile.iter().map(move |thing| item(thing, Some(pos), None)));
    let carried = world.creatures.iter().flat_map(|(&id, body)| {
        let holder = body.species().map_or(world.wizard_name(id), |species| &species.data().key);
        body.pack.iter().map(move |thing| item(thing, None, Some(holder)))
    });
    let stored =
        world.houses.values().flat_map(|house| house.chest.iter().map(|thing| item(thing, None, Some(&house.name))));
    let encounters = world.encounters.values().filter(|encounter| encounter.ending.is_none());
    let encounters =
        encounters.map(|encounter| json!({ "kind": encounter.kind, "x": encounter.pos.x, "y": encounter.pos.y }));
    json!({
        "season": world.calendar.season,
        "day": world.calendar.day,
        "wizards": wizards.collect::<Vec<_>>(),
        "monsters": monsters.collect::<Vec<_>>(),
        "items": lying.chain(carried).chain(stored).collect::<Vec<_>>(),
        "encounters": encounters.collect::<Vec<_>>(),
        "map": *world.map,
    })
}
