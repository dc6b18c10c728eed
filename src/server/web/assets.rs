//! The files that the pages load, all of which are built into the program.

use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use ibm437::{CHARS_PER_ROW, IBM437_9X14_REGULAR_DATA, char_offset_impl};
use serde_json::{Map, Value};

use crate::term::PAGE_STYLE;

const GLYPH_WIDTH: usize = 9;
const GLYPH_HEIGHT: usize = 14;
/// CP437 has nothing beyond its musical notes.
const LAST_GLYPH: char = '♫';

macro_rules! files {
    ($($name:literal),+) => {
        [$(($name, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/web/", $name)) as &[u8])),+]
    };
}

pub async fn serve(Path(name): Path<String>) -> Response {
    let own = files!(
        "front.css",
        "play.css",
        "icon.svg",
        "call.js",
        "controls.js",
        "display.js",
        "glyphs.js",
        "keys.js",
        "play.js",
        "terminal.js",
        "transcript.js"
    );
    let bytes = match name.as_str() {
        "page.css" => PAGE_STYLE.into(),
        "screenshot.png" => include_bytes!("../../../docs/screenshot.png").into(),
        "font.json" => font().to_string().into_bytes(),
        _ => match own.iter().find(|(known, _)| *known == name) {
            Some((_, bytes)) => bytes.to_vec(),
            None => return StatusCode::NOT_FOUND.into_response(),
        },
    };
    let kind = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        _ => "image/png",
    };
    ([(header::CONTENT_TYPE, kind)], bytes).into_response()
}

/// Each of the PC's characters, as its rows of dots from the top. The leftmost dot is the highest bit.
fn font() -> Value {
    let dot = |x: usize, y: usize| {
        let bit = y * CHARS_PER_ROW * GLYPH_WIDTH + x;
        u16::from(IBM437_9X14_REGULAR_DATA[bit / 8] >> (7 - bit % 8) & 1)
    };
    let rows = |glyph: char| {
        let place = char_offset_impl(glyph);
        let left = place % CHARS_PER_ROW * GLYPH_WIDTH;
        let top = place / CHARS_PER_ROW * GLYPH_HEIGHT;
        (top..top + GLYPH_HEIGHT).map(|y| (left..left + GLYPH_WIDTH).fold(0, |row, x| row << 1 | dot(x, y))).collect()
    };
    let known = (' '..=LAST_GLYPH).filter(|&glyph| glyph == '?' || char_offset_impl(glyph) != char_offset_impl('?'));
    known.map(|glyph| (glyph.to_string(), rows(glyph))).collect::<Map<_, _>>().into()
}
