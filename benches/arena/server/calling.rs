//! A running server, and a caller by each way in. SSH's is OpenSSH, whose own time is counted against the server.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use tempfile::TempDir;
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use super::process::Process;
use crate::board::Board;
use crate::program::{Line, Program};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Telnet,
    Ssh,
    Web,
    Rlogin,
}

/// In the order in which the server names them.
pub const WAYS: [Way; 4] = [Way::Telnet, Way::Ssh, Way::Web, Way::Rlogin];

#[derive(Clone, Copy)]
pub enum Door {
    Arena,
    Cave,
    Mud,
}

/// An 80 x 24 terminal called "ansi".
const TELNET_ANSWERS: &[u8] =
    b"\xff\xfb\x18\xff\xfb\x1f\xff\xfa\x1f\0\x50\0\x18\xff\xf0\xff\xfa\x18\0ansi\xff\xf0\xff\xfa\x18\0ansi\xff\xf0";
const RLOGIN_WINDOW: &[u8] = b"\xff\xffss\0\x18\0\x50\0\0\0\0";
const LOBBY: &str = "Enter for A";

pub struct Server {
    pub process: Process,
    pub board: Board,
    addresses: Vec<SocketAddr>,
    keys: TempDir,
    cookies: Mutex<BTreeMap<usize, String>>,
}

