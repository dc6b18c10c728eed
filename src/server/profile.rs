//! What a caller's terminal can show.

use super::wire::Window;
use crate::term::{Charset, TerminalKind};

/// How the names of BBS terminals begin.
const BBS_TERMINALS: [&str; 8] = ["ansi", "pcansi", "syncterm", "cterm", "netrunner", "magiterm", "qodem", "xtrn="];
const WITHOUT_ANSI: [&str; 2] = ["dumb", "network"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Profile {
    pub kind: TerminalKind,
    pub charset: Charset,
    pub is_plain: bool,
    /// `None` until the terminal has said, or has been measured.
    pub window: Option<Window>,
}

impl Profile {
    /// A guess from the names that a terminal gives itself, in their order.
    pub fn of_terminal(names: &[String], window: Option<Window>) -> Self {
        let name = names.first().map(|name| name.to_lowercase()).unwrap_or_default();
        let begins_as = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
        let mud_client = names.iter().find_map(|name| name.strip_prefix("MTTS ")?.parse().ok()).map(MudClient);
        let (kind, charset, is_plain) = match mud_client {
            Some(client) => (TerminalKind::Bbs, client.charset(), !client.has_full_screen()),
            None if begins_as(&WITHOUT_ANSI) => (TerminalKind::Bbs, Charset::Ascii, true),
            None if name.is_empty() || name == "unknown" || begins_as(&BBS_TERMINALS) => {
                (TerminalKind::Bbs, Charset::CP437, false)
            }
            None if begins_as(&["vt1", "vt2"]) => (TerminalKind::Bbs, Charset::Utf8, false),
            None => (TerminalKind::Modern, Charset::Utf8, false),
        };
        Self { kind, charset, is_plain, window }
    }

    pub fn window(self) -> Window {
        self.window.unwrap_or(Window::USUAL)
    }
}

/// The bits of the Mud Terminal Type Standard.
#[derive(Clone, Copy)]
struct MudClient(u32);

impl MudClient {
    const VT100: u32 = 2;
    const UTF8: u32 = 4;
    const SCREEN_READER: u32 = 64;

    fn charset(self) -> Charset {
        if self.0 & Self::UTF8 == 0 { Charset::Ascii } else { Charset::Utf8 }
    }

    fn has_full_screen(self) -> bool {
        self.0 & (Self::VT100 | Self::SCREEN_READER) == Self::VT100
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_known_terminal_gets_what_it_can_show() {
        use TerminalKind::{Bbs, Modern};
        for (names, wanted) in [
            ("SyncTERM", (Bbs, Charset::CP437, false)),
            ("ansi-256color", (Bbs, Charset::CP437, false)),
            ("", (Bbs, Charset::CP437, false)),
            ("XTERM-256COLOR", (Modern, Charset::Utf8, false)),
            ("dumb", (Bbs, Charset::Ascii, true)),
            ("MUDLET,ANSI-TRUECOLOR,MTTS 2349", (Bbs, Charset::Utf8, true)),
            ("TINTIN++,XTERM,MTTS 3", (Bbs, Charset::Ascii, false)),
        ] {
            let profile = Profile::of_terminal(&Vec::from_iter(names.split(',').map(String::from)), None);
            assert_eq!((profile.kind, profile.charset, profile.is_plain), wanted, "{names}");
        }
    }
}
