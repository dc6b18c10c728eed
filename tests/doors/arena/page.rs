//! The door as wa-server's page sees it.

use super::*;
use crate::support::eventually;

const SIDEWAYS: (u16, u16) = (80, 24);
const UPRIGHT: [(u16, u16); 3] = [(44, 26), (44, 34), (71, 44)];

/// A served terminal of any size.
struct Window {
    call: Session,
    size: (u16, u16),
}

impl Window {
    /// Stops at the title.
    fn open(board: &Board, caller: &Caller, kind: &str, size @ (columns, rows): (u16, u16)) -> Self {
        let mut command = board.door(WIZARD, caller);
        command.args(["--served", kind, "--charset", "utf-8"]);
        let mut call = Session::start(command, Wire::Pipes);
        call.press(format!("\x1b[48;{rows};{columns}t"));
        call.expect("Press Enter");
        Self { call, size }
    }

    fn at_the_map(board: &Board, caller: &Caller, size: (u16, u16)) -> Self {
        let mut page = Self::open(board, caller, "page", size);
        page.press_for_button("\r\r\r\r\r", "Rankings");
        page
    }

    fn rows(&self) -> Vec<String> {
        let (columns, rows) = self.size;
        let mut terminal = vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0);
        terminal.process(&self.call.bytes());
        terminal.screen().rows(0, columns).collect()
    }

    /// All that is on the screen, however it wraps, without its borders.
    fn words(&self) -> String {
        self.rows().join(" ").replace(['║', '═', '╔', '╗'], " ").split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn press_for_words(&mut self, keys: &str, words: &str) {
        self.call.press(keys);
        eventually(words, || self.words().contains(words));
    }

    /// The last that have come whole.
    fn controls(&self) -> Value {
        let sent = String::from_utf8_lossy(&self.call.bytes()).into_owned();
        let json = sent.rsplit_once("\x1b\\").and_then(|(before, _)| before.rsplit_once("\x1b_"));
        json.map_or(Value::Null, |(_, json)| serde_json::from_str(json).unwrap())
    }

    fn labels(&self) -> Vec<String> {
        let buttons = self.controls()["buttons"].as_array().cloned().unwrap_or_default();
        buttons.iter().map(|button| button["label"].as_str().unwrap().to_owned()).collect()
    }

    #[track_caller]
    fn press_for_button(&mut self, keys: &str, label: &str) {
        self.call.press(keys);
        eventually(label, || self.labels().iter().any(|offered| offered == label));
    }

    /// Taps one button, and waits for another.
    #[track_caller]
    fn tap(&mut self, label: &str, next: &str) {
        let index = self.labels().iter().position(|offered| offered == label).expect(label);
        let keys = self.controls()["buttons"][index]["keys"].as_str().unwrap().to_owned();
        self.press_for_button(&keys, next);
    }

    /// The keys of the spot that covers these words.
    #[track_caller]
    fn spot_on(&self, words: &str) -> String {
        let (rows, controls) = (self.rows(), self.controls());
        let covers = |spot: &&Value| {
            let [x, y, width] = ["x", "y", "width"].map(|name| spot[name].as_u64().unwrap() as usize);
            rows[y].chars().skip(x).take(width).collect::<String>().contains(words)
        };
        let spot = controls["spots"].as_array().unwrap().iter().find(covers);
        spot.unwrap_or_else(|| panic!("no spot on {words:?} in {rows:#?}"))["keys"].as_str().unwrap().into()
    }
}

#[test]
fn the_map_offers_the_same_buttons_drawn_or_plain_and_its_first_stay_put() {
    let board = hall("");
    settled(&board, "xp=0");
    Rows::of(&board).add_object(east(1), "scroll-of-fireball");
    let mut page = Window::at_the_map(&board, &Caller::new("Zed"), SIDEWAYS);
    let before = page.labels();
    let expected = "Cast Items Walk Look Danger Map Study Orders University People Help Quit \
                    Examination Rankings News Mail Fraternity Say History Terminal";
    assert_eq!(before.join(" "), expected);
    page.press_for_button("6", "Get");
    let drawn = page.controls();
    assert_eq!(page.labels()[..4], before[..4]);
    assert_eq!(drawn["buttons"][4], json!({ "keys": "G", "label": "Get" }));

    page.press_for_button("=", "Plain text");
    page.press_for_button("p\r", "Get");
    assert_eq!(page.controls(), json!({ "plain": true, "typing": null, "buttons": drawn["buttons"], "spots": [] }));
    page.press_for_button("c", "Spark");
}

#[test]
fn a_tap_on_a_menus_row_chooses_it() {
    let board = hall("");
    settled(&board, "");
    let mut page = Window::at_the_map(&board, &Caller::new("Zed"), SIDEWAYS);
    page.press_for_button("p", "Choose");
    assert!(page.labels().contains(&"News: The Arcane Times".into()), "{:?}", page.labels());
    page.press_for_button(&page.spot_on("News: The Arcane Times"), "Close");
    assert_says(&page.rows()[0], "The Arcane Times");
}

