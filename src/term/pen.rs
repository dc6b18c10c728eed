//! Writes cells, changing colour in as few bytes as it can.

use super::glyphs::printable;
use super::{Cell, Colour, Style, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    /// No escape codes at all.
    Plain,
    /// What every BBS terminal draws alike: bright is bold, and a reset is grey on black.
    AnsiBbs,
    /// Today's consoles, where bold need not be bright and a reset may be black on white.
    Console,
}

#[derive(Clone, Debug)]
pub(super) struct Pen {
    pub dialect: Dialect,
    pub out: String,
    /// `None` until we have set it: the board may have left any colour.
    style: Option<Style>,
}

/// ANSI numbers the hues with red and blue the other way round from the PC.
fn hue(colour: Colour) -> u8 {
    [0, 4, 2, 6, 1, 5, 3, 7][colour as usize % 8]
}

fn is_bright(colour: Colour) -> bool {
    colour as usize >= 8
}

impl Pen {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, out: String::new(), style: None }
    }

    pub fn forget_style(&mut self) {
        self.style = None;
    }

    /// Leaves no colour of the old one set.
    pub fn change_dialect(&mut self, dialect: Dialect) {
        if self.style.take().is_some() {
            self.control("0", 'm');
        }
        self.dialect = dialect;
    }

    /// Whether `cell` can be written with no change of colour.
    pub fn suits(&self, cell: Cell) -> bool {
        self.style
            .is_some_and(|style| style.paper == cell.style.paper && (cell.glyph == ' ' || style.ink == cell.style.ink))
    }

    pub fn write(&mut self, cell: Cell) {
        self.prepare_for(cell);
        self.out.push(printable(cell.glyph));
    }

    /// Erasing and scrolling fill with the current paper on some terminals, so they first prepare for a blank.
    pub fn prepare_for(&mut self, cell: Cell) {
        if !self.suits(cell) {
            self.set_style(cell.style);
        }
    }

    pub fn set_style(&mut self, wanted: Style) {
        let Style { ink, paper } = wanted;
        let codes = match (self.dialect, self.style) {
            (Dialect::Plain, _) => Vec::new(),
            (Dialect::Console, None) => vec![0, console_ink(ink), console_paper(paper)],
            (Dialect::Console, Some(now)) => {
                let ink = (now.ink != ink).then(|| console_ink(ink));
                ink.into_iter().chain((now.paper != paper).then(|| console_paper(paper))).collect()
            }
            (Dialect::AnsiBbs, now) => {
                let afresh = [vec![0], changes(Style::PLAIN, wanted)].concat();
                // Only a reset turns bold off.
                let onward = now.filter(|now| is_bright(ink) || !is_bright(now.ink)).map(|now| changes(now, wanted));
                let length = |codes: &Vec<u8>| codes.iter().map(|code| if *code < 10 { 2 } else { 3 }).sum::<usize>();
                onward.filter(|onward| length(onward) <= length(&afresh)).unwrap_or(afresh)
            }
        };
        if !codes.is_empty() {
            self.control(&codes.iter().map(u8::to_string).collect::<Vec<_>>().join(";"), 'm');
        }
        self.style = Some(wanted);
    }

    pub fn control(&mut self, parameters: &str, command: char) {
        if self.dialect != Dialect::Plain {
            self.out.push_str("\x1b[");
            self.out.push_str(parameters);
            self.out.push(command);
        }
    }

    pub fn new_line(&mut self) {
        if self.style.is_some() {
            self.prepare_for(Cell::BLANK);
        }
        self.out.push_str("\r\n");
    }

    /// Some terminals home the cursor on a clear and some do not, so both are asked for.
    pub fn clear_screen(&mut self) {
        self.forget_style();
        self.set_style(Style::PLAIN);
        self.control("2", 'J');
        self.control("", 'H');
    }
}

impl Text {
    /// With ANSI-BBS colour codes and CR LF, for a file that a board shows.
    pub fn to_ansi_bbs(&self) -> String {
        self.written(Dialect::AnsiBbs)
    }

    /// With the colour codes of today's consoles.
    pub fn to_console(&self) -> String {
        self.written(Dialect::Console)
    }

    fn written(&self, dialect: Dialect) -> String {
        let mut pen = Pen::new(dialect);
        self.0.iter().for_each(|&cell| if cell.glyph == '\n' { pen.new_line() } else { pen.write(cell) });
        pen.control("0", 'm');
        pen.out
    }
}

fn console_ink(ink: Colour) -> u8 {
    hue(ink) + if is_bright(ink) { 90 } else { 30 }
}

fn console_paper(paper: Colour) -> u8 {
    console_ink(paper) + 10
}

fn changes(from: Style, to: Style) -> Vec<u8> {
    let bold = (is_bright(to.ink) && !is_bright(from.ink)).then_some(1);
    let ink = (hue(from.ink) != hue(to.ink)).then(|| 30 + hue(to.ink));
    let paper = (hue(from.paper) != hue(to.paper)).then(|| 40 + hue(to.paper));
    [bold, ink, paper].into_iter().flatten().collect()
}

/// Moves the cursor `distance` cells: `back` or `forward` is the command's letter.
pub(super) fn step(distance: i32, back: char, forward: char) -> String {
    let command = if distance < 0 { back } else { forward };
    match distance.abs() {
        0 => String::new(),
        1 => format!("\x1b[{command}"),
        cells => format!("\x1b[{cells}{command}"),
    }
}
