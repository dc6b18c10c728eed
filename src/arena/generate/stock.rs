//! Choosing monsters and objects to suit a place.

use super::rooms::Site;
use crate::arena::content::{Class, District, Habit, ItemKind, Rank, Species, Spread, Virtue};
use crate::arena::dice::Dice;
use crate::arena::world::{Creature, CreatureId, Item, Plot, Pos, Terrain, World};

/// No more are generated or summoned beyond this, whatever MONSTERPROB says.
pub const MAX_CREATURES: usize = 1500;
/// Far enough that a room is made up to strength before anyone can see into it.
const APPROACH: i32 = 14;
const RANKED_PACK_PERCENT: i32 = 60;

pub(super) fn new_room(world: &mut World, site: &Site, dice: &mut Dice) {
    let district = site.plot.district();
    let guard = site.landmark.and_then(|landmark| Some((landmark.guardian?, landmark.prize?, site.post?)));
    if let Some((guardian, prize, post)) = guard {
        let pack = vec![world.new_item(prize)];
        world.add_creature(Creature { pack, ..Creature::monster(guardian, post) });
    }
    for &pos in &site.treasures {
        let gear = ItemKind::all().filter(|kind| kind.class.is_gear() && kind.district.depth() <= district.depth() + 1);
        let treasure = dice.pick_weighted(gear, |kind| kind.frequency * depth_bias(kind));
        let treasure = treasure.map(|kind| enchanted(world.new_item(kind), district, dice));
        world.put_down(pos, treasure);
    }
    for pos in vacancies(world, site.plot, dice).into_iter().take(district.objects) {
        let item = object(world, district, dice);
        world.put_down(pos, item);
    }
    if site.landmark.is_none() {
        populate(world, site.plot, dice);
    }
}

/// Extermination and other wizards thin out a room, so it is made up to strength for each wizard who first comes near,
/// as long as nobody is there to see it.
pub fn approach(world: &mut World, wizard: CreatureId, pos: Pos, dice: &mut Dice) {
    for index in 0..world.rooms.len() {
        let room = &world.rooms[index];
        let (plot, centre) = (room.plot, room.plot.centre());
        let is_near = centre.distance(pos) <= APPROACH && world.is_same_side_of_gates(pos, centre);
        if is_near && room.landmark.is_none() && !room.approached_by.contains(&wizard) {
            world.rooms[index].approached_by.push(wizard);
            if world.living_wizards().all(|(_, other)| other.pos.distance(centre) > Plot::SIDE) {
                populate(world, plot, dice);
            }
        }
    }
}

fn populate(world: &mut World, plot: Plot, dice: &mut Dice) {
    let present = plot.squares().filter(|&pos| world.occupant(pos).is_some()).count();
    for pos in vacancies(world, plot, dice).into_iter().take(plot.district().inhabitants.saturating_sub(present)) {
        let Some(species) = spawn_monster(world, pos, dice).filter(|species| species.has(Habit::Pack)) else {
            continue;
        };
        let has_rank = plot.district() > District::Cellars && dice.percent(RANKED_PACK_PERCENT);
        if let Some(first) = world.occupant(pos).filter(|_| has_rank) {
            let rank = dice.pick(&[Rank::Leader, Rank::ShieldBearer, Rank::Healer]).copied();
            world.alter(first, |body| body.rank = rank);
        }
        let companions: Vec<Pos> = pos.neighbours().into_iter().filter(|&beside| is_vacant(world, beside)).collect();
        for &beside in companions.iter().take(dice.roll(Spread(1, 2)) as usize) {
            world.add_creature(Creature::monster(species, beside));
        }
    }
}

fn vacancies(world: &World, plot: Plot, dice: &mut Dice) -> Vec<Pos> {
    let mut squares: Vec<Pos> = plot.squares().filter(|&pos| is_vacant(world, pos)).collect();
    dice.shuffle(&mut squares);
    squares
}

/// Empty, and of a terrain where things may be generated.
pub fn is_vacant(world: &World, pos: Pos) -> bool {
    matches!(world.map.at(pos), Terrain::Floor | Terrain::Bones | Terrain::Rubble | Terrain::Water)
        && world.occupant(pos).is_none()
        && !world.piles.contains_key(&pos)
}

pub fn spawn_monster(world: &mut World, pos: Pos, dice: &mut Dice) -> Option<Species> {
    if world.creatures.len() >= MAX_CREATURES || world.occupant(pos).is_some() {
        return None;
    }
    let district = if dice.percent(15) { pos.district().outer() } else { pos.district() };
    let at_home = |species: &Species| {
        species.district == district && Creature::monster(*species, pos).footing(world.map.at(pos)).is_some()
    };
    let species = dice.pick_weighted(Species::all().filter(at_home), |species| species.frequency)?;
    world.add_creature(Creature::monster(species, pos));
    Some(species)
}

/// Gear from further out grows rarer further in; supplies do not.
pub fn object(world: &mut World, district: District, dice: &mut Dice) -> Option<Item> {
    let weight = |kind: &ItemKind| match district.depth() - kind.district.depth() {
        ..0 => 0,
        2.. if kind.class.is_gear() => kind.frequency / 3,
        _ => kind.frequency,
    };
    dice.pick_weighted(ItemKind::all(), weight).map(|kind| world.new_item(kind))
}

/// An object of a class, fit to be a prize in a district: gear is of the better kinds, and may be enchanted.
pub fn prize(world: &mut World, class: Class, district: District, dice: &mut Dice) -> Option<Item> {
    let kinds = ItemKind::all().filter(|kind| kind.class == class && kind.district.depth() <= district.depth() + 1);
    let weight = |kind: &ItemKind| kind.frequency * if class.is_gear() { depth_bias(kind) } else { 1 };
    let item = dice.pick_weighted(kinds, weight).map(|kind| world.new_item(kind))?;
    Some(if class.is_gear() && dice.percent(50) { enchanted(item, district, dice) } else { item })
}

/// How much likelier a piece of gear is as a treasure or a prize, for coming from further in.
fn depth_bias(kind: &ItemKind) -> u32 {
    (1 + kind.district.depth() as u32).pow(2)
}

pub fn enchanted(item: Item, district: District, dice: &mut Dice) -> Item {
    let virtues: &[Virtue] = match item.kind.class {
        Class::Weapon => &[Virtue::Flame, Virtue::Leeching],
        Class::Shield | Class::Armour => &[Virtue::Thorns, Virtue::Vigour],
        _ => &[],
    };
    let virtue = dice.pick(virtues).copied().filter(|_| dice.percent(40));
    Item { plus: dice.roll(Spread(1, 1 + district.depth() / 3)), virtue, ..item }
}
