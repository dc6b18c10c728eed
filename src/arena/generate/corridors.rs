//! Joining the rooms: a spanning tree that no lock ever bars, and short cuts besides.

use super::rooms::Site;
use crate::arena::content::District;
use crate::arena::dice::Dice;
use crate::arena::world::{Map, Pos, Terrain};

const SHORT_CUT_PERCENT: i32 = 55;

pub fn join(map: &mut Map, sites: &[Site], dice: &mut Dice) {
    let adjoin = |&(one, other): &(usize, usize)| {
        let (one, other) = (sites[one].plot, sites[other].plot);
        one.column.abs_diff(other.column) + one.row.abs_diff(other.row) == 1
    };
    let mut links: Vec<_> =
        (0..sites.len()).flat_map(|other| (0..other).map(move |one| (one, other))).filter(adjoin).collect();
    dice.shuffle(&mut links);

    let mut groups: Vec<usize> = (0..sites.len()).collect();
    let mut doorways = Vec::new();
    for (one, other) in links {
        let (from, to) = (&sites[one], &sites[other]);
        let district = to.plot.district();
        let barrier = if (from.plot.district() == District::Crypt) != (district == District::Crypt) {
            if from.plot.row != to.plot.row {
                continue;
            }
            Some(Terrain::Gate)
        } else if groups[one] != groups[other] {
            let (kept, merged) = (groups[one], groups[other]);
            groups.iter_mut().filter(|group| **group == merged).for_each(|group| *group = kept);
            None
        } else if !dice.percent(SHORT_CUT_PERCENT) {
            continue;
        } else if dice.percent(district.locks) {
            Some(Terrain::LockedDoor)
        } else {
            dice.percent(district.secrets).then_some(Terrain::SecretDoor)
        };
        let corridor = corridor(map, from, to, dice);
        corridor.iter().for_each(|&pos| map.set(pos, Terrain::Floor));
        let Some((&start, &end)) = corridor.first().zip(corridor.last()) else { continue };
        match barrier {
            Some(Terrain::Gate) => {
                corridor
                    .iter()
                    .filter(|pos| pos.district() == District::Crypt)
                    .for_each(|&pos| map.set(pos, Terrain::Gate));
            }
            Some(door) => doorways.push((end, door)),
            None if dice.percent(district.doors) => {
                doorways.push((end, Terrain::Door));
                if corridor.len() > 3 {
                    doorways.push((start, Terrain::Door));
                }
            }
            None => {}
        }
    }
    for (pos, door) in doorways {
        let wall = |dx, dy| map.at(Pos::new(pos.x + dx, pos.y + dy)) == Terrain::Wall;
        if wall(-1, 0) && wall(1, 0) || wall(0, -1) && wall(0, 1) {
            map.set(pos, door);
        }
    }
}

/// From the east or south side of one room to the facing side of the next, bending once if it must.
fn corridor(map: &Map, from: &Site, to: &Site, dice: &mut Dice) -> Vec<Pos> {
    let eastward = from.plot.row == to.plot.row;
    // Swaps the axes of a southward corridor, so that one description serves for both.
    let turn = |pos: Pos| if eastward { pos } else { Pos::new(pos.y, pos.x) };
    let openings = |site: &Site, x: i32| -> Vec<i32> {
        let is_open = |&y: &i32| matches!(map.at(turn(Pos::new(x, y))), Terrain::Floor | Terrain::Water);
        (turn(site.first).y + 1..turn(site.last).y).filter(is_open).collect()
    };
    let (start, end) = (turn(from.last).x + 1, turn(to.first).x - 1);
    let (exits, entries) = (openings(from, start - 1), openings(to, end + 1));
    let level: Vec<i32> = exits.iter().copied().filter(|y| entries.contains(y)).collect();
    let bends = level.is_empty() || end - start >= 2 && dice.percent(50);
    let mut pick = |rows: &[i32]| dice.pick(rows).copied().unwrap_or(turn(from.plot.centre()).y);
    let exit = pick(if bends { &exits } else { &level });
    let entry = if bends { pick(&entries) } else { exit };
    let bend = (start + end) / 2;
    let across = (exit.min(entry)..=exit.max(entry)).filter(|&y| y != exit && y != entry).map(|y| Pos::new(bend, y));
    let (out, back) = ((start..=bend).map(|x| Pos::new(x, exit)), (bend..=end).map(|x| Pos::new(x, entry)));
    let mut squares: Vec<Pos> = out.chain(across).chain(back).map(turn).collect();
    squares.dedup();
    squares
}
