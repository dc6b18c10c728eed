//! The map, and what each kind of square allows.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, FromRepr};

use super::geometry::{HEIGHT, Pos, SQUARES, WIDTH};
use crate::arena::content::District;

/// The discriminant is the square's mark in saved maps and in landmark plans.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, EnumIter, FromRepr)]
#[serde(rename_all = "kebab-case")]
#[repr(u8)]
pub enum Terrain {
    Floor = b'.',
    Wall = b'#',
    Door = b'+',
    OpenDoor = b'/',
    LockedDoor = b'L',
    SecretDoor = b'S',
    SealedDoor = b'Z',
    Gate = b'=',
    RaisedWall = b'%',
    Water = b'~',
    Ice = b'-',
    Chasm = b':',
    Rubble = b',',
    Bones = b';',
    Sanctuary = b'_',
    Shelf = b'"',
    Desk = b'?',
    Fountain = b'{',
    Brazier = b'*',
    Pillar = b'I',
    Cask = b'o',
    Crate = b'x',
    Tomb = b'T',
    Oil = b'$',
    /// What an unreadable mark loads as, so that validation can mend it.
    Void = b' ',
}

impl Terrain {
    pub fn from_mark(mark: u8) -> Self {
        Self::from_repr(mark).unwrap_or(Self::Void)
    }

    /// The AP that it costs to walk onto, if it can be walked on.
    pub fn walking_cost(self) -> Option<i32> {
        match self {
            Self::Floor | Self::OpenDoor | Self::Ice | Self::Bones | Self::Sanctuary | Self::Desk | Self::Oil => {
                Some(1)
            }
            Self::Water | Self::Rubble => Some(2),
            _ => None,
        }
    }

    pub fn is_walkable(self) -> bool {
        self.walking_cost().is_some()
    }

    pub fn is_shut_door(self) -> bool {
        matches!(self, Self::Door | Self::LockedDoor | Self::SecretDoor | Self::SealedDoor)
    }

    /// Part of the way through the map, now or once it has been opened.
    pub fn is_thoroughfare(self) -> bool {
        self.is_walkable() || self.is_shut_door() || matches!(self, Self::Gate | Self::RaisedWall)
    }

    /// It stops sight, missiles and spells.
    pub fn is_opaque(self) -> bool {
        self.is_shut_door()
            || matches!(self, Self::Wall | Self::Gate | Self::RaisedWall | Self::Shelf | Self::Pillar | Self::Void)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Wall | Self::SecretDoor | Self::Void => "wall",
            Self::Door => "door",
            Self::OpenDoor => "open door",
            Self::LockedDoor => "locked door",
            Self::SealedDoor => "sealed door",
            Self::Gate => "Crypt gate",
            Self::RaisedWall => "raised wall",
            Self::Water => "water",
            Self::Ice => "ice",
            Self::Chasm => "chasm",
            Self::Rubble => "rubble",
            Self::Bones => "bones",
            Self::Sanctuary => "sanctuary",
            Self::Shelf => "bookshelf",
            Self::Desk => "library desk",
            Self::Fountain => "fountain",
            Self::Brazier => "brazier",
            Self::Pillar => "pillar",
            Self::Cask => "cask",
            Self::Crate => "crate",
            Self::Tomb => "tomb",
            Self::Oil => "oil",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<String>", into = "Vec<String>")]
pub struct Map(Vec<Terrain>);

impl Default for Map {
    fn default() -> Self {
        Self::filled(Terrain::Void)
    }
}

impl Map {
    pub fn filled(terrain: Terrain) -> Self {
        Self(vec![terrain; SQUARES])
    }

    /// Off the map, all is wall.
    #[inline]
    pub fn at(&self, pos: Pos) -> Terrain {
        pos.index().map_or(Terrain::Wall, |index| self.0[index])
    }

    /// Row by row, from one corner of a rectangle to the other.
    pub fn between(&self, near: Pos, far: Pos) -> impl Iterator<Item = Terrain> {
        (near.y..=far.y).flat_map(move |y| (near.x..=far.x).map(move |x| self.at(Pos::new(x, y))))
    }

    pub fn set(&mut self, pos: Pos, terrain: Terrain) {
        if let Some(index) = pos.index() {
            self.0[index] = terrain;
        }
    }
}

impl From<Vec<String>> for Map {
    fn from(rows: Vec<String>) -> Self {
        let mark = |pos: Pos| rows.get(pos.y as usize)?.as_bytes().get(pos.x as usize).copied();
        Self(Pos::all().map(|pos| mark(pos).map_or(Terrain::Void, Terrain::from_mark)).collect())
    }
}

impl From<Map> for Vec<String> {
    fn from(map: Map) -> Self {
        map.0.chunks(WIDTH as usize).map(|row| row.iter().map(|&terrain| char::from(terrain as u8)).collect()).collect()
    }
}

/// The map is divided into plots of 10 × 10, each with one room and in one district.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Plot {
    pub column: u8,
    pub row: u8,
}

impl Plot {
    pub const SIDE: i32 = 10;
    const DISTRICTS: [&[u8; 10]; 5] = [b"0011223444", b"0011233455", b"0012233455", b"0011233455", b"0011223444"];

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..5).flat_map(|row| (0..10).map(move |column| Self { column, row }))
    }

    pub fn of(pos: Pos) -> Self {
        let (column, row) = (pos.x.clamp(0, WIDTH - 1) / Self::SIDE, pos.y.clamp(0, HEIGHT - 1) / Self::SIDE);
        Self { column: column as u8, row: row as u8 }
    }

    pub fn corner(self) -> Pos {
        Pos::new(i32::from(self.column) * Self::SIDE, i32::from(self.row) * Self::SIDE)
    }

    pub fn centre(self) -> Pos {
        Pos::new(self.corner().x + Self::SIDE / 2, self.corner().y + Self::SIDE / 2)
    }

    pub fn squares(self) -> impl Iterator<Item = Pos> {
        self.centre().around(Self::SIDE / 2).filter(move |&pos| Self::of(pos) == self)
    }

    pub fn district(self) -> District {
        let mark = Self::DISTRICTS.get(usize::from(self.row)).and_then(|row| row.get(usize::from(self.column)));
        mark.and_then(|mark| District::from_repr(usize::from(mark - b'0'))).unwrap_or_default()
    }
}

impl Pos {
    pub fn district(self) -> District {
        Plot::of(self).district()
    }
}
