//! A paper together with the answer that it is being built round, and the bench on which both are tried.

use super::layout::Layout;
use super::scheme::{Scheme, Stage};
use super::syllabus::Syllabus;
use crate::arena::dice::Dice;
use crate::arena::exam::room::Room;
use crate::arena::world::Act;

/// The merit of a draft whose answer passes, before all else is counted.
pub const PASSES: i32 = 100_000;

#[derive(Clone)]
pub struct Draft {
    pub layout: Layout,
    pub scheme: Scheme,
    /// The scheme as it was carried out.
    pub acts: Vec<Act>,
    pub merit: i32,
}

/// Where drafts are tried out.
pub struct Bench<'a> {
    pub syllabus: &'a Syllabus,
    pub dice: &'a mut Dice,
    pub room: Room,
    /// Ways to pass, or to match the answer, that are too easy. A draft is better for each that it closes.
    pub loopholes: Vec<Loophole>,
    /// The nights that have been run, by which work is counted so that every machine does the same.
    pub nights: usize,
}

pub struct Loophole {
    pub scheme: Scheme,
    /// Whether it may pass, so long as the answer scores more.
    pub may_pass: bool,
}

impl Draft {
    pub fn new(layout: Layout) -> Self {
        let fetching = layout.paper.tome.into_iter().flat_map(|tome| [Stage::Go(tome), Stage::Take]);
        let scheme = fetching.chain(layout.paper.exit.map(Stage::Go)).collect();
        Self { layout, scheme, acts: Vec::new(), merit: i32::MIN }
    }

    pub fn passes(&self) -> bool {
        self.merit > PASSES / 2
    }
}
