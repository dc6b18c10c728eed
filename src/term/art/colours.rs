//! What a file's colour codes mean on a PC, and bright paper for terminals that have none.

use crate::term::Colour::{self, *};
use crate::term::{Cell, Style};

/// In ANSI's order, with a VGA's red, green and blue.
const PALETTE: [(Colour, [u8; 3]); 16] = [
    (Black, [0, 0, 0]),
    (Red, [170, 0, 0]),
    (Green, [0, 170, 0]),
    (Brown, [170, 85, 0]),
    (Blue, [0, 0, 170]),
    (Magenta, [170, 0, 170]),
    (Cyan, [0, 170, 170]),
    (Dingy, [170, 170, 170]),
    (Gray, [85, 85, 85]),
    (HiRed, [255, 85, 85]),
    (HiGreen, [85, 255, 85]),
    (Yellow, [255, 255, 85]),
    (HiBlue, [85, 85, 255]),
    (HiMagenta, [255, 85, 255]),
    (HiCyan, [85, 255, 255]),
    (White, [255, 255, 255]),
];
/// Each of a pair is the other with its ink and paper exchanged.
const NEGATIVES: [(char, char); 5] = [(' ', '█'), ('▀', '▄'), ('▌', '▐'), ('░', '▓'), ('▒', '▒')];

/// A place in the palette.
#[derive(Clone, Copy)]
enum Shade {
    /// One of the eight, which bold or blink may brighten.
    Hue(usize),
    Exact(usize),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Brush {
    ink: Option<Shade>,
    paper: Option<Shade>,
    is_bold: bool,
    is_blinking: bool,
    is_reversed: bool,
    is_concealed: bool,
}

impl Brush {
    /// Obeys `ESC [ … m`.
    pub fn select(&mut self, codes: &[usize]) {
        let mut codes = codes.iter().copied();
        while let Some(code) = codes.next() {
            match code {
                0 => *self = Self::default(),
                1 | 2 | 21 | 22 => self.is_bold = code == 1,
                5 | 6 | 25 => self.is_blinking = code != 25,
                7 | 27 => self.is_reversed = code == 7,
                8 | 28 => self.is_concealed = code == 8,
                30..=37 => self.ink = Some(Shade::Hue(code - 30)),
                38 => self.ink = extended(&mut codes).or(self.ink),
                39 => self.ink = None,
                40..=47 => self.paper = Some(Shade::Hue(code - 40)),
                48 => self.paper = extended(&mut codes).or(self.paper),
                49 => self.paper = None,
                90..=97 => self.ink = Some(Shade::Exact(code - 90 + 8)),
                100..=107 => self.paper = Some(Shade::Exact(code - 100 + 8)),
                _ => {}
            }
        }
    }

    /// Obeys PabloDraw's `ESC [ … t`.
    pub fn mix(&mut self, codes: &[usize]) {
        match *codes {
            [0, red, green, blue] => self.paper = Some(nearest([red, green, blue])),
            [1, red, green, blue] => self.ink = Some(nearest([red, green, blue])),
            _ => {}
        }
    }

    /// Without iCE colours, what would blink is steady.
    pub fn paint(self, glyph: char, has_ice: bool) -> Cell {
        let (ink, paper) = (self.ink.unwrap_or(Shade::Hue(7)), self.paper.unwrap_or(Shade::Hue(0)));
        let (ink, paper) = if self.is_reversed { (paper, ink) } else { (ink, paper) };
        let colour = |shade, is_bright: bool| match shade {
            Shade::Hue(place) if is_bright => PALETTE[place + 8].0,
            Shade::Hue(place) | Shade::Exact(place) => PALETTE[place].0,
        };
        let style = Style::new(colour(ink, self.is_bold), colour(paper, self.is_blinking && has_ice));
        if glyph == ' ' || self.is_concealed || style.ink == style.paper {
            return Cell { glyph: ' ', style: Style { paper: style.paper, ..Style::PLAIN } };
        }
        Cell { glyph, style }
    }
}

/// xterm's 256 colours, or any red, green and blue.
fn extended(codes: &mut impl Iterator<Item = usize>) -> Option<Shade> {
    let level = |step: usize| [0, 95, 135, 175, 215, 255][step % 6];
    match (codes.next()?, codes.next()?) {
        (2, red) => Some(nearest([red, codes.next()?, codes.next()?])),
        (5, place @ 0..16) => Some(Shade::Exact(place)),
        (5, place @ 16..232) => Some(nearest([36, 6, 1].map(|weight| level((place - 16) / weight)))),
        (5, place @ 232..256) => Some(nearest([8 + 10 * (place - 232); 3])),
        _ => None,
    }
}

fn nearest(wanted: [usize; 3]) -> Shade {
    let distance = |&place: &usize| -> usize {
        PALETTE[place].1.iter().zip(wanted).map(|(&level, wanted)| wanted.min(255).abs_diff(level.into()).pow(2)).sum()
    };
    Shade::Exact((0..PALETTE.len()).min_by_key(distance).unwrap_or(0))
}

pub fn dark_twin(colour: Colour) -> Colour {
    [Black, Blue, Green, Cyan, Red, Magenta, Brown, Dingy][colour as usize % 8]
}

/// The most like `row` that needs no bright paper, whose code on some BBS terminals blinks on the rest.
pub fn on_dark_paper(row: &[Cell]) -> Vec<Cell> {
    let is_lettering =
        |x: usize| row.get(x).is_some_and(|cell| cell.glyph != ' ' && !('▀'..='▟').contains(&cell.glyph));
    let redrawn = |(x, &cell): (usize, &Cell)| match cell.glyph {
        // Bright blocks between words would stripe them.
        ' ' if is_lettering(x.wrapping_sub(1)) && is_lettering(x + 1) => Cell::new(' ', cell.style),
        _ => redrawn(cell),
    };
    row.iter().enumerate().map(redrawn).collect()
}

/// Blocks and shades can have the bright colour as their ink instead.
fn redrawn(cell @ Cell { glyph, style: Style { ink, paper } }: Cell) -> Cell {
    let dark_paper = dark_twin(paper);
    if dark_paper == paper {
        return cell;
    }
    let mut pairs = NEGATIVES.into_iter().flat_map(|(one, other)| [(one, other), (other, one)]);
    let is_mostly_paper = matches!(glyph, ' ' | '░');
    let (glyph, ink, paper) = match pairs.find(|pair| pair.0 == glyph) {
        _ if glyph == '█' => (glyph, ink, dark_paper),
        Some((_, negative)) if glyph == ' ' => (negative, paper, dark_paper),
        Some((_, negative)) if is_mostly_paper || dark_twin(ink) == ink => (negative, paper, dark_twin(ink)),
        // Lettering must still be read.
        None if ink == dark_paper || (dark_twin(ink) == ink && matches!(dark_paper, Black | Blue)) => {
            (glyph, paper, dark_paper)
        }
        _ => (glyph, ink, dark_paper),
    };
    Cell { glyph, style: Style::new(ink, paper) }
}
