//! Walking to a place without a key for every step.

use super::popup::{Row, hotkey};
use super::session::Session;
use crate::arena::rules::Command;
use crate::arena::rules::movement::{SLIP_AP, passage};
use crate::arena::world::{Area, CreatureId, Flood, Item, Plot, Pos, Terrain, capitalised};
use crate::door::Stop;
use crate::term::{Colour, Text};

const LONGEST_WALK: i32 = 400;
const MOST_PLACES: usize = 17;

impl Session<'_> {
    /// The ways over known ground, round monsters and known traps, and past wizards.
    pub fn ways(&self) -> Flood {
        let (mut monsters, mut others) = (Area::default(), Area::default());
        for (_, other) in self.noticed() {
            if other.is_wild() { &mut monsters } else { &mut others }.insert(other.pos);
        }
        Flood::new(self.body.pos, LONGEST_WALK, |pos| {
            let cost = (self.known.contains(pos) && !monsters.contains(pos))
                .then(|| passage(self.world(), &self.body, pos))??;
            // A key or 6 AP is for the player to spend, not the route.
            let is_plain_going = cost <= 2 && self.world().map.at(pos) != Terrain::LockedDoor;
            is_plain_going.then(|| cost + if others.contains(pos) { SLIP_AP - 2 } else { 0 })
        })
    }

    /// The square itself if it can be stood on, else the nearest beside it.
    fn arrival(&self, ways: &Flood, goal: Pos) -> Option<Pos> {
        let is_free = |pos: &Pos| {
            ways.cost(*pos).is_some()
                && self.world().occupant(*pos).is_none_or(|id| id == self.me || self.noticed_at(*pos).is_none())
        };
        goal.around(1).filter(is_free).min_by_key(|&pos| (pos != goal, ways.cost(pos)))
    }

    fn places(&self, ways: &Flood) -> Vec<(String, Pos)> {
        let world = self.world();
        let nearest = |suits: &dyn Fn(Pos) -> bool| {
            ways.squares.iter().copied().find(|&pos| suits(pos) && world.occupant(pos).is_none())
        };
        let is_frontier = |pos: Pos| pos.neighbours().iter().any(|&beside| !self.known.contains(beside));
        let inward = ways
            .squares
            .iter()
            .copied()
            .skip(1)
            .filter(|&pos| is_frontier(pos))
            .min_by_key(|&pos| ways.cost(pos).unwrap_or(0) - 3 * pos.x);
        let beside =
            |terrain: Terrain| move |pos: Pos| pos.neighbours().iter().any(|&beside| world.map.at(beside) == terrain);
        let is_mine = |item: &Item| item.remains.as_ref().is_some_and(|remains| remains.of == self.wizard.name);
        let mut places: Vec<(String, Option<Pos>)> = vec![
            ("Unexplored ground".into(), nearest(&is_frontier)),
            ("Further in".into(), inward),
            ("Out of reach tonight".into(), self.nearest_safe_square().map(|(pos, _)| pos)),
            ("The Staff".into(), world.staff_in_play()),
            ("Your corpse".into(), world.piles.iter().find(|(_, pile)| pile.iter().any(is_mine)).map(|(&pos, _)| pos)),
        ];
        let monsters = self.noticed().into_iter().filter(|(_, other)| other.is_wild()).take(3);
        places.extend(monsters.map(|(id, other)| (capitalised(&self.short_name(id, other)), Some(other.pos))));
        let things = ways
            .squares
            .iter()
            .filter(|&&pos| self.lit.contains(pos))
            .filter_map(|&pos| Some((crate::arena::tiles::top(world.pile(pos))?, pos)));
        places.extend(
            things
                .filter(|(item, _)| item.remains.is_none())
                .take(4)
                .map(|(item, pos)| (capitalised(&item.name()), Some(pos))),
        );
        places.push((
            "Sanctuary".into(),
            nearest(&|pos| world.map.at(pos) == Terrain::Sanctuary).filter(|_| !world.is_sheltered(&self.body)),
        ));
        places.push(("Fountain".into(), nearest(&beside(Terrain::Fountain))));
        places.push(("Library desk".into(), nearest(&|pos| world.map.at(pos) == Terrain::Desk)));
        for (plot, landmark) in world
            .rooms
            .iter()
            .filter_map(|room| Some((room.plot, room.landmark?)))
            .filter(|&(plot, _)| plot != Plot::of(self.body.pos))
        {
            places.push((
                landmark.name.clone(),
                nearest(&|pos| Plot::of(pos) == plot && pos.distance(plot.centre()) <= 3),
            ));
        }
        places.into_iter().filter_map(|(name, pos)| Some((name, pos.filter(|&pos| pos != self.body.pos)?))).collect()
    }

    pub fn travel(&mut self) -> Result<(), Stop> {
        let ways = self.ways();
        let reachable = self
            .places(&ways)
            .into_iter()
            .filter_map(|(name, pos)| Some((name, pos, ways.cost(self.arrival(&ways, pos)?)?)));
        let row = |(index, (name, pos, cost)): (usize, (String, Pos, i32))| {
            let (colour, unit) = match self.call.config().free_move && !self.body.bears_staff() {
                true => (Colour::Green, "steps"),
                false => (if cost <= self.body.ap { Colour::Green } else { Colour::Brown }, "AP"),
            };
            let label = Text::from(format!("{name:<26}")).with(colour, format!("{cost:>3} {unit}"));
            Some(Row::new(
                hotkey(index)?,
                pos,
                label,
                format!("It lies {}. You stop if anything new comes into sight.", self.bearing(pos)),
            ))
        };
        let rows: Vec<Row<Pos>> = reachable.take(MOST_PLACES).enumerate().map_while(row).collect();
        if rows.is_empty() || !self.is_alive() {
            self.refuse("You know of nowhere to walk to.");
            return Ok(());
        }
        self.pick("Walk to", rows)?.map_or(Ok(()), |pos| self.walk_to(pos))
    }

    /// Stops for a new creature, a deeper district, a wound, a refusal or a key.
    pub fn walk_to(&mut self, goal: Pos) -> Result<(), Stop> {
        let strangers = |session: &Self| -> Vec<CreatureId> {
            session
                .noticed()
                .into_iter()
                .filter(|&(id, _)| !session.world().are_allies(session.me, id))
                .map(|(id, _)| id)
                .collect()
        };
        let (familiar, hp, from) = (strangers(self), self.body.hp, self.body.pos);
        for _ in 0..LONGEST_WALK {
            let ways = self.ways();
            let Some(path) = self.arrival(&ways, goal).map(|arrival| ways.path(arrival)) else {
                self.refuse("You know no way there.");
                return Ok(());
            };
            let Some((next, dir)) = path.first().and_then(|&next| Some((next, self.body.pos.towards(next)?))) else {
                break;
            };
            let must_slip = self
                .world()
                .creature_at(next)
                .is_some_and(|(_, other)| !other.is_wild() && other.master() != Some(self.me));
            if !self.perform(if must_slip { Command::Slip(dir) } else { Command::Step(dir) })?
                || self.body.hp < hp
                || self.body.pos.district() > from.district()
            {
                break;
            }
            if let Some((id, other)) = strangers(self)
                .into_iter()
                .find(|id| !familiar.contains(id))
                .and_then(|id| Some((id, self.world().living(id)?)))
            {
                let sighting =
                    Text::from((Colour::White, format!("You stop: {} in sight. ", self.short_name(id, other))));
                self.note(sighting.append(if other.is_wild() { self.verdict(other) } else { Text::default() }));
                break;
            }
            if self.animates() {
                self.show(&Default::default());
            }
            if !self.hold(if self.animates() { 45 } else { 0 })? {
                self.forget_typed_ahead();
                break;
            }
        }
        self.notice_arrival(from);
        Ok(())
    }
}
