use proptest::prelude::*;

use super::*;
use crate::term::Key;

fn terminal() -> vt100::Parser {
    vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0)
}

fn send(screen: &mut Screen, terminal: &mut vt100::Parser) -> String {
    let output = screen.take_output();
    terminal.process(output.as_bytes());
    output
}

fn rows(terminal: &vt100::Parser) -> Vec<String> {
    terminal.screen().contents().lines().map(|row| row.trim_end().to_string()).collect()
}

#[test]
fn a_step_costs_a_few_bytes_and_no_change_costs_none() {
    let (mut screen, mut canvas) = (Screen::new(TerminalKind::Bbs, false), Canvas::new(79, 24));
    canvas.text(20, 10, "Zz. . .", Colour::White);
    canvas.set_cursor(20, 10);
    screen.show(&canvas);
    screen.take_output();
    screen.show(&canvas);
    assert_eq!(screen.take_output(), "");
    canvas.text(20, 10, ". Zz", Colour::White);
    canvas.set_cursor(22, 10);
    screen.show(&canvas);
    assert_eq!(screen.take_output(), ". Zz\x1b[2D");
}

#[test]
fn a_notice_covers_the_top_row_until_it_is_dismissed() {
    let (mut screen, mut terminal, mut canvas) =
        (Screen::new(TerminalKind::Bbs, false), terminal(), Canvas::new(79, 24));
    canvas.text(0, 0, "Title", Colour::Yellow);
    screen.show(&canvas);
    screen.notice("One minute left.");
    screen.show(&canvas);
    send(&mut screen, &mut terminal);
    assert_eq!(rows(&terminal)[0].trim(), "One minute left.");
    screen.dismiss_notice();
    send(&mut screen, &mut terminal);
    assert_eq!(rows(&terminal), ["Title"]);
}

#[test]
fn speech_arrives_above_the_line_being_typed() {
    for plain in [false, true] {
        let (mut screen, mut terminal) = (Screen::new(TerminalKind::Bbs, plain), terminal());
        screen.edit(&"> ".into(), &LineEditor::new(99).with_text("say a long hello"));
        screen.interject(&"Ada waves.".into());
        let output = send(&mut screen, &mut terminal);
        assert_eq!(rows(&terminal), ["Ada waves.", "> say a long hello"]);
        assert_eq!(output.contains('\x1b'), !plain);
    }
}

#[test]
fn control_codes_in_text_never_reach_the_terminal() {
    let mut screen = Screen::new(TerminalKind::Bbs, true);
    screen.say(&"a\x1b[2J\tb\u{9b}漢".into());
    assert_eq!(screen.take_output(), "a?[2J b??\r\n");
}

/// The JSON at the end of what a screen sends, if there is any.
fn report(screen: &mut Screen) -> Option<String> {
    Some(screen.take_output().split_once("\x1b_")?.1.strip_suffix("\x1b\\")?.into())
}

#[test]
fn the_page_is_told_of_its_controls_when_they_change() {
    let mut screen = Screen::new(TerminalKind::Page, false);
    let mut canvas = screen.new_canvas();
    canvas.write_keys(2, 5, &"1-9)Go  C)ast".into());
    canvas.offer(vec![Button::enter("close")]);
    screen.show(&canvas);
    let buttons = r#""buttons":[{"keys":"\r","label":"Close"}]"#;
    let spots = r#""spots":[{"x":10,"y":5,"width":5,"keys":"C"}]"#;
    assert_eq!(report(&mut screen).unwrap(), format!(r#"{{"plain":false,"typing":null,{buttons},{spots}}}"#));
    screen.show(&canvas);
    assert_eq!(screen.take_output(), "");
    screen.set_plain(true);
    assert_eq!(report(&mut screen).unwrap(), r#"{"plain":true,"typing":null,"buttons":[],"spots":[]}"#);
}

#[test]
fn a_prompts_controls_outlast_interruptions_but_not_its_answer() {
    let mut screen = Screen::new(TerminalKind::Page, true);
    let prompt = screen.prompt(&"P)lay: ".into());
    assert!(report(&mut screen).unwrap().contains(r#"[{"keys":"P","label":"Play"}]"#));
    screen.notice("One minute left.");
    screen.resize((50, 30).into());
    assert_eq!(report(&mut screen), None);
    screen.edit(&prompt, &LineEditor::new(9).hidden());
    assert!(report(&mut screen).unwrap().contains(r#""typing":"secret","buttons":[]"#));
    screen.edit(&prompt, &LineEditor::new(9).hidden_from(|_| Some(4)));
    assert!(report(&mut screen).unwrap().contains(r#""typing":"text""#));
    screen.end_line();
    assert!(report(&mut screen).unwrap().contains(r#""typing":null"#));
}

#[test]
fn only_the_page_keeps_colour_in_a_narrow_window_that_is_tall_enough() {
    let canvas_width = |kind, size: (u16, u16)| {
        let mut screen = Screen::new(kind, false);
        screen.resize(size.into());
        (!screen.is_plain()).then(|| screen.new_canvas().width())
    };
    let widths = [(44, 26), (43, 26), (44, 25), (72, 20)].map(|size| canvas_width(TerminalKind::Page, size));
    assert_eq!(widths, [Some(43), None, None, Some(71)]);
    assert_eq!(canvas_width(TerminalKind::Modern, (44, 26)), None);
    let plain_widths = [TerminalKind::Page, TerminalKind::Modern].map(|kind| Screen::new(kind, true).width());
    assert_eq!(plain_widths, [79, 39]);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn the_cursors_row_always_matches_the_editor(plain: bool, presses in prop::collection::vec((0..8usize, 1..30usize), 0..12)) {
        let keys = [Key::Char('a'), Key::Char('b'), Key::Char('c'), Key::Backspace, Key::Left, Key::Right, Key::Home, Key::Delete];
        let (mut screen, mut terminal, mut editor) = (Screen::new(TerminalKind::Bbs, plain), terminal(), LineEditor::new(200));
        for (key, times) in presses {
            for _ in 0..times {
                editor.press(keys[key]);
                screen.edit(&"> ".into(), &editor);
            }
            send(&mut screen, &mut terminal);
            let (at, whole) = (2 + editor.cursor(), format!("> {}", editor.visible()));
            let (row, column) = terminal.screen().cursor_position();
            prop_assert_eq!(usize::from(column), at % screen.width());
            let seen = terminal.screen().contents_between(row, 0, row, 80);
            let wanted: String = whole.chars().skip(at - usize::from(column)).take(screen.width()).collect();
            prop_assert_eq!(seen.trim_end(), wanted.trim_end());
        }
    }
}
