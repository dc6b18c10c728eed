//! What the sysop can do to the world, apart from running the night and validating it.

use serde_json::{Value, json};

use super::content::Characteristic;
use super::dice::Dice;
use super::night::season;
use super::rivals;
use super::rules::Play;
use super::rules::formulas::HIGHEST_CHARACTERISTIC;
use super::world::{CreatureId, Fate, HEIGHT, Item, Pos, WIDTH, World};
use crate::config::Config;

impl World {
    pub fn exists(&self) -> bool {
        self.calendar.season > 0
    }

    /// Day 1 of the first season, with its rivals. The same seed gives the same world.
    pub fn create(config: &Config, seed: u64) -> Self {
        let mut world = Self::default();
        world.calendar.seed = seed;
        let mut dice = Dice::seeded(seed);
        let mut play = Play::new(&mut world, config, &mut dice, &|_| false);
        season::begin(&mut play);
        rivals::match_rival_count(&mut play);
        world
    }
}

/// A figure that `wa-util player set` can change.
#[derive(Clone, Copy, Debug, PartialEq, strum::EnumString, strum::Display, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Field {
    Physique,
    Agility,
    Intellect,
    Hp,
    Fp,
    Ap,
    Xp,
    Renown,
    Protection,
    Marks,
    X,
    Y,
}

impl Field {
    fn is_of_the_map(self) -> bool {
        matches!(self, Self::Hp | Self::Fp | Self::Ap | Self::X | Self::Y)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Change {
    To(i32),
    By(i32),
}

/// Those that [`set`] could put back: a wizard who is off the map has none of the map's.
pub fn figures(world: &World, id: CreatureId) -> Vec<(Field, i32)> {
    let Some((body, wizard)) = world.creatures.get(&id).zip(world.wizards.get(&id)) else { return Vec::new() };
    let all = [
        (Field::Physique, body.physique),
        (Field::Agility, body.agility),
        (Field::Intellect, body.intellect),
        (Field::Hp, body.hp),
        (Field::Fp, body.fp),
        (Field::Ap, body.ap),
        (Field::Xp, wizard.xp),
        (Field::Renown, wizard.renown),
        (Field::Protection, wizard.protection),
        (Field::Marks, wizard.studies.marks),
        (Field::X, body.pos.x),
        (Field::Y, body.pos.y),
    ];
    all.into_iter().filter(|(field, _)| body.hp > 0 || !field.is_of_the_map()).collect()
}

/// Makes all of the changes and returns the new figures, or makes none and says why not.
pub fn set(
    world: &mut World,
    config: &Config,
    id: CreatureId,
    changes: &[(Field, Change)],
) -> Result<Vec<(Field, i32)>, String> {
    if changes.iter().any(|(field, _)| field.is_of_the_map()) {
        Play::new(world, config, &mut Dice::unpredictable(), &|_| false).discharge(id);
    }
    let (mut body, mut wizard) =
        world.creatures.get(&id).cloned().zip(world.wizards.get(&id).cloned()).ok_or("there is no such wizard")?;
    let (alive, start) = (body.hp > 0, body.pos);
    // Characteristics first, because they set the most that hp and fp can be.
    let mut changes = changes.to_vec();
    changes.sort_by_key(|&(field, _)| field as u8);
    let mut figures = Vec::new();
    for (field, change) in changes {
        if !alive && field.is_of_the_map() {
            return Err(format!("{} is not on the map until the next call, so has no {field}", wizard.name));
        }
        let (max_hp, max_fp) = (body.max_hp(), body.max_fp());
        let (figure, range) = match field {
            Field::Physique => (body.characteristic_mut(Characteristic::Physique), 1..=HIGHEST_CHARACTERISTIC),
            Field::Agility => (body.characteristic_mut(Characteristic::Agility), 1..=HIGHEST_CHARACTERISTIC),
            Field::Intellect => (body.characteristic_mut(Characteristic::Intellect), 1..=HIGHEST_CHARACTERISTIC),
            Field::Hp => (&mut body.hp, 1..=max_hp),
            Field::Fp => (&mut body.fp, 0..=max_fp),
            Field::Ap => (&mut body.ap, 0..=99_999),
            Field::Xp => (&mut wizard.xp, 0..=9_999_999),
            Field::Renown => (&mut wizard.renown, 0..=9_999_999),
            Field::Protection => (&mut wizard.protection, 0..=365),
            Field::Marks => (&mut wizard.studies.marks, 0..=9_999_999),
            Field::X => (&mut body.pos.x, 0..=WIDTH - 1),
            Field::Y => (&mut body.pos.y, 0..=HEIGHT - 1),
        };
        let value = match change {
            Change::To(value) => value,
            Change::By(amount) => figure.saturating_add(amount),
        };
        if !range.contains(&value) {
            return Err(format!("{field} would be {value}, but must be from {} to {}", range.start(), range.end()));
        }
        *figure = value;
        figures.push((field, value));
    }
    (body.hp, body.fp) = (body.hp.min(body.max_hp()), body.fp.min(body.max_fp()));
    let to = std::mem::replace(&mut body.pos, start);
    let is_free = |pos: Pos| {
        world.occupant(pos).is_none_or(|occupant| occupant == id) && body.footing(world.map.at(pos)).is_some()
    };
    if to != start && !is_free(to) {
        let what = if world.occupant(to).is_some() { "occupied" } else { world.map.at(to).name() };
        let free = world.nearest(to, is_free).unwrap_or(start);
        return Err(format!("x={} y={} is {what}; the nearest free square is x={} y={}", to.x, to.y, free.x, free.y));
    }
    world.creatures.insert(id, body);
    world.wizards.insert(id, wizard);
    if to != start {
        world.relocate(id, to);
    }
    Ok(figures)
}

/// Frees a wizard's place for good.
pub fn remove(world: &mut World, config: &Config, id: CreatureId) {
    Play::new(world, config, &mut Dice::unpredictable(), &|_| false).delete_wizard(id);
}

/// The world as `wa-util export` prints it. Every field is promised for good, and none says who a caller really is.
pub fn export(world: &World) -> Value {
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
