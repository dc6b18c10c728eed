//! The title screen.

use crate::arena::ui::view::{Renderer, StaticView};
use crate::door::Call;
use crate::term::{Button, Canvas, Colour, Style, safe_text};

const PICTURE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/doors/arena/title.txt"));
const TAGLINE: &str = "Fight by day. Choose where you sleep.";
const ENTER: &str = "Go down";

/// In the order of their hexadecimal digits in the picture; the first eight can be paper as well as ink.
const PALETTE: [Colour; 16] = [
    Colour::Black,
    Colour::Blue,
    Colour::Green,
    Colour::Cyan,
    Colour::Red,
    Colour::Magenta,
    Colour::Brown,
    Colour::Dingy,
    Colour::Gray,
    Colour::HiBlue,
    Colour::HiGreen,
    Colour::HiCyan,
    Colour::HiRed,
    Colour::HiMagenta,
    Colour::Yellow,
    Colour::White,
];

/// The picture takes several seconds at modem speeds, so a slow line gets the lettering alone.
const LETTERING_ROWS: usize = 8;
const PICTURE_ROWS: usize = 22;
const PICTURE_COLUMNS: i32 = 79;

fn draw_picture(canvas: &mut Canvas, rows: usize) {
    let dots: Vec<Vec<usize>> = PICTURE
        .lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| line.chars().map(|mark| mark.to_digit(16).unwrap_or(0) as usize).collect())
        .collect();
    // A narrow screen loses both edges alike.
    let left = (canvas.width() - PICTURE_COLUMNS).min(0) / 2;
    for (y, pair) in (0..).zip(dots.chunks_exact(2).take(rows)) {
        for (x, (&upper, &lower)) in (left..).zip(pair[0].iter().zip(&pair[1])) {
            let (glyph, ink, paper) = match (upper, lower) {
                (0, 0) => continue,
                _ if upper == lower => ('█', upper, 0),
                _ if upper > lower => ('▀', upper, lower),
                _ => ('▄', lower, upper),
            };
            canvas.put(x, y, glyph, Style::new(PALETTE[ink], PALETTE[if paper == 8 { 0 } else { paper % 8 }]));
        }
    }
}

pub fn show(call: &mut Call) {
    let config = call.config();
    let board = match config.registration {
        Some(_) => format!("Registered to {}", config.bbs_name),
        None => config.bbs_name.clone(),
    };
    Renderer::of(call).render(Title { call, board: safe_text(&board) });
}

struct Title<'a> {
    call: &'a mut Call,
    board: String,
}

impl StaticView for Title<'_> {
    type Output = ();

    fn draw(self) {
        let mut canvas = self.call.canvas();
        let width = canvas.width().min(PICTURE_COLUMNS);
        let rows = if self.call.is_slow() { LETTERING_ROWS } else { PICTURE_ROWS.min(canvas.height() as usize - 2) };
        draw_picture(&mut canvas, rows);
        let mut centre = |y: i32, text: &str, colour: Colour| {
            canvas.text((width - text.chars().count() as i32).max(0) / 2, y, text, colour)
        };
        centre(rows as i32, &self.board, Colour::White);
        centre(rows as i32 + 1, &format!("{TAGLINE}  ·  Press Enter"), Colour::Cyan);
        canvas.offer(vec![Button::enter(ENTER)]);
        self.call.show(&canvas);
    }

    fn describe(self) {
        self.call.say(format!("WIZARD'S ARENA\n{TAGLINE}\n{}", self.board));
        self.call.prompt("Press Enter to go down. ");
        self.call.offer(vec![Button::enter(ENTER)]);
        self.call.flush();
    }
}
