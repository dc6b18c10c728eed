//! The web, as far as it can be seen without a browser. `tests/browser` has the rest.

use std::net::TcpStream;

use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use super::*;

pub struct Page(WebSocket<TcpStream>);

impl Page {
    pub fn open(server: &Server, query: &str, cookie: &str) -> Self {
        let mut request = format!("ws://{}/call?{query}", server.address(Way::Web)).into_client_request().unwrap();
        request.headers_mut().insert("cookie", cookie.parse().unwrap());
        Self(tungstenite::client(request, Line::to(server, Way::Web).0).unwrap().0)
    }

    pub fn send(&mut self, message: impl Into<Message>) {
        self.0.send(message.into()).unwrap();
    }

    #[track_caller]
    pub fn expect(&mut self, words: &str) {
        let mut terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        while !terminal.screen().contents().contains(words) {
            match self.0.read() {
                Ok(Message::Binary(bytes)) => terminal.process(&bytes),
                Ok(_) => {}
                Err(error) => panic!("{error}, at:\n{}", terminal.screen().contents()),
            }
        }
    }

    /// The code that the server closes with, if it gives one.
    pub fn ending(&mut self) -> Option<u16> {
        loop {
            match self.0.read() {
                Ok(Message::Close(frame)) => return frame.map(|frame| frame.code.into()),
                Ok(_) => {}
                Err(tungstenite::Error::Io(error)) if error.kind() == std::io::ErrorKind::WouldBlock => panic!("open"),
                Err(_) => return None,
            }
        }
    }
}

#[track_caller]
pub fn join(server: &Server, name: &str) -> String {
    let joined = server.post("/join", &format!("name={name}")).send();
    assert_eq!((joined.status, joined.header("location")), (303, "play?door=wizard"), "{}", joined.body);
    joined.cookie()
}

#[test]
fn a_name_alone_leads_to_the_map_and_a_password_set_later_works_everywhere() {
    let board = hall("");
    let server = Server::start(&board, &[Way::Telnet, Way::Web]);
    let cookie = join(&server, "Zed");
    Page::open(&server, "door=wizard", &cookie).expect(AT_THE_MAP);
    assert_eq!(server.post("/join", "name=zED").send().status, 409);
    assert_eq!(server.post("/sign-in", "name=Zed&password=").send().status, 403);

    let mut page = Page::open(&server, "", &cookie);
    page.send(format!("yp{PASSWORD}\r{PASSWORD}\r").into_bytes());
    page.expect("Your password is set.");
    let elsewhere = server.post("/sign-in", "name=zed&password=hunter+two").send().cookie();
    assert_eq!(server.post("/sign-out", "").with("cookie", &cookie).send().status, 303);
    Page::open(&server, "", &cookie).expect("You are signed out.");
    Page::open(&server, "", &elsewhere).expect("Welcome, Zed.");
    into_the_arena(sign_in(server.telnet(), "Zed"));
    assert_eq!(list(&board, "wizards").len(), 1);
    assert_never_written(&server, &board, &[PASSWORD, elsewhere.split_once('=').unwrap().1]);
}

#[test]
fn a_players_text_stays_text_and_every_answer_has_the_policy() {
    let board = hall("");
    let server = Server::start(&board, &[Way::Web]);
    let cookie = join(&server, "%3Ci%3E%22x%26%1B%5B31m%7C04");
    Page::open(&server, "door=wizard", &cookie).expect(AT_THE_MAP);
    let front = server.get("/").with("cookie", &cookie).send();
    assert!(front.body.matches("&lt;i&gt;&quot;x&amp;").count() >= 2, "{}", front.body);
    let refused = server.post("/join", "name=%22%3E%3Cscript%3Ea+name+that+is+too+long").send();
    assert_eq!(refused.status, 400);
    for answer in [front, refused, server.get("/health").send(), server.get("/assets/..%2FCONFIG.WA").send()] {
        assert!(!["<i>", "<script>", "\x1b", "|04", "BBSNAME"].iter().any(|text| answer.body.contains(text)));
        assert!(answer.header("content-security-policy").starts_with("default-src 'none'"));
    }
}

#[test]
fn another_sites_page_can_neither_call_nor_post() {
    let board = hall("");
    let server = Server::start(&board, &[Way::Web]);
    let cookie = join(&server, "Zed");
    let own = format!("http://{}", server.address(Way::Web));
    let upgrade = |request: Request| {
        let request = request.with("connection", "upgrade").with("upgrade", "websocket");
        request.with("sec-websocket-version", "13").with("sec-websocket-key", "AAAAAAAAAAAAAAAAAAAAAA==")
    };
    for origin in ["http://other.example", "null", "http://127.0.0.1:1", &format!("{own}.example")] {
        for request in [upgrade(server.get("/call")), server.post("/sign-out", "")] {
            assert_eq!(request.with("cookie", &cookie).with("origin", origin).send().status, 403, "{origin}");
        }
    }
    assert_eq!(server.post("/sign-out", "").with("origin", &own).send().status, 303);
}

#[test]
fn a_forwarded_address_is_believed_only_from_the_proxy() {
    let board = hall("SIGNUPS = 1\nPROXY = 127.0.0.2");
    let server = Server::start(&board, &[Way::Web]);
    let join = |name: &str, from, claim: &str| {
        let request = server.post("/join", &format!("name={name}")).with("x-forwarded-proto", "https");
        let answer = request.with("x-forwarded-for", claim).send_from(from);
        (answer.status, answer.header("set-cookie").contains("Secure"))
    };
    assert_eq!(join("a", 1, "192.0.2.1"), (303, false));
    assert_eq!(join("b", 1, "192.0.2.2"), (429, false));
    assert_eq!(join("c", 2, "192.0.2.1"), (303, true));
    assert_eq!(join("d", 2, "192.0.2.2"), (303, true));
    assert_eq!(join("e", 2, "192.0.2.9, 192.0.2.2"), (429, false));
}

#[test]
fn too_long_a_message_or_form_is_refused_and_a_senseless_size_is_ignored() {
    let board = hall("");
    let server = Server::start(&board, &[Way::Web]);
    assert_eq!(server.post("/join", &format!("name={}", "x".repeat(5000))).send().status, 413);
    let mut page = Page::open(&server, "columns=65535&rows=0", &join(&server, "Zed"));
    for size in [r#"{"columns":0,"rows":0}"#, r#"{"columns":65535,"rows":65535}"#, r#"{"rows":-1}"#, "[[["] {
        page.send(size);
    }
    page.send(b"w".to_vec());
    page.expect("WHO IS ON");
    page.send(vec![b' '; 5000]);
    page.ending();
    eventually("the call to end", || who(&board).is_empty());
}

#[test]
fn on_a_phone_tinymuds_motto_goes_under_its_logo() {
    let board = hall("");
    let server = Server::start(&board, &[Way::Web]);
    Page::open(&server, "columns=44&rows=34&door=tinymud", &join(&server, "Zed"))
        .expect("\nA world built by its players\n");
}
