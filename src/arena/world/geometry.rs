//! Squares, directions and sets of squares.

use std::ops::Add;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::EnumIter;

pub const WIDTH: i32 = 100;
pub const HEIGHT: i32 = 50;
pub const SQUARES: usize = (WIDTH * HEIGHT) as usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "[i16; 2]", into = "[i32; 2]")]
pub struct Pos {
    pub y: i32,
    pub x: i32,
}

impl Pos {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| Self::new(x, y)))
    }

    /// Its place in a grid of the whole map, if it is on the map.
    #[inline]
    pub fn index(self) -> Option<usize> {
        ((0..WIDTH).contains(&self.x) && (0..HEIGHT).contains(&self.y)).then(|| (self.y * WIDTH + self.x) as usize)
    }

    /// Within the outer wall.
    pub fn is_inside(self) -> bool {
        (1..WIDTH - 1).contains(&self.x) && (1..HEIGHT - 1).contains(&self.y)
    }

    /// In steps: a diagonal counts as one.
    #[inline]
    pub fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    pub fn distance_squared(self, other: Self) -> i32 {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2)
    }

    pub fn neighbours(self) -> [Self; 8] {
        Dir::STRAIGHT_FIRST.map(|dir| self + dir)
    }

    /// The squares of the map within `radius` steps, this one included.
    pub fn around(self, radius: i32) -> impl Iterator<Item = Self> {
        let columns = (self.x - radius).max(0)..=(self.x + radius).min(WIDTH - 1);
        ((self.y - radius).max(0)..=(self.y + radius).min(HEIGHT - 1))
            .flat_map(move |y| columns.clone().map(move |x| Self::new(x, y)))
    }

    /// The direction that best matches the way to `other`.
    pub fn towards(self, other: Self) -> Option<Dir> {
        let (dx, dy) = (other.x - self.x, other.y - self.y);
        let lean = |along: i32, across: i32| if 2 * along.abs() > across.abs() { along.signum() } else { 0 };
        Dir::STRAIGHT_FIRST.into_iter().find(|dir| dir.offset() == (lean(dx, dy), lean(dy, dx)))
    }
}

impl From<[i16; 2]> for Pos {
    fn from([x, y]: [i16; 2]) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl From<Pos> for [i32; 2] {
    fn from(pos: Pos) -> Self {
        [pos.x, pos.y]
    }
}

impl From<i64> for Pos {
    fn from(row: i64) -> Self {
        Self::new((row % i64::from(WIDTH)) as i32, i32::from((row / i64::from(WIDTH)) as i16))
    }
}

impl From<Pos> for i64 {
    fn from(pos: Pos) -> Self {
        (pos.y * WIDTH + pos.x).into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, EnumIter, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Dir {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Dir {
    /// Searches that try these in order find paths that look natural.
    pub const STRAIGHT_FIRST: [Self; 8] = [
        Self::North,
        Self::East,
        Self::South,
        Self::West,
        Self::NorthEast,
        Self::SouthEast,
        Self::SouthWest,
        Self::NorthWest,
    ];

    #[inline]
    pub fn offset(self) -> (i32, i32) {
        static OFFSETS: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        OFFSETS[self as usize]
    }
}

impl Add<Dir> for Pos {
    type Output = Self;

    #[inline]
    fn add(self, dir: Dir) -> Self {
        let (dx, dy) = dir.offset();
        Self::new(self.x + dx, self.y + dy)
    }
}

const WORDS: usize = SQUARES.div_ceil(64);

/// A set of squares.
#[derive(Clone, Debug, PartialEq)]
pub struct Area([u64; WORDS]);

impl Default for Area {
    fn default() -> Self {
        Self([0; WORDS])
    }
}

impl Area {
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        pos.index().is_some_and(|index| self.0[index / 64] >> (index % 64) & 1 == 1)
    }

    pub fn insert(&mut self, pos: Pos) {
        if let Some(index) = pos.index() {
            self.0[index / 64] |= 1 << (index % 64);
        }
    }

    pub fn include(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(ours, theirs)| *ours |= theirs);
    }

    /// In the order of [`Pos::all`].
    pub fn squares(&self) -> impl Iterator<Item = Pos> {
        (0..).step_by(64).zip(self.0).flat_map(|(first, word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            let indices = rests.take_while(|&rest| rest != 0).map(move |rest| first + rest.trailing_zeros() as i32);
            indices.map(|index| Pos::new(index % WIDTH, index / WIDTH))
        })
    }

    pub fn covers(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(ours, theirs)| theirs & !ours == 0)
    }
}

impl Extend<Pos> for Area {
    fn extend<I: IntoIterator<Item = Pos>>(&mut self, squares: I) {
        squares.into_iter().for_each(|pos| self.insert(pos));
    }
}

impl FromIterator<Pos> for Area {
    fn from_iter<I: IntoIterator<Item = Pos>>(squares: I) -> Self {
        let mut area = Self::default();
        area.extend(squares);
        area
    }
}

impl Serialize for Area {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.as_slice().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Area {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer)?.try_into().map(Self).map_err(|_| D::Error::custom("not the size of the map"))
    }
}
