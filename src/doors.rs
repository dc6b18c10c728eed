//! The one list of doors.

use crate::door::Door;
use crate::{arena, cave, mud};

/// The first is the one that a command means when it names none.
pub const DOORS: [&dyn Door; 3] = [&arena::Arena, &cave::ColossalCave, &mud::TinyMud];

pub fn named(name: &str) -> Option<&'static dyn Door> {
    DOORS.into_iter().find(|door| door.name() == name)
}

/// One item of a menu of doors.
#[derive(Clone, Copy)]
pub struct Entry {
    pub program: &'static str,
    pub title: &'static str,
    pub blurb: &'static str,
    /// For a side door.
    pub flag: Option<&'static str>,
}

impl Entry {
    /// Side doors come last, so that the others keep their hotkeys.
    pub fn all() -> impl Iterator<Item = Self> {
        let doors =
            DOORS.map(|door| Self { program: door.program(), title: door.title(), blurb: door.blurb(), flag: None });
        let side_doors = DOORS.into_iter().filter_map(|door| {
            let side = door.side_door()?;
            Some(Self { program: door.program(), title: side.title, blurb: side.blurb, flag: Some(side.flag) })
        });
        doors.into_iter().chain(side_doors)
    }

    pub fn code(self) -> &'static str {
        self.flag.unwrap_or(self.program)
    }

    #[cfg(feature = "server")]
    pub fn door(self) -> &'static dyn Door {
        DOORS.into_iter().find(|door| door.program() == self.program).unwrap_or(DOORS[0])
    }

    /// With the space before it.
    pub fn option(self) -> String {
        self.flag.map(|flag| format!(" --{flag}")).unwrap_or_default()
    }
}
