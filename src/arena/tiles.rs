//! How each thing looks on a map: two characters and their colours. No two things differ by colour alone.

use super::content::{Class, HazardKind, Rank, Spell};
use super::world::{Form, Item, Pos, Terrain, World};
use crate::term::{Colour, Style, Text};

#[derive(Clone, Copy, PartialEq)]
pub struct Tile {
    pub marks: [char; 2],
    pub style: Style,
}

impl Tile {
    pub fn new(marks: &str, style: impl Into<Style>) -> Self {
        let mut marks = marks.chars();
        Self { marks: [(); 2].map(|()| marks.next().unwrap_or(' ')), style: style.into() }
    }
}

impl From<Tile> for Text {
    fn from(tile: Tile) -> Self {
        (tile.style, String::from_iter(tile.marks)).into()
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Light {
    Remembered,
    Faint,
    Full,
}

pub fn terrain(terrain: Terrain, pos: Pos, light: Light) -> Tile {
    let district = pos.district();
    // A fixed grain, so that stone and water have texture that does not flicker.
    let grain = ((pos.x * 7 + pos.y * 13 + pos.x * pos.y).unsigned_abs() % 5) as usize;
    let (marks, ink, paper) = match terrain {
        Terrain::Wall | Terrain::SecretDoor | Terrain::Void => {
            let stone = match light {
                Light::Full => ["▓▓", "▓▓", "█▓", "▓▓", "▓▒"],
                Light::Faint => ["▒▒", "▒▒", "▒▒", "▒░", "▒▒"],
                Light::Remembered => return Tile::new("▒▒", Colour::Gray),
            };
            return Tile::new(stone[grain], district.wall);
        }
        Terrain::Floor => ("· ", district.ground, Colour::Black),
        Terrain::Door => ("++", Colour::Yellow, Colour::Brown),
        Terrain::OpenDoor => ("/ ", Colour::Yellow, Colour::Black),
        Terrain::LockedDoor => ("+¬", Colour::Yellow, Colour::Red),
        Terrain::SealedDoor => ("╬╬", Colour::White, Colour::Magenta),
        Terrain::Gate => ("╫╫", Colour::HiMagenta, Colour::Black),
        Terrain::RaisedWall => ("██", Colour::Dingy, Colour::Black),
        Terrain::Water => (["≈≈", "≈~", "~≈", "≈≈", "~~"][grain], Colour::HiBlue, Colour::Blue),
        Terrain::Ice => ("--", Colour::White, Colour::Cyan),
        Terrain::Chasm => ("::", Colour::HiBlue, Colour::Black),
        Terrain::Rubble => (",∙", Colour::Dingy, Colour::Black),
        Terrain::Bones => (["; ", "·;", "; ", ";,", "; "][grain], Colour::Dingy, Colour::Black),
        Terrain::Sanctuary => ("° ", Colour::HiCyan, Colour::Blue),
        Terrain::Shelf => (["║│", "│║", "║║", "║│", "│║"][grain], Colour::Black, Colour::Brown),
        Terrain::Desk => ("╥╥", Colour::Brown, Colour::Black),
        Terrain::Fountain => ("{}", Colour::White, Colour::Blue),
        Terrain::Brazier => ("Ω ", Colour::HiRed, Colour::Black),
        Terrain::Pillar => ("▐▌", district.bright, Colour::Black),
        Terrain::Cask => ("()", Colour::Brown, Colour::Black),
        Terrain::Crate => ("[]", Colour::Brown, Colour::Black),
        Terrain::Oil => ("░░", Colour::Brown, Colour::Black),
        Terrain::Tomb => ("═╪", Colour::Black, Colour::Dingy),
    };
    match (light, terrain) {
        (Light::Remembered, Terrain::Sanctuary | Terrain::Fountain) => Tile::new(marks, Colour::Blue),
        (Light::Remembered, Terrain::Door | Terrain::LockedDoor | Terrain::SealedDoor) => {
            Tile::new(marks, Colour::Brown)
        }
        (Light::Remembered, _) => Tile::new(marks, Colour::Gray),
        _ => Tile::new(marks, Style::new(ink, paper)),
    }
}

pub fn item(item: &Item) -> Tile {
    let (mark, ink) = match item.kind.class {
        Class::Weapon => (')', Colour::White),
        Class::Shield => ('0', Colour::White),
        Class::Armour => ('π', Colour::White),
        Class::Potion => ('¡', Colour::HiMagenta),
        Class::Scroll => ('?', Colour::HiCyan),
        Class::Wand => ('⌠', Colour::HiGreen),
        Class::Tome => ('≡', Colour::HiCyan),
        Class::Key => ('⌐', Colour::Yellow),
        Class::Corpse => ('%', Colour::Red),
    };
    match item {
        _ if item.is_staff() => Tile::new("Φ*", Style::new(Colour::Yellow, Colour::Magenta)),
        _ if item.is_interesting() => Tile { marks: [mark, '*'], style: Colour::Yellow.into() },
        _ => Tile { marks: [mark, ' '], style: ink.into() },
    }
}

/// The thing in a pile that is most worth showing.
pub fn top(pile: &[Item]) -> Option<&Item> {
    pile.iter().min_by_key(|item| (!item.is_staff(), !item.is_interesting(), item.kind.class))
}

pub fn hazard(spell: Spell) -> Tile {
    match spell.hazard() {
        Some(HazardKind::Flames) => Tile::new("∩∩", Style::new(Colour::Yellow, Colour::Red)),
        Some(HazardKind::Ember) => Tile::new("*!", Colour::HiRed),
        _ => Tile::new("Σ ", Colour::HiMagenta),
    }
}

/// A wizard or monster as strangers see it. A decoy is drawn as its wizard would be.
pub fn creature(world: &World, id: super::world::CreatureId, form: Form) -> Tile {
    let wizard = match form {
        Form::Monster(species) => return Tile::new(&species.symbol, species.colour),
        Form::Wizard => id,
        Form::Decoy(wizard) => wizard,
    };
    Tile::new(world.wizards.get(&wizard).map_or("??", |wizard| &wizard.symbol), Style::new(Colour::White, Colour::Red))
}

/// A monster's rank takes the place of its second character.
pub fn ranked(monster: Tile, rank: Rank) -> Tile {
    let mark = match rank {
        Rank::Leader => '*',
        Rank::ShieldBearer => ']',
        Rank::Healer => '+',
    };
    Tile { marks: [monster.marks[0], mark], ..monster }
}

/// Where a wound-up move will land.
pub fn marked() -> Tile {
    Tile::new("!!", Style::new(Colour::HiRed, Colour::Red))
}

/// All of such a room is lit, and its stone is never the red of the marks.
pub fn in_exam_room(ground: Terrain, pos: Pos, exit: Option<Pos>) -> Tile {
    let mut tile = terrain(ground, pos, Light::Full);
    match ground {
        Terrain::OpenDoor if exit == Some(pos) => tile = Tile::new("Ex", Style::new(Colour::White, Colour::Green)),
        Terrain::Brazier => {}
        _ if matches!(tile.style.ink, Colour::Red | Colour::HiRed) => tile.style.ink = Colour::Dingy,
        _ => {}
    }
    tile
}

/// A square as it really is, for the sysop.
pub fn overview(world: &World, pos: Pos) -> Tile {
    let occupant = world.creature_at(pos).map(|(id, body)| creature(world, id, body.form));
    occupant.or_else(|| top(world.pile(pos)).map(item)).unwrap_or_else(|| terrain(world.map.at(pos), pos, Light::Full))
}