#[test]
fn the_keyboard_is_asked_for_only_while_a_line_is_typed() {
    let board = hall("");
    let mut page = Window::open(&board, &Caller::new("Zed"), "page", SIDEWAYS);
    page.press_for_button("", "Go down");
    for (keys, typing) in
        [("\r", json!("text")), ("\r\r\r\r", json!(null)), ("y", json!("text")), ("Hi\r", json!(null))]
    {
        page.call.press(keys);
        eventually(keys, || page.controls()["typing"] == typing);
    }
}

#[test]
fn no_button_holds_a_players_text() {
    let board = hall("");
    settled(&board, "");
    visit(&board, "Wilma", "ewaHello\r");
    let mut page = Window::open(&board, &Caller::plain("Zed"), "page", SIDEWAYS);
    page.press_for_button("\r", "Reply");
    assert_eq!(page.labels(), ["Close", "Write", "Ignore or report", "Reply"]);
    page.press_for_button("w", "Details");
    assert_eq!(page.labels(), ["A", "Details", "Go back"]);
    page.press_for_button("\rpt", "A fraternity's name");
    assert_eq!(page.labels(), ["A wizard's name", "A fraternity's name", "C", "Details", "Go back"]);
}

#[test]
fn upright_the_figures_and_whole_captions_are_under_the_map() {
    for size in UPRIGHT {
        let board = hall("");
        settled(&board, "");
        Rows::of(&board).add_rat(east(2));
        let mut page = Window::at_the_map(&board, &Caller::new("Zed"), size);
        assert_eq!(page.controls()["plain"], false);
        let rows = page.rows();
        let order = ["Day 1", "r~", "HP ", "Tonight: Danger", "cellar rat", AT_THE_MAP];
        let places = order.map(|words| rows.iter().position(|row| row.contains(words)).expect(words));
        assert!(places.is_sorted_by(|upper, lower| upper < lower), "{rows:#?}");
        assert!(!page.words().contains("Q)uit"));

        page.press_for_words("d", "x is within a monster's reach, and z is a safe bed.");
        page.press_for_button("q", "Yes");
        assert_says(&page.words(), "Tonight: Danger. About");
        assert_says(&page.words(), "spare AP go to dodging. Leave the arena?");
    }
}

#[test]
fn upright_a_letter_is_reported_and_its_sender_ignored_by_touch() {
    let board = hall("");
    settled(&board, "");
    visit(&board, "Wilhelmina Threepwood", "ewaA letter that is a good deal longer than the page is wide\r");
    let mut page = Window::at_the_map(&board, &Caller::new("Zed"), UPRIGHT[0]);
    page.press_for_button("e", "Ignore or report");
    page.tap("Ignore or report", "Tell the sysop: report");
    page.tap("Tell the sysop: report", "C");
    page.tap("C", "Yes");
    assert_says(&page.words(), "than the page is wide");
    page.press_for_words("y", "on the sysop's desk");
    page.press_for_words("pi", "Ignore Wilhelmina Threepwoo");
    page.press_for_words(&page.spot_on("Ignore Wilhelmina"), "You are ignoring");
}

#[test]
fn upright_every_spell_in_the_book_can_be_tapped_on_one_of_its_pages() {
    let board = hall("");
    settled(&board, "");
    let mut page = Window::at_the_map(&board, &Caller::new("Zed"), UPRIGHT[0]);
    let mut keys = std::collections::BTreeSet::new();
    for (key, number) in [("s", 1), (">", 2), (">", 3)] {
        let last = page.controls();
        page.press_for_words(key, &format!("Page {number} of 3"));
        eventually("new spots", || page.controls() != last);
        assert!(page.words().contains("Study costs") && page.words().contains("you have"));
        let spots = page.controls()["spots"].as_array().unwrap().clone();
        keys.extend(spots.iter().map(|spot| spot["keys"].as_str().unwrap().to_owned()));
    }
    let spells = include_str!("../../../doors/arena/spells.toml").lines().filter(|line| *line == "[[entry]]").count();
    assert!(keys.remove("<") && keys.remove(">"));
    assert_eq!(keys.len(), spells);
}

#[test]
fn upright_the_first_paper_is_passed_by_touch_alone() {
    let board = hall("");
    let mut page = Window::at_the_map(&board, &Caller::new("Zed"), UPRIGHT[0]);
    page.tap("Examination", "The first paper");
    page.tap("The first paper", "Hand in");
    assert_says(&page.words(), "Step east twice: press 6, or the right arrow.");
    page.tap("Cast", "Choose");
    page.press_for_button(&page.spot_on("Swap"), "Next target");
    page.press_for_words(" ", "catches cellar rat");
    page.tap("Cast", "Hand in");
    assert_says(&page.words(), "At dawn: PAR");
    page.tap("Hand in", "Go to the hall");
    page.tap("Go to the hall", "Past papers");
    page.tap("Past papers", "Date");
    assert_eq!(page.spot_on("Sun 3 Jan"), "2");
}

#[test]
fn other_terminals_get_no_controls_and_plain_text_when_narrow() {
    let board = hall("");
    for kind in ["bbs", "modern"] {
        let mut window = Window::open(&board, &Caller::new(kind), kind, (44, 34));
        window.call.press("\r\r\r\r\r");
        window.call.expect("Press ? for the keys");
        assert!(!window.call.bytes().windows(2).any(|pair| pair == b"\x1b_"));
    }
}