impl Server {
    pub fn start(board: Board) -> Self {
        board.util(&["board", "add", "BENCH", "--secret", "secret"]);
        let mut command = board.command(env!("CARGO_BIN_EXE_wa-server"));
        command.args(["--telnet", "0", "--ssh", "0", "--web", "0", "--rlogin", "0"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().take(WAYS.len());
        let addresses = lines.map(|line| line.unwrap().split_once(' ').unwrap().1.parse().unwrap()).collect();
        let keys = TempDir::new().unwrap();
        let server = Self { process: Process(child), board, addresses, keys, cookies: Mutex::default() };
        // It greets once it has made its host keys.
        server.connect(Way::Ssh).read_exact(&mut [0]).unwrap();
        server
    }

    pub fn connect(&self, way: Way) -> TcpStream {
        let stream = TcpStream::connect(self.addresses[way as usize]).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    pub fn request(&self, line: &str, cookie: &str, form: &str) -> Vec<u8> {
        let (mut stream, mut answer) = (self.connect(Way::Web), Vec::new());
        let kind = "content-type: application/x-www-form-urlencoded";
        let head =
            format!("{line} HTTP/1.1\r\nhost: a\r\ncookie: {cookie}\r\n{kind}\r\ncontent-length: {}", form.len());
        stream
            .write_all(format!("{head}\r\n\r\n{form}").as_bytes())
            .and_then(|()| stream.read_to_end(&mut answer))
            .unwrap();
        answer
    }

    pub fn cookie(&self, number: usize) -> String {
        let join = || {
            let answer = String::from_utf8(self.request("POST /join", "", &format!("name=Caller{number}"))).unwrap();
            answer.split_once("set-cookie: ").and_then(|(_, rest)| rest.split(';').next()).unwrap().into()
        };
        self.cookies.lock().unwrap().entry(number).or_insert_with(join).clone()
    }

    /// Rings as `Caller<number>`, signing up if need be, and waits for the door's first question.
    pub fn ring(&self, way: Way, number: usize, door: Door) -> Program {
        let (key, code, question) = match door {
            Door::Arena => ("a", "wizard", "Press Enter"),
            Door::Cave => ("c", "advent", "Instructions?"),
            Door::Mud => ("m", "tinymud", "Exits:"),
        };
        let saying = |bytes: &[u8]| {
            let mut line = File::from(OwnedFd::from(self.connect(way)));
            line.give(bytes);
            Program::on(line)
        };
        let mut caller = match way {
            Way::Telnet => saying(TELNET_ANSWERS),
            Way::Ssh => self.ssh(number),
            Way::Web => Program::on(self.page(number)),
            Way::Rlogin => {
                saying(&[format!("\0secret\0[BENCH]Caller{number}\0xtrn={code}\0").as_bytes(), RLOGIN_WINDOW].concat())
            }
        };
        if way != Way::Rlogin {
            sign_in(&mut caller, way, number);
            caller.press(key);
        }
        caller.wait_until(|caller| caller.shows(question) && !caller.shows(LOBBY));
        caller
    }

    /// The same, and on to the map or the prompt.
    pub fn enter(&self, way: Way, number: usize, door: Door) -> Program {
        let mut caller = self.ring(way, number, door);
        let (keys, sign) = match door {
            Door::Arena => ("\r\r\r\r", "You are in Wizard's Arena"),
            Door::Cave => ("no\r", "lane"),
            Door::Mud => return caller,
        };
        caller.press(keys);
        caller.wait_for(sign);
        caller
    }

    fn ssh(&self, number: usize) -> Program {
        let key = self.keys.path().join(number.to_string());
        if !key.exists() {
            Command::new("ssh-keygen").args(["-q", "-t", "ed25519", "-N", "", "-f"]).arg(&key).status().unwrap();
        }
        let mut ssh = Command::new("ssh");
        ssh.args([
            "-F",
            "none",
            "-oIdentitiesOnly=yes",
            "-oStrictHostKeyChecking=no",
            "-oUserKnownHostsFile=/dev/null",
        ]);
        ssh.args(["-oIgnoreUnknown=ObscureKeystrokeTiming", "-oObscureKeystrokeTiming=no", "-i"]).arg(key);
        ssh.args(["-p", &self.addresses[Way::Ssh as usize].port().to_string(), "bench@127.0.0.1"]);
        Program::start(ssh)
    }

    fn page(&self, number: usize) -> Page {
        let mut request = "ws://a/call?columns=80&rows=24".into_client_request().unwrap();
        request.headers_mut().insert("cookie", self.cookie(number).parse().unwrap());
        let socket = tungstenite::client(request, self.connect(Way::Web)).unwrap().0;
        socket.get_ref().set_nonblocking(true).unwrap();
        let mut page = Page(socket);
        // What came with the handshake's answer would wake no `poll`, so the server is asked for more.
        page.0.send(Message::text("{}")).unwrap();
        page
    }
}

fn sign_in(caller: &mut Program, way: Way, number: usize) {
    caller.wait_until(|caller| caller.shows("Name:") || caller.shows(LOBBY));
    if !caller.shows(LOBBY) {
        caller.press(&format!("\x15Caller{number}\r"));
        caller.wait_until(|caller| caller.shows("[Y/n]") || caller.shows("Password:"));
        caller.press(match way {
            Way::Ssh => "y",
            _ if caller.shows("[Y/n]") => "ypassword\rpassword\r",
            _ => "password\r",
        });
        caller.wait_for(LOBBY);
    }
}

/// Whether the cursor is at a prompt, after just these letters.
pub fn has_typed(caller: &Program, letters: &str) -> bool {
    let (row, column) = caller.screen().cursor_position();
    caller.screen().contents_between(row, 0, row, column).trim_end().ends_with(format!("> {letters}").trim_end())
}

struct Page(WebSocket<TcpStream>);

impl AsFd for Page {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.get_ref().as_fd()
    }
}

impl Line for Page {
    fn take(&mut self) -> io::Result<Vec<u8>> {
        let mut cells = Vec::new();
        loop {
            match self.0.read() {
                // All but the first byte of each UTF-8 character is left out.
                Ok(Message::Binary(bytes)) => cells.extend(bytes.iter().filter(|&byte| byte >> 6 != 0b10)),
                Ok(_) => {}
                Err(tungstenite::Error::Io(error)) if error.kind() == io::ErrorKind::WouldBlock => return Ok(cells),
                Err(error) => return Err(io::Error::other(error)),
            }
        }
    }

    fn give(&mut self, keys: &[u8]) {
        self.0.send(Message::binary(keys.to_vec())).unwrap();
    }
}
