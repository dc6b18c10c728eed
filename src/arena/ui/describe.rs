//! Things in words: for Look, for the pack, and for the whole of plain mode.

use strum::IntoEnumIterator;

use super::session::Session;
use crate::arena::content::{Class, Virtue};
use crate::arena::rules::formulas::{self, BLOW_AP};
use crate::arena::rules::threat::{Reach, reactions_left};
use crate::arena::tiles;
use crate::arena::world::{Creature, CreatureId, Dir, Form, Item, Pos, Terrain, capitalised, indefinite};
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
    let (kind, plus) = (item.kind, item.plus);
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
        super::spells::use_in_words(kind),
        (kind.is_usable() && item.uses_left() > 1).then(|| format!("{} uses", item.uses_left())),
    ];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    [(!facts.is_empty()).then(|| capitalised(&facts) + "."), kind.about.clone()]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

fn terrain_note(terrain: Terrain) -> &'static str {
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

impl Session<'_> {
    /// Another's decoy passes for its wizard in every way.
    pub fn apparent<'b>(&'b self, body: &'b Creature) -> &'b Creature {
        match body.form {
            Form::Decoy(wizard) if wizard != self.me => self.world().living(wizard).unwrap_or(body),
            _ => body,
        }
    }

    pub fn short_name(&self, id: CreatureId, body: &Creature) -> String {
        match body.form {
            Form::Monster(species) if body.master() == Some(self.me) => format!("your {}", species.name),
            Form::Monster(species) => species.name.clone(),
            Form::Decoy(wizard) if wizard == self.me => "your decoy".into(),
            Form::Decoy(wizard) => self.world().wizard_name(wizard).into(),
            Form::Wizard => self.world().wizard_name(id).into(),
        }
    }

    pub fn noticed_at(&self, pos: Pos) -> Option<(CreatureId, &Creature)> {
        self.noticed().into_iter().find(|(_, other)| other.pos == pos)
    }

    /// All that Look has to say of a square.
    pub fn describe_square(&self, pos: Pos) -> Text {
        let world = self.world();
        if let Some((id, other)) = self.noticed_at(pos) {
            return self.describe_creature(id, other);
        }
        if !self.known.contains(pos) {
            return "You have not seen what is there.".into();
        }
        let terrain = world.map.at(pos);
        let mut lines = vec![
            Text::from((Colour::White, format!("{}. ", capitalised(terrain.name())))).plain(terrain_note(terrain)),
        ];
        lines.extend(
            self.visible_hazard(pos)
                .map(|spell| Text::from((Colour::HiRed, format!("{}: ", spell.name))).plain(&spell.about)),
        );
        for thing in world.pile(pos).iter().filter(|_| self.lit.contains(pos)) {
            lines.push(Text::from((Colour::Yellow, format!("{}. ", capitalised(&thing.name())))).plain(item(thing)));
        }
        lines.into_iter().collect()
    }

    fn describe_creature(&self, id: CreatureId, real: &Creature) -> Text {
        let (world, me, other) = (self.world(), &self.body, self.apparent(real));
        let conditions: String = other.statuses.iter().map(|effect| format!(", {}", effect.condition)).collect();
        let title = Text::from((Colour::White, capitalised(&self.short_name(id, real)))).plain(format!(
            ", {}/{} HP{conditions}. ",
            other.hp,
            other.max_hp()
        ));
        let wizard = world.patron(id).filter(|_| other.is_wizard()).and_then(|id| Some((id, world.wizards.get(&id)?)));
        let about = match wizard {
            Some((id, wizard)) => {
                let kind = wizard
                    .temperament()
                    .map_or("A wizard".into(), |temperament| format!("A rival {}", temperament.key));
                let house = world.house_of(id).map(|(_, house)| format!(" of {}", house.name)).unwrap_or_default();
                format!("{kind}{house}, with {} renown.", wizard.renown)
            }
            None => other.species().map(|species| species.about.clone()).unwrap_or_default(),
        };
        if world.are_allies(self.me, id) {
            return title.plain(about).with(Colour::HiGreen, "\nOn your side.");
        }
        let is_away = |&(id, _): &(CreatureId, _)| !self.online().unwrap_or_default().contains(&id);
        let dodging = wizard.filter(is_away).map_or(0, |(_, wizard)| formulas::dodging(other, wizard.orders));
        let odds = format!(
            "You hit {}% for {}, and are hit {}% for {}.",
            formulas::hit_chance(me, other, -dodging),
            formulas::damage(me, other),
            formulas::hit_chance(other, me, 0),
            formulas::damage(other, me),
        );
        let attacks =
            Reach::of(world, self.call.config(), real, self.me).map_or(0, |reach| reach.attacks_at(world, me.pos));
        let (answers, tonight) = match (wizard, attacks) {
            (Some((id, _)), _) => (
                String::new(),
                (Colour::Cyan, world.may_harm(self.me, id).err().map(|why| why.to_string()).unwrap_or_default()),
            ),
            (None, 0) => (
                format!(" Hits back {} more today.", reactions_left(other)),
                (Colour::Green, "It cannot reach you here tonight.".into()),
            ),
            (None, _) => (
                format!(" Hits back {} more today.", reactions_left(other)),
                (Colour::HiRed, format!("It can reach you tonight, for up to {attacks} attacks.")),
            ),
        };
        let figures = title.plain(about).plain("\n").with(Colour::Yellow, odds).plain(answers).plain("\n");
        figures.append(self.verdict(other)).plain(" ").with(tonight.0, tonight.1)
    }

    /// How a fight to the finish would go, blow for blow or with the wizard's best spell.
    pub fn verdict(&self, foe: &Creature) -> Text {
        let me = &self.body;
        let spells = self.wizard.spells.iter().filter(|(spell, _)| spell.wounds());
        let per_turn = spells.map(|(&spell, &proficiency)| {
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

    pub fn figures_in_words(&self) -> String {
        let body = &self.body;
        format!("AP {}. HP {} of {}. FP {}.", body.ap, body.hp, body.max_hp(), body.fp)
    }

    /// "Ghoul, wounded, 2 north 1 west. Door 1 south." At most `each` of any sort of thing, nearest first.
    pub fn surroundings(&self, each: usize) -> String {
        let (world, here) = (self.world(), self.body.pos);
        let mut squares: Vec<Pos> = here.around(8).filter(|&pos| self.sight.contains(pos)).collect();
        squares.sort_by_key(|pos| pos.distance_squared(here));
        let placed = |name: &str, pos: Pos| format!("{} {}.", capitalised(name), self.bearing(pos));
        let creatures = self.noticed().into_iter().take(2 * each).map(|(id, other)| {
            let state = health(self.apparent(other)).map(|state| format!(" {state},")).unwrap_or_default();
            placed(&format!("{},{state}", self.short_name(id, other)), other.pos)
        });
        let things = squares
            .iter()
            .filter_map(|&pos| Some((tiles::top(world.pile(pos)).filter(|item| item.remains.is_none())?, pos)));
        let hazards = squares.iter().filter_map(|&pos| Some(placed(&self.visible_hazard(pos)?.name, pos)));
        let features = Terrain::iter().filter(|&terrain| !terrain_note(terrain).is_empty()).flat_map(|terrain| {
            let is_door = terrain.is_shut_door() || terrain == Terrain::OpenDoor;
            let wanted = if is_door { each } else { usize::from(each > 2 || world.map.at(here) == terrain) };
            squares
                .iter()
                .filter(move |&&pos| world.map.at(pos) == terrain)
                .take(wanted)
                .map(move |&pos| placed(terrain.name(), pos))
        });
        let things = things.take(each).map(|(item, pos)| placed(&item.name(), pos));
        creatures
            .chain(things)
            .chain(hazards.take(each))
            .chain(features)
            .chain([self.open_ways()])
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// How far one could walk in each of the four main directions, and in a diagonal that neither beside it opens.
    fn open_ways(&self) -> String {
        let here = self.body.pos;
        let is_open = |pos: &Pos| self.sight.contains(*pos) && self.world().map.at(*pos).is_walkable();
        let run =
            |dir: Dir| std::iter::successors(Some(here + dir), |&pos| Some(pos + dir)).take_while(is_open).count();
        let is_implied = |dir: Dir| {
            let (dx, dy) = dir.offset();
            dx != 0 && dy != 0 && (is_open(&Pos::new(here.x + dx, here.y)) || is_open(&Pos::new(here.x, here.y + dy)))
        };
        let ways: Vec<String> = Dir::iter()
            .filter(|&dir| run(dir) > 0 && !is_implied(dir))
            .map(|dir| format!("{} {}", direction(dir), run(dir)))
            .collect();
        if ways.is_empty() { "No open way.".into() } else { format!("Open: {}.", ways.join(", ")) }
    }

    pub fn things_underfoot(&self) -> Option<String> {
        let names: Vec<String> = self
            .world()
            .pile(self.body.pos)
            .iter()
            .filter(|item| item.remains.is_none())
            .map(|item| indefinite(&item.name()))
            .collect();
        (!names.is_empty()).then(|| format!("Here: {}.", names.join(", ")))
    }
}
