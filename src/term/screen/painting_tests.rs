//! Whatever way the painter takes, an emulator ends up with the screen that a full redraw gives.

use proptest::prelude::*;

use super::*;
use crate::term::{Cell, Style, Viewport};

/// Each with its ANSI hue, and whether it is bright. Only the first five can be paper.
const COLOURS: [(Colour, u8, bool); 8] = [
    (Colour::Black, 0, false),
    (Colour::Blue, 4, false),
    (Colour::Brown, 3, false),
    (Colour::Red, 1, false),
    (Colour::Dingy, 7, false),
    (Colour::HiBlue, 4, true),
    (Colour::Yellow, 3, true),
    (Colour::Gray, 0, true),
];
const KINDS: [TerminalKind; 4] = [TerminalKind::Bbs, TerminalKind::Modern, TerminalKind::Page, TerminalKind::Console];
const VIEW: Viewport = Viewport { corner: (0, 1), size: (53, 18), origin: (0, 0) };
/// A board may keep a line of its own below the door's screen.
const STATUS_LINE: &str = "\x1b[25H\x1b[0;30;47mThe board's own";

/// A glyph, its paper, and its ink unless it is a space.
type Look = (char, u8, Option<(u8, bool)>);

#[derive(Clone, Debug)]
enum Change {
    /// On the screen, or on what the view looks onto.
    Write {
        beyond_view: bool,
        x: i32,
        y: i32,
        text: String,
        style: Style,
    },
    MoveView(i32, i32),
    Message(String),
    Cursor(i32, i32),
    /// The next so many bytes go, as on a slow line.
    Slice(usize),
    Whole,
}

fn change() -> impl Strategy<Value = Change> {
    let style = (0..COLOURS.len(), prop_oneof![3 => Just(0), 1 => 0..5usize]);
    let write = (any::<bool>(), -3..80, -1..25, "[ab▓ ]{0,9} {0,30}", style);
    prop_oneof![
        6 => write.prop_map(|(beyond_view, x, y, text, (ink, paper))| {
            Change::Write { beyond_view, x, y, text, style: Style::new(COLOURS[ink].0, COLOURS[paper].0) }
        }),
        2 => (-6..=6, -3..=3).prop_map(|(x, y)| Change::MoveView(x, y)),
        1 => (-70..70, -25..25).prop_map(|(x, y)| Change::MoveView(x, y)),
        2 => "[a-z ]{0,79}".prop_map(Change::Message),
        1 => (-20..79, 0..24).prop_map(|(x, y)| Change::Cursor(x, y)),
        1 => (1..200usize).prop_map(Change::Slice),
        2 => Just(Change::Whole),
    ]
}

/// A map in a view, with a sidebar and messages.
struct Scene {
    ground: Canvas,
    around: Canvas,
    view: Viewport,
    messages: Vec<String>,
}

impl Scene {
    fn new() -> Self {
        let mut ground = Canvas::new(80, 30);
        for (x, y) in (0..30).flat_map(|y| (0..80).map(move |x| (x, y))) {
            let pick = (x * x / 7 + y * y * 3 + x * y / 5) as usize;
            ground.put(x, y, ['.', ' ', '▓', '~', ' '][pick % 5], COLOURS[1 + pick % 7].0);
        }
        Self { ground, around: Canvas::new(79, 24), view: VIEW, messages: Vec::new() }
    }

    fn canvas(&self) -> Canvas {
        let (mut canvas, (columns, rows)) = (self.around.clone(), self.view.area());
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let under = (x + self.view.origin.0).rem_euclid(80) as usize;
            let cell = self.ground.row((y + self.view.origin.1).rem_euclid(30))[under];
            canvas.put(x, y, cell.glyph, cell.style);
        }
        for (message, y) in self.messages.iter().rev().zip((19..23).rev()) {
            canvas.text(0, y, &format!("{message:79}"), Colour::Yellow);
        }
        canvas.set_view(self.view);
        canvas
    }
}

struct Far {
    screen: Screen,
    emulator: vt100::Parser,
}

impl Far {
    fn new(kind: TerminalKind, shifts: bool) -> Self {
        let mut emulator = vt100::Parser::new(25.try_into().unwrap(), 80.try_into().unwrap(), 0);
        emulator.process(b"\x1b[1;45mleft by the board");
        let mut screen = Screen::new(kind, false);
        if shifts {
            screen.allow_shifts();
        }
        Self { screen, emulator }
    }

    fn show(&mut self, canvas: &Canvas, most_bytes: Option<usize>) -> String {
        self.screen.show(canvas);
        self.take(most_bytes)
    }

    fn take(&mut self, most_bytes: Option<usize>) -> String {
        let output = if let Some(most) = most_bytes { self.screen.take_slice(most) } else { self.screen.take_output() };
        self.emulator.process(output.as_bytes());
        output
    }

