//! How each sort of terminal is told to change colour, in as few bytes as it can be.

use std::fmt;

use super::{Colour, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    /// No escape codes at all.
    Plain,
    /// What every BBS terminal draws alike: bright is bold, and a reset is grey on black.
    AnsiBbs,
    /// Today's consoles, where bold need not be bright and a reset may be black on white.
    Console,
}

/// The parameters of one change of colour.
#[derive(Clone, Copy, Default)]
pub(super) struct Codes {
    reset: bool,
    bold: bool,
    ink: Option<u8>,
    paper: Option<u8>,
}

impl Dialect {
    /// `now` is `None` where the colours are not known.
    pub fn codes(self, now: Option<Style>, wanted: Style) -> Codes {
        if self == Self::Console {
            let ink = now.is_none_or(|now| now.ink != wanted.ink).then(|| console_ink(wanted.ink));
            let paper = now.is_none_or(|now| now.paper != wanted.paper).then(|| console_ink(wanted.paper) + 10);
            return Codes { reset: now.is_none(), bold: false, ink, paper };
        }
        let afresh = Codes { reset: true, ..changes(Style::PLAIN, wanted) };
        // Only a reset turns bold off.
        let onward = now.filter(|now| is_bright(wanted.ink) || !is_bright(now.ink)).map(|now| changes(now, wanted));
        onward.filter(|onward| onward.bytes() <= afresh.bytes()).unwrap_or(afresh)
    }

    pub fn change_cost(self, now: Style, wanted: Style) -> usize {
        if now == wanted { 0 } else { self.codes(Some(now), wanted).bytes() }
    }
}

impl Codes {
    fn bytes(self) -> usize {
        let count = |one: bool, other: bool| usize::from(one) + usize::from(other);
        2 + 2 * count(self.reset, self.bold) + 3 * count(self.ink.is_some(), self.paper.is_some())
    }
}

impl fmt::Display for Codes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut separator = "";
        for code in [self.reset.then_some(0), self.bold.then_some(1), self.ink, self.paper].into_iter().flatten() {
            write!(f, "{}{code}", std::mem::replace(&mut separator, ";"))?;
        }
        Ok(())
    }
}

#[inline]
fn changes(from: Style, to: Style) -> Codes {
    Codes {
        reset: false,
        bold: is_bright(to.ink) && !is_bright(from.ink),
        ink: (hue(from.ink) != hue(to.ink)).then(|| 30 + hue(to.ink)),
        paper: (hue(from.paper) != hue(to.paper)).then(|| 40 + hue(to.paper)),
    }
}

fn console_ink(ink: Colour) -> u8 {
    hue(ink) + if is_bright(ink) { 90 } else { 30 }
}

/// ANSI numbers the hues with red and blue the other way round from the PC.
fn hue(colour: Colour) -> u8 {
    [0, 4, 2, 6, 1, 5, 3, 7][colour as usize % 8]
}

fn is_bright(colour: Colour) -> bool {
    colour as usize >= 8
}
