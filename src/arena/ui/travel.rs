//! Walking to a place without a key for every step.

use super::popup::Row;
use super::session::Session;
use crate::arena::rules::{Command, movement};
use crate::arena::tiles;
use crate::arena::world::{Creature, CreatureId, Flood, Item, Plot, Pos, Terrain, capitalised};
use crate::door::Stop;
use crate::term::{Colour, Text};

const LONGEST_WALK: i32 = 400;
const MOST_PLACES: usize = 17;
/// A walk that cannot be finished today pauses with this many AP left.
const BEDTIME_AP: i32 = 4;
/// For places that come and go. The usual ones have keys of their own.
const SPARE_KEYS: &str = "123456789ghijklmnp";

/// Its key, its name and where it is.
type Place = (char, String, Pos);

impl Session<'_> {
    /// A key, or the AP to force a way, is for the player to spend and not the route.
    pub fn ways(&self) -> Flood {
        movement::known_ways(self.world(), self.me, (&self.sight, &self.known), LONGEST_WALK, 2)
    }

    /// The square itself if it can be stood on, else the nearest beside it.
    fn arrival(&self, ways: &Flood, goal: Pos) -> Option<Pos> {
        let is_free = |pos: &Pos| ways.cost(*pos).is_some() && self.noticed_at(*pos).is_none();
        goal.around(1).filter(is_free).min_by_key(|&pos| (pos != goal, ways.cost(pos)))
    }

    fn usual_places(&self, ways: &Flood) -> Vec<Place> {
        let world = self.world();
        let nearest = |suits: &dyn Fn(Pos) -> bool| {
            ways.squares.iter().copied().find(|&pos| suits(pos) && world.occupant(pos).is_none())
        };
        let is_frontier = |pos: Pos| pos.neighbours().iter().any(|&beside| !self.known.contains(beside));
        let frontier = ways.squares.iter().copied().skip(1).filter(|&pos| is_frontier(pos));
        let is_mine = |item: &Item| item.remains.as_ref().is_some_and(|remains| remains.of == self.wizard.name);
        let sanctuary =
            nearest(&|pos| world.map.at(pos) == Terrain::Sanctuary).filter(|_| !world.is_sheltered(&self.body));
        let places = [
            ('r', "Resume the last walk", self.unfinished_walk),
            ('u', "Unexplored ground", nearest(&is_frontier)),
            ('e', "East, further in", frontier.min_by_key(|&pos| ways.cost(pos).unwrap_or(0) - 3 * pos.x)),
            ('o', "Out of reach tonight", self.nearest_safe_square().map(|(pos, _)| pos)),
            ('s', "Sanctuary", sanctuary),
            (
                'f',
                "Fountain",
                nearest(&|pos| pos.neighbours().iter().any(|&beside| world.map.at(beside) == Terrain::Fountain)),
            ),
            ('d', "Library desk", nearest(&|pos| world.map.at(pos) == Terrain::Desk)),
            ('c', "Your corpse", world.piles.iter().find(|(_, pile)| pile.iter().any(is_mine)).map(|(&pos, _)| pos)),
            ('t', "The Staff", world.staff_in_play()),
        ];
        places.into_iter().filter_map(|(key, name, pos)| Some((key, name.to_owned(), pos?))).collect()
    }

    /// Monsters and things in view, and landmarks.
    fn passing_places(&self, ways: &Flood) -> Vec<Place> {
        let world = self.world();
        let monsters = self.noticed().into_iter().filter(|(_, other)| other.is_wild()).take(3);
        let monsters = monsters.map(|(id, other)| (self.short_name(id, other), other.pos));
        let in_view = ways.squares.iter().skip(1).filter(|&&pos| self.lit.contains(pos));
        let things = in_view
            .filter_map(|&pos| Some((tiles::top(world.pile(pos)).filter(|item| item.remains.is_none())?.name(), pos)));
        let landmarks = world.rooms.iter().filter(|room| room.plot != Plot::of(self.body.pos)).filter_map(|room| {
            let name = room.landmark?.name.clone();
            Some((name, *ways.squares.iter().find(|pos| pos.distance(room.plot.centre()) <= 3)?))
        });
        let places = monsters.chain(things.take(4)).chain(landmarks);
        SPARE_KEYS.chars().zip(places).map(|(key, (name, pos))| (key, capitalised(&name), pos)).collect()
    }

    fn moves_freely(&self) -> bool {
        movement::moves_freely(&self.body, self.call.config())
    }

    pub fn travel(&mut self) -> Result<(), Stop> {
        let ways = self.ways();
        let row = |(key, name, pos): Place| {
            let cost = ways.cost(self.arrival(&ways, pos)?).filter(|&cost| cost > 0)?;
            let (colour, price) = match self.moves_freely() {
                true => (Colour::Green, format!("{cost:>3} steps")),
                false if cost <= self.body.ap => (Colour::Green, format!("{cost:>3} AP")),
                false => (Colour::Brown, format!("{cost:>3} AP, not today")),
            };
            let detail = format!(
                "It lies {}. You stop if anything new comes into sight.\nMonsters beside you strike as you leave.",
                self.bearing(pos)
            );
            Some(Row::new(key, pos, Text::from(format!("{name:<26}")).with(colour, price), detail))
        };
        let places = self.usual_places(&ways).into_iter().chain(self.passing_places(&ways));
        let rows: Vec<Row<Pos>> = places.filter_map(row).take(MOST_PLACES).collect();
        if rows.is_empty() || !self.is_alive() {
            self.refuse("You know of nowhere to walk to.");
            return Ok(());
        }
        self.pick("Walk to", rows)?.map_or(Ok(()), |pos| self.walk_to(pos))
    }

    /// Those in sight who could do this wizard harm.
    fn strangers(&self) -> Vec<(CreatureId, &Creature)> {
        let world = self.world();
        let mut strangers = self.noticed();
        strangers
            .retain(|&(id, other)| other.is_wild() || !world.are_allies(self.me, id) && self.wizard.protection == 0);
        strangers
    }

    pub fn walk_to(&mut self, goal: Pos) -> Result<(), Stop> {
        let (from, ap) = (self.body.pos, self.body.ap);
        let familiar: Vec<CreatureId> = self.strangers().into_iter().map(|(id, _)| id).collect();
        self.unfinished_walk = Some(goal);
        for _ in 0..LONGEST_WALK {
            let ways = self.ways();
            let Some(arrival) = self.arrival(&ways, goal) else {
                self.refuse("You know no way there.");
                break;
            };
            let Some(&next) = ways.path(arrival).first() else {
                self.unfinished_walk = None;
                break;
            };
            let to_go = ways.cost(arrival).unwrap_or(0);
            if !self.moves_freely() && to_go > self.body.ap && self.body.ap <= BEDTIME_AP && ap > BEDTIME_AP {
                self.note((
                    Colour::White,
                    format!("You stop with {} AP in hand, to choose a bed. It is {to_go} AP further.", self.body.ap),
                ));
                break;
            }
            if !self.stride(next, &familiar)? {
                break;
            }
        }
        self.notice_arrival(from);
        Ok(())
    }

    /// One step. Returns false for a refusal, a grave wound, a new district, a stranger in sight or a key.
    fn stride(&mut self, next: Pos, familiar: &[CreatureId]) -> Result<bool, Stop> {
        let (Some(dir), hp) = (self.body.pos.towards(next), self.body.hp) else { return Ok(false) };
        let must_slip = self
            .world()
            .creature_at(next)
            .is_some_and(|(_, other)| !other.is_wild() && other.master() != Some(self.me));
        if !self.perform(if must_slip { Command::Slip(dir) } else { Command::Step(dir) })? {
            return Ok(false);
        }
        if let Some((id, other)) = self.strangers().into_iter().find(|(id, _)| !familiar.contains(id)) {
            let sighting = Text::from((Colour::White, format!("You stop: {} in sight. ", self.short_name(id, other))));
            self.note(sighting.append(if other.is_wild() { self.verdict(other) } else { Text::default() }));
            return Ok(false);
        }
        if self.animates() {
            self.show(&Default::default());
        }
        let uninterrupted = self.hold(if self.animates() { 45 } else { 0 })?;
        self.forget_typed_ahead();
        let gravely_hurt = self.body.hp < hp && self.body.health_percent() < 25;
        Ok(uninterrupted && !gravely_hurt && self.body.pos.district() <= self.deepest)
    }
}
