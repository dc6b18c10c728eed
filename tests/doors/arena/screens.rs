//! What reaches a caller's terminal: in plain mode, from other players, and on a slow line.

use super::*;

#[test]
fn every_screen_works_in_plain_mode_within_forty_columns_and_without_escape_codes() {
    let mut board = hall("HELLOMSG = A greeting that is a good deal longer than forty columns");
    let rows = Rows::of(&board);
    rows.add_rat(east(2));
    rows.add_object(HALL, "scroll-of-fireball");
    visit(&board, "Wilhelmina Threepwood", "");
    let mut zed = enter_plain(&board, "Zed");
    set(&board, "Zed", HALL, "physique=99 hp=109");
    zed.expect("Cellar rat, 2 east");
    for (keys, phrase) in [
        ("g", "scroll of fireball"),
        ("i?", "Physique 99"),
        ("iauq", "cellar rat"),
        ("l q", "You hit"),
        ("d", "goes for you"),
        ("u", "Degree"),
        ("ub", "marks"),
        ("us", "sanctuary"),
        ("up", "newcomer"),
        ("ut", "Bestiary"),
        ("c?", "Spark"),
        ("ca", "Spark"),
        ("t?", "Intellect"),
        ("ts", "Stoneskin"),
        ("s?a", "Study brings"),
        ("o?", "Flee"),
        ("or", "Heal"),
        ("w?", "Cellar rat"),
        ("m", "% of the arena"),
        ("x", "door"),
        ("p?", "Zed"),
        ("pi?", "Ignore a wizard"),
        ("ptaan", "Send this to the sysop?"),
        ("r", "Wilhelmina"),
        ("n", "Arcane Times"),
        ("ewaA letter that is a good deal longer than forty columns", "on its way"),
        ("ffThe Ancient Order", "founded"),
        ("fbpA notice that is a good deal longer than forty columns", "pinned"),
        ("fb", "A notice that"),
        ("fia", "invitation"),
        ("fp", "scroll of fireball"),
        ("fln", "Ancient Order"),
        ("yA speech that is a good deal longer than forty columns", "Zed: A speech"),
        ("=", "lain"),
        ("&s", "objects"),
        ("z", "day ends"),
        ("qn", "Leave"),
    ] {
        assert_says(&answer(&mut zed, &format!("{keys}{ENTERS}")), phrase);
    }
    let guide = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/players-guide.md")).unwrap();
    for (key, chapter) in ('a'..).zip(guide.lines().filter_map(|line| line.strip_prefix("## "))) {
        let told = answer(&mut zed, &format!("?g{key}{ENTERS}"));
        assert!(told.matches(chapter).count() > 2, "{told}");
    }
    zed.press("h\r");
    zed.expect("Zed: A speech");
    zed.press(format!("{ENTERS}qy"));
    assert_eq!(zed.exit_code(), 0);

    night(&mut board, 1);
    let mut morning = enter_plain(&board, "Zed");
    assert_says(&morning.transcript(), "While you slept");
    assert_says(&answer(&mut morning, &format!("n{ENTERS}")), "Ancient Order");

    for bytes in [zed.bytes(), morning.bytes()] {
        assert_eq!(bytes.iter().find(|byte| !matches!(byte, b' '..=b'~' | b'\r' | b'\n' | b'\x08')), None);
        let mut wide = vt100::Parser::new(2.try_into().unwrap(), 200.try_into().unwrap(), 0);
        for byte in bytes {
            wide.process(&[byte]);
            assert!(wide.screen().cursor_position().1 < 40, "{}", wide.screen().contents());
        }
    }
}

#[test]
fn codes_in_names_speech_letters_and_notices_reach_other_callers_as_harmless_text() {
    const CODES: &str = "a|04b@CLS@c@X0Fd\x1b[31me\x01f";
    let mut board = hall("");
    let (mut plain, mut colour) = (enter_plain(&board, "Ada"), enter(&board, "Bob"));
    // The alias is offered as the name, and is taken as it stands or when the line has been wiped.
    for (alias, keys) in [("Eve|04\x1b[2J@CLS@", ""), ("Mal\x01r\x1b[5m@X0F|12", "\x15")] {
        let mut call = ring(&board, &Caller::new(alias));
        call.press(keys);
        let mut call = on_to_the_map(call);
        let name = &alias[..3];
        call.press(format!("ff{name}|04@CLS@\rfiaewa{CODES}\ry{CODES} from {name}\r"));
        plain.expect(&format!("from {name}"));
        colour.wait_for(&format!("from {name}"));
        leave(call);
    }
    let told = answer(&mut plain, &format!("e{ENTERS}r{ENTERS}f?{ENTERS}"));
    let told = told.split_once("Mail").unwrap().1;
    assert!(told.matches("bcde").count() == 2 && told.contains("Join Mal"), "{told}");
    colour.press("r");
    colour.wait_for("Fraternities");
    let heard = [plain.bytes(), colour.bytes()];
    drop((plain, colour));
    night(&mut board, 1);
    let mut reader = enter_plain(&board, "Ada");
    assert_says(&answer(&mut reader, &format!("n{ENTERS}")), "Mal");

    let everything = String::from_utf8_lossy(&[heard.concat(), reader.bytes()].concat()).into_owned();
    for code in ["|04", "|12", "@CLS@", "@X0F", "\x01", "\x03", "\x1b[5m", "Realname"] {
        assert!(!everything.contains(code), "{code:?} got through");
    }
    assert!(!heard[0].contains(&0x1b) && !reader.bytes().contains(&0x1b));
}

#[test]
fn a_slow_line_is_spared_the_replays_and_spells_animation_but_told_the_same_story() {
    for (rate, animated) in [("38400", true), ("2400", false)] {
        let mut board = hall("");
        visit(&board, "Zed", "od");
        set(&board, "Zed", HALL, "physique=99 hp=109");
        let rows = Rows::of(&board);
        rows.add_rat(east(3));
        rows.alter("wizard", |wizard| wizard["spells"] = json!({ "lightning": 100 }));
        night(&mut board, 1);

        let mut zed = painting::ring_at(&board, rate);
        assert_eq!(zed.wait_for("cellar rat").contains("WIZARD'S ARENA"), animated, "the replay is on the map");
        let mut zed = on_to_the_map(zed);
        zed.press("ch\r");
        zed.wait_for("Lightning strikes");
        let beam = yore::code_pages::CP437.encode("≡≡").unwrap();
        assert_eq!(zed.bytes().windows(2).any(|bytes| *bytes == *beam), animated, "at {rate}");
    }
}

#[test]
fn extra_action_points_are_shown_over_the_days_usual_number() {
    let board = hall("");
    settled(&board, "ap=90");
    let mut zed = enter(&board, "Zed");
    let usual = |screen: String, ap: &str| screen.split_once(ap).unwrap().1.lines().next().unwrap().to_owned();
    let before = usual(zed.wait_for(" 90/"), " 90/");
    zed.press("6");
    assert_eq!(usual(zed.wait_for(" 89/"), " 89/"), before);
}

#[test]
fn the_morning_says_so_when_the_nights_wounds_have_healed() {
    let mut board = hall("");
    settled(&board, "physique=99 hp=109");
    Rows::of(&board).add_rat(east(1));
    night(&mut board, 1);
    let told = answer(&mut ring(&board, &Caller::plain("Zed")), ENTERS);
    // The rat may miss every time.
    assert!(told.contains("HP before the night's healing.") != told.contains("lost 0 HP."), "{told}");
}
