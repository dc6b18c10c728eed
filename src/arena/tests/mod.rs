//! The rules, proved on small scenes with seeded dice. Figures come from the content, unless they are the manual's.

mod actions;
mod contest;
mod encounters;
mod fights;
mod forecast;
mod habits;
mod magic;
mod maps;
mod mortality;
mod pests;
mod properties;
mod reactions;
mod repairs;
mod scene;
mod seasons;
mod society;
mod stored;
mod university;
mod upkeep;
mod windups;

use super::content::{Characteristic, Class, District, Habit, Headline, ItemKind, Species, Spell, Virtue};
use super::dice::Dice;
use super::rules::{Command, Play, Refusal, Social, formulas};
use super::world::*;
use super::{night, validate};
use crate::config::Config;
use crate::dropfile::Identity;
use scene::Scene;
use stored::Stored;

fn species(key: &str) -> Species {
    Species::find(key).unwrap_or_else(|| panic!("no monster has the key {key}"))
}

fn kind(key: &str) -> ItemKind {
    ItemKind::find(key).unwrap_or_else(|| panic!("no object has the key {key}"))
}

fn person(name: &str) -> Player {
    Player::Person(Identity::on_board(None, [name]))
}

#[track_caller]
fn assert_sound(world: &World) {
    assert_eq!(validate::faults(world), [""; 0]);
}
