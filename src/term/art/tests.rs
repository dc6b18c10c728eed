use proptest::prelude::*;

use super::*;
use crate::term::Colour::{self, *};
use crate::term::{Screen, Style, TerminalKind};

fn sauce(body: &[u8], columns: u16, rows: u16, flags: u8) -> Vec<u8> {
    let mut record = format!("{:90}", "SAUCE00A title").into_bytes();
    record.extend([0, 0, 0, 0, 1, 1]);
    record.extend([columns, rows, 0, 0].map(u16::to_le_bytes).concat());
    record.extend([1, flags]);
    record.resize(128, 0);
    [body, format!("\x1aCOMNT{:64}", "A comment").as_bytes(), &record].concat()
}

fn lines(file: &[u8]) -> Vec<String> {
    Art::parse(file).unwrap().rows.iter().map(|row| row.iter().map(|cell| cell.glyph).collect()).collect()
}

fn first_cell(file: &[u8]) -> (char, Colour, Colour) {
    let Cell { glyph, style } = Art::parse(file).unwrap().rows[0][0];
    (glyph, style.ink, style.paper)
}

#[test]
fn full_rows_read_alike_however_they_are_ended() {
    let (a, b) = ("a".repeat(80), "b".repeat(80));
    let wanted = [&a, &b, "", "c"];
    for file in [
        format!("{a}\r\n{b}\r\n\r\nc\r\n\r\n"),
        format!("{a}\x1b[0m\n{b}\n\nc"),
        format!("\x1b[=7h{a}\x1b[1m{b}\r\nc\x1ajunk"),
        format!("{a}\x1b[s\r\n\x1b[u{b}\r\nc"),
        format!("{a}\r\n\x1b[A{b}\r\nc"),
        format!("\x1b[?7l{a}a\r\n{b}\x1b[4Hc"),
    ] {
        assert_eq!(lines(file.as_bytes()), wanted, "{file:?}");
        assert_eq!(lines(&sauce(file.as_bytes(), 80, 4, 0)), wanted, "{file:?}");
    }
    let doubtful = format!("{a}\r\nc");
    assert_eq!(lines(&sauce(doubtful.as_bytes(), 80, 2, 0)), [&a, "c"]);
    assert_eq!(lines(&sauce(doubtful.as_bytes(), 80, 3, 0)), [&a, "", "c"]);
    assert_eq!(lines(&sauce(b"abcdef", 3, 0, 0)), ["abc", "def"]);
}

#[test]
fn the_record_and_its_comments_are_no_part_of_the_picture() {
    let file = sauce(b"Hi\xdb", 80, 1, 0);
    let unmarked: Vec<u8> = file.iter().copied().filter(|&byte| byte != END_OF_FILE).collect();
    for file in [[&file[..], &[END_OF_FILE; 70]].concat(), unmarked, file, "\u{feff}Hi█".into()] {
        assert_eq!(lines(&file), ["Hi█"]);
    }
    let mut nordic = sauce(b"\x9b", 80, 1, 0);
    let font = nordic.len() - 22;
    nordic[font..font + 11].copy_from_slice(b"IBM VGA 865");
    assert_eq!(lines(&nordic), ["ø"]);
}

#[test]
fn the_cursor_moves_as_on_a_pc() {
    assert_eq!(
        lines(b"old\x1b[2J\x1b[2;3Hx\x1b[s\x1b[Ay\x1b[255Dz\x1b[u\x1b[2Cw\x1b[B\rabc\x1b[2D\x1b[K"),
        ["z  y", "  x  w", "a"]
    );
    assert_eq!(lines(b"\x1b[s\x1b[255B\x1b[255C\x1b[6n\x1b[ua\tb"), ["a       b"]);
}

#[test]
fn only_the_picture_is_kept() {
    let file =
        b"a\x1b[MFT120O3CDE\x0eb\x1b[0;68;\"del *.*\";13pc\x1b]0;title\x07d\x1bPq#0\x1b\\e\x07\x1b(Uf\x1b[0;40 Dg\x1b[";
    assert_eq!(lines(file), ["abcdefg"]);
    assert_eq!(lines(&sauce(b"\x01\x03\x07\x0e\x10\x1f\x7f\0\xff!", 80, 1, 0)), ["☺♥•♫►▼⌂  !"]);
}

