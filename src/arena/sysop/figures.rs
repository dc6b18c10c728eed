//! A wizard's figures, as `wa-util player set` reads and changes them.

use crate::arena::dice::Dice;
use crate::arena::rules::Play;
use crate::arena::rules::formulas::HIGHEST_CHARACTERISTIC;
use crate::arena::world::{CreatureId, HEIGHT, Pos, WIDTH, World};
use crate::config::Config;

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
pub fn of(world: &World, id: CreatureId) -> Vec<(Field, i32)> {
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
            Field::Physique => (&mut body.physique, 1..=HIGHEST_CHARACTERISTIC),
            Field::Agility => (&mut body.agility, 1..=HIGHEST_CHARACTERISTIC),
            Field::Intellect => (&mut body.intellect, 1..=HIGHEST_CHARACTERISTIC),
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
