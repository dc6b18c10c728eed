//! The title screen.

use crate::arena::ui::view::{Renderer, StaticView};
use crate::door::{Call, Stop};
use crate::term::{Button, Canvas, Colour, Style, Text, safe_text};

pub const ART: &str = "TITLE";

const PICTURE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/doors/arena/title.txt"));
const UPRIGHT_PICTURE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/doors/arena/title-upright.txt"));
const TAGLINE: &str = "Fight by day. Choose where you sleep.";
const PRESS_ENTER: &str = "Press Enter";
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
const UPRIGHT_COLUMNS: i32 = 43;

fn draw_picture(canvas: &mut Canvas, picture: &str, (left, top): (i32, i32), rows: usize) {
    let dots: Vec<Vec<usize>> = picture
        .lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| line.chars().map(|mark| mark.to_digit(16).unwrap_or(0) as usize).collect())
        .collect();
    for (y, pair) in (top..).zip(dots.chunks_exact(2).take(rows)) {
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

pub fn show(call: &mut Call) -> Result<(), Stop> {
    let config = call.config();
    let board = match config.registration {
        Some(_) => format!("Registered to {}", config.bbs_name),
        None => config.bbs_name.clone(),
    };
    let board = safe_text(&board);
    if call.show_art(ART, 1)? {
        prompt_below_art(call, &board);
    } else {
        Renderer::of(call).render(Title { call, board });
    }
    Ok(())
}

/// One row, since the art may have all the others.
fn prompt_below_art(call: &mut Call, board: &str) {
    let prompt = Text::from((Colour::Cyan, format!("{PRESS_ENTER} to go down. ")));
    let with_board = Text::from((Colour::White, board)).plain(": ").append(prompt.clone());
    call.prompt(if !board.is_empty() && with_board.width() < call.width() { with_board } else { prompt });
    call.offer(vec![Button::enter(ENTER)]);
    call.flush();
}

struct Title<'a> {
    call: &'a mut Call,
    board: String,
}

impl Title<'_> {
    fn draw_sideways(&self, rows: usize, canvas: &mut Canvas) {
        let width = canvas.width().min(PICTURE_COLUMNS);
        let rows = rows.min(canvas.height() as usize - 2);
        // A narrow screen loses both edges alike.
        draw_picture(canvas, PICTURE, ((width - PICTURE_COLUMNS) / 2, 0), rows);
        let words =
            [Text::from((Colour::White, &self.board)), (Colour::Cyan, format!("{TAGLINE}  ·  {PRESS_ENTER}")).into()];
        canvas.write_rows(0, rows as i32, &words.map(|row| row.centred(width as usize)));
    }

    fn draw_upright(&self, rows: usize, canvas: &mut Canvas) {
        let (width, height) = (canvas.width() as usize, canvas.height() as usize);
        let words = Text::from((Colour::White, &self.board)).with(Colour::Cyan, format!("\n{TAGLINE}\n{PRESS_ENTER}"));
        let words: Vec<Text> = words.wrap(width).into_iter().map(|row| row.centred(width)).collect();
        let rows = rows.min(height.saturating_sub(words.len()));
        let top = height.saturating_sub(rows + words.len()) as i32 / 2;
        draw_picture(canvas, UPRIGHT_PICTURE, ((width as i32 - UPRIGHT_COLUMNS) / 2, top), rows);
        canvas.write_rows(0, top + rows as i32, &words);
    }
}

impl StaticView for Title<'_> {
    type Output = ();

    fn draw(self) {
        let mut canvas = self.call.canvas();
        let rows = if self.call.is_slow() { LETTERING_ROWS } else { PICTURE_ROWS };
        if canvas.is_upright() {
            self.draw_upright(rows, &mut canvas);
        } else {
            self.draw_sideways(rows, &mut canvas);
        }
        canvas.offer(vec![Button::enter(ENTER)]);
        self.call.show(&canvas);
    }

    fn describe(self) {
        self.call.say(format!("WIZARD'S ARENA\n{TAGLINE}\n{}", self.board));
        self.call.prompt(format!("{PRESS_ENTER} to go down. "));
        self.call.offer(vec![Button::enter(ENTER)]);
        self.call.flush();
    }
}