#[test]
fn colours_are_a_pcs() {
    for (codes, ink, paper) in [
        ("1;33;44m", Yellow, Blue),
        ("5;44m", Dingy, Blue),
        ("?33h\x1b[5;44m", Dingy, HiBlue),
        ("1;7;31;42m", HiGreen, Red),
        ("1;31m\x1b[m", Dingy, Black),
        ("1;31m\x1b[1;250;250;90t\x1b[0;0;0;160t", Yellow, Blue),
        ("38;5;51;48;5;232m", HiCyan, Black),
        ("38;2;1;5;170;48;5;9m", Blue, HiRed),
        ("92;107m", HiGreen, White),
        ("31m\x1b[38:5:1m", Red, Black),
    ] {
        assert_eq!(first_cell(format!("\x1b[{codes}x").as_bytes()), ('x', ink, paper), "{codes:?}");
    }
    assert_eq!(first_cell(&sauce(b"\x1b[5;43mx", 80, 1, 1)), ('x', Dingy, Yellow));
}

#[test]
fn bright_paper_becomes_ink_where_a_terminal_has_none() {
    for (cell, wanted) in [
        ((' ', Dingy, Yellow), ('█', Yellow, Brown)),
        (('▀', Red, Yellow), ('▄', Yellow, Red)),
        (('░', White, HiBlue), ('▓', HiBlue, Dingy)),
        (('▌', White, HiBlue), ('▌', White, Blue)),
        (('x', Black, White), ('x', Black, Dingy)),
        (('x', Black, HiBlue), ('x', HiBlue, Blue)),
        (('x', Black, Gray), ('x', Gray, Black)),
    ] {
        let [cell, wanted] = [cell, wanted].map(|(glyph, ink, paper)| Cell { glyph, style: Style::new(ink, paper) });
        assert_eq!(on_dark_paper(&[cell]), [wanted]);
    }
}

#[test]
fn a_bad_file_has_its_cause() {
    let mut xbin = sauce(b"XBIN", 80, 1, 0);
    let data_type = xbin.len() - 34;
    xbin[data_type] = 6;
    let noise: Vec<u8> = (0..5000u32).map(|count| (count.wrapping_mul(2_654_435_761) >> 24) as u8).collect();
    for (file, cause) in [
        (Vec::new(), ArtError::Empty),
        (sauce(b"\x1b[0m  \r\n", 80, 1, 0), ArtError::Empty),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x02\0\0\0\x90".into(), ArtError::Binary),
        (noise, ArtError::Binary),
        (xbin, ArtError::OtherFormat("XBin")),
        ("\x1b[31m█▀".into(), ArtError::UnmarkedUtf8),
        (sauce(&[b'x'; 81], 132, 1, 0), ArtError::TooWide(132)),
        (b"x\r\n".repeat(201), ArtError::TooTall),
    ] {
        assert_eq!(Art::parse(&file), Err(cause));
    }
}

const CODES: &str = "(\x1b\\[(\\?33h|[0-9;]{0,6}[ABCDHJKmsut]|1m|5m|[34][0-7]m)|[ab\r\n\t\x03]|a{79}){1,40}";

proptest! {
    #[test]
    fn any_bytes_give_printable_cells_or_a_cause(bytes in prop::collection::vec(any::<u8>(), 0..200), columns in 0..90u16) {
        let art = Art::parse(&sauce(&[b"\x1b[", &bytes[..]].concat(), columns, 3, 1));
        prop_assert!(art.iter().flat_map(|art| art.rows.concat()).all(|cell| crate::term::is_printable(cell.glyph)));
    }

    /// The easel stands in for terminals, which wrap in either way.
    #[test]
    fn what_is_sent_draws_the_same_picture_on_any_terminal(file in CODES) {
        let Ok(art) = Art::parse(file.as_bytes()) else { return Ok(()) };
        let mut screen = Screen::new(TerminalKind::Modern, false);
        let rows = screen.show_art(&art, 0);
        let sent = screen.take_output();
        for wrap in [Wrap::AtOnce, Wrap::AtNextGlyph] {
            let mut drawn = Easel::new(None, wrap).draw(&sent).unwrap().0.rows;
            drawn.resize(rows.max(drawn.len()), Vec::new());
            prop_assert_eq!(&drawn, &art.rows[..rows]);
            let (bulletin, _) = Easel::new(None, wrap).draw(&art.to_ansi_bbs()).unwrap();
            prop_assert_eq!((bulletin.width(), bulletin.height()), (art.width(), art.height()));
        }
    }
}
