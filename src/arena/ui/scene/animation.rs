//! A spell in flight or a blast, frame by frame.

use std::time::Duration;

use crate::arena::content::{Aim, Spell};
use crate::arena::tiles::Tile;
use crate::arena::world::{Deed, Event, Pos};
use crate::term::Colour;

const FLIGHT: Duration = Duration::from_millis(28);
const BLAST: Duration = Duration::from_millis(110);

pub struct Frame {
    pub flashes: Vec<(Pos, Tile)>,
    pub lasts: Duration,
}

impl Frame {
    pub fn still(lasts: Duration) -> Self {
        Self { flashes: Vec::new(), lasts }
    }
}

pub fn frames(event: &Event) -> Vec<Frame> {
    match &event.deed {
        Deed::Cast { spell, squares } | Deed::Triggered { spell, squares } => {
            spell_frames(*spell, event.who.pos, squares)
        }
        Deed::Unleashed(squares) => blast(squares, Colour::HiRed),
        Deed::Blazed(squares) => blast(squares, Colour::Yellow),
        _ => Vec::new(),
    }
}

fn blast(squares: &[Pos], colour: Colour) -> Vec<Frame> {
    let frame =
        |marks| Frame { flashes: squares.iter().map(|&pos| (pos, Tile::new(marks, colour))).collect(), lasts: BLAST };
    ["▓▓", "░░"].map(frame).into()
}

fn spell_frames(spell: Spell, from: Pos, squares: &[Pos]) -> Vec<Frame> {
    let frame = |squares: &[Pos], marks: &str, lasts: Duration| Frame {
        flashes: squares.iter().map(|&pos| (pos, Tile::new(marks, spell.colour))).collect(),
        lasts,
    };
    match spell.aim {
        Aim::Bolt => squares.iter().map(|&pos| frame(&[pos], "*∙", FLIGHT)).collect(),
        Aim::Beam | Aim::Rock => vec![frame(squares, "≡≡", BLAST), frame(squares, "──", FLIGHT)],
        Aim::Burst | Aim::Across | Aim::Around => blast(squares, spell.colour),
        _ if squares == [from] => vec![frame(&from.neighbours(), "∙∙", BLAST)],
        _ => vec![frame(squares, "**", BLAST)],
    }
}
