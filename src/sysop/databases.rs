//! The doors and other databases, as a command line names them.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::accounts::SERVER;
use crate::door::{DESK, Door, JOURNAL, Stored};
use crate::doors::{self, DOORS};

/// Every file that is backed up.
pub fn databases() -> Vec<&'static dyn Stored> {
    DOORS.into_iter().map(|door| door as &dyn Stored).chain([&SERVER as &dyn Stored, &DESK, &JOURNAL]).collect()
}

/// The one whose name `text` starts with, or else the first.
pub fn database_in(text: &str) -> &'static dyn Stored {
    databases().into_iter().find(|database| text.to_lowercase().starts_with(database.name())).unwrap_or(DOORS[0])
}

pub fn database_by_name() -> impl TypedValueParser<Value = &'static dyn Stored> {
    PossibleValuesParser::new(databases().into_iter().map(Stored::name)).map(|name| database_in(&name))
}

pub fn door_by_name() -> impl TypedValueParser<Value = &'static dyn Door> {
    PossibleValuesParser::new(DOORS.map(|door| door.name())).map(|name| doors::named(&name).unwrap_or(DOORS[0]))
}