    fn looks(&self) -> Vec<Look> {
        let index = |colour, default| if let vt100::Color::Idx(index) = colour { index } else { default };
        let look = |cell: &vt100::Cell| {
            let (glyph, ink) = (cell.contents().chars().next().unwrap_or(' '), index(cell.fgcolor(), 7));
            (glyph, index(cell.bgcolor(), 0), (glyph != ' ').then_some((ink % 8, cell.bold() || ink > 7)))
        };
        let screen = self.emulator.screen();
        (0..24).flat_map(|y| (0..80).map(move |x| look(screen.cell(y, x).unwrap()))).collect()
    }

    fn cursor(&self) -> Option<(u16, u16)> {
        let screen = self.emulator.screen();
        (!screen.hide_cursor()).then(|| screen.cursor_position())
    }
}

fn looks_of(canvas: &Canvas) -> Vec<Look> {
    let known = |colour| *COLOURS.iter().find(|(known, ..)| *known == colour).unwrap();
    let look = |cell: &Cell| {
        let (_, hue, is_bright) = known(cell.style.ink);
        (cell.glyph, known(cell.style.paper).1, (cell.glyph != ' ').then_some((hue, is_bright)))
    };
    canvas.rows().flat_map(|row| row.iter().chain([&Cell::BLANK])).map(look).collect()
}

fn shifts_in(output: &str) -> bool {
    let commands = output.split("\x1b[").skip(1).filter_map(|code| code.chars().find(|glyph| *glyph >= '@'));
    commands.into_iter().any(|command| "LMP@".contains(command))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    #[test]
    fn any_run_of_updates_ends_as_a_full_redraw_would(changes in prop::collection::vec(change(), 1..40)) {
        for (kind, shifts) in KINDS.into_iter().flat_map(|kind| [(kind, false), (kind, true)]) {
            let (mut far, mut scene) = (Far::new(kind, shifts), Scene::new());
            for change in changes.iter().chain([&Change::Whole]) {
                match *change {
                    Change::Write { beyond_view, x, y, ref text, style } => {
                        if beyond_view { &mut scene.ground } else { &mut scene.around }.text(x, y, text, style);
                    }
                    Change::MoveView(x, y) => scene.view.origin = (scene.view.origin.0 + x, scene.view.origin.1 + y),
                    Change::Message(ref words) => scene.messages.push(words.clone()),
                    Change::Cursor(x, y) => scene.around.set_cursor(x, y),
                    Change::Slice(most) => _ = far.show(&scene.canvas(), Some(most)),
                    Change::Whole => {
                        let (canvas, mut afresh) = (scene.canvas(), Far::new(kind, false));
                        let output = far.show(&canvas, None);
                        afresh.show(&canvas, None);
                        prop_assert!(far.looks() == afresh.looks() && far.looks() == looks_of(&canvas), "{kind}");
                        prop_assert_eq!(far.cursor(), afresh.cursor());
                        prop_assert!(shifts || kind == TerminalKind::Page || !shifts_in(&output));
                    }
                }
            }
        }
    }
}

#[test]
fn a_moved_view_is_shifted_for_a_fraction_of_the_bytes_and_the_row_below_the_screen_stays() {
    for origin in [(4, 0), (-2, 0), (0, 1), (0, -3), (2, 2)] {
        let [repainted, shifted] = [false, true].map(|shifts| {
            let (mut far, mut scene) = (Far::new(TerminalKind::Bbs, shifts), Scene::new());
            far.show(&scene.canvas(), None);
            far.emulator.process(format!("\x1b7{STATUS_LINE}\x1b8").as_bytes());
            scene.view.origin = origin;
            let output = far.show(&scene.canvas(), None);
            assert!(far.looks() == looks_of(&scene.canvas()));
            assert!(!shifts || far.emulator.screen().contents().ends_with("\nThe board's own"));
            output.len()
        });
        assert!(3 * shifted < repainted, "{origin:?}: {shifted} and {repainted}");
    }
}

#[test]
fn slices_paint_round_the_cursor_first_and_then_the_rest() {
    let (mut far, mut canvas) = (Far::new(TerminalKind::Bbs, false), Scene::new().canvas());
    canvas.text(40, 17, "Me", Colour::Yellow);
    canvas.set_cursor(40, 17);
    far.show(&canvas, Some(400));
    assert!(far.screen.is_behind() && far.emulator.screen().contents().contains("Me"));
    canvas.text(40, 17, "..", Colour::Blue);
    canvas.text(10, 9, "Me", Colour::Yellow);
    canvas.set_cursor(10, 9);
    far.show(&canvas, Some(60));
    let has_me = |row: String| row.contains("Me");
    let rows = far.emulator.screen().rows(0, 80).zip(0..).filter_map(|(row, y)| has_me(row).then_some(y));
    assert_eq!(Vec::from_iter(rows), [9]);
    for _ in 0..1000 {
        assert!(far.take(Some(24)).len() < 70);
    }
    assert!(!far.screen.is_behind() && far.looks() == looks_of(&canvas));
}
